test_that("the one change of group is found, with its time", {
  y <- changing_network()
  fit <- changing_fit(y)
  found <- dlspc_clusters(fit)
  expect_equal(dim(fit$pmean$Z.K), c(16, 4))
  expect_equal(found$table$cluster == found$table$cluster[1], c(y$truth$Z.K == 1))
  expect_equal(found$changes[c("actor", "time")], data.frame(actor = "1", time = 3))
  expect_gt(found$changes$probability, 0.95)
  expect_equal(sort(unname(summary(found)[, 4])), c(7, 9))
  expect_output(print(found), "1 change of cluster")
  expect_equal(found$together["1", "2"], 0.5, tolerance = 0.05)
  expect_equal(dlspc_clusters(fit, times = 4)$together["1", "16"], 1, tolerance = 0.05)

  bands <- layer_of(plot(found), "GeomRibbon", 2)
  expect_equal(unique(round(abs(bands$ymax - bands$ymin), 8)), 1)
  expect_true(all(bands$x > 2 & bands$x < 3))
})

test_that("no change is claimed where there is none", {
  found <- dlspc_clusters(changing_fit(changing_network(changes = FALSE)))
  expect_equal(nrow(found$changes), 0)
  expect_output(print(found), "No actor changes cluster")
  expect_drawn(plot(found))
})

test_that("the chances of sharing a cluster are shares of the draws", {
  fit <- small_fit("named")
  found <- dlspc_clusters(fit)
  labels <- fit$sample$Z.K
  shares <- outer(1:12, 1:12, Vectorize(function(i, j) mean(labels[, i] == labels[, j])))
  expect_equal(found$together, shares, ignore_attr = TRUE)
  expect_equal(rownames(found$together), fit$model$network$actors)
  expect_named(as.data.frame(found), c("actor", "time", "cluster", "probability", "observed"))
  expect_equal(found$table$cluster, rep(unname(fit$pmean$Z.K), 2))
  expect_equal(nrow(found$changes), 0)
  for (what in c("together", "flows")) expect_drawn(plot(found, what))
})

test_that("clusters of place keep together neighbours who move at different speeds", {
  place <- rep(1:2, each = 8)
  y <- dlspc_simulate(
    16, 5, 4,
    Z.K = 2 * place - 0:1, Z.mean = cbind(c(-1, -1, 1, 1) / 8, 0), Z.var = 0.015^2,
    Z.step.var = c(1e-7, 1e-4, 1e-7, 1e-4), radii = rep(1, 16), seed = 1
  )
  found <- brief_fit(y ~ euclidean(G = 2, clusters = "place"), control = brief_control(100, 100))
  expect_equal(unname(found$pmean$Z.K == found$pmean$Z.K[1]), place == 1)
  speeds <- found$pmean$Z.actor.step.var
  expect_gt(mean(speeds[c(TRUE, FALSE)]), 2 * mean(speeds[c(FALSE, TRUE)]))
})

test_that("IBIC finds the number of communities, whether or not their members change", {
  for (membership in c("fixed", "changing")) {
    y <- changing_network(changes = membership == "changing")
    formula <- y ~ euclidean(clusters = "place", membership = membership)
    chosen <- function(...) unconverged(dlspc_ibic(..., control = brief_control(), seed = 1))$G
    expect_equal(chosen(formula, 1:3, auto = FALSE), 2)
  }
})

test_that("a fit with changing labels has every method", {
  fit <- changing_fit()
  for (what in c("pmean", "mkl", "cloud", "density", "radii", "membership", "clusters", "trace")) {
    expect_drawn(plot(fit, what = what))
  }
  expect_drawn(plot(fit, pie = TRUE, times = 1:4))
  expect_output(print(summary(fit)), "with changing members")
  expect_equal(dim(dlspc_predict(fit, h = 2, seed = 1)$Y), c(16, 16, 2))
  expect_s3_class(gof(fit, nsim = 5, seed = 1), "dlspc_gof")
  expect_equal(dim(unconverged(update(fit, sample.size = 10))$sample$Z.K), c(220, 16, 4))
  again <- brief_fit(formula(fit), control = brief_control(100, 100))
  expect_equal(again$sample$lpY, fit$sample$lpY)
  other <- brief_fit(formula(fit), control = brief_control(100, 100), seed = 2)
  expect_equal(unconverged(merge(fit, other))$pmean$Z.K, fit$pmean$Z.K)
})

test_that("settings of the space that contradict each other are refused", {
  y <- small_network()
  expect_input_error(
    brief_fit(y ~ euclidean(clusters = "both", membership = "changing")), "places alone"
  )
  expect_input_error(brief_fit(y[1] ~ euclidean(membership = "changing")), "two or more periods")
  expect_input_error(brief_fit(y, d = 0, G = 2), "no clusters")
})
