# The layout of a fit. Every function that is handed one takes it through check_fit(), so the rest
# of the package meets only the current format.

fit_format <- 2L

check_fit <- function(fit, arg = rlang::caller_arg(fit)) {
  in_current_format(check_class(fit, "dlspc", "dlspc_fit", arg))
}

# For unfinished fits too.
in_current_format <- function(fit) {
  if (!isTRUE(fit$format <= fit_format)) {
    abort_input(c(
      "This fit has format {describe_found(fit$format)}, but this version of dlspc reads formats up
       to {fit_format}.",
      i = "Install the latest version."
    ))
  }
  if (fit$format == 1) from_format_1(fit) else fit
}

# Format 1 has a flag for each term that is not a covariate, one trial outside the binomial family,
# and the hyperparameters of every model. It has no declaration and no `moves`, and its diagnostics
# have neither tails nor partners.
from_format_1 <- function(fit) {
  kinds <- c(
    periods = "periods", sender = "rsender", receiver = "rreceiver", sociality = "rsociality",
    memory = "memory"
  )
  model <- fit$model
  terms <- lapply(kinds[unlist(model[names(kinds)])], use_term)
  model[c(names(kinds), if (model$family != "binomial") "trials")] <- NULL
  fit$model <- declared_model(with_terms(model, terms))
  fit$prior <- structure(fit$prior[fit$model$declared$hyperparameters], class = "dlspc_prior")
  if (!is.null(fit$diagnostics)) {
    fit$diagnostics[c("ess.tail", "partner")] <- list(NA_real_, NA_integer_)
  }
  fit$format <- 2L
  fit
}
