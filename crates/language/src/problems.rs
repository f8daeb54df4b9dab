//! The library's errors and design warnings, with their places as editors count them.

use mobmind::{Diagnostic, Severity};
use unicode_width::UnicodeWidthChar;

use crate::analysis::Analysis;
use crate::place::{Location, Position, Span};

/// An error or a design warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    location: Location,
    severity: Severity,
    code: Option<String>,
    message: String,
}

impl Problem {
    /// What to underline. It may be in an included file.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// Error or warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// For a warning, the name that `allow` silences it by.
    pub fn code(&self) -> Option<&str> {
        self.code.as_deref()
    }

    /// What is wrong and, where known, how to mend it.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl Analysis {
    /// What `mobmind check` reports: the errors or, if there are none, the design warnings. If all
    /// errors are in other files, the first is also reported where this file names another.
    pub fn problems(&self) -> Vec<Problem> {
        let found = match &self.loaded {
            Ok(brain) => &brain.design_warnings(),
            Err(errors) => errors,
        };
        let mut problems: Vec<_> = found.iter().map(|found| self.problem(found)).collect();
        if let Some(first) = found.iter().next().filter(|_| self.loaded.is_err())
            && let Some(file) = self.files.find(first.file()).filter(|&file| file != 0)
        {
            let message = format!("{}:{}: {}", first.file(), first.line(), first.message());
            let location = self
                .file()
                .location(self.link_towards(file).unwrap_or_default());
            problems.insert(
                0,
                Problem {
                    location,
                    severity: Severity::Error,
                    code: None,
                    message,
                },
            );
        }
        problems
    }

    fn problem(&self, found: &Diagnostic) -> Problem {
        let start = Position {
            line: found.line() - 1,
            column: found.column() - 1,
        };
        let location = match self
            .files
            .find(found.file())
            .map(|file| &self.files.all[file])
        {
            Some(file) => {
                let offset = file.offset(start);
                // The carets under the line say how much of it is meant.
                let shown = found.to_string();
                let mut cells = shown.len() - shown.trim_end_matches('^').len();
                let length = file.text[offset..].find(|c: char| {
                    let rest = cells.checked_sub(c.width().unwrap_or(1));
                    cells = rest.unwrap_or(0);
                    rest.is_none() || c == '\n'
                });
                file.location(Span::new(
                    offset,
                    length.map_or(file.text.len(), |length| offset + length),
                ))
            }
            None => Location {
                file: found.file().into(),
                start,
                end: start,
            },
        };
        Problem {
            location,
            severity: found.severity(),
            code: found.code().map(Into::into),
            message: found.message().into(),
        }
    }

    /// The `include` or `extends` of this file that brings in `file`.
    pub(crate) fn link_towards(&self, file: usize) -> Option<Span> {
        let (model, marks) = (self.model(), &self.file().marks);
        let scope = model.scopes.iter().position(|scope| scope.has(file));
        let included = model.outwards(scope).filter(|&scope| scope != 0).last();
        let mut layers = included
            .into_iter()
            .flat_map(|scope| &model.states[model.scopes[scope].root].layers);
        let include = layers.find_map(|layer| {
            marks
                .states
                .get(layer.local)
                .filter(|_| layer.file == 0)?
                .include
                .as_ref()
        });
        include.or(marks.extends.as_ref()).map(|link| link.span)
    }
}
