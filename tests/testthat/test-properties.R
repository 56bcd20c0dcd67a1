# What must hold for any data. Each case follows from its seed.

test_that("reordering actors, or renaming them in the same order, changes no draw", {
  for (seed in seq_along(families())) {
    withr::local_seed(seed)
    family <- names(families())[seed]
    n <- sample(5:9, 1)
    y <- plain_ties(n, sample(2:4, 1), family, seed = seed)
    y[sample(length(y), 5)] <- NA
    w <- matrix(rnorm(n^2), n, dimnames = dimnames(y)[1:2])
    draws <- function(y, w) {
      brief_fit(
        y ~ euclidean(G = 2) + edgecov(w) + rsender(),
        family = family, fam.par = if (family == "binomial") list(trials = 5),
        control = brief_control(5, 10)
      )$sample
    }
    before <- draws(y, w)
    names <- paste("actor", sort(sample(1000, n)))
    dimnames(y)[1:2] <- dimnames(w) <- list(names, names)
    order <- sample(n)
    after <- draws(y[order, order, ], w[sample(n), sample(n)])
    expect_identical(colnames(after$radii), names[order])
    expect_identical(after[c("beta", "lp")], before[c("beta", "lp")])
    expect_identical(unname(after[["Z"]]), unname(before[["Z"]][, order, , ]))
    for (name in c("radii", "Z.K", "sender")) {
      expect_identical(unname(after[[name]]), unname(before[[name]][, order]))
    }
  }
})

test_that("transposing the data swaps the two coefficients, and any names give one posterior", {
  skip_on_cran()
  skip_if_not_installed("posterior")
  y <- sharp_ties()
  usual <- sharp_draws(y)
  transposed <- sharp_draws(aperm(y, c(2, 1, 3)), seed = 2)
  expect_gt(mean(usual[, "out"] - usual[, "in"]), 0.5)
  expect_same_posterior(usual, transposed[, c(2, 1, 3:ncol(usual))])
  dimnames(y)[1:2] <- list(letters[10:1])
  expect_same_posterior(usual, sharp_draws(y, seed = 3))
})

test_that("the two samplers agree in means and standard deviations", {
  skip_on_cran()
  skip_if_not_installed("posterior")
  gibbs <- brief_control(1000, 10000, sampler = "gibbs", interval = 60)
  expect_same_posterior(sharp_draws(sharp_ties()), sharp_draws(sharp_ties(), gibbs))
})

degenerate_ties <- function(n, times, family) {
  pick <- function(...) sample(list(...), 1)[[1]]
  size <- n^2 * times
  values <- switch(families()[[family]]$support,
    binary = 0:1,
    ordered = pick(0:1, -5:5, c(-1e6, 0, 1e6)),
    count = if (family == "binomial") pick(0:5, c(0, 5)) else pick(0:9, c(0, 1, 2e9), 1e6 + 0:1),
    real = pick(0:1, rnorm(9), 1e-12 * 0:3, c(0, 1, 1e14), 1e6 + 1e-3 * 0:3, c(-1e6, 1e-6))
  )
  y <- array(as.double(sample(values, size, replace = TRUE)), c(n, n, times))
  if (runif(1) < 0.2) y[-sample(size, 2)] <- values[1]
  if (runif(1) < 0.2) y[] <- y[, , 1]
  if (runif(1) < 0.3) y[1, , ] <- y[, 1, ] <- pick(0, NA, max(values))
  if (runif(1) < 0.2) y[, , sample(times, 1)] <- pick(0, NA)
  y[runif(size) < pick(0, 0, 0.3, 0.9)] <- NA
  if (runif(1) < 0.3) pmax(y, aperm(y, c(2, 1, 3))) else y
}

degenerate_fit <- function(seed) {
  withr::local_seed(seed)
  n <- sample(2:6, 1)
  family <- sample(names(families()), 1)
  y <- degenerate_ties(n, sample(3, 1), family)
  directed <- if (seed %% 2 == 1) TRUE
  y <- dlspc_network(y, directed = directed)
  w <- abs(outer(1:n, 1:n, "-")) * 10^sample(c(-9, 0, 9), 1)
  terms <- c(
    "edgecov(w)", "memory()", "periods()", "rsender()", "rsociality()", "intercept()", "offset(w)"
  )
  terms <- c(if (seed %% 4 == 0) "bilinear()" else "1", terms[runif(7) < 0.15])
  if (seed %% 7 == 0) terms <- c(terms, "mutual()")
  auto <- seed %% 3 == 0
  # The paper's sampler refuses most of these models.
  sampler <- if (seed %% 5 == 0) "gibbs" else "hmc"
  dlspc_fit(
    stats::reformulate(terms, "y", env = list2env(list(y = y, w = w))),
    G = sample(n, 1), d = if (!auto) sample(min(n, 3), 1),
    family = if (!auto || family == "binomial") family,
    fam.par = if (family == "binomial") list(trials = 5), seed = seed,
    control = brief_control(5, 20, interval = 1, sampler = sampler),
    auto = auto
  )
}

test_that("small degenerate data give a fit with finite draws or an input error, promptly", {
  withr::defer(setTimeLimit())
  seeds <- seq_len(if (identical(Sys.getenv("NOT_CRAN"), "true")) 150 else 15)
  outcomes <- vapply(seeds, function(seed) {
    setTimeLimit(elapsed = 60)
    tryCatch(
      {
        fit <- suppressMessages(suppressWarnings(degenerate_fit(seed)))
        finite <- all(is.finite(unlist(fit[c("sample", "pmean", "mkl")], use.names = FALSE)))
        if (finite) "fit" else paste("Seed", seed, "gives numbers that are not finite")
      },
      dlspc_error_input = function(error) "refusal",
      error = function(error) paste("Seed", seed, "gives:", conditionMessage(error))
    )
  }, "")
  expect_identical(setdiff(outcomes, c("fit", "refusal")), character())
  expect_gt(mean(outcomes == "fit"), 0.3)
})
