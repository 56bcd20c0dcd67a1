rival_network <- function(n = 24, directed = FALSE, negative = if (directed) 0 else 1, ...) {
  dlspc_simulate(
    n, 4, 1,
    directed = directed, intercept = 0, Z.rho = 0.7, Z.mean = matrix(0, 1, 2 + 2 * directed),
    Z.var = (1.2 / sum(n))^2, Z.step.var = (0.15 / sum(n))^2, radii = rep(1, sum(n)), ...,
    negative = negative, seed = 1
  )
}

# In plain R, with no other terms.
product_eta <- function(state, signs) {
  vapply(1:4, function(t) {
    u <- unname(state$Z[, , t] / state$radii)
    eta <- if (is.null(signs)) tcrossprod(u[, 1:2], u[, 3:4]) else u %*% (signs * t(u))
    fill_diagonals(eta + state$beta[["(Intercept)"]], NA)
  }, diag(24))
}

test_that("a bilinear fit has the likelihood of its products, and recovers them", {
  for (signs in list(NULL, c(1, -1), c(1, 1))) {
    y <- rival_network(directed = is.null(signs), negative = sum(signs < 0))
    fit <- brief_fit(y ~ bilinear(d = 2), control = brief_control(100, 150))
    expect_equal(fit$model$negative, sum(signs < 0))
    draw <- chosen_draws(fit, 7)
    expected <- dnorm(as.array(y), product_eta(draw, signs), sqrt(draw$dispersion), log = TRUE)
    total <- sum(expected, na.rm = TRUE) / (2 - y$directed)
    expect_equal(fit$sample$lpY[7], total, tolerance = 1e-6)
    truth <- c(product_eta(y$truth, signs))
    # The mean positions keep the products only if the draws are aligned.
    for (eta in list(fitted(fit), product_eta(fit$pmean, signs))) {
      expect_gt(cor(c(eta), truth, use = "complete.obs"), 0.97)
    }
  }
})

test_that("`auto` chooses it for two camps whose ties run between them, and it predicts better", {
  camp <- rep(c(-1, 1), 12)
  ties <- withr::with_seed(1, replicate(4, {
    drawn <- upper.tri(diag(24)) * rbinom(24^2, 1, plogis(-1.5 - 2 * outer(camp, camp)))
    drawn + t(drawn)
  }))
  fit <- auto_fit(ties, control = brief_control(60, 100))
  expect_true("bilinear()" %in% fit$model$auto$additions$addition)
  expect_match(deparse1(formula(fit)), "bilinear\\(d = 6, G = 1, negative = ")
  plain <- auto_fit(ties ~ euclidean(), control = brief_control(60, 100))
  expect_false(is_bilinear(plain$model))
  expect_equal(dlspc_compare(plain, fit, folds = 3, holdout = "pairs")$model[1], "fit")
  expect_match(plot(fit)$labels$x, "Rivalry 1")
  expect_equal(abs(cor(sign(scene_positions(new_scene(fit, list(what = "pmean")))$x), camp)), 1)
})

test_that("noise is seldom taken for rivalry", {
  claims <- withr::with_seed(1, replicate(40, {
    model <- parse_model(array(rnorm(20^2), c(20, 20, 1)))
    !is.null(evidence_of_rivalry(c(model, family = "gaussian")))
  }))
  expect_lte(sum(claims), 2)
})

test_that("bilinear fits have every method", {
  fits <- list(
    auto_fit(rival_network(12, TRUE, family = "bernoulli", missing = 0.1) ~ bilinear(3, G = 2)),
    brief_fit(rival_network(12) ~ bilinear(2, G = 2, membership = "changing")),
    brief_fit(rival_network(c(9, 7), negative = 0) ~ bilinear(1))
  )
  for (fit in fits[1:2]) expect_plots_work(fit)
  for (fit in fits) {
    expect_methods_work(fit)
    expect_questions_answered(fit)
    expect_equal(tidy(fit)$term, "(Intercept)")
  }
  expect_drawn(plot(fits[[3]]))
  expect_equal(colnames(fits[[1]]$pmean$Z)[c(1, 6)], c("send1", "receive3"))
})

test_that("a default bilinear fit takes covariates, and has the signs of the ties", {
  y <- rival_network(12)
  w <- withr::with_seed(1, as.matrix(dist(rnorm(12))))
  fit <- auto_fit(y ~ bilinear(2) + edgecov(w))
  expect_equal(tidy(fit)$term, c("(Intercept)", "edgecov.w"))
  expect_equal(fit$model$negative, auto_fit(y ~ bilinear(2))$model$negative)
})

test_that("ties with no pattern give finite draws", {
  additive <- dlspc_network(outer(1:4, 1:3, "+"), bipartite = TRUE)
  for (y in list(array(c(NA, 1, 1, NA, NA, 4, 4, NA), c(2, 2, 2)), additive)) {
    for (formula in c(y ~ bilinear(1), y ~ euclidean(1) + intercept())) {
      fit <- suppressWarnings(brief_fit(formula))
      expect_true(all(is.finite(unlist(fit$sample))))
    }
  }
})

test_that("settings that a bilinear space cannot have are refused", {
  y <- small_network()
  expect_input_error(brief_fit(y ~ bilinear(2, negative = 1)), "for undirected ties")
  expect_input_error(brief_fit(rival_network() ~ bilinear(2, negative = 3)), "negative")
  expect_input_error(brief_fit(y ~ bilinear() + euclidean()), "two latent spaces")
})
