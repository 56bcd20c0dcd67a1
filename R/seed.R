# Seeds. One that the caller gives leaves R's generator alone.

# Without a seed, R's generator supplies it.
resolve_seed <- function(seed) {
  check_count(seed, min = -.Machine$integer.max, allow_null = TRUE) %||%
    sample.int(.Machine$integer.max, 1)
}

# sample.int(), leaving R's generator as it was.
seeded_sample <- function(n, size, seed) {
  state <- get0(".Random.seed", globalenv())
  on.exit(if (is.null(state)) {
    rm(".Random.seed", envir = globalenv())
  } else {
    assign(".Random.seed", state, globalenv()) # nolint: object_name_linter.
  })
  set.seed(seed)
  sample.int(n, size)
}
