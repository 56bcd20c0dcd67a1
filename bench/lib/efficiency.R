# The cases on which samplers are compared, and the quantities by which they are.

settings <- import("lib/settings")
panels <- import("lib/panels")

simulated <- c("gaussian", "bernoulli", "poisson")

chosen_cases <- function() {
  all_cases <- c(simulated, "trade54")
  settings$choices("cases", all_cases, if (panels$folder == "") simulated else all_cases)
}

# A real panel, or the paper's simulation in the family that `case` names.
case_panel <- function(case, seed) {
  if (!case %in% simulated) {
    return(panels$read_panel(case))
  }
  list(network = simulation(family = case, seed = seed), family = case, G = 3)
}

simulation <- function(...) {
  size <- settings$sized(c(60, 10), c(15, 4))
  dlspc_simulate(size[1], size[2], ...)
}

measured_draws <- function(fit) {
  own <- function(name) {
    labels <- fit$sample$Z.K
    values <- fit$sample[[name]][cbind(c(row(labels)), c(labels))]
    names <- sprintf("own.%s[%s]", name, colnames(labels))
    matrix(values, nrow(labels), dimnames = list(NULL, names))
  }
  shared <- intersect(c("beta", "dispersion", "radii", "distance"), names(fit$sample))
  cbind(draws_matrix(fit, shared), own("Z.var"), own("Z.step.var"))
}

# A row for each quantity. posterior warns when it caps a very high ESS, which is never the worst.
estimates <- function(draws) {
  suppressWarnings(data.frame(
    mean = colMeans(draws), error = apply(draws, 2, posterior::mcse_mean),
    ess = apply(draws, 2, posterior::ess_bulk)
  ))
}

measured <- function(fit) {
  estimates(measured_draws(fit))
}

geometric_mean <- function(x) {
  exp(mean(log(x)))
}
