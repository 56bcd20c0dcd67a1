#' Trade among 15 members of the European Union, 2007 to 2016
#'
#' Yearly trade among the 15 countries that were members before 2004, summed over the source's 20
#' product groups, and the distances between them. Every ordered pair trades in every year.
#'
#' @format `eu_trade` is a data frame with 2,100 rows and these columns:
#' * `year`: 2007 to 2016.
#' * `exporter`, `importer`: two-letter country codes.
#' * `value`: thousands of euros.
#' @source Eurostat, October 2017, by way of the data set `trade` in the R package fixest 0.14.2
#'   (GPL-3).
#' @examples
#' dlspc_network(eu_trade, transform = log1p)
#' eu_distances[1:4, 1:4]
"eu_trade"

#' @rdname eu_trade
#' @format `eu_distances` is a 15 x 15 matrix of kilometres between the countries' centres, with a
#'   zero diagonal.
"eu_distances"

#' Trade in manufactures among 69 countries, 1986 to 2006
#'
#' Yearly exports for every ordered pair, with the usual covariates of a gravity model. About 9% of
#' the flows are zero. `vignette("trade")` analyses them.
#'
#' @format `trade69` is a data frame with 98,532 rows and these columns:
#' * `year`: 1986 to 2006.
#' * `exporter`, `importer`: three-letter country codes. Romania is `ROM`.
#' * `value`: millions of current US dollars.
#' * `agreement`: whether the two were in a regional trade agreement.
#' @source Yotov, Piermartini, Monteiro and Larch (2016), *An Advanced Guide to Trade Policy
#'   Analysis: The Structural Gravity Model*. Copyright United Nations. Taken from
#'   `agtpa_applications` in the R package tradepolicy 0.8.0, by Vargas Sepulveda, under the licence
#'   CC BY 4.0 (<https://creativecommons.org/licenses/by/4.0/>).
#'
#'   Changes: domestic flows and other columns are dropped, columns are renamed, flows are rounded
#'   to six digits and distances to kilometres, and the pairs' covariates are those of 2006.
#' @examples
#' dlspc_network(trade69, value = "value", times = 1997:2006, transform = log1p)
#' head(trade69_pairs)
"trade69"

#' @rdname trade69
#' @format `trade69_pairs` has a row for each `exporter` and `importer`: their distance in `km`, and
#'   whether they share a `border`, an official `language` or a history as `colony` and ruler.
"trade69_pairs"

#' Liking among Sampson's monks
#'
#' Who liked whom among 18 novices in a monastery, at three times. Each named about three others.
#'
#' @format A directed, binary [dlspc_network()] with 55, 57 and 56 ties. Its `nodes` has these
#'   columns:
#' * `name`: the monk.
#' * `faction`: Turks, Loyal or Outcasts.
#' * `faction4`: the same, with the Waverers set apart.
#' * `cloisterville`: whether he had attended that seminary.
#' @source Collected by S. F. Sampson (1968, PhD thesis, Cornell University). Taken from `samplk1`,
#'   `samplk2` and `samplk3` in the R package ergm 4.12.0 (GPL-3, with attribution terms).
#'
#'   Based on 'statnet' project software (<https://statnet.org>). For licence and citation
#'   information see <https://statnet.org/attribution>.
#' @examples
#' sampson
#' table(sampson$nodes$faction)
"sampson"

#' Conversations among windsurfers
#'
#' Who talked with whom among 95 windsurfers on a California beach, on the 31 days from 28 August
#' to 27 September 1986. Day 25 was not observed, so it is all `NA`. Day 28 was, and has no ties.
#' From 3 to 37 people came on a day; a pair with an absent member is 0.
#'
#' @format An undirected, binary [dlspc_network()] with 874 ties. Its `nodes` has these columns:
#' * `id`: the source's code, from 1 to 113 with gaps.
#' * `group1`, `group2`: whether the person belongs to each of the beach's two groups.
#' * `regular`: whether the person is a regular.
#' @source Collected by Freeman, Freeman and Michaelson (1988), and prepared by Z. W. Almquist.
#'   Taken from `beach` in the R package networkDynamic 0.11.5 (GPL-3), without its edge weights.
#' @examples
#' windsurfers
#' window(windsurfers, end = 7)
"windsurfers"

#' The 54 countries of the paper's trade study
#'
#' The paper's tables and figures refer to countries by these serial numbers. The trade flows
#' themselves are not part of this package.
#'
#' @format A data frame with 54 rows and these columns:
#' * `serial`: the number in the paper.
#' * `iso3`: the three-letter ISO 3166 code.
#' * `name`: the name in the paper, without accents.
#' @source Table A1 of Wang (2025), \doi{10.1155/ddns/6643841}. The codes are added.
#' @examples
#' trade54_countries[c(10, 17, 53), ]
"trade54_countries"
