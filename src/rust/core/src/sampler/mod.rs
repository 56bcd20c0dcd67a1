//! Two samplers of one posterior behind one interface, and the chains that run them.

pub mod chain;
mod composite;
mod gibbs;
mod hmc;
pub mod ledger;
pub mod method;
pub mod moves;
pub mod record;
pub mod schedule;
pub mod sweeper;
pub mod walker;
pub mod watch;
pub mod wide;
