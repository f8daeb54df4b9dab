//! Who circles which place, so that they can spread out round it.

use std::f32::consts::TAU;

use rustc_hash::FxHashMap;

/// An entity, or the bits of a point.
pub(crate) type Centre = (u64, u64);

#[derive(Clone, Debug, Default)]
pub(crate) struct Rings {
    /// By the entity that circles: round what, and at which bearing.
    seats: FxHashMap<u64, (Centre, f32)>,
    sorted: Vec<(Centre, f32, u64)>,
    is_stale: bool,
}

impl Rings {
    pub fn seat(&mut self, entity: u64, centre: Centre, bearing: f32) {
        self.seats.insert(entity, (centre, bearing));
        self.is_stale = true;
    }

    #[inline]
    pub fn unseat(&mut self, entity: u64) {
        self.is_stale |= !self.seats.is_empty() && self.seats.remove(&entity).is_some();
    }

    #[inline]
    pub fn has_seat(&self, entity: u64) -> bool {
        !self.seats.is_empty() && self.seats.contains_key(&entity)
    }

    pub fn refresh(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            self.sorted.clear();
            self.sorted.extend(
                self.seats
                    .iter()
                    .map(|(&entity, &(centre, bearing))| (centre, bearing, entity)),
            );
            self.sorted.sort_unstable_by(|one, other| {
                one.0
                    .cmp(&other.0)
                    .then(one.1.total_cmp(&other.1))
                    .then(one.2.cmp(&other.2))
            });
        }
    }

    /// The angle to the next one ahead, over what it would be if all were evenly spread.
    pub fn room_ahead(&self, entity: u64, is_reversed: bool) -> Option<f32> {
        let &(centre, bearing) = self.seats.get(&entity)?;
        let ring = &self.sorted[self.sorted.partition_point(|seat| seat.0 < centre)..];
        let ring = &ring[..ring.partition_point(|seat| seat.0 == centre)];
        let own = ring
            .binary_search_by(|seat| seat.1.total_cmp(&bearing).then(seat.2.cmp(&entity)))
            .ok()?;
        let behind = if is_reversed {
            (own + ring.len() - 1) % ring.len()
        } else {
            own
        };
        let ahead = (behind + 1) % ring.len();
        let gap = ring[ahead].1 - ring[behind].1 + if ahead == 0 { TAU } else { 0.0 };
        Some(gap * ring.len() as f32 / TAU)
    }
}
