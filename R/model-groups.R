# Groups of actors that no observed pair links. The data say nothing of where they lie from one
# another, so whatever a fit holds between them is its prior.

# For each actor, the number of its group.
linked_groups <- function(net) {
  group <- seq_along(net$actors)
  ends <- tie_ends(net)
  for (t in seq_along(net$times)) {
    seen <- observed_actors(net, t)
    # Every tie is in a column. Where most are observed, one row then joins the other columns.
    lines <- lapply(ends, function(actors) which(seen[actors]))
    for (k in seq_along(lines[[2]])) {
      if (length(unique(group[seen])) == 1) break
      group <- with_links(group, net, cbind(seq_along(ends[[1]]), lines[[2]][k], t))
      if (k == 1) group <- with_links(group, net, cbind(lines[[1]][1], seq_along(ends[[2]]), t))
    }
    if (all(group == group[1])) break
  }
  match(group, unique(group))
}

# Makes one group of the actors who have an observed tie in these `cells` of one row or column.
with_links <- function(group, net, cells) {
  cells <- cells[!is.na(tie_values(net, cells)), , drop = FALSE]
  joined <- group[c(cells[, 1], tie_ends(net)[[2]][cells[, 2]])]
  replace(group, group %in% joined, joined[1])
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
