# Shrinks a folder of vendored crates to what a build needs, and credits them in inst/AUTHORS.

platforms <- c(
  "x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu", "x86_64-apple-darwin",
  "aarch64-apple-darwin", "x86_64-pc-windows-gnu"
)

cargo <- function(...) {
  output <- system2("cargo", c(..., "--manifest-path src/rust/Cargo.toml --locked"), stdout = TRUE)
  stopifnot(is.null(attr(output, "status")))
  output
}

# Cargo wants a manifest and a library file for every locked crate, even one that it never builds.
empty_crate <- function(folder) {
  unlink(setdiff(dir(folder, full.names = TRUE), file.path(folder, "Cargo.toml")), recursive = TRUE)
  dir.create(file.path(folder, "src"))
  file.create(file.path(folder, "src", "lib.rs"))
}

trim_crate <- function(folder) {
  extras <- c("tests", "benches", "examples", "Cargo.lock", "Cargo.toml.orig", "CHANGELOG.md")
  unlink(file.path(folder, extras), recursive = TRUE)
}

forget_file_checksums <- function(folder) {
  file <- file.path(folder, ".cargo-checksum.json")
  writeLines(sprintf('{"files":{},"package":"%s"}', jsonlite::read_json(file)$package), file)
}

credit <- function(crate) {
  authors <- sub(" *<.*>", "", unlist(crate$authors))
  if (length(authors) == 0) authors <- paste("The", crate$name, "authors")
  c(
    "", paste(crate$name, crate$version),
    strwrap(paste("Authors:", toString(authors)), 80, indent = 2, exdent = 4),
    paste("  Licence:", crate$license)
  )
}

vendor <- commandArgs(trailingOnly = TRUE)
tree <- cargo("tree --edges normal,build --prefix none", paste("--target", platforms))
built <- sub("^(\\S+) v(\\S+).*", "\\1-\\2", tree)
crates <- jsonlite::parse_json(cargo("metadata --format-version 1"))$packages
names(crates) <- vapply(crates, function(crate) paste0(crate$name, "-", crate$version), "")

for (folder in dir(vendor, full.names = TRUE)) {
  if (basename(folder) %in% built) trim_crate(folder) else empty_crate(folder)
  forget_file_checksums(folder)
}

bundled <- sort(intersect(built, dir(vendor)), method = "radix")
writeLines(
  c("The source package bundles these Rust crates.", unlist(lapply(crates[bundled], credit))),
  "inst/AUTHORS",
  useBytes = TRUE
)
