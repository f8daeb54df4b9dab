//! The way home, on which a body becomes what the long way would have made it.

use mobmind::Crowd;

use super::{Berth, Cruise, Mode};
use crate::Vec3;
use crate::bodies::Row;
use crate::body::Body;
use crate::swarm::lanes::LANES;

impl Cruise {
    #[inline]
    pub fn recall(&mut self, row: usize, rows: &mut [Row]) {
        if let Some(berth) = self.berths.get_mut(row).and_then(Option::take) {
            if let Some((_, body)) = &mut rows[row] {
                self.bring_up_to_date(berth, body);
            }
            self.close_gap(berth);
            self.playing -= usize::from(berth.is_playing);
            self.sight.recall(row);
            self.stamps[row] = 0;
            self.at_home.insert(row);
        }
    }

    fn bring_up_to_date(&self, berth: Berth, body: &mut Body) {
        let (mode, slot, departed) = (berth.mode, berth.slot as usize, body.frame.departed);
        if mode != Mode::Paused && departed.sensed != self.halves.sensed {
            body.frame.begin(self.seconds, false, 1.0);
            self.sight.tell(berth.agent.row(), body);
        }
        if mode == Mode::Paused || departed.acted == self.halves.acted {
            return;
        }
        let (motion, memory) = (
            self.motion_in(berth, || body.motion.animation),
            &mut body.memory,
        );
        if let Some(playing) = &mut memory.playing {
            let (loops, lane) = self.troops[mode as usize].loops.get(slot);
            playing.position = loops.position[lane];
        }
        (memory.position, memory.facing) = (motion.position.into(), motion.facing.into());
        (memory.actual, body.motion) = (motion.velocity.into(), motion);
        memory.carried = match (mode, &mut memory.leg) {
            (Mode::Pursuing, Some(leg)) => self.pursuits.get(slot).0.tell(slot % LANES, leg),
            (Mode::Sliding, Some(leg)) => self.slides.get(slot).0.tell(slot % LANES, leg),
            _ => Vec3::ZERO,
        };
    }

    /// Gives a slot that has been left to the last of its troop.
    fn close_gap(&mut self, berth: Berth) {
        let (troop, slot) = (&mut self.troops[berth.mode as usize], berth.slot as usize);
        troop.rows.swap_remove(slot);
        let last = troop.rows.len();
        let moved = troop
            .rows
            .get(slot)
            .and_then(|&row| self.berths[row as usize].as_mut());
        if let Some(moved) = moved {
            moved.slot = berth.slot;
            troop.poses.copy(last, slot);
            if moved.is_playing {
                troop.loops.copy(last, slot);
            }
            match berth.mode {
                Mode::Pursuing => self.pursuits.copy(last, slot),
                Mode::Sliding => self.slides.copy(last, slot),
                Mode::Standing | Mode::Paused => {}
            }
        }
    }

    pub fn recall_all(&mut self, rows: &mut [Row]) {
        self.recall_where(|_| true, rows);
    }

    /// By their positions.
    pub fn recall_where(&mut self, is_wanted: impl Fn(Vec3) -> bool, rows: &mut [Row]) {
        for troop in &self.troops {
            troop.for_each(|row, position, _| {
                self.strays.extend(is_wanted(position).then_some(row));
            });
        }
        self.recall_strays(rows);
    }

    pub(super) fn recall_strays(&mut self, rows: &mut [Row]) {
        while let Some(row) = self.strays.pop() {
            self.recall(row, rows);
        }
    }

    /// Those whose agents have other tasks or another pace, or are gone.
    pub(super) fn recall_changed(&mut self, crowd: &mut Crowd, rows: &mut [Row]) {
        if self.away() > 0 {
            crowd.find_changes(&self.stamps, |row| self.strays.push(row));
            self.recall_strays(rows);
        }
    }
}
