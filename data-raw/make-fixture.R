# Saves a small fit in the current format, for the tests. Run it once for each new format.
library(dlspc)

w <- outer(1:8, 1:8, function(i, j) sin(i * j + i))
y <- dlspc_simulate(
  8, c(2001, 2002, 2003, 2006), 2,
  Z.mean.var = 0.002, covariates = list(w = w), coefficients = 1, sender.var = 0.2,
  receiver.var = 0.2, periods.var = 0.2, memory.rho = 0.7, memory.share = 0.6, missing = 0.1,
  seed = 1
)
fit <- dlspc_fit(
  y ~ euclidean(G = 2) + edgecov(w) + rsender() + rreceiver() + periods() + memory(),
  control = dlspc_control(sample.size = 10, burnin = 100, chains = 2), seed = 1
)

file <- sprintf("tests/testthat/fixtures/fit-format-%d.rds", fit$format)
stopifnot(!file.exists(file))
saveRDS(fit, file, compress = "xz")
