persistent <- small_network(memory.rho = 0.9, memory.share = 0.9)

chosen <- function(y, ..., given = list()) {
  arguments <- fit_arguments(given, except = NULL)
  unconverged(specify_model(y, ..., choose = model_chooser(arguments)))
}

written <- function(model) {
  deparse1(written_formula(model)[[3]])
}

test_that("the family follows the ties", {
  withr::local_seed(1)
  family <- function(values) {
    suitable_family(tie_summary(dlspc_network(array(values, c(20, 20, 2)), na.codes = NA)))
  }
  amounts <- rnorm(800, 10)
  expect_identical(family(rbinom(800, 1, 0.7)), "bernoulli")
  expect_identical(family(rnbinom(800, 1, mu = 3)), "negbinomial")
  expect_identical(family(amounts), "gaussian")
  expect_identical(family(replace(amounts, 2:5, 0)), "gaussian")
  expect_identical(family(replace(amounts, 1:80, 0)), "hurdle_gaussian")
  expect_identical(family(replace(amounts - 10, 1:80, 0)), "gaussian")
  expect_identical(family(sample(0:10, 800, TRUE)), "ordinal")
  expect_identical(family(sample(0:11, 800, TRUE)), "gaussian")
  expect_identical(family(round(exp(amounts))), "gaussian")
})

test_that("nothing is added to ties from the paper's model, and nothing is said", {
  y <- small_network()
  control <- brief_control(20, 30)
  expect_no_message(suppressWarnings(fit <- dlspc_fit(y, G = 2, control = control, seed = 1)))
  expect_identical(fit$sample, brief_fit(y, G = 2, control = control)$sample)
  expect_null(misfit_note(fit))
})

test_that("persistent ties widen the model, with reasons that are printed and kept", {
  control <- brief_control(20, 30)
  expect_message(
    suppressWarnings(fit <- dlspc_fit(persistent, G = 2, control = control, seed = 1)),
    "revert = TRUE.*successive residuals correlate",
    class = "dlspc_message_auto"
  )
  expect_identical(fit$model$family, "student")
  expect_identical(written(fit$model), paste(
    "euclidean(d = 6, G = 2, revert = TRUE) + intercept() + rsender(dynamic = TRUE) +",
    "rreceiver(dynamic = TRUE) + periods() + memory(latent = TRUE)"
  ))
  expect_output(print(fit), "memory\\(latent = TRUE\\) +a pair's successive")
  expect_output(print(suppressWarnings(summary(fit))), "Chosen for these ties")
  expect_identical(unconverged(update(fit, sample.size = 2))$model, fit$model)
  other <- auto_fit(persistent, G = 2, seed = 2)
  expect_identical(unconverged(merge(fit, other))$model, other$model)
  choice <- unconverged(dlspc_ibic(persistent, G = 1:2, control = control, seed = 1))
  expect_identical(choice$fits$G2$model, fit$model)
})

test_that("without auto, summary() says what does not suit", {
  fit <- brief_fit(persistent)
  expect_length(fit$model$terms, 0)
  expect_match(summary(fit)$notes, "too narrow.*successive residuals", all = FALSE)
  expect_input_error(dlspc_fit(persistent, auto = NA), "`auto` must be")
})

test_that("sparse and negative ties are widened without a pilot", {
  pilots <- local_spy("pilot_fit", 1)
  expect_match(chosen(sampson)$auto$evidence, "of the ties are zero")
  expect_match(chosen(as.array(small_network()) - 100)$auto$evidence, "of the ties are negative")
  expect_null(pilots())
})

test_that("what the user has set stands", {
  model <- chosen(sampson ~ euclidean(d = 2, revert = FALSE) + rsender() + memory())
  expect_identical(written(model), paste(
    "euclidean(d = 2, G = 1) + intercept() + rsender() + rreceiver(dynamic = TRUE) + periods() +",
    "memory()"
  ))
  expect_identical(chosen(persistent, family = "gaussian")$family, "gaussian")
  negative <- as.array(persistent) - 100
  expect_identical(chosen(negative ~ memory())$family, "gaussian")
  expect_equal(chosen(sampson, given = list(Z.ref = matrix(1:36, 18)))$d, 2)
  expect_length(chosen(sampson, given = list(control = dlspc_control(sampler = "gibbs")))$terms, 0)
  expect_length(chosen(sampson, given = list(user.start = list(beta = 1:2)))$terms, 0)
})

test_that("additions that the data forbid are left out", {
  expect_identical(
    written(auto_fit(sampson[1])$model),
    "euclidean(d = 6, G = 1, revert = TRUE) + intercept() + rsender() + rreceiver()"
  )
  trend <- matrix(1:3, 18, 3, byrow = TRUE, dimnames = dimnames(sampson)[c(1, 3)])
  model <- chosen(sampson ~ nodecov(trend))
  expect_false(has_term(model, "periods"))
  expect_true(has_term(model, "memory"))
})

test_that("raw amounts still get the advice to take logarithms", {
  expect_warning(
    specify_model(dlspc_network(eu_trade), choose = model_chooser(fit_arguments(list(), NULL))),
    "log1p",
    class = "dlspc_warning_family"
  )
})

test_that("a logged amount gives one map in any unit", {
  skip_on_cran()
  distances <- lapply(c(1, 1e7), function(unit) {
    trade <- dlspc_network(eu_trade, transform = function(y) log(y / unit), unlisted = NA)
    fit <- auto_fit(window(trade, start = 2012), control = brief_control(200, 200))
    c(stats::as.dist(dlspc_distances(fit, times = 2016)[, , 1]))
  })
  expect_gt(cor(distances[[1]], distances[[2]]), 0.9)
})

test_that("a backtest chooses from its first window alone", {
  ties <- as.array(small_network(6))
  ties[, , 4:6] <- ties[, , 4:6] + 5 * c(small_covariate())
  backtest <- function(times) {
    unconverged(dlspc_backtest(ties, times = times, control = brief_control(10, 30), seed = 1))
  }
  expect_null(backtest(c(4, 6))$auto)
  expect_true("memory(latent = TRUE)" %in% backtest(6)$auto$additions$addition)
})

test_that("checkpoints and workers keep the chosen model", {
  file <- withr::local_tempfile()
  fit <- auto_fit(persistent, control = brief_control(20, 30, checkpoint = file))
  continued <- unconverged(update(readRDS(file), sample.size = 2, checkpoint = file))
  expect_true(is_wide(continued$model))
  expect_identical(continued$model, fit$model)
  skip_without_processes("future")
  local_plan(future::multisession, workers = 2)
  expect_identical(auto_fit(persistent)[c("model", "sample")], fit[c("model", "sample")])
})
