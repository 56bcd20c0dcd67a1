# Every feature through its R function, at a small and a large size.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")

times <- settings$sized(10, 4)
# Families, terms, IBIC and the backtest are timed on two chains of 100 + 100 sweeps.
short <- settings$short_control(100)

input_forms <- function(n) {
  counts <- as.array(dlspc_simulate(n, times, family = "poisson", seed = 1))
  matrices <- lapply(asplit(counts, 3), function(period) replace(period, is.na(period), 0))
  edges <- as.data.frame.table(counts, stringsAsFactors = FALSE)
  names(edges) <- c("sender", "receiver", "time", "value")
  list(
    array = counts,
    matrices = matrices,
    "sparse matrices" = lapply(matrices, Matrix::Matrix, sparse = TRUE),
    "data frame" = edges[which(edges$value > 0), ],
    igraph = lapply(matrices, igraph::graph_from_adjacency_matrix, weighted = TRUE),
    network = lapply(matrices, network::network, ignore.eval = FALSE, names.eval = "weight")
  )
}

time_inputs <- function(record, n) {
  forms <- input_forms(n)
  for (form in names(forms)) {
    value <- if (form %in% c("igraph", "network")) "weight"
    record("read", form, dlspc_network(forms[[form]], value = value))
  }
}

time_families <- function(record, n) {
  for (family in names(families())) {
    trials <- if (family == "binomial") list(trials = 5)
    y <- dlspc_simulate(n, times, family = family, fam.par = trials, seed = 1)
    record(
      "family", family,
      dlspc_fit(
        y, G = 3, family = family, fam.par = trials, control = short, seed = 1, auto = FALSE
      )
    )
  }
}

time_terms <- function(record, n) {
  set.seed(1)
  values <- list(w = matrix(stats::rnorm(n^2), n, dimnames = list(1:n, 1:n)))
  values$x <- stats::setNames(stats::rnorm(n), 1:n)
  values$group <- values$x > 0
  simulated <- function(...) dlspc_simulate(n, times, ..., seed = 1)
  plain <- simulated()
  networks <- list(
    "edgecov(w)" = simulated(covariates = values["w"], coefficients = 0.5),
    "nodematch(group) + absdiff(x) + nodecov(x)" = plain,
    "nodeocov(x) + nodeicov(x)" = plain,
    "periods()" = simulated(periods.var = 0.1),
    "rsender() + rreceiver()" = simulated(sender.var = 0.2, receiver.var = 0.2),
    "rsociality()" = simulated(directed = FALSE, sociality.var = 0.2),
    "memory()" = simulated(memory.rho = 0.7, memory.share = 0.6)
  )
  for (terms in names(networks)) {
    formula <- stats::as.formula(paste("y ~", terms), list2env(values))
    environment(formula)$y <- networks[[terms]]
    record("term", terms, dlspc_fit(formula, G = 3, control = short, seed = 1, auto = FALSE))
  }
}

methods <- alist(
  summary = utils::capture.output(summary(fit)),
  "tidy, glance, confint" = list(tidy(fit), glance(fit), confint(fit)),
  mcmc.diagnostics = utils::capture.output(print(mcmc.diagnostics(fit))),
  as_draws = posterior::as_draws(fit),
  fitted = fitted(fit),
  residuals = residuals(fit),
  simulate = simulate(fit, 10, seed = 1),
  dlspc_ibic = dlspc_ibic(fit),
  dlspc_predict = dlspc_predict(fit, seed = 1),
  "dlspc_predict, weighted" = dlspc_predict(fit, method = "weighted"),
  gof = gof(fit),
  dlspc_serial = dlspc_serial(fit),
  dlspc_distances = dlspc_distances(fit),
  dlspc_density = dlspc_density(fit),
  dlspc_centrality = dlspc_centrality(fit)
)

views <- c(
  "pmean", "paths", "uncertainty", "cloud", "density", "radii", "clusters", "membership", "trace",
  "distances"
)

time_size <- function(table, n) {
  sampling <- NA
  record <- function(group, feature, work) {
    run <- measure$clocked(work)
    timing <- if (inherits(run$value, "dlspc")) run$value$timing
    share <- if (!is.null(timing)) {
      chains <- sum(timing[c("warm.up", "sampling")])
      (run$cpu - timing[["search"]] - chains) / chains
    } else if (group %in% c("method", "plot")) {
      run$cpu / sampling
    }
    table$add(
      n, group, feature,
      cpu.s = run$cpu, wall.s = run$wall, search.s = timing[["search"]] %||% NA,
      after = share %||% NA
    )
    run$value
  }
  time_inputs(record, n)
  y <- record("simulate", "dlspc_simulate", dlspc_simulate(n, times, seed = 1))
  fit <- record(
    "fit", "default", dlspc_fit(y, 3, control = settings$default_control(), seed = 1, auto = FALSE)
  )
  sampling <- sum(fit$timing[c("warm.up", "sampling")])
  found <- Map(function(name, call) {
    record("method", name, eval(call, list(fit = fit)))
  }, names(methods), methods)
  choice <- record(
    "fit", "IBIC, G = 1:4", dlspc_ibic(y, G = 1:4, control = short, seed = 1, auto = FALSE)
  )
  backtest <- record(
    "fit", "backtest, 2 windows",
    dlspc_backtest(y, G = 3, times = times - 1:0, control = short, seed = 1, auto = FALSE)
  )
  for (view in views) record("plot", view, print(plot(fit, view)))
  results <- list(gof = found$gof, forecast = found$dlspc_predict, IBIC = choice)
  results$backtest <- backtest
  for (name in names(results)) record("plot", name, print(plot(results[[name]])))
  time_families(record, n)
  time_terms(record, n)
}

side_by_side <- function(rows) {
  wide <- stats::reshape(
    rows,
    direction = "wide", idvar = c("group", "feature"), timevar = "n", sep = ", n = "
  )
  wide[order(match(wide$group, wide$group)), ]
}

main <- function() {
  grDevices::pdf(NULL)
  for (package in c("ggplot2", "ggrepel", "posterior")) loadNamespace(package)
  table <- report$new_table("features", sprintf("Features, at T = %d on two threads", times))
  for (n in settings$numbers("sizes", settings$sized(c(30, 200), 12))) time_size(table, n)
  table$show(side_by_side(table$rows()), paste(
    "`after` is the CPU time of work after sampling, over that of warm-up and sampling: a fit's",
    "own, or for methods and plots the default fit's. Other fits have two chains of",
    short$burnin, "+", short$sample.size, "sweeps."
  ))
}
