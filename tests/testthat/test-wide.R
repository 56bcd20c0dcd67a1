# Models with reverting paths, dynamic effects and a latent memory.

for (family in names(families())) {
  test_that(paste("every method works on a wide fit, directed or not, in the family", family), {
    skip_on_cran()
    for (directed in c(TRUE, FALSE)) {
      fit <- wide_fit(family, directed)
      expect_true(is_wide(fit$model))
      expect_methods_work(fit)
    }
    again <- brief_fit(formula(fit), family = family, control = brief_control(20, 30))
    expect_identical(again$sample, fit$sample)
    scores <- unconverged(dlspc_backtest(fit, times = 4, control = brief_control(10, 30), seed = 1))
    expect_true(is.finite(scores$table$log.score))
  })
}

test_that("the latent memory's log-likelihood is that of plain R, at uneven times", {
  times <- c(1, 2, 3, 6)
  for (family in c("gaussian", "student", "bernoulli", "poisson", "hurdle_student")) {
    fit <- wide_fit(family, times = times)
    state <- take_draws(fit$sample, 30, drop = TRUE)
    ties <- matrix(as.array(fit$model$network), ncol = 4)
    etas <- matrix(plain_wide_eta(state), ncol = 4)
    pairs <- vapply(which(diag(12) == 0), function(k) {
      y <- ties[k, ]
      eta <- etas[k, ]
      switch(family,
        bernoulli = ,
        poisson = plain_surprise_density(y, eta, times, state),
        hurdle_student = {
          odds <- state$hurdle.intercept + state$hurdle.slope * eta
          plain_error_density(replace(y, y == 0, NA) - eta, times, state) +
            plain_surprise_density(1 * (y != 0), odds, times, state)
        },
        plain_error_density(y - eta, times, state)
      )
    }, 0)
    expect_equal(state$lpY, sum(pairs), tolerance = 1e-4, label = family)
  }
})

test_that("drifts stay with their positions when only some draws keep them", {
  control <- brief_control(40, 30, Z.memory = 0.03)
  fit <- wide_fit(control = control)
  merged <- unconverged(merge(fit, wide_fit(control = control, seed = 2)))
  for (one in list(fit, merged, unconverged(update(fit, sample.size = 10)))) {
    stored <- one$sample$Z.index
    expect_lt(length(stored), length(one$sample$lp))
    expect_equal(dim(one$sample$sender.drift), c(length(stored), 12, 4))
    state <- chosen_draws(one, stored[3])
    expect_equal(query("log_likelihood", one, state)$value, state$lpY, tolerance = 1e-4)
    drifts <- tidy(one, parameters = "sender.drift")
    expect_equal(drifts$estimate, c(colMeans(one$sample$sender.drift)))
  }
  expect_false(any(grepl("drift", dimnames(chain_draws(fit, NULL))[[3]])))
  expect_equal(divergences(fit)$trajectories, 80)
})

test_that("a wide fit starts from another's estimate, whose drifts are matched by name", {
  fit <- wide_fit()
  start <- fit$pmean
  start$sender.drift <- start$sender.drift[12:1, ]
  started <- wide_fit(user.start = start)
  expect_identical(started$sample, wide_fit(user.start = fit$pmean)$sample)
  expect_false(identical(started$sample$lp, fit$sample$lp))
  expect_input_error(wide_fit(user.start = list(sender.drift = 1:3)), "48 finite numbers")
})

test_that("wide components that cannot be fitted are refused", {
  y <- small_network()
  expect_input_error(dlspc_fit(y ~ euclidean(revert = TRUE), auto = FALSE), "need a free intercept")
  expect_input_error(small_network(Z.rho = 0.5), "need a free intercept")
  expect_input_error(dlspc_fit(y[1] ~ rsender(dynamic = TRUE)), "two or more periods")
  expect_input_error(dlspc_fit(y ~ memory(latent = "yes")), "`latent` must be")
  gibbs <- dlspc_control(sampler = "gibbs")
  expect_input_error(dlspc_fit(y ~ rsender(dynamic = TRUE), control = gibbs), "cannot fit")
})

test_that("simulated paths revert, effects drift, and binary ties persist", {
  draw <- function(...) dlspc_simulate(30, 30, 1, intercept = 1, ..., seed = 1)
  lag_one <- function(x) {
    x <- x - rowMeans(x)
    cor(c(x[, -1]), c(x[, -30]))
  }
  for (rho in c(0.1, 0.6)) {
    truth <- draw(Z.rho = rho, sender.var = 1, sender.step.var = 1, sender.rho = rho)$truth
    expect_lt(abs(lag_one(truth$sender.drift) - rho), 0.2)
    expect_lt(abs(lag_one(matrix(truth[["Z"]], 60)) - rho), 0.2)
  }
  persistence <- function(...) {
    y <- as.array(draw(family = "bernoulli", Z.rho = 0.5, ...))
    lag_one(matrix(y, ncol = 30)[diag(30) == 0, ])
  }
  expect_gt(persistence(memory.gain = 0.5), persistence() + 0.2)
})

test_that("IBIC gives wide fits one part for the ties, and compares them with no others", {
  y <- wide_network()
  choice <- unconverged(
    dlspc_ibic(wide_formula(y), G = 1:2, control = brief_control(), seed = 1, auto = FALSE)
  )
  own <- vapply(choice$fits, function(fit) fit_criteria(fit, choice$estimate)$Y, 0)
  expect_equal(choice$table$Y, rep(mean(own), 2))
  expect_equal(choice$table$IBIC, choice$table$Y + choice$table$Z)
  families <- dlspc_ibic(list(choice$best, brief_fit(wide_formula(y), family = "student")))
  expect_true(diff(families$table$Y) != 0)
  expect_input_error(dlspc_ibic(list(choice$best, brief_fit(y))), "only one model is wide")
})

test_that("IBIC does not charge random effects as free, and so prefers a true rsender()", {
  y <- dlspc_simulate(30, 4, 1, sender.var = 0.3, seed = 1)
  control <- brief_control(100, 150, chains = 1)
  fits <- list(plain = brief_fit(y, control = control))
  fits$effects <- brief_fit(y ~ rsender(), control = control)
  expect_lt(diff(dlspc_ibic(fits)$table$IBIC), -decisive_difference)
  expect_lte(attr(logLik(fits$effects), "df") - attr(logLik(fits$plain), "df"), 2)
})

test_that("unobserved large counts are imputed near their pair's other values", {
  ties <- withr::with_seed(1, array(stats::rpois(8 * 8 * 5, 230), c(8, 8, 5)))
  ties[1, 2:8, 3] <- NA
  fit <- unconverged(dlspc_fit(
    ties ~ intercept() + memory(latent = TRUE),
    family = "poisson", auto = FALSE, control = brief_control(40, 100), seed = 1
  ))
  expect_equal(unname(fitted(fit)[1, 2:8, 3]), rep(230, 7), tolerance = 0.05)
})
