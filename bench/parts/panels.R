# Default fits of the real panels.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
panels <- import("lib/panels")

main <- function() {
  table <- report$new_table("panels", "Default fits of real panels, on two threads")
  for (name in panels$chosen()) {
    panel <- panels$read_panel(name)
    run <- measure$clocked(panels$fit_panel(panel, settings$default_control()))
    table$add(
      panel = name, n = nrow(panel$network), times = length(panel$network$times),
      panel[c("family", "G")], measure$fit_columns(run), warning = run$warning
    )
  }
  report$show_with_warnings(table)
}
