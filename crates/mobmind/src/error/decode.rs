//! Why stored bytes cannot be read.

use std::fmt;

/// Why some bytes could not be read as a save, a replication message or a recording.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecodeError {
    /// They are something else. This names what was expected.
    WrongFormat(&'static str),
    /// They are in a version of the format that this release does not know.
    #[non_exhaustive]
    UnknownVersion {
        /// The version that they give.
        found: u8,
        /// The newest that this release reads.
        newest: u8,
    },
    /// They do not match their checksum: they were cut short or altered.
    Damaged,
    /// They match their checksum, but hold what mobmind never writes. This says what.
    Malformed(&'static str),
    /// A brain that they hold cannot be loaded. This is the text of its diagnostics.
    BadBrain(String),
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongFormat(expected) => write!(f, "this is not a mobmind {expected}"),
            Self::UnknownVersion { found, newest } => write!(
                f,
                "the data is in version {found} of its format, and this release of mobmind reads \
                 up to version {newest}"
            ),
            Self::Damaged => {
                f.write_str("the data was cut short or altered: it does not match its checksum")
            }
            Self::Malformed(fault) => write!(f, "the data is malformed: {fault}"),
            Self::BadBrain(faults) => write!(f, "its brain cannot be loaded:\n{faults}"),
        }
    }
}

impl std::error::Error for DecodeError {}
