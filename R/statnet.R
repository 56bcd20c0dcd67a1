# gof() and mcmc.diagnostics() are generics in ergm too, which is too large a package to import. So
# whichever is attached last, the methods for fits are registered with both, and this package's
# generics hand everything else to ergm's. The methods that do so are not called `gof.default` and
# so on, because ergm's generics would find them from here and call them again.

#' @rdname gof
#' @export
gof <- function(object, ...) {
  UseMethod("gof")
}

#' @rdname mcmc.diagnostics
#' @export
mcmc.diagnostics <- function(object, ...) {
  UseMethod("mcmc.diagnostics")
}

#' @rawNamespace S3method(gof, default, statnet_gof)
#' @rawNamespace S3method(ergm::gof, dlspc)
statnet_gof <- function(object, ...) {
  if (!isNamespaceLoaded("ergm")) check_fit(object)
  ergm::gof(object, ...)
}

#' @rawNamespace S3method(mcmc.diagnostics, default, statnet_diagnostics)
#' @rawNamespace S3method(ergm::mcmc.diagnostics, dlspc)
statnet_diagnostics <- function(object, ...) {
  if (!isNamespaceLoaded("ergm")) check_fit(object)
  ergm::mcmc.diagnostics(object, ...)
}
