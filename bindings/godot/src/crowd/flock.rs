//! The bodies of a `MobCrowd`'s agents. They have no nodes, and so collide with nothing.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::prelude::*;
use mobmind::{AgentId, Brain, Crowd, SpawnOptions};
use mobmind_body::{Body, Query, Question, Settings, Swarm};

use crate::body::{self, Rays, scene};
use crate::entity;
use crate::report::{self, Outcome};
use crate::slips::Slips;

thread_local! {
    static ALL: RefCell<Vec<Weak<RefCell<Swarm>>>> = RefCell::default();
    static LAST_ENTITY: Cell<u64> = const { Cell::new(0) };
}

pub fn make_noise(at: [f32; 3], within: f32) -> Outcome {
    let all = ALL.with_borrow(Clone::clone);
    Ok(all
        .iter()
        .filter_map(Weak::upgrade)
        .try_for_each(|it| it.borrow_mut().noise_among(at, within, |_| true))?)
}

/// An id that no object has.
fn new_entity() -> u64 {
    LAST_ENTITY.set((LAST_ENTITY.get() + 1) % entity::AWAITED_BELOW);
    LAST_ENTITY.get()
}

/// What answers a flock's queries.
#[derive(Default)]
pub struct Surroundings {
    pub rays: Option<Rays>,
    /// The seconds of each animation, by name.
    pub animations: VarDictionary,
}

impl Surroundings {
    fn answer(&mut self, query: &mut Query) {
        match (query.question, &mut self.rays) {
            (Question::Animation(name), _) => {
                query.seconds = self
                    .animations
                    .get_or_nil(name.as_str())
                    .try_to_relaxed()
                    .unwrap_or(0.0);
            }
            (Question::Sight(_) | Question::Wall | Question::Floor, Some(rays)) => {
                rays.answer(query)
            }
            _ => {}
        }
    }
}

pub struct Flock {
    pub bodies: Rc<RefCell<Swarm>>,
    groups: Vec<Rc<()>>,
}

impl Flock {
    pub fn new(brain: &Brain) -> Outcome<Self> {
        if !godot::init::is_main_thread() {
            return Err("a crowd with bodies runs on the main thread".into());
        }
        let mut flock = Self {
            bodies: Rc::new(RefCell::new(Swarm::without_paths())),
            groups: Vec::new(),
        };
        flock.follow_groups(brain);
        ALL.with_borrow_mut(|all| {
            all.retain(|it| it.strong_count() > 0);
            all.push(Rc::downgrade(&flock.bodies));
        });
        Ok(flock)
    }

    pub fn follow_groups(&mut self, brain: &Brain) {
        self.groups = brain
            .senses()
            .map(|it| scene::follow_group(it.group()))
            .collect();
    }

    /// A body that has looked round, and what it has seen.
    pub fn newborn(
        &self,
        crowd: &Crowd,
        settings: Settings,
        at: [f32; 3],
        around: &mut Surroundings,
    ) -> Outcome<(Body, SpawnOptions)> {
        let (mut body, mut bodies) = (
            Body::new(new_entity(), settings, at)?,
            self.bodies.borrow_mut(),
        );
        scene::refresh();
        let readings = scene::with_targets(|targets| {
            let queries = bodies.first_look(crowd, targets, &mut body, &[]);
            queries.iter_mut().for_each(|query| around.answer(query));
            bodies.first_readings(crowd, targets, &mut body, &[])
        });
        let options = readings
            .into_iter()
            .fold(SpawnOptions::new(), |options, (var, value)| {
                options.set(var, value)
            });
        Ok((body, options))
    }

    pub fn sense(&self, crowd: &mut Crowd, seconds: f64, around: &mut Surroundings) -> Outcome {
        scene::refresh();
        body::settle(
            &mut self.bodies.borrow_mut(),
            crowd,
            |bodies, crowd, targets| Ok(bodies.sense(crowd, targets, seconds)?),
            |query| around.answer(query),
        )
    }

    pub fn act(&self, crowd: &mut Crowd, around: &mut Surroundings, slips: &Slips) -> Outcome {
        let bodies = &mut *self.bodies.borrow_mut();
        body::settle(
            bodies,
            crowd,
            |bodies, crowd, targets| Ok(bodies.act(crowd, targets)),
            |query| around.answer(query),
        )?;
        let mistakes = bodies.notices().iter().filter(|it| it.trouble.is_mistake());
        for message in mistakes
            .map(ToString::to_string)
            .filter(|it| slips.is_new(it))
        {
            report::warning(super::PLACE, message);
        }
        Ok(())
    }

    /// By agent. `entities` gains the paths of those that they remember.
    pub fn save(&self, root: &Gd<Node>, entities: &mut VarDictionary) -> VarDictionary {
        let mut saved = VarDictionary::new();
        for (agent, body) in self.bodies.borrow_mut().iter_mut() {
            let own = body.entity();
            body.map_entities(|id| {
                if id != own && !entities.contains_key(id as i64) {
                    entity::describe_one(id, root, entities);
                }
                Some(id)
            });
            saved.set(
                agent.to_bits() as i64,
                &PackedByteArray::from(body.to_bytes()),
            );
        }
        saved
    }

    pub fn read(
        saved: &VarDictionary,
        root: &Gd<Node>,
        entities: &VarDictionary,
    ) -> Outcome<Vec<(AgentId, Body)>> {
        let read = |(agent, bytes): (Variant, Variant)| {
            let mut body = Body::from_bytes(bytes.try_to::<PackedByteArray>()?.as_slice())?;
            entity::adopt(&mut body, entities, root, false);
            let (old, new) = (body.entity(), new_entity());
            body.map_entities(|id| Some(if id == old { new } else { id }));
            Ok((AgentId::from_bits(agent.try_to::<i64>()? as u64), body))
        };
        saved.iter_shared().map(read).collect()
    }
}
