//! A machine as an authority or a replica, by way of a crowd of one.

use super::scratch::Scratch;
use super::single::SingleAgent;
use super::{Machine, StateKey};
use crate::brain::Brain;
use crate::crowd::Crowd;
use crate::error::Error;
use crate::log::Log;
use crate::replica::Replica;
use crate::store::Store;

#[derive(Clone, Debug)]
pub(super) enum Link {
    /// It is given the machine's entries as they happen, and its state when that is needed.
    Authority(Box<Crowd>),
    Replica(Box<Replica>),
}

impl<C: 'static, S: StateKey> Machine<C, S> {
    /// A message with all that has happened since the last delta, as [`Crowd::delta`]. Call it once
    /// before the machine starts, for replicas to get its first entries and cues too.
    pub fn delta(&mut self) -> Vec<u8> {
        self.single.lead(Crowd::delta)
    }

    /// A message with the machine as it is now, as [`Crowd::full_sync`].
    pub fn full_sync(&mut self) -> Vec<u8> {
        self.single.lead(Crowd::full_sync)
    }

    /// Makes it a replica, which changes state only by [`apply`](Self::apply). Steps still run its
    /// clock and its update hooks. Making a message turns it back into an authority.
    pub fn follow(&mut self) {
        self.single.follow();
    }

    /// Follows a message from an authority with one agent, and calls the hooks for what happened.
    ///
    /// # Errors
    /// After [`Error::Sync`] or [`Error::NotOneAgent`], the machine is as it was.
    pub fn apply(&mut self, context: &mut C, message: &[u8]) -> Result<(), Error> {
        let mut scratch = Scratch::borrow();
        let outcome = self.single.apply(message, &mut scratch.work.log);
        scratch.note(outcome);
        self.drain(context, scratch).give_back()
    }
}

impl SingleAgent {
    pub fn is_replica(&self) -> bool {
        matches!(self.link.as_deref(), Some(Link::Replica(_)))
    }

    /// Passes on the entries of a call, which begin at these records and arguments.
    #[cold]
    pub fn pass_on(&mut self, log: &Log, (records, args): (usize, usize)) {
        if let Some(Link::Authority(crowd)) = self.link.as_deref_mut() {
            crowd.store.now = self.now;
            let own = crowd.store.raw_log_mut();
            own.packed.extend_from_slice(&log.packed[records..]);
            own.args.extend_from_slice(&log.args[args..]);
            crowd.clear_log();
        }
    }

    fn copy_into(&self, store: &mut Store) {
        store.hold_alone(&self.agent(), self.unstarted.is_none());
    }

    fn lead(&mut self, tell: fn(&mut Crowd) -> Vec<u8>) -> Vec<u8> {
        let mut crowd = match self.link.take().map(|link| *link) {
            Some(Link::Authority(crowd)) => crowd,
            _ => Box::new(Crowd::new(&self.board.brain)),
        };
        self.copy_into(&mut crowd.store);
        let message = tell(&mut crowd);
        self.link = Some(Box::new(Link::Authority(crowd)));
        message
    }

    fn follow(&mut self) {
        if !self.is_replica() {
            let mut crowd = Crowd::new(&self.board.brain);
            self.copy_into(&mut crowd.store);
            let replica = match self.unstarted {
                Some(_) => Replica::new(crowd.brain()),
                None => Replica::from(crowd),
            };
            self.link = Some(Box::new(Link::Replica(Box::new(replica))));
        }
    }

    fn apply(&mut self, message: &[u8], log: &mut Log) -> Result<(), Error> {
        self.follow();
        self.with_link(|single, link| {
            let Link::Replica(replica) = link else {
                return Ok(());
            };
            replica.apply(message).map_err(Error::Sync)?;
            if replica.len() > 1 {
                replica.clear_log();
                return Err(Error::NotOneAgent(replica.len()));
            }
            let codebook = replica.brain().codebook();
            for entry in replica.log() {
                log.args.extend(entry.stored_args());
                log.push(Self::ID, codebook.code(entry.what));
            }
            replica.clear_log();
            single.take_replica(replica);
            Ok(())
        })
        .unwrap_or(Ok(()))
    }

    /// The variables that are not replicated are the machine's own.
    fn take_replica(&mut self, replica: &Replica) {
        let (own, row) = (self.board.clone(), replica.agents().next());
        self.take_row(&replica.store, row.map(|agent| agent.row()));
        if own.brain.is_same(replica.brain()) {
            for (var, declared) in own.brain.chart().vars.iter().enumerate() {
                if !declared.replicated {
                    self.board.store(0, var, own.get(0, var));
                }
            }
        }
    }

    fn with_link<T>(&mut self, work: impl FnOnce(&mut Self, &mut Link) -> T) -> Option<T> {
        let mut link = self.link.take()?;
        let result = work(self, &mut link);
        self.link = Some(link);
        Some(result)
    }

    /// Makes a change that the log says nothing of. A replica then needs a full sync.
    pub fn jump(&mut self, change: impl Fn(&mut Self)) {
        let linked = self.with_link(|single, link| match link {
            Link::Authority(crowd) => {
                single.copy_into(&mut crowd.store);
                crowd.jump(|store| {
                    change(single);
                    single.copy_into(store);
                });
            }
            Link::Replica(replica) => {
                change(single);
                let mut crowd = Crowd::new(&single.board.brain);
                single.copy_into(&mut crowd.store);
                **replica = Replica::from(crowd);
            }
        });
        linked.unwrap_or_else(|| change(self));
    }

    /// Called just before the machine moves to this brain.
    pub fn reload_link(&mut self, brain: &Brain) {
        self.with_link(|single, link| match link {
            Link::Authority(crowd) => {
                single.copy_into(&mut crowd.store);
                crowd.reload(brain);
                crowd.clear_log();
            }
            Link::Replica(replica) => drop(replica.reload(brain)),
        });
    }
}
