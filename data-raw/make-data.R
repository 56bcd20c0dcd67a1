# Rebuilds data/ from the source tables in the folder that DLSPC_DATA names.
# Install dlspc, then run from the package's root: Rscript data-raw/make-data.R

library(dlspc)

read_source <- function(...) {
  read.csv(file.path(Sys.getenv("DLSPC_DATA"), ...), encoding = "UTF-8")
}

eu_trade <- read_source("eu_trade", "edges.csv")

distances <- read_source("eu_trade", "distances.csv")
eu_distances <- tapply(distances$km, unname(distances[c("exporter", "importer")]), identity)
diag(eu_distances) <- 0
names(dimnames(eu_distances)) <- NULL

monks <- read_source("sampson", "nodes.csv")
monks$cloisterville <- as.logical(monks$cloisterville)
sampson <- dlspc_network(read_source("sampson", "edges.csv"), nodes = monks)

surfers <- read_source("windsurfers", "nodes.csv")
surfers[-1] <- lapply(surfers[-1], as.logical)
windsurfers <- dlspc_network(
  read_source("windsurfers", "edges.csv"),
  nodes = surfers, times = 1:31, directed = FALSE
)

trade54_countries <- read_source("trade54", "nodes.csv")[c("serial", "iso3", "name")]
names_in_paper <- c(
  IRN = "Iran, Islamic Republic of", KOR = "Korea, Republic of", RUS = "Russian Federation",
  TUR = "Turkiye", USA = "United States of America", VNM = "Viet Nam"
)
trade54_countries$name[match(names(names_in_paper), trade54_countries$iso3)] <- names_in_paper

flows <- read_source("trade69", "edges.csv.gz")
trade69 <- data.frame(
  year = flows$time, exporter = flows$sender, importer = flows$receiver,
  value = signif(flows$value, 6), agreement = flows$rta == 1
)
pairs <- read_source("trade69", "dyads.csv.gz")
trade69_pairs <- data.frame(
  pairs[c("exporter", "importer")],
  km = round(pairs$dist), border = pairs$cntg == 1, language = pairs$lang == 1,
  colony = pairs$clny == 1
)

shipped <- c(
  "eu_trade", "eu_distances", "sampson", "windsurfers", "trade54_countries", "trade69",
  "trade69_pairs"
)
for (name in shipped) {
  save(list = name, file = file.path("data", paste0(name, ".rda")), compress = "xz")
}
