ties <- plain_ties()
choice <- unconverged(dlspc_ibic(ties, G = 2:1, control = brief_control(), seed = 1, auto = FALSE))

test_that("each G has a row and a fit, from one search and one prior", {
  expect_s3_class(choice, "dlspc_ibic")
  expect_named(choice$table, c("G", "IBIC", "Y", "Z", "IBIC.plugin", "DIC", "converged"))
  expect_equal(choice$table$G, 1:2)
  expect_equal(choice$table$IBIC, choice$table$Y + choice$table$Z)
  expect_identical(choice$G, which.min(choice$table$IBIC))
  expect_identical(choice$best, choice$fits[[choice$G]])
  expect_identical(choice$fits$G1$prior, choice$fits$G2$prior)
  expect_identical(choice$fits$G2$sample, brief_fit(ties, G = 2)$sample)
})

test_that("the plug-in form and DIC match plain R", {
  fit <- choice$fits$G2
  at <- fit$pmean
  deviance <- -2 * plain_log_likelihood(at, fit$model)
  paths <- sapply(1:2, function(g) {
    apply(at[["Z"]], 1, function(x) {
      sum(dnorm(x[, 1], at$Z.mean[g, ], sqrt(at$Z.var[g]), log = TRUE)) +
        sum(dnorm(diff(t(x)), 0, sqrt(at$Z.step.var[g]), log = TRUE))
    })
  })
  Y <- deviance + (10 + 2) * log(10 * 9 * 4)
  Z <- -2 * sum(log(rowMeans(exp(paths)))) + 2 * (2 + 2) * log(10 * 4 * 2)
  row <- dlspc_ibic(fit, method = "plugin")$table
  expect_equal(c(row$Y, row$Z, row$IBIC, row$IBIC.plugin), c(Y, Z, Y + Z, Y + Z), tolerance = 1e-6)
  expect_equal(row$DIC, -4 * mean(fit$sample$lpY) - deviance, tolerance = 1e-6)
})

test_that("the marginal form matches a dense normal density that optim() maximises", {
  at <- choice$fits$G1$pmean
  X <- at[["Z"]]
  residual <- replace(ties - plain_eta(at), is.na(ties), 0)
  slope <- outer(at$beta[[2]] / at$radii, at$beta[[1]] / at$radii, "+")
  sightings <- lapply(1:10, function(i) {
    score <- matrix(0, 2, 4)
    information <- 0
    for (t in 1:4) {
      away <- t(X[i, , t] - t(X[-i, , t]))
      away <- away / sqrt(rowSums(away^2))
      pull <- residual[i, -i, t] * slope[i, -i] + residual[-i, i, t] * slope[-i, i]
      score[, t] <- -colSums(pull * away) / at$dispersion
      weight <- (slope[i, -i]^2 + slope[-i, i]^2) / at$dispersion
      information <- information + crossprod(away, weight * away) / 4
    }
    noise <- solve(information)
    list(x = c(X[i, , ]), shift = c(noise %*% score), noise = diag(4) %x% noise)
  })
  log_normal <- function(x, S) -0.5 * (c(determinant(S)$modulus) + sum(x * solve(S, x)))
  evidence <- function(p) {
    path <- (exp(p[3]) + exp(p[4]) * outer(0:3, 0:3, pmin)) %x% diag(2)
    sum(sapply(sightings, function(s) {
      log_normal(s$x + s$shift - p[1:2], path + s$noise) - log_normal(s$shift, s$noise)
    }))
  }
  best <- optim(
    c(at$Z.mean, log(at$Z.var), log(at$Z.step.var)), evidence,
    method = "BFGS", control = list(fnscale = -1, parscale = c(0.01, 0.01, 1, 1), reltol = 1e-12)
  )
  expect_lt(abs(choice$table$Z[1] - (-2 * best$value + 4 * log(80))), 0.02)
})

test_that("well separated clusters are found", {
  y <- plain_ties(30, 4, apart = 2)
  found <- unconverged(
    dlspc_ibic(y, G = 1:3, control = brief_control(100, 150), seed = 1, auto = FALSE)
  )
  expect_identical(found$G, 2L)
})

test_that("fits may be given alone, in a list, by name and with actors in any order", {
  expect_identical(dlspc_ibic(choice$fits)$table, choice$table)
  expect_identical(dlspc_ibic(choice$fits$G2)$table, choice$table[2, ])
  turned <- brief_fit(ties[10:1, 10:1, ])
  both <- dlspc_ibic(list(plain = choice$fits$G1, turned))
  expect_named(both$fits, c("plain", "G1"))
  expect_equal(both$table$IBIC[1], both$table$IBIC[2], tolerance = 1e-6)
})

test_that("fits that cannot be compared are refused", {
  beside <- function(...) dlspc_ibic(list(choice$best, brief_fit(...)))
  expect_input_error(beside(replace(ties, 2, NA)), "Fits 1 and 2 .* different data")
  expect_input_error(beside(ties, d = 1), "dimensions")
  counts <- plain_ties(family = "poisson")
  poisson <- brief_fit(counts, family = "poisson")
  gaussian <- suppressWarnings(brief_fit(counts))
  expect_input_error(dlspc_ibic(list(poisson, gaussian)), "different scales")
  lagged <- brief_fit(counts ~ memory(), family = "poisson")
  expect_input_error(dlspc_ibic(list(poisson, lagged)), "different periods")
  other <- brief_fit(ties, prior = dlspc_prior(Z.step.var.scale = 1e-3))
  expect_warning(dlspc_ibic(list(choice$best, other), method = "plugin"), "priors differ")
})

test_that("bad arguments are named", {
  expect_input_error(dlspc_ibic(), "`y` is missing")
  expect_input_error(dlspc_ibic(ties, G = c(1, 11)), "`G` must be .* not 11")
  expect_input_error(dlspc_ibic(ties, G = "2"), "`G` must be")
  expect_input_error(dlspc_ibic(ties, sead = 1), "`sead` is unknown")
  expect_input_error(dlspc_ibic(ties, 1:2, 3), "must be named")
  expect_input_error(dlspc_ibic(ties, method = "bic"), "`method` must be")
  expect_input_error(dlspc_ibic(ties, Z.K.ref = rep(1, 10)), "one value of `G`")
  expect_input_error(dlspc_ibic(choice$best, choice$best), "already fitted")
  expect_input_error(dlspc_ibic(list(choice$best, 1)), "y\\[\\[2\\]\\]")
})

test_that("G replaces a formula's own, also at one time and in one dimension", {
  y <- plain_ties(times = 1, family = "bernoulli", directed = FALSE)
  formula <- y ~ euclidean(1, G = 3)
  found <- unconverged(
    dlspc_ibic(formula, G = 0:2, control = brief_control(chains = 1), seed = 1, auto = FALSE)
  )
  expect_equal(found$table$G, 1:2)
  expect_true(all(is.finite(as.matrix(found$table))))
  expect_identical(deparse(found$best$model$formula), "y ~ euclidean(d = 1)")
})

test_that("print says what is too close to call, and what has not converged", {
  choice$table$IBIC <- c(104, 100)
  choice$G <- 2L
  choice$table$converged <- c(TRUE, FALSE)
  expect_output(print(choice), "best is G = 2.*Too close.*: G = 1.*Not converged.*: G = 2")
  expect_equal(summary(choice)[c("IBIC", "close")], data.frame(IBIC = c(4, 0), close = TRUE),
    ignore_attr = TRUE
  )
  choice$table$IBIC[1] <- 150
  expect_output(print(choice), "largest G that was tried")
  expect_identical(as.data.frame(choice), choice$table)
})

test_that("the plot shows differences from the best", {
  picture <- plot(choice, criteria = c("IBIC", "DIC"))
  expect_drawn(picture)
  expect_equal(picture$data$difference[3:4], choice$table$DIC - min(choice$table$DIC))
  expect_drawn(plot(dlspc_ibic(list(`{x}` = choice$best))))
  expect_input_error(plot(choice, criteria = "AIC"), "`criteria` must be")
  expect_error(plot(choice, colour = 1), class = "rlib_error_dots_nonempty")
})

test_that("the criteria are computed once for each fit, at the estimate that all of them need", {
  fits <- choice$fits
  fits$G2$pmean$Z <- 0.5 * fits$G2$pmean$Z
  seen <- local_spy("fit_criteria", estimate)
  expect_identical(dlspc_ibic(fits)$estimate, "mkl")
  expect_identical(seen(), c("mkl", "mkl"))
})

test_that("update() continues the unconverged fits, and compares again", {
  y <- small_network()
  fits <- list(one = replace(brief_fit(y), "converged", TRUE), two = small_fit())
  choice <- dlspc_ibic(fits, method = "plugin")
  expect_output(print(choice), "update\\(\\) on this result")
  fits$two <- unconverged(update(fits$two, sample.size = 10))
  updated <- unconverged(update(choice, sample.size = 10))
  expect_identical(updated$fits$one, fits$one)
  expect_equal(updated$table, dlspc_ibic(fits, method = "plugin")$table)
  expect_error(update(choice, G = 3), "G = 3")
})

test_that("models that IBIC cannot compare are sent to the backtest", {
  line <- brief_fit(small_network(), d = 1)
  expect_input_error(dlspc_ibic(list(small_fit(), line)), "dimensions.*dlspc_backtest")
  expect_input_error(dlspc_ibic(list(small_fit(), small_fit("terms"))), "data.*values of `G`")
})
