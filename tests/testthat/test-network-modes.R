attendance <- function() {
  values <- array(c(1, 0, 1, 0, 1, 1, 0, 0, 0, 1, NA, 1), c(3, 2, 2))
  `dimnames<-`(values, list(c("Ann", "Bo", "Cy"), c("dance", "fair"), 1:2))
}

attendance_rows <- function() {
  as.data.frame(dlspc_network(attendance()))
}

test_that("every form of two-mode data gives the same array", {
  values <- attendance()
  same <- function(x, ...) expect_identical(as.array(read_quietly(x, ...)), values)
  same(values)
  same(asplit(values, 3))
  same(attendance_rows(), bipartite = TRUE)
  same(dlspc_network(values), times = 1:2)
  skip_if_not_installed("Matrix")
  same(lapply(asplit(values, 3), Matrix::Matrix, sparse = TRUE))
  expect_output(print(dlspc_network(values)), "two-mode network of 3 senders and 2 receivers")
  expect_equal(summary(dlspc_network(values))$observed, c(6, 5))
})

test_that("two-mode graphs need no flag, and come back as they were", {
  skip_if_not_installed("igraph")
  skip_if_not_installed("network")
  first <- attendance()[, , 1]
  graphs <- list(
    igraph::graph_from_incidence_matrix(first),
    igraph::graph_from_incidence_matrix(first, directed = TRUE, mode = "in"),
    igraph::permute(igraph::graph_from_incidence_matrix(first), c(1, 3, 5, 2, 4)),
    network::network(first, bipartite = 3, directed = FALSE)
  )
  for (graph in graphs) {
    y <- dlspc_network(graph)
    expect_identical(as.array(y)[, , 1], first)
    expect_identical(as.array(dlspc_network(as_input_class(as.array(y), y))), as.array(y))
  }
  expect_equal(dim(dlspc_network(graphs[[1]], bipartite = FALSE)), c(5, 5, 1))
})

test_that("the modes may share their ids", {
  rows <- data.frame(from = c(1, 1, 2, 3), to = c(1, 2, 2, 1), value = 1:4)
  y <- read_quietly(rows, bipartite = TRUE)
  expected <- matrix(c(1, 0, 4, 2, 3, 0), 3, dimnames = list(1:3, 1:2))
  expect_equal(as.array(y)[, , 1], expected)
  expect_equal(as.array(dlspc_network(expected[1:2, ], bipartite = TRUE))[, , 1], expected[1:2, ])
  expect_equal(anyDuplicated(y$actors), 0)
  expect_equal(as.array(dlspc_network(y, times = 1)), as.array(y))
  expect_input_error(read_quietly(rows, bipartite = TRUE, nodes = 1:3), "different ids")
})

test_that("actors may have no ties, enter and leave", {
  nodes <- data.frame(id = c("fair", "Ann", "Bo", "Cy", "Di", "dance"), mode = c(2, 1, 1, 1, 1, 2))
  y <- read_quietly(attendance_rows(), bipartite = TRUE, nodes = nodes)
  expect_equal(dimnames(y)[1:2], list(c("Ann", "Bo", "Cy", "Di"), c("fair", "dance")))
  expect_equal(y$nodes$mode, c(1, 1, 1, 1, 2, 2))
  rows <- attendance_rows()
  expect_input_error(read_quietly(rows, bipartite = TRUE, nodes = nodes[1]), "its mode")
  periods <- list(attendance()[1:2, , 1], attendance()[, , 2])
  later <- as.array(dlspc_network(periods, bipartite = TRUE))
  expect_true(all(is.na(later["Cy", , 1])))
  gone <- dlspc_network(attendance_rows(), bipartite = TRUE, absent = "unobserved")
  expect_true(all(is.na(as.array(gone)[, "dance", 2])))
})

test_that("a rectangle that may be something else is refused", {
  square <- toy_array()
  for (x in list(square[1:3, , ], aperm(square), cbind(1:6, c(2:6, 1), 1))) {
    expect_input_error(dlspc_network(x), "must be square.*bipartite = TRUE")
  }
})

test_that("a network too large for an exact fit is read by its ties, and refused one at once", {
  rows <- data.frame(from = paste0("a", 1:14000), to = paste0("b", rep_len(1:9000, 14000)))
  y <- read_quietly(rows, bipartite = TRUE)
  expect_equal(dim(y), c(14000, 9000, 1))
  expect_lt(c(object.size(y)), 1e7)
  expect_output(print(y), "14,000")
  expect_input_error(dlspc_fit(y, family = "gaussian"), "too large")
})

two_mode_network <- function(family = "gaussian", n = c(14, 9), ...) {
  dlspc_simulate(
    n, 4, 2,
    family = family, intercept = 1.5, Z.rho = 0.6, sender.var = 0.3, receiver.var = 0.3, ...,
    seed = 1
  )
}

test_that("covariates of two modes are matched by name, each side by itself", {
  y <- dlspc_network(attendance())
  w <- attendance()[3:1, 2:1, 1] + 1:6
  age <- c(Ann = 30, Bo = 40, Cy = 50)
  kind <- c(dance = "night", fair = "day")
  found <- parse_model(y ~ edgecov(w) + nodeocov(age) + nodeifactor(kind))$covariates
  expect_equal(found$edgecov.w[, , 1], w[3:1, 2:1])
  expect_equal(c(found$nodeocov.age), rep(c(30, 40, 50), 2))
  expect_equal(c(found$nodeifactor.kind.night), rep(1:0, each = 3))
  listed <- as.data.frame(as.table(w), responseName = "value")
  names(listed)[1:2] <- c("from", "to")
  expect_equal(parse_model(y ~ edgecov(listed))$covariates[[1]], found[[1]])
})

test_that("a two-mode fit has the likelihood of its cells, and recovers the truth", {
  w <- outer(1:30, 1:20, function(i, j) sin(i * j))
  y <- two_mode_network(n = c(30, 20), covariates = list(w = w), coefficients = 0.8, missing = 0.1)
  formula <- y ~ euclidean(G = 2, revert = TRUE) + intercept() + edgecov(w) + rsender() +
    rreceiver()
  fit <- brief_fit(formula, control = brief_control(150, 150))
  eta <- function(state) {
    centred <- w - mean(rep(w, 4)[!is.na(as.array(y))])
    vapply(1:4, function(t) {
      apart <- unname(as.matrix(stats::dist(state$Z[, , t]))[1:30, 31:50])
      slopes <- outer(0.5 / state$radii[1:30], 0.5 / state$radii[31:50], `+`)
      effects <- outer(state$sender[1:30], state$receiver[31:50], `+`)
      state$beta[[3]] + state$beta[[4]] * centred + effects - slopes * apart
    }, w)
  }
  draw <- chosen_draws(fit, 7)
  expected <- dnorm(as.array(y), eta(draw), sqrt(draw$dispersion), log = TRUE)
  expect_equal(fit$sample$lpY[7], sum(expected, na.rm = TRUE), tolerance = 1e-6)
  expect_gt(cor(c(fitted(fit)), c(eta(y$truth))), 0.97)
  expect_equal(coef(fit)[["edgecov.w"]], 0.8, tolerance = 0.1)
})

test_that("a default fit of two modes has every method, in any order of the actors", {
  y <- two_mode_network("bernoulli", missing = 0.1)
  fit <- auto_fit(y, G = 2)
  expect_true(has_term(fit$model, "rsender") && has_term(fit$model, "rreceiver"))
  expect_methods_work(fit)
  expect_plots_work(fit)
  expect_questions_answered(fit)
  expect_equal(sort(unique(points_of(plot(fit))$shape)), c(21, 22))
  turned <- auto_fit(as.array(y)[14:1, 9:1, ], G = 2)
  expect_equal(fitted(turned)[14:1, 9:1, ], fitted(fit))
  expect_input_error(gof(fit, GOF = ~reciprocity), "needs one mode")
  expect_input_error(brief_fit(y, control = dlspc_control(sampler = "gibbs")), "two modes")
})
