//! Text, TOML, SCXML and builder calls, checked and turned into a chart.

pub(crate) mod check;
pub(crate) mod definition;
#[cfg(feature = "scxml")]
pub(crate) mod scxml;
pub(crate) mod syntax;
pub(crate) mod text;
