# Groups of actors that no observed pair links. The data say nothing of where they lie from one
# another, so whatever a fit holds between them is its prior.

# For each actor, the number of its group.
linked_groups <- function(net) {
  group <- seq_along(net$actors)
  ends <- tie_ends(net)
  for (t in seq_along(net$times)) {
    seen <- observed_actors(net, t)
    for (column in which(seen[ends[[2]]])) {
      if (length(unique(group[seen])) == 1) break
      observed <- !is.na(tie_values(net, cbind(ends[[1]], column, t)))
      group[group %in% group[which(observed)]] <- group[ends[[2]][column]]
    }
    if (all(group == group[1])) break
  }
  match(group, unique(group))
}

warn_if_unlinked <- function(net) {
  group <- linked_groups(net)
  sizes <- tabulate(group)
  if (length(sizes) > 1 && max(sizes) > 1) {
    warn_input(
      c(
        "No observed pair links {.val {some(net$actors[group != which.max(sizes)])}} to the other
         actors: the network falls into {length(sizes)} groups.",
        x = "Where the groups lie from one another comes from the prior alone, so distances, fitted
             values and forecasts between them are {.code NA}.",
        i = "Fit each group by itself, with {.arg nodes} in {.fn dlspc_network}. If pairs across
             groups were seen to have no tie, write them as 0."
      ),
      class = "dlspc_warning_unlinked"
    )
  }
}

# Puts NA between groups, in an array whose senders and receivers come first, or after its `draws`.
# `ends` is as tie_ends() gives it.
blank_unlinked <- function(values, group, ends, draws = 1) {
  if (max(group) > 1 && length(values) > 0) {
    values[rep(outer(group[ends[[1]]], group[ends[[2]]], `!=`), each = draws)] <- NA
  }
  values
}
