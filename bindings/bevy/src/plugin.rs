//! The plugin, its system sets, and what it adds to `App`.

use std::borrow::BorrowMut;

use bevy_app::prelude::*;
use bevy_asset::{AssetApp, AssetTrackingSystems};
use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use bevy_time::Time;
use mobmind::{Value, VarType};

use crate::markers::{Condition, Markers};
use crate::tasks::{Tasks, collect_answers};
use crate::{
    AnswerQueries, BodyQueries, BrainAsset, BrainLoader, BrainValue, Crowds, Task, body, delivery,
    inputs, mind,
};

/// Loads brains and steps their crowds in `FixedUpdate`. Add it after Bevy's `AssetPlugin`.
#[derive(Debug, Default)]
pub struct MobmindPlugin;

/// The stages of a step, which run in `FixedUpdate` as `Join`, `Inputs`, `Answers`, `Step`, `Deliver`.
///
/// Sense before `Inputs` and act after `Deliver`. So that nothing waits for a fixed step, `Join`
/// also runs in `PreUpdate` and `Answers` and `Deliver` in `PostUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MobmindSystems {
    /// Changed brains are reloaded, and new minds get their agents.
    Join,
    /// Components are copied into variables.
    Inputs,
    /// Bodies sense, every crowd takes one step, and bodies move.
    Step,
    /// Markers and task components are brought up to date, and then observers run.
    Deliver,
    /// Answers pass from `Running` components to their agents. This comes before `Step`.
    Answers,
}

/// Another entity or point makes its readings unknown, so those are written after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum InputOrder {
    Variables,
    Readings,
}

impl InputOrder {
    fn of(var: &str) -> Self {
        match var.contains('.') {
            true => Self::Readings,
            false => Self::Variables,
        }
    }
}

impl Plugin for MobmindPlugin {
    fn build(&self, app: &mut App) {
        use MobmindSystems::{Answers, Deliver, Inputs, Join, Step};
        let join = || {
            let with_bodies = body::join.run_if(body::has_bodies);
            (mind::release_orphans, mind::join, with_bodies)
                .chain()
                .in_set(Join)
        };
        let (sense, act) = (
            body::sense.run_if(body::has_bodies),
            body::act.run_if(body::has_bodies),
        );
        let step = (prepare, sense, step, act, share).chain().in_set(Step);
        let troubles = body::announce
            .run_if(body::has_bodies)
            .after(delivery::deliver)
            .in_set(Deliver);
        let deliver = || delivery::deliver.in_set(Deliver);
        app.init_asset::<BrainAsset>()
            .init_asset_loader::<BrainLoader>()
            .init_resource::<Crowds>()
            .init_resource::<Markers>()
            .init_resource::<Tasks>()
            .init_resource::<BodyQueries>()
            .init_schedule(AnswerQueries)
            .configure_sets(FixedUpdate, (Join, Inputs, Answers, Step, Deliver).chain())
            .configure_sets(PostUpdate, Answers.before(Deliver))
            .configure_sets(
                FixedUpdate,
                (InputOrder::Variables, InputOrder::Readings)
                    .chain()
                    .in_set(Inputs),
            )
            .add_systems(PreUpdate, join().after(AssetTrackingSystems))
            .add_systems(FixedUpdate, (join(), step, deliver(), troubles))
            .add_systems(PostUpdate, deliver());
    }
}

fn prepare(mut crowds: ResMut<Crowds>, entities: &Entities) {
    crowds.exchange(|squads, members| squads.update(0.0, members));
    crowds.forget_despawned(entities);
}

fn step(crowds: ResMut<Crowds>, time: Res<Time>) {
    let crowds = crowds.into_inner();
    for troop in crowds.troops.iter_mut().flatten() {
        if let Err(error) = troop.step(time.delta_secs_f64()) {
            crowds.faults.push(troop.fault(error));
        }
    }
}

fn share(mut crowds: ResMut<Crowds>, time: Res<Time>) {
    crowds.share(time.delta_secs_f64());
}

/// Connects components with brains. Each call applies to every brain that has the name.
pub trait MobmindApp {
    /// Before each step, writes a variable (`f32` or `bool`) of every agent whose entity has `C`.
    fn add_brain_input<C: Component, T: VarType + 'static>(
        &mut self,
        var: &str,
        read: impl Fn(&C) -> T + Send + Sync + 'static,
    ) -> &mut Self;

    /// Like [`add_brain_input`](Self::add_brain_input), for an entity, a point, an int or a choice.
    fn add_brain_value<C: Component, T: BrainValue + 'static>(
        &mut self,
        var: &str,
        read: impl Fn(&C) -> T + Send + Sync + 'static,
    ) -> &mut Self
    where
        Self: BorrowMut<App>,
    {
        let system = inputs::feed_each(var.to_owned(), read)
            .in_set(InputOrder::of(var))
            .ambiguous_with(MobmindSystems::Inputs);
        (*self).borrow_mut().add_systems(FixedUpdate, system);
        self
    }

    /// Keeps a [`Running<T>`](crate::Running) on each entity while its agent runs a task. `start`
    /// makes the `T`, also for a run that a restore hands back. One `T` may serve several tasks; if
    /// an agent runs more than one of them, they have the component in turn, the oldest first.
    fn add_task<T: Send + Sync + 'static>(
        &mut self,
        task: &str,
        start: impl Fn(&Task) -> T + Send + Sync + 'static,
    ) -> &mut Self
    where
        Self: BorrowMut<App>,
    {
        let app: &mut App = (*self).borrow_mut();
        if app
            .world_mut()
            .get_resource_or_init::<Tasks>()
            .add(task, start)
        {
            let answers = MobmindSystems::Answers;
            let collect = || collect_answers::<T>.in_set(answers).ambiguous_with(answers);
            app.add_systems(FixedUpdate, collect())
                .add_systems(PostUpdate, collect());
        }
        self
    }

    /// Keeps `M` on each entity while its agent is in a state, named by its path or its ending.
    /// One marker may stand for several states.
    fn add_state_marker<M: Component + Default>(&mut self, state: &str) -> &mut Self;

    /// Keeps `M` on each entity while one of its agent's active states has a tag.
    fn add_tag_marker<M: Component + Default>(&mut self, tag: &str) -> &mut Self;
}

impl MobmindApp for App {
    fn add_brain_input<C: Component, T: VarType + 'static>(
        &mut self,
        var: &str,
        read: impl Fn(&C) -> T + Send + Sync + 'static,
    ) -> &mut Self {
        if InputOrder::of(var) == InputOrder::Readings {
            return self.add_brain_value(var, move |source: &C| -> Value { read(source).into() });
        }
        let system = inputs::feed(var.to_owned(), read)
            .in_set(InputOrder::of(var))
            .ambiguous_with(MobmindSystems::Inputs);
        self.add_systems(FixedUpdate, system)
    }

    fn add_state_marker<M: Component + Default>(&mut self, state: &str) -> &mut Self {
        add_marker::<M>(self, Condition::State(state.to_owned()))
    }

    fn add_tag_marker<M: Component + Default>(&mut self, tag: &str) -> &mut Self {
        add_marker::<M>(self, Condition::Tag(tag.to_owned()))
    }
}

fn add_marker<M: Component + Default>(app: &mut App, condition: Condition) -> &mut App {
    let mut markers = app.world_mut().get_resource_or_init::<Markers>();
    markers.add::<M>(condition);
    app
}
