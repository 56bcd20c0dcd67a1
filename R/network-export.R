# Turns an n x n x T array over a network's actors and times back into the class that the network
# was read from. The values stay on the modelled scale.
as_input_class <- function(array, net) {
  dimnames(array) <- dimnames(net)
  array <- fill_diagonals(array, NA)
  input <- net$input
  if (input$class == "array") {
    return(array)
  }
  if (input$class %in% c("dlspc_network", "data.frame")) {
    result <- dlspc_network(array, nodes = net$nodes, times = net$times, directed = net$directed)
    result$transform <- net$transform
    return(if (input$class == "data.frame") export_frame(result, input$columns) else result)
  }
  net$input$value <- value_attribute(array, input)
  export <- switch(input$class,
    matrix = function(values, ...) values,
    sparseMatrix = export_sparse,
    igraph = export_igraph,
    export_statnet
  )
  periods <- lapply(rlang::set_names(seq_along(net$times), net$times), function(t) {
    export(array[, , t], net)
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
  if (is.null(columns$time) && length(net$times) == 1) frame$time <- NULL
  if (is.null(columns$value) && all(frame$value %in% 1)) frame$value <- NULL
  names(frame) <- vapply(names(frame), function(role) columns[[role]] %||% role, "")
  frame
}

export_sparse <- function(values, net) {
  ties <- matrix_ties(values, directed = TRUE)
  Matrix::sparseMatrix(
    ties$from, ties$to,
    x = ties$value, dims = dim(values), dimnames = dimnames(values)
  )
}

# The edge attribute to hold the values, or NULL if the edges alone say everything. Only a static
# network object can mark an edge itself as unobserved.
value_attribute <- function(array, input) {
  unobserved <- sum(is.na(array)) > nrow(array) * dim(array)[3] && input$class != "network"
  input$value %||% if (unobserved || !all(array %in% c(0, 1, NA))) "weight"
}

export_igraph <- function(values, net) {
  ties <- matrix_ties(values, net$directed)
  graph <- igraph::make_empty_graph(length(net$actors), net$directed)
  igraph::vertex_attr(graph) <- c(
    list(name = net$actors),
    net$nodes[setdiff(names(net$nodes)[-1], "name")]
  )
  name <- net$input$value
  attributes <- if (is.null(name)) list() else rlang::set_names(list(ties$value), name)
  igraph::add_edges(graph, rbind(ties$from, ties$to), attr = attributes)
}

export_statnet <- function(values, net) {
  ties <- matrix_ties(values, net$directed)
  graph <- network::network.initialize(length(net$actors), directed = net$directed)
  graph <- network::set.vertex.attribute(graph, "vertex.names", net$actors)
  for (name in names(net$nodes)[-1]) {
    graph <- network::set.vertex.attribute(graph, name, as.vector(net$nodes[[name]]))
  }
  if (nrow(ties) > 0) {
    graph <- network::add.edges(graph, ties$from, ties$to)
    unobserved <- is.na(ties$value) & net$input$class == "network"
    graph <- network::set.edge.attribute(graph, "na", unobserved)
    name <- net$input$value
    if (!is.null(name)) graph <- network::set.edge.attribute(graph, name, ties$value)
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
