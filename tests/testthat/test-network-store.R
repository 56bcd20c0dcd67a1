test_that("matrices are undirected only if all are symmetric", {
  values <- symmetric_toy_array()
  expect_false(dlspc_network(values)$directed)
  expect_true(dlspc_network(values, directed = TRUE)$directed)
  values["a1", "a2", 3] <- NA
  expect_true(dlspc_network(values)$directed)
  expect_input_error(dlspc_network(values, directed = FALSE), "not symmetric.*at time 2003")
})

test_that("a data frame that lists each pair once asks for `directed`", {
  ties <- data.frame(from = c("a", "c"), to = "b", weight = 2:3)
  expect_input_error(dlspc_network(ties), "Set `directed = TRUE`")
  values <- as.array(dlspc_network(ties, directed = FALSE))[, , 1]
  expect_identical(values, t(values))
  expect_identical(values["b", ], c(a = 2, b = NA, c = 3))
  names(ties)[1:2] <- c("exporter", "importer")
  expect_message(net <- dlspc_network(ties), "as directed")
  expect_true(net$directed)
})

test_that("an undirected pair may be listed both ways only with one value", {
  ties <- data.frame(from = c("a", "b"), to = c("b", "a"), weight = 2)
  expect_identical(c(as.array(dlspc_network(ties, directed = FALSE))), c(NA, 2, 2, NA))
  ties$weight[2] <- 0
  expect_input_error(dlspc_network(ties, directed = FALSE), "is 2, and its reverse is 0")
})

test_that("repeated and infinite ties are named", {
  expect_input_error(
    dlspc_network(toy_ties()[c(1:9, 5), ]),
    'from "a1" to "b" at time 2002 more than once.*aggregate'
  )
  expect_input_error(dlspc_network(replace(toy_array(), 2, Inf)), 'from "a2" to "a1" .* is Inf')
  expect_input_error(dlspc_network(transform(toy_ties(), weight = -Inf)), "is -Inf")
  expect_identical(as.array(dlspc_network(replace(toy_array(), 1, Inf))), toy_array())
  expect_false(any(is.nan(as.array(dlspc_network(replace(toy_array(), 2, NaN))))))
})

test_that("actor-periods without rows count as zeros, and are reported once", {
  gone <- toy_ties()[-8, ]
  messages <- capture_messages(net <- dlspc_network(gone))
  expect_length(messages, 1)
  expect_match(gsub("\\s+", " ", messages), '2 of 12 .* such as "a2" at time 2003.*`absent')
  expect_message(dlspc_network(gone), class = "dlspc_message_input")
  expect_identical(as.array(net)["a2", , "2003"], c(a1 = 0, a2 = NA, a10 = 0, b = 0))
  expect_silent(dlspc_network(net, directed = TRUE))
  expect_silent(dlspc_network(as.array(net)))
})

test_that("rows of NA mark an actor unobserved, and rows of 0 present", {
  known <- eu_trade
  known$value[known$year == 2007 & (known$exporter == "FI" | known$importer == "FI")] <- NA
  expect_message(dlspc_network(stats::na.omit(known)), "1 of 150")
  values <- as.array(expect_silent(dlspc_network(known)))
  expect_true(all(is.na(c(values["FI", , "2007"], values[, "FI", "2007"]))))
  known$value[is.na(known$value)] <- 0
  expect_silent(dlspc_network(known))
})

test_that("pairs that are listed both ways only at different times leave the direction open", {
  games <- data.frame(time = 1:2, from = c("a", "b"), to = c("b", "a"))
  expect_input_error(dlspc_network(games), "both ways at one time")
})
