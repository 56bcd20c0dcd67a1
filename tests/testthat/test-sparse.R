# Groups of ten, with ties only within them.
grouped_ties <- function(n = 600, periods = 3, seed = 1) {
  withr::local_seed(seed)
  from <- sample(n, 3 * n * periods, TRUE)
  to <- (from - 1) %/% 10 * 10 + sample(10, length(from), TRUE)
  unique(data.frame(time = sample(periods, length(from), TRUE), from, to)[from != to, ])
}

sparse_fit <- function(y, ..., sweeps = 10, controls = 5000, sampler = "sparse") {
  control <- brief_control(sweeps, 2 * sweeps, 1, sampler = sampler, controls = controls)
  suppressMessages(auto_fit(y, ..., control = control), classes = "dlspc_message_sparse")
}

grouped <- read_quietly(grouped_ties(), directed = TRUE, nodes = 1:600)
grouped_fit <- sparse_fit(grouped, sweeps = 20)
beyond <- read_quietly(grouped_ties(5010, 2), directed = TRUE)

test_that("a sparse fit finds the groups, and says that it is approximate", {
  distances <- dlspc_distances(grouped_fit, times = 3, actors = 1:100)[, , 1]
  together <- outer(0:99 %/% 10, 0:99 %/% 10, `==`)
  pairs <- upper.tri(together)
  expect_gt(point_scores(1 * together[pairs], -distances[pairs], TRUE)$AUC, 0.95)
  expect_lt(nobs(grouped_fit), 0.05 * 600^2 * 3)
  expect_output(print(grouped_fit), "approximate")
  expect_output(print(summary(grouped_fit)), "approximate")
  expect_identical(grouped_fit$control$sampler, "sparse")
})

test_that("it depends on neither the storage of the ties nor the actors' order", {
  fits <- list(grouped, dlspc_network(as.array(grouped)[600:1, 600:1, ], directed = TRUE))
  fits <- lapply(fits, sparse_fit, sweeps = 2)
  expect_equal(fits[[1]]$sample$beta, fits[[2]]$sample$beta, tolerance = 1e-4)
  expect_equal(logLik(fits[[1]]), logLik(fits[[2]]), tolerance = 1e-4)
})

test_that("a covariate's coefficient is found from a thin sample, in two modes", {
  withr::local_seed(2)
  w <- matrix(rnorm(300 * 200), 300, dimnames = list(paste0("a", 1:300), paste0("b", 1:200)))
  y <- array(rpois(length(w) * 2, exp(-5 + 0.7 * w)), c(dim(w), 2), c(dimnames(w), list(1:2)))
  fit <- sparse_fit(y ~ edgecov(w), sweeps = 40, d = 2)
  expect_lt(nobs(fit), 0.15 * length(y))
  found <- tidy(fit)[tidy(fit)$term == "edgecov.w", ]
  expect_lt(abs(found$estimate - 0.7), 4 * found$std.error)
  expect_lt(found$std.error, 0.06)
})

test_that("it continues, merges and compares numbers of clusters", {
  longer <- unconverged(update(grouped_fit, sample.size = 5))
  expect_length(longer$sample$lp, 25)
  expect_identical(longer$model, grouped_fit$model)
  two <- sparse_fit(grouped, G = 2, sweeps = 2)
  expect_identical(dlspc_ibic(list(grouped_fit, two))$table$G, 1:2)
  other <- sparse_fit(grouped, sweeps = 2, controls = 6000)
  expect_input_error(dlspc_ibic(list(grouped_fit, other)), "both sparse with the same")
  expect_input_error(merge(grouped_fit, other), "cannot be merged")
})

test_that("the route is the default beyond the exact one's reach, and only there", {
  route <- function(y, ...) {
    arguments <- fit_arguments(list(control = dlspc_control(...)), NULL)
    is_sparse(specify_model(y, choose = model_chooser(arguments)))
  }
  expect_false(route(grouped))
  expect_true(route(beyond))
  expect_true(route(read_quietly(grouped_ties(4000), directed = TRUE, times = 1:63)))
  expect_input_error(route(beyond, sampler = "hmc"), "too large.*Leave `sampler` unset")
  expect_input_error(route(beyond ~ bilinear()), "too large.*cannot fit `bilinear")
})

test_that("what it cannot fit is refused by name", {
  expect_input_error(sparse_fit(small_network()), 'the "gaussian" family')
  expect_input_error(sparse_fit(grouped ~ memory()), "without `latent = TRUE`")
  expect_input_error(sparse_fit(1 - as.array(grouped)[1:30, 1:30, ]), "most are not zero")
  expect_input_error(coef(grouped_fit, "mkl"), "no mkl estimate")
  size <- stats::setNames(seq_along(beyond$actors), beyond$actors)
  expect_input_error(sparse_fit(beyond ~ nodecov(size)), "needs every pair")
})

test_that("a fit beyond that reach is summarised, drawn and forecast, and refuses all pairs", {
  fit <- sparse_fit(beyond, sweeps = 2, sampler = NULL)
  expect_output(print(summary(fit)), "approximate")
  expect_input_error(plot(dlspc_clusters(fit)), "not kept past 5,000")
  map <- plot(fit, edges = TRUE)
  expect_identical(nrow(map$data), 300L)
  expect_match(map$labels$subtitle, "300 actors with the most ties")
  forecast <- dlspc_predict(fit, seed = 1, nsim = 39)
  expect_equal(nrow(forecast$pairs), max(summary(beyond)$ties))
  for (verb in list(fitted, gof, simulate, dlspc_cv, dlspc_backtest, dlspc_movement)) {
    expect_input_error(verb(fit), "needs every pair")
  }
  expect_input_error(dlspc_distances(fit), "`actors`")
  expect_input_error(dlspc_predict(fit, pairs = "all"), "needs every pair")
})

test_that("the strongest ties are those of a forecast of all", {
  all <- dlspc_predict(grouped_fit, pairs = "all", nsim = 40, seed = 1, draws.memory = 0)
  strongest <- dlspc_predict(grouped_fit, pairs = 500, nsim = 40, seed = 1)
  cells <- cbind(listed_places(strongest), 1)
  expect_equal(c(strongest$Y), all$Y[cells])
  expect_equal(strongest$nonzero, strongest$Y)
  expect_gt(mean(all$Y[cells] >= sort(all$Y, decreasing = TRUE)[500]), 0.9)
  expect_false(is.unsorted(-as.data.frame(strongest)$value))
})

test_that("every shape of model runs on the route, and answers what an exact fit does", {
  y <- read_quietly(grouped_ties(60), directed = TRUE, absent = "unobserved")
  brief <- brief_control(4, 4, 1, sampler = "sparse", controls = 1000)
  formulas <- list(
    y ~ euclidean(0), y ~ euclidean(G = 2, membership = "changing"), y ~ mutual(), y[1] ~ 1
  )
  quietly <- function(work) suppressMessages(unconverged(work), classes = "dlspc_message_sparse")
  fits <- quietly(lapply(formulas, auto_fit, control = brief))
  fits$paper <- quietly(brief_fit(y, control = brief))
  for (fit in fits) {
    expect_true(all(is.finite(fit$sample$lp)))
    expect_output(print(summary(fit)), "approximate")
    expect_identical(nrow(dlspc_predict(fit, pairs = 7, seed = 1, nsim = 39)$pairs), 7L)
    expect_identical(dim(fitted(fit)), dim(fit$model$network))
  }
  expect_s3_class(gof(fit, nsim = 5, seed = 1), "dlspc_gof")
  expect_true(is.finite(quietly(dlspc_cv(fit, folds = 2, seed = 1))$estimates[1]))
  expect_identical(nrow(quietly(dlspc_backtest(fits[[3]], control = brief, seed = 1))$table), 1L)
  expect_input_error(dlspc_control(sampler = "hmc", controls = 2000), "`controls` is for")
})
