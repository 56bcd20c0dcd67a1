#' Which groups there are, and who changed group
#'
#' Reports a fit's clusters as one consensus partition, with the chance that any two actors share a
#' cluster. For groups that are places alone, fit `euclidean(d, G, clusters = "place")`, and to let
#' actors pass between them `membership = "changing"`: see [dlspc-terms]. [dlspc_ibic()] chooses
#' `G`.
#'
#' The consensus is the partition with which the draws agree most, once each is relabelled to match
#' it. Its numbering is that of the fit's plots and summary. `together` needs no numbering, so it
#' also holds where the draws have no one partition in common.
#'
#' A change is listed where an actor's consensus cluster differs between two successive times at
#' which it was observed. Its `probability` is that of being in different clusters before and after,
#' at the most certain time on either side, so doubt about the exact date does not lower it.
#'
#' @param fit From [dlspc_fit()].
#' @param times The labels of the periods to report. The default is all.
#' @param x,object The result of `dlspc_clusters()`.
#' @param what `"flows"` draws the clusters' sizes at each time, and the actors who pass between
#'   them. `"together"` is a heat map of that matrix. The default is the first if labels can change.
#' @param row.names,optional,... Not used.
#' @return A list of class `dlspc_clusters`:
#' * `table`: a row for each `actor` and `time`, with its `cluster`, the `probability` of that, and
#'   whether any of its ties was then `observed`. `as.data.frame()` returns it;
#' * `together`: the n x n chances of sharing a cluster, averaged over the times, or `NULL` past
#'   5,000 actors;
#' * `changes`: a row for each change, with the `actor`, its first `time` in the new cluster, the
#'   clusters that it went `from` and `to`, and the `probability`.
#'
#' `summary()` gives a table of each cluster's observed members by time, and `plot()` a ggplot
#' object.
#' @examples
#' # Two groups of eight. The first actor passes to the other group at time 3.
#' labels <- matrix(rep(1:2, each = 8), 16, 4)
#' labels[1, 3:4] <- 2
#' y <- dlspc_simulate(
#'   16, times = 4, G = 2, Z.K = labels, Z.K.rho = 0.9, Z.mean = rbind(c(-0.1, 0), c(0.1, 0)),
#'   Z.var = 0.0004, seed = 1
#' )
#' fit <- dlspc_fit(y ~ euclidean(d = 2, G = 2, membership = "changing"), seed = 1)
#' groups <- dlspc_clusters(fit)
#' groups
#' plot(groups)
#' @export
dlspc_clusters <- function(fit, times = NULL) {
  fit <- check_placed(fit)
  network <- fit$model$network
  kept <- match_times(times %||% network$times, network$times)
  n <- length(network$actors)
  table <- do.call(rbind, lapply(kept, function(t) {
    cluster <- unname(labels_at(fit$pmean$Z.K, t))
    data.frame(
      actor = network$actors, time = time_column(network$times)[t], cluster = cluster,
      probability = memberships_at(fit, t)[cbind(seq_len(n), cluster)],
      observed = unname(observed_actors(network, t))
    )
  }))
  found <- list(
    table = table, together = if (n <= max_actors) shared_chances(fit, kept),
    changes = label_changes(table, fit, kept),
    G = fit$model$G, times = network$times[kept], changing = has_changing_labels(fit$model),
    converged = fit$converged
  )
  structure(found, class = "dlspc_clusters")
}

# The chances of sharing a cluster compare up to this many labels, and at least this many draws.
compared_labels <- 2e10
least_label_draws <- 200

shared_chances <- function(fit, kept) {
  labels <- fit$sample$Z.K
  actors <- fit$model$network$actors
  times <- if (is.matrix(labels)) 1 else length(kept)
  most <- max(least_label_draws, compared_labels %/% (times * length(actors)^2))
  labels <- take_rows(labels, round(seq(1, nrow(labels), length.out = min(nrow(labels), most))))
  if (!is.matrix(labels)) labels <- aperm(labels[, , kept, drop = FALSE], c(1, 3, 2))
  chances <- rust("together", labels = labels, actors = length(actors))
  fill_diagonals(matrix(chances, length(actors), dimnames = list(actors, actors)), 1)
}

label_changes <- function(table, fit, kept) {
  actors <- fit$model$network$actors
  table$place <- match(table$actor, actors)
  table$period <- rep(kept, each = length(actors))
  seen <- table[table$observed, ]
  seen <- seen[order(seen$place), ]
  same_actor <- c(FALSE, diff(seen$place) == 0)
  run <- cumsum(!same_actor | c(FALSE, diff(seen$cluster) != 0))
  surest <- seen$period[order(run, -seen$probability)][!duplicated(run)]
  at <- which(same_actor & !duplicated(run))
  probability <- vapply(at, function(k) {
    labels <- fit$sample$Z.K[, seen$place[k], surest[run[k] - 1:0], drop = FALSE]
    mean(labels[, , 1] != labels[, , 2])
  }, 0)
  changes <- data.frame(
    actor = seen$actor[at], time = seen$time[at], from = seen$cluster[at - 1],
    to = seen$cluster[at], probability = probability
  )
  data.frame(changes[order(seen$period[at]), ], row.names = NULL)
}

shown_changes <- 10

#' @rdname dlspc_clusters
#' @export
print.dlspc_clusters <- function(x, ...) {
  last <- utils::tail(x$table, nrow(x$table) / length(x$times))
  if (x$changing) last <- last[last$observed, ]
  last <- last[order(-last$probability), ]
  at <- if (x$changing) paste(" of the actors observed at", utils::tail(x$times, 1))
  cat("Consensus clusters", at, ", the surest members first\n", sep = "")
  for (members in split(last, last$cluster)) {
    names <- c(utils::head(members$actor, 8), if (nrow(members) > 8) "...")
    say(exdent = 4, sprintf(
      "%d. %s, mean probability %.2f: %s", members$cluster[1],
      cli::pluralize("{nrow(members)} actor{?s}"), mean(members$probability), toString(names)
    ))
  }
  count <- nrow(x$changes)
  if (x$changing && count == 0) say("", "No actor changes cluster.")
  if (count > 0) {
    cat("\n", cli::pluralize("{count} change{?s} of cluster"), sep = "")
    cat(if (count > shown_changes) ", all in $changes. The surest", ":\n", sep = "")
    surest <- sort(utils::head(order(-x$changes$probability), shown_changes))
    print(x$changes[surest, ], digits = 2, row.names = FALSE)
  }
  if (!x$converged) say("", "The chains have not converged, so these clusters may mislead.")
  invisible(x)
}

#' @rdname dlspc_clusters
#' @export
summary.dlspc_clusters <- function(object, ...) {
  rlang::check_dots_empty()
  seen <- object$table$observed
  time <- in_order(rep(object$times, each = nrow(object$table) / length(object$times)))
  table(cluster = factor(object$table$cluster, seq_len(object$G))[seen], time = time[seen])
}

#' @rdname dlspc_clusters
#' @export
as.data.frame.dlspc_clusters <- function(x, row.names = NULL, optional = FALSE, ...) {
  x$table
}
