//! What can be done with a game. Each verb is written once, for every game.

pub mod check;
pub mod generate;
pub mod solve;
pub mod stress;
pub mod validate;
