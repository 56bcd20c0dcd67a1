# Of some 80 z-scores, an exact posterior puts one beyond this about once in 200 runs.
most_z <- 4

expect_recovered <- function(found, label) {
  global <- found[!found$parameter %in% c("radii", "distance"), ]
  distances <- found[found$parameter == "distance", ]
  expect_lt(max(abs(global$z)), most_z, label = paste("The largest z-score for", label))
  expect_gt(cor(distances$mean, distances$truth), 0.7, label = paste("The correlation for", label))
}

control <- brief_control(300, 200, chains = 1)

test_that("every family recovers the truth and the number of clusters, directed or not", {
  skip_on_cran()
  cases <- expand.grid(family = names(families()), directed = c(TRUE, FALSE))
  runs <- lapply(seq_len(nrow(cases)), function(k) {
    family <- as.character(cases$family[k])
    run <- unconverged(recover_family(family, cases$directed[k], 24, matched_prior(), control, k))
    expect_recovered(run$parameters, paste(family, "with directed =", cases$directed[k]))
    run
  })
  coverage <- mean(unlist(lapply(runs, function(run) run$parameters$covered)))
  expect_gt(coverage, 0.8)
  expect_lt(coverage, 0.99)
  expect_gte(sum(vapply(runs, `[[`, 0, "G") == 2), 10)
})

test_that("coefficients, variances and memory are recovered, with no covariate transposed", {
  found <- lapply(rlang::set_names(names(term_designs)), function(design) {
    unconverged(recover_terms(design, 24, matched_prior(), control, seed = 1))
  })
  # Random effects trade off against the radii, which is too slow a motion for these chains.
  for (design in names(found)) {
    rows <- found[[design]]
    slow <- rows$variable %in% c("in", "out") & any(endsWith(rows$parameter, ".var"))
    expect_recovered(rows[!slow, ], design)
  }
  means <- stats::setNames(found$gaussian$mean, found$gaussian$variable)
  expect_gt(means[["edgecov.w"]], 0.25)
  expect_lt(abs(means[["edgecov.reverse"]]), 0.25)
})
