# States and stacked draws, and subsets of them.

# Some rows of an array, or elements of a vector.
take_rows <- function(x, rows, drop = FALSE) {
  if (!is.array(x)) {
    return(x[rows])
  }
  taken <- do.call(`[`, c(list(x, rows), rep(list(TRUE), length(dim(x)) - 1), drop = FALSE))
  if (!drop) {
    return(taken)
  }
  if (is.matrix(x)) {
    stats::setNames(c(taken), colnames(x))
  } else {
    array(taken, dim(x)[-1], dimnames(x)[-1])
  }
}

# Whether arrays of these names are stored only for the draws in `Z.index`.
travels_with_positions <- function(names) {
  names == "Z" | endsWith(names, ".drift")
}

# The draws with these places among those whose positions were stored. `drop` makes one a state.
take_draws <- function(sample, places, drop = FALSE) {
  arrays <- sample[setdiff(names(sample), c("Z.index", watched_arrays))]
  thinned <- travels_with_positions(names(arrays))
  c(
    lapply(arrays[!thinned], take_rows, sample$Z.index[places], drop),
    lapply(arrays[thinned], take_rows, places, drop)
  )
}

# Draws with positions, spread evenly over the chains: at most `most`, and no more than make
# `cells` ties in all, unless that leaves fewer than `least`.
spread_draws <- function(fit, most = Inf, cells = Inf, least = 20) {
  stored <- length(fit$sample$Z.index)
  count <- min(stored, most, max(least, cells %/% prod(dim(fit$model$network))))
  even_draws(fit, count)
}

# Exactly `count` draws with positions. If fewer were stored, each is taken several times.
even_draws <- function(fit, count) {
  take_draws(fit$sample, floor((seq_len(count) - 0.5) * length(fit$sample$Z.index) / count) + 1)
}

# Rust goes round the draws again if there are fewer than `count`.
random_draws <- function(fit, count, seed) {
  stored <- length(fit$sample$Z.index)
  take_draws(fit$sample, seeded_sample(stored, min(count, stored), seed))
}

# A posterior mean uses as many draws as make this many ties, which takes about a second.
averaged_cells <- 2e8

point_estimates <- c(pmean = "pmean", mkl = "mkl", pmode = "mcmc.pmode", start = "start")

# The stacked draws, or the one state, that latentnet's `type` stands for.
chosen_draws <- function(fit, type) {
  if (is.list(type)) {
    return(completed_state(type, fit))
  }
  if (is.numeric(type)) {
    place <- match(check_count(type, max = length(fit$sample$lp)), fit$sample$Z.index)
    if (is.na(place)) {
      abort_input(c(
        "{.arg type} is {type}, but that draw's positions were not stored.",
        i = "Choose one of {.code fit$sample$Z.index}, or raise {.arg Z.memory} in
             {.fn dlspc_control}."
      ))
    }
    return(take_draws(fit$sample, place, drop = TRUE))
  }
  if (!rlang::is_string(type, c("post", names(point_estimates)))) {
    choices <- quoted_list(c("post", names(point_estimates)))
    abort_argument("type", paste0(choices, ", the number of a draw or a list"), type)
  }
  if (type == "post") {
    spread_draws(fit, cells = averaged_cells, least = examined_draws)
  } else if (type == "mkl" && is_sparse(fit$model)) {
    abort_input(c(
      "A sparse fit has no {.field mkl} estimate, which needs every pair.",
      i = "Use the posterior means, {.val pmean}."
    ))
  } else {
    fit[[point_estimates[[type]]]]
  }
}

centre_positions <- function(Z) {
  sweep(Z, 2, apply(Z, 2, mean))
}
