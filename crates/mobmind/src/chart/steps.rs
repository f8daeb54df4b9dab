//! Steps, gates, choosers and tokens.

use super::expr::Formula;
use super::{Action, Chart, Duration, Span, State, StateIndex};
use crate::time::Ticks;
use crate::value::Symbol;

/// The most steps in a brain. A table counts once for each of its keys.
pub(crate) const MAX_STEPS: usize = 200_000;

/// A leaf's `steps`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StepList {
    /// The sequence that holds them, as an index into [`Chart::steps`].
    pub root: usize,
    pub looping: bool,
}

/// A node of a tree. The steps inside it follow it in [`Chart::steps`].
#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// As written, for people to read.
    pub text: String,
    pub span: Span,
    pub owner: StateIndex,
    /// One past the last step inside it.
    pub end: usize,
    pub kind: StepKind,
}

#[derive(Clone, Debug)]
pub(crate) enum StepKind {
    Action(Action),
    Wait(Duration),
    Until(Formula),
    Require(Formula),
    /// With one argument for each field, and the variable that takes the result.
    Task {
        task: usize,
        args: Vec<Formula>,
        result: Option<usize>,
        is_random: bool,
    },
    /// Runs the steps inside it in order.
    Sequence,
    /// Runs the steps inside it at once.
    Together,
    // Each of these has one step inside it.
    Repeat(Formula),
    /// `limit`, or if it then succeeds, `for`.
    Limit {
        duration: Duration,
        succeeds: bool,
    },
    Optional,
    When(Formula),
}

/// What must hold for a transition or a chooser to enter a state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gate {
    pub when: Option<Formula>,
    pub cooldown: Option<Duration>,
    pub once: bool,
    /// An index into [`Chart::tokens`].
    pub claim: Option<usize>,
}

impl Gate {
    pub fn is_empty(&self) -> bool {
        let Self {
            when,
            cooldown,
            once,
            claim,
        } = self;
        when.is_none() && cooldown.is_none() && !once && claim.is_none()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Chooser {
    pub order: Order,
    pub max_run: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    First,
    Random,
    Best,
    Each,
}

impl Order {
    pub const ALL: [Self; 4] = [Self::First, Self::Random, Self::Best, Self::Each];

    pub fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Random => "random",
            Self::Best => "best",
            Self::Each => "each",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub name: Symbol,
    pub count: u32,
    /// How long one that was given back stays out of use.
    pub rest: Ticks,
}

impl State {
    /// Whether it can end other than by a final child.
    pub fn can_fail(&self) -> bool {
        self.steps.is_some() || self.chooser.is_some() || self.gate.claim.is_some()
    }
}

impl Chart {
    /// The steps directly inside one.
    pub fn steps_in(&self, step: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.steps_from(step + 1, step)
    }

    /// `first` and those that follow it inside `outer`.
    #[inline]
    pub fn steps_from(
        &self,
        first: usize,
        outer: usize,
    ) -> impl Iterator<Item = usize> + Clone + '_ {
        let inside = move |step: usize| (step < self.steps[outer].end).then_some(step);
        std::iter::successors(inside(first), move |&step| inside(self.steps[step].end))
    }

    /// All the steps of a state.
    pub fn steps_of(&self, state: &State) -> std::ops::Range<usize> {
        state
            .steps
            .map_or(0..0, |list| list.root..self.steps[list.root].end)
    }

    /// Whether a squad has anything to do for agents of this brain, but pass events to them.
    pub fn uses_squad(&self) -> bool {
        self.has_tells || !self.tokens.is_empty() || self.vars.iter().any(|var| var.is_shared)
    }
}
