//! A checked brain as plain tables, with every name resolved to an index.
//!
//! Every reader produces a [`Chart`]; the rules, the checks and the pictures all read one.

pub(crate) mod expr;
mod sense;
mod steps;
mod variable;

use std::ops::Range;

use crate::time::Ticks;
use crate::value::Datum;
use expr::{Formula, Operator};
pub(crate) use sense::{Figure, Sense};
pub(crate) use steps::{Chooser, Gate, MAX_STEPS, Order, Step, StepKind, StepList, Token};
pub(crate) use variable::Variable;

/// A position in [`Chart::states`], which is in document order.
pub(crate) type StateIndex = u16;

pub(crate) const ROOT: StateIndex = 0;

/// The most states in a brain, the root aside.
pub(crate) const MAX_STATES: usize = 50_000;

/// The most transitions in a brain.
pub(crate) const MAX_TRANSITIONS: usize = 200_000;

/// The most variables in a brain; likewise params, timers, cues and events.
pub(crate) const MAX_NAMES: usize = 100_000;

/// The most fields in a payload.
pub(crate) const MAX_FIELDS: usize = 8;

/// Bytes of one of [`Chart::sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub source: u32,
    pub start: u32,
    pub end: u32,
}

/// A decoded file that a chart was read from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

/// Whose rules apply where ours and the W3C's differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Dialect {
    #[default]
    Native,
    Scxml,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Chart {
    /// What messages call this brain: `charger` for `brains/charger.brain.toml`.
    pub name: String,
    pub dialect: Dialect,
    /// The main file, then those that it includes.
    pub sources: Vec<Source>,
    /// The root, then all states in document order. The root has at least one child.
    pub states: Vec<State>,
    pub transitions: Vec<Transition>,
    pub vars: Vec<Variable>,
    pub params: Vec<Variable>,
    pub timers: Vec<Timer>,
    pub events: Vec<Signal>,
    pub cues: Vec<Signal>,
    pub histories: Vec<History>,
    pub sends: Vec<DelayedSend>,
    /// The variables that keep SCXML's latest event, each with its field; none for its name.
    pub event_vars: Vec<(usize, Option<String>)>,
    pub buffers: Vec<Buffer>,
    /// The tags that expressions ask about.
    pub tags: Vec<Tag>,
    pub has_random_actions: bool,
    pub has_tells: bool,
    /// Each state's tree of steps, in document order.
    pub steps: Vec<Step>,
    pub tasks: Vec<Signal>,
    pub tokens: Vec<Token>,
    pub senses: Vec<Sense>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    pub name: String,
    /// What the log prints: the full dotted path, or SCXML's `id`. Empty for the root.
    pub path: String,
    /// Full paths that this state had in earlier versions of the brain.
    pub former_paths: Vec<String>,
    pub span: Span,
    /// The root is its own parent.
    pub parent: StateIndex,
    /// One past the last descendant.
    pub end: StateIndex,
    pub children: Vec<StateIndex>,
    pub parallel: bool,
    /// A leaf without transitions or timed actions, whose parent is not parallel.
    pub is_final: bool,
    /// What a state with children that is not parallel enters by default; empty only for a chooser.
    /// Only SCXML has several, deeper ones, or a history.
    pub initial: Vec<Target>,
    /// The actions of SCXML's `<initial>`, run after `enter` when `initial` is used.
    pub initial_actions: Vec<Action>,
    pub enter: Vec<Action>,
    pub exit: Vec<Action>,
    /// The `at` entries, earliest first, then the `every` entries.
    pub timed: Vec<Timed>,
    /// Indices into [`Chart::transitions`].
    pub any: Range<usize>,
    pub go: Range<usize>,
    /// For this long after entry, only a forced transition may exit or suspend this state.
    pub lock: Option<Duration>,
    /// `lock = true`: while it is active, only its own transitions and forced ones may leave it.
    pub is_locked: bool,
    pub steps: Option<StepList>,
    pub gate: Gate,
    pub chooser: Option<Chooser>,
    /// As the child of a chooser: its weight or score, and how likely it is to be entered when picked.
    pub weight: Option<Formula>,
    pub chance: Option<Formula>,
    /// Whether agents note when they last left this state.
    pub track_exit: bool,
    /// SCXML's `done.state.ID`, raised when this state finishes.
    pub done_event: Option<usize>,
    pub tags: Vec<String>,
    pub data: Vec<(String, Datum)>,
    /// The host enters this state, so no transition needs to.
    pub host_entered: bool,
    /// Design warnings that are silenced in and below this state.
    pub allow: Vec<(String, Span)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Transition {
    pub owner: StateIndex,
    pub span: Span,
    /// An entry of `any`, not of `go`.
    pub interrupt: bool,
    pub destination: Destination,
    /// Sorted indices into [`Chart::events`], with SCXML's prefixes expanded. Empty when polled.
    pub on: Vec<usize>,
    /// The events as written, for people to read.
    pub on_text: String,
    pub when: Option<Formula>,
    pub after: Option<Duration>,
    /// `when` must have held on every step for this long.
    pub held: Option<Duration>,
    /// How likely it is to be enabled when all else holds.
    pub chance: Option<Formula>,
    /// How often in a row a `pick` may choose the same target.
    pub max_run: Option<u32>,
    /// Enabled once each time that the owner finishes. Always `instant` too.
    pub done: bool,
    /// Only when the owner has failed. Always `done` too.
    pub failed: bool,
    pub actions: Vec<Action>,
    pub instant: bool,
    /// In SCXML: the transition is external.
    pub reenter: bool,
    /// Does not wait for locks.
    pub force: bool,
    /// Suspends the states that it leaves, in its target's keeping. Only with one fixed target.
    pub suspend: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Destination {
    /// Only runs its actions.
    #[default]
    Stay,
    /// Exactly one, except in SCXML.
    To(Vec<Target>),
    /// One at random, in proportion to the weights above zero. With none, it is not enabled.
    Pick(Vec<Candidate>),
    /// The first with the highest score above zero. With none, it is not enabled.
    Best(Vec<Candidate>),
    /// Back to what `keeper` suspended, or to `otherwise` if it keeps nothing. `keeper` is the
    /// nearest target of a suspending transition, from the owner upwards.
    Return {
        keeper: StateIndex,
        otherwise: Target,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub target: Target,
    pub weight: Formula,
    /// It is left out while this is false.
    pub when: Option<Formula>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "scxml"), expect(dead_code))]
pub(crate) enum Target {
    /// Never the root.
    State(StateIndex),
    Resume {
        state: StateIndex,
        deep: bool,
    },
    /// An index into [`Chart::histories`].
    History(usize),
}

/// SCXML's `<history>`.
#[derive(Clone, Debug)]
pub(crate) struct History {
    pub parent: StateIndex,
    pub deep: bool,
    /// Descendants of `parent`, entered if it was never left. If empty, its defaults are.
    /// A history among them belongs to a descendant, so following them always ends.
    pub default: Vec<Target>,
    pub default_actions: Vec<Action>,
}

/// SCXML's `<send>` to the agent itself.
#[derive(Clone, Debug)]
pub(crate) struct DelayedSend {
    pub event: usize,
    /// May be zero.
    pub delay: Ticks,
    /// What `<cancel>` calls it; may be empty.
    pub id: String,
    /// One for each field of the event.
    pub args: Vec<SendArg>,
}

#[derive(Clone, Debug)]
pub(crate) struct SendArg {
    pub value: Formula,
    /// The variables that keep it while the send waits, oldest first. Empty if it need not be kept.
    pub queue: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Timed {
    pub span: Span,
    /// The period or the moment.
    pub duration: Duration,
    pub schedule: Schedule,
    pub actions: Vec<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Schedule {
    Once,
    Every,
    /// Like `Every`, but the first comes at a random point of the first period.
    Staggered,
}

#[derive(Clone, Debug)]
pub(crate) struct Duration {
    /// As written, for people to read.
    pub text: String,
    pub shortest: Length,
    /// With this, the length is drawn between the two on each entry or start.
    pub longest: Option<Length>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Length {
    Fixed(Ticks),
    /// An index into [`Chart::params`]: a number of seconds.
    Param(usize),
    /// An index into [`Chart::vars`]: a number of seconds, read when the wait begins.
    Var(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Action {
    /// As written, for people to read.
    pub text: String,
    pub span: Span,
    pub effect: Effect,
    /// It has a [`Term::Random`](expr::Term::Random), so running it advances the RNG.
    pub is_random: bool,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "scxml"), expect(dead_code))]
pub(crate) enum Effect {
    Assign {
        var: usize,
        value: Formula,
    },
    Start(usize),
    Stop(usize),
    /// With one argument for each field of the cue.
    Emit {
        cue: usize,
        args: Vec<Formula>,
    },
    /// With one argument for each field of the event.
    Raise {
        event: usize,
        args: Vec<Formula>,
    },
    /// Tells the agent's squad mates, with one argument for each field of the event.
    Tell {
        event: usize,
        args: Vec<Formula>,
    },
    /// Asks the squad to assign a shared variable, or to combine it with a value.
    Share {
        var: usize,
        operator: Option<Operator>,
        value: Formula,
    },
    /// An index into [`Chart::sends`].
    Send(usize),
    /// Forgets the waiting sends that have this id.
    Cancel(String),
    /// Runs the first branch whose condition holds or is missing.
    If(Vec<(Option<Formula>, Vec<Action>)>),
}

#[derive(Clone, Debug)]
pub(crate) struct Timer {
    pub name: String,
    pub span: Span,
    pub duration: Duration,
}

/// An event, a cue or a task. In SCXML, the event named `*` stands for all that have no known prefix.
#[derive(Clone, Debug)]
pub(crate) struct Signal {
    pub name: String,
    /// Where it is declared, or else first mentioned.
    pub span: Span,
    pub fields: Vec<Variable>,
    /// What a task gives back.
    pub result: Option<Variable>,
    /// A task that needs no declaration, and has none.
    pub is_standard: bool,
}

impl Signal {
    pub fn new(name: &str, span: Span) -> Self {
        Self {
            name: name.into(),
            span,
            fields: Vec::new(),
            result: None,
            is_standard: false,
        }
    }

    pub fn field(&self, name: &str) -> Option<(usize, &Variable)> {
        self.fields
            .iter()
            .enumerate()
            .find(|(_, field)| field.name == name)
    }
}

/// Keeps an event that nothing took, to offer it again.
#[derive(Clone, Debug)]
pub(crate) struct Buffer {
    pub event: usize,
    pub duration: Duration,
}

#[derive(Clone, Debug)]
pub(crate) struct Tag {
    pub name: String,
    /// The states that have it.
    pub states: Vec<StateIndex>,
}

impl Chart {
    #[inline]
    pub fn state(&self, index: StateIndex) -> &State {
        &self.states[usize::from(index)]
    }

    /// Whether anything but a duration is left to chance.
    pub fn has_chance(&self) -> bool {
        let is_random = |state: &State| {
            state.chance.is_some()
                || state
                    .chooser
                    .is_some_and(|chooser| chooser.order == Order::Random)
        };
        self.has_random_actions
            || self.states.iter().any(is_random)
            || self.transitions.iter().any(Transition::rolls)
    }

    /// Whether `inner` is `outer` or one of its descendants.
    #[inline]
    pub fn contains(&self, outer: StateIndex, inner: StateIndex) -> bool {
        (outer..self.state(outer).end).contains(&inner)
    }

    /// Whether `inner` is a proper descendant of `outer`.
    #[inline]
    pub fn is_inside(&self, inner: StateIndex, outer: StateIndex) -> bool {
        inner != outer && self.contains(outer, inner)
    }

    /// The state itself, its parent, and so on to the root.
    pub fn lineage(&self, state: StateIndex) -> impl Iterator<Item = StateIndex> + '_ {
        std::iter::successors(Some(state), |&state| {
            (state != ROOT).then(|| self.state(state).parent)
        })
    }

    /// The child of `ancestor` that is or holds `descendant`.
    pub fn child_towards(&self, ancestor: StateIndex, descendant: StateIndex) -> StateIndex {
        self.lineage(descendant)
            .find(|&state| self.state(state).parent == ancestor)
            .unwrap_or(descendant)
    }

    /// The state that a target names; for a history, the state whose history it is.
    pub fn target_state(&self, target: Target) -> StateIndex {
        match target {
            Target::State(state) | Target::Resume { state, .. } => state,
            Target::History(history) => self.histories[history].parent,
        }
    }
}

/// Bits that stand for what triggers a transition, so that a choice can skip states quickly.
pub(crate) const POLL_BIT: u64 = 1;
pub(crate) const INSTANT_BIT: u64 = 2;

/// Events may share a bit.
#[inline]
pub(crate) fn event_bit(event: usize) -> u64 {
    4 << (event % 32)
}

impl Transition {
    /// The bits of all that can trigger it.
    pub fn trigger_bits(&self) -> u64 {
        let polled = if self.on.is_empty() { POLL_BIT } else { 0 };
        let instant = if self.instant { INSTANT_BIT } else { 0 };
        self.on
            .iter()
            .fold(polled | instant, |all, &event| all | event_bit(event))
    }

    /// Whether it is not enabled while this target is active.
    #[inline]
    pub fn yields_to_active(&self, chart: &Chart, target: StateIndex) -> bool {
        let is_standing_order = || self.on.is_empty() && chart.is_inside(target, self.owner);
        chart.dialect == Dialect::Native && !self.reenter && (self.interrupt || is_standing_order())
    }

    /// Whether taking it advances the RNG.
    #[inline]
    pub fn rolls(&self) -> bool {
        self.chance.is_some() || matches!(self.destination, Destination::Pick(_))
    }

    /// The options of its `pick` or `best`.
    pub fn options(&self) -> &[Candidate] {
        match &self.destination {
            Destination::Pick(options) | Destination::Best(options) => options,
            _ => &[],
        }
    }

    /// Every target that it names.
    pub fn targets(&self) -> impl Iterator<Item = Target> + '_ {
        let (fixed, candidates): (&[Target], &[Candidate]) = match &self.destination {
            Destination::Stay => (&[], &[]),
            Destination::To(targets) => (targets, &[]),
            Destination::Pick(candidates) | Destination::Best(candidates) => (&[], candidates),
            Destination::Return { otherwise, .. } => (std::slice::from_ref(otherwise), &[]),
        };
        let chosen = candidates.iter().map(|candidate| candidate.target);
        fixed.iter().copied().chain(chosen)
    }
}

impl Span {
    pub(crate) fn new(source: u32, bytes: std::ops::Range<usize>) -> Self {
        Self {
            source,
            start: bytes.start as u32,
            end: bytes.end as u32,
        }
    }
}

impl Chart {
    /// For each state, whether it can end: by itself, by a final child, or as all its regions do.
    pub(crate) fn which_can_finish(&self) -> Vec<bool> {
        let mut finishes = vec![false; self.states.len()];
        for (index, state) in self.states.iter().enumerate().rev() {
            let mut children = state.children.iter();
            let loops = state.steps.is_some_and(|list| list.looping) && state.gate.claim.is_none();
            finishes[index] = if state.can_fail() {
                !loops
            } else if state.parallel {
                children.all(|&region| finishes[usize::from(region)])
            } else {
                children.any(|&child| self.state(child).is_final)
            };
        }
        finishes
    }
}
