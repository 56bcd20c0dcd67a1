deep <- brief_fit(
  small_network(d = 4, intercept = 1) ~ intercept() + euclidean(d = 4, G = 2),
  control = brief_control(20, 30)
)

places_of <- function(plot) unname(as.matrix(plot$data[c("x", "y")]))

caption_of <- function(plot) gsub("\\s+", " ", plot$labels$caption)

# Points all round a ball, which no plane shows well.
round_homes <- function() withr::with_seed(1, matrix(rnorm(200), 40) + 3)

test_that("a flat configuration is shown exactly, whichever way it lies", {
  flat <- round_homes()[, 1:2]
  homes <- cbind(flat, 0, 0) %*% qr.Q(qr(matrix(sin(1:16)^3, 4)))
  expect_equal(c(dist(mapped(homes, 1:40, fitted_plane(homes)))), c(dist(flat)))
})

test_that("a round one is laid out better than by principal axes, and moves are not stretched", {
  homes <- round_homes()
  plane <- fitted_plane(homes)
  layout <- mapped(homes, 1:40, plane)
  expect_gt(cor(dist(layout), dist(homes)), cor(dist(cmdscale(dist(homes))), dist(homes)) + 0.01)
  expect_equal(crossprod(plane$axes), diag(2))
  lined_up <- svd(crossprod(scale(homes, scale = FALSE), layout))
  expect_equal(plane$axes, lined_up$u %*% t(lined_up$v), tolerance = 1e-6)
})

test_that("actors in one spot stay there", {
  homes <- round_homes()[c(1, 1:9), ]
  layout <- mapped(homes, 1:10, fitted_plane(homes))
  expect_true(all(is.finite(layout)))
  expect_equal(layout[1, ], layout[2, ])
})

test_that("one projection serves all times, actors and views", {
  every <- places_of(plot(deep, times = 1:4))
  expect_equal(places_of(plot(deep, times = 2)), every[13:24, ])
  expect_equal(places_of(plot(deep, actors = c("3", "5"))), every[36 + c(3, 5), ])
  dots <- layer_of(plot(deep, "cloud", rescale = FALSE), "GeomPoint")
  expect_equal(rowMeans(matrix(dots$x, 12)), every[37:48, 1], tolerance = 1e-4)
})

test_that("the caption holds the map against the distances of the tables", {
  map <- plot(deep, times = 2)
  found <- cor(dist(places_of(map)), as.dist(dlspc_distances(deep)[, , 2]))
  expect_match(caption_of(map), sprintf("correlate %.2f with those in all 4", found))
  draw <- plot(deep, 3, dims = 2:3)
  found <- cor(dist(deep$sample$Z[3, , 2:3, 4]), dist(deep$sample$Z[3, , , 4]))
  expect_match(caption_of(draw), sprintf("correlate %.2f", found))
  expect_false(grepl("correlate", caption_of(plot(small_fit()))))
  expect_false(grepl("correlate", caption_of(plot(deep, actors = "3"))))
})

test_that("a unit on the map is a unit of eta", {
  fit <- small_fit("intercept")
  fit$pmean$radii[] <- 1 / 12
  eta <- predict(fit, type = "pmean", scale = "link")[, , 4]
  map <- plot(fit, circles = "1")
  expect_equal(c(dist(places_of(map))), coef(fit)[["(Intercept)"]] - eta[lower.tri(eta)])
  expect_equal(diff(range(layer_of(map, "GeomPath")$x)), 2)
  expect_match(map$labels$x, "dimension 1 \\(units of the ties\\)")
  expect_identical(plot(small_fit())$labels$x, "Latent dimension 1")
  expect_identical(eta_units(small_fit("undirected")$model), "log-odds")
  expect_identical(eta_units(small_fit("lagged")$model), "log counts")
})

test_that("`Z.ref` turns the map if it has two columns, and the space if it has d", {
  homes <- rowMeans(array(t(places_of(plot(deep, times = 1:4))), c(2, 12, 4)), dims = 2)
  turn <- matrix(c(0.6, 0.8, 0.8, -0.6), 2)
  turned <- plot(deep, Z.ref = 5 * t(homes) %*% turn)
  expect_equal(places_of(turned), places_of(plot(deep)) %*% turn, tolerance = 1e-5)
  reversed <- plot(deep, Z.ref = deep$pmean$Z[, 4:1, ])
  expect_equal(places_of(reversed), places_of(plot(deep, dims = 4:3)), tolerance = 1e-5)
  expect_input_error(plot(deep, Z.ref = diag(12)[, 1:3]), "`Z.ref`")
})

test_that("a projected map shades half of each position's posterior, unless told not to", {
  outline <- function(plot) layer_of(plot, "GeomPolygon")[c("x", "y")]
  expect_equal(outline(plot(deep)), outline(plot(deep, "uncertainty", level = 0.5)))
  expect_length(layers_of(plot(deep, regions = FALSE), "GeomPolygon"), 0)
  expect_length(layers_of(plot(small_fit()), "GeomPolygon"), 0)
  expect_length(layers_of(plot(small_fit(), regions = TRUE), "GeomPolygon"), 1)
  expect_input_error(plot(deep, "mkl", regions = TRUE), "`regions` has no effect")
})

test_that("the clusters' view has the map's axes", {
  diamonds <- layer_of(plot(deep), "GeomPoint", 2)
  expect_equal(layer_of(plot(deep, "clusters"), "GeomPoint")$x[1:4], c(diamonds$x, diamonds$y))
})
