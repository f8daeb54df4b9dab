//! What replicated minds send each other.

/// Marks our packets among a game's own. The last byte is the version of this format.
const MAGIC: &[u8] = b"\xffmob\x01";

/// How the authority's clock moves.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Pace {
    #[default]
    Stopped,
    Automatic,
    ByHand,
}

pub enum Message<'a> {
    /// From a follower: send me a full sync, and all that follows.
    Join,
    /// From a peer without the node: send me no more.
    Leave,
    /// From the authority: a message for the replica, and the encoded data of its entries.
    Update {
        pace: Pace,
        sync: &'a [u8],
        data: &'a [u8],
        /// The encoded paths of the entities in it.
        paths: &'a [u8],
    },
}

/// The mark, a kind, and three parts with their lengths: the node's path, `sync` and `data`. A
/// fourth, `paths`, is left out if it is empty.
pub fn encode(path: &str, message: &Message<'_>) -> Vec<u8> {
    let (kind, [sync, data, paths]): (u8, [&[u8]; 3]) = match *message {
        Message::Join => (0, [&[]; 3]),
        Message::Leave => (1, [&[]; 3]),
        Message::Update {
            pace,
            sync,
            data,
            paths,
        } => (2 + pace as u8, [sync, data, paths]),
    };
    let mut packet = [MAGIC, &[kind]].concat();
    let paths = Some(paths).filter(|paths| !paths.is_empty());
    for part in [path.as_bytes(), sync, data].into_iter().chain(paths) {
        packet.extend((part.len() as u32).to_le_bytes());
        packet.extend(part);
    }
    packet
}

pub fn decode(packet: &[u8]) -> Option<(&str, Message<'_>)> {
    let (kind, mut rest) = packet.strip_prefix(MAGIC)?.split_first()?;
    let mut part = || {
        let (length, after) = rest.split_first_chunk()?;
        let part;
        (part, rest) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        Some(part)
    };
    let (path, sync, data) = (str::from_utf8(part()?).ok()?, part()?, part()?);
    let paths = part().unwrap_or_default();
    let pace = match kind {
        0 => return Some((path, Message::Join)),
        1 => return Some((path, Message::Leave)),
        2 => Pace::Stopped,
        3 => Pace::Automatic,
        4 => Pace::ByHand,
        _ => return None,
    };
    Some((
        path,
        Message::Update {
            pace,
            sync,
            data,
            paths,
        },
    ))
}
