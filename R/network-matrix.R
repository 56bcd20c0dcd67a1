# Reads arrays and lists of dense or sparse matrices as panels.

is_matrix <- function(x) {
  is.matrix(x) || inherits(x, c("Matrix", "dist"))
}

read_array <- function(x, how) {
  arg <- how$arg
  check_cells(x, arg)
  if (dim(x)[3] == 0) {
    abort_input("{.arg {arg}} must have at least one period, but is {describe_found(x)}.")
  }
  if (are_rectangles(list(x), how)) {
    period <- function(t) array(x[, , t], dim(x)[1:2])
    times <- check_period_names(dimnames(x)[[3]], arg)
    return(read_rectangles(rep(list(x), dim(x)[3]), period, times, list(class = "array"), arg))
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

read_matrices <- function(matrices, single, how) {
  arg <- how$arg
  distances <- any(vapply(matrices, inherits, NA, "dist"))
  matrices <- lapply(matrices, function(x) if (inherits(x, "dist")) as.matrix(x) else x)
  lapply(matrices, check_cells, arg)
  dense <- !any(vapply(matrices, inherits, NA, "sparseMatrix"))
  times <- check_period_names(names(matrices), arg)
  input <- list(class = if (dense) "matrix" else "sparseMatrix", single = single)
  if (are_rectangles(matrices, how)) {
    return(read_rectangles(unname(matrices), function(t) matrices[[t]], times, input, arg))
  }
  layouts <- lapply(unname(matrices), matrix_layout, arg)
  period <- function(t) {
    x <- matrices[[t]]
    columns <- layouts[[t]]$columns
    if (dense) plain_matrix(as.matrix(x), nrow(x), columns) else sparse_ties(x, columns)
  }
  new_panel(
    ids = lapply(layouts, `[[`, "ids"),
    sizes = vapply(matrices, nrow, 0L),
    times = times, period = period, input = input, dense = dense, complete = TRUE,
    distances = distances
  )
}

# A matrix with so few columns may be a list of ties.
edge_list_columns <- 4

# Whether the rows and the columns are two modes. Without the user's word, that must be plain.
are_rectangles <- function(matrices, how) {
  x <- Find(function(x) nrow(x) != ncol(x), matrices)
  if (isTRUE(how$bipartite) || is.null(x)) {
    return(isTRUE(how$bipartite))
  }
  is_listed <- is.matrix(x) && ncol(x) <= edge_list_columns && is.null(rownames(x))
  shares_ids <- any(id_key(clean_ids(c(rownames(x), NA))) %in% id_key(as.character(colnames(x))))
  has_time_first <- isTRUE(dim(x)[3] == ncol(x)) && identical(colnames(x), dimnames(x)[[3]])
  if (isFALSE(how$bipartite) || is_listed || shares_ids || has_time_first) {
    abort_input(c(
      "{.arg {how$arg}} must be square, but has {nrow(x)} row{?s} and {ncol(x)} column{?s}.",
      i = "Rows are senders, columns are the same actors as receivers, and time comes last.",
      i = "If each row is a tie, pass a data frame.",
      i = if (is.null(how$bipartite)) {
        "If rows and columns are two sets of actors, set {.code bipartite = TRUE} in
         {.fn dlspc_network}."
      }
    ))
  }
  TRUE
}

# `shapes` has each period's dimensions and names, and `period(t)` gives its matrix. If only one
# side has names, the other is numbered.
read_rectangles <- function(shapes, period, times, input, arg) {
  ids <- lapply(shapes, function(x) {
    given <- list(check_ids(rownames(x), arg), check_ids(colnames(x), arg))
    numbers <- lapply(dim(x)[1:2], function(count) as.character(seq_len(count)))
    if (sum(lengths(given)) > 0) unlist(Map(`%||%`, given, numbers))
  })
  receives <- lapply(shapes, function(x) rep(c(FALSE, TRUE), dim(x)[1:2]))
  new_panel(
    ids = ids, sizes = lengths(receives), times = times, receives = receives, input = input,
    period = function(t) rectangle_ties(period(t)), complete = TRUE
  )
}

rectangle_ties <- function(x) {
  find <- if (is.array(x)) which else Matrix::which
  cells <- unname(find(x != 0 | is.na(x), arr.ind = TRUE))
  list(from = cells[, 1], to = nrow(x) + cells[, 2], value = as.double(plain_vector(x[cells])))
}

check_cells <- function(x, arg) {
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
      i = "If they are two sets of actors, set {.code bipartite = TRUE} in {.fn dlspc_network}."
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
