//! The time and memory that a statement allows a program.

use std::time::Duration;

use derive_more::Display;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory: Size,
}

impl Limits {
    pub const fn new(seconds: u64, mebibytes: u64) -> Self {
        Self {
            time: Duration::from_secs(seconds),
            memory: Size::mebibytes(mebibytes),
        }
    }

    /// A run that goes over these wider limits is no close call, and will fail again.
    pub fn with_margin(self) -> Self {
        Self {
            time: self.time + self.time / 4,
            memory: Size(self.memory.0 + self.memory.0 / 8),
        }
    }
}

/// A number of bytes.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, Deserialize,
)]
#[display("{} MiB", self.in_mebibytes())]
pub struct Size(pub u64);

impl Size {
    pub const fn mebibytes(count: u64) -> Self {
        Self(count << 20)
    }

    /// The stack that goes with this memory limit. Every thread reserves as much as the main one,
    /// and systems refuse huge reserves.
    pub fn as_stack(self) -> Self {
        self.min(Self::mebibytes(2048))
    }

    /// Rounds up.
    pub const fn in_mebibytes(self) -> u64 {
        self.0.div_ceil(1 << 20)
    }
}
