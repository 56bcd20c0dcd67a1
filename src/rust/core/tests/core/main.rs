//! The core's tests, in one binary so that the kernels are linked once.

mod calibration;
mod cases;
mod crossing;
mod families;
mod likelihood;
mod moves;
mod pipeline;
mod posterior;
mod samplers;
mod sparse;
mod vectors;
mod wide;
