#!/usr/bin/env bash
# Runs the tests that need networkDynamic against the installed dlspc, so run tools/test.sh first.
# Debian lacks that package, so micromamba fetches conda-forge's build for this version of R.
source "$(dirname "$0")/setup.sh"

if ! command -v micromamba >/dev/null; then
  echo "This needs micromamba: see https://mamba.readthedocs.io." >&2
  exit 1
fi

apt_install r-cran-dplyr r-cran-network r-cran-statnet.common r-cran-testthat r-cran-tibble

build=r$(Rscript -e 'cat(unlist(getRversion())[1:2], sep = "")')
prefix="$cache/network-dynamic-$build"
micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
  --no-deps "r-networkdynamic=*=$build*" "r-networklite=*=$build*"

NOT_CRAN=true Rscript - "$prefix/lib/R/library" <<'END'
.libPaths(c(.libPaths(), commandArgs(TRUE)))
# The tests would skip themselves if this failed.
invisible(loadNamespace("networkDynamic"))
testthat::test_local(filter = "network-dynamic", load_package = "installed", reporter = "check")
END
