# The printed estimates of a wide fit, whose many single parameters few users report.

parameter_meanings <- c(
  `in` = "receiver's share of the slope",
  dispersion = "dispersion of the ties", df = "degrees of freedom of the tails",
  hurdle.intercept = "log-odds of a non-zero tie: level", hurdle.slope = "and its slope",
  memory.rho = "persistence of a pair's error", memory.share = "share of the error that persists",
  memory.decay = "persistence of a pair's surprises", memory.gain = "passing weight of a surprise",
  memory.lasting = "lasting weight of a surprise", memory.floor = "count that damps surprises",
  Z.rho = "persistence of moves from home", periods.var = "variance of the levels' steps",
  Z.common.step.var = "mean variance of an actor's steps", Z.K.rho = "persistence of labels"
)

# Of the parameters that each kind of effect has, by how their names end.
effect_meanings <- c(
  var = "variance between actors", step.var = "variance of an effect's steps",
  rho = "persistence of an effect's drift"
)

meaning_of <- function(parameters) {
  meanings <- parameter_meanings[parameters]
  of_effects <- effect_meanings[sub("^[^.]*[.]", "", parameters)]
  unname(ifelse(is.na(meanings), ifelse(is.na(of_effects), "", of_effects), meanings))
}

# The names of the coefficients that lead a wide fit's summary. Between nearly equal radii, the
# shares of the slope matter little.
leading_coefficients <- function(model) {
  setdiff(coefficient_names(model), if (has_shares(model)) c("in", "out"))
}

# What printing needs besides the tables, or NULL if the model is not wide.
wide_layout <- function(fit) {
  model <- fit$model
  if (is_wide(model)) {
    list(
      leading = leading_coefficients(model), slope = usual_slope(fit), units = length_units(model)
    )
  }
}

print_wide_estimates <- function(x, digits) {
  coefficients <- x$pmean$coef.table
  is_leading <- rownames(coefficients) %in% c(x$wide$leading, "distance", "typical.distance")
  show_table("Coefficients (posterior means)", coefficients[is_leading, ], digits)
  if (length(x$notes) > 0) say("", x$notes)
  if (is.null(coefficients) || !is.null(x$pmode)) show_point_estimates(x, digits)
  if (!is.null(x$clusters)) print_wide_clusters(x$clusters, x$wide, digits)
  # The second share follows from the first.
  share <- !is_leading & rownames(coefficients) == "in"
  others <- rbind(x$parameters, coefficients[share, ])
  if (NROW(others) > 0) {
    numbers <- others[setdiff(names(others), c("SD", "Rhat", "ESS"))]
    numbers[] <- lapply(numbers, formatC, digits = digits - 1, format = "g")
    numbers[[" "]] <- format(meaning_of(rownames(others)))
    show_table("Other parameters", numbers, digits)
  }
}

print_wide_clusters <- function(clusters, wide, digits) {
  lengths <- intersect(c("spread", "speed"), names(clusters))
  clusters[lengths] <- clusters[lengths] * wide$slope
  named <- cli::pluralize("{lengths} {?is a/are} standard deviation{?s}")
  title <- sprintf("Clusters (%s, in %s)", named, wide$units)
  show_table(title, clusters, digits - 1, row.names = FALSE)
}
