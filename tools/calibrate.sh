#!/usr/bin/env bash
# The full simulation-based calibration of both samplers. The argument is the number of data sets
# per case. Prints the rows of the table in docs/validation.md.
source "$(dirname "$0")/setup.sh"

DLSPC_REPLICATES=${1:-200} cargo test --manifest-path src/rust/Cargo.toml --package dlspc-core \
  --release --locked -- calibration --nocapture --test-threads 1
