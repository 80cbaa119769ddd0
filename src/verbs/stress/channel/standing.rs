//! Which channel stands for a program: the one whose pass or failure the report shows.

use super::side::Side;
use crate::verbs::stress::score::Scoring;

/// The higher rank stands, and on a tie the streams do. The field that matters most comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// It has passed nothing here that luck can't explain.
    Unproven {
        acts_as_with_both: bool,
        is_preferred: bool,
    },
    Proven {
        points: u32,
        passed: usize,
    },
}

impl Rank {
    fn of(side: &Side, scoring: &Scoring) -> Option<Self> {
        let signs = side.signs?;
        let attempt = &side.attempt;
        Some(if attempt.is_proven {
            Self::Proven {
                points: attempt.points(scoring),
                passed: attempt.passed,
            }
        } else {
            Self::Unproven {
                acts_as_with_both: signs.acts_as_with_both,
                is_preferred: signs.is_preferred,
            }
        })
    }
}

pub fn do_the_files_stand(streams: &Side, files: &Side, scoring: &Scoring) -> bool {
    if let Some(of_streams) = Rank::of(streams, scoring)
        && let Some(of_files) = Rank::of(files, scoring)
    {
        return of_files > of_streams;
    }
    // One channel has passed, or needed no search, or the work was stopped.
    files.attempt.passed > streams.attempt.passed || streams.attempt.has_failed_blindly()
}
