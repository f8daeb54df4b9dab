//! A single agent that is put into a suspected situation, to see whether the fault really happens.

use super::STEP;
use super::inputs::{Example, Input};
use crate::agent::{Agent, Blackboard, Slots};
use crate::brain::Brain;
use crate::chart::StateIndex;
use crate::error::Error;
use crate::ids::AgentId;
use crate::log::What;
use crate::rules::{Choice, Event, Move, Run, Trigger, Workspace};
use crate::time::{NEVER, Ticks, duration_ticks};
use crate::value::{Bits, Value};

/// All trials together may cost this much, counted in bytes of state and entries of the log.
const WORK: usize = 30_000_000;

const AGENT: AgentId = AgentId::new(0, 1);

pub(super) struct Trial {
    board: Blackboard,
    record: Vec<u8>,
    now: Ticks,
    work: Workspace,
    spent: usize,
}

impl Trial {
    pub fn new(brain: &Brain) -> Self {
        Self {
            board: Blackboard::new(brain, 1),
            record: brain.layout().blank.to_vec(),
            now: 0,
            work: Workspace::default(),
            spent: 0,
        }
    }

    pub fn is_affordable(&self) -> bool {
        self.spent < WORK
    }

    /// Starts afresh in these states, with the example's values. Nothing has settled yet.
    pub fn stage(&mut self, states: &[StateIndex], example: &Example<'_>) {
        self.spent += 2_000 + self.record.len() / 8 + self.board.brain.chart().vars.len();
        self.now = 0;
        self.work = Workspace::default();
        self.board.reset(0);
        self.run(|run| run.enter_defaults(0));

        let mut waited = 0;
        for &(input, value) in &example.values {
            match input {
                Input::In(state) if value == Value::Flag(true) => self.put_in(state),
                Input::Time(_) => {
                    waited = waited.max(duration_ticks(value.raw().into()).unwrap_or(0))
                }
                _ => {}
            }
        }
        states.iter().for_each(|&state| self.put_in(state));
        // A little over, since the example's time was rounded to 32 bits.
        self.now += waited + waited / 1_000_000;
        for &(input, value) in &example.values {
            match input {
                // Not as the host would, since a new entity would wipe the readings set before it.
                Input::Var(var) => self.board.store(0, var, value),
                // What started a timer on the way here may lie long in the past.
                Input::Remaining(timer) if value == Value::Number(0.0) => {
                    let deadline = self.board.brain.layout().timers[timer].deadline;
                    self.record.set_ticks(deadline, NEVER);
                }
                _ => {}
            }
        }
        self.taken();
    }

    fn put_in(&mut self, state: StateIndex) {
        self.run(|run| {
            if !run.agent().is_active(state) {
                run.take(&[run.agent().short_move(state)], None);
            }
        });
    }

    /// This event, with an example's payload.
    pub fn payload(&self, event: usize, example: &Example<'_>) -> Vec<Value> {
        let given = |name: &str| {
            example
                .values
                .iter()
                .find(|(input, _)| *input == Input::Field(name))
        };
        let fields = self.board.brain.chart().events[event].fields.iter();
        fields
            .map(|field| {
                given(&field.name)
                    .and_then(|given| field.domain.accept(given.1))
                    .unwrap_or(field.start)
            })
            .collect()
    }

    /// The moves that the rules would choose for this event.
    pub fn choice(&self, event: usize, example: &Example<'_>) -> Option<Vec<Move>> {
        let mut choice = Choice::default();
        let args = &self.payload(event, example);
        let event = Event { index: event, args };
        self.agent().choose(Trigger::Event(event), &mut choice);
        Some(choice.kept)
    }

    /// Settles, after sending an event if there is one. Gives the states of a chain that was cut off.
    pub fn settle(&mut self, event: Option<usize>, example: &Example<'_>) -> Option<Vec<String>> {
        let args = &event.map_or_else(Vec::new, |event| self.payload(event, example));
        self.run(|run| run.send(event.map(|index| Event { index, args })));
        self.cut_off()
    }

    /// Steps once. Gives the states of a chain that was cut off.
    pub fn step(&mut self) -> Option<Vec<String>> {
        self.now += STEP;
        self.run(|run| run.step(STEP));
        self.cut_off()
    }

    fn cut_off(&mut self) -> Option<Vec<String>> {
        match self.work.outcome() {
            Err(Error::CutOff { states, .. }) => Some(states),
            _ => None,
        }
    }

    /// The transitions taken since this was last asked.
    pub fn taken(&mut self) -> Vec<usize> {
        let entries = self.work.log.entries(self.board.brain.codebook());
        let taken = entries.filter_map(|entry| match entry.what {
            What::Transition(transition) => Some(transition.index()),
            _ => None,
        });
        let taken = taken.collect();
        // Regions that move together are each held against the others.
        let regions = self.agent().leaves().count();
        self.spent += 100 + 20 * self.work.log.packed.len() + regions * regions;
        self.work.log.clear();
        taken
    }

    pub fn agent(&self) -> Agent<'_> {
        Agent {
            board: &self.board,
            record: &self.record,
            writes: &[],
            id: AGENT,
            now: self.now,
            paused: false,
        }
    }

    /// The bits of a variable, so that NaN equals itself.
    pub fn bits(&self, var: usize) -> Bits {
        self.board.get(0, var).into()
    }

    fn run(&mut self, call: impl FnOnce(&mut Run<'_>)) {
        call(&mut Run::new(
            &self.board,
            &mut self.record,
            AGENT,
            self.now,
            &mut self.work,
        ));
        self.board.commit(&mut self.work.writes);
    }
}
