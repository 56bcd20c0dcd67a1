test_that("the default shows the last mean positions, clusters, radii and paths", {
  fit <- small_fit()
  picture <- plot(fit)
  points <- points_of(picture)
  places <- order(fit$pmean$Z[, 1, 4])
  expect_equal(cbind(points$x, points$y), unname(fit$pmean$Z[places, , 4]))
  expect_equal(points$fill, dlspc_palette(2)[fit$pmean$Z.K[places]])
  expect_equal(points$shape, dlspc_shapes(2)[fit$pmean$Z.K[places]])
  expect_equal(stats::cor(log(points$size), log(fit$pmean$radii[places])), 1)
  paths <- layer_of(picture, "GeomPath")
  expect_equal(paths$y[paths$group == 3], unname(fit$pmean$Z[3, 2, ]))
  expect_equal(layer_of(picture, "GeomPoint", 2)$x, unname(fit$pmean$Z.mean[, 1]))
  expect_equal(picture$coordinates$ratio, 1)
})

test_that("`what` chooses the state", {
  fit <- small_fit("hurdle")
  shown <- function(what) points_of(plot(fit, what, dims = c(3, 1)))$x
  last <- function(Z) sort(unname(Z[, 3, 4]))
  expect_equal(shown("mkl"), last(fit$mkl$Z))
  expect_equal(shown("pmode"), last(fit$mcmc.pmode$Z))
  expect_equal(shown("start"), last(fit$start$Z))
  expect_equal(shown(2), last(fit$sample$Z[2, , , ]))
  expect_equal(shown(list(Z = 2 * fit$mkl$Z[12:1, , ])), last(2 * fit$mkl$Z))
})

test_that("times are chosen by label, and one dimension is drawn against time", {
  fit <- small_fit("terms")
  points <- points_of(plot(fit, times = c(2006, 2002)))
  expect_equal(points$x, c(apply(fit$pmean$Z[, 1, c("2002", "2006")], 2, sort)))
  paths <- layer_of(plot(fit, dims = 2), "GeomPath")
  expect_equal(paths$x[paths$group == 5], c(1, 2, 3, 6))
  expect_equal(paths$y[paths$group == 5], unname(fit$pmean$Z[5, 2, ]))
  arrows <- do.call(rbind, layers_of(plot(fit, "paths", times = 2002:2003), "GeomPath"))
  expect_equal(sort(arrows$x), sort(fit$pmean$Z[, 1, 2:3]))
})

test_that("`Z.ref` turns and reflects without scaling", {
  fit <- small_fit()
  turn <- matrix(c(0.6, 0.8, 0.8, -0.6), 2)
  turned <- array(apply(fit$pmean$Z, 3, `%*%`, turn), dim(fit$pmean$Z))
  picture <- plot(fit, Z.ref = 100 * turned + 7)
  expect_equal(points_of(picture)$x, sort(turned[, 1, 4]))
  expect_equal(layer_of(picture, "GeomPoint", 2)$y, unname(fit$pmean$Z.mean %*% turn)[, 2])
})

test_that("labels choose or rename actors, and stay text", {
  fit <- small_fit("named")
  expect_setequal(labels_of(plot(fit)), fit$model$network$actors)
  expect_setequal(labels_of(plot(fit, labels = c("{x}", "alpha[1]"))), c("{x}", "alpha[1]"))
  expect_equal(labels_of(plot(fit, labels = c(A = "first"))), "first")
  text <- layer_of(plot(fit, labels = 101:112), "GeomTextRepel")
  expect_equal(text$x_orig[text$label == "103"], fit$pmean$Z[3, 1, 2])
  expect_length(layers_of(plot(fit, labels = FALSE), "GeomTextRepel"), 0)
})

test_that("a crowd gets few labels, and a zoom only those in view", {
  fit <- brief_fit(dlspc_simulate(70, 1, 1, seed = 1), control = brief_control(5, 5))
  expect_setequal(labels_of(plot(fit)), names(sort(-fit$pmean$radii))[1:20])
  edge <- stats::median(fit$pmean$Z[, 1, 1])
  shown <- labels_of(plot(fit, xlim = c(edge, 1), labels = TRUE))
  expect_setequal(shown, names(which(fit$pmean$Z[, 1, 1] > edge)))
})

test_that("a node attribute gives colours and labels", {
  fit <- brief_fit(sampson, G = 2)
  fills <- points_of(plot(fit, vertex.col = "faction"))$fill
  factions <- factor(sampson$nodes$faction)[order(fit$pmean$Z[, 1, 3])]
  expect_equal(fills, dlspc_palette(3)[factions])
  expect_setequal(labels_of(plot(fit, labels = "faction")), levels(factions))
  expect_equal(nrow(layer_of(plot(fit, edges = TRUE), "GeomSegment")), 56)
})

test_that("pies, circles and spreads have the fit's sizes", {
  fit <- small_fit()
  slices <- layer_of(plot(fit, pie = TRUE), "GeomSlice")
  first <- slices$fill == dlspc_palette(2)[1]
  expect_equal(sum((slices$to - slices$from)[first]), sum(fit$pmean$Z.pZK[, 1]))
  ring <- function(...) layer_of(plot(fit, paths = FALSE, ...), "GeomPath")
  circle <- ring(circles = fit$model$network$actors[2])
  expect_equal(range(circle$x), fit$pmean$Z[2, 1, 4] + c(-1, 1) * fit$pmean$radii[[2]])
  spreads <- ring(plot.vars = TRUE)
  expect_equal(diff(range(spreads$y[spreads$group == 2])), 2 * sqrt(fit$pmean$Z.var[[2]]))
})

test_that("the strongest tie runs from its sender, and unobserved ties are not drawn", {
  fit <- small_fit("terms")
  y <- as.array(fit$model$network)[, , 4]
  ends <- which(y == max(y, na.rm = TRUE), arr.ind = TRUE)
  tie <- layer_of(plot(fit, edges = 1), "GeomSegment")
  expect_equal(c(tie$x, tie$xend), unname(fit$pmean$Z[c(ends), 1, 4]))
  fit <- small_fit("undirected")
  ties <- layer_of(plot(fit, edges = TRUE), "GeomSegment")
  expect_equal(nrow(ties), sum(as.array(fit$model$network)[, , 4], na.rm = TRUE) / 2)
})

test_that("a lone actor gets a frame, and a title may be plotmath", {
  fit <- small_fit("lagged")
  picture <- plot(fit, actors = 1:12 == 3, paths = FALSE, main = quote(beta[1]))
  expect_equal(mean(picture$coordinates$limits$x), fit$pmean$Z[3, 1, 4])
  expect_gt(diff(picture$coordinates$limits$x), 0)
  expect_identical(picture$labels$title, quote(beta[1]))
})

test_that("labels start away from their neighbours and inside the panel", {
  points <- data.frame(x = c(50, 53, 99), y = 50, size = 2, label = c("left", "right", "edge"))
  offsets <- free_spots(points, 3, 1, list(c(0, 100), c(0, 100)))
  expect_equal(sign(offsets[, 1]), c(-1, 1, -1))
})

test_that("a map's caption dates the clusters' means, and owns up to unconverged chains", {
  fit <- small_fit()
  caption <- function(fit) gsub("\n", " ", plot(fit)$labels$caption)
  expect_match(caption(fit), "cluster means at time 1.*not converged")
  expect_false(grepl("converged|Hollow", caption(replace(fit, "converged", TRUE))))
})

test_that("actors with no observed tie are hollow at that time only", {
  fit <- small_fit()
  ties <- as.array(fit$model$network)
  ties[3, , 4] <- ties[, 3, 4] <- ties[5, , 4] <- ties[, , 2] <- NA
  fit$model$network <- dlspc_network(ties)
  picture <- plot(fit, times = c(1, 4))
  hollow <- layer_of(picture, "GeomPoint", 2)
  expect_equal(hollow$x, fit$pmean$Z[3, 1, 4])
  expect_equal(hollow$fill, "white")
  expect_equal(nrow(points_of(picture)), 23)
  expect_match(picture$labels$caption, "Hollow")
  expect_drawn(plot(fit, times = 2))
  expect_drawn(plot(fit, times = 2, pie = TRUE))
})

test_that("one huge circle does not shrink the map, unless it is asked for", {
  fit <- small_fit()
  fit$pmean$radii[1] <- 100
  width <- function(circles) diff(plot(fit, circles = circles)$coordinates$limits$x)
  expect_lt(width(TRUE), 2)
  expect_gt(width("1"), 200)
})

test_that("tangled paths are fainter, and long labels smaller", {
  fit <- small_fit()
  alpha <- function(Z) layer_of(plot(fit, list(Z = Z)), "GeomPath")$alpha[1]
  still <- fit$pmean$Z[, , c(1, 1, 1, 1)]
  jumping <- array(rep(c(-1, 1), each = 24), dim(still)) + unname(still)
  expect_lt(alpha(jumping), alpha(unname(still)))
  size <- function(labels) layer_of(plot(fit, labels = labels), "GeomTextRepel")$size[1]
  expect_lt(size(strrep(letters[1:12], 30)), size(letters[1:12]))
})
