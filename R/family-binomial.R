# Successes in one trial, or in several.

bernoulli_family <- function() {
  new_family("binary", aliases = "bernoulli_logit", bounded = TRUE, purpose = "ties are 0 or 1")
}

binomial_family <- function() {
  new_family(
    "count",
    aliases = "binomial_logit", core = "bernoulli", bounded = TRUE, read = binomial_trials
  )
}

binomial_trials <- function(fam.par, network) {
  if (!is.list(fam.par) || !identical(names(fam.par), "trials")) {
    abort_input(c(
      "The binomial family needs its number of trials, but {.arg fam.par} is
       {describe_found(fam.par)}.",
      i = "Give it as {.code fam.par = list(trials = 10)}, or use {.val bernoulli} for one trial."
    ))
  }
  if (length(fam.par$trials) > 1 || is.list(fam.par$trials)) {
    return(list(terms = list(trials_term(fam.par$trials, network))))
  }
  list(trials = check_count(fam.par$trials, arg = "fam.par$trials"))
}
