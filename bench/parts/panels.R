# Default fits of the real panels.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
panels <- import("lib/panels")

main <- function() {
  table <- report$new_table("panels", "Default fits of real panels with G = 2")
  for (name in panels$chosen()) {
    network <- panels$read_panel(name)$network
    for (seed in settings$numbers("seeds", settings$sized(1:3, 1))) {
      run <- measure$clocked(panels$fit_default(network, settings$default_control(), seed))
      table$add(
        panel = name, seed, n = nrow(network), times = length(network$times),
        run$value$model[c("family", "d")], measure$fit_columns(run), warning = run$warning
      )
    }
  }
  report$show_with_warnings(table)
}
