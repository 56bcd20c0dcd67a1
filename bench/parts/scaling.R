# How a sweep's time and memory grow with n and T, and what a second thread gains.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
sweeps <- import("lib/sweep")
panels <- import("lib/panels")
efficiency <- import("lib/efficiency")

# Enough to settle the step size roughly, on which the gradients per sweep depend.
warm_up <- settings$sized(100, 10)
# Simulating a network takes more memory than fitting it.
bytes_per_cell <- 50

# One line through n and one through T, or with `--grid` every combination.
cells <- function() {
  n <- settings$numbers("sizes", settings$sized(125 * 2^(0:4), c(20, 40)))
  times <- settings$sized(c(10, 25, 50, 100, 200), c(4, 8))
  all <- expand.grid(n = n, times = times)
  all[settings$grid | all$times == times[1] | all$n == n[min(2, length(n))], ]
}

# At least ten, and more of the cheap ones, for the clock's sake.
sweep_count <- function(n, times) {
  settings$sized(min(500, max(10, round(1e8 / (n^2 * times)))), 50)
}

cost_plot <- function(rows) {
  line_through <- function(along, fixed, label, power) {
    held <- as.numeric(names(which.max(table(rows[[fixed]]))))
    line <- rows[rows[[fixed]] == held, ]
    costs <- list("Time of a sweep (ms)" = line$sweep.ms, "Peak memory (MB)" = line$peak.MB)
    size <- line[[along]]
    do.call(rbind, Map(function(cost, name) {
      data.frame(
        along = sprintf(label, held), name, size, cost,
        slope = cost[which.max(size)] * (size / max(size))^power
      )
    }, costs, names(costs)))
  }
  lines <- rbind(
    line_through("n", "times", "Actors n, at T = %d", 2),
    line_through("times", "n", "Periods T, at n = %d", 1)
  )
  ggplot2::ggplot(lines, ggplot2::aes(.data$size, .data$cost)) +
    ggplot2::geom_line(ggplot2::aes(y = .data$slope), colour = "grey55", linetype = "dashed") +
    ggplot2::geom_line(colour = dlspc_palette(1)) +
    ggplot2::geom_point(colour = dlspc_palette(1)) +
    ggplot2::facet_grid(in_order(name) ~ along, scales = "free", switch = "both") +
    ggplot2::scale_x_log10(NULL, labels = plain_numbers) +
    ggplot2::scale_y_log10(NULL, labels = plain_numbers) +
    ggplot2::labs(caption = "One chain on one thread. Dashed lines grow as n\u00b2T.") +
    theme_dlspc() +
    ggplot2::theme(strip.placement = "outside", strip.text = ggplot2::element_text(hjust = 0.5))
}

time_cells <- function() {
  table <- report$new_table("scaling", "A sweep of one chain, on Gaussian ties")
  Map(function(n, times) {
    count <- n^2 * times
    if (bytes_per_cell * count / 1e6 > measure$free_megabytes()) {
      return(message("Skipping n = ", n, ", T = ", times, ": too large for this machine's memory."))
    }
    cost <- sweeps$sweep_cost(n, times, warm_up, sweep_count(n, times))
    table$add(
      n, times, cost[c("warm.up.s", "sweep.ms", "peak.MB")],
      ns.per.cell = 1e6 * cost$sweep.ms / count, bytes.per.cell = 1e6 * cost$peak.MB / count
    )
  }, cells()$n, cells()$times)
  table$show(note = paste(
    "Chains start at the truth and warm up for", warm_up, "sweeps. Memory is the process's peak,",
    "data included, above that of R with the package loaded."
  ))
  file <- if (settings$quick) report$result_file("cost.png") else "docs/cost.png"
  dir.create(dirname(file), showWarnings = FALSE)
  ggplot2::ggsave(file, cost_plot(table$rows()), width = 7, height = 5, dpi = 150, bg = "white")
}

time_default <- function() {
  table <- report$new_table("scaling-default", "A sweep of the default model, on binary ties")
  n <- settings$sized(60, 12)
  for (times in settings$sized(c(10, 50, 200), 4)) {
    control <- dlspc_control(settings$sized(40, 10), 2 * warm_up, chains = 1, threads = 1)
    panel <- efficiency$default_panel(1, n, times)
    moves <- measure$clocked(panels$fit_panel(panel, control))$value$moves
    seconds <- sum(moves$seconds / moves$sweeps)
    table$add(n, times, sweep.ms = 1e3 * seconds, ns.per.cell = 1e9 * seconds / (n^2 * times))
  }
  table$show()
}

time_threads <- function() {
  table <- report$new_table("threads", "Two threads against one, in seconds of wall time")
  add <- function(work, n, wall) {
    table$add(work, n, one = wall[1], two = wall[2], speed.up = wall[1] / wall[2])
  }
  for (n in settings$sized(c(60, 200), 15)) {
    y <- dlspc_simulate(n, seed = 1)
    add("default fit", n, vapply(1:2, function(threads) {
      control <- settings$default_control(threads)
      measure$clocked(dlspc_fit(y, G = 3, control = control, seed = 1, auto = FALSE))$wall
    }, 0))
  }
  n <- settings$sized(1000, 40)
  cost <- sweeps$sweep_cost(n, 10, warm_up, 3 * sweep_count(n, 10), threads = 1:2)
  add("a sweep of one chain", n, cost$sweep.wall.ms / 1000)
  table$show()
}

main <- function() {
  cases <- list(paper = time_cells, default = time_default, threads = time_threads)
  for (case in settings$choices("cases", names(cases))) cases[[case]]()
}
