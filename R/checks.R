# Checks of single arguments. Each returns the value in its canonical type, or raises an error.

check_count <- function(x, min = 1, max = .Machine$integer.max, allow_null = FALSE,
                        arg = rlang::caller_arg(x)) {
  if (allow_null && is.null(x)) {
    return(NULL)
  }
  if (!is_number(x) || x != round(x) || x < min || x > max) {
    limit <- if (max < .Machine$integer.max || (is_number(x) && x > max)) max else Inf
    abort_argument(arg, paste0("a whole number", describe_range(min, limit)), x)
  }
  as.integer(x)
}

# With `open = TRUE` the limits themselves are refused.
check_number <- function(x, min = -Inf, max = Inf, open = FALSE, allow_null = FALSE,
                         arg = rlang::caller_arg(x)) {
  if (allow_null && is.null(x)) {
    return(NULL)
  }
  within <- if (open) `<` else `<=`
  if (!is_number(x) || !within(min, x) || !within(x, max)) {
    abort_argument(arg, paste0("a finite number", describe_range(min, max, open)), x)
  }
  as.double(x)
}

check_flag <- function(x, allow_null = FALSE, arg = rlang::caller_arg(x)) {
  if (!rlang::is_bool(x) && !(allow_null && is.null(x))) {
    abort_argument(arg, "TRUE or FALSE", x)
  }
  x
}

check_string <- function(x, allow_null = FALSE, arg = rlang::caller_arg(x)) {
  if (!rlang::is_string(x) && !(allow_null && is.null(x))) {
    abort_argument(arg, "one string", x)
  }
  x
}

# As with match.arg(), an argument left at its default, the whole of `choices`, gives the first.
check_choice <- function(x, choices, arg = rlang::caller_arg(x)) {
  if (identical(x, choices)) {
    return(choices[1])
  }
  if (!rlang::is_string(x, choices)) {
    abort_argument(arg, paste("one of", quoted_list(choices)), x)
  }
  x
}

check_class <- function(x, class, maker = class, arg = rlang::caller_arg(x)) {
  if (!inherits(x, class)) {
    abort_argument(arg, paste0("the result of `", maker, "()`"), x)
  }
  x
}

# `lead` introduces the names that are `allowed`.
check_named_dots <- function(dots, allowed, lead) {
  names <- rlang::names2(dots)
  wrong <- names[!names %in% allowed | duplicated(names)]
  if (length(wrong) > 0) {
    abort_input(c(
      if (wrong[1] == "") {
        "Every argument in {.arg ...} must be named."
      } else {
        "{.arg {wrong[1]}} is unknown here, or is given twice."
      },
      i = if (length(allowed) > 0) paste(lead, "{.arg {allowed}}.")
    ))
  }
  dots
}

abort_argument <- function(arg, expected, found) {
  abort_input("{.arg {arg}} must be {expected}, not {describe_found(found)}.")
}

is_number <- function(x) {
  is.numeric(x) && length(x) == 1 && is.finite(x)
}

describe_range <- function(min, max, open = FALSE) {
  words <- if (open) c(" above", " below") else c(" of at least", " of at most")
  if (!open && is.finite(min) && is.finite(max)) {
    return(paste(" from", big_number(min), "to", big_number(max)))
  }
  limits <- paste(words, c(big_number(min), big_number(max)))
  paste(limits[is.finite(c(min, max))], collapse = " and")
}
