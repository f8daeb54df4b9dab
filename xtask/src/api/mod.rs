//! Listing a public API as lines, each a promise that holds by itself.
//!
//! So a release is kept to while every one of its lines is still listed. Where adding would break
//! a program, as a variant of an exhaustive enum does, one line holds all that there is.

mod c;
mod rust;

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use crate::{Result, Usage};

/// `cargo xtask api`
pub fn list(arguments: &[OsString]) -> Result<ExitCode> {
    match arguments {
        [language, header] if language == "c" => {
            let header = fs::read_to_string(header)?;
            c::list(&header)?.iter().for_each(|line| println!("{line}"));
        }
        [language, metadata, docs, folder] if language == "rust" => {
            for (name, lines) in rust::list_workspace(metadata.as_ref(), docs.as_ref())? {
                fs::write(
                    Path::new(folder).join(format!("{name}.txt")),
                    lines.join("\n") + "\n",
                )?;
            }
        }
        _ => return Err(Usage("expected `c HEADER` or `rust METADATA DOCS FOLDER`".into()).into()),
    }
    Ok(ExitCode::SUCCESS)
}
