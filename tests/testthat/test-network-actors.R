test_that("ids sort by their numbers, whatever their type", {
  ids <- c("b", "a10", "B2", "a2", "\u00e9", "Z")
  expect_identical(ids[natural_order(ids)], c("a2", "a10", "b", "B2", "Z", "\u00e9"))
  ties <- data.frame(from = c(100000, 9), to = c("9", "100000"))
  expect_identical(dlspc_network(ties)$actors, c("9", "100000"))
})

test_that("ids in two letter cases are one actor or two, as `nodes` says", {
  ties <- toy_ties()
  ties$sender[9] <- "B"
  expect_input_error(dlspc_network(ties), '"b" and "B" differ only in letter case.*`nodes`')
  expect_message(net <- dlspc_network(ties, nodes = toy_nodes()), 'Took "B" for "b"')
  expect_identical(as.array(net), toy_array())
  both <- as.array(suppressMessages(dlspc_network(ties, nodes = c(toy_nodes()$id, "B"))))
  expect_identical(both[c("b", "B"), "a1", "2003"], c(b = 0, B = 4))
})

test_that("isolates survive, and totals are dropped or warned of", {
  ties <- rbind(toy_ties(), list(2001, "a1", "World", 21))
  expect_warning(suppressMessages(dlspc_network(ties)), "World", class = "dlspc_warning_input")
  expect_message(
    expect_message(net <- dlspc_network(ties, nodes = c(toy_nodes()$id, "c")), "World"),
    '3 of 15 actor-periods, such as "c"'
  )
  expect_identical(as.array(net)[1:4, 1:4, ], toy_array())
  expect_true(all(as.array(net)["c", 1:4, ] == 0))
})

test_that("unusable `nodes` are refused", {
  expect_input_error(dlspc_network(toy_ties(), nodes = c("b", "b ")), "more than once")
  expect_input_error(dlspc_network(toy_ties(), nodes = c("b", NA)), "has no name")
  expect_input_error(dlspc_network(toy_ties(), nodes = 1:4), "none of the actors")
  expect_input_error(dlspc_network(toy_ties(), nodes = list("b")), "`nodes` must be")
})

test_that("actors with no row in a period can be unobserved there", {
  ties <- toy_ties()[-6, ]
  expect_message(zero <- dlspc_network(ties), 'absent\\s+=\\s+"unobserved"')
  expected <- as.array(zero)
  expected["a2", , "2002"] <- expected[, "a2", "2002"] <- NA
  net <- expect_silent(dlspc_network(ties, absent = "unobserved"))
  expect_identical(as.array(net), expected)
  expect_equal(tie_summary(net)$observed, sum(!is.na(expected)))
  expect_input_error(dlspc_network(toy_array(), absent = "unobserved"), "for a data frame")
  expect_input_error(dlspc_network(ties, absent = NA), "`absent`")
})

test_that("repeated ids in `nodes` point to its first column", {
  nodes <- data.frame(toy_nodes()[-1], row.names = toy_nodes()$id)
  expect_input_error(dlspc_network(toy_array(), nodes = nodes), "first column.*rownames")
})
