//! A swarm moves its own bodies, and seeded random fights go exactly the same if none cruises.

use std::collections::BTreeMap;

use fastrand::Rng;
use mobmind::{AgentId, Brain, Crowd, Value, What};
use mobmind_body::{Body, FastPath, Motion, Notice, Pose, Settings, Space, Swarm, Target, Targets};

use crate::host::{Level, PLAYER, STEP, assert_near};

const STEPS: [&str; 17] = [
    "move_to(player)",
    "move_to(player, speed = 150, within = 0)",
    "move_to(player, speed = 0.00001)",
    "move_to(spot, avoid = false)",
    "move_to(spot, speed = 400, within = 30)",
    "dash(300, drag = 4, toward = player)",
    "dash(drag = 2, stop = 60)",
    "brake(6)",
    "circle(player, 50)",
    "circle(player, 150)",
    "wait(0.4s)",
    "face(player)",
    "play(swing)",
    "play(swing, wait = false)",
    "play(run, speed = 1.5)",
    "spot = player.position",
    "spot = if(player == none, spot, player.position)",
];

const CONDITIONS: [&str; 5] = [
    "player.distance < 60",
    "player.distance > 200",
    "player == none",
    "spot.distance < 40",
    "spot.distance > 100 and player.distance > 100",
];

fn brain(rng: &mut Rng) -> Brain {
    let figures = [
        "",
        ", range = 150",
        ", range = 150, lose = 220, memory = '0.2s'",
    ];
    let mut text = format!(
        "senses.player = {{ group = 'player'{} }}
        vars.spot = {{ type = 'point' }}\n",
        rng.choice(figures).unwrap()
    );
    let noise = rng.choice(["", "{ on = 'noise', to = 's0' },"]).unwrap();
    for state in 0..3 {
        let own = [(); 3].map(|()| rng.choice(STEPS).unwrap());
        let (next, when) = ((state + 1) % 3, rng.choice(CONDITIONS).unwrap());
        if rng.u8(..5) > 0 {
            text += &format!("state.s{state}.steps = {own:?}\n");
        }
        text += &format!(
            "state.s{state}.go = [
                {{ to = 's{next}', after = '0.3s', when = '{when}' }},
                {{ to = 's{next}', after = '1.5s' }},
                {noise}
            ]\n"
        );
    }
    Brain::from_toml(&text).unwrap_or_else(|faults| panic!("{faults}"))
}

fn point(rng: &mut Rng) -> [f32; 3] {
    [400.0, 200.0, 40.0].map(|size| (rng.f32() - 0.5) * size)
}

/// Most of a fight's bodies are of one space.
fn body(rng: &mut Rng, seed: u64, entity: u64) -> Body {
    let spaces = [
        Space::TopDown,
        Space::SideOnYUp,
        Space::Walking3d,
        Space::Flying3d,
    ];
    let space = (seed as usize + usize::from(rng.u8(..10) == 0)) % spaces.len();
    let mut settings = Settings::new(spaces[space], 4.0 + rng.f32() * 10.0);
    settings.gravity = rng.choice([0.0, 0.0, 0.0, 1.0]).unwrap();
    settings.turn_rate = rng.choice([90.0, 720.0, f32::INFINITY]).unwrap();
    Body::new(entity, settings, point(rng)).unwrap()
}

struct Fight {
    seed: u64,
    rng: Rng,
    crowd: Crowd,
    swarm: Swarm,
    targets: Targets,
    agents: Vec<AgentId>,
}

/// Everything that a host can see.
#[derive(Debug, PartialEq)]
struct Seen {
    motions: Vec<Option<Motion>>,
    poses: BTreeMap<usize, ([f32; 3], [f32; 3])>,
    values: Vec<Value>,
    log: Vec<(AgentId, What)>,
    notices: Vec<Notice>,
    saves: Vec<Vec<u8>>,
}

impl Fight {
    fn new(seed: u64, brain: &Brain, swarm: Swarm) -> Self {
        let mut fight = Self {
            seed,
            rng: Rng::with_seed(seed),
            crowd: Crowd::new(brain),
            swarm,
            targets: Targets::new(),
            agents: Vec::new(),
        };
        fight.enrol(PLAYER, Target::at([0.0; 3]));
        fight
    }

    fn enrol(&mut self, entity: u64, target: Target) {
        self.targets.place(entity, target).unwrap();
        self.targets.join(entity, "player").unwrap();
    }

    fn spawn(&mut self, body: Body) -> AgentId {
        let agent = self.crowd.spawn().unwrap();
        self.swarm.insert(&self.crowd, agent, body).unwrap();
        self.agents.push(agent);
        agent
    }

    fn spawn_any(&mut self) {
        let body = body(&mut self.rng, self.seed, 100 + self.agents.len() as u64);
        self.spawn(body);
    }

    /// `between` comes after the crowd's step.
    fn step(&mut self, seconds: f32, alone: Option<AgentId>, between: fn(&mut Self)) {
        let Self {
            crowd,
            swarm,
            targets,
            ..
        } = self;
        crowd.clear_log();
        match alone {
            Some(agent) => _ = swarm.sense_agent(crowd, targets, agent, seconds).unwrap(),
            None => _ = swarm.sense(crowd, targets, seconds).unwrap(),
        }
        while !swarm.next_queries(crowd, targets).is_empty() {}
        match alone {
            Some(agent) => crowd.step_agent(agent, seconds).unwrap(),
            None => crowd.step(seconds).unwrap(),
        }
        let mut poses = 0;
        self.swarm.for_each_pose(|_, _, _| poses += 1);
        assert_eq!(poses, self.swarm.count());
        between(self);
        let mut queries = self.swarm.act(&mut self.crowd, &mut self.targets);
        while !queries.is_empty() {
            queries
                .iter_mut()
                .for_each(|it| Level::default().answer(it));
            queries = self.swarm.next_queries(&mut self.crowd, &mut self.targets);
        }
    }

    /// What a game does now and then.
    fn meddle(&mut self) {
        let Self {
            rng,
            crowd,
            swarm,
            targets,
            ..
        } = self;
        let index = rng.usize(..self.agents.len());
        let (agent, other) = (self.agents[index], PLAYER + rng.u64(..3));
        let mut place = Target::at(point(rng));
        place.radius = rng.choice([0.0, 0.0, 12.0]).unwrap();
        let mut tell = |tell: &dyn Fn(&mut Body)| swarm.get_mut(agent).into_iter().for_each(tell);
        let flag = rng.bool();
        match rng.u16(..300) {
            0 => tell(&|it| it.push([90.0, 0.0, 0.0]).unwrap()),
            1 => tell(&|it| it.touch(PLAYER)),
            2 => tell(&|it| it.set_position(place.position).unwrap()),
            3 => tell(&|it| it.leave_to_host("move_to", flag)),
            4 => tell(&|it| it.set_group("player", flag.then_some("nobody"))),
            55 => tell(&|it| {
                it.set_pose(Pose::new(it.position(), place.position, flag))
                    .unwrap()
            }),
            5 => tell(&Body::end_animation),
            6 | 54 => swarm
                .noise_among(place.position, 120.0, |it| it != agent)
                .unwrap(),
            7 => _ = crowd.set_time_scale(agent, rng.choice([0.0, 1.0, 1.0, 2.0]).unwrap()),
            8 | 9 => _ = crowd.pause(agent),
            10..18 => _ = crowd.unpause(agent),
            18 => _ = crowd.set(agent, "player", Value::None),
            19 => _ = crowd.set(agent, "player", Value::Entity(other)),
            20..24 => _ = crowd.set(agent, "spot", Value::Point(place.position)),
            24 => _ = crowd.goto(agent, "s1"),
            25 => _ = crowd.restart(agent),
            26 => _ = crowd.despawn(agent),
            27 => _ = swarm.remove(agent),
            28..31 => self.spawn_any(),
            31 => targets.remove(other),
            32 => targets.leave(other, "player"),
            33..38 => self.enrol(other, place),
            38 if flag => _ = crowd.reload(&brain(rng)),
            // A body is in the group that it senses.
            39 if flag => self.enrol(100 + index as u64, place),
            40 if flag => (10..20).for_each(|entity| self.enrol(entity, place)),
            41..50 => (10..20).for_each(|entity| targets.remove(entity)),
            50..54 => {
                place.position = targets.get(PLAYER).unwrap_or(place).position;
                place.radius *= 10.0;
                self.enrol(PLAYER, place);
            }
            _ => {}
        }
    }

    fn seen(&self) -> Seen {
        let Self { crowd, swarm, .. } = self;
        let mut poses = BTreeMap::new();
        swarm.for_each_pose(|row, at, way| assert_eq!(poses.insert(row, (at, way)), None));
        for (agent, pose) in crowd.agents().filter_map(|it| Some((it, swarm.pose(it)?))) {
            assert_eq!(poses[&agent.row()], pose);
        }
        let values = |agent| (crowd.brain().vars()).flat_map(move |var| crowd.get(agent, var.id()));
        Seen {
            motions: crowd.agents().map(|agent| swarm.motion(agent)).collect(),
            poses,
            values: crowd.agents().flat_map(values).collect(),
            log: crowd.log().map(|entry| (entry.agent, entry.what)).collect(),
            notices: swarm.notices().to_vec(),
            // Of a copy, since asking for a body ends its cruise.
            saves: (swarm.clone().iter_mut().map(|(_, it)| it.to_bytes())).collect(),
        }
    }
}

fn fight(seed: u64, swarm: Swarm) -> Vec<Seen> {
    let mut fight = Fight::new(seed, &brain(&mut Rng::with_seed(seed)), swarm);
    (0..10).for_each(|_| fight.spawn_any());
    let mut saved = fight.crowd.snapshot();
    let steps = (0..250).map(|step| {
        if let Some(mut player) = fight.targets.get(PLAYER) {
            player.position[step / 30 % 2] += fight.rng.f32() * 3.0 - 1.0;
            fight.targets.place(PLAYER, player).unwrap();
        }
        fight.meddle();
        let agent = fight.agents[fight.rng.usize(..fight.agents.len())];
        let (mut seconds, mut alone) = (STEP, None);
        match fight.rng.u8(..200) {
            0..6 => seconds = fight.rng.choice([0.0, 1e-6, 0.02, 0.1, 2.0]).unwrap(),
            6..9 if fight.crowd.contains(agent) => alone = fight.swarm.pose(agent).map(|_| agent),
            9 => saved = fight.crowd.snapshot(),
            10 => _ = fight.crowd.restore(&saved),
            _ => {}
        }
        fight.step(seconds, alone, Fight::meddle);
        fight.seen()
    });
    steps.collect()
}

#[test]
fn cruising_changes_nothing() {
    for seed in 0..48 {
        let swarm = [Swarm::new, Swarm::without_paths][seed as usize / 4 % 2]();
        let (short, runs) = (fight(seed, swarm), FastPath::Cruise.runs());
        let long = FastPath::Cruise.without(|| fight(seed, Swarm::new()));
        assert_eq!(FastPath::Cruise.runs(), runs);
        for (step, (short, long)) in short.iter().zip(&long).enumerate() {
            assert_eq!(short, long, "seed {seed}, step {step}");
        }
    }
    assert!(FastPath::Cruise.runs() > 3_000);
}

fn chargers(count: u16) -> Fight {
    let text = include_str!("../../../../brains/whole/charger.brain.toml");
    let mut fight = Fight::new(0, &Brain::from_toml(text).unwrap(), Swarm::new());
    for index in 0..count {
        let position = [300.0 + f32::from(index), 0.0, 0.0];
        let settings = Settings::new(Space::TopDown, 10.0);
        fight.spawn(Body::new(100 + u64::from(index), settings, position).unwrap());
    }
    fight
}

#[test]
fn a_charger_walks_with_no_pose_from_the_host_and_cruises_between_its_tasks() {
    let (mut fight, runs) = (chargers(1), FastPath::Cruise.runs());
    (0..144).for_each(|_| fight.step(STEP, None, |_| ()));
    // It sets out after 0.4 s, and walks at 40 for the other two, in four moves.
    let (position, facing) = fight.swarm.pose(fight.agents[0]).unwrap();
    assert_near(position[0], 220.0, 1.0);
    assert_eq!(facing, [-1.0, 0.0, 0.0]);
    assert!((5..=6).contains(&(FastPath::Cruise.runs() - runs)));
}

#[test]
fn a_steady_step_allocates_nothing() {
    let mut fight = chargers(40);
    let mut run = || (0..600).for_each(|_| fight.step(STEP, None, |_| ()));
    (0..2).for_each(|_| run());
    assert_eq!(allocation_counter::measure(run).count_total, 0);
}

#[test]
fn a_pose_counts_though_paused_steps_have_come_between() {
    let brain =
        "state.a.steps = ['dash(200)']\nstate.a.go = [{ to = 'a', when = 'body.speed > 999' }]";
    let mut fight = Fight::new(0, &Brain::from_toml(brain).unwrap(), Swarm::new());
    let agent = fight.spawn(Body::new(100, Settings::new(Space::TopDown, 10.0), [0.0; 3]).unwrap());
    fight.crowd.set_time_scale(agent, 2.0).unwrap();
    fight.crowd.pause(agent).unwrap();
    let mut speed_after = |velocities: &[f32]| {
        for &velocity in velocities {
            fight.step(STEP, None, |_| ());
            let pose = Pose::new([0.0; 3], [velocity, 0.0, 0.0], true);
            fight.swarm.get_mut(agent).unwrap().set_pose(pose).unwrap();
        }
        fight.step(STEP, Some(agent), |_| ());
        fight.crowd.get(agent, "body.speed").unwrap()
    };
    speed_after(&[]);
    assert_eq!(speed_after(&[]), Value::Number(200.0));
    // The second is of a step in which it stood still, and says nothing of its speed.
    assert_eq!(speed_after(&[60.0, 0.0]), Value::Number(30.0));
}
