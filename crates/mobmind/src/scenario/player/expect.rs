//! The `expect` lines.

use super::{Player, Stop};
use crate::chart::expr::Comparison;
use crate::scenario::line::{self, fault};
use crate::value::ValueType;

impl<'a> Player<'a> {
    pub(super) fn expect_state(&mut self, name: &'a str, wanted: bool) -> Result<(), Stop<'a>> {
        let state = self.state(name)?;
        let leaves = self.host.active_leaves()?;
        let holds = |leaf: &String| {
            self.cast
                .brain()
                .state_index(leaf)
                .is_ok_and(|leaf| self.cast.brain().chart().contains(state, leaf))
        };
        if leaves.iter().any(holds) == wanted {
            return Ok(());
        }
        let (not, steps) = (if wanted { "" } else { "not " }, self.steps);
        let leaves = leaves.join("`, `");
        Err(Stop::Refused(format!(
            "expected `{name}` {not}to be active at step {steps}, but the agent is in `{leaves}`"
        )))
    }

    pub(super) fn expect_value(
        &mut self,
        var: &'a str,
        comparison: Comparison,
        wanted: &'a str,
        written: &str,
    ) -> Result<(), Stop<'a>> {
        let declared = self
            .cast
            .brain()
            .var_info(var)
            .map_err(|error| fault(var, error))?;
        let (kind, word) = (declared.value_type(), wanted);
        let wanted = line::value(word, Some(&self.var(var)?.domain))?;
        let is_ordering = !matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        if wanted.is_flag() != (kind == ValueType::Flag) || is_ordering && !kind.is_numeric() {
            return Err(fault(
                var,
                format!("`{var}` holds {kind}, so it cannot be compared like this"),
            )
            .into());
        }
        if !kind.is_numeric() {
            declared
                .accept(wanted)
                .map_err(|error| fault(word, error))?;
        }
        let value = self.host.get(var)?;
        let holds = match kind.is_numeric() {
            true => comparison.holds(value.raw(), wanted.raw()),
            false => (value == wanted) == (comparison == Comparison::Equal),
        };
        match holds {
            true => Ok(()),
            false => Err(Stop::Refused(format!(
                "expected `{written}` at step {}, but `{var}` is {value}",
                self.steps
            ))),
        }
    }
}
