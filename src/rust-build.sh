#!/bin/sh
# Builds libdlspc.a in this folder. The optional argument is a Rust target triple.
# DLSPC_TARGET_DIR names a cargo target folder to keep between builds.
set -eu

. ./find-rust.sh
find_rust ../DESCRIPTION

triple=${1:-}
scratch="$PWD/.cargo"
target_dir=${DLSPC_TARGET_DIR:-$scratch/target}
trap 'rm -rf "$scratch"' EXIT

set -- --manifest-path rust/Cargo.toml --target-dir "$target_dir"
if [ -n "$triple" ]; then
  set -- "$@" --target "$triple"
fi

if [ -f rust/vendor.tar.xz ]; then
  mkdir -p "$scratch"
  xz -dc rust/vendor.tar.xz | (cd "$scratch" && tar xf -)
  export CARGO_HOME="$scratch/home"
  set -- "$@" --offline \
    --config 'source.crates-io.replace-with="vendored"' \
    --config 'source.vendored.directory=".cargo/vendor"'
fi

# CRAN allows two jobs.
cargo rustc --package dlspc --lib --crate-type staticlib --release --locked --jobs 2 "$@"
cp -p "$target_dir/$triple/release/libdlspc.a" .
