# Numbers, lists and paragraphs as they are printed.

# Prints each string as a paragraph.
say <- function(..., exdent = 0) {
  writeLines(strwrap(c(...), min(getOption("width"), 100), exdent = exdent))
}

# A vector that cli cuts short when it lists it.
some <- function(x, most = 6) {
  cli::cli_vec(x, list("vec-trunc" = most))
}

abridge <- function(x) {
  toString(if (length(x) > 6) c(x[1:4], "...", x[length(x)]) else x)
}

big_number <- function(x) {
  format(x, big.mark = ",", scientific = FALSE, trim = TRUE)
}

# Axis labels with neither exponents nor trailing zeros.
plain_numbers <- function(x) {
  format(zapsmall(x, 12), scientific = FALSE, drop0trailing = TRUE, trim = TRUE, big.mark = ",")
}

percent_label <- function(share, digits = 6) {
  paste0(signif(100 * share, digits), "%")
}

# Rounded down, so that nearly all is not 100%.
floored_percent <- function(share) {
  percent_label(floor(1000 * share) / 1000)
}

capitalised <- function(x) {
  sub("^(.)", "\\U\\1", x, perl = TRUE)
}

# A factor whose levels keep the order in which they first appear.
in_order <- function(x) {
  factor(x, unique(x))
}

# Named values, one to a line, in a column.
field_lines <- function(fields) {
  paste0("  ", format(paste0(names(fields), ":")), " ", fields)
}

quoted_list <- function(x) {
  toString(encodeString(x, quote = '"'))
}
