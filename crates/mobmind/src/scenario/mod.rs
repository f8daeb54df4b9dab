//! Scenarios: short scripts that play the game's part for a few agents, and the traces that they give.
//!
//! ```
//! use mobmind::{Brain, scenario::Scenario};
//!
//! let brain = Brain::from_toml(r#"
//!     [state.asleep]
//!     go = [{ to = "awake", after = "0.5s" }]
//!     [state.awake]
//! "#)?;
//! let trace = Scenario::new("nap.scenario", "step 30\nexpect awake").trace(&brain)?;
//! assert_eq!(trace, "0 enter asleep\n30 exit asleep\n30 enter awake\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Scenario::play`] drives any [`Host`], so that a binding can show that it gives the same trace.

mod cast;
mod console;
mod crowd_host;
mod host;
mod line;
mod player;
mod save;
mod stage;

use std::fmt;
use std::str::FromStr;

pub use console::Console;
pub use crowd_host::CrowdHost;
pub use host::{Happening, Host, HostError};

use crate::brain::Brain;
use crate::chart::Source;
use crate::diagnostic::Diagnostics;
use crate::frontend::text::decode_text;
use crate::report::Report;

/// The name of the agent that a scenario starts with.
const FIRST_AGENT: &str = "me";

/// A scenario's text. Its lines are checked as they run, and the first failure ends the run.
#[derive(Clone, Debug)]
pub struct Scenario {
    source: Source,
    rate: Rate,
    is_strict: bool,
}

impl Scenario {
    /// The size of the largest scenario file, in bytes.
    pub const MAX_FILE_BYTES: usize = 64 << 20;

    /// A scenario that messages call `name`, at 60 steps a second.
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self {
            source: Source {
                name: name.to_owned(),
                text,
            },
            rate: Rate::default(),
            is_strict: false,
        }
    }

    /// Reads a file's bytes, which may be UTF-8 or UTF-16.
    pub fn load(name: &str, bytes: impl AsRef<[u8]>) -> Result<Self, ScenarioError> {
        if bytes.as_ref().len() > Self::MAX_FILE_BYTES {
            let message = format!(
                "larger than the limit of {} MiB",
                Self::MAX_FILE_BYTES >> 20
            );
            return Err(Report::single(name, "", message).into());
        }
        Ok(Self::new(name, &decode_text(name, bytes.as_ref())?))
    }

    /// The same scenario, with steps of another length.
    #[must_use]
    pub fn at_rate(self, rate: Rate) -> Self {
        Self { rate, ..self }
    }

    /// The brain files that its lines name, so that a console can keep `save` from overwriting them.
    pub fn brain_files(&self) -> impl Iterator<Item = &str> {
        let lines = self.source.text.lines().map(line::content);
        lines
            .filter(|line| !line.is_empty())
            .filter_map(|line| match line::parse(line) {
                Ok(line::Command::Reload(file) | line::Command::Spawn(_, Some(file))) => Some(file),
                _ => None,
            })
    }

    /// The same scenario, in which answering a task that is not running is a failure. Otherwise it
    /// is a warning, since a late answer harms nothing.
    #[must_use]
    pub fn strict(self) -> Self {
        Self {
            is_strict: true,
            ..self
        }
    }

    /// Plays it on a crowd of one, and gives what `mobmind trace` would print. What it saves stays
    /// in memory, and it can read no other file.
    pub fn trace(&self, brain: &Brain) -> Result<String, ScenarioError> {
        let mut console = console::Memory::default();
        self.play(brain, &mut CrowdHost::default(), &mut console)?;
        Ok(console.printed)
    }

    /// Spawns one agent in `host`, plays every line, and prints the trace on `console`.
    pub fn play(
        &self,
        brain: &Brain,
        host: &mut dyn Host,
        console: &mut dyn Console,
    ) -> Result<(), ScenarioError> {
        player::play(self, brain, host, console)
    }
}

/// Steps a second: from 0.001 to 1,000,000, and 60 by default. It is parsed from text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate(f64);

impl Default for Rate {
    fn default() -> Self {
        Self(60.0)
    }
}

impl FromStr for Rate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let rate = text
            .trim()
            .parse()
            .ok()
            .filter(|rate| (1e-3..=1e6).contains(rate));
        rate.map(Self)
            .ok_or("a rate is a number of steps a second, from 0.001 to 1000000")
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

/// Why a scenario stopped before its end. It prints with the place and the line.
pub struct ScenarioError {
    diagnostics: Diagnostics,
    is_closed_pipe: bool,
}

impl ScenarioError {
    /// The line that failed; after a failed `reload`, the faults of that brain come first.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }

    /// Whether it stopped only because nobody reads the trace any more.
    pub fn is_closed_pipe(&self) -> bool {
        self.is_closed_pipe
    }
}

impl From<Diagnostics> for ScenarioError {
    fn from(diagnostics: Diagnostics) -> Self {
        Self {
            diagnostics,
            is_closed_pipe: false,
        }
    }
}

impl fmt::Display for ScenarioError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.diagnostics, f)
    }
}

impl fmt::Debug for ScenarioError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.diagnostics, f)
    }
}

impl std::error::Error for ScenarioError {}
