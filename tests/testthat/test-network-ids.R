cycle_of <- function(ids, ...) {
  read_quietly(data.frame(from = ids, to = ids[c(seq_along(ids)[-1], 1)]), directed = TRUE, ...)
}

test_that("long numbers keep every digit, or are refused", {
  expect_identical(
    cycle_of(c(4e15 + 1, 4e15 + 2, 7))$actors, c("7", "4000000000000001", "4000000000000002")
  )
  expect_input_error(cycle_of(c(2^53, 2^60, 7)), "lost digits.*colClasses")
  expect_input_error(cycle_of(c("1.23457E+11", "5", "7")), "lost digits")
  expect_input_error(cycle_of(c(0.3, 0.1 + 0.2, 7)), "lost digits")
  skip_if_not_installed("bit64")
  long <- c("9000000000000000001", "9000000000000000002", "9000000000000000003")
  expect_identical(cycle_of(bit64::as.integer64(long))$actors, long)
  expect_identical(cycle_of(long, nodes = bit64::as.integer64(rev(long)))$actors, rev(long))
})

test_that("a round number is one actor as a number, as text and as a factor", {
  ties <- data.frame(from = c(1e5, 2e6, 3), to = factor(c(2e6, 3, 1e5)))
  expect_identical(dlspc_network(ties, directed = TRUE)$actors, c("3", "100000", "2000000"))
})

test_that("accents match in every encoding, and are not dropped", {
  composed <- "Zo\u00e9"
  unmarked <- rawToChar(charToRaw(composed))
  forms <- c(composed, "Zoe\u0301", iconv(composed, "UTF-8", "latin1"), unmarked, "\ufeffZo\u00e9")
  ties <- data.frame(time = seq_along(forms), from = forms, to = "Zoe")
  expect_identical(dlspc_network(ties, directed = TRUE)$actors, c("Zoe", composed))
  withr::local_locale(LC_CTYPE = "C")
  expect_identical(dlspc_network(ties, directed = TRUE)$actors, c("Zoe", composed))
})

test_that("text in the wrong encoding is refused", {
  garbled <- `Encoding<-`(rawToChar(as.raw(c(0x5a, 0xe9))), "UTF-8")
  expect_input_error(cycle_of(c(garbled, "b", "c")), "Z<e9>.*fileEncoding")
})

test_that("ids that look alike are one actor or two, as `nodes` says", {
  alike <- list(
    c("007", "7"), c("Inc", "Inc."), c("\u00c9va", "\u00e9va"), c("New York", "New\u00a0York")
  )
  for (ids in alike) {
    ties <- data.frame(time = 1:2, from = ids, to = "z")
    read <- function(...) read_quietly(ties, directed = TRUE, ...)
    expect_input_error(read(), "differ only in.*`nodes`")
    expect_identical(as.data.frame(read(nodes = c(ids, "z")))$from, ids)
    expect_identical(as.data.frame(read(nodes = c(ids[1], "z")))$from, ids[c(1, 1)])
  }
})

test_that("a matrix that has two look-alikes keeps both, and waves do not merge them", {
  named <- function(ids) matrix(c(0, 1, 2, 0), 2, dimnames = list(ids, ids))
  expect_identical(dlspc_network(named(c("a", "A")))$actors, c("a", "A"))
  expect_input_error(dlspc_network(list(named(c("a", "b")), named(c("A", "b")))), "letter case")
})
