//! The names that a save's indices stand for.

use super::facts::Bounds;
use super::matching::Signatures;
use crate::brain::Brain;
use crate::chart::{MAX_FIELDS, MAX_NAMES, MAX_STATES, ROOT, Signal, StateIndex};
use crate::value::ValueType;
use crate::wire::{Decoded, Put, Reader, require};

#[derive(Debug)]
pub(crate) struct NameTable<'a> {
    /// Each state's path and parent, in document order.
    pub states: Vec<(&'a str, StateIndex)>,
    /// Each variable's name and type.
    pub vars: Vec<(&'a str, ValueType)>,
    pub timers: Vec<&'a str>,
    /// Each send's event and id.
    pub sends: Vec<(&'a str, &'a str)>,
    pub params: Vec<&'a str>,
    /// Each buffered event, with the names of its fields.
    pub buffers: Vec<(&'a str, Vec<&'a str>)>,
    /// Likewise each task.
    pub tasks: Vec<(&'a str, Vec<&'a str>)>,
    pub tokens: Vec<&'a str>,
    /// How many steps the signatures have in all.
    steps: usize,
    /// For each state. Version 1 has none.
    pub signatures: Option<Vec<Signatures>>,
}

impl<'a> NameTable<'a> {
    pub fn empty() -> Self {
        Self {
            states: vec![("", ROOT)],
            vars: Vec::new(),
            timers: Vec::new(),
            sends: Vec::new(),
            params: Vec::new(),
            buffers: Vec::new(),
            tasks: Vec::new(),
            tokens: Vec::new(),
            steps: 0,
            signatures: Some(vec![Signatures::default()]),
        }
    }

    pub fn of(brain: &'a Brain) -> Self {
        let chart = brain.chart();
        let (states, vars, sends) = (chart.states.iter(), chart.vars.iter(), chart.sends.iter());
        Self {
            states: states.map(|state| (&*state.path, state.parent)).collect(),
            vars: vars.map(|var| (&*var.name, var.kind())).collect(),
            timers: chart.timers.iter().map(|timer| &*timer.name).collect(),
            params: chart.params.iter().map(|param| &*param.name).collect(),
            buffers: chart
                .buffers
                .iter()
                .map(|buffer| payload(&chart.events[buffer.event]))
                .collect(),
            steps: chart.steps.len(),
            tasks: chart.tasks.iter().map(payload).collect(),
            tokens: chart
                .tokens
                .iter()
                .map(|token| token.name.as_str())
                .collect(),
            signatures: Some(
                chart
                    .states
                    .iter()
                    .map(|state| Signatures::of(chart, state))
                    .collect(),
            ),
            sends: sends
                .map(|send| (&*chart.events[send.event].name, &*send.id))
                .collect(),
        }
    }

    pub fn bounds_of(brain: &Brain) -> Bounds {
        let chart = brain.chart();
        Bounds {
            states: chart.states.len(),
            timers: chart.timers.len(),
            sends: chart.sends.len(),
            params: chart.params.len(),
            buffers: chart.buffers.len(),
            steps: chart.steps.len(),
            tasks: chart.tasks.len(),
            tokens: chart.tokens.len(),
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds {
            states: self.states.len(),
            timers: self.timers.len(),
            sends: self.sends.len(),
            params: self.params.len(),
            buffers: self.buffers.len(),
            steps: self.steps,
            tasks: self.tasks.len(),
            tokens: self.tokens.len(),
        }
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        out.put_index(self.states.len());
        for &(path, parent) in &self.states {
            out.put_text(path);
            out.put_index(parent);
        }
        out.put_index(self.vars.len());
        for &(name, kind) in &self.vars {
            out.put_text(name);
            out.put_index(kind as usize);
        }
        put_names(&self.timers, out);
        out.put_index(self.sends.len());
        for (event, id) in &self.sends {
            out.put_text(event);
            out.put_text(id);
        }
        put_names(&self.params, out);
        put_payloads(&self.buffers, out);
        put_payloads(&self.tasks, out);
        put_names(&self.tokens, out);
        self.signatures
            .iter()
            .flatten()
            .for_each(|own| own.write(out));
    }

    pub fn read(reader: &mut Reader<'a>, version: u8) -> Decoded<Self> {
        let mut earlier = 0;
        let states = reader.list(MAX_STATES + 1, |reader| {
            let state = (reader.text()?, reader.index(earlier.max(1))? as StateIndex);
            earlier += 1;
            Ok(state)
        })?;
        require(!states.is_empty(), "it has no root state")?;
        let mut table = Self {
            states,
            vars: reader.list(MAX_NAMES, |reader| {
                Ok((reader.text()?, reader.value_type()?))
            })?,
            timers: reader.list(MAX_NAMES, Reader::text)?,
            sends: reader.list(usize::MAX, |reader| Ok((reader.text()?, reader.text()?)))?,
            signatures: None,
            ..Self::empty()
        };
        if version >= 2 {
            table.params = reader.list(MAX_NAMES, Reader::text)?;
            table.buffers = read_payloads(reader)?;
            table.tasks = read_payloads(reader)?;
            table.tokens = reader.list(MAX_NAMES, Reader::text)?;
            let states = table.states.len();
            table.signatures = Some(
                (0..states)
                    .map(|_| Signatures::read(reader, states))
                    .collect::<Decoded<_>>()?,
            );
            table.steps = table
                .signatures
                .iter()
                .flatten()
                .map(|own| own.steps.len())
                .sum();
        }
        Ok(table)
    }
}

fn payload(signal: &Signal) -> (&str, Vec<&str>) {
    (
        &signal.name,
        signal.fields.iter().map(|field| &*field.name).collect(),
    )
}

fn put_names(names: &[&str], out: &mut Vec<u8>) {
    out.put_index(names.len());
    names.iter().for_each(|name| out.put_text(name));
}

fn put_payloads(payloads: &[(&str, Vec<&str>)], out: &mut Vec<u8>) {
    out.put_index(payloads.len());
    for (name, fields) in payloads {
        out.put_text(name);
        put_names(fields, out);
    }
}

fn read_payloads<'a>(reader: &mut Reader<'a>) -> Decoded<Vec<(&'a str, Vec<&'a str>)>> {
    reader.list(MAX_NAMES, |reader| {
        Ok((reader.text()?, reader.list(MAX_FIELDS, Reader::text)?))
    })
}
