#!/usr/bin/env bash
# Installs dlspc and knits the studies that are too slow, or need too much data, to run when the
# package is built: vignettes/NAME.Rmd.orig becomes NAME.Rmd and figures/NAME-*.png.
#
#   DLSPC_DATA=/path/to/data tools/knit-studies.sh [simulation] [trade]
#
# The trade study says which files it reads from DLSPC_DATA. A study whose results contradict its
# prose stops with an error, and leaves the files of its last knit as they were.
set -euo pipefail
studies=("$@")
[ "$#" -gt 0 ] || studies=(trade simulation)
if [[ " ${studies[*]} " == *" trade "* ]]; then
  : "${DLSPC_DATA:?must name the folder that holds trade54}"
  DLSPC_DATA=$(realpath -e "$DLSPC_DATA")
fi

source "$(dirname "$0")/setup.sh"

apt_install r-cran-knitr
install_dlspc

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for study in "${studies[@]}"; do
  cp "vignettes/$study.Rmd.orig" "$work"
  (
    cd "$work"
    Rscript - "$study" <<'END'
study <- commandArgs(trailingOnly = TRUE)
knitr::opts_chunk$set(
  error = FALSE, collapse = TRUE, comment = "#>", fig.path = paste0("figures/", study, "-"),
  fig.width = 7, fig.height = 4.5, dpi = 96, fig.cap = ""
)
knitr::knit(paste0(study, ".Rmd.orig"), paste0(study, ".Rmd"), quiet = TRUE)
END
  )
  mkdir -p vignettes/figures
  rm -f "vignettes/figures/$study"-*.png
  mv "$work/figures/$study"-*.png vignettes/figures
  mv "$work/$study.Rmd" vignettes
done
