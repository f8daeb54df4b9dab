use std::io;
use std::path::Path;

use mobmind_language::{Analysis, Edit, EditError, Location, Position, apply};

pub const WHOLE: &str = include_str!("../whole.brain.toml");

/// Files in memory. The first is the one being edited, and `|` in it is the cursor.
#[derive(Clone, Debug)]
pub struct Project {
    pub files: Vec<(String, String)>,
    pub cursor: Position,
}

pub fn position(text: &str, offset: usize) -> Position {
    let before = text[..offset].trim_start_matches('\u{feff}');
    Position {
        line: before.matches('\n').count(),
        column: before.rsplit('\n').next().unwrap().chars().count(),
    }
}

impl Project {
    pub fn new(text: &str) -> Self {
        let cursor = position(text, text.find('|').unwrap_or(0));
        Self {
            files: vec![("main.brain.toml".into(), text.replacen('|', "", 1))],
            cursor,
        }
    }

    pub fn with(mut self, name: &str, text: &str) -> Self {
        self.files.push((name.into(), text.into()));
        self
    }

    /// The shipped brains, and the library's cases of the language.
    pub fn shipped() -> Vec<Self> {
        ["../../brains", "../mobmind/tests/language"]
            .into_iter()
            .flat_map(Self::each_in)
            .chain([Self::new(WHOLE)])
            .collect()
    }

    /// Each brain of a folder, with the others beside it.
    fn each_in(folder: &str) -> Vec<Self> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        let entries = std::fs::read_dir(&folder).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .filter(|name| name.ends_with(".brain.toml"))
            .collect();
        names.sort();
        let files: Vec<_> = names
            .iter()
            .map(|name| {
                (
                    name.clone(),
                    std::fs::read_to_string(folder.join(name)).unwrap(),
                )
            })
            .collect();
        assert!(files.len() >= 5);
        (0..files.len())
            .map(|first| {
                let mut files = files.clone();
                files.swap(0, first);
                let main = files[0].clone();
                files.retain(|(name, text)| {
                    *name == main.0 || main.1.contains(name) || text.contains(&main.0)
                });
                Self {
                    files,
                    cursor: Position::default(),
                }
            })
            .collect()
    }

    pub fn text(&self) -> &str {
        &self.files[0].1
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        let found = self.files.iter().find(|file| file.0 == name);
        Ok(found.ok_or(io::ErrorKind::NotFound)?.1.clone().into())
    }

    pub fn analysis(&self) -> Analysis {
        Analysis::new(&self.files[0].0, self.text(), |name| self.read(name))
            .with_project(self.files.iter().map(|file| &file.0), |name| {
                self.read(name)
            })
    }

    pub fn after(&self, edits: &[Edit]) -> Self {
        let files = self
            .files
            .iter()
            .map(|(name, text)| (name.clone(), apply(name, text, edits)));
        Self {
            files: files.collect(),
            ..*self
        }
    }

    pub fn edit(&self, change: impl Fn(&Analysis) -> Result<Vec<Edit>, EditError>) -> Self {
        self.after(&change(&self.analysis()).unwrap())
    }

    pub fn covered(&self, location: &Location) -> String {
        let text = &self
            .files
            .iter()
            .find(|file| file.0 == location.file())
            .unwrap()
            .1;
        let text = text.trim_start_matches('\u{feff}');
        let range = location.start()..location.end();
        text.char_indices()
            .filter(|&(at, _)| range.contains(&position(text, at)))
            .map(|(_, c)| c)
            .collect()
    }

    /// Such as `main:2 reach`.
    pub fn show(&self, location: &Location) -> String {
        let file = location.file().trim_end_matches(".brain.toml");
        format!(
            "{file}:{} {}",
            location.start().line + 1,
            self.covered(location)
        )
    }
}
