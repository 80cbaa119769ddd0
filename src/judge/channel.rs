//! Where a program finds its input and leaves its answers.

use derive_more::Constructor;

/// The names under which an olympiad program reads and writes.
#[derive(Clone, PartialEq, Constructor)]
pub struct FileNames {
    pub input: String,
    pub output: String,
}

#[derive(Clone, PartialEq)]
pub enum Channel {
    Streams,
    /// Standard input is empty, and standard output is ignored.
    Files(FileNames),
    /// The streams, and these files too. The output is the file, if anything was written there.
    /// No judge offers both, so this serves only to learn what a program uses.
    Mixed {
        input: Option<String>,
        output: Option<String>,
    },
}

impl Channel {
    pub fn streams_and(names: &FileNames) -> Self {
        Self::Mixed {
            input: Some(names.input.clone()),
            output: Some(names.output.clone()),
        }
    }

    pub fn has_streams(&self) -> bool {
        !matches!(self, Self::Files(_))
    }

    pub fn input_file(&self) -> Option<&str> {
        match self {
            Self::Streams => None,
            Self::Files(names) => Some(&names.input),
            Self::Mixed { input, .. } => input.as_deref(),
        }
    }

    pub fn output_file(&self) -> Option<&str> {
        match self {
            Self::Streams => None,
            Self::Files(names) => Some(&names.output),
            Self::Mixed { output, .. } => output.as_deref(),
        }
    }
}
