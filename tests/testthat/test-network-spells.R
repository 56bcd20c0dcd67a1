toy_spells <- function(names = c("onset", "terminus")) {
  spells <- data.frame(c(1990, 1991, 1993), c(1992, 1994, 1993), tail = 1:3, head = c(2, 3, 1))
  stats::setNames(spells, c(names, "tail", "head"))
}

spell_lines <- function(spells, ...) {
  tie_lines(read_quietly(spells, directed = TRUE, ...))
}

test_that("a spell is a tie from its onset until just before its terminus", {
  expected <- paste(c("1990 1 2", "1991 1 2", "1991 2 3", "1992 2 3", "1993 2 3", "1993 3 1"), 1)
  expect_identical(spell_lines(toy_spells()), expected)
  expect_identical(spell_lines(toy_spells(), time = "onset"), expected)
  expect_identical(spell_lines(toy_spells(), period = "year"), expected)
  renamed <- toy_spells(c("since", "until"))
  expect_identical(spell_lines(renamed, time = c("since", "until"), ends = "exclusive"), expected)
})

test_that("other ends are asked about only where it matters", {
  spells <- toy_spells(c("start_year", "end_year"))
  expect_input_error(spell_lines(spells), "holds spells.*`period`")
  expect_input_error(spell_lines(spells, period = 1), '1992.*`ends = "inclusive"`')
  inclusive <- spell_lines(spells, period = 1, ends = "inclusive")
  expect_identical(setdiff(inclusive, spell_lines(toy_spells())), c("1992 1 2 1", "1994 2 3 1"))
  dated <- data.frame(
    from = "a", to = "b", weight = c(2, 3),
    start = c("2020-01-20", "2020-02-25"), end = c("2020-02-10", "2020-03-05")
  )
  expect_identical(
    spell_lines(dated, period = "month"), c("2020-01 a b 2", "2020-02 a b 5", "2020-03 a b 3")
  )
})

test_that("a spell without an end lasts to the last period", {
  for (end in c(NA, Inf)) {
    spells <- toy_spells()
    spells$terminus[1] <- end
    added <- setdiff(spell_lines(spells), spell_lines(toy_spells()))
    expect_identical(added, c("1992 1 2 1", "1993 1 2 1"))
  }
})

test_that("faulty spells are refused", {
  expect_input_error(spell_lines(toy_spells(c("terminus", "onset"))), "ends before it starts")
  expect_input_error(spell_lines(transform(toy_spells(), terminus = Sys.Date())), "different kinds")
  expect_input_error(dlspc_network(toy_ties(), ends = "inclusive"), "`ends` is for spells")
})
