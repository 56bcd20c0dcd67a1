# Hides a tenth of a panel's ties.

panels <- import("lib/panels")

# The `network` that is left with its array `shown`, and the `cells` and values `y` that are hidden.
hide_tenth <- function(network, seed) {
  ties <- as.array(network)
  observed <- which(!is.na(ties) & panels$distinct_cells(ties, network$directed))
  cells <- observed[seeded_sample(length(observed), length(observed) %/% 10, seed)]
  shown <- replace(ties, cells, NA)
  if (!network$directed) shown[is.na(aperm(shown, c(2, 1, 3)))] <- NA
  list(
    network = dlspc_network(shown, directed = network$directed, na.codes = NA),
    shown = shown, cells = cells, y = ties[cells]
  )
}
