//! The search and the shrinking, against programs that exist only as functions.

mod fake;
mod searching;
mod shrinking;

use std::cell::Cell;
use std::time::Duration;

use self::fake::{Act, Fake, Launch, PASS};
use super::plan::Plan;
use super::progress::Progress;
use super::search::{Search, search};
use super::shrink::{Caveat, Shrunk, shrink};
use super::tester::{Record, Referee, Setup};
use crate::cases::Catalogue;
use crate::game::{Limits, Size};
use crate::games::Fib;
use crate::judge::compare_output;

/// Times are in seconds.
#[derive(Clone, Copy)]
struct Call {
    time_limit: f64,
    start_up: f64,
    jobs: usize,
    runs: Option<usize>,
    /// A source has a checked build.
    is_source: bool,
}

const USUAL: Call = Call {
    time_limit: 1.0,
    start_up: 0.001,
    jobs: 1,
    runs: None,
    is_source: false,
};

struct Ended {
    search: Search,
    shrunk: Option<Shrunk>,
    record: Record,
    inputs: Vec<Vec<u8>>,
    seconds: f64,
}

impl Call {
    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    fn stress<G: Catalogue>(self, program: impl Fn(&Launch) -> Act) -> Ended {
        let (time, clock) = (Duration::from_secs_f64(self.time_limit), Cell::default());
        let setup = Setup {
            limits: Limits {
                time,
                memory: Size::mebibytes(256),
            },
            jobs: self.jobs,
            is_source: self.is_source,
            has_checked_build: self.is_source,
        };
        let mut fake = Fake {
            program: &program,
            limits: setup.limits,
            start_up: Duration::from_secs_f64(self.start_up),
            clock: &clock,
            jobs: vec![Duration::ZERO; self.jobs],
            queue: Default::default(),
            inputs: Vec::new(),
            compare: compare_output::<G>,
        };
        let mut referee = Referee::new(&mut fake, setup);
        let (seed, max, runs) = (1, G::FORMAT.max_value().value(), self.runs);
        let plan = Plan { seed, max, runs };
        let search = search::<G>(&mut referee, &plan, || clock.get(), Progress::default()).unwrap();
        let shrink = |first| shrink::<G>(&mut referee, first, &plan, Progress::default());
        let shrunk = search.outcome.failures.first().map(shrink);
        Ended {
            shrunk: shrunk.transpose().unwrap(),
            search,
            record: referee.record().clone(),
            inputs: fake.inputs,
            seconds: clock.get().as_secs_f64(),
        }
    }

    fn fib(self, program: impl Fn(u64, &Launch) -> Act) -> Ended {
        self.stress::<Fib>(|launch| program(launch.cases[0][0], launch))
    }
}

impl Ended {
    #[track_caller]
    fn fails(&self, verdict: &str, input: &str, caveats: &[Caveat]) {
        let shrunk = self.shrunk.as_ref().expect("a failure");
        let found = str::from_utf8(&shrunk.failure.trial.test.input).unwrap();
        assert_eq!(
            (&*shrunk.failure.verdict.to_string(), found),
            (verdict, input)
        );
        assert_eq!(shrunk.caveats, caveats);
    }

    #[track_caller]
    fn passes(self, runs: usize) -> Self {
        assert!(self.shrunk.is_none());
        assert_eq!(self.search.outcome.passed, runs);
        self
    }
}

fn when(condition: bool, act: Act) -> Act {
    if condition { act } else { PASS }
}
