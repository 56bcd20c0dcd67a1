# Turns an array over a network's actors and times back into the class that the network
# was read from. The values stay on the modelled scale.
as_input_class <- function(array, net) {
  dimnames(array) <- dimnames(net)
  array <- fill_self_ties(array, net)
  input <- net$input
  if (input$class == "array") {
    return(array)
  }
  if (input$class %in% c("dlspc_network", "data.frame")) {
    fields <- c("actors", "times", "gaps", "nodes", "transform", "changing", "modes")
    fields <- intersect(fields, names(net))
    stored <- list(input = list(class = "array"), directed = net$directed, array = array)
    result <- structure(c(unclass(net)[fields], stored), class = "dlspc_network")
    return(if (input$class == "data.frame") export_frame(result, input$columns) else result)
  }
  net$input$value <- value_attribute(array, net)
  if (!is.null(input$time)) {
    return(export_timed_graph(array, net))
  }
  export <- switch(input$class,
    matrix = function(values, ...) values,
    sparseMatrix = export_sparse,
    igraph = export_igraph,
    export_statnet
  )
  as_edges <- !input$class %in% c("matrix", "sparseMatrix")
  periods <- lapply(rlang::set_names(seq_along(net$times), net$times), function(t) {
    values <- array(array[, , t], dim(array)[1:2], dimnames(array)[1:2])
    export(if (as_edges) graph_edges(values, net) else values, net)
  })
  if (input$class == "networkDynamic") {
    export_dynamic(periods)
  } else if (input$single && length(periods) == 1) {
    periods[[1]]
  } else {
    periods
  }
}

export_frame <- function(net, columns) {
  frame <- as.data.frame(net)
  if (length(columns$time) > 1) columns$time <- NULL
  if (is.null(columns$time) && length(net$times) == 1) frame$time <- NULL
  if (is.null(columns$value) && all(frame$value %in% 1)) frame$value <- NULL
  names(frame) <- vapply(names(frame), function(role) columns[[role]] %||% role, "")
  frame
}

export_sparse <- function(values, net) {
  ties <- matrix_ties(values, replace(unclass(net), "directed", TRUE))
  Matrix::sparseMatrix(
    ties$from, ties$to,
    x = ties$value, dims = dim(values), dimnames = dimnames(values)
  )
}

# The edge attribute to hold the values, or NULL if the edges alone say everything. Only a static
# network object can mark an edge itself as unobserved.
value_attribute <- function(array, net) {
  unobserved <- anyNA(fill_self_ties(array, net, 0)) && net$input$class != "network"
  net$input$value %||% if (unobserved || !all(array %in% c(0, 1, NA))) "weight"
}

graph_edges <- function(values, net) {
  edges <- matrix_ties(values, net)
  replace(edges, "to", list(tie_ends(net)[[2]][edges$to]))
}

# `edges` has the ends `from` and `to`, a `value`, and in a graph of several periods a `time`.
edge_attributes <- function(edges, input) {
  names <- c(value = input$value, time = input$time)
  stats::setNames(as.list(edges)[names(names)], as.character(names))
}

export_timed_graph <- function(array, net) {
  times <- time_column(net$times)
  edges <- do.call(rbind, lapply(seq_along(times), function(t) {
    ties <- graph_edges(matrix(array[, , t], nrow(array)), net)
    cbind(ties, time = rep(times[t], nrow(ties)))
  }))
  if (net$input$class == "igraph") export_igraph(edges, net) else export_statnet(edges, net)
}

export_igraph <- function(edges, net) {
  graph <- igraph::make_empty_graph(length(net$actors), has_two_ways(net))
  igraph::vertex_attr(graph) <- c(
    list(name = net$actors),
    net$nodes[setdiff(names(net$nodes)[-1], "name")]
  )
  igraph::add_edges(graph, rbind(edges$from, edges$to), attr = edge_attributes(edges, net$input))
}

export_statnet <- function(edges, net) {
  graph <- network::network.initialize(
    length(net$actors),
    directed = has_two_ways(net), multiple = !is.null(edges$time),
    bipartite = if (has_two_modes(net)) nrow(net) else FALSE
  )
  graph <- network::set.vertex.attribute(graph, "vertex.names", net$actors)
  for (name in names(net$nodes)[-1]) {
    graph <- network::set.vertex.attribute(graph, name, as.vector(net$nodes[[name]]))
  }
  if (nrow(edges) > 0) {
    graph <- network::add.edges(graph, edges$from, edges$to)
    attributes <- edge_attributes(edges, net$input)
    attributes$na <- is.na(edges$value) & net$input$class == "network"
    for (name in names(attributes)) {
      graph <- network::set.edge.attribute(graph, name, attributes[[name]])
    }
  }
  graph
}

export_dynamic <- function(graphs) {
  onsets <- as.double(names(graphs))
  step <- if (length(onsets) > 1) min(diff(onsets)) else 1
  dynamic <- networkDynamic::networkDynamic(
    network.list = unname(graphs), onsets = onsets, termini = onsets + step,
    create.TEAs = TRUE, verbose = FALSE
  )
  network::set.network.attribute(dynamic, "net.obs.period", list(
    observations = lapply(onsets, function(onset) c(onset, onset + step)),
    mode = "discrete", time.increment = step, time.unit = "step"
  ))
}
