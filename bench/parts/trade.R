# The 54-country trade panel: default fits from many seeds, and what else costs beside them.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
panels <- import("lib/panels")

# The median CPU seconds of the default fits.
fit_seeds <- function(panel) {
  table <- report$new_table("trade-seeds", "Default fits of trade54, G = 2")
  for (seed in settings$numbers("seeds", settings$sized(1:10, 1:2))) {
    run <- measure$clocked(panels$fit_panel(panel, settings$default_control(), seed))
    means <- run$value$pmean
    table$add(
      seed,
      beta = as.list(means$beta), sigma2 = means$dispersion,
      top.radii = paste(names(sort(-means$radii))[1:3], collapse = " "), measure$fit_columns(run)
    )
  }
  rows <- table$rows()
  rows$sigma2 <- report$figures(rows$sigma2, 5)
  table$show(rows)
  stats::median(rows$cpu.s)
}

million_sweeps <- function(panel, sweeps) {
  control <- dlspc_control(sweeps / 100, 2000, 100, chains = 1, threads = 1, sampler = "gibbs")
  fit <- measure$clocked(panels$fit_panel(panel, control))$value
  fit$timing[["sampling"]] * 1e6 / sweeps
}

# The log of the great-circle distance between capitals, and log GDP by country and year.
gravity <- function() {
  nodes <- panels$read_table("trade54", "nodes")
  gdp <- panels$read_table("trade54", "gdp")
  latitude <- nodes$lat * pi / 180
  longitude <- nodes$lon * pi / 180
  points <- cbind(cos(latitude) * cos(longitude), cos(latitude) * sin(longitude), sin(latitude))
  rownames(points) <- nodes$iso3
  km <- 2 * 6371 * asin(as.matrix(stats::dist(points)) / 2)
  list(log_km = log1p(km), log_gdp = log(tapply(gdp$gdp_usd, gdp[c("iso3", "year")], sum)))
}

main <- function() {
  panel <- panels$read_panel("trade54")
  plain <- fit_seeds(panel)
  table <- report$new_table("trade-costs", "CPU time beside the median default fit")
  add <- function(work, cpu.s, converged = NA) {
    table$add(work, cpu.s, ratio = cpu.s / plain, converged)
  }
  add("the median default fit", plain)
  sweeps <- settings$sized(40000, 2000)
  add(
    sprintf("a million gibbs sweeps (extrapolated from %s)", big_number(sweeps)),
    million_sweeps(panel, sweeps)
  )

  run <- measure$clocked(
    dlspc_ibic(panel$network, G = 1:4, control = settings$default_control(), seed = 1, auto = FALSE)
  )
  add(sprintf("IBIC for G = 1:4 (chose %d)", run$value$G), run$cpu, all(run$value$table$converged))

  formula <- trade ~ edgecov(log_km) + nodecov(log_gdp) + memory()
  environment(formula) <- list2env(c(gravity(), list(trade = panel$network)))
  control <- settings$default_control(max.sweeps = 10000)
  run <- measure$clocked(dlspc_fit(formula, G = 2, control = control, seed = 1, auto = FALSE))
  add(
    sprintf("distance, GDP and memory() (at most %s sweeps)", big_number(control$max.sweeps)),
    run$cpu, run$value$converged
  )
  table$show()
}
