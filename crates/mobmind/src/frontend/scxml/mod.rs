//! Reads W3C SCXML into a [`Chart`].
//!
//! Whatever is not understood is refused by name: a chart that loads means what it says.

mod content;
mod data;
mod events;
mod states;
mod transitions;
mod xml;

use std::collections::BTreeMap;

use crate::chart::{Chart, Dialect, Source, StateIndex, Target};
use crate::diagnostic::Diagnostics;
use crate::report::Report;
use xml::Element;

pub(crate) fn chart(name: &str, file_name: &str, bytes: &[u8]) -> Result<Chart, Diagnostics> {
    let sources = vec![Source {
        name: file_name.into(),
        text: xml::decode(file_name, bytes)?,
    }];
    let mut reader = Reader {
        chart: Chart {
            name: name.into(),
            dialect: Dialect::Scxml,
            ..Chart::default()
        },
        report: Report::default(),
        ids: BTreeMap::new(),
        vars: BTreeMap::new(),
        events: BTreeMap::new(),
        descriptors: Vec::new(),
    };
    if let Some(document) = xml::Document::parse(&sources[0].text, &mut reader.report) {
        reader.read(document.root());
    }
    if !reader.report.is_empty() {
        return Err(reader.report.finish(&sources));
    }
    Ok(Chart {
        sources,
        ..reader.chart
    })
}

struct Reader {
    chart: Chart,
    report: Report,
    ids: BTreeMap<String, Target>,
    /// `None` for data whose declaration had a fault.
    vars: BTreeMap<String, Option<usize>>,
    events: BTreeMap<String, usize>,
    /// For each transition, the events that it names, as prefixes yet to be expanded.
    descriptors: Vec<Vec<usize>>,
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
        self.expand_descriptors()
    }
}
