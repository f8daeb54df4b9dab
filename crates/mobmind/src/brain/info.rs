//! Read-only views of a brain's parts, for tools and bindings.

use super::{Brain, Key, SignalInfo, ValueInfo};
use crate::chart::{Action, Destination, ROOT, Schedule, State, StateIndex, Target, Transition};
use crate::error::{Error, NameKind};
use crate::ids::{CueId, EventId, ParamId, RawHandle, StateId, TimerId, TransitionId, VarId};
use crate::value::Datum;

impl Brain {
    /// The state that holds all others. It is always active, and has no name.
    pub fn root(&self) -> StateInfo<'_> {
        StateInfo {
            brain: self,
            index: ROOT,
        }
    }

    /// All states but the root, in document order.
    pub fn states(&self) -> impl ExactSizeIterator<Item = StateInfo<'_>> + Clone {
        (1..self.chart().state(ROOT).end).map(|index| StateInfo { brain: self, index })
    }

    /// Describes one state.
    pub fn state_info(&self, state: impl Key<StateId>) -> Result<StateInfo<'_>, Error> {
        Ok(StateInfo {
            brain: self,
            index: self.state_index(state)?,
        })
    }

    /// All transitions, in the order of their handles' indices.
    pub fn transitions(&self) -> impl ExactSizeIterator<Item = TransitionInfo<'_>> + Clone {
        (0..self.chart().transitions.len()).map(|index| TransitionInfo { brain: self, index })
    }

    /// Describes one transition.
    pub fn transition_info(
        &self,
        transition: impl Key<TransitionId>,
    ) -> Result<TransitionInfo<'_>, Error> {
        Ok(TransitionInfo {
            brain: self,
            index: transition.find(self)?,
        })
    }

    /// All variables, in the order of their handles' indices.
    pub fn vars(&self) -> impl ExactSizeIterator<Item = ValueInfo<'_, VarId>> + Clone {
        self.tagged(NameKind::Variable, &self.chart().vars)
            .map(|(handle, declared)| ValueInfo {
                id: VarId(handle),
                declared,
            })
    }

    /// Describes one variable.
    pub fn var_info(&self, var: impl Key<VarId>) -> Result<ValueInfo<'_, VarId>, Error> {
        let id = self.var_id(var)?;
        Ok(ValueInfo {
            id,
            declared: &self.chart().vars[id.index()],
        })
    }

    /// Describes one param.
    pub fn param_info(&self, param: impl Key<ParamId>) -> Result<ValueInfo<'_, ParamId>, Error> {
        let id = self.param(param)?;
        Ok(ValueInfo {
            id,
            declared: &self.chart().params[id.index()],
        })
    }

    /// All params, in the order of their handles' indices.
    pub fn params(&self) -> impl ExactSizeIterator<Item = ValueInfo<'_, ParamId>> + Clone {
        self.tagged(NameKind::Param, &self.chart().params)
            .map(|(handle, declared)| ValueInfo {
                id: ParamId(handle),
                declared,
            })
    }

    /// All timers, in the order of their handles' indices.
    pub fn timers(&self) -> impl ExactSizeIterator<Item = TimerInfo<'_>> + Clone {
        self.tagged(NameKind::Timer, &self.chart().timers)
            .map(|(handle, timer)| TimerInfo {
                id: TimerId(handle),
                name: &timer.name,
                duration: &timer.duration.text,
            })
    }

    /// All events, in the order of their handles' indices.
    pub fn events(&self) -> impl ExactSizeIterator<Item = SignalInfo<'_, EventId>> + Clone {
        self.tagged(NameKind::Event, &self.chart().events)
            .map(|(handle, declared)| SignalInfo {
                id: EventId(handle),
                declared,
            })
    }

    /// All cues, in the order of their handles' indices.
    pub fn cues(&self) -> impl ExactSizeIterator<Item = SignalInfo<'_, CueId>> + Clone {
        self.tagged(NameKind::Cue, &self.chart().cues)
            .map(|(handle, declared)| SignalInfo {
                id: CueId(handle),
                declared,
            })
    }

    fn tagged<'a, T>(
        &'a self,
        kind: NameKind,
        items: &'a [T],
    ) -> impl ExactSizeIterator<Item = (RawHandle, &'a T)> + Clone {
        items
            .iter()
            .enumerate()
            .map(move |(index, item)| (self.names().handle(kind, index), item))
    }
}

/// Describes a state.
#[derive(Clone, Copy, Debug)]
pub struct StateInfo<'a> {
    pub(super) brain: &'a Brain,
    pub(super) index: StateIndex,
}

impl<'a> StateInfo<'a> {
    pub(super) fn state(self) -> &'a State {
        self.brain.chart().state(self.index)
    }

    fn other(self, index: StateIndex) -> Self {
        Self { index, ..self }
    }

    /// Its handle.
    pub fn id(self) -> StateId {
        self.brain.state_id(self.index)
    }

    /// Its own name, without its ancestors'.
    pub fn name(self) -> &'a str {
        &self.state().name
    }

    /// Its full dotted path; in SCXML, its `id`.
    pub fn path(self) -> &'a str {
        &self.state().path
    }

    /// The state that holds it: the root for a top-level state, and none for the root.
    pub fn parent(self) -> Option<Self> {
        (self.index != ROOT).then(|| self.other(self.state().parent))
    }

    /// The states directly inside it, in document order.
    pub fn children(self) -> impl ExactSizeIterator<Item = StateInfo<'a>> + Clone {
        self.state()
            .children
            .iter()
            .map(move |&child| self.other(child))
    }

    /// The child that it enters by default. None for a leaf, a chooser or a parallel state.
    pub fn initial(self) -> Option<Self> {
        let chart = self.brain.chart();
        let named = chart.target_state(*self.state().initial.first()?);
        Some(self.other(match named == self.index {
            true => *self.state().children.first()?,
            false => chart.child_towards(self.index, named),
        }))
    }

    /// Whether it has no children.
    pub fn is_leaf(self) -> bool {
        self.state().children.is_empty()
    }

    /// Whether all its children are active together.
    pub fn is_parallel(self) -> bool {
        self.state().parallel
    }

    /// Whether entering it finishes its parent.
    pub fn is_final(self) -> bool {
        self.state().is_final
    }

    /// Whether it is marked as entered by the host.
    pub fn is_host_entered(self) -> bool {
        self.state().host_entered
    }

    /// Its `lock`, as written: a duration, or `true`.
    pub fn lock(self) -> Option<&'a str> {
        let timed = self.state().lock.as_ref().map(|lock| lock.text.as_str());
        timed.or(self.state().is_locked.then_some("true"))
    }

    /// The transitions that it owns: its `any`, then its `go`.
    pub fn transitions(self) -> impl Iterator<Item = TransitionInfo<'a>> + Clone {
        let owned = self.state().any.clone().chain(self.state().go.clone());
        owned.map(move |index| TransitionInfo {
            brain: self.brain,
            index,
        })
    }

    /// Its own tags.
    pub fn tags(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        self.state().tags.iter().map(String::as_str)
    }

    /// Its own data, by key.
    pub fn data(self) -> impl ExactSizeIterator<Item = (&'a str, &'a Datum)> + Clone {
        self.state()
            .data
            .iter()
            .map(|(key, datum)| (key.as_str(), datum))
    }

    /// Its `enter` actions, as written.
    pub fn enter_actions(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        texts(&self.state().enter)
    }

    /// Its `exit` actions, as written.
    pub fn exit_actions(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        texts(&self.state().exit)
    }

    /// Its `at` and `every` entries, for people to read: `every 0.5s: emit(look)`.
    pub fn timed_actions(self) -> impl ExactSizeIterator<Item = String> + Clone {
        self.state().timed.iter().map(|timed| {
            let word = if timed.schedule == Schedule::Once {
                "at"
            } else {
                "every"
            };
            let actions = texts(&timed.actions).collect::<Vec<_>>().join(", ");
            format!("{word} {}: {actions}", timed.duration.text)
        })
    }
}

fn texts(actions: &[Action]) -> impl ExactSizeIterator<Item = &str> + Clone {
    actions.iter().map(|action| action.text.as_str())
}

/// Describes a transition.
#[derive(Clone, Copy, Debug)]
pub struct TransitionInfo<'a> {
    brain: &'a Brain,
    index: usize,
}

impl<'a> TransitionInfo<'a> {
    fn transition(self) -> &'a Transition {
        &self.brain.chart().transitions[self.index]
    }

    /// Its handle.
    pub fn id(self) -> TransitionId {
        self.brain.transition_id(self.index)
    }

    /// The state that it is written on, which may be the root.
    pub fn owner(self) -> StateInfo<'a> {
        StateInfo {
            brain: self.brain,
            index: self.transition().owner,
        }
    }

    /// The states that it can lead to. For a `return`, its fallback.
    pub fn targets(self) -> impl Iterator<Item = StateInfo<'a>> {
        self.transition().targets().map(move |target| StateInfo {
            brain: self.brain,
            index: self.brain.chart().target_state(target),
        })
    }

    /// The weight or score of each of its [`targets`](Self::targets) as written, if it has any.
    pub fn weights(self) -> impl Iterator<Item = &'a str> {
        self.transition()
            .options()
            .iter()
            .map(|candidate| candidate.weight.text.as_str())
    }

    /// The `when` of each option of its `pick` or `best`, as written.
    pub fn option_conditions(self) -> impl Iterator<Item = Option<&'a str>> {
        self.transition()
            .options()
            .iter()
            .map(|option| Some(option.when.as_ref()?.text.as_str()))
    }

    /// Whether it is an entry of `any`, not of `go`.
    pub fn is_interrupt(self) -> bool {
        self.transition().interrupt
    }

    /// Whether it returns to suspended states.
    pub fn is_return(self) -> bool {
        matches!(self.transition().destination, Destination::Return { .. })
    }

    /// Its `do` actions, as written.
    pub fn actions(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        texts(&self.transition().actions)
    }

    /// What sets it off and how it moves, for people to read: `on hit, when hp < 2, force`.
    pub fn label(self) -> String {
        let transition = self.transition();
        let mut parts = Vec::new();
        parts.extend((!transition.on.is_empty()).then(|| format!("on {}", transition.on_text)));
        parts.extend(
            transition
                .done
                .then(|| if transition.failed { "failed" } else { "done" }.to_owned()),
        );
        parts.extend(
            transition
                .after
                .as_ref()
                .map(|after| format!("after {}", after.text)),
        );
        parts.extend(
            transition
                .when
                .as_ref()
                .map(|when| format!("when {}", when.text)),
        );
        parts.extend(
            transition
                .held
                .as_ref()
                .map(|held| format!("held {}", held.text)),
        );
        parts.extend(
            transition
                .chance
                .as_ref()
                .map(|chance| format!("chance {}", chance.text)),
        );
        let manners = [
            (transition.instant && !transition.done, "instant"),
            (transition.force, "force"),
            (transition.suspend, "suspend"),
            (self.is_return(), "return"),
            (
                matches!(transition.destination, Destination::Pick(_)),
                "pick",
            ),
            (
                matches!(transition.destination, Destination::Best(_)),
                "best",
            ),
            (
                transition
                    .targets()
                    .any(|target| !matches!(target, Target::State(_))),
                "resume",
            ),
        ];
        parts.extend(
            manners
                .iter()
                .filter(|manner| manner.0)
                .map(|manner| manner.1.to_owned()),
        );
        parts.extend(transition.max_run.map(|most| format!("max_run {most}")));
        if parts.is_empty() {
            "always".to_owned()
        } else {
            parts.join(", ")
        }
    }
}

/// Describes a timer.
#[derive(Clone, Copy, Debug)]
pub struct TimerInfo<'a> {
    id: TimerId,
    name: &'a str,
    duration: &'a str,
}

impl<'a> TimerInfo<'a> {
    /// Its handle.
    pub fn id(self) -> TimerId {
        self.id
    }

    /// Its name.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// Its length, as written.
    pub fn duration(self) -> &'a str {
        self.duration
    }
}
