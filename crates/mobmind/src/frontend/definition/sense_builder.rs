//! A sense, for brains built in code.

use std::fmt::Display;

use super::builder::text;
use super::{Kind, Table};

/// The keys of one sense. Each method is the key of the same name in a brain file, and takes a
/// figure or the name of a param.
///
/// ```
/// let brain = mobmind::Brain::builder("guard")
///     .param("reach", 500.0)
///     .sense("player", "player", |sense| sense.range("reach").cone(140).sight(true))
///     .state("watch", |s| s)
///     .build()?;
/// # Ok::<(), mobmind::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SenseBuilder(Table);

impl SenseBuilder {
    pub(super) fn table(group: &str, keys: impl FnOnce(Self) -> Self) -> Kind {
        keys(Self(Table::default()).set("group", text(group)))
            .0
            .into()
    }

    /// Where a target is noticed.
    pub fn range(self, length: impl Display) -> Self {
        self.figure("range", length)
    }

    /// Where a noticed target is lost.
    pub fn lose(self, length: impl Display) -> Self {
        self.figure("lose", length)
    }

    /// Degrees round the facing.
    pub fn cone(self, degrees: impl Display) -> Self {
        self.figure("cone", degrees)
    }

    /// Whether it notices only members that begin to touch the body.
    pub fn touch(self, flag: impl Display) -> Self {
        self.figure("touch", flag)
    }

    /// Whether the first thing that a ray meets must be the target.
    pub fn sight(self, flag: impl Display) -> Self {
        self.figure("sight", flag)
    }

    /// How long a lost target is kept.
    pub fn memory(self, duration: impl Display) -> Self {
        self.set("memory", text(duration))
    }

    /// How often rays are cast.
    pub fn every(self, duration: impl Display) -> Self {
        self.set("every", text(duration))
    }

    fn figure(self, key: &str, figure: impl Display) -> Self {
        let written = figure.to_string();
        let value = written
            .parse::<f32>()
            .map(Into::into)
            .or_else(|_| written.parse::<bool>().map(Into::into));
        self.set(key, value.map_or(Kind::Text(written), Kind::Value))
    }

    fn set(mut self, key: &str, value: Kind) -> Self {
        self.0.set(key, value);
        self
    }
}
