// The default model of binary ties with the labels summed out, for a complete directed panel at even times.
// Lengths are n times the package's, which makes them units of the linear predictor.
functions {
  // An inverse gamma density with a ceiling: its shape, its scale and that ceiling.
  real bounded_lpdf(real log_x, vector law) {
    return -law[1] * log_x - law[2] * exp(-log_x) - (exp(log_x) / law[3]) ^ 4;
  }

  // The standard deviations of a reverting series' cosine modes, for unit steps.
  row_vector mode_sizes(real rho, row_vector stiff) {
    return inv_sqrt(square(1 - rho) + rho * stiff);
  }
}
data {
  int<lower=3> n;
  int<lower=2> T;
  int<lower=1> G, d;
  array[T, n, n] int<lower=0, upper=1> y;  // the diagonal is ignored
  real<lower=0> concentration, intercept_var, mean_var, periods_shape, periods_scale;
  vector<lower=0>[3] place_law, step_law, effect_law, drift_law;
  // 0 is centred, and 1 is non-centred. A good value is the prior's share of the precision.
  matrix<lower=0, upper=1>[n, 2] noncentre;
}
transformed data {
  int P = (n * (n - 1)) %/% 2;
  array[P] int I, J;
  array[T, 2 * P] int ties;
  array[T] vector[2 * P] outcomes;
  {
    int p = 0;
    for (i in 2:n) for (j in 1:(i - 1)) {
      p += 1;
      I[p] = i;
      J[p] = j;
      for (t in 1:T) {
        ties[t, p] = y[t, i, j];
        ties[t, P + p] = y[t, j, i];
      }
    }
  }
  array[2 * P] int from = append_array(I, J), to = append_array(J, I);
  for (t in 1:T) outcomes[t] = to_vector(ties[t]);
  matrix[T - 1, T] cosine;
  row_vector[T - 1] stiff;
  for (k in 1:(T - 1)) {
    stiff[k] = 2 - 2 * cos(pi() * k / T);
    for (t in 1:T) cosine[k, t] = sqrt(2.0 / T) * cos(pi() * k * (t - 0.5) / T);
  }
  // Row (a - 1) n + i of a stack of paths is actor i's along axis a.
  array[n * d] int owner;
  for (a in 1:d) for (i in 1:n) owner[(a - 1) * n + i] = i;
}
parameters {
  matrix[n, d] home;
  matrix[n * d, T - 1] raw_path;
  vector[n] log_speed;
  matrix[G, d] mu;
  vector[G] log_place, log_step;
  sum_to_zero_vector[n] raw_radius;
  matrix[n, 2] raw_effect;  // as sender, and as receiver
  array[2] matrix[n, T - 1] raw_drift;
  vector[2] log_effect_var, log_drift_var;
  row_vector[T - 1] raw_level;
  real intercept, log_periods_var;
  real<lower=0, upper=1> beta_in, rho, decay, gain, lasting;
  vector<lower=0, upper=1>[2] drift_rho;
}
transformed parameters {
  matrix[n, 2] effect = raw_effect .* exp(diag_post_multiply(noncentre, 0.5 * log_effect_var));
}
model {
  vector[n] log_radius = log_softmax(raw_radius / sqrt(concentration));
  vector[n] steep = exp(-log_radius) / n;
  vector[2 * P] slope = (1 - beta_in) * steep[from] + beta_in * steep[to];
  matrix[n * d, T] moves = diag_pre_multiply(exp(0.5 * log_speed[owner]), raw_path)
                           * diag_pre_multiply(mode_sizes(rho, stiff), cosine);
  matrix[n, T] sent = raw_drift[1]
                      * diag_pre_multiply(exp(0.5 * log_drift_var[1]) * mode_sizes(drift_rho[1], stiff), cosine);
  matrix[n, T] received = raw_drift[2]
                          * diag_pre_multiply(exp(0.5 * log_drift_var[2]) * mode_sizes(drift_rho[2], stiff), cosine);
  row_vector[T] level = intercept + exp(0.5 * log_periods_var) * (raw_level .* inv_sqrt(stiff)) * cosine;

  vector[2 * P] fleeting = zeros_vector(2 * P), settled = zeros_vector(2 * P);
  for (t in 1:T) {
    matrix[n, d] x = home + to_matrix(moves[:, t], n, d);
    vector[P] apart = sqrt(rows_dot_self(x[I] - x[J]));
    vector[n] sending = effect[:, 1] + sent[:, t] + level[t];
    vector[n] receiving = effect[:, 2] + received[:, t];
    vector[2 * P] eta = sending[from] + receiving[to] - slope .* append_row(apart, apart) + fleeting + settled;
    target += bernoulli_logit_lupmf(ties[t] | eta);
    if (t < T) {
      vector[2 * P] surprise = outcomes[t] - inv_logit(eta);
      fleeting = decay * (fleeting + 6 * gain * surprise);
      settled = settled + 6 * lasting * surprise;
    }
  }

  // An actor's own step variance is exponential, with its cluster's as the mean.
  matrix[n, G] own;
  for (g in 1:G) {
    own[:, g] = log_speed - log_step[g] - exp(log_speed - log_step[g]) - 0.5 * d * log_place[g]
                - 0.5 * exp(-log_place[g]) * rows_dot_self(home - rep_matrix(mu[g], n));
    log_place[g] ~ bounded(place_law);
    log_step[g] ~ bounded(step_law);
  }
  for (i in 1:n) target += log_sum_exp(own[i]);
  to_vector(mu) ~ normal(0, sqrt(mean_var));
  to_vector(raw_path) ~ std_normal();
  for (k in 1:2) {
    raw_effect[:, k] ~ normal(0, exp(0.5 * log_effect_var[k] * (1 - noncentre[:, k])));
    to_vector(raw_drift[k]) ~ std_normal();
    log_effect_var[k] ~ bounded(effect_law);
    log_drift_var[k] ~ bounded(drift_law);
  }
  raw_level ~ std_normal();
  intercept ~ normal(0, sqrt(intercept_var));
  target += -periods_shape * log_periods_var - periods_scale * exp(-log_periods_var);
  target += concentration * sum(log_radius);
}
generated quantities {
  vector[2] effect_var = exp(log_effect_var), drift_var = exp(log_drift_var);
  real periods_var = exp(log_periods_var);
  vector[200] distance;  // a fixed sample of pairs and times, in the package's units
  {
    matrix[n * d, T] moves = diag_pre_multiply(exp(0.5 * log_speed[owner]), raw_path)
                             * diag_pre_multiply(mode_sizes(rho, stiff), cosine);
    for (m in 0:199) {
      int i = m % n + 1;
      int j = (i + (m * 37) % (n - 1)) % n + 1;
      matrix[n, d] x = home + to_matrix(moves[:, m % T + 1], n, d);
      distance[m + 1] = norm2(x[i] - x[j]) / n;
    }
  }
}
