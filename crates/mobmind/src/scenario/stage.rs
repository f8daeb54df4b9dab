//! The agents of a scenario, in a crowd for each brain, and all in one squad.

use super::{FIRST_AGENT, HostError};
use crate::brain::Brain;
use crate::crowd::{Crowd, SpawnOptions};
use crate::error::Error;
use crate::ids::AgentId;
use crate::save::Snapshot;
use crate::squad::Squads;
use crate::value::Symbol;
use crate::wire::{Decoded, Format, Put, Reader};

pub(super) const SQUAD: &str = "scenario";

/// For several agents, or a squad that has anything to remember. A scenario's save seals it.
const FORMAT: Format = Format {
    name: "scenario's squad",
    mark: b"MOBSTAGE",
    version: 1,
};

#[derive(Debug, Default)]
pub(super) struct Stage {
    pub crowds: Vec<Crowd>,
    /// In the order of their spawning. One that is gone stays, for the last of its log.
    pub actors: Vec<Actor>,
    pub squads: Squads,
}

#[derive(Debug)]
pub(super) struct Actor {
    pub name: String,
    pub crowd: usize,
    pub id: AgentId,
}

impl Stage {
    pub fn spawn(&mut self, name: &str, brain: &Brain, seed: Option<u64>) -> Result<(), Error> {
        let crowd = self
            .crowds
            .iter()
            .position(|crowd| crowd.brain().is_same(brain))
            .unwrap_or_else(|| {
                let mut crowd = Crowd::new(brain);
                crowd.store.take_begun_steps();
                // Or the first agents of two brains would have the same luck.
                crowd.set_seed(self.crowds.len() as u64);
                self.crowds.push(crowd);
                self.crowds.len() - 1
            });
        let options = SpawnOptions::new().squad(SQUAD);
        let spawned =
            self.crowds[crowd].spawn_as(&seed.into_iter().fold(options, SpawnOptions::seed));
        if let Ok(id)
        | Err(Error::CutOff { agent: id, .. } | Error::TooManySends { agent: id, .. }) = spawned
        {
            self.actors.push(Actor {
                name: name.into(),
                crowd,
                id,
            });
        }
        spawned.map(drop)
    }

    pub fn living(&self) -> impl Iterator<Item = &Actor> {
        self.actors
            .iter()
            .filter(|actor| self.crowds[actor.crowd].contains(actor.id))
    }

    fn uses_squad(&self) -> bool {
        self.crowds.iter().any(|crowd| crowd.brain().uses_squad())
    }

    pub fn exchange(&mut self, seconds: f64, with_events: bool) -> Result<(), Error> {
        match self.uses_squad() {
            true => {
                self.squads
                    .exchange(seconds, &mut Vec::from_iter(&mut self.crowds), with_events)
            }
            false => Ok(()),
        }
    }

    /// Told events come with the next step, while shared values can be read as soon as this one is over.
    pub fn step(&mut self, seconds: f64) -> Result<(), Error> {
        let before = self.exchange(0.0, true);
        let stepped = self
            .crowds
            .iter_mut()
            .fold(before, |outcome, crowd| outcome.and(crowd.step(seconds)));
        stepped.and(self.exchange(seconds, false))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let living: Vec<&Actor> = self.living().collect();
        if let ([only], [crowd]) = (&living[..], &self.crowds[..])
            && only.name == FIRST_AGENT
            && !self.uses_squad()
        {
            return crowd.snapshot().to_bytes();
        }
        let mut out = FORMAT.begin();
        out.put_block(&self.squads.to_bytes());
        out.put_index(self.crowds.len());
        self.crowds
            .iter()
            .for_each(|crowd| out.put_block(&crowd.snapshot().to_bytes()));
        out.put_index(living.len());
        for actor in living {
            out.put_text(&actor.name);
            out.put_index(actor.crowd);
            out.put_integer(actor.id.to_bits());
        }
        out
    }

    /// Also says what had to be dropped or moved.
    pub fn from_bytes(
        bytes: &[u8],
        brains: &[(&str, &Brain)],
    ) -> Result<(Self, String), HostError> {
        let (squads, snapshots, actors) = match FORMAT.open(bytes) {
            Ok(rest) => read(Reader(rest))?,
            Err(_) => (
                Squads::new(),
                vec![Snapshot::from_bytes(bytes)?],
                Vec::new(),
            ),
        };
        let (mut stage, mut notes) = (
            Self {
                crowds: Vec::new(),
                actors,
                squads,
            },
            Vec::new(),
        );
        for (position, snapshot) in snapshots.iter().enumerate() {
            let member = stage.actors.iter().find(|actor| actor.crowd == position);
            let brain = member
                .and_then(|member| brains.iter().find(|own| own.0 == member.name))
                .or(brains.first());
            let mut crowd = Crowd::new(brain.ok_or("it has no agents")?.1);
            notes.push(crowd.restore(snapshot)?.to_string());
            crowd.store.take_begun_steps();
            stage.crowds.push(crowd);
        }
        if FORMAT.open(bytes).is_err() {
            let crowd = &mut stage.crowds[0];
            let only = crowd.agents().next().filter(|_| crowd.len() == 1);
            let id = only.ok_or("it does not hold exactly one agent")?;
            crowd
                .store
                .board
                .set_squad(id.row(), Some(Symbol::new(SQUAD)));
            stage.actors.push(Actor {
                name: FIRST_AGENT.into(),
                crowd: 0,
                id,
            });
        }
        notes.retain(|note| !note.is_empty());
        Ok((stage, notes.join("\n")))
    }
}

fn read(mut rest: Reader<'_>) -> Decoded<(Squads, Vec<Snapshot>, Vec<Actor>)> {
    let squads = Squads::from_bytes(rest.block()?)?;
    let snapshots = rest.list(usize::MAX, |rest| Snapshot::from_bytes(rest.block()?))?;
    let actors = rest.list(usize::MAX, |rest| {
        Ok(Actor {
            name: rest.text()?.into(),
            crowd: rest.index(snapshots.len())?,
            id: AgentId::from_bits(rest.integer()?),
        })
    })?;
    rest.finish()?;
    Ok((squads, snapshots, actors))
}
