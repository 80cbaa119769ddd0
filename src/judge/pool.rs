//! The real runner: a thread for each job.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::runner::{Run, Runner, Trial};
use super::solution::Solution;
use super::worker::Worker;
use crate::game::{Game, Limits};

/// A worker starts a trial only if the pool still holds it.
type Ticket = (Weak<Trial>, Sender<Result<Run>>);

pub struct Pool<'a> {
    solution: &'a Solution,
    made: Instant,
    tickets: Sender<Ticket>,
    pending: VecDeque<(Arc<Trial>, Receiver<Result<Run>>)>,
    /// While it is set, the workers kill what they run.
    stop: Arc<AtomicBool>,
}

impl<'a> Pool<'a> {
    /// Lends a pool to `work`. When this returns, no process and no scratch file of a run is left.
    pub fn with<G: Game, T>(
        solution: &'a Solution,
        limits: Limits,
        jobs: usize,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (tickets, queue) = mpsc::channel();
        let (queue, stop) = (Mutex::new(queue), Arc::<AtomicBool>::default());
        thread::scope(|scope: &Scope| {
            let mut pool = Self {
                solution,
                made: Instant::now(),
                tickets,
                pending: VecDeque::new(),
                stop: Arc::clone(&stop),
            };
            for _ in 0..jobs {
                let job = || serve::<G>(Worker::new(solution, limits), &queue, &stop);
                let started = thread::Builder::new().spawn_scoped(scope, job);
                started.context("can't start a job; try fewer --jobs")?;
            }
            work(&mut pool)
        })
    }
}

fn serve<G: Game>(mut worker: Worker, queue: &Mutex<Receiver<Ticket>>, stop: &AtomicBool) {
    let next = || queue.lock().ok()?.recv().ok();
    while let Some((trial, reply)) = next() {
        if let Some(trial) = trial.upgrade() {
            let _ = reply.send(worker.judge::<G>(Arc::unwrap_or_clone(trial), stop));
        }
    }
}

impl Runner for Pool<'_> {
    fn start(&mut self, trial: Trial) {
        let (trial, (reply, result)) = (Arc::new(trial), mpsc::channel());
        let _ = self.tickets.send((Arc::downgrade(&trial), reply));
        self.pending.push_back((trial, result));
    }

    fn unfinished(&self) -> usize {
        self.pending.len()
    }

    fn finish(&mut self) -> Result<Run> {
        let (_wanted, result) = self.pending.pop_front().expect("a trial was started");
        result.recv()?
    }

    fn drain(&mut self) -> Vec<Trial> {
        let take_back = |(trial, result)| (Arc::unwrap_or_clone(trial), result);
        let (trials, results): (_, Vec<Receiver<_>>) =
            self.pending.drain(..).map(take_back).unzip();
        for result in results {
            let _ = result.recv();
        }
        trials
    }

    fn cancel(&mut self) -> Vec<Trial> {
        self.stop.store(true, Ordering::Relaxed);
        let trials = self.drain();
        self.stop.store(false, Ordering::Relaxed);
        trials
    }

    fn elapsed(&self) -> Duration {
        self.made.elapsed()
    }

    fn try_tools(&mut self) -> Result<()> {
        match (&self.solution.builder, &self.solution.log) {
            (Some(builder), Some(it)) => {
                builder.ensure_programs_run(it.standard, &it.judge_command)
            }
            _ => Ok(()),
        }
    }
}
