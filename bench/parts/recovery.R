# Fits of simulated networks against their truth. A tenth of the ties are unobserved.
# The "matched" prior gives the radii the law that they were drawn from.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
designs <- import("../tests/testthat/helper-recovery")

control <- settings$short_control(200)
n <- settings$sized(30, 12)
priors <- list(default = dlspc_prior(), matched = designs$matched_prior())

recover_families <- function(prior, seeds) {
  table <- report$new_table(paste0("recovery-families-", prior), paste("Families,", prior, "prior"))
  for (family in names(families())) {
    for (directed in c(TRUE, FALSE)) {
      runs <- lapply(seeds, function(seed) {
        measure$clocked(
          designs$recover_family(family, directed, n, priors[[prior]], control, seed)
        )$value
      })
      found <- do.call(rbind, lapply(runs, `[[`, "parameters"))
      kind <- ifelse(found$parameter %in% c("radii", "distance"), found$parameter, "global")
      table$add(
        family, directed,
        cover = as.list(tapply(found$covered, kind, mean)),
        largest.global.z = max(abs(found$z[kind == "global"])),
        true.G = sum(vapply(runs, `[[`, 0, "G") == 2), runs = length(runs)
      )
    }
  }
  table$show(note = "`cover` is the share of 95% intervals that hold the truth.")
}

recover_terms <- function(prior, seeds) {
  table <- report$new_table(paste0("recovery-terms-", prior), paste("Terms,", prior, "prior"))
  for (design in names(designs$term_designs)) {
    found <- do.call(rbind, lapply(seeds, function(seed) {
      measure$clocked(designs$recover_terms(design, n, priors[[prior]], control, seed))$value
    }))
    found <- found[!found$parameter %in% c("radii", "distance"), ]
    means <- stats::aggregate(found[c("truth", "mean", "sd", "covered")], found["variable"], mean)
    table$add(design, means, runs = length(seeds))
  }
  table$show(note = "The covariate `reverse` is the transpose of `w`, and has no effect.")
}

main <- function() {
  for (prior in names(priors)) {
    recover_families(prior, settings$numbers("seeds", settings$sized(1:2, 1)))
    recover_terms(prior, settings$numbers("seeds", settings$sized(1:5, 1)))
  }
}
