//! Loading brains from disk, and printing what is wrong with them.

use std::io;
use std::path::{Path, PathBuf};

use mobmind::{Brain, Diagnostics};

use crate::failure::{Failure, Outcome};
use crate::files;
use crate::inputs::Inputs;
use crate::output::{BOLD, ERROR, WARNING, note_warning};

/// Loads a brain with the files that it includes, and prints its faults if it has any.
pub fn load(path: &Path) -> Outcome<Brain> {
    load_noting(path, &mut Inputs::default())
}

/// Like [`load`], for a command that writes files.
pub fn load_noting(path: &Path, inputs: &mut Inputs) -> Outcome<Brain> {
    inputs.add(path, "its brain");
    let loaded = read_noting(path, inputs).map_err(|error| Failure::file(path, error))?;
    loaded.map_err(|faults| {
        print_diagnostics(&faults);
        Failure::Reported
    })
}

/// Like [`load`], but prints nothing.
pub fn read(path: &Path) -> io::Result<Result<Brain, Diagnostics>> {
    read_noting(path, &mut Inputs::default())
}

/// Like [`read`], noting the files that it includes.
pub fn read_noting(path: &Path, inputs: &mut Inputs) -> io::Result<Result<Brain, Diagnostics>> {
    let limit = Brain::MAX_FILE_BYTES as u64;
    let bytes = files::read(path, limit)?;
    Ok(Brain::load_with(&path.to_string_lossy(), bytes, |name| {
        let included = on_disk(path, name)?;
        inputs.add(&included, "an included file");
        files::read_plain(&included, limit)
    }))
}

/// Where a file is that a brain names. Godot's `res://` is the project folder around the brain.
fn on_disk(brain: &Path, name: &str) -> io::Result<PathBuf> {
    let Some(within) = name.strip_prefix("res://") else {
        return Ok(name.into());
    };
    let brain = brain.canonicalize()?;
    let mut folders = brain.ancestors().skip(1);
    let project = folders.find(|folder| folder.join("project.godot").is_file());
    let missing = "`res://` needs a `project.godot` in the brain's folder or above it";
    let project = project.ok_or_else(|| io::Error::other(missing))?;
    Ok(project.join(within.trim_start_matches('/')))
}

pub fn print_diagnostics(diagnostics: &Diagnostics) {
    for diagnostic in diagnostics {
        errln!("{}", coloured(&diagnostic.to_string()));
    }
}

/// Prints a warning that comes with its place.
pub fn print_warning(warning: &str) {
    note_warning();
    errln!("{}", coloured(warning));
}

/// Colours a diagnostic's place, its severity and its carets.
pub fn coloured(diagnostic: &str) -> String {
    let severities = [(": error", ERROR), (": warning", WARNING)];
    let found = severities
        .iter()
        .filter_map(|(word, style)| Some((diagnostic.find(word)?, style)));
    let Some((position, style)) = found.min_by_key(|found| found.0) else {
        return diagnostic.to_owned();
    };
    let (place, rest) = diagnostic.split_at(position + 1);
    let (severity, rest) = rest.split_once(':').unwrap_or((rest, ""));
    let (text, carets) = rest.split_at(rest.trim_end_matches('^').len());
    format!("{BOLD}{place}{BOLD:#}{style}{severity}{style:#}:{text}{style}{carets}{style:#}")
}
