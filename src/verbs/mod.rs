//! What can be done with a game. Each verb is written once, for every game.

pub mod check;
mod compare;
mod explain;
mod files;
pub mod generate;
pub mod solve;
mod solved;
pub mod stress;
pub mod validate;
