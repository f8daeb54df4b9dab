//! An [egui](https://docs.rs/egui) panel that shows what an agent is doing, what it did, and why it
//! does not do something else. [`Inspector`] watches a running crowd, and [`Viewer`] a recording.
//!
//! ```
//! use mobmind::{Brain, Crowd};
//! use mobmind_inspector::{Clock, Inspector};
//!
//! let mut crowd = Crowd::new(&Brain::from_toml("[state.idle]")?);
//! let wolf = crowd.spawn()?;
//! let mut inspector = Inspector::default();
//! for step in 1..=3 {
//!     crowd.step(1.0 / 60.0)?;
//!     inspector.observe(&crowd, step);
//!     crowd.clear_log();
//!     # egui::__run_test_ui(|ui| {
//!     inspector.show(ui, &crowd, &Clock::running(step));
//!     # });
//! }
//! assert_eq!(inspector.selected(), Some(wolf));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chart;
mod chooser;
mod clock;
mod facts;
mod history;
mod inspector;
mod palette;
mod timeline;
mod values;
mod viewer;
mod why;

pub use clock::{Clock, Command};
pub use inspector::Inspector;
pub use viewer::Viewer;
