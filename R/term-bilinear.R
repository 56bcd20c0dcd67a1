#' @section A bilinear space:
#' Distances obey the triangle inequality, so they cannot say that two actors who share their
#' partners avoid each other, as the enemies of an enemy do. `bilinear(d, G, negative, clusters,
#' membership)` takes the place of `euclidean()`, and adds an inner product to the linear predictor.
#' With \eqn{u_i} an actor's position over its radius, that is:
#' * for undirected ties, \eqn{\sum_k s_k u_{ik} u_{jk}}{sum_k s_k u_ik u_jk}, where \eqn{s_k} is 1
#'   but in the last `negative` dimensions is -1. Along the first, actors on one side are tied, and
#'   along those, actors on opposite sides. By default `negative` is the number of negative
#'   eigenvalues among the `d` largest in size, in the doubly centred matrix of the pairs' mean
#'   ties;
#' * for directed ties, the sender's sending position times the receiver's receiving position. `Z`
#'   then has `2 * d` dimensions, the sending ones first;
#' * for two modes, the sender's position times the receiver's.
#'
#' It always has `intercept()` and paths that revert, and `in` and `out` mean nothing. Actors who
#' lie near each other have like ties *to others*, so clusters, distances and movement are those of
#' roles. Draws are aligned by the turns about the origin that change no product. In
#' [dlspc_simulate()], `negative` asks for it.
#' @name dlspc-terms
#' @aliases bilinear
NULL

bilinear_arguments <- function(d = NULL, G = NULL, negative = NULL, clusters = NULL,
                               membership = c("fixed", "changing")) {
  if (!is.null(d)) check_count(d)
  negative <- check_count(negative, min = 0, allow_null = TRUE)
  c(space_arguments(d, G, TRUE, clusters, membership), list(negative = negative))
}

# A bilinear model has `negative`, which is NA until it has been chosen.
is_bilinear <- function(model) {
  !is.null(model[["negative"]])
}

has_paired_axes <- function(model) {
  is_bilinear(model) && has_two_ways(model$network)
}

dimension_names <- function(model) {
  stems <- if (has_paired_axes(model)) c("send", "receive") else "Z"
  paste0(rep(stems, each = max(1, model$d)), seq_len(max(1, model$d)))
}

check_negative <- function(negative, model) {
  if (model$network$directed && !identical(as.double(negative), 0)) {
    abort_input(c(
      "{.arg negative} is for undirected ties of one mode. Other positions take their own signs.",
      i = "Leave it out."
    ))
  }
  check_count(negative, min = 0, max = model$d)
}

# The signed strengths of the patterns in a one-mode network's ties, the largest in size first.
tie_patterns <- function(model) {
  model <- with_categories(replace(model, "negative", list(NULL)), tie_summary(model$network))
  values <- rust("patterns", model = bridge_model(model, by_name = TRUE), count = max_dimensions)
  values[order(-abs(values))]
}

# `negative` for a model whose space may be bilinear.
chosen_signs <- function(model) {
  if (!is_bilinear(model)) {
    NULL
  } else if (!is.na(model$negative)) {
    check_negative(model$negative, model)
  } else if (model$network$directed) {
    0L
  } else {
    sum(utils::head(tie_patterns(model), model$d) < 0)
  }
}

# Distances make only positive patterns. Noise makes both kinds, but many of about one strength. So
# a negative one must be the strongest, and so many `times` as strong as that of this `rank`.
plain_rivalry <- c(times = 2, rank = 6)
# Among fewer actors, chance often does that.
least_rival_actors <- 15

# A phrase, if the strongest pattern is plainly one that distances cannot make.
evidence_of_rivalry <- function(model) {
  if (has_two_modes(model$network) || nrow(model$network) < least_rival_actors) {
    return(NULL)
  }
  values <- tie_patterns(model)
  if (-values[1] > plain_rivalry[["times"]] * abs(values[plain_rivalry[["rank"]]])) {
    c(rivalry = "actors who share their partners are seldom tied")
  }
}
