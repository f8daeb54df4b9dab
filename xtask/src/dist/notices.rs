//! The licences of the crates that are compiled into a product.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::Value;

use super::Product;
use super::compile::Recipe;
use crate::platform::{Platform, System};
use crate::{Result, files, shell};

const INTRODUCTION: &str = "\
mobmind's binaries contain the following, unchanged. Where a licence asks for the source, it is at
the address given. The texts of the licences follow the list; spdx.org/licenses has each by name.

The Rust standard library: MIT OR Apache-2.0, https://github.com/rust-lang/rust
";

const MINGW: &str = "\
On Windows, the MinGW-w64 runtime: ZPL-2.1 and public domain, https://www.mingw-w64.org
On Windows, GCC's runtime: GPL-3.0-or-later WITH GCC-exception-3.1, https://gcc.gnu.org
";

/// The text of `THIRD-PARTY.txt`.
pub fn of(product: Product, platforms: &[Platform], window: bool) -> Result<String> {
    let mut linked = BTreeSet::new();
    for &platform in platforms {
        linked.append(&mut crates(
            &Recipe::of(product, platform, window),
            platform,
        )?);
    }
    let mut cargo = shell::cargo();
    cargo.current_dir(Recipe::of(product, platforms[0], window).workspace);
    cargo.args(["metadata", "--locked", "--format-version=1"]);
    let metadata: Value = serde_json::from_str(&shell::output(&mut cargo)?)?;

    let mut notices = INTRODUCTION.to_owned();
    if platforms.iter().any(|it| it.system == System::Windows) {
        notices += MINGW;
    }
    let mut users_by_text = BTreeMap::<String, BTreeSet<&str>>::new();
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let (name, version) = (field("name"), field("version"));
        let is_ours = package["source"].is_null();
        if is_ours || !linked.contains(&format!("{name} v{version}")) {
            continue;
        }
        let licence = package["license"].as_str();
        let licence = licence.ok_or_else(|| format!("the crate {name} names no licence"))?;
        notices += &format!("{name} {version}: {licence}, {}\n", field("repository"));
        for text in licence_texts(&Path::new(field("manifest_path")).with_file_name(""))? {
            users_by_text.entry(text).or_default().insert(name);
        }
    }
    for (text, users) in users_by_text {
        let users = Vec::from_iter(users).join(", ");
        notices += &format!("\n{}\n{users}\n\n{text}\n", "=".repeat(80));
    }
    Ok(notices)
}

/// Each as `NAME vVERSION`. Macros and build scripts do not ship.
fn crates(recipe: &Recipe, platform: Platform) -> Result<BTreeSet<String>> {
    let mut cargo = shell::cargo();
    cargo.current_dir(&recipe.workspace);
    cargo.args(["tree", "--edges=normal,no-proc-macro", "--prefix=none"]);
    cargo.args(&recipe.selection).arg("--no-dedupe");
    cargo.args(platform.targets.iter().map(|it| format!("--target={it}")));
    Ok(shell::output(&mut cargo)?.lines().map(Into::into).collect())
}

fn licence_texts(package: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for file in files::list(package)? {
        let path = files::slashed(&file).to_lowercase();
        let starts = ["licen", "unlicense", "copying", "copyright", "notice"];
        let is_of_a_font = path.starts_with("fonts/") && path.ends_with(".txt");
        if is_of_a_font || starts.iter().any(|start| path.starts_with(start)) {
            let bytes = files::read(&package.join(file))?;
            texts.push(String::from_utf8_lossy(&bytes).trim().replace("\r\n", "\n"));
        }
    }
    Ok(texts)
}
