#!/usr/bin/env bash
# Sets the machine up, installs dlspc and runs benchmarks. bench/README.md describes them.
usage='Usage: bench/run.sh [--quick] [--no-install] [--name=value ...] [part ...]'
for variable in DLSPC_DATA CMDSTAN; do
  if [ -n "${!variable:-}" ]; then export "$variable=$(realpath -m "${!variable}")"; fi
done
caller=$PWD
source "$(dirname "$0")/../tools/setup.sh"

install=true parts=() options=()
for argument in "$@"; do
  case "$argument" in
    --no-install) install=false ;;
    --library=?*) DLSPC_OTHER_LIBRARY=$(cd "$caller" && realpath -m "${argument#*=}") ;;
    --quick | --grid | --seeds=?* | --panels=?* | --cases=?* | --sizes=?* | --seconds=?* | --sweeps=?* | \
      --draws=?* | --controls=?* | --off=?* | --threads=?*)
      options+=("$argument") ;;
    *)
      if [ ! -f "bench/parts/$argument.R" ]; then
        echo "Unknown part or option: $argument. See bench/README.md." >&2
        echo "$usage" >&2
        exit 2
      fi
      parts+=("$argument") ;;
  esac
done
if [ "${#parts[@]}" -eq 0 ]; then parts=(samplers kernel features scaling); fi

apt_install r-cran-callr r-cran-igraph r-cran-jsonlite r-cran-knitr r-cran-matrix r-cran-network
if $install; then install_dlspc; fi

# A threaded BLAS would add its idle threads to the CPU times.
export OPENBLAS_NUM_THREADS=1 DLSPC_OTHER_LIBRARY DLSPC_CACHE="$cache" DLSPC_BENCH_OPTIONS="${options[*]}"
echo "$(sed -n 's/^model name[^:]*: //p' /proc/cpuinfo | sort -u), $(nproc) cores"
status=0
for part in "${parts[@]}"; do
  SECONDS=0
  Rscript -e 'source("bench/import.R"); import(commandArgs(TRUE))$main()' "parts/$part" || status=1
  echo "$part took $SECONDS s." >&2
done
exit "$status"
