# The time of one gradient, by instruction set and in a plain loop.

settings <- import("lib/settings")
report <- import("lib/report")

main <- function() {
  table <- report$new_table("kernel", "Gradients, per ordered pair and time")
  times <- 10
  for (family in c("gaussian", "bernoulli")) {
    for (n in settings$numbers("sizes", settings$sized(c(64, 1024), 64))) {
      network <- dlspc_simulate(n, times, family = family, seed = 1)
      fit <- list(
        model = specify_model(network, G = 3, family = family), control = dlspc_control(threads = 1)
      )
      seconds <- unlist(query("time_kernel", fit, network$truth))
      table$add(
        family, n,
        instructions = names(seconds), ns = 1e9 * unname(seconds) / (n * (n - 1) * times),
        speed.up = seconds[["plain"]] / unname(seconds)
      )
    }
  }
  table$show(note = "Each figure is from the fastest of five batches, on one thread.")
}
