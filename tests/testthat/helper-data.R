# A table from the real panels, which are not part of the package.
shared_data <- function(panel, file = "edges.csv") {
  folder <- Sys.getenv("DLSPC_DATA")
  skip_if(folder == "", "DLSPC_DATA is not set")
  utils::read.csv(file.path(folder, panel, file))
}

expect_input_error <- function(object, regexp) {
  error <- expect_error({{ object }}, class = "dlspc_error_input")
  expect_match(gsub("\\s+", " ", conditionMessage(error)), regexp)
}

# Four actors at three times, with a strong sender, zeros and one unobserved tie.
toy_ties <- function() {
  data.frame(
    year = c(2001, 2001, 2001, 2001, 2002, 2002, 2002, 2003, 2003),
    sender = c("a1", "a1", "a1", "a2", "a1", "a10", "b", "a2", "b"),
    receiver = c("a2", "a10", "b", "a1", "b", "a2", "a10", "a10", "a1"),
    weight = c(5, 7, 9, 1, 8, NA, 2, 3, 4)
  )
}

toy_array <- function() {
  actors <- c("a1", "a2", "a10", "b")
  ties <- toy_ties()
  values <- array(0, c(4, 4, 3), list(actors, actors, 2001:2003))
  values[cbind(ties$sender, ties$receiver, ties$year)] <- ties$weight
  values[cbind(1:4, 1:4, rep(1:3, each = 4))] <- NA
  values
}

toy_matrices <- function(values = toy_array()) {
  lapply(asplit(values, 3), function(period) replace(period, diag(nrow(period)) == 1, 0))
}

symmetric_toy_array <- function() {
  toy_array() + aperm(toy_array(), c(2, 1, 3))
}

toy_nodes <- function() {
  data.frame(id = c("a1", "a2", "a10", "b"), sex = c("f", "m", "f", "m"), age = c(30, 41, 25, 60))
}

toy_network <- function(values = toy_array()) {
  dlspc_network(values, nodes = toy_nodes())
}

# An asymmetric covariate of pairs.
toy_covariate <- function() {
  matrix((1:16)^2, 4, dimnames = dimnames(toy_array())[1:2])
}

# Reads without the messages on how the data were understood.
read_quietly <- function(...) {
  suppressMessages(dlspc_network(...), classes = "dlspc_message_input")
}

# The ties that are not zero, as text such as "2001 a b 5".
tie_lines <- function(net) {
  do.call(paste, as.data.frame(net))
}
