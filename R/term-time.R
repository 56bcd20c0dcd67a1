# Terms that link one period to the next.

time_terms <- function() {
  list(
    periods = new_term("periods", over_time = TRUE, simulated = "periods.var"),
    memory = new_term(
      "memory",
      over_time = TRUE, check = check_observed_twice,
      simulated = c("memory", "memory.rho", "memory.share")
    )
  )
}

check_observed_twice <- function(model) {
  if (max(rowSums(!is.na(as.array(model$network)), dims = 2)) < 2) {
    abort_term("memory", "a pair that is observed twice, but the network has none")
  }
}

# The core makes memory() a coefficient of the previous tie, or else a correlation of the errors.
has_lag <- function(model) {
  "memory" %in% coefficient_names(model)
}

has_serial_errors <- function(model) {
  has_term(model, "memory") && !has_lag(model)
}
