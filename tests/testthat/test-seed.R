test_that("a seeded sample is that of R's default generator, whichever is in use", {
  withr::local_preserve_seed()
  withr::defer(RNGkind("default", "default", "default"))
  set.seed(7, "default", "default", "default")
  expected <- sample.int(1000, 5)
  kinds <- c("L'Ecuyer-CMRG", "Box-Muller", "Rounding")
  suppressWarnings(RNGkind(kinds[1], kinds[2], kinds[3]))
  before <- .Random.seed
  expect_identical(expect_silent(seeded_sample(1000, 5, 7)), expected)
  expect_identical(.Random.seed, before)

  rm(".Random.seed", envir = globalenv())
  expect_identical(seeded_sample(1000, 5, 7), expected)
  expect_false(exists(".Random.seed", globalenv()))
  expect_identical(RNGkind(), kinds)
})
