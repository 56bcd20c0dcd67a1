# The table of diagnostics, and what is said when the chains have not converged.

# Rust names a quantity by its array in `sample` and its index there. The clusters' variances are
# followed actor by actor, since a spare cluster's label never settles.
diagnostics_table <- function(columns, sample) {
  table <- as.data.frame(columns)
  table[c("global", "ok")] <- lapply(table[c("global", "ok")], as.logical)
  by_actor <- table$parameter %in% c("Z.var", "Z.step.var")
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
  if (parameter %in% c("Z.var", "Z.step.var")) {
    values[cbind(seq_len(nrow(values)), fit$sample$Z.K[, index])]
  } else {
    values[, index]
  }
}

# Chains that each mix, yet disagree this much, are in different modes.
rival_mode_rhat <- 1.1

# With fewer sweeps than this, chains within one mode may disagree as much.
telling_sweeps <- c(hmc = 2000, gibbs = 200000)

# Plain sentences on what failed and why, for the warning and the summary.
convergence_faults <- function(fit) {
  table <- fit$diagnostics
  if (all(is.na(table$rhat))) {
    return("There are too few draws to tell how the chains mix.")
  }
  rhat <- table[which.max(table$rhat), ]
  ess <- table[which.min(table$ess), ]
  global <- table$variable[table$global & !table$ok & table$parameter != "lp"]
  c(
    sprintf(
      "%d of %d quantities fail. The worst R-hat is %.3f, for %s; the least ESS is %.0f, for %s.",
      sum(!table$ok), nrow(table), rhat$rhat, rhat$variable, ess$ess, ess$variable
    ),
    if (length(global) == 0) {
      "The coefficients have converged; some actors' positions, radii or clusters have not."
    } else {
      paste0("They include ", abridge(global), ".")
    },
    mixing_fault(fit, rhat$rhat),
    sparsity_fault(fit)
  )
}

mixing_fault <- function(fit, rhat) {
  if (fit$sweeps < telling_sweeps[[fit$control$sampler]]) {
    "The run was short, so more sweeps may be all that it needs."
  } else if (rhat > rival_mode_rhat && !fit$search$confirmed) {
    sprintf(
      paste(
        "The posterior has many modes (%d of %d searches ended in the best), and the chains do",
        "not travel freely between them: the ties leave the layout of some actors open."
      ),
      fit$search$found, fit$search$runs
    )
  }
}

# The two coefficients are positive, so two actors in one spot have a linear predictor above zero.
sparsity_fault <- function(fit) {
  if (family_support[[fit$model$family]] != "real" && sum(fit$pmean$beta[1:2]) < 0.1) {
    paste(
      "Both distance coefficients are pressed against zero: even the closest pairs have weaker",
      "ties than this model can give them. Longer periods would suit it better."
    )
  }
}

warn_if_unconverged <- function(fit) {
  if (fit$converged) {
    if (!fit$search$confirmed) {
      inform_input(
        "The chains agree, but only {fit$search$found} of {fit$search$runs} searches ended in the
         best mode, so there may be others that no chain has visited."
      )
    }
    return(invisible(fit))
  }
  faults <- convergence_faults(fit)
  warn_input(
    c(
      "The chains for G = {fit$model$G} have not converged after {big_number(fit$sweeps)} sweeps
       each, so the estimates cannot be trusted yet.",
      stats::setNames(sprintf("{faults[%d]}", seq_along(faults)), rep("x", length(faults))),
      i = "Run {.code update(fit)} to continue them, and see {.code mcmc.diagnostics(fit)}. A
           smaller {.arg G}, or leaving out actors with hardly any ties, often helps."
    ),
    class = "dlspc_warning_convergence"
  )
  invisible(fit)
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
