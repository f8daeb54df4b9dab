//! A short cut for whole steps. A body whose course is plain *departs*: the little that changes from
//! step to step is copied to columns, and goes on there. Whatever else concerns it *recalls* it,
//! which makes it exactly what the long way would have.

use fixedbitset::FixedBitSet;
use mobmind::{AgentId, Crowd};

use super::moves::{Build, Pursuit, Slide};
use super::sight::Sight;
use crate::Vec3;
use crate::bodies::Row;
use crate::body::Body;
use crate::course::Course;
use crate::motion::{Motion, Steer, within_limit};
use crate::targets::Targets;
use crate::tasks::Leg;
use crate::turn::Turner;
use crate::wiring::Wiring;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Mode {
    /// Or there is no body.
    #[default]
    Home,
    Paused,
    Standing,
    Pursuing,
    Sliding,
}

/// How often a swarm has sensed and acted.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Halves {
    sensed: u64,
    acted: u64,
}

/// Each list and set is by row.
#[derive(Clone, Debug, Default)]
pub(super) struct Cruise {
    agents: Vec<Option<AgentId>>,
    modes: Vec<Mode>,
    /// Of the agent at the departure; zero at home.
    stamps: Vec<u64>,
    positions: Vec<Vec3>,
    facings: Vec<Vec3>,
    pursuits: Vec<Pursuit>,
    slides: Vec<Slide>,
    /// A loop over one kind of move has no branch to mispredict.
    at_home: FixedBitSet,
    pursuing: FixedBitSet,
    sliding: FixedBitSet,
    away: usize,
    sight: Sight,
    /// Whether bodies may depart in this step, and its length.
    is_open: bool,
    seconds: f32,
    halves: Halves,
    turner: Turner,
    /// The rows that a pass has found it must recall.
    strays: Vec<usize>,
}

impl Cruise {
    pub fn admit(&mut self, agent: AgentId) {
        let rows = self.modes.len().max(agent.row() + 1);
        self.agents.resize(rows, None);
        self.modes.resize(rows, Mode::Home);
        self.stamps.resize(rows, 0);
        self.positions.resize(rows, Vec3::ZERO);
        self.facings.resize(rows, Vec3::X);
        self.pursuits.resize(rows, Pursuit::default());
        self.slides.resize(rows, Slide::default());
        self.pursuing.grow(rows);
        self.sliding.grow(rows);
        self.sight.grow(rows);
        self.strays.reserve(rows);
        self.at_home.grow_and_insert(agent.row());
        self.agents[agent.row()] = Some(agent);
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

    #[inline]
    pub fn is_away(&self, row: usize) -> bool {
        self.modes.get(row).is_some_and(|&mode| mode != Mode::Home)
    }

    /// `None` for those at home.
    #[inline]
    pub fn poses(&self) -> impl Iterator<Item = Option<([f32; 3], [f32; 3])>> {
        let poses = self.positions.iter().zip(&self.facings);
        (self.modes.iter().zip(poses)).map(|(&mode, (&position, &facing))| {
            (mode != Mode::Home).then(|| (position.into(), facing.into()))
        })
    }

    /// `None` for one at home.
    #[inline]
    pub fn motion(&self, agent: AgentId) -> Option<Motion> {
        let row = agent.row();
        (self.is_away(row) && self.agents[row] == Some(agent))
            .then(|| self.motion_in(row, self.modes[row]))
    }

    #[inline]
    fn motion_in(&self, row: usize, mode: Mode) -> Motion {
        let (velocity, avoids) = match mode {
            Mode::Pursuing => (self.pursuits[row].velocity, self.pursuits[row].avoids),
            Mode::Sliding => (self.slides[row].mean, false),
            _ => (Vec3::ZERO, false),
        };
        Motion {
            // As it would by not falling, which makes a negative zero positive.
            velocity: (velocity + Vec3::ZERO).into(),
            position: self.positions[row].into(),
            facing: self.facings[row].into(),
            avoids,
            is_replaced: false,
            animation: None,
        }
    }

    /// For a body that has just moved. `None` if it must stay at home.
    pub fn depart(
        &mut self,
        row: usize,
        body: &mut Body,
        crowd: &mut Crowd,
        targets: &Targets,
    ) -> Option<()> {
        let (memory, frame) = (&body.memory, &body.frame);
        let is_undisturbed = self.is_open
            && memory.pushed == Vec3::ZERO
            && !memory.settings.falls()
            && memory.playing.is_none()
            && !memory.has_animation_ended
            && memory.heard.is_none()
            && memory.touching.is_empty()
            && !targets.rings.has_seat(memory.entity);
        let agent = self.agents[row].filter(|_| is_undisturbed)?;
        // The host may have changed the agent since the step began.
        let (stamp, pace) = (crowd.task_stamp(agent)?, crowd.pace(agent)?);
        let is_steady = pace == (false, 1.0) && frame.scale == 1.0;
        let is_steering =
            |leg: &Leg, ticket| leg.goes_on(ticket) && leg.is_plain() && !memory.is_coasting;
        let mode = match (&body.agenda.course, &memory.leg) {
            _ if frame.is_paused && pace.0 => Mode::Paused,
            _ if !is_steady || !body.agenda.is_current(Some(stamp)) => return None,
            (Course::Stand, None) => Mode::Standing,
            (Course::Approach(ticket, approach), Some(leg)) if is_steering(leg, *ticket) => {
                self.pursuits[row] = Pursuit::of(body, approach, &self.sight)?;
                Mode::Pursuing
            }
            (Course::Glide(ticket, glide), Some(leg)) if is_steering(leg, *ticket) => {
                self.slides[row] = Slide::of(body, glide)?;
                Mode::Sliding
            }
            _ => return None,
        };
        (self.positions[row], self.facings[row]) = (memory.position, memory.facing);
        // Such as in the last step of a push.
        if self.motion_in(row, mode) != body.motion {
            return None;
        }
        if mode != Mode::Paused {
            self.sight.depart(row, memory)?;
        }
        (self.stamps[row], body.frame.departed) = (stamp, self.halves);
        self.set_mode(row, mode);
        self.away += 1;
        Some(())
    }

    fn set_mode(&mut self, row: usize, mode: Mode) {
        self.modes[row] = mode;
        self.at_home.set(row, mode == Mode::Home);
        self.pursuing.set(row, mode == Mode::Pursuing);
        self.sliding.set(row, mode == Mode::Sliding);
    }

    #[inline]
    pub fn recall(&mut self, row: usize, rows: &mut [Row]) {
        if self.is_away(row)
            && let Some((_, body)) = &mut rows[row]
        {
            self.bring_up_to_date(row, body);
            self.set_mode(row, Mode::Home);
            self.sight.recall(row);
            self.stamps[row] = 0;
            self.away -= 1;
        }
    }

    pub fn recall_all(&mut self, rows: &mut [Row]) {
        self.recall_where(|_| true, rows);
    }

    /// By their positions.
    pub fn recall_where(&mut self, is_wanted: impl Fn(Vec3) -> bool, rows: &mut [Row]) {
        for row in 0..self.positions.len() {
            if self.away > 0 && is_wanted(self.positions[row]) {
                self.recall(row, rows);
            }
        }
    }

    fn recall_strays(&mut self, rows: &mut [Row]) {
        for index in 0..self.strays.len() {
            self.recall(self.strays[index], rows);
        }
        self.strays.clear();
    }

    /// Those whose agents have other tasks or another pace, or are gone.
    fn recall_changed(&mut self, crowd: &mut Crowd, rows: &mut [Row]) {
        if self.away > 0 {
            crowd.find_changes(&self.stamps, |row| self.strays.push(row));
            self.recall_strays(rows);
        }
    }

    fn bring_up_to_date(&self, row: usize, body: &mut Body) {
        let (mode, departed) = (self.modes[row], body.frame.departed);
        if mode != Mode::Paused && departed.sensed != self.halves.sensed {
            body.frame.begin(self.seconds, false, 1.0);
            self.sight.tell(row, body);
        }
        if mode == Mode::Paused || departed.acted == self.halves.acted {
            return;
        }
        body.motion = self.motion_in(row, mode);
        let memory = &mut body.memory;
        (memory.position, memory.facing) = (self.positions[row], self.facings[row]);
        memory.actual = body.motion.velocity.into();
        memory.carried = match (mode, &mut memory.leg) {
            (Mode::Pursuing, Some(leg)) => self.pursuits[row].tell(leg),
            (Mode::Sliding, Some(leg)) => self.slides[row].tell(leg),
            _ => Vec3::ZERO,
        };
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
        if self.away > 0 {
            (self.sight).look(wiring, crowd, &self.positions, &mut self.strays);
            self.recall_strays(rows);
        }
        self.sight.move_on();
        (self.seconds, self.halves.sensed) = (seconds, self.halves.sensed + 1);
        if self.away > 0 {
            self.sight.write_readings(wiring, crowd, &self.positions);
        }
    }

    pub fn act(&mut self, crowd: &mut Crowd, targets: &Targets, rows: &mut [Row]) {
        self.recall_changed(crowd, rows);
        let (goals, seconds) = (self.sight.goals(targets), self.seconds);
        let mut mover = Mover {
            positions: &mut self.positions,
            facings: &mut self.facings,
            turner: &mut self.turner,
            strays: &mut self.strays,
            seconds,
        };
        mover.run(&self.pursuing, &mut self.pursuits, |pursuit, position| {
            Some((pursuit.steer(position, &goals, seconds)?, pursuit.build))
        });
        mover.run(&self.sliding, &mut self.slides, |slide, position| {
            Some((slide.steer(position, seconds)?, slide.build))
        });
        self.recall_strays(rows);
        self.halves.acted += 1;
    }
}

/// As [`Body::advance`], for bodies that have departed.
struct Mover<'a> {
    positions: &'a mut [Vec3],
    facings: &'a mut [Vec3],
    turner: &'a mut Turner,
    strays: &'a mut Vec<usize>,
    seconds: f32,
}

impl Mover<'_> {
    #[inline(never)]
    fn run<M>(
        &mut self,
        rows: &FixedBitSet,
        moves: &mut [M],
        steer: impl Fn(&mut M, Vec3) -> Option<(Steer, Build)>,
    ) {
        let seconds = self.seconds;
        let (positions, facings) = (
            &mut self.positions[..moves.len()],
            &mut self.facings[..moves.len()],
        );
        for row in rows.ones() {
            let Some((steer, build)) = steer(&mut moves[row], positions[row]) else {
                self.strays.push(row);
                continue;
            };
            positions[row] = within_limit(positions[row] + steer.velocity * seconds);
            if let Some(way) = steer.facing {
                let most = build.turn_rate * seconds;
                facings[row] = self.turner.turn(build.space, facings[row], way, most);
            }
        }
    }
}
