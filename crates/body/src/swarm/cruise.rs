//! A short cut for whole steps. A body whose course is plain *departs*: the little that changes from
//! step to step is copied to a troop, and goes on there. Whatever else concerns it *recalls* it,
//! which makes it exactly what the long way would have.

use fixedbitset::FixedBitSet;
use mobmind::{AgentId, Crowd};

use super::lanes::LANES;
use super::moves::{self, Pursuits, Slides, Step};
use super::sight::Sight;
use super::troop::{Column, Troop};
use crate::Vec3;
use crate::bodies::Row;
use crate::body::Body;
use crate::course::Course;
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

    /// For a body that has just moved. `None` if it must stay at home.
    pub fn depart(
        &mut self,
        agent: AgentId,
        body: &mut Body,
        crowd: &mut Crowd,
        targets: &Targets,
    ) -> Option<()> {
        let (row, memory, frame) = (agent.row(), &body.memory, &body.frame);
        if !self.is_open || !body.is_undisturbed() || targets.rings.has_seat(memory.entity) {
            return None;
        }
        // The host may have changed the agent since the step began.
        let (stamp, pace) = (crowd.task_stamp(agent)?, crowd.pace(agent)?);
        let is_steady = pace == (false, 1.0) && frame.scale == 1.0;
        let (mode, velocity) = match body.agenda.course {
            _ if frame.is_paused && pace.0 => (Mode::Paused, Vec3::ZERO),
            _ if !is_steady || !body.agenda.is_current(Some(stamp)) => return None,
            Course::Stand if memory.leg.is_none() => (Mode::Standing, Vec3::ZERO),
            _ => self.prepare_move(body)?,
        };
        // It differs in the last step of a push.
        if memory.actual != velocity && mode != Mode::Paused {
            return None;
        }
        let held = match mode {
            Mode::Paused => 0,
            _ => self.sight.depart(row, memory)?,
        };
        self.berths[row] = Some(Berth {
            agent,
            slot: self.troops[mode as usize].push(row, body, held),
            mode,
            avoids: body.motion.avoids,
            is_playing: memory.playing.is_some(),
        });
        self.playing += usize::from(memory.playing.is_some());
        (self.stamps[row], body.frame.departed) = (stamp, self.halves);
        self.at_home.remove(row);
        Some(())
    }

    /// Writes a body's move in the next slot for its kind. Returns that, and its last velocity.
    fn prepare_move(&mut self, body: &Body) -> Option<(Mode, Vec3)> {
        let [pursuing, sliding] =
            [Mode::Pursuing, Mode::Sliding].map(|it| self.troops[it as usize].rows.len());
        let (memory, space) = (&body.memory, body.memory.settings.space);
        self.space.take_if(|_| pursuing + sliding == 0);
        let is_steering = !memory.is_coasting && *self.space.get_or_insert(space) == space;
        let leg = memory
            .leg
            .as_ref()
            .filter(|leg| is_steering && leg.is_plain())?;
        match &body.agenda.course {
            Course::Approach(ticket, approach) if leg.goes_on(*ticket) => {
                let pursuit = Pursuits::of(body, leg, approach, &self.sight)?;
                self.pursuits.set(pursuing, &pursuit);
                Some((Mode::Pursuing, memory.carried))
            }
            Course::Glide(ticket, glide) if leg.goes_on(*ticket) => {
                self.slides.set(sliding, &Slides::of(body, leg, glide)?);
                Some((Mode::Sliding, memory.actual))
            }
            _ => None,
        }
    }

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

    fn recall_strays(&mut self, rows: &mut [Row]) {
        while let Some(row) = self.strays.pop() {
            self.recall(row, rows);
        }
    }

    /// Those whose agents have other tasks or another pace, or are gone.
    fn recall_changed(&mut self, crowd: &mut Crowd, rows: &mut [Row]) {
        if self.away() > 0 {
            crowd.find_changes(&self.stamps, |row| self.strays.push(row));
            self.recall_strays(rows);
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
                    it.sight
                        .look(&it.troops[troop], sense.figures, distances, from)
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

impl Body {
    /// Nothing but its task and its sense has any effect on its next step.
    fn is_undisturbed(&self) -> bool {
        let (memory, motion) = (&self.memory, &self.motion);
        memory.pushed == Vec3::ZERO
            && !memory.settings.falls()
            && memory.playing.as_ref().is_none_or(|it| it.length.is_none())
            && motion.animation.is_some_and(|it| !it.starts) == memory.playing.is_some()
            && !memory.has_animation_ended
            && memory.heard.is_none()
            && memory.touching.is_empty()
            && !motion.is_replaced
    }
}
