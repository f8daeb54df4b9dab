//! The states that every agent has been in, so that one chosen later has a past.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use mobmind::{AgentId, Brain, Crowd, StateId, StateInfo, TransitionId, What};

/// The most moments that are kept, which take about 64 MiB.
const CAPACITY: usize = 2 << 20;

/// Restoring an agent logs nothing, so this many rows are looked at on each step regardless.
const ROWS_PER_PATROL: usize = 256;

/// What moved an agent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Transition(TransitionId),
    Goto,
    /// A chooser entered this child.
    Pick(StateId),
}

/// A change. A step with several transitions has a moment for each.
pub struct Moment {
    pub step: u64,
    pub cause: Option<Cause>,
    /// The active states once the step was over: none, if the agent was gone.
    pub states: Arc<[StateId]>,
}

/// How a state is shown on a timeline. This outlasts a reload that removes the state.
pub struct Stripe {
    /// The region that it lies in, or the root.
    pub lane: StateId,
    pub name: String,
    pub path: String,
    /// It has no single active child that would stand for it.
    pub is_shown: bool,
}

#[derive(Default)]
pub struct History {
    agents: HashMap<AgentId, Vec<Moment>>,
    moments: usize,
    span: Option<RangeInclusive<u64>>,
    /// The crowd's brain and time when it was last observed.
    last_seen: Option<(Brain, f64)>,
    next_patrol: usize,
    stripes: HashMap<StateId, Stripe>,
    lanes: Vec<StateId>,
    /// Each set of states is kept once.
    sets: HashSet<Arc<[StateId]>>,
    scratch: Vec<StateId>,
}

impl History {
    /// The steps that it knows of.
    pub fn span(&self) -> Option<RangeInclusive<u64>> {
        self.span.clone()
    }

    /// Whether it will forget its older half at the next step.
    pub fn is_full(&self) -> bool {
        self.moments >= CAPACITY
    }

    pub fn of(&self, agent: AgentId) -> &[Moment] {
        self.agents.get(&agent).map_or(&[], Vec::as_slice)
    }

    /// An agent's moments up to and including a step, and those after it.
    pub fn around(&self, agent: AgentId, step: u64) -> (&[Moment], &[Moment]) {
        let moments = self.of(agent);
        moments.split_at(moments.partition_point(|moment| moment.step <= step))
    }

    pub fn stripe(&self, state: StateId) -> Option<&Stripe> {
        self.stripes.get(&state)
    }

    /// The lanes of the newest brain.
    pub fn lanes(&self) -> &[StateId] {
        &self.lanes
    }

    pub fn observe(&mut self, crowd: &Crowd, step: u64) {
        if self.is_full() {
            self.forget_older_half();
        }
        let is_rewound = self.span().is_some_and(|span| step < *span.end());
        if is_rewound {
            self.forget(|moments| moments.retain(|moment| moment.step < step));
        }
        let first = self.span().map_or(step, |span| step.min(*span.start()));
        self.span = Some(first..=step);

        let seen = self
            .last_seen
            .replace((crowd.brain().clone(), crowd.time()));
        let seen = seen.filter(|(brain, _)| brain.is_same(crowd.brain()));
        if seen.is_none() {
            self.learn(crowd.brain());
        }
        self.read_log(crowd, step);
        if is_rewound || seen.is_none_or(|(_, time)| crowd.time() < time) {
            let known: Vec<AgentId> = self.agents.keys().copied().collect();
            for agent in known.into_iter().chain(crowd.agents()) {
                self.note(crowd, agent, step, None);
            }
        }
        for _ in 0..crowd.rows().min(ROWS_PER_PATROL) {
            self.next_patrol = (self.next_patrol + 1) % crowd.rows();
            if let Some(agent) = crowd.agent_at(self.next_patrol) {
                self.note(crowd, agent, step, None);
            }
        }
    }

    fn learn(&mut self, brain: &Brain) {
        let is_region = |state: &StateInfo<'_>| state.parent().is_none_or(StateInfo::is_parallel);
        self.lanes.clear();
        for state in std::iter::once(brain.root()).chain(brain.states()) {
            let region = std::iter::successors(Some(state), |state| state.parent()).find(is_region);
            let stripe = Stripe {
                lane: region.unwrap_or(state).id(),
                name: state.name().to_owned(),
                path: state.path().to_owned(),
                is_shown: state.is_leaf() || state.is_parallel(),
            };
            if is_region(&state) && (state.parent().is_some() || !state.is_parallel()) {
                self.lanes.push(state.id());
            }
            self.stripes.insert(state.id(), stripe);
        }
    }

    fn read_log(&mut self, crowd: &Crowd, step: u64) {
        let mut previous = None;
        // The agent whose entries are those of a transition or a goto.
        let mut moved: Option<(AgentId, Option<TransitionId>)> = None;
        for entry in crowd.log() {
            let own_move = moved.filter(|moved| moved.0 == entry.agent);
            moved = match entry.what {
                What::Transition(id) => Some((entry.agent, Some(id))),
                What::Goto => Some((entry.agent, None)),
                What::Exit(_) => None,
                _ => own_move,
            };
            let cause = match entry.what {
                What::Enter(state) if is_picked(crowd.brain(), state, own_move.map(|it| it.1)) => {
                    Some(Cause::Pick(state))
                }
                What::Transition(id) if moves(crowd.brain(), id) => Some(Cause::Transition(id)),
                What::Goto => Some(Cause::Goto),
                What::Transition(_) | What::Cue(_) => continue,
                _ if previous == Some(entry.agent) => continue,
                _ => None,
            };
            previous = Some(entry.agent);
            self.note(crowd, entry.agent, step, cause);
        }
    }

    fn note(&mut self, crowd: &Crowd, agent: AgentId, step: u64, cause: Option<Cause>) {
        self.scratch.clear();
        if let Ok(view) = crowd.agent(agent) {
            self.scratch.extend(view.active_states());
        }
        let moments = self.agents.entry(agent).or_default();
        let states = match moments.last_mut() {
            Some(last) if *last.states == *self.scratch => match (cause, last.cause) {
                (None, _) => return,
                (Some(_), None) if last.step == step => return last.cause = cause,
                _ => last.states.clone(),
            },
            _ => self.sets.get(&*self.scratch).cloned().unwrap_or_else(|| {
                let states: Arc<[StateId]> = self.scratch.as_slice().into();
                self.sets.insert(states.clone());
                // A brain of many regions may never be in the same states twice.
                self.moments += states.len() / 4;
                states
            }),
        };
        moments.push(Moment {
            step,
            cause,
            states,
        });
        self.moments += 1;
    }

    fn forget_older_half(&mut self) {
        let Some((first, last)) = self.span().map(RangeInclusive::into_inner) else {
            return;
        };
        let middle = first.midpoint(last);
        self.forget(|moments| {
            // The last of the old ones says where the agent stood, unless it was gone.
            let old = moments.partition_point(|moment| moment.step <= middle);
            let stood = old > 0 && !moments[old - 1].states.is_empty();
            moments.drain(..old - usize::from(stood));
            moments.shrink_to_fit();
        });
        self.span = Some(middle..=last);
    }

    fn forget(&mut self, trim: impl Fn(&mut Vec<Moment>)) {
        self.agents.retain(|_, moments| {
            trim(moments);
            !moments.is_empty()
        });
        self.sets.retain(|states| Arc::strong_count(states) > 1);
        let in_sets: usize = self.sets.iter().map(|states| states.len() / 4).sum();
        self.moments = in_sets + self.agents.values().map(Vec::len).sum::<usize>();
    }
}

/// Whether a chooser entered this state, rather than the move before it: a transition, or else a goto.
fn is_picked(brain: &Brain, state: StateId, before: Option<Option<TransitionId>>) -> bool {
    let leads_in = |transition| {
        let targets = brain
            .transition_info(transition)
            .into_iter()
            .flat_map(|info| info.targets());
        targets
            .flat_map(|target| std::iter::successors(Some(target), |it| it.parent()))
            .any(|it| it.id() == state)
    };
    let parent = brain.state_info(state).ok().and_then(StateInfo::parent);
    parent.is_some_and(|parent| parent.chooser().is_some())
        && before.is_none_or(|transition| transition.is_some_and(|it| !leads_in(it)))
}

/// A transition that only runs actions may be taken on every step, and would bury the others.
fn moves(brain: &Brain, transition: TransitionId) -> bool {
    let info = brain.transition_info(transition);
    info.is_ok_and(|info| info.is_return() || info.targets().next().is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forgetting_the_older_half_keeps_where_the_living_stood() {
        let text = "[state.a]\ngo = [{ to = \"b\", after = \"2s\" }]\n[state.b]";
        let mut crowd = Crowd::new(&Brain::from_toml(text).unwrap());
        let (stays, goes) = (crowd.spawn().unwrap(), crowd.spawn().unwrap());
        let mut history = History::default();
        for step in 0..=10 {
            if step == 3 {
                crowd.despawn(goes).unwrap();
            }
            if step == 10 {
                history.moments = CAPACITY;
            }
            history.observe(&crowd, step);
            crowd.clear_log();
            crowd.step(1.0).unwrap();
        }
        assert_eq!(history.span(), Some(4..=10));
        assert!(history.of(goes).is_empty());
        let [only] = history.of(stays) else {
            panic!("one moment is left");
        };
        assert_eq!((only.step, crowd.brain().path(only.states[0])), (2, "b"));
        assert_eq!(history.moments, 1);
    }
}
