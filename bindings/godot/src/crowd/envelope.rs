//! A crowd's save together with the paths of its entities. One without entities has no envelope.

use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use twox_hash::XxHash64;

/// The last byte is the version. A checksum follows, then an encoded Array of the save and the paths.
const MAGIC: &[u8] = b"MOBGD\x01";

fn checksum(bytes: &[u8]) -> [u8; 8] {
    XxHash64::oneshot(0, bytes).to_le_bytes()
}

pub fn seal(save: &PackedByteArray, entities: &VarDictionary) -> PackedByteArray {
    let parts = var_to_bytes(&varray![save, entities].to_variant());
    [MAGIC, &checksum(parts.as_slice()), parts.as_slice()]
        .concat()
        .into()
}

/// None if it is damaged.
pub fn open(bytes: &PackedByteArray) -> Option<(PackedByteArray, VarDictionary)> {
    let Some(sealed) = bytes.as_slice().strip_prefix(MAGIC) else {
        return Some((bytes.clone(), VarDictionary::new()));
    };
    let (_, parts) = sealed
        .split_first_chunk()
        .filter(|(sum, parts)| **sum == checksum(parts))?;
    let parts: VarArray = bytes_to_var(&parts.into()).try_to().ok()?;
    Some((parts.get(0)?.try_to().ok()?, parts.get(1)?.try_to().ok()?))
}
