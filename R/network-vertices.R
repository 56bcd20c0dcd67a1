# What the vertex attributes of graphs say: about the actors, and about who is who.

are_distinct <- function(values) {
  is.atomic(values) && !anyNA(values) && !anyDuplicated(values)
}

# With two modes, every edge runs from a sender to a vertex that `receives`.
with_vertex_modes <- function(parts, how) {
  parts$receives <- if (!isFALSE(how$bipartite)) parts$receives %||% typed_modes(parts, how)
  if (!is.null(parts$receives)) {
    backwards <- parts$receives[parts$ends[, 1]]
    parts$ends[backwards, 1:2] <- parts$ends[backwards, 2:1]
    parts$directed <- TRUE
  }
  parts
}

# As in igraph, the receivers are those whose logical `type` is TRUE. Of other types, they have the
# later one.
typed_modes <- function(parts, how) {
  type <- parts$vertices[["type"]]
  across <- type[parts$ends[, 1]] != type[parts$ends[, 2]]
  if (length(unique(type)) != 2 || anyNA(type) || !all(across)) {
    return(NULL)
  }
  if (is.logical(type) || isTRUE(how$bipartite)) {
    type == sort(type)[length(type)]
  } else if (any(across)) {
    abort_two_modes("every edge joins vertices of different {.field type}", how$arg)
  }
}

# Graphs without names can be matched only by position, so nothing may speak against that.
check_aligned <- function(parts, arg) {
  if (length(parts) < 2 || !all(vapply(parts, function(part) isFALSE(part$named), NA))) {
    return(invisible())
  }
  moves <- function(name) {
    waves <- unique(lapply(parts, function(part) part$vertices[[name]]))
    length(waves) > 1 && all(vapply(waves, are_distinct, NA)) &&
      (is.character(waves[[1]]) || all(vapply(waves, setequal, NA, waves[[1]])))
  }
  name <- Find(moves, names(parts[[1]]$vertices))
  if (!is.null(name) || length(unique(vapply(parts, `[[`, 0, "size"))) > 1) {
    abort_input(c(
      "The periods of {.arg {arg}} cannot be matched: their vertices have no names, and
       {if (is.null(name)) 'differ in number' else 'seem to be in different orders'}.",
      x = if (!is.null(name)) "The attribute {.val {name}} looks like their ids.",
      i = "Put the ids, as text, in the vertex attribute {.field name} (igraph) or
           {.field vertex.names} (network)."
    ))
  }
}

# The attributes that have one value for each actor throughout, as the table `lasting`; and the
# others, as the list `changing` of matrices with the same rows and a column for each period.
vertex_attributes <- function(parts) {
  each <- lapply(parts, function(part) part$ids %||% as.character(seq_len(part$size)))
  ids <- unique(as.character(unlist(each)))
  cells <- cbind(match(unlist(each), ids), rep(seq_along(each), lengths(each)))
  names <- unique(unlist(lapply(parts, function(part) names(part$vertices))))
  lasting <- stats::setNames(data.frame(ids), if ("id" %in% names) "name" else "id")
  changing <- list()
  for (name in names) {
    waves <- lapply(parts, function(part) part$vertices[[name]] %||% rep(NA, part$size))
    if (!all(vapply(waves, is.atomic, NA))) next
    values <- unlist(lapply(waves, function(wave) as.vector(plain_vector(wave))))
    known <- which(!is.na(values))
    first <- values[known][match(seq_along(ids), cells[known, 1])]
    if (all(values[known] == first[cells[known, 1]])) {
      factors <- all(vapply(waves, is.factor, NA))
      lasting[[name]] <- if (factors) factor(first, levels(unlist(waves))) else first
    } else {
      changing[[name]] <- replace(matrix(NA, length(ids), length(parts)), cells, values)
    }
  }
  list(lasting = lasting, changing = changing)
}
