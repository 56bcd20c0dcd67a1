# The installed version beside the one in `--library`, by the samplers' measure, on the same ties.

settings <- import("lib/settings")
report <- import("lib/report")
efficiency <- import("lib/efficiency")

# One chain in a new process. It uses only what every version exports, and is given a plain array.
run_chain <- function(library, panel, draws, seed) {
  callr::r(function(library, ties, family, G, draws, seed) {
    library("dlspc", lib.loc = library)
    control <- dlspc::dlspc_control(draws, chains = 1, threads = 1, Z.memory = 1)
    # The other version may be one that always fits what is written.
    written <- if ("auto" %in% names(formals(dlspc::dlspc_fit))) list(auto = FALSE)
    arguments <- c(list(ties, G, 2, family, control = control, seed = seed), written)
    fit <- suppressWarnings(do.call(dlspc::dlspc_fit, arguments))
    c(unclass(fit)[c("sample", "timing")], version = getNamespaceVersion("dlspc")[[1]])
  }, list(library, as.array(panel$network), panel$family, panel$G, draws, seed))
}

main <- function() {
  other <- Sys.getenv("DLSPC_OTHER_LIBRARY")
  if (!dir.exists(file.path(other, "dlspc"))) {
    stop("--library must name a library in which dlspc is installed.", call. = FALSE)
  }
  libraries <- c(installed = dirname(find.package("dlspc")), other = other)
  draws <- settings$numbers("draws", settings$sized(5000, 200))
  runs <- report$new_table("versions-runs", "Runs")
  table <- report$new_table("versions", "The installed version over the other")
  for (case in efficiency$chosen_cases()) {
    for (seed in settings$numbers("seeds", settings$sized(8001:8005, 8001))) {
      panel <- efficiency$case_panel(case, seed)
      # They take turns to go first, so that a drift in the machine's speed favours neither.
      for (side in if (seed %% 2 == 0) names(libraries) else rev(names(libraries))) {
        fit <- run_chain(libraries[[side]], panel, draws, seed)
        ess <- min(efficiency$measured(fit)$ess)
        runs$add(
          case, seed, side, fit["version"], s = as.list(fit$timing), ess,
          ess.per.s = ess / fit$timing[["sampling"]], ess.per.all.s = ess / sum(fit$timing)
        )
      }
    }
    sides <- split(runs$rows()[runs$rows()$case == case, ], ~side)
    ratios <- function(column) sides$installed[[column]] / sides$other[[column]]
    table$add(
      case, ess.per.s = lapply(sides, function(rows) efficiency$geometric_mean(rows$ess.per.s)),
      ratio = efficiency$geometric_mean(ratios("ess.per.s")), least = min(ratios("ess.per.s")),
      most = max(ratios("ess.per.s")),
      ratio.all = efficiency$geometric_mean(ratios("ess.per.all.s"))
    )
  }
  runs$show()
  table$show(note = paste(
    "Figures are geometric means over the seeds, whose ratios range from least to most. ratio.all",
    "counts the search, warm-up and summaries too."
  ))
}
