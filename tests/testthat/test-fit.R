ties <- plain_ties()
fit <- brief_fit(ties, G = 3)

shapes <- function(x) lapply(x, function(value) dim(value) %||% length(value))

test_that("a fit has the documented shapes and names", {
  state <- list(
    beta = 2, radii = 10, Z = c(10, 2, 4), Z.K = 10, Z.mean = c(3, 2), Z.var = 3, Z.step.var = 3
  )
  expect_s3_class(fit, "dlspc")
  expect_equal(shapes(fit$sample[names(state)]), lapply(state, function(size) c(100, size)))
  expect_equal(unname(lengths(fit$sample[c("dispersion", "lpY", "lp")])), rep(100, 3))
  expect_equal(fit$sample$chain, rep(1:2, each = 50))
  expect_identical(colnames(fit$sample$beta), c("in", "out"))
  expect_identical(dimnames(fit$sample[["Z"]])[c(2, 4)], dimnames(ties)[c(1, 3)])
  for (estimate in fit[c("pmean", "mcmc.pmode", "mkl", "start")]) {
    expect_equal(shapes(estimate[names(state)]), state)
    expect_length(estimate$dispersion, 1)
    expect_named(estimate$radii, rownames(ties))
    expect_identical(dimnames(estimate[["Z"]]), dimnames(fit$sample[["Z"]])[-1])
  }
  expect_identical(fit$format, 2L)
  expect_equal(fit$prior$Z.mean.var, 4 * fit$search$spread)
  expect_equal(unlist(fit$control[c("sample.size", "burnin", "interval")]), c(50, 60, 1),
    ignore_attr = TRUE
  )
})

test_that("estimates are those of the draws", {
  for (name in c("beta", "radii", "Z", "Z.mean", "Z.var", "Z.step.var")) {
    expect_equal(fit$pmean[[name]], colMeans(fit$sample[[name]]), tolerance = 1e-5)
  }
  expect_equal(rowSums(fit$sample$radii), rep(1, 100))
  shares <- sapply(1:3, function(g) colMeans(fit$sample$Z.K == g))
  expect_equal(fit$pmean$Z.pZK, shares, ignore_attr = TRUE)
  expect_equal(shares[cbind(1:10, fit$pmean$Z.K)], unname(apply(shares, 1, max)))
  expect_equal(fit$mcmc.pmode$beta, fit$sample$beta[which.max(fit$sample$lp), ])
})

test_that("a fit holds plain data only", {
  types <- rapply(unclass(fit), typeof)
  expect_length(setdiff(types, c("double", "integer", "logical", "character")), 0)
})

test_that("no dimension of length one is dropped", {
  least <- brief_fit(ties[, , 1, drop = FALSE], d = 1, control = brief_control(1, chains = 1))
  expect_equal(
    shapes(least$sample[c("Z", "Z.mean", "Z.var", "beta")]),
    list(Z = c(1, 10, 1, 1), Z.mean = c(1, 1, 1), Z.var = c(1, 1), beta = c(1, 2))
  )
  expect_equal(shapes(least$pmean[c("Z", "Z.pZK")]), list(Z = c(10, 1, 1), Z.pZK = c(10, 1)))
  expect_null(least$sample$Z.step.var)
})

for (family in names(families())) {
  test_that(paste("lpY matches plain R for the family", family), {
    for (directed in c(TRUE, FALSE)) {
      y <- plain_ties(8, 3, family, directed)
      y[1, 2, 2] <- y[2, 1, 2] <- NA
      sampler <- if (directed || grepl("student|ordinal", family)) "hmc" else "gibbs"
      one <- brief_fit(
        y,
        family = family, fam.par = if (family == "binomial") list(trials = 5),
        control = brief_control(5, 30, sampler = sampler, interval = 1)
      )
      plain <- sapply(1:10, function(k) {
        plain_log_likelihood(take_draws(one$sample, k, drop = TRUE), one$model)
      })
      expect_lt(max(abs(one$sample$lpY - plain)), 0.02)
    }
  })
}

test_that("every form of the data gives the same draws", {
  network <- dlspc_network(ties)
  rows <- as.data.frame(network)
  same <- function(y, ...) expect_identical(brief_fit(y, G = 3, ...)$sample, fit$sample)
  same(network)
  same(rows[rev(seq_len(nrow(rows))), ])
  same(toy_matrices(ties))
  same(ties ~ euclidean(d = 2, G = 3))
  for (package in c("Matrix", "igraph", "network")) skip_if_not_installed(package)
  periods <- split(rows[-1], rows$time)
  same(lapply(toy_matrices(ties), Matrix::Matrix, sparse = TRUE))
  same(lapply(periods, igraph::graph_from_data_frame), response = "value")
  same(lapply(periods, network::as.network), response = "value")
})

test_that("the order of the actors changes only the order of the results", {
  order <- c(4, 9, 1, 10, 2, 7, 3, 8, 6, 5)
  turned <- brief_fit(ties[order, order, ], G = 3)
  expect_identical(turned$sample[["Z"]], fit$sample[["Z"]][, order, , ])
  expect_identical(turned$sample$Z.K, fit$sample$Z.K[, order])
  expect_identical(turned$sample$beta, fit$sample$beta)
  expect_identical(turned$mkl$radii, fit$mkl$radii[order])
})

test_that("one seed gives the same draws on any number of threads", {
  on <- function(threads) brief_fit(ties, G = 3, control = brief_control(threads = threads))$sample
  expect_identical(on(1), on(2))
  skip_on_cran()
  expect_identical(on(8), fit$sample)
})

test_that("a seed leaves R's generator alone, and set.seed() governs without one", {
  withr::local_seed(5)
  before <- .Random.seed
  expect_false(identical(brief_fit(ties, G = 3, seed = -2)$sample$lp, fit$sample$lp))
  expect_identical(.Random.seed, before)
  first <- brief_fit(ties, seed = NULL)
  expect_false(identical(brief_fit(ties, seed = NULL)$sample$lp, first$sample$lp))
  set.seed(5)
  expect_identical(brief_fit(ties, seed = NULL)$sample, first$sample)
  expect_identical(brief_fit(ties, seed = first$seed)$sample, first$sample)
})

test_that("positions are thinned to their budget, and their means use every draw", {
  lean <- brief_fit(ties, G = 3, control = brief_control(Z.memory = 0.01))
  index <- lean$sample$Z.index
  expect_lte(8 * length(lean$sample[["Z"]]), 0.01 * 2^20)
  expect_setequal(lean$sample$chain[index], 1:2)
  expect_equal(lean$sample[["Z"]], fit$sample[["Z"]][index, , , , drop = FALSE])
  expect_identical(lean$sample$beta, fit$sample$beta)
  expect_equal(lean$pmean[["Z"]], colMeans(fit$sample[["Z"]]), tolerance = 1e-5)
})

test_that("bad input is an error that names the argument", {
  expect_input_error(dlspc_fit(), "`y` is missing")
  expect_input_error(dlspc_fit(ties[, -1, ]), "square")
  expect_input_error(dlspc_fit(replace(ties, 2, Inf)), "must be finite")
  expect_input_error(dlspc_fit(0 * ties + 1), "nothing to fit")
  expect_input_error(dlspc_fit(round(abs(ties)) * 1e12, family = "poisson"), "whole numbers from")
  expect_input_error(dlspc_fit(ties, G = 11), "`G` must be")
  expect_input_error(dlspc_fit(ties, d = -1), "`d` must be")
  expect_input_error(dlspc_fit(ties, seed = 1.5, auto = FALSE), "`seed` must be")
  expect_input_error(dlspc_fit(ties, prior = list()), "`prior` must be")
  expect_input_error(dlspc_fit(ties, control = list(), auto = FALSE), "`control` must be")
  expect_input_error(dlspc_fit(ties, verbose = NA), "`verbose` must be")
})

test_that("names that look like templates stay text", {
  actors <- paste0(c("%s", "{x}"), 1:10)
  dimnames(ties)[1:2] <- list(actors, actors)
  warning <- expect_warning(
    odd <- dlspc_fit(ties, control = brief_control(), seed = 1, auto = FALSE),
    class = "dlspc_warning_convergence"
  )
  expect_named(odd$pmean$radii, actors)
  worst <- odd$diagnostics$variable[which.max(odd$diagnostics$rhat)]
  expect_match(conditionMessage(warning), worst, fixed = TRUE)
  radii <- stats::setNames(rep(1, 10), c("a", "b", actors[-(1:2)]))
  expect_input_error(dlspc_fit(ties, user.start = list(radii = radii)), "%s1.*\\{x\\}2")
})

test_that("a verbose fit names its family and gives the same draws", {
  messages <- suppressWarnings(capture_messages(
    loud <- dlspc_fit(ties, 3, control = brief_control(), seed = 1, verbose = TRUE, auto = FALSE)
  ))
  expect_match(messages[1], "gaussian")
  expect_identical(loud$sample, fit$sample)
})

test_that("the default fit of the 54 countries' trade converges to the known posterior", {
  trade <- dlspc_network(shared_data("trade54"), transform = log1p)
  fit <- dlspc_fit(trade, G = 2, seed = 1, auto = FALSE)
  expect_true(fit$converged)
  expect_lt(max(abs(fit$pmean$beta - c(7.26, 8.96))), 0.05)
  expect_lt(fit$pmean$dispersion, 1.075)
  expect_setequal(names(sort(-fit$pmean$radii))[1:3], c("CHN", "DEU", "USA"))
})
