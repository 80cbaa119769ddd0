//! Exact arithmetic at any length, shared by the games.
//!
//! Numbers arrive and leave in decimal, and changing base costs more than most formulas do.
//! So a [`Natural`] is a machine word or a string of digits, and becomes a `BigUint` only for
//! work that multiplies or divides.

mod decimal;
mod fibonacci;
mod natural;
mod ntt;
mod power_of_ten;
mod power_of_two;
#[cfg(test)]
pub mod testing;
pub mod word;

pub use decimal::Decimal;
pub use fibonacci::Fibonacci;
pub use natural::Natural;
pub use power_of_ten::PowerOfTen;
