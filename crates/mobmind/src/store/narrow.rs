//! Running a filter on a chunk.

// A new variant must not pass as one that is known to be safe.
#![deny(clippy::wildcard_enum_match_arm)]

use super::chunk::Records;
use super::filter::Filter;
use super::index::Index;
use super::kernels::{BLOCK, Block, Kernels};
use super::mask::{CHUNK_BLOCKS, add, bits, is_empty, remove};
use crate::agent::{Agent, Blackboard};
use crate::brain::VarSlot;
use crate::chart::StateIndex;
use crate::chart::expr::{Comparison, Expr, Term};
use crate::fast_paths::FastPath;
use crate::rules::Scope;
use crate::time::Ticks;
use crate::value::{Value, VarType};

/// A chunk, as filters see it. `W` is as for [`Index::width`].
pub(crate) struct ChunkView<'a, const W: usize> {
    pub board: &'a Blackboard,
    pub records: &'a Records,
    pub index: &'a Index,
    pub kernels: &'a Kernels,
    pub now: Ticks,
}

impl<'a, const W: usize> ChunkView<'a, W> {
    /// Clears the bits of the agents that the condition is false for.
    #[inline(always)]
    pub fn narrow(&self, filter: &Filter, live: &mut [u64]) {
        let live = &mut live[..self.index.width::<W>()];
        if W < CHUNK_BLOCKS && is_empty(live) {
            return;
        }
        FastPath::Filter.count(usize::from(!matches!(
            filter,
            Filter::Single { .. } | Filter::All(_)
        )));
        match filter {
            Filter::Bit { column, wanted } => {
                let flip = if *wanted { 0 } else { u64::MAX };
                for (live, bits) in live.iter_mut().zip(self.index.words::<W>(*column)) {
                    *live &= bits ^ flip;
                }
            }
            Filter::Flag { column, wanted } => {
                (self.kernels.flags)(self.blocks(*column), *wanted, live)
            }
            Filter::Threshold {
                comparison,
                column,
                right,
            } if self.is_tuned(right) => self.tuned_threshold(*comparison, *column, right, live),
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
            Filter::Is { column, value } => self.is(*column, value, live),
            Filter::Uniform(condition) => self.all_or_none(condition, live),
            Filter::Compare(comparison, left, right) => {
                self.compare(*comparison, left, right, live)
            }
            Filter::Single { owner, condition } => self.one_by_one(*owner, condition, live),
            Filter::Not(inner) => self.exclude(inner, live),
            Filter::All(parts) => self.all(parts, live),
            Filter::Either(first, second) => self.either(first, second, live),
        }
    }

    #[inline(never)]
    fn all(&self, parts: &[Filter], live: &mut [u64]) {
        for part in parts {
            self.narrow(part, live);
        }
    }

    #[inline(never)]
    fn exclude(&self, filter: &Filter, live: &mut [u64]) {
        let live = &mut live[..self.index.width::<W>()];
        let excluded = &mut [0; W][..live.len()];
        excluded.copy_from_slice(live);
        self.narrow(filter, excluded);
        remove(live, excluded);
    }

    #[inline(never)]
    fn either(&self, first: &Filter, second: &Filter, live: &mut [u64]) {
        let live = &mut live[..self.index.width::<W>()];
        let rest = &mut [0; W][..live.len()];
        rest.copy_from_slice(live);
        self.narrow(first, live);
        remove(rest, live);
        self.narrow(second, rest);
        add(live, rest);
    }

    #[inline(never)]
    fn is(&self, column: usize, value: &Value, live: &mut [u64]) {
        let values = &self.board.value_column(column)[self.records.first_row..];
        retain(live, |row| values[row] == *value);
    }

    #[inline(never)]
    fn all_or_none(&self, condition: &Expr, live: &mut [u64]) {
        if self.is_tuned(condition) {
            retain(live, |row| {
                self.agent(row).holds(condition, Scope::default())
            });
        } else if self.uniform(condition) == 0.0 {
            live.fill(0);
        }
    }

    #[inline(never)]
    fn tuned_threshold(
        &self,
        comparison: Comparison,
        column: usize,
        right: &Expr,
        live: &mut [u64],
    ) {
        let mut rights = [0.0; BLOCK];
        for (block, live) in live.iter_mut().enumerate().filter(|(_, live)| **live != 0) {
            self.compute(right, block, &mut rights);
            *live &= (self.kernels.compare_pairs)(comparison, &self.blocks(column)[block], &rights);
        }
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
                let (VarSlot::Number(column)
                | VarSlot::Int(column)
                | VarSlot::Flag(column)
                | VarSlot::Value(column)) = self.board.brain.layout().vars[*var];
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
            Term::Floor(inner) => {
                self.compute(inner, block, values);
                values.iter_mut().for_each(|value| *value = value.floor());
            }
            Term::Round(inner) => {
                self.compute(inner, block, values);
                values.iter_mut().for_each(|value| *value = value.round());
            }
            Term::Param(param) => {
                values.fill(self.board.params.value(*param).raw());
                if let Some(tuning) = &self.board.tuning {
                    tuning.overlay(*param, self.records.first_row + block * BLOCK, values);
                }
            }
            Term::Arithmetic(operator, left, right) => {
                let mut rights = [0.0; BLOCK];
                self.compute(left, block, values);
                self.compute(right, block, &mut rights);
                operator.apply_all(values, &rights);
            }
            _ if self.is_tuned(expr) => {
                *values = std::array::from_fn(|bit| {
                    self.agent(block * BLOCK + bit).eval(expr, Scope::default())
                })
            }
            // `is_arithmetic` lets these through only if they read nothing but params.
            Term::Constant(_)
            | Term::HasTag(_)
            | Term::Same(..)
            | Term::If(_)
            | Term::Random(..)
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

    #[inline(never)]
    fn one_by_one(&self, owner: StateIndex, condition: &Expr, live: &mut [u64]) {
        retain(live, |row| {
            let agent = self.agent(row);
            agent.holds(condition, Scope::at(agent.ticks_in(owner)))
        });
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

    /// Whether it reads a param that differs between agents.
    #[inline]
    fn is_tuned(&self, expr: &Expr) -> bool {
        self.board.tuning.as_ref().is_some_and(|tuning| {
            let mut is_tuned = false;
            expr.walk(&mut |part| {
                is_tuned |= matches!(part.term, Term::Param(param) if tuning.has_column(param))
            });
            is_tuned
        })
    }

    /// The value of an expression that reads only params, none of them tuned.
    #[inline(always)]
    fn uniform(&self, expr: &Expr) -> f32 {
        if let Term::Constant(value) = expr.term {
            value.raw()
        } else if let Term::Param(param) = expr.term {
            self.board.params.value(param).raw()
        } else {
            self.for_any_agent(expr)
        }
    }

    #[inline(never)]
    fn for_any_agent(&self, expr: &Expr) -> f32 {
        self.agent(0).eval(expr, Scope::default())
    }
}

/// Clears the bits of the rows that fail a test.
#[inline]
fn retain(live: &mut [u64], holds: impl Fn(usize) -> bool) {
    for (block, live) in live.iter_mut().enumerate() {
        for bit in bits(*live) {
            *live &= !(u64::from(!holds(block * BLOCK + bit)) << bit);
        }
    }
}
