//! Running a brain's [`Checks`](crate::brain::Checks).

use super::Scope;
use crate::agent::{Agent, Slots};
use crate::brain::{QUIET, Question};
use crate::time::{NEVER, Ticks};

impl Agent<'_> {
    /// Whether the step of this length that has brought its clock to `now` would change nothing.
    #[inline]
    pub(crate) fn is_quiet(&self, step: Ticks) -> bool {
        let checks = self.brain().checks();
        let mut has_state = false;
        for state in self.active() {
            has_state = true;
            let mut link = checks.starts[usize::from(state)];
            while let Some(check) = checks.all.get(link as usize) {
                link = if self.answer(&check.question, step) {
                    check.yes
                } else {
                    check.no
                };
            }
            if link != QUIET {
                return false;
            }
        }
        has_state
    }

    #[inline(always)]
    fn answer(&self, question: &Question, step: Ticks) -> bool {
        let row = self.id.row();
        match *question {
            Question::Flag { column } => self.board.column::<bool>(column)[row],
            Question::Compare {
                comparison,
                column,
                ref right,
            } => {
                let left = self.board.column::<f32>(column)[row];
                comparison.holds(left, self.eval(right, Scope::default()))
            }
            Question::Running(deadline) => self.record.ticks(deadline) > self.now,
            Question::Holds(owner, ref condition) => {
                self.holds(condition, Scope::at(self.ticks_in(owner)))
            }
            Question::In(state) => self.is_active(state),
            Question::Waited(transition, owner) => {
                self.after_ends(transition, owner) <= Some(self.now)
            }
            Question::Holding(since) => self.record.ticks(since) != NEVER,
            Question::Held(transition) => self.held_ends(transition) <= Some(self.now),
            Question::Done(transition) => self.awaits_answer(&self.chart().transitions[transition]),
            Question::Due(state, ref timed) => self.is_due(timed, self.ticks_in(state), step),
        }
    }
}
