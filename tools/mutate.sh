#!/usr/bin/env bash
# Breaks a copy of the Hamiltonian sampler in several ways, and fails unless the calibration catches
# each. The argument is the number of data sets. Prints rows of the table in docs/validation.md.
source "$(dirname "$0")/setup.sh"

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -r src/rust/Cargo.* src/rust/document.rs src/rust/src src/rust/core "$copy"
export CARGO_TARGET_DIR="$copy/target" CARGO_INCREMENTAL=1 CARGO_PROFILE_RELEASE_LTO=off
export DLSPC_REPLICATES=${1:-300} DLSPC_CASES=gaussian

# A name, a file of the core, and the sed script that breaks it.
mutate() {
  local source="src/rust/core/src/$2" broken="$copy/core/src/$2" report
  sed -E "$3" "$source" >"$broken"
  if cmp -s "$source" "$broken"; then
    echo "The edit for '$1' no longer matches $source." >&2
    exit 1
  fi
  report=$(cargo test --quiet --manifest-path "$copy/Cargo.toml" --package dlspc-core --release \
    --locked --test core -- ranks_are_uniform --nocapture 2>&1 || true)
  if ! grep -q "not calibrated" <<<"$report"; then
    printf '%s\nNot caught: %s.\n' "$report" "$1" >&2
    exit 1
  fi
  sed -n "s/^| gaussian |/| broken: $1 |/p" <<<"$report"
  cp "$source" "$broken"
}

mutate "betas swapped" likelihood/predictor.rs \
  's/of\(role\.slope_out\)/of(role.slope_in)/; t; s/of\(role\.slope_in\)/of(role.slope_out)/'
mutate "no Jacobian of log beta" model/chart.rs 's/ \+ betas \+ family/ + family/'
mutate "no Jacobian of the carried paths" sampler/hmc/stand_in.rs '/density -= shrinkage\.ln/d'
