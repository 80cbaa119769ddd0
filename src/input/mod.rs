//! From bytes to cases, as a stream, with a place for every error.
//!
//! Each layer reads the one before: a [`Source`] gives bytes, a window holds them as UTF-8, a
//! [`Scanner`] finds the tokens, and a [`Reader`] makes cases of those by a game's [`Format`].

mod errors;
mod excerpt;
mod format;
mod plain;
mod reader;
mod row;
mod scanner;
mod source;
mod strict;
#[cfg(test)]
mod tests;
mod token;
mod utf16;
mod window;

pub use format::{Format, Limit, PowerOfTen, RowLimits};
pub use reader::{Mode, Reader};
pub use row::Row;
pub use scanner::Scanner;
pub use source::Source;
pub use token::{Cause, Token};
