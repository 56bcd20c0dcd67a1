brief_backtest <- function(y, ...) {
  unconverged(dlspc_backtest(y, ..., control = brief_control(), seed = 1, auto = FALSE))
}

ties <- plain_ties(times = 5)
ties[1, 2, 4] <- ties[2, 1, 5] <- NA
ties[3, 4, 1:4] <- NA
scores <- brief_backtest(ties, level = 0.9)

test_that("scores match a fit and a forecast made by hand", {
  fit <- brief_fit(ties[, , 1:4])
  ahead <- lapply(dlspc_predict(fit, level = 0.9, seed = 1)[c("Y", "lower", "upper")], drop)
  last <- replace(ties[, , 4], cbind(1, 2), ties[1, 2, 3])
  y <- replace(ties[, , 5], is.na(last), NA)
  average <- function(x) mean(x, na.rm = TRUE)
  expected <- list(
    time = 2005, start = 2001, end = 2004, ties = 88,
    RMSE = sqrt(average((y - ahead$Y)^2)), MAE = average(abs(y - ahead$Y)),
    coverage = average(ahead$lower <= y & y <= ahead$upper),
    interval.score = with(
      ahead, average(upper - lower + 20 * ((lower - y) * (y < lower) + (y - upper) * (y > upper)))
    ),
    RMSE.last = sqrt(average((y - last)^2)), MAE.last = average(abs(y - last)), converged = FALSE
  )
  expect_equal(scores$table$time, 2003:2005)
  expect_equal(as.list(scores$table[3, names(expected)]), expected)
  expect_identical(scores$Y[, , "2005"], ahead$Y)
  spread <- (ahead$upper - ahead$lower) / (2 * qnorm(0.95))
  expect_lt(abs(scores$table$log.score[3] - average(dnorm(y, ahead$Y, spread, log = TRUE))), 0.08)
})

test_that("no forecast sees its own period, a later one, or one before its window", {
  w <- withr::with_seed(2, array(rnorm(500), dim(ties), dimnames(ties)))
  run <- function(y, w) brief_backtest(y ~ edgecov(w) + periods(), times = 2004, window = 2)
  before <- run(ties, w)
  ties[, , c(1, 4, 5)] <- 5 + ties[, , c(1, 4, 5)]
  w[, , c(1, 5)] <- 100 * w[, , c(1, 5)]
  after <- run(ties, w)
  expect_identical(after$Y, before$Y)
  expect_gt(after$table$RMSE, 4)
  expect_equal(c(after$table$start, after$table$end), c(2002, 2003))
})

test_that("binary ties get AUC and Brier scores, and undirected pairs count once", {
  y <- plain_ties(family = "bernoulli", directed = FALSE)
  found <- brief_backtest(y, times = "2004", d = 1)
  chance <- found$Y[, , 1][upper.tri(diag(10))]
  tie <- y[, , 4][upper.tri(diag(10))]
  expect_equal(found$table$ties, 45)
  expect_equal(found$table$AUC, mean(outer(chance[tie == 1], chance[tie == 0], ">")))
  expect_equal(found$table$Brier.last, mean(y[, , 4] != y[, , 3], na.rm = TRUE))
  expect_equal(found$table$log.score, mean(dbinom(tie, 1, chance, log = TRUE)), tolerance = 1e-5)
  expect_output(print(found), "Mean Brier")
  expect_drawn(plot(found))
})

test_that("average precision takes equal forecasts together", {
  precision <- function(y, forecast) point_scores(y, forecast, binary = TRUE)$AP
  expect_equal(precision(c(1, 0, 1, 0), c(0.9, 0.8, 0.7, 0.1)), (1 + 2 / 3) / 2)
  expect_equal(precision(c(1, 0, 0, 1, 0), c(1, 1, 1, 0, 0)), (1 / 3 + 2 / 5) / 2)
})

test_that("one warning covers all windows", {
  warnings <- capture_warnings(
    dlspc_backtest(ties, control = brief_control(), seed = 1, auto = FALSE)
  )
  expect_length(warnings, 1)
  expect_match(warnings, "3 of 3 windows.*run was short.*run longer")
})

test_that("bad arguments and windows that cannot be fitted are named", {
  expect_input_error(dlspc_backtest(ties, times = 2001), "`times` must name .*2002")
  expect_input_error(dlspc_backtest(ties, times = 2003, window = 3), "`times` must name .*2004")
  expect_input_error(dlspc_backtest(ties, window = 5), "no observed period with 5 earlier")
  expect_input_error(dlspc_backtest(ties, windw = 2), "`windw` is unknown")
  expect_input_error(dlspc_backtest(ties, user.start = list()), "`user.start` is unknown")
  expect_input_error(
    dlspc_backtest(ties, control = dlspc_control(checkpoint = "a"), auto = FALSE), "keeps no"
  )
  expect_input_error(dlspc_backtest(ties ~ memory(), window = 1), "window \"2001\".*two or more")
  ties[, , 1:2] <- 0
  expect_input_error(dlspc_backtest(ties, times = 2003), "cannot be fitted.*nothing to fit")
})

test_that("the methods report the table", {
  table <- as.data.frame(scores)
  expect_equal(
    unlist(summary(scores)["MAE", 2:4]),
    c(model = mean(table$MAE), last = mean(table$MAE.last), wins = sum(table$MAE < table$MAE.last))
  )
  expect_output(print(scores), "all earlier periods.*Mean RMSE.*Not converged")
  expect_drawn(plot(scores))
  expect_equal(plot(scores, scores = "MAE")$data$value, c(table$MAE, table$MAE.last))
  expect_input_error(plot(scores, scores = "AUC"), "`scores` must be")
})

test_that("a fit stands for its data and model", {
  run <- function(...) {
    unconverged(dlspc_backtest(..., times = 4, control = brief_control(), seed = 1))
  }
  expect_identical(run(small_fit())$table, run(small_network(), G = 2)$table)
  expect_input_error(run(small_fit(), G = 3), "`G` is unknown here")
  expect_input_error(run("ties"), "`y` must hold")
})

test_that("a binary backtest shows AUC in place of coverage", {
  fit <- small_fit("undirected")
  scores <- unconverged(dlspc_backtest(fit, times = 4, control = brief_control(), seed = 1))
  expect_output(print(scores), "AUC")
  expect_false(grepl("cover", capture_output(print(scores))))
  expect_false(score_titles[["coverage"]] %in% plot(scores)$data$score)
})

test_that("a forecast spans the gap to its target", {
  y <- small_network(1:4, periods.var = 0.2, memory.rho = 0.7, memory.share = 0.6)
  fit <- brief_fit(y[1:3] ~ periods() + memory())
  ahead <- dlspc_predict(fit, h = 4, seed = 1)$Y
  late <- as.array(y)
  dimnames(late)[[3]][4] <- "7"
  found <- brief_backtest(late ~ periods() + memory(), times = 7)$Y[, , 1]
  error <- function(h) mean(abs(found - ahead[, , h]), na.rm = TRUE)
  expect_lt(error(4), error(3) / 2)
  expect_lt(error(4), error(1) / 8)
})

test_that("the gap is counted in the window's own median gaps", {
  network <- small_network(c(1, 3, 5, 6, 7, 8, 9))
  expect_equal(target_gap(network, network[1:3], 4), 0.5)
  expect_equal(target_gap(network, network[4:6], 7), 1)
  expect_equal(target_gap(network, network[1], 2), 1)
})

test_that("the jackknife gives about the standard error of a mean over pairs", {
  y <- dlspc_simulate(30, 3, 1, seed = 1)
  control <- brief_control()
  found <- unconverged(dlspc_backtest(y, times = 3, control = control, seed = 1, auto = FALSE))
  errors <- abs(as.array(y)[, , 3] - found$Y[, , 1])
  by_pair <- ((errors + t(errors)) / 2)[upper.tri(errors)]
  expect_equal(found$se$MAE / (sd(by_pair) / sqrt(length(by_pair))), 1, tolerance = 0.4)
  expect_equal(summary(found)["MAE", "se"], found$se$MAE)
})
