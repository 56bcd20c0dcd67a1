skip_without_pages <- function() {
  skip_on_cran()
  for (package in c("plotly", "htmlwidgets", "rmarkdown")) skip_if_not_installed(package)
  skip_if_not(rmarkdown::pandoc_available())
}

# What fixtures/drive-animation.js sees of a page in headless Chromium.
seen_in_browser <- function(file) {
  skip_if(Sys.which("chromium") == "", "chromium is not on the PATH")
  script <- readLines(test_path("fixtures", "drive-animation.js"))
  cat("<script>", script, "</script>", file = file, sep = "\n", append = TRUE)
  flags <- c(
    "--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update",
    "--disable-sync", "--no-first-run", "--virtual-time-budget=10000", "--dump-dom",
    paste0("--user-data-dir=", withr::local_tempdir()),
    if (Sys.info()[["effective_user"]] == "root") "--no-sandbox"
  )
  page <- system2("chromium", shQuote(c(flags, file)), stdout = TRUE, stderr = FALSE, timeout = 120)
  report <- grep("SEEN:%", page, value = TRUE, fixed = TRUE)
  jsonlite::fromJSON(utils::URLdecode(sub(".*SEEN:(%.*):END.*", "\\1", report)))
}

test_that("the page works in a browser, offline, and its names stay text", {
  skip_without_pages()
  ties <- as.array(small_network(3))
  actors <- c("<img src=x>", "</script>", "<a href='b'>c</a>", "R&amp;D", "Zo\u00eb", LETTERS[1:7])
  dimnames(ties) <- list(actors, actors, 2001:2003)
  fit <- brief_fit(ties, G = 2)
  file <- withr::local_tempfile(fileext = ".html")
  seen <- seen_in_browser(dlspc_animate(fit, file, title = "<b>Trade</b>"))

  expect_equal(seen$x, unname(fit$pmean$Z[, 1, 3]), tolerance = 1e-4)
  expect_equal(seen$firstX, unname(fit$pmean$Z[, 1, 1]), tolerance = 1e-4)
  expect_equal(seen$path, unname(fit$pmean$Z[1, 1, ]), tolerance = 1e-4)
  expect_equal(c(seen$time, seen$played), c("2003", "2003"))
  shown <- trimws(gsub("\u200b", "", c(seen$hover, seen$names)), "right", "\\h")
  expect_equal(shown, actors[c(1, 1:12)])
  strongest <- names(sort(pmax(ties[1, , 1], ties[, 1, 1]), decreasing = TRUE))[1:5]
  expect_equal(seen$status, sprintf("%s. Strongest ties: %s.", actors[1], toString(strongest)))
  expect_equal(seen$title, "<b>Trade</b>")
  expect_equal(c(seen$markup, seen$fetched), c(0, 0))
})

test_that("only an earlier animation is replaced", {
  skip_without_pages()
  file <- withr::local_tempfile(lines = "My notes", fileext = ".html")
  expect_input_error(dlspc_animate(small_fit(), file), "is not an animation")
  expect_equal(readLines(file), "My notes")
  dlspc_animate(small_fit("minimal"), file, overwrite = TRUE)
  expect_equal(dlspc_animate(small_fit("hurdle"), file), file)
  expect_s3_class(dlspc_animate(changing_fit()), "htmlwidget")
  expect_input_error(dlspc_animate(small_fit(), "map.png"), "html")
})
