//! The last seconds of each crowd, so that any mind can be scrubbed back once it has misbehaved.

use std::collections::VecDeque;
use std::rc::Rc;

use mobmind::{AgentId, Crowd, Snapshot};

use crate::group::Group;

const SECONDS: f64 = 10.0;
/// In slow motion, those seconds have more frames than this.
const MOST_SAMPLES: usize = 600;
/// For each so many agents, one more frame goes by between samples, which bounds time and memory.
const AGENTS_PER_FRAME: usize = 1000;
/// What a crowd's snapshot costs before its first agent, in agents.
const WEIGHT_OF_CROWD: usize = 64;

/// Snapshots and their times, the oldest first.
#[derive(Default)]
pub struct History(VecDeque<(f64, Snapshot)>);

pub fn sample(groups: &[Rc<Group>], frame: u64, now: f64) {
    let weights = groups.iter().map(|it| it.crowd().rows() + WEIGHT_OF_CROWD);
    let stride = 1 + weights.sum::<usize>() / AGENTS_PER_FRAME;
    if frame.is_multiple_of(stride as u64) {
        for group in groups {
            group.history.borrow_mut().add(&group.crowd(), now);
        }
    }
}

impl History {
    fn add(&mut self, crowd: &Crowd, now: f64) {
        let mut snapshot = Snapshot::new();
        while self.0.len() >= MOST_SAMPLES || self.0.front().is_some_and(|it| it.0 < now - SECONDS)
        {
            snapshot = self.0.pop_front().unwrap_or_default().1;
        }
        crowd.snapshot_into(&mut snapshot);
        self.0.push_back((now, snapshot));
    }

    /// Visits the crowd as it was at each sample after `since` in which this agent lived.
    pub fn replay(
        &self,
        crowd: &Crowd,
        agent: AgentId,
        since: f64,
        mut visit: impl FnMut(f64, &Crowd),
    ) {
        let mut past = Crowd::new(crowd.brain());
        for (time, snapshot) in self.0.iter().filter(|(time, _)| *time > since) {
            if past.restore(snapshot).is_ok() && past.contains(agent) {
                visit(*time, &past);
            }
        }
    }
}
