//! Reading brains through Godot's file system, which sees into packs.

use std::io::{self, Read};

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::prelude::*;
use mobmind::{Brain, Diagnostics, decode_text};

use crate::report::Outcome;

/// Every file that a load asked for, the main one first, with its bytes if it could be read.
#[derive(Clone, Default, PartialEq)]
pub struct Files(pub Vec<(String, Option<Vec<u8>>)>);

impl Files {
    /// The same files as they are now.
    pub fn read_again(&self) -> Self {
        Self(
            self.paths()
                .map(|path| (path.into(), read(path).ok()))
                .collect(),
        )
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(path, _)| path.as_str())
    }
}

pub fn is_brain(path: &str) -> bool {
    let path = path.to_lowercase();
    path.ends_with(".brain.toml") || path.ends_with(".scxml")
}

/// Compiles a brain, reading the files that it includes.
pub fn compile(path: &str, bytes: Vec<u8>) -> (Result<Brain, Diagnostics>, Files) {
    let mut files = Vec::new();
    let brain = Brain::load_with(path, &bytes, |included| {
        let bytes = read(included);
        files.push((included.to_owned(), bytes.as_ref().ok().cloned()));
        bytes
    });
    files.insert(0, (path.to_owned(), Some(bytes)));
    (brain, Files(files))
}

pub fn read(path: &str) -> io::Result<Vec<u8>> {
    if !FileAccess::file_exists(path) {
        return Err(io::Error::new(
            io::ErrorKind::NotFound,
            "there is no such file",
        ));
    }
    let mut bytes = Vec::new();
    GFile::open(path, ModeFlags::READ)?
        .take(Brain::MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A file's text with `\n` between its lines, and the line ending that the file has.
pub fn read_text(path: &str) -> Outcome<(String, &'static str)> {
    let bytes = read(path).map_err(|error| format!("{path}: {error}"))?;
    if bytes.len() > Brain::MAX_FILE_BYTES {
        let limit = Brain::MAX_FILE_BYTES >> 20;
        return Err(format!("{path}: larger than the limit of {limit} MiB").into());
    }
    let has_crlf = bytes.windows(2).any(|pair| pair == b"\r\n");
    let line_end = if has_crlf { "\r\n" } else { "\n" };
    Ok((decode_text(path, &bytes)?, line_end))
}

/// The files that a brain includes or extends, directly or not.
pub fn included_by(path: &str) -> Vec<(String, Vec<u8>)> {
    let files = read(path)
        .map(|bytes| compile(path, bytes).1)
        .unwrap_or_default();
    let included = files.0.into_iter().skip(1);
    included
        .filter_map(|(path, bytes)| Some((path, bytes?)))
        .collect()
}
