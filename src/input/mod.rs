//! From bytes to cases, as a stream, with a place for every error.
//!
//! Each layer reads the one before: a [`Source`] gives bytes, a window holds them as UTF-8, a
//! [`Scanner`] finds the tokens, and a [`Reader`] makes cases of those by a game's [`Format`].
//! Its [`Framing`] says where a case ends, and its [`Strictness`] how a case may be spelt.

mod format;
mod framing;
mod notation;
mod numbers;
mod plain;
mod reader;
mod scanner;
mod source;
mod strictness;
#[cfg(test)]
mod tests;
mod token;
mod window;

pub use format::{Bounds, Format, RowBounds};
pub use framing::{Framing, Miscount};
pub use notation::typed_number;
pub use numbers::{Numbers, Row};
pub use reader::Reader;
pub use scanner::Scanner;
pub use source::{Source, is_standard_input};
pub use strictness::Strictness;
pub use token::{Cause, Token};
