# How often dlspc_compare() picks the true model, and what cross-validation costs.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
panels <- import("lib/panels")

n <- settings$sized(30, 10)

# The first is true.
candidates <- function(y, w) {
  list(
    true = y ~ euclidean(d = 2) + intercept() + edgecov(w),
    no.space = y ~ euclidean(d = 0) + edgecov(w),
    line = y ~ euclidean(d = 1) + intercept() + edgecov(w),
    solid = y ~ euclidean(d = 3) + intercept() + edgecov(w),
    no.covariate = y ~ euclidean(d = 2) + intercept()
  )
}

picks <- function() {
  table <- report$new_table("compare", "The best of five models")
  control <- settings$short_control(settings$numbers("draws", 200))
  for (family in c("gaussian", "bernoulli")) {
    best <- vapply(settings$numbers("seeds", settings$sized(1:20, 1)), function(seed) {
      set.seed(seed)
      w <- matrix(stats::rnorm(n^2), n)
      y <- dlspc_simulate(
        n, 5, 1,
        family = family, intercept = 2, Z.var = (1.3 / n)^2, Z.step.var = (0.2 / n)^2,
        covariates = list(w = w), coefficients = 0.3, seed = seed
      )
      fits <- lapply(candidates(y, w), function(formula) {
        measure$clocked(dlspc_fit(formula, control = control, seed = seed, auto = FALSE))$value
      })
      dlspc_compare(fits, seed = seed)$model[1]
    }, "")
    table$add(family, as.list(table(factor(best, names(candidates())))))
  }
  table$show()
}

cost <- function() {
  table <- report$new_table("compare-cost", "Five folds beside the default fit")
  for (name in panels$chosen(c("sampson", "eu_trade", "knecht", "trade54", "coleman"))) {
    y <- panels$read_panel(name)$network
    fit <- measure$clocked(panels$fit_default(y, settings$default_control()))
    folds <- measure$clocked(dlspc_cv(fit$value))
    table$add(panel = name, fit.s = fit$cpu, folds.s = folds$cpu, fits = folds$cpu / fit$cpu)
  }
  table$show()
}

main <- function() {
  cases <- list(picks = picks, cost = cost)
  for (name in settings$choices("cases", names(cases))) cases[[name]]()
}
