//! Sets of 32-bit floats, and what each operation can make of them.
//!
//! Rounding never reverses an order, so working out the ends of a range in 32 bits is exact.

use crate::chart::expr::{Comparison, Operator};

/// The numbers from `low` to `high`, and perhaps NaN. A flag is 0, 1 or either.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::design) struct Range {
    pub low: f32,
    pub high: f32,
    pub nan: bool,
}

impl Range {
    pub const NUMBERS: Self = Self::between(f32::NEG_INFINITY, f32::INFINITY);
    pub const FLAG: Self = Self::between(0.0, 1.0);
    pub const FALSE: Self = Self::between(0.0, 0.0);
    pub const TRUE: Self = Self::between(1.0, 1.0);
    pub const EMPTY: Self = Self::between(f32::INFINITY, f32::NEG_INFINITY);
    pub const NAN: Self = Self::EMPTY.with_nan(true);

    pub const fn between(low: f32, high: f32) -> Self {
        Self {
            low,
            high,
            nan: false,
        }
    }

    pub fn only(number: f32) -> Self {
        if number.is_nan() {
            Self::NAN
        } else {
            Self::between(number, number)
        }
    }

    fn flag(can_fail: bool, can_hold: bool) -> Self {
        Self::between(f32::from(!can_fail), f32::from(can_hold))
    }

    pub const fn with_nan(self, nan: bool) -> Self {
        Self { nan, ..self }
    }

    fn has_numbers(self) -> bool {
        self.low <= self.high
    }

    fn has_infinity(self) -> bool {
        self.contains(f32::INFINITY) || self.contains(f32::NEG_INFINITY)
    }

    pub fn is_empty(self) -> bool {
        !self.has_numbers() && !self.nan
    }

    pub fn contains(self, number: f32) -> bool {
        (self.low..=self.high).contains(&number)
    }

    pub fn intersection(self, other: Self) -> Self {
        let numbers = Self::between(self.low.max(other.low), self.high.min(other.high));
        let numbers = if numbers.has_numbers() {
            numbers
        } else {
            Self::EMPTY
        };
        numbers.with_nan(self.nan && other.nan)
    }

    fn union(self, other: Self) -> Self {
        Self::between(self.low.min(other.low), self.high.max(other.high))
            .with_nan(self.nan || other.nan)
    }

    pub fn below(self, number: f32) -> Self {
        if number > self.low {
            Self::between(self.low, number.next_down())
        } else {
            Self::EMPTY
        }
    }

    pub fn above(self, number: f32) -> Self {
        if number < self.high {
            Self::between(number.next_up(), self.high)
        } else {
            Self::EMPTY
        }
    }

    pub fn not(self) -> Self {
        Self::flag(self.contains(1.0), self.contains(0.0))
    }

    pub fn and(self, other: Self) -> Self {
        Self::between(self.low.min(other.low), self.high.min(other.high))
    }

    pub fn negated(self) -> Self {
        Self::between(-self.high, -self.low).with_nan(self.nan)
    }

    /// After a rounding, which never reverses an order.
    pub fn rounded(self, round: fn(f32) -> f32) -> Self {
        Self::between(round(self.low), round(self.high)).with_nan(self.nan)
    }

    /// Without the fractions at its ends.
    pub fn whole(self) -> Self {
        self.intersection(Self::between(self.low.ceil(), self.high.floor()).with_nan(true))
    }

    /// What `if` gives, with this as its flag.
    pub fn choose(self, yes: Self, no: Self) -> Self {
        let if_possible = |flag, range| {
            if self.contains(flag) {
                range
            } else {
                Self::EMPTY
            }
        };
        if_possible(1.0, yes).union(if_possible(0.0, no))
    }

    pub fn abs(self) -> Self {
        let positive = Self::between(0.0, f32::INFINITY).with_nan(true);
        self.intersection(positive)
            .union(self.negated().intersection(positive))
    }

    pub fn compare(self, comparison: Comparison, other: Self) -> Self {
        if !self.has_numbers() || !other.has_numbers() {
            return Self::only(f32::from(comparison == Comparison::NotEqual));
        }
        let (can_fail, can_hold) = match comparison {
            Comparison::Less => (self.high >= other.low, self.low < other.high),
            Comparison::LessOrEqual => (self.high > other.low, self.low <= other.high),
            Comparison::Equal => (
                self.low != other.high || self.high != other.low,
                self.intersection(other).has_numbers(),
            ),
            Comparison::NotEqual => return self.compare(Comparison::Equal, other).not(),
            Comparison::Greater | Comparison::GreaterOrEqual => {
                return other.compare(comparison.mirrored(), self);
            }
        };
        Self::flag(can_fail || self.nan || other.nan, can_hold)
    }

    pub fn apply(self, operator: Operator, other: Self) -> Self {
        let mut result = Self::EMPTY;
        if self.has_numbers() && other.has_numbers() {
            result = self.apply_to_numbers(operator, other);
        }
        // `min` and `max` give their right side when the left is NaN.
        if self.nan {
            let picks = matches!(operator, Operator::Min | Operator::Max);
            result = result.union(if picks { other } else { Self::NAN });
        }
        result.with_nan(result.nan || other.nan)
    }

    fn apply_to_numbers(self, operator: Operator, other: Self) -> Self {
        if operator == Operator::Remainder {
            if self.low == self.high && other.low == other.high {
                return Self::only(operator.apply(self.low, other.low));
            }
            // It has the divisor's sign, and rounding can make it as large.
            let nan = other.contains(0.0) || self.has_infinity();
            return Self::between(other.low.min(0.0), other.high.max(0.0)).with_nan(nan);
        }
        if operator == Operator::Divide && other.contains(0.0) {
            let nan = self.contains(0.0) || (self.has_infinity() && other.has_infinity());
            return Self::NUMBERS.with_nan(nan);
        }
        let mut result = Self::EMPTY;
        for left in [self.low, self.high] {
            for right in [other.low, other.high] {
                result = result.union(Self::only(operator.apply(left, right)));
            }
        }
        if operator == Operator::Multiply {
            result.nan |= self.contains(0.0) && other.has_infinity();
            result.nan |= other.contains(0.0) && self.has_infinity();
        }
        // Next to `0 * inf` and `inf / inf` lie results of zero, which no corner need show.
        if result.nan && matches!(operator, Operator::Multiply | Operator::Divide) {
            result = result.union(Self::only(0.0));
        }
        result
    }

    /// Cuts from both ends whatever `is_possible` rules out. The cuts are first looked for at the
    /// ends of `hint`.
    pub fn trimmed(self, hint: Self, mut is_possible: impl FnMut(Self) -> bool) -> Self {
        let nan = self.nan && is_possible(Self::NAN);
        let numbers = self.with_nan(false);
        if !numbers.has_numbers() || !is_possible(numbers) {
            return Self::EMPTY.with_nan(nan);
        }
        let low = numbers.lowest(hint.low, &mut is_possible);
        let mirror = Self::between(low, self.high).negated();
        let high = -mirror.lowest(-hint.high, &mut |part| is_possible(part.negated()));
        Self::between(low, high).with_nan(nan)
    }

    /// A number below which all of this range is impossible, found by halving.
    fn lowest(self, hint: f32, is_possible: &mut impl FnMut(Self) -> bool) -> f32 {
        if is_possible(Self::only(self.low)) {
            return self.low;
        }
        let (mut ruled_out, mut kept) = (rank(self.low), rank(self.high));
        let mut hints = [0, -1, 1].map(|near| rank(hint) + near).into_iter();
        while kept - ruled_out > 1 {
            let hinted = hints.find(|hint| (ruled_out + 1..kept).contains(hint));
            let middle = hinted.unwrap_or(ruled_out.midpoint(kept));
            if is_possible(Self::between(self.low, unrank(middle))) {
                kept = middle;
            } else {
                ruled_out = middle;
            }
        }
        unrank(kept)
    }

    /// The member that is easiest to read: `preferred`, or one near zero with few decimals.
    pub fn plainest(self, preferred: f32) -> f32 {
        if preferred.is_finite() && self.contains(preferred) {
            return preferred;
        }
        if self.contains(0.0) {
            return 0.0;
        }
        if self.high < 0.0 {
            return -self.negated().plainest(f32::NAN);
        }
        (0..7)
            .map(|decimals| 10_f64.powi(decimals))
            .flat_map(|scale| {
                let scaled = f64::from(self.low) * scale;
                [scaled.floor(), scaled.ceil()].map(|whole| (whole / scale) as f32)
            })
            .find(|&number| self.contains(number))
            .unwrap_or(self.low)
    }
}

/// A float's place among all floats in order. Both zeros share one.
fn rank(number: f32) -> i64 {
    let size = i64::from(number.abs().to_bits());
    if number < 0.0 { -size } else { size }
}

fn unrank(rank: i64) -> f32 {
    f32::from_bits(rank.unsigned_abs() as u32).copysign(rank as f32)
}
