//! A read-only view of a sense.

use super::Brain;
use crate::chart::{Figure, Sense};
use crate::error::NameKind;
use crate::ids::{ParamId, VarId};
use crate::value::{Symbol, Value};

/// Describes an entry of `[senses]`. The rules do not act on it: a body does.
#[derive(Clone, Copy, Debug)]
pub struct SenseInfo<'a> {
    brain: &'a Brain,
    sense: &'a Sense,
}

/// A sense's figures for one agent. Lengths are the world's, and times are seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SenseFigures {
    /// Where a target is noticed. Infinite for no limit.
    pub range: f32,
    /// Where a noticed one is lost.
    pub lose: f32,
    /// Degrees round the facing.
    pub cone: f32,
    /// It notices only members that begin to touch the body.
    pub touch: bool,
    /// The first thing that a ray meets must be the target.
    pub sight: bool,
    /// How long a lost target is kept.
    pub memory: f32,
    /// How often rays are cast.
    pub every: f32,
}

impl Brain {
    /// Its senses, in the order written.
    pub fn senses(&self) -> impl ExactSizeIterator<Item = SenseInfo<'_>> + Clone {
        let senses = self.chart().senses.iter();
        senses.map(|sense| SenseInfo { brain: self, sense })
    }

    /// Whether it has a sense or starts a standard task, and so expects a body.
    pub fn uses_body(&self) -> bool {
        !self.chart().senses.is_empty() || self.chart().tasks.iter().any(|task| task.is_standard)
    }
}

impl<'a> SenseInfo<'a> {
    /// Its name, which is also its variable's.
    pub fn name(self) -> &'a str {
        &self.brain.chart().vars[self.sense.var].name
    }

    /// The entity variable that holds its target.
    pub fn var(self) -> VarId {
        VarId(
            self.brain
                .names()
                .handle(NameKind::Variable, self.sense.var),
        )
    }

    /// The group that it looks for.
    pub fn group(self) -> Symbol {
        self.sense.group
    }

    /// Its figures. Those that name a param get its value from `param`, which may be
    /// `|id| agent.param(id).ok()`; for `None`, they get the brain's own value.
    #[inline]
    pub fn figures(self, param: impl Fn(ParamId) -> Option<Value>) -> SenseFigures {
        let value = |figure| match figure {
            Figure::Fixed(value) => value,
            Figure::Param(index) => {
                param(ParamId(self.brain.names().handle(NameKind::Param, index)))
                    .unwrap_or(self.brain.chart().params[index].start)
            }
        };
        // `max` turns NaN into zero too.
        let number = |figure| value(figure).as_number().unwrap_or(0.0).max(0.0);
        let flag = |figure| value(figure) == Value::Flag(true);
        let sense = self.sense;
        SenseFigures {
            range: number(sense.range),
            lose: number(sense.lose),
            cone: number(sense.cone),
            touch: flag(sense.touch),
            sight: flag(sense.sight),
            memory: number(sense.memory),
            every: number(sense.every),
        }
    }
}
