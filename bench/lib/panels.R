# The real panels in the folder DLSPC_DATA, each with the family that suits it in the paper's model.

settings <- import("lib/settings")
folder <- Sys.getenv("DLSPC_DATA")

describe <- function(family, G = 2, directed = TRUE, transform = NULL, times = NULL,
                     bipartite = NULL) {
  as.list(environment())
}

catalogue <- list(
  sampson = describe("bernoulli", G = 3),
  coleman = describe("bernoulli"),
  knecht = describe("bernoulli"),
  windsurfers = describe("bernoulli", directed = FALSE, times = 1:31),
  alliances = describe("bernoulli", directed = FALSE),
  enron = describe("negbinomial"),
  arms = describe("hurdle_gaussian", transform = log1p),
  primary_school = describe("negbinomial", directed = FALSE),
  trade_all = describe("hurdle_gaussian", transform = log1p),
  trade54 = describe("gaussian", transform = log1p),
  eu_trade = describe("gaussian", transform = log1p),
  trade69 = describe("hurdle_gaussian", transform = log1p),
  polecat50 = describe("bernoulli", directed = FALSE, times = 1:183),
  brazil_senate = describe("gaussian", directed = FALSE),
  bench_enron10 = describe("bernoulli", directed = FALSE),
  bench_colab = describe("bernoulli", directed = FALSE),
  collegemsg = describe("negbinomial"),
  mathoverflow = describe("negbinomial"),
  coldwar = describe("ordinal", directed = FALSE),
  igo = describe("bernoulli", bipartite = TRUE)
)

unusual <- c("bench_enron10", "bench_colab", "collegemsg", "mathoverflow", "coldwar", "igo")
usual <- setdiff(names(catalogue), unusual)

chosen <- function(default = usual) {
  settings$choices("panels", names(catalogue), default)
}

read_table <- function(name, file) {
  if (folder == "") stop("Set DLSPC_DATA to the folder of real panels.", call. = FALSE)
  path <- Sys.glob(file.path(folder, name, paste0(file, ".csv*")))
  if (length(path) > 0) utils::read.csv(path[1])
}

# A panel's `network`, `family` and `G`. A quick run keeps twelve actors and four periods.
read_panel <- function(name, file = "edges") {
  panel <- catalogue[[name]]
  edges <- read_table(name, file)
  if (is.null(edges)) stop("There is no ", file.path(folder, name, file), ".csv", call. = FALSE)
  edges <- stats::setNames(edges[1:4], c("time", "sender", "receiver", "value"))
  nodes <- read_table(name, "nodes")
  actors <- nodes[["iso3"]] %||% nodes[[1]]
  if (settings$quick) {
    panel$times <- utils::head(sort(unique(edges$time)), 4)
    ties <- edges[which(edges$value > 0 & edges$time %in% panel$times), ]
    busiest <- names(sort(-table(c(ties$sender, ties$receiver))))
    actors <- busiest[c(1:6, round(seq(7, length(busiest), length.out = 6)))]
  }
  network <- suppressMessages(dlspc_network(
    edges,
    nodes = actors, times = panel$times, directed = panel$directed, transform = panel$transform,
    bipartite = panel$bipartite
  ))
  list(network = network, family = panel$family, G = panel$G)
}

# The paper's model.
fit_panel <- function(panel, control, seed = 1) {
  dlspc_fit(
    panel$network,
    G = panel$G, family = panel$family, control = control, seed = seed, auto = FALSE
  )
}

fit_default <- function(y, control, seed = 1) {
  dlspc_fit(y, G = 2, control = control, seed = seed)
}

# TRUE for one cell of each tie, in an array or matrix of ties.
distinct_cells <- function(ties, directed) {
  directed | slice.index(ties, 1) < slice.index(ties, 2)
}
