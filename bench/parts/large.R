# Fits of the paper's model to large networks, each in its own process.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
panels <- import("lib/panels")

fit_large <- function(panel) {
  run <- measure$clocked(panels$fit_panel(panel, settings$default_control()))
  data.frame(
    n = nrow(panel$network), measure$fit_columns(run), peak.MB = measure$peak_megabytes(),
    object.MB = as.numeric(utils::object.size(run$value)) / 1e6, warning = run$warning
  )
}

main <- function() {
  table <- report$new_table("large", "Default fits of large networks, on two threads")
  all_cases <- c("gaussian", "collegemsg")
  cases <- settings$choices("cases", all_cases, all_cases[c(1, if (panels$folder != "") 2)])
  add <- function(data, panel) table$add(data, measure$isolated("parts/large", "fit_large", panel))
  if ("gaussian" %in% cases) {
    for (n in settings$numbers("sizes", settings$sized(c(500, 2000), 20))) {
      add("simulated", list(network = dlspc_simulate(n, seed = 1), family = "gaussian", G = 3))
    }
  }
  if ("collegemsg" %in% cases) add("collegemsg", panels$read_panel("collegemsg"))
  report$show_with_warnings(table)
}
