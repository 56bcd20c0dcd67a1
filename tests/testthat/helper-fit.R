# Two short chains, too short to converge.
brief_control <- function(sample.size = 50, burnin = 60, chains = 2, ...) {
  dlspc_control(sample.size = sample.size, burnin = burnin, chains = chains, ...)
}

brief_fit <- function(y = plain_ties(), ..., control = brief_control(), seed = 1, auto = FALSE) {
  unconverged(dlspc_fit(y, ..., control = control, seed = seed, auto = auto))
}

# The default fit, with chains that are shorter still.
auto_fit <- function(y, ..., control = brief_control(20, 30)) {
  brief_fit(y, ..., control = control, auto = TRUE)
}

unconverged <- function(expr) {
  suppressMessages(
    suppressWarnings(expr, classes = c("dlspc_warning_convergence", "dlspc_warning_family")),
    classes = c("dlspc_message_input", "dlspc_message_auto")
  )
}

# Twelve actors, close enough for every family to have many ties.
small_network <- function(times = 4, G = 2, ..., seed = 1) {
  dlspc_simulate(12, times, G, Z.mean.var = 0.001, ..., seed = seed)
}

small_covariate <- function() {
  outer(1:12, 1:12, function(i, j) sin(i * j + i))
}

small_recipes <- list(
  plain = function() brief_fit(small_network(), G = 2),
  # T = 1, d = 1, G = 1 and one chain.
  minimal = function() {
    brief_fit(small_network(1, 1, d = 1), d = 1, control = brief_control(chains = 1))
  },
  # Undirected and binary, with unobserved ties.
  undirected = function() {
    y <- small_network(family = "bernoulli", directed = FALSE, missing = 0.1)
    brief_fit(y ~ euclidean(G = 2) + rsociality())
  },
  # Every kind of term, at uneven times, with unobserved ties.
  terms = function() {
    w <- small_covariate()
    y <- small_network(
      c(2001, 2002, 2003, 2006),
      covariates = list(w = w), coefficients = 1, sender.var = 0.2, receiver.var = 0.2,
      periods.var = 0.2, memory.rho = 0.7, memory.share = 0.6, missing = 0.1
    )
    brief_fit(y ~ euclidean(G = 2) + edgecov(w) + rsender() + rreceiver() + periods() + memory())
  },
  # Counts that depend on the previous tie.
  lagged = function() {
    brief_fit(small_network(family = "poisson", memory = 0.3) ~ memory(), family = "poisson")
  },
  # d = 3, with the positions of only some draws.
  hurdle = function() {
    y <- small_network(family = "hurdle_gaussian", d = 3, beta = c(2, 3))
    brief_fit(y, G = 2, d = 3, family = "hurdle_gaussian", control = brief_control(Z.memory = 0.05))
  },
  # Negative ties.
  intercept = function() brief_fit(small_network(intercept = -5) ~ intercept(), G = 2),
  # Names that are not in order, and that look like templates or plotmath.
  named = function() {
    y <- as.array(small_network(2))
    actors <- c("{x}", "100%s", "a b", "alpha[1]", "x,y", LETTERS[7:1])
    dimnames(y) <- list(actors, actors, c("wave2", "wave10"))
    brief_fit(y, G = 2)
  }
)

# One of `small_recipes`, fitted once for all tests.
small_fit <- local({
  fits <- list()
  function(name = "plain") {
    fits[[name]] <<- fits[[name]] %||% small_recipes[[name]]()
    fits[[name]]
  }
})

small_fits <- function() {
  lapply(rlang::set_names(names(small_recipes)), small_fit)
}

# A fit of one family, with unobserved ties.
family_fit <- function(family, directed = TRUE) {
  trials <- if (family == "binomial") list(trials = 5)
  y <- small_network(3, family = family, fam.par = trials, directed = directed, missing = 0.1)
  brief_fit(y, G = 2, family = family, fam.par = trials, control = brief_control(20, 30))
}

# The paper's linear predictor for one state, in plain R.
plain_eta <- function(state) {
  Z <- state[["Z"]]
  n <- nrow(Z)
  vapply(seq_len(dim(Z)[3]), function(t) {
    D <- unname(as.matrix(stats::dist(Z[, , t])))
    diag(D) <- NA
    state$beta[[1]] * (1 - t(D / state$radii)) + state$beta[[2]] * (1 - D / state$radii)
  }, matrix(0, n, n))
}

# Two groups of eight, far apart. Actor 1 passes to the second at the third of four times.
changing_network <- function(changes = TRUE) {
  labels <- matrix(rep(1:2, each = 8), 16, 4)
  if (changes) labels[1, 3:4] <- 2
  dlspc_simulate(
    16, 4, 2,
    Z.K = labels, Z.K.rho = 0.9, Z.mean = rbind(c(-0.1, 0), c(0.1, 0)), Z.var = 0.02^2,
    Z.common.step.var = 0.004^2, radii = rep(1, 16), seed = 1
  )
}

changing_fit <- function(y = changing_network()) {
  brief_fit(y ~ euclidean(G = 2, membership = "changing"), control = brief_control(100, 100))
}
