//! The library is a stack: a module uses only modules that are listed before it.

use std::fs;
use std::path::{Path, PathBuf};

/// Lowest first, within a layer too, so no two modules can import each other.
const LAYERS: [(&str, &[&str]); 8] = [
    (
        "base",
        &[
            "fast_paths",
            "value",
            "ids",
            "suggest",
            "error",
            "time",
            "wire",
            "chart",
            "log",
            "diagnostic",
            "report",
        ],
    ),
    ("front end", &["frontend"]),
    ("brain", &["brain"]),
    ("rules", &["agent", "rules", "why"]),
    ("store", &["store"]),
    ("persistence", &["save", "replication", "recording"]),
    ("crowd", &["crowd"]),
    (
        "users",
        &[
            "hooks", "replica", "playback", "squad", "machine", "design", "scenario", "watch",
            "manual",
        ],
    ),
];

fn rank(module: &str) -> Option<usize> {
    LAYERS
        .iter()
        .flat_map(|layer| layer.1)
        .position(|&own| own == module)
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The lines of a file, `depth` modules below the root, that name what `module` may not use.
/// A re-export of the root hides its layer, and so is refused too.
fn trespasses<'a>(module: &str, depth: usize, text: &'a str) -> Vec<&'a str> {
    let own = rank(module).unwrap_or_else(|| panic!("`{module}` is in no layer"));
    let up_to_the_root = "super::".repeat(depth);
    let is_trespass = |line: &&str| {
        let paths = line.split("crate::").skip(1);
        let mut used = paths.map(|path| {
            path.split(|c: char| !c.is_alphanumeric() && c != '_')
                .next()
        });
        line.starts_with(&format!("use {up_to_the_root}"))
            || used.any(|used| used.and_then(rank).is_none_or(|used| used > own))
    };
    let code = text
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    code.filter(is_trespass).collect()
}

#[test]
fn no_module_imports_from_above() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut found = Vec::new();
    for file in sources(&root)
        .iter()
        .filter(|file| !file.ends_with("src/lib.rs"))
    {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let module = path.iter().next().unwrap().to_str().unwrap();
        let depth = path.iter().filter(|&part| part != "mod").count();
        let text = fs::read_to_string(file).unwrap();
        let lines = trespasses(module, depth, &text);
        found.extend(
            lines
                .iter()
                .map(|line| format!("{}: {line}", path.display())),
        );
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn every_way_of_importing_from_above_is_noticed() {
    for line in [
        "use crate::crowd::Crowd;",
        "    let crowd = crate::Crowd::new(brain);",
        "use crate::{crowd::Crowd, time};",
        "use super::super::crowd::Crowd;",
    ] {
        assert_eq!(trespasses("store", 2, line), [line]);
    }
    assert!(trespasses("store", 2, "use crate::rules::Run;").is_empty());
}
