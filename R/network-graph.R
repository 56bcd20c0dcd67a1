# Reads network and igraph objects as panels.

is_graph <- function(x) {
  inherits(x, c("network", "igraph"))
}

graph_class <- function(graph) {
  if (inherits(graph, "igraph")) "igraph" else "network"
}

# One graph is one period, unless its edges carry their times.
read_graph <- function(graph, how) {
  parts <- graph_parts(graph, how)
  found <- find_measures(parts$edges, how, "edge attribute")
  input <- list(class = graph_class(graph), single = TRUE, value = found$value)
  if (is.null(found$time) && is.null(how[["period"]])) {
    return(replace(graphs_panel(list(parts), found$value, how), "input", list(input)))
  }
  times <- parts$edges[found$time]
  blank <- if (length(times) > 0) which(is.na(blank_times(times[[1]])))
  if (length(blank) > 0) {
    abort_input(
      "Edge {blank[1]} of {.arg {how$arg}} has no {.val {found$time[1]}}: fill it in, or set
       {.code time = FALSE} for one period."
    )
  }
  ids <- parts$ids %||% positional_names(how$nodes[[1]], parts$size, "nodes", "actors")
  parts$ids <- ids
  edges <- data.frame(
    from = parts$ends[, 1], to = parts$ends[, 2], value = edge_values(parts, found$value, 1, how)
  )
  edge_list_panel(
    edges, times, ids, how,
    input = c(input, time = if (length(times) == 1) found$time else "time"),
    directed = parts$directed, actors = ids, distances = is_distance_name(found$value),
    attributes = vertex_attributes(list(parts))$lasting, receives = parts$receives
  )
}

read_graphs <- function(graphs, how) {
  parts <- lapply(graphs, graph_parts, how)
  edges <- do.call(c, lapply(unname(parts), `[[`, "edges"))
  by_name <- lapply(split(edges, names(edges)), unlist, use.names = FALSE)
  value <- find_measures(by_name, replace(how, "time", FALSE), "edge attribute")$value
  panel <- graphs_panel(parts, value, how)
  panel$input <- list(class = graph_class(graphs[[1]]), single = FALSE, value = value)
  panel
}

graphs_panel <- function(parts, value, how) {
  times <- check_period_names(names(parts), how$arg)
  parts <- unname(parts)
  directed <- unique(vapply(parts, `[[`, NA, "directed"))
  if (length(directed) > 1) {
    abort_input(c(
      "{.arg {how$arg}} mixes directed and undirected graphs.",
      i = "Make them all one or the other."
    ))
  }
  receives <- lapply(parts, `[[`, "receives")
  two_modes <- unique(!vapply(receives, is.null, NA))
  if (length(two_modes) > 1) abort_input("{.arg {how$arg}} mixes graphs of one mode and of two.")
  check_aligned(parts, how$arg)
  attributes <- vertex_attributes(parts)
  new_panel(
    ids = lapply(parts, `[[`, "ids"), sizes = vapply(parts, `[[`, 0, "size"), times = times,
    period = function(t) graph_ties(parts[[t]], edge_values(parts[[t]], value, t, how)),
    input = NULL, directed = directed, distances = is_distance_name(value),
    attributes = attributes$lasting, changing = attributes$changing,
    receives = if (two_modes) receives
  )
}

# ids, whether the vertices are `named` by the user, size, directed, ends (a row for each edge),
# unobserved, with two modes whether each vertex `receives`, and the lists of attributes `edges` and
# `vertices`.
graph_parts <- function(graph, how) {
  parts <- if (inherits(graph, "igraph")) igraph_parts(graph) else statnet_parts(graph, how$arg)
  parts <- with_vertex_modes(parts, how)
  column <- Find(function(name) fold_case(name) == "id", names(parts$vertices))
  if (!parts$named && !is.null(column) && are_distinct(parts$vertices[[column]])) {
    parts[c("ids", "named")] <- list(parts$vertices[[column]], TRUE)
    parts$vertices[[column]] <- NULL
  }
  parts["ids"] <- list(check_ids(if (parts$size == 0) character() else parts$ids, how$arg))
  parts
}

igraph_parts <- function(graph) {
  rlang::check_installed("igraph", "to read igraph objects.")
  vertices <- igraph::vertex_attr(graph)
  list(
    ids = vertices[["name"]],
    named = !is.null(vertices[["name"]]),
    size = igraph::vcount(graph),
    directed = igraph::is_directed(graph),
    ends = igraph::as_edgelist(graph, names = FALSE),
    unobserved = FALSE,
    edges = igraph::edge_attr(graph),
    vertices = vertices[names(vertices) != "name"]
  )
}

statnet_parts <- function(graph, arg) {
  rlang::check_installed("network", "to read network objects.")
  if (network::is.hyper(graph)) {
    abort_input(c(
      "{.arg {arg}} is a hypergraph, which the model does not cover.",
      i = "Give ties between pairs of actors, or from each actor to its hyperedges as two modes."
    ))
  }
  of_edges <- function(name) simplest(statnet_edge_values(graph, name))
  of_vertices <- function(name) simplest(network::get.vertex.attribute(graph, name, unlist = FALSE))
  collect <- function(names, get) {
    lapply(rlang::set_names(setdiff(as.character(names), c("na", "vertex.names", "active"))), get)
  }
  ids <- network::network.vertex.names(graph)
  list(
    ids = ids,
    # statnet numbers the vertices of a graph that was given no names.
    named = !is.null(ids) && !identical(ids, seq_along(ids)),
    size = network::network.size(graph),
    directed = network::is.directed(graph),
    ends = network::as.matrix.network.edgelist(graph, na.rm = FALSE),
    unobserved = as.logical(of_edges("na")),
    receives = if (network::is.bipartite(graph)) {
      seq_len(network::network.size(graph)) > network::get.network.attribute(graph, "bipartite")
    },
    edges = collect(network::list.edge.attributes(graph), of_edges),
    vertices = collect(network::list.vertex.attributes(graph), of_vertices)
  )
}

statnet_edge_values <- function(graph, name) {
  edges <- Filter(Negate(is.null), graph$mel)
  lapply(edges, function(edge) edge$atl[[name]] %||% NA)
}

# A list of single values as a vector, of dates if they are dates.
simplest <- function(values) {
  if (!all(lengths(values) == 1)) {
    return(values)
  }
  if (length(values) > 0 && is.object(values[[1]])) do.call(c, values) else unlist(values)
}

edge_values <- function(parts, value, t, how) {
  values <- rep(1, nrow(parts$ends))
  if (!is.null(value) && !all(rep_len(parts$unobserved, length(values)))) {
    if (is.null(parts$edges[[value]])) {
      abort_input(c(
        "Period {t} of {.arg {how$arg}} lacks the edge attribute {.val {value}}.",
        i = "Set it in every period, or count each edge as 1 with {.code {how$value_arg} = FALSE}."
      ))
    }
    values <- as_numbers(parts$edges[[value]], value)
  }
  replace(values, which(parts$unobserved), NA)
}

graph_ties <- function(parts, values) {
  from <- parts$ends[, 1]
  to <- parts$ends[, 2]
  if (parts$directed) {
    return(list(from = from, to = to, value = values))
  }
  back <- from != to
  list(from = c(from, to[back]), to = c(to, from[back]), value = c(values, values[back]))
}
