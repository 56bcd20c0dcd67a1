test_that("plain data give the paper's model", {
  model <- parse_model(toy_ties(), G = 2, d = 3)
  expect_identical(model[c("d", "G", "formula")], list(d = 3L, G = 2L, formula = NULL))
  expect_length(model$covariates, 0)
  expect_length(model$terms, 0)
  expect_input_error(parse_model(toy_ties(), G = 5), "`G` must be .* to 4, not 5")
  expect_input_error(parse_model(toy_ties(), d = -1), "`d` must be")
})

test_that("`response` names the values", {
  model <- parse_model(cbind(toy_ties(), kg = 2) ~ euclidean(2), response = "kg")
  expect_identical(max(as.array(model$network), na.rm = TRUE), 2)
})

test_that("terms must suit the network", {
  undirected <- toy_network(symmetric_toy_array())
  expect_named(parse_model(undirected ~ rsociality())$terms, "rsociality")
  expect_input_error(parse_model(undirected ~ rsender()), "`rsender\\(\\)` needs directed")
  expect_input_error(parse_model(undirected ~ nodeicov("age")), "nodeicov.* needs directed")
  expect_input_error(parse_model(toy_network()[1] ~ memory()), "two or more periods")
})

test_that("future covariates are carried on, given, or held out", {
  km <- toy_covariate()
  gdp <- matrix(sqrt(1:20), 4, dimnames = list(toy_nodes()$id, 2001:2005))
  model <- specify_model(toy_network() ~ edgecov(km) + nodeocov(gdp), family = "poisson")

  future <- future_covariates(model, 2, list(gdp = gdp))
  expect_identical(future$edgecov.km, model$covariates$edgecov.km)
  expect_identical(future$nodeocov.gdp["a2", "b", ], gdp["a2", 4:5])
  unnamed <- `colnames<-`(gdp[, 4:5], NULL)
  expect_identical(future_covariates(model, 2, list(nodeocov.gdp = unnamed)), future)
  expect_input_error(future_covariates(model, 1), 'future values.*"2004".*"gdp"')
  expect_input_error(future_covariates(model, 3, list(gdp = gdp)), "is NA .* at time 2006")
  expect_input_error(future_covariates(model, 1, list(gnp = gdp)), '"gnp", which the model')
  expect_input_error(future_covariates(model, 1, gdp), "`newdata` must be a list")

  early <- subset_model(model, 1:2)
  expect_identical(early$network$times, c("2001", "2002"))
  expect_identical(dim(early$covariates$nodeocov.gdp), c(4L, 4L, 2L))
  expect_identical(
    future_covariates(early, 1)$nodeocov.gdp,
    model$covariates$nodeocov.gdp[, , 3, drop = FALSE]
  )
  expect_input_error(future_covariates(early, 2), "future values")
})

test_that("memory() needs a pair that is observed twice", {
  once <- toy_array()
  once[, , -2] <- NA
  expect_input_error(specify_model(once ~ memory()), "observed twice")
})

test_that("rsociality() adds one effect to what a directed actor sends and receives", {
  fit <- brief_fit(small_network() ~ rsociality())
  link <- function(effects) {
    state <- utils::modifyList(fit$pmean, list(sociality = effects))
    unname(predict(fit, type = state, scale = "link")[, , 1])
  }
  effects <- 1:12 / 10
  expected <- fill_diagonals(outer(effects, effects, `+`), NA)
  expect_equal(link(effects) - link(0 * effects), expected, tolerance = 1e-4)
})
