//! Who is who in a scenario with several agents, for hosts that know only crowds and ids.

use mobmind::scenario::{Happening, HostError};
use mobmind::{Brain, Crowd, Snapshot};

use crate::hex;

/// The scenario's first agent.
pub const FIRST: &str = "me";

/// The position of an agent's crowd, and the bits of its id.
pub type Place = (usize, u64);

/// The agents, in the order of their spawning, and the brain of each crowd.
#[derive(Default)]
pub struct Cast {
    /// One for each crowd.
    pub brains: Vec<Brain>,
    /// The agent that calls go to.
    pub selected: Place,
    actors: Vec<Actor>,
}

struct Actor {
    name: String,
    place: Place,
    /// One that is gone stays, for the last of its log.
    is_alive: bool,
}

/// What a save holds besides the cast.
pub struct Saved {
    /// Empty if no brain has a use for them.
    pub squads: Vec<u8>,
    /// A snapshot of each crowd.
    pub crowds: Vec<Vec<u8>>,
}

impl Cast {
    /// The crowd of a brain, if it has one yet.
    pub fn crowd_of(&self, brain: &Brain) -> Option<usize> {
        self.brains.iter().position(|own| own.is_same(brain))
    }

    /// Whether any brain needs the squads to be updated.
    pub fn uses_squad(&self) -> bool {
        self.brains.iter().any(Brain::uses_squad)
    }

    /// Names a new agent. Calls go to the first until another is selected.
    pub fn add(&mut self, name: &str, place: Place) {
        if self.actors.is_empty() {
            self.selected = place;
        }
        self.actors.push(Actor {
            name: name.into(),
            place,
            is_alive: true,
        });
    }

    /// Notes that the selected agent is gone.
    pub fn remove(&mut self) {
        let selected = self
            .actors
            .iter_mut()
            .filter(|it| it.place == self.selected);
        selected.for_each(|actor| actor.is_alive = false);
    }

    /// Directs calls to an agent; if there is none of that name, to nobody.
    pub fn select(&mut self, name: &str) {
        let found = self.living().find(|it| it.0 == name);
        self.selected = found.map_or((0, 0), |it| it.1);
    }

    /// The names and places of those that are there.
    pub fn living(&self) -> impl Iterator<Item = (&str, Place)> {
        let living = self.actors.iter().filter(|actor| actor.is_alive);
        living.map(|actor| (actor.name.as_str(), actor.place))
    }

    /// Puts a log in a trace's order, which is agent by agent.
    pub fn arrange(&self, log: &[(Place, Happening)]) -> Vec<Happening> {
        let each = self.actors.iter().flat_map(|actor| {
            let own = log.iter().filter(|entry| entry.0 == actor.place);
            own.map(|(_, happening)| match actor.name.as_str() {
                FIRST => happening.clone(),
                name => Happening::Other(name.into(), happening.clone().into()),
            })
        });
        each.collect()
    }

    /// For one agent without a squad, its snapshot, as in `mobmind trace`. Otherwise a line for the
    /// squads, for each crowd and for each agent, which only these hosts read.
    pub fn pack(&self, mut saved: Saved) -> Vec<u8> {
        if saved.crowds.len() == 1 && !self.uses_squad() && self.living().map(|it| it.0).eq([FIRST])
        {
            return saved.crowds.remove(0);
        }
        let mut text = format!("squads {}\n", hex::encode(&saved.squads));
        for crowd in &saved.crowds {
            text += &format!("crowd {}\n", hex::encode(crowd));
        }
        for (name, (crowd, id)) in self.living() {
            text += &format!("agent {name} {crowd} {id}\n");
        }
        text.into()
    }

    /// Reads what [`pack`](Self::pack) wrote. A crowd without an agent gets the first of `brains`.
    pub fn unpack(bytes: &[u8], brains: &[(&str, &Brain)]) -> Result<(Self, Saved), HostError> {
        let (mut cast, mut saved) = (
            Self::default(),
            Saved {
                squads: Vec::new(),
                crowds: Vec::new(),
            },
        );
        let fallback = brains.first().ok_or("it has no agents")?.1;
        if bytes.starts_with(b"squads ") {
            for line in str::from_utf8(bytes)?.lines() {
                match line.split(' ').collect::<Vec<_>>()[..] {
                    ["squads", digits] => saved.squads = hex::decode(digits)?,
                    ["crowd", digits] => saved.crowds.push(hex::decode(digits)?),
                    ["agent", name, crowd, id] => cast.add(name, (crowd.parse()?, id.parse()?)),
                    _ => return Err("it is damaged".into()),
                }
            }
        } else {
            let mut crowd = Crowd::new(fallback);
            crowd.restore(&Snapshot::from_bytes(bytes)?)?;
            let only = crowd.agents().next().filter(|_| crowd.len() == 1);
            cast.add(
                FIRST,
                (
                    0,
                    only.ok_or("it does not hold exactly one agent")?.to_bits(),
                ),
            );
            saved.crowds.push(bytes.into());
        }
        for crowd in 0..saved.crowds.len() {
            let member = cast.living().find(|(_, place)| place.0 == crowd);
            let brain = member.and_then(|(name, _)| brains.iter().find(|own| own.0 == name));
            cast.brains
                .push(brain.map_or(fallback, |own| own.1).clone());
        }
        Ok((cast, saved))
    }
}
