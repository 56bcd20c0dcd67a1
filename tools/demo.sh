#!/usr/bin/env bash
# Sets the machine up, installs dlspc, fits the EU trade data and saves the plot.
# Usage: tools/demo.sh [plot.png]
plot=$(realpath -m "${1:-eu_trade.png}")
source "$(dirname "$0")/setup.sh"

install_dlspc
Rscript - "$plot" <<'END'
library(dlspc)
fit <- dlspc_fit(dlspc_network(eu_trade, transform = log1p), G = 2, seed = 1)
print(summary(fit))
file <- commandArgs(trailingOnly = TRUE)
ggplot2::ggsave(file, plot(fit), width = 8, height = 6, dpi = 150, bg = "white")
cat("Saved the plot as", file, "\n")
END
