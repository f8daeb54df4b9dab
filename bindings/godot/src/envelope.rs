//! The save of a crowd or of the squads, together with the paths of its entities. One without
//! entities or bodies has no envelope.

use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use twox_hash::XxHash64;

use crate::report::Outcome;

/// The last byte is the version. A checksum follows, then an encoded Array of the save and the paths.
const MAGIC: &[u8] = b"MOBGD\x01";

fn checksum(bytes: &[u8]) -> [u8; 8] {
    XxHash64::oneshot(0, bytes).to_le_bytes()
}

pub fn seal(save: &PackedByteArray, entities: &VarDictionary) -> PackedByteArray {
    if entities.is_empty() {
        return save.clone();
    }
    let parts = var_to_bytes(&varray![save, entities].to_variant());
    [MAGIC, &checksum(parts.as_slice()), parts.as_slice()]
        .concat()
        .into()
}

pub fn open(bytes: &PackedByteArray) -> Outcome<(PackedByteArray, VarDictionary)> {
    match bytes.as_slice().strip_prefix(MAGIC) {
        Some(sealed) => Ok(unseal(sealed).ok_or("cannot restore: the save is damaged")?),
        None => Ok((bytes.clone(), VarDictionary::new())),
    }
}

fn unseal(sealed: &[u8]) -> Option<(PackedByteArray, VarDictionary)> {
    let (_, parts) = sealed
        .split_first_chunk()
        .filter(|(sum, parts)| **sum == checksum(parts))?;
    let parts: VarArray = bytes_to_var(&parts.into()).try_to().ok()?;
    Some((parts.get(0)?.try_to().ok()?, parts.get(1)?.try_to().ok()?))
}
