//! Writing a store from messages, never by the rules.

use super::message::{Cursor, MAX_PHRASE_LENGTH, MAX_PHRASES, Op};
use super::predict::predict;
use crate::agent::Agent;
use crate::brain::Brain;
use crate::chart::StateIndex;
use crate::error::DecodeError;
use crate::ids::AgentId;
use crate::log::{Change, Code, Codebook, What};
use crate::save::{Arrival, Fact, Migration, Migrator, NameTable, Reload, read_header};
use crate::store::{Header, Store};
use crate::time::{MAX_CLOCK, Ticks};
use crate::value::Value;
use crate::wire::{Decoded, Reader, require};

#[derive(Clone)]
pub(crate) struct Mirror {
    pub phrases: Vec<Box<[Code]>>,
    /// The variables that are sent.
    pub replicated: Vec<usize>,
    pub migrator: Migrator,
    /// The rows that entries have changed, which must end up with a sound set of states.
    pub told: Vec<usize>,
}

/// Whether a state that is active before and after a row is rewritten may be another stay in it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stays {
    Same,
    MayDiffer,
}

impl Mirror {
    pub fn new(brain: &Brain) -> Self {
        let vars = &brain.chart().vars;
        Self {
            phrases: Vec::new(),
            replicated: (0..vars.len()).filter(|&v| vars[v].replicated).collect(),
            migrator: Migrator::new(&NameTable::of(brain), brain),
            told: Vec::new(),
        }
    }

    /// Moves to another brain, and forgets its phrases.
    pub fn reload(&mut self, store: &mut Store, brain: &Brain) -> Migration {
        *self = Self::new(brain);
        let migration = Reload::new(store, brain, Arrival::Silent).finish(store);
        // A replica is not told when timed entries ran.
        store.set_keeps_runs(false);
        migration
    }

    /// On an error, some of the part has been applied.
    pub fn apply(&mut self, store: &mut Store, part: &[u8]) -> Decoded<()> {
        let (reader, mut cursor) = (&mut Reader(part), Cursor::default());
        while !reader.is_empty() {
            match cursor.read(self.phrases.len(), reader)? {
                Op::Clock => store.move_clock(reader.ticks(MAX_CLOCK - store.now)?),
                Op::Params => Self::read_params(store, reader)?,
                Op::Row => self.read_row(store, cursor.0, Stays::Same, reader)?,
                Op::Var => {
                    let var = reader.index(self.replicated.len())?;
                    Self::read_var(store, cursor.0, self.replicated[var], reader)?;
                }
                Op::Whole => self.read_whole(store, reader)?,
                Op::Spell => {
                    let phrase = Self::read_phrase(store, reader)?;
                    self.tell(store, cursor.0, &phrase, reader)?;
                    if self.phrases.len() < MAX_PHRASES {
                        self.phrases.push(phrase);
                    }
                }
                Op::Phrase(index) => {
                    let phrase = std::mem::take(&mut self.phrases[index]);
                    let outcome = self.tell(store, cursor.0, &phrase, reader);
                    self.phrases[index] = phrase;
                    outcome?;
                }
            }
        }
        Ok(())
    }

    /// Refuses entries that have left an agent with states that cannot be active together.
    pub fn check_states(&mut self, store: &Store) -> Decoded<()> {
        let is_unsound = |row| store.header(row).is_alive() && !is_sound(&store.view(row));
        let is_sound = !self.told.drain(..).any(is_unsound);
        require(is_sound, "it leaves an agent in an impossible state")
    }

    fn read_phrase(store: &Store, reader: &mut Reader<'_>) -> Decoded<Box<[Code]>> {
        let codebook = store.brain().codebook();
        let codes = reader.list(MAX_PHRASE_LENGTH, |reader| {
            let code = reader.index(codebook.len())? as Code;
            require(!codebook.is_of_root(code), "an entry is about the root")?;
            Ok(code)
        })?;
        Ok(codes.into())
    }

    /// Logs a phrase, and makes the changes that it implies.
    fn tell(
        &mut self,
        store: &mut Store,
        row: usize,
        phrase: &[Code],
        reader: &mut Reader<'_>,
    ) -> Decoded<()> {
        let brain = store.brain().clone();
        let mut header = Self::take_out(store, row)?;
        for &code in phrase {
            let what = brain.codebook().items(code)[0].what;
            let is_spawn = what == What::Spawn;
            let is_possible = match is_spawn {
                true => Store::is_reusable(header),
                false => header.is_alive(),
            };
            require(is_possible, "an entry is about an agent that is not there")?;
            match what {
                What::Spawn => {
                    header = Header::new(header.generation() + 1, true, false);
                    store.board.reset(row);
                }
                What::Despawn => header = Header::new(header.generation(), false, false),
                What::TaskStart(_) | What::TaskCancel(_) => {
                    let ticket = reader.typed_value()?;
                    require(
                        matches!(ticket, Value::Int(_)),
                        "a ticket is not an integer",
                    )?;
                    store.raw_log_mut().args.push(ticket);
                }
                _ => {}
            }
            for field in brain
                .payload_of(what)
                .into_iter()
                .flat_map(|signal| &signal.fields)
            {
                let value = reader.value_in(&field.domain)?;
                store.raw_log_mut().args.push(value);
            }
            Self::log(store, row, header, code);
            let now = header.clock(store.clock(row));
            predict(&brain, what, store.open(row).1, now);
        }
        self.told.push(row);
        Self::put_back(store, row, header)
    }

    /// Takes a row out of the index and the count. It may be the one after the last.
    fn take_out(store: &mut Store, row: usize) -> Decoded<Header> {
        require(row <= store.rows, "a row is out of range")?;
        if row == store.rows {
            store.add_row();
        }
        let header = store.header(row);
        store.living -= usize::from(header.is_alive());
        store.clear_row(row);
        Ok(header)
    }

    fn put_back(store: &mut Store, row: usize, header: Header) -> Decoded<()> {
        store.set_header(row, header);
        if header.is_alive() {
            store.living += 1;
            store.index_row(row);
        }
        require(header != Header::UNUSED, "a row has never had an agent")
    }

    fn log(store: &mut Store, row: usize, header: Header, code: Code) {
        let agent = AgentId::new(row, header.generation());
        store.raw_log_mut().push(agent, code);
    }

    fn read_params(store: &mut Store, reader: &mut Reader<'_>) -> Decoded<()> {
        let board = &mut store.board;
        board.params = board.brain.default_params().clone();
        for _ in 0..reader.count()? {
            let param = reader.index(board.brain.chart().params.len())?;
            let refused = |_| DecodeError::Malformed("a param has a value that it cannot have");
            (board.set_param(param, reader.typed_value()?)).map_err(refused)?;
        }
        Ok(())
    }

    fn read_var(store: &mut Store, row: usize, var: usize, reader: &mut Reader<'_>) -> Decoded<()> {
        require(row < store.rows, "a row is out of range")?;
        let value = reader.value_in(&store.brain().chart().vars[var].domain)?;
        store.board.store(row, var, value);
        Ok(())
    }

    fn read_whole(&mut self, store: &mut Store, reader: &mut Reader<'_>) -> Decoded<()> {
        store.move_clock(reader.ticks(MAX_CLOCK)? - store.now);
        self.phrases = reader.list(MAX_PHRASES, |reader| Self::read_phrase(store, reader))?;
        Self::read_params(store, reader)?;
        let rows = reader.count()?;
        require(rows <= AgentId::MAX_ROWS, "it has too many rows")?;
        for row in (rows..store.rows).rev() {
            let header = Self::take_out(store, row)?;
            if header.is_alive() {
                Self::log(store, row, header, Codebook::DESPAWN);
            }
            store.rows = row;
        }
        self.told.clear();
        for row in 0..rows {
            self.read_row(store, row, Stays::MayDiffer, reader)?;
            if store.header(row).is_alive() {
                for var in 0..self.replicated.len() {
                    Self::read_var(store, row, self.replicated[var], reader)?;
                }
            }
        }
        Ok(())
    }

    /// Rewrites a row, and logs what a reader of the log needs to keep up with that.
    fn read_row(
        &mut self,
        store: &mut Store,
        row: usize,
        stays: Stays,
        reader: &mut Reader<'_>,
    ) -> Decoded<()> {
        let brain = store.brain().clone();
        let (old, new) = (Self::take_out(store, row)?, read_header(reader)?);
        let is_same_agent =
            old.is_alive() && new.is_alive() && old.generation() == new.generation();
        if old.is_alive() && !is_same_agent {
            Self::log(store, row, old, Codebook::DESPAWN);
        }
        if !new.is_alive() {
            return Self::put_back(store, row, new);
        }
        let mut before = Vec::new();
        if is_same_agent {
            before = Self::stays(store, row);
        } else {
            store.board.reset(row);
            Self::log(store, row, new, Codebook::SPAWN);
        }
        let mut facts = Vec::new();
        Fact::read_all(reader, NameTable::bounds_of(&brain), |fact| {
            facts.push(fact)
        })?;
        self.migrator.fit_tuning(&facts, &mut store.board, row);
        let now = new.clock(store.clock(row));
        (self.migrator).fit(&brain, &facts, store.open(row).1, now);
        let gaps = &self.migrator.gaps;
        let is_sound = gaps.fresh.is_empty() && gaps.lost.is_empty();
        require(is_sound, "it leaves an agent in an impossible state")?;
        // A paused agent's times are counted from another zero.
        let has_paused = old.is_paused() || new.is_paused();
        Self::log_catching_up(
            store,
            row,
            new,
            &before,
            if has_paused { Stays::Same } else { stays },
        );
        Self::put_back(store, row, new)
    }

    fn stays(store: &Store, row: usize) -> Vec<(StateIndex, Ticks)> {
        let agent = store.view(row);
        agent
            .active()
            .map(|state| (state, agent.entered(state)))
            .collect()
    }

    fn log_catching_up(
        store: &mut Store,
        row: usize,
        header: Header,
        before: &[(StateIndex, Ticks)],
        stays: Stays,
    ) {
        let after = Self::stays(store, row);
        let lacks = |list: &[(StateIndex, Ticks)], &(state, entered): &(StateIndex, Ticks)| {
            let found = list.binary_search_by_key(&state, |stay| stay.0);
            !found.is_ok_and(|at| stays == Stays::Same || list[at].1 == entered)
        };
        let left = before.iter().rev().filter(|stay| lacks(&after, stay));
        let entered = after.iter().filter(|stay| lacks(before, stay));
        let codes: Vec<Code> = (left.map(|stay| Codebook::change(Change::Exit, stay.0)))
            .chain([Codebook::CATCH_UP])
            .chain(entered.map(|stay| Codebook::change(Change::Enter, stay.0)))
            .collect();
        if codes.len() > 1 {
            for code in codes {
                Self::log(store, row, header, code);
            }
        }
    }
}

/// Whether each active state has an active parent, and the children that it must have.
fn is_sound(agent: &Agent<'_>) -> bool {
    agent.active_from_root().all(|index| {
        let state = agent.chart().state(index);
        let is_child = |child| agent.chart().state(child).parent == index;
        let has_children = match state.parallel {
            true => state.children.iter().all(|&child| agent.is_active(child)),
            false => agent.is_leaf(index) || agent.active_child(index).is_some_and(is_child),
        };
        has_children && agent.is_active(state.parent)
    })
}
