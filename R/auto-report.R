# What is said of an automatic choice, and kept in `model$auto`.

# For each addition, the `signs` that are evidence for it, and the `purpose` to give without them.
addition_reasons <- list(
  family = list(signs = "kurtosis"),
  space = list(signs = "rivalry"),
  d = list(purpose = "room for groups to pass each other", signs = c("reciprocity", "dispersion")),
  revert = list(purpose = "actors keep near a home"),
  intercept = list(purpose = "a free level for the closest pairs", signs = "level"),
  rsender = list(purpose = "senders differ", signs = c("actor.times", "actors")),
  rreceiver = list(purpose = "receivers differ"),
  rsociality = list(purpose = "actors differ in activity", signs = c("actor.times", "actors")),
  periods = list(purpose = "a level for each period", signs = "times"),
  memory = list(purpose = "a pair's ties persist", signs = "persistence")
)

# NULL if `choice` leaves the model as it was `asked`. Otherwise a table of `additions`, and the
# `evidence` for widening it, if there was any.
choice_record <- function(asked, choice) {
  terms <- vapply(choice$terms, function(term) deparse1(term_call(term)), "")
  added <- c(
    family = if (choice$family != asked$family) sprintf("family = \"%s\"", choice$family),
    space = if (is_bilinear(choice) && !is_bilinear(asked)) "bilinear()",
    d = if (choice$d != asked$d && !is.null(choice$evidence)) paste("d =", choice$d),
    stats::setNames(terms, vapply(choice$terms, `[[`, "", "kind"))
  )
  if (length(added) == 0) {
    return(NULL)
  }
  added[names(added) == "revert"] <- "revert = TRUE"
  reasons <- vapply(addition_reasons[names(added)], function(reason) {
    shown <- choice$evidence[intersect(reason$signs, names(choice$evidence))]
    c(shown, reason$purpose, family_of(choice)$purpose)[[1]]
  }, "")
  list(
    additions = data.frame(addition = unname(added), reason = unname(reasons)),
    evidence = choice$evidence
  )
}

# NULL if nothing was chosen.
choice_lines <- function(model) {
  additions <- model[["auto"]]$additions
  if (is.null(additions)) {
    return(NULL)
  }
  evidence <- model[["auto"]]$evidence
  untold <- if (!any(evidence %in% additions$reason)) evidence[1]
  c(
    paste0("Chosen for these ties", sprintf(", as %s", untold), ":"),
    paste0("  ", format(additions$addition), "  ", additions$reason)
  )
}

# With `G` NULL, the formula serves several numbers of clusters.
announce_choice <- function(model, G = model$G) {
  lines <- choice_lines(model)
  if (!is.null(lines)) {
    formula <- trimws(deparse(written_formula(model, G), width.cutoff = 60), "right")
    closing <- "Set `auto = FALSE` to fit only what was written."
    rlang::inform(paste(c(formula, lines, closing), collapse = "\n"), class = "dlspc_message_auto")
  }
  if (is_sparse(model)) {
    rlang::inform(paste(route_lines(model), collapse = "\n"), class = "dlspc_message_sparse")
  }
}
