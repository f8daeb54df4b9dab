//! The calls that change a crowd: how each is written and read.

use std::collections::BTreeMap;

use crate::agent::{Blackboard, Claim};
use crate::brain::{Brain, Find, Key};
use crate::error::DecodeError;
use crate::ids::{AgentId, Ticket, VarId};
use crate::rules::Answer;
use crate::save::Snapshot;
use crate::store::Store;
use crate::time::{MAX_CLOCK, Ticks};
use crate::value::{Symbol, Value};
use crate::wire::{Decoded, Put, Reader};

/// The tag of an input, which stands among the calls.
pub(crate) const INPUT: u64 = 0;

/// Agents are given by their rows, and names by their indices. A call that was refused is refused
/// again when it is played.
pub(crate) enum Call {
    Step(Ticks),
    Spawn(Option<u64>, Vec<(usize, Value)>),
    Despawn(usize),
    /// With no event for a name that the brain lacks, which still settles the agent.
    Send(usize, Option<usize>, Vec<Value>),
    Goto(usize, usize),
    Reenter(usize, usize),
    Reseed(usize, u64),
    Pause(usize),
    Unpause(usize),
    StepAgent(usize, Ticks),
    SetParam(usize, Value),
    SetSeed(u64),
    Restore(Snapshot),
    SpawnSaved(Snapshot),
    RestoreAgent(usize, Snapshot),
    SpawnAs(Newcomer),
    Restart(usize, Vec<(usize, Value)>),
    Retire(usize),
    Tune(usize, usize, Option<Value>),
    TimeScale(usize, f32),
    MapEntities(BTreeMap<u64, Option<u64>>),
    Answer(usize, Ticket, Answer),
    SetSquad(usize, Option<Symbol>),
    /// What a squad says of a token.
    Claim(usize, usize, Claim),
    Forfeit(usize, usize),
    /// With the events, or without.
    TakeMail(bool),
    /// This one has a frame to itself.
    Reload(Brain),
}

/// [`SpawnOptions`](crate::SpawnOptions) with indices in place of handles.
#[derive(Clone)]
pub(crate) struct Newcomer {
    pub seed: Option<u64>,
    pub vars: Vec<(usize, Value)>,
    pub params: Vec<(usize, Value)>,
    pub time_scale: f32,
    pub squad: Option<Symbol>,
}

impl Newcomer {
    /// What a crowd would have refused can only come from a forged recording, and is left out.
    pub fn prepare(&self, board: &mut Blackboard, row: usize) {
        for &(var, value) in &self.vars {
            if let Ok(value) = board.brain.chart().vars[var].accept(value) {
                board.store(row, var, value);
            }
        }
        for &(param, value) in &self.params {
            _ = board.tune(row, param, Some(value));
        }
        _ = board.set_time_scale(row, self.time_scale);
        board.set_squad(row, self.squad);
    }
}

/// Whose variables a call reads or writes.
pub(crate) enum Reach {
    Nobody,
    Row(usize),
    /// The agent that it spawns.
    Newcomer,
    Everybody,
}

impl Call {
    pub fn spawn<K: Key<VarId>>(brain: &Brain, seed: Option<u64>, values: &[(K, Value)]) -> Self {
        Self::Spawn(seed, by_index(brain, values))
    }

    pub fn restart<K: Key<VarId>>(brain: &Brain, row: usize, values: &[(K, Value)]) -> Self {
        Self::Restart(row, by_index(brain, values))
    }

    pub(crate) fn reach(&self) -> Reach {
        match *self {
            Self::SetParam(..) | Self::SetSeed(_) | Self::Despawn(_) => Reach::Nobody,
            Self::Claim(..) | Self::TakeMail(_) | Self::Tune(..) | Self::TimeScale(..) => {
                Reach::Nobody
            }
            Self::Pause(_) | Self::Unpause(_) | Self::Reseed(..) => Reach::Nobody,
            Self::Spawn(..) | Self::SpawnAs(_) | Self::SpawnSaved(_) => Reach::Newcomer,
            Self::Step(_) | Self::Restore(_) | Self::MapEntities(_) | Self::Reload(_) => {
                Reach::Everybody
            }
            Self::Send(row, ..)
            | Self::Goto(row, _)
            | Self::Reenter(row, _)
            | Self::StepAgent(row, _)
            | Self::Restart(row, _)
            | Self::Answer(row, ..)
            | Self::SetSquad(row, _)
            | Self::Forfeit(row, _)
            | Self::Retire(row)
            | Self::RestoreAgent(row, _) => Reach::Row(row),
        }
    }

    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        let mut begin = |tag: u8, indices: &[usize]| {
            out.put_index(tag);
            indices.iter().for_each(|&index| out.put_index(index));
        };
        match *self {
            Self::Step(length) => {
                begin(1, &[]);
                out.put_ticks(length);
            }
            Self::Spawn(seed, ref values) => {
                begin(2, &[seed.is_some().into()]);
                seed.inspect(|&seed| out.put_integer(seed));
                put_values(values, out);
            }
            Self::Despawn(row) => begin(3, &[row]),
            Self::Send(row, event, ref args) => {
                begin(4, &[row, event.map_or(0, |event| event + 1), args.len()]);
                args.iter().for_each(|&arg| out.put_typed_value(arg));
            }
            Self::Goto(row, state) => begin(5, &[row, state]),
            Self::Reenter(row, state) => begin(6, &[row, state]),
            Self::Reseed(row, seed) => {
                begin(7, &[row]);
                out.put_integer(seed);
            }
            Self::Pause(row) => begin(8, &[row]),
            Self::Unpause(row) => begin(9, &[row]),
            Self::StepAgent(row, length) => {
                begin(10, &[row]);
                out.put_ticks(length);
            }
            Self::SetParam(param, value) => {
                begin(11, &[param]);
                out.put_typed_value(value);
            }
            Self::SetSeed(seed) => {
                begin(12, &[]);
                out.put_integer(seed);
            }
            Self::Restore(ref snapshot) => {
                begin(13, &[]);
                out.put_block(&snapshot.to_bytes());
            }
            Self::SpawnSaved(ref snapshot) => {
                begin(14, &[]);
                out.put_block(&snapshot.to_bytes());
            }
            Self::RestoreAgent(row, ref snapshot) => {
                begin(15, &[row]);
                out.put_block(&snapshot.to_bytes());
            }
            Self::SpawnAs(Newcomer {
                seed,
                ref vars,
                ref params,
                time_scale,
                squad,
            }) => {
                begin(16, &[seed.is_some().into()]);
                seed.inspect(|&seed| out.put_integer(seed));
                put_values(vars, out);
                put_values(params, out);
                out.put_number(time_scale);
                out.put_typed_value(squad.map_or(Value::None, Value::Text));
            }
            Self::Restart(row, ref values) => {
                begin(17, &[row]);
                put_values(values, out);
            }
            Self::Retire(row) => begin(18, &[row]),
            Self::Tune(row, param, value) => {
                begin(19, &[row, param, value.is_some().into()]);
                value.inspect(|&value| out.put_typed_value(value));
            }
            Self::TimeScale(row, scale) => {
                begin(20, &[row]);
                out.put_number(scale);
            }
            Self::MapEntities(ref changes) => {
                begin(21, &[changes.len()]);
                for (&old, new) in changes {
                    out.put_integer(old);
                    out.put_typed_value(new.map_or(Value::None, Value::Entity));
                }
            }
            Self::Answer(row, ticket, Answer::Fail) => begin(22, &[row, ticket.0 as usize]),
            Self::Answer(row, ticket, Answer::Finish(result)) => {
                begin(23, &[row, ticket.0 as usize, result.is_some().into()]);
                result.inspect(|&result| out.put_typed_value(result));
            }
            Self::SetSquad(row, squad) => {
                begin(24, &[row]);
                out.put_typed_value(squad.map_or(Value::None, Value::Text));
            }
            Self::Claim(row, token, claim) => {
                begin(25, &[row, token]);
                out.put_bytes(&claim.to_bytes());
            }
            Self::Forfeit(row, token) => begin(26, &[row, token]),
            Self::TakeMail(with_events) => begin(27, &[with_events.into()]),
            Self::Reload(ref brain) => write_brain(brain, out),
        }
    }

    /// Reads what follows a tag. All indices are checked against this crowd.
    pub(crate) fn read(tag: u64, reader: &mut Reader<'_>, store: &Store) -> Decoded<Self> {
        let chart = store.brain().chart();
        let row = |reader: &mut Reader<'_>| {
            let agent = store.agent_at(reader.index(store.rows)?);
            (agent.map(AgentId::row)).ok_or(DecodeError::Malformed("a call is for no agent"))
        };
        let snapshot = |reader: &mut Reader<'_>| Snapshot::from_bytes(reader.block()?);
        Ok(match tag {
            1 => Self::Step(reader.ticks(MAX_CLOCK - store.now)?),
            2 => Self::Spawn(
                reader.flag()?.then(|| reader.integer()).transpose()?,
                read_values(reader, chart.vars.len())?,
            ),
            3 => Self::Despawn(row(reader)?),
            4 => Self::Send(
                row(reader)?,
                reader.index(chart.events.len() + 1)?.checked_sub(1),
                reader.list(usize::MAX, Reader::typed_value)?,
            ),
            5 => Self::Goto(row(reader)?, reader.index(chart.states.len())?),
            6 => Self::Reenter(row(reader)?, reader.index(chart.states.len())?),
            7 => Self::Reseed(row(reader)?, reader.integer()?),
            8 => Self::Pause(row(reader)?),
            9 => Self::Unpause(row(reader)?),
            10 => Self::StepAgent(row(reader)?, reader.ticks(MAX_CLOCK)?),
            11 => Self::SetParam(reader.index(chart.params.len())?, reader.typed_value()?),
            12 => Self::SetSeed(reader.integer()?),
            13 => Self::Restore(snapshot(reader)?),
            14 => Self::SpawnSaved(snapshot(reader)?),
            15 => Self::RestoreAgent(row(reader)?, snapshot(reader)?),
            16 => Self::SpawnAs(Newcomer {
                seed: reader.flag()?.then(|| reader.integer()).transpose()?,
                vars: read_values(reader, chart.vars.len())?,
                params: read_values(reader, chart.params.len())?,
                time_scale: reader.number()?,
                squad: read_squad(reader)?,
            }),
            17 => Self::Restart(row(reader)?, read_values(reader, chart.vars.len())?),
            18 => Self::Retire(row(reader)?),
            19 => Self::Tune(
                row(reader)?,
                reader.index(chart.params.len())?,
                reader.flag()?.then(|| reader.typed_value()).transpose()?,
            ),
            20 => Self::TimeScale(row(reader)?, reader.number()?),
            21 => {
                let change = |reader: &mut Reader<'_>| {
                    Ok((reader.integer()?, reader.typed_value()?.as_entity()))
                };
                Self::MapEntities(reader.list(usize::MAX, change)?.into_iter().collect())
            }
            22 => Self::Answer(row(reader)?, Ticket(reader.word()?), Answer::Fail),
            23 => Self::Answer(
                row(reader)?,
                Ticket(reader.word()?),
                Answer::Finish(reader.flag()?.then(|| reader.typed_value()).transpose()?),
            ),
            24 => Self::SetSquad(row(reader)?, read_squad(reader)?),
            25 => Self::Claim(
                row(reader)?,
                reader.index(chart.tokens.len())?,
                Claim::from_bytes(reader.array()?),
            ),
            26 => Self::Forfeit(row(reader)?, reader.index(chart.tokens.len())?),
            27 => Self::TakeMail(reader.flag()?),
            _ => return Err(DecodeError::Malformed("a call is of an unknown kind")),
        })
    }

    /// The brain and the number of rows that making it needs memory for, where that may be many.
    pub(crate) fn demand<'a>(&'a self, store: &'a Store) -> (&'a Brain, usize) {
        match self {
            Self::Reload(brain) => (brain, store.rows),
            Self::Restore(saved) | Self::SpawnSaved(saved) | Self::RestoreAgent(_, saved) => {
                (store.brain(), store.rows.max(saved.rows()))
            }
            _ => (store.brain(), store.rows),
        }
    }
}

fn by_index<K: Key<VarId>>(brain: &Brain, values: &[(K, Value)]) -> Vec<(usize, Value)> {
    let find = |&(var, value): &(K, Value)| Some((Find::try_find(var, brain)?, value));
    values.iter().filter_map(find).collect()
}
fn read_squad(reader: &mut Reader<'_>) -> Decoded<Option<Symbol>> {
    Ok(reader.typed_value()?.as_str().map(Symbol::new))
}

fn put_values(values: &[(usize, Value)], out: &mut Vec<u8>) {
    out.put_index(values.len());
    for &(index, value) in values {
        out.put_index(index);
        out.put_typed_value(value);
    }
}

fn read_values(reader: &mut Reader<'_>, bound: usize) -> Decoded<Vec<(usize, Value)>> {
    reader.list(usize::MAX, |reader| {
        Ok((reader.index(bound)?, reader.typed_value()?))
    })
}

pub(crate) fn write_brain(brain: &Brain, out: &mut Vec<u8>) {
    out.put_index(brain.sources().len());
    for (name, text) in brain.sources() {
        out.put_text(name);
        out.put_text(text);
    }
}

pub(crate) fn read_brain(mut reader: Reader<'_>) -> Decoded<Brain> {
    let sources = reader.list(usize::MAX, |reader| Ok((reader.text()?, reader.text()?)))?;
    reader.finish()?;
    Brain::from_sources(sources).map_err(|faults| DecodeError::BadBrain(faults.to_string()))
}
