# Seeds. One that the caller gives leaves R's generator alone.

# Without a seed, R's generator supplies it.
resolve_seed <- function(seed) {
  check_count(seed, min = -.Machine$integer.max, allow_null = TRUE) %||%
    sample.int(.Machine$integer.max, 1)
}

# sample.int() under R's default generator, leaving the user's as it was.
seeded_sample <- function(n, size, seed) {
  state <- get0(".Random.seed", globalenv())
  kinds <- RNGkind()
  on.exit({
    # R warns whenever its old sampler is chosen.
    suppressWarnings(RNGkind(kinds[1], sample.kind = kinds[3]))
    if (is.null(state)) {
      rm(".Random.seed", envir = globalenv())
    } else {
      assign(".Random.seed", state, globalenv()) # nolint: object_name_linter.
    }
  })
  set.seed(seed, kind = "Mersenne-Twister", sample.kind = "Rejection")
  sample.int(n, size)
}
