//! The file of a `save` line: a mark, a version, the step count, the host's snapshot, a checksum.
//! Version 2, for several agents, has their names and their brains' files before the snapshot.

use crate::wire::{Put, Reader};

const MARK: &[u8; 8] = b"MOBSCENE";

pub(super) struct Save<'a> {
    pub steps: u64,
    /// Each agent's name and file. None if there is only the first.
    pub roles: Option<Vec<(&'a str, &'a str)>>,
    pub snapshot: &'a [u8],
}

impl<'a> Save<'a> {
    pub fn pack(&self) -> Vec<u8> {
        let version = if self.roles.is_some() { 2 } else { 1 };
        let mut bytes = [MARK, &[version][..], &self.steps.to_le_bytes()].concat();
        if let Some(roles) = &self.roles {
            bytes.put_index(roles.len());
            roles
                .iter()
                .flat_map(|&(name, file)| [name, file])
                .for_each(|text| bytes.put_text(text));
        }
        bytes.extend(self.snapshot);
        bytes.extend(checksum(&bytes));
        bytes
    }

    pub fn unpack(bytes: &'a [u8]) -> Result<Self, &'static str> {
        const DAMAGED: &str = "it is cut short or altered";
        if !bytes.starts_with(MARK) {
            return Err("it was not written by a scenario's `save`");
        }
        let (body, sum) = bytes.split_last_chunk().ok_or(DAMAGED)?;
        let rest = body
            .strip_prefix(MARK)
            .filter(|_| *sum == checksum(body))
            .ok_or(DAMAGED)?;
        let [version @ (1 | 2), rest @ ..] = rest else {
            return Err("it comes from a newer version of mobmind");
        };
        let mut rest = Reader(rest);
        let steps = u64::from_le_bytes(rest.array().map_err(|_| DAMAGED)?);
        let roles =
            (*version == 2).then(|| rest.list(usize::MAX, |rest| Ok((rest.text()?, rest.text()?))));
        Ok(Self {
            steps,
            roles: roles.transpose().map_err(|_| DAMAGED)?,
            snapshot: rest.0,
        })
    }
}

/// FNV-1a.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix).to_le_bytes()
}
