#' Families of ties
#'
#' The `family` of a model says how a tie depends on its linear predictor \eqn{\eta}{eta}. Left
#' unset, it is chosen as [dlspc-auto] describes. With `auto = FALSE` it is `"bernoulli"` if every
#' tie is 0 or 1, and otherwise `"gaussian"`.
#'
#' | family | ties | model |
#' |---|---|---|
#' | `"gaussian"` | real numbers | normal with mean \eqn{\eta}{eta} |
#' | `"student"` | real numbers with outliers | Student's t about \eqn{\eta}{eta} |
#' | `"bernoulli"` | 0 or 1 | log-odds \eqn{\eta}{eta} |
#' | `"binomial"` | counts up to `fam.par$trials` | log-odds \eqn{\eta}{eta} |
#' | `"poisson"` | counts | log mean \eqn{\eta}{eta} |
#' | `"negbinomial"` | over-dispersed counts | log mean \eqn{\eta}{eta}, estimated dispersion |
#' | `"hurdle_gaussian"` | real numbers with many zeros | zero, or else normal |
#' | `"hurdle_student"` | the same, with outliers | zero, or else Student's t |
#' | `"hurdle_poisson"` | counts with many zeros | zero, or else zero-truncated Poisson |
#' | `"ordinal"` | ratings, signed ties | cumulative log-odds, estimated cut points |
#'
#' In every family **a larger value must mean a closer pair**. Reverse costs and
#' distances first, with the `transform` of [dlspc_network()].
#'
#' `trials` is one number for all ties, or has a value for each: see [dlspc-terms], which also has
#' offsets for counts.
#'
#' The Gaussian variance \eqn{\sigma^2}{sigma^2} is called `dispersion` in a fit. So is the negative
#' binomial's \eqn{\phi}{phi}: a tie with mean \eqn{m} has variance \eqn{m + \phi m^2}{m + phi m^2}.
#' In the hurdle families, with \eqn{a} the `hurdle.intercept` and \eqn{b} the `hurdle.slope`,
#' \deqn{\mathrm{logit}\, P(y \ne 0) = a + b \eta,}{logit P(y != 0) = a + b eta,}
#' and a tie that is not zero is normal or Student's t about \eqn{\eta}{eta}, or zero-truncated
#' Poisson with log rate \eqn{\eta}{eta}.
#'
#' The binomial and negative binomial families are additions to the paper, and so is the slope
#' \eqn{b}: the paper's chance of a zero is free of distance.
#'
#' Names may be in any letter case. latentnet's `"normal"`, `"Bernoulli.logit"`,
#' `"binomial.logit"`, `"Poisson.log"` and `"normal.identity"` work too. So does its prior for
#' \eqn{\sigma^2}{sigma^2}, `fam.par = list(prior.var = , prior.var.df = )`, which stands for
#' `dispersion.shape = prior.var.df / 2` and `dispersion.scale = prior.var * prior.var.df / 2` in
#' [dlspc_prior()].
#'
#' Values that the family cannot produce are an error. A family that plainly does not suit the
#' data, such as the Gaussian for raw amounts of money, gets a warning of class
#' `dlspc_warning_family` that says what would.
#' @examples
#' y <- dlspc_simulate(12, times = 3, G = 1, family = "poisson", seed = 1)
#' coef(dlspc_fit(y, family = "poisson", seed = 1))
#' @name dlspc-families
NULL

families <- function() {
  list(
    gaussian = gaussian_family(),
    student = student_family(),
    bernoulli = bernoulli_family(),
    binomial = binomial_family(),
    poisson = poisson_family(),
    negbinomial = negbinomial_family(),
    hurdle_gaussian = hurdle_gaussian_family(),
    hurdle_poisson = hurdle_poisson_family(),
    hurdle_student = hurdle_student_family(),
    ordinal = ordinal_family()
  )
}

# What R must know of a family. The core declares its parameters.
# * `support`: "real", "count", "binary" or "ordered". `bounded` ties are successes in trials.
# * `aliases`: other names, in lower case with underscores. `core`: the core's, if that differs.
# * `hurdle`: whether zeros have a law of their own.
# * `read`: takes `fam.par` and the network, and returns any of `trials`, `categories`,
#   `given.prior` and further `terms`; or NULL if it can make nothing of them.
# * `advice`: takes tie_summary(), and returns NULL, or what is wrong and what would suit.
# * `truth`: the defaults of its parameters in dlspc_simulate().
# * `purpose`: why `auto` would choose it. `widened`: the family that replaces it in a wide model.
new_family <- function(support, aliases = NULL, core = NULL, bounded = FALSE, hurdle = FALSE,
                       read = function(fam.par, network) NULL, advice = function(ties) NULL,
                       truth = list(), purpose = NULL, widened = NULL) {
  as.list(environment())
}

# `x` is a model or a forecast.
family_of <- function(x) {
  families()[[x$family]]
}

has_binary_ties <- function(x) {
  family_of(x)$support == "binary"
}

# Whether the ties have a density, so that zero is a value like any other.
has_continuous_ties <- function(x) {
  family_of(x)$support == "real" && !family_of(x)$hurdle
}

default_family <- function(ties) {
  if (is_binary(ties)) "bernoulli" else "gaussian"
}

family_name <- function(family) {
  known <- families()
  if (rlang::is_string(family)) {
    spelling <- chartr(". -", "___", fold_case(family))
    is_meant <- function(name) spelling %in% c(name, known[[name]]$aliases)
    family <- Find(is_meant, names(known)) %||% family
  }
  if (length(family) != 1) abort_argument("family", "one name, such as \"poisson\"", family)
  check_choice(family, names(known))
}

# Gives a model its `family`, and whatever that reads in `fam.par`.
with_family <- function(model, family, fam.par) {
  model$family <- family_name(family)
  found <- family_of(model)$read(fam.par, model$network)
  if (is.null(found) && length(fam.par) > 0) {
    abort_input(c(
      "{.arg fam.par} is only for the binomial family's {.field trials} and the ordinal's
       {.field levels}, but the family is {.val {model$family}}.",
      i = "Leave it out. Priors are set with {.fn dlspc_prior}, or for Gaussian ties with both
           {.field prior.var} and {.field prior.var.df}."
    ))
  }
  model$trials <- found$trials
  model$categories <- found$categories
  model$given.prior <- found$given.prior
  with_terms(model, found$terms)
}

with_family_prior <- function(prior, model) {
  for (name in names(model$given.prior)) {
    if (isTRUE(prior[[name]] != model$given.prior[[name]])) {
      abort_input(c(
        "{.arg fam.par} and {.arg prior} give different values of {.field {name}}.",
        i = "Set it in one place only."
      ))
    }
    prior[[name]] <- model$given.prior[[name]]
  }
  prior
}
