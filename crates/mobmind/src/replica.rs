//! A crowd that follows an authority.

use std::fmt;
use std::ops::Deref;

use crate::agent::Agent;
use crate::brain::Brain;
use crate::crowd::Crowd;
use crate::error::{Error, SyncError};
use crate::hooks::{HookSource, Request, Source};
use crate::ids::{AgentId, StateId};
use crate::log::Entries;
use crate::replication::{Kind, Message, Mirror, fingerprint, fingerprint_v1};
use crate::rules::mix;
use crate::save::Migration;
use crate::store::Store;
use crate::time::{Ticks, advance};
use crate::wire::Decoded;

/// A crowd that follows an authority's messages, and never decides.
///
/// It reads as a [`Crowd`], with the same ids and the same log. Variables that the brain does not
/// list under `replicate` keep their starting values.
///
/// ```
/// use mobmind::{Brain, Crowd, Replica};
///
/// let brain = Brain::from_toml(r#"
///     [state.windup]
///     go = [{ to = "dash", after = "0.75s" }]
///     [state.dash]
/// "#)?;
/// let (mut server, mut client) = (Crowd::new(&brain), Replica::new(&brain));
/// let charger = server.spawn()?;
/// server.step(0.3)?;
///
/// client.apply(&server.full_sync())?;
/// assert_eq!(client.agent(charger)?.time_in("windup"), Some(0.3));
///
/// server.step(0.5)?;
/// client.apply(&server.delta())?;
/// assert!(client.agent(charger)?.is_in("dash"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Replica {
    crowd: Crowd,
    mirror: Mirror,
    /// What to go back to if a message turns out to be malformed.
    backup: Store,
    /// For each version of the messages.
    fingerprints: [[u8; 4]; 2],
    /// The authority's clock in the last message. Ours may have run ahead.
    told_time: Ticks,
    next_number: u64,
    takes: Takes,
    needs_full_sync: bool,
}

/// The deltas that a replica can make sense of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Takes {
    None,
    Opening,
    All,
}

impl Replica {
    /// An empty replica. It starts with a full sync, or with an authority's very first delta.
    pub fn new(brain: &Brain) -> Self {
        Self {
            takes: Takes::Opening,
            ..Self::from(Crowd::new(brain))
        }
    }

    /// Takes a delta or a full sync, and logs what happened on the authority.
    ///
    /// A full sync logs the spawns, despawns, exits and entries that lead to what it holds, with
    /// [`What::CatchUp`](crate::What::CatchUp) before each agent's entries.
    pub fn apply(&mut self, message: &[u8]) -> Result<(), SyncError> {
        let outcome = self.try_apply(message);
        self.needs_full_sync = outcome.is_err();
        outcome
    }

    /// Whether it has had no message yet, or refused the last. The authority should be asked for a
    /// [`full_sync`](Crowd::full_sync).
    pub fn needs_full_sync(&self) -> bool {
        self.needs_full_sync
    }

    /// Runs its clock ahead, so that animations go on between messages. Nothing else changes, and
    /// the next message sets the clock to the authority's.
    pub fn step(&mut self, seconds: impl Into<f64>) -> Result<(), Error> {
        let store = &mut self.crowd.store;
        let (length, ahead) = (
            advance(store.now, seconds.into())?,
            store.now - self.told_time,
        );
        // In one move from the last message, so that going back to it is exact for scaled clocks too.
        store.move_clock(-ahead);
        store.move_clock(ahead + length);
        Ok(())
    }

    /// Empties the log.
    pub fn clear_log(&mut self) {
        self.crowd.clear_log();
    }

    /// Swaps in the brain that the authority has reloaded. Agents are carried over by name, with
    /// no actions and no entries: those come with the authority's next delta.
    pub fn reload(&mut self, brain: &Brain) -> Migration {
        let phrases = std::mem::take(&mut self.mirror.phrases);
        let ahead = self.crowd.store.now - self.told_time;
        self.crowd.store.move_clock(-ahead);
        let migration = self.mirror.reload(&mut self.crowd.store, brain);
        self.crowd.store.move_clock(ahead);
        self.backup = Store::new(brain);
        let old = std::mem::replace(&mut self.fingerprints, fingerprints(brain));
        if old == self.fingerprints {
            self.mirror.phrases = phrases;
        } else if self.takes == Takes::All {
            self.takes = Takes::Opening;
        }
        migration
    }

    /// Takes over as the authority. What replicas are not told starts afresh: chance, held
    /// conditions, resume memory, and the variables that are not replicated.
    pub fn into_crowd(self) -> Crowd {
        let mut crowd = self.crowd;
        let rows = (0..crowd.store.rows).rev();
        let free = rows.filter(|&row| Store::is_reusable(crowd.store.header(row)));
        crowd.store.free = free.map(|row| row as u32).collect();
        for agent in crowd.agents().collect::<Vec<_>>() {
            // Seeding logs nothing and cannot fail.
            let _ = crowd.reseed(agent, mix(agent.to_bits()));
            _ = crowd.store.call(agent.row(), |run| run.take_over());
            crowd.store.index_row(agent.row());
        }
        crowd
    }

    fn try_apply(&mut self, bytes: &[u8]) -> Result<(), SyncError> {
        let message = Message::read(bytes)?;
        if message.fingerprint != self.fingerprints[usize::from(message.version) - 1] {
            return Err(SyncError::DifferentBrain {
                ours: self.brain().name().into(),
                theirs: message.brain_name.map(String::from),
            });
        }
        let known = self.parts_known(&message)?;
        self.backup.copy_state(&self.crowd.store);
        let (log, phrases) = (self.crowd.store.raw_log(), self.mirror.phrases.clone());
        let logged = (log.packed.len(), log.args.len());
        if let Err(error) = self.apply_parts(&message, known) {
            self.crowd.store.copy_state(&self.backup);
            let log = self.crowd.store.raw_log_mut();
            log.packed.truncate(logged.0);
            log.args.truncate(logged.1);
            self.mirror.phrases = phrases;
            return Err(error.into());
        }
        (self.told_time, self.takes) = (self.crowd.store.now, Takes::All);
        self.next_number = match message.kind {
            Kind::FullSync => message.number,
            _ => message.number + message.parts.len() as u64,
        };
        Ok(())
    }

    /// How many of a message's parts it has had already, if the message is one that it can take.
    fn parts_known(&self, message: &Message<'_>) -> Result<usize, SyncError> {
        let (expected, found) = (self.next_number, message.number);
        let duplicate = SyncError::Duplicate { expected, found };
        match (message.kind, self.takes) {
            (Kind::FullSync, _) if found < expected && !self.needs_full_sync => Err(duplicate),
            (Kind::FullSync, _) => Ok(0),
            (_, Takes::None) | (Kind::Delta, Takes::Opening) => Err(SyncError::NotSynced),
            _ if found > expected => Err(SyncError::Gap { expected, found }),
            _ if expected - found >= message.parts.len() as u64 => Err(duplicate),
            _ => Ok((expected - found) as usize),
        }
    }

    fn apply_parts(&mut self, message: &Message<'_>, known: usize) -> Decoded<()> {
        self.crowd
            .store
            .move_clock(self.told_time - self.crowd.store.now);
        self.mirror.told.clear();
        if message.kind != Kind::Delta && known == 0 {
            self.mirror.phrases.clear();
        }
        for part in &message.parts[known..] {
            self.mirror.apply(&mut self.crowd.store, part)?;
        }
        self.mirror.check_states(&self.crowd.store)
    }
}

fn fingerprints(brain: &Brain) -> [[u8; 4]; 2] {
    [fingerprint_v1, fingerprint].map(|of| of(brain.chart()))
}

/// Stops deciding, and ends any recording. The agents stay as they are until the first full sync.
impl From<Crowd> for Replica {
    fn from(mut crowd: Crowd) -> Self {
        crowd.stop_leading();
        crowd.store.set_keeps_runs(false);
        crowd.store.free.clear();
        Self {
            backup: Store::new(crowd.brain()),
            fingerprints: fingerprints(crowd.brain()),
            told_time: crowd.store.now,
            mirror: Mirror::new(crowd.brain()),
            crowd,
            next_number: 0,
            takes: Takes::None,
            needs_full_sync: true,
        }
    }
}

impl Deref for Replica {
    type Target = Crowd;

    fn deref(&self) -> &Crowd {
        &self.crowd
    }
}

impl fmt::Debug for Replica {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Replica").field(&self.crowd).finish()
    }
}

impl HookSource for Replica {}

impl Source for Replica {
    fn unread(&self) -> Entries<'_> {
        self.log()
    }

    fn mark_read(&mut self) {
        self.clear_log();
    }

    fn view_of(&self, agent: AgentId) -> Option<Agent<'_>> {
        self.crowd.view_of(agent)
    }

    fn list_agents(&self, state: Option<StateId>, agents: &mut Vec<AgentId>) {
        self.crowd.list_agents(state, agents);
    }

    fn fulfil(&mut self, _: AgentId, _: &Request) -> Result<(), Error> {
        Ok(())
    }
}
