ties <- plain_ties()
fit <- brief_fit(dlspc_network(exp(ties), transform = log), G = 2)
forecast <- dlspc_predict(fit, h = 2, level = 0.9, seed = 1)

test_that("a forecast has its shapes and names", {
  names <- list(rownames(ties), rownames(ties), c("2005", "2006"))
  for (part in forecast[c("Y", "lower", "upper")]) {
    expect_identical(dimnames(part), names)
    expect_identical(unname(is.na(part)), unname(is.na(ties[, , 1:2])))
  }
  expect_identical(dimnames(forecast$draws), c(list(NULL), names))
  expect_identical(forecast[["Z"]][, , "2006"], fit$pmean[["Z"]][, , "2004"])
  draws <- sort(forecast$draws[, 1, 2, 2])
  expect_length(draws, 1999)
  expect_equal(c(forecast$lower[1, 2, 2], forecast$upper[1, 2, 2]), draws[c(100, 1900)])
  expect_lt(max(abs(colMeans(forecast$draws) - forecast$Y), na.rm = TRUE), 0.05)
  width <- colMeans(forecast$upper - forecast$lower, na.rm = TRUE, dims = 2)
  expect_gt(width[2], width[1])
})

test_that("the weighted forecast matches plain R", {
  draws <- fit$sample
  centre <- fit$pmean[["Z"]][, , 4, drop = FALSE]
  total <- mass <- 0
  for (l in seq_along(draws$lp)) {
    sd <- sqrt(draws$Z.step.var[l, draws$Z.K[l, ]])
    own <- apply(dnorm(centre[, , 1], draws[["Z"]][l, , , 4], sd), 1, prod)
    eta <- plain_eta(list(beta = draws$beta[l, ], radii = draws$radii[l, ], Z = centre))
    total <- total + outer(own, own) * eta[, , 1]
    mass <- mass + outer(own, own)
  }
  weighted <- dlspc_predict(fit, method = "weighted")
  expect_equal(weighted$Y[, , 1], total / mass, tolerance = 1e-6)
  expect_true(all(is.na(c(weighted$lower, weighted$upper))))
  expect_null(weighted$draws)
  expect_equal(dlspc_predict(fit, method = "weighted", scale = "original")$Y, exp(weighted$Y))
})

test_that("90% intervals cover about 90% of the next period's ties", {
  covered <- sapply(1:4, function(seed) {
    y <- plain_ties(30, 7, seed = seed)
    earlier <- brief_fit(y[, , 1:6], control = brief_control(100, 100))
    ahead <- dlspc_predict(earlier, level = 0.9, seed = 1)
    mean(ahead$lower[, , 1] <= y[, , 7] & y[, , 7] <= ahead$upper[, , 1], na.rm = TRUE)
  })
  expect_lt(abs(mean(covered) - 0.9), 0.035)
})

test_that("the original scale is restored draw by draw", {
  original <- dlspc_predict(fit, h = 2, level = 0.9, scale = "original", seed = 1)
  expect_equal(original$draws, exp(forecast$draws))
  expect_equal(original$upper, exp(forecast$upper))
  expect_equal(log(original$Y), forecast$Y, tolerance = 0.05)
  expect_output(print(original), "Medians and 90% intervals")
  expect_output(print(forecast), "Means and 90% intervals")
  expect_output(print(summary(original)), "sums of medians")
  fit$model$network$transform <- "other"
  expect_input_error(dlspc_predict(fit, scale = "original"), "another transform")
})

test_that("a seed fixes the forecast and leaves R's generator alone", {
  withr::local_seed(1)
  before <- .Random.seed
  expect_identical(dlspc_predict(fit, h = 2, level = 0.9, seed = 1), forecast)
  expect_identical(.Random.seed, before)
  expect_false(identical(dlspc_predict(fit)$Y, dlspc_predict(fit)$Y))
})

test_that("the returned draws keep to their budget, and the rest is unchanged", {
  lean <- dlspc_predict(fit, h = 2, level = 0.9, seed = 1, draws.memory = 0.01)
  expect_equal(dim(lean$draws), c(6, 10, 10, 2))
  expect_identical(lean[c("Y", "lower")], forecast[c("Y", "lower")])
  expect_true(all(is.na(summary(lean)$total$lower)))
  expect_equal(nrow(dlspc_predict(fit, draws.memory = 0)$draws), 0)
  expect_equal(nrow(dlspc_predict(fit, nsim = 50)$draws), 50)
})

test_that("future covariates are required, and enter with senders in rows", {
  w <- withr::with_seed(2, array(rnorm(400), dim(ties), dimnames(ties)))
  with_w <- brief_fit(ties + w ~ edgecov(w))
  expect_input_error(dlspc_predict(with_w), "needs its future values")
  flat <- 0 * w[, , 1]
  at <- function(w) dlspc_predict(with_w, newdata = list(w = w), seed = 1)$Y[, , 1]
  change <- at(replace(flat, cbind(1, 2), 3)) - at(flat)
  expect_equal(c(change[1, 2], change[2, 1]), c(3, 0), tolerance = 0.1)
})

test_that("every kind of model is forecast, summarised and drawn", {
  counts <- replace(plain_ties(family = "poisson"), 302, NA)
  binary <- plain_ties(times = 1, family = "bernoulli", directed = FALSE)
  fits <- list(
    brief_fit(binary, d = 1, control = brief_control(chains = 1)),
    brief_fit(counts ~ memory() + periods() + rsender(), family = "poisson"),
    brief_fit(ties ~ memory(), d = 3, control = brief_control(Z.memory = 0.01))
  )
  for (one in fits) {
    for (method in c("posterior", "weighted")) {
      ahead <- dlspc_predict(one, method = method, seed = 1, nsim = 99)
      rows <- as.data.frame(ahead)
      expect_equal(dim(ahead[["Z"]]), c(10, one$model$d, 1))
      expect_equal(sum(is.finite(rows$value)), if (one$model$network$directed) 90 else 45)
      expect_equal(summary(ahead)$total$value, sum(rows$value))
      expect_output(print(summary(ahead)), "The sum of all ties")
      expect_drawn(plot(ahead))
    }
    expect_drawn(plot(ahead, "matrix"))
  }
})

test_that("the weighted forecast carries its means forward under memory()", {
  one_draw <- function(...) brief_fit(..., control = brief_control(1, chains = 1))
  ahead <- function(fit) unname(dlspc_predict(fit, h = 3, method = "weighted")$Y)
  serial <- one_draw(ties ~ memory())
  errors <- ahead(serial) - c(plain_eta(serial$pmean)[, , 4])
  expect_gt(max(abs(errors), na.rm = TRUE), 1e-4)
  expect_equal(errors[, , 2:3], serial$pmean$memory.rho * errors[, , 1:2], tolerance = 1e-3)

  counts <- small_fit("lagged")$model$network
  lagged <- one_draw(counts ~ memory(), family = "poisson")
  means <- ahead(lagged)
  expect_equal(
    log(means[, , 3] / means[, , 2]),
    lagged$pmean$beta[["memory"]] * (log1p(means[, , 2]) - log1p(means[, , 1])),
    tolerance = 1e-4
  )
})

test_that("bad arguments and huge results are refused", {
  expect_input_error(dlspc_predict(ties), "`fit` must be the result of `dlspc_fit")
  expect_input_error(dlspc_predict(fit, h = 0), "`h` must be")
  expect_input_error(dlspc_predict(fit, level = 95), "`level` must be")
  expect_input_error(dlspc_predict(fit, nsim = 10), "`nsim` must be .* from 39")
  expect_input_error(dlspc_predict(fit, newdata = list(w = 1)), "no covariates")
  expect_error(dlspc_predict(fit, horizon = 2), class = "rlib_error_dots_nonempty")
  fit$model$network$actors <- as.character(1:2000)
  expect_input_error(dlspc_predict(fit, h = 50), "12 GB.*most for this network is 10")
  expect_equal(forecast_size(fit, 1, 0.95), 119)
})

test_that("tables hold the arrays' values, with senders in rows", {
  rows <- as.data.frame(forecast)
  expect_named(rows, c("time", "from", "to", "value", "lower", "upper"))
  expect_equal(rows$upper, forecast$upper[cbind(rows$from, rows$to, rows$time)])
  sums <- summary(forecast)
  expect_equal(sums$sent$value[13], sum(forecast$Y[3, -3, 2]))
  expect_equal(sums$received$upper[13], sort(rowSums(forecast$draws[, -3, 3, 2]))[1900])
  totals <- rowSums(forecast$draws[, , , 1], na.rm = TRUE)
  expect_equal(sums$total$lower[1], sort(totals)[100])
  expect_output(print(forecast), "10 actors for 2005, 2006.*90% intervals.*not converged")
})

test_that("each plot argument changes the picture, and a wrong one is reported", {
  expect_equal(plot(forecast, pairs = cbind("a2", "a1"))$data$value, unname(ties[2, 1, ]))
  expect_equal(levels(plot(forecast, "matrix", times = 2006)$data$time), "2006")
  expect_input_error(plot(forecast, pairs = cbind("a1", "{x}")), "\\{x\\}")
  expect_input_error(plot(forecast, pairs = cbind("a1", "a1")), "to itself")
  expect_input_error(plot(forecast, "matrix", times = 2004), "`times` must name")
  expect_input_error(plot(forecast, times = 2005), "does not apply")
  expect_error(plot(forecast, pears = 1), class = "rlib_error_dots_nonempty")
})

test_that("expected ties weaken with the horizon, unless the actors are held still", {
  means <- function(...) {
    colMeans(dlspc_predict(small_fit(), h = 30, ..., seed = 1)$Y, na.rm = TRUE, dims = 2)[c(1, 30)]
  }
  expect_lt(diff(means(nsim = 400)), 0)
  expect_equal(unname(diff(means(method = "weighted"))), 0)
})

test_that("binary forecasts are shown as probabilities, with no bars", {
  forecast <- dlspc_predict(small_fit("undirected"), seed = 1)
  expect_output(print(forecast), "Probabilities")
  expect_false(grepl("lower|intervals", capture_output(print(forecast))))
  expect_length(layers_of(plot(forecast), "GeomLinerange"), 0)
  expect_output(print(summary(forecast)), "95% intervals.*lower")
})

test_that("the default pairs leave out actors who were unobserved at the end", {
  forecast <- dlspc_predict(small_fit(), seed = 1)
  gone <- typical_pairs(forecast)[1, ]
  ties <- as.array(forecast$network)
  ties[gone, , 4] <- ties[, gone, 4] <- NA
  forecast$network <- dlspc_network(ties)
  expect_false(any(typical_pairs(forecast) %in% gone))
})

test_that("long names get a line each in a forecast's titles", {
  ties <- as.array(small_network(2))
  dimnames(ties)[1:2] <- list(paste("A long name", 1:12))
  picture <- plot(dlspc_predict(brief_fit(ties), seed = 1))
  expect_match(levels(picture$data$pair), "^A long name [0-9]+ to\nA long name [0-9]+$")
})
