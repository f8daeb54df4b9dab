//! One agent's storage, wherever it lies, and the public view of it.

mod blackboard;
mod claim;
mod clocks;
mod progress;
mod record;
mod tuning;

use std::fmt;

pub(crate) use blackboard::{Blackboard, Write};
pub(crate) use claim::{Claim, Reply, Standing};
pub use progress::RunningTask;
pub(crate) use progress::{Mark, Progress};
pub(crate) use record::Slots;

use crate::brain::{Brain, Key, Layout};
use crate::chart::{Chart, ROOT, StateIndex};
use crate::error::{Error, NameKind};
use crate::ids::{AgentId, ParamId, StateId, TimerId, TransitionId, VarId};
use crate::time::{NEVER, Ticks, seconds};
use crate::value::{Datum, Value};

/// A read-only view of one agent, the same for a crowd, a machine and a replica.
///
/// A name that the brain lacks is an error where a value is asked for. Questions about states and
/// timers answer `false` or `None` instead; look the name up in the [`Brain`] to catch a typo.
#[derive(Clone, Copy)]
pub struct Agent<'a> {
    pub(crate) board: &'a Blackboard,
    pub(crate) record: &'a [u8],
    /// What the rules have assigned in the call under way.
    pub(crate) writes: &'a [Write],
    pub(crate) id: AgentId,
    pub(crate) now: Ticks,
    pub(crate) paused: bool,
}

/// A delay or a timer that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Countdown {
    total: Ticks,
    remaining: Ticks,
}

impl Countdown {
    /// Its full length in seconds; for a random one, the length that was drawn.
    pub fn total(self) -> f64 {
        seconds(self.total)
    }

    /// The seconds left.
    pub fn remaining(self) -> f64 {
        seconds(self.remaining)
    }
}

impl<'a> Agent<'a> {
    #[inline]
    pub(crate) fn chart(&self) -> &'a Chart {
        self.board.brain.chart()
    }

    #[inline]
    pub(crate) fn layout(&self) -> &'a Layout {
        self.board.brain.layout()
    }

    #[inline]
    pub(crate) fn is_active(&self, state: StateIndex) -> bool {
        state == ROOT || self.record.lane(0, self.layout().state(state).lanes.start) == Some(state)
    }

    /// The active states in document order, without the root.
    #[inline]
    pub(crate) fn active(&self) -> impl DoubleEndedIterator<Item = StateIndex> + Clone + use<'a> {
        self.record.states(0, 0..self.layout().lanes)
    }

    #[inline]
    pub(crate) fn active_from_root(&self) -> impl Iterator<Item = StateIndex> + use<'a> {
        std::iter::once(ROOT).chain(self.active())
    }

    #[inline]
    pub(crate) fn leaves(&self) -> impl Iterator<Item = StateIndex> + Clone + use<'a> {
        let agent = *self;
        self.active().filter(move |&state| agent.is_leaf(state))
    }

    /// Whether an active state has no active child. A chooser may have none.
    #[inline]
    pub(crate) fn is_leaf(&self, state: StateIndex) -> bool {
        let own = self.chart().state(state);
        own.children.is_empty() || own.chooser.is_some() && self.active_child(state).is_none()
    }

    /// The active child of an active state; for a parallel one, the first.
    #[inline]
    pub(crate) fn active_child(&self, state: StateIndex) -> Option<StateIndex> {
        let lanes = &self.layout().state(state).lanes;
        let lane = lanes.start + usize::from(state != ROOT);
        (lane < lanes.end)
            .then(|| self.record.lane(0, lane))
            .flatten()
    }

    /// When an active state was entered.
    #[inline]
    pub(crate) fn entered(&self, state: StateIndex) -> Ticks {
        self.layout()
            .state(state)
            .entered
            .map_or(self.now, |slot| self.record.ticks(slot))
    }

    /// The time in an active state.
    #[inline]
    pub(crate) fn ticks_in(&self, state: StateIndex) -> Ticks {
        self.now - self.entered(state)
    }

    pub(crate) fn ticks_since(&self, state: StateIndex) -> Option<Ticks> {
        let left = self.record.ticks(self.layout().state(state).left?);
        (left != NEVER).then(|| self.now - left)
    }

    /// What is left of a timer; zero when it is not running.
    #[inline]
    pub(crate) fn timer_ticks(&self, timer: usize) -> Ticks {
        self.record
            .ticks(self.layout().timers[timer].deadline)
            .max(self.now)
            - self.now
    }

    /// The active states from the root, then the suspended ones.
    pub(crate) fn present(&self) -> impl Iterator<Item = StateIndex> + use<'a> {
        self.active_from_root()
            .chain(self.suspended().map(|kept| kept.0))
    }

    /// The time in a state that is active or suspended.
    pub(crate) fn ticks_present(&self, state: StateIndex) -> Ticks {
        let (layout, lane) = (self.layout(), self.layout().state(state).lanes.start);
        let keeper =
            (!self.is_active(state)).then(|| self.suspended().find(|kept| kept.0 == state));
        match keeper
            .flatten()
            .and_then(|(_, keeper)| layout.state(keeper).stack_slot)
        {
            Some(stack_slot) => self.record.lane_time(stack_slot, lane),
            None => self.ticks_in(state),
        }
    }

    /// The suspended states, each with the state that keeps it.
    pub(crate) fn suspended(&self) -> impl Iterator<Item = (StateIndex, StateIndex)> + use<'a> {
        let (layout, record) = (self.layout(), self.record);
        layout.keepers.iter().flat_map(move |&keeper| {
            let stack_slot = layout.state(keeper).stack_slot.into_iter();
            let kept =
                stack_slot.flat_map(move |stack_slot| record.states(stack_slot, 0..layout.lanes));
            kept.map(move |state| (state, keeper))
        })
    }

    #[inline]
    pub(crate) fn active_index(&self, state: impl Key<StateId>) -> Option<StateIndex> {
        let state = state.try_find(self.brain())? as StateIndex;
        self.is_active(state).then_some(state)
    }

    /// Its id.
    pub fn id(&self) -> AgentId {
        self.id
    }

    /// The brain that it runs.
    #[inline]
    pub fn brain(&self) -> &'a Brain {
        &self.board.brain
    }

    /// Whether this state is active.
    #[inline]
    pub fn is_in(&self, state: impl Key<StateId>) -> bool {
        self.active_index(state).is_some()
    }

    /// The active states in document order, parents before their children, without the root.
    pub fn active_states(&self) -> impl DoubleEndedIterator<Item = StateId> + Clone + use<'a> {
        let brain = self.brain();
        self.active().map(|state| brain.state_id(state))
    }

    /// The active states that have no active child, in document order.
    pub fn active_leaves(&self) -> impl Iterator<Item = StateId> + Clone + use<'a> {
        let brain = self.brain();
        self.leaves().map(|state| brain.state_id(state))
    }

    /// The first active leaf: without parallel regions, the only one. The root, while it is a
    /// chooser that has not picked.
    #[inline]
    pub fn leaf(&self) -> StateId {
        // Down the first children, whose lanes follow their parents'.
        let (chart, mut leaf) = (self.chart(), ROOT);
        for lane in 0..self.layout().lanes {
            match self.record.lane(0, lane) {
                Some(state) if chart.state(state).parent == leaf => leaf = state,
                _ => break,
            }
        }
        self.brain().state_id(leaf)
    }

    /// The states that an interrupt has put aside, to be returned to.
    pub fn suspended_states(&self) -> impl Iterator<Item = StateId> + use<'a> {
        let brain = self.brain();
        self.suspended().map(|(state, _)| brain.state_id(state))
    }

    /// The seconds since an active state was entered.
    #[inline]
    pub fn time_in(&self, state: impl Key<StateId>) -> Option<f64> {
        let state = self.active_index(state).filter(|&state| state != ROOT)?;
        Some(seconds(self.ticks_in(state)))
    }

    /// The seconds since a state was last left. `None` if it never was, or if the brain neither
    /// asks `since(state)` nor gives the state `track_exit = true`.
    pub fn time_since(&self, state: impl Key<StateId>) -> Option<f64> {
        self.ticks_since(state.try_find(self.brain())? as StateIndex)
            .map(seconds)
    }

    /// A variable's value.
    #[inline(always)]
    pub fn get(&self, var: impl Key<VarId>) -> Result<Value, Error> {
        Ok(self.board.get(self.id.row(), var.find(self.brain())?))
    }

    /// A param's value: the agent's own if it is tuned, or else its crowd's.
    pub fn param(&self, param: impl Key<ParamId>) -> Result<Value, Error> {
        Ok(self
            .board
            .param(self.id.row(), param.find(self.brain())?)
            .value)
    }

    /// The params that are tuned for this agent alone, with their values.
    pub fn tuned_params(&self) -> impl Iterator<Item = (ParamId, Value)> + use<'a> {
        let (names, row) = (self.brain().names(), self.id.row());
        let own = self
            .board
            .tuning
            .iter()
            .flat_map(move |tuning| tuning.params_of(row));
        own.map(|(param, own)| (ParamId(names.handle(NameKind::Param, param)), own.value))
    }

    /// The rate at which its clock runs. It starts as 1.
    #[inline]
    pub fn time_scale(&self) -> f32 {
        self.board.time_scale(self.id.row())
    }

    /// A timer, if it is running.
    pub fn timer(&self, timer: impl Key<TimerId>) -> Option<Countdown> {
        let timer = timer.try_find(self.brain())?;
        let slots = &self.layout().timers[timer];
        let remaining = self.timer_ticks(timer);
        let total = slots
            .total
            .map_or_else(|| self.length(slots.wait), |at| self.record.ticks(at));
        (remaining > 0).then(|| Countdown {
            total: total.max(remaining),
            remaining,
        })
    }

    /// Of an active state's `after` delays, the next to end; once all have, the last that did.
    pub fn delay(&self, state: impl Key<StateId>) -> Option<Countdown> {
        let state = self.chart().state(self.active_index(state)?);
        let delays = state
            .any
            .clone()
            .chain(state.go.clone())
            .filter_map(|t| self.countdown(t));
        delays.min_by_key(|delay| (delay.remaining == 0, delay.remaining, -delay.total))
    }

    /// The `after` delay of one transition, while its owner is active.
    pub fn transition_delay(&self, transition: impl Key<TransitionId>) -> Option<Countdown> {
        self.countdown(transition.try_find(self.brain())?)
    }

    fn countdown(&self, transition: usize) -> Option<Countdown> {
        let owner = self.chart().transitions[transition].owner;
        let total = self.length(self.layout().transitions[transition].after?);
        let remaining = || (total - self.ticks_in(owner)).max(0);
        self.is_active(owner).then(|| Countdown {
            total,
            remaining: remaining(),
        })
    }

    /// Whether any active state has this tag.
    pub fn has_tag(&self, tag: &str) -> bool {
        let tags = |state| &self.chart().state(state).tags;
        self.active_from_root().flat_map(tags).any(|own| own == tag)
    }

    /// The datum of this key, from the last active state in document order that has one. So a
    /// child's overrides its parent's.
    pub fn data(&self, key: &str) -> Option<&'a Datum> {
        let chart = self.chart();
        let mut data = self
            .active()
            .rev()
            .chain([ROOT])
            .flat_map(|state| &chart.state(state).data);
        data.find(|(own, _)| own == key).map(|(_, datum)| datum)
    }

    /// Whether it is in a top-level final state, where it stays and ignores everything.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.record
            .lane(0, 0)
            .is_some_and(|state| self.chart().state(state).is_final)
    }

    /// Whether its clock is stopped.
    #[inline]
    pub fn is_paused(&self) -> bool {
        self.paused
    }
}

impl fmt::Debug for Agent<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let leaves: Vec<&str> = self
            .active_leaves()
            .map(|leaf| self.brain().path(leaf))
            .collect();
        f.debug_struct("Agent")
            .field("id", &self.id)
            .field("leaves", &leaves)
            .finish()
    }
}
