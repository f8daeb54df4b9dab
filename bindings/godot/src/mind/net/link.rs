//! One replicated mind's side of the conversation.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use mobmind::{Crowd, Replica, StateId, SyncError};

use super::packet::{Message, Pace};
use super::session::Session;
use crate::group::Group;

/// How often a running authority sends its clock when nothing else happens.
const HEARTBEAT: Duration = Duration::from_millis(250);
/// How often a follower asks again for a full sync.
const RETRY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Link {
    /// The session, and the node's path in it, while the node is in the tree.
    pub address: Option<(InstanceId, String)>,
    pub authority_pace: Pace,
    /// Whom this link was set up for: the authority's peer id, and whether that is another peer.
    pub role: Option<(i32, bool)>,
    /// The paths of entities, by the authority's ids: those to be sent, or those last received.
    pub paths: BTreeMap<u64, String>,
    /// On the authority, None until its first message, which goes to every peer.
    listeners: Option<Vec<i32>>,
    /// A full sync of the empty crowd. Followers that start from it miss none of the first cues.
    before_birth: Option<Vec<u8>>,
    last_sent: Option<Instant>,
    sent_time: f64,
    is_synced: bool,
    has_complained: bool,
    /// The entries of one message, with the data of each.
    entries: Vec<(Variant, Variant)>,
    /// The data with which each state was last entered, for late joiners.
    latest_data: HashMap<StateId, Variant>,
}

fn encode_entries(entries: &[(Variant, Variant)]) -> PackedByteArray {
    if entries.iter().all(|(_, data)| data.is_nil()) {
        return PackedByteArray::new();
    }
    let flat: VarArray = entries
        .iter()
        .cloned()
        .flat_map(<[Variant; 2]>::from)
        .collect();
    var_to_bytes(&flat.to_variant())
}

fn decode_entries(bytes: &[u8]) -> Vec<(Variant, Variant)> {
    let flat = (!bytes.is_empty()).then(|| bytes_to_var(&bytes.into()).try_to::<VarArray>().ok());
    let flat: Vec<_> = flat.flatten().unwrap_or_default().iter_shared().collect();
    flat.chunks_exact(2)
        .map(|pair| (pair[0].clone(), pair[1].clone()))
        .collect()
}

impl Link {
    /// Forgets the conversation so far.
    pub fn begin(&mut self, before_birth: Option<Vec<u8>>) {
        let latest_data = std::mem::take(&mut self.latest_data);
        *self = Self {
            address: self.address.take(),
            paths: std::mem::take(&mut self.paths),
            before_birth,
            latest_data,
            ..Self::default()
        };
    }

    /// The data for an entry: the authority notes its own, and a follower gets the authority's.
    pub fn share_data(&mut self, group: &Group, state: StateId, mut data: Variant) -> Variant {
        let path = group.path(state);
        if group.is_following() {
            let position = self.entries.iter().position(|entry| entry.0 == path);
            data = position
                .map(|at| self.entries.remove(at).1)
                .unwrap_or_default();
        } else if self.address.is_some() {
            self.entries.push((path, data.clone()));
        }
        self.latest_data.insert(state, data.clone());
        data
    }

    fn send(&self, session: &Session, to: &[i32], message: &Message<'_>) {
        if let Some((_, path)) = self.address.as_ref().filter(|_| !to.is_empty()) {
            session.send(to, path, message);
        }
    }

    fn has_waited(&self, interval: Duration) -> bool {
        self.last_sent.is_none_or(|last| last.elapsed() >= interval)
    }

    /// Sends the followers what has happened since the last call.
    pub fn publish(&mut self, session: &Session, crowd: &mut Crowd, pace: Pace) {
        let is_first = self.listeners.is_none();
        let is_clock_due = crowd.time() != self.sent_time
            && (pace != Pace::Automatic || self.has_waited(HEARTBEAT));
        let sync = if is_first || is_clock_due || pace != self.authority_pace {
            Some(crowd.delta())
        } else {
            crowd.delta_if_changed()
        };
        let Some(sync) = sync else { return };
        (self.authority_pace, self.sent_time, self.last_sent) =
            (pace, crowd.time(), Some(Instant::now()));
        let data = encode_entries(&std::mem::take(&mut self.entries));
        let peers = session.peers();
        let listeners = self.listeners.get_or_insert_with(|| peers.to_vec());
        listeners.retain(|peer| peers.as_slice().contains(peer));
        let listeners = listeners.clone();
        match self.before_birth.take() {
            Some(empty) => self.send_update(session, &listeners, &empty, &[]),
            None if is_first => return self.send_full_sync(session, crowd, &listeners),
            None => {}
        }
        self.send_update(session, &listeners, &sync, data.as_slice());
    }

    fn send_update(&self, session: &Session, to: &[i32], sync: &[u8], data: &[u8]) {
        let pace = self.authority_pace;
        let entry = |(id, path): (&u64, &String)| ((*id as i64).to_variant(), path.to_variant());
        let paths = encode_entries(&self.paths.iter().map(entry).collect::<Vec<_>>());
        let paths = paths.as_slice();
        self.send(
            session,
            to,
            &Message::Update {
                pace,
                sync,
                data,
                paths,
            },
        );
    }

    fn send_full_sync(&self, session: &Session, crowd: &mut Crowd, to: &[i32]) {
        let known = self.latest_data.iter().filter_map(|(&state, data)| {
            Some((
                crowd.brain().state_info(state).ok()?.path().to_variant(),
                data.clone(),
            ))
        });
        let data = encode_entries(&known.collect::<Vec<_>>());
        self.send_update(session, to, &crowd.full_sync(), data.as_slice());
    }

    pub fn welcome(&mut self, session: &Session, crowd: &mut Crowd, peer: i32) {
        self.forget(peer);
        self.listeners.get_or_insert_default().push(peer);
        self.send_full_sync(session, crowd, &[peer]);
    }

    pub fn forget(&mut self, peer: i32) {
        self.listeners
            .iter_mut()
            .for_each(|listeners| listeners.retain(|&other| other != peer));
    }

    /// Asks the authority for a full sync, if this follower needs one.
    pub fn ask(&mut self, session: &Session, authority: i32) {
        if !session.peers().contains(authority) {
            self.is_synced = false;
        } else if !self.is_synced && self.has_waited(RETRY) {
            self.last_sent = Some(Instant::now());
            self.send(session, &[authority], &Message::Join);
        }
    }

    /// Returns a fault that a full sync will not mend, the first time that it comes.
    pub fn follow(
        &mut self,
        replica: &mut Replica,
        pace: Pace,
        sync: &[u8],
        data: &[u8],
        paths: &[u8],
    ) -> Option<SyncError> {
        let outcome = replica.apply(sync);
        self.is_synced = outcome.is_ok();
        match outcome {
            Ok(()) => {
                (self.authority_pace, self.entries) = (pace, decode_entries(data));
                let entry = |(id, path): (Variant, Variant)| {
                    Some((id.try_to::<i64>().ok()? as u64, path.try_to().ok()?))
                };
                self.paths = decode_entries(paths)
                    .into_iter()
                    .filter_map(entry)
                    .collect();
                self.has_complained = false;
                None
            }
            Err(error @ (SyncError::DifferentBrain { .. } | SyncError::Malformed(_))) => {
                (!std::mem::replace(&mut self.has_complained, true)).then_some(error)
            }
            Err(_) => None,
        }
    }
}
