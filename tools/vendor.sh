#!/usr/bin/env bash
# Writes src/rust/vendor.tar.xz, from which the package builds offline, and inst/AUTHORS.
source "$(dirname "$0")/setup.sh"

apt_install r-cran-jsonlite

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cargo vendor --manifest-path src/rust/Cargo.toml --locked --versioned-dirs "$work/vendor" >/dev/null
Rscript tools/trim-vendor.R "$work/vendor"
tar -C "$work" --sort=name --owner=0 --group=0 --mtime=@0 -cf - vendor |
  xz -9e >src/rust/vendor.tar.xz
du -h src/rust/vendor.tar.xz
