# The paper's model on each run of ten years in trade54's long file.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
panels <- import("lib/panels")

main <- function() {
  panel <- panels$read_panel("trade54", "edges_2000_2020")
  whole <- panel$network
  length <- settings$sized(10, 3)
  table <- report$new_table("decades", "The paper's model on trade54, with G = 2")
  for (first in seq_len(length(whole$times) - length + 1)) {
    panel$network <- whole[first - 1 + seq_len(length)]
    for (seed in settings$numbers("seeds", 1)) {
      run <- measure$clocked(panels$fit_panel(panel, settings$default_control(), seed))
      table$add(from = whole$times[first], seed, measure$fit_columns(run))
    }
  }
  seconds <- table$rows()$cpu.s
  ratio <- max(seconds) / min(seconds)
  table$show(note = sprintf("The slowest takes %.1f times the fastest.", ratio))
}
