//! An agent's side of its squad. The rules only leave wishes and letters, and read what came back,
//! so no agent's step depends on another's.

use super::{Run, Scope};
use crate::agent::{Agent, Claim, Progress, Reply, Slots, Standing, Write};
use crate::chart::expr::{Formula, Operator};
use crate::chart::{MAX_FIELDS, StateIndex, Transition};
use crate::ids::AgentId;
use crate::value::{Symbol, Value};

/// What an agent has for its squad. It outlives its sender, and names no index of its brain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Letter {
    pub sender: AgentId,
    pub squad: Symbol,
    pub subject: Subject,
    /// Of the event, the field or the variable.
    pub name: Symbol,
    pub value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// An event for the others. Its fields follow.
    Tell,
    Field,
    /// Assigns a shared variable, or combines it with the value.
    Write(Option<Operator>),
}

/// Whether the claim of a state lets an agent in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    Open,
    /// The squad has yet to answer.
    Unanswered,
    Refused,
}

impl Agent<'_> {
    #[inline]
    pub(crate) fn access(&self, state: StateIndex) -> Access {
        let Some(token) = self.chart().state(state).gate.claim else {
            return Access::Open;
        };
        let is_free = || {
            self.chart().tokens[token].count > 0
                && self.record.ticks(self.layout().tokens[token].rested) <= self.now
        };
        match self.claim(token).standing {
            Standing::Held | Standing::Granted => Access::Open,
            Standing::Refused => Access::Refused,
            Standing::None if self.squad_symbol().is_some() => Access::Unanswered,
            Standing::None if is_free() => Access::Open,
            Standing::None => Access::Refused,
        }
    }

    /// The state on the way to a target whose claim is the least open, unless all are.
    #[inline]
    pub(super) fn closed_claim(
        &self,
        transition: &Transition,
        target: StateIndex,
    ) -> Option<(Access, StateIndex)> {
        let way = (!self.layout().tokens.is_empty()).then(|| self.gated_way(transition, target))?;
        way.map(|state| (self.access(state), state))
            .max()
            .filter(|worst| worst.0 != Access::Open)
    }

    /// The tokens that the host's goto to a state needs, and the agent cannot have.
    pub(crate) fn tokens_lacking(&self, target: StateIndex) -> impl Iterator<Item = usize> {
        let lacking = self
            .chart()
            .lineage(target)
            .filter(|&state| self.access(state) != Access::Open);
        lacking.filter_map(|state| self.chart().state(state).gate.claim)
    }
}

impl Run<'_> {
    pub fn set_claim(&mut self, token: usize, claim: Claim) {
        claim.store(self.record, self.layout.tokens[token].claim);
    }

    /// Asks for the token that a state claims.
    pub(super) fn ask(&mut self, state: StateIndex) {
        let agent = self.agent();
        if let Some(token) = self
            .chart
            .state(state)
            .gate
            .claim
            .filter(|_| agent.squad_symbol().is_some())
            && agent.claim(token).standing != Standing::Held
        {
            self.set_claim(
                token,
                Claim {
                    reply: Reply::Asked,
                    ..agent.claim(token)
                },
            );
        }
    }

    /// Asks for every token that a transition could use. Asking for its options one at a time
    /// would never end, as each answer lapses.
    pub(super) fn ask_for_targets(&mut self, transition: usize) {
        let transition = &self.chart.transitions[transition];
        for target in transition
            .targets()
            .map(|target| self.chart.target_state(target))
        {
            if self.agent().shut_on_way(transition, target).is_none() {
                self.chart.lineage(target).for_each(|state| self.ask(state));
            }
        }
    }

    /// At the start of a step. An answer lapses unless the agent uses it or asks again.
    pub(super) fn read_answers(&mut self) {
        for token in 0..self.layout.tokens.len() {
            let claim = self.agent().claim(token);
            if claim.is_unread() {
                self.set_claim(
                    token,
                    Claim {
                        reply: Reply::Passed,
                        ..claim
                    },
                );
            }
        }
    }

    pub(super) fn hold(&mut self, token: usize) {
        let serial = self.agent().claim(token).serial;
        self.set_claim(
            token,
            Claim {
                standing: Standing::Held,
                serial,
                ..Claim::default()
            },
        );
    }

    /// Makes the agent hold just the tokens that its states claim. It comes after a whole
    /// transition, so that a token passes from one claim to the next.
    #[inline]
    pub fn square_tokens(&mut self) {
        for (token, slots) in self.layout.tokens.iter().enumerate() {
            let agent = self.agent();
            let claims = |state| {
                self.chart.state(state).gate.claim == Some(token)
                    && agent.progress(state) != Some(Progress::Forfeited)
            };
            let is_claimed = agent.present().any(claims);
            match (agent.claim(token).standing == Standing::Held, is_claimed) {
                (true, false) => {
                    self.set_claim(token, Claim::default());
                    self.record
                        .set_ticks(slots.rested, self.now + self.chart.tokens[token].rest);
                }
                (false, true) => self.hold(token),
                _ => {}
            }
        }
    }

    /// Takes a token away, or with none, all of them. The states that claim it fail.
    pub fn forfeit(&mut self, token: Option<usize>) {
        let chart = self.chart;
        let is_lost = |own: usize| token.is_none_or(|token| token == own);
        let is_inside = |&state: &StateIndex| {
            chart
                .lineage(state)
                .any(|above| chart.state(above).gate.claim.is_some_and(is_lost))
        };
        let losers: Vec<StateIndex> = self.agent().present().filter(is_inside).collect();
        for &state in losers
            .iter()
            .rev()
            .filter(|&&state| chart.state(state).can_fail())
        {
            self.cancel_tasks(state);
            // What is inside the claim only stops. It is the claim whose transitions decide.
            match chart.state(state).gate.claim.is_some_and(is_lost) {
                true => self.end(state, Progress::Forfeited),
                false => self.halt(state),
            }
        }
        (0..chart.tokens.len())
            .filter(|&own| is_lost(own))
            .for_each(|own| self.set_claim(own, Claim::default()));
        if !losers.is_empty() {
            self.square_tokens();
            self.settle();
        }
    }

    fn halt(&mut self, state: StateIndex) {
        self.set_progress(state, Progress::Forfeited);
        if let Some(answered) = self.layout.state(state).answered {
            self.record[answered] = 1;
        }
    }

    pub(super) fn tell(&mut self, event: usize, args: &[Formula], scope: Scope<'_>) {
        let (event, mut values) = (&self.chart.events[event], [Value::None; MAX_FIELDS]);
        self.post_letter(Subject::Tell, &event.name, Value::None);
        for (field, &value) in
            event
                .fields
                .iter()
                .zip(self.payload(&event.fields, args, scope, &mut values))
        {
            self.post_letter(Subject::Field, &field.name, value);
        }
    }

    pub(super) fn share(&mut self, var: usize, operator: Option<Operator>, value: Value) {
        let declared = &self.chart.vars[var];
        let value = if operator.is_none() {
            declared.kind().cast(value)
        } else {
            Value::Number(value.raw())
        };
        if self.agent().squad_symbol().is_some() {
            return self.post_letter(Subject::Write(operator), &declared.name, value);
        }
        let (row, deferred) = (self.id.row() as u32, var as u32 | Write::DEFERRED);
        let own = self.work.writes[self.first_write..]
            .iter()
            .rfind(|write| write.var == deferred);
        let old = own.map_or_else(|| self.agent().var(var), |write| write.value);
        let value = operator.map_or(value, |operator| {
            declared
                .kind()
                .cast(operator.apply(old.raw(), value.raw()).into())
        });
        if value != old {
            declared
                .readings
                .iter()
                .for_each(|&reading| self.assign(reading, self.chart.vars[reading].start));
        }
        self.work.writes.push(Write {
            row,
            var: deferred,
            value,
        });
    }

    fn post_letter(&mut self, subject: Subject, name: &str, value: Value) {
        if let Some(squad) = self.agent().squad_symbol() {
            self.work.mail.push(Letter {
                sender: self.id,
                squad,
                subject,
                name: Symbol::new(name),
                value,
            });
        }
    }
}
