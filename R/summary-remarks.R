# What a summary points out besides the estimates: outlying ties, covariates that the space competes
# with, and parameters about which the ties say little.

fit_remarks <- function(fit) {
  found <- query(
    "remarks", fit, fit$pmean,
    prior = unclass(fit$prior), spread = fit$search$spread
  )
  list(
    outliers = outliers_table(found$outliers, fit$model$network),
    overlap = overlap_table(found$overlap, fit$model), at.prior = still_prior(found$quartiles, fit)
  )
}

outliers_table <- function(found, network) {
  column <- match(found$to, tie_ends(network)[[2]])
  data.frame(
    from = network$actors[found$from], to = network$actors[found$to],
    time = time_column(network$times)[found$time],
    observed = tie_values(network, cbind(found$from, column, found$time)),
    expected = found$expected
  )
}

# Low, since the coefficient and the positions settle on a compromise: in world trade, geographic
# distance loses most of its coefficient to a space with which it correlates about a third.
competing_correlation <- 0.25

overlap_table <- function(found, model) {
  table <- data.frame(covariate = found$covariate, correlation = found$correlation)
  own <- setdiff(coefficient_names(model), c("(Intercept)", "memory"))
  table <- data.frame(table[table$covariate %in% own, ], row.names = NULL)
  table$competes <- !is.na(table$correlation) & abs(table$correlation) >= competing_correlation
  table
}

# A posterior is still its prior if no quartile has moved by this share of the prior's
# interquartile range. It is then at least 60% as wide.
prior_tolerance <- 0.2

still_prior <- function(quartiles, fit) {
  names <- ifelse(quartiles$parameter == "beta", quartiles$column, quartiles$parameter)
  in_array <- nzchar(quartiles$column) & quartiles$parameter != "beta"
  names[in_array] <- sprintf("%s[%s]", names, quartiles$column)[in_array]
  draws <- term_draws(fit, quartiles$parameter)[, names, drop = FALSE]
  prior <- cbind(quartiles$lower, quartiles$median, quartiles$upper)
  moved <- abs(column_quantiles(draws, c(0.25, 0.5, 0.75)) - prior) / (prior[, 3] - prior[, 1])
  names[which(rowSums(moved < prior_tolerance) == 3)]
}

shown_outliers <- 3

print_remarks <- function(x, digits) {
  count <- nrow(x$outliers)
  if (count > 0) {
    all <- if (count > shown_outliers) sprintf(", of %s in $outliers", big_number(count))
    cat("\nThe most outlying ties", all, ":\n", sep = "")
    print(utils::head(x$outliers, shown_outliers), digits = digits, row.names = FALSE)
  }
  if (length(x$remarks) > 0) say("", x$remarks)
}

# Sentences on the covariates, and on those parameters that are `reported`.
remark_sentences <- function(remarks, reported) {
  competing <- remarks$overlap[remarks$overlap$competes, ]
  unlearnt <- intersect(remarks$at.prior, reported)
  c(
    sprintf(
      paste(
        "The space competes with `%s`, whose correlation with the latent distances is %.2f: its",
        "coefficient measures only what the positions leave unexplained."
      ),
      competing$covariate, competing$correlation
    ),
    if (length(unlearnt) > 0) {
      sprintf(
        "The ties say little about %s: the posterior is still about the prior.",
        toString(paste0("`", unlearnt, "`"))
      )
    }
  )
}
