# docs/ holds pages that are written by hand.
destination: _site

template:
  bootstrap: 5

reference:
- title: Networks
  contents:
  - dlspc_network
  - dlspc_network-methods
  - dlspc_simulate
- title: Fitting
  contents:
  - dlspc_fit
  - dlspc-auto
  - dlspc-sparse
  - dlspc-terms
  - dlspc-families
  - dlspc_prior
  - dlspc_control
  - update.dlspc
  - merge.dlspc
  - dlspc-parallel
- title: Reading a fit
  contents:
  - summary.dlspc
  - plot.dlspc
  - coef.dlspc
  - formula.dlspc
  - predict.dlspc
  - dlspc_clusters
  - dlspc_movement
  - dlspc_animate
  - dlspc_distances
  - dlspc_density
  - dlspc_centrality
  - dlspc-draws
- title: Checking and comparing fits
  contents:
  - mcmc.diagnostics
  - gof
  - dlspc_gof-methods
  - simulate.dlspc
  - dlspc_serial
  - dlspc_cv
  - dlspc_compare
  - dlspc_ibic
  - dlspc_ibic-methods
- title: Forecasting
  contents:
  - dlspc_predict
  - dlspc_prediction-methods
  - dlspc_backtest
  - dlspc_backtest-methods
- title: Data
  contents:
  - eu_trade
  - trade69
  - sampson
  - windsurfers
  - trade54_countries
- title: The package
  contents:
  - dlspc-package
  - reexports

articles:
- title: Guides
  navbar: ~
  contents:
  - dlspc
  - study
  - data
  - latentnet
- title: Studies
  navbar: Studies
  contents:
  - trade
  - simulation
