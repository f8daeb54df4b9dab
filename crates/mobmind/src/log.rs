//! The ordered log of what happened.
//!
//! A packed entry is eight bytes: an agent and a code. A code stands for one thing that happened, or
//! for a whole run of them, such as the exit, mark and entry of a common transition.

mod repeat;

use std::slice;

use crate::chart::StateIndex;

use crate::ids::{AgentId, CueId, StateId, TaskId, Ticket, TransitionId};
use crate::value::Value;

/// One thing that happened to an agent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum What {
    /// It was spawned. Its first entries follow, unless it came from a snapshot.
    Spawn,
    /// It was despawned. No exits are logged.
    Despawn,
    /// It left a state, or gave up one that was suspended.
    Exit(StateId),
    /// It entered a state.
    Enter(StateId),
    /// A state was put aside with its time, without being left.
    Suspend(StateId),
    /// A suspended state is active again, without being entered.
    Return(StateId),
    /// It took a transition. This stands between the exits and the entries.
    Transition(TransitionId),
    /// The host moved it. This stands between the exits and the entries.
    Goto,
    /// A replica was put straight into the authority's states, as when it joins. This stands
    /// between the exits and the entries, which are old news: their times need not be zero.
    CatchUp,

    /// It emitted a cue.
    Cue(CueId),
    /// The host restarted it. This stands between the exits and the entries.
    Restart,
    /// It started a task. The entry has the ticket and the arguments.
    TaskStart(TaskId),
    /// It no longer wants a task that was running. The entry has the ticket.
    TaskCancel(TaskId),
}

/// A line of the log.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry<'a> {
    /// Whom it happened to.
    pub agent: AgentId,
    /// What happened.
    pub what: What,
    /// A cue's payload, or a task's arguments; otherwise empty.
    pub args: &'a [Value],
    /// Which run of a task it is about.
    pub ticket: Option<Ticket>,
}

impl Entry<'_> {
    /// What the log holds for it: a ticket is stored as a first argument.
    pub(crate) fn stored_args(&self) -> impl Iterator<Item = Value> {
        self.ticket
            .map(Ticket::stored)
            .into_iter()
            .chain(self.args.iter().copied())
    }
}

impl Ticket {
    pub(crate) fn stored(self) -> Value {
        Value::Int(self.0.into())
    }
}

pub(crate) type Code = u32;

/// The ways in which a state comes and goes, in the order of their codes.
#[derive(Clone, Copy)]
pub(crate) enum Change {
    Exit,
    Enter,
    Suspend,
    Return,
}

/// What each code stands for. Replication sends the codes of single things as they are.
#[derive(Clone, Debug)]
pub(crate) struct Codebook {
    /// For each code, its start and end in `items`.
    runs: Vec<(u32, u32)>,
    items: Vec<Item>,
    first_transition: Code,
    first_cue: Code,
    /// Codes that version 1 of the messages lacks come from here on, after all of its own.
    restart: Code,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Item {
    pub what: What,
    /// How many of the log's arguments belong to it.
    pub arity: usize,
}

impl Codebook {
    pub const SPAWN: Code = 0;
    pub const DESPAWN: Code = 1;
    pub const GOTO: Code = 2;
    pub const CATCH_UP: Code = 3;
    const FIRST_STATE: Code = 4;

    /// `cues` and `tasks` come with the numbers of their fields.
    pub fn new(
        states: impl Iterator<Item = StateId>,
        transitions: impl Iterator<Item = TransitionId>,
        cues: impl Iterator<Item = (CueId, usize)>,
        tasks: impl Iterator<Item = (TaskId, usize)>,
    ) -> Self {
        let plain = |what| Item { what, arity: 0 };
        let marks = [What::Spawn, What::Despawn, What::Goto, What::CatchUp];
        let mut items = Vec::from(marks.map(plain));
        for state in states {
            let changes = [What::Exit, What::Enter, What::Suspend, What::Return];
            items.extend(changes.map(|change| plain(change(state))));
        }
        let first_transition = items.len() as Code;
        items.extend(transitions.map(What::Transition).map(plain));
        let first_cue = items.len() as Code;
        items.extend(cues.map(|(cue, arity)| Item {
            what: What::Cue(cue),
            arity,
        }));
        let restart = items.len() as Code;
        items.push(plain(What::Restart));
        for (task, fields) in tasks {
            items.push(Item {
                what: What::TaskStart(task),
                arity: 1 + fields,
            });
            items.push(Item {
                what: What::TaskCancel(task),
                arity: 1,
            });
        }
        let runs = (0..items.len() as u32)
            .map(|item| (item, item + 1))
            .collect();
        Self {
            runs,
            items,
            first_transition,
            first_cue,
            restart,
        }
    }

    #[inline]
    pub fn change(change: Change, state: StateIndex) -> Code {
        Self::FIRST_STATE + 4 * Code::from(state) + change as Code
    }

    /// The root has codes, but is never logged.
    pub fn is_of_root(&self, code: Code) -> bool {
        (Self::FIRST_STATE..Self::change(Change::Exit, 1)).contains(&code)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.runs.len()
    }

    #[inline]
    pub fn transition(&self, transition: usize) -> Code {
        self.first_transition + transition as Code
    }

    #[inline]
    pub fn is_transition(&self, code: Code) -> bool {
        (self.first_transition..self.first_cue).contains(&code)
    }

    #[inline]
    pub fn cue(&self, cue: usize) -> Code {
        self.first_cue + cue as Code
    }

    #[inline]
    pub fn task_start(&self, task: usize) -> Code {
        self.restart + 1 + 2 * task as Code
    }

    #[inline]
    pub fn task_cancel(&self, task: usize) -> Code {
        self.task_start(task) + 1
    }

    #[inline]
    pub fn items(&self, code: Code) -> &[Item] {
        let (start, end) = self.runs[code as usize];
        &self.items[start as usize..end as usize]
    }

    /// The code of one thing, whose handle is this brain's own.
    pub fn code(&self, what: What) -> Code {
        let change = |change, state: StateId| Self::change(change, state.index() as StateIndex);
        match what {
            What::Spawn => Self::SPAWN,
            What::Despawn => Self::DESPAWN,
            What::Goto => Self::GOTO,
            What::CatchUp => Self::CATCH_UP,
            What::Restart => self.restart,
            What::TaskStart(task) => self.task_start(task.index()),
            What::TaskCancel(task) => self.task_cancel(task.index()),
            What::Exit(state) => change(Change::Exit, state),
            What::Enter(state) => change(Change::Enter, state),
            What::Suspend(state) => change(Change::Suspend, state),
            What::Return(state) => change(Change::Return, state),
            What::Transition(transition) => self.transition(transition.index()),
            What::Cue(cue) => self.cue(cue.index()),
        }
    }

    /// A new code for a run of items, unless all codes are taken.
    pub fn add(&mut self, items: &[Item]) -> Option<Code> {
        let code = self.runs.len() as Code;
        (code < Packed::REPEAT).then(|| {
            let start = self.items.len() as u32;
            self.items.extend_from_slice(items);
            self.runs.push((start, self.items.len() as u32));
            code
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Packed(u64);

impl Packed {
    const CODE_BITS: u32 = 20;

    #[inline]
    pub fn new(agent: AgentId, code: Code) -> Self {
        Self(agent.to_bits() << Self::CODE_BITS | u64::from(code))
    }

    #[inline]
    pub fn agent(self) -> AgentId {
        AgentId::from_bits(self.0 >> Self::CODE_BITS)
    }

    #[inline]
    pub fn code(self) -> Code {
        self.0 as Code & ((1 << Self::CODE_BITS) - 1)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Log {
    pub packed: Vec<Packed>,
    /// The payloads of the cues, end to end.
    pub args: Vec<Value>,
}

impl Log {
    #[inline]
    pub fn push(&mut self, agent: AgentId, code: Code) {
        self.reserve(1);
        self.packed.push(Packed::new(agent, code));
    }

    #[inline]
    pub fn reserve(&mut self, records: usize) {
        if self.packed.capacity() - self.packed.len() < records {
            self.grow(records);
        }
    }

    /// Doubling would make the log a large part of a big crowd's memory.
    #[cold]
    fn grow(&mut self, records: usize) {
        self.packed
            .reserve_exact(records.max(self.packed.len() / 8 + 64));
    }

    #[inline]
    pub fn clear(&mut self) {
        self.packed.clear();
        self.args.clear();
    }

    pub fn append(&mut self, other: &Self) {
        self.packed.extend_from_slice(&other.packed);
        self.args.extend_from_slice(&other.args);
    }

    #[inline]
    pub fn entries<'a>(&'a self, codebook: &'a Codebook) -> Entries<'a> {
        Entries {
            codebook,
            log: self,
            repeats: 0,
            packed: self.packed.iter(),
            args: &self.args,
            agent: AgentId::from_bits(0),
            run: [].iter(),
        }
    }
}

/// The entries of a log, oldest first.
#[derive(Clone, Debug)]
pub struct Entries<'a> {
    codebook: &'a Codebook,
    log: &'a Log,
    /// How often it has gone back from the repeat mark ahead.
    repeats: usize,
    packed: slice::Iter<'a, Packed>,
    args: &'a [Value],
    agent: AgentId,
    run: slice::Iter<'a, Item>,
}

impl<'a> Entries<'a> {
    /// What a packed entry stands for; nothing, for a repeat mark.
    #[inline(always)]
    fn open(&mut self, packed: Packed) -> &'a [Item] {
        // This is the bounds check that `items` would make anyway.
        if packed.code() as usize >= self.codebook.len() {
            std::hint::cold_path();
            self.repeat(packed);
            return &[];
        }
        self.agent = packed.agent();
        self.codebook.items(packed.code())
    }

    #[inline]
    fn entry(&mut self, item: &Item) -> Entry<'a> {
        let mut args: &[Value] = &[];
        // Checking the kind first lets a reader that ignores cues skip all of this.
        let mut ticket = None;
        if let What::Cue(_) | What::TaskStart(_) | What::TaskCancel(_) = item.what {
            (args, self.args) = self.args.split_at(item.arity.min(self.args.len()));
        }
        if let (What::TaskStart(_) | What::TaskCancel(_), [Value::Int(bits), rest @ ..]) =
            (item.what, args)
        {
            (ticket, args) = (Some(Ticket(*bits as u32)), rest);
        }
        Entry {
            agent: self.agent,
            what: item.what,
            args,
            ticket,
        }
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = Entry<'a>;

    #[inline]
    fn next(&mut self) -> Option<Entry<'a>> {
        loop {
            if let Some(item) = self.run.next() {
                return Some(self.entry(item));
            }
            let &packed = self.packed.next()?;
            self.run = self.open(packed).iter();
        }
    }

    /// Two plain loops, which run faster than calling `next`.
    #[inline]
    fn fold<B, F: FnMut(B, Entry<'a>) -> B>(mut self, mut folded: B, mut fold: F) -> B {
        for item in std::mem::take(&mut self.run) {
            folded = fold(folded, self.entry(item));
        }
        // A plan logs the same code for many agents in a row.
        let (mut code, mut items) = (Code::MAX, &[][..]);
        while let Some(&packed) = self.packed.next() {
            if packed.code() == code {
                self.agent = packed.agent();
            } else {
                items = self.open(packed);
                // A repeat mark must be opened each time.
                code = if items.is_empty() {
                    Code::MAX
                } else {
                    packed.code()
                };
            }
            for item in items {
                folded = fold(folded, self.entry(item));
            }
        }
        folded
    }
}
