# Numbers, lists and paragraphs as they are printed.

# Prints each string as a paragraph.
say <- function(..., indent = 0, exdent = indent) {
  writeLines(strwrap(c(...), min(getOption("width"), 100), indent = indent, exdent = exdent))
}

# A vector that cli cuts short when it lists it.
some <- function(x, most = 6) {
  cli::cli_vec(x, list("vec-trunc" = most))
}

abridge <- function(x, most = 6) {
  toString(if (length(x) > most) c(x[seq_len(most - 2)], "...", x[length(x)]) else x)
}

big_number <- function(x) {
  format(x, big.mark = ",", scientific = FALSE, trim = TRUE)
}

# Axis labels with neither exponents nor trailing zeros.
plain_numbers <- function(x) {
  format(zapsmall(x, 12), scientific = FALSE, drop0trailing = TRUE, trim = TRUE, big.mark = ",")
}

percent_label <- function(share) {
  paste0(signif(100 * share, 3), "%")
}

# A factor whose levels keep the order in which they first appear.
in_order <- function(x) {
  factor(x, unique(x))
}
