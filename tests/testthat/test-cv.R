test_that("folds are even, cover the observed ties, and keep a pair's cells together", {
  for (name in c("terms", "undirected")) {
    network <- small_fit(name)$model$network
    ties <- assign_folds(network, 4, "ties", 1)
    expect_equal(is.na(ties), is.na(as.array(network)), ignore_attr = TRUE)
    expect_lte(diff(range(table(ties))), 2)
    expect_equal(identical(ties, aperm(ties, c(2, 1, 3))), !network$directed)
    pairs <- assign_folds(network, 4, "pairs", 1)
    expect_length(unique(na.omit(c(pairs[1, 2, ], pairs[2, 1, ]))), 1)
  }
})

test_that("with no space and one level, the scores are those of a normal law", {
  y <- small_network()
  found <- dlspc_cv(brief_fit(y, d = 0), folds = 3)
  fold <- assign_folds(y, 3, "ties", 1)
  rest <- as.array(y)[which(fold != 1)]
  plain <- dnorm(as.array(y)[which(fold == 1)], mean(rest), sd(rest), log = TRUE)
  expect_equal(found$log.score[which(fold == 1)], plain, tolerance = 0.02)
  expect_equal(found$estimates[1], sum(found$log.score, na.rm = TRUE))
  expect_output(print(found), "3 folds of single ties")
})

test_that("a hidden tie does not reach another's score through memory()", {
  for (fit in list(small_fit("terms"), small_fit("lagged"), wide_fit("bernoulli"))) {
    fold <- assign_folds(fit$model$network, 2, "ties", 1)
    changed <- slice.index(fold, 3) == 2 & fold %in% 1
    ties <- as.array(fit$model$network)
    other <- fit$model
    other$network <- with_ties(other$network, replace(ties, changed, abs(1 - ties[changed])))
    scores <- lapply(list(fit$model, other), score_fold, k = 1, fold, fold_start(fit, 1))
    kept <- !changed[which(fold == 1)]
    expect_equal(scores[[1]][kept], scores[[2]][kept])
    expect_false(isTRUE(all.equal(scores[[1]][!kept], scores[[2]][!kept])))
  }
})

test_that("memory helps with single ties, and not with whole pairs", {
  y <- small_network(6, 1, memory.rho = 0.99, memory.share = 0.95, dispersion = 4)
  fit <- brief_fit(y ~ memory())
  score <- function(holdout) mean(dlspc_cv(fit, 4, holdout)$log.score, na.rm = TRUE)
  expect_gt(score("ties"), score("pairs") + 0.5)
})

test_that("every family and kind of model is scored", {
  fits <- c(small_fits(), lapply(c("student", "negbinomial", "binomial"), wide_fit))
  for (fit in c(fits, list(changing_fit()))) {
    scores <- dlspc_cv(fit, folds = 2)$log.score
    expect_equal(is.finite(scores), !is.na(as.array(fit$model$network)))
  }
})

test_that("workers give the scores that one process does", {
  skip_without_processes("future")
  at_home <- dlspc_cv(small_fit("terms"), folds = 2)
  local_plan(future::multisession, workers = 2)
  expect_equal(dlspc_cv(small_fit("terms"), folds = 2), at_home)
})
