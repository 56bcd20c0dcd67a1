# Normal ties, and advice on any family of real numbers.

gaussian_family <- function() {
  new_family(
    "real",
    aliases = c("normal", "normal_identity"), read = variance_prior, advice = gaussian_advice,
    truth = list(dispersion = 1), widened = "student"
  )
}

# latentnet's scaled inverse chi-squared prior for the Gaussian variance, as an inverse gamma.
variance_prior <- function(fam.par, network) {
  if (is.list(fam.par) && setequal(names(fam.par), c("prior.var", "prior.var.df"))) {
    shape <- check_number(fam.par$prior.var.df, 0, open = TRUE) / 2
    scale <- check_number(fam.par$prior.var, 0, open = TRUE) * shape
    list(given.prior = list(dispersion.shape = shape, dispersion.scale = scale))
  }
}

# An exponential distribution has skewness 2. Logged amounts are far below it, and raw ones above.
skewness_limit <- 2

gaussian_advice <- function(ties, hurdle = FALSE) {
  zeros <- zero_share(ties)
  sparse <- !hurdle && zeros > 0.5
  centred <- ties$sample - mean(ties$sample)
  skewed <- ties$min >= 0 && mean(centred^3) > skewness_limit * mean(centred^2)^1.5
  if (!sparse && !skewed) {
    return(NULL)
  }
  faults <- c(
    if (sparse) paste(floored_percent(zeros), "are zero"),
    if (skewed) "a few are far larger than the rest"
  )
  remedies <- c(
    if (sparse) "{.code family = \"hurdle_gaussian\"}",
    if (skewed) "{.code transform = log1p} in {.fn dlspc_network}"
  )
  counts <- if (ties$whole && ties$min >= 0) ", or {.code family = \"negbinomial\"} for counts"
  c(
    paste(faults, collapse = ", and "),
    paste0("Use ", paste(remedies, collapse = " with "), counts, ".")
  )
}
