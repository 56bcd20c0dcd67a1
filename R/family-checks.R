# Whether a model's family can produce its ties, and suits them. `ties` is a tie_summary().

varied_ties <- function(network) {
  ties <- tie_summary(network)
  if (ties$observed == 0) {
    abort_input(c(
      "{.arg y} has no observed ties: every one is {.code NA}.",
      i = "Write pairs that have no tie as 0."
    ))
  }
  if (ties$min == ties$max) {
    abort_input(c(
      "Every observed tie in {.arg y} is {ties$min}, so there is nothing to fit.",
      i = "Check {.arg value}, and that pairs with no tie are 0 and not {.code NA}."
    ))
  }
  ties
}

# Squares of larger values overflow the samplers' single precision.
max_real_tie <- 1e15

check_support <- function(model, ties) {
  check_range(model, ties)
  is_real <- family_of(model)$support == "real"
  if (is_real && ties$max <= 0 && !is_shifted(model)) abort_not_positive(ties)
}

check_range <- function(model, ties) {
  support <- family_of(model)$support
  limits <- switch(support,
    real = c(-max_real_tie, max_real_tie),
    binary = c(0, 1),
    ordered = c(-max_category, max_category),
    count = c(0, model$trials %||% .Machine$integer.max)
  )
  fractional <- support != "real" && !ties$whole
  if (fractional || ties$min < limits[1] || ties$max > limits[2]) {
    tie <- find_tie(model$network, function(y) {
      y < limits[1] | y > limits[2] | (fractional & y != trunc(y))
    })
    abort_unsupported(model, limits, ties, fractional, tie)
  }
}

abort_unsupported <- function(model, limits, ties, fractional, tie) {
  needed <- if (family_of(model)$support == "real") "numbers" else "whole numbers"
  abort_input(c(
    paste("The {.val {model$family}} family needs", needed, "from {limits[1]} to {limits[2]}."),
    x = "{.arg y} has {if (fractional) 'fractional values' else 'values'} from
         {format(ties$min, digits = 4)} to {format(ties$max, digits = 4)}.",
    x = "The tie {tie$place} is {tie$value}.",
    i = "If that is a code and not a value, list it in {.arg na.codes} of {.fn dlspc_network}.",
    i = "Otherwise choose another {.arg family}, or give the network a {.arg transform}."
  ))
}

# The linear predictor of the closest pairs is the sum of two positive coefficients.
abort_not_positive <- function(ties) {
  abort_input(c(
    "Without an intercept the strongest ties must be positive, but the largest in {.arg y} is
     {format(ties$max, digits = 4)}.",
    i = "Add {.fn intercept} to the formula, or shift them with
         {.code transform = function(y) y + {format(ceiling(-ties$min))}} in {.fn dlspc_network}."
  ))
}

warn_if_unsuited <- function(model, ties) {
  family <- family_of(model)
  advice <- if (is_binary(ties) && !family$bounded) {
    c("they are all 0 or 1", "Use {.code family = \"bernoulli\"}.")
  } else {
    family$advice(ties)
  }
  if (!is.null(advice)) {
    warn_input(
      c("The {.val {model$family}} family does not suit these ties: {advice[1]}.", i = advice[2]),
      class = "dlspc_warning_family"
    )
  }
}
