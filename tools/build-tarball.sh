#!/usr/bin/env bash
# Builds the source package, with its crates bundled so that it installs offline.
source "$(dirname "$0")/setup.sh"

apt_install pandoc r-cran-knitr r-cran-rmarkdown

# Left in place, the bundle would go stale at the next change to Cargo.lock.
trap 'rm -f src/rust/vendor.tar.xz' EXIT
tools/vendor.sh
R CMD build "$@" .
