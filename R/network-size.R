# The limits on a network's size.

# These keep work on every pair within a large machine's memory.
max_actors <- 5000
max_cells <- 1e9
fit_bytes_per_cell <- 40

has_room_for_pairs <- function(net) {
  length(net$actors) <= max_actors && prod(lengths(dimnames.dlspc_network(net))) <= max_cells
}

check_size <- function(n, periods, pairs = as.double(n)^2, arg = "x", advice = NULL) {
  check_two_actors(n, arg)
  cells <- pairs * periods
  if (n > max_actors || cells > max_cells) {
    abort_input(c(
      "{.arg {arg}} is too large: it has {big_number(n)} actors at {periods} time{?s}.",
      x = "A fit would need about {big_number(signif(cells * fit_bytes_per_cell / 1e9, 2))} GB of
           memory.",
      i = "The limit is {big_number(max_actors)} actors and {big_number(max_cells)} cells (senders
           times receivers times periods).",
      i = "Choose fewer with {.arg nodes} or {.arg times}, or merge periods.",
      i = advice
    ))
  }
}

check_two_actors <- function(n, arg) {
  if (n < 2) abort_input("{.arg {arg}} must have at least 2 actors, but has {n}.")
}

check_fit_size <- function(net, arg, advice = NULL) {
  sizes <- lengths(dimnames.dlspc_network(net))
  check_size(length(net$actors), sizes[3], prod(sizes[1:2]), arg, advice)
}

# For a network that is stored by its ties. The first keeps a cell's index within an integer.
max_read_actors <- 46000
max_actor_times <- 1e8

check_read_size <- function(n, periods, dense, arg) {
  check_two_actors(n, arg)
  if (dense) {
    check_size(n, periods, arg = arg)
  } else if (n > max_read_actors || as.double(n) * periods > max_actor_times) {
    abort_input(c(
      "{.arg {arg}} is too large: it has {big_number(n)} actors at {big_number(periods)} times.",
      i = "The limit is {big_number(max_read_actors)} actors, and {big_number(max_actor_times)}
           actors times periods.",
      i = "Choose fewer with {.arg nodes} or {.arg times}, or merge periods."
    ))
  }
}
