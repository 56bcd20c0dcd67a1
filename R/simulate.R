#' Simulate networks from a fit
#'
#' Draws new ties at the observed times from the posterior predictive distribution: each network
#' comes from a posterior draw chosen at random, with that draw's positions. Ties that were
#' unobserved stay so. With plain `memory()` outside the Gaussian family, each pair keeps its first
#' tie.
#'
#' @section Multiple imputation:
#' With `impute = TRUE` the observed ties stay as they are, and each unobserved tie is drawn.
#' Analyse each network, and pool the results by Rubin's rules. Under `memory()`, a tie is chosen
#' among 100 draws given its pair's earlier ties, by how well each foretells the later ones. The
#' ties of actors who had not yet joined or had left are drawn too: drop those that could not have
#' existed.
#'
#' @param object A fit.
#' @param nsim The number of networks.
#' @param seed As in [dlspc_fit()].
#' @param type `"post"`, or one set of parameters for all the networks, as in
#'   [predict()][predict.dlspc].
#' @param impute Whether to keep the observed ties and draw the unobserved ones.
#' @param ... Not used.
#' @return One network in the form that [dlspc_fit()] was given (an array, a data frame, a list of
#'   graphs and so on), on the modelled scale. For `nsim` above one, a list of them, which as in
#'   latentnet also answers to `$networks`.
#' @examples
#' fit <- dlspc_fit(dlspc_simulate(15, times = 4, G = 1, seed = 1), seed = 1)
#' simulate(fit, seed = 1)
#' sapply(simulate(fit, nsim = 5, seed = 1), function(y) mean(as.array(y), na.rm = TRUE))
#'
#' gappy <- dlspc_simulate(15, times = 4, G = 1, missing = 0.2, seed = 1)
#' simulate(dlspc_fit(gappy, seed = 1), impute = TRUE, seed = 1)
#' @importFrom stats simulate
#' @export
simulate.dlspc <- function(object, nsim = 1, seed = NULL, ..., type = "post", impute = FALSE) {
  rlang::check_dots_empty()
  object <- check_fit(object)
  network <- object$model$network
  check_all_pairs(network)
  nsim <- check_count(nsim, max = max_cells %/% prod(dim(network)))
  seed <- resolve_seed(seed)
  averaged <- identical(type, "post")
  draws <- if (averaged) random_draws(object, nsim, seed) else chosen_draws(object, type)
  check_flag(impute)
  arrays <- query("replicate", object, draws, nsim = nsim, seed = seed, impute = impute)
  if (impute) arrays <- lapply(arrays, blank_unlinked, linked_groups(network), tie_ends(network))
  panels <- lapply(arrays, as_input_class, network)
  if (nsim == 1) panels[[1]] else structure(panels, class = c("dlspc_replicates", "list"))
}

#' @export
`$.dlspc_replicates` <- function(x, name) {
  if (name == "networks") unclass(x) else NextMethod()
}

#' @export
print.dlspc_replicates <- function(x, ...) {
  cat("A list of", length(x), "simulated networks. Take one with [[1]].\n")
  invisible(x)
}
