test_that("euclidean() sets d and G, as in latentnet", {
  clusters <- 3
  expect_identical(parse_model(sampson ~ euclidean(1, clusters), 1)[c("d", "G")], list(
    d = 1L, G = 3L
  ))
  expect_identical(parse_model(sampson ~ euclidean(d = 2, G = 0))$G, 1L)
  expect_identical(parse_model(sampson ~ euclidean(d = 2), G = 4)$G, 4L)
  expect_identical(parse_model(sampson ~ 1)$d, 2L)
  expect_input_error(parse_model(sampson ~ euclidean(2, 3), G = 2), "one place only")
})

test_that("terms come in one order, and the formula lets go of its environment", {
  w <- toy_covariate()
  model <- parse_model(toy_network() ~ memory() + nodecov("age") + (rreceiver + edgecov(w)))
  expect_named(model$terms, c("nodecov.age", "edgecov.w", "rreceiver", "memory"))
  expect_identical(environment(model$formula), globalenv())
})

test_that("the user's own objects may share a term's name", {
  memory <- toy_covariate()
  expect_named(parse_model(toy_network() ~ edgecov(memory) + memory())$covariates, "edgecov.memory")
})

test_that("malformed formulas are refused", {
  expect_input_error(parse_model(~ euclidean(2)), "no left side")
  expect_input_error(parse_model(sampson ~ triangles), "unknown term, `triangles`")
  expect_input_error(parse_model(sampson ~ memory() / periods()), "unknown term")
  expect_input_error(parse_model(sampson ~ euclidean(2) - 1), "cannot drop the intercept")
  expect_input_error(parse_model(sampson ~ -1 + euclidean(2)), "cannot drop the intercept")
  expect_input_error(parse_model(sampson ~ memory() + memory()), "more than once")
  expect_input_error(parse_model(sampson ~ euclidean(2, var = 1)), "unused argument")
  expect_input_error(parse_model(sampson ~ edgecov(no_such_thing)), "Cannot evaluate")
})

test_that("an attribute's bare name gets the advice to quote it", {
  y <- toy_network()
  expect_input_error(parse_model(y ~ nodematch(sex)), 'in quotes: "sex"')
  expect_false(grepl("quotes", conditionMessage(expect_error(parse_model(y ~ edgecov(sex))))))
})
