//! The listing of a small crate, before and after edits that do and do not break programs.

use std::fs;
use std::process::Command;

use super::{Library, list_libraries};

const RELEASED: &str = "
    mod inner { pub trait Secret {} pub struct Crowd(u8); }
    use inner::Secret as Seal;
    pub use inner::Crowd;
    impl Crowd { pub fn step(&mut self, _: f32) {} }
    pub trait Key: Seal { fn find(); }
    pub trait Host { fn start(); }
    pub enum Side { Left }
    #[non_exhaustive] pub enum What { Spawn }
    #[derive(Clone)] pub struct Point { pub x: f32 }
";

fn listing(source: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.rs"), source).unwrap();
    let status = Command::new("rustdoc")
        .args("game.rs --edition 2024 -Z unstable-options --output-format json -o .".split(' '))
        .env("RUSTC_BOOTSTRAP", "1")
        .current_dir(&folder)
        .status();
    assert!(status.unwrap().success(), "{source}");
    let library = Library::read(&folder.path().join("game.json")).unwrap();
    list_libraries(&[library]).unwrap().concat()
}

#[test]
#[ignore = "rustdoc's JSON changes with the toolchain, so only .ci/api runs this"]
fn only_a_change_that_would_break_a_program_loses_a_line() {
    let released = listing(RELEASED);
    let lost = |edits: &[(&str, &str)]| {
        let edit = |source: String, &(from, to): &(&str, &str)| {
            assert!(source.contains(from), "{from}");
            source.replace(from, to)
        };
        let edited = listing(&edits.iter().fold(RELEASED.to_owned(), edit));
        Vec::from_iter(
            released
                .iter()
                .filter(|line| !edited.contains(line))
                .cloned(),
        )
    };
    let harmless = lost(&[
        ("inner", "moved"),
        ("Secret", "Hidden"),
        ("Crowd(u8)", "Crowd(String)"),
        ("pub fn step", "pub fn new() {} pub const fn step"),
        ("fn find();", "fn find(); fn more();"),
        ("fn start();", "fn start(); fn stop() {}"),
        ("Spawn", "Spawn, Despawn"),
        ("Clone", "Clone, Copy"),
    ]);
    assert_eq!(harmless, [""; 0]);
    for (edit, line) in [
        (
            ("Crowd(u8)", "Crowd(std::rc::Rc<u8>)"),
            "impl std::marker::Send for game::Crowd",
        ),
        (
            ("Crowd(u8)", "Crowd(std::cell::Cell<u8>)"),
            "impl std::marker::Sync for game::Crowd",
        ),
        (
            ("_: f32", "_: f64"),
            "pub fn game::Crowd::step(&mut self, f32)",
        ),
        (
            ("fn start();", "fn start(); fn stop();"),
            "pub trait game::Host has only { start }",
        ),
        (
            ("Left", "Left, Right"),
            "pub enum game::Side has only { Left }",
        ),
        (
            ("pub x: f32", "pub x: f32, y: f32"),
            "pub struct game::Point has only { x }",
        ),
        (
            ("#[derive(Clone)]", ""),
            "impl std::clone::Clone for game::Point",
        ),
    ] {
        let lost = lost(&[edit]);
        assert!(lost.iter().any(|lost| lost == line), "{line}: {lost:#?}");
    }
}
