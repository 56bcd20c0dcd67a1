# The values that a model's terms take in a forecast.

# The model's covariates for the next h periods. `newdata` is a list named by coefficient
# ("edgecov.gdp") or by variable ("gdp"), with each entry in any form that its term takes.
future_covariates <- function(model, h, newdata = NULL) {
  terms <- model$terms[names(model$covariates)]
  check_newdata(newdata, terms)
  future <- model$network
  future$times <- future_times(future, h)
  Map(function(values, term) {
    given <- newdata[[term$name]] %||% newdata[[term$label]]
    if (!is.null(given)) {
      return(future_covariate(given, term, future))
    }
    if (!is_time_varying(values)) {
      return(values)
    }
    held_out <- model$held_out[[term$name]]
    if (is.null(held_out) || dim(held_out)[3] < h) {
      abort_input(c(
        "{.field {term$name}} changes over time, so a forecast needs its future values.",
        i = "Give them for {.val {some(future$times)}} in the list {.arg newdata}, under the name
             {.val {term$label}}."
      ))
    }
    held_out[, , seq_len(h), drop = FALSE]
  }, model$covariates, terms)
}

# Every pair is forecast, so every pair's value is needed.
future_covariate <- function(given, term, future) {
  values <- covariate_array(term, given, future, positional_times = TRUE)
  usable_covariate(values, term, future, needed = function(t) array(TRUE, dim(values)[1:2]))
}

check_newdata <- function(newdata, terms) {
  if (length(newdata) == 0) {
    return(invisible())
  }
  if (!is.list(newdata) || is.data.frame(newdata) || !rlang::is_named(newdata)) {
    abort_argument("newdata", "a list of future covariates, each under its name", newdata)
  }
  labels <- unique(vapply(terms, `[[`, "", "label"))
  unknown <- setdiff(names(newdata), c(labels, names(terms)))
  if (length(unknown) > 0) {
    abort_input(c(
      "{.arg newdata} has {.val {unknown}}, which the model does not use.",
      i = if (length(labels) > 0) "Its covariates are {.val {labels}}." else "It has no covariates."
    ))
  }
}
