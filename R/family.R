#' Families of ties
#'
#' The `family` of a model says how a tie depends on its linear predictor \eqn{\eta}{eta}. Left
#' unset, it is `"bernoulli"` if every tie is 0 or 1, and otherwise `"gaussian"`.
#'
#' | family | ties | model |
#' |---|---|---|
#' | `"gaussian"` | real numbers | normal with mean \eqn{\eta}{eta} |
#' | `"bernoulli"` | 0 or 1 | log-odds \eqn{\eta}{eta} |
#' | `"binomial"` | counts up to `fam.par$trials` | log-odds \eqn{\eta}{eta} |
#' | `"poisson"` | counts | log mean \eqn{\eta}{eta} |
#' | `"negbinomial"` | over-dispersed counts | log mean \eqn{\eta}{eta}, estimated dispersion |
#' | `"hurdle_gaussian"` | real numbers with many zeros | zero, or else normal |
#' | `"hurdle_poisson"` | counts with many zeros | zero, or else zero-truncated Poisson |
#'
#' In every family **a larger value must mean a closer pair**. Reverse ranks in which 1 is best,
#' costs and distances first, with the `transform` of [dlspc_network()].
#'
#' `trials` is one number, for all pairs and times, and there are no offsets. For counts out of
#' totals that vary, model the shares (count over total) as Gaussian, with `NA` for a total of 0.
#' If the total varies only by period, Poisson counts with `periods()` are another way.
#'
#' The Gaussian variance \eqn{\sigma^2}{sigma^2} is called `dispersion` in a fit. So is the negative
#' binomial's \eqn{\phi}{phi}: a tie with mean \eqn{m} has variance \eqn{m + \phi m^2}{m + phi m^2}.
#' In the hurdle families, with \eqn{a} the `hurdle.intercept` and \eqn{b} the `hurdle.slope`,
#' \deqn{\mathrm{logit}\, P(y \ne 0) = a + b \eta,}{logit P(y != 0) = a + b eta,}
#' and a tie that is not zero is normal with mean \eqn{\eta}{eta}, or zero-truncated Poisson with
#' log rate \eqn{\eta}{eta}.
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
#' `dlspc_warning_family` that says what would. So do ties that look like ranks, unless the network
#' has a `transform`.
#' @examples
#' y <- dlspc_simulate(12, times = 3, G = 1, family = "poisson", seed = 1)
#' coef(dlspc_fit(y, family = "poisson", seed = 1))
#' @name dlspc-families
NULL

# The values that each family can produce.
family_support <- c(
  gaussian = "real", bernoulli = "binary", binomial = "count", poisson = "count",
  negbinomial = "count", hurdle_gaussian = "real", hurdle_poisson = "count"
)

family_aliases <- c(
  normal = "gaussian", normal_identity = "gaussian", bernoulli_logit = "bernoulli",
  binomial_logit = "binomial", poisson_log = "poisson", negative_binomial = "negbinomial",
  hurdle_normal = "hurdle_gaussian"
)

# Returns list(name, trials), with trials = 1 outside the binomial family, and any `prior` that
# `fam.par` sets.
resolve_family <- function(family, fam.par, network) {
  ties <- tie_summary(network)
  if (ties$observed == 0) abort_unobserved()
  if (ties$min == ties$max) {
    abort_input(c(
      "Every observed tie in {.arg y} is {ties$min}, so there is nothing to fit.",
      i = "Check {.arg value}, and that pairs with no tie are 0 and not {.code NA}."
    ))
  }
  name <- family_name(family %||% if (is_binary(ties)) "bernoulli" else "gaussian")
  prior <- if (name == "gaussian") variance_prior(fam.par)
  trials <- family_trials(name, if (is.null(prior)) fam.par)
  check_support(name, trials, ties, network)
  advice <- family_advice(name, ties)
  if (!is.null(advice)) {
    warn_input(
      c("The {.val {name}} family does not suit these ties: {advice[1]}.", i = advice[2]),
      class = "dlspc_warning_family"
    )
  }
  warn_if_ranks(network, ties)
  rlang::list2(name = name, trials = trials, !!!prior)
}

# latentnet's scaled inverse chi-squared prior for the Gaussian variance, as an inverse gamma.
variance_prior <- function(fam.par) {
  if (is.list(fam.par) && setequal(names(fam.par), c("prior.var", "prior.var.df"))) {
    shape <- check_number(fam.par$prior.var.df, 0, open = TRUE) / 2
    scale <- check_number(fam.par$prior.var, 0, open = TRUE) * shape
    list(prior = list(dispersion.shape = shape, dispersion.scale = scale))
  }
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

# Reversed ranks are ranks too, so a transform is taken to have reversed them.
warn_if_ranks <- function(network, ties) {
  n <- length(network$actors)
  is_ranked <- function(t) {
    values <- period_matrix(network, t)
    all(values <= rowSums(!is.na(values)), na.rm = TRUE) &&
      !anyDuplicated(c(row(values) + n * values), incomparables = NA)
  }
  possible <- network$transform == "identity" && ties$whole && ties$min == 1 && ties$max < n
  if (possible && all(vapply(seq_along(network$times), is_ranked, NA))) {
    warn_input(
      c(
        "Each actor's ties are the ranks 1, 2, ..., and the model takes larger values as closer.",
        i = "If 1 is the closest, reverse them with {.code transform = function(y) {n} - y} in
             {.fn dlspc_network}."
      ),
      class = "dlspc_warning_family"
    )
  }
}

family_name <- function(family) {
  if (rlang::is_string(family)) {
    name <- chartr(". -", "___", fold_case(family))
    if (name %in% names(family_aliases)) name <- family_aliases[[name]]
    if (name %in% names(family_support)) family <- name
  }
  if (length(family) != 1) abort_argument("family", "one name, such as \"poisson\"", family)
  check_choice(family, names(family_support))
}

family_trials <- function(name, fam.par) {
  if (name != "binomial") {
    if (length(fam.par) > 0) {
      abort_input(c(
        "{.arg fam.par} is only for the binomial family, but the family is {.val {name}}.",
        i = "Leave it out. Priors are set with {.fn dlspc_prior}, or for Gaussian ties with both
             {.field prior.var} and {.field prior.var.df}."
      ))
    }
    return(1L)
  }
  if (!is.list(fam.par) || !identical(names(fam.par), "trials")) {
    abort_input(c(
      "The binomial family needs its number of trials, but {.arg fam.par} is
       {describe_found(fam.par)}.",
      i = "Give it as {.code fam.par = list(trials = 10)}, or use {.val bernoulli} for one trial."
    ))
  }
  if (length(fam.par$trials) > 1) {
    abort_input(c(
      "{.arg fam.par$trials} must be one number, for all pairs and times, not
       {describe_found(fam.par$trials)}.",
      i = "If the totals vary, model the shares (count over total) as {.val gaussian}.",
      i = "If they vary only by period, {.val poisson} counts with {.fn periods} are another way."
    ))
  }
  check_count(fam.par$trials, arg = "fam.par$trials")
}

# Squares of larger values overflow the samplers' single precision.
max_real_tie <- 1e15

check_support <- function(name, trials, ties, network) {
  support <- family_support[[name]]
  limits <- switch(support,
    real = c(-max_real_tie, max_real_tie),
    binary = c(0, 1),
    count = c(0, if (name == "binomial") trials else .Machine$integer.max)
  )
  fractional <- support != "real" && !ties$whole
  if (fractional || ties$min < limits[1] || ties$max > limits[2]) {
    tie <- find_tie(network, function(y) {
      y < limits[1] | y > limits[2] | (fractional & y != trunc(y))
    })
    abort_unsupported(name, limits, ties, fractional, tie)
  }
  if (support == "real" && ties$max <= 0) abort_not_positive(ties)
}

abort_unsupported <- function(name, limits, ties, fractional, tie) {
  abort_input(c(
    "The {.val {name}} family needs {if (family_support[[name]] != 'real') 'whole ' else ''}numbers
     from {format(limits[1])} to {format(limits[2])}.",
    x = "{.arg y} has {if (fractional) 'fractional values' else 'values'} from
         {format(ties$min, digits = 4)} to {format(ties$max, digits = 4)}.",
    x = "The tie {tie$place} is {tie$value}.",
    i = "If that is a code and not a value, list it in {.arg na.codes} of {.fn dlspc_network}.",
    i = "Otherwise choose another {.arg family}, or give the network a {.arg transform}."
  ))
}

# The linear predictor of the closest pairs is the sum of two positive coefficients.
abort_not_positive <- function(ties) {
  abort_input(c(
    "The strongest Gaussian ties must be positive, but the largest in {.arg y} is
     {format(ties$max, digits = 4)}.",
    i = "Shift them, with {.code transform = function(y) y + {format(ceiling(-ties$min))}} in
         {.fn dlspc_network}."
  ))
}

# An exponential distribution has skewness 2. Logged amounts are far below it, and raw ones above.
skewness_limit <- 2

# NULL, or what is wrong and what would suit.
family_advice <- function(name, ties) {
  zeros <- 1 - ties$nonzero / ties$observed
  if (is_binary(ties)) {
    if (!name %in% c("bernoulli", "binomial")) {
      c("they are all 0 or 1", "Use {.code family = \"bernoulli\"}.")
    }
  } else if (startsWith(name, "hurdle") && zeros == 0) {
    c("none is zero", sprintf("Use {.code family = \"%s\"}.", sub("hurdle_", "", name)))
  } else if (family_support[[name]] == "real") {
    gaussian_advice(ties, zeros, hurdle = name != "gaussian")
  }
}

gaussian_advice <- function(ties, zeros, hurdle) {
  sparse <- !hurdle && zeros > 0.5
  centred <- ties$sample - mean(ties$sample)
  skewed <- ties$min >= 0 && mean(centred^3) > skewness_limit * mean(centred^2)^1.5
  if (!sparse && !skewed) {
    return(NULL)
  }
  faults <- c(
    if (sparse) sprintf("%.3g%% are zero", floor(1000 * zeros) / 10),
    if (skewed) "a few are far larger than the rest"
  )
  remedies <- c(
    if (sparse) "{.code family = \"hurdle_gaussian\"}",
    if (skewed) "{.code transform = log1p} in {.fn dlspc_network}"
  )
  counts <- if (ties$whole && ties$min >= 0) ", or {.code family = \"negbinomial\"} for counts"
  c(
    paste(faults, collapse = ", and "),
    paste0("Use ", paste(remedies, collapse = " with "), counts, ".")
  )
}
