# Covariates of pure noise, whose z-scores have a root mean square of one if intervals are right.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
panels <- import("lib/panels")

covariates <- 20

# Constant over time, which is where persistent errors do harm. Every second one is symmetric.
noise_formula <- function(network, seed) {
  set.seed(seed)
  n <- length(network$actors)
  noise <- lapply(seq_len(covariates), function(k) {
    values <- matrix(stats::rnorm(n^2), n, dimnames = dimnames(network)[1:2])
    if (k %% 2 == 0 || !network$directed) (values + t(values)) / sqrt(2) else values
  })
  names(noise) <- paste0("noise", seq_len(covariates))
  data <- list2env(c(noise, list(y = network)))
  stats::reformulate(sprintf("edgecov(%s)", names(noise)), "y", env = data)
}

root_mean_square <- function(z) {
  sqrt(mean(z^2))
}

main <- function() {
  table <- report$new_table("noise", "Z-scores of twenty noise covariates in the default fit")
  for (name in panels$chosen(c("trade54", "enron"))) {
    network <- panels$read_panel(name)$network
    for (seed in settings$numbers("seeds", settings$sized(1:5, 1))) {
      run <- measure$clocked(
        panels$fit_default(noise_formula(network, seed), settings$chosen_control(), seed)
      )
      found <- tidy(run$value)
      z <- (found$estimate / found$std.error)[startsWith(found$term, "edgecov.noise")]
      table$add(
        panel = name, seed, rms.z = root_mean_square(z),
        asymmetric = root_mean_square(z[c(TRUE, FALSE)]),
        symmetric = root_mean_square(z[c(FALSE, TRUE)]),
        beyond.1.96 = sum(abs(z) > 1.96), measure$fit_columns(run)
      )
    }
  }
  table$show()
  means <- stats::aggregate(cbind(rms.z, asymmetric, symmetric) ~ panel, table$rows(), mean)
  report$print_markdown(means, "Their means over the draws of noise", NULL)
}
