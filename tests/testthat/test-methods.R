# Every method and plot, across the families and the smallest shapes.

for (family in names(families())) {
  test_that(paste("every method and plot works with unobserved ties in the family", family), {
    skip_on_cran()
    fit <- family_fit(family, directed = match(family, names(families())) %% 2 == 1)
    expect_methods_work(fit)
    expect_plots_work(fit)
  })
}

test_that("one time, dimension, cluster or chain drops nothing, alone or together", {
  expect_methods_work(small_fit("minimal"))
  skip_on_cran()
  expect_methods_work(brief_fit(small_network(1), G = 2))
  expect_methods_work(brief_fit(small_network(), G = 2, d = 1))
  expect_methods_work(brief_fit(small_network(), G = 1))
  expect_methods_work(brief_fit(small_network(), G = 2, control = brief_control(chains = 1)))
})
