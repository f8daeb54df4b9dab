//! The one plain sense of bodies that cruise, and their readings. A body stays away for as long as
//! a look would leave it the target that it has, or none.

use mobmind::{Crowd, SenseFigures, Value};

use crate::Vec3;
use crate::body::{Body, Memory};
use crate::nearest::Rank;
use crate::senses::point_in;
use crate::targets::{Target, Targets};
use crate::wiring::Wiring;

/// Every body measures its distance to every member, so a larger group is left to the long way.
const MOST_MEMBERS: usize = 8;

/// In place of a member: it has no target.
const NOBODY: u8 = u8::MAX - 1;

/// In place of a member: it is at home or paused.
const BLIND: u8 = u8::MAX;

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

/// Where each member is when the bodies act. NaN if it is gone, or has another size.
pub(super) struct Goals([Vec3; MOST_MEMBERS]);

impl Goals {
    #[inline(always)]
    pub fn of(&self, member: u8) -> Vec3 {
        self.0[usize::from(member) % MOST_MEMBERS]
    }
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

    pub fn goals(&self, targets: &Targets) -> Goals {
        Goals(std::array::from_fn(|index| {
            let target = self.members.get(index).and_then(|member| {
                (targets.get(member.entity)).filter(|target| target.radius == member.radius)
            });
            target.map_or(Vec3::NAN, |target| target.position.into())
        }))
    }

    /// `None` if it looks for others, remembers one that it has lost, or is a member itself.
    pub fn depart(&mut self, row: usize, memory: &Memory) -> Option<()> {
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
        Some(())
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

    /// Writes the distances to the targets, and lists the rows that must really look.
    #[inline(never)]
    pub fn look(
        &self,
        wiring: &Wiring,
        crowd: &mut Crowd,
        positions: &[Vec3],
        strays: &mut Vec<usize>,
    ) {
        let (Some(Some(sense)), Some(watch)) = (wiring.fixed.first(), wiring.watches.first())
        else {
            return;
        };
        let (values, distances) = match watch.distance {
            Some(reading) => crowd.held_with(watch.var, reading),
            None => (crowd.held(watch.var), &mut [][..]),
        };
        let rows = Rows {
            held: &self.held,
            positions,
            values,
        };
        // With one member, it is compiled without the search.
        match self.next[..] {
            [only] => rows.look(&[only], sense.figures, distances, strays),
            ref members => rows.look(members, sense.figures, distances, strays),
        }
    }

    /// The rest of the readings: the targets' positions, and the distances to points.
    #[inline(never)]
    pub fn write_readings(&self, wiring: &Wiring, crowd: &mut Crowd, positions: &[Vec3]) {
        let (sensed, points) = wiring.watches.split_at(wiring.senses());
        if let Some(reading) = sensed.first().and_then(|watch| watch.position) {
            let values = crowd.points_mut(reading);
            for (index, member) in (0..).zip(&self.members) {
                let point = Value::Point(member.position.into());
                let rows = self.held.iter().zip(&mut *values);
                rows.filter(|row| *row.0 == index).for_each(|row| *row.1 = point);
            }
        }
        for (var, reading) in points.iter().filter_map(|it| Some((it.var, it.distance?))) {
            let (values, distances) = crowd.held_with(var, reading);
            let rows = (self.held.iter().zip(positions)).zip(values.iter().zip(distances));
            for ((&held, &position), (&value, distance)) in rows {
                if let Some(point) = point_in(value).filter(|_| held != BLIND) {
                    *distance = (point - position).length();
                }
            }
        }
    }
}

/// What each body holds, where it is, and what is in its sense's variable.
struct Rows<'a> {
    held: &'a [u8],
    positions: &'a [Vec3],
    values: &'a [Value],
}

impl Rows<'_> {
    #[inline(always)]
    fn look(&self, members: &[Member], figures: SenseFigures, distances: &mut [f32], strays: &mut Vec<usize>) {
        let (range, limit) = (figures.range, figures.lose.max(figures.range));
        let has_nearer = |position: Vec3, rank: Rank| {
            members.iter().any(|other| {
                let squared = position.distance_squared(other.position);
                squared <= range * range && (squared, other.entity) < rank
            })
        };
        let rows = self.held.iter().zip(self.positions).zip(self.values);
        let mut rows = rows.enumerate();
        while let Some((stray, _)) = rows.find(|&(row, ((&held, &position), value))| {
            let Some(member) = members.get(usize::from(held)) else {
                return held == NOBODY && (*value != Value::None || has_nearer(position, (f32::INFINITY, 0)));
            };
            let squared = position.distance_squared(member.position);
            let is_kept = matches!(*value, Value::Entity(entity) if entity == member.entity)
                && squared <= limit * limit
                && (members.len() == 1 || !has_nearer(position, (squared, member.entity)));
            if is_kept && let Some(distance) = distances.get_mut(row) {
                *distance = squared.sqrt();
            }
            !is_kept
        }) {
            strays.push(stray);
        }
    }
}
