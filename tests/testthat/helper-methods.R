# The result of every method of a fit. It names no other helper, so a new process can run it.
every_method <- function(fit, newdata = NULL) {
  quietly <- function(result) {
    utils::capture.output(suppressMessages(suppressWarnings(force(result))))
    result
  }
  list(
    print = utils::capture.output(print(fit), print(quietly(summary(fit)))),
    coef = coef(fit), vcov = vcov(fit), confint = confint(fit), logLik = logLik(fit),
    nobs = nobs(fit), tidy = tidy(fit), glance = glance(fit), fitted = fitted(fit),
    mkl = predict(fit, type = "mkl"), residuals = residuals(fit),
    simulate = simulate(fit, seed = 1), gof = summary(gof(fit, nsim = 3, seed = 1)),
    distances = dlspc_distances(fit), density = dlspc_density(fit),
    centrality = dlspc_centrality(fit),
    serial = if (dim(fit$model$network)[3] > 1) dlspc_serial(fit),
    forecast = dlspc_predict(fit, newdata = newdata, nsim = 39, seed = 1)$Y,
    weighted = dlspc_predict(fit, method = "weighted", newdata = newdata, seed = 1)$Y,
    ibic = quietly(dlspc_ibic(fit))$table, diagnostics = quietly(mcmc.diagnostics(fit)),
    update = quietly(update(fit, sample.size = 2))$sample
  )
}

# The views that a fit has. The other point estimates are drawn as "pmean" is.
views_of <- function(fit) {
  model <- check_fit(fit)$model
  setdiff(names(plot_views()), c(
    if (length(model$network$times) == 1) "paths", if (!has_term(model, "periods")) "periods",
    if (length(parameters_in_role(model, "effect")) == 0) "effects",
    if (length(parameters_in_role(model, "drift")) == 0) "drift", "mkl", "pmode", "start"
  ))
}

expect_methods_work <- function(fit) {
  found <- every_method(fit)
  ties <- as.array(fit$model$network)
  pairs <- slice.index(ties, 1) != slice.index(ties, 2) | has_two_modes(fit$model$network)
  actors <- fit$model$network$actors
  expect_identical(dimnames(found$distances), list(actors, actors, dimnames(ties)[[3]]))
  expect_true(all(is.finite(found$distances)))
  for (name in c("fitted", "mkl")) {
    expect_identical(dimnames(found[[name]]), dimnames(ties))
    expect_true(all(is.finite(found[[name]][pairs])))
  }
  expect_identical(is.na(found$residuals), is.na(ties))
  expect_equal(found$nobs, sum(!is.na(ties)) / (2 - fit$model$network$directed))
  for (forecast in found[c("forecast", "weighted")]) {
    expect_identical(c(is.finite(forecast)), c(pairs[, , 1]))
  }
  d <- stored_dimensions(fit$model)
  expect_equal(dim(found$update[["Z"]])[-1], c(length(actors), d, dim(ties)[3]))
  expect_equal(dim(found$update$Z.mean)[-1], c(fit$model$G, d))
}

# The functions that answer questions, each of which gives a number for every observed tie or actor.
expect_questions_answered <- function(fit) {
  network <- fit$model$network
  n <- length(network$actors)
  expect_equal(is.finite(dlspc_cv(fit, 2)$log.score), !is.na(as.array(network)))
  expect_gt(nrow(dlspc_cv(fit, 2, "pairs")$pointwise), n)
  expect_equal(nrow(dlspc_movement(fit)), choose(n, 2))
  expect_equal(dim(dlspc_clusters(fit)$together), c(n, n))
  expect_false(anyNA(as.array(simulate(fit, impute = TRUE))[rep(distinct_cells(network), 2)]))
  expect_length(animation_data(fit, seq_len(n), NULL, NULL)$ties[[1]], n)
  ahead <- dlspc_predict(fit, h = 2, nsim = 39, seed = 1)
  expect_equal(nrow(as.data.frame(ahead)), 2 * sum(distinct_cells(network)))
  expect_output(print(summary(ahead)), "The sum of all ties")
  last <- utils::tail(network$times, 1)
  scores <- unconverged(dlspc_backtest(fit, times = last, control = brief_control(10, 10)))
  expect_true(is.finite(scores$table$log.score))
  same <- brief_fit(formula(fit), family = fit$model$family, control = fit$control)
  expect_equal(same$sample$lpY, fit$sample$lpY)
}

expect_plots_work <- function(fit) {
  ahead <- dlspc_predict(fit, nsim = 39, seed = 1)
  pictures <- c(
    lapply(views_of(fit), plot, x = fit),
    list(plot(fit, edges = TRUE), plot(ahead), plot(ahead, "matrix"), plot(gof(fit, nsim = 3)))
  )
  for (picture in pictures) expect_silent(ggplot2::ggplot_build(picture))
}

# Notes `value` each time that an internal function returns. The result gives the notes so far.
local_spy <- function(name, value, .envir = parent.frame()) {
  notes <- NULL
  note <- function(x) notes <<- c(notes, x)
  exit <- as.call(list(note, substitute(value)))
  package <- asNamespace("dlspc")
  suppressMessages(trace(name, exit = exit, print = FALSE, where = package))
  withr::defer(suppressMessages(untrace(name, where = package)), .envir)
  function() notes
}
