test_that("changes and their intervals are those of the draws", {
  fit <- small_fit("terms")
  moves <- dlspc_movement(fit, 2002, 2006, level = 0.8)
  expect_equal(nrow(moves), choose(12, 2))
  for (row in c(1, 30)) {
    apart <- fit$sample$Z[, moves$from[row], , ] - fit$sample$Z[, moves$to[row], , ]
    distances <- sqrt(apply(apart^2, c(1, 3), sum))
    change <- distances[, "2006"] - distances[, "2002"]
    expect_equal(moves$change[row], mean(change))
    expect_equal(moves$p.closer[row], mean(change < 0))
    expect_equal(moves$before[row], mean(distances[, "2002"]))
    covered <- change >= moves$lower[row] & change <= moves$upper[row]
    expect_equal(mean(covered), 0.8, tolerance = 0.05)
  }
})

test_that("the mover, its direction and its time are found", {
  moves <- dlspc_movement(changing_fit())
  claims <- moves[moves$credible & moves$from == "1", ]
  expect_equal(nrow(claims), 15)
  expect_equal(claims$change < 0, as.integer(claims$to) > 8)
  expect_equal(sign(claims$effect), -sign(claims$change))
  expect_equal(unique(claims$when), 3)
  expect_equal(
    summary(moves)[1, c("actor", "closer", "apart", "when")],
    data.frame(actor = "1", closer = 8, apart = 7, when = 3)
  )
  expect_output(print(moves), "claims held below 5%")
  expect_equal(nrow(layer_of(plot(moves, most = 5), "GeomPointrange")), 5)
  expect_equal(nrow(layer_of(plot(moves, actors = "2"), "GeomPointrange")), 15)
  expect_drawn(plot(moves, "actors"))
})

test_that("nothing is claimed where nobody moves", {
  y <- dlspc_simulate(20, 4, 1, Z.step.var = 1e-14, seed = 1)
  moves <- dlspc_movement(brief_fit(y, control = brief_control(200, 200)))
  expect_false(any(moves$credible))
  expect_equal(nrow(summary(moves)), 0)
  expect_drawn(plot(moves))
  expect_input_error(plot(moves, "actors"), "No actor moved")
})

test_that("nothing is claimed of an actor who is unobserved at either time", {
  ties <- as.array(changing_network())
  ties[1, , 4] <- ties[, 1, 4] <- NA
  moves <- dlspc_movement(changing_fit(ties))
  expect_false(any(moves$credible[moves$from == "1" | moves$to == "1"]))
})

test_that("the periods must be in order", {
  expect_input_error(dlspc_movement(small_fit(), 3, 2), "before")
  expect_input_error(dlspc_movement(small_fit("minimal")), "two periods")
})

test_that("distances and fitted values have the intervals of their draws", {
  fit <- small_fit()
  found <- dlspc_distances(fit, times = 2, level = 0.8)
  draws <- sqrt(rowSums((fit$sample$Z[, 1, , 2] - fit$sample$Z[, 2, , 2])^2))
  covered <- function(x, found, t) mean(x >= found$lower[1, 2, t] & x <= found$upper[1, 2, t])
  expect_equal(found$estimate, dlspc_distances(fit, times = 2))
  expect_equal(covered(draws, found, 1), 0.8, tolerance = 0.05)
  eta <- rowSums(fit$sample$beta * (1 - draws / fit$sample$radii[, 2:1]))
  expect_equal(covered(eta, fitted(fit, level = 0.8), 2), 0.8, tolerance = 0.05)
  expect_input_error(predict(fit, type = "mkl", level = 0.9), "whole posterior")
})
