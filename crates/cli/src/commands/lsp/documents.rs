//! The files that the editor has open, over those on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use lsp_types::Uri;
use mobmind::Brain;

use crate::{files, folders};

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: String,
    /// The files that its last check asked for. None if it is to be checked again.
    pub checked_with: Option<BTreeSet<PathBuf>>,
}

#[derive(Default)]
pub struct Documents {
    pub open: BTreeMap<PathBuf, Document>,
    /// The editor's workspace.
    pub folders: Vec<PathBuf>,
}

impl Documents {
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.open.get(path) {
            Some(document) => Ok(document.text.clone().into()),
            None => files::read_plain(path, Brain::MAX_FILE_BYTES as u64),
        }
    }

    /// Has every document that uses this file checked again.
    pub fn note_change(&mut self, path: &Path) {
        for document in self.open.values_mut() {
            document.checked_with.take_if(|files| files.contains(path));
        }
    }

    /// The brains that might use `file`: the open ones, and those of its Godot project or its
    /// workspace folder, or else those beside it.
    pub fn neighbours(
        &self,
        file: &Path,
        godot_project: Option<&Path>,
    ) -> io::Result<Vec<PathBuf>> {
        let mut folders = self.folders.iter().map(PathBuf::as_path);
        let mut brains =
            match godot_project.or_else(|| folders.find(|folder| file.starts_with(folder))) {
                Some(root) => folders::search(root)?.brains,
                None => match file.parent().filter(|folder| folder.is_dir()) {
                    Some(folder) => folders::list(folder)?.brains,
                    None => Vec::new(),
                },
            };
        brains.extend(self.open.keys().cloned());
        Ok(brains)
    }
}
