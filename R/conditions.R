# Conditions about the user's input. Messages are cli templates: put the user's own text in by
# interpolation, as "{.val {name}}", and never by paste(), so that braces in it stay intact.

abort_input <- function(message, ..., .envir = parent.frame()) {
  cli::cli_abort(message, ..., class = "dlspc_error_input", call = entry_call(), .envir = .envir)
}

warn_input <- function(message, class = "dlspc_warning_input", .envir = parent.frame()) {
  cli::cli_warn(message, class = class, .envir = .envir)
}

inform_input <- function(message, .envir = parent.frame()) {
  cli::cli_inform(message, class = "dlspc_message_input", .envir = .envir)
}

# The call by which the user entered the package, so that errors do not name internal functions.
entry_call <- function() {
  package <- environment(entry_call)
  frame <- Position(
    function(i) identical(environment(sys.function(i)), package),
    seq_len(sys.nframe())
  )
  sys.call(frame)[1]
}

# A short account of a value, to follow "found" or "not" in a message.
describe_found <- function(x) {
  if (is.null(x)) {
    "NULL"
  } else if (is.data.frame(x)) {
    "a data frame"
  } else if (is.array(x)) {
    paste("a", paste(dim(x), collapse = " x "), mode(x), if (is.matrix(x)) "matrix" else "array")
  } else if (is.object(x) || !is.vector(x)) {
    paste0("an object of class <", class(x)[1], ">")
  } else if (is.list(x)) {
    paste("a list of length", length(x))
  } else if (length(x) != 1) {
    paste("a", mode(x), "vector of length", length(x))
  } else if (is.character(x)) {
    encodeString(x, quote = '"')
  } else {
    format(x)
  }
}
