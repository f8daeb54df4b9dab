//! Choosing transitions. Nothing here changes the agent.

use super::options::best;
use super::rng::Roll;
use super::{Event, Scope, Shut};
use crate::agent::{Agent, Slots};
use crate::chart::{
    Destination, Dialect, INSTANT_BIT, POLL_BIT, ROOT, StateIndex, Target, Transition, event_bit,
};
use crate::time::Ticks;

/// The kind of transition that a choice sees.
#[derive(Clone, Copy)]
pub(crate) enum Trigger<'a> {
    Poll,
    Instant,
    Event(Event<'a>),
}

impl<'a> Trigger<'a> {
    /// Its bit among [`Transition::trigger_bits`].
    #[inline]
    fn bit(self) -> u64 {
        match self {
            Self::Poll => POLL_BIT,
            Self::Instant => INSTANT_BIT,
            Self::Event(event) => event_bit(event.index),
        }
    }

    #[inline]
    pub fn sees(self, transition: &Transition) -> bool {
        match self {
            Self::Poll => transition.on.is_empty(),
            Self::Instant => transition.instant,
            Self::Event(event) => transition.on.binary_search(&event.index).is_ok(),
        }
    }

    #[inline]
    pub fn event(self) -> Option<Event<'a>> {
        match self {
            Self::Event(event) => Some(event),
            Self::Poll | Self::Instant => None,
        }
    }
}

/// Why a transition of an active state is not enabled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// Its `after` has this long to go.
    Waiting(Ticks),
    /// Its owner has not finished, or that has been answered.
    NotFinished,
    /// Its `when` is false.
    Condition,
    /// Its `when` has not held for long enough.
    NotHeld,
    /// No weight or score is above zero.
    NoCandidate,
    /// This target is active. An interrupt then also holds off the later entries of its `any`.
    AlreadyThere(StateIndex),
    /// It would leave this locked state.
    Locked(StateIndex),
    /// It would suspend states in order to enter this one, which is itself suspended.
    Suspended(StateIndex),
    /// All else holds, but its `chance` has failed.
    Unlucky,
    /// It would enter this state, whose gate is shut.
    Shut(StateIndex, Shut),
    /// All else holds, but the agent lacks the token that this state claims.
    NoToken(StateIndex),
}

/// Where a move leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Goal {
    Stay,
    One(Target),
    /// All the targets of its transition.
    Several,
    /// What this state keeps suspended.
    Return(StateIndex),
}

/// An enabled transition, or the host's `goto`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub transition: Option<usize>,
    pub owner: StateIndex,
    /// The time that the owner had reached.
    pub time: Ticks,
    pub goal: Goal,
    /// The outermost state that it leaves, whose parent is the domain. None with `Goal::Stay`.
    pub leaves: Option<StateIndex>,
    /// The state in whose keeping it suspends what it leaves.
    pub keeper: Option<StateIndex>,
}

/// The outcome of a choice, in buffers that can be reused.
#[derive(Clone, Debug, Default)]
pub(crate) struct Choice {
    pub kept: Vec<Move>,
    /// The ancestors of the leaf at hand that an earlier leaf's search reached. Going on from one
    /// of them could only find the same transition again.
    pub(super) searched: Vec<StateIndex>,
    pub notes: Notes,
}

/// What a choice came across that the agent must act on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    /// A `chance` was rolled and failed.
    pub is_unlucky: bool,
    /// The transitions that lack only a token.
    pub wishes: Vec<usize>,
}

impl Notes {
    #[inline]
    fn clear(&mut self) {
        self.is_unlucky = false;
        self.wishes.clear();
    }

    #[inline]
    fn add(&mut self, transition: usize, obstacle: Obstacle) {
        if let Obstacle::NoToken(_) = obstacle {
            self.wishes.push(transition);
        }
        self.is_unlucky |= obstacle == Obstacle::Unlucky;
    }
}

impl Agent<'_> {
    /// Fills `choice.kept` with the transitions to take together: interrupts first.
    pub(crate) fn choose(&self, trigger: Trigger<'_>, choice: &mut Choice) {
        let Choice {
            kept,
            searched,
            notes,
        } = choice;
        kept.clear();
        notes.clear();
        let (layout, bit) = (self.layout(), trigger.bit());
        if layout.any_triggers & bit != 0 {
            self.choose_interrupts(trigger, kept, notes);
        }
        let interrupts = kept.len();
        searched.clear();
        // The end of the states that the kept `go`s leave. A move beyond it has no rival.
        let mut furthest = ROOT;
        for lane in 0..layout.lanes {
            // A chooser, which the root may be, counts as a leaf while it has no child.
            let leaf = match self.record.lane(0, lane) {
                Some(state) => state,
                None if lane == 0 => ROOT,
                None => continue,
            };
            if layout.state(leaf).go_triggers & bit == 0
                || layout.has_choosers && !self.is_leaf(leaf)
            {
                continue;
            }
            if let Some(found) = self.first_go(leaf, trigger, searched, notes)
                && !kept[..interrupts]
                    .iter()
                    .any(|interrupt| self.preempts(interrupt, &found))
            {
                match found.leaves {
                    Some(left) if left < furthest => self.keep_go(found, kept, interrupts),
                    _ => kept.push(found),
                }
                furthest = furthest.max(
                    found
                        .leaves
                        .map_or(ROOT, |left| self.chart().state(left).end),
                );
            }
        }
    }

    fn choose_interrupts(&self, trigger: Trigger<'_>, kept: &mut Vec<Move>, notes: &mut Notes) {
        for state in self.active_from_root() {
            if self.layout().state(state).any_triggers & trigger.bit() != 0
                && let Some(found) = self.first_interrupt(state, trigger, notes)
                && !kept
                    .iter()
                    .any(|interrupt| self.preempts(interrupt, &found))
            {
                kept.push(found);
            }
        }
    }

    #[inline]
    fn first_interrupt(
        &self,
        state: StateIndex,
        trigger: Trigger<'_>,
        notes: &mut Notes,
    ) -> Option<Move> {
        for transition in self.chart().state(state).any.clone() {
            if trigger.sees(&self.chart().transitions[transition]) {
                match self.consider(transition, trigger.event()) {
                    Ok(found) => return Some(found),
                    Err(Obstacle::AlreadyThere(_)) => return None,
                    Err(obstacle) => notes.add(transition, obstacle),
                }
            }
        }
        None
    }

    #[inline]
    fn first_go(
        &self,
        leaf: StateIndex,
        trigger: Trigger<'_>,
        searched: &mut Vec<StateIndex>,
        notes: &mut Notes,
    ) -> Option<Move> {
        let chart = self.chart();
        if !searched.is_empty() {
            searched.retain(|&state| chart.contains(state, leaf));
        }
        for state in chart.lineage(leaf) {
            let go = chart.state(state).go.clone();
            if state != leaf && !go.is_empty() {
                if searched.contains(&state) {
                    return None;
                }
                searched.push(state);
            }
            for transition in go.filter(|&go| trigger.sees(&chart.transitions[go])) {
                match self.consider(transition, trigger.event()) {
                    Ok(found) => return Some(found),
                    Err(obstacle) => notes.add(transition, obstacle),
                }
            }
        }
        None
    }

    /// Whether a kept interrupt exits the owner of `other`, or any state that `other` would.
    pub(crate) fn preempts(&self, interrupt: &Move, other: &Move) -> bool {
        interrupt
            .leaves
            .is_some_and(|left| self.chart().contains(left, other.owner))
            || self.overlap(interrupt, other)
    }

    fn overlap(&self, one: &Move, other: &Move) -> bool {
        let chart = self.chart();
        (one.leaves.zip(other.leaves))
            .is_some_and(|(one, other)| chart.contains(one, other) || chart.contains(other, one))
    }

    #[inline]
    fn keep_go(&self, found: Move, kept: &mut Vec<Move>, interrupts: usize) {
        let mut rivals = kept[interrupts..]
            .iter()
            .filter(|go| self.overlap(go, &found))
            .peekable();
        if rivals.peek().is_some() {
            if !rivals.all(|rival| self.chart().is_inside(found.owner, rival.owner)) {
                return;
            }
            kept.retain(|go| !self.overlap(go, &found));
        }
        kept.push(found);
    }

    /// The move that a transition of an active state would make, or what stops it.
    #[inline]
    pub(crate) fn consider(
        &self,
        index: usize,
        event: Option<Event<'_>>,
    ) -> Result<Move, Obstacle> {
        let transition = &self.chart().transitions[index];
        let owner = transition.owner;
        if let Some(end) = self.after_ends(index, owner).filter(|&end| end > self.now) {
            return Err(Obstacle::Waiting(end - self.now));
        }
        if transition.done && !self.awaits_answer(transition) {
            return Err(Obstacle::NotFinished);
        }
        let scope = Scope {
            time: self.ticks_in(owner),
            event,
        };
        if transition
            .when
            .as_ref()
            .is_some_and(|when| !self.holds(&when.root, scope))
        {
            return Err(Obstacle::Condition);
        }
        if self.held_ends(index).is_some_and(|end| end > self.now) {
            return Err(Obstacle::NotHeld);
        }
        let found = self.route(index, scope)?;
        match &transition.chance {
            Some(chance) if !self.is_lucky(Roll::Chance(index), self.eval(&chance.root, scope)) => {
                Err(Obstacle::Unlucky)
            }
            _ => Ok(found),
        }
    }

    /// The move that a transition makes once its triggers hold.
    pub(crate) fn route(&self, index: usize, scope: Scope<'_>) -> Result<Move, Obstacle> {
        let chart = self.chart();
        let transition = &chart.transitions[index];
        let goal = self.goal(index, scope)?;
        let leaves = match goal {
            Goal::Stay => None,
            Goal::Return(keeper) => self
                .first_kept(keeper)
                .and_then(|first| self.active_child(chart.state(first).parent)),
            Goal::One(target) if chart.dialect == Dialect::Native => {
                let target = chart.target_state(target);
                if self.is_already_at(transition, target) {
                    return Err(Obstacle::AlreadyThere(target));
                }
                if let Some(shut) = self
                    .layout()
                    .has_gates
                    .then(|| self.shut_on_way(transition, target))
                    .flatten()
                {
                    return Err(shut);
                }
                self.left_for(self.native_domain(transition, target), target)
            }
            Goal::One(_) | Goal::Several => self.active_child(self.scxml_domain(transition)),
        };
        if let Some(locked) = leaves
            .filter(|_| !transition.force)
            .and_then(|top| self.locked(top, transition.owner))
        {
            return Err(Obstacle::Locked(locked));
        }
        let keeper = match (goal, leaves) {
            (Goal::One(target), Some(top)) if transition.suspend => {
                self.keeper_for(chart.target_state(target), top)?
            }
            _ => None,
        };
        if let Goal::One(target) = goal
            && let Some((_, claim)) = self.closed_claim(transition, chart.target_state(target))
        {
            return Err(Obstacle::NoToken(claim));
        }
        let (owner, time) = (transition.owner, scope.time);
        Ok(Move {
            transition: Some(index),
            owner,
            time,
            goal,
            leaves,
            keeper,
        })
    }

    /// The move that a transition of a native brain makes if it is enabled and leads to this target,
    /// given that it suspends nothing.
    pub(crate) fn move_towards(&self, index: usize, target: Target) -> Move {
        let transition = &self.chart().transitions[index];
        let state = self.chart().target_state(target);
        Move {
            transition: Some(index),
            owner: transition.owner,
            time: 0,
            goal: Goal::One(target),
            leaves: self.left_for(self.native_domain(transition, state), state),
            keeper: None,
        }
    }

    /// The host's move to a state, the short way.
    pub(crate) fn short_move(&self, target: StateIndex) -> Move {
        Move {
            transition: None,
            owner: ROOT,
            time: 0,
            goal: Goal::One(Target::State(target)),
            leaves: self.left_for(self.nearest_active_above(target), target),
            keeper: None,
        }
    }

    fn goal(&self, index: usize, scope: Scope<'_>) -> Result<Goal, Obstacle> {
        let transition = &self.chart().transitions[index];
        let chosen = match &transition.destination {
            Destination::Stay => return Ok(Goal::Stay),
            Destination::To(targets) if targets.len() > 1 => return Ok(Goal::Several),
            Destination::To(targets) => targets.first().copied(),
            Destination::Return { keeper, .. } if self.first_kept(*keeper).is_some() => {
                return Ok(Goal::Return(*keeper));
            }
            Destination::Return { otherwise, .. } => Some(*otherwise),
            Destination::Best(candidates) => best(self.open_options(transition, candidates, scope)),
            // A standing condition must not roll again on every step until it gets another state.
            Destination::Pick(candidates) => (transition.targets())
                .find(|&target| self.is_already_at(transition, self.chart().target_state(target)))
                .or_else(|| {
                    let streak = transition
                        .max_run
                        .zip(self.layout().transitions[index].streak);
                    self.pick(
                        self.open_options(transition, candidates, scope),
                        streak,
                        Roll::Pick(index),
                    )
                }),
        };
        chosen.map(Goal::One).ok_or_else(|| {
            self.refused_option(transition, scope)
                .map_or(Obstacle::NoCandidate, Obstacle::NoToken)
        })
    }

    #[inline]
    pub(super) fn is_already_at(&self, transition: &Transition, target: StateIndex) -> bool {
        transition.yields_to_active(self.chart(), target) && self.is_active(target)
    }

    fn nearest_active_above(&self, target: StateIndex) -> StateIndex {
        self.chart()
            .lineage(target)
            .skip(1)
            .find(|&state| self.is_active(state))
            .unwrap_or(ROOT)
    }

    #[inline]
    pub(super) fn native_domain(&self, transition: &Transition, target: StateIndex) -> StateIndex {
        let chart = self.chart();
        if transition.interrupt {
            return self.nearest_active_above(target);
        }
        let mut candidates = chart
            .lineage(transition.owner)
            .skip(usize::from(transition.reenter));
        candidates
            .find(|&state| chart.is_inside(target, state))
            .unwrap_or(ROOT)
    }

    fn scxml_domain(&self, transition: &Transition) -> StateIndex {
        let chart = self.chart();
        let (mut first, mut last) = (StateIndex::MAX, ROOT);
        for target in transition.targets() {
            let mut widen = |state| (first, last) = (first.min(state), last.max(state));
            self.resolve(target, &mut widen, &mut |_| {});
        }
        let mut candidates = chart
            .lineage(transition.owner)
            .skip(usize::from(transition.reenter));
        let holds_all = |&state: &StateIndex| {
            !chart.state(state).parallel
                && chart.is_inside(first, state)
                && chart.is_inside(last, state)
        };
        candidates.find(holds_all).unwrap_or(ROOT)
    }

    /// The outermost state that is left on the way from a domain to a target.
    #[inline]
    fn left_for(&self, domain: StateIndex, target: StateIndex) -> Option<StateIndex> {
        match self.chart().state(domain).parallel {
            true => Some(self.chart().child_towards(domain, target)),
            // Under a chooser without a child, the first stands in for what is left, so that two
            // moves into it still conflict.
            false => self
                .active_child(domain)
                .or_else(|| self.chart().state(domain).children.first().copied()),
        }
    }

    /// A state in or below `top` whose lock holds off a transition of `owner`.
    #[inline]
    fn locked(&self, top: StateIndex, owner: StateIndex) -> Option<StateIndex> {
        let layout = self.layout();
        let lanes = layout.has_locks.then(|| layout.state(top).lanes.clone())?;
        self.record.states(0, lanes).find(|&state| {
            self.lock_left(state) > 0
                || self.chart().state(state).is_locked && !self.chart().contains(state, owner)
        })
    }

    /// Whether the active owner of a `done` or `failed` transition has ended that way, and no such
    /// transition has been taken for it.
    pub(crate) fn awaits_answer(&self, transition: &Transition) -> bool {
        let answered = self.layout().state(transition.owner).answered;
        answered.is_some_and(|slot| self.record[slot] == 0)
            && self
                .outcome(transition.owner)
                .is_some_and(|has_succeeded| !(transition.failed && has_succeeded))
    }
}
