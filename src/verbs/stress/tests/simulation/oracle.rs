//! What a steady program should get, worked out from the program itself and not from a session.

use std::sync::Arc;

use super::clues::{self, Change, REPORTED};
use super::count::{self, Count};
use super::invariants::Syllabus;
use super::scenario::Scenario;
use crate::cases::{Batch, Catalogue, Kind, Plan, Solved};
use crate::judge::{Build, Channel, Run, Runner, Trial, Verdict};
use crate::verbs::stress::tests::call::Aftermath;
use crate::verbs::stress::tests::fake::Launch;

/// A clue about files is sought only up to this run.
const EARLY: usize = 4;

pub struct Oracle<'a> {
    pub scenario: &'a Scenario,
    /// The folder's tests, in the order in which they run.
    pub suite: &'a [Batch],
    pub syllabus: &'a Syllabus,
}

impl Oracle<'_> {
    /// Requires a deterministic program, and a call with no mishap.
    pub fn hold<G: Catalogue>(&self, after: &Aftermath) {
        #[rustfmt::skip]
        let invariants = [
            ("the verdict is the best that one channel gives", self.verdict_is_the_best::<G>(after)),
            ("the score is the best that one channel gives", self.score_is_the_best::<G>(after)),
            ("the count is that of the channel", self.count_is_the_channels::<G>(after)),
            ("a quick program gets the clues that are true of it", self.clues_are_given::<G>(after)),
        ];
        for (claim, holds) in invariants {
            assert!(holds, "false: {claim}\n{}", after.report);
        }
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

    /// The report's channel passes as many inputs as the report says, and no channel passes more.
    fn verdict_is_the_best<G: Catalogue>(&self, after: &Aftermath) -> bool {
        let (passed, tried) = match after.failing_run() {
            Some(number) => (number - 1, number),
            None => (after.passing_runs(), after.passing_runs()),
        };
        let inputs = self.inputs::<G>(tried);
        let reach = |channel: &Channel| {
            let passes = |batch: &&Batch| self.passes::<G>(batch, channel);
            inputs.iter().take_while(passes).count()
        };
        reach(after.channel()) == passed && after.channels.iter().map(reach).max() == Some(passed)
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

    fn count_is_the_channels<G: Catalogue>(&self, after: &Aftermath) -> bool {
        let Some(claimed) = count::in_the_report(after, self.suite) else {
            return self.scenario.call.replay.is_none();
        };
        let mut count = Count::default();
        for batch in self.suite {
            let run = self.run::<G>(batch, after.channel(), Build::Judge);
            match run.verdict {
                None => count.passed += 1,
                Some(_) => count.failed += 1,
            }
        }
        count == claimed
    }

    fn clues_are_given<G: Catalogue>(&self, after: &Aftermath) -> bool {
        let (Some(shown), Some(number)) = (after.shown(), after.failing_run()) else {
            return true;
        };
        if !self.scenario.is_quick() {
            return true;
        }
        let given = clues::in_the_report(after);
        let first = self.inputs::<G>(number).pop().unwrap();
        if number <= EARLY
            && let Some(channel) = self.missing_files::<G>(&first, after)
        {
            return given == [Change::Channel(channel)];
        }

        let batch = &shown.trial.test.batch;
        let channel = after.channel();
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
