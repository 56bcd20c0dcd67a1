# The build files are in the sources only.
local_sources <- function(.envir = parent.frame()) {
  skip_on_os("windows")
  root <- test_path("..", "..")
  skip_if_not(file.exists(file.path(root, "tools", "setup.sh")), "the sources are not here")
  withr::local_dir(root, .local_envir = .envir)
}

# A folder of programs, each a line of shell.
fake_programs <- function(..., folder = tempfile()) {
  programs <- c(...)
  dir.create(folder, recursive = TRUE)
  files <- file.path(folder, names(programs))
  Map(writeLines, paste0("#!/bin/sh\n", programs), files)
  Sys.chmod(files, "755")
  folder
}

fake_rust <- function(version, ...) {
  fake_programs(cargo = paste("echo cargo", version), rustc = paste("echo rustc", version), ...)
}

shell_output <- function(program, ...) {
  output <- suppressWarnings(system2(program, c(...), stdout = TRUE, stderr = TRUE))
  paste(c(output, paste("status", attr(output, "status") %||% 0)), collapse = " ")
}

test_that("the first Rust that is new enough is taken, or else the need is named", {
  local_sources()
  tools <- fake_programs(true = "")
  file.symlink(Sys.which(c("sh", "sed", "cut", "sort", "head", "cat")), tools)
  configure <- function(path, rustup = NULL) {
    home <- tempfile()
    if (!is.null(rustup)) fake_rust(rustup, folder = file.path(home, "bin"))
    withr::local_envvar(PATH = paste(c(path, tools), collapse = ":"), CARGO_HOME = home)
    shell_output("sh", "configure")
  }
  old <- fake_rust("1.99.0")
  expect_match(configure(old, "1.100.0"), "cargo 1.100.0 Using rustc 1.100.0 status 0")
  expect_match(configure(c(old, fake_rust("1.101.0")), "1.102.0"), "rustc 1.101.0 status 0")
  expect_match(configure(old), "needs Rust .* is 1.99.0.* status 1")
  expect_match(configure(NULL), "cargo was not found.* status 1")
})

test_that("Windows gets the Rust target of its C compiler", {
  local_sources()
  skip_if(Sys.which("make") == "", "make is not installed")
  target <- function(machine) {
    compiler <- file.path(fake_programs(cc = paste("echo", machine)), "cc")
    shell_output("make", "-n -f src/Makevars.win libdlspc.a", paste0("CC=", compiler))
  }
  expect_match(target("aarch64-w64-windows-gnu"), "build.sh aarch64-pc-windows-gnullvm ")
  expect_match(target("x86_64-w64-mingw32.static.posix"), "build.sh x86_64-pc-windows-gnu ")
})

test_that("the set-up script installs nothing where R would be too old", {
  local_sources()
  skip_if(Sys.which("dpkg") == "", "this is not Debian or Ubuntu")
  folder <- fake_programs(
    Rscript = "exit 127", `dpkg-query` = "exit 1", sudo = "echo installing; exit 9",
    `apt-get` = "echo installing; exit 9", `apt-cache` = "echo '  Candidate: 4.1.2-1ubuntu2'"
  )
  withr::local_path(folder)
  output <- shell_output("bash", "tools/setup.sh")
  expect_match(output, "R 4.2 \\(found 4.1.2\\).* status 1")
  expect_no_match(output, "installing")
})
