//! The whole of `stress`, against programs that exist only as functions. The simulation shows that
//! every report is true, and the other tests show that it is useful and comes soon.

mod call;
mod fake;
mod searching;
mod shrinking;
mod simulation;

use self::call::Aftermath;
use self::fake::{Act, PASS};
use super::findings::Caveat;

impl Aftermath {
    #[track_caller]
    fn fails(&self, verdict: &str, input: &str, caveats: &[Caveat]) -> &Self {
        assert!(self.report.starts_with(verdict), "{}", self.report);
        assert_eq!(self.saved[0], input);
        let all = [Caveat::OutOfBudget, Caveat::FellBack, Caveat::Erratic];
        let given = all
            .into_iter()
            .filter(|it| self.report.contains(&it.to_string()));
        assert_eq!(Vec::from_iter(given), caveats);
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
