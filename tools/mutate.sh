#!/usr/bin/env bash
# Breaks a copy of the Hamiltonian sampler in several ways, and fails unless the quick calibration
# of tools/test.sh passes the sound copy and catches each. Prints the rows for docs/validation.md.
source "$(dirname "$0")/setup.sh"

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -r src/rust/Cargo.* src/rust/document.rs src/rust/src src/rust/core "$copy"
# A folder of their own, so that no other build can pick a broken library up.
export CARGO_TARGET_DIR="$DLSPC_TARGET_DIR/mutants"
export CARGO_INCREMENTAL=1 CARGO_PROFILE_RELEASE_LTO=false DLSPC_CASES=gaussian
unset DLSPC_REPLICATES

# Runs the tests on the copy, leaves their output in `report`, and prints a row under this name.
calibrate() {
  local status=0 ranks turns
  report=$(cargo test --quiet --manifest-path "$copy/Cargo.toml" --package dlspc-core --release \
    --locked --test core -- ranks_are_uniform the_rigid_move_is_calibrated --nocapture 2>&1) ||
    status=$?
  ranks=$(sed -n 's/.*| gaussian |//p' <<<"$report")
  turns=$(sed -n 's/.*| rigid move, turned and not | \([^ ]*\).*/\1/p' <<<"$report")
  echo "| $1 |$ranks $turns |"
  return "$status"
}

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# A name, a file of the core, and the sed script that breaks it.
mutate() {
  local source="src/rust/core/src/$2" broken="$copy/core/src/$2"
  sed -E "$3" "$source" >"$broken"
  if cmp -s "$source" "$broken"; then fail "The edit for '$1' no longer matches $source."; fi
  if calibrate "$1" || ! grep -q "not calibrated" <<<"$report"; then
    fail "$report" "Not caught: $1."
  fi
  cp "$source" "$broken"
}

calibrate "none" || fail "$report" "The tests fail before anything is broken."
mutate "betas swapped" likelihood/predictor.rs \
  's/\[reach\.slope_out, reach\.slope_in\]/[reach.slope_in, reach.slope_out]/'
mutate "no Jacobian of log beta" model/unconstrained.rs 's/ \+ betas \+ blocks/ + blocks/'
mutate "no Jacobian of the carried paths" sampler/hmc/surrogate.rs '/density -= shrinkage\.ln/d'
mutate "rigid turns in the gauge's planes, for d >= 3" sampler/moves/rigid.rs '/^    if d > 2 \{$/,/^    \}$/d'
