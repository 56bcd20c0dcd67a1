#!/usr/bin/env bash
# Checks the format and lints of all Rust and R code. lintr looks names up in the installed
# package, so run tools/test.sh first.
source "$(dirname "$0")/setup.sh"

apt_install r-cran-cyclocomp r-cran-lintr

(
  cd src/rust
  # cargo fmt would miss the modules that a macro lists.
  find . -name '*.rs' -not -path './target/*' -exec rustfmt --edition 2024 --check {} +
  cargo check --workspace --all-targets --locked
  cargo clippy --workspace --all-targets --locked -- -D warnings
)

Rscript - <<'END'
library(testthat)
invisible(source_test_helpers("tests/testthat", env = globalenv()))
lints <- lintr::lint_dir(pattern = "[.](R|Rmd|Rmd[.]orig)$")
print(lints)
quit(status = length(lints) > 0)
END
