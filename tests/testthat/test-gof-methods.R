test_that("a check prints, and plots each observed value", {
  withr::local_pdf(NULL)
  for (fit in small_fits()[c("minimal", "undirected", "named")]) {
    check <- gof(fit, nsim = 10, seed = 1)
    expect_output(print(check), "10 simulated.*transitivity")
    expect_output(print(summary(check)), "Mean tie by time")
    expect_equal(sort(ggplot2::layer_data(plot(check), 3)$y), sort(as.data.frame(check)$observed))
    expect_silent(ggplot2::ggplotGrob(plot(check)))
  }
  expect_error(plot(check, colour = "red"), class = "rlib_error_dots_nonempty")
})
