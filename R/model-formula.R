# Reads a formula's terms.

# For each kind of term that a formula may have, a function with its arguments.
term_readers <- function() {
  c(
    list(euclidean = space_arguments, bilinear = bilinear_arguments),
    Filter(Negate(is.null), lapply(term_kinds(), `[[`, "arguments"))
  )
}

formula_data <- function(formula) {
  if (length(formula) != 3) {
    abort_input(c(
      "The formula has no left side.",
      i = "Put the network there, as in {.code trade ~ euclidean(d = 2, G = 2)}."
    ))
  }
  evaluate_in_formula(formula[[2]], formula, formula[[2]])
}

evaluate_in_formula <- function(expression, formula, shown) {
  rlang::try_fetch(eval(expression, environment(formula)), error = function(error) {
    name <- unquoted_attribute(shown, formula)
    abort_input(
      c(
        "Cannot evaluate {.code {deparse1(shown)}} in the formula.",
        i = if (!is.null(name)) "If it is a node attribute, put its name in quotes: {.val {name}}."
      ),
      parent = error
    )
  })
}

# The bare name that a term of the actors was given, if no variable has it.
unquoted_attribute <- function(term, formula) {
  kinds <- names(Filter(function(kind) kind$of_actors, term_kinds()))
  of_actors <- rlang::is_call(term, kinds) && length(term) > 1
  name <- if (of_actors && is.symbol(term[[2]])) as.character(term[[2]])
  if (isTRUE(nzchar(name)) && !exists(name, environment(formula))) name
}

formula_terms <- function(formula) {
  right <- formula[[length(formula)]]
  # Two products may have a factor in common.
  written <- if ("*" %in% all.names(right)) unique(summands(right)) else summands(right)
  terms <- lapply(written, read_term, formula)
  names(terms) <- vapply(terms, `[[`, "", "name")
  twice <- anyDuplicated(names(terms))
  if (twice > 0) {
    abort_input("The formula has {.field {names(terms)[twice]}} more than once: keep one.")
  }
  terms
}

summands <- function(expression) {
  if (rlang::is_call(expression, c("+", "("))) {
    return(do.call(c, lapply(as.list(expression)[-1], summands)))
  }
  if (rlang::is_call(expression, c(":", "*"), n = 2)) {
    sides <- lapply(as.list(expression)[-1], summands)
    products <- lapply(sides[[2]], function(b) lapply(sides[[1]], function(a) call(":", a, b)))
    return(do.call(c, c(if (rlang::is_call(expression, "*")) sides, products), quote = TRUE))
  }
  drops_intercept <- rlang::is_call(expression, "-") &&
    identical(expression[[length(expression)]], 1)
  if (drops_intercept || identical(expression, 0)) {
    abort_input(c(
      "The formula cannot drop the intercept with {.code -1} or {.code 0}.",
      i = "Unless it has {.fn intercept}, the sum of the {.field in} and {.field out} coefficients
           plays that part. Leave that term out."
    ))
  }
  if (identical(expression, 1)) list() else list(expression)
}

read_term <- function(expression, formula) {
  if (rlang::is_call(expression, ":", n = 2)) {
    return(interaction_of(lapply(as.list(expression)[-1], read_term, formula)))
  }
  call <- if (is.symbol(expression)) as.call(list(expression)) else expression
  kind <- if (is.call(call)) deparse1(call[[1]]) else ""
  readers <- term_readers()
  if (!kind %in% names(readers)) {
    abort_input(c(
      "The formula has an unknown term, {.code {deparse1(expression)}}.",
      i = "Join any of {.fn {names(readers)}} with {.code +}.",
      i = "See {.code help(\"dlspc-terms\")}."
    ))
  }
  call[[1]] <- readers[[kind]]
  arguments <- evaluate_in_formula(call, formula, expression)
  label <- if ("x" %in% names(arguments)) term_label(arguments, match.call(call[[1]], call)[[2]])
  use_term(kind, arguments, label)
}

# Data that were put into the formula by value have no name to go by.
term_label <- function(term, written) {
  if (rlang::is_formula(term$x, lhs = FALSE)) written <- term$x[[2]]
  Find(rlang::is_string, list(term$attrname, term$x)) %||%
    if (is.language(written)) deparse1(written) else "x"
}
