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
#' @param n The number of actors, or for two modes the numbers of senders and of receivers. They are
#'   named 1, 2 and so on.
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
#' @param memory.rho,memory.share For continuous ties with memory, the persistent error's
#'   autocorrelation and its share of the variance. Give both.
#' @param memory Outside the Gaussian family, the coefficient of the previous tie. The first period
#'   is drawn without it.
#' @param missing The share of ties to leave unobserved, at random.
#' @param seed As in [dlspc_fit()].
#' @param ... The parameters of other families and terms, under the names that [dlspc-families] and
#'   [dlspc-terms] give them, such as `intercept`, `Z.rho`, `sender.step.var` and `memory.gain`.
#' @param negative If given, the space is `bilinear()`, with so many negative dimensions: 0 for
#'   directed ties and for two modes. That needs `intercept` and `Z.rho`.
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
                           Z.mean.var = 1 / sum(n)^2, Z.var = NULL, Z.step.var = NULL,
                           covariates = list(), coefficients = NULL, sender.var = NULL,
                           receiver.var = NULL, sociality.var = NULL, periods.var = NULL,
                           memory.rho = NULL, memory.share = NULL, memory = NULL, missing = 0,
                           seed = NULL, ..., negative = NULL) {
  n <- if (length(n) == 2) vapply(n, check_count, 0L, arg = "n") else check_count(n, min = 2)
  formal <- mget(setdiff(names(formals(dlspc_simulate)), "..."))
  further <- setdiff(component_arguments(), names(formal))
  given <- c(formal, check_named_dots(list(...), further, "Beyond its own arguments it takes"))
  seed <- resolve_seed(seed)
  model <- simulation_model(given, blank_network(n, times, directed, missing, seed))
  prior <- list(
    Z.mean.var = check_number(Z.mean.var, min = 0),
    radii.concentration = check_number(radii.concentration, min = 0, open = TRUE)
  )
  drawn <- invent(model, true_parameters(given, model), prior, seed)
  network <- with_ties(model$network, drawn$y)
  structure(
    c(unclass(network), list(truth = name_parameters(drawn$truth, model))),
    class = c("dlspc_simulated", "dlspc_network")
  )
}

# Ties `y` and their whole `truth`, of which what is not known is drawn from `prior`.
invent <- function(model, truth, prior, seed) {
  if (!has_lag(model)) {
    bridged <- bridge_model(model)
    return(rust("invent", model = bridged, G = model$G, truth = truth, prior = prior, seed = seed))
  }
  # Each pair's first tie has none before it, so all are drawn without the lag, and the rest again.
  plain <- model
  plain$terms$memory <- NULL
  own <- coefficient_names(model) != "memory"
  drawn <- invent(declared_model(plain), replace(truth, "beta", list(truth$beta[own])), prior, seed)
  drawn$truth$beta <- truth$beta
  model$network <- with_ties(model$network, drawn$y)
  drawn$y <- rust("settle_lag", model = bridge_model(model), truth = drawn$truth, seed = seed)
  drawn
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
    check_size(sum(n), check_count(times), prod(rep_len(n, 2)))
    times <- seq_len(times)
  }
  times <- check_times(times %||% abort_argument("times", "a number of periods, or times", NULL))
  check_size(sum(n), length(times), prod(rep_len(n, 2)))
  ties <- array(0, c(rep_len(n, 2), length(times)))
  network <- dlspc_network(ties, times = times, directed = directed, bipartite = length(n) == 2)
  cells <- which(rep(distinct_cells(network), length(times)))
  ties[cells[seeded_sample(length(cells), round(missing * length(cells)), seed)]] <- NA
  with_ties(network, if (network$directed) ties else ties + aperm(ties, c(2, 1, 3)))
}

with_ties <- function(network, ties) {
  if (any(is.infinite(ties))) {
    abort_input(c("Some simulated ties are infinite.", i = "Lower {.arg beta} or other effects."))
  }
  dlspc_network(
    ties,
    times = network$times, directed = network$directed, na.codes = NA,
    bipartite = has_two_modes(network)
  )
}

# The arguments that set some family's or term's parameters.
component_arguments <- function() {
  union(c(known_names()$scalars, "cut.gap"), unlist(lapply(term_kinds(), `[[`, "simulated")))
}

# The declared model that the `given` arguments ask for.
simulation_model <- function(given, network) {
  d <- check_count(given$d, max = max_dimensions, arg = "d")
  model <- new_model(network, d, check_clusters(given$G, sum(given$n)))
  model <- with_family(with_terms(model, simulated_terms(given)), given$family, given$fam.par)
  if (model$family == "ordinal") model$categories <- model[["categories"]] %||% c(0, 1, 2, 3)
  if (!is.null(given$negative)) {
    model$negative <- check_negative(given$negative, model)
    if (!has_term(model, "revert")) abort_input("A bilinear space needs {.arg Z.rho}.")
  }
  check_terms(model)
  declared_model(model)
}

simulated_terms <- function(given) {
  covariates <- given$covariates
  listed <- rlang::is_bare_list(covariates) && rlang::is_dictionaryish(covariates)
  if (length(covariates) > 0 && !listed) {
    abort_argument("covariates", "a list of covariates, each under its own name", covariates)
  }
  present <- names(Filter(Negate(is.null), given))
  kinds <- Filter(function(kind) any(kind$simulated %in% present), term_kinds())
  c(
    lapply(names(covariates), function(label) {
      use_term("edgecov", list(x = covariates[[label]]), label)
    }),
    lapply(names(kinds), function(kind) {
      use_term(kind, c(list(x = given[[kinds[[kind]]$simulated[1]]]), kinds[[kind]]$asked(present)))
    })
  )
}
