//! Senses: entity variables that a body sets.

use crate::value::{Symbol, Value};

#[derive(Clone, Debug)]
pub(crate) struct Sense {
    pub var: usize,
    pub group: Symbol,
    pub range: Figure,
    pub lose: Figure,
    pub cone: Figure,
    pub touch: Figure,
    pub sight: Figure,
    /// In seconds, as is `every`.
    pub memory: Figure,
    pub every: Figure,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Figure {
    Fixed(Value),
    Param(usize),
}

impl Sense {
    /// The params that its figures name.
    pub fn params(&self) -> impl Iterator<Item = usize> {
        let figures = [
            self.range,
            self.lose,
            self.cone,
            self.touch,
            self.sight,
            self.memory,
            self.every,
        ];
        figures.into_iter().filter_map(|figure| match figure {
            Figure::Param(param) => Some(param),
            Figure::Fixed(_) => None,
        })
    }
}
