//! A design's blocks as R's arrays.

use crate::output::Output;
use dlspc_core::model::design::Design;
use dlspc_core::parameters::block::{Axis, Block, Role};
use dlspc_core::parameters::distribution::Distribution;

/// One block, or several that are its columns.
pub struct Array<'a> {
    pub name: &'static str,
    pub blocks: Vec<&'a Block>,
}

pub fn arrays(design: &Design) -> Vec<Array<'_>> {
    let mut arrays: Vec<Array> = Vec::new();
    for block in design.blocks() {
        match arrays.iter_mut().find(|array| array.name == block.name) {
            Some(array) => array.blocks.push(block),
            None => arrays.push(Array { name: block.name, blocks: vec![block] }),
        }
    }
    arrays
}

impl Array<'_> {
    pub fn shape(&self, design: &Design, clusters: usize) -> Vec<usize> {
        if self.blocks[0].column.is_some() { vec![self.blocks.len()] } else { design.shape(self.blocks[0], clusters) }
    }

    /// What R needs to name and to check it. The last three have an entry for each column.
    pub fn describe(&self) -> Output {
        let axis = |axis: &Axis| match axis {
            Axis::Actor => "actor",
            Axis::Time => "time",
            Axis::Cluster => "cluster",
            Axis::Dimension => "dimension",
        };
        let role = |block: &Block| match block.role {
            Role::Radii | Role::BetaIn | Role::BetaOut => "space",
            Role::ClusterMeans | Role::PlaceVariances | Role::StepVariances => "clusters",
            Role::Effect { .. } => "effect",
            Role::Drift { .. } => "drift",
            Role::Speeds | Role::Dynamics | Role::Switching => "dynamics",
            Role::Level => "level",
            Role::Coefficient(_) => "coefficient",
            Role::Family => "family",
            Role::Variance => "variance",
        };
        let support = |block: &Block| match block.prior {
            Distribution::Normal { .. } | Distribution::Exchangeable => "real",
            Distribution::HalfNormal { .. } | Distribution::InverseGamma(_) | Distribution::Gamma { .. } => "positive",
            Distribution::Uniform => "unit",
            Distribution::Dirichlet { .. } => "simplex",
            Distribution::Derived if block.role == Role::Speeds => "positive",
            Distribution::Walk | Distribution::Derived => "zero.sum",
        };
        let each = |text: &dyn Fn(&Block) -> &'static str| Output::text(self.blocks.iter().map(|block| text(block)));
        Output::record([
            ("axes", Output::text(self.blocks[0].axes.iter().map(axis))),
            ("columns", Output::text(self.blocks.iter().filter_map(|block| block.column.as_deref()))),
            ("role", each(&role)),
            ("support", each(&support)),
            ("start", Output::vector(self.blocks.iter().map(|block| block.start))),
        ])
    }
}
