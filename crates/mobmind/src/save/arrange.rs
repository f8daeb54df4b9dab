//! Making a valid set of states out of any list of wanted states.

use crate::brain::Brain;
use crate::chart::{ROOT, StateIndex, Target};
use crate::time::Ticks;

/// A state that an agent had.
#[derive(Clone, Copy, Debug)]
pub(super) struct WantedState {
    /// Its index in the old name table.
    pub old: StateIndex,
    pub state: StateIndex,
    pub time: Ticks,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub state: StateIndex,
    /// None if it was not wanted: it is a default, or a new parent.
    pub time: Option<Ticks>,
}

/// A state and what is active below it, by lane.
#[derive(Clone, Debug, Default)]
pub(super) struct Arrangement {
    lanes: Vec<Option<Placed>>,
    top: StateIndex,
}

impl Arrangement {
    /// Adds each wanted state that lies in `top` and agrees with those before it, then fills in
    /// the defaults.
    pub fn arrange(&mut self, brain: &Brain, top: StateIndex, wanted: &[WantedState]) {
        let lanes = brain.layout().state(top).lanes.clone();
        self.top = top;
        self.lanes.clear();
        self.lanes.resize(lanes.len(), None);
        self.claim(brain, top);
        for one in wanted.iter().filter(|one| one.state != ROOT) {
            if self.claim(brain, one.state)
                && let Some(placed) = self.lane(brain, one.state)
            {
                placed.time.get_or_insert(one.time);
            }
        }
        if top == ROOT {
            self.claim_children(brain, ROOT);
        }
        // Children have later lanes than their parent, so one pass reaches them all.
        for lane in 0..lanes.len() {
            if let Some(placed) = self.lanes[lane] {
                self.claim_children(brain, placed.state);
            }
        }
    }

    /// The states in document order.
    pub fn states(&self) -> impl Iterator<Item = Placed> + '_ {
        self.lanes.iter().flatten().copied()
    }

    pub fn contains(&self, brain: &Brain, state: StateIndex) -> bool {
        brain.chart().contains(self.top, state)
            && self.lanes[self.position(brain, state)].is_some_and(|own| own.state == state)
    }

    /// The lane of a state in `top`, counting from that of `top`.
    pub fn position(&self, brain: &Brain, state: StateIndex) -> usize {
        let start = |state| brain.layout().state(state).lanes.start;
        start(state) - start(self.top)
    }

    fn lane(&mut self, brain: &Brain, state: StateIndex) -> &mut Option<Placed> {
        let position = self.position(brain, state);
        &mut self.lanes[position]
    }

    /// Adds a state and its ancestors, unless one of their lanes is another's.
    fn claim(&mut self, brain: &Brain, state: StateIndex) -> bool {
        let (chart, top) = (brain.chart(), self.top);
        if !chart.contains(top, state) {
            return false;
        }
        let lineage = || (chart.lineage(state)).take_while(|&above| above >= top && above != ROOT);
        let mut missing = 0;
        for above in lineage() {
            match *self.lane(brain, above) {
                None => missing += 1,
                Some(placed) if placed.state == above => break,
                Some(_) => return false,
            }
        }
        for state in lineage().take(missing) {
            *self.lane(brain, state) = Some(Placed { state, time: None });
        }
        true
    }

    fn claim_children(&mut self, brain: &Brain, parent: StateIndex) {
        let chart = brain.chart();
        let state = chart.state(parent);
        let Some(&first) = state.children.first().filter(|_| state.chooser.is_none()) else {
            return;
        };
        if state.parallel {
            for &region in &state.children {
                self.claim(brain, region);
            }
        } else if self.lane(brain, first).is_none() {
            for &target in &state.initial {
                self.claim_default(brain, target);
            }
            self.claim(brain, first);
        }
    }

    fn claim_default(&mut self, brain: &Brain, target: Target) {
        let chart = brain.chart();
        if let Target::History(history) = target {
            for &default in &chart.histories[history].default {
                self.claim_default(brain, default);
            }
        }
        self.claim(brain, chart.target_state(target));
    }
}
