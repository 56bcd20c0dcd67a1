# The sparse route: how far it is from the exact one, and what it does at sizes beyond that.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
panels <- import("lib/panels")
hidden <- import("lib/hidden")
forecasts <- import("parts/forecasts")

# Chains, draws and sweeps of warm-up. An exact sweep of collegemsg takes several seconds.
run_length <- function(name, sampler) {
  if (name == "bench_colab") {
    return(c(2, 600, 200))
  }
  if (sampler == "hmc") c(1, 120, 120) else c(1, 300, 200)
}

# The default model in a space of distances, with the difference of two actors' numbers as a
# covariate. In collegemsg that is how far apart they joined.
summarise_fit <- function(name, sampler, controls = NULL) {
  split <- hidden$hide_tenth(panels$read_panel(name)$network, 1)
  y <- split$network
  y$nodes$number <- rank(as.numeric(y$actors)) / length(y$actors)
  size <- settings$sized(run_length(name, sampler), c(1, 20, 20))
  control <- dlspc_control(
    size[2], size[3],
    chains = size[1], threads = 2, sampler = sampler, controls = controls
  )
  formula <- y ~ euclidean() + absdiff("number")
  run <- measure$clocked(dlspc_fit(formula, control = control, seed = 1))
  fit <- run$value
  means <- query("fitted", fit, spread_draws(fit, cells = 1.5e9), scale = "response")$estimate
  chance <- function(values) {
    if (has_binary_ties(fit$model)) {
      stats::dbinom(values, 1, means[split$cells])
    } else {
      stats::dnbinom(values, 1 / fit$pmean$dispersion, mu = means[split$cells])
    }
  }
  singles <- c(leading_coefficients(fit$model), parameters_along(fit$model))
  list(
    cpu = run$cpu, score = mean(log(chance(split$y))), tied = 1 - chance(0),
    intervals = stats::confint(fit, singles), coefficients = leading_coefficients(fit$model),
    kept = stats::nobs(fit) / tie_summary(y)$observed
  )
}

# The exact fits are kept in bench/results, and made again only if they are deleted.
exact_summary <- function(name) {
  file <- report$result_file(paste0("sparse-exact-", name, ".rds"))
  if (!file.exists(file)) saveRDS(summarise_fit(name, "hmc"), file)
  readRDS(file)
}

accuracy <- function() {
  table <- report$new_table("sparse-accuracy", "The sparse route against the exact one")
  ends <- report$new_table("sparse-intervals", "Their 95% intervals")
  for (name in settings$choices("panels", c("bench_colab", "collegemsg"))) {
    exact <- exact_summary(name)
    sparse <- summarise_fit(name, "sparse", settings$numbers("controls", NULL))
    widths <- exact$intervals[, 2] - exact$intervals[, 1]
    apart <- apply(abs(sparse$intervals - exact$intervals), 1, max) / widths
    table$add(
      panel = name, kept = sparse$kept, score.ratio = sparse$score / exact$score,
      correlation = stats::cor(sparse$tied, exact$tied),
      coefficients.apart = max(apart[exact$coefficients]), cpu.s = sparse$cpu,
      exact.cpu.s = exact$cpu
    )
    ends$add(panel = name, parameter = names(apart), exact$intervals, sparse$intervals, apart)
  }
  table$show(note = paste(
    "A tenth of the ties is hidden. `kept` is the share of the ties in the likelihood, and `apart`",
    "the larger gap between two intervals' ends, over the exact one's width."
  ))
  ends$show()
}

# Ties fall with distance in four dimensions, among actors of unequal and changing activity, in
# groups of about 500. A third of them last. Pairs are proposed by activity and kept by distance.
simulated_ties <- function(sizes, periods, per_actor = 4) {
  set.seed(1)
  n <- sum(sizes)
  groups <- max(1, n %/% 500)
  places <- matrix(stats::rnorm(4 * groups), groups)[sample(groups, n, TRUE), ] +
    stats::rnorm(4 * n, sd = 0.3)
  sides <- if (length(sizes) == 1) list(1:n, 1:n) else split(1:n, rep(1:2, sizes))
  usual <- stats::rnorm(n)
  ties <- list(NULL)
  for (t in seq_len(periods)) {
    activity <- exp(usual + stats::rnorm(n, sd = 0.5))
    ends <- lapply(sides, function(side) sample(side, 60 * per_actor * n, TRUE, activity[side]))
    distances <- sqrt(rowSums((places[ends[[1]], ] - places[ends[[2]], ])^2))
    new <- which(stats::rexp(length(distances)) > 2 * distances & ends[[1]] != ends[[2]])
    old <- ties[[t]][stats::runif(NROW(ties[[t]])) < 1 / 3, c("from", "to")]
    both <- rbind(old, data.frame(from = ends[[1]][new], to = ends[[2]][new]))
    both <- both[!duplicated(both$from + n * both$to), ]
    ties[[t + 1]] <- cbind(time = t, utils::head(both, per_actor * n))
  }
  suppressMessages(dlspc_network(
    do.call(rbind, ties),
    directed = TRUE, bipartite = length(sizes) == 2
  ))
}

# Each period's ties, as cells of a matrix of all actors by all.
tie_cells <- function(y) {
  lapply(seq_along(y$times), function(t) {
    ties <- period_ties(y, t)
    cell <- cell_index(ties$from, ties$to, length(y$actors))
    data.frame(cell, value = ties$value, time = t)
  })
}

auc <- function(cells, outcome, forecast) {
  point_scores(1 * (cells %in% outcome), forecast, TRUE)$AUC
}

# At the best decay. The average precision is exact, and the AUC is of the `scored` cells.
decayed_scores <- function(past, outcome, scored, pairs) {
  tied <- sort(unique(past$cell))
  found <- tied %in% outcome
  recall <- sum(found) / length(outcome)
  scores <- vapply(forecasts$decays, function(decay) {
    means <- c(rowsum(past$value / decay^past$time, past$cell))
    c(
      auc(scored, outcome, c(0, means)[1 + match(scored, tied, 0)]),
      recall * forecasts$average_precision(found, means) + (1 - recall) * length(outcome) / pairs
    )
  }, double(2))
  data.frame(AUC.decayed = max(scores[1, ]), precision.decayed = max(scores[2, ]))
}

# All ties of the last period are scored, and a sample of the other pairs. The average precision
# ranks the forecast's strongest ties first, which alone give `precision.listed`, and then the rest,
# where each sampled pair stands for its share of all.
forecast_scores <- function(fit, y) {
  n <- length(y$actors)
  cells <- tie_cells(y)
  outcome <- cells[[length(cells)]]$cell
  set.seed(1)
  ends <- lapply(tie_ends(y), sample, settings$sized(1e5, 100), TRUE)
  others <- setdiff(cell_index(ends[[1]], ends[[2]], n)[ends[[1]] != ends[[2]]], outcome)
  scored <- c(outcome, others)
  named <- cbind(y$actors[cell_sender(scored, n)], y$actors[cell_receiver(scored, n)])
  chances <- dlspc_predict(fit, pairs = named, seed = 1, draws.memory = 0)$nonzero[, 1]
  strongest <- measure$clocked(dlspc_predict(fit, seed = 1, draws.memory = 0))
  places <- listed_places(strongest$value)
  listed <- cell_index(places[, 1], tie_ends(y)[[2]][places[, 2]], n)
  hits <- c(listed, setdiff(scored[order(-chances)], listed)) %in% outcome
  pairs <- prod(dim(y)[1:2])
  is_listed <- seq_along(hits) <= length(listed)
  precision <- cumsum(hits) / cumsum(ifelse(hits | is_listed, 1, pairs / length(others)))
  data.frame(
    forecast.s = strongest$wall, AUC = auc(scored, outcome, chances),
    precision = mean(precision[hits]),
    precision.listed = sum(precision[hits & is_listed]) / length(outcome),
    decayed_scores(do.call(rbind, cells[-length(cells)]), outcome, scored, pairs)
  )
}

fit_and_forecast <- function(y) {
  control <- settings$default_control()
  if (settings$quick) control$sampler <- "sparse"
  run <- measure$clocked(dlspc_fit(y[-length(y$times)], control = control, seed = 1))
  fitted <- measure$peak_megabytes()
  data.frame(
    actors = length(y$actors), measure$fit_columns(run), fit.MB = fitted,
    forecast_scores(run$value, y), peak.MB = measure$peak_megabytes()
  )
}

large <- function(name, y) {
  table <- report$new_table(paste0("sparse-", name), paste("A default fit and forecast:", name))
  table$add(measure$isolated("parts/sparse", "fit_and_forecast", y))
  table$show()
}

growth <- function() {
  table <- report$new_table("sparse-growth", "Sixty sweeps of one chain, with all that a fit does")
  for (n in settings$numbers("sizes", settings$sized(c(3000, 12000), 600))) {
    y <- simulated_ties(n, 5)
    control <- dlspc_control(20, burnin = 40, chains = 1, threads = 1, sampler = "sparse")
    table$add(actors = n, cpu.s = measure$clocked(dlspc_fit(y, control = control, seed = 1))$cpu)
  }
  table$show()
}

main <- function() {
  cases <- list(
    accuracy = accuracy, growth = growth,
    mathoverflow = function() {
      # The data end early in their last year.
      y <- panels$read_panel("mathoverflow")$network
      large("mathoverflow", y[-length(y$times)])
    },
    modes = function() {
      large("modes", simulated_ties(settings$sized(c(14000, 9000), c(400, 200)), 6))
    }
  )
  for (name in settings$choices("cases", names(cases))) cases[[name]]()
}
