library(dlspc)
options(warn = 1)

# A file of bench/ as an environment of its own. Like a test, it sees the package's internals.
import <- function(name) {
  module <- new.env(parent = asNamespace("dlspc"))
  sys.source(file.path("bench", paste0(name, ".R")), module, toplevel.env = globalenv())
  module
}
