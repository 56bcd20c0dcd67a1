#!/usr/bin/env bash
# Sets the machine up, installs dlspc and runs the Rust tests, then the R tests.
source "$(dirname "$0")/setup.sh"

apt_install r-cran-bit64 r-cran-broom r-cran-coda r-cran-future r-cran-future.apply \
  r-cran-future.batchtools r-cran-haven r-cran-igraph r-cran-matrix r-cran-network \
  r-cran-loo r-cran-plotly r-cran-rmarkdown r-cran-testthat r-cran-withr chromium pandoc

cargo test --manifest-path src/rust/Cargo.toml --package dlspc-core --release --locked
install_dlspc
NOT_CRAN=true Rscript -e 'testthat::test_local(load_package = "installed", reporter = "check")'
