//! One token of one squad.
//!
//! Who holds it is read from the agents on every update, so despawns, restores and reloads need no
//! word to the squad. It only keeps the serial numbers that it has issued.

use super::Name;
use crate::agent::{Claim, Reply, Standing};
use crate::chart::Token;
use crate::time::Ticks;

#[derive(Clone, Debug)]
pub(super) struct Pool {
    pub name: Name,
    pub host_count: Option<u32>,
    /// What the brains of its claimants say. Where they differ, the lowest count and longest rest.
    pub count: u32,
    pub rest: Ticks,
    /// No brain has said anything since the last update.
    is_undeclared: bool,
    /// The serial numbers that are granted or held.
    pub issued: Vec<u32>,
    /// When each token that was given back can be used again.
    pub resting: Vec<Ticks>,
    /// The last serial number or place in line.
    pub counter: u32,
    /// For `issued`: whether its agent has been found. It is kept only for its memory.
    found: Vec<Option<Standing>>,
}

/// An agent that has something to do with a token.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claimant {
    pub pool: usize,
    pub crowd: usize,
    pub row: usize,
    /// The token's index in its brain.
    pub token: usize,
    pub claim: Claim,
    /// It may never have a step in which to use an answer.
    pub is_idle: bool,
}

impl Claimant {
    /// Holders come first, then askers from the first that was refused, then new askers.
    pub fn rank(&self) -> (bool, u32) {
        (
            self.claim.standing != Standing::Held,
            self.claim.place.wrapping_sub(1),
        )
    }

    /// One that has had no step since its answer still counts.
    fn is_asking(&self) -> bool {
        self.claim.reply == Reply::Asked || self.claim.is_unread() && !self.is_idle
    }
}

impl Pool {
    pub fn new(name: Name) -> Self {
        Self {
            name,
            host_count: None,
            count: 0,
            rest: 0,
            is_undeclared: true,
            issued: Vec::new(),
            resting: Vec::new(),
            counter: 0,
            found: Vec::new(),
        }
    }

    pub fn declare(&mut self, token: &Token) {
        (self.count, self.rest) = match std::mem::take(&mut self.is_undeclared) {
            true => (token.count, token.rest),
            false => (self.count.min(token.count), self.rest.max(token.rest)),
        };
    }

    fn limit(&self) -> usize {
        self.host_count.unwrap_or(self.count) as usize
    }

    pub fn free(&self) -> usize {
        self.limit()
            .saturating_sub(self.issued.len() + self.resting.len())
    }

    fn next_number(&mut self) -> u32 {
        self.counter = self.counter.checked_add(1).unwrap_or(1);
        self.counter
    }

    pub fn issue(&mut self) -> u32 {
        let serial = self.next_number();
        self.issued.push(serial);
        serial
    }

    /// Gives `answer` each claimant's new claim, or none for a holder that must give its token up.
    pub fn settle(
        &mut self,
        claimants: &[Claimant],
        now: Ticks,
        mut answer: impl FnMut(&Claimant, Option<Claim>),
    ) {
        self.take_back(claimants, now);
        self.resting.retain(|&until| until > now);
        let known = self.issued.len();
        self.found.clear();
        self.found.resize(known, None);
        for own in claimants {
            let claim = own.claim;
            // A copy of a saved agent has its serial number too, and only the first counts.
            let position = self.issued[..known].binary_search(&claim.serial).ok();
            let is_known = position
                .is_some_and(|position| self.found[position].replace(claim.standing).is_none());
            let waiting = Claim {
                place: claim.place,
                ..Claim::default()
            };
            let next = match claim.standing {
                _ if is_known => Some(claim),
                // It came by its token in a save, a reload or another squad.
                Standing::Held => (self.issued.len() < self.limit()).then(|| Claim {
                    serial: self.issue(),
                    ..claim
                }),
                _ if !own.is_asking() => Some(waiting),
                _ if self.free() > 0 => Some(Claim {
                    standing: Standing::Granted,
                    serial: self.issue(),
                    ..waiting
                }),
                _ => {
                    let place = if claim.place == 0 {
                        self.next_number()
                    } else {
                        claim.place
                    };
                    Some(Claim {
                        standing: Standing::Refused,
                        place,
                        ..waiting
                    })
                }
            };
            answer(own, next);
        }
        self.is_undeclared = true;
    }

    /// Keeps the serial numbers that are held, or granted and yet to be read. One that no agent has
    /// was used and given back, and so rests; a grant that was passed over lapses at once.
    fn take_back(&mut self, claimants: &[Claimant], now: Ticks) {
        self.issued.sort_unstable();
        self.found.clear();
        self.found.resize(self.issued.len(), None);
        for own in claimants {
            if let Ok(position) = self.issued.binary_search(&own.claim.serial) {
                let is_kept =
                    own.claim.standing == Standing::Held || own.claim.is_unread() && !own.is_idle;
                self.found[position].get_or_insert(if is_kept {
                    Standing::Held
                } else {
                    Standing::None
                });
            }
        }
        let mut found = self.found.iter();
        self.issued.retain(|_| match found.next() {
            Some(Some(standing)) => *standing == Standing::Held,
            _ => {
                self.resting.push(now + self.rest);
                false
            }
        });
    }
}
