//! The language service for brain files. Godot's Brain tab and `mobmind lsp` both call it.
//!
//! An [`Analysis`] reads one text and the files that it uses, and answers an editor's questions
//! about them. It never changes: make a new one after each keystroke.
//!
//! ```
//! use mobmind_language::{Analysis, Position, apply};
//!
//! let text = "[state.idle]\ngo = [{ to = \"chase\", on = \"noise\" }]\n[state.chase] # run!\n";
//! let analysis = Analysis::new("wolf.brain.toml", text, |name| std::fs::read(name));
//! assert!(analysis.problems().is_empty());
//!
//! let target = Position { line: 1, column: 15 };
//! assert_eq!(analysis.definition(target).unwrap().start().line, 2);
//!
//! let edits = analysis.rename_state("chase", "hunt")?;
//! assert_eq!(apply("wolf.brain.toml", text, &edits), text.replace("chase", "hunt"));
//! # Ok::<(), mobmind_language::EditError>(())
//! ```
//!
//! Only the library decides what is an error. Settings and their help come from
//! [`Brain::JSON_SCHEMA`](mobmind::Brain::JSON_SCHEMA). The service knows no engine and opens no file.

mod analysis;
mod complete;
mod edit;
mod file;
mod hover;
mod kind;
mod marks;
mod model;
mod outline;
mod parse;
mod part;
mod paths;
mod phrase;
mod place;
mod problems;
mod resolve;
mod schema;
mod tokens;
mod tree;
mod words;

pub use analysis::Analysis;
pub use complete::Completion;
pub use edit::{Edit, EditError, Trigger, apply};
pub use hover::Hover;
pub use kind::Kind;
pub use outline::OutlineItem;
pub use part::Part;
pub use place::{Location, Position};
pub use problems::Problem;
pub use tokens::Token;
