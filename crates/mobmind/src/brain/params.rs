//! The values of a brain's params, with the host's overrides.

use super::Layout;
use crate::chart::{Chart, Length, Schedule};
use crate::error::Error;
use crate::time::{Ticks, number_ticks};
use crate::value::Value;

#[derive(Clone, Debug)]
pub(crate) struct Params(Vec<Param>);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Param {
    pub value: Value,
    /// The value as a duration, worked out once.
    pub ticks: Ticks,
    /// If it is used as a duration, the least that it may be.
    least: Option<Ticks>,
    /// It is the time of an `at` or the period of an `every`.
    is_timed: bool,
    overridden: bool,
}

impl Params {
    pub fn new(chart: &Chart, layout: &Layout) -> Self {
        let param = |value: Value| Param {
            value,
            ticks: number_ticks(value.raw()).unwrap_or(0),
            least: None,
            is_timed: false,
            overridden: false,
        };
        let mut params: Vec<Param> = chart.params.iter().map(|p| param(p.start)).collect();
        let mut at_least = |lengths: [Length; 2], least: Ticks| {
            for length in lengths {
                if let Length::Param(index) = length {
                    params[index].least = params[index].least.max(Some(least));
                }
            }
        };
        for wait in layout.waits() {
            at_least([wait.shortest, wait.longest], 0);
        }
        let timed = layout.states.iter().flat_map(|state| &state.timed);
        for repeat in timed.filter(|timed| timed.schedule != Schedule::Once) {
            at_least([repeat.wait.shortest, repeat.wait.longest], 1);
        }
        let timed = layout.states.iter().flat_map(|state| &state.timed);
        for end in timed.flat_map(|timed| [timed.wait.shortest, timed.wait.longest]) {
            if let Length::Param(index) = end {
                params[index].is_timed = true;
            }
        }
        Self(params)
    }

    #[inline]
    pub fn value(&self, param: usize) -> Value {
        self.0[param].value
    }

    #[inline]
    pub fn get(&self, param: usize) -> &Param {
        &self.0[param]
    }

    pub fn is_timed(&self, param: usize) -> bool {
        self.0[param].is_timed
    }

    pub fn is_duration(&self, param: usize) -> bool {
        self.0[param].least.is_some()
    }

    /// The params that the host has set, with their values.
    pub fn overrides(&self) -> impl Iterator<Item = (usize, Value)> + '_ {
        let all = self.0.iter().enumerate();
        all.filter(|(_, param)| param.overridden)
            .map(|(index, param)| (index, param.value))
    }

    pub fn set(&mut self, index: usize, param: Param) {
        self.0[index] = param;
    }

    /// What a param would be with another value, unless it cannot have that.
    pub fn with_value(&self, chart: &Chart, index: usize, value: Value) -> Result<Param, Error> {
        let value = chart.params[index].accept(value)?;
        let mut param = Param {
            value,
            overridden: true,
            ..self.0[index]
        };
        if let Some(least) = param.least {
            param.ticks = number_ticks(value.raw())
                .filter(|&ticks| ticks >= least)
                .ok_or_else(|| Error::BadDuration {
                    param: chart.params[index].name.clone(),
                    value: value.raw(),
                })?;
        }
        Ok(param)
    }
}
