# Every method and plot, across the families and the smallest shapes.

expect_methods_work <- function(fit) {
  found <- every_method(fit)
  ties <- as.array(fit$model$network)
  pairs <- slice.index(ties, 1) != slice.index(ties, 2)
  for (name in c("fitted", "mkl", "distances")) {
    expect_identical(dimnames(found[[name]]), dimnames(ties))
    expect_true(all(is.finite(found[[name]][pairs])))
  }
  expect_identical(is.na(found$residuals), is.na(ties))
  expect_equal(found$nobs, sum(!is.na(ties)) / (2 - fit$model$network$directed))
  for (forecast in found[c("forecast", "weighted")]) {
    expect_identical(c(is.finite(forecast)), c(pairs[, , 1]))
  }
  expect_equal(dim(found$update[["Z"]])[-1], c(nrow(ties), fit$model$d, dim(ties)[3]))
  expect_equal(dim(found$update$Z.mean)[-1], c(fit$model$G, fit$model$d))
}

for (family in names(family_support)) {
  test_that(paste("every method and plot works with unobserved ties in the family", family), {
    skip_on_cran()
    fit <- family_fit(family, directed = match(family, names(family_support)) %% 2 == 1)
    expect_methods_work(fit)
    ahead <- dlspc_predict(fit, nsim = 39, seed = 1)
    pictures <- c(
      lapply(views_of(fit), plot, x = fit),
      list(plot(fit, edges = TRUE), plot(ahead), plot(ahead, "matrix"), plot(gof(fit, nsim = 3)))
    )
    for (picture in pictures) expect_silent(ggplot2::ggplot_build(picture))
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
