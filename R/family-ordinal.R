#' @section Ordered categories:
#' `"ordinal"` is for ratings, and for signed ties such as -1, 0 and 1. It is the proportional odds
#' model: the log-odds that a tie lies above the \eqn{k}th category are
#' \eqn{\eta - c_k}{eta - c_k}, with \eqn{c_1 = 0}.
#'
#' * The ties must be whole numbers with at most 11 values, and only their order counts. The
#'   categories are the values that occur, or else `fam.par = list(levels = )`.
#' * `summary()` and `tidy()` give the cut points. A fit holds the gaps between them as `cut.gap`,
#'   each named after the category in it. Their gamma prior has `cut.gap.shape` and `cut.gap.rate`
#'   in [dlspc_prior()], by default 1 and 0.25. In [dlspc_simulate()], the levels are 0 to 3 and
#'   each `cut.gap` is 1.5 by default.
#' * Fitted values and forecasts are means of the values. For the categories' chances, tabulate a
#'   forecast's `draws`, or those of [simulate()][simulate.dlspc].
#' * Under `memory(latent = TRUE)`, a tie's surprise is half the derivative of its log chance in
#'   \eqn{\eta}{eta}.
#'
#' @section Ranks and nominations:
#' Where each actor ranks the others, or its first few choices, a rank can be given only once, and 1
#' is usually the closest. No family allows for that, so such ties are refused. Keep who was chosen,
#' with `transform = function(y) y > 0 & y <= 3`, or make a few ordered bands. Binary nominations
#' are fitted as if each actor could have named any number. With a limit that binds, the senders'
#' effects then mean little, and intervals are somewhat wide.
#' @name dlspc-families
NULL

max_categories <- 11

ordinal_family <- function() {
  new_family(
    "ordered",
    aliases = c("ordered", "ordinal_logit"), read = ordinal_levels,
    purpose = "the ties have a few ordered values"
  )
}

ordinal_levels <- function(fam.par, network) {
  if (!is.list(fam.par) || !identical(names(fam.par), "levels")) {
    return(NULL)
  }
  levels <- fam.par$levels
  usable <- is.numeric(levels) && length(levels) %in% 2:max_categories &&
    isTRUE(all(levels == trunc(levels) & abs(levels) <= max_category)) && all(diff(levels) > 0)
  if (!usable) {
    wanted <- paste("2 to", max_categories, "increasing whole numbers")
    abort_argument("fam.par$levels", wanted, levels)
  }
  list(categories = as.double(levels))
}

# The kernel holds ties in single precision.
max_category <- 1e6

# An ordinal model with its `categories`.
with_categories <- function(model, ties) {
  if (family_of(model)$support != "ordered") {
    return(model)
  }
  check_range(model, ties)
  model$categories <- model[["categories"]] %||% ties$distinct
  if (length(model$categories) > max_categories) {
    abort_input(c(
      "The ordinal family takes at most {max_categories} categories, but {.arg y} has more, from
       {ties$min} to {ties$max}.",
      i = "Merge some with {.arg transform} in {.fn dlspc_network}, or set another {.arg family}."
    ))
  }
  others <- setdiff(ties$distinct, model$categories)
  if (length(others) > 0) {
    abort_input("{.arg y} has {.val {some(others)}}, which {.code fam.par$levels} lacks.")
  }
  model
}

# Their draws, from the second on, under names such as "0|1". There may be none.
cut_draws <- function(fit) {
  gaps <- fit$sample[["cut.gap"]]
  if (!is.null(gaps)) {
    cuts <- cumulative_shares(gaps)
    `colnames<-`(cuts, paste0(colnames(gaps), "|", fit$model$categories[-(1:2)]))
  }
}

cuts_table <- function(fit, probs) {
  draws <- cut_draws(fit)
  if (!is.null(draws)) describe_draws(draws, probs)
}

# So many actors' lists of two or more show that no rank is given twice by design.
least_ranked_lists <- 5

# A transform is the user's word on what the values mean.
refuse_ranks <- function(network, ties) {
  # For each period, how many actors have ranked two or more; NA if any has a value that is no rank.
  lists <- function(t) {
    listed <- period_ties(network, t)
    given <- listed[!is.na(listed$value), ]
    is_ranked <- all(given$value <= tabulate(listed$from, nrow(network))[given$from]) &&
      !anyDuplicated(given$from + nrow(network) * given$value)
    if (is_ranked) sum(tabulate(given$from) > 1) else NA
  }
  possible <- network$transform == "identity" && ties$whole && ties$min >= 0 &&
    ties$max > 1 && ties$max <= ncol(network)
  if (possible && isTRUE(sum(vapply(seq_along(network$times), lists, 0)) >= least_ranked_lists)) {
    abort_input(c(
      "Each actor's ties are the ranks 1, 2, ..., each given once, which no family describes.",
      i = "If 1 is the closest, keep the first choices with
           {.code transform = function(y) y > 0 & y <= 3} in {.fn dlspc_network}.",
      i = "Or make ordered bands, such as {.code function(y) (y > 0) * ((y <= 3) + (y <= 6))}, for
           {.code family = \"ordinal\"}."
    ))
  }
}
