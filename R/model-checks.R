# Checks that a model's covariates are complete and can be told apart.

covariate_matrix <- function(values, t) {
  values[, , min(t, dim(values)[3])]
}

observed_cells <- function(net, t) {
  !is.na(period_matrix(net, t))
}

observed_actors <- function(net, t) {
  cells <- observed_cells(net, t)
  rowSums(cells) + colSums(cells) > 0
}

# Refuses gaps in the cells that `needed(t)` marks, and puts zero in all other gaps and on the
# diagonal. Known values at unobserved ties stay, since those ties are still predicted.
usable_covariate <- function(values, term, net, needed = function(t) observed_cells(net, t)) {
  diagonal <- diagonal_cells(length(net$actors))
  for (slice in seq_len(dim(values)[3])) {
    period <- values[, , slice]
    period[diagonal] <- 0
    gaps <- which(!is.finite(period))
    for (t in if (is_time_varying(values)) slice else seq_along(net$times)) {
      if (length(gaps) > 0) check_no_gaps(period, gaps[needed(t)[gaps]], term, net, t)
    }
    period[gaps] <- 0
    values[, , slice] <- if (net$directed) period else symmetric_covariate(period, term, net)
  }
  values
}

check_no_gaps <- function(period, gaps, term, net, t) {
  if (length(gaps) > 0) {
    known <- is.finite(fill_diagonals(period, NA))
    unknown <- net$actors[rowSums(known) == 0 | colSums(known) == 0]
    abort_input(c(
      "{.field {term$name}} is {format(period[gaps[1]])} for the tie
       {describe_cell(gaps[1], net$actors, net$times[t])}.",
      x = "It lacks a finite value for {length(gaps)} tie{?s} at that time.",
      x = if (length(unknown) > 0) "It has none for {.val {some(unknown)}}.",
      i = "Check that it names every actor, pair and time; or leave those ties out of the network."
    ))
  }
}

symmetric_covariate <- function(period, term, net) {
  reversed <- t(period)
  at <- which(!agree(period, reversed))[1]
  if (!is.na(at)) {
    abort_input(c(
      "{.field {term$name}} must be symmetric, since the network is undirected.",
      x = "It is {period[at]} {describe_cell(at, net$actors)}, and {reversed[at]} the other way.",
      i = "Give each pair one value, or make the network with {.code directed = TRUE}.",
      i = if (term$kind == "edgecov") "To mirror a triangle, set {.code directed = FALSE} in
           {.fn edgecov}."
    ))
  }
  (period + reversed) / 2
}

# A covariate is refused if the other terms leave less than this share of its variance.
collinearity_tolerance <- 1e-10

check_identified <- function(model) {
  names <- names(model$covariates)
  if (length(names) == 0) {
    return(invisible())
  }
  scatter <- covariate_scatter(model)
  spread <- sqrt(diag(scatter$total))
  constant <- names[spread <= collinearity_tolerance * scatter$size]
  if (length(constant) > 0) {
    abort_input(c(
      "{.field {constant[1]}} is the same for every observed tie, so it has no effect to estimate.",
      i = "Leave it out."
    ))
  }
  correlation <- (if (model$periods) scatter$within else scatter$total) / outer(spread, spread)
  for (k in seq_along(names)) {
    earlier <- seq_len(k - 1)
    weights <- if (k > 1) solve(correlation[earlier, earlier], correlation[earlier, k])
    if (correlation[k, k] - sum(weights * correlation[earlier, k]) < collinearity_tolerance) {
      partners <- names[which(abs(c(weights, 0)) > sqrt(collinearity_tolerance))]
      abort_collinear(names[k], c(partners, if (model$periods) "periods()"))
    }
  }
}

abort_collinear <- function(name, partners) {
  abort_input(c(
    "{.field {name}} is collinear with {.field {partners}}, so their effects cannot be told apart.",
    i = "Leave one of them out."
  ))
}

# Over the observed ties: the covariates' sums of squares and products about each period's means
# (`within`) and about the overall means (`total`), and each one's root sum of squares (`size`).
covariate_scatter <- function(model) {
  within <- 0
  counts <- means <- NULL
  for (t in seq_along(model$network$times)) {
    cells <- which(observed_cells(model$network, t))
    if (length(cells) == 0) next
    columns <- lapply(model$covariates, function(values) covariate_matrix(values, t)[cells])
    centre <- vapply(columns, mean, 0)
    within <- within + crossprod(do.call(cbind, Map(`-`, columns, centre)))
    counts <- c(counts, length(cells))
    means <- rbind(means, centre)
  }
  if (is.null(counts)) abort_unobserved()
  between <- stats::cov.wt(means, counts, method = "ML")
  total <- within + between$cov * sum(counts)
  list(within = within, total = total, size = sqrt(diag(total) + between$center^2 * sum(counts)))
}

abort_unobserved <- function() {
  abort_input(c(
    "{.arg y} has no observed ties: every one is {.code NA}.",
    i = "Write pairs that have no tie as 0."
  ))
}
