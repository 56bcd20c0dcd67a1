# The parameters that dlspc_simulate() is given, checked and laid out as a state.

# What Rust is to draw has a stand-in of the right size.
true_parameters <- function(given, model) {
  n <- given$n
  radii <- check_by_actor(given[["radii"]], model, "radii") %||% rep(1, n)
  along <- if (model$G == 1) 0.5 else seq(0, 1, length.out = model$G)
  truth <- list(
    beta = c(true_beta(given$beta, model), true_coefficients(given$coefficients, given$covariates)),
    radii = radii / sum(radii),
    Z.K = check_labels(given$Z.K, model, "Z.K") %||% rep(1, n),
    Z.mean = true_means(given[["Z.mean"]], model),
    Z.var = by_cluster(given$Z.var %||% ((0.3 + 0.2 * along) / n)^2, model, "Z.var"),
    Z.step.var = by_cluster(given$Z.step.var %||% (0.05 * 4^along / n)^2, model, "Z.step.var")
  )
  for (term in setdiff(names(flag_terms), "memory")) {
    name <- paste0(term, ".var")
    truth[[name]] <- check_number(given[[name]], min = 0, allow_null = TRUE, arg = name)
    truth[[term]] <- numeric(if (term == "periods") length(model$network$times) else n)
  }
  c(truth, true_family(given, model))
}

true_beta <- function(beta, model) {
  directed <- model$network$directed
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

true_coefficients <- function(coefficients, covariates) {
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
  size <- c(model$G, model$d)
  means <- means %||% array(0, size)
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

true_family <- function(given, model) {
  family <- model$family
  dispersed <- family %in% c("gaussian", "hurdle_gaussian", "negbinomial")
  truth <- c(
    if (dispersed) {
      list(dispersion = check_number(given$dispersion %||% 1, 0, open = TRUE, arg = "dispersion"))
    },
    if (startsWith(family, "hurdle")) {
      list(
        hurdle.intercept = check_number(given$hurdle.intercept %||% 0, arg = "hurdle.intercept"),
        hurdle.slope = check_number(given$hurdle.slope %||% 1, arg = "hurdle.slope")
      )
    },
    if (model$memory) {
      list(
        memory.rho = check_number(given$memory.rho, 0, 1, open = TRUE, arg = "memory.rho"),
        memory.share = check_number(given$memory.share, 0, 1, open = TRUE, arg = "memory.share")
      )
    }
  )
  optional <- c("dispersion", "hurdle.intercept", "hurdle.slope", "memory.rho", "memory.share")
  unused <- setdiff(names(Filter(Negate(is.null), given[optional])), names(truth))
  if (length(unused) > 0) {
    abort_input(c(
      "The {.val {family}} family has no {.arg {unused[1]}}.",
      i = if (startsWith(unused[1], "memory")) "Use {.arg memory}." else "Leave it out."
    ))
  }
  truth
}

# The previous tie's coefficient. Ties without a bound explode unless it is below one in size.
true_lag <- function(memory, model) {
  if (is.null(memory)) {
    return(NULL)
  }
  if (model$family == "gaussian") {
    abort_input(c(
      "Gaussian ties have no coefficient {.arg memory}.",
      i = "Use {.arg memory.rho} and {.arg memory.share}."
    ))
  }
  check_model(replace(model, "memory", TRUE))
  limit <- if (model$family %in% c("bernoulli", "binomial")) Inf else 1
  check_number(memory, -limit, limit, open = TRUE)
}
