#' @section Random effects:
#' * `rsender()` and `rreceiver()` add \eqn{u_i} and \eqn{v_j}, normal random effects of the sender
#'   and the receiver, for directed ties.
#' * `rsociality()` adds \eqn{u_i + u_j}, with one effect for what an actor sends and receives.
#'
#' With two modes, `rsender()` is for the first and `rreceiver()` for the second. Each array still
#' has an entry for every actor: those of the other mode are draws from the prior, and mean nothing.
#'
#' With `dynamic = TRUE` an effect also moves over time. `sender` is then its mean, and
#' `sender.drift` (n x T) how far it lies from that. The drift reverts as a path does, with the
#' coefficient `sender.rho` and the variance of steps `sender.step.var`. The other two effects are
#' named likewise. Those variances have an inverse gamma prior, with `effect.step.var.shape` and
#' `effect.step.var.scale` in [dlspc_prior()]. In [dlspc_simulate()], give `sender.step.var` beside
#' `sender.var`; `sender.rho` is 0.7 by default.
#' @name dlspc-terms
NULL

effect_terms <- function() {
  list(
    rsender = effect_term("sender", directed = TRUE),
    rreceiver = effect_term("receiver", directed = TRUE),
    rsociality = effect_term("sociality")
  )
}

effect_term <- function(effect, ...) {
  kind <- paste0("r", effect)
  of_drift <- paste0(effect, c(".step.var", ".rho"))
  new_term(
    kind, function(dynamic = FALSE) flags(dynamic = check_flag(dynamic)), ...,
    sent = function(term) c(kind, if (isTRUE(term$dynamic)) paste0(effect, "_drift")),
    simulated = c(paste0(effect, ".var"), of_drift),
    asked = function(present) flags(dynamic = any(of_drift %in% present)),
    truth = stats::setNames(list(0.7), of_drift[2])
  )
}

# The actors on whom an effect or its drift acts.
effect_actors <- function(name, net) {
  unique(unlist(tie_ends(net)[!startsWith(name, c("receiver", "sender"))]))
}
