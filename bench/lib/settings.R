# The options that run.sh was given.

given <- strsplit(Sys.getenv("DLSPC_BENCH_OPTIONS"), " ")[[1]]
quick <- "--quick" %in% given
grid <- "--grid" %in% given

sized <- function(full, tiny) {
  if (quick) tiny else full
}

# The comma-separated values of `--name=`.
words <- function(name, default) {
  found <- given[startsWith(given, paste0("--", name, "="))]
  if (length(found) == 0) default else unlist(strsplit(sub("^[^=]*=", "", found), ","))
}

numbers <- function(name, default) {
  values <- words(name, default)
  if (!all(grepl("^[0-9]+$", values))) stop("--", name, " takes whole numbers.", call. = FALSE)
  if (!is.null(values)) as.numeric(values)
}

choices <- function(name, available, default = available) {
  values <- words(name, default)
  if (!all(values %in% available)) {
    stop("--", name, " takes any of ", toString(available), ".", call. = FALSE)
  }
  values
}

# The package's defaults, under the cap of `--sweeps`.
default_control <- function(threads = numbers("threads", 2), max.sweeps = NULL) {
  dlspc_control(threads = threads, max.sweeps = numbers("sweeps", sized(max.sweeps, 60)))
}

# Two chains of a fixed length.
short_control <- function(sweeps) {
  sweeps <- sized(sweeps, 20)
  dlspc_control(sweeps, burnin = sweeps, chains = 2, threads = numbers("threads", NULL))
}

# The package's defaults, unless `--draws` asks for short chains.
chosen_control <- function() {
  draws <- numbers("draws", NULL)
  if (is.null(draws)) default_control() else short_control(draws)
}
