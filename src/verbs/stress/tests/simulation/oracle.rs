//! What a steady program should get, worked out from the program itself and not from a session.

use std::fs;
use std::sync::Arc;

use tempfile::NamedTempFile;

use super::clues::{self, Change, REPORTED};
use super::count::{self, Count};
use super::invariants::Syllabus;
use super::scenario::Scenario;
use crate::cases::{Batch, Case, Catalogue, Kind, Plan, Solved};
use crate::judge::{Build, Channel, Run, Runner, Trial, Verdict};
use crate::verbs::stress::tests::call::{Aftermath, Call};
use crate::verbs::stress::tests::channels::ON_THE_FILES;
use crate::verbs::stress::tests::explaining::FULL_STACK;
use crate::verbs::stress::tests::fake::{ENDLESS, Launch, PASS};
use crate::verbs::stress::tests::plumbing::{NIM_FILES, Place, STREAMS};

/// A clue about files is sought only up to this run.
const EARLY: usize = 7;

pub struct Oracle<'a> {
    pub scenario: &'a Scenario,
    /// The folder's tests, in the order in which they run.
    pub suite: &'a [Batch],
    pub syllabus: &'a Syllabus,
}

/// What the program does on one channel, up to its first failure.
struct Course {
    channel: Channel,
    passed: usize,
    failure: Option<Run>,
}

impl Oracle<'_> {
    /// Requires a deterministic program, and a call with no mishap.
    pub fn hold<G: Catalogue>(&self, after: &Aftermath) {
        // Only the clock decides how far a search goes.
        let read = after.ledger.iter().filter(|entry| entry.was_read);
        let furthest = read.map(|entry| entry.trial.number).max().unwrap();
        let inputs = self.inputs::<G>(furthest);
        let course = &self.course::<G>(&inputs, after.channel());
        #[rustfmt::skip]
        let invariants = [
            ("one channel is enough for a pass", self.no_pass_is_missed::<G>(&inputs, after)),
            ("the failure is the program's own", self.failure_is_its_own::<G>(after)),
            ("the files are named if they matter", self.files_are_named::<G>(after)),
            ("the verdict is that of the channel's first failure", is_the_verdict(course, after)),
            ("the score is the best that one channel gives", self.score_is_the_best::<G>(after)),
            ("the count is that of the better judge", self.count_is_right::<G>(after)),
            ("the replay shows the failure again", self.replay_shows_it_again::<G>(after)),
            ("the replay passes each mend that a clue offers", self.replay_takes_the_mends::<G>(after)),
            ("a quick program gets the clues that are true of it", self.clues_are_given::<G>(course, after)),
            ("the stack is blamed for an endless recursion, and no heap", self.stack_is_blamed_rightly(after)),
        ];
        for (claim, holds) in invariants {
            assert!(holds, "false: {claim}\n{}", after.report);
        }
    }

    fn no_pass_is_missed<G: Catalogue>(&self, inputs: &[Batch], after: &Aftermath) -> bool {
        let fails = |channel| self.course::<G>(inputs, channel).failure.is_some();
        after.failing_run().is_none() || after.channels.iter().all(fails)
    }

    /// The channels of this call that the program uses.
    fn used<'c>(&self, after: &'c Aftermath) -> Vec<&'c Channel> {
        let uses = |channel: &&Channel| self.scenario.call.plumbing.uses(channel);
        after.channels.iter().filter(uses).collect()
    }

    /// No run can tell the channel of a program that dies in one way on both, whatever its input.
    fn failure_is_its_own<G: Catalogue>(&self, after: &Aftermath) -> bool {
        let (Some(shown), [used]) = (after.shown(), &self.used(after)[..]) else {
            return true;
        };
        if shown.trial.channel == **used || !shown.is_the_judges() {
            return true;
        }
        let batch = &shown.trial.test.batch;
        let as_shown = self.run::<G>(batch, &shown.trial.channel, Build::Judge);
        let own = self.run::<G>(batch, used, Build::Judge);
        let is_the_same = own.verdict == as_shown.verdict
            && own.errors == as_shown.errors
            && own.output.written() == as_shown.output.written();
        let passes = |n: u64| self.passes::<G>(&Case::of(n).into(), used);
        is_the_same && !own.output.is_in_a_file() && ![5, 6, 9].into_iter().any(passes)
    }

    fn files_are_named<G: Catalogue>(&self, after: &Aftermath) -> bool {
        let plumbing = self.scenario.call.plumbing;
        let is_named = after.report.contains(ON_THE_FILES);
        if self.scenario.call.asks_for_files {
            return is_named;
        }
        if plumbing.writes == Place::Stream && !plumbing.reads_its_file(after.channel()) {
            return !is_named;
        }
        let Some(shown) = after.shown() else {
            return true;
        };
        let trial = &shown.trial;
        let run = self.run::<G>(&trial.test.batch, &trial.channel, trial.build);
        is_named || !run.output.is_in_a_file()
    }

    /// The call that the `Replay:` line gives, and the file that it needs.
    fn replay_line(&self, after: &Aftermath) -> Option<(Call, NamedTempFile)> {
        let line = after.after("Replay: ").next()?;
        let file = NamedTempFile::new().unwrap();
        fs::write(&file, &after.saved[0]).unwrap();
        let call = self.scenario.call.with(|call| {
            call.replay = Some(file.path().into());
            call.asks_for_files = line.contains("--files");
            call.saves_a_replay = false;
            call.runs = None;
        });
        Some((call, file))
    }

    /// The streams may be refused only if the faulty program would pass there too.
    fn replay_takes_the_mends<G: Catalogue>(&self, after: &Aftermath) -> bool {
        if !after.report.contains("both files or neither") {
            return true;
        }
        let (Some(shown), Some((call, _file))) = (after.shown(), self.replay_line(after)) else {
            return true;
        };
        let passes_with = |plumbing| {
            let mended = call.with(|call| call.plumbing = plumbing);
            mended.stress::<G>(|_| PASS).is_ok()
        };
        let is_lucky = self.passes::<G>(&shown.trial.test.batch, &Channel::Streams);
        passes_with(NIM_FILES) && (passes_with(STREAMS) || is_lucky)
    }

    fn replay_shows_it_again<G: Catalogue>(&self, after: &Aftermath) -> bool {
        let (Some(shown), Some((call, _file))) = (after.shown(), self.replay_line(after)) else {
            return true;
        };
        let again = call.stress::<G>(|launch| self.scenario.act(launch));

        let Some(repeated) = again.shown() else {
            // No flag holds a program to the streams, so the files may pass what failed there.
            return shown.trial.channel == Channel::Streams && *again.channel() != Channel::Streams;
        };
        repeated.verdict == shown.verdict && self.failure_is_its_own::<G>(&again)
    }

    fn course<G: Catalogue>(&self, inputs: &[Batch], channel: &Channel) -> Course {
        let mut course = Course {
            channel: channel.clone(),
            passed: 0,
            failure: None,
        };
        for batch in inputs {
            let run = self.run::<G>(batch, channel, Build::Judge);
            if run.verdict.is_some() {
                course.failure = Some(run);
                break;
            }
            course.passed += 1;
        }
        course
    }

    /// On a machine of its own.
    fn run<G: Catalogue>(&self, batch: &Batch, channel: &Channel, build: Build) -> Run {
        let program = |launch: &Launch| self.scenario.act(launch);
        let mut machine = self.scenario.call.machine::<G>(&program);
        let test = Arc::new(Solved::new::<G>(batch.clone()).unwrap());
        machine.start(Trial::new(test, 1, Kind::Given, channel.clone()).in_build(build));
        machine.finish().unwrap()
    }

    fn passes<G: Catalogue>(&self, batch: &Batch, channel: &Channel) -> bool {
        self.run::<G>(batch, channel, Build::Judge)
            .verdict
            .is_none()
    }

    fn inputs<G: Catalogue>(&self, most: usize) -> Vec<Batch> {
        let call = &self.scenario.call;
        if call.replay.is_some() {
            return self.suite[..most].to_vec();
        }
        let plan = Plan {
            seed: call.seed,
            max: call.bound::<G>(),
            size: call.runs.unwrap_or(1000),
        };
        plan.tests::<G>()
            .take(most)
            .map(|test| test.batch)
            .collect()
    }

    /// A search may lose points by a failure that is no part of the syllabus.
    fn score_is_the_best<G: Catalogue>(&self, after: &Aftermath) -> bool {
        let Some(points) = after.points().filter(|_| after.has_subtasks) else {
            return true;
        };
        let on = |channel| self.points_on::<G>(channel);
        let best = after.channels.iter().map(on).max().unwrap();
        points == best || points < best && self.scenario.call.replay.is_none()
    }

    fn points_on<G: Catalogue>(&self, channel: &Channel) -> u32 {
        let mut points = 0;
        for (subtask, inputs) in self.syllabus {
            if !inputs.iter().all(|batch| self.passes::<G>(batch, channel)) {
                break;
            }
            points = subtask.points;
        }
        points
    }

    fn count_is_right<G: Catalogue>(&self, after: &Aftermath) -> bool {
        let Some(claimed) = count::in_the_report(after, self.suite) else {
            return self.scenario.call.replay.is_none();
        };
        let marks = |channel| {
            let passes = |batch: &&Batch| self.passes::<G>(batch, channel);
            let passed = self.suite.iter().filter(passes).count();
            (self.points_on::<G>(channel), passed)
        };
        let (_points, passed) = after.channels.iter().map(marks).max().unwrap();
        let failed = self.suite.len() - passed;
        claimed == Count { passed, failed }
    }

    fn clues_are_given<G: Catalogue>(&self, course: &Course, after: &Aftermath) -> bool {
        let (Some(shown), Some(first)) = (after.shown(), &course.failure) else {
            return true;
        };
        if !self.scenario.is_quick() {
            return true;
        }
        let given = clues::in_the_report(after);
        if course.passed < EARLY
            && let Some(channel) = self.missing_files::<G>(&first.trial.test.batch, after)
        {
            // A bug of its own on other small inputs may leave the pass unproven.
            let passes = |case: Case| self.passes::<G>(&case.into(), &channel);
            let is_sound = G::small(&10u8.into()).into_iter().take(20).all(passes);
            return !is_sound || given == [Change::Channel(channel)];
        }
        if given.iter().any(|change| self.is_a_false_lead(change)) {
            return false;
        }
        if lacks_a_file(after) {
            return course.passed < EARLY;
        }

        let batch = &shown.trial.test.batch;
        let channel = &course.channel;
        let failing = self.run::<G>(batch, channel, Build::Judge);
        if let Some(mismatch) = &failing.comparison.first
            && matches!(
                failing.verdict,
                Some(Verdict::WrongAnswer | Verdict::WrongFormat)
            )
            && let index @ 1.. = mismatch.case as usize - 1
            && self.passes::<G>(&batch.cases[index].clone().into(), channel)
            && !given.contains(&Change::CaseAlone(index))
        {
            return false;
        }
        if !self.scenario.call.is_source {
            return true;
        }
        match self.run::<G>(batch, channel, Build::Checked).verdict {
            None => failing.verdict.unwrap().is_a_limit() || given.contains(&Change::CheckedBuild),
            Some(Verdict::UndefinedBehaviour) => after.report.contains(REPORTED),
            Some(_) => true,
        }
    }

    fn stack_is_blamed_rightly(&self, after: &Aftermath) -> bool {
        let is_blamed = after.report.contains(FULL_STACK);
        let Some(shown) = after.shown() else {
            return !is_blamed;
        };
        if after.report.starts_with("memory limit") && after.report.contains("ulimit") {
            return false;
        }
        let call = &self.scenario.call;
        let is_endless = shown.is_the_judges() && shown.act == ENDLESS;
        let deserves_it = is_endless && call.has_an_adjustable_stack;
        is_blamed == (deserves_it && !lacks_a_file(after))
    }

    /// A stray answer may pass on a channel that the program does not use.
    fn is_a_false_lead(&self, change: &Change) -> bool {
        let plumbing = self.scenario.call.plumbing;
        matches!(change, Change::Channel(channel) if !plumbing.uses(channel))
    }

    /// The channel that the program needs and was not judged on, if it passes this input there.
    fn missing_files<G: Catalogue>(&self, batch: &Batch, after: &Aftermath) -> Option<Channel> {
        let call = &self.scenario.call;
        let needed = call.plumbing.needed_channel()?;
        // Nothing tells the names of a command's files, unless the statement does.
        let has_both_of_the_statements = G::FILES.is_some() && matches!(needed, Channel::Files(_));
        let can_be_known = call.is_source || has_both_of_the_statements;
        let is_missing = can_be_known && !after.channels.contains(&needed);
        (is_missing && self.passes::<G>(batch, &needed)).then_some(needed)
    }
}

/// The input is then not the cause, so the session looks no further.
fn lacks_a_file(after: &Aftermath) -> bool {
    matches!(clues::in_the_report(after)[..], [Change::Channel(_)])
}

/// Shrinking may lead to another verdict, and the report then names the first one too.
fn is_the_verdict(course: &Course, after: &Aftermath) -> bool {
    let Some(failure) = &course.failure else {
        return after.failing_run().is_none();
    };
    let verdict = failure.verdict.unwrap().to_string();
    let first = after.after(", as `").next().unwrap_or(&after.report);
    after.failing_run() == Some(course.passed + 1) && first.starts_with(&verdict)
}
