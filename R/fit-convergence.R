# The table of diagnostics, and what is said when the chains have not converged.

cluster_variances <- c("Z.var", "Z.step.var")

# Rust names a quantity by its array in `sample` and its index there. The clusters' variances are
# followed actor by actor, since a spare cluster's label never settles.
diagnostics_table <- function(columns, sample) {
  table <- as.data.frame(columns)
  table[c("global", "ok")] <- lapply(table[c("global", "ok")], as.logical)
  by_actor <- table$parameter %in% cluster_variances
  label <- character(nrow(table))
  for (rows in split(seq_along(label), ifelse(by_actor, "radii", table$parameter))) {
    names <- colnames(sample[[if (by_actor[rows[1]]) "radii" else table$parameter[rows[1]]]])
    if (!is.null(names)) label[rows] <- paste0("[", names[table$index[rows]], "]")
  }
  variable <- paste0(ifelse(by_actor, "own.", ""), table$parameter, label)
  table <- cbind(variable, table)[order(match(table$parameter, table$parameter), table$index), ]
  rownames(table) <- NULL
  table
}

# The draws of the quantity in one row of the diagnostics.
diagnosed_draws <- function(fit, row) {
  parameter <- fit$diagnostics$parameter[row]
  index <- fit$diagnostics$index[row]
  values <- as.matrix(fit$sample[[parameter]])
  if (parameter %in% cluster_variances) {
    values[cbind(seq_len(nrow(values)), fit$sample$Z.K[, index])]
  } else {
    values[, index]
  }
}

# Plain sentences on what failed and why, for the warning and the summary.
convergence_faults <- function(fit) {
  table <- fit$diagnostics
  if (all(is.na(table$rhat))) {
    return(likely_cause(fit)$cause)
  }
  rhat <- table[which.max(table$rhat), ]
  ess <- table[which.min(table$ess), ]
  global <- table$variable[table$global & !table$ok & table$parameter != "lp"]
  c(
    sprintf(
      "%d of %d quantities fail. The worst R-hat is %.3f, for %s; the least ESS is %.0f, for %s.",
      sum(!table$ok), nrow(table), rhat$rhat, rhat$variable, ess$ess, ess$variable
    ),
    if (length(global) > 0) {
      paste0("They include ", abridge(global), ".")
    } else {
      "The coefficients have converged."
    },
    likely_cause(fit)$cause
  )
}

warn_if_unconverged <- function(fit) {
  if (!fit$converged) {
    faults <- convergence_faults(fit)
    warn_input(
      c(
        "The chains for G = {fit$model$G} have not converged after {big_number(fit$sweeps)} sweeps
         each, so the estimates cannot be trusted yet.",
        stats::setNames(sprintf("{faults[%d]}", seq_along(faults)), rep("x", length(faults))),
        i = "Run {.code update(fit)} to continue them, and see {.code mcmc.diagnostics(fit)}.",
        i = likely_cause(fit)$remedy
      ),
      class = "dlspc_warning_convergence"
    )
  } else if (!fit$search$confirmed) {
    inform_input(c(
      "The chains agree, but only {fit$search$found} of {fit$search$runs} searches ended in the best
       mode, so there may be others that no chain has visited.",
      i = "To check, fit again with another {.arg seed}, and {.fn merge} the two fits."
    ))
  }
}

# NA where there are too few draws to tell.
worst_mixing <- function(diagnostics) {
  list(max.rhat = -sort(-diagnostics$rhat)[1], min.ess = sort(diagnostics$ess)[1])
}

# `x` is a fit or its summary.
convergence_verdict <- function(x) {
  if (!x$converged) {
    return(paste(
      "The chains have NOT converged, so the estimates cannot be trusted yet.",
      "Continue them with update()."
    ))
  }
  worst <- worst_mixing(x$diagnostics)
  sprintf(
    "The chains have converged: the worst R-hat is %.3f and the least ESS is %.0f.",
    worst$max.rhat, worst$min.ess
  )
}
