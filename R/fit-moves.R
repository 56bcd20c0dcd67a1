# What the sampler's moves have done, and what is said of trajectories that diverged.

# One table of `moves` from several, any of which may be NULL.
total_moves <- function(tables) {
  rows <- do.call(rbind, tables)
  if (NROW(rows) > 0) {
    totals <- rowsum(rows[-1], rows$move, reorder = FALSE)
    data.frame(move = rownames(totals), totals, row.names = NULL)
  }
}

# A trajectory that diverges is rejected, so a few do no harm. More may mark a region that the
# chains seldom enter.
harmful_divergence <- 0.01

# The number of `trajectories`, of those that were `divergent`, and whether that is `harmful`.
divergences <- function(fit) {
  own <- fit$moves[fit$moves$move %in% c("hamiltonian", "wide_hamiltonian"), ]
  found <- list(trajectories = sum(own$proposed), divergent = sum(own$divergent))
  c(found, harmful = found$divergent > harmful_divergence * found$trajectories)
}

# NULL if there were no trajectories.
divergence_verdict <- function(found) {
  if (found$trajectories == 0) {
    return(NULL)
  }
  paste0(
    if (found$divergent == 0) "None" else big_number(found$divergent), " of ",
    big_number(found$trajectories), " trajectories diverged",
    if (found$harmful) {
      sprintf(
        " (%s), so the chains may seldom visit some part of the posterior",
        percent_label(found$divergent / found$trajectories, 2)
      )
    } else if (found$divergent > 0) {
      ", which is too few to matter"
    },
    "."
  )
}

warn_if_divergent <- function(found) {
  if (found$harmful) {
    warn_input(
      c(
        "{divergence_verdict(found)}",
        i = "Fit again with another {.arg seed} and a longer {.arg burnin}, and compare."
      ),
      class = c("dlspc_warning_divergence", "dlspc_warning_convergence")
    )
  }
}
