#' Who moved, toward whom and when
#'
#' Gives the change in latent distance between two times for every pair of actors, and marks the
#' changes that are credible although thousands of pairs were looked at.
#'
#' @section Credible changes:
#' With many pairs, some 95% intervals miss zero by chance. So each pair's two-sided posterior tail
#' area is taken from a normal law with the mean and variance of its draws, and Benjamini and
#' Hochberg's rule is applied to those. The expected share of `credible` changes that have the wrong
#' sign, or are none, is then below `false.share`. If nobody moves, that is also the most chance of
#' any claim. Pairs are judged only if both actors were observed at both times.
#'
#' A distance is what is left of a pair's ties after the covariates and the actors' own effects. An
#' actor whose ties all grow has not moved: see `plot(fit, what = "drift")`. Nor does a change in
#' one pair's ties alone move it much, if `memory()` can take that up.
#'
#' @param fit From [dlspc_fit()].
#' @param from,to The labels of two periods, such as `2010`. The defaults are the first and the
#'   last.
#' @param level The probability of the intervals.
#' @param false.share The share of false claims to allow.
#' @param x,object The result of `dlspc_movement()`.
#' @param what `"pairs"` draws each mover's largest credible changes with their intervals, and
#'   `"actors"` how many credible changes each actor is the mover in.
#' @param actors The names of actors, to draw only their pairs, credible or not.
#' @param most The most rows to print or draw.
#' @param ... Not used.
#' @return A data frame of class `dlspc_movement` with a row for each pair, the surest change first.
#'   It prints the credible ones.
#' * `from`, `to`: the two actors. `from` is the *mover*, whose own move accounts for more of the
#'   change;
#' * `change`, `lower`, `upper`: the change in their distance, in the units of [dlspc_distances()],
#'   and its central interval. It is negative if they came closer;
#' * `p.closer`: the probability that they did;
#' * `effect`: what the change adds to the linear predictor, such as the log-odds of a tie, between
#'   two actors of the median radius. It is `NA` in a bilinear space;
#' * `before`: their distance at the first time;
#' * `when`: the time that ends the largest step in the direction of the change;
#' * `credible`: see above.
#'
#' `summary()` has a row for each mover: how many actors it credibly came `closer` to and drew
#' `apart` from, the chief of them (`toward`, `away`), and the usual `when`. `plot()` returns a
#' ggplot object.
#' @examples
#' fit <- dlspc_fit(dlspc_simulate(15, times = 4, G = 1, Z.step.var = 2e-4, seed = 1), seed = 1)
#' moves <- dlspc_movement(fit)
#' moves
#' summary(moves)
#' plot(moves)
#' @export
dlspc_movement <- function(fit, from = NULL, to = NULL, level = 0.95, false.share = 0.05) {
  fit <- check_placed(fit)
  network <- fit$model$network
  check_all_pairs(network)
  span <- movement_span(from, to, network$times)
  false.share <- check_number(false.share, 0, 1, open = TRUE)
  draws <- spread_draws(fit, movement_draws, averaged_cells * length(network$times), examined_draws)
  all <- seq_along(network$actors)
  found <- query_paths("movement", fit, draws, span, all, level = check_level(level))
  swapped <- abs(found$first.part) < abs(found$change - found$first.part)
  both <- function(values, combine) combine(values[found$first], values[found$second])
  seen <- observed_actors(network, span[1]) & observed_actors(network, max(span))
  linked <- both(linked_groups(network), `==`)
  tail <- ifelse(both(seen, `&`) & linked, 2 * stats::pnorm(-abs(found$change) / found$sd), NA)
  slope <- if (!is_bilinear(fit$model)) usual_slope(fit)
  table <- data.frame(
    from = network$actors[ifelse(swapped, found$second, found$first)],
    to = network$actors[ifelse(swapped, found$first, found$second)],
    found[c("change", "lower", "upper")], p.closer = found$closer,
    effect = -found$change * (slope %||% NA), before = found$before,
    when = time_column(network$times)[span[found$time]],
    credible = (stats::p.adjust(tail, "BH") <= false.share) %in% TRUE
  )
  table[!linked, setdiff(names(table), c("from", "to", "credible"))] <- NA
  structure(
    data.frame(table[order(is.na(tail), -abs(table$change) / found$sd), ], row.names = NULL),
    settings = list(
      times = network$times[range(span)], level = level, false.share = false.share,
      converged = fit$converged, slope = slope, units = eta_units(fit$model)
    ),
    class = c("dlspc_movement", "data.frame")
  )
}

movement_draws <- 2000

# The places of the periods from one to the other.
movement_span <- function(from, to, times) {
  first <- if (is.null(from)) 1 else match_time(from, times)
  last <- if (is.null(to)) length(times) else match_time(to, times)
  if (first >= last) {
    abort_input(c(
      "Movement needs two periods, with {.arg from} before {.arg to}.",
      x = "They are {.val {times[first]}} and {.val {times[last]}}."
    ))
  }
  first:last
}

# A part of the table is a plain data frame, since its claims were judged among all pairs.
#' @export
`[.dlspc_movement` <- function(x, ...) {
  attr(x, "settings") <- NULL
  class(x) <- "data.frame"
  NextMethod()
}

movement_heading <- function(x) {
  settings <- attr(x, "settings")
  c(
    sprintf(
      "From %s to %s, the distance changed credibly in %s of %s pairs%s.",
      settings$times[1], settings$times[2], big_number(sum(x$credible)), big_number(nrow(x)),
      if (any(x$credible)) {
        sprintf(", with false claims held below %s", percent_label(settings$false.share))
      } else {
        ""
      }
    ),
    if (!settings$converged) "The chains have not converged, so this may mislead."
  )
}

#' @rdname dlspc_movement
#' @export
print.dlspc_movement <- function(x, most = 10, ...) {
  if (is.null(attr(x, "settings")) || is.null(x$credible)) {
    return(NextMethod())
  }
  say(movement_heading(x))
  claims <- x[x$credible, names(x) != "credible"]
  if (nrow(claims) > 0) {
    cat("\n")
    print(utils::head(claims, check_count(most)), digits = 2, row.names = FALSE)
  }
  say("", "Every pair has a row: see as.data.frame(), and summary() for the movers.")
  invisible(x)
}

#' @rdname dlspc_movement
#' @export
summary.dlspc_movement <- function(object, ...) {
  rlang::check_dots_empty()
  claims <- object[object$credible, ]
  claims <- claims[order(-abs(claims$change)), ]
  movers <- unname(split(claims, in_order(claims$from)))
  each <- function(read, type) vapply(movers, read, type)
  chief <- function(sign) each(function(x) toString(utils::head(x$to[sign * x$change > 0], 3)), "")
  usual <- each(function(x) match(names(which.max(table(in_order(x$when)))), claims$when), 0L)
  table <- data.frame(
    actor = unique(claims$from),
    closer = each(function(x) sum(x$change < 0), 0L),
    apart = each(function(x) sum(x$change > 0), 0L),
    toward = chief(-1), away = chief(1), when = claims$when[usual]
  )
  data.frame(table[order(-table$closer - table$apart), ], row.names = NULL)
}
