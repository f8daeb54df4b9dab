//! A `SceneMultiplayer`, which the lean build of `godot` reaches only by name.

use godot::prelude::*;

use super::packet::{self, Message};
use crate::names;

const DISCONNECTED: i64 = 0;
const CONNECTED: i64 = 2;

pub struct Session(pub Gd<Object>);

impl Session {
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        node.get(&names::get(|names| &names.multiplayer))
            .try_to()
            .ok()
            .map(Self)
    }

    /// A node's path from the session's root, which is the same on every peer.
    pub fn path_of(&self, node: &Gd<Node>) -> String {
        let (path, root) = (
            node.get_path().to_string(),
            self.0.get("root_path").to_string(),
        );
        path.strip_prefix(&root).unwrap_or(&path).into()
    }

    fn status(&self) -> Option<i64> {
        let mut peer: Gd<Object> = self
            .0
            .get(&names::get(|names| &names.multiplayer_peer))
            .try_to()
            .ok()?;
        peer.call(&names::get(|names| &names.get_connection_status), &[])
            .try_to()
            .ok()
    }

    /// None between losing a connection and being given another peer, or none.
    pub fn is_follower(&self, node: &Gd<Node>) -> Option<bool> {
        match self.status() {
            None => Some(false),
            Some(DISCONNECTED) => None,
            Some(_) => Some(!node.is_multiplayer_authority()),
        }
    }

    pub fn peers(&self) -> PackedInt32Array {
        if self.status() != Some(CONNECTED) {
            return PackedInt32Array::new();
        }
        self.0
            .clone()
            .call("get_peers", &[])
            .try_to()
            .unwrap_or_default()
    }

    /// Sends reliably on channel 0, and so in order with a `MultiplayerSpawner`'s messages.
    pub fn send(&self, to: &[i32], path: &str, message: &Message<'_>) {
        let (peers, mut api) = (self.peers(), self.0.clone());
        let bytes = PackedByteArray::from(packet::encode(path, message)).to_variant();
        for peer in to.iter().filter(|peer| peers.as_slice().contains(peer)) {
            api.call("send_bytes", &[bytes.clone(), peer.to_variant()]);
        }
    }
}
