# Spreads spells, which have a start and an end, over the periods that they overlap.

bin_spells <- function(times, how) {
  spells <- check_spells(lapply(times, as_instants, how$arg), how$arg)
  known <- c(spells$start, spells$end)
  period <- how[["period"]]
  # statnet's terminus is the first moment without the tie. Other ends may be its last.
  ends <- how$ends %||% if (fold_case(names(times)[2]) == "terminus") "exclusive"
  if (is.null(period) && identical(ends, "exclusive")) period <- spell_step(known)
  if (is.null(period)) abort_no_period(how$arg)
  bins <- new_bins(known, period)
  first <- pmax(findInterval(bins$place(spells$start), bins$breaks), 1)
  end <- bins$place(spells$end)
  last <- findInterval(end, bins$breaks)
  on_break <- which(end %in% bins$breaks & last > first)
  if (length(on_break) > 0 && is.null(ends)) {
    abort_input(c(
      "A spell of {.arg {how$arg}} ends at {.val {format(spells$end[on_break[1]])}}, just as a
       period begins, so it may or may not reach into that period.",
      i = "Set {.code ends = \"inclusive\"} if an end is the last time with the tie, or
           {.code ends = \"exclusive\"} if it is the first without."
    ))
  }
  if (identical(ends, "exclusive")) last[on_break] <- last[on_break] - 1
  open <- !is.finite(end)
  last[open] <- max(first, last[!open])
  if (anyNA(end)) {
    inform_input("Extended {sum(is.na(end))} spell{?s} without an end to the last period.")
  }
  lengths <- last - first + 1
  binned_rows(sequence(lengths, first), rep(seq_along(first), lengths), bins)
}

check_spells <- function(spells, arg) {
  names(spells) <- c("start", "end")
  if (all(is.na(spells$end))) spells$end <- spells$start + NA
  if (length(unique(lapply(spells, function(x) inherits(x, c("Date", "POSIXct"), TRUE) > 0))) > 1) {
    abort_input(
      "The spells of {.arg {arg}} start and end in different kinds of time: make both columns of
       {.arg time} numbers, dates or date-times."
    )
  }
  backwards <- which(spells$end < spells$start)
  if (length(backwards) > 0) {
    abort_input(
      "Spell {backwards[1]} of {.arg {arg}} ends before it starts: check it, and the order of the
       columns in {.arg time}."
    )
  }
  spells
}

# A grid of periods may have this many for each time at which something changes.
periods_per_change <- 3

# The step of the grid on which whole-numbered spells all start and end, so that binning loses
# nothing; or NULL if there is no such grid, or it is far finer than the changes.
spell_step <- function(times) {
  changes <- sort(unique(times[is.finite(times)]))
  if (!is.numeric(changes) || length(changes) == 0 || any(changes != trunc(changes))) {
    return(NULL)
  }
  divisor <- function(a, b) if (b == 0) a else divisor(b, a %% b)
  step <- max(1, Reduce(divisor, diff(changes), 0))
  if (diff(range(changes)) / step <= min(max_times, periods_per_change * length(changes))) step
}

abort_no_period <- function(arg) {
  abort_input(c(
    "{.arg {arg}} holds spells or events, and does not say what its periods are.",
    i = "Give their length in {.arg period} of {.fn dlspc_network}, such as {.code period = 1}, or
         {.code period = \"month\"} for dates."
  ))
}
