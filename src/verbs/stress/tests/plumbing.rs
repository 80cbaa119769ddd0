//! Where a fake program reads and writes.

use super::fake::Act;
use crate::judge::{Channel, FileNames, Output};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Nowhere,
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
    /// What it then puts on standard error.
    pub complaint: &'static str,
    /// What it prints for debugging, if its answers go to a file.
    pub stray: &'static str,
    /// Whether it makes its file only once it has something to write.
    pub is_a_late_writer: bool,
    /// Whether it waits for a key when it has come to a proper end.
    pub pauses: bool,
    /// Whether it turns to standard output, and waits for a key, when it finds no input.
    pub waits_if_starved: bool,
    /// Whether it reads its input by `mmap`, which leaves no trace.
    pub maps_its_input: bool,
}

pub const STREAMS: Plumbing = Plumbing {
    reads: Place::Stream,
    writes: Place::Stream,
    starved: Act::Crash,
    complaint: "",
    stray: "",
    is_a_late_writer: false,
    pauses: false,
    waits_if_starved: false,
    maps_its_input: false,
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

/// It reads its file if that is there, and always writes its file.
pub const EITHER_TO_FILE: Plumbing = Plumbing {
    reads: Place::Either("nim.in"),
    ..NIM_FILES
};

/// It does what it does when starved, on every channel.
pub const NO_INPUT: Plumbing = Plumbing {
    reads: Place::Nowhere,
    ..STREAMS
};

impl Plumbing {
    pub fn reads_its_file(&self, channel: &Channel) -> bool {
        match self.reads {
            Place::Nowhere | Place::Stream => false,
            Place::File(name) | Place::Either(name) => channel.input_file() == Some(name),
        }
    }

    pub fn reads_stdin(&self, channel: &Channel) -> bool {
        let turns_to_it = match self.reads {
            Place::Stream => true,
            Place::Nowhere | Place::File(_) => false,
            Place::Either(_) => !self.reads_its_file(channel),
        };
        turns_to_it && channel.has_stdin()
    }

    pub fn is_starved(&self, channel: &Channel) -> bool {
        !self.reads_its_file(channel) && !self.reads_stdin(channel)
    }

    /// Whether it gets its input on this channel, and its answers reach the judge.
    pub fn uses(&self, channel: &Channel) -> bool {
        let output = self.deliver(b"answers".into(), channel);
        !self.is_starved(channel) && output.bytes() == b"answers"
    }

    /// Whether a run that does this moves the position of standard input.
    pub fn moves_stdin(&self, act: Act, channel: &Channel) -> bool {
        let has_begun = !matches!(act, Act::CrashAtOnce);
        let for_its_input = self.reads_stdin(channel) && !self.maps_its_input;
        let at_its_end = self.pauses && act.ends_properly();
        let for_a_key = at_its_end || self.waits_if_starved && self.is_starved(channel);
        has_begun && channel.has_stdin() && (for_its_input || for_a_key)
    }

    /// What the judge finds of these `answers`.
    pub fn deliver(&self, answers: Vec<u8>, channel: &Channel) -> Output {
        let is_complaining = self.waits_if_starved && self.is_starved(channel);
        let file = match self.writes {
            Place::Nowhere | Place::Stream => None,
            Place::File(name) => (!is_complaining).then_some(name),
            Place::Either(name) => self.reads_its_file(channel).then_some(name),
        };
        let printed = match file {
            Some(_) => self.stray.into(),
            None => answers.clone(),
        };
        let Some(wanted) = channel.output_file() else {
            return Output::Printed(printed);
        };
        let is_made = !(self.is_a_late_writer && answers.is_empty());
        if file == Some(wanted) && is_made {
            return Output::InFile { answers, printed };
        }
        let name = wanted.into();
        Output::NoFile { name, printed }
    }

    /// The one channel on which it works, if there is just one.
    pub fn needed_channel(&self) -> Option<Channel> {
        match (self.reads, self.writes) {
            (Place::File(input), Place::File(output)) => {
                Some(Channel::Files(FileNames::new(input.into(), output.into())))
            }
            (Place::File(input), Place::Stream) => Some(Channel::InputFile(input.into())),
            (Place::Stream, Place::File(output)) => Some(Channel::OutputFile(output.into())),
            (Place::Stream, Place::Stream) => Some(Channel::Streams),
            _ => None,
        }
    }
}
