test_that("the shipped data are as their help pages say", {
  trade <- dlspc_network(eu_trade)
  expect_identical(dim(trade), c(15L, 15L, 10L))
  expect_identical(dimnames(eu_distances), dimnames(trade)[1:2])
  expect_equal(unname(apply(as.array(sampson), 3, sum, na.rm = TRUE)), c(55, 57, 56))
  days <- unname(apply(as.array(windsurfers), 3, function(day) sum(day[upper.tri(day)])))
  expect_identical(days[c(25, 28)], c(NA, 0))
  expect_identical(sum(days, na.rm = TRUE), 874)
  expect_identical(trade54_countries$iso3[c(10, 53)], c("CHN", "USA"))
})

test_that("the shipped networks are in the current format", {
  for (net in list(sampson, windsurfers)) {
    ties <- stats::setNames(as.data.frame(net), unlist(net$input$columns[names(usual_names)]))
    rebuilt <- dlspc_network(ties, nodes = net$nodes, times = net$times, directed = net$directed)
    expect_named(net, names(rebuilt))
    expect_identical(as.array(net), as.array(rebuilt))
  }
})
