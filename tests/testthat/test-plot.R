test_that("every view draws for every kind of fit", {
  skip_on_cran()
  withr::local_pdf(NULL)
  for (name in c("minimal", "undirected", "terms", "hurdle", "named")) {
    for (what in views_of(small_fit(name))) {
      picture <- plot(small_fit(name), what)
      expect_silent(if (name %in% c("minimal", "named")) print(picture) else look_of(picture))
    }
  }
})

test_that("each argument changes the picture", {
  skip_on_cran()
  fit <- small_fit()
  actors <- fit$model$network$actors
  changes <- list(
    pmean = list(
      times = 2, actors = actors[1:5], dims = 2:1, paths = FALSE, labels = FALSE, pie = TRUE,
      circles = TRUE, edges = 3, edge.col = "red", plot.means = FALSE, plot.vars = TRUE,
      vertex.cex = 2, vertex.col = "red", cluster.col = 2:3, main = "a", xlab = "a", ylab = "a",
      xlim = c(-1, 1), ylim = c(-1, 1), zoom.on = actors[1], Z.ref = -fit$pmean$Z,
      regions = TRUE
    ),
    paths = list(times = 2:3),
    uncertainty = list(level = 0.5, rescale = FALSE),
    trace = list(which.vars = "lp"),
    distances = list(times = 1, compare = abs(small_covariate()), reorder = FALSE)
  )
  covered <- unlist(lapply(changes, names))
  expect_setequal(covered, setdiff(names(formals(plot.dlspc)), c("x", "what", "...")))
  for (what in names(changes)) {
    usual <- look_of(plot(fit, what))
    for (name in names(changes[[what]])) {
      changed <- look_of(do.call(plot, c(list(fit, what), changes[[what]][name])))
      expect_false(identical(changed, usual), label = name)
    }
  }
})

test_that("misspelt and idle arguments are reported", {
  fit <- small_fit()
  expect_input_error(plot(fit, lables = TRUE), "`lables` is not an argument.*`labels`")
  expect_input_error(plot(fit, "pmean", TRUE), "must be named")
  expect_input_error(plot(fit, "radius"), '`what` must be.*"radii"')
  expect_input_error(plot(fit, "radii", pie = TRUE), '`pie` has no effect with `what = "radii"`')
  expect_input_error(plot(fit, level = 0.5), "`level` has no effect")
  expect_input_error(plot(fit, pie = TRUE, vertex.col = "red"), "`pie` has no effect")
  expect_input_error(plot(fit, edges = FALSE, edge.col = 2), "`edge.col` has no effect")
  expect_input_error(plot(fit, dims = 1, circles = TRUE), "one dimension")
  expect_input_error(plot(small_fit("minimal"), paths = TRUE), "one time")
})

test_that("bad values are named", {
  fit <- small_fit()
  bad <- list(
    times = 99, actors = "{nobody}", dims = 3, paths = NA, labels = "nobody", pie = "yes",
    circles = "nobody", edges = -1, edge.col = "reddish", vertex.cex = 1:2, vertex.col = "age",
    cluster.col = "red", main = 1:2, xlim = c(1, 0), zoom.on = NA, Z.ref = diag(2)
  )
  for (name in names(bad)) {
    expect_input_error(do.call(plot, c(list(fit), bad[name])), paste0("`", name, "`"))
  }
  expect_input_error(plot(fit, 1e4), "`what` must be a whole number")
  expect_input_error(plot(fit, list(radii = 1)), "needs the positions")
})

test_that("a picture is the same each time and leaves the random state alone", {
  skip_if_not(capabilities("png"))
  fit <- small_fit()
  withr::local_seed(1)
  before <- .Random.seed
  first <- render_plot(plot(fit, pie = TRUE))
  expect_identical(.Random.seed, before)
  stats::runif(1)
  expect_identical(render_plot(plot(fit, pie = TRUE)), first)
})

test_that("any number of clusters gets distinct colours", {
  for (n in c(1, 8, 9, 40)) expect_length(unique(dlspc_palette(n)), n)
})
