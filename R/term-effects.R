# Normal random effects of the actors.

effect_terms <- function() {
  list(
    rsender = new_term("rsender", directed = TRUE, simulated = "sender.var"),
    rreceiver = new_term("rreceiver", directed = TRUE, simulated = "receiver.var"),
    rsociality = new_term("rsociality", simulated = "sociality.var")
  )
}
