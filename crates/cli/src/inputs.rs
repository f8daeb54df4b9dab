//! The files that a command reads, so that it writes over none of them.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// Files are compared by identity, so links and other spellings of a path hide nothing.
#[derive(Default)]
pub struct Inputs {
    /// Each with what it is to the command, such as `its brain`.
    files: BTreeMap<PathBuf, &'static str>,
    /// What standard input is to the command, if it is read. It may come from a file.
    stdin: Option<&'static str>,
}

impl Inputs {
    pub fn add(&mut self, path: &Path, role: &'static str) {
        self.files.entry(path.to_owned()).or_insert(role);
    }

    pub fn add_stdin(&mut self, role: &'static str) {
        self.stdin = Some(role);
    }

    /// Fails if `output` is one of them.
    pub fn guard(&self, output: &Path) -> io::Result<()> {
        let Some(output) = handle(output) else {
            return Ok(());
        };
        let refuse = |input| {
            Err(io::Error::other(format!(
                "the command would overwrite {input}"
            )))
        };
        for (path, role) in &self.files {
            if handle(path).as_ref() == Some(&output) {
                return refuse(format!("{role}, {}", path.display()));
            }
        }
        match self.stdin {
            Some(role) if Handle::stdin().is_ok_and(|stdin| stdin == output) => {
                refuse(role.to_owned())
            }
            _ => Ok(()),
        }
    }
}

/// Only a plain file can be lost, and opening a pipe could wait for ever.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
