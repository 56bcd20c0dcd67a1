#' @keywords internal
#' @references
#' Wang (2025). Dynamic latent space model with position clusters and its application in
#' international trade network. *Discrete Dynamics in Nature and Society*.
#' \doi{10.1155/ddns/6643841}
#' @importFrom grid gpar polygonGrob unit
#' @importFrom rlang %||% .data
#' @useDynLib dlspc, .registration = TRUE
"_PACKAGE"
