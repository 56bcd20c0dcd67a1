# Ids as text: one spelling for each, however it was held, and their order and matching.

# A plain vector, in which what SPSS marks as missing is NA, and 64-bit integers are their digits.
plain_vector <- function(x) {
  if (inherits(x, "integer64")) {
    rlang::check_installed("bit64", "to read 64-bit integers.")
    return(stats::setNames(as.character(x), names(x)))
  }
  if (!inherits(x, "haven_labelled")) {
    return(x)
  }
  values <- c(unclass(x))
  range <- attr(x, "na_range")
  coded <- values %in% attr(x, "na_values")
  if (!is.null(range)) coded <- coded | (values >= range[1] & values <= range[2])
  replace(values, which(coded), NA)
}

# Ids as text in Unicode's composed form, without surrounding space; blanks become NA.
clean_ids <- function(x) {
  x <- plain_vector(x)
  distinct <- unique(x)
  text <- if (is.numeric(x)) number_text(as.double(distinct)) else clean_text(distinct)
  text[is.na(distinct) | text == ""] <- NA
  text[match(x, distinct)]
}

# Doubles hold every whole number below this.
max_exact_whole <- 2^53

number_text <- function(x) {
  whole <- !is.na(x) & x == trunc(x) & abs(x) < max_exact_whole
  sprintf(c("%.15g", "%.0f")[1 + whole], x + 0)
}

clean_text <- function(x) {
  text <- as.character(x)
  # Text from a UTF-8 file is unmarked, whatever the locale.
  unmarked <- Encoding(text) != "latin1" & validUTF8(text)
  if (any(unmarked)) Encoding(text[unmarked]) <- "UTF-8"
  garbled <- text[!validEnc(text) | !validUTF8(enc2utf8(text))]
  if (length(garbled) > 0) {
    abort_input(c(
      "The text {.val {iconv(garbled[1], 'UTF-8', 'UTF-8', sub = 'byte')}} is not valid UTF-8.",
      i = "Read the file in its own encoding, as with {.code fileEncoding = \"latin1\"}."
    ))
  }
  stringi::stri_trim_both(stringi::stri_trans_nfc(text), "[^\\p{White_Space}\\p{Cf}]")
}

# Actors' ids. R writes some round numbers as "1e+05", which is the same actor as 100000.
actor_ids <- function(x, arg) {
  distinct <- unique(x <- plain_vector(x))
  ids <- clean_ids(distinct)
  powers <- grep("^-?[1-9]([.][0-9]+e|e)[+][0-9]{2}$|^[1-9][.][0-9]+E[+][0-9]{2}$", ids)
  numbers <- parse_numbers(ids[powers])
  # Spreadsheets write "1.23457E+11", and R writes no more than 15 digits.
  rounded <- ids[powers][abs(numbers) >= 1e15 | grepl("E", ids[powers], fixed = TRUE)]
  if (is.numeric(x) && anyDuplicated(ids, incomparables = NA)) rounded <- ids[duplicated(ids)]
  if (length(rounded) > 0) {
    abort_input(c(
      "{.arg {arg}} has ids such as {.val {rounded[1]}} that have lost digits, so different actors
       may share one.",
      i = "Keep ids as text from the start, as with {.code colClasses = \"character\"} in
           {.fn read.csv}."
    ))
  }
  ids[powers] <- number_text(numbers)
  ids[match(x, distinct)]
}

# Ids that must name one actor each.
check_ids <- function(x, arg, hint = NULL) {
  if (is.null(x)) {
    return(NULL)
  }
  ids <- actor_ids(x, arg)
  if (anyNA(ids)) {
    abort_input("Actor {which(is.na(ids))[1]} of {.arg {arg}} has no name: give each one.")
  }
  if (anyDuplicated(ids)) {
    abort_input(c(
      "{.arg {arg}} names {.val {some(unique(ids[duplicated(ids)]))}} more than once.",
      i = "Give each actor one name of its own.",
      i = hint
    ))
  }
  ids
}

is_numbered <- function(names) {
  identical(names, as.character(seq_along(names)))
}

parse_numbers <- function(text) {
  suppressWarnings(as.double(text))
}

# Unlike tolower(), this is the same in every locale.
fold_case <- function(x) {
  chartr("A-Z", "a-z", x)
}

# What ids share if they differ only in letter case, spacing, a final stop or comma, or the way a
# number is written.
id_key <- function(ids) {
  key <- stringi::stri_replace_all_regex(stringi::stri_trans_nfkc_casefold(ids), "\\s+", " ")
  key <- stringi::stri_trim_right(key, "[^.,;]")
  powers <- grep("^[1-9]([.][0-9]+)?e[+][0-9]{2}$", key)
  key[powers] <- number_text(parse_numbers(key[powers]))
  sub("^0*([0-9]+)([.]0+)?$", "\\1", key, perl = TRUE)
}

# The order of numbers by size, or of text with "a2" before "a10", the same in every locale.
natural_order <- function(x) {
  numbers <- parse_numbers(x)
  if (!anyNA(numbers)) {
    return(order(numbers, x, method = "radix"))
  }
  padded <- gsub("([0-9]+)", paste0(strrep("0", 20), "\\1"), fold_case(x))
  order(gsub("0*([0-9]{20})", "\\1", padded), x, method = "radix")
}

# Matches exactly or else by id_key(). If `ids` are `distinct` actors, no two of them may match the
# same one.
match_ids <- function(ids, actors, distinct = TRUE) {
  index <- match(ids, actors)
  open <- which(is.na(index))
  if (length(open) > 0) {
    keys <- id_key(actors)
    index[open] <- match(id_key(ids[open]), keys, incomparables = keys[duplicated(keys)])
    if (distinct) index[intersect(open, which(index %in% index[duplicated(index)]))] <- NA
  }
  index
}
