printed <- function(fit) gsub("\\s+", " ", capture_output(print(unconverged(summary(fit)))))

test_that("an outlying tie is named, whatever the order of the actors", {
  y <- plain_ties(20, 5)[20:1, 20:1, ]
  usual <- y["a3", "a12", "2002"]
  y["a3", "a12", "2002"] <- usual + 30
  fit <- brief_fit(y)
  found <- summary(fit)$outliers[1, ]
  expect_equal(
    as.list(found[1:4]), list(from = "a3", to = "a12", time = 2002, observed = usual + 30)
  )
  expect_equal(found$expected, predict(fit, type = "pmean")["a3", "a12", "2002"])
  expect_match(printed(fit), "outlying ties.* a3 a12 2002")
  expect_equal(nrow(summary(small_fit())$outliers), 0)
  expect_false(grepl("outlying", printed(small_fit())))
})

test_that("only a few outlying ties are printed", {
  found <- summary(small_fit())
  found$outliers <- data.frame(from = paste0("{x", 1:5, "}"), observed = 1)
  text <- capture_output(print(found))
  expect_match(text, "of 5 in \\$outliers.*\\{x3\\}")
  expect_false(grepl("x4", text))
})

test_that("a covariate that mimics distance is pointed out, and another is not", {
  y <- small_network()
  near <- dlspc_distances(small_fit())[, , 1]
  w <- small_covariate()
  fit <- brief_fit(y ~ intercept() + edgecov(near) + edgecov(w))
  fit$pmean$Z <- small_fit()$pmean$Z
  found <- summary(fit)$overlap
  distances <- dlspc_distances(fit, "pmean")
  pairs <- c(row(near) != col(near))
  expected <- cor(rep(near[pairs], 4), distances[pairs])
  expect_equal(found$correlation[found$covariate == "edgecov.near"], expected, tolerance = 1e-5)
  expect_identical(found$covariate[found$competes], "edgecov.near")
  expect_match(printed(fit), "competes with `edgecov.near`")
})

test_that("a coefficient that its prior pins down is still its prior", {
  w <- small_covariate()
  fit <- brief_fit(
    small_network() ~ edgecov(w),
    prior = dlspc_prior(covariate.var = 1e-8), control = brief_control(500)
  )
  expect_identical(summary(fit)$at.prior, "edgecov.w")
  expect_match(printed(fit), "say little about `edgecov.w`")
  expect_false("edgecov.w" %in% summary(small_fit("terms"))$at.prior)
})

test_that("a wide summary leads with coefficients and clusters, and explains the rest calmly", {
  fit <- wide_fit()
  fit$converged <- TRUE
  fit$sample$Z.rho <- stats::ppoints(40)
  expect_true("Z.rho" %in% unconverged(summary(fit))$at.prior)
  text <- printed(fit)
  expect_match(text, "Coefficients.*Intercept.*Clusters.*Other parameters.*Z.rho.*from home")
  expect_false(grepl("`Z.rho`|search|Largest radii", text))
})

test_that("every single parameter has a meaning", {
  expect_true(all(nzchar(meaning_of(known_names()$scalars))))
})
