# A model's parameters, as the core declares them.
#
# `model$declared$arrays` describes each array of a fit but the positions and labels. It has the
# array's `axes`, or else the names of its `columns`; and for each column a `role` and a `support`.

declared_model <- function(model) {
  model$declared <- rust("declare", model = bridge_model(model), threads = 1)
  model
}

# The names of the arrays that have one of these roles.
parameters_in_role <- function(model, roles) {
  names(Filter(function(array) all(array$role %in% roles), model$declared$arrays))
}

# The names of those that are indexed by just these axes. With none, they are single numbers.
parameters_along <- function(model, axes = character()) {
  is_along <- function(array) identical(array$axes, axes) && length(array$columns) == 0
  names(Filter(is_along, model$declared$arrays))
}

coefficient_names <- function(model) {
  model$declared$arrays$beta$columns
}

# Whether the two distance coefficients are shares that sum to one.
has_shares <- function(model) {
  model$declared$arrays$beta$support[1] == "unit"
}

# The axes of the arrays that every model has besides.
undeclared_axes <- function(model) {
  labels <- c("actor", if (has_changing_labels(model)) "time")
  list(Z = c("actor", "dimension", "time"), Z.K = labels, Z.pZK = c(labels, "cluster"))
}

# For each array, the labels along each of its dimensions.
parameter_labels <- function(model) {
  labels <- list(
    actor = model$network$actors, time = model$network$times,
    cluster = as.character(seq_len(model$G)),
    dimension = dimension_names(model)
  )
  along <- function(axes) unname(labels[axes])
  c(
    lapply(model$declared$arrays, function(array) {
      if (length(array$columns) > 0) list(array$columns) else along(array$axes)
    }),
    lapply(undeclared_axes(model), along)
  )
}

parameter_sizes <- function(model) {
  vapply(parameter_labels(model), function(labels) prod(lengths(labels)), 0)
}

# Names the dimensions of one state, or of stacked draws.
name_parameters <- function(parameters, model, stacked = FALSE) {
  labels <- Filter(length, parameter_labels(model))
  for (name in intersect(names(labels), names(parameters))) {
    if (is.array(parameters[[name]])) {
      dimnames(parameters[[name]]) <- c(if (stacked) list(NULL), labels[[name]])
    } else {
      names(parameters[[name]]) <- labels[[name]][[1]]
    }
  }
  parameters
}

# The variables that are constant or follow linearly from the others.
implied_variables <- function(model) {
  has_fixed_sum <- function(array) array$support[1] %in% c("simplex", "zero.sum")
  summed <- Filter(has_fixed_sum, model$declared$arrays)
  last <- vapply(parameter_labels(model)[names(summed)], function(labels) rev(labels[[1]])[1], "")
  tied <- sum(!has_two_ways(model$network), has_shares(model))
  c(sprintf("%s[%s]", names(summed), last), c("beta[in]", "beta[out]")[seq_len(tied)])
}

# The names that some model has, which tell a misspelling from a setting that does not apply: of
# `arrays`, of the `scalars` among them, and of `hyperparameters`.
known_names <- local({
  known <- NULL
  function() {
    if (is.null(known)) {
      models <- lapply(specimen_models(), declared_model)
      gather <- function(names) unique(unlist(lapply(models, names)))
      known <<- list(
        arrays = gather(function(model) names(parameter_labels(model))),
        scalars = gather(parameters_along),
        hyperparameters = gather(function(model) model$declared$hyperparameters)
      )
    }
    known
  }
})

# For each family, three tiny models: with no term, with every kind, and with each at its widest.
specimen_models <- function() {
  network <- dlspc_network(array(c(0, 1, 0, 0, 0, 1, 1, 0), c(2, 2, 2)), directed = TRUE)
  model <- plain <- new_model(network, 1, 1)
  kinds <- Filter(function(kind) !is.na(kind$core), term_kinds())
  kinds$interaction <- NULL
  model$terms <- lapply(names(kinds), use_term)
  model$covariates <- lapply(Filter(function(kind) !is.null(kind$values), kinds), function(kind) 1)
  wide <- model
  wide$terms <- lapply(names(kinds), use_term, flags(dynamic = TRUE, latent = TRUE))
  in_each_family <- function(model) {
    lapply(names(families()), function(name) {
      c(model, family = name, list(categories = if (name == "ordinal") c(0, 1, 2)))
    })
  }
  c(in_each_family(plain), in_each_family(model), in_each_family(wide))
}
