test_that("traces follow each chain", {
  fit <- small_fit()
  lines <- layer_of(plot(fit, "trace", which.vars = c("lp", "beta")), "GeomLine")
  own <- lines[lines$PANEL == 3 & lines$group == 2, ]
  expect_equal(own$y, fit$sample$beta[fit$sample$chain == 2, "out"])
  expect_equal(own$x, 1:50)
  expect_input_error(plot(fit, "trace", which.vars = "sigma"), '"sigma".*"dispersion"')
})

test_that("the default has the global quantities and the worst other", {
  fit <- small_fit()
  table <- fit$diagnostics
  others <- table[!table$global, ]
  shown <- sub("\n.*", "", levels(plot(fit, "trace")$data$panel))
  expect_equal(shown[1:5], c(table$variable[table$global], others$variable[which.max(others$rhat)]))
})

test_that("the default shows a shared variance once", {
  table <- small_fit()$diagnostics
  table[table$parameter == "Z.step.var", c("rhat", "ess")] <- list(99, 1)
  expect_equal(sum(table$parameter[choose_traces(NULL, table)] == "Z.step.var"), 1)
})

test_that("an actor's notes are traced, with their tail ESS", {
  fit <- small_fit()
  row <- fit$diagnostics[fit$diagnostics$parameter == "together", ][3, ]
  picture <- plot(fit, "trace", which.vars = c("tie[2]", row$variable))
  shared <- fit$sample$Z.K[, 3] == fit$sample$Z.K[, row$partner]
  expect_equal(picture$data$value, c(fit$sample$tie[, "2"], shared))
  expect_match(levels(picture$data$panel), ", tail [0-9]+$")
})
