test_that("a network stored by its ties reads as its array does", {
  withr::local_seed(1)
  for (kind in rep(c("directed", "undirected", "modes"), 10)) {
    rows <- expand.grid(from = letters[1:4], to = letters[1:4], time = 1:3)
    rows$to <- if (kind == "modes") paste0("to.", rows$to) else rows$to
    rows <- rows[kind == "modes" | xtfrm(rows$from) < xtfrm(rows$to) |
                   (kind == "directed" & xtfrm(rows$from) != xtfrm(rows$to)), ]
    rows$value <- sample(c(0, 1, 2, NA), nrow(rows), TRUE, c(1, 1, 1, 6))
    listed <- read_quietly(
      rows[stats::runif(nrow(rows)) < 0.6, ],
      directed = kind != "undirected", bipartite = kind == "modes", absent = "unobserved"
    )
    values <- as.array(listed)
    dense <- replace(listed, c("array", "ties", "present"), list(values, NULL, NULL))
    expect_identical(tie_values(listed, arrayInd(seq_along(values), dim(values))), c(values))
    expect_identical(summary(listed), summary(dense))
    expect_equal(summary(listed)$mean, unname(colMeans(values, TRUE, 2)) + 0 * summary(listed)$mean)
    expect_identical(as.data.frame(listed), as.data.frame(dense))
    expect_identical(is_observed_twice(listed), is_observed_twice(dense))
    expect_identical(linked_groups(listed), linked_groups(dense))
    for (t in seq_along(listed$times)) {
      expect_identical(observed_actors(listed, t), unname(observed_actors(dense, t)))
    }
  }
})
