//! Draws a program, a call and a mishap from a seed.

use std::path::Path;

use crate::cases::Random;
use crate::judge::Build;
use crate::verbs::stress::tests::call::{Call, USUAL};
use crate::verbs::stress::tests::fake::{Act, ERR, HANG, Launch, Mishap, PASS};

#[derive(Clone, Debug)]
pub struct Scenario {
    pub call: Call,
    faults: Vec<Fault>,
}

#[derive(Clone, Debug)]
struct Fault {
    act: Act,
    /// None for both.
    build: Option<Build>,
    inputs: Inputs,
    occasion: Occasion,
}

/// An input shows a fault if any of its numbers does.
#[derive(Clone, Copy, Debug)]
enum Inputs {
    From(u64),
    Only(u64),
    MultiplesOf(u64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Occasion {
    Always,
    OneLaunchIn(usize),
    /// Then shrinking may lead back to inputs that had passed.
    FromLaunch(usize),
    InParallel,
}

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

impl Scenario {
    /// `bounds` are the values that `--max` may take, and `suite` is a folder to replay.
    pub fn draw(seed: u64, bounds: &[Option<u64>], suite: &Path) -> Self {
        let random = &mut Random::new(seed);
        let is_source = random.one_in(2);
        let bound = pick(random, bounds);
        let max = bound.unwrap_or(1 << 63);
        // Faults get in each other's way only if they show on inputs that run close together.
        let near = 1 + random.below(max.min(45) as usize) as u64;
        let faults = (0..random.below(5)).map(|_| Fault::draw(random, is_source, near, max));
        let mut faults: Vec<_> = faults.collect();
        let replay = random.one_in(5).then(|| suite.into());
        // The default search is long, and is the only one that has a clock.
        let has_runs = replay.is_none() && !random.one_in(6);
        // Only then has the checked build a budget, which a slow table puts to the test.
        if is_source && !has_runs && random.one_in(2) {
            faults.truncate(1);
            faults.push(Fault::SLOW_TABLE);
        }
        let call = Call {
            seed,
            max: bound,
            runs: has_runs.then_some(pick(random, &[3, 20, 45, 70, 110])),
            jobs: pick(random, &[1, 2, 2, 3, 8]),
            replay,
            saves_a_replay: seed.is_multiple_of(2),
            is_source,
            start_up: if has_runs { 0.001 } else { 0.05 },
            is_output_full: random.one_in(12),
            ..USUAL
        };
        Self { call, faults }
    }

    /// Each mishap, with its step. Most come just around one of the `turns`, where a new kind of
    /// failure is first seen, as that is where the most is under way.
    pub fn mishaps(&self, turns: &[usize], all_steps: usize) -> [(usize, Mishap); 2] {
        let random = &mut Random::new(self.call.seed).fork();
        let error = pick(random, &[Mishap::Glitch, Mishap::FullDisk]);
        [Mishap::CtrlC, error].map(|mishap| {
            let step = if turns.is_empty() || random.one_in(3) {
                1 + random.below(all_steps)
            } else {
                (pick(random, turns) + random.below(6)).max(4) - 3
            };
            (step, mishap)
        })
    }

    pub fn is_deterministic(&self) -> bool {
        let mut faults = self.faults.iter();
        faults.all(|fault| fault.occasion == Occasion::Always)
    }

    /// The first fault that applies decides.
    pub fn act(&self, launch: &Launch) -> Act {
        // The killed run has left a lock behind.
        if launch.follows_a_kill && !self.call.is_source {
            return Act::Crash;
        }
        let mut luck = Random::new(self.call.seed << 32 | launch.ordinal as u64);
        let applies = |fault: &&Fault| {
            let shows = |&n: &u64| match fault.inputs {
                Inputs::From(least) => n >= least,
                Inputs::Only(value) => n == value,
                Inputs::MultiplesOf(factor) => n % factor == 0,
            };
            let is_due = match fault.occasion {
                Occasion::Always => true,
                Occasion::OneLaunchIn(launches) => luck.one_in(launches),
                Occasion::FromLaunch(first) => launch.ordinal >= first,
                Occasion::InParallel => launch.in_parallel,
            };
            let is_in_build = fault.build.is_none_or(|build| build == launch.build);
            is_due && is_in_build && launch.cases.iter().flatten().any(shows)
        };
        self.faults
            .iter()
            .find(applies)
            .map_or(PASS, |fault| fault.act)
    }
}

impl Fault {
    const SLOW_TABLE: Self = Self {
        act: Act::Compute(3.0),
        build: Some(Build::Checked),
        inputs: Inputs::From(1),
        occasion: Occasion::Always,
    };

    fn draw(random: &mut Random, is_source: bool, near: u64, max: u64) -> Self {
        let (act, build) = match random.below(5) {
            0 | 1 if is_source => (Act::Overflow, Some(Build::Checked)),
            2 if is_source => (
                pick(random, &[0.3, 1.0, 3.0].map(Act::Compute)),
                Some(Build::Checked),
            ),
            _ => {
                let acts = [
                    ERR,
                    ERR,
                    Act::Crash,
                    Act::Flood,
                    HANG,
                    Act::Sleep(f64::INFINITY),
                    Act::Compute(0.9),
                    Act::Compute(1.1),
                    Act::Touch { mebibytes: 400 },
                ];
                let builds = [None, Some(Build::Judge), Some(Build::Checked)];
                let build = pick(random, &builds).filter(|_| is_source);
                (pick(random, &acts), build)
            }
        };
        let small = near + random.below(16) as u64;
        let any = random.count(max as usize) as u64;
        let inputs = [
            Inputs::From(1 + small % 3),
            Inputs::From(small),
            Inputs::From(small),
            Inputs::From(any),
            Inputs::From(any.max(max / 64)),
            Inputs::Only(small),
            Inputs::Only(small),
            Inputs::MultiplesOf(small),
        ];
        let occasion = match random.below(7) {
            0 | 1 => Occasion::OneLaunchIn(random.count(32)),
            // The runs of a source share nothing.
            2 if !is_source => Occasion::InParallel,
            3 => Occasion::FromLaunch(random.below(110)),
            _ => Occasion::Always,
        };
        Self {
            act,
            build,
            inputs: pick(random, &inputs),
            occasion,
        }
    }
}
