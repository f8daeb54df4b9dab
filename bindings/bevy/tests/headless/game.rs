//! An app in which each update is one fixed step of 0.1 s, and observers write a trace.

use std::sync::mpsc;

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_mobmind::mobmind::Brain;
use bevy_mobmind::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};

pub const WOLF: &str = r#"
    vars = { distance = inf, scared = false }
    events = { hit = { damage = 0 } }
    cues = { yelp = { loudness = 0 } }
    [state]
    any = [{ to = "stunned", on = "stun", suspend = true }]
    go = [{ on = "hit", do = "emit(yelp, event.damage * 2)" }]
    idle.go = [{ to = "hunt", when = "distance < 10" }, { to = "flee", when = "scared" }]
    hunt.tags = ["angry"]
    hunt.chase.go = [{ to = "bite", after = "0.3s" }]
    hunt.bite.data = [{ animation = "snap" }]
    flee.go = [{ to = "idle", after = "0.1s to 5s" }]
    stunned.go = [{ return = true, after = "0.2s" }]
"#;

pub const HUNTER: &str = include_str!("../../../cases/hunter.brain.toml");
pub const SENTRY: &str = include_str!("../../../cases/sentry.brain.toml");

#[derive(Resource, Default)]
pub struct Trace(Vec<(Entity, String)>);

pub struct Game {
    pub app: App,
}

impl Game {
    pub fn new() -> Self {
        Self::around(App::new(), AssetPlugin::default())
    }

    pub fn around(mut app: App, assets: AssetPlugin) -> Self {
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets, MobmindPlugin))
            .insert_resource(Time::<Fixed>::from_hz(10.0))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .init_resource::<Trace>()
            .add_observer(|on: On<Entered>, mut trace: ResMut<Trace>| {
                trace.0.push((on.entity, format!("enter {}", on.path())))
            })
            .add_observer(|on: On<Exited>, mut trace: ResMut<Trace>| {
                trace.0.push((on.entity, format!("exit {}", on.path())))
            })
            .add_observer(|on: On<Suspended>, mut trace: ResMut<Trace>| {
                trace.0.push((on.entity, format!("suspend {}", on.path())))
            })
            .add_observer(|on: On<Returned>, mut trace: ResMut<Trace>| {
                trace.0.push((on.entity, format!("return {}", on.path())))
            })
            .add_observer(|on: On<Cue>, mut trace: ResMut<Trace>| {
                trace
                    .0
                    .push((on.entity, format!("emit {} {:?}", on.name(), on.payload())))
            });
        // Bevy's clock does not move in the first frame.
        app.update();
        Self { app }
    }

    /// Observes an event, and gives a function that takes what `note` has made of them so far.
    pub fn hear<E: Event, T: Send + 'static, F>(
        &mut self,
        note: F,
    ) -> impl Fn() -> Vec<T> + use<E, T, F>
    where
        F: Fn(&E) -> Option<T> + Send + Sync + 'static,
    {
        let (sender, receiver) = mpsc::channel();
        self.app.add_observer(move |on: On<E>| {
            if let Some(noted) = note(&on) {
                _ = sender.send(noted);
            }
        });
        move || receiver.try_iter().collect()
    }

    pub fn brains(&mut self) -> Mut<'_, Assets<BrainAsset>> {
        self.app.world_mut().resource_mut()
    }

    pub fn brain(&mut self, text: &str) -> Handle<BrainAsset> {
        self.brains().add(Brain::from_toml(text).unwrap())
    }

    /// Spawns an entity and takes one step, whose trace is dropped.
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let entity = self.app.world_mut().spawn(bundle).id();
        self.step(1);
        entity
    }

    pub fn crowds(&mut self) -> Mut<'_, Crowds> {
        self.app.world_mut().resource_mut()
    }

    pub fn has<C: Component>(&self, entity: Entity) -> bool {
        self.app.world().entity(entity).contains::<C>()
    }

    pub fn leaf(&mut self, entity: Entity) -> String {
        let crowds = self.crowds();
        let agent = crowds.agent(entity).unwrap();
        agent.brain().path(agent.leaf()).to_owned()
    }

    pub fn step_all(&mut self, steps: usize) -> Vec<(Entity, String)> {
        (0..steps).for_each(|_| self.app.update());
        std::mem::take(&mut self.app.world_mut().resource_mut::<Trace>().0)
    }

    pub fn step(&mut self, steps: usize) -> Vec<String> {
        self.step_all(steps)
            .into_iter()
            .map(|(_, line)| line)
            .collect()
    }
}
