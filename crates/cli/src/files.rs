//! Reading files of bounded size, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::inputs::Inputs;

pub const MEGABYTE: u64 = 1 << 20;

/// Reads a file or a pipe, and gives up as soon as it proves longer than `limit` bytes.
pub fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(io::Error::new(
            io::ErrorKind::IsADirectory,
            "a folder, not a file",
        ));
    }
    if metadata.len() > limit {
        return Err(too_large(limit));
    }
    // Pipes and devices report no length, and may never end.
    let limit = if metadata.is_file() {
        limit
    } else {
        limit.min(64 * MEGABYTE)
    };
    read_stream(File::open(path)?, limit)
}

pub fn read_stream(stream: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream
        .take(limit.saturating_add(1))
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        Err(too_large(limit))
    } else {
        Ok(bytes)
    }
}

fn too_large(limit: u64) -> io::Error {
    let message = format!("too large: the limit is {} MiB", limit / MEGABYTE);
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}

/// Like [`read`], for a name found in another file: a pipe or a device there could block for ever.
pub fn read_plain(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() && !metadata.is_dir() {
        return Err(io::Error::other("a pipe or a device, not a file"));
    }
    read(path, limit)
}

/// Replaces a file in one move, so that a crash or a full disk leaves the old one as it was.
pub fn write(path: &Path, bytes: &[u8], inputs: &Inputs) -> io::Result<()> {
    inputs.guard(path)?;
    let Ok(old) = fs::metadata(path) else {
        draft(path, bytes)?.persist(path)?;
        return Ok(());
    };
    if !old.is_file() {
        // Such as /dev/stdout, which must not be replaced.
        return fs::write(path, bytes);
    }
    if old.permissions().readonly() {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "the file is read-only",
        ));
    }
    // Through a link, it is the file behind it that changes.
    let path = fs::canonicalize(path)?;
    let draft = draft(&path, bytes)?;
    draft.as_file().set_permissions(old.permissions())?;
    draft.persist(path)?;
    Ok(())
}

/// Like [`write`], but fails if the file exists.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    draft(path, bytes)?.persist_noclobber(path)?;
    Ok(())
}

/// The finished contents, under a passing name beside `path`.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    // The default way of opening would make the file private, and put its passing name in errors.
    let mut draft = tempfile::Builder::new()
        .prefix(".mobmind-")
        .make_in(folder, |name| File::create_new(name))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
