//! What can be done with a game. Each verb is written once, for every game.

pub mod solve;
