//! Reads W3C SCXML into a [`Chart`].
//!
//! Whatever is not understood is refused by name: a chart that loads means what it says.

mod content;
mod data;
mod events;
mod names;
mod payloads;
mod sends;
mod states;
mod transitions;
mod xml;

use std::collections::{BTreeMap, BTreeSet};

use crate::chart::{Chart, Dialect, Source, StateIndex, Target};
use crate::diagnostic::Diagnostics;
use crate::report::Report;
use names::Surroundings;
use payloads::{Mention, Site, Types};
use xml::Element;

/// How often a chart is read before its types must have come to rest.
const MAX_READINGS: usize = 8;

pub(crate) fn chart(name: &str, file_name: &str, bytes: &[u8]) -> Result<Chart, Diagnostics> {
    let sources = vec![Source {
        name: file_name.into(),
        text: xml::decode(file_name, bytes)?,
    }];
    let mut report = Report::default();
    let Some(document) = xml::Document::parse(&sources[0].text, &mut report) else {
        return Err(report.finish(&sources));
    };
    let mut reader = Reader::default();
    for readings in 1.. {
        reader.chart.dialect = Dialect::Scxml;
        let root = document.root();
        if reader.read(root).is_none() || reader.found == reader.known {
            break;
        }
        if readings == MAX_READINGS {
            let message =
                "the types of this chart's data cannot be worked out; give each `<data>` a value";
            reader.report.error(root.span(), message);
            break;
        }
        reader = Reader {
            known: reader.found,
            ..Reader::default()
        };
    }
    if !reader.report.is_empty() {
        return Err(reader.report.finish(&sources));
    }
    Ok(Chart {
        name: name.into(),
        sources,
        ..reader.chart
    })
}

#[derive(Default)]
struct Reader {
    chart: Chart,
    report: Report,
    ids: BTreeMap<String, Target>,
    /// `None` for data whose declaration had a fault.
    vars: BTreeMap<String, Option<usize>>,
    events: BTreeMap<String, usize>,
    /// For each transition, the events that it names, as prefixes yet to be expanded.
    descriptors: Vec<Vec<usize>>,
    cues: BTreeMap<String, usize>,
    /// The label of a data model that is not JavaScript.
    foreign: Option<String>,
    /// The variables that were given no value.
    unset: BTreeSet<usize>,
    /// The variables that keep the latest event, by field and type.
    latest: BTreeMap<(Option<String>, &'static str), usize>,
    site: Site,
    surroundings: Surroundings,
    mentions: Vec<Mention>,
    /// What the reading before this one found.
    known: Types,
    found: Types,
}

/// The elements that later passes return to, once every id is known.
#[derive(Default)]
struct Outline<'a> {
    /// In the order of [`Chart::states`], each with its children.
    states: Vec<(Element<'a>, Vec<Element<'a>>)>,
    histories: Vec<Element<'a>>,
    /// The `<datamodel>` elements, each with the state that holds it.
    datamodels: Vec<(StateIndex, Element<'a>)>,
}

impl Reader {
    fn read(&mut self, root: Element<'_>) -> Option<()> {
        let outline = self.outline(root)?;
        self.read_data(root, &outline.datamodels);
        for (index, &history) in outline.histories.iter().enumerate() {
            self.read_history(index, history);
        }
        for (index, (element, children)) in outline.states.iter().enumerate() {
            self.read_state(index as StateIndex, *element, children)?;
        }
        self.add_done_events();
        self.expand_descriptors()?;
        self.find_payloads()
    }
}
