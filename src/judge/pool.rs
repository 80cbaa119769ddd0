//! The real runner: a thread for each job.

use std::collections::VecDeque;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::files::ensure_room;
use super::runner::{Run, Runner, Trial};
use super::solution::Solution;
use super::worker::{Shared, Worker};
use crate::game::{Game, Limits, Size};

/// What a run might have written besides, if its writes had not failed.
const SPARE_ROOM: Size = Size::mebibytes(1);

/// A trial, as a worker gets it.
struct Ticket {
    /// A worker starts the trial only if the pool still holds it.
    trial: Weak<Trial>,
    reply: Sender<Result<Run>>,
}

/// The same trial, as the pool keeps it.
struct Pending {
    trial: Arc<Trial>,
    result: Receiver<Result<Run>>,
}

pub struct Pool<'a> {
    solution: &'a Solution,
    jobs: usize,
    made: Instant,
    tickets: Sender<Ticket>,
    pending: VecDeque<Pending>,
    shared: Arc<Shared>,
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
        let queue = Mutex::new(queue);
        let shared = Arc::new(Shared::default());
        thread::scope(|scope| {
            let mut pool = Self {
                solution,
                jobs,
                made: Instant::now(),
                tickets,
                pending: VecDeque::new(),
                shared: Arc::clone(&shared),
            };
            for _ in 0..jobs {
                let job = || serve::<G>(Worker::new(solution, limits, &shared), &queue);
                let started = thread::Builder::new().spawn_scoped(scope, job);
                started.context("can't start a job; try fewer --jobs")?;
            }
            work(&mut pool)
        })
    }
}

fn serve<G: Game>(mut worker: Worker, queue: &Mutex<Receiver<Ticket>>) {
    let next = || queue.lock().ok()?.recv().ok();
    while let Some(ticket) = next() {
        if let Some(trial) = ticket.trial.upgrade() {
            let result = worker.judge::<G>(Arc::unwrap_or_clone(trial));
            let _ = ticket.reply.send(result);
        }
    }
}

impl Runner for Pool<'_> {
    fn start(&mut self, trial: Trial) {
        let trial = Arc::new(trial);
        let (reply, result) = mpsc::channel();
        let _ = self.tickets.send(Ticket {
            trial: Arc::downgrade(&trial),
            reply,
        });
        self.pending.push_back(Pending { trial, result });
    }

    fn unfinished(&self) -> usize {
        self.pending.len()
    }

    fn finish(&mut self) -> Result<Run> {
        let oldest = self.pending.pop_front().expect("a trial was started");
        oldest.result.recv()?
    }

    fn drain(&mut self) -> Vec<Trial> {
        // All are taken back before the first wait, so that no further one starts.
        let mut trials = Vec::new();
        let mut results = Vec::new();
        for pending in self.pending.drain(..) {
            trials.push(Arc::unwrap_or_clone(pending.trial));
            results.push(pending.result);
        }
        for result in results {
            let _ = result.recv();
        }
        trials
    }

    fn cancel(&mut self) -> Vec<Trial> {
        self.shared.stop.store(true, Ordering::Relaxed);
        let trials = self.drain();
        self.shared.stop.store(false, Ordering::Relaxed);
        trials
    }

    fn elapsed(&self) -> Duration {
        self.made.elapsed()
    }

    fn try_tools(&mut self) -> Result<()> {
        self.solution.try_tools()
    }

    fn ensure_room_for_all_jobs(&self) -> Result<()> {
        let for_one = self.shared.most_on_disk.load(Ordering::Relaxed) + SPARE_ROOM.0;
        ensure_room(Size::default(), Size(for_one * self.jobs as u64))
    }
}
