test_that("a covariate may be missing only where the tie is", {
  km <- toy_covariate()
  yearly <- simplify2array(list(`2001` = km, `2002` = km, `2003` = km))
  expect_identical(parse_model(toy_network() ~ edgecov(yearly))$covariates[[1]][3, 2, 2], 49)
  yearly[3, 2, 2] <- NA
  expect_identical(parse_model(toy_network() ~ edgecov(yearly))$covariates[[1]][3, 2, 2], 0)
  misspelt <- `dimnames<-`(km, rep(list(c("a1", "a2", "a10", "bee")), 2))
  expect_input_error(parse_model(toy_network() ~ edgecov(misspelt)), 'none for "b"')
  km[3, 2] <- -Inf
  expect_input_error(parse_model(toy_network() ~ edgecov(km)), 'km is -Inf .* "a10" to "a2"')
  expect_length(parse_model(eu_trade ~ edgecov(log(eu_distances)))$covariates, 1)
})

test_that("constant and collinear covariates are named", {
  model <- function(formula) specify_model(formula, family = "poisson")
  net <- toy_network()
  km <- toy_covariate()
  flat <- 0 * km + 0.1
  miles <- km / 1.609 + 1e4
  trend <- matrix(1:3, 4, 3, byrow = TRUE, dimnames = dimnames(net)[2:3])
  expect_input_error(model(net ~ edgecov(flat)), "edgecov.flat is the same")
  expect_input_error(model(net ~ edgecov(0 * km)), "is the same")
  expect_input_error(
    model(net ~ edgecov(km) + nodematch("sex") + edgecov(miles)),
    "edgecov.miles is collinear with edgecov.km,"
  )
  expect_input_error(
    model(net ~ nodeocov("age") + nodeicov("age") + nodecov("age")),
    "nodecov.age is collinear with nodeocov.age and nodeicov.age"
  )
  expect_input_error(model(net ~ nodecov(trend) + periods()), "collinear with periods")
  expect_input_error(subset_model(model(net ~ nodecov(trend)), 1), "is the same")
})

test_that("an undirected network needs symmetric covariates", {
  km <- toy_covariate()
  expect_input_error(parse_model(symmetric_toy_array() ~ edgecov(km)), "km must be symmetric")
})
