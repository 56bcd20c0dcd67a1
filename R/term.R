# The kinds of term. A model's `terms` are plain data: each has its `kind`, its `name`, and the
# arguments that it was given.

# Coefficients come in this order, and those of covariates in the formula's.
term_kinds <- function() {
  c(
    intercept_terms(),
    space_terms(),
    covariate_terms(),
    interaction_terms(),
    offset_terms(),
    effect_terms(),
    time_terms(),
    mutual_terms()
  )
}

# What R must know of a kind of term. The core declares its parameters.
# * `core`: its name in the core, or NA if it is not sent as a term.
# * `sent`: takes a term, and names the core's terms for it, where its arguments change them.
# * `arguments`: a function with its arguments in a formula, which returns them checked, with any
#   data as `x`. NULL if it cannot be written there.
# * `name`: that of its coefficient, unless it is named after its kind and its data.
# * `values`: if it has a value for each tie, a reader such as read_pair_covariate(). With
#   `of_actors`, its data are an attribute, which it reads at these `ends` of a tie: 1 for the
#   sender and 2 for the receiver. `expand` takes a term and the network, and returns the
#   terms that it stands for.
# * `directed`, `over_time`: whether it needs directed ties, and two or more periods.
# * `check`: takes a model, and refuses it if the term does not suit it otherwise.
# * `shifts`: whether it moves the linear predictor's zero.
# * `simulated`: the arguments of dlspc_simulate() that ask for it. The first gives its values or
#   its coefficient, if it has either. `asked` takes the names of those that were given, and returns
#   its own arguments. `truth` has the defaults of its parameters there.
new_term <- function(core, arguments = function() list(), name = NULL, values = NULL,
                     of_actors = FALSE, directed = FALSE, over_time = FALSE,
                     check = function(model) NULL, shifts = FALSE, simulated = NULL,
                     sent = function(term) core[!is.na(core)], asked = function(present) list(),
                     truth = list(), expand = function(term, net) list(term), ends = 1:2) {
  as.list(environment())
}

kind_of <- function(term) {
  term_kinds()[[term$kind]]
}

# A term with these arguments. Its name is its `kind`, or their `stem`, and any `label` of its data.
use_term <- function(kind, arguments = list(), label = NULL) {
  name <- term_kinds()[[kind]]$name %||% paste(c(arguments$stem %||% kind, label), collapse = ".")
  arguments$stem <- NULL
  c(list(kind = kind, name = name, label = label %||% kind), arguments)
}

# Those of these arguments that are TRUE. A term keeps no flag that is off.
flags <- function(...) {
  Filter(isTRUE, list(...))
}

has_term <- function(model, kind) {
  kind %in% vapply(model$terms, `[[`, "", "kind")
}

is_shifted <- function(model) {
  any(vapply(model$terms, function(term) kind_of(term)$shifts, NA))
}

# Adds terms to a model, with their data laid out in its `covariates`.
with_terms <- function(model, terms) {
  network <- model$network
  for (term in terms) {
    check_term_suits(term, network)
    if (!is.null(kind_of(term)$values)) {
      check_all_pairs(network, paste0("`", term$name, "`"))
      values <- covariate_array(term, term[["x"]], network)
      model$covariates[[term$name]] <- usable_covariate(values, term, network)
    }
    model$terms[[term$name]] <- term[names(term) != "x"]
  }
  cores <- function(kinds) vapply(kinds, function(kind) as.character(kind$core), "")
  model$terms <- model$terms[order(match(cores(lapply(model$terms, kind_of)), cores(term_kinds())))]
  model
}

check_term_suits <- function(term, network) {
  if (kind_of(term)$over_time && length(network$times) == 1) {
    abort_term(term$kind, "two or more periods, but the network has one")
  }
  if (isTRUE(term$dynamic) && length(network$times) == 1) {
    abort_term(term$kind, "two or more periods to be dynamic", "Leave {.arg dynamic} out.")
  }
  if (kind_of(term)$directed && !network$directed) {
    abort_term(
      term$kind, "directed ties, but the network is undirected",
      "Use {.fn rsociality} for a random effect, and {.fn nodecov} for an attribute."
    )
  }
}

abort_term <- function(kind, need, advice = "Leave it out.") {
  abort_input(c("{.fn {kind}} needs {need}.", i = advice))
}
