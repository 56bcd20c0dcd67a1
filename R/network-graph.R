# Reads network, igraph and networkDynamic objects as panels.

is_graph <- function(x) {
  inherits(x, c("network", "igraph"))
}

read_graphs <- function(graphs, value, single, arg) {
  class <- if (inherits(graphs[[1]], "igraph")) "igraph" else "network"
  parts <- lapply(unname(graphs), graph_parts, arg)
  directed <- unique(vapply(parts, `[[`, NA, "directed"))
  if (length(directed) > 1) {
    abort_input(c(
      "{.arg {arg}} mixes directed and undirected graphs.",
      i = "Make them all one or the other."
    ))
  }
  value <- find_value_column(do.call(c, lapply(parts, `[[`, "edges")), value, arg, "edge attribute")
  new_panel(
    ids = lapply(parts, `[[`, "ids"),
    sizes = vapply(parts, `[[`, 0, "size"),
    times = check_period_names(names(graphs), arg),
    period = function(t) graph_ties(parts[[t]], value, t, arg),
    input = list(class = class, single = single, value = value),
    directed = directed,
    attributes = lasting_attributes(parts)
  )
}

# ids, size, directed, ends (a row for each edge), unobserved, and the lists of attributes
# `edges` and `vertices`.
graph_parts <- function(graph, arg) {
  parts <- if (inherits(graph, "igraph")) igraph_parts(graph) else statnet_parts(graph, arg)
  parts["ids"] <- list(check_ids(if (parts$size == 0) character() else parts$ids, arg))
  parts
}

igraph_parts <- function(graph) {
  rlang::check_installed("igraph", "to read igraph objects.")
  vertices <- igraph::vertex_attr(graph)
  list(
    ids = vertices[["name"]],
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
  if (network::is.bipartite(graph) || network::is.hyper(graph)) {
    abort_input(c(
      "{.arg {arg}} is bipartite or a hypergraph, which the model does not cover.",
      i = "Give ties between pairs from one set of actors."
    ))
  }
  edge_values <- function(name) {
    values <- network::get.edge.attribute(
      graph, name,
      unlist = FALSE, na.omit = FALSE, null.na = TRUE, deleted.edges.omit = TRUE
    )
    if (all(lengths(values) == 1)) unlist(values) else values
  }
  vertex_values <- function(name) network::get.vertex.attribute(graph, name)
  collect <- function(names, get) {
    lapply(rlang::set_names(setdiff(as.character(names), c("na", "vertex.names", "active"))), get)
  }
  list(
    ids = network::network.vertex.names(graph),
    size = network::network.size(graph),
    directed = network::is.directed(graph),
    ends = network::as.matrix.network.edgelist(graph, na.rm = FALSE),
    unobserved = as.logical(edge_values("na")),
    edges = collect(network::list.edge.attributes(graph), edge_values),
    vertices = collect(network::list.vertex.attributes(graph), vertex_values)
  )
}

graph_ties <- function(parts, value, t, arg) {
  from <- parts$ends[, 1]
  to <- parts$ends[, 2]
  values <- rep(1, length(from))
  if (!is.null(value) && !all(rep_len(parts$unobserved, length(from)))) {
    if (is.null(parts$edges[[value]])) {
      abort_input(c(
        "Period {t} of {.arg {arg}} lacks the edge attribute {.val {value}}.",
        i = "Set it in every period, or count each edge as 1 with {.code value = FALSE}."
      ))
    }
    values <- as_numbers(parts$edges[[value]], value)
  }
  values[which(parts$unobserved)] <- NA
  if (parts$directed) {
    return(list(from = from, to = to, value = values))
  }
  back <- from != to
  list(from = c(from, to[back]), to = c(to, from[back]), value = c(values, values[back]))
}

# The vertex attributes that have one value for each actor throughout.
lasting_attributes <- function(parts) {
  ids <- unlist(lapply(parts, function(part) part$ids %||% as.character(seq_len(part$size))))
  table <- data.frame(id = unique(as.character(ids)))
  for (name in setdiff(unlist(lapply(parts, function(part) names(part$vertices))), "id")) {
    values <- unlist(lapply(parts, function(part) part$vertices[[name]] %||% rep(NA, part$size)))
    if (length(values) != length(ids)) next
    known <- !is.na(values)
    first <- values[known][match(table$id, ids[known])]
    if (all(values[known] == first[match(ids[known], table$id)])) table[[name]] <- first
  }
  table
}

# A networkDynamic object is cut into one network for each period.
read_dynamic <- function(x, value, times, arg) {
  rlang::check_installed("networkDynamic", "to read networkDynamic objects.")
  if (!is.null(times) && !is.numeric(times)) {
    abort_argument("times", "numeric for a networkDynamic object", times)
  }
  spells <- if (is.null(times)) dynamic_spells(x, arg) else cbind(times, times)
  graphs <- lapply(seq_len(nrow(spells)), function(t) {
    networkDynamic::network.collapse(x, onset = spells[t, 1], terminus = spells[t, 2])
  })
  panel <- read_graphs(rlang::set_names(graphs, time_labels(spells[, 1])), value, FALSE, arg)
  panel$input$class <- "networkDynamic"
  panel$actors <- check_ids(network::network.vertex.names(x), arg)
  panel
}

# The periods' onsets and ends: steps through the declared observation windows if time is
# discrete, or else each instant at which something starts.
dynamic_spells <- function(x, arg) {
  observed <- network::get.network.attribute(x, "net.obs.period")
  step <- observed$time.increment
  if (is_number(step) && all(is.finite(unlist(observed$observations)))) {
    onsets <- unlist(lapply(observed$observations, function(window) {
      window[1] + step * (seq_len(max(1, ceiling(diff(window) / step))) - 1)
    }))
    return(cbind(onsets, onsets + step))
  }
  onsets <- networkDynamic::get.edge.activity(x, as.spellList = TRUE)$onset
  onsets <- sort(unique(onsets[is.finite(onsets)]))
  if (length(onsets) == 0) {
    abort_input(c(
      "{.arg {arg}} does not say when it was observed.",
      i = "Give the instants to look at in {.arg times}."
    ))
  }
  check_size(network::network.size(x), length(onsets))
  cbind(onsets, onsets)
}
