//! The clocks of agents that have a time scale.

use crate::time::{MAX_CLOCK, Ticks};

/// Columns by row. Rows past their end keep the crowd's time.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clocks {
    scales: Vec<f32>,
    /// How far each is ahead of the crowd's.
    leads: Vec<Ticks>,
    /// Where each stood after the last move, rounded as the times of waking are.
    rounded: Vec<f32>,
}

#[inline]
fn scaled(scale: f32, length: Ticks) -> Ticks {
    match scale == 1.0 {
        true => length,
        false => ((length as f64 * f64::from(scale) + 0.5) as Ticks).min(MAX_CLOCK),
    }
}

impl Clocks {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.scales.is_empty()
    }

    #[inline]
    pub fn lead(&self, row: usize) -> Ticks {
        self.leads.get(row).copied().unwrap_or(0)
    }

    #[inline]
    pub fn scale(&self, row: usize) -> f32 {
        self.scales.get(row).copied().unwrap_or(1.0)
    }

    /// How long a step is on an agent's own clock.
    #[inline]
    pub fn scaled(&self, row: usize, length: Ticks) -> Ticks {
        scaled(self.scale(row), length)
    }

    /// The clocks from `first_row` on, as of the last move.
    #[inline]
    pub fn rounded(&self, first_row: usize) -> &[f32] {
        self.rounded.get(first_row..).unwrap_or_default()
    }

    pub fn set_scale(&mut self, (row, rows): (usize, usize), scale: f32) {
        if scale != self.scale(row) {
            self.scales.resize(rows, 1.0);
            self.leads.resize(rows, 0);
            self.rounded.resize(rows, 0.0);
            self.scales[row] = scale;
        }
    }

    /// Follows the crowd's clock, which has come to `now` by this length, or gone back by it.
    pub fn follow(&mut self, now: Ticks, length: Ticks) {
        let (sign, length) = (length.signum(), length.abs());
        // Neighbours mostly have the same scale.
        let (mut last_scale, mut gain) = (1.0_f32.to_bits(), 0);
        for ((scale, lead), rounded) in self
            .scales
            .iter()
            .zip(&mut self.leads)
            .zip(&mut self.rounded)
        {
            if scale.to_bits() != last_scale {
                (last_scale, gain) = (scale.to_bits(), sign * (scaled(*scale, length) - length));
            }
            let mut own = now + *lead + gain;
            if own as u64 > MAX_CLOCK as u64 {
                std::hint::cold_path();
                own = own.clamp(0, MAX_CLOCK);
            }
            (*lead, *rounded) = (own - now, own as f32);
        }
    }

    /// Like `clone_from`, reusing the buffers.
    pub fn copy_from(&mut self, from: &Self) {
        self.scales.clone_from(&from.scales);
        self.leads.clone_from(&from.leads);
        self.rounded.clone_from(&from.rounded);
    }
}
