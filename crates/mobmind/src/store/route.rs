//! Plans for moves that differ between agents: interrupts, events, picks and a parent's `go`.
//!
//! The rules choose the move, agent by agent. Which states it exits and enters then follows from the
//! agent's leaf, so a transition has a plan for each leaf and target.

use super::chunk::{Chunk, Shared};
use super::plan::Plan;
use crate::agent::{Agent, Slots};
use crate::chart::{ROOT, StateIndex};
use crate::fast_paths::FastPath;
use crate::rules::{Event, Goal, Move, Trigger, Workspace};

pub(crate) struct Route {
    /// As in the move.
    pub goal: Goal,
    pub leaves: Option<StateIndex>,
    /// The innermost state that it exits; the root if it exits none.
    pub leaf: StateIndex,
    pub plan: Plan,
}

/// By transition. Empty for a brain in which there is more to a call than a choice and its moves.
#[derive(Default)]
pub(crate) struct Routes(pub Vec<Vec<Route>>);

impl Routes {
    #[inline]
    pub fn of(&self, transition: usize) -> &[Route] {
        self.0.get(transition).map_or(&[], Vec::as_slice)
    }

    #[inline]
    fn find(&self, agent: &Agent<'_>, chosen: &Move) -> Option<&Plan> {
        let lanes = chosen
            .leaves
            .map_or(0..0, |top| agent.layout().state(top).lanes.clone());
        let leaf = agent.record.states(0, lanes).next_back().unwrap_or(ROOT);
        let fits = |route: &&Route| {
            (route.leaf, route.leaves, route.goal) == (leaf, chosen.leaves, chosen.goal)
        };
        Some(&self.of(chosen.transition?).iter().find(fits)?.plan)
    }
}

impl Chunk {
    /// Chooses for an agent that has nothing else to do, and moves it by a plan. Says whether that
    /// is done; if not, nothing has changed.
    #[inline]
    pub fn route(
        &mut self,
        row: usize,
        trigger: Trigger<'_>,
        shared: Shared<'_>,
        work: &mut Workspace,
    ) -> bool {
        let (board, program, now) = shared;
        if program.routes.0.is_empty() {
            return false;
        }
        let agent = self.records.agent(row, board, now);
        if agent.paused || agent.is_finished() {
            return false;
        }
        agent.choose(trigger, &mut work.choice);
        match work.choice.kept[..] {
            _ if work.choice.notes.is_unlucky => false,
            [] => true,
            [only] => self.follow(row, (&only, trigger.event()), shared, work),
            _ => false,
        }
    }

    /// The same for an agent that has passed no guard but this transition's.
    #[inline]
    pub fn route_only(
        &mut self,
        row: usize,
        transition: usize,
        shared: Shared<'_>,
        work: &mut Workspace,
    ) -> bool {
        let considered = self
            .records
            .agent(row, shared.0, shared.2)
            .consider(transition, None);
        considered
            .ok()
            .is_none_or(|only| self.follow(row, (&only, None), shared, work))
    }

    fn follow(
        &mut self,
        row: usize,
        (chosen, event): (&Move, Option<Event<'_>>),
        (board, program, now): Shared<'_>,
        work: &mut Workspace,
    ) -> bool {
        let agent = self.records.agent(row, board, now);
        let Some(plan) = program.routes.find(&agent, chosen) else {
            return false;
        };
        FastPath::Route.count(1);
        if agent.keeps_runs() {
            plan.forget_runs(self.records.record_mut(row));
        }
        plan.apply_one(self, row, (board, program, now), event, work);
        true
    }
}
