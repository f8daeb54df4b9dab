//! Conditions, evaluated for a whole chunk at once.

// A new variant must not pass as one that is known to be safe.
#![deny(clippy::wildcard_enum_match_arm)]

use super::chunk::Records;
use super::index::{Column, Index};
use super::kernels::{BLOCK, Block, Kernels};
use super::mask::{CHUNK_BLOCKS, bits};
use crate::agent::{Agent, Blackboard};
use crate::brain::{Layout, VarSlot};
use crate::chart::StateIndex;
use crate::chart::expr::{Comparison, Expr, Term};
use crate::fast_paths::FastPath;
use crate::rules::Scope;
use crate::time::Ticks;
use crate::value::VarType;

/// A condition, as a way to narrow a set of agents to those that it holds for.
pub(crate) enum Filter {
    /// A state is active or a timer is running, or is not.
    Bit {
        column: Column,
        wanted: bool,
    },
    Flag {
        column: usize,
        wanted: bool,
    },
    /// The same for all agents.
    Uniform(Expr),
    /// A variable against something that is the same for all agents.
    Threshold {
        comparison: Comparison,
        column: usize,
        right: Expr,
    },
    /// Arithmetic over variables on either side.
    Compare(Comparison, Expr, Expr),
    /// Reads a clock, so it is left to the rules, agent by agent.
    Single {
        owner: StateIndex,
        condition: Expr,
    },
    Not(Box<Filter>),
    All(Vec<Filter>),
    Either(Box<Filter>, Box<Filter>),
}

/// What an expression reads, from the cheapest to the most costly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reads {
    Params,
    Numbers,
    Flags,
    Record,
}

/// `Record` is the answer that is always safe: it leaves the expression to the rules.
pub fn reads(expr: &Expr, layout: &Layout) -> Reads {
    match &expr.term {
        Term::Constant(_) | Term::Param(_) => Reads::Params,
        Term::Var(var) => match layout.vars[*var] {
            VarSlot::Number(_) => Reads::Numbers,
            VarSlot::Flag(_) => Reads::Flags,
        },
        Term::Field(_)
        | Term::Time
        | Term::Running(_)
        | Term::Remaining(_)
        | Term::In(_)
        | Term::Since(_) => Reads::Record,
        Term::Not(inner) | Term::Negate(inner) | Term::Abs(inner) => reads(inner, layout),
        Term::And(left, right)
        | Term::Or(left, right)
        | Term::Compare(_, left, right)
        | Term::Arithmetic(_, left, right) => reads(left, layout).max(reads(right, layout)),
    }
}

/// Whether [`ChunkView::compute`] can work it out for a block of agents.
fn is_arithmetic(expr: &Expr, layout: &Layout) -> bool {
    match &expr.term {
        Term::Var(_) => reads(expr, layout) == Reads::Numbers,
        Term::Negate(inner) | Term::Abs(inner) => is_arithmetic(inner, layout),
        Term::Arithmetic(_, left, right) => {
            is_arithmetic(left, layout) && is_arithmetic(right, layout)
        }
        Term::Constant(_)
        | Term::Param(_)
        | Term::Field(_)
        | Term::Time
        | Term::Running(_)
        | Term::Remaining(_)
        | Term::In(_)
        | Term::Since(_)
        | Term::Not(_)
        | Term::And(..)
        | Term::Or(..)
        | Term::Compare(..) => reads(expr, layout) == Reads::Params,
    }
}

impl Filter {
    /// `timer_column` gives the column that says whether a timer is running.
    pub fn new(
        expr: &Expr,
        owner: StateIndex,
        layout: &Layout,
        timer_column: &mut impl FnMut(usize) -> Column,
    ) -> Self {
        let mut part = |expr| Self::new(expr, owner, layout, timer_column);
        match &expr.term {
            Term::Not(inner) => part(inner).negated(),
            Term::And(left, right) => Self::all(vec![part(left), part(right)]),
            Term::Or(left, right) => {
                let mut both = [part(left), part(right)];
                both.sort_by_key(Self::cost);
                let [first, second] = both.map(Box::new);
                Self::Either(first, second)
            }
            Term::In(state) => Self::Bit {
                column: Column::from(*state),
                wanted: true,
            },
            Term::Running(timer) => Self::Bit {
                column: timer_column(*timer),
                wanted: true,
            },
            Term::Var(var) => match layout.vars[*var] {
                VarSlot::Flag(column) => Self::Flag {
                    column,
                    wanted: true,
                },
                VarSlot::Number(_) => Self::single(expr, owner),
            },
            _ if reads(expr, layout) == Reads::Params => Self::Uniform(expr.clone()),
            Term::Compare(comparison, left, right)
                if is_arithmetic(left, layout) && is_arithmetic(right, layout) =>
            {
                Self::threshold(*comparison, left, right, layout)
                    .or_else(|| Self::threshold(comparison.mirrored(), right, left, layout))
                    .unwrap_or_else(|| Self::Compare(*comparison, *left.clone(), *right.clone()))
            }
            Term::Constant(_)
            | Term::Param(_)
            | Term::Field(_)
            | Term::Time
            | Term::Remaining(_)
            | Term::Since(_)
            | Term::Negate(_)
            | Term::Abs(_)
            | Term::Compare(..)
            | Term::Arithmetic(..) => Self::single(expr, owner),
        }
    }

    /// Leaves a condition to the rules.
    pub fn single(condition: &Expr, owner: StateIndex) -> Self {
        Self::Single {
            owner,
            condition: condition.clone(),
        }
    }

    fn threshold(
        comparison: Comparison,
        left: &Expr,
        right: &Expr,
        layout: &Layout,
    ) -> Option<Self> {
        let Term::Var(var) = left.term else {
            return None;
        };
        let VarSlot::Number(column) = layout.vars[var] else {
            return None;
        };
        let is_uniform = reads(right, layout) == Reads::Params;
        is_uniform.then(|| Self::Threshold {
            comparison,
            column,
            right: right.clone(),
        })
    }

    /// Conditions have no effects, so the cheap parts may go first.
    fn all(parts: Vec<Self>) -> Self {
        let flattened = parts.into_iter().flat_map(|part| {
            if let Self::All(inner) = part {
                inner
            } else {
                vec![part]
            }
        });
        let mut parts: Vec<Self> = flattened.collect();
        parts.sort_by_key(Self::cost);
        Self::All(parts)
    }

    fn negated(self) -> Self {
        match self {
            Self::Bit { column, wanted } => Self::Bit {
                column,
                wanted: !wanted,
            },
            Self::Flag { column, wanted } => Self::Flag {
                column,
                wanted: !wanted,
            },
            Self::Not(inner) => *inner,
            Self::Uniform(_)
            | Self::Threshold { .. }
            | Self::Compare(..)
            | Self::Single { .. }
            | Self::All(_)
            | Self::Either(..) => Self::Not(Box::new(self)),
        }
    }

    fn cost(&self) -> u32 {
        match self {
            Self::Uniform(_) => 0,
            Self::Bit { .. } => 1,
            Self::Flag { .. } => 2,
            Self::Threshold { .. } => 3,
            Self::Compare(..) => 4,
            Self::Single { .. } => 5,
            Self::Not(inner) => inner.cost(),
            Self::All(parts) => parts.iter().map(Self::cost).max().unwrap_or(0),
            Self::Either(first, second) => first.cost().max(second.cost()),
        }
    }
}

/// A chunk, as filters see it.
pub(crate) struct ChunkView<'a> {
    pub board: &'a Blackboard,
    pub records: &'a Records,
    pub index: &'a Index,
    pub kernels: &'a Kernels,
    pub now: Ticks,
}

impl<'a> ChunkView<'a> {
    /// Clears the bits of the agents that the condition is false for.
    pub fn narrow(&self, filter: &Filter, live: &mut [u64]) {
        FastPath::Filter.count(usize::from(!matches!(filter, Filter::Single { .. })));
        match filter {
            Filter::Bit { column, wanted } => {
                let flip = if *wanted { 0 } else { u64::MAX };
                for (live, bits) in live.iter_mut().zip(self.index.column(*column)) {
                    *live &= bits ^ flip;
                }
            }
            Filter::Flag { column, wanted } => {
                (self.kernels.flags)(self.blocks(*column), *wanted, live)
            }
            Filter::Uniform(condition) if self.uniform(condition) != 0.0 => {}
            Filter::Uniform(_) => live.fill(0),
            Filter::Threshold {
                comparison,
                column,
                right,
            } => {
                (self.kernels.compare)(
                    *comparison,
                    self.blocks(*column),
                    self.uniform(right),
                    live,
                );
            }
            Filter::Compare(comparison, left, right) => {
                self.compare(*comparison, left, right, live)
            }
            Filter::Single { owner, condition } => self.one_by_one(*owner, condition, live),
            Filter::Not(inner) => self.exclude(inner, live),
            Filter::All(parts) => parts.iter().for_each(|part| self.narrow(part, live)),
            Filter::Either(first, second) => self.either(first, second, live),
        }
    }

    fn exclude(&self, filter: &Filter, live: &mut [u64]) {
        let excluded = &mut [0; CHUNK_BLOCKS][..live.len()];
        excluded.copy_from_slice(live);
        self.narrow(filter, excluded);
        live.iter_mut()
            .zip(excluded)
            .for_each(|(live, excluded)| *live &= !*excluded);
    }

    fn either(&self, first: &Filter, second: &Filter, live: &mut [u64]) {
        let rest = &mut [0; CHUNK_BLOCKS][..live.len()];
        rest.copy_from_slice(live);
        self.narrow(first, live);
        rest.iter_mut()
            .zip(&*live)
            .for_each(|(rest, passed)| *rest &= !passed);
        self.narrow(second, rest);
        live.iter_mut()
            .zip(rest)
            .for_each(|(live, passed)| *live |= *passed);
    }

    #[inline(never)]
    fn compare(&self, comparison: Comparison, left: &Expr, right: &Expr, live: &mut [u64]) {
        let (mut lefts, mut rights) = ([0.0; BLOCK], [0.0; BLOCK]);
        for (block, live) in live.iter_mut().enumerate().filter(|(_, live)| **live != 0) {
            self.compute(left, block, &mut lefts);
            self.compute(right, block, &mut rights);
            *live &= (self.kernels.compare_pairs)(comparison, &lefts, &rights);
        }
    }

    fn compute(&self, expr: &Expr, block: usize, values: &mut Block) {
        match &expr.term {
            Term::Var(var) => {
                let (VarSlot::Number(column) | VarSlot::Flag(column)) =
                    self.board.brain.layout().vars[*var];
                *values = self.blocks(column)[block];
            }
            Term::Negate(inner) => {
                self.compute(inner, block, values);
                values.iter_mut().for_each(|value| *value = -*value);
            }
            Term::Abs(inner) => {
                self.compute(inner, block, values);
                values.iter_mut().for_each(|value| *value = value.abs());
            }
            Term::Arithmetic(operator, left, right) => {
                let mut rights = [0.0; BLOCK];
                self.compute(left, block, values);
                self.compute(right, block, &mut rights);
                operator.apply_all(values, &rights);
            }
            // `is_arithmetic` lets these through only if they are the same for all agents.
            Term::Constant(_)
            | Term::Param(_)
            | Term::Field(_)
            | Term::Time
            | Term::Running(_)
            | Term::Remaining(_)
            | Term::In(_)
            | Term::Since(_)
            | Term::Not(_)
            | Term::And(..)
            | Term::Or(..)
            | Term::Compare(..) => values.fill(self.uniform(expr)),
        }
    }

    fn one_by_one(&self, owner: StateIndex, condition: &Expr, live: &mut [u64]) {
        for (block, live) in live.iter_mut().enumerate() {
            for bit in bits(*live) {
                let agent = self.agent(block * BLOCK + bit);
                let holds = agent.holds(condition, Scope::at(agent.ticks_in(owner)));
                *live &= !(u64::from(!holds) << bit);
            }
        }
    }

    #[inline]
    fn blocks<T: VarType>(&self, column: usize) -> &'a [[T; BLOCK]] {
        self.board.column(column)[self.records.first_row..]
            .as_chunks()
            .0
    }

    #[inline]
    fn agent(&self, row: usize) -> Agent<'a> {
        self.records.agent(row, self.board, self.now)
    }

    /// It reads only params, so any row will do.
    #[inline]
    fn uniform(&self, expr: &Expr) -> f32 {
        self.agent(0).eval(expr, Scope::default())
    }
}
