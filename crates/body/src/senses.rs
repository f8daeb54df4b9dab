//! Noticing, keeping and losing targets. A look has two halves, with the host's rays between them.

use mobmind::{Agent, Brain, ParamId, Symbol, Value, VarId};
use serde::{Deserialize, Serialize};

use crate::INSTANT;
use crate::Vec3;
use crate::body::{Body, MAX_CONTACTS, Memory};
use crate::error::vector;
use crate::nearest::{FIRST, Member, Rank, nearest};
use crate::query::{Answer, Query, Question};
use crate::settings::angle_between;
use crate::targets::{Group, Targets};
use crate::wiring::{Sense, Watch, Wiring};

/// Each look tries this many of the nearest members, and one of the rest in turn.
const NEAREST_RAYS: usize = 2;

/// Bodies that overlap go on touching until they are this many times as far apart.
const PARTING: f32 = 1.1;

/// What a body knows of the place in one variable.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Track {
    #[serde(with = "crate::save::symbol")]
    pub name: Symbol,
    /// In place of the sense's own.
    #[serde(with = "crate::save::optional_symbol")]
    pub group: Option<Symbol>,
    pub entity: Option<u64>,
    /// Where the entity is, or was last seen.
    pub position: Option<Vec3>,
    /// What a variable for points held at the last look.
    #[serde(skip)]
    point: Option<Vec3>,
    /// For how long a sense has not perceived its entity.
    pub lost_for: Option<f32>,
    pub is_visible: bool,
    /// The time until the next look; `None` before the first.
    pub look_in: Option<f32>,
    /// How far the rays have come among the members that are not the nearest.
    turn: Rank,
    #[serde(skip)]
    look: Look,
    /// What its variable held at the last look, if the agent had been spawned.
    #[serde(skip)]
    pub stored: Option<Option<u64>>,
}

/// What the first half of a look leaves for the second.
#[derive(Clone, Debug, Default)]
struct Look {
    /// The target is still in range, if it may be hidden.
    is_kept: bool,
    /// The best member that is known to be perceived.
    found: Option<Rank>,
}

impl Track {
    pub fn new(name: Symbol) -> Self {
        Self {
            name,
            group: None,
            entity: None,
            position: None,
            point: None,
            lost_for: None,
            is_visible: false,
            look_in: None,
            turn: FIRST,
            look: Look::default(),
            stored: None,
        }
    }

    pub fn place(&self) -> Option<Vec3> {
        self.position.or(self.point)
    }

    /// All that a plain sense's look changes, if it keeps its entity.
    #[inline(always)]
    pub fn keep(&mut self, entity: u64, position: Vec3) {
        (self.position, self.is_visible) = (Some(position), true);
        (self.look_in, self.stored) = (Some(0.0), Some(Some(entity)));
    }

    fn hold(&mut self, entity: Option<u64>, targets: &Targets) {
        self.position = entity.and_then(|entity| targets.position(entity));
        self.entity = entity.filter(|_| self.position.is_some());
        (self.lost_for, self.is_visible) = (None, false);
    }

    /// Advances the time to the next look, and tells whether it has come.
    fn is_due(&mut self, every: f32, seconds: f32, stagger: f32) -> bool {
        let left = self.look_in.map(|left| left.min(every) - seconds);
        self.look_in = Some(match left {
            None => every * stagger,
            Some(left) if left <= INSTANT => (left + every).max(0.0),
            Some(left) => left,
        });
        left.is_none_or(|left| left <= INSTANT)
    }
}

/// `None` for a point that is out of bounds, too.
#[inline(always)]
pub(crate) fn point_in(value: Value) -> Option<Vec3> {
    vector(value.as_point()?, "point").ok()
}

/// Whose variables and params a look goes by.
#[derive(Clone, Copy)]
pub(crate) enum Mind<'a> {
    Living(Agent<'a>),
    Unborn(&'a Brain, &'a dyn Fn(ParamId) -> Option<Value>),
}

impl Mind<'_> {
    pub fn param(self, param: ParamId) -> Option<Value> {
        match self {
            Self::Living(agent) => agent.param(param).ok(),
            Self::Unborn(_, value) => value(param),
        }
    }

    #[inline(always)]
    pub fn get(self, var: VarId) -> Value {
        let value = match self {
            Self::Living(agent) => agent.get(var),
            Self::Unborn(brain, _) => brain.var_info(var).map(|var| var.start()),
        };
        value.unwrap_or(Value::None)
    }
}

/// A body as it looks round.
struct Eyes {
    entity: u64,
    position: Vec3,
    facing: Vec3,
    up: Vec3,
    height: f32,
}

impl Eyes {
    fn of(memory: &Memory) -> Self {
        let Memory {
            entity,
            position,
            facing,
            settings,
            ..
        } = *memory;
        Self {
            entity,
            position,
            facing,
            up: settings.space.up(),
            height: settings.eyes,
        }
    }

    fn faces(&self, place: Vec3, cone: f32) -> bool {
        cone >= 360.0
            || angle_between(self.facing, place - self.position).to_degrees() <= cone / 2.0 + 1e-3
    }

    fn ray(&self, track: usize, entity: Option<u64>, to: Vec3, targets: &Targets) -> Query {
        let aim = entity
            .and_then(|entity| targets.get(entity))
            .map_or(self.height, |target| target.height);
        let (from, to) = (self.position + self.up * self.height, to + self.up * aim);
        Query {
            track,
            ..Query::new(Question::Sight(entity), self.entity, from, to)
        }
    }
}

impl Body {
    /// Gives it a track for each of the brain's watches, in their order.
    pub(crate) fn fit(&mut self, wiring: &Wiring) {
        self.agenda.stamp = None;
        let old = std::mem::take(&mut self.memory.tracks);
        let track = |watch: &Watch| {
            old.iter()
                .find(|track| track.name == watch.name)
                .cloned()
                .unwrap_or_else(|| Track::new(watch.name))
        };
        self.memory.tracks = wiring.watches.iter().map(track).collect();
        // So that the step in which a whole wave sets out is no slower than it must be.
        self.agenda.tasks.clear();
        self.agenda.tasks.reserve_exact(1);
        if wiring.feels {
            self.memory.contacts.reserve(MAX_CONTACTS);
            self.memory.touching.reserve(MAX_CONTACTS);
        }
    }

    /// Feels, and begins the step's look.
    pub(crate) fn look_round(
        &mut self,
        wiring: &Wiring,
        agent: Agent<'_>,
        targets: &Targets,
        queries: &mut Vec<Query>,
    ) {
        let (mind, asked) = (Mind::Living(agent), queries.len());
        self.feel(wiring, mind, targets);
        self.look(wiring, mind, targets, Some(self.frame.seconds), queries);
        for query in &mut queries[asked..] {
            query.agent = Some(agent.id());
        }
    }

    /// Works out which contacts have begun, from the host's reports and from overlapping radii.
    fn feel(&mut self, wiring: &Wiring, mind: Mind<'_>, targets: &Targets) {
        if !wiring.feels {
            self.frame.new_contacts = 0;
            return self.memory.touching.clear();
        }
        for index in 0..wiring.senses() {
            let sense = wiring.sense(index, self.memory.tracks[index].group, mind);
            let is_wanted = wiring.touch.is_some() || sense.figures.touch;
            let Some(group) = is_wanted
                .then(|| targets.group(sense.group))
                .flatten()
                .filter(|group| group.largest_radius > 0.0)
            else {
                continue;
            };
            let (position, radius) = (self.memory.position, self.memory.settings.radius);
            let reach = (radius + group.largest_radius) * PARTING;
            let mut after = FIRST;
            for _ in 0..=MAX_CONTACTS {
                let overlaps = |member: &Member| {
                    let other = targets
                        .get(member.entity)
                        .map_or(0.0, |target| target.radius);
                    let slack = if self.memory.contacts.contains(&member.entity) {
                        PARTING
                    } else {
                        1.0
                    };
                    other > 0.0 && position.distance(member.position) <= (radius + other) * slack
                };
                let Some((rank, _)) = nearest(
                    &group.tree,
                    position,
                    after,
                    (reach * reach, u64::MAX),
                    overlaps,
                ) else {
                    break;
                };
                self.touch(rank.1);
                after = rank;
            }
        }
        let Memory {
            contacts, touching, ..
        } = &mut self.memory;
        contacts.retain(|entity| touching.contains(entity));
        touching.retain(|entity| !contacts.contains(entity));
        self.frame.new_contacts = touching.len();
        contacts.append(touching);
    }

    /// The first half of a look. `seconds` is `None` for one out of turn, which leaves the senses' clocks alone.
    pub(crate) fn look(
        &mut self,
        wiring: &Wiring,
        mind: Mind<'_>,
        targets: &Targets,
        seconds: Option<f32>,
        queries: &mut Vec<Query>,
    ) {
        let eyes = Eyes::of(&self.memory);
        let Memory {
            tracks,
            contacts,
            stagger,
            ..
        } = &mut self.memory;
        let touched = &contacts[contacts.len().saturating_sub(self.frame.new_contacts)..];
        let (sensed, others) = tracks.split_at_mut(wiring.senses());
        for (watch, track) in wiring.watches[sensed.len()..].iter().zip(others) {
            track.notice_copy(mind.get(watch.var), sensed);
        }
        for (index, (watch, track)) in wiring.watches.iter().zip(tracks).enumerate() {
            let value = mind.get(watch.var);
            let mut cast = |entity, to| queries.push(eyes.ray(index, entity, to, targets));
            if index >= wiring.senses() {
                track.follow(value, targets);
                if let Some(position) = track.place().filter(|_| watch.visible.is_some()) {
                    cast(track.entity, position);
                }
                continue;
            }
            let sense = wiring.sense(index, track.group, mind);
            track.stored = matches!(mind, Mind::Living(_)).then(|| value.as_entity());
            let mut is_due =
                seconds.is_none_or(|seconds| track.is_due(sense.figures.every, seconds, *stagger));
            if value.as_entity() != track.entity {
                // The brain or the game has assigned it, so it counts as just seen.
                track.hold(value.as_entity(), targets);
                is_due = true;
            }
            let is_member = |entity: &&u64| {
                targets
                    .group(sense.group)
                    .is_some_and(|group| group.entities.contains(entity))
            };
            if sense.figures.touch
                && let Some(&entity) = touched.iter().find(is_member)
            {
                track.hold(Some(entity), targets);
                is_due = true;
            }
            track.search(&eyes, sense, targets, is_due, &mut cast);
        }
        self.frame.ahead = None;
        if wiring.wall_ahead.is_some() || wiring.floor_ahead.is_some() {
            self.probe(self.memory.facing, queries);
        }
    }

    /// Asks for a wall and a floor a quarter of a radius beyond its edge, along a way.
    pub(crate) fn probe(&mut self, way: Vec3, queries: &mut Vec<Query>) {
        let Memory {
            entity,
            position,
            settings,
            ..
        } = self.memory;
        let up = settings.space.up();
        let knee = position + up * (settings.radius - settings.feet);
        let ahead = knee + way * settings.radius * 1.25;
        queries.push(Query::new(Question::Wall, entity, knee, ahead));
        if settings.falls() {
            queries.push(Query::new(
                Question::Floor,
                entity,
                ahead,
                ahead - up * settings.radius * 2.5,
            ));
        }
        (self.frame.ahead, self.frame.probed) = (Some((false, true)), way);
    }

    pub(crate) fn take_ray(&mut self, query: &Query, targets: &Targets) {
        match (query.question, &mut self.frame.ahead) {
            (Question::Wall, Some((wall, _))) => *wall = query.answer == Answer::Yes,
            (Question::Floor, Some((_, floor))) => *floor = query.answer != Answer::No,
            (Question::Sight(entity), _) => {
                let Some(track) = self.memory.tracks.get_mut(query.track) else {
                    return;
                };
                let is_clear = query.answer != Answer::No;
                if entity == track.entity {
                    track.is_visible = is_clear;
                }
                if let Some((entity, position)) = entity
                    .zip(entity.and_then(|entity| targets.position(entity)))
                    .filter(|_| is_clear)
                {
                    let rank = (self.memory.position.distance_squared(position), entity);
                    if track.look.found.is_none_or(|found| rank < found) {
                        track.look.found = Some(rank);
                    }
                }
            }
            _ => {}
        }
    }

    /// The second half of a look.
    pub(crate) fn perceive(
        &mut self,
        wiring: &Wiring,
        mind: Mind<'_>,
        targets: &Targets,
        seconds: f32,
    ) {
        let Memory { tracks, leg, .. } = &mut self.memory;
        for (index, track) in tracks[..wiring.senses()].iter_mut().enumerate() {
            let figures = wiring.sense(index, None, mind).figures;
            let held = track.entity;
            if let Some((_, entity)) = track.look.found {
                track.hold(Some(entity), targets);
                track.is_visible = true;
            } else if track.look.is_kept && (track.is_visible || figures.touch) {
                track.position = held.and_then(|entity| targets.position(entity));
                track.lost_for = None;
            } else if held.is_some() {
                let lost_for = track.lost_for.map_or(0.0, |lost_for| lost_for + seconds);
                track.lost_for = Some(lost_for);
                if lost_for + INSTANT >= figures.memory {
                    track.hold(None, targets);
                    if let Some(leg) = leg.as_mut().filter(|leg| leg.follows == held) {
                        leg.has_lost = true;
                    }
                }
            }
        }
    }
}

impl Track {
    /// What the brain has copied from a sense since the last look may be gone already.
    pub fn notice_copy(&mut self, value: Value, sensed: &[Self]) {
        if sensed.iter().any(|sense| sense.entity == value.as_entity()) {
            self.entity = value.as_entity();
        }
    }

    /// For a variable that is no sense. An entity that it has located and is now gone stays its
    /// `entity`, without a position.
    pub fn follow(&mut self, value: Value, targets: &Targets) {
        let was_located = self
            .entity
            .filter(|&entity| Some(entity) == value.as_entity());
        self.hold(value.as_entity(), targets);
        self.entity = self.entity.or(was_located);
        self.point = point_in(value);
    }

    /// Checks the target by range and cone, and looks for a nearer one. What needs a ray is cast.
    fn search(
        &mut self,
        eyes: &Eyes,
        sense: Sense,
        targets: &Targets,
        is_due: bool,
        cast: &mut impl FnMut(Option<u64>, Vec3),
    ) {
        let (figures, group) = (sense.figures, targets.group(sense.group));
        self.look = Look::default();
        let mut before = (figures.range * figures.range, u64::MAX);
        match self.entity.map(|entity| (entity, targets.position(entity))) {
            Some((entity, Some(position))) => {
                let rank = (eyes.position.distance_squared(position), entity);
                // One that has been lost must come within `range` again.
                let limit = match self.lost_for {
                    None => sense.limit(),
                    Some(_) => figures.range,
                };
                self.look.is_kept = rank.0 <= limit * limit
                    && group.is_some_and(|group| group.entities.contains(&entity));
                let is_faced = self.look.is_kept && eyes.faces(position, figures.cone);
                self.is_visible = is_faced && (self.is_visible || !figures.sight);
                if is_faced && figures.sight && is_due {
                    cast(Some(entity), position);
                }
                if self.is_visible && rank < before {
                    before = rank;
                }
            }
            Some(_) => self.hold(None, targets),
            None => {}
        }
        // The one member is the one that it holds, as with a single player.
        let has_others = |group: &&Group| group.tree.len() > usize::from(self.look.is_kept);
        let Some(group) = group
            .filter(|_| is_due && !figures.touch)
            .filter(has_others)
        else {
            return;
        };
        let held = self.entity;
        let next = |after| {
            let accepts = |member: &Member| {
                member.entity != eyes.entity
                    && Some(member.entity) != held
                    && eyes.faces(member.position, figures.cone)
            };
            nearest(&group.tree, eyes.position, after, before, accepts)
        };
        if !figures.sight {
            self.look.found = next(FIRST).map(|(rank, _)| rank);
            return;
        }
        let mut after = FIRST;
        for _ in 0..NEAREST_RAYS {
            let Some((rank, position)) = next(after) else {
                return;
            };
            cast(Some(rank.1), position);
            after = rank;
        }
        // The member that had the last turn may have moved since, and must not have the next too.
        let last = targets.position(self.turn.1).filter(|_| self.turn != FIRST);
        let last = last.map_or(FIRST, |position| {
            (eyes.position.distance_squared(position), self.turn.1)
        });
        let further = next(if last > after { last } else { after });
        self.turn = further.map_or(FIRST, |(rank, _)| rank);
        if let Some((rank, position)) = further {
            cast(Some(rank.1), position);
        }
    }
}
