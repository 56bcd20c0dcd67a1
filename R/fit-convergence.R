# The table of diagnostics, and what is said when the chains have not converged.

# Rust names a quantity by its array in `sample` and its index there. The clusters' variances are
# followed actor by actor, since a spare cluster's label never settles.
diagnostics_table <- function(columns, sample, model) {
  table <- as.data.frame(columns)
  table[c("global", "ok")] <- lapply(table[c("global", "ok")], as.logical)
  by_actor <- table$parameter %in% parameters_along(model, "cluster")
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

# Whether each row of the diagnostics is of an actor's own cluster.
is_by_cluster <- function(table) {
  startsWith(table$variable, "own.")
}

# The draws of the quantity in one row of the diagnostics.
diagnosed_draws <- function(fit, row) {
  parameter <- fit$diagnostics$parameter[row]
  index <- fit$diagnostics$index[row]
  values <- as.matrix(fit$sample[[parameter]])
  if (is_by_cluster(fit$diagnostics)[row]) {
    values[cbind(seq_len(nrow(values)), fit$sample$Z.K[, index])]
  } else {
    values[, index]
  }
}

# Plain sentences on what failed, what did not and why, each named by its cli bullet.
convergence_faults <- function(fit) {
  table <- fit$diagnostics
  if (all(is.na(table$rhat))) {
    return(c(x = likely_cause(fit)$cause))
  }
  worst <- which.max(table$rhat)
  ess <- table[which.min(table$ess), ]
  means <- signif(range(tapply(diagnosed_draws(fit, worst), fit$sample$chain, mean)), 3)
  global <- table$variable[table$global & !table$ok & table$parameter != "lp"]
  actors <- involved_actors(fit)
  usable <- usable_results(fit)
  c(
    x = sprintf(
      "%d of %d quantities fail. The worst R-hat is %.3f, for %s%s; the least ESS is %.0f%s.",
      sum(!table$ok), nrow(table), table$rhat[worst], table$variable[worst],
      if (means[1] < means[2]) sprintf(" (chain means %g to %g)", means[1], means[2]) else "",
      ess$ess, if (ess$variable == table$variable[worst]) "" else paste(", for", ess$variable)
    ),
    x = if (length(global) > 0) paste0("They include ", abridge(global), "."),
    x = if (length(actors) > 0) paste0("The actors most involved: ", quoted_list(actors), "."),
    v = if (length(usable) > 0) paste0("Converged, and so usable: ", toString(usable), "."),
    i = likely_cause(fit)$cause
  )
}

# The results that users read, by the parameter that the diagnostics follow for them.
diagnosed_results <- function(model) {
  named <- function(role, result) {
    parameters <- parameters_in_role(model, role)
    stats::setNames(rep_len(result, length(parameters)), parameters)
  }
  c(
    beta = "the coefficients", named("family", paste("the", parameters_in_role(model, "family"))),
    radii = "the radii", distance = "the distances and maps",
    named("clusters", "the clusters' variances"), named("effect", "the random effects"),
    named("level", "the periods' levels")
  )
}

usable_results <- function(fit) {
  table <- fit$diagnostics
  results <- diagnosed_results(fit$model)
  among <- function(rows) results[names(results) %in% table$parameter[rows]]
  setdiff(among(table$ok), among(!table$ok))
}

# The three actors whose failing quantities have the most R-hat in excess of 1.
involved_actors <- function(fit) {
  actors <- fit$model$network$actors
  failing <- fit$diagnostics[which(!fit$diagnostics$ok & fit$diagnostics$rhat > 1), ]
  own <- failing[failing$parameter %in% parameters_along(fit$model, "actor"), ]
  shared <- failing[failing$parameter == "distance", ]
  # A distance is named "actor,actor,time", and the names may have commas of their own.
  pairs <- sprintf(",%s", colnames(fit$sample$distance)[shared$index])
  excess <- vapply(seq_along(actors), function(i) {
    in_pair <- grepl(paste0(",", actors[i], ","), pairs, fixed = TRUE)
    sum(own$rhat[own$index == i] - 1, shared$rhat[in_pair] - 1)
  }, 0)
  actors[utils::head(order(-excess), min(3, sum(excess > 0)))]
}

warn_if_unconverged <- function(fit) {
  if (!fit$converged) {
    faults <- convergence_faults(fit)
    warn_input(
      c(
        "The chains for G = {fit$model$G} have not converged after {big_number(fit$sweeps)} sweeps
         each, so {distrusted(fit)}.",
        stats::setNames(sprintf("{faults[[%d]]}", seq_along(faults)), names(faults)),
        i = if (is_stalled(fit)) {
          "{stalled_advice} See {.code mcmc.diagnostics(fit)}."
        } else {
          "Run {.code update(fit)} to continue them, and see {.code mcmc.diagnostics(fit)}."
        },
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

stalled_advice <- "At the rate that they mix, continuing them is unlikely to help."

distrusted <- function(fit) {
  paste(if (length(usable_results(fit)) > 0) "some" else "the", "estimates cannot be trusted")
}

convergence_verdict <- function(fit) {
  if (!fit$converged) {
    return(paste0(
      "The chains have NOT converged, so ", distrusted(fit), ". ",
      if (is_stalled(fit)) stalled_advice else "Continue them with update()."
    ))
  }
  worst <- worst_mixing(fit$diagnostics)
  sprintf(
    "The chains have converged: the worst R-hat is %.3f and the least ESS is %.0f.",
    worst$max.rhat, worst$min.ess
  )
}
