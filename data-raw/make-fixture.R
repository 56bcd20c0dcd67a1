# Saves tiny fits of every family and term as the installed version writes them, with what that
# version makes of them. Run it with the last release of each format.
library(dlspc)

n <- 5
w <- outer(1:n, 1:n, function(i, j) sin(i * j + i))
size <- c(3, 1, 4, 1.5, 9)
kind <- c("a", "b", "a", "b", "b")
wealth <- outer(1:n, 1:3, function(i, t) cos(i * t))

ties <- function(family, ..., times = 3) {
  dlspc_simulate(n, times, 1, family = family, ..., Z.var = 0.005, missing = 0.1, seed = 1)
}
control <- function(...) dlspc_control(4, 40, chains = 2, threads = 1, ...)
fit <- function(y, family, ..., settings = control(), seed = 1) {
  suppressWarnings(dlspc_fit(y, family = family, ..., control = settings, seed = seed))
}

trials <- list(trials = 5)
fits <- list(
  gaussian = fit(
    ties("gaussian") ~ euclidean(G = 2) + memory() + periods() + rreceiver() + rsender() +
      nodeocov(wealth),
    "gaussian"
  ),
  bernoulli = fit(
    ties("bernoulli", directed = FALSE) ~ memory() + rsociality() + nodecov(size), "bernoulli"
  ),
  binomial = fit(
    ties("binomial", fam.par = trials) ~ memory() + edgecov(w), "binomial",
    fam.par = trials
  ),
  poisson = fit(ties("poisson") ~ nodematch(kind) + absdiff(size, 2) + nodeicov(size), "poisson"),
  negbinomial = fit(ties("negbinomial"), "negbinomial", settings = control(sampler = "gibbs")),
  hurdle_gaussian = fit(ties("hurdle_gaussian") ~ memory(), "hurdle_gaussian"),
  hurdle_poisson = fit(ties("hurdle_poisson", times = 1), "hurdle_poisson", d = 1)
)

# A checkpoint as it stands after the warm-up.
unfinished <- NULL
trace(
  "write_checkpoint", quote(if (is.null(unfinished)) unfinished <<- fit),
  where = asNamespace("dlspc"), print = FALSE
)
y <- ties("poisson", times = 2)
first <- fit(y ~ rsender(), "poisson", settings = control(checkpoint = tempfile()))
stopifnot(inherits(unfinished, "dlspc_unfinished"))
unfinished$control["checkpoint"] <- first$control["checkpoint"] <- list(NULL)

saved <- list(
  fits = fits, fitted = lapply(fits, fitted), logLik = lapply(fits, logLik),
  unfinished = unfinished,
  seeds = list(first, fit(y ~ rsender(), "poisson", prior = first$prior, seed = 2)),
  choice = suppressWarnings(dlspc_ibic(y, 1:2, family = "poisson", control = control(), seed = 1))
)
file <- sprintf("tests/testthat/fixtures/fits-%s.rds", utils::packageVersion("dlspc"))
stopifnot(!file.exists(file))
saveRDS(saved, file, compress = "xz")
