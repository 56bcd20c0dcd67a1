test_that("usual column names are recognised in any case, and others can be named", {
  ties <- stats::setNames(toy_ties(), c("WAVE", "Exporter", "IMPORTER", "Count"))
  expect_identical(as.array(dlspc_network(ties)), toy_array())
  names(ties) <- c("when", "p", "q", "usd")
  expect_identical(as.array(dlspc_network(ties, "when", "p", "q", "usd")), toy_array())
  expect_input_error(dlspc_network(ties), 'is `from`.*"when", "p", "q"')
  expect_input_error(dlspc_network(ties, from = "p", to = "q"), '"when" and "usd".*`time`')
})

test_that("ambiguous columns are listed", {
  expect_input_error(dlspc_network(cbind(toy_ties(), Wave = 1)), '`time`: "year" and "Wave"')
  expect_input_error(dlspc_network(cbind(toy_ties()[1:3], kg = 1, usd = 2)), '"kg" and "usd"')
  expect_input_error(dlspc_network(toy_ties(), time = "month"), "no such column")
  expect_input_error(dlspc_network(cbind(toy_ties()[1:3], usd = 2)), '"usd".*`value`')
})

test_that("the time and value columns may be left out", {
  first <- toy_ties()[1:4, ]
  expect_identical(as.array(dlspc_network(first[-1]))[, , 1], toy_array()[, , 1])
  expect_identical(as.array(dlspc_network(first[2:3]))[, , 1], (toy_array()[, , 1] > 0) + 0)
})

test_that("factors, stray spaces, numbers as text, empty rows and self-ties are handled", {
  ties <- rbind(toy_ties(), NA, list(NA, "", " ", NA), list(2001, "b", "b", 3))
  ties$sender <- factor(sub("b", " b\u00a0", ties$sender))
  ties$weight <- factor(ties$weight)
  ties$year <- as.character(ties$year)
  expect_message(net <- dlspc_network(ties), "1 self-tie")
  expect_identical(as.array(net), toy_array())
})

test_that("incomplete rows and text among the values are refused", {
  ties <- toy_ties()
  ties$receiver[3] <- NA
  expect_input_error(dlspc_network(ties), 'Row 3 .* "receiver"')
  ties <- toy_ties()
  ties$weight[2] <- "1,200"
  expect_input_error(dlspc_network(ties), '"1,200" in row 2')
  expect_input_error(dlspc_network(toy_ties()[0, ]), "no filled rows")
})

test_that("a Comtrade download is read once its rows are chosen", {
  flows <- shared_data("as_saved", "comtrade_indonesia_tobacco.csv")
  read <- function(rows, ...) {
    dlspc_network(rows, "Year", "Reporter", "Partner", "Trade.Value..US..", directed = TRUE, ...)
  }
  partners <- setdiff(c(flows$Reporter, flows$Partner), "World")
  expect_input_error(suppressMessages(read(flows, nodes = partners)), "more than once")
  expect_message(net <- read(flows[flows$Trade.Flow == "Export", ], nodes = partners), "World")
  expect_identical(as.array(net)["Indonesia", "Albania", "2017"], 47160)
})
