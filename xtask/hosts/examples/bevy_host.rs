//! Plays a scenario on one entity of a headless Bevy app, and prints what its observers hear.

use std::collections::HashMap;
use std::process::ExitCode;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_mobmind::{
    BrainAsset, BrainValue, Crowds, Cue, Entered, Exited, Fault, Mind, MobmindPlugin, Reloaded,
    Returned, Suspended,
};
use bevy_time::Time;
use mobmind::scenario::{Happening, Host, HostError};
use mobmind::{AgentId, Brain, Crowd, Snapshot, Value};

type Outcome<T = ()> = Result<T, HostError>;

#[derive(Resource, Default)]
struct Heard {
    log: Vec<Happening>,
    fault: Option<String>,
    migration: String,
}

struct BevyHost {
    app: App,
    brain: Handle<BrainAsset>,
    entity: Entity,
    /// A living entity for each id that the scenario has named. Bevy would forget any other.
    cast: HashMap<u64, Entity>,
}

impl BevyHost {
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((
            TaskPoolPlugin::default(),
            AssetPlugin::default(),
            MobmindPlugin,
        ))
        .init_resource::<Time>()
        .init_resource::<Heard>()
        .add_observer(|on: On<Entered>, mut heard: ResMut<Heard>| {
            heard.log.push(Happening::Enter(on.path().into()))
        })
        .add_observer(|on: On<Exited>, mut heard: ResMut<Heard>| {
            heard.log.push(Happening::Exit(on.path().into()))
        })
        .add_observer(|on: On<Suspended>, mut heard: ResMut<Heard>| {
            heard.log.push(Happening::Suspend(on.path().into()))
        })
        .add_observer(|on: On<Returned>, mut heard: ResMut<Heard>| {
            heard.log.push(Happening::Return(on.path().into()))
        })
        .add_observer(|on: On<Cue>, mut heard: ResMut<Heard>| {
            heard
                .log
                .push(Happening::Emit(on.name().into(), on.payload().into()))
        })
        .add_observer(|on: On<Fault>, mut heard: ResMut<Heard>| {
            heard.fault = Some(on.error.to_string())
        })
        .add_observer(|on: On<Reloaded>, mut heard: ResMut<Heard>| {
            heard.migration = on.migration.to_string()
        });
        let brain = app
            .world()
            .resource::<Assets<BrainAsset>>()
            .reserve_handle();
        let entity = app.world_mut().spawn_empty().id();
        Self {
            app,
            brain,
            entity,
            cast: HashMap::new(),
        }
    }

    fn for_world(&mut self, value: Value) -> Value {
        let Value::Entity(id) = value else {
            return value;
        };
        let spawn = || self.app.world_mut().spawn_empty().id();
        self.cast.entry(id).or_insert_with(spawn).to_value()
    }

    fn for_scenario(&self, value: Value) -> Value {
        let found = self
            .cast
            .iter()
            .find(|(_, entity)| entity.to_value() == value);
        found.map_or(value, |(&id, _)| Value::Entity(id))
    }

    /// A copy of the crowd that holds the scenario's ids, and the agent.
    fn as_written(&mut self) -> Outcome<(Crowd, AgentId)> {
        let (mut crowd, entity) = (self.crowd()?.clone(), self.entity);
        crowd.map_entities(|id| self.for_scenario(Value::Entity(id)).as_entity());
        Ok((crowd, self.crowds().agent(entity)?.id()))
    }

    fn crowds(&mut self) -> &mut Crowds {
        self.app.world_mut().resource_mut::<Crowds>().into_inner()
    }

    fn crowd(&mut self) -> Outcome<&mut Crowd> {
        let brain = self.brain.id();
        Ok(self
            .crowds()
            .crowd_mut(brain)
            .ok_or("the brain has no crowd")?)
    }

    fn heard(&mut self) -> &mut Heard {
        self.app.world_mut().resource_mut::<Heard>().into_inner()
    }

    fn fault(&mut self) -> Outcome {
        self.heard()
            .fault
            .take()
            .map_or(Ok(()), |fault| Err(fault.into()))
    }

    /// Without the time plugin, a frame has no fixed step.
    fn set_brain(&mut self, brain: &Brain) -> Outcome {
        let mut brains = self.app.world_mut().resource_mut::<Assets<BrainAsset>>();
        brains.insert(&self.brain, brain.clone().into())?;
        self.app.update();
        self.fault()
    }

    /// Makes a call on the entity, and lets the observers hear of it.
    fn call<E: Into<HostError>>(
        &mut self,
        call: impl FnOnce(&mut Crowds, Entity) -> Result<(), E>,
    ) -> Outcome {
        let entity = self.entity;
        let outcome = call(self.crowds(), entity);
        self.app.update();
        outcome.map_err(Into::into)
    }
}

impl Host for BevyHost {
    fn start(&mut self, brain: &Brain, seed: Option<u64>) -> Outcome {
        let mind = match seed {
            Some(seed) => Mind::seeded(self.brain.clone(), seed),
            None => Mind::new(self.brain.clone()),
        };
        self.app.world_mut().entity_mut(self.entity).insert(mind);
        self.set_brain(brain)
    }

    fn set(&mut self, var: &str, value: Value) -> Outcome {
        let value = self.for_world(value);
        self.call(|crowds, entity| crowds.set(entity, var, value))
    }

    fn get(&mut self, var: &str) -> Outcome<Value> {
        let entity = self.entity;
        let value = self.crowds().get(entity, var)?;
        Ok(self.for_scenario(value))
    }

    fn set_param(&mut self, param: &str, value: Value) -> Outcome {
        let value = self.for_world(value);
        Ok(self.crowd()?.set_param(param, value)?)
    }

    fn tune(&mut self, param: &str, value: Option<Value>) -> Outcome {
        let value = value.map(|value| self.for_world(value));
        self.call(|crowds, entity| match value {
            Some(value) => crowds.tune(entity, param, value),
            None => crowds.untune(entity, param),
        })
    }

    fn set_time_scale(&mut self, scale: f32) -> Outcome {
        self.call(|crowds, entity| crowds.set_time_scale(entity, scale))
    }

    fn restart(&mut self) -> Outcome {
        self.call(Crowds::restart)
    }

    fn retire(&mut self) -> Outcome {
        self.call(Crowds::retire)
    }

    fn send(&mut self, event: &str, args: &[Value]) -> Outcome {
        let args: Vec<_> = args.iter().map(|&arg| self.for_world(arg)).collect();
        self.call(|crowds, entity| crowds.send_with(entity, event, &args))
    }

    fn goto(&mut self, state: &str) -> Outcome {
        self.call(|crowds, entity| crowds.goto(entity, state))
    }

    fn reenter(&mut self, state: &str) -> Outcome {
        self.call(|crowds, entity| crowds.reenter(entity, state))
    }

    fn step(&mut self, seconds: f64) -> Outcome {
        // Bevy counts nanoseconds. Rounding to the engine's coarser unit first keeps that harmless.
        let mut clock = Crowd::new(self.crowd()?.brain());
        clock.step(seconds)?;
        let world = self.app.world_mut();
        world
            .resource_mut::<Time>()
            .advance_by(Duration::try_from_secs_f64(clock.time())?);
        world.run_schedule(FixedUpdate);
        self.fault()
    }

    fn reseed(&mut self, seed: u64) -> Outcome {
        self.call(|crowds, entity| crowds.reseed(entity, seed))
    }

    fn set_paused(&mut self, paused: bool) -> Outcome {
        self.call(if paused {
            Crowds::pause
        } else {
            Crowds::unpause
        })
    }

    fn take_log(&mut self) -> Outcome<Vec<Happening>> {
        let mut log = std::mem::take(&mut self.heard().log);
        for happening in &mut log {
            if let Happening::Emit(_, args) = happening {
                args.iter_mut()
                    .for_each(|arg| *arg = self.for_scenario(*arg));
            }
        }
        Ok(log)
    }

    fn active_leaves(&mut self) -> Outcome<Vec<String>> {
        let agent = self.app.world().resource::<Crowds>().agent(self.entity)?;
        Ok(agent
            .active_leaves()
            .map(|leaf| agent.brain().path(leaf).into())
            .collect())
    }

    fn save(&mut self) -> Outcome<Vec<u8>> {
        Ok(self.as_written()?.0.snapshot().to_bytes())
    }

    fn restore(&mut self, snapshot: &[u8]) -> Outcome<String> {
        let (brain, snapshot) = (self.brain.id(), Snapshot::from_bytes(snapshot)?);
        let migration = self.crowds().restore(brain, &snapshot)?;
        let mut ids = HashMap::new();
        self.crowd()?.clone().map_entities(|id| {
            ids.insert(id, self.for_world(Value::Entity(id)).as_entity());
            None
        });
        self.crowd()?.map_entities(|id| ids[&id]);
        Ok(migration.to_string())
    }

    fn reload(&mut self, brain: &Brain) -> Outcome<String> {
        self.set_brain(brain)?;
        Ok(std::mem::take(&mut self.heard().migration))
    }

    fn why_not(&mut self, state: &str) -> Outcome<String> {
        let (crowd, agent) = self.as_written()?;
        Ok(crowd.agent(agent)?.why_not(state)?.to_string())
    }

    fn why_not_event(&mut self, event: &str, args: &[Value]) -> Outcome<String> {
        let (crowd, agent) = self.as_written()?;
        Ok(crowd.agent(agent)?.why_not_event(event, args)?.to_string())
    }
}

fn main() -> ExitCode {
    mobmind_hosts::trace(std::env::args_os().skip(1), &mut BevyHost::new())
}
