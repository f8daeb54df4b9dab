//! The values behind the entries that were last handed out.

use mobmind::Value;

use crate::crowd::{MobmindCrowd, read};
use crate::log::MobmindEntry;
use crate::pointer::{Out, shared};
use crate::status::MobmindStatus;
use crate::value::{MobmindAny, MobmindValue};

/// An entry points into `narrow`, and its place there finds its values in `whole`.
#[derive(Default)]
pub struct Payloads {
    narrow: Vec<MobmindValue>,
    whole: Vec<Value>,
}

impl Payloads {
    /// Forgets all, and makes room for so many values. More would move those handed out before.
    #[inline]
    pub fn reset(&mut self, room: usize) {
        self.narrow.clear();
        self.whole.clear();
        self.narrow.reserve(room);
    }

    #[inline]
    pub fn attach(&mut self, mut entry: MobmindEntry, values: &[Value]) -> MobmindEntry {
        if !values.is_empty() {
            let start = self.narrow.len();
            self.narrow
                .extend(values.iter().map(|&value| MobmindValue::from(value)));
            self.whole.extend_from_slice(values);
            entry.payload = self.narrow.as_ptr().wrapping_add(start);
            entry.payload_count = values.len() as u32;
        }
        entry
    }

    fn of(&self, entry: &MobmindEntry) -> Option<&[Value]> {
        let offset = entry
            .payload
            .addr()
            .checked_sub(self.narrow.as_ptr().addr());
        let values = self.whole.get(offset? / size_of::<MobmindValue>()..)?;
        values.get(..entry.payload_count as usize)
    }
}

/// One value of an entry's payload, whatever its type. The entry must come from this crowd's latest
/// reading of the log or of a hook.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_entry_value(
    crowd: *const MobmindCrowd,
    entry: *const MobmindEntry,
    index: usize,
    value: *mut MobmindAny,
) -> MobmindStatus {
    read(crowd, |_, handle| {
        let (entry, out) = (shared(entry, "entry")?, Out::new(value, "value")?);
        let found = handle.payloads.of(entry).and_then(|all| all.get(index));
        let found = found.ok_or_else(|| {
            MobmindStatus::BadArgument.because(format_args!(
                "the entry has no value {index}, or is not of this crowd's latest reading"
            ))
        })?;
        out.put((*found).into())
    })
}
