//! The real runner: a thread for each job.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, Scope};

use anyhow::{Context, Result};

use super::runner::{Run, Runner, Trial};
use super::toolchain::Solution;
use super::worker::Worker;
use crate::game::{Game, Limits};

/// A trial is wanted only while the pool holds it.
type Order = (Weak<Trial>, Sender<Result<Run>>);

pub struct Pool {
    orders: Sender<Order>,
    pending: VecDeque<(Arc<Trial>, Receiver<Result<Run>>)>,
}

impl Pool {
    /// Lends a pool to `work`. When this returns, no process and no scratch file of a run is left.
    pub fn with<G: Game, T>(
        solution: &Solution,
        limits: Limits,
        jobs: usize,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (orders, queue) = mpsc::channel();
        let queue = Mutex::new(queue);
        thread::scope(|scope: &Scope| {
            let pending = VecDeque::new();
            let mut pool = Self { orders, pending };
            for _ in 0..jobs {
                let job = || serve::<G>(Worker::new(solution, limits), &queue);
                let started = thread::Builder::new().spawn_scoped(scope, job);
                started.context("can't start a job; try fewer --jobs")?;
            }
            work(&mut pool)
        })
    }
}

fn serve<G: Game>(mut worker: Worker, queue: &Mutex<Receiver<Order>>) {
    let next = || queue.lock().ok()?.recv().ok();
    while let Some((trial, reply)) = next() {
        if let Some(trial) = trial.upgrade() {
            let _ = reply.send(worker.judge::<G>(&trial));
        }
    }
}

impl Runner for Pool {
    fn start(&mut self, trial: Trial) {
        let (trial, (reply, result)) = (Arc::new(trial), mpsc::channel());
        let _ = self.orders.send((Arc::downgrade(&trial), reply));
        self.pending.push_back((trial, result));
    }

    fn finish(&mut self) -> Result<Run> {
        let (_wanted, result) = self.pending.pop_front().expect("a trial was started");
        result.recv()?
    }

    /// A run that has begun is left to end: killed, it might leave a lock that fails the next.
    fn drain(&mut self) {
        let results: Vec<_> = self.pending.drain(..).map(|(_, result)| result).collect();
        for result in results {
            let _ = result.recv();
        }
    }
}
