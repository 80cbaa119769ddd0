//! Where a fake program reads and writes.

use super::fake::Act;
use crate::judge::{Channel, FileNames, Output};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Stream,
    File(&'static str),
    /// This file if the program has found its input in a file, and otherwise the stream.
    Either(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub struct Plumbing {
    pub reads: Place,
    pub writes: Place,
    /// What the program does if its input is not where it reads.
    pub starved: Act,
}

pub const STREAMS: Plumbing = Plumbing {
    reads: Place::Stream,
    writes: Place::Stream,
    starved: Act::Crash,
};

pub const NIM_FILES: Plumbing = Plumbing {
    reads: Place::File("nim.in"),
    writes: Place::File("nim.out"),
    ..STREAMS
};

pub const EITHER: Plumbing = Plumbing {
    reads: Place::Either("nim.in"),
    writes: Place::Either("nim.out"),
    ..STREAMS
};

impl Plumbing {
    pub fn reads_its_file(&self, channel: &Channel) -> bool {
        match self.reads {
            Place::Stream => false,
            Place::File(name) | Place::Either(name) => channel.input_file() == Some(name),
        }
    }

    pub fn reads_stdin(&self, channel: &Channel) -> bool {
        let turns_to_it = match self.reads {
            Place::Stream => true,
            Place::File(_) => false,
            Place::Either(_) => !self.reads_its_file(channel),
        };
        turns_to_it && channel.has_stdin()
    }

    pub fn is_starved(&self, channel: &Channel) -> bool {
        !self.reads_its_file(channel) && !self.reads_stdin(channel)
    }

    /// What the judge finds of these `answers`.
    pub fn deliver(&self, answers: Vec<u8>, channel: &Channel) -> Output {
        let written = match self.writes {
            Place::Stream => None,
            Place::File(name) => Some(name),
            Place::Either(name) => self.reads_its_file(channel).then_some(name),
        };
        match (channel.output_file(), written) {
            (None, None) => Output::Printed(answers),
            (None, Some(_)) => Output::Printed(Vec::new()),
            (Some(wanted), Some(name)) if name == wanted => Output::InFile(answers),
            (Some(wanted), _) => Output::NoFile(wanted.into()),
        }
    }

    /// The one channel on which it works, if it needs a file.
    pub fn needed_channel(&self) -> Option<Channel> {
        match (self.reads, self.writes) {
            (Place::File(input), Place::File(output)) => {
                Some(Channel::Files(FileNames::new(input.into(), output.into())))
            }
            (Place::File(input), Place::Stream) => Some(Channel::InputFile(input.into())),
            (Place::Stream, Place::File(output)) => Some(Channel::OutputFile(output.into())),
            _ => None,
        }
    }
}
