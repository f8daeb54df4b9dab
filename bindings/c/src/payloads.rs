//! The values behind the entries that were last handed out.

use mobmind::{Ticket, Value};

use crate::crowd::{MobmindCrowd, read};
use crate::log::{MobmindEntry, MobmindKind};
use crate::pointer::{Out, shared};
use crate::status::MobmindStatus;
use crate::value::{MobmindAny, MobmindValue};

/// An entry points into `narrow`, and its place there finds its values in `whole`. A task's
/// ticket stands just before them.
#[derive(Default)]
pub struct Payloads {
    narrow: Vec<MobmindValue>,
    whole: Vec<Value>,
}

impl Payloads {
    /// Forgets all, makes room for at least so many values, and says for how many. More would move
    /// those handed out before.
    #[inline]
    pub fn reset(&mut self, room: usize) -> usize {
        self.narrow.clear();
        self.whole.clear();
        self.narrow.reserve(room);
        self.narrow.capacity()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.narrow.len()
    }

    #[inline(always)]
    pub fn attach(
        &mut self,
        mut entry: MobmindEntry,
        ticket: Option<Ticket>,
        values: &[Value],
    ) -> MobmindEntry {
        if !values.is_empty() || ticket.is_some() {
            entry.payload = self.add(ticket, values);
            entry.payload_count = values.len() as u32;
        }
        entry
    }

    fn add(&mut self, ticket: Option<Ticket>, values: &[Value]) -> *const MobmindValue {
        if let Some(ticket) = ticket {
            self.narrow.push(Value::None.into());
            self.whole.push(Value::Int(ticket.to_bits().into()));
        }
        let start = self.narrow.len();
        self.narrow
            .extend(values.iter().map(|&value| MobmindValue::from(value)));
        self.whole.extend_from_slice(values);
        self.narrow.as_ptr().wrapping_add(start)
    }

    fn start_of(&self, entry: &MobmindEntry) -> Option<usize> {
        let offset = entry
            .payload
            .addr()
            .checked_sub(self.narrow.as_ptr().addr())?;
        Some(offset / size_of::<MobmindValue>())
    }

    fn of(&self, entry: &MobmindEntry) -> Option<&[Value]> {
        self.whole
            .get(self.start_of(entry)?..)?
            .get(..entry.payload_count as usize)
    }

    fn ticket_of(&self, entry: &MobmindEntry) -> Option<u32> {
        match (
            entry.kind,
            self.whole.get(self.start_of(entry)?.checked_sub(1)?)?,
        ) {
            (MobmindKind::TaskStart | MobmindKind::TaskCancel, &Value::Int(bits)) => {
                bits.try_into().ok()
            }
            _ => None,
        }
    }
}

/// The ticket of a task's start or cancel, on the terms of `mobmind_entry_value`. It is never 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_entry_ticket(
    crowd: *const MobmindCrowd,
    entry: *const MobmindEntry,
    ticket: *mut u32,
) -> MobmindStatus {
    read(crowd, |_, handle| {
        let (entry, out) = (shared(entry, "entry")?, Out::new(ticket, "ticket")?);
        out.put(handle.payloads.ticket_of(entry).ok_or_else(|| {
            MobmindStatus::BadArgument
                .because("the entry is not a task's, or not of this crowd's latest reading")
        })?)
    })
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
