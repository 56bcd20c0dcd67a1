//! The declaration of one parameter, or of one array of them.

use super::distribution::Distribution;
use super::transform::Transform;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    Actor,
    Time,
    Cluster,
    Dimension,
}

/// What a block does in the model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Radii,
    BetaIn,
    BetaOut,
    ClusterMeans,
    PlaceVariances,
    StepVariances,
    /// Adds to eta for the ties that an actor sends, receives or both.
    Effect {
        sent: bool,
        received: bool,
    },
    /// The same by actor and time, as a series that reverts to zero. The next two blocks are its δ² and ρ.
    /// A state keeps it beside the positions.
    Drift {
        sent: bool,
        received: bool,
    },
    /// Each actor's own δ². If the paths revert, the next block is their ρ.
    Speeds,
    /// The chance that a label is not drawn afresh in a usual gap.
    Switching,
    /// δ² or ρ of a reverting series.
    Dynamics,
    /// Adds to every tie's eta, at each time. With no axis it is the intercept, and replaces β_in + β_out.
    Level,
    /// Multiplies the model's covariate with this index.
    Coefficient(usize),
    /// Shapes a tie's law given eta.
    Family,
    /// The variance in the prior of the block before it.
    Variance,
}

impl Role {
    /// Whether a state keeps it in its list of values, and not in a field of its own.
    pub fn is_listed(self) -> bool {
        !matches!(
            self,
            Self::Radii
                | Self::BetaIn
                | Self::BetaOut
                | Self::ClusterMeans
                | Self::PlaceVariances
                | Self::StepVariances
        )
    }
}

#[derive(Clone, Debug)]
pub struct Block {
    /// The name of its array in a fit.
    pub name: &'static str,
    /// Blocks of one number can share an array, as its named columns.
    pub column: Option<String>,
    pub axes: &'static [Axis],
    pub role: Role,
    pub transform: Transform,
    /// The default. For a length, it is in units of the configuration's size.
    pub prior: Distribution,
    /// How the names of its hyperparameters begin.
    pub stem: &'static str,
    pub start: f64,
    /// 1 for a length, 2 for a variance of lengths.
    pub length_power: i32,
    /// False if the other parameters fix it, or if it turns with the map.
    pub diagnosed: bool,
    /// Its places in a state's values and among the unconstrained coordinates. The design sets them.
    pub values: Range<usize>,
    pub coordinates: Range<usize>,
}

impl Block {
    /// One number, which starts at zero and is transformed as its prior suggests.
    pub fn new(name: &'static str, role: Role, prior: Distribution) -> Self {
        let transform = match prior {
            Distribution::InverseGamma(_) | Distribution::Gamma { .. } => Transform::Log,
            Distribution::Uniform => Transform::Logit,
            Distribution::Walk => Transform::TimeModes,
            _ => Transform::Scaled(1.0),
        };
        Self {
            name,
            column: None,
            axes: &[],
            role,
            transform,
            prior,
            stem: name,
            start: 0.0,
            length_power: 0,
            diagnosed: true,
            values: 0..0,
            coordinates: 0..0,
        }
    }

    /// A column of the table of coefficients.
    pub fn coefficient(column: &str, stem: &'static str, role: Role, prior: Distribution) -> Self {
        Self { column: Some(column.into()), stem, ..Self::new("beta", role, prior) }
    }

    pub fn by(self, axes: &'static [Axis]) -> Self {
        Self { axes, ..self }
    }

    pub fn starting_at(self, start: f64) -> Self {
        Self { start, ..self }
    }

    pub fn is_intercept(&self) -> bool {
        self.role == Role::Level && self.axes.is_empty()
    }
}
