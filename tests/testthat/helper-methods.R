# The result of every method of a fit. It names no other helper, so a new process can run it.
every_method <- function(fit) {
  quietly <- function(result) {
    utils::capture.output(suppressMessages(suppressWarnings(force(result))))
    result
  }
  list(
    print = utils::capture.output(print(fit), print(summary(fit))),
    coef = coef(fit), vcov = vcov(fit), confint = confint(fit), logLik = logLik(fit),
    nobs = nobs(fit), tidy = tidy(fit), glance = glance(fit), fitted = fitted(fit),
    mkl = predict(fit, type = "mkl"), residuals = residuals(fit),
    simulate = simulate(fit, seed = 1), gof = summary(gof(fit, nsim = 3, seed = 1)),
    distances = dlspc_distances(fit), density = dlspc_density(fit),
    centrality = dlspc_centrality(fit),
    serial = if (dim(fit$model$network)[3] > 1) dlspc_serial(fit),
    forecast = dlspc_predict(fit, nsim = 39, seed = 1)$Y,
    weighted = dlspc_predict(fit, method = "weighted", seed = 1)$Y,
    ibic = quietly(dlspc_ibic(fit))$table, diagnostics = quietly(mcmc.diagnostics(fit)),
    update = quietly(update(fit, sample.size = 2))$sample
  )
}

# The views that a fit has. The other point estimates are drawn as "pmean" is.
views_of <- function(fit) {
  model <- fit$model
  setdiff(names(plot_views()), c(
    if (length(model$network$times) == 1) "paths", if (!model$periods) "periods",
    if (!(model$sender || model$receiver || model$sociality)) "effects", "mkl", "pmode", "start"
  ))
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
