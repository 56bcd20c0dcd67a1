# What each move and adaptation of "hmc" gains: the least ESS per CPU second without it and with it.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
panels <- import("lib/panels")
efficiency <- import("lib/efficiency")

moves <- c(
  "noncentred", "rigid", "relocate", "scale", "split_merge", "wide_noncentred", "wide_rigid",
  "recentre"
)
adaptations <- list(
  paper = c("cross_curvature", "low_rank", "step_scaling"), default = "anisotropy"
)

# With this before its name, a panel gets the default fit.
default_mark <- "default-"

with_effects <- function(y, family, G) {
  formula <- y ~ rsender() + periods()
  environment(formula) <- list2env(list(y = y))
  list(network = formula, family = family, G = G)
}

# Simulations besides the samplers', for the moves that only some models use.
designs <- list(
  spare = function(seed) replace(efficiency$case_panel("gaussian", seed), "G", 4),
  effects = function(seed) {
    y <- efficiency$simulation(sender.var = 0.05, periods.var = 0.01, seed = seed)
    with_effects(y, "gaussian", 3)
  },
  needless = function(seed) with_effects(dlspc_simulate(20, 4, 1, seed = seed), "gaussian", 1)
)

# Several chains, so that a move between modes gets credit for making them agree.
run_chains <- function(panel, seed, off = NULL) {
  control <- dlspc_control(
    settings$numbers("draws", settings$sized(1000, 50)), settings$sized(NULL, 50),
    threads = 1
  )
  control$off <- off
  if (panel$kind == "default") {
    return(measure$clocked(panels$fit_default(panel$network, control, seed))$value)
  }
  measure$clocked(panels$fit_panel(panel, control, seed))$value
}

case_panel <- function(case, seed) {
  if (startsWith(case, default_mark)) {
    return(c(panels$read_panel(sub(default_mark, "", case)), kind = "default"))
  }
  c((designs[[case]] %||% function(seed) efficiency$case_panel(case, seed))(seed), kind = "paper")
}

add_run <- function(table, case, seed, off, fit) {
  table$add(
    case, seed, off, worst_mixing(fit$diagnostics),
    worst = fit$diagnostics$variable[which.min(fit$diagnostics$ess)],
    warm.up.s = fit$timing[["warm.up"]], sampling.s = fit$timing[["sampling"]],
    divergences(fit)[c("trajectories", "divergent")]
  )
}

# The rows of one case, whose runs are `rows` and whose full samplers' moves add up to `tally`.
case_summary <- function(rows, tally) {
  rate <- split(rows$min.ess / rows$sampling.s, in_order(rows$off))
  names <- union(tally$move, setdiff(names(rate), "none"))
  own <- tally[match(names, tally$move), ]
  gain <- function(summarise) {
    vapply(names, function(name) {
      if (name %in% names(rate)) summarise(rate$none / rate[[name]]) else NA_real_
    }, 0)
  }
  data.frame(
    case = rows$case[1], ess.per.s = efficiency$geometric_mean(rate$none), move = names,
    acceptance = own$accepted / own$proposed, time.share = own$seconds / sum(tally$seconds),
    gain = gain(efficiency$geometric_mean), least = gain(min), most = gain(max), row.names = NULL
  )
}

main <- function() {
  simulated <- c(efficiency$simulated, names(designs))
  real <- if (panels$folder != "") c("trade54", "eu_trade", "sampson", "coleman", "knecht")
  known <- c(simulated, outer(c("", default_mark), names(panels$catalogue), paste0))
  cases <- settings$choices("cases", known, c(simulated, real))
  switched <- settings$choices("off", c(moves, unlist(adaptations, use.names = FALSE)))
  runs <- report$new_table("moves-runs", "Runs")
  table <- report$new_table("moves", "Moves and adaptations")
  for (case in cases) {
    tally <- NULL
    for (seed in settings$numbers("seeds", settings$sized(1:3, 1))) {
      panel <- case_panel(case, seed)
      full <- run_chains(panel, seed)
      tally <- total_moves(list(tally, full$moves))
      add_run(runs, case, seed, "none", full)
      for (off in intersect(switched, c(full$moves$move, adaptations[[panel$kind]]))) {
        add_run(runs, case, seed, off, run_chains(panel, seed, off))
      }
    }
    table$add(case_summary(runs$rows()[runs$rows()$case == case, ], tally))
  }
  table$show(note = paste(
    "ess.per.s is the full sampler's least bulk ESS per CPU second of sampling, over four chains.",
    "gain is that over the same without the move: a geometric mean over the seeds, which range",
    "from least to most. acceptance and time.share are those of the full sampler. moves-runs.csv",
    "has every run."
  ))
}
