//! Exact time: whole ticks of 1/705,600,000 s, which every common frame rate divides.

use std::io::{Cursor, Write};

use crate::error::Error;

/// A length of time, or a point on an agent's clock.
pub(crate) type Ticks = i64;

pub(crate) const TICKS_PER_SECOND: Ticks = 705_600_000;

/// The longest duration, 50 years. Sums of a clock and a few of these fit in [`Ticks`].
pub(crate) const MAX_DURATION: Ticks = 50 * 365 * 86_400 * TICKS_PER_SECOND;

/// The furthest that a clock may run, 100 years.
pub(crate) const MAX_CLOCK: Ticks = 2 * MAX_DURATION;

/// In place of a point in time: a timer that is stopped, a state that was never left.
pub(crate) const NEVER: Ticks = Ticks::MIN;

/// The length of a step that a clock at `now` can take.
#[inline]
pub(crate) fn advance(now: Ticks, seconds: f64) -> Result<Ticks, Error> {
    step_ticks(seconds)
        .filter(|&step| step <= MAX_CLOCK - now)
        .ok_or(Error::BadStep(seconds))
}

/// The length of a step, or `None` if it is negative, not finite or longer than any clock.
pub(crate) fn step_ticks(seconds: f64) -> Option<Ticks> {
    let exact = seconds * TICKS_PER_SECOND as f64;
    if !(0.0..=MAX_CLOCK as f64).contains(&exact) {
        return None;
    }
    let rate = (1.0 / seconds).round();
    if (1.0..=1000.0).contains(&rate) && (seconds * rate - 1.0).abs() <= 1e-6 {
        return Some((TICKS_PER_SECOND as u64).div_ceil(rate as u64) as Ticks);
    }
    Some(exact.round() as Ticks)
}

/// A duration to the nearest tick, or `None` if it is negative, not finite or too long.
pub(crate) fn duration_ticks(seconds: f64) -> Option<Ticks> {
    let exact = seconds * TICKS_PER_SECOND as f64;
    (0.0..=MAX_DURATION as f64)
        .contains(&exact)
        .then(|| exact.round() as Ticks)
}

/// A number used as a duration means its shortest decimal, so that `0.4_f32` is exactly 400 ms.
pub(crate) fn number_ticks(seconds: f32) -> Option<Ticks> {
    // On the stack, since steps call this and must not allocate.
    let mut text = Cursor::new([0; 24]);
    write!(text, "{seconds:e}").ok()?;
    let written = &text.get_ref()[..text.position() as usize];
    duration_ticks(str::from_utf8(written).ok()?.parse().ok()?)
}

/// A variable as a duration. Negative or NaN is zero.
pub(crate) fn variable_ticks(seconds: f32) -> Ticks {
    number_ticks(seconds).unwrap_or(if seconds > 0.0 { MAX_DURATION } else { 0 })
}

#[inline]
pub(crate) fn seconds(ticks: Ticks) -> f64 {
    ticks as f64 / TICKS_PER_SECOND as f64
}
