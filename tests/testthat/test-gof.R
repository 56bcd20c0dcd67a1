test_that("statistics and p-values match plain R, leaving out unobserved ties", {
  fit <- small_fit("terms")
  check <- gof(fit, nsim = 19, GOF = ~ density + persistence + ostrength + idegree, seed = 1)
  tables <- summary(check)
  ties <- as.array(fit$model$network)
  density <- function(y) unname(apply(as.array(y), 3, mean, na.rm = TRUE))
  simulated <- sapply(simulate(fit, 19, seed = 1), density)
  expect_equal(tables$density$observed, density(ties))
  expect_equal(check$simulated[1:4, ], simulated)
  above <- rowSums(simulated > density(ties))
  expect_equal(tables$density$p.value, (1 + pmin(above, 19 - above)) / 10)
  expect_equal(tables$persistence$level, c("2002", "2003", "2006"))
  expect_equal(tables$persistence$observed[1], cor(c(ties[, , 1]), c(ties[, , 2]), "complete.obs"))
  expect_equal(tables$ostrength$observed[6], median(apply(ties, c(1, 3), mean, na.rm = TRUE)))
  degrees <- apply(ties > mean(ties, na.rm = TRUE), 2:3, sum, na.rm = TRUE)
  expect_equal(tables$idegree$observed, tabulate(degrees + 1, nrow(tables$idegree)) / 4)
})

test_that("every statistic asked for comes back, with isolates and an empty period", {
  y <- as.array(small_network(family = "poisson", directed = FALSE))
  y[1, , ] <- y[, 1, ] <- y[, , 2] <- 0
  y[, , 3] <- NA
  asked <- rownames(gof_statistics)
  check <- gof(brief_fit(y, family = "poisson"), nsim = 10, GOF = reformulate(asked))
  expect_named(summary(check), asked)
  expect_equal(sum(summary(check)$distance$observed), 1)
  expect_identical(summary(check)$density$p.value[3], NA_real_)
  expect_no_warning(ggplot2::ggplot_build(plot(check)))
})

test_that("the defaults suit the family", {
  found <- lapply(small_fits(), function(fit) unique(gof(fit, nsim = 2)$table$statistic))
  expect_equal(found$undirected, c("density", "transitivity", "persistence", "degree", "distance"))
  expect_true(all(c("zeros", "values", "istrength") %in% found$lagged))
  expect_false("persistence" %in% found$minimal)
})

test_that("persistence that the model lacks is found", {
  fit <- brief_fit(small_network(6, memory.rho = 0.95, memory.share = 0.95))
  expect_lt(median(gof(fit, GOF = ~persistence, seed = 1)$table$p.value), 0.05)
})

test_that("bad requests are explained", {
  fit <- small_fit()
  expect_input_error(gof(fit, GOF = ~ density + esp), "unknown statistic \"esp\"")
  expect_input_error(gof(fit, GOF = "density"), "`GOF`")
  expect_input_error(gof(fit, GOF = ~degree), "odegree \\+ idegree")
  expect_input_error(gof(small_fit("minimal"), GOF = ~persistence), "two or more periods")
  expect_error(gof(fit, nsims = 5), class = "rlib_error_dots_nonempty")
})
