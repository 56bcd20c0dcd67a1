# Reads and transforms a network's stored ties, one period at a time where that saves memory.

is_dense <- function(net) {
  !is.null(net$array)
}

period_matrix <- function(net, t) {
  if (!is_dense(net)) {
    return(tie_matrix(net$ties[[t]], net$present[, t], net))
  }
  structure(net$array[, , t], dim = dim(net$array)[1:2])
}

tie_matrix <- function(ties, present, net, unlisted = 0) {
  n <- length(present)
  ends <- tie_ends(net)
  values <- matrix(unlisted, length(ends[[1]]), length(ends[[2]]))
  column <- cell_receiver(ties$cell, n) - ends[[2]][1] + 1L
  values[cbind(cell_sender(ties$cell, n), column)] <- ties$value
  values[!present[ends[[1]]], ] <- NA
  values[, !present[ends[[2]]]] <- NA
  if (!has_two_modes(net)) values[diagonal_cells(n)] <- NA
  values
}

# Enough values from each period to judge the shape of their distribution.
tie_sample_size <- 10000
most_distinct <- 20

# Counts of `cells`, `observed` and `nonzero` ties (an undirected pair counts once); their `min`
# and `max`; whether all are `whole`, and if so their `distinct` values, or more than a few of
# them; and an evenly spread `sample` of those that are not zero.
tie_summary <- function(net) {
  periods <- lapply(seq_along(net$times), function(t) {
    values <- if (is_dense(net)) net$array[, , t] else net$ties[[t]]$value
    listed <- length(values)
    if (!is_dense(net)) listed <- possible_ties(net, net$present[, t, drop = FALSE])
    observed <- listed - sum(is.na(values))
    values <- values[which(values != 0)]
    count <- length(values)
    whole <- all(values == trunc(values))
    list(
      observed = observed, nonzero = as.double(count), whole = whole,
      distinct = if (whole) c(if (count < observed) 0, utils::head(unique(values), most_distinct)),
      limits = c(if (count > 0) c(min(values), max(values)), if (count < observed) 0),
      sample = values[seq(1, count, length.out = min(count, tie_sample_size))]
    )
  })
  found <- do.call(Map, c(c, periods))
  ways <- if (net$directed) 1 else 2
  limits <- range(found$limits %||% NA_real_)
  list(
    cells = possible_ties(net, matrix(TRUE, length(net$actors))) * length(net$times) / ways,
    observed = sum(found$observed) / ways,
    nonzero = sum(found$nonzero) / ways,
    min = limits[1], max = limits[2], whole = all(found$whole), sample = found$sample,
    distinct = if (all(found$whole)) sort(unique(found$distinct))
  )
}

is_binary <- function(ties) {
  ties$whole && ties$min >= 0 && ties$max <= 1
}

# The transforms that forecasts can undo.
known_transforms <- list(identity = identity, log = log, log1p = log1p)
inverse_transforms <- list(identity = identity, log = exp, log1p = expm1)

check_transform <- function(transform) {
  if (rlang::is_string(transform, names(known_transforms))) {
    return(known_transforms[[transform]])
  }
  if (!is.null(transform) && !is.function(transform)) {
    abort_argument("transform", "a function, such as log1p", transform)
  }
  transform %||% identity
}

transform_network <- function(net, transform) {
  if (identical(transform, identity)) {
    return(net)
  }
  if (identical(transform, log1p)) {
    net <- log1p_network(net)
    kind <- "log1p"
  } else {
    # Any other function may move zeros, or depend on all the values together.
    check_fit_size(
      net, "x",
      "Only {.fn log1p} keeps a network sparse. For ties of 0 or 1, set {.code value = FALSE}."
    )
    before <- as.array(net)
    net$ties <- net$present <- NULL
    net$array <- transform_observed(before, transform)
    kind <- transform_kind(before, net$array)
  }
  if (kind != "identity") net$transform <- if (net$transform == "identity") kind else "other"
  net
}

# log1p keeps zeros and takes each value alone, so the storage can stay as it is.
log1p_network <- function(net) {
  for (t in seq_along(net$times)) {
    if (is_dense(net)) {
      net$array[, , t] <- transform_observed(net$array[, , t], log1p)
    } else {
      net$ties[[t]]$value <- transform_observed(net$ties[[t]]$value, log1p)
    }
  }
  net
}

transform_observed <- function(values, transform) {
  observed <- which(!is.na(values))
  values[observed] <- apply_transform(values[observed], transform)
  values
}

apply_transform <- function(values, transform) {
  # Values that are not finite get the error below, in place of a warning about NaNs.
  result <- suppressWarnings(transform(values))
  if (!(is.numeric(result) || is.logical(result)) || length(result) != length(values)) {
    abort_input(c(
      "{.arg transform} must return one number for each value.",
      x = "Given {length(values)} value{?s}, it returned {describe_found(result)}."
    ))
  }
  bad <- which(!is.finite(result))[1]
  if (!is.na(bad)) {
    abort_input(c(
      "{.arg transform} must give finite values, but turns {values[bad]} into {result[bad]}.",
      i = if (values[bad] == 0) "Absent ties are 0. Use {.code transform = log1p} to keep them."
    ))
  }
  as.double(result)
}

# Goes by results, so that function(y) log(1 + y) is known for log1p.
transform_kind <- function(before, after) {
  spread <- seq(1, length(before), length.out = min(length(before), 100 * tie_sample_size))
  at <- c(which.min(before), which.max(before), spread)
  matches <- function(known) {
    isTRUE(all.equal(suppressWarnings(known(before[at])), after[at], tolerance = 1e-12))
  }
  c(names(Filter(matches, known_transforms)), "other")[1]
}
