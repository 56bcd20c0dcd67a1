# shellcheck shell=bash
# Sourced by the other scripts. Installs whatever a Debian or Ubuntu machine lacks of R, the R
# packages and Rust, moves to the package's root, and defines `install_dlspc`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cache="${XDG_CACHE_HOME:-$HOME/.cache}/dlspc"
export DLSPC_TARGET_DIR="${DLSPC_TARGET_DIR:-$cache/target}"
export CARGO_TARGET_DIR="$DLSPC_TARGET_DIR"
export PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"

as_root() {
  if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

apt_install() {
  local package missing=()
  for package in "$@"; do
    if [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
      missing+=("$package")
    fi
  done
  if [ "${#missing[@]}" -gt 0 ]; then
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}"
  fi
}

# The version of R or of an R package: the one that R has, or else the one that apt would install.
version_on_offer() {
  local name=$1 deb=r-cran-${1,,}
  if [ "$name" = R ]; then name=base deb=r-base-core; fi
  Rscript -e "cat(format(packageVersion('$name')))" 2>/dev/null && return
  [ -n "$(apt-cache policy "$deb")" ] || as_root apt-get update -qq >&2
  LC_ALL=C apt-cache policy "$deb" | sed -n 's/^ *Candidate: \([0-9][0-9.]*\).*/\1/p'
}

# Stops before anything is installed if DESCRIPTION asks for more than this machine can have.
check_versions() {
  local name least found lacking=()
  while read -r name least; do
    found=$(version_on_offer "$name")
    dpkg --compare-versions "${found:-0}" ge "$least" || lacking+=("$name $least (found ${found:-none})")
  done < <(sed -n '/^Depends:/,/^Suggests:/s/^ *\([[:alnum:].]*\) (>= \([0-9.]*\)).*/\1 \2/p' DESCRIPTION)
  if [ "${#lacking[@]}" -gt 0 ]; then
    echo "dlspc needs at least these versions, which this system does not have:"
    printf '  %s\n' "${lacking[@]}"
    echo "Debian 12 and Ubuntu 24.04 have them. On an older system, install a current R as the"
    echo "R Project describes for it, add the packages with install.packages(), and run this again."
    exit 1
  fi >&2
}

install_rust() {
  if command -v rustup >/dev/null; then
    rustup toolchain install stable
  else
    apt_install ca-certificates curl
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y
  fi
  export RUSTUP_TOOLCHAIN=stable
}

# Installs into R_LIBS_USER, where a later `library(dlspc)` finds the package.
install_dlspc() {
  local library
  library=$(Rscript -e 'cat(path.expand(strsplit(Sys.getenv("R_LIBS_USER"), ":")[[1]][1]))')
  mkdir -p "$library"
  R CMD INSTALL --clean --library="$library" .
}

check_versions
apt_install r-cran-mass r-cran-scales
apt_install r-base-dev xz-utils fonts-dejavu-core \
  r-cran-cli r-cran-generics r-cran-ggplot2 r-cran-ggrepel r-cran-posterior r-cran-rlang r-cran-stringi
sh configure >/dev/null 2>&1 || install_rust
