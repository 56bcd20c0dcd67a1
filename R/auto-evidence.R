# Evidence that a model is too narrow for its ties: phrases, each named by the sign that it reports.

# With so many negative ties, even the closest pairs' are likely to be.
most_negative <- 0.95

# What needs no fit to be seen, or NULL.
evidence_in_ties <- function(model, ties) {
  negative <- mean(ties$sample < 0)
  if (zero_share(ties) > 0.5 && !has_continuous_ties(model)) {
    c(level = sprintf("%s of the ties are zero", floored_percent(zero_share(ties))))
  } else if (negative >= most_negative && !is_shifted(model)) {
    c(level = sprintf("%s of the ties are negative", floored_percent(negative)))
  } else if (has_two_modes(model$network)) {
    c(modes = "the network has two modes")
  }
}

# Chance gives so high a standard score about once in 30,000 times.
telling_score <- 4

# The core's signs in the residuals, each with the `size` above which it matters.
residual_signs <- data.frame(
  row.names = c(
    "persistence", "reciprocity", "dispersion", "kurtosis", "actors", "actor.times", "times"
  ),
  size = c(0.1, 0.1, 1.25, 4, 2, 1.25, 2),
  phrase = c(
    "a pair's successive residuals correlate %.2f",
    "a pair's residuals in its two directions correlate %.2f",
    "the residuals have %.1f times the family's variance",
    "the residuals have a kurtosis of %.1f, not 3",
    "actors' mean residuals vary %.1f times as much as by chance",
    "actors' residuals by period vary %.1f times as much as by chance",
    "periods' mean residuals vary %.1f times as much as by chance"
  )
)

# Under a true model, a draw's residuals are independent, which those of the posterior mean are not.
# The median over this many draws steadies their signs.
sign_draws <- 5

evidence_in_fit <- function(fit) {
  model <- fit$model
  signs <- telling_signs(model)
  if (has_serial_errors(model)) fit$model$terms[["memory"]] <- NULL
  draws <- even_draws(fit, sign_draws)
  found <- vapply(seq_len(sign_draws), function(k) {
    state <- lapply(draws, take_rows, k, drop = TRUE)
    do.call(rbind, query("signs", fit, state)[signs])
  }, matrix(0, length(signs), 2))
  found <- apply(found, 1:2, stats::median)
  shown <- which(found[, 1] > residual_signs[signs, "size"] & found[, 2] > telling_score)
  phrases <- sprintf(residual_signs[signs[shown], "phrase"], found[shown, 1])
  c(
    level = if (lacks_level(fit)) "the distance coefficients are pressed against zero",
    stats::setNames(phrases, signs[shown])
  )
}

# The core takes signs without a latent memory, so those that it explains say nothing.
telling_signs <- function(model) {
  setdiff(rownames(residual_signs), c(
    if (model$family != "gaussian") "kurtosis",
    if (family_of(model)$support == "real") "dispersion",
    if (has_serial_errors(model)) c("persistence", "actors", "dispersion")
  ))
}

# A sum of the distance coefficients below this, in units of the errors, is as good as zero.
least_level <- 0.1

lacks_level <- function(fit) {
  unit <- if (family_of(fit$model)$support == "real") sqrt(fit$pmean$dispersion) else 1
  !has_shares(fit$model) && sum(fit$pmean$beta[1:2]) < least_level * unit
}

# For summary(): NULL, unless a narrow model leaves patterns in its residuals.
misfit_note <- function(fit) {
  evidence <- if (!is_wide(fit$model)) evidence_in_fit(fit)
  if (length(evidence) > 0) {
    paste0(
      "This model is too narrow for these ties: ", paste(evidence, collapse = "; "),
      ". help(\"dlspc-auto\") describes the wider one."
    )
  }
}
