//! Works out payloads and the types of data without a value. SCXML declares neither, so a chart is
//! read again with what the last reading found, until that no longer changes.

use std::collections::{BTreeMap, BTreeSet};

use super::Reader;
use crate::chart::{Chart, MAX_FIELDS, Span, StateIndex, Transition, Variable};
use crate::value::{Value, ValueType};

/// The field that `_event.data` stands for when it is used as a value.
pub(super) const WHOLE: &str = "data";

/// The most transitions that are looked at, in all, to find the events behind each `_event`.
const MAX_SEARCH: usize = 20_000_000;

/// Where an expression stands, which decides what `_event` can be there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Site {
    /// A starting value, before any event.
    #[default]
    Data,
    /// A transition that has an `event`.
    Handler(usize),
    Entry(StateIndex),
    /// `<onexit>`, or a transition without an `event`.
    Inside(StateIndex),
}

/// What one use of a value says of its type, from the weakest evidence to the strongest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Clue {
    /// It is used as a condition, which any type can be.
    Truth,
    PassedOn,
    Is(ValueType),
}

pub(super) type Payloads = BTreeMap<String, Vec<(String, ValueType)>>;

#[derive(Default, PartialEq)]
pub(super) struct Types {
    pub events: Payloads,
    pub cues: Payloads,
    /// The fields that each site reads. `_event.data` has no type where it only holds fields.
    pub reads: BTreeMap<(Site, String), Option<ValueType>>,
    /// Data that was given no value.
    pub vars: BTreeMap<String, ValueType>,
}

/// A field that is read, or that a `<send>` gives.
pub(super) struct Mention {
    pub source: Source,
    pub field: String,
    pub clue: Clue,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    Read(Site),
    Event(usize),
    Cue(usize),
}

impl Clue {
    fn or(self, later: Self) -> Self {
        match (self, later) {
            (Self::Is(_), _) | (_, Self::Truth) => self,
            _ => later,
        }
    }

    fn kind(self) -> ValueType {
        match self {
            Self::Truth => ValueType::Flag,
            Self::PassedOn => ValueType::Number,
            Self::Is(kind) => kind,
        }
    }
}

/// What stands for JavaScript's `undefined`. NaN compares and adds as it does.
pub(super) fn undefined(kind: ValueType) -> Value {
    match kind {
        ValueType::Flag => Value::Flag(false),
        ValueType::Text => Value::text(""),
        _ => Value::Number(f32::NAN),
    }
}

pub(super) fn declared(payloads: &Payloads, name: &str, span: Span) -> Vec<Variable> {
    let fields = payloads.get(name).into_iter().flatten();
    fields
        .map(|(field, kind)| Variable::new(field, span, undefined(*kind)))
        .collect()
}

type Fields<'a> = Vec<(&'a str, Clue)>;

impl Reader {
    /// Gives each event and cue the fields that are mentioned of it, in the order of the document.
    pub(super) fn find_payloads(&mut self) -> Option<()> {
        let mut mentions = std::mem::take(&mut self.mentions);
        mentions.sort_by_key(|mention| mention.span.start);
        let (mut owners, mut work) = (BTreeMap::new(), 0);
        // Events, then cues.
        let count = self.chart.events.len();
        let mut all: Vec<Fields<'_>> = vec![Vec::new(); count + self.chart.cues.len()];
        for mention in &mentions {
            let owners = owners
                .entry(mention.source)
                .or_insert_with(|| match mention.source {
                    Source::Read(site) => events_at(&self.chart, site, &mut work),
                    Source::Event(event) => BTreeSet::from([event]),
                    Source::Cue(cue) => BTreeSet::from([count + cue]),
                });
            work += owners.len();
            if work > MAX_SEARCH {
                let message = "`_event` is read in too many places to work out each event's data";
                return self.report.fail(mention.span, message);
            }
            for &owner in owners.iter() {
                let fields = &mut all[owner];
                match fields.iter().position(|field| field.0 == mention.field) {
                    Some(known) => fields[known].1 = fields[known].1.or(mention.clue),
                    None if fields.len() < MAX_FIELDS => {
                        fields.push((&mention.field, mention.clue));
                    }
                    None => {
                        let mut signals = self.chart.events.iter().chain(&self.chart.cues);
                        let name = &signals.nth(owner)?.name;
                        let message =
                            format!("`{name}` has too many fields: the limit is {MAX_FIELDS}");
                        return self.report.fail(mention.span, message);
                    }
                }
            }
        }
        // In `_event.data && _event.data.x`, the first asks only whether there are fields.
        for fields in all.iter_mut().filter(|fields| fields.len() > 1) {
            fields.retain(|&field| field != (WHOLE, Clue::Truth));
        }

        for mention in &mentions {
            let Source::Read(site) = mention.source else {
                continue;
            };
            let owners = &owners[&mention.source];
            let fields = owners.iter().flat_map(|&owner| &all[owner]);
            let mut clues = fields.filter(|it| it.0 == mention.field).map(|it| it.1);
            let first = clues.next().or(owners.is_empty().then_some(mention.clue));
            let kind = first.map(Clue::kind);
            if let Some((one, other)) = kind.zip(clues.map(Clue::kind).find(|&it| Some(it) != kind))
            {
                let field = &mention.field;
                let message =
                    format!("`{field}` is {one} in some of these events and {other} in others");
                self.report.error(mention.span, message);
            }
            self.found.reads.insert((site, mention.field.clone()), kind);
        }
        let signals = self.chart.events.iter().chain(&self.chart.cues);
        for (index, (signal, fields)) in signals.zip(&all).enumerate() {
            let payloads = match index < count {
                true => &mut self.found.events,
                false => &mut self.found.cues,
            };
            for &(field, clue) in fields {
                let payload = payloads.entry(signal.name.clone()).or_default();
                payload.push((field.to_owned(), clue.kind()));
            }
        }
        Some(())
    }
}

/// The events that can be the latest at a site.
fn events_at(chart: &Chart, site: Site, work: &mut usize) -> BTreeSet<usize> {
    let mut events = BTreeSet::new();
    let (mut waiting, mut seen) = (vec![site], BTreeSet::from([site]));
    while let Some(site) = waiting.pop().filter(|_| *work <= MAX_SEARCH) {
        let state = match site {
            Site::Data => continue,
            Site::Handler(index) => return chart.transitions[index].on.iter().copied().collect(),
            Site::Entry(state) | Site::Inside(state) => state,
        };
        *work += chart.transitions.len();
        let is_near = |transition: &&Transition| {
            let mut targets = transition.targets().map(|it| chart.target_state(it));
            targets.any(|target| can_coexist(chart, target, state))
                || site == Site::Inside(state) && can_coexist(chart, transition.owner, state)
        };
        for transition in chart.transitions.iter().filter(is_near) {
            *work += transition.on.len();
            events.extend(&transition.on);
            let before = Site::Inside(transition.owner);
            if transition.instant && seen.insert(before) {
                waiting.push(before);
            }
        }
    }
    events
}

fn can_coexist(chart: &Chart, one: StateIndex, other: StateIndex) -> bool {
    let common = (chart.lineage(one)).find(|&state| chart.contains(state, other));
    common.is_some_and(|it| it == one || it == other || chart.state(it).parallel)
}
