# The one door to Rust. A task runs on threads of its own while R waits here, so that an interrupt
# is an ordinary R interrupt, and stops the task.

# `on_progress` is called with the `phase`, the steps `done` and `planned`, and whether the task
# has `finished`. `on_stranded` is called if memory ran out and its threads had to be left behind.
rust <- function(task, ..., threads = default_threads(), on_progress = ignore_progress,
                 on_stranded = ignore_progress, interruptible = TRUE) {
  job <- rust_start(task, list(...), threads)
  on.exit(if (rust_stop(job)) on_stranded())
  repeat {
    status <- rust_poll(job, 0.05)
    on_progress(status)
    if (status$finished) break
    # R looks for an interrupt while it sleeps, even under suspendInterrupts().
    if (interruptible) Sys.sleep(0.001)
  }
  result <- rust_collect(job)
  if (!is.null(result$stranded)) abort_memory(result$stranded)
  if (!is.null(result$error)) {
    cli::cli_abort("{result$error}", class = "dlspc_error_core", call = entry_call())
  }
  result$value
}

# In base R, since cli's errors load packages, for which there may be no room.
abort_memory <- function(stranded) {
  message <- paste0(
    "There is not enough memory for this. Ask for fewer draws, chains or threads, or remove large ",
    "objects.",
    if (stranded) "\nThe memory that it had taken is lost until R restarts, so save your work."
  )
  class <- c("dlspc_error_memory", "dlspc_error_core")
  stop(errorCondition(message, class = class, call = entry_call()))
}

# A model as Rust reads it. A fit takes the actors in the order of their names, so that its draws
# do not depend on the order in which they were given.
bridge_model <- function(model, by_name = FALSE) {
  network <- model$network
  covariates <- with_products(model$covariates, model$terms)
  terms <- lapply(Filter(Negate(is_in_product), unname(model$terms)), function(term) {
    lapply(kind_of(term)$sent(term), function(core) {
      list(term = core, label = term$name, values = covariates[[term$name]])
    })
  })
  by_mode <- if (by_name) Map(`[`, tie_ends(network), name_orders(network))
  list(
    y = if (is_sparse(model) && !is_dense(network)) listed_network(network) else as.array(network),
    sparse = is_sparse(model), controls = model[["controls"]],
    order = if (by_name) unique(unlist(by_mode)) else seq_along(network$actors),
    senders = if (has_two_modes(network)) nrow(network), gaps = as.double(network$gaps),
    directed = has_two_ways(network), d = stored_dimensions(model),
    # The questions that `auto` asks before it chooses the signs do not depend on them.
    negative = if (is_bilinear(model)) max(0L, model$negative, na.rm = TRUE),
    categories = model[["categories"]],
    family = family_of(model)$core %||% model$family, trials = bridge_trials(model),
    terms = Reduce(c, terms, list())
  )
}

listed_network <- function(network) {
  periods <- lapply(seq_along(network$times), period_ties, net = network)
  time <- rep(seq_along(periods), vapply(periods, nrow, 0L))
  c(do.call(Map, c(c, periods)), list(time = time, present = as.integer(network$present)))
}

# NULL, one number for all ties, or their own among `covariates`.
bridge_trials <- function(model, covariates = model$covariates) {
  if (is.null(model$trials)) covariates[["trials"]] else as.double(model$trials)
}

# Runs a task on a fit's model and on `draws`: one state, or stacked ones. Only a task that
# returns nothing by actor can have them `by_name`, and so see the pairs that a sparse fit kept.
query <- function(task, fit, draws, ..., by_name = FALSE) {
  threads <- min(fit$control$threads, default_threads())
  rust(task, model = bridge_model(fit$model, by_name), draws = draws, ..., threads = threads)
}
