# Reads arrays and lists of dense or sparse matrices as panels.

is_matrix <- function(x) {
  is.matrix(x) || inherits(x, c("Matrix", "dist"))
}

read_array <- function(x, arg) {
  check_square(x, arg)
  if (dim(x)[3] == 0) {
    abort_input("{.arg {arg}} must have at least one period, but is {describe_found(x)}.")
  }
  layout <- matrix_layout(x, arg)
  new_panel(
    ids = rep(list(layout$ids), dim(x)[3]),
    sizes = rep(nrow(x), dim(x)[3]),
    times = check_period_names(dimnames(x)[[3]], arg),
    period = function(t) plain_matrix(x[, , t], nrow(x), layout$columns),
    input = list(class = "array"),
    dense = TRUE
  )
}

read_matrices <- function(matrices, single, arg) {
  distances <- any(vapply(matrices, inherits, NA, "dist"))
  matrices <- lapply(matrices, function(x) if (inherits(x, "dist")) as.matrix(x) else x)
  lapply(matrices, check_square, arg)
  layouts <- lapply(unname(matrices), matrix_layout, arg)
  dense <- !any(vapply(matrices, inherits, NA, "sparseMatrix"))
  period <- function(t) {
    x <- matrices[[t]]
    columns <- layouts[[t]]$columns
    if (dense) plain_matrix(as.matrix(x), nrow(x), columns) else sparse_ties(x, columns)
  }
  new_panel(
    ids = lapply(layouts, `[[`, "ids"),
    sizes = vapply(matrices, nrow, 0L),
    times = check_period_names(names(matrices), arg),
    period = period,
    input = list(class = if (dense) "matrix" else "sparseMatrix", single = single),
    dense = dense, complete = TRUE, distances = distances
  )
}

check_square <- function(x, arg) {
  if (nrow(x) != ncol(x)) {
    abort_input(c(
      "{.arg {arg}} must be square, but has {nrow(x)} row{?s} and {ncol(x)} column{?s}.",
      i = "Rows are senders, columns are the same actors as receivers, and time comes last.",
      i = "If each row is a tie, pass a data frame. Two-mode networks cannot be fitted."
    ))
  }
  if (is.array(x) && !is.numeric(x) && !is.logical(x)) {
    abort_input(c(
      "{.arg {arg}} must hold numbers, but is {describe_found(x)}.",
      i = "Put the actors' names in its {.fn dimnames}, and only ties in its cells."
    ))
  }
}

# The actors' ids, and the columns in the rows' order (NULL if they already are).
matrix_layout <- function(x, arg) {
  rows <- check_ids(rownames(x), arg)
  columns <- check_ids(colnames(x), arg)
  if (is.null(rows) || is.null(columns) || identical(rows, columns)) {
    return(list(ids = rows %||% columns, columns = NULL))
  }
  order <- match_ids(rows, columns)
  if (anyNA(order)) {
    abort_input(c(
      "The rows and columns of {.arg {arg}} must name the same actors.",
      x = "There is no column for {.val {some(rows[is.na(order)])}}.",
      i = "If {.fn read.csv} changed the column names, read with {.code check.names = FALSE}.",
      i = "Two-mode networks cannot be fitted."
    ))
  }
  list(ids = rows, columns = order)
}

plain_matrix <- function(x, n, columns) {
  x <- as.double(plain_vector(x))
  dim(x) <- c(n, n)
  if (is.null(columns)) x else x[, columns, drop = FALSE]
}

sparse_ties <- function(x, columns) {
  if (!is.null(columns)) x <- x[, columns, drop = FALSE]
  cells <- Matrix::which(x != 0 | is.na(x), arr.ind = TRUE)
  cells <- unname(cells[cells[, 1] != cells[, 2], , drop = FALSE])
  list(from = cells[, 1], to = cells[, 2], value = as.double(x[cells]))
}
