#' Goodness of fit
#'
#' Compares statistics of the observed network with those of networks [simulated][simulate.dlspc]
#' from the fit. Unobserved ties are left out of both alike. This is an addition to the paper.
#'
#' ergm has a generic of this name. Either one works on the fits of both packages.
#'
#' @section Statistics:
#' | name | by | meaning |
#' |---|---|---|
#' | `density` | time | the mean tie |
#' | `zeros` | time | the share of ties that are zero |
#' | `reciprocity` | time | the correlation of a tie with its reverse |
#' | `transitivity` | time | the mean product of the standardised ties i to j, j to k and i to k |
#' | `persistence` | time | the correlation of a tie with its previous value |
#' | `values` | quantile | the ties that are not zero |
#' | `ostrength`, `istrength` | quantile | an actor's mean tie sent, or received, at one time |
#' | `odegree`, `idegree` | degree | the number of actors, averaged over time |
#' | `distance` | steps | the share of pairs whose shortest path is so long (`Inf` if none) |
#'
#' Undirected networks have `strength` and `degree`. Two modes have no `reciprocity` or
#' `transitivity`, and their paths follow ties either way. In networks of more than 100 actors,
#' `transitivity` and `distance` are taken from 100 evenly spread senders.
#'
#' @section p-values:
#' With \eqn{m} simulations, of which \eqn{a} are at least the observed value and \eqn{b} at most,
#' \deqn{p = \min\{1, 2 (1 + \min(a, b)) / (1 + m)\}.}{p = min(1, 2 (1 + min(a, b)) / (1 + m)).}
#' The data serve both to fit and to check, so these p-values are conservative.
#'
#' @param object A fit.
#' @param ... Not used.
#' @param nsim The number of simulated networks.
#' @param GOF A formula of statistics, such as `~ idegree + odegree + distance`. The default has
#'   `density`, `transitivity` and, where they apply, `reciprocity` and `persistence`. Binary ties
#'   add degrees and `distance`; others add `values`, strengths and, unless continuous, `zeros`.
#' @param threshold Degrees and paths count the ties above this. The default is 0, or for
#'   continuous ties with no hurdle the mean observed tie.
#' @inheritParams dlspc_fit
#' @return A list of class `dlspc_gof`, with [methods][dlspc_gof-methods]. Its `table` has a row for
#'   each `statistic` and `level`, with the `observed` value, the simulations' `mean`, their 2.5%
#'   and 97.5% quantiles (`lower`, `upper`) and the `p.value`. `simulated` has the same rows, and a
#'   column for each simulation. A statistic is `NA` where it is undefined, as in an empty period.
#' @examples
#' fit <- dlspc_fit(dlspc_simulate(15, times = 4, G = 1, seed = 1), seed = 1)
#' check <- gof(fit, seed = 1)
#' check
#' plot(check)
#' summary(gof(fit, GOF = ~ persistence + odegree, seed = 1))
#' @rdname gof
#' @export
gof.dlspc <- function(object, ..., nsim = 100, GOF = NULL, threshold = NULL, seed = NULL,
                      verbose = interactive()) {
  rlang::check_dots_empty()
  object <- check_fit(object)
  model <- object$model
  check_all_pairs(model$network)
  nsim <- check_count(nsim, max = 1e5)
  asked <- if (is.null(GOF)) default_statistics(model) else read_statistics(GOF, model$network)
  threshold <- check_number(threshold, allow_null = TRUE) %||%
    if (has_continuous_ties(model)) mean(as.array(model$network), na.rm = TRUE) else 0
  seed <- resolve_seed(seed)
  keys <- sub("^(degree|strength)$", "o\\1", asked)
  on_progress <- progress_line(check_flag(verbose))
  found <- query(
    "statistics", object, random_draws(object, nsim, seed),
    statistics = unique(keys), nsim = nsim, threshold = threshold, seed = seed,
    on_progress = on_progress
  )
  parts <- Map(label_statistic, found[keys], asked, list(model$network), found["probabilities"])
  values <- do.call(rbind, parts)
  values[!is.finite(values)] <- NA
  rows <- data.frame(statistic = rep(asked, vapply(parts, nrow, 0L)), level = rownames(values))
  simulated <- unname(values[, -1, drop = FALSE])
  table <- cbind(rows, compare_statistics(unname(values[, 1]), simulated))
  structure(
    list(table = table, simulated = simulated, nsim = nsim, threshold = threshold),
    class = "dlspc_gof"
  )
}

# What each statistic's levels are, and its title in a plot.
gof_statistics <- rbind(
  density = c(by = "time", title = "Mean tie"),
  zeros = c("time", "Share of zeros"),
  reciprocity = c("time", "Reciprocity"),
  transitivity = c("time", "Transitivity"),
  persistence = c("time", "Persistence"),
  values = c("quantile", "Non-zero ties"),
  strength = c("quantile", "Strength"),
  ostrength = c("quantile", "Out-strength"),
  istrength = c("quantile", "In-strength"),
  degree = c("degree", "Actors"),
  odegree = c("out-degree", "Actors"),
  idegree = c("in-degree", "Actors"),
  distance = c("path length", "Pairs")
)

default_statistics <- function(model) {
  network <- model$network
  ways <- if (network$directed) c("o", "i") else ""
  c(
    "density", if (!has_continuous_ties(model) && !has_binary_ties(model)) "zeros",
    if (has_two_ways(network)) "reciprocity", if (!has_two_modes(network)) "transitivity",
    if (length(network$times) > 1) "persistence",
    if (has_binary_ties(model)) {
      c(paste0(ways, "degree"), "distance")
    } else {
      c("values", paste0(ways, "strength"))
    }
  )
}

read_statistics <- function(GOF, network) {
  terms <- if (rlang::is_formula(GOF, lhs = FALSE)) summands(GOF[[2]])
  if (length(terms) == 0) abort_argument("GOF", "a formula such as `~ density + odegree`", GOF)
  asked <- unique(vapply(terms, deparse1, ""))
  unknown <- setdiff(asked, rownames(gof_statistics))
  if (length(unknown) > 0) {
    abort_input(c(
      "{.arg GOF} has the unknown statistic{?s} {.val {unknown}}.",
      i = "Join any of {.val {rownames(gof_statistics)}} with {.code +}."
    ))
  }
  undirected <- intersect(asked, c("degree", "strength"))
  if (network$directed && length(undirected) > 0) {
    abort_input(c(
      "{.val {undirected[1]}} in {.arg GOF} needs undirected ties, but the network is directed.",
      i = "Use {.code o{undirected[1]} + i{undirected[1]}}."
    ))
  }
  one_mode <- intersect(asked, c("reciprocity", "transitivity"))
  if (has_two_modes(network) && length(one_mode) > 0) {
    abort_input("{.val {one_mode[1]}} in {.arg GOF} needs one mode, but the network has two.")
  }
  if ("persistence" %in% asked && length(network$times) == 1) {
    abort_input(c(
      "{.val persistence} in {.arg GOF} needs two or more periods, but the network has one.",
      i = "Leave it out."
    ))
  }
  asked
}

# Names the rows, and drops the degrees and path lengths beyond any that occur.
label_statistic <- function(values, name, network, probabilities) {
  by <- gof_statistics[name, "by"]
  count <- nrow(values)
  rownames(values) <- switch(by,
    time = utils::tail(network$times, count),
    quantile = percent_label(probabilities),
    `path length` = c(seq_len(count - 1), Inf),
    seq_len(count) - 1
  )
  if (by %in% c("time", "quantile")) {
    return(values)
  }
  unreached <- rownames(values) == "Inf"
  last <- max(1, which(rowSums(values) > 0 & !unreached))
  values[seq_len(count) <= last | unreached, , drop = FALSE]
}

compare_statistics <- function(observed, simulated) {
  count <- function(holds) rowSums(holds, na.rm = TRUE)
  defined <- count(!is.na(simulated))
  beyond <- pmin(count(simulated >= observed), count(simulated <= observed))
  limits <- column_quantiles(t(simulated), interval_ends(0.95))
  data.frame(
    observed = observed, mean = ifelse(defined > 0, rowMeans(simulated, na.rm = TRUE), NA),
    lower = limits[, 1], upper = limits[, 2],
    p.value = ifelse(is.na(observed) | defined == 0, NA, pmin(1, 2 * (1 + beyond) / (1 + defined))),
    row.names = NULL
  )
}
