library(testthat)
library(dlspc)

test_check("dlspc")
