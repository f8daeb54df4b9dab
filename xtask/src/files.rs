//! Copying and packing files, with errors that name the file.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;

use crate::{Result, shell};

fn at<T>(path: &Path, result: io::Result<T>) -> Result<T> {
    result.map_err(|error| format!("{}: {error}", path.display()).into())
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    at(path, fs::read(path))
}

/// Writes a file, making its folder if need be.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result {
    make_parent(path)?;
    at(path, fs::write(path, contents))
}

/// Copies a file, making its new folder if need be.
pub fn copy(from: &Path, to: &Path) -> Result {
    make_parent(to)?;
    match fs::copy(from, to) {
        Ok(_) => Ok(()),
        Err(error) => {
            Err(format!("copying {} to {}: {error}", from.display(), to.display()).into())
        }
    }
}

pub fn copy_folder(from: &Path, to: &Path) -> Result {
    for file in list(from)? {
        copy(&from.join(&file), &to.join(&file))?;
    }
    Ok(())
}

pub fn make_parent(path: &Path) -> Result {
    match path.parent() {
        Some(parent) => at(parent, fs::create_dir_all(parent)),
        None => Ok(()),
    }
}

/// Makes a folder, deleting whatever it held.
pub fn fresh_folder(folder: &Path) -> Result {
    if folder.exists() {
        at(folder, fs::remove_dir_all(folder))?;
    }
    at(folder, fs::create_dir_all(folder))
}

/// Every file in or below a folder, relative to it and sorted.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in at(folder, fs::read_dir(folder))? {
        let entry = at(folder, entry)?;
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            files.extend(list(&entry.path())?.iter().map(|file| name.join(file)));
        } else {
            files.push(name);
        }
    }
    files.sort();
    Ok(files)
}

/// A relative path with `/` between its parts on every platform.
pub fn slashed(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

/// Packs what a folder holds, each name after `prefix` (empty, or ending in `/`).
pub fn zip(folder: &Path, prefix: &str, archive: &Path) -> Result {
    let files = list(folder)?;
    make_parent(archive)?;
    let mut writer = zip::ZipWriter::new(at(archive, fs::File::create(archive))?);
    for file in files {
        let name = format!("{prefix}{}", slashed(&file));
        // By name, since a file loses its mode between the machines of a release.
        let is_program = file == Path::new("mobmind");
        let mode = if is_program { 0o755 } else { 0o644 };
        writer.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
        at(archive, writer.write_all(&read(&folder.join(file))?))?;
    }
    writer.finish()?;
    Ok(())
}

/// Makes a page of the manual a package's README. The other pages are not there to link to.
pub fn copy_manual(page: &str, package: &Path) -> Result {
    let path = shell::root().join("docs").join(page);
    let text = at(&path, fs::read_to_string(&path))?;
    write(&package.join("README.md"), without_outer_links(&text))
}

fn without_outer_links(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("](") {
        let link = before.rsplit_once('[').zip(after.split_once(')'));
        let is_outer = |target: &str| target.contains(".md") || target.starts_with("../");
        let (kept, after) = match link {
            Some(((before, words), (target, after))) if is_outer(target) => {
                ([before, words], after)
            }
            _ => ([before, "]("], after),
        };
        plain.extend(kept);
        rest = after;
    }
    plain + rest
}

/// Copies the project's licence texts into a package.
pub fn copy_licences(package: &Path) -> Result {
    for entry in at(shell::root(), fs::read_dir(shell::root()))? {
        let entry = at(shell::root(), entry)?;
        if entry.file_name().to_string_lossy().starts_with("LICENSE") {
            copy(&entry.path(), &package.join(entry.file_name()))?;
        }
    }
    Ok(())
}

/// Builds `output` unless it is newer than all `inputs`. `build` writes a file of the same name
/// in another folder, so that chores which run side by side never see half of one.
pub fn make(output: &Path, inputs: &[PathBuf], build: impl FnOnce(&Path) -> Result) -> Result {
    let modified = |path: &Path| fs::metadata(path).and_then(|it| it.modified()).ok();
    let made = modified(output);
    let is_older = |input: &PathBuf| modified(input).is_some_and(|changed| Some(changed) < made);
    if inputs.iter().all(is_older) {
        return Ok(());
    }
    let scratch = output.with_file_name(format!("building-{}", std::process::id()));
    let draft = scratch.join(output.file_name().unwrap_or_default());
    fresh_folder(&scratch)?;
    let outcome = build(&draft).and_then(|()| at(output, fs::rename(&draft, output)));
    at(&scratch, fs::remove_dir_all(&scratch))?;
    outcome
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_packaged_page_links_only_to_itself() {
        let page = "[a](#a), [b](b.md#c), [c](../c.h) and `f[0](x)`";
        assert_eq!(
            super::without_outer_links(page),
            "[a](#a), b, c and `f[0](x)`"
        );
    }
}
