#!/usr/bin/env bash
# Rewrites NAMESPACE and man/ from the roxygen comments, without compiling anything.
source "$(dirname "$0")/setup.sh"

apt_install r-cran-pkgload r-cran-roxygen2

Rscript - <<'END'
load_uncompiled <- function(path) {
  pkgload::load_all(path, compile = FALSE, helpers = FALSE, attach_testthat = FALSE)$env
}
roxygen2::roxygenise(load_code = load_uncompiled)
END
