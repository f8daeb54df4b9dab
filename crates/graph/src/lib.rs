//! Pictures of brains: nested boxes for states, and labelled arrows for transitions.
//!
//! ```
//! let brain = mobmind::Brain::from_toml(
//!     r#"
//!     [state.asleep]
//!     go = [{ to = "awake", on = "noise" }]
//!     [state.awake]
//!     "#,
//! )?;
//! assert!(mobmind_graph::svg(&brain).contains(">on noise</text>"));
//!
//! // The same picture as plain geometry, for a game's own debug view.
//! let layout = mobmind_graph::Layout::new(&brain);
//! assert_eq!(layout.boxes()[1].state(), brain.state("awake")?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod describe;
mod dot;
mod layered;
mod layout;
mod mermaid;
mod outline;
mod packed;
mod steps;
mod svg;
mod text;

pub use dot::dot;
pub use layout::{Arrow, Layout, Mark, MarkKind, Point, Rect, StateBox};
pub use mermaid::mermaid;
pub use steps::{StepLine, step_lines};
pub use svg::svg;
pub use text::{Text, TextStyle};
