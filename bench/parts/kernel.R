# The time of one gradient, by instruction set and in a plain loop.

settings <- import("lib/settings")
report <- import("lib/report")

main <- function() {
  lines <- system2("cargo", stdout = TRUE, c(
    "bench --quiet --locked --manifest-path src/rust/Cargo.toml --package dlspc-core",
    "--bench kernel --", settings$numbers("sizes", settings$sized(c(64, 1024), 64))
  ))
  if (!is.null(attr(lines, "status"))) stop("cargo bench failed.", call. = FALSE)
  rows <- utils::read.csv(text = lines)
  table <- report$new_table("kernel", "Gradients, per tie and time")
  for (case in split(rows, rows[c("n", "family")], drop = TRUE)) {
    table$add(case, speed.up = case$ns[match("plain", case$instructions)] / case$ns)
  }
  table$show(note = "Each figure is from the fastest of five batches, on one thread.")
}
