#' @section Paths that revert to a home:
#' In the paper's model a path is a random walk, so actors drift ever further apart. With
#' `euclidean(d, G, revert = TRUE)`, which needs `intercept()`, an actor keeps returning to its
#' home, which is its mean position over time.
#'
#' * Away from its ends, a path is an AR(1) series about the home, with the coefficient `Z.rho`.
#'   That has a uniform prior, and 1 is the random walk.
#' * Each actor has its own variance of steps, `Z.actor.step.var`. A cluster is a place for homes
#'   (`Z.mean`, `Z.var`) and a mean of those variances (`Z.step.var`).
#' * The radii are nearly equal, which leaves the coefficients `in` and `out` with little to do, and
#'   under discrete ties the configuration's size is bounded: see [dlspc_prior()].
#' * In [dlspc_simulate()], `Z.rho` asks for it.
#'
#' A model is *wide* if it has such paths, communities, no space, a dynamic effect, or a latent
#' memory outside the Gaussian family. It needs the default sampler. Unless communities are all that
#' makes it wide, no mode is sought for it: its chains begin apart.
#'
#' @section Communities:
#' The paper's cluster is both a place and a speed, so actors who lie far apart may share one
#' because they move alike. With `euclidean(d, G, clusters = "place")`, a cluster is only a place
#' for the actors' mean positions. Each actor has its own variance of steps, `Z.actor.step.var`,
#' which is exponential with the mean `Z.common.step.var`. [dlspc_clusters()] reports them.
#'
#' `membership = "changing"` gives such communities, and each actor a label at each time.
#' * An actor lies at the mean of its present cluster, plus an offset of its own that moves as a
#'   path does. So it jumps when its label changes, and a slow drift changes no label. The offset's
#'   spread is that of its first cluster.
#' * A label lasts through a median gap with the chance `Z.K.rho`, which has a uniform prior, and is
#'   otherwise drawn afresh from all `G`.
#' * `Z.K` and `Z.pZK` gain a dimension for the times, after that for the actors.
#'
#' In [dlspc_simulate()], `Z.common.step.var` asks for communities and `Z.K.rho` for changing ones.
#' `Z.K` may then be an n x T matrix.
#'
#' @section No space:
#' `euclidean(d = 0)` is the baseline against which [dlspc_compare()] shows what the space adds. It
#' always has `intercept()`. Its fit has every actor in one spot, so `Z` is zero, and the radii, the
#' clusters and the coefficients `in` and `out` are constants that mean nothing.
#' @name dlspc-terms
NULL

space_terms <- function() {
  setting <- function(core, ...) new_term(core, arguments = NULL, ...)
  list(
    revert = setting("homes", check = check_level_free, simulated = "Z.rho"),
    communities = setting("communities", simulated = "Z.common.step.var"),
    changing = setting("changing", check = check_labels_can_change, simulated = "Z.K.rho"),
    spaceless = setting("spaceless", check = check_nothing_placed)
  )
}

space_arguments <- function(d = NULL, G = NULL, revert = NULL, clusters = NULL,
                            membership = c("fixed", "changing")) {
  membership <- check_choice(membership, c("fixed", "changing"))
  if (!is.null(clusters)) check_choice(clusters, c("both", "place"))
  if (membership == "changing" && identical(clusters, "both")) {
    abort_input(c(
      "Clusters whose membership changes are places alone, and have no speeds.",
      i = "Leave {.arg clusters} out of {.fn euclidean}."
    ))
  }
  revert <- check_flag(revert, allow_null = TRUE)
  list(d = d, G = G, revert = revert, clusters = clusters, membership = membership)
}

# The terms that those arguments stand for, in `d` dimensions.
setting_terms <- function(space, d) {
  changing <- identical(space$membership, "changing")
  kinds <- flags(
    revert = space$revert, communities = !changing && identical(space$clusters, "place"),
    changing = changing, spaceless = d == 0,
    intercept = d == 0 || identical(space$kind, "bilinear")
  )
  lapply(names(kinds), use_term)
}

# A model's own call of its space. With `G` NULL, it serves several numbers of clusters.
space_call <- function(model, G) {
  arguments <- c(
    list(d = as.double(model$d)), if (!is.null(G) && has_space(model)) list(G = as.double(G)),
    flags(revert = has_term(model, "revert") && !is_bilinear(model)),
    if (is_bilinear(model) && !model$network$directed) list(negative = as.double(model$negative)),
    if (has_term(model, "communities")) list(clusters = "place"),
    if (has_changing_labels(model)) list(membership = "changing")
  )
  rlang::call2(if (is_bilinear(model)) "bilinear" else "euclidean", !!!arguments)
}

space_phrase <- function(model) {
  if (!has_space(model)) {
    return("no latent space")
  }
  paste0(
    cli::pluralize("{model$G} cluster{?s}"), if (has_term(model, "communities")) " of place",
    if (has_changing_labels(model)) " with changing members",
    " in ", model$d, if (is_bilinear(model)) " bilinear", " dimension", if (model$d > 1) "s",
    if (isTRUE(model[["negative"]] > 0)) sprintf(", %d of them negative", model$negative)
  )
}

has_space <- function(model) {
  model$d > 0
}

# A model with no space keeps its actors in one spot of one axis.
stored_dimensions <- function(model) {
  max(1L, model$d) * (1L + has_paired_axes(model))
}

has_changing_labels <- function(model) {
  has_term(model, "changing")
}

# Whether the clusters are places for the actors' mean positions.
has_homes <- function(model) {
  has_term(model, "revert") || has_term(model, "communities") || has_changing_labels(model)
}

# Each actor's label at a time, by default the last.
labels_at <- function(labels, time = NCOL(labels)) {
  if (is.matrix(labels)) labels[, time] else labels
}

# The same of the n x G chances of each label.
memberships_at <- function(fit, time = NCOL(fit$pmean$Z.K)) {
  shares <- fit$pmean$Z.pZK
  if (is.matrix(shares)) shares else matrix(shares[, time, ], nrow(shares))
}

check_placed <- function(fit) {
  fit <- check_fit(fit, rlang::caller_arg(fit))
  if (!has_space(fit$model)) {
    abort_input("This needs a latent space, but the fit has {.code d = 0}.")
  }
  fit
}

check_nothing_placed <- function(model) {
  if (model$G > 1 || has_homes(model)) {
    abort_input(c(
      "With {.code d = 0} there is no space, so there are no clusters and no paths.",
      i = "Leave out {.arg G}, and the other arguments of {.fn euclidean}."
    ))
  }
}

check_labels_can_change <- function(model) {
  if (length(model$network$times) == 1) {
    abort_input(c(
      "{.code membership = \"changing\"} needs two or more periods, but the network has one.",
      i = "Use {.code clusters = \"place\"}."
    ))
  }
}

# The prior of the homes is in units of the linear predictor, which only an intercept fixes.
check_level_free <- function(model) {
  if (!has_term(model, "intercept")) {
    abort_input(c(
      "Paths that revert to a home need a free intercept.",
      i = "Add {.fn intercept} to the formula, or give {.arg intercept} to {.fn dlspc_simulate}."
    ))
  }
}

is_wide <- function(model) {
  isTRUE(model$declared$wide)
}
