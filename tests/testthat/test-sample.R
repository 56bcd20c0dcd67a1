# Six draws, of which every second has positions.
draws <- list(
  beta = matrix(1:12, 6, dimnames = list(NULL, c("in", "out"))), lp = 11:16,
  Z = array(1:12, c(3, 4, 1, 1)), Z.index = c(2, 4, 6)
)

test_that("a draw's positions come with its own parameters", {
  expect_equal(
    take_draws(draws, 2, drop = TRUE),
    list(beta = c(`in` = 4, out = 10), lp = 14, Z = array(c(2, 5, 8, 11), c(4, 1, 1)))
  )
  expect_equal(dim(take_draws(draws, 3)[["Z"]]), c(1, 4, 1, 1))
})

test_that("draws are spread evenly, within their limits", {
  fit <- list(sample = draws, model = list(network = toy_network()))
  expect_equal(spread_draws(fit)$lp, c(12, 14, 16))
  expect_equal(spread_draws(fit, most = 1)$lp, 14)
  expect_equal(spread_draws(fit, cells = 2 * 48, least = 1)$lp, c(12, 16))
  expect_equal(even_draws(fit, 6)$lp, rep(c(12, 14, 16), each = 2))
})
