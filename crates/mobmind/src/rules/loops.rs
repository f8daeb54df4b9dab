//! Making light work of a chain that never ends, with the same log and outcome as running it all.
//!
//! Every agent of a crowd may be in such a chain on every step, and the game must still run well
//! enough to show its designer the error.

use super::{MAX_ROUNDS, Queue, Run, Workspace};
use crate::agent::Write;
use crate::chart::StateIndex;
use crate::fast_paths::FastPath;
use crate::value::Bits;

/// Shorter chains are not watched.
pub(super) const FIRST_CHECKPOINT: usize = 16;

/// Later ones would save little, and could skip rounds that the error's list of states comes from.
const LAST_CHECKPOINT: usize = MAX_ROUNDS / 4;

/// All that decides the rest of a settle, as it was after some round.
#[derive(Clone, Debug, Default)]
pub(super) struct Checkpoint {
    round: usize,
    /// The length of the log's packed entries and of its arguments.
    logged: (usize, usize),
    record: Vec<u8>,
    writes: Vec<Write>,
    raised: Queue,
    sent: Queue,
    returned: Vec<StateIndex>,
    /// The length of the mail, and the count of instant rounds.
    counts: (usize, usize),
}

impl Run<'_> {
    /// Called after each round from the first checkpoint on. If the agent is exactly as it was at
    /// the last checkpoint, the rounds since then repeat for ever: this logs most of the repeats
    /// that are left, and returns how many rounds that stands for.
    pub(super) fn skip_repeats(&mut self, round: usize) -> usize {
        // Every field is named, so that a new one is compared if it outlives a round.
        let Workspace {
            log,
            checkpoint: last,
            writes,
            raised,
            sent,
            returned,
            mail,
            instant_rounds,
            // No round reads these.
            begun: _,
            fault: _,
            // Each round starts these afresh.
            choice: _,
            ordered: _,
            wanted: _,
            defaulted: _,
            abandoning: _,
        } = &mut *self.work;
        if round > LAST_CHECKPOINT || !FastPath::RepeatedRounds.is_on() {
            return 0;
        }
        let writes = &writes[self.first_write..];
        if round > FIRST_CHECKPOINT
            && last.record == self.record
            && last.returned == *returned
            && last.counts == (mail.len(), *instant_rounds)
            && last
                .writes
                .iter()
                .map(write_bits)
                .eq(writes.iter().map(write_bits))
            && last.raised.is_same(raised)
            && last.sent.is_same(sent)
        {
            let period = round - last.round;
            // The last repeat is run, since the error names the states that take part in it.
            let times = (MAX_ROUNDS - round) / period - 1;
            if log.repeat_since(last.logged, times) {
                FastPath::RepeatedRounds.count(1);
                return times * period;
            }
        }
        // Doubling the gap finds a loop of any length soon after it begins.
        if round.is_power_of_two() {
            (last.round, last.logged) = (round, (log.packed.len(), log.args.len()));
            (*self.record).clone_into(&mut last.record);
            writes.clone_into(&mut last.writes);
            last.raised.clone_from(raised);
            last.sent.clone_from(sent);
            last.returned.clone_from(returned);
            last.counts = (mail.len(), *instant_rounds);
        }
        0
    }
}

fn write_bits(write: &Write) -> impl PartialEq {
    let &Write { row: _, var, value } = write;
    (var, Bits::from(value))
}
