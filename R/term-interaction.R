#' @section Interactions:
#' `a:b` is the product of two or more covariate terms, and `a * b` stands for `a + b + a:b`. The
#' product is of the values as given, so the coefficient of `a` is its effect where `b` is zero. It
#' is named as in ergm, such as `"nodematch.sex:edgecov.km"`. A term with several coefficients gives
#' a product for each.
#' @name dlspc-terms
NULL

# An interaction has the names of its `parts`, and no values of its own. A part that is not also in
# the formula by itself is a term `in.product`, which has values but no coefficient.
interaction_terms <- function() {
  list(interaction = new_term("covariate", arguments = NULL))
}

# As it is read from a formula, with the parts themselves as `x`.
interaction_of <- function(terms) {
  parts <- do.call(c, lapply(terms, function(term) {
    if (term$kind == "interaction") term$x else list(term)
  }))
  other <- Find(function(part) !identical(kind_of(part)$core, "covariate"), parts)
  if (!is.null(other)) {
    abort_input(c(
      "{.fn {other$kind}} cannot be part of an interaction.",
      i = "Only these can: {.fn {names(covariate_terms())}}."
    ))
  }
  c(product_term(vapply(parts, `[[`, "", "name")), list(x = parts))
}

product_term <- function(parts) {
  name <- paste(parts, collapse = ":")
  list(kind = "interaction", name = name, label = name, parts = unname(parts))
}

# From a list with the terms that each part stands for: those terms, then their products.
product_terms <- function(parts) {
  names <- lapply(parts, vapply, `[[`, "", "name")
  grid <- as.matrix(expand.grid(names, stringsAsFactors = FALSE))
  c(
    lapply(do.call(c, parts), replace, "in.product", TRUE),
    lapply(unname(asplit(grid, 1)), function(row) product_term(as.vector(row)))
  )
}

is_in_product <- function(term) {
  isTRUE(term$in.product)
}

# A model's `covariates`, or their future values, and those of its interactions.
with_products <- function(covariates, terms) {
  for (term in Filter(function(term) term$kind == "interaction", terms)) {
    parts <- covariates[term$parts]
    longest <- parts[[which.max(lengths(parts))]]
    covariates[[term$name]] <- array(Reduce(`*`, lapply(parts, c)), dim(longest))
  }
  covariates
}
