//! What the next call will do, found by making it on a copy of the agent.

use std::collections::BTreeMap;

use crate::agent::Agent;
use crate::chart::StateIndex;
use crate::log::What;
use crate::rules::{Choice, Event, MAX_ROUNDS, Move, Run, Scope, Trigger, Workspace};
use crate::time::Ticks;
use crate::value::Value;

/// A copy of an agent, which the rules may change.
struct Double {
    record: Vec<u8>,
    work: Workspace,
    now: Ticks,
}

impl Double {
    fn after(agent: &Agent<'_>, elapsed: Ticks, call: impl FnOnce(&mut Run<'_>)) -> Self {
        let (mut record, mut work) = (agent.record.to_vec(), Workspace::default());
        let now = agent.now + elapsed;
        call(&mut Run::new(
            agent.board,
            &mut record,
            agent.id,
            now,
            &mut work,
        ));
        Self { record, work, now }
    }

    fn agent<'a>(&'a self, original: &Agent<'a>) -> Agent<'a> {
        Agent {
            record: &self.record,
            writes: &self.work.writes,
            now: self.now,
            ..*original
        }
    }
}

impl Agent<'_> {
    /// What its variables would be once it had exited all states, in the order of their handles. A
    /// restart or a retirement then forgets them, so a host that mirrors them asks this first.
    pub fn vars_after_exit(&self) -> Vec<Value> {
        let double = Double::after(self, 0, |run| run.exit_all());
        let (exited, vars) = (double.agent(self), 0..self.chart().vars.len());
        vars.map(|var| exited.var(var)).collect()
    }
}

/// Transitions that are taken as one, and the states that they enter.
#[derive(Default)]
pub(super) struct Round {
    pub taken: Vec<usize>,
    pub entered: Vec<StateIndex>,
}

pub(super) struct Forecast<'e> {
    /// The event that is sent; none for a step.
    pub event: Option<Event<'e>>,
    /// How far the clock advances.
    pub elapsed: Ticks,
    rounds: Vec<Round>,
    /// For each transition that is taken, the rounds that take it.
    taken: BTreeMap<usize, Vec<usize>>,
    /// The first move of each `any` (true) or `go` (false) list that is active beforehand.
    by_list: BTreeMap<(StateIndex, bool), Move>,
    /// Those moves, by the outermost state that they leave.
    by_left: BTreeMap<StateIndex, usize>,
    choosing: Double,
    end: Double,
}

impl<'e> Forecast<'e> {
    pub fn of_step(agent: &Agent<'_>, step: Ticks) -> Self {
        let choosing = Double::after(agent, step, |_| {});
        let end = Double::after(agent, step, |run| run.step(step));
        Self::new(agent, None, choosing, end)
    }

    pub fn of_event(agent: &Agent<'_>, event: Event<'e>) -> Self {
        // Instant transitions that are waiting come before the event is offered.
        let choosing = Double::after(agent, 0, |run| {
            let mut choice = Choice::default();
            for _ in 0..MAX_ROUNDS {
                run.agent().choose(Trigger::Instant, &mut choice);
                if choice.kept.is_empty() || run.agent().is_finished() {
                    break;
                }
                run.take(&choice.kept, None);
            }
            run.note_latest(event);
        });
        let end = Double::after(agent, 0, |run| run.send(Some(event)));
        Self::new(agent, Some(event), choosing, end)
    }

    fn new(agent: &Agent<'_>, event: Option<Event<'e>>, choosing: Double, end: Double) -> Self {
        let mut forecast = Self {
            event,
            elapsed: end.now - agent.now,
            rounds: rounds(agent, &end),
            taken: BTreeMap::new(),
            by_list: BTreeMap::new(),
            by_left: BTreeMap::new(),
            choosing,
            end,
        };
        for (number, round) in forecast.rounds.iter().enumerate() {
            for &index in &round.taken {
                forecast.taken.entry(index).or_default().push(number);
                let transition = &agent.chart().transitions[index];
                let list = (transition.owner, transition.interrupt);
                let before = [*agent, forecast.choosing.agent(agent)];
                let before = before.iter().find(|it| it.is_active(transition.owner));
                let Some(before) = before.filter(|_| !forecast.by_list.contains_key(&list)) else {
                    continue;
                };
                let scope = Scope {
                    time: before.ticks_in(transition.owner),
                    event,
                };
                if let Ok(made) = before.route(index, scope) {
                    forecast.by_list.insert(list, made);
                    if let Some(left) = made.leaves {
                        forecast.by_left.entry(left).or_insert(index);
                    }
                }
            }
        }
        forecast
    }

    pub fn trigger(&self) -> Trigger<'_> {
        self.event.map_or(Trigger::Poll, Trigger::Event)
    }

    /// The agent at the moment when the call's own transitions are chosen.
    pub fn choosing<'a>(&'a self, original: &Agent<'a>) -> Agent<'a> {
        self.choosing.agent(original)
    }

    /// The agent once the call has returned.
    pub fn end<'a>(&'a self, original: &Agent<'a>) -> Agent<'a> {
        self.end.agent(original)
    }

    pub fn rounds_taking(&self, transition: usize) -> impl Iterator<Item = &Round> {
        let numbers = self.taken.get(&transition).into_iter().flatten();
        numbers.map(|&number| &self.rounds[number])
    }

    pub fn enters(&self, state: StateIndex) -> bool {
        (self.rounds.iter()).any(|round| round.entered.contains(&state))
    }

    /// The transition that is taken in place of one of this list, which would leave `left`.
    pub fn winner(
        &self,
        agent: &Agent<'_>,
        (owner, interrupt): (StateIndex, bool),
        left: Option<StateIndex>,
    ) -> Option<usize> {
        let chart = agent.chart();
        let subtree = |state: StateIndex| state..chart.state(state).end;
        let in_list = || self.by_list.get(&(owner, interrupt))?.transition;
        let leaving = |state| {
            let mut around = chart.lineage(state);
            around.find_map(|state| self.by_left.get(&state).copied())
        };
        let overlapping = || {
            let inside = self.by_left.range(subtree(left?)).next();
            leaving(left?).or(inside.map(|(_, &index)| index))
        };
        let nearer = || {
            let inside = (owner, false)..(subtree(owner).end, false);
            self.by_list.range(inside).next()?.1.transition
        };
        let first = || self.rounds.iter().flat_map(|round| &round.taken).next();
        in_list()
            .or_else(|| leaving(owner))
            .or_else(overlapping)
            .or_else(nearer)
            .or_else(|| first().copied())
    }
}

fn rounds(agent: &Agent<'_>, end: &Double) -> Vec<Round> {
    let mut rounds = Vec::new();
    let mut round = Round::default();
    for entry in end.work.log.entries(agent.brain().codebook()) {
        let begins_another = matches!(
            entry.what,
            What::Exit(_) | What::Suspend(_) | What::Transition(_)
        );
        if begins_another && !round.entered.is_empty() {
            rounds.push(std::mem::take(&mut round));
        }
        match entry.what {
            What::Transition(transition) => round.taken.push(transition.index()),
            What::Enter(state) | What::Return(state) => {
                round.entered.push(state.index() as StateIndex);
            }
            _ => {}
        }
    }
    rounds.push(round);
    rounds
}
