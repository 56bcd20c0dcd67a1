#' Plot a fitted model
#'
#' Draws the actors in the latent space, or another view of the posterior. By default each actor
#' stands at its last posterior mean position, with its path behind it. Colour and shape give its
#' cluster, and size its radius. Diamonds mark the clusters' means of the first positions. An
#' actor with no observed tie at the time shown is hollow: its place comes from other times. The
#' caption says so if the fit has not converged.
#'
#' Where paths revert to homes, the diamonds are the means of those homes. Size then shows an
#' actor's activity: how much its radius and lasting effects raise the linear predictor of its ties
#' above the average actor's, at the root mean square distance.
#'
#' @section Maps:
#' | `what` | shows |
#' |---|---|
#' | `"pmean"`, `"mkl"`, `"pmode"`, `"start"` | that estimate: see [dlspc_fit()] |
#' | a number | that row of `x$sample$Z`, with the rest of its draw |
#' | a list | its `Z`, and any of `radii`, `Z.K`, `Z.mean` and `Z.var` |
#' | `"paths"` | each actor's path as an arrow |
#' | `"uncertainty"` | an ellipse for each position, from the mean and covariance of its draws |
#' | `"cloud"` | draws of the positions, coloured by the cluster in each draw |
#' | `"density"` | bands that hold 25, 50, 75 and 90% of each cluster's draws |
#'
#' Both axes have one scale. With one dimension, a map shows position against time.
#'
#' A point's area is proportional to the actor's radius, unless the largest radius is over 16 times
#' the smallest. Then sizes follow a lower power of it, as the legend shows.
#'
#' @section More than two dimensions:
#' One projection serves all times and all draws. The actors' positions are averaged over time and
#' laid out in a plane by [MASS::sammon()], or on their principal axes if the distances then
#' correlate within 0.01 as well. A position's deviation from its actor's average is carried through
#' the rotation that best lines the space up with that layout, so movement and uncertainty across
#' the plane are not seen. Choosing `actors` or `times` moves nobody.
#'
#' [dlspc_distances()] and `what = "distances"` always use the full space. The caption gives the
#' correlation of the map's distances with those, for the actors and times shown. To see latent
#' dimensions as they are, give `dims`.
#'
#' @section Two modes, and bilinear spaces:
#' With two modes, shape gives the mode, and colour the cluster.
#'
#' A `bilinear()` space is drawn on its strongest axes about the origin, and the caption says how
#' much of it they hold; `dims` chooses others. For undirected ties, each axis is titled as one of
#' affinity or of rivalry. For directed ties, an arrow runs from each actor's sending position to
#' its receiving one.
#'
#' @section Units:
#' A projected map, and any map of a model with `intercept()`, is in units of the linear predictor:
#' log-odds, log counts or the ties' own units. Between two actors of the median radius, a tie's
#' predictor falls by 1 for each unit of distance. To get them, positions are multiplied by
#' \eqn{\beta_{in} + \beta_{out}}{beta_in + beta_out} over that radius. Other maps, and the heat map
#' of distances, are in the units in which the radii sum to one.
#'
#' @section Other views:
#' | `what` | shows | takes |
#' |---|---|---|
#' | `"radii"` | the radii, ranked, on a log scale | `actors`, `level`, `cluster.col` |
#' | `"clusters"` | each cluster's mean, spread and speed | `level`, `cluster.col` |
#' | `"membership"` | the membership probabilities | `actors`, `cluster.col` |
#' | `"trace"` | the draws of each chain | `which.vars` |
#' | `"distances"` | posterior mean distances | `actors`, `times`, `compare`, `reorder` |
#' | `"effects"` | the actors' random effects | `actors`, `level`, `cluster.col` |
#' | `"drift"` | moving effects over time, each about its own mean | `actors`, `level` |
#' | `"periods"` | the levels of `periods()` | `level` |
#'
#' A cluster's spread is \eqn{\tau_g}{tau_g}, and its speed \eqn{\delta_g}{delta_g}. Points are
#' posterior means, and intervals have equal tails. `"clusters"` has the axes and units of the
#' default map. `"drift"` names up to eight actors, and of more the six whose effects move most. A
#' heat map shows at most 400 actors, evenly spaced in its order.
#'
#' Every view takes `main`, `xlab` and `ylab`. An argument that a view cannot use is an error.
#'
#' @section The paper's figures:
#' | figure | arguments |
#' |---|---|
#' | 5 | `what = "trace", which.vars = c("beta", "dispersion", "lp")` |
#' | 6 | `times = c(2010, 2019), labels = serial` |
#' | 7 | `times = 2019, plot.means = FALSE` |
#' | 8 | `what = "distances", times = 2019, compare = km, reorder = FALSE` |
#'
#' Here `serial` has a number for each country, as in [trade54_countries], and `km` the distances
#' between them. The other views are additions to the paper. The default is the paper's posterior
#' mean, where latentnet's is `"mkl"`.
#'
#' @param x A fit from [dlspc_fit()].
#' @param what The view: see below.
#' @param ... Must be empty.
#' @param times Labels of times, each of which gets a panel. The default is the last. For `"paths"`,
#'   and in one dimension, they are the times that the lines join, by default all.
#' @param actors The names of the actors to show, or a logical vector with a value for each.
#' @param dims The two latent dimensions to show in place of a projection, or one to show against
#'   time.
#' @param paths Whether to draw each path up to the time shown. The default is to draw them in the
#'   map of an estimate, unless `times` is given.
#' @param regions Whether to shade each position's 50% posterior region behind `"pmean"`. The
#'   default is to do so in a projected map of up to 100 actors.
#' @param labels `TRUE` or `FALSE`; the names of the actors to label; the name of a node attribute;
#'   or text, either for each actor in turn or named by actors. By default up to 60 actors are all
#'   labelled, and otherwise the 20 with the largest points (for `"paths"`, the longest paths). With
#'   more than two panels those numbers are 20 and 8.
#' @param pie Whether to draw the actors as pies of their membership probabilities.
#' @param circles `TRUE`, or the names of some actors, to draw their radii as circles to scale. With
#'   `TRUE`, the map does not grow to hold circles that are wider than itself.
#' @param edges How many of the strongest non-zero ties to draw at each time shown, along with any
#'   that equal the weakest of them. `TRUE` is two per actor. All binary ties are equal.
#' @param edge.col The ties' colour. Giving it turns `edges` on.
#' @param plot.means,plot.vars Whether to mark each cluster's mean, and one standard deviation
#'   around it. By default the means are marked if there are several.
#' @param vertex.cex A factor for the points' sizes, or one for each actor in place of the radii.
#' @param vertex.col The name of a node attribute to colour by; a value for each actor; or colours,
#'   one or one for each. Shapes still give the clusters.
#' @param cluster.col A colour for each cluster.
#' @param main,xlab,ylab The title and the axes' titles.
#' @param xlim,ylim The limits of a map. Against time, use `times` in place of `xlim`.
#' @param zoom.on The names of actors to which a map's limits are fitted.
#' @param Z.ref Positions (n x d, or n x d x T), such as longitude and latitude, towards which a map
#'   is turned or reflected. With two columns, they turn a projected map. With d > 2 columns, the
#'   whole space is turned, and `dims` are shown.
#' @param level The probability of an interval or ellipse.
#' @param rescale Whether to bring the draws of the positions to one overall size. A few large radii
#'   can leave that size loosely determined, which would smear every actor away from the centre.
#' @param which.vars Names from the `variable` or `parameter` column of `x$diagnostics`. A parameter
#'   stands for its 12 worst-mixing elements at most. The default is the global quantities, or the
#'   ten worst of them, and the worst-mixing others.
#' @param compare An n x n matrix, such as geographic distances, to show beside the latent ones. In
#'   a list, its name is its panel's title. Each of the two is divided by its mean.
#' @param reorder Whether to put actors that are close to each other side by side.
#' @return A ggplot object, to which layers, scales and themes can be added.
#' @examples
#' trade <- dlspc_network(eu_trade, transform = log1p)
#' fit <- dlspc_fit(trade, G = 2, auto = FALSE, seed = 1)
#' plot(fit)
#' plot(fit, times = c(2007, 2016), pie = TRUE, edges = 10)
#' plot(fit, what = "radii")
#' plot(fit, what = "distances", compare = list(Geographic = eu_distances))
#' @export
plot.dlspc <- function(x, what = "pmean", ..., times = NULL, actors = NULL, dims = NULL,
                       paths = NULL, labels = NULL, pie = FALSE, circles = FALSE, edges = NULL,
                       edge.col = NULL, plot.means = NULL, plot.vars = FALSE, vertex.cex = 1,
                       vertex.col = NULL, cluster.col = NULL, main = NULL, xlab = NULL,
                       ylab = NULL, xlim = NULL, ylim = NULL, zoom.on = NULL, Z.ref = NULL,
                       level = 0.95, rescale = TRUE, which.vars = NULL, compare = NULL,
                       reorder = TRUE, regions = NULL) {
  x <- check_fit(x)
  defaults <- as.list(formals(plot.dlspc))[-(1:3)]
  options <- mget(names(defaults))
  options$given <- names(defaults)[!mapply(identical, options, defaults)]
  options$what <- what
  view <- choose_view(what)
  if (!rlang::is_string(what, spaceless_views)) check_placed(x)
  check_plot_dots(rlang::names2(rlang::enexprs(...)), c(view$takes, title_arguments))
  refuse_arguments(options, setdiff(options$given, c(view$takes, title_arguments)), view$name)
  for (flag in c("paths", "pie", "plot.means", "plot.vars", "rescale", "reorder", "regions")) {
    check_flag(options[[flag]], allow_null = is.null(defaults[[flag]]), arg = flag)
  }
  check_number(level, 0, 1, open = TRUE)
  titles <- list(title = check_title(main), x = check_title(xlab), y = check_title(ylab))
  if (is.null(actors) && "actors" %in% view$takes) titles$subtitle <- busiest_note(x$model)
  view$draw(x, options) + do.call(ggplot2::labs, Filter(Negate(is.null), titles), quote = TRUE)
}

spaceless_views <- c("trace", "effects", "drift", "periods")

title_arguments <- c("main", "xlab", "ylab")

# Each view's function of the fit and the options, and the options that it reads.
plot_views <- function() {
  view <- function(draw, ...) list(draw = draw, takes = c(...))
  map <- c(
    "times", "actors", "dims", "labels", "plot.means", "plot.vars", "vertex.cex", "cluster.col",
    "xlim", "ylim", "zoom.on", "Z.ref"
  )
  marks <- c("paths", "pie", "circles", "edges", "edge.col")
  estimate <- view(plot_estimate, map, marks, "vertex.col")
  list(
    pmean = view(plot_estimate, estimate$takes, "regions"),
    mkl = estimate, pmode = estimate, start = estimate,
    paths = view(plot_paths, map, "vertex.col"),
    uncertainty = view(plot_uncertainty, map, marks, "vertex.col", "level", "rescale"),
    cloud = view(plot_cloud, map, marks, "rescale"),
    density = view(plot_density, map, marks, "rescale"),
    radii = view(plot_radii, "actors", "level", "cluster.col"),
    clusters = view(plot_clusters, "level", "cluster.col"),
    membership = view(plot_membership, "actors", "cluster.col"),
    trace = view(plot_trace, "which.vars"),
    distances = view(plot_distances, "actors", "times", "compare", "reorder"),
    effects = view(plot_effects, "actors", "level", "cluster.col"),
    drift = view(plot_drift, "actors", "level"),
    periods = view(plot_periods, "level")
  )
}

choose_view <- function(what) {
  views <- plot_views()
  if (is.list(what) || is.numeric(what)) {
    return(c(views$mkl, name = "the map of an estimate"))
  }
  if (!rlang::is_string(what, names(views))) {
    choices <- quoted_list(names(views))
    abort_argument("what", paste("a draw's number, a list, or one of", choices), what)
  }
  c(views[[what]], name = sprintf('`what = "%s"`', what))
}

check_plot_dots <- function(names, takes) {
  if (length(names) > 0) {
    abort_input(c(
      if (names[1] == "") {
        "Arguments after {.arg what} must be named."
      } else {
        "{.arg {names[1]}} is not an argument of this plot."
      },
      i = "This view takes {.arg {some(takes, Inf)}}."
    ))
  }
}

# Reports those of `arguments` that were given, since they would change nothing.
refuse_arguments <- function(options, arguments, context) {
  unused <- intersect(arguments, options$given)
  if (length(unused) > 0) {
    abort_input(c(
      "{.arg {unused}} {?has/have} no effect with {context}.",
      i = "{cli::qty(unused)}Leave {?it/them} out, or see {.code ?plot.dlspc} for another view."
    ))
  }
}

check_title <- function(x, arg = rlang::caller_arg(x)) {
  if (is.language(x)) x else check_string(x, allow_null = TRUE, arg = arg)
}
