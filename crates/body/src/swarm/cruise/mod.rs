//! A short cut for whole steps. A body whose course is plain *departs*: the little that changes from
//! step to step is copied to a troop, and goes on there. Whatever else concerns it *recalls* it.

mod depart;
mod recall;

use fixedbitset::FixedBitSet;
use mobmind::{AgentId, Crowd};

use super::lanes::LANES;
use super::moves::{self, Pursuits, Slides, Step};
use super::sight::Sight;
use super::troop::{Column, Troop};
use crate::bodies::Row;
use crate::motion::{Animation, Decay, Motion};
use crate::settings::Space;
use crate::targets::Targets;
use crate::turn::Turner;
use crate::wiring::Wiring;

/// Each has a troop.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Standing,
    Pursuing,
    Sliding,
    Paused,
}

/// How many of the troops sense.
const AWAKE: usize = Mode::Paused as usize;

/// Where a body has gone.
#[derive(Clone, Copy, Debug)]
struct Berth {
    agent: AgentId,
    slot: u32,
    mode: Mode,
    avoids: bool,
    is_playing: bool,
}

/// How often a swarm has sensed and acted.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Halves {
    sensed: u64,
    acted: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cruise {
    /// By row: where it is, its agent's stamp at the departure or else zero, and whether it is at home.
    berths: Vec<Option<Berth>>,
    stamps: Vec<u64>,
    at_home: FixedBitSet,
    troops: [Troop; AWAKE + 1],
    pursuits: Column<Pursuits>,
    slides: Column<Slides>,
    /// How many of them play an animation.
    playing: usize,
    sight: Sight,
    /// Of all that are moving.
    space: Option<Space>,
    /// Whether bodies may depart in this step, and its length.
    is_open: bool,
    seconds: f32,
    halves: Halves,
    /// The rows that a pass has found it must recall.
    strays: Vec<usize>,
}

impl Cruise {
    pub fn admit(&mut self, row: usize) {
        let rows = row + 1;
        if rows > self.berths.len() {
            self.berths.resize(rows, None);
            self.stamps.resize(rows, 0);
            self.troops.iter_mut().for_each(|troop| troop.grow(rows));
            self.pursuits.grow(rows);
            self.slides.grow(rows);
            self.sight.grow(rows);
            self.strays.reserve(rows);
        }
        self.at_home.grow_and_insert(row);
    }

    /// For a row that is at home.
    pub fn vacate(&mut self, row: usize) {
        self.at_home.remove(row);
    }

    /// Nobody departs before the next step.
    pub fn close(&mut self) {
        self.is_open = false;
    }

    pub fn at_home(&self) -> impl Iterator<Item = usize> {
        self.at_home.ones()
    }

    pub fn away(&self) -> usize {
        self.troops.iter().map(|troop| troop.rows.len()).sum()
    }

    #[inline]
    pub fn is_away(&self, row: usize) -> bool {
        matches!(self.berths.get(row), Some(Some(_)))
    }

    #[inline]
    pub fn for_each_pose(&self, visit: &mut impl FnMut(usize, [f32; 3], [f32; 3])) {
        for troop in &self.troops {
            troop.for_each(|row, position, facing| visit(row, position.into(), facing.into()));
        }
    }

    /// `None` for one at home.
    #[inline(always)]
    pub fn motion(&self, agent: AgentId, rows: &[Row]) -> Option<Motion> {
        let berth = self
            .berths
            .get(agent.row())?
            .filter(|it| it.agent == agent)?;
        Some(self.motion_in(berth, || rows[agent.row()].as_ref()?.1.motion.animation))
    }

    /// `animation` gives that of its departure.
    #[inline(always)]
    fn motion_in(&self, berth: Berth, animation: impl FnOnce() -> Option<Animation>) -> Motion {
        let (troop, slot) = (&self.troops[berth.mode as usize], berth.slot as usize);
        let (poses, lane) = troop.poses.get(slot);
        let velocity = match berth.mode {
            Mode::Pursuing => self.pursuits.get(slot).0.gait.velocity.array(lane),
            Mode::Sliding => self.slides.get(slot).0.gait.velocity.array(lane),
            Mode::Standing | Mode::Paused => [0.0; 3],
        };
        Motion {
            // As a fall of zero would, which makes a negative zero positive.
            velocity: velocity.map(|part| part + 0.0),
            position: poses.position.array(lane),
            facing: poses.facing.array(lane),
            avoids: berth.avoids,
            is_replaced: false,
            animation: berth
                .is_playing
                .then(animation)
                .flatten()
                .map(|animation| Animation {
                    position: troop.loops.get(slot).0.shown[lane],
                    ..animation
                }),
        }
    }

    /// Runs a pass over a troop to its end. It halts at each body that must be recalled, and goes on
    /// with the one that takes that slot.
    #[inline(always)]
    fn pass(
        &mut self,
        troop: usize,
        rows: &mut [Row],
        mut run: impl FnMut(&mut Self, usize) -> Option<usize>,
    ) {
        let mut from = 0;
        while let Some(slot) = run(self, from) {
            self.recall(self.troops[troop].rows[slot] as usize, rows);
            from = slot;
        }
    }

    pub fn sense(
        &mut self,
        wiring: &Wiring,
        crowd: &mut Crowd,
        targets: &Targets,
        seconds: f32,
        rows: &mut [Row],
    ) {
        self.is_open = wiring.may_cruise && seconds > 0.0 && self.sight.gather(wiring, targets);
        if !self.is_open || self.sight.has_other_members() {
            self.recall_all(rows);
        }
        self.recall_changed(crowd, rows);
        if let Some(Some(sense)) = wiring.fixed.first().filter(|_| self.away() > 0) {
            self.sight.find_assigned(wiring, crowd, &mut self.strays);
            self.recall_strays(rows);
            let column = wiring.distances.and_then(|var| crowd.column_mut(var).ok());
            let distances = column.unwrap_or_default();
            for troop in 0..AWAKE {
                self.pass(troop, rows, |it, from| {
                    it.sight.look(&it.troops[troop], *sense, distances, from)
                });
            }
        }
        self.sight.move_on();
        self.halves.sensed += 1;
        if seconds != std::mem::replace(&mut self.seconds, seconds) {
            let blocks = self.troops[Mode::Sliding as usize]
                .rows
                .len()
                .div_ceil(LANES);
            let mut decay = Decay::default();
            (self.slides.0[..blocks].iter_mut()).for_each(|it| it.retime(seconds, &mut decay));
        }
        if self.away() > 0 {
            self.sight
                .write_readings(wiring, crowd, &self.troops[..AWAKE]);
        }
    }

    pub fn act(&mut self, crowd: &mut Crowd, targets: &Targets, rows: &mut [Row]) {
        self.recall_changed(crowd, rows);
        if let Some(space) = self.space {
            let (goals, members) = self.sight.goals(targets);
            let step = &mut Step {
                seconds: self.seconds,
                space,
                goals: &goals[..members],
                turner: Turner::default(),
            };
            let (pursuing, sliding) = (Mode::Pursuing as usize, Mode::Sliding as usize);
            self.pass(pursuing, rows, |it, from| {
                moves::advance(&mut it.troops[pursuing], &mut it.pursuits, step, from)
            });
            self.pass(sliding, rows, |it, from| {
                moves::advance(&mut it.troops[sliding], &mut it.slides, step, from)
            });
        }
        if self.playing > 0 {
            (self.troops[..AWAKE].iter_mut()).for_each(|troop| troop.play(self.seconds));
        }
        self.halves.acted += 1;
    }
}
