test_that("no column that may hold the values is dropped or taken unasked", {
  bare <- toy_ties()[1:3]
  spare <- list(
    1:9, paste0("$", 1:9), paste0(1:9, ",5"), rep_len(c("yes", "no"), 9), as.list(1:9),
    factor(rep_len(c("weak", "strong"), 9)), as.difftime(1:9, units = "mins"), 1:9 > 4
  )
  for (column in spare) {
    bare$extra <- column
    expect_input_error(dlspc_network(bare), '"extra".*`value = FALSE`')
    expect_input_error(dlspc_fit(bare), "`response = FALSE`")
    expect_identical(max(as.array(dlspc_network(bare, value = FALSE)), na.rm = TRUE), 1)
  }
})

test_that("remarks and empty columns are passed over", {
  bare <- toy_ties()[1:3]
  noted <- cbind(bare, sender_name = letters[1:9], kind = "advice", X = NA)
  expect_identical(as.array(dlspc_network(noted)), as.array(dlspc_network(bare)))
})

test_that("rarer names count only where no usual one does", {
  ties <- stats::setNames(toy_ties(), c("timestamp", "from", "to", "amount"))
  expect_identical(as.array(dlspc_network(ties)), toy_array())
  ties$amount <- as.difftime(ties$amount, units = "mins")
  expect_identical(as.array(dlspc_network(ties)), toy_array())
  expect_identical(as.array(dlspc_network(cbind(toy_ties(), n = 1, timestamp = 1:9))), toy_array())
})

test_that("a time under another name is neither dropped nor taken for the value", {
  ties <- stats::setNames(toy_ties(), c("round", "from", "to", "weight"))
  expect_input_error(dlspc_network(ties), '"round".*the time.*`time = FALSE`')
  expect_input_error(dlspc_network(ties[1:3]), "the time or the value")
  first <- cbind(ties[1:4, -1], km = 4:1)
  expect_identical(as.array(dlspc_network(first))[, , 1], toy_array()[, , 1])
  expect_input_error(dlspc_network(cbind(first, signed = 2001:2004)), '"signed".*the time')
})

test_that("files that were read wrongly are refused with the cause", {
  read <- function(...) dlspc_network(utils::read.csv(text = c(...), check.names = FALSE))
  expect_input_error(read("from;to", "a;b"), "one column.*`sep`")
  expect_input_error(read("My survey,,", "time,from,to", "1,a,b"), "`skip`")
  expect_input_error(read("from,to", "a,b", "from,to", "b,a"), "Row 2 .* repeats the header")
  expect_input_error(read("from,to,value,value", "a,b,1,2"), "More than one column")
})

test_that("a list in which no sender receives is not read as one mode unasked", {
  visits <- data.frame(from = c("a", "a", "b", "c"), to = c("E1", "E2", "E1", "E2"))
  expect_input_error(dlspc_network(visits, directed = FALSE), "two-mode.*`bipartite = FALSE`")
  expect_length(dlspc_network(visits, directed = FALSE, bipartite = FALSE)$actors, 5)
  expect_equal(dim(dlspc_network(visits, bipartite = TRUE)), c(3, 2, 1))
})
