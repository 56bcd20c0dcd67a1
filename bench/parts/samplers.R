# The worst bulk ESS per CPU second of "hmc", "gibbs" and Stan, each as one chain on one thread.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
panels <- import("lib/panels")
efficiency <- import("lib/efficiency")
stan <- import("lib/stan")
programs <- list(
  gaussian = import("lib/stan-paper"), trade54 = import("lib/stan-paper"),
  default = import("lib/stan-default")
)

# Below this, a chain is too short to show its slowest motion, and its ESS is taken as a bound.
trusted_ess <- 100
hmc_draws <- settings$sized(10000, 200)
# So many that the kept draws of the slowest quantity are still strongly correlated.
gibbs_draws <- settings$sized(10000, 200)

# One seed gives both samplers the same search, prior and start.
own_chain <- function(panel, seed, sampler, draws, interval = 1, burnin = NULL) {
  control <- dlspc_control(draws, burnin, interval, chains = 1, threads = 1, sampler = sampler)
  fit <- measure$clocked(panels$fit_panel(panel, control, seed))$value
  c(list(fit = fit, sweeps = draws * interval), as.list(fit$timing[c("warm.up", "sampling")]))
}

run_hmc <- function(panel, seed) {
  for (draws in hmc_draws * settings$sized(c(1, 5), 1)) {
    chain <- own_chain(panel, seed, "hmc", draws)
    chain$estimates <- efficiency$measured(chain$fit)
    if (min(chain$estimates$ess) >= trusted_ess) break
  }
  chain
}

run_gibbs <- function(panel, seed, seconds) {
  pilot <- own_chain(panel, seed, "gibbs", 20, interval = 50, burnin = 0)
  interval <- ceiling(seconds * pilot$sweeps / pilot$sampling / gibbs_draws)
  chain <- own_chain(panel, seed, "gibbs", gibbs_draws, interval, settings$sized(20000, 2000))
  c(chain, list(estimates = efficiency$measured(chain$fit)))
}

run_stan <- function(program, executable, fit, seed) {
  lengths <- settings$sized(c(500, if (is_wide(fit$model)) 1500 else 4000), c(150, 200))
  chain <- stan$run_chain(program, executable, fit, lengths[1], lengths[2], seed)
  c(chain, list(estimates = efficiency$estimates(chain$draws)))
}

# The largest difference of means from `reference`, in Monte Carlo standard errors.
largest_gap <- function(found, reference) {
  reference <- reference[match(rownames(found), rownames(reference)), ]
  gaps <- abs(found$mean - reference$mean) / sqrt(found$error^2 + reference$error^2)
  data.frame(gap.mcse = max(gaps), gap.in = rownames(found)[which.max(gaps)])
}

chain_columns <- function(chain) {
  ess <- min(chain$estimates$ess)
  data.frame(
    sweeps = chain$sweeps, warm.up.s = chain$warm.up, sampling.s = chain$sampling, ess = ess,
    worst = rownames(chain$estimates)[which.min(chain$estimates$ess)], bound = ess < trusted_ess,
    ess.per.s = ess / chain$sampling, s.to.1000 = chain$warm.up + 1000 * chain$sampling / ess
  )
}

compare <- function(table, case, panel, seed, seconds) {
  executable <- if (case %in% names(programs)) stan$executable(programs[[case]])
  hmc <- run_hmc(panel, seed)
  own <- chain_columns(hmc)
  table$add(
    case, seed, sampler = "hmc", own, hmc.ratio = NA, hmc.bound = own$bound, gap.mcse = NA,
    gap.in = NA
  )
  add_peer <- function(sampler, chain, reference) {
    peer <- chain_columns(chain)
    table$add(
      case, seed, sampler, peer, hmc.ratio = own$ess.per.s / peer$ess.per.s, hmc.bound = own$bound,
      largest_gap(chain$estimates, reference)
    )
  }
  if (seconds > 0 && !is_wide(hmc$fit$model)) {
    add_peer("gibbs", run_gibbs(panel, seed, seconds), hmc$estimates)
  }
  if (!is.null(executable)) {
    reference <- rbind(hmc$estimates, efficiency$estimates(stan$watched_draws(hmc$fit)))
    add_peer("stan", run_stan(programs[[case]], executable, hmc$fit, seed), reference)
  }
}

with_bounds_marked <- function(rows) {
  mark <- function(x, signs) ifelse(is.na(x), NA, paste0(signs, report$figures(x)))
  rows$ess.per.s <- mark(rows$ess.per.s, ifelse(rows$bound, "< ", ""))
  rows$s.to.1000 <- mark(rows$s.to.1000, ifelse(rows$bound, "> ", ""))
  rows$hmc.ratio <- mark(rows$hmc.ratio, c("", "> ", "< ", "? ")[
    1 + rows$bound + 2 * rows$hmc.bound
  ])
  rows[setdiff(names(rows), c("bound", "hmc.bound", "gap.in", "sweeps"))]
}

main <- function() {
  cases <- efficiency$chosen_cases(wide = TRUE)
  seeds <- settings$numbers("seeds", settings$sized(8001:8005, 8001))
  table <- report$new_table("samplers", "Samplers")
  for (case in cases) {
    seconds <- settings$numbers("seconds", settings$sized(if (case == "gaussian") 90 else 40, 1))
    for (seed in if (case %in% c("gaussian", "default")) seeds else seeds[1]) {
      compare(table, case, efficiency$case_panel(case, seed), seed, seconds)
    }
  }
  table$show(with_bounds_marked(table$rows()), paste(
    "< and > mark bounds: the worst ESS stayed under 100, where estimates of it tend to be too",
    "high. ? marks a ratio of two bounds. s.to.1000 includes warm-up. gap.mcse is the largest",
    "difference from hmc's posterior means, in Monte Carlo standard errors. About 3 is expected",
    "among so many quantities, and more of a chain whose ESS is a bound. Stan sums the labels out,",
    "so it is not judged on the actors' own variances, which favours it."
  ))
}
