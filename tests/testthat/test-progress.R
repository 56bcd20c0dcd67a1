test_that("one count of sweeps runs on through all rounds of a fit", {
  # cli draws only when its timer is due, so the lines are taken where they are made.
  seen <- local_spy("progress_text", returnValue())
  control <- brief_control(NULL, 20, sampler = "gibbs", interval = 1, max.sweeps = 1020)
  capture_messages(choice <- suppressWarnings(
    dlspc_ibic(plain_ties(), G = 1:2, control = control, seed = 1, verbose = TRUE, auto = FALSE)
  ))
  lines <- seen()
  expect_match(lines[1], "^Searching")
  sweeps <- as.double(gsub(".*sweep | of.*|,", "", grep("sweep", lines, value = TRUE)))
  expect_false(is.unsorted(sweeps))
  expect_true(all(c(20, 520, 770, 1020) %in% sweeps))
  expect_equal(max(sweeps), choice$best$sweeps)
})
