test_that("every time axis keeps the gaps between periods, and labels them where they lie", {
  fit <- small_fit("terms")
  expect_years <- function(picture, geom, years) {
    x <- sort(unique(layer_of(picture, geom)$x))
    expect_equal(x - x[1], years - years[1])
    axis <- ggplot2::ggplot_build(picture)$layout$panel_params[[1]]$x
    expect_equal(as.double(axis$get_labels()), axis$get_breaks() - x[1] + years[1])
    expect_drawn(picture)
  }
  years <- c(2001, 2002, 2003, 2006)
  forecast <- plot(dlspc_predict(fit, h = 2, nsim = 39, seed = 1))
  expect_years(forecast, "GeomLine", years)
  expect_equal(unique(layer_of(forecast, "GeomLinerange")$x), 7:8)
  expect_years(plot(fit, "periods"), "GeomLine", years)
  expect_years(plot(fit, dims = 1), "GeomPath", years)
  expect_years(plot(fit, "uncertainty", dims = 1), "GeomPolygon", years)
  expect_years(plot(gof(fit, GOF = ~density, nsim = 5, seed = 1)), "GeomLine", years)
  targets <- c(2002, 2003, 2005)
  scores <- unconverged(dlspc_backtest(
    plain_ties(times = 5),
    times = targets, control = brief_control(5, 5), seed = 1, auto = FALSE
  ))
  expect_years(plot(scores), "GeomLine", targets)
})

test_that("ticks keep their distance", {
  expect_equal(spaced_ticks(1:10, 4), c(1, 4, 7, 10))
  expect_equal(spaced_ticks(c(1, 2, 3, 19, 20), 5), c(1, 4))
  expect_equal(spaced_ticks(1, 5), 1)
})

test_that("long titles are broken between names, and lose nothing", {
  titles <- c("lp", "distance[Netherlands,United Kingdom,2005]", strrep("x", 30))
  expect_identical(
    wrap_title(titles, 22), c("lp", "distance[Netherlands,\nUnited Kingdom,2005]", titles[3])
  )
})

test_that("long names are cut in the middle, and leave room for the picture", {
  names <- c(paste(strrep("Ministry of ", 30), c("Trade", "Works")), letters[1:10])
  fit <- brief_fit(dlspc_network(unname(as.array(small_network())), nodes = names))
  shown <- ggplot2::layer_scales(plot(fit, what = "radii"))$y$labels
  cut <- paste0("Ministry of Ministr...of  ", c("Trade", "Works"))
  expect_setequal(shown, c(cut, letters[1:10]))
  expect_lte(max(nchar(layer_of(plot(fit), "GeomTextRepel")$label)), max_label_width)
})
