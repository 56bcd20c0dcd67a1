# What each piece of the wider model adds to the prediction of a hidden tenth of the ties.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
panels <- import("lib/panels")
hidden <- import("lib/hidden")

# Each is taken out of the default formula by one substitution.
pieces <- list(
  dimensions = c("d = [0-9]+", "d = 2"),
  revert = c(", revert = TRUE", ""),
  drifts = c("dynamic = TRUE", ""),
  periods = c(" [+] periods[(][)]", ""),
  memory = c(" [+] memory[(][^)]*[)]", "")
)

squared_errors <- function(network, seed) {
  split <- hidden$hide_tenth(network, seed)
  control <- settings$short_control(settings$numbers("draws", 150))
  error <- function(fit) sum((fitted(fit)[split$cells] - split$y)^2)
  full <- measure$clocked(panels$fit_default(split$network, control, seed))$value
  written <- formula(full)
  without <- function(piece) {
    text <- gsub(piece[1], piece[2], deparse1(written))
    error(measure$clocked(dlspc_fit(
      stats::as.formula(text, environment(written)),
      family = full$model$family, control = control, seed = seed, auto = FALSE
    ))$value)
  }
  c(full = error(full), vapply(pieces, without, 0))
}

main <- function() {
  table <- report$new_table("pieces", "The squared error of hidden ties without each piece")
  for (name in panels$chosen(c("knecht", "coleman", "windsurfers", "eu_trade", "trade54"))) {
    network <- panels$read_panel(name)$network
    seeds <- settings$numbers("seeds", settings$sized(1:3, 1))
    errors <- Reduce(`+`, lapply(seeds, squared_errors, network = network))
    table$add(panel = name, as.list(errors[-1] / errors[["full"]]))
  }
  table$show(note = "Each is over that of the default fit, from two short chains.")
}
