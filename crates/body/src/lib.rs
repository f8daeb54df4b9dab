//! The standard senses and tasks of [`mobmind`] enemies, written once for every engine.
//!
//! The host says where things are, answers [`Query`]s about rays, paths and animations, and applies
//! the [`Motion`] that comes back. No host code runs inside a call. For thousands of bodies without
//! physics, a [`Swarm`] takes the place of [`Bodies`].
//!
//! ```
//! use mobmind::{Brain, Crowd};
//! use mobmind_body::{Bodies, Body, Pose, Settings, Space, Target, Targets};
//!
//! let brain = Brain::from_toml(r#"
//!     senses.player = { group = "player", range = 500 }
//!     [state.wait]
//!     go = [{ to = "chase", when = "player != none" }]
//!     [state.chase]
//!     steps = ["move_to(player, speed = 100, within = 40)"]
//! "#)?;
//! let (mut crowd, mut bodies, mut targets) = (Crowd::new(&brain), Bodies::new(), Targets::new());
//! let (hero, wolf) = (1, 2); // The host's own ids.
//! targets.place(hero, Target::at([140.0, 0.0, 0.0]))?;
//! targets.join(hero, "player")?;
//! let agent = crowd.spawn()?;
//! bodies.insert(&crowd, agent, Body::new(wolf, Settings::new(Space::TopDown, 12.0), [0.0; 3])?)?;
//!
//! for _ in 0..90 {
//!     let seconds = 1.0 / 60.0;
//!     // A query that is left alone gets the answer of an empty world.
//!     let mut queries = bodies.sense(&mut crowd, &mut targets, seconds)?;
//!     while !queries.is_empty() {
//!         queries = bodies.next_queries(&mut crowd, &mut targets);
//!     }
//!     crowd.step(seconds)?;
//!     let mut queries = bodies.act(&mut crowd, &mut targets);
//!     while !queries.is_empty() {
//!         queries = bodies.next_queries(&mut crowd, &mut targets);
//!     }
//!     for (_, body) in bodies.iter_mut() {
//!         let motion = body.motion();
//!         body.set_pose(Pose::new(motion.position, motion.velocity, true))?;
//!     }
//!     crowd.clear_log();
//! }
//! let [x, ..] = bodies.get(agent).unwrap().position();
//! assert!((x - 100.0).abs() < 0.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agenda;
mod bodies;
mod body;
mod course;
mod drive;
mod error;
mod fast_paths;
mod glance;
mod motion;
mod nearest;
mod query;
mod readings;
mod ring;
mod save;
mod senses;
mod settings;
mod stance;
mod swarm;
mod targets;
mod tasks;
mod turn;
mod wiring;

pub use bodies::Bodies;
pub use body::{Body, Pose};
pub use error::{BodyError, Notice, Trouble};
#[cfg(feature = "test-switches")]
#[doc(hidden)]
pub use fast_paths::FastPath;
pub use motion::{Animation, Motion};
pub use query::{Answer, Query, Question};
pub use settings::{Settings, Space};
pub use swarm::Swarm;
pub use targets::{Target, Targets};

/// One vector register. Keep to its methods that round alike on every processor: not `cross`
/// or `normalize`.
type Vec3 = glam::Vec3A;

/// The largest length, speed or time. Products of a few of them are still finite.
const LIMIT: f32 = 1e9;

/// Sums of steps are this close to the duration that they are meant to make up.
const INSTANT: f32 = 1e-4;
