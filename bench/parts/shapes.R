# Two modes, rival ties and ordered ties on real panels, and reading a large two-mode list.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
panels <- import("lib/panels")

# The rival gives each cell's last value the chance that such a value has lasted in the past.
organisations <- function() {
  table <- report$new_table("shapes-igo", "igo: the last year, from a default fit to the others")
  y <- panels$read_panel("igo")$network
  last <- length(y$times)
  run <- measure$clocked(panels$fit_default(y[-last], settings$chosen_control()))
  ties <- as.array(y)
  lasts <- tapply(ties[, , 2:(last - 1)], ties[, , 1:(last - 2)], mean, na.rm = TRUE)
  chances <- list(dlspc_predict(run$value, seed = 1)$Y[, , 1], lasts[1 + ties[, , last - 1]])
  known <- !is.na(ties[, , last] + ties[, , last - 1])
  scores <- vapply(chances, function(p) mean(stats::dbinom(ties[, , last], 1, p, TRUE)[known]), 0)
  table$add(
    panel = "igo", measure$fit_columns(run), log.score = scores[1], last.value = scores[2],
    warning = run$warning
  )
  report$show_with_warnings(table)
}

space_formulas <- function(y) {
  list(euclidean = y ~ euclidean(), bilinear = y ~ bilinear(), none = y ~ euclidean(0))
}

spaces <- function() {
  table <- report$new_table("shapes-spaces", "Held-out log scores of the two spaces")
  control <- settings$short_control(settings$numbers("draws", 200))
  for (name in panels$chosen(c("coldwar", "polecat50"))) {
    fits <- lapply(space_formulas(panels$read_panel(name)$network), function(formula) {
      measure$clocked(dlspc_fit(formula, control = control, seed = 1))
    })
    found <- dlspc_compare(lapply(fits, `[[`, "value"))
    table$add(panel = name, found[c("model", "elpd", "se", "elpd_diff", "se_diff")])
  }
  table$show()
}

reading <- function() {
  table <- report$new_table("shapes-reading", "Reading a two-mode list of ties")
  sizes <- settings$sized(c(14000, 9000, 1e6), c(140, 90, 1000))
  set.seed(1)
  cells <- arrayInd(sample(sizes[1] * sizes[2] * 5, sizes[3]), c(sizes[1:2], 5))
  rows <- data.frame(
    from = paste0("a", cells[, 1]), to = paste0("b", cells[, 2]), time = cells[, 3]
  )
  run <- measure$clocked(dlspc_network(rows, bipartite = TRUE))
  table$add(
    senders = nrow(run$value), receivers = ncol(run$value), ties = nrow(rows), cpu.s = run$cpu,
    megabytes = c(utils::object.size(run$value)) / 1e6
  )
  table$show()
}

main <- function() {
  cases <- list(igo = organisations, spaces = spaces, reading = reading)
  for (name in settings$choices("cases", names(cases))) cases[[name]]()
}
