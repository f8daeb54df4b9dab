//! A body as bytes: a version, its memory in `postcard`'s format, and a checksum.

use mobmind::Symbol;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use twox_hash::XxHash64;

use crate::body::{Body, Memory};
use crate::error::{BodyError, vector};

const HEADER: &[u8] = b"MOBB\x01";

impl Body {
    /// All that it remembers, with its settings and waypoints. Take this between steps, and keep it
    /// beside its agent's snapshot. To rewind, a clone does as well.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes =
            postcard::to_extend(&self.memory, HEADER.to_vec()).expect("plain data fits a vector");
        bytes.extend(XxHash64::oneshot(0, &bytes).to_le_bytes());
        bytes
    }

    /// The reverse of [`to_bytes`](Self::to_bytes). Its senses are matched to a brain's by name.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BodyError> {
        let (bytes, sum) = bytes.split_last_chunk().ok_or(BodyError::BadSave)?;
        let fields = bytes
            .strip_prefix(HEADER)
            .filter(|_| XxHash64::oneshot(0, bytes).to_le_bytes() == *sum);
        let memory: Memory = fields
            .and_then(|fields| postcard::from_bytes(fields).ok())
            .ok_or(BodyError::BadSave)?;
        memory.settings.check()?;
        vector(memory.position, "position")?;
        vector(memory.facing, "facing")?;
        Ok(Self::from_memory(memory))
    }

    /// Replaces the entities that it remembers, its own too, as
    /// [`Crowd::map_entities`](mobmind::Crowd::map_entities) does for its agent.
    pub fn map_entities(&mut self, mut map: impl FnMut(u64) -> Option<u64>) {
        let memory = &mut self.memory;
        memory.entity = map(memory.entity).unwrap_or(memory.entity);
        for track in &mut memory.tracks {
            track.entity = track.entity.and_then(&mut map);
        }
        if let Some(leg) = &mut memory.leg {
            leg.follows = leg.follows.and_then(&mut map);
        }
        for list in [&mut memory.contacts, &mut memory.touching] {
            list.retain_mut(|entity| map(*entity).map(|new| *entity = new).is_some());
        }
    }
}

/// Symbols are saved as their texts.
pub(crate) mod symbol {
    use super::{Deserialize, Deserializer, Serialize, Serializer, Symbol};

    pub fn serialize<S: Serializer>(symbol: &Symbol, to: S) -> Result<S::Ok, S::Error> {
        symbol.as_str().serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Symbol, D::Error> {
        <&str>::deserialize(from).map(Symbol::new)
    }
}

pub(crate) mod optional_symbol {
    use super::{Deserialize, Deserializer, Serialize, Serializer, Symbol};

    pub fn serialize<S: Serializer>(symbol: &Option<Symbol>, to: S) -> Result<S::Ok, S::Error> {
        symbol.map(Symbol::as_str).serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Option<Symbol>, D::Error> {
        Ok(Option::<&str>::deserialize(from)?.map(Symbol::new))
    }
}
