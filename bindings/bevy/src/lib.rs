//! Enemy AI for Bevy. A brain file is an asset, a [`Mind`] gives an entity an agent in that
//! brain's crowd, and what the agent does reaches observers.
//!
//! ```no_run
//! use bevy_app::prelude::*;
//! use bevy_asset::prelude::*;
//! use bevy_ecs::prelude::*;
//! use bevy_mobmind::{Cue, Mind, MobmindApp, MobmindPlugin};
//!
//! #[derive(Component)]
//! struct Senses {
//!     distance: f32,
//! }
//!
//! #[derive(Component, Default)]
//! struct Dashing;
//!
//! fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
//!     let mind = Mind::new(assets.load("charger.brain.toml"));
//!     commands.spawn((mind, Senses { distance: 400.0 }));
//! }
//!
//! App::new()
//!     // A game has these three from `DefaultPlugins`.
//!     .add_plugins((TaskPoolPlugin::default(), bevy_time::TimePlugin, AssetPlugin::default()))
//!     .add_plugins(MobmindPlugin)
//!     .add_brain_input("distance", |senses: &Senses| senses.distance)
//!     .add_state_marker::<Dashing>("dash")
//!     .add_observer(|cue: On<Cue>| println!("{}: {}", cue.entity, cue.name()))
//!     .add_systems(Startup, spawn)
//!     .run();
//! ```

mod asset;
mod body;
mod crowds;
mod delivery;
mod entities;
mod events;
mod inputs;
mod joining;
mod markers;
mod mind;
mod plugin;
mod replicas;
mod running;
mod squads;
mod tasks;
mod troop;
mod values;

pub use asset::{BrainAsset, BrainLoader};
pub use body::{
    AnswerQueries, Body, BodyQueries, BodyQuery, Controller, Facing, Groups, Motion, Question,
    Troubled, restart,
};
pub use crowds::{CrowdError, Crowds};
pub use events::{
    Arrived, Cue, Despawned, Entered, Exited, Fault, Reloaded, Restarted, Returned, Suspended,
    TaskCancelled, TaskStarted,
};
pub use mind::{Member, Mind};
pub use mobmind;
pub use mobmind_body;
pub use plugin::{MobmindApp, MobmindPlugin, MobmindSystems};
pub use running::{Running, Task};
pub use squads::DEFAULT_SQUAD;
pub use values::BrainValue;
