//! A file's three names: the editor's URI, its path, and what brains call it.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b':')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~');

/// A buffer that is no file, such as `untitled:1`, keeps its URI as its path.
pub fn path_of(uri: &Uri) -> PathBuf {
    let Some(rest) = uri.0.strip_prefix("file://") else {
        return uri.0.clone().into();
    };
    let path = percent_decode_str(rest).decode_utf8_lossy();
    match path.as_bytes() {
        [b'/', _, b':', ..] if cfg!(windows) => path[1..].into(),
        [b'/', ..] => (*path).into(),
        _ => format!("//{path}").into(),
    }
}

pub fn uri_of(path: &Path) -> Uri {
    let path = path
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    let slashes = match path.as_bytes() {
        [b'/', b'/', ..] => "",
        [b'/', ..] => "//",
        _ => "///",
    };
    Uri(format!(
        "file:{slashes}{}",
        utf8_percent_encode(&path, ESCAPED)
    ))
}

/// In a Godot project every file goes by its `res://` name, so that it is one file whether
/// another includes it by that name or by a relative one.
pub struct Names {
    pub godot_project: Option<PathBuf>,
}

impl Names {
    pub fn around(file: &Path) -> Self {
        let mut folders = file
            .ancestors()
            .skip(1)
            .filter(|folder| folder.is_absolute());
        let project = folders.find(|folder| folder.join("project.godot").is_file());
        Self {
            godot_project: project.map(Into::into),
        }
    }

    pub fn name(&self, path: &Path) -> String {
        let within = self
            .godot_project
            .as_ref()
            .and_then(|project| path.strip_prefix(project).ok());
        let name = within.map_or_else(
            || path.display().to_string(),
            |within| format!("res://{}", within.display()),
        );
        name.replace(std::path::MAIN_SEPARATOR, "/")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        match (&self.godot_project, name.strip_prefix("res://")) {
            (Some(project), Some(within)) => project.join(within.trim_start_matches('/')),
            _ => name.into(),
        }
    }
}
