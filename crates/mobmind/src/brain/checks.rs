//! For each leaf, a chain of quick checks that tells whether a step may have something to do, so that
//! a machine can skip the rules in most steps.
//!
//! Every field is named here, so a new one does not compile until it is placed. [`BUSY`] is always a
//! right answer. A field bound to `_` is one that gives a step no work.

use super::{Layout, Offset, TimedSlots, TimerSlots, VarSlot, Wait, any_option};
use crate::chart::expr::{Comparison, Expr, Operator, Term};
use crate::chart::{Chart, Destination, Effect, ROOT, Schedule, State, StateIndex, Transition};
use crate::time::Ticks;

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
    /// Whether at least this long has passed since the moment in this slot.
    Past(Offset, Ticks),
    /// Any other condition, with its owner.
    Holds(StateIndex, Expr),
    /// Whether this lane holds this state.
    In(usize, StateIndex),
    /// Whether an `after` or a `held` is over, counted from the moment in this slot.
    Waited(Offset, Box<Wait>),
    /// Whether a held condition, whose count is in this slot, was true on the last step.
    Holding(Offset),
    /// Whether a transition's `done` holds.
    Done(usize),
    /// Whether a timed entry is due, counted likewise.
    Due(Offset, Box<TimedSlots>),
    /// The same for an `every` with this fixed period, while the record keeps no runs.
    Beat(Offset, Ticks),
    /// A transition is enabled that only starts the timer with this deadline and length. The answer is
    /// whether another was found before.
    Restart(Offset, Ticks),
}

#[derive(Clone, Copy)]
pub(crate) enum Operand {
    Constant(f32),
    /// With a number to add.
    Param(usize, f32),
}

impl Operand {
    fn of(expr: &Expr) -> Option<Self> {
        match &expr.term {
            Term::Constant(value) => Some(Self::Constant(value.raw())),
            Term::Param(param) => Some(Self::Param(*param, 0.0)),
            Term::Arithmetic(operator @ (Operator::Add | Operator::Subtract), left, right)
                if let Term::Param(param) = left.term =>
            {
                Some(Self::Param(
                    param,
                    operator.apply(0.0, Self::constant(right)?),
                ))
            }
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
            Self::Param(..) => None,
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

fn waited(from: Offset, wait: Wait) -> Question {
    match wait.fixed() {
        Some(length) => Question::Past(from, length),
        None => Question::Waited(from, Box::new(wait)),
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
            let question = match (timed.schedule, timed.wait.fixed()) {
                (Schedule::Every, Some(period)) if period > 0 => Question::Beat(entered, period),
                _ => Question::Due(entered, Box::new(timed)),
            };
            next = self.ask(question, BUSY, next);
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
            if_true = self.ask(waited(since, wait), BUSY, next);
            if_true = self.ask(Question::Holding(since), if_true, BUSY);
            if_false = self.ask(Question::Holding(since), BUSY, next);
        } else if let Destination::To(targets) = destination
            && let [target] = targets[..]
            && let target = self.chart.target_state(target)
            && transition.yields_to_active(self.chart, target)
        {
            if_true = self.is_in(target, next, BUSY);
        } else if let Some(options) = any_option(transition) {
            if_true = self.condition(&options, owner, BUSY, next);
        } else if let Some(restart) = self.restart(transition) {
            if_true = self.ask(restart, BUSY, next);
        }
        let mut start = match when {
            Some(when) => self.condition(&when.root, owner, if_true, if_false),
            None => if_true,
        };
        // A held condition is watched meanwhile.
        if let (None, Some(after)) = (held, self.layout.transitions[index].after) {
            start = self.ask(waited(entered, after), start, next);
        }
        if held.is_none() && done {
            start = self.ask(Question::Done(index), start, next);
        }
        start
    }

    /// The check for a transition whose whole effect is to start a timer of a fixed length.
    fn restart(&self, transition: &Transition) -> Option<Question> {
        let Transition {
            destination: Destination::Stay,
            interrupt: false,
            done: false,
            held: None,
            chance: None,
            actions,
            // The chain has tried these.
            owner: _,
            on: _,
            when: _,
            after: _,
            // Judged below, for the whole brain.
            instant: _,
            // These need a target, or `done`.
            failed: _,
            reenter: _,
            max_run: _,
            force: _,
            suspend: _,
            span: _,
            on_text: _,
        } = transition
        else {
            return None;
        };
        // The timer could enable an instant transition.
        let ([action], false) = (&actions[..], self.layout.has_instants) else {
            return None;
        };
        let Effect::Start(timer) = action.effect else {
            return None;
        };
        let TimerSlots {
            wait,
            deadline,
            total: None,
        } = self.layout.timers[timer]
        else {
            return None;
        };
        Some(Question::Restart(deadline, wait.fixed()?))
    }

    fn is_in(&mut self, state: StateIndex, yes: Link, no: Link) -> Link {
        match state {
            ROOT => yes,
            _ => self.ask(
                Question::In(self.layout.state(state).lanes.start, state),
                yes,
                no,
            ),
        }
    }

    fn condition(&mut self, expr: &Expr, owner: StateIndex, yes: Link, no: Link) -> Link {
        let slot = |expr: &Expr| match expr.term {
            Term::Var(var) => Some(self.layout.vars[var]),
            _ => None,
        };
        let threshold = |comparison, left, right| {
            let (Some(VarSlot::Number(column)), Some(right)) = (slot(left), Operand::of(right))
            else {
                return None;
            };
            Some(match comparison {
                Comparison::Less => Question::Below { column, right },
                _ => Question::Compare {
                    comparison,
                    column,
                    right,
                },
            })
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
            Term::Running(timer) => {
                return self.ask(
                    Question::Past(self.layout.timers[*timer].deadline, 0),
                    no,
                    yes,
                );
            }
            Term::In(state) => return self.is_in(*state, yes, no),
            Term::Compare(comparison, left, right)
                if let Some(question) = threshold(*comparison, left, right)
                    .or_else(|| threshold(comparison.mirrored(), right, left)) =>
            {
                question
            }
            _ if let Some(VarSlot::Flag(column)) = slot(expr) => Question::Flag { column },
            _ => Question::Holds(owner, expr.clone()),
        };
        self.ask(question, yes, no)
    }
}
