//! The language by whole traces. Each scenario is also played with a save or a reload after every
//! call, which must change nothing.

mod choosers;
mod hosting;
mod retiming;
mod senses;
mod squads;
mod steps;
mod tasks;
mod values;
mod variants;

use std::collections::HashMap;
use std::path::Path;
use std::{fs, io};

use mobmind::Brain;
use mobmind::scenario::{Console, CrowdHost, Scenario};

#[derive(Default)]
struct Files {
    files: HashMap<String, Vec<u8>>,
    printed: Vec<String>,
}

impl Console for Files {
    fn print(&mut self, line: &str) -> io::Result<()> {
        self.printed.push(line.into());
        Ok(())
    }

    fn warn(&mut self, _: &str) {}

    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        Ok(self.files.get(name).ok_or(io::ErrorKind::NotFound)?.clone())
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.files.insert(name.into(), bytes.into());
        Ok(())
    }
}

/// Plays a scenario, whose lines may end in `;`, on the first of several files.
fn run(files: &[(&str, &str)], scenario: &str) -> Result<Vec<String>, String> {
    let brain = Brain::from_sources(files.iter().copied()).map_err(|faults| faults.to_string())?;
    let files = files.iter().map(|&(name, text)| (name.into(), text.into()));
    let mut console = Files {
        files: files.collect(),
        ..Files::default()
    };
    let scenario = Scenario::new("test", &scenario.replace(';', "\n"));
    let outcome = scenario.play(&brain, &mut CrowdHost::default(), &mut console);
    outcome.map_err(|fault| format!("{fault}\n{:#?}", console.printed))?;
    Ok(console.printed)
}

/// The scenario with an ordeal after each of its calls.
fn with_ordeal(scenario: &str, mut brain: String, ordeal: fn(&str) -> String) -> String {
    let mut lines = String::new();
    for line in scenario.split([';', '\n']).map(str::trim) {
        let (call, times) = match line.split_once(' ') {
            Some(("step", count)) => ("step", count.parse().unwrap()),
            Some(("reload", file)) => {
                brain = file.into();
                (line, 1)
            }
            _ => (line, 1),
        };
        let is_gone = matches!(call, "retire" | "despawn" | "");
        let ordeal = if is_gone {
            String::new()
        } else {
            ordeal(&brain)
        };
        lines += &format!("{call};{ordeal};").repeat(times);
    }
    lines
}

#[track_caller]
fn trace_of(files: &[(&str, &str)], scenario: &str) -> Vec<String> {
    let play = |scenario: &str| run(files, scenario).unwrap_or_else(|fault| panic!("{fault}"));
    let plain = play(scenario);
    let saved = with_ordeal(scenario, files[0].0.into(), |_| "save s;restore s".into());
    assert_eq!(play(&saved), plain, "with saves");
    let reloaded = with_ordeal(scenario, files[0].0.into(), |brain| {
        format!("reload {brain}")
    });
    assert_eq!(play(&reloaded), plain, "with reloads");
    plain
}

/// The trace as one line.
#[track_caller]
fn trace(brain: &str, scenario: &str) -> String {
    trace_of(&[("b.toml", brain)], scenario).join("; ")
}

/// The same, with only the lines that have this word.
#[track_caller]
fn lines_with(word: &str, brain: &str, scenario: &str) -> String {
    let mut lines = trace_of(&[("b.toml", brain)], scenario);
    lines.retain(|line| line.split(' ').any(|own| own == word));
    lines.join("; ")
}

/// Asserts that a brain, or else its scenario, is refused with these words.
#[track_caller]
fn refused(brain: &str, scenario: &str, words: &str) {
    let fault = run(&[("b.toml", brain)], scenario).expect_err(words);
    assert!(fault.contains(words), "{fault}");
}

#[test]
fn every_case_gives_its_trace() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/language");
    let read = |name: &str| fs::read_to_string(folder.join(name));
    let names = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    let cases: Vec<_> = names
        .filter_map(|name| Some(name.to_str()?.strip_suffix(".trace")?.to_owned()))
        .collect();
    assert!(cases.len() >= 8);
    for case in cases {
        let names = ["brain.toml", "edited.toml"].map(|ending| format!("{case}.{ending}"));
        let texts = names.each_ref().map(|name| read(name).unwrap_or_default());
        let files = [0, 1].map(|file| (&*names[file], &*texts[file]));
        let trace = trace_of(&files, &read(&format!("{case}.scenario")).unwrap());
        let expected = read(&format!("{case}.trace")).unwrap();
        assert_eq!(trace, Vec::from_iter(expected.lines()), "{case}");
    }
}
