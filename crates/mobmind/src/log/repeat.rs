//! Marks that stand for entries that repeat, as those of a chain that never ends do.

use super::{Code, Entries, Log, Packed};

/// Read the packed entries just before this one again. They hold no other mark.
#[derive(Clone, Copy)]
struct Repeat {
    entries: usize,
    /// How many arguments to read again too. With none, each repeat goes on to the next ones.
    args: usize,
    times: usize,
}

impl Repeat {
    const TIMES_BITS: u32 = 12;
    const LENGTH_BITS: u32 = 16;

    /// The numbers take the place of the agent, if they fit.
    fn pack(self) -> Option<Packed> {
        let fits = (self.entries | self.args) >> Self::LENGTH_BITS == 0
            && self.times >> Self::TIMES_BITS == 0;
        let lengths = (self.entries as u64) << Self::LENGTH_BITS | self.args as u64;
        let bits = lengths << Self::TIMES_BITS | self.times as u64;
        fits.then_some(Packed(
            bits << Packed::CODE_BITS | u64::from(Packed::REPEAT),
        ))
    }

    #[inline]
    fn unpack(mark: Packed) -> Self {
        let field = |shift: u32, bits: u32| {
            (mark.0 >> (Packed::CODE_BITS + shift)) as usize & ((1 << bits) - 1)
        };
        Self {
            entries: field(Self::TIMES_BITS + Self::LENGTH_BITS, Self::LENGTH_BITS),
            args: field(Self::TIMES_BITS, Self::LENGTH_BITS),
            times: field(0, Self::TIMES_BITS),
        }
    }
}

impl Packed {
    /// No codebook has this code.
    pub(super) const REPEAT: Code = (1 << Self::CODE_BITS) - 1;
}

impl Log {
    /// Longer periods are not looked for.
    const LONGEST_PERIOD: usize = 256;

    /// Logs all that came after these lengths of `packed` and `args` so many more times, unless it
    /// is too much for one mark.
    pub fn repeat_since(&mut self, (entries, args): (usize, usize), times: usize) -> bool {
        let (entries, args) = (self.packed.len() - entries, self.args.len() - args);
        let mark = Repeat {
            entries,
            args,
            times,
        }
        .pack();
        self.reserve(1);
        self.packed.extend(mark);
        mark.is_some()
    }

    /// Shortens the entries from `first` on, if they end by repeating. There is no mark among them.
    pub fn fold_repeats(&mut self, first: usize) {
        let tail = &self.packed[first..];
        let repeated = |period: usize| {
            let pairs = tail.iter().rev().zip(tail.iter().rev().skip(period));
            pairs
                .take_while(|(later, earlier)| later == earlier)
                .count()
        };
        let periods = (1..=Self::LONGEST_PERIOD).map(|period| (period, repeated(period)));
        let Some((entries, length)) = { periods }.find(|&(_, length)| length > tail.len() / 2)
        else {
            return;
        };
        let times = (length / entries).min((1 << Repeat::TIMES_BITS) - 1);
        if let Some(mark) = (Repeat {
            entries,
            args: 0,
            times,
        })
        .pack()
        .filter(|_| times > 0)
        {
            self.packed.truncate(self.packed.len() - times * entries);
            self.packed.push(mark);
        }
    }
}

impl Entries<'_> {
    /// Goes back for the next repeat, if any is left. It calls nothing and cannot panic, so that
    /// it costs a reader's loop no registers.
    #[inline(always)]
    pub(super) fn repeat(&mut self, mark: Packed) {
        let Repeat {
            entries,
            args,
            times,
        } = Repeat::unpack(mark);
        if self.repeats == times {
            self.repeats = 0;
            return;
        }
        self.repeats += 1;
        self.packed = last(&self.log.packed, self.packed.len() + 1 + entries).iter();
        self.args = last(&self.log.args, self.args.len() + args);
    }
}

#[inline(always)]
fn last<T>(items: &[T], count: usize) -> &[T] {
    &items[items.len().saturating_sub(count)..]
}
