//! Runs one scenario as a test.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use mobmind::scenario::{Console, CrowdHost, Rate, Scenario};
use mobmind::{Brain, Diagnostics, decode_text};

use crate::commands::trace::FILE_LIMIT;
use crate::failure::{Failure, Outcome};
use crate::{brains, files};

pub fn run(path: &Path, brain: &Brain, rate: Rate, host: &mut CrowdHost) -> Outcome {
    let read = |path: &Path| {
        files::read_plain(path, FILE_LIMIT).map_err(|error| Failure::file(path, error))
    };
    let reported = |faults: &Diagnostics| {
        brains::print_diagnostics(faults);
        Failure::Reported
    };
    let trace_path = path.with_extension("trace");
    let mut expected = None;
    if trace_path.symlink_metadata().is_ok() {
        let text = decode_text(&trace_path.to_string_lossy(), &read(&trace_path)?);
        expected = Some(text.map_err(|faults| reported(&faults))?);
    }

    let mut bench = Bench {
        folder: path.parent().unwrap_or(Path::new("")),
        saved: HashMap::new(),
        comparison: expected.as_deref().map(Comparison::new),
    };
    Scenario::load(&path.to_string_lossy(), read(path)?)
        .and_then(|scenario| {
            scenario
                .at_rate(rate)
                .strict()
                .play(brain, host, &mut bench)
        })
        .map_err(|error| reported(error.diagnostics()))?;

    match bench.comparison.and_then(Comparison::finish) {
        Some((line, difference)) => Err(Failure::fault(format!(
            "{}:{line}: {difference}",
            trace_path.display()
        ))),
        None => Ok(()),
    }
}

/// Keeps saves in memory, so that a test leaves nothing behind.
struct Bench<'a> {
    folder: &'a Path,
    saved: HashMap<String, Vec<u8>>,
    comparison: Option<Comparison<'a>>,
}

impl Console for Bench<'_> {
    fn print(&mut self, line: &str) -> io::Result<()> {
        if let Some(comparison) = &mut self.comparison {
            comparison.compare(Some(line));
        }
        Ok(())
    }

    fn warn(&mut self, warning: &str) {
        brains::print_warning(warning);
    }

    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        if let Some(bytes) = self.saved.get(name) {
            return Ok(bytes.clone());
        }
        // Looking beside the scenario too lets the same tests run from any folder.
        let named = Path::new(name);
        let path = if named.exists() {
            named.to_owned()
        } else {
            self.folder.join(named)
        };
        files::read_plain(&path, FILE_LIMIT)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.saved.insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }
}

/// Holds a trace against the expected one as it is printed, heedless of spacing and blank lines.
struct Comparison<'a> {
    expected: std::str::Lines<'a>,
    line: usize,
    first_difference: Option<(usize, String)>,
}

impl<'a> Comparison<'a> {
    fn new(expected: &'a str) -> Self {
        Self {
            expected: expected.lines(),
            line: 0,
            first_difference: None,
        }
    }

    /// `None` stands for the end of the trace.
    fn compare(&mut self, printed: Option<&str>) {
        if self.first_difference.is_some() {
            return;
        }
        let expected = loop {
            self.line += 1;
            match self.expected.next() {
                Some(line) if line.trim().is_empty() => {}
                line => break line,
            }
        };
        let difference = match (expected.map(str::trim), printed.map(str::trim)) {
            (None, None) => return,
            (Some(expected), Some(printed))
                if expected.split_whitespace().eq(printed.split_whitespace()) =>
            {
                return;
            }
            (Some(expected), Some(printed)) => {
                format!("expected `{expected:.200}`, but the trace has `{printed}`")
            }
            (Some(expected), None) => {
                format!("expected `{expected:.200}`, but the trace has ended")
            }
            (None, Some(printed)) => {
                format!("expected nothing more, but the trace goes on with `{printed}`")
            }
        };
        self.first_difference = Some((self.line, difference));
    }

    /// The line of the first difference, and what it is.
    fn finish(mut self) -> Option<(usize, String)> {
        self.compare(None);
        self.first_difference
    }
}
