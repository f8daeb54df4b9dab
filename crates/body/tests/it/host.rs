//! A host with boxes for walls and floors, rays, paths round the boxes, and a few animations.

use glam::Vec3;
use mobmind::{AgentId, Brain, Crowd, Squads, Value, What};
use mobmind_body::{
    Answer, Bodies, Body, Pose, Query, Question, Settings, Space, Target, Targets, Trouble,
};

pub const PLAYER: u64 = 1;
pub const RADIUS: f32 = 10.0;
pub const STEP: f32 = 1.0 / 60.0;

/// How far walls reach along an axis that does not matter.
const FAR: f32 = 1e4;

pub fn at(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, y, 0.0)
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, within: f32) {
    assert!(
        (found - expected).abs() <= within,
        "{found} is not within {within} of {expected}"
    );
}

#[derive(Clone, Default)]
pub struct Level {
    pub walls: Vec<(Vec3, Vec3)>,
    /// `Unknown` for a level without paths, and `Later` while its map is not ready.
    pub paths: Answer,
    pub rays: usize,
}

#[derive(Clone)]
pub struct World {
    pub crowd: Crowd,
    pub bodies: Bodies,
    pub targets: Targets,
    pub level: Level,
    pub space: Space,
    pub time: f32,
    /// Entries, cues and animations, each with its time.
    pub log: Vec<(f32, String)>,
    pub troubles: Vec<Trouble>,
    /// The first agent.
    pub me: AgentId,
    /// Only `me` is stepped.
    pub is_alone: bool,
    squads: Squads,
}

impl World {
    pub fn empty(space: Space, brain: &str) -> Self {
        let brain = Brain::from_toml(brain).unwrap_or_else(|faults| panic!("{faults}"));
        Self {
            crowd: Crowd::new(&brain),
            bodies: Bodies::new(),
            targets: Targets::new(),
            level: Level::default(),
            space,
            time: 0.0,
            is_alone: false,
            log: Vec::new(),
            troubles: Vec::new(),
            me: AgentId::from_bits(0),
            squads: Squads::new(),
        }
    }

    /// With one enemy at the origin.
    pub fn new(space: Space, brain: &str) -> Self {
        let mut world = Self::empty(space, brain);
        world.me = world.spawn(Vec3::ZERO);
        world
    }

    /// The enemy takes these steps, and then enters `won` or `lost`. Side-on and in 3D, it stands on a floor.
    pub fn doing(space: Space, steps: &str) -> Self {
        let brain = format!(
            "senses.player = {{ group = 'player' }}
            vars.spot = {{ type = 'point' }}
            [state.ready]
            go = [{{ to = 'busy', after = 0 }}]
            [state.busy]
            steps = [{steps}]
            go = [{{ to = 'lost', failed = true }}, {{ to = 'won', done = true }}]
            [state.won]
            [state.lost]"
        );
        let mut world = Self::new(space, &brain);
        if matches!(space, Space::SideOnYUp | Space::Walking3d) {
            world.wall(at(-FAR, -50.0), at(FAR, -RADIUS));
        }
        world
    }

    pub fn spawn(&mut self, position: Vec3) -> AgentId {
        let agent = self.crowd.spawn().unwrap();
        let body = Body::new(
            1000 + agent.row() as u64,
            Settings::new(self.space, RADIUS),
            position.into(),
        )
        .unwrap();
        self.bodies.insert(&self.crowd, agent, body).unwrap();
        agent
    }

    pub fn wall(&mut self, low: Vec3, high: Vec3) {
        self.level.walls.push((low.with_z(-FAR), high.with_z(FAR)));
    }

    pub fn put(&mut self, entity: u64, position: Vec3) {
        self.targets
            .place(entity, Target::at(position.into()))
            .unwrap();
        self.targets.join(entity, "player").unwrap();
    }

    pub fn body(&mut self) -> &mut Body {
        self.bodies.get_mut(self.me).unwrap()
    }

    pub fn position(&self) -> Vec3 {
        self.bodies.get(self.me).unwrap().position().into()
    }

    pub fn facing(&self) -> Vec3 {
        self.bodies.get(self.me).unwrap().facing().into()
    }

    pub fn velocity(&self) -> Vec3 {
        self.bodies.get(self.me).unwrap().motion().velocity.into()
    }

    pub fn get(&self, var: &str) -> Value {
        self.crowd.get(self.me, var).unwrap()
    }

    pub fn set(&mut self, var: &str, point: Vec3) {
        self.crowd
            .set(self.me, var, Value::Point(point.into()))
            .unwrap();
    }

    pub fn is_in(&self, state: &str) -> bool {
        self.crowd.agent(self.me).unwrap().is_in(state)
    }

    pub fn times(&self, what: &str) -> Vec<f32> {
        self.log
            .iter()
            .filter(|line| line.1 == what)
            .map(|line| line.0)
            .collect()
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds / STEP).round() as u32).for_each(|_| self.step(STEP));
    }

    /// The seconds until a state is active.
    #[track_caller]
    pub fn until(&mut self, state: &str) -> f32 {
        let start = self.time;
        while !self.is_in(state) {
            assert!(
                self.time < start + 30.0,
                "never in {state}: at {}, {:?}",
                self.position(),
                self.troubles
            );
            self.step(STEP);
        }
        self.time - start
    }

    pub fn step(&mut self, seconds: f32) {
        self.advance(seconds);
        let brain = self.crowd.brain();
        for entry in self.crowd.log() {
            match entry.what {
                What::Enter(state) => self
                    .log
                    .push((self.time, brain.state_info(state).unwrap().name().into())),
                What::Cue(cue) => self
                    .log
                    .push((self.time, format!("emit {}", brain.cue_name(cue)))),
                _ => {}
            }
        }
        for animation in self
            .bodies
            .iter()
            .filter_map(|(_, body)| body.motion().animation)
            .filter(|it| it.starts)
        {
            self.log
                .push((self.time, format!("play {}", animation.name)));
        }
        self.troubles
            .extend(self.bodies.notices().iter().map(|notice| notice.trouble));
        self.crowd.clear_log();
    }

    /// A step without the notes, which allocate.
    pub fn advance(&mut self, seconds: f32) {
        let Self {
            crowd,
            bodies,
            targets,
            level,
            ..
        } = self;
        let mut queries = match self.is_alone {
            true => bodies
                .sense_agent(crowd, targets, self.me, seconds)
                .unwrap(),
            false => bodies.sense(crowd, targets, seconds).unwrap(),
        };
        while !queries.is_empty() {
            queries.iter_mut().for_each(|query| level.answer(query));
            queries = bodies.next_queries(crowd, targets);
        }
        match self.is_alone {
            true => crowd.step_agent(self.me, seconds).unwrap(),
            false => crowd.step(seconds).unwrap(),
        }
        if crowd.brain().uses_squad() {
            self.squads.update(seconds, &mut [&mut *crowd]).unwrap();
        }
        let mut queries = bodies.act(crowd, targets);
        while !queries.is_empty() {
            queries.iter_mut().for_each(|query| level.answer(query));
            queries = bodies.next_queries(crowd, targets);
        }
        for (_, body) in bodies.iter_mut() {
            let motion = body.motion();
            assert!(Vec3::from(motion.facing).is_normalized(), "{motion:?}");
            assert!(
                Vec3::from(motion.velocity).is_finite() && Vec3::from(motion.position).is_finite(),
                "{motion:?}"
            );
            if seconds > 0.0 {
                body.set_pose(level.slide(
                    body.position().into(),
                    motion.position.into(),
                    motion.velocity.into(),
                ))
                .unwrap();
            }
        }
        self.time += seconds;
    }
}

impl Level {
    pub fn answer(&mut self, query: &mut Query) {
        let (from, to) = (query.from.into(), query.to.into());
        query.answer = match query.question {
            Question::Sight(_) => {
                self.rays += 1;
                (!self.is_blocked(from, to, 0.0)).into()
            }
            Question::Wall | Question::Floor => self.is_blocked(from, to, 0.0).into(),
            Question::Path(_) | Question::Reach if self.paths != Answer::Yes => self.paths,
            Question::Path(_) => self
                .next_corner(from, to)
                .map(|corner| query.point = corner.into())
                .is_some()
                .into(),
            Question::Reach => self.next_corner(from, to).is_some().into(),
            Question::Animation(name) => {
                query.seconds = match name.as_str() {
                    "run" => 0.0,
                    "tree" => f32::INFINITY,
                    _ => 0.5,
                };
                (name.as_str() != "missing").into()
            }
            _ => Answer::Unknown,
        };
    }

    fn is_blocked(&self, from: Vec3, to: Vec3, margin: f32) -> bool {
        self.walls.iter().any(|&(low, high)| {
            let (one, other) = (
                (low - margin - from) / (to - from),
                (high + margin - from) / (to - from),
            );
            one.min(other).max_element().max(0.0) <= one.max(other).min_element().min(1.0)
        })
    }

    /// The first corner of the shortest way round the walls, at the height or depth of `from`.
    fn next_corner(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let is_open = |one, other| !self.is_blocked(one, other, RADIUS * 0.99);
        if is_open(from, to) {
            return Some(to);
        }
        let corners = self.walls.iter().flat_map(|&(low, high)| {
            let (low, high) = (low - RADIUS * 1.2, high + RADIUS * 1.2);
            let corner = |x, far: Vec3| {
                if high.z < FAR {
                    Vec3::new(x, from.y, far.z)
                } else {
                    at(x, far.y)
                }
            };
            [
                corner(low.x, low),
                corner(low.x, high),
                corner(high.x, low),
                corner(high.x, high),
            ]
        });
        let mut nodes = Vec::from_iter(
            corners
                .map(|corner| (corner, f32::INFINITY))
                .chain([(to, 0.0)]),
        );
        let through = |nodes: &[(Vec3, f32)], from: Vec3| {
            let ways = nodes.iter().filter(|node| {
                node.1.is_finite() && node.0.distance(from) > 0.5 && is_open(from, node.0)
            });
            ways.map(|node| (node.0, node.1 + node.0.distance(from)))
                .min_by(|one, other| one.1.total_cmp(&other.1))
        };
        for index in (0..4).flat_map(|_| 0..4 * self.walls.len()) {
            nodes[index].1 = through(&nodes, nodes[index].0).map_or(f32::INFINITY, |way| way.1);
        }
        through(&nodes, from).map(|way| way.0)
    }

    /// Moves a box along each axis in turn, up to the walls.
    fn slide(&self, mut position: Vec3, goal: Vec3, mut velocity: Vec3) -> Pose {
        let mut on_floor = false;
        for axis in [0, 2, 1] {
            let mut end = goal[axis];
            for &(low, high) in &self.walls {
                let (low, high) = (low - RADIUS, high + RADIUS);
                if (0..3).all(|other| {
                    other == axis || position[other] > low[other] && position[other] < high[other]
                }) {
                    if position[axis] <= low[axis] {
                        end = end.min(low[axis]);
                    } else if position[axis] >= high[axis] {
                        end = end.max(high[axis]);
                    }
                }
            }
            if end != goal[axis] {
                on_floor |= axis == 1 && end > goal[axis];
                velocity[axis] = 0.0;
            }
            position[axis] = end;
        }
        Pose::new(position.into(), velocity.into(), on_floor)
    }
}
