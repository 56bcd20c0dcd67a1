attribute_network <- function(group = c("b", "a", "c", "a"), age = c(30, 41, 25, 60)) {
  dlspc_network(toy_array(), nodes = data.frame(id = toy_nodes()$id, group, age))
}

# The values that the core is given for each of a formula's coefficients, at one time.
term_values <- function(formula, time = 1) {
  model <- parse_model(formula)
  values <- with_products(model$covariates, model$terms)
  used <- names(Filter(Negate(is_in_product), model$terms))
  lapply(values[used], function(x) fill_diagonals(unname(covariate_matrix(x, time)), 0))
}

pairwise <- function(x, combine) {
  fill_diagonals(outer(x, x, combine) + 0, 0)
}

test_that("a factor has a term for each category but the first", {
  y <- attribute_network()
  found <- term_values(y ~ nodefactor("group") + nodeifactor("group", levels = "a"))
  expect_equal(found, list(
    nodefactor.group.b = pairwise(c(1, 0, 0, 0), `+`),
    nodefactor.group.c = pairwise(c(0, 0, 1, 0), `+`),
    nodeifactor.group.a = pairwise(c(0, 1, 0, 1), function(sender, receiver) receiver)
  ))
  ordered <- attribute_network(factor(c("b", "a", "c", "a"), c("c", "unused", "b", "a")))
  found <- term_values(ordered ~ nodeofactor("group"))
  expect_named(found, c("nodeofactor.group.b", "nodeofactor.group.a"))
  expect_input_error(term_values(y ~ nodefactor("group", levels = 1:3)), "another to compare")
  expect_input_error(term_values(y ~ nodefactor("group", levels = "z")), "categories are")
})

test_that("categories that differ only in spelling are refused", {
  y <- attribute_network(c("Red", "red", "blue", "blue"))
  expect_input_error(term_values(y ~ nodematch("group")), "only in spelling")
})

test_that("an interaction is the product of its parts, and `*` adds those", {
  y <- attribute_network()
  found <- term_values(y ~ nodematch("group") * absdiff("age"))
  expect_named(found, c("nodematch.group", "absdiff.age", "nodematch.group:absdiff.age"))
  expect_equal(found[[3]], found[[1]] * found[[2]])
  expect_equal(term_values(y ~ nodematch("group"):absdiff("age")), found[3])
  expect_length(term_values(y ~ nodefactor("group"):absdiff("age")), 2)
  expect_input_error(term_values(y ~ absdiff("age"):rsender()), "cannot be part")
})

test_that("an interaction is recovered, forecast and written out", {
  w <- small_covariate()
  x <- stats::setNames(rep(0:1, 6), 1:12)
  y <- small_network(covariates = list(both = w * x), coefficients = 2)
  fit <- brief_fit(y ~ edgecov(w) * nodeocov(x))
  expect_lt(max(abs(coef(fit)[c("edgecov.w", "edgecov.w:nodeocov.x")] - c(0, 2))), 0.4)
  expect_equal(coef(brief_fit(formula(fit))), coef(fit))
  forecast <- dlspc_predict(fit, seed = 1)$Y[, , 1]
  expect_gt(cor(c(forecast), c(fitted(fit)[, , 4]), use = "complete.obs"), 0.97)
})

test_that("a missing attribute gives each tie its mean over the known values", {
  y <- attribute_network(c("b", "a", NA, "a"), c(30, 40, NA, 80))
  expect_message(match <- term_values(y ~ nodematch("group"))[[1]], "missing for 1 actor")
  expect_equal(match[3, ], c(1, 2, 0, 2) / 3)
  expect_equal(match[, 3], match[3, ])
  expect_equal(suppressMessages(term_values(y ~ nodeocov("age")))[[1]][3, 1], 50)
})

test_that("attributes in a table by actor and time change from period to period", {
  nodes <- expand.grid(id = toy_nodes()$id, year = 2003:2001, stringsAsFactors = FALSE)
  nodes$sex <- toy_nodes()$sex
  nodes$size <- seq_len(12)
  y <- read_quietly(toy_ties(), nodes = nodes)
  expect_equal(y$nodes$sex, toy_nodes()$sex)
  expect_equal(term_values(y ~ nodecov("size"), time = 1)[[1]], pairwise(9:12, `+`))
  expect_equal(term_values(y[2:3] ~ nodecov("size"), time = 2)[[1]], pairwise(1:4, `+`))
  expect_input_error(read_quietly(toy_ties(), nodes = nodes[c(1, 1:12), ]), "at most one row")
  nodes$year <- nodes$year + 10
  expect_input_error(read_quietly(toy_ties(), nodes = nodes), "none of the network's times")
})
