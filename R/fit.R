#' Fit a dynamic latent space model with position clusters
#'
#' Fits the paper's model with [what the ties demand besides][dlspc-auto], or with `auto = FALSE`
#' exactly what is written. Markov chains run until they have converged, and the draws come back
#' aligned to one orientation and one numbering of the clusters.
#'
#' @section The paper's model:
#' Actor \eqn{i} has a position \eqn{x_{it}}{x_it} in \eqn{d} dimensions at each time, and a radius
#' \eqn{r_i > 0}; the radii sum to one. With \eqn{D_{ijt}}{D_ijt} the distance between two actors,
#' the tie from \eqn{i} to \eqn{j} has the linear predictor
#' \deqn{\eta_{ijt} = \beta_{in} (1 - D_{ijt} / r_j) + \beta_{out} (1 - D_{ijt} / r_i).}{
#'   eta_ijt = beta_in (1 - D_ijt / r_j) + beta_out (1 - D_ijt / r_i).}
#' Both coefficients are positive, and they are equal for undirected ties. [dlspc-families] says how
#' a tie depends on \eqn{\eta}{eta}, and [dlspc-terms] what can be added to it.
#'
#' Each actor belongs, with equal prior chances, to one of \eqn{G} clusters. A cluster \eqn{g} is
#' both a place and a speed:
#' \deqn{x_{i1} \sim N(\mu_g, \tau_g^2 I), \qquad x_{it} \sim N(x_{i,t-1}, \delta_g^2 I).}{
#'   x_i1 ~ N(mu_g, tau_g^2 I),  x_it ~ N(x_i,t-1, delta_g^2 I).}
#'
#' @section Departures from the paper:
#' * By default the model is widened where the ties demand it: see [dlspc-auto].
#' * The priors are scaled to the data: see [dlspc_prior()].
#' * The paper's start is one of many from which the best mode is sought. On the trade data a single
#'   start can end in a mode that reverses the order of the two coefficients. A wide model needs no
#'   such search, and its chains begin apart.
#' * The default sampler is Hamiltonian: see [dlspc_control()].
#' * Alignment shifts each draw as well as turning it.
#' * Draws are relabelled by purity, as in the paper, but towards their consensus labels and not the
#'   MAP draw's: the target is replaced by the most frequent labels until it stays the same. This
#'   changes nothing when the clusters are distinct.
#' * Where times are unevenly spaced, a step's variance is \eqn{\delta^2}{delta^2} times its gap
#'   over the median gap.
#'
#' @param y A network in any form that [dlspc_network()] reads, or a formula with one on its left,
#'   such as `y ~ euclidean(d = 2, G = 3)`: see [dlspc-terms]. It may have up to 500 periods.
#'   For thousands of actors, see [dlspc-sparse].
#' @param G The number of clusters. 0 is latentnet's way to ask for one.
#' @param d The number of dimensions, at most 10. The default is 2, or up to 6 if `auto` widens the
#'   model. 0 leaves the space out.
#' @param family The law of the ties: see [dlspc-families]. By default it follows the ties.
#' @param prior From [dlspc_prior()].
#' @param control From [dlspc_control()].
#' @param seed A whole number that fixes the draws and leaves R's random state alone. Without it,
#'   [set.seed()] governs.
#' @param verbose Whether to show progress.
#' @param response The edge attribute or column that holds the tie values, or `FALSE` to count each
#'   listed tie as 1: see `value` in [dlspc_network()].
#' @param fam.par For the binomial family, `list(trials = )`, with one number for all ties or one
#'   for each. For the Gaussian, latentnet's prior: see [dlspc-families].
#' @param user.start A list with any of `Z` (n x d, or n x d x T), `radii`, `beta`, `Z.K` and the
#'   parameters of the family and the terms, or an estimate such as another fit's `pmean`. The
#'   chains begin there. The rest, and the priors' scale, still come from the search. `Z` without
#'   `radii` is rescaled to suit the search's.
#' @param Z.ref Positions (n x d, or n x d x T) towards which the draws are turned. The default is
#'   the search's best optimum.
#' @param Z.K.ref Labels that the clusters' numbering follows. By default the largest comes first.
#' @param auto Whether to add to the model what the ties demand: see [dlspc-auto]. What you have set
#'   stands. With `FALSE` and no other term, the model is the paper's.
#' @return A list of class `dlspc`, which holds plain data and can be saved with [saveRDS()].
#'
#'   `sample` holds S draws, with the chains one after another:
#'
#'   | name | shape | meaning |
#'   |---|---|---|
#'   | `beta` | S x coefficients | `"in"`, `"out"`, then those of the terms |
#'   | `dispersion` | S | \eqn{\sigma^2}{sigma^2}, or the negative binomial's dispersion |
#'   | `radii` | S x n | \eqn{r} |
#'   | `Z` | S x n x d x T | positions, for the draws listed in `Z.index` |
#'   | `Z.K` | S x n | labels; S x n x T if they change |
#'   | `Z.mean` | S x G x d | \eqn{\mu}{mu} |
#'   | `Z.var`, `Z.step.var` | S x G | \eqn{\tau^2}{tau^2}, \eqn{\delta^2}{delta^2} (if T > 1) |
#'   | `hurdle.intercept`, `hurdle.slope` | S | the log-odds of a non-zero tie |
#'   | `memory.rho`, `memory.share` | S | of continuous ties' errors with `memory()` |
#'   | `Z.actor.step.var` | S x n | each actor's own \eqn{\delta^2}{delta^2}, if it has one |
#'   | `sender.drift` etc. | S x n x T | of dynamic effects, for the draws listed in `Z.index` |
#'   | `sender`, `receiver`, `sociality` | S x n | random effects; variances in `sender.var` etc. |
#'   | `periods` | S x T | levels; the variance of their steps in `periods.var` |
#'   | others | S | the parameters that [dlspc-families] and [dlspc-terms] name |
#'   | `distance` | S x up to 200 | the distances that the diagnostics follow |
#'   | `actor.distance`, `tie` | S x n | what [mcmc.diagnostics()] follows for each actor |
#'   | `lpY`, `lp`, `chain` | S | log-likelihood, log posterior up to a constant, chain |
#'
#'   These use the same names without the first dimension:
#'   * `pmean`: posterior means, with each actor's most frequent label in `Z.K` and the membership
#'     probabilities in `Z.pZK` (n x G);
#'   * `mcmc.pmode`: the draw with the highest posterior density;
#'   * `mkl`: the positions and coefficients that best reproduce the posterior mean ties, in
#'     Kullback-Leibler loss;
#'   * `start`: the search's best optimum, or for a wide model its first chain's.
#'
#'   `converged` says whether the chains have converged, and `diagnostics` has the R-hat and
#'   ESS of each quantity. `search` says how many of its `runs` `found` the best optimum. `model`,
#'   `prior`, `control` and `seed` hold the values that were used, `timing` the CPU seconds apart
#'   from those of `auto`, and
#'   `format` the version of this layout.
#'
#'   `moves` has a row for each `move` of the sampler, with its totals over all chains, warm-ups
#'   left out: the `sweeps` that it took part in, the Metropolis steps `proposed` and `accepted`,
#'   the trajectories that were `divergent`, and its `seconds`.
#' @references Wang (2025). Dynamic latent space model with position clusters and its application in
#'   international trade network. *Discrete Dynamics in Nature and Society*.
#'   \doi{10.1155/ddns/6643841}
#'
#'   Sewell and Chen (2015). Latent space models for dynamic networks. *Journal of the American
#'   Statistical Association* 110, 1646-1657.
#' @examples
#' trade <- dlspc_network(eu_trade, transform = log1p)
#' paper <- dlspc_fit(trade, G = 2, auto = FALSE, seed = 1)
#' summary(paper)
#' \donttest{
#' fit <- dlspc_fit(trade, G = 2, seed = 1)
#' summary(fit)
#' }
#' @export
dlspc_fit <- function(y, G = 1, d = NULL, family = NULL, prior = dlspc_prior(),
                      control = dlspc_control(), seed = NULL, verbose = interactive(),
                      response = NULL, fam.par = NULL, user.start = list(), Z.ref = NULL,
                      Z.K.ref = NULL, auto = TRUE) {
  guide <- list(user.start = user.start, Z.ref = Z.ref, Z.K.ref = Z.K.ref)
  choose <- model_chooser(c(guide, list(auto = auto, prior = prior, control = control)))
  model <- specify_model(y, G, d, family, fam.par, response, choose)
  announce_choice(model)
  handed_back(fit_models(model, model$G, prior, control, seed, verbose, guide)[[1]])
}

# dlspc_fit()'s arguments, for a function that takes all but `except` of them in its dots.
fit_arguments <- function(given, except) {
  defaults <- formals(dlspc_fit)
  defaults <- defaults[setdiff(names(defaults), c("y", except))]
  check_named_dots(given, names(defaults), "These arguments of {.fn dlspc_fit} may be given:")
  c(given, lapply(defaults[setdiff(names(defaults), names(given))], eval, environment(dlspc_fit)))
}

# Fits a model for each of `G`, from one search. `guide` holds dlspc_fit()'s starts and references.
fit_models <- function(model, G, prior, control, seed, verbose, guide = list()) {
  prior <- with_family_prior(check_class(prior, "dlspc_prior"), model)
  control <- settled_control(check_class(control, "dlspc_control"), model)
  check_flag(verbose)
  check_sampler(control, model)
  check_sample_size(control, model)
  guide <- check_guide(guide, model)
  checkpoints <- checkpoint_files(control$checkpoint, G)
  seed <- resolve_seed(seed)
  if (verbose) inform_input("Fitting the {.val {model$family}} family.")
  on_progress <- progress_line(verbose)

  # Earlier work may hold the memory that this fit needs.
  keep_work(NULL)
  clock <- cpu_seconds()
  session <- open_session(model, control$threads)
  on.exit(close_session(session))
  search <- in_session(
    session, "search",
    seed = seed, concentration = prior[["radii.concentration"]], on_progress = on_progress
  )
  starts <- chain_starts(search, guide, model)
  timing <- c(search = cpu_seconds() - clock, warm.up = 0, sampling = 0, summaries = 0)
  drafts <- lapply(seq_along(G), function(k) {
    model$G <- G[[k]]
    control["checkpoint"] <- list(checkpoints[k])
    new_draft(model, prior, control, seed, search, starts, timing)
  })
  if (length(G) > 1) names(drafts) <- paste0("G", G)
  fits <- if (length(G) > 1 && has_workers()) {
    on_progress(away_on_workers)
    on_workers(drafts, sample_alone)
  } else {
    sample_drafts(session, drafts, on_progress)
  }
  for (fit in fits) warn_if_unconverged(fit)
  fits
}
