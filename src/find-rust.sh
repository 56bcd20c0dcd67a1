# shellcheck shell=sh
# Sourced by configure and rust-build.sh, so that they choose the same toolchain.

# Whether the tool $1 on the PATH has at least the version $needed. If not, $fault says why.
is_current() {
  if ! found=$("$1" --version 2>/dev/null); then
    fault=${fault:-"$1 was not found"}
    return 1
  fi
  found=$(echo "$found" | cut -d ' ' -f 2)
  oldest=$(printf '%s\n' "$needed" "$found" | sort -t . -k 1,1n -k 2,2n | head -n 1)
  fault="the $1 that was found is $found"
  [ "$oldest" = "$needed" ]
}

# Puts a toolchain that is as new as the DESCRIPTION file $1 asks first on the PATH, or exits. It is
# the first such on the PATH, or else rustup's.
find_rust() {
  needed=$(sed -n 's/^SystemRequirements:.*rustc (>= \([0-9.]*\)).*/\1/p' "$1")
  fault=
  given=$PATH
  # On Windows this also turns the drive's colon into a form that the PATH can hold.
  rustup=$(cd "${CARGO_HOME:-${USERPROFILE:-$HOME}/.cargo}/bin" 2>/dev/null && pwd) || true
  folders="$given:$rustup:"
  while [ -n "$folders" ]; do
    folder=${folders%%:*}
    folders=${folders#*:}
    [ -x "$folder/cargo" ] || [ -x "$folder/cargo.exe" ] || continue
    PATH="$folder:$given"
    if is_current cargo && is_current rustc; then return; fi
  done
  cat >&2 <<END
------------------------------------------------------------------------
dlspc needs Rust $needed or newer (cargo and rustc), but ${fault:-cargo was not found}.

Install Rust from https://rust-lang.org/tools/install, or, if you have
rustup, run: rustup update stable
On Windows also run: rustup target add x86_64-pc-windows-gnu
or, on Arm:          rustup target add aarch64-pc-windows-gnullvm
Then restart R and install dlspc again.
------------------------------------------------------------------------
END
  exit 1
}
