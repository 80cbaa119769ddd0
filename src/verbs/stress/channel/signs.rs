//! What three runs of one input say of a program's channels: one run on each channel, and one that
//! has both the files and standard input.

use crate::judge::Run;

#[derive(Clone, Copy)]
pub struct Signs {
    /// The program did the same here as with both, so it lacked nothing here.
    pub acts_as_with_both: bool,
    /// With both on offer, it seemed to turn to this channel.
    pub is_preferred: bool,
    /// Whether anything suggests that it can take its input from this channel.
    pub is_possible: bool,
}

impl Signs {
    /// Those of the streams, and those of the files.
    ///
    /// A program is starved where its input is missing, and may then do anything.
    ///
    /// | the program                   | on streams | on files | with both                      |
    /// | ----------------------------- | ---------- | -------- | ------------------------------ |
    /// | uses the streams              | its bug    | starved  | as on the streams; reads stdin |
    /// | uses the files                | starved    | its bug  | as on the files                |
    /// | uses them, and awaits a key   | starved    | its bug  | as on the files; reads stdin   |
    /// | uses them, and writes garbage | starved    | garbage  | other garbage in the file      |
    /// | uses whichever is there       | its bug    | its bug  | as on the files                |
    /// | dies before it reads          | its bug    | its bug  | as on each                     |
    pub fn of_both(on_streams: &Run, on_files: &Run, on_both: &Run) -> (Self, Self) {
        let ignores_stdin = !on_both.has_read_stdin;
        // Its input has then come from the file, so it does not matter what it wrote.
        let writes_without_stdin = ignores_stdin && on_both.output.is_in_a_file();
        let fills_its_file = writes_without_stdin || on_files.writes_like(on_both);
        // It has then got its input elsewhere, if at all, and may not have come to its writing.
        let dies_without_stdin = ignores_stdin && on_both.untimely_end().is_some();
        let prefers_the_files = fills_its_file || dies_without_stdin;

        // To print nothing twice is no likeness, if the answers belong in the file.
        let lacks_its_file = fills_its_file && on_streams.is_silent();
        let is_alike_on_streams = on_streams.acts_like(on_both) && !lacks_its_file;
        let is_alike_on_files = on_files.acts_like(on_both);
        // Many programs hang on an empty standard input, and all hangs look alike.
        let is_a_lead = is_alike_on_files && !on_files.has_timed_out();

        let streams = Self {
            acts_as_with_both: is_alike_on_streams,
            is_preferred: !prefers_the_files,
            is_possible: on_streams.has_read_stdin || is_alike_on_streams,
        };
        let files = Self {
            acts_as_with_both: is_alike_on_files,
            is_preferred: prefers_the_files,
            is_possible: prefers_the_files || is_a_lead,
        };
        (streams, files)
    }
}
