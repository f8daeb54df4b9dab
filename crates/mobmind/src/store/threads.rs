//! Stepping a crowd on several threads.

use super::Store;
use super::chunk::Chunk;
use super::step::{Step, Worker};
use crate::error::Error;
use crate::time::Ticks;

impl Store {
    pub fn set_threads(&mut self, threads: usize) {
        self.helpers.resize_with(threads.clamp(1, 256) - 1, || {
            Worker::new(&self.board, &self.program)
        });
    }

    #[inline(never)]
    pub(super) fn step_in_threads(&mut self, length: Ticks) -> Result<(), Error> {
        let (board, kernels, now) = (&self.board, self.kernels, self.now);
        let step = Step {
            board,
            program: &self.program,
            kernels,
            now,
            length,
            keeps_runs: self.keeps_runs(),
        };
        let helpers = self.helpers.len().min(self.chunks.len() - 1);
        let (chunks, parts) = (self.chunks.len(), helpers + 1);
        let (own, mut rest) = self.chunks.split_at_mut(chunks.div_ceil(parts));
        // The calling thread takes the first part itself, and so never waits to be woken.
        rayon::in_place_scope(|scope| {
            for (position, helper) in self.helpers[..helpers].iter_mut().enumerate() {
                let part;
                let size = rest.len().div_ceil(helpers - position);
                (part, rest) = std::mem::take(&mut rest).split_at_mut(size);
                scope.spawn(move |_| step.run_all(part, helper));
            }
            step.run_all(own, &mut self.worker);
        });

        let main = &mut self.worker.work;
        self.board.commit(&mut main.writes);
        // Join in row order, not finishing order, or the log would vary with the thread count.
        for Worker { work, .. } in &mut self.helpers {
            self.board.commit(&mut work.writes);
            main.log.reserve(work.log.packed.len());
            main.log.packed.append(&mut work.log.packed);
            main.log.args.append(&mut work.log.args);
            main.mail.append(&mut work.mail);
            main.fault = main.fault.take().or(work.fault.take());
        }
        main.outcome()
    }
}

impl Step<'_> {
    fn run_all(&self, chunks: &mut [Chunk], worker: &mut Worker) {
        chunks.iter_mut().for_each(|chunk| self.run(chunk, worker));
    }
}
