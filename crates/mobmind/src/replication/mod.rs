//! Replication: an authority makes messages, and replicas follow them.
//!
//! A replica keeps a `mirror` of all that can be read of the authority's agents, and works out
//! most of it from the log's entries alone. The authority's `feed` keeps such a mirror too, and
//! sends in full only the agents about which that has come out wrong.

mod part;

mod feed;
mod fingerprint;
mod fingerprint_v1;
mod message;
mod mirror;
mod predict;

pub(crate) use feed::{Feed, SendWhen, Written};
pub(crate) use fingerprint::fingerprint;
pub(crate) use fingerprint_v1::fingerprint_v1;
pub(crate) use message::{Kind, Message};
pub(crate) use mirror::Mirror;
