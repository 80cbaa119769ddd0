//! Draws a program, a call and a mishap from a seed.

use std::path::Path;

use crate::cases::Random;
use crate::game::Game;
use crate::judge::Build;
use crate::verbs::stress::tests::call::{Call, USUAL};
use crate::verbs::stress::tests::fake::{Act, ENDLESS, ERR, HANG, Launch, Mishap, PASS};
use crate::verbs::stress::tests::plumbing::{EITHER_TO_FILE, NIM_FILES, Place, Plumbing};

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
    /// Whether it shows only with the input in a file, or only without. None for both.
    with_a_file: Option<bool>,
    inputs: Inputs,
    occasion: Occasion,
}

/// A case shows a fault if any of its numbers does.
#[derive(Clone, Copy, Debug)]
enum Inputs {
    From(u64),
    Only(u64),
    MultiplesOf(u64),
    /// From this number on, but never in the first case: the program keeps some state.
    LaterFrom(u64),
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
    pub fn draw<G: Game>(seed: u64, bounds: &[Option<u64>], suite: &Path) -> Self {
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
        let mut call = Call {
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
        if has_runs && random.one_in(6) {
            // A few such runs use up the time for clues.
            call.start_up = pick(random, &[0.3, 0.6]);
        }
        let has_files = G::FILES.is_some() && !random.one_in(3) || random.one_in(10);
        if has_files {
            draw_files::<G>(random, &mut call);
            // Both channels then fail the same input.
            if random.one_in(3) {
                faults.insert(0, Fault::on_the_first_input(random));
            }
        }
        Self { call, faults }
    }

    /// A steady `nim-range` source that fails early, where its channels are hardest to tell apart.
    pub fn draw_early_failure<G: Game>(seed: u64, bounds: &[Option<u64>], suite: &Path) -> Self {
        let random = &mut Random::new(seed);
        let replay = random.one_in(2).then(|| suite.into());
        let mut call = Call {
            seed,
            max: pick(random, bounds),
            runs: replay.is_none().then_some(20),
            jobs: pick(random, &[1, 2]),
            replay,
            saves_a_replay: random.one_in(2),
            is_source: true,
            ..USUAL
        };
        draw_files::<G>(random, &mut call);
        let mut faults = vec![Fault::on_the_first_input(random)];
        if call
            .channels::<G>()
            .iter()
            .all(|channel| call.plumbing.uses(channel))
        {
            // The count then differs between the channels.
            faults.push(Fault {
                with_a_file: Some(random.one_in(2)),
                inputs: Inputs::MultiplesOf(pick(random, &[4, 250, 1000])),
                ..Fault::on_the_first_input(random)
            });
        }
        Self { call, faults }
    }

    /// A `nim-range` source whose runs of one input differ, although its verdict does not.
    pub fn draw_unsteady_runs<G: Game>(seed: u64, bounds: &[Option<u64>], suite: &Path) -> Self {
        let Self {
            mut call,
            mut faults,
        } = Self::draw_early_failure::<G>(seed, bounds, suite);
        let random = &mut Random::new(seed).fork();
        // Only a program that uses a channel has a failure of its own to be shown.
        let mut channels = call.channels::<G>().into_iter();
        if !channels.any(|channel| call.plumbing.uses(&channel)) {
            call.plumbing = NIM_FILES;
        }
        // Without a trace of its reading, a run that is stopped at a limit leaves no sign at all.
        call.plumbing.maps_its_input = false;
        let reads_a_key = call.plumbing.pauses;
        match random.below(4) {
            // These two end only in a run that has the margin.
            0 => call.start_up = 1.1,
            1 => call.table = 270,
            2 if !reads_a_key => faults[0].act = Act::PrintGarbage,
            _ => faults[0].act = Act::PrintAnAddress,
        }
        Self { call, faults }
    }

    /// A source that fails early or not at all, in a call with `--files nim.in,nim.out`.
    pub fn draw_held_to_the_files<G: Game>(
        seed: u64,
        bounds: &[Option<u64>],
        suite: &Path,
    ) -> Self {
        let mut scenario = Self::draw_early_failure::<G>(seed, bounds, suite);
        scenario.call.asks_for_files = true;
        if !seed.is_multiple_of(3) {
            scenario.faults.clear();
        }
        scenario
    }

    /// A program that takes much stack, much heap or both, among whatever faults it has.
    pub fn draw_recursion<G: Game>(seed: u64, bounds: &[Option<u64>], suite: &Path) -> Self {
        let mut scenario = Self::draw::<G>(seed, bounds, suite);
        let random = &mut Random::new(seed).fork();
        scenario.call.has_an_adjustable_stack = !random.one_in(4);
        scenario.call.has_a_stack_command = scenario.call.has_an_adjustable_stack;
        let acts = [
            ENDLESS,
            ENDLESS,
            Act::Recurse { stack: 30, heap: 0 },
            Act::Recurse {
                stack: 30,
                heap: 400,
            },
        ];
        let fault = Fault {
            act: pick(random, &acts),
            inputs: Inputs::From(1 + random.below(12) as u64),
            ..Fault::on_the_first_input(random)
        };
        scenario.faults.insert(0, fault);
        scenario
    }

    /// Two `nim-range` programs that pass one case, but need nim.in for an input of two.
    pub fn needing_a_file_for_two_cases() -> [Self; 2] {
        let call = Call {
            // Every case is then n = 1, whose answer is 1.
            max: Some(1),
            runs: Some(20),
            source_text: "'nim.in' 'nim.out'",
            ..USUAL
        };
        let command = Self {
            call: call.with(|call| {
                call.plumbing = Plumbing {
                    stray: "1",
                    ..EITHER_TO_FILE
                }
            }),
            faults: Vec::new(),
        };
        let source = Self {
            call: call.with(|call| {
                call.is_source = true;
                call.plumbing.reads = Place::Either("nim.in");
            }),
            faults: vec![Fault {
                act: ERR,
                build: None,
                with_a_file: Some(false),
                inputs: Inputs::LaterFrom(1),
                occasion: Occasion::Always,
            }],
        };
        [command, source]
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

    /// Whether its runs leave enough of the time for clues to prove each.
    pub fn is_quick(&self) -> bool {
        let is_slow = |fault: &Fault| matches!(fault.act, Act::Compute(_) | Act::Sleep(_));
        self.call.start_up < 0.1 && !self.faults.iter().any(is_slow)
    }

    /// The first fault that applies decides.
    pub fn act(&self, launch: &Launch) -> Act {
        // The killed run has left a lock behind.
        if launch.follows_a_kill && !self.call.is_source {
            return Act::Crash;
        }
        let mut luck = Random::new(self.call.seed << 32 | launch.ordinal as u64);
        for fault in &self.faults {
            if fault.is_due(launch, &mut luck)
                && let Some(case) = fault.inputs.first_case(launch)
            {
                return match fault.act {
                    Act::ErrIn { .. } => Act::ErrIn { case },
                    act => act,
                };
            }
        }
        PASS
    }
}

/// The source names two files, and the program may use both, one or neither.
fn draw_files<G: Game>(random: &mut Random, call: &mut Call) {
    let [input, output] = G::FILES.unwrap_or(["in.txt", "out.txt"]);
    call.source_text = format!("'{input}' '{output}'").leak();
    let places = [
        (Place::Stream, Place::Stream),
        (Place::File(input), Place::File(output)),
        (Place::File(input), Place::File(output)),
        (Place::Either(input), Place::Either(output)),
        (Place::Either(input), Place::Either(output)),
        (Place::Either(input), Place::File(output)),
        (Place::Either(input), Place::Stream),
        (Place::File(input), Place::Stream),
        (Place::Stream, Place::File(output)),
        (Place::Nowhere, Place::Stream),
    ];
    let (reads, writes) = pick(random, &places);
    let starved = [
        Act::Crash,
        Act::Print(""),
        // In `nim-range` that is right on the first input.
        Act::Print("1\n"),
        Act::Print("cannot open it"),
        Act::Flood,
        HANG,
        Act::Sleep(f64::INFINITY),
    ];
    call.plumbing = Plumbing {
        reads,
        writes,
        starved: pick(random, &starved),
        complaint: pick(random, &["", "no such file"]),
        // These answer the first inputs of `nim-range` and `fib`.
        stray: pick(random, &["", "", "", "0", "1", "2"]),
        is_a_late_writer: random.one_in(2),
        pauses: random.one_in(3),
        waits_if_starved: random.one_in(3),
        maps_its_input: reads == Place::Stream && random.one_in(2),
    };
}

impl Inputs {
    /// The index of the first case that shows the fault.
    fn first_case(self, launch: &Launch) -> Option<usize> {
        for (index, case) in launch.cases.iter().enumerate() {
            let shows = |&n: &u64| match self {
                Self::From(least) => n >= least,
                Self::Only(value) => n == value,
                Self::MultiplesOf(factor) => n % factor == 0,
                Self::LaterFrom(least) => index > 0 && n >= least,
            };
            if case.iter().any(shows) {
                return Some(index);
            }
        }
        None
    }
}

impl Fault {
    const SLOW_TABLE: Self = Self {
        act: Act::Compute(3.0),
        build: Some(Build::Checked),
        with_a_file: None,
        inputs: Inputs::From(1),
        occasion: Occasion::Always,
    };

    fn on_the_first_input(random: &mut Random) -> Self {
        // A replay in `nim-range` opens with 11.
        let inputs = [
            Inputs::From(1),
            Inputs::Only(1),
            Inputs::Only(11),
            Inputs::MultiplesOf(11),
        ];
        Self {
            act: pick(random, &[ERR, Act::Print(""), Act::Crash, HANG]),
            build: None,
            with_a_file: None,
            inputs: pick(random, &inputs),
            occasion: Occasion::Always,
        }
    }

    fn is_due(&self, launch: &Launch, luck: &mut Random) -> bool {
        let is_the_occasion = match self.occasion {
            Occasion::Always => true,
            Occasion::OneLaunchIn(launches) => luck.one_in(launches),
            Occasion::FromLaunch(first) => launch.ordinal >= first,
            Occasion::InParallel => launch.in_parallel,
        };
        let is_in_build = self.build.is_none_or(|build| build == launch.build);
        let is_on_channel = self.with_a_file != Some(!launch.reads_a_file);
        is_the_occasion && is_in_build && is_on_channel
    }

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
            Inputs::LaterFrom(1 + small % 3),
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
            with_a_file: pick(random, &[None, None, None, None, Some(false), Some(true)]),
            inputs: pick(random, &inputs),
            occasion,
        }
    }
}
