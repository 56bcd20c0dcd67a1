# Tables that are saved row by row, so that a run which is cut short keeps its results.

settings <- import("lib/settings")

result_file <- function(name) {
  dir.create("bench/results", showWarnings = FALSE)
  file.path("bench/results", paste0(if (settings$quick) "quick-", name))
}

# `add()` takes the columns of data.frame(), `rows()` returns all so far, and `show()` prints them.
new_table <- function(name, title) {
  rows <- NULL
  list(
    add = function(...) {
      added <- data.frame(...)
      rows <<- rbind(rows, added)
      utils::write.csv(rows, result_file(paste0(name, ".csv")), row.names = FALSE)
      message(paste0("  ", do.call(paste, as_text(added)), collapse = "\n"))
    },
    rows = function() rows,
    show = function(shown = rows, note = NULL) print_markdown(shown, title, note)
  )
}

print_markdown <- function(rows, title, note) {
  table <- knitr::kable(as_text(rows), "pipe", row.names = FALSE)
  writeLines(c("", paste("###", title), "", gsub(" +", " ", gsub("-{4,}", "---", table)), ""))
  if (!is.null(note)) writeLines(c(strwrap(note, 100), ""))
}

as_text <- function(rows) {
  rows[] <- Map(function(column, name) {
    text <- if (is.numeric(column)) figures(column, if (grepl("rhat", name)) 4 else 3) else column
    ifelse(is.na(column), "", as.character(text))
  }, rows, names(rows))
  rows
}

figures <- function(x, digits = 3) {
  vapply(x, format, "", digits = digits, scientific = FALSE)
}

# Prints a table with its column `warning` as a list below it, under the first column's names.
show_with_warnings <- function(table) {
  rows <- table$rows()
  table$show(rows[names(rows) != "warning"])
  writeLines(sprintf("- %s: %s", rows[[1]], rows$warning)[rows$warning != ""])
}
