//! Checks a definition and resolves its names, giving a [`Chart`].
//!
//! It takes three passes: `files` gathers what is included, `outline` lays out the states and
//! declares the names, and `settings` reads what each state does. A fault is reported and the pass
//! goes on, so that one run finds them all.

mod actions;
mod choosers;
mod context;
mod declarations;
mod destinations;
mod durations;
pub(crate) mod files;
mod naming;
mod outline;
mod overrides;
mod readings;
mod senses;
mod settings;
mod shape;
mod signals;
mod standard;
mod steps;
mod tokens;
mod transitions;
mod types;

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use crate::chart::{Chart, Source, Span, StateIndex};
use crate::diagnostic::Diagnostics;
use crate::frontend::definition::{Entry, Table};
use crate::frontend::syntax::Type;
use crate::report::Report;
use crate::value::Symbol;
use files::Files;

/// `top` is the main file's definition, unless its syntax was broken.
pub(crate) fn chart(
    name: String,
    main: Source,
    top: Option<Table>,
    read: files::Reader<'_>,
    mut report: Report,
) -> Result<Chart, Diagnostics> {
    let files = Files::gather(main, top, read, &mut report);
    let mut checker = Checker {
        files: &files,
        chart: Chart {
            name,
            ..Chart::default()
        },
        report,
        scopes: Vec::new(),
        layers: Vec::new(),
        paths: HashMap::new(),
        vars: HashMap::new(),
        params: BTreeMap::new(),
        events: HashMap::new(),
        cues: HashMap::new(),
        timers: Vec::new(),
        returns: Vec::new(),
        buffers: Vec::new(),
        tasks: HashMap::new(),
        sense_entries: Vec::new(),
        has_body: false,
        token_entries: Vec::new(),
        tokens: BTreeMap::new(),
        choices: BTreeMap::new(),
        tags: HashMap::new(),
        fields: HashMap::new(),
        name_bytes: 0,
    };
    if checker.outline().is_some() {
        checker.read_senses();
        checker.read_timers();
        checker.read_buffers();
        checker.read_tokens();
        checker.read_settings();
        checker.resolve_returns();
        checker.resolve_tags();
        checker.check_claims();
    }
    let Checker {
        mut chart, report, ..
    } = checker;
    if !report.is_empty() {
        return Err(report.finish(&files.sources));
    }
    chart.sources = files.sources;
    Ok(chart)
}

struct Checker<'a> {
    files: &'a Files,
    chart: Chart,
    report: Report,
    scopes: Vec<Scope<'a>>,
    /// For each state, the tables that hold its settings, each with its scope: its own, then the
    /// root of the file that it includes.
    layers: Vec<Vec<(usize, &'a Table)>>,
    paths: HashMap<String, StateIndex>,
    vars: HashMap<String, usize>,
    /// By their names in the chart; `None` for one that is faulty or stands for another.
    params: BTreeMap<String, Option<usize>>,
    events: HashMap<String, usize>,
    cues: HashMap<String, usize>,
    tasks: HashMap<String, usize>,
    /// The scope, variable and entry of each sense.
    sense_entries: Vec<(usize, usize, &'a Entry)>,
    /// There is a sense or a standard task, so the events that a body sends have fields.
    has_body: bool,
    token_entries: Vec<(usize, &'a Entry)>,
    tokens: BTreeMap<String, usize>,
    /// The scope, name and length of each timer, read once every param has its final value.
    timers: Vec<(usize, String, &'a Entry)>,
    /// The transitions that return, resolved once every suspending one is known.
    returns: Vec<destinations::PendingReturn>,
    /// The payload fields that the transition at hand has read, as its events may be many.
    fields: HashMap<String, Option<Type>>,
    /// The scope and the entry of each buffer, read with the timers.
    buffers: Vec<(usize, &'a Entry)>,
    /// The names of every `one_of`.
    choices: BTreeMap<&'static str, Symbol>,
    /// The index of each tag that is asked about, and where it first is.
    tags: HashMap<String, (usize, Span)>,
    name_bytes: usize,
}

/// The names of the main file, or of one inclusion of another.
#[derive(Default)]
struct Scope<'a> {
    /// The state that the file's `state` table became.
    root: StateIndex,
    /// What its paths, params and timers start with in the chart: the root's path and a dot.
    prefix: String,
    values: BTreeMap<&'a str, Slot>,
    timers: BTreeMap<&'a str, usize>,
    /// Its states sorted by their paths read backwards, which puts like endings together.
    by_ending: OnceCell<Vec<StateIndex>>,
    /// A file that it includes could not be read, so unknown names may be in there.
    incomplete: bool,
}

/// What a name in an expression stands for.
#[derive(Clone, Copy)]
enum Slot {
    Var(usize),
    Param(usize),
    /// Its declaration had a fault.
    Faulty,
}

/// Where a setting stands: its file's names, and the state that owns it.
#[derive(Clone, Copy)]
struct Place {
    scope: usize,
    owner: StateIndex,
}

impl Checker<'_> {
    /// Whether another of `what` fits beside the `count` that there are. Says so once if not.
    fn has_room(&mut self, count: usize, limit: usize, what: &str, span: Span) -> bool {
        if count == limit {
            self.report
                .error(span, format!("too many {what}: the limit is {limit}"));
        }
        count < limit
    }

    /// Counts a generated path. Nesting and former names multiply them past the file's own size.
    fn count_name(&mut self, name: &str, span: Span) -> Option<()> {
        const MAX_NAME_BYTES: usize = 32 << 20;
        let already_over = self.name_bytes > MAX_NAME_BYTES;
        self.name_bytes += name.len() + size_of::<String>();
        if self.name_bytes > MAX_NAME_BYTES && !already_over {
            self.report.error(
                span,
                "the full paths in this brain are too long: the limit is 32 MiB in all",
            );
        }
        (self.name_bytes <= MAX_NAME_BYTES).then_some(())
    }
}
