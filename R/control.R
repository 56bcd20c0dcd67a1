#' Settings of the sampler
#'
#' Nothing here needs tuning: by default the chains run until they have converged. These settings
#' fix the length of a run, choose the sampler or bound the resources that it uses.
#'
#' @section Convergence:
#' Convergence is judged by rank-normalised split R-hat, and by the effective sample size (ESS) in
#' the bulk and in the 5% tails. A quantity meets the strict bounds if its R-hat is at most 1.01 and
#' both ESS are at least 400. A fit has converged when all of these hold:
#' * Every coefficient, every other single parameter and the log posterior meet the strict bounds.
#' * Each bound is met by 95% of the parameters of single actors and times, and of up to 200 fixed
#'   distances, taken together. Those parameters are each actor's radius, random effects, speed and
#'   own cluster's variances, and each period's level.
#' * Each bound is met by 95% of what is watched for every actor: its distance to a partner and its
#'   strongest tie, and apart from those whether it shares its partner's cluster. See
#'   [mcmc.diagnostics()].
#' * No quantity has an R-hat above 1.05, a bulk ESS below 400 or a tail ESS below 100.
#'
#' With `sample.size` unset, the diagnostics are read at 500, 750, 1000, 1500 and 2000 draws per
#' chain. If that is not enough but the least ESS has reached 50, the fit drops every other draw and
#' goes on, thinned twice as much. Otherwise those draws count as warm-up for a run that is tuned
#' afresh and thinned four times as much, and so on up to `max.sweeps`. A wide model (see
#' [dlspc-terms]) is first judged at 250 draws, and again whenever they have grown by a quarter. At
#' 2000 it always thins and goes on.
#'
#' Where paths revert or clusters are places, chains can settle on different partitions, or differ
#' on how long moves last. Unless membership changes, each chain then tries an annealed jump to
#' each other mode. It stays there only if the jump shows that mode to have over
#' \eqn{e^{10}}{exp(10)} times the posterior mass of its own, and all chains then warm up again.
#' Modes of more nearly equal mass are left for the diagnostics to report. The jumps do not count as
#' sweeps, and a run with a `sample.size` makes none.
#'
#' A fit that has not converged gives a
#' warning of class `dlspc_warning_convergence`, and [update()][update.dlspc] continues it. The
#' warning says which results stand, such as the coefficients and tie probabilities, and which do
#' not, and names the actors most involved. It says so if continuing is unlikely to help: when a run
#' of automatic length was heading for an ESS below 160, or when `update()` hardly raised the least
#' ESS.
#'
#' @param sample.size Draws to keep per chain. If `NULL`, as many as convergence needs.
#' @param burnin Sweeps of warm-up per chain. The default is 300 for `"hmc"`, or 200 in a wide
#'   model, and 20,000 for `"gibbs"`. It grows with `interval`.
#' @param interval Sweeps between kept draws. The default is 1 for `"hmc"` and 100 for `"gibbs"`.
#' @param chains The number of chains. The default is 4, or 2 for `"sparse"`.
#' @param threads Threads to use. The default is `getOption("mc.cores")`, or else 2. Threads beyond
#'   the number of chains work inside each gradient of a large network. Draws do not depend on it.
#' @param sampler `"hmc"` is a Hamiltonian sampler, an addition to the paper. `"gibbs"` is the
#'   paper's adaptive Metropolis-within-Gibbs, which has the same posterior and is far slower. It
#'   refuses `intercept()`, `offset()`, Student's families, trials that differ between ties and the
#'   wide models of [dlspc-terms], so `auto` adds no term under it. `"sparse"` is the
#'   [approximate route][dlspc-sparse] for large sparse networks. The default is `"hmc"` as far
#'   as it reaches, and `"sparse"` beyond.
#' @param max.sweeps The most sweeps per chain when `sample.size` is unset. The default falls with
#'   the size of the network: for `"hmc"` it is
#'   \eqn{2 \times 10^9 / (n^2 T + 10000)}{2e9 / (n^2 T + 10000)}, kept between 2,400 and 200,000.
#'   A wide model has 4 and 50,000 in place of 2 and 10,000. `"sparse"` has 2.5 and 50,000, with
#'   twice its kept pairs plus 100 \eqn{n} in place of \eqn{n^2}{n^2}, and takes at least 90 sweeps.
#'   Left unset, it also lets a run stop early, once its draws show that the cap could not be
#'   enough.
#' @param Z.memory Megabytes for the stored positions. Past it, positions are stored for evenly
#'   spaced draws only, which `fit$sample$Z.index` lists. Posterior means still use every draw.
#'   The default is 96, or for `"sparse"` room for 48 draws if that is more.
#' @param checkpoint The name of a new file. The fit is saved there as it runs, so that
#'   `update(readRDS(file), checkpoint = file)` can go on from it if the process is killed. With
#'   several values of `G`, each gets its own file, named with `-G1`, `-G2` and so on. A relative
#'   name is taken in the working folder at the start of the fit, on workers too. Only an earlier
#'   state of the same run is ever replaced: if something else takes the name meanwhile, the fit is
#'   saved beside it, with a warning.
#' @param controls On the [sparse route][dlspc-sparse], how many pairs are drawn besides those that
#'   have a tie. The default is five for each of those and eight for each actor, and at least
#'   100,000. More bring the fit closer to the exact one, and take longer.
#' @return A list of class `dlspc_control`.
#' @seealso [dlspc-parallel] for running chains on other machines.
#' @examples
#' dlspc_control(sample.size = 1000, chains = 2)
#' @export
dlspc_control <- function(sample.size = NULL, burnin = NULL, interval = NULL, chains = NULL,
                          threads = NULL, sampler = NULL, max.sweeps = NULL, Z.memory = NULL,
                          checkpoint = NULL, controls = NULL) {
  control <- list(
    sample.size = check_count(sample.size, max = 1e6, allow_null = TRUE),
    burnin = check_count(burnin, min = 0, allow_null = TRUE),
    interval = check_count(interval, max = 1e6, allow_null = TRUE),
    chains = check_count(chains, max = 256, allow_null = TRUE),
    threads = check_count(threads %||% default_threads(), max = 1024, arg = "threads"),
    sampler = if (!is.null(sampler)) check_choice(sampler, c("hmc", "gibbs", "sparse")),
    max.sweeps = check_count(max.sweeps, allow_null = TRUE),
    Z.memory = if (!is.null(Z.memory)) check_number(Z.memory, min = 0, open = TRUE),
    checkpoint = check_string(checkpoint, allow_null = TRUE),
    controls = check_count(controls, min = 1000, max = max_controls, allow_null = TRUE)
  )
  if (!is.null(controls) && !identical(sampler %||% "sparse", "sparse")) {
    abort_input("{.arg controls} is for {.code sampler = \"sparse\"}, not {.val {sampler}}.")
  }
  structure(control, class = "dlspc_control")
}

default_threads <- function() {
  check_count(getOption("mc.cores", 2), max = 1024, arg = "options(mc.cores)")
}

#' @export
print.dlspc_control <- function(x, ...) {
  print_settings(x, "Sampler settings")
}

print_settings <- function(x, title) {
  values <- vapply(x, function(value) toString(format(value %||% "(automatic)", digits = 4)), "")
  cat(title, paste0("  ", format(names(x)), "  ", values), sep = "\n")
  invisible(x)
}

check_sampler <- function(control, model) {
  lacks <- model$declared$gibbs.lacks
  if (control$sampler == "gibbs" && length(lacks) > 0) {
    abort_input(c(
      "The paper's sampler, {.code sampler = \"gibbs\"}, cannot fit {lacks}.",
      i = "Use the default, {.code sampler = \"hmc\"}."
    ))
  }
}

# The draws other than positions are never thinned, so their size is checked before they are made.
max_sample_bytes <- 8e9
# Besides its parameters, a draw has the followed distances and a few more, and two for each actor.
noted_numbers <- 300

check_sample_size <- function(control, model, kept = 0) {
  sizes <- parameter_sizes(model)
  arrays <- c(names(model$declared$arrays), "Z.K")
  noted <- noted_numbers + 2 * length(model$network$actors)
  numbers <- sum(sizes[arrays[!travels_with_positions(arrays)]]) + noted
  draws <- as.double(control$chains) * (control$sample.size %||% 0) + kept
  if (16 * numbers * draws > max_sample_bytes) {
    abort_input(c(
      "{big_number(draws)} draws would need about {signif(16 * numbers * draws / 1e9, 2)} GB of
       memory, and the limit is {max_sample_bytes / 1e9} GB.",
      i = "Lower {.arg sample.size}, and raise {.arg interval} to run as long."
    ))
  }
}
