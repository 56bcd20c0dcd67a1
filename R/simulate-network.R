#' Simulate a network from the model
#'
#' Draws clusters, radii, paths and ties from the model of [dlspc_fit()]. The defaults are the
#' design of the paper's simulation study. To simulate from a fit, see [simulate.dlspc()].
#'
#' @section Departures from the paper:
#' The paper's \eqn{\tau}{tau} and \eqn{\delta}{delta} are not available. With three clusters the
#' defaults are \eqn{\tau = (0.3, 0.4, 0.5) / n}{tau = (0.3, 0.4, 0.5) / n} and
#' \eqn{\delta = (0.05, 0.1, 0.2) / n}{delta = (0.05, 0.1, 0.2) / n}. Other numbers of clusters are
#' spread evenly over the same ranges, \eqn{\delta}{delta} on the log scale, and one cluster takes
#' the middle values. Covariates, random effects, levels and memory are additions: see
#' [dlspc-terms].
#'
#' @param n The number of actors. They are named 1 to `n`.
#' @param times The number of periods, or their times, which may be unevenly spaced.
#' @param G,d The numbers of clusters and of dimensions.
#' @param family,fam.par As in [dlspc_fit()].
#' @param directed Whether ties have a direction.
#' @param beta \eqn{\beta_{in}}{beta_in} and \eqn{\beta_{out}}{beta_out}, or one value for both. The
#'   default is 1 and 2, or 1.5 for undirected ties.
#' @param dispersion \eqn{\sigma^2}{sigma^2}, or the negative binomial's dispersion. Default 1.
#' @param hurdle.intercept,hurdle.slope In the hurdle families, the log-odds of a non-zero tie as a
#'   line in \eqn{\eta}{eta}. Defaults 0 and 1.
#' @param radii Positive numbers, which are scaled to sum to one. By default they are drawn from a
#'   symmetric Dirichlet with parameter `radii.concentration`.
#' @param radii.concentration,Z.mean.var Used where `radii` and `Z.mean` are not given.
#' @param Z.K Each actor's cluster. By default all are equally likely.
#' @param Z.mean The clusters' means (G x d). By default they are normal, with variance
#'   `Z.mean.var`.
#' @param Z.var,Z.step.var \eqn{\tau^2}{tau^2} and \eqn{\delta^2}{delta^2}: one value, or one for
#'   each cluster.
#' @param covariates A named list of covariates of pairs, each in a form that `edgecov()` takes.
#' @param coefficients One for each covariate, by name or in order.
#' @param sender.var,receiver.var,sociality.var The variances of random effects, if there are any.
#' @param periods.var The variance of the steps between periods' levels, if there are levels.
#' @param memory.rho,memory.share For Gaussian ties with memory, the persistent error's
#'   autocorrelation and its share of the variance. Give both.
#' @param memory For other families, the coefficient of the previous tie. The first period is drawn
#'   without it.
#' @param missing The share of ties to leave unobserved, at random.
#' @param seed As in [dlspc_fit()].
#' @return A [dlspc_network()]. Its field `truth` holds the parameters under the names of a fit's
#'   `pmean`. A network made from it, by taking some periods, transforming or fitting it, has no
#'   `truth`.
#' @examples
#' y <- dlspc_simulate(seed = 1)
#' y
#' table(y$truth$Z.K)
#'
#' dlspc_simulate(30, times = c(0, 1, 2, 5), G = 2, family = "poisson", missing = 0.1, seed = 1)
#' @export
dlspc_simulate <- function(n = 60, times = 10, G = 3, d = 2, family = "gaussian", fam.par = NULL,
                           directed = TRUE, beta = NULL, dispersion = NULL,
                           hurdle.intercept = NULL, hurdle.slope = NULL, radii = NULL,
                           radii.concentration = 10, Z.K = NULL, Z.mean = NULL,
                           Z.mean.var = 1 / n^2, Z.var = NULL, Z.step.var = NULL,
                           covariates = list(), coefficients = NULL, sender.var = NULL,
                           receiver.var = NULL, sociality.var = NULL, periods.var = NULL,
                           memory.rho = NULL, memory.share = NULL, memory = NULL, missing = 0,
                           seed = NULL) {
  n <- check_count(n, min = 2)
  given <- mget(names(formals(dlspc_simulate)))
  seed <- resolve_seed(seed)
  model <- simulation_model(given, blank_network(n, times, directed, missing, seed))
  lag <- true_lag(memory, model)
  drawn <- rust(
    "invent",
    model = bridge_model(model), truth = true_parameters(given, model), seed = seed,
    unknown = c(character(), names(Filter(is.null, given[c("Z.K", "Z.mean", "radii")]))),
    Z.mean.var = check_number(Z.mean.var, min = 0),
    radii.concentration = check_number(radii.concentration, min = 0, open = TRUE)
  )
  model$network <- with_ties(model$network, drawn$y)
  if (!is.null(lag)) {
    model$memory <- TRUE
    drawn$truth$beta <- c(drawn$truth$beta, lag)
    model$network <- with_ties(model$network, redraw_with_lag(model, drawn$truth, seed))
  }
  structure(
    c(unclass(model$network), list(truth = name_parameters(drawn$truth, model))),
    class = c("dlspc_simulated", "dlspc_network")
  )
}

# The truth describes the network as it was drawn, so it does not pass to one that is made from it.
#' @export
`$<-.dlspc_simulated` <- function(x, name, value) {
  if (!name %in% c("nodes", "truth")) {
    x <- structure(unclass(x)[names(x) != "truth"], class = "dlspc_network")
  }
  x[[name]] <- value
  x
}

# A network of zeros, with NA where a tie is to be unobserved.
blank_network <- function(n, times, directed, missing, seed) {
  check_flag(directed)
  check_number(missing, 0, 1)
  if (is.numeric(times) && length(times) == 1) {
    check_size(n, check_count(times))
    times <- seq_len(times)
  }
  times <- check_times(times %||% abort_argument("times", "a number of periods, or times", NULL))
  check_size(n, length(times))
  ties <- array(0, c(n, n, length(times)))
  if (missing > 0) {
    pairs <- which(if (directed) diag(n) == 0 else upper.tri(diag(n)))
    cells <- outer(pairs, (seq_along(times) - 1) * n^2, `+`)
    ties[cells[seeded_sample(length(cells), round(missing * length(cells)), seed)]] <- NA
    if (!directed) ties <- ties + aperm(ties, c(2, 1, 3))
  }
  dlspc_network(ties, times = times, directed = directed)
}

with_ties <- function(network, ties) {
  if (any(is.infinite(ties))) {
    abort_input(c("Some simulated ties are infinite.", i = "Lower {.arg beta} or other effects."))
  }
  dlspc_network(ties, times = network$times, directed = network$directed, na.codes = NA)
}

# A model as parse_model() returns it, without the previous tie.
simulation_model <- function(given, network) {
  family <- family_name(given$family)
  model <- list(
    network = network, family = family, trials = family_trials(family, given$fam.par),
    d = check_count(given$d, max = max_dimensions, arg = "d"),
    G = check_clusters(given$G, given$n),
    covariates = simulation_covariates(given$covariates, network),
    memory = family == "gaussian" && !is.null(given$memory.rho %||% given$memory.share)
  )
  for (term in setdiff(names(flag_terms), "memory")) {
    model[[term]] <- !is.null(given[[paste0(term, ".var")]])
  }
  check_model(model)
  model
}

simulation_covariates <- function(covariates, network) {
  listed <- rlang::is_bare_list(covariates) && rlang::is_dictionaryish(covariates)
  if (length(covariates) > 0 && !listed) {
    abort_argument("covariates", "a list of covariates, each under its own name", covariates)
  }
  names <- sprintf("edgecov.%s", names(covariates))
  Map(function(name, label) {
    term <- list(kind = "edgecov", name = name, label = label)
    usable_covariate(covariate_array(term, covariates[[label]], network), term, network)
  }, names, as.character(names(covariates)))
}

# Draws each pair's ties after its first again, now given the one before. A fit centres that
# predictor on its mean in the data, which depends on the centre that they were drawn with. So the
# centre at which the two agree is sought, and is put into effect by a shift of the periods' levels.
redraw_with_lag <- function(model, truth, seed) {
  used <- mean_previous_tie(as.array(model$network), model$family)
  levels <- truth[["periods"]] %||% numeric(length(model$network$times))
  model$periods <- TRUE
  bridged <- bridge_model(model)
  draw <- function(centre) {
    truth[c("periods", "periods.var")] <- list(levels + (used - centre) * rev(truth$beta)[1], 1)
    # The first replicate would share its random numbers with the first period.
    rust("replicate", model = bridged, draws = truth, nsim = 2, seed = seed)[[2]]
  }
  if (is.nan(used)) {
    return(bridged$y)
  }
  excess <- function(centre) mean_previous_tie(draw(centre), model$family) - centre
  draw(stats::uniroot(excess, used + c(-0.1, 0.1), extendInt = "downX", tol = 1e-3)$root)
}

# Every observed tie but its pair's last is the predictor of another.
mean_previous_tie <- function(ties, family) {
  ties <- matrix(ties, ncol = dim(ties)[3])
  ties[cbind(seq_len(nrow(ties)), max.col(!is.na(ties), "last"))] <- NA
  mean(if (family_support[[family]] == "count") log1p(ties) else ties, na.rm = TRUE)
}
