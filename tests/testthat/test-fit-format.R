# The fixtures stand for users' files, so they are never rewritten.
file <- normalizePath(test_path("fixtures", "fit-format-1.rds"))
saved <- readRDS(test_path("fixtures", "fits-0.2.0.rds"))

test_that("a fit of format 1 has all that a new one has, but for the moves and the actors' notes", {
  old <- check_fit(readRDS(file))
  new <- small_fit("terms")
  expect_setequal(names(old), setdiff(names(new), "moves"))
  for (part in c("sample", "model", "prior", "diagnostics")) {
    expect_setequal(names(old[[part]]), setdiff(names(new[[part]]), c("actor.distance", "tie")))
  }
  expect_named(old$model$terms, names(new$model$terms))
  expect_identical(check_fit(old), old)
})

for (family in names(saved$fits)) {
  test_that(paste("a fit of 0.2.0 means what it did, and goes on, in the family", family), {
    fit <- saved$fits[[family]]
    expect_identical(fit$format, 1L)
    found <- every_method(fit, if (family == "gaussian") list(wealth = 1:5))
    expect_equal(found$fitted, saved$fitted[[family]], tolerance = 1e-10)
    expect_equal(found$logLik, saved$logLik[[family]], tolerance = 1e-6, ignore_attr = "df")
    expect_equal(found$coef, fit$pmean$beta)
    rows <- match(fit$diagnostics$variable, found$diagnostics$variable)
    again <- found$diagnostics[rows, names(fit$diagnostics)]
    expect_equal(again, fit$diagnostics, ignore_attr = "row.names")
    expect_equal(found$update$beta[c(1:4, 7:10), ], fit$sample$beta)
    expect_s3_class(plot(fit, "radii"), "ggplot")
  })
}

test_that("a seed simulates the network that it did in 0.2.0", {
  for (family in c("gaussian", "poisson", "negbinomial", "hurdle_gaussian")) {
    y <- dlspc_simulate(5, 3, 1, family = family, Z.var = 0.005, missing = 0.1, seed = 1)
    expect_equal(as.array(y), as.array(saved$fits[[family]]$model$network))
  }
})

test_that("fits of 0.2.0 merge, with each other and with new ones under their prior", {
  first <- saved$seeds[[1]]
  new <- brief_fit(
    first$model$network ~ rsender(),
    family = "poisson", prior = first$prior, control = brief_control(4), seed = 3
  )
  merged <- unconverged(merge(first, saved$seeds[[2]], new))
  expect_equal(merged$sample$beta[c(1:8, 17:24), ], rbind(first$sample$beta, new$sample$beta))
  expect_identical(merged$format, fit_format)
  expect_equal(merged$moves, new$moves)
})

test_that("an unfinished checkpoint of 0.2.0 goes on in its own file", {
  checkpoint <- withr::local_tempfile()
  saveRDS(saved$unfinished, checkpoint)
  fit <- unconverged(update(readRDS(checkpoint), sample.size = 3, checkpoint = checkpoint))
  expect_length(fit$sample$lp, 6)
  expect_identical(readRDS(checkpoint)$sample, fit$sample)
})

test_that("a choice of G by 0.2.0 is made again alike, and can be continued", {
  choice <- saved$choice
  expect_output(print(choice), "The best is")
  expect_equal(dlspc_ibic(choice$fits)$table, choice$table, tolerance = 1e-4)
  longer <- unconverged(update(choice, sample.size = 2))
  expect_length(longer$best$sample$lp, 12)
})

test_that("draws and backtests take a fit of format 1", {
  skip_if_not_installed("coda")
  fit <- readRDS(file)
  expect_false("periods[2006]" %in% coda::varnames(coda::as.mcmc.list(fit)))
  scores <- unconverged(dlspc_backtest(fit, times = 2006, control = brief_control(), seed = 1))
  expect_true(is.finite(scores$table$log.score))
})

test_that("format 1 gives the same results in a new process, where it can be drawn and continued", {
  use <- function(file, every_method, views) {
    fit <- readRDS(file)
    grDevices::pdf(NULL)
    for (what in views) print(plot(fit, what))
    every_method(fit)
  }
  fit <- readRDS(file)
  environment(every_method) <- globalenv()
  found <- in_new_process("dlspc", use, file, every_method, views_of(fit))
  expect_equal(found, every_method(fit))
})
