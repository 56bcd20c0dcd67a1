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
