//! Which channel stands for a program that was tried on both.
//!
//! For a program that reads its standard input, it is the one that got further, and on a tie the
//! streams. Any other program does the same on every input there, and can pass only by luck. So the
//! files stand for it, and the user sees its own failure, and not that of a missing file.

use crate::verbs::stress::score::Scoring;
use crate::verbs::stress::tester::Attempt;

pub fn do_the_files_stand(streams: &Attempt, files: &Attempt, scoring: &Scoring) -> bool {
    if files.passed > streams.passed {
        return true;
    }
    let Some(on_streams) = streams.blind_failure() else {
        return false;
    };
    // If the work was stopped, the program is not blamed for a channel that it does not use.
    let Some(on_files) = files.failures.first() else {
        return true;
    };
    // The files have got no further, so a score that differs is lower. A judge pays for luck too.
    let would_cost_points =
        scoring.line(&[on_files.batch()]) != scoring.line(&[on_streams.batch()]);
    !would_cost_points && !ends_as_if_it_had_no_files(streams, files)
}

/// Whether the program comes to its end in the same way on both channels, as `print(77)` does.
/// What it prints is then its answer.
///
/// A crash or a hang is another matter. A null `FILE *` and a program's own bug may look alike.
pub fn ends_as_if_it_had_no_files(streams: &Attempt, files: &Attempt) -> bool {
    let Some(on_streams) = streams.blind_failure() else {
        return false;
    };
    on_streams.run.untimely_end().is_none() && files.only_repeats(on_streams)
}
