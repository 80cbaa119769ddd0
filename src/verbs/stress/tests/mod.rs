//! The whole of `stress`, against programs that exist only as functions. The simulation shows that
//! every report is true, and the other tests show that it is useful and comes soon.

mod call;
mod channels;
mod counting;
mod explaining;
mod fake;
mod plumbing;
mod searching;
mod shrinking;
mod simulation;

use self::call::{Aftermath, Call, USUAL};
use self::fake::{Act, Launch, PASS};
use super::findings::Caveat;
use crate::judge::Build;

const SOURCE: Call = Call {
    is_source: true,
    jobs: 2,
    ..USUAL
};

impl Aftermath {
    #[track_caller]
    fn fails(&self, verdict: &str, input: &str, caveats: &[Caveat]) -> &Self {
        assert!(self.report.starts_with(verdict), "{}", self.report);
        assert_eq!(self.saved[0], input);
        let mut given = vec![Caveat::OutOfBudget, Caveat::FellBack, Caveat::Erratic];
        given.retain(|caveat| self.report.contains(&caveat.to_string()));
        assert_eq!(given, caveats);
        self
    }

    #[track_caller]
    fn passes(&self, runs: usize) -> &Self {
        self.shows(&format!("ok: no failure in {runs} runs"))
    }

    #[track_caller]
    fn shows(&self, part: &str) -> &Self {
        assert!(
            self.report.contains(part),
            "no {part:?} in:\n{}",
            self.report
        );
        self
    }

    #[track_caller]
    fn hides(&self, part: &str) -> &Self {
        assert!(!self.report.contains(part), "{part:?} in:\n{}", self.report);
        self
    }
}

fn when(condition: bool, act: Act) -> Act {
    if condition { act } else { PASS }
}

fn if_checked(launch: &Launch, act: Act) -> Act {
    when(launch.build == Build::Checked, act)
}
