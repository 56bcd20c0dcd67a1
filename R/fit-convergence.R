# The table of diagnostics, and what is said when the chains have not converged.

# What the diagnostics follow for each actor besides its parameters, and which of those also involve
# its partner.
actor_watches <- c("actor.distance", "tie", "together")
partner_watches <- c("actor.distance", "together")

# The arrays of a sample that are kept only for the diagnostics.
watched_arrays <- c("distance", "actor.distance", "tie")

# Rust names a quantity by its array in `sample` and its index there. The clusters' variances are
# followed actor by actor, since a spare cluster's label never settles. The core has `found` each
# actor's partner, and the time at which their labels are compared.
diagnostics_table <- function(columns, sample, model, found) {
  table <- as.data.frame(columns)
  table[c("global", "ok")] <- lapply(table[c("global", "ok")], as.logical)
  paired <- table$parameter %in% partner_watches
  table$partner <-
    replace(rep(NA_integer_, nrow(table)), paired, found$partner[table$index[paired]])
  if (has_changing_labels(model)) {
    table$time <- ifelse(table$parameter == "together", found$label.time[table$index], NA_integer_)
  }
  by_cluster <- table$parameter %in% parameters_along(model, "cluster")
  named_as <- ifelse(by_cluster | table$parameter %in% actor_watches, "radii", table$parameter)
  label <- character(nrow(table))
  for (rows in split(seq_along(label), named_as)) {
    names <- colnames(sample[[named_as[rows[1]]]])
    other <- ifelse(paired[rows], paste0(",", model$network$actors[table$partner[rows]]), "")
    if (!is.null(names)) label[rows] <- paste0("[", names[table$index[rows]], other, "]")
  }
  variable <- paste0(ifelse(by_cluster, "own.", ""), table$parameter, label)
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
  if (parameter == "together") {
    labels <- label_draws(fit$sample$Z.K, fit$diagnostics$time[row])
    return(as.double(labels[, index] == labels[, fit$diagnostics$partner[row]]))
  }
  values <- as.matrix(fit$sample[[parameter]])
  if (is_by_cluster(fit$diagnostics)[row]) {
    values[cbind(seq_len(nrow(values)), label_draws(fit$sample$Z.K, 1)[, index])]
  } else {
    values[, index]
  }
}

# Stacked labels at one time, as draws x actors.
label_draws <- function(labels, time) {
  if (is.matrix(labels)) labels else matrix(labels[, , time], nrow(labels))
}

# Plain sentences on what failed, what did not and why, each named by its cli bullet.
convergence_faults <- function(fit) {
  table <- fit$diagnostics
  if (all(is.na(table$rhat))) {
    return(c(x = likely_cause(fit)$cause))
  }
  worst <- which.max(table$rhat)
  means <- signif(range(tapply(diagnosed_draws(fit, worst), fit$sample$chain, mean)), 3)
  least <- function(column, name) {
    row <- which.min(table[[column]])
    sprintf("the least %s is %.0f, for %s", name, table[[column]][row], table$variable[row])
  }
  extremes <- c(
    sprintf(
      "The worst R-hat is %s, for %s%s",
      # Chains that each keep one value make it all but infinite.
      if (table$rhat[worst] > 100) "over 100" else sprintf("%.3f", table$rhat[worst]),
      table$variable[worst],
      if (means[1] < means[2]) sprintf(" (chain means %g to %g)", means[1], means[2]) else ""
    ),
    least("ess", "ESS"), least("ess.tail", "tail ESS")
  )
  actors <- involved_actors(fit)
  results <- judged_results(fit)
  listed <- function(lead, results) if (length(results) > 0) paste0(lead, toString(results), ".")
  c(
    x = sprintf(
      "%d of %d quantities fail. %s.", sum(!table$ok), nrow(table), paste(extremes, collapse = "; ")
    ),
    x = if (length(actors) > 0) paste0("The actors most involved: ", quoted_list(actors), "."),
    x = if (any(results)) listed("Not converged: ", names(which(!results))),
    v = listed("Converged, and so usable: ", names(which(results))),
    i = likely_cause(fit)$cause
  )
}

# The results that users read, by the parameter that the diagnostics follow for them.
diagnosed_results <- function(model) {
  named <- function(roles, result = paste("the", parameters)) {
    parameters <- parameters_in_role(model, roles)
    stats::setNames(rep_len(result, length(parameters)), parameters)
  }
  family <- named("family")
  family[is_of_memory(names(family))] <- "the parameters of memory()"
  c(
    beta = "the coefficients", family,
    tie = if (has_binary_ties(model)) "the tie probabilities" else "the fitted ties",
    radii = "the radii",
    distance = "the distances and maps", actor.distance = "the distances and maps",
    together = "which actors share a cluster", named("clusters", "the clusters' variances"),
    named("effect", "the random effects"), named("level", "the periods' levels"),
    named("variance", "the terms' variances"), named("dynamics", "the speeds and persistence")
  )
}

# The core counts the parameters of a latent memory among the family's.
is_of_memory <- function(parameters) {
  startsWith(parameters, "memory.")
}

# Whether each result stands, which it does if all that is followed for it has converged. Where only
# some coefficients fail, each of those is a result of its own.
judged_results <- function(fit) {
  table <- fit$diagnostics
  known <- diagnosed_results(fit$model)
  result <- unname(known[table$parameter])
  beta <- table$parameter == "beta"
  failing <- beta & !table$ok
  if (any(failing) && any(beta & table$ok)) {
    result[beta] <- "the other coefficients"
    result[failing] <- paste0("`", coefficient_names(fit$model)[table$index[failing]], "`")
  }
  vapply(split(table$ok, factor(result, unique(result[!is.na(result)]))), all, NA)
}

# The three actors whose failing quantities have the most R-hat in excess of 1.
involved_actors <- function(fit) {
  actors <- fit$model$network$actors
  failing <- fit$diagnostics[which(!fit$diagnostics$ok & fit$diagnostics$rhat > 1), ]
  own <- failing[failing$parameter %in% c(parameters_along(fit$model, "actor"), actor_watches), ]
  shared <- failing[failing$parameter == "distance", ]
  # A distance is named "actor,actor,time", and the names may have commas of their own.
  leads <- paste0(",", actors, ",")
  excess <- double(length(actors))
  for (k in seq_len(nrow(shared))) {
    pair <- paste0(",", colnames(fit$sample$distance)[shared$index[k]])
    time <- Find(function(time) endsWith(pair, paste0(",", time)), fit$model$network$times)
    named <- startsWith(pair, leads) | endsWith(pair, paste0(leads, time))
    excess <- excess + named * (shared$rhat[k] - 1)
  }
  involved <- factor(c(own$index, own$partner), seq_along(actors))
  excess <- excess + tapply(rep(own$rhat - 1, 2), involved, sum, default = 0)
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
  list(
    max.rhat = -sort(-diagnostics$rhat)[1], min.ess = sort(diagnostics$ess)[1],
    min.ess.tail = sort(diagnostics$ess.tail)[1]
  )
}

stalled_advice <- "At the rate that they mix, continuing them is unlikely to help."

distrusted <- function(fit) {
  paste(if (any(judged_results(fit))) "some" else "the", "estimates cannot be trusted")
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
    "The chains have converged: the worst R-hat is %.3f and the least ESS is %.0f%s.",
    worst$max.rhat, worst$min.ess,
    if (is.na(worst$min.ess.tail)) "" else sprintf(" (%.0f in the tails)", worst$min.ess.tail)
  )
}
