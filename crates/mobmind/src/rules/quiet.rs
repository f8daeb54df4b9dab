//! Running a brain's [`Checks`](crate::brain::Checks).

use super::Scope;
use crate::agent::{Agent, Slots};
use crate::brain::{Offset, Operand, QUIET, Question};
use crate::chart::StateIndex;
use crate::chart::expr::Expr;
use crate::time::{NEVER, Ticks};

/// What a step has to do.
#[derive(Clone, Copy)]
pub(crate) enum Outlook {
    Quiet,
    /// Only to start the timer with this deadline and length, unless the agent has finished.
    Restart(Offset, Ticks),
    Busy,
}

impl Agent<'_> {
    /// For the step of this length that has brought its clock to `now`.
    #[inline(always)]
    pub(crate) fn outlook(self, step: Ticks) -> Outlook {
        let checks = self.brain().checks();
        // It has not started, or its root has yet to choose.
        if self.record.lane(0, 0).is_none() {
            return Outlook::Busy;
        }
        let mut outlook = Outlook::Quiet;
        for &lane in &checks.lanes {
            let Some(state) = self.record.lane(0, lane) else {
                continue;
            };
            let mut link = checks.starts[usize::from(state)];
            while let Some(check) = checks.all.get(link as usize) {
                link = match self.answer(&check.question, step, &mut outlook) {
                    true => check.yes,
                    false => check.no,
                };
            }
            if link != QUIET {
                return Outlook::Busy;
            }
        }
        outlook
    }

    #[inline(always)]
    fn answer(self, question: &Question, step: Ticks, outlook: &mut Outlook) -> bool {
        let row = self.id.row();
        let number = |operand| match operand {
            Operand::Constant(number) => number,
            Operand::Param(param, added) => self.board.param(row, param).value.raw() + added,
        };
        match *question {
            Question::Flag { column } => self.board.cell(column, row),
            Question::Below { column, right } => {
                self.board.cell::<f32>(column, row) < number(right)
            }
            Question::Compare {
                comparison,
                column,
                right,
            } => comparison.holds(self.board.cell(column, row), number(right)),
            Question::Past(from, length) => self.record.ticks(from) <= self.now - length,
            Question::Holds(owner, ref condition) => self.holds_in(owner, condition),
            Question::In(lane, state) => self.record.lane(0, lane) == Some(state),
            Question::Waited(entered, ref wait) => {
                self.record.ticks(entered) + self.length(**wait) <= self.now
            }
            Question::Holding(since) => self.record.ticks(since) != NEVER,
            Question::Done(transition) => self.is_done(transition),
            Question::Due(entered, ref timed) => {
                self.is_due(timed, self.now - self.record.ticks(entered), step)
            }
            Question::Beat(entered, period) => {
                let time = self.now - self.record.ticks(entered);
                self.keeps_runs() || time % period < step
            }
            Question::Restart(deadline, length) => !matches!(
                std::mem::replace(outlook, Outlook::Restart(deadline, length)),
                Outlook::Quiet
            ),
        }
    }

    /// These take a copy of the view, so that the quick questions can keep it in registers.
    #[inline(never)]
    fn holds_in(self, owner: StateIndex, condition: &Expr) -> bool {
        self.holds(condition, Scope::at(self.ticks_in(owner)))
    }

    #[inline(never)]
    fn is_done(self, transition: usize) -> bool {
        self.awaits_answer(&self.chart().transitions[transition])
    }
}
