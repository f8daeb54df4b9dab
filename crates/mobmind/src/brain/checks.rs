//! For each leaf, a chain of quick checks that tells whether a step may have something to do, so that
//! a machine can skip the rules in most steps.
//!
//! Every field is named here, so a new one does not compile until it is placed. [`BUSY`] is always a
//! right answer. A field bound to `_` is one that gives a step no work.

use super::{Layout, Offset, TimedSlots, VarSlot, Wait};
use crate::chart::expr::{Comparison, Expr, Term};
use crate::chart::{Chart, Destination, State, StateIndex, Transition};

/// A position in [`Checks::all`], or one of the two answers.
pub(crate) type Link = u32;

pub(crate) const QUIET: Link = Link::MAX;
pub(crate) const BUSY: Link = Link::MAX - 1;

pub(crate) struct Checks {
    pub all: Vec<Check>,
    /// By state. A leaf's chain goes on with its ancestors', so theirs is [`QUIET`].
    pub starts: Vec<Link>,
    /// The lanes of the states whose chain is not [`QUIET`].
    pub lanes: Vec<usize>,
}

pub(crate) struct Check {
    pub question: Question,
    pub yes: Link,
    pub no: Link,
}

#[repr(u8)]
pub(crate) enum Question {
    Flag {
        column: usize,
    },
    /// The most common comparison, which then needs no second dispatch.
    Below {
        column: usize,
        right: Operand,
    },
    Compare {
        comparison: Comparison,
        column: usize,
        right: Operand,
    },
    /// Whether the moment in this slot lies ahead.
    Running(Offset),
    /// Any other condition, with its owner.
    Holds(StateIndex, Expr),
    In(StateIndex),
    /// Whether an `after` or a `held` is over, counted from the moment in this slot.
    Waited(Offset, Box<Wait>),
    /// Whether a held condition, whose count is in this slot, was true on the last step.
    Holding(Offset),
    /// Whether a transition's `done` holds.
    Done(usize),
    /// Whether a timed entry is due, counted likewise.
    Due(Offset, Box<TimedSlots>),
}

#[derive(Clone, Copy)]
pub(crate) enum Operand {
    Constant(f32),
    Param(usize),
}

impl Operand {
    fn of(expr: &Expr) -> Option<Self> {
        match &expr.term {
            Term::Constant(value) => Some(Self::Constant(value.raw())),
            Term::Param(param) => Some(Self::Param(*param)),
            Term::Negate(inner) => Some(Self::Constant(-Self::constant(inner)?)),
            Term::Arithmetic(operator, left, right) => Some(Self::Constant(
                operator.apply(Self::constant(left)?, Self::constant(right)?),
            )),
            _ => None,
        }
    }

    fn constant(expr: &Expr) -> Option<f32> {
        match Self::of(expr)? {
            Self::Constant(number) => Some(number),
            Self::Param(_) => None,
        }
    }
}

impl Checks {
    pub(super) fn new(chart: &Chart, layout: &Layout) -> Self {
        let Chart {
            sends,
            buffers,
            tokens,
            // Judged below.
            states,
            transitions: _,
            // Reached only through states.
            steps: _,
            tasks: _,
            // A timer is a deadline, which passes without any work.
            timers: _,
            name: _,
            dialect: _,
            sources: _,
            vars: _,
            params: _,
            events: _,
            cues: _,
            histories: _,
            event_vars: _,
            tags: _,
            senses: _,
            has_random_actions: _,
            has_tells: _,
        } = chart;
        let may_rest = sends.is_empty() && buffers.is_empty() && tokens.is_empty();
        let mut maker = Maker {
            chart,
            layout,
            all: Vec::new(),
        };
        let mut starts: Vec<Link> = Vec::with_capacity(states.len());
        for (index, state) in (0..).zip(states) {
            let last = if may_rest { QUIET } else { BUSY };
            let next = starts.get(usize::from(state.parent)).copied();
            starts.push(maker.state(index, next.unwrap_or(last)));
        }
        for (start, state) in starts.iter_mut().zip(states) {
            if !state.children.is_empty() && state.chooser.is_none() {
                *start = QUIET;
            }
        }
        let watched = layout
            .states
            .iter()
            .zip(&starts)
            .filter(|own| *own.1 != QUIET);
        let mut lanes: Vec<usize> = watched.map(|own| own.0.lanes.start).collect();
        lanes.sort_unstable();
        lanes.dedup();
        Self {
            all: maker.all,
            starts,
            lanes,
        }
    }
}

/// Chains are made from their ends. Each method returns the start of one that leads on to `next`.
struct Maker<'a> {
    chart: &'a Chart,
    layout: &'a Layout,
    all: Vec<Check>,
}

impl Maker<'_> {
    fn ask(&mut self, question: Question, yes: Link, no: Link) -> Link {
        if yes == no {
            return yes;
        }
        self.all.push(Check { question, yes, no });
        self.all.len() as Link - 1
    }

    fn state(&mut self, index: StateIndex, mut next: Link) -> Link {
        let State {
            steps,
            chooser,
            any,
            go,
            // Read below, through the layout.
            timed: _,
            // The rules do not read these.
            name: _,
            path: _,
            former_paths: _,
            span: _,
            tags: _,
            data: _,
            host_entered: _,
            allow: _,
            // These matter only as it is entered or exited.
            parent: _,
            end: _,
            children: _,
            parallel: _,
            is_final: _,
            initial: _,
            initial_actions: _,
            enter: _,
            exit: _,
            lock: _,
            is_locked: _,
            gate: _,
            weight: _,
            chance: _,
            track_exit: _,
            done_event: _,
        } = self.chart.state(index);
        if steps.is_some() || chooser.is_some() {
            return BUSY;
        }
        // Only a root that has nothing of what follows lacks the slot.
        let Some(entered) = self.layout.state(index).entered else {
            return next;
        };
        for &timed in &self.layout.state(index).timed {
            next = self.ask(Question::Due(entered, Box::new(timed)), BUSY, next);
        }
        let owned = any.clone().chain(go.clone()).rev();
        owned.fold(next, |next, transition| {
            self.transition(transition, entered, next)
        })
    }

    fn transition(&mut self, index: usize, entered: Offset, next: Link) -> Link {
        let transition = &self.chart.transitions[index];
        let &Transition {
            owner,
            ref on,
            ref when,
            done,
            ref destination,
            // Read below, through the layout and `yields_to_active`.
            after: _,
            held: _,
            interrupt: _,
            reenter: _,
            // One that is `instant` is polled too.
            instant: _,
            // These can only keep it from being taken, or say what it then does.
            failed: _,
            chance: _,
            max_run: _,
            actions: _,
            force: _,
            suspend: _,
            span: _,
            on_text: _,
        } = transition;
        if !on.is_empty() {
            return next;
        }
        let (mut if_true, mut if_false) = (BUSY, next);
        let held = self.layout.transitions[index].held;
        if let Some((wait, since)) = held {
            if_true = self.ask(Question::Waited(since, Box::new(wait)), BUSY, next);
            if_true = self.ask(Question::Holding(since), if_true, BUSY);
            if_false = self.ask(Question::Holding(since), BUSY, next);
        } else if let Destination::To(targets) = destination
            && let [target] = targets[..]
            && let target = self.chart.target_state(target)
            && transition.yields_to_active(self.chart, target)
        {
            if_true = self.ask(Question::In(target), next, BUSY);
        }
        let mut start = match when {
            Some(when) => self.condition(&when.root, owner, if_true, if_false),
            None => if_true,
        };
        // A held condition is watched meanwhile.
        if let (None, Some(after)) = (held, self.layout.transitions[index].after) {
            start = self.ask(Question::Waited(entered, Box::new(after)), start, next);
        }
        if held.is_none() && done {
            start = self.ask(Question::Done(index), start, next);
        }
        start
    }

    fn condition(&mut self, expr: &Expr, owner: StateIndex, yes: Link, no: Link) -> Link {
        let slot = |expr: &Expr| match expr.term {
            Term::Var(var) => Some(self.layout.vars[var]),
            _ => None,
        };
        let question = match &expr.term {
            Term::Not(inner) => return self.condition(inner, owner, no, yes),
            Term::And(left, right) => {
                let right = self.condition(right, owner, yes, no);
                return self.condition(left, owner, right, no);
            }
            Term::Or(left, right) => {
                let right = self.condition(right, owner, yes, no);
                return self.condition(left, owner, yes, right);
            }
            Term::Running(timer) => Question::Running(self.layout.timers[*timer].deadline),
            &Term::Compare(comparison, ref left, ref right)
                if let Some(VarSlot::Number(column)) = slot(left)
                    && let Some(right) = Operand::of(right) =>
            {
                match comparison {
                    Comparison::Less => Question::Below { column, right },
                    _ => Question::Compare {
                        comparison,
                        column,
                        right,
                    },
                }
            }
            _ if let Some(VarSlot::Flag(column)) = slot(expr) => Question::Flag { column },
            _ => Question::Holds(owner, expr.clone()),
        };
        self.ask(question, yes, no)
    }
}
