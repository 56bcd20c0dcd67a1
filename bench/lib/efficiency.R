# The cases on which samplers are compared, and the quantities by which they are.

settings <- import("lib/settings")
panels <- import("lib/panels")

simulated <- c("gaussian", "bernoulli", "poisson")

# With the default model's cases, if they are `wide`.
chosen_cases <- function(wide = FALSE) {
  made <- c(simulated, if (wide) "default")
  all_cases <- c(made, "trade54", if (wide) "pupils")
  settings$choices("cases", all_cases, if (panels$folder == "") made else all_cases)
}

# Binary ties from the default model. Lengths are over n.
default_panel <- function(seed, n = settings$sized(30, 12), times = 6) {
  y <- dlspc_simulate(
    n, times, 2,
    d = 3, family = "bernoulli", radii = rep(1, n), Z.mean.var = (1.2 / n)^2, Z.var = (1 / n)^2,
    Z.step.var = (c(0.2, 0.5) / n)^2, intercept = 1, Z.rho = 0.7, sender.var = 0.5,
    sender.step.var = 0.1, receiver.var = 0.5, receiver.step.var = 0.1, periods.var = 0.05,
    memory.decay = 0.6, memory.gain = 0.2, memory.lasting = 0.1, seed = seed
  )
  wide_panel(y, c("rsender(dynamic = TRUE)", "rreceiver(dynamic = TRUE)"))
}

# Whether 96 pupils of primary_school, taken at random, met in each of the first eight hours.
pupils_panel <- function() {
  ties <- as.array(panels$read_panel("primary_school")$network)
  set.seed(1)
  pupils <- sort(sample(nrow(ties), settings$sized(96, nrow(ties))))
  met <- (ties[pupils, pupils, seq_len(settings$sized(8, 4))] > 0) + 0
  wide_panel(met, "rsociality(dynamic = TRUE)")
}

# The default model of binary ties, with its terms written out.
wide_panel <- function(y, effects) {
  terms <- c(
    "euclidean(d = 6, revert = TRUE)", "intercept()", effects, "periods()", "memory(latent = TRUE)"
  )
  formula <- stats::reformulate(terms, "y", env = list2env(list(y = y)))
  list(network = formula, family = "bernoulli", G = 2)
}

# A real panel, the default model's simulation, or the paper's in the family that `case` names.
case_panel <- function(case, seed) {
  if (case %in% simulated) {
    return(list(network = simulation(family = case, seed = seed), family = case, G = 3))
  }
  switch(case,
    default = default_panel(seed),
    pupils = pupils_panel(),
    panels$read_panel(case)
  )
}

simulation <- function(...) {
  size <- settings$sized(c(60, 10), c(15, 4))
  dlspc_simulate(size[1], size[2], ...)
}

unmeasured <- c("Z.var", "Z.step.var", "lp", "actor.distance", "tie")

measured_draws <- function(fit) {
  own <- function(name) {
    labels <- fit$sample$Z.K
    values <- fit$sample[[name]][cbind(c(row(labels)), c(labels))]
    names <- sprintf("own.%s[%s]", name, colnames(labels))
    matrix(values, nrow(labels), dimnames = list(NULL, names))
  }
  shared <- setdiff(intersect(fit$diagnostics$parameter, names(fit$sample)), unmeasured)
  draws <- cbind(draws_matrix(fit, shared), own("Z.var"), own("Z.step.var"))
  draws[, apply(draws, 2, stats::var) > 0]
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
