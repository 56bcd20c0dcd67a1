#' The whole model of a fit
#'
#' Writes out a fit's model, with all that [`auto`][dlspc-auto] added, whether or not it was given
#' as a formula. `dlspc_fit(formula(fit), family = fit$model$family, auto = FALSE)` has the same
#' posterior, under the same `prior`.
#'
#' The formula's environment holds the network, the covariates as they were fitted, and any
#' binomial trials, so it works anywhere. [update()][stats::update.formula] can add terms to it or
#' drop them. Other variables are sought from the global environment.
#'
#' @param x A fit.
#' @param ... Not used.
#' @return A formula.
#' @examples
#' fit <- dlspc_fit(dlspc_simulate(15, times = 4, G = 1, seed = 1), seed = 1)
#' formula(fit)
#' update(formula(fit), . ~ . + periods())
#' @importFrom stats formula
#' @export
formula.dlspc <- function(x, ...) {
  model <- check_fit(x)$model
  written <- written_formula(model)
  valued <- lapply(valued_terms(model), function(term) {
    c(term, list(x = laid_out(model$covariates[[term$name]])))
  })
  by_label <- split(unname(valued), vapply(valued, `[[`, "", "label"))
  data <- lapply(by_label, structure, class = "dlspc_fitted_terms")
  data[[as.character(written[[2]])]] <- model$network
  data$.trials <- model$trials %||% laid_out(model$covariates[["trials"]])
  data$.levels <- model[["categories"]]
  rlang::new_formula(written[[2]], written[[3]], list2env(data, parent = globalenv()))
}

# Those that a formula gives data to.
valued_terms <- function(model) {
  model$terms[setdiff(names(model$covariates), "trials")]
}

# A call of `~`, in which each term's data go by their label.
written_formula <- function(model, G = model$G) {
  calls <- lapply(Filter(Negate(is_in_product), unname(model$terms)), function(term) {
    if (term$kind == "interaction") {
      Reduce(function(a, b) call(":", a, b), lapply(model$terms[term$parts], term_call))
    } else if (!is.null(kind_of(term)$arguments)) {
      term_call(term)
    }
  })
  calls <- c(space_call(model, G), unique(Filter(Negate(is.null), calls)))
  left <- if (is.symbol(model$formula[[2]])) as.character(model$formula[[2]]) else "y"
  labels <- unique(vapply(valued_terms(model), `[[`, "", "label"))
  left <- utils::tail(make.unique(c(labels, left)), 1)
  call("~", as.name(left), Reduce(function(sum, term) call("+", sum, term), calls))
}

term_call <- function(term) {
  data <- if (!is.null(kind_of(term)$values)) list(as.name(term$label))
  rlang::call2(term$kind, !!!data, !!!term_settings(term))
}

# The arguments, other than defaults, that change what a term does once its data are laid out.
term_settings <- function(term) {
  settings <- term[intersect(c("dynamic", "latent", "diff", "pow", "levels"), names(term))]
  if (identical(settings$pow, 1)) settings$pow <- NULL
  Filter(function(x) !isFALSE(x) && !is.null(x), settings)
}

# Those of a fit's terms that stand behind one in its formula().
fitted_terms <- function(term) {
  found <- Filter(function(own) identical(term_call(own), term_call(term)), unclass(term$x))
  if (length(found) == 0) {
    abort_input(c(
      "In this formula {.code {term$label}} holds a fit's own terms, and {.field {term$name}} is not
       one of them.",
      i = "Give its data under another name."
    ))
  }
  lapply(found, function(own) own[names(own) != "in.product"])
}

# Marks values that are already a covariate_array().
laid_out <- function(values) {
  if (!is.null(values)) structure(values, class = "dlspc_laid_out")
}

read_laid_out <- function(term, data, net) {
  values <- unclass(data)
  places <- lapply(1:2, function(end) {
    match_covariate(dimnames(values)[[end]], NULL, dimnames(net)[[end]], FALSE, term, "actor")
  })
  list(
    periods = dim(values)[3], times = dimnames(values)[[3]],
    matrix = function(t) covariate_matrix(values, t)[places[[1]], places[[2]], drop = FALSE]
  )
}

# The `fam.par` that a fit's formula() carries for the binomial and the ordinal family.
carried_settings <- function(y, family) {
  held <- if (inherits(y, "formula")) environment(y)
  settings <- switch(family_name(family),
    binomial = list(trials = held$.trials), ordinal = list(levels = held$.levels)
  )
  if (!is.null(settings[[1]])) settings
}
