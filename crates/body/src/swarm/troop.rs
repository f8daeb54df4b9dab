//! Bodies that cruise in one way, packed without gaps and in no order. Each has a *slot*.

use super::lanes::{Block, LANES, Numbers, Vectors, block};
use crate::Vec3;
use crate::body::Body;

block! {
    struct Poses {
        pub position: Vectors,
        pub facing: Vectors,
        /// Which of the sense's members is its target.
        pub held: Numbers,
    }
}

block! {
    /// The seconds played of an animation that loops: before the last step, and after it.
    struct Loops {
        pub shown: Numbers,
        pub position: Numbers,
        pub speed: Numbers,
    }
}

/// Blocks by slot, with room for all bodies. What is in the spare lanes means nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Column<B>(pub Vec<B>);

impl<B: Block + Default> Column<B> {
    pub fn grow(&mut self, slots: usize) {
        self.0.resize(slots.div_ceil(LANES), B::default());
    }

    /// With the slot's lane.
    #[inline]
    pub fn get(&self, slot: usize) -> (&B, usize) {
        (&self.0[slot / LANES], slot % LANES)
    }

    /// From a block's first lane.
    #[inline]
    pub fn set(&mut self, slot: usize, block: &B) {
        self.0[slot / LANES].copy_lane(slot, block, 0);
    }

    #[inline]
    pub fn copy(&mut self, from: usize, to: usize) {
        match self.0.get_disjoint_mut([from / LANES, to / LANES]) {
            Ok([source, block]) => block.copy_lane(to, source, from),
            Err(_) => {
                let source = self.0[from / LANES];
                self.0[to / LANES].copy_lane(to, &source, from);
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Troop {
    /// By slot.
    pub rows: Vec<u32>,
    pub poses: Column<Poses>,
    pub loops: Column<Loops>,
}

impl Troop {
    pub fn grow(&mut self, slots: usize) {
        self.rows.reserve(slots - self.rows.len());
        self.poses.grow(slots);
        self.loops.grow(slots);
    }

    /// Takes in a body, and returns its slot. `held` is its target.
    pub fn push(&mut self, row: usize, body: &Body, held: u8) -> u32 {
        let (slot, memory) = (self.rows.len(), &body.memory);
        let poses = Poses {
            position: Vectors::splat(memory.position),
            facing: Vectors::splat(memory.facing),
            held: Numbers::splat(held.into()),
        };
        self.poses.set(slot, &poses);
        if let Some((playing, shown)) = memory.playing.as_ref().zip(body.motion.animation) {
            let loops = Loops {
                shown: Numbers::splat(shown.position),
                position: Numbers::splat(playing.position),
                speed: Numbers::splat(playing.speed),
            };
            self.loops.set(slot, &loops);
        }
        self.rows.push(row as u32);
        slot as u32
    }

    pub fn play(&mut self, seconds: f32) {
        for loops in &mut self.loops.0[..self.rows.len().div_ceil(LANES)] {
            loops.shown = loops.position;
            loops.position += loops.speed * seconds;
        }
    }

    /// Visits the rows and poses of each block from one slot's on, until `visit` names a lane. Gives
    /// that lane's slot.
    #[inline(always)]
    pub fn try_blocks(
        &self,
        from: usize,
        mut visit: impl FnMut(&[u32], &Poses) -> Option<usize>,
    ) -> Option<usize> {
        let (whole, rest) = self.rows.as_chunks::<LANES>();
        let blocks = whole.iter().zip(&self.poses.0).enumerate();
        for (block, (rows, poses)) in blocks.skip(from / LANES) {
            if let Some(lane) = visit(rows, poses) {
                return Some(block * LANES + lane);
            }
        }
        Some(whole.len() * LANES + visit(rest, self.poses.0.get(whole.len())?)?)
    }

    /// Visits each body's row, position and facing.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize, Vec3, Vec3)) {
        self.try_blocks(
            0,
            #[inline(always)]
            |rows, poses| {
                for (lane, &row) in rows.iter().enumerate() {
                    visit(
                        row as usize,
                        poses.position.get(lane),
                        poses.facing.get(lane),
                    );
                }
                None
            },
        );
    }
}
