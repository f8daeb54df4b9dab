//! Three small games whose enemies run on mobmind: an [`arena`], a [`cavern`] and a [`duel`].
//!
//! Each is a deterministic simulation with a fixed step, and knows no window, clock or socket.
//!
//! ```
//! use mobmind_worlds::arena::{Arena, Bot, Settings};
//! use mobmind_worlds::{Kind, Look, STEP_HZ, World};
//!
//! let mut arena = Arena::new(Settings::default());
//! let (player, mut bot) = (arena.join("Ada"), Bot::new(1));
//! arena.set_ready(player, true);
//! for _ in 0..5 * STEP_HZ {
//!     arena.set_input(player, bot.decide(&arena.scene(), player));
//!     arena.step();
//! }
//! assert_eq!(arena.round().number, 1);
//!
//! let chargers = arena.crowd(Kind::Charger).unwrap();
//! for enemy in arena.scene().enemies {
//!     println!("{:?} at {}", Look::of(chargers, enemy.agent).pose, enemy.position);
//! }
//! ```
//!
//! In every world x goes right, y goes down, the origin is the top left corner, a position is a
//! body's centre, and times are seconds.

pub mod arena;
pub mod cavern;
pub mod duel;
pub mod flow;

mod agent_bits;
mod effect;
mod grid;
mod kind;
mod limbs;
mod look;
mod notes;
mod parts;
mod stage;
mod troupe;
mod vocabulary;
mod world;

pub use effect::Effect;
pub use glam::Vec2;
pub use kind::Kind;
pub use look::{Look, Pose};
pub use parts::{Life, PlayerId};
pub use world::{Outcome, STEP, STEP_HZ, World};
