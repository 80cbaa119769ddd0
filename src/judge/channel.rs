//! Where a program finds its input and leaves its answers.

use derive_more::Constructor;

/// The names under which an olympiad program reads and writes.
#[derive(Clone, Debug, PartialEq, Constructor)]
pub struct FileNames {
    pub input: String,
    pub output: String,
}

/// A judge offers one of the first two. Where a file takes a stream's place, standard input is
/// empty, or standard output is ignored.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Channel {
    #[default]
    Streams,
    Files(FileNames),
    /// This file, and standard output.
    InputFile(String),
    /// Standard input, and this file.
    OutputFile(String),
    /// That channel, with the input on standard input too. No program lacks its input there.
    WithStdin(Box<Self>),
}

impl Channel {
    pub fn with_stdin(self) -> Self {
        Self::WithStdin(self.into())
    }

    pub fn has_stdin(&self) -> bool {
        !matches!(self, Self::Files(_) | Self::InputFile(_))
    }

    pub fn input_file(&self) -> Option<&str> {
        match self {
            Self::Streams | Self::OutputFile(_) => None,
            Self::Files(names) => Some(&names.input),
            Self::InputFile(name) => Some(name),
            Self::WithStdin(channel) => channel.input_file(),
        }
    }

    pub fn output_file(&self) -> Option<&str> {
        match self {
            Self::Streams | Self::InputFile(_) => None,
            Self::Files(names) => Some(&names.output),
            Self::OutputFile(name) => Some(name),
            Self::WithStdin(channel) => channel.output_file(),
        }
    }
}
