# Cuts a networkDynamic object into one network for each period.
#
# Spells and windows are matrices of onsets and termini. Each holds its onset and not its terminus,
# so one of length zero is an instant.

read_dynamic <- function(x, how) {
  rlang::check_installed("networkDynamic", "to read networkDynamic objects.")
  if (!is.null(how[["times"]]) && !is.numeric(how[["times"]])) {
    abort_argument("times", "numeric for a networkDynamic object", how[["times"]])
  }
  whole <- graph_parts(x, how)
  whole$ids <- whole$ids %||% as.character(seq_len(whole$size))
  # An attribute that changes is stored with ".active" after its name.
  attributes <- stats::setNames(whole$edges, sub("[.]active$", "", names(whole$edges)))
  attributes <- attributes[!duplicated(names(attributes))]
  value <- find_measures(attributes, replace(how, "time", FALSE), "edge attribute")$value
  ties <- dynamic_ties(x, whole, value)
  windows <- dynamic_windows(x, ties$spells, how)
  check_read_size(whole$size, nrow(windows), FALSE, how$arg)
  report_missed_spells(ties$spells, windows, how)

  binned <- !is.null(how[["period"]])
  parts <- lapply(seq_len(nrow(windows)), function(t) {
    values <- window_values(ties, windows[t, ], binned, how$arg)
    dynamic_slice(x, whole, values, windows[t, ])
  })
  panel <- graphs_panel(stats::setNames(parts, time_labels(windows[, 1])), "value", how)
  panel$input <- list(class = "networkDynamic", single = FALSE, value = value)
  panel$actors <- whole$ids
  panel$distances <- is_distance_name(value)
  if (binned) panel$repeats <- "mirrored"
  panel
}

# The edges' `spells`, with the edge in a third column; and their `fixed` values, or their `changes`
# (spells with the value in a fourth), if they have either.
dynamic_ties <- function(x, whole, value) {
  stack <- function(spells) {
    edge <- rep(seq_along(spells), vapply(spells, NROW, 0L))
    cbind(do.call(rbind, c(list(matrix(0, 0, 2)), spells)), edge)
  }
  activity <- lapply(statnet_edge_values(x, "active"), function(spells) {
    if (is.matrix(spells)) spells[spells[, 1] < Inf, , drop = FALSE] else cbind(-Inf, Inf)
  })
  ties <- list(spells = stack(activity))
  history <- if (!is.null(value)) whole$edges[[paste0(value, ".active")]]
  if (!is.null(history)) {
    history[!vapply(history, is.list, NA)] <- list(list(NULL, NULL))
    values <- as_numbers(unlist(lapply(history, `[[`, 1)), value)
    ties$changes <- cbind(stack(lapply(history, `[[`, 2)), values)
  } else if (!is.null(value)) {
    ties$fixed <- as_numbers(whole$edges[[value]], value)
  }
  ties
}

overlaps <- function(spells, window) {
  (spells[, 1] < window[2] & spells[, 2] > window[1]) | spells[, 1] == window[1]
}

# The `edge`s that are active in a window, and the `value` of each.
window_values <- function(ties, window, binned, arg) {
  active <- ties$spells[overlaps(ties$spells, window), 3]
  edge <- unique(active)
  if (is.null(ties$changes)) {
    count <- if (binned) tabulate(match(active, edge), length(edge)) else rep(1, length(edge))
    return(list(edge = edge, value = ties$fixed[edge] %||% count))
  }
  changes <- ties$changes[overlaps(ties$changes, window), , drop = FALSE]
  if (!binned && anyDuplicated(changes[, 3])) {
    abort_input(c(
      "A tie of {.arg {arg}} has more than one value in the period from {window[1]}.",
      i = "Sum them with {.arg period}, or give instants to look at in {.arg times}."
    ))
  }
  sums <- sum_repeats(list(cell = changes[, 3], value = changes[, 4]))
  list(edge = edge, value = sums$value[match(edge, sums$cell)])
}

# The graph_parts() of one window, among the vertices that are active in it.
dynamic_slice <- function(x, whole, values, window) {
  present <- which(networkDynamic::is.active(x, window[1], window[2], v = seq_len(whole$size)))
  ends <- matrix(match(whole$ends[values$edge, ], present), ncol = 2)
  kept <- !is.na(rowSums(ends))
  names <- unique(sub("[.]active$", "", names(whole$vertices)))
  vertices <- lapply(rlang::set_names(names), function(name) {
    networkDynamic::get.vertex.attribute.active(
      x, name, window[1], window[2],
      rule = "earliest", unlist = FALSE
    )
  })
  list(
    ids = whole$ids[present], size = length(present), directed = whole$directed,
    receives = whole$receives[present],
    ends = ends[kept, , drop = FALSE], unobserved = whole$unobserved[values$edge][kept],
    edges = list(value = values$value[kept]),
    vertices = lapply(vertices, function(values) simplest(values)[present])
  )
}

dynamic_windows <- function(x, spells, how) {
  if (is.null(how[["period"]]) && !is.null(how[["times"]])) {
    return(cbind(how[["times"]], how[["times"]]))
  }
  declared <- network::get.network.attribute(x, "net.obs.period")
  observed <- do.call(rbind, c(list(matrix(0, 0, 2)), declared$observations))
  changes <- networkDynamic::get.change.times(
    x,
    vertex.attribute.activity = FALSE, network.attribute.activity = FALSE
  )
  if (!any(is.finite(c(changes, observed)))) {
    abort_input(c(
      "{.arg {how$arg}} does not say when it was observed.",
      i = "Give the instants to look at in {.arg times}."
    ))
  }
  step <- declared$time.increment
  if (!is.null(how[["period"]])) {
    grid_windows(changes, observed, spells, how[["period"]])
  } else if (is_number(step) && step > 0 && nrow(observed) > 0) {
    step_windows(observed, step, changes)
  } else if (are_waves(observed, changes)) {
    observed
  } else if (nrow(spells) > 0 && all(spells[, 1] == spells[, 2])) {
    instants <- sort(unique(spells[, 1]))
    rows <- tabulate(match(spells[, 1], instants))
    refuse_events(time_labels(instants), rows, network::network.size(x), how$arg)
    cbind(instants, instants)
  } else {
    step <- spell_step(c(changes, observed)) %||% abort_no_period(how$arg)
    grid_windows(changes, observed, spells, step)
  }
}

# Windows of observation are waves if nothing changes within any.
are_waves <- function(observed, changes) {
  still <- function(t) !any(changes > observed[t, 1] & changes < observed[t, 2])
  nrow(observed) > 1 && all(vapply(seq_len(nrow(observed)), still, NA))
}

# Steps through each window of observation. One without an end stops after the last change.
step_windows <- function(observed, step, changes) {
  known <- range(changes, observed, finite = TRUE)
  observed[observed == -Inf] <- known[1]
  observed[observed == Inf] <- known[2] + step
  counts <- pmax(1, ceiling(signif((observed[, 2] - observed[, 1]) / step, 12)))
  onsets <- rep(observed[, 1], counts) + step * (sequence(counts) - 1)
  signif(cbind(onsets, onsets + step), 15)
}

# The bins in which the network was observed, or something began.
grid_windows <- function(changes, observed, spells, period) {
  known <- range(changes, observed, finite = TRUE)
  breaks <- new_bins(c(changes, observed), period)$breaks
  windows <- cbind(utils::head(breaks, -1), breaks[-1])
  if (nrow(observed) == 0) observed <- rbind(known)
  seen <- rbind(pmin(observed, known[2]), spells[, c(1, 1), drop = FALSE])
  windows[apply(windows, 1, function(window) any(overlaps(seen, window))), , drop = FALSE]
}

report_missed_spells <- function(spells, windows, how) {
  missed <- spells[spells[, 2] > -Inf, , drop = FALSE]
  for (t in seq_len(nrow(windows))) {
    missed <- missed[!overlaps(missed, windows[t, ]), , drop = FALSE]
  }
  if (nrow(missed) > 0 && is.null(how[["times"]])) {
    abort_input(c(
      "{.arg {how$arg}} has {nrow(missed)} spell{?s} outside the periods that it declares, such as
       one at {missed[1, 1]}.",
      i = "Bin all its spells with {.arg period} in {.fn dlspc_network}, or give instants to look at
           in {.arg times}."
    ))
  }
  if (nrow(missed) > 0) {
    inform_input(c(
      "Dropped {nrow(missed)} spell{?s} that {?is/are} not active at any of {.arg times}.",
      i = "To count every spell, give {.arg period}."
    ))
  }
}
