//! A game without a network: fixed steps, and a past that can be revisited.

use std::ops::RangeInclusive;

use mobmind::{Brain, Crowd, Migration};
use mobmind_worlds::arena::Phase;
use mobmind_worlds::{Effect, Kind, PlayerId, STEP, World};

use super::history::History;
use super::{Input, Picture, Simulation};

pub struct Solo {
    /// The step on show, which is the newest unless the player has gone back.
    simulation: Simulation,
    history: History,
    before: Picture,
    now: Picture,
    /// Seconds that have passed and are not yet a whole step.
    owed: f32,
    input: Input,
    /// Whether a step has read `input`. Until then, a tap must not be overwritten.
    input_is_used: bool,
    effects: Vec<Effect>,
    /// The last brain that was loaded in play, and the step at which it was.
    reloaded: Option<(Brain, u64)>,
}

impl Solo {
    pub fn new(simulation: Simulation) -> Self {
        let now = simulation.picture();
        Self {
            history: History::new(&simulation),
            simulation,
            before: now.clone(),
            now,
            owed: 0.0,
            input: Input::default(),
            input_is_used: true,
            effects: Vec::new(),
            reloaded: None,
        }
    }

    pub fn world(&self) -> &dyn World {
        self.simulation.world()
    }

    pub fn me(&self) -> Option<PlayerId> {
        match self.simulation {
            Simulation::Arena(_, me) => Some(me),
            _ => None,
        }
    }

    pub fn is_in_lobby(&self) -> bool {
        matches!(&self.simulation, Simulation::Arena(arena, _) if arena.phase() == Phase::Lobby)
    }

    pub fn leave_lobby(&mut self) {
        if let Simulation::Arena(arena, me) = &mut self.simulation {
            arena.set_ready(*me, true);
            self.step();
            self.history = History::new(&self.simulation);
        }
    }

    pub fn set_input(&mut self, mut input: Input) {
        if !self.input_is_used {
            input.arena.fire |= self.input.arena.fire;
            input.cavern.jump |= self.input.cavern.jump;
            input.cavern.strike |= self.input.cavern.strike;
        }
        (self.input, self.input_is_used) = (input, false);
    }

    pub fn update(&mut self, seconds: f32) {
        self.owed += seconds;
        while self.owed >= STEP {
            if self.is_in_lobby() || self.world().outcome().is_some() {
                return self.stand_still();
            }
            self.owed -= STEP;
            self.step();
        }
    }

    /// Takes one step. In the past, it replays what happened.
    pub fn step(&mut self) {
        if !self.history.replay_next(&mut self.simulation) {
            if self.world().outcome().is_some() {
                return;
            }
            self.simulation.step(self.input);
            self.history.record(self.input, &self.simulation);
        }
        self.input_is_used = true;
        self.effects.extend(self.simulation.world().effects());
        self.before = std::mem::replace(&mut self.now, self.simulation.picture());
    }

    /// Shows the current step exactly, with nothing eased.
    pub fn stand_still(&mut self) {
        self.now = self.simulation.picture();
        self.before = self.now.clone();
        (self.owed, self.input_is_used) = (0.0, true);
    }

    pub fn picture(&self) -> Picture {
        self.now.eased_from(&self.before, 1.0 - self.owed / STEP)
    }

    /// Seconds of the world's time, between steps too.
    pub fn clock(&self) -> f32 {
        self.world().steps() as f32 * STEP + self.owed
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// The steps that can be shown.
    pub fn span(&self) -> RangeInclusive<u64> {
        self.history.span()
    }

    pub fn seek(&mut self, step: u64) {
        self.simulation = self.history.at(step);
        self.stand_still();
    }

    /// Makes the step on show the present, and forgets what came after it.
    pub fn resume_here(&mut self) {
        let step = self.world().steps();
        self.history.forget_after(step);
        // Going back undoes play, not the designer's edits.
        if let Some((brain, _)) = self.reloaded.take_if(|(_, since)| *since > step) {
            self.reload(&brain);
        }
    }

    /// Changes a crowd at the step on show, which becomes the present.
    pub fn edit(&mut self, kind: Kind, change: impl FnOnce(&mut Crowd)) {
        self.resume_here();
        if let Some(crowd) = self.simulation.world_mut().crowd_mut(kind) {
            change(crowd);
        }
        self.history.mark(&self.simulation);
    }

    /// Swaps the main enemy's brain from the newest step on. The past stays as it was.
    pub fn reload(&mut self, brain: &Brain) -> Migration {
        let newest = *self.span().end();
        let mut present = self.history.at(newest);
        let kind = present.world().kinds()[0];
        let migration = present.world_mut().reload(kind, brain);
        self.history.mark(&present);
        self.reloaded = Some((brain.clone(), newest));
        if self.world().steps() == newest {
            self.simulation = present;
        }
        migration
    }
}
