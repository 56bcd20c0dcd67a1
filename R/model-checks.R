# Checks that a model's covariates are complete and can be told apart.

covariate_matrix <- function(values, t) {
  array(values[, , min(t, dim(values)[3])], dim(values)[1:2], dimnames(values)[1:2])
}

observed_cells <- function(net, t) {
  !is.na(period_matrix(net, t))
}

# Refuses gaps in the cells that `needed(t)` marks, and puts zero in all other gaps and on the
# diagonal. Known values at unobserved ties stay, since those ties are still predicted.
usable_covariate <- function(values, term, net, needed = function(t) observed_cells(net, t)) {
  for (slice in seq_len(dim(values)[3])) {
    period <- fill_self_ties(covariate_matrix(values, slice), net, 0)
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
    known <- is.finite(fill_self_ties(period, net))
    unknown <- union(rownames(net)[rowSums(known) == 0], colnames(net)[colSums(known) == 0])
    abort_input(c(
      "{.field {term$name}} is {format(period[gaps[1]])} for the tie
       {describe_tie(gaps[1], net, net$times[t])}.",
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
      i = if (!kind_of(term)$of_actors && !isFALSE(term$directed)) {
        "To mirror a triangle, set {.code directed = FALSE} in {.fn {term$kind}}."
      }
    ))
  }
  (period + reversed) / 2
}

# NULL, or a `covariate` that is constant or a combination of its `partners`.
collinearity <- function(model) {
  if (length(model$covariates) > 0) rust("collinearity", model = bridge_model(model), threads = 1)
}

is_identified <- function(model) {
  is.null(collinearity(model))
}

check_identified <- function(model) {
  found <- collinearity(model)
  if (is.null(found)) {
    return(invisible())
  }
  if (is.null(found$partners)) {
    abort_input(c(
      "{.field {found$covariate}} is the same for every observed tie, so it has no effect to
       estimate.",
      i = "Leave it out."
    ))
  }
  if (has_term(model, "periods")) found$partners <- c(found$partners, "periods()")
  abort_input(c(
    "{.field {found$covariate}} is collinear with {.field {found$partners}}, so their effects cannot
     be told apart.",
    i = "Leave one of them out."
  ))
}
