//! The one plain sense of bodies that cruise, and their readings. A body stays away for as long as
//! a look would leave it the target that it has, or none.

use std::ops::Range;

use mobmind::{Crowd, Value};

use super::lanes::{Numbers, Vectors, first_stray, roots};
use super::troop::Troop;
use crate::Vec3;
use crate::body::{Body, Memory};
use crate::senses::point_in;
use crate::targets::{Target, Targets};
use crate::wiring::{Sense, Wiring};

/// Every body measures its distance to every member, so a larger group is left to the long way.
const MOST_MEMBERS: usize = 8;

/// In place of a member: it has no target.
const NOBODY: u8 = u8::MAX - 1;

/// In place of a member: it is at home or paused.
const BLIND: u8 = u8::MAX;

/// So many rows are checked in one turn of a loop.
const GROUP: usize = 8;

#[derive(Clone, Copy, Debug)]
struct Member {
    entity: u64,
    radius: f32,
    position: Vec3,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sight {
    /// By row, the member that it holds.
    held: Vec<u8>,
    /// In the order of their entities, as of the last look and of this one.
    members: Vec<Member>,
    next: Vec<Member>,
}

impl Sight {
    pub fn grow(&mut self, rows: usize) {
        self.held.resize(rows, BLIND);
        for list in [&mut self.members, &mut self.next] {
            list.reserve(MOST_MEMBERS - list.len());
        }
    }

    /// Finds the members for this step. False if they are too many.
    pub fn gather(&mut self, wiring: &Wiring, targets: &Targets) -> bool {
        let sense = wiring.fixed.first().copied().flatten();
        let group = sense.and_then(|sense| targets.group(sense.group));
        let tree = group.map_or(&[][..], |group| &group.tree);
        if tree.len() > MOST_MEMBERS {
            return false;
        }
        self.next.extend(tree.iter().map(|member| Member {
            entity: member.entity,
            radius: targets.get(member.entity).map_or(0.0, |it| it.radius),
            position: member.position,
        }));
        self.next.sort_unstable_by_key(|member| member.entity);
        true
    }

    pub fn has_other_members(&self) -> bool {
        let key = |member: &Member| (member.entity, member.radius);
        !self.members.iter().map(key).eq(self.next.iter().map(key))
    }

    /// Those that are recalled before this still remember the last look.
    pub fn move_on(&mut self) {
        self.members.clear();
        self.members.append(&mut self.next);
    }

    pub fn find(&self, entity: u64) -> Option<(u8, Target)> {
        let (index, member) = (0..).zip(&self.members).find(|it| it.1.entity == entity)?;
        let target = Target {
            radius: member.radius,
            ..Target::at(member.position.into())
        };
        Some((index, target))
    }

    /// Where each member is when the bodies act, and how many there are. NaN for one that is gone,
    /// or has another size.
    pub fn goals(&self, targets: &Targets) -> ([Vec3; MOST_MEMBERS], usize) {
        let mut goals = [Vec3::NAN; MOST_MEMBERS];
        for (goal, member) in goals.iter_mut().zip(&self.members) {
            if let Some(target) = targets
                .get(member.entity)
                .filter(|it| it.radius == member.radius)
            {
                *goal = target.position.into();
            }
        }
        (goals, self.members.len())
    }

    /// Returns what it holds. `None` if it looks for others, remembers one that it has lost, or is a member itself.
    pub fn depart(&mut self, row: usize, memory: &Memory) -> Option<u8> {
        let track = memory.tracks.first();
        if track.is_some_and(|track| track.group.is_some() || track.lost_for.is_some())
            || self.find(memory.entity).is_some()
        {
            return None;
        }
        self.held[row] = match track.and_then(|track| track.entity) {
            Some(entity) => self.find(entity)?.0,
            None => NOBODY,
        };
        Some(self.held[row])
    }

    pub fn recall(&mut self, row: usize) {
        self.held[row] = BLIND;
    }

    /// Gives a body what the last look has shown it.
    pub fn tell(&self, row: usize, body: &mut Body) {
        if let Some(member) = self.members.get(usize::from(self.held[row])) {
            body.memory.tracks[0].keep(member.entity, member.position);
        }
        body.frame.has_looked = true;
    }

    /// Lists the rows whose sense's variable has been assigned.
    #[inline(never)]
    pub fn find_assigned(&self, wiring: &Wiring, crowd: &Crowd, strays: &mut Vec<usize>) {
        let values = wiring.watches[..wiring.senses()]
            .first()
            .map_or(&[][..], |it| crowd.held(it.var));
        let first = self.members.first().map_or(0, |member| member.entity);
        let is_usual = |held: u8, value: &Value| {
            held == 0 && matches!(*value, Value::Entity(entity) if entity == first)
        };
        let mut check = |rows: Range<usize>| {
            strays.extend(rows.filter(|&row| {
                let member = self.members.get(usize::from(self.held[row]));
                self.held[row] != BLIND && values[row].as_entity() != member.map(|it| it.entity)
            }));
        };
        let count = self.held.len().min(values.len());
        let groups =
            (self.held[..count].as_chunks::<GROUP>().0.iter()).zip(values.as_chunks::<GROUP>().0);
        for (group, (held, values)) in groups.enumerate() {
            if !(0..GROUP).all(|row| is_usual(held[row], &values[row])) {
                check(group * GROUP..(group + 1) * GROUP);
            }
        }
        check(count / GROUP * GROUP..count);
    }

    /// Writes a troop's distances to its targets from one slot's block on, up to a block with a body
    /// that must really look, and gives that one's slot.
    #[inline(never)]
    pub fn look(
        &self,
        troop: &Troop,
        sense: Sense,
        distances: &mut [f32],
        from: usize,
    ) -> Option<usize> {
        // With one member, it is compiled without the loop over them.
        match self.next[..] {
            [only] => look(&[only], troop, sense, distances, from),
            ref members => look(members, troop, sense, distances, from),
        }
    }

    /// The rest of the readings: the targets' positions, and the distances to points.
    #[inline(never)]
    pub fn write_readings(&self, wiring: &Wiring, crowd: &mut Crowd, troops: &[Troop]) {
        let (sensed, points) = wiring.watches.split_at(wiring.senses());
        if let Some(reading) = sensed.first().and_then(|watch| watch.position) {
            let values = crowd.points_mut(reading);
            for (index, member) in (0..).zip(&self.members) {
                let point = Value::Point(member.position.into());
                let rows = self.held.iter().zip(&mut *values);
                rows.filter(|row| *row.0 == index)
                    .for_each(|row| *row.1 = point);
            }
        }
        for (var, reading) in points.iter().filter_map(|it| Some((it.var, it.distance?))) {
            let (values, distances) = crowd.held_with(var, reading);
            for troop in troops {
                troop.for_each(|row, position, _| {
                    if let Some(point) = point_in(values[row]) {
                        distances[row] = (point - position).length();
                    }
                });
            }
        }
    }
}

#[inline(always)]
fn look(
    members: &[Member],
    troop: &Troop,
    sense: Sense,
    distances: &mut [f32],
    from: usize,
) -> Option<usize> {
    let (range, limit) = (sense.figures.range, sense.limit());
    let [beyond, limit] = [(range * range).next_up(), limit * limit].map(Numbers::splat);
    troop.try_blocks(
        from,
        #[inline(always)]
        |rows, poses| {
            // The squared distance to what each holds, and the nearest member in range if there is one.
            let (mut own, mut nearest, mut least) = (Numbers::NEG_ONE, poses.held, beyond);
            for (index, member) in (0_u8..).zip(members) {
                let squared = (poses.position - Vectors::splat(member.position)).length_squared();
                let index = Numbers::splat(index.into());
                own = Numbers::select(poses.held.cmpeq(index), squared, own);
                nearest = Numbers::select(squared.cmplt(least), index, nearest);
                least = least.min(squared);
            }
            let stray = first_stray(own.cmple(limit) & nearest.cmpeq(poses.held), rows.len());
            if stray.is_none() {
                let (lengths, has_target) = (roots(own), own.cmpge(Numbers::ZERO).bitmask());
                for (lane, &row) in rows.iter().enumerate() {
                    if has_target & 1 << lane != 0
                        && let Some(distance) = distances.get_mut(row as usize)
                    {
                        *distance = lengths[lane];
                    }
                }
            }
            stray
        },
    )
}
