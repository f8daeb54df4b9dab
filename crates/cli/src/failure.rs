//! Why a command stopped, and the exit status that says so.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use crate::output::{ERROR, printable};

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// A fault in a file or a run, with its message.
    Fault(String),
    /// A fault that has been printed already.
    Reported,
    /// A wrong call, with its message.
    Usage(String),
    /// Whoever read our output has seen enough.
    ClosedPipe,
}

impl Failure {
    pub fn fault(message: impl Display) -> Self {
        Self::Fault(message.to_string())
    }

    pub fn file(path: &Path, cause: impl Display) -> Self {
        Self::Fault(format!("{}: {cause}", path.display()))
    }

    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    /// A file that the call should not have named.
    pub fn misnamed(path: &Path, cause: impl Display) -> Self {
        Self::Usage(format!("{}: {cause}", path.display()))
    }

    /// Prints the message, if there is one.
    pub fn print(&self) {
        if let Self::Fault(message) | Self::Usage(message) = self {
            errln!("{ERROR}error{ERROR:#}: {}", printable(message));
        }
    }

    /// Prints the message, and gives the exit status.
    pub fn report(self) -> ExitCode {
        self.print();
        ExitCode::from(match self {
            Self::ClosedPipe => 0,
            Self::Fault(_) | Self::Reported => 1,
            Self::Usage(_) => 2,
        })
    }
}

/// Lets `?` pass on any error. One about a file should go through [`Failure::file`], which names it.
impl<E: std::error::Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        let error: &dyn std::error::Error = &error;
        match error.downcast_ref::<io::Error>().map(io::Error::kind) {
            Some(io::ErrorKind::BrokenPipe) => Self::ClosedPipe,
            _ => Self::fault(error),
        }
    }
}
