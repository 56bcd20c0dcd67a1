test_that("estimates are the draws' moments and quantiles", {
  fit <- small_fit("terms")
  beta <- fit$sample$beta
  expect_equal(coef(fit), colMeans(beta))
  expect_equal(coef(fit, "mkl"), fit$mkl$beta)
  expect_equal(vcov(fit), cov(beta))
  expect_equal(dimnames(confint(fit)), list(colnames(beta), c("2.5 %", "97.5 %")))
  expect_equal(c(confint(fit, 3, 0.8)), quantile(beta[, 3], c(0.1, 0.9), names = FALSE))
  expect_equal(rownames(confint(fit, c("out", "dispersion"))), c("out", "dispersion"))
  table <- tidy(fit, parameters = c("beta", "periods"))
  expect_equal(table$term[3:4], c("edgecov.w", "periods[2001]"))
  expect_equal(table$estimate, unname(c(fit$pmean$beta, fit$pmean$periods)))
  expect_named(tidy(fit, conf.int = FALSE), c("term", "estimate", "std.error"))
  expect_input_error(confint(fit, "nothing"), "`parm`")
  expect_input_error(confint(fit, 4), "`parm`")
  expect_input_error(tidy(fit, conf.level = 95), "`conf.level`")
})

test_that("the likelihood counts each modelled tie once", {
  fit <- small_fit()
  ties <- as.array(fit$model$network)
  each <- dnorm(ties, plain_eta(fit$pmean), sqrt(fit$pmean$dispersion), log = TRUE)
  expect_equal(c(logLik(fit)), sum(each, na.rm = TRUE))
  expect_equal(attr(logLik(fit), "df"), 12 + 2)
  expect_equal(nobs(fit), 12 * 11 * 4)
  expect_equal(nobs(small_fit("lagged")), 12 * 11 * 3)
  undirected <- small_fit("undirected")
  expect_equal(nobs(undirected), sum(!is.na(as.array(undirected$model$network))) / 2)
})

test_that("glances at any fits stack", {
  rows <- do.call(rbind, lapply(small_fits(), glance))
  expect_equal(rownames(rows), names(small_recipes))
  expect_equal(rows["hurdle", "max.rhat"], max(small_fit("hurdle")$diagnostics$rhat))
})

test_that("tidy() and glance() ignore the arguments that table makers pass to every model", {
  fit <- small_fit()
  expect_identical(tidy(fit, effects = "fixed"), tidy(fit))
  expect_identical(glance(fit, metrics = "all"), glance(fit))
})

test_that("undirected ties have one row for distance", {
  fit <- small_fit("undirected")
  expect_equal(tidy(fit)[1:2], data.frame(term = "distance", estimate = coef(fit)[["in"]]))
  expect_equal(rownames(summary(fit)$pmean$coef.table), "distance")

  wide <- wide_fit(directed = FALSE)
  expect_equal(tidy(wide)$term, c("typical.distance", "(Intercept)"))
  typical <- vapply(seq_len(nrow(wide$sample$Z)), function(s) {
    squares <- apply(wide$sample$Z[s, , , ], 3, function(Z) stats::dist(Z)^2)
    -sqrt(mean(squares)) / stats::median(wide$sample$radii[s, ])
  }, 0)
  expect_equal(tidy(wide)$estimate[1], mean(typical))
})
