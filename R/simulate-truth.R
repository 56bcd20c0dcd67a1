# The parameters that dlspc_simulate() is given, checked and laid out as a state.

# What this leaves out is drawn.
true_parameters <- function(given, model) {
  check_all_used(given, model)
  n <- length(model$network$actors)
  along <- if (model$G == 1) 0.5 else seq(0, 1, length.out = model$G)
  beta <- c(true_beta(given$beta, model), true_coefficients(given, model))
  truth <- list(
    beta = check_beta(beta, model, "beta", open = TRUE),
    radii = check_by_actor(given[["radii"]], model, "radii"),
    Z.K = check_labels(given$Z.K, model, "Z.K"),
    Z.mean = true_means(given[["Z.mean"]], model),
    Z.var = by_cluster(given$Z.var %||% ((0.3 + 0.2 * along) / n)^2, model, "Z.var"),
    Z.step.var = by_cluster(given$Z.step.var %||% (0.05 * 4^along / n)^2, model, "Z.step.var")
  )
  defaults <- Reduce(c, lapply(model$terms, function(x) kind_of(x)$truth), family_of(model)$truth)
  defaults$Z.common.step.var <- mean(truth$Z.step.var)
  scalars <- lapply(rlang::set_names(parameters_along(model)), function(name) {
    # A term's variance may be zero.
    open <- !name %in% parameters_in_role(model, "variance")
    check_declared(given[[name]] %||% defaults[[name]], name, model, name, open)
  })
  if (!is.null(model$declared$arrays$cut.gap)) {
    gaps <- given$cut.gap %||% rep(1.5, length(model$categories) - 2)
    truth$cut.gap <- check_declared(gaps, "cut.gap", model, "cut.gap", open = TRUE)
  }
  c(Filter(Negate(is.null), truth), scalars)
}

check_all_used <- function(given, model) {
  # These terms take their first argument as a coefficient or as values.
  direct <- c(coefficient_names(model), names(model$covariates))
  direct <- model$terms[intersect(names(model$terms), direct)]
  used <- c(
    parameters_along(model), intersect("cut.gap", names(model$declared$arrays)),
    unlist(lapply(direct, function(x) kind_of(x)$simulated[1]))
  )
  unused <- setdiff(intersect(names(Filter(Negate(is.null), given)), component_arguments()), used)
  if (length(unused) > 0) {
    abort_input(c(
      "The {.val {model$family}} family has no {.arg {unused[1]}}.",
      i = if (length(used) > 0) "This model takes {.arg {used}}." else "Leave it out."
    ))
  }
}

true_beta <- function(beta, model) {
  directed <- has_two_ways(model$network)
  beta <- beta %||% if (directed) c(1, 2) else 1.5
  if (!is.numeric(beta) || !length(beta) %in% 1:2 || !all(is.finite(beta) & beta > 0)) {
    abort_argument("beta", "one or two positive numbers", beta)
  }
  if (setequal(names(beta), c("in", "out"))) beta <- beta[c("in", "out")]
  if (!directed && any(beta != beta[1])) {
    abort_input("{.arg beta} must be one number for undirected ties, not {beta}.")
  }
  rep_len(beta, 2)
}

# Those of the terms, in the model's order.
true_coefficients <- function(given, model) {
  of_covariates <- covariate_coefficients(given$coefficients, given$covariates)
  vapply(model$terms[coefficient_names(model)[-(1:2)]], function(term) {
    arg <- kind_of(term)$simulated[1]
    if (is.null(arg)) {
      return(of_covariates[[match(term$label, names(given$covariates))]])
    }
    # Ties without a bound explode unless the previous tie's coefficient is below one in size.
    limit <- if (term$kind == "memory" && !family_of(model)$bounded) 1 else Inf
    check_number(given[[arg]], -limit, limit, open = TRUE, arg = arg)
  }, 0)
}

covariate_coefficients <- function(coefficients, covariates) {
  values <- coefficients %||% numeric()
  complete <- is.numeric(values) && length(values) == length(covariates)
  if (complete && !is.null(names(values))) values <- values[names(covariates)]
  if (!complete || !all(is.finite(values))) {
    expected <- sprintf("one number for each of the %d `covariates`", length(covariates))
    abort_argument("coefficients", paste0(expected, ", by name or in order"), coefficients)
  }
  values
}

true_means <- function(means, model) {
  if (is.null(means)) {
    return(NULL)
  }
  size <- c(model$G, stored_dimensions(model))
  shaped <- identical(dim(means), size) ||
    (is.null(dim(means)) && min(size) == 1 && length(means) == max(size))
  if (!is.numeric(means) || !shaped || !all(is.finite(means))) {
    abort_argument("Z.mean", sprintf("a finite %d x %d matrix (G x d)", size[1], size[2]), means)
  }
  means
}

by_cluster <- function(x, model, arg) {
  if (!is.numeric(x) || !length(x) %in% c(1, model$G) || !all(is.finite(x) & x >= 0)) {
    abort_argument(arg, "one variance, or one for each cluster", x)
  }
  rep_len(x, model$G)
}
