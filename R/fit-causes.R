# Why chains fail to converge.

wider_model_advice <- paste(
  "The wider model gives actors room to pass each other. `auto = TRUE` fits it where the ties",
  "demand it, and help(\"dlspc-auto\") lists its terms."
)

trace_advice <- "See how they differ with plot(fit, what = \"trace\")."

convergence_causes <- list(
  few = list(
    cause = "There are too few draws to tell how the chains mix."
  ),
  sparse = list(
    cause = paste(
      "Both distance coefficients are pressed against zero: even the closest pairs have weaker",
      "ties than this model can give them."
    ),
    remedy = "Add intercept() to the formula, which lets them be weaker."
  ),
  short = list(
    cause = "The run was short, so more sweeps may be all that it needs."
  ),
  clusters = list(
    cause = "The positions have converged, but the ties leave the clusters open.",
    remedy = "Try a smaller `G`."
  ),
  slow = list(
    cause = "The chains nearly agree but move slowly, so more sweeps should be enough."
  ),
  apart = list(
    cause = "The chains disagree, or move too slowly for a run of this length.",
    remedy = trace_advice
  ),
  partitions = list(
    cause = paste(
      "The chains have settled on different partitions: the ties support more than one way to",
      "form this many clusters, and no chain passes between them."
    ),
    remedy = "With `G = 1` the other results need no partition."
  ),
  persistence = list(
    cause = paste(
      "The chains disagree on how long moves last: the ties have both fleeting and lasting",
      "changes, and the paths can follow either."
    ),
    remedy = trace_advice
  ),
  memory = list(
    cause = paste(
      "The persistent errors of memory() can take over the positions' work, which leaves the",
      "positions open."
    ),
    remedy = wider_model_advice
  ),
  places = list(
    cause = paste(
      "The search confirmed its best mode, yet the chains disagree: the ties probably fit some",
      "actors almost as well in other places, between which the chains seldom move."
    ),
    remedy = wider_model_advice
  ),
  modes = list(
    cause = paste(
      "The posterior has many modes: the search did not confirm its best, and the chains do not",
      "travel freely between them. The ties leave the layout of some actors open."
    ),
    remedy = wider_model_advice
  )
)

# Chains that each mix, yet disagree this much, are in different modes.
rival_mode_rhat <- 1.1

# With fewer sweeps than this, chains within one mode may disagree as much.
telling_sweeps <- c(hmc = 2000, sparse = 2000, gibbs = 200000)

# One chain in four that keeps apart from the others gives an R-hat of about 1.5.
parted_rhat <- 1.4

# The likeliest `cause` of a failure, and any `remedy` other than running on.
likely_cause <- function(fit) {
  model <- fit$model
  table <- fit$diagnostics
  failing <- setdiff(table$parameter[!table$ok], "lp")
  of_clusters <- c(parameters_in_role(model, "clusters"), "together")
  rhat <- worst_mixing(table)$max.rhat
  may_run_on <- !is_stalled(fit)
  name <- if (is.na(rhat)) {
    "few"
  } else if (!is_wide(model) && is_too_sparse(fit)) {
    "sparse"
  } else if (may_run_on && fit$sweeps < telling_sweeps[[fit$control$sampler]]) {
    "short"
  } else if (model$G > 1 && length(failing) > 0 && all(failing %in% of_clusters)) {
    "clusters"
  } else if (may_run_on && rhat <= rival_mode_rhat) {
    "slow"
  } else {
    kind_of_modes(fit)
  }
  convergence_causes[[name]]
}

kind_of_modes <- function(fit) {
  parted <- fit$diagnostics$parameter[which(fit$diagnostics$rhat > parted_rhat)]
  if (!is_wide(fit$model)) {
    if (has_serial_errors(fit$model)) "memory" else if (fit$search$confirmed) "places" else "modes"
  } else if ("Z.rho" %in% parted) {
    "persistence"
  } else if ("together" %in% parted) {
    "partitions"
  } else {
    "apart"
  }
}

# Without an intercept, two actors in one spot have the sum of two positive coefficients as their
# linear predictor.
is_too_sparse <- function(fit) {
  family_of(fit$model)$support != "real" && sum(fit$pmean$beta[1:2]) < 0.1
}

# Notes on a finished run whether more sweeps would be wasted. They would if the core gave up on it,
# or if it continued a fit by half as much again, and the least ESS hardly grew.
mark_stalled <- function(fit, draft) {
  ess <- worst_mixing(fit$diagnostics)$min.ess
  telling <- fit$sweeps > max(telling_sweeps[[fit$control$sampler]], 1.5 * draft$sweeps)
  no_gain <- (is_stalled(draft) || telling) &&
    isTRUE(ess < min(fit$run$needed.ess, 1.2 * (draft$run$ess %||% 0)))
  fit$run$stalled <- if (fit$run$hopeless || no_gain) TRUE
  fit$run[c("ess", "hopeless", "needed.ess")] <- NULL
  fit
}

is_stalled <- function(fit) {
  isTRUE(fit$run$stalled)
}
