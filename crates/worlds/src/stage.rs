//! What every world keeps: its crowds, its effects, and the life and death of an enemy.

use glam::Vec2;
use mobmind::{AgentId, Brain, Crowd, Error, Value};

use crate::limbs::{Limbs, Terrain};
use crate::parts::Health;
use crate::troupe::{Act, Troupe};
use crate::vocabulary::{Role, Roles, Vocabulary, event, health_asked_by, sense};
use crate::{Effect, Kind, Outcome, STEP_HZ, notes};

/// How long a body stays if its brain has a `dead` state to show.
const CORPSE_STEPS: u32 = STEP_HZ;

/// Gives [`World`](crate::World) its provided methods, and keeps other crates from implementing it.
pub trait Staged {
    fn stage(&self) -> &Stage;
    fn stage_mut(&mut self) -> &mut Stage;
}

/// The part of an enemy that is the same in every world.
#[derive(Clone, Debug)]
pub(crate) struct Mob {
    pub kind: Kind,
    pub agent: AgentId,
    pub position: Vec2,
    pub health: Health,
    pub roles: Roles,
    corpse_steps: u32,
}

impl Mob {
    pub fn is_alive(&self) -> bool {
        self.health.left > 0
    }
}

#[derive(Clone)]
pub struct Stage {
    pub(crate) kinds: &'static [Kind],
    pub(crate) steps: u64,
    pub(crate) outcome: Option<Outcome>,
    /// What has happened since the last step ended.
    pub(crate) coming: Vec<Effect>,
    shown: Vec<Effect>,
    vocabulary: &'static Vocabulary,
    troupes: Vec<Troupe>,
}

impl Stage {
    /// `brain` drives the first kind, and the others have their shipped ones.
    pub(crate) fn new(
        vocabulary: &'static Vocabulary,
        kinds: &'static [Kind],
        brain: &Brain,
        dice: &mut fastrand::Rng,
    ) -> Self {
        let others = kinds[1..].iter().map(|kind| kind.brain());
        let brains = std::iter::once(brain.clone()).chain(others);
        Self {
            kinds,
            steps: 0,
            outcome: None,
            coming: Vec::new(),
            shown: Vec::new(),
            vocabulary,
            troupes: brains
                .map(|brain| Troupe::new(&brain, vocabulary, dice.u64(..)))
                .collect(),
        }
    }

    pub(crate) fn effects(&self) -> &[Effect] {
        &self.shown
    }

    pub(crate) fn crowd(&self, kind: Kind) -> Option<&Crowd> {
        self.index_of(kind).map(|index| &self.troupes[index].crowd)
    }

    pub(crate) fn crowd_mut(&mut self, kind: Kind) -> Option<&mut Crowd> {
        self.index_of(kind)
            .map(|index| &mut self.troupes[index].crowd)
    }

    pub(crate) fn troupe(&mut self, kind: Kind) -> &mut Troupe {
        let index = self
            .index_of(kind)
            .expect("this world has no such kind of enemy");
        &mut self.troupes[index]
    }

    pub(crate) fn notes(&self) -> Vec<String> {
        let (yours, shipped) = (self.troupes[0].crowd.brain(), self.kinds[0].brain());
        notes::compare(yours, &shipped, self.vocabulary)
    }

    pub(crate) fn fault(&self) -> Option<&Error> {
        self.troupes.iter().find_map(|troupe| troupe.fault.as_ref())
    }

    /// Call after acting on [`read_logs`](Self::read_logs), or entries made between steps are lost.
    pub(crate) fn begin_step(&mut self) {
        self.steps += 1;
        self.troupes.iter_mut().for_each(Troupe::clear_log);
    }

    pub(crate) fn step_brains(&mut self, terrain: &impl Terrain) {
        self.troupes
            .iter_mut()
            .for_each(|troupe| troupe.step(terrain));
    }

    /// The first kind's bodies and crowd, if its brain has a sense or a standard task.
    pub(crate) fn limbs(&mut self) -> Option<(&mut Limbs, &Crowd)> {
        let Troupe { limbs, crowd, .. } = &mut self.troupes[0];
        crowd
            .brain()
            .uses_body()
            .then(|| (limbs.get_or_insert_default(), &*crowd))
    }

    /// What a living enemy's standard tasks make it do, if its brain has any.
    pub(crate) fn motion(&self, mob: &Mob) -> Option<mobmind_body::Motion> {
        (mob.kind == self.kinds[0] && mob.is_alive()).then(|| self.troupes[0].motion(mob.agent))?
    }

    pub(crate) fn end_step(&mut self) {
        std::mem::swap(&mut self.shown, &mut self.coming);
        self.coming.clear();
    }

    /// What the brains have done since the last call, each with the index of its body.
    pub(crate) fn read_logs(&mut self) -> Vec<(usize, Act)> {
        let mut acts = Vec::new();
        for troupe in &mut self.troupes {
            troupe.read_log(&mut acts);
        }
        acts
    }

    /// Ends the game, unless it has ended.
    pub(crate) fn finish(&mut self, outcome: Outcome) {
        if self.outcome.is_none() {
            self.outcome = Some(outcome);
            self.coming.push(match outcome {
                Outcome::Lost => Effect::GameOver,
                _ => Effect::GameComplete,
            });
        }
    }

    /// A new enemy, whose body will have the index `body`. A designer's brain may overrule `health`.
    pub(crate) fn spawn(
        &mut self,
        kind: Kind,
        body: usize,
        position: Vec2,
        health: u32,
    ) -> Option<Mob> {
        let is_designers = kind == self.kinds[0];
        let index = self.index_of(kind)?;
        let troupe = &mut self.troupes[index];
        let agent = troupe.spawn(body)?;
        let asked = health_asked_by(troupe.crowd.brain()).filter(|_| is_designers);
        Some(Mob {
            kind,
            agent,
            position,
            health: Health::new(asked.unwrap_or(health)),
            roles: troupe.roles(agent),
            corpse_steps: 0,
        })
    }

    /// Reads an enemy's roles again. One whose brain has declared it dead dies.
    pub(crate) fn refresh(&mut self, mob: &mut Mob) {
        mob.roles = self.troupe(mob.kind).roles(mob.agent);
        if mob.is_alive() && mob.roles.has(Role::Dead) {
            self.mourn(mob);
        }
    }

    /// Deals a hit to a living enemy, and tells its brain.
    pub(crate) fn wound(&mut self, mob: &mut Mob, damage: u32) {
        let (at, kind, agent) = (mob.position, mob.kind, mob.agent);
        if damage == 0 || mob.roles.has(Role::Invulnerable) {
            self.coming.push(Effect::Blocked { at });
            return;
        }
        self.coming.push(Effect::EnemyHit {
            at,
            kind,
            agent: agent.to_bits(),
        });
        mob.health.lose(damage);
        let troupe = self.troupe(kind);
        troupe.write_numbers(sense::HEALTH, [(agent, mob.health.share())]);
        if mob.is_alive() {
            troupe.send(agent, event::HIT, &[Value::Number(damage as f32)]);
            self.refresh(mob);
        } else {
            troupe.send(agent, event::KILLED, &[]);
            self.refresh(mob);
            self.mourn(mob);
        }
    }

    /// Removes the dead whose time is up. Bodies keep their order, but not their indices.
    pub(crate) fn bury<B>(&mut self, bodies: &mut Vec<B>, mob_of: impl Fn(&mut B) -> &mut Mob) {
        let mut kept = 0;
        bodies.retain_mut(|body| {
            let mob = mob_of(body);
            let troupe = self.troupe(mob.kind);
            if !mob.is_alive() && mob.corpse_steps == 0 {
                troupe.despawn(mob.agent);
                return false;
            }
            mob.corpse_steps = mob.corpse_steps.saturating_sub(1);
            troupe.place(mob.agent, kept);
            kept += 1;
            true
        });
    }

    fn mourn(&mut self, mob: &mut Mob) {
        mob.health.left = 0;
        if mob.roles.has(Role::Dead) {
            mob.corpse_steps = CORPSE_STEPS;
        }
        self.coming.push(Effect::EnemyDied {
            at: mob.position,
            kind: mob.kind,
        });
    }

    fn index_of(&self, kind: Kind) -> Option<usize> {
        self.kinds.iter().position(|&known| known == kind)
    }
}
