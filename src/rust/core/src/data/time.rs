//! The spacing of the times, and the basis in which a random walk over them has independent parts.

use crate::numeric::krylov::symmetric_eigen;
use crate::numeric::line::add_scaled;
use nalgebra::DMatrix;

#[derive(Clone, Debug)]
pub struct Time {
    /// The interval after each time but the last, in units of the usual one.
    pub gaps: Vec<f64>,
    /// λ_k: a walk with unit steps gives mode k the variance 1 / λ_k. Mode 0 is the constant.
    pub stiffness: Vec<f64>,
    /// Orthonormal modes, one after another; cosines when the gaps are even.
    modes: Vec<f64>,
}

impl Time {
    pub fn new(gaps: &[f64]) -> Self {
        let count = gaps.len() + 1;
        let mut precision = DMatrix::zeros(count, count);
        for (t, gap) in gaps.iter().enumerate() {
            for (a, b, sign) in [(t, t, 1.0), (t + 1, t + 1, 1.0), (t, t + 1, -1.0), (t + 1, t, -1.0)] {
                precision[(a, b)] += sign / gap;
            }
        }
        let eigen = symmetric_eigen(precision);
        let mut order: Vec<usize> = (0..count).collect();
        order.sort_by(|a, b| eigen.eigenvalues[*a].total_cmp(&eigen.eigenvalues[*b]));
        let mut time =
            Self { gaps: gaps.to_vec(), stiffness: vec![0.0], modes: vec![(count as f64).sqrt().recip(); count] };
        for k in &order[1..] {
            time.stiffness.push(eigen.eigenvalues[*k]);
            time.modes.extend(eigen.eigenvectors.column(*k).iter());
        }
        time
    }

    /// Adds to a series the modes after the constant, in these sizes.
    pub fn add_modes(&self, sizes: impl Iterator<Item = f64>, series: &mut [f64]) {
        sizes.enumerate().for_each(|(k, size)| add_scaled(series, size, self.mode(k + 1)));
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.stiffness.len()
    }

    /// Mode `k` at each time.
    #[inline(always)]
    pub fn mode(&self, k: usize) -> &[f64] {
        &self.modes[k * self.count()..][..self.count()]
    }

    /// Mode `k`, which is not the constant, at one time: scaled so that its squared steps sum to one.
    pub fn scaled_mode(&self, k: usize, time: usize) -> f64 {
        self.mode(k)[time] / self.stiffness[k].sqrt()
    }
}
