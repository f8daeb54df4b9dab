//! A swarm does exactly what `Bodies` do for a host that puts each body where its motion leads.

use std::collections::BTreeMap;

use fastrand::Rng;
use mobmind::{AgentId, Brain, Crowd, Value};
use mobmind_body::{Bodies, Body, FastPath, Pose, Settings, Space, Swarm, Target, Targets};

use crate::host::{PLAYER, STEP};

const STEPS: [&str; 14] = [
    "move_to(player)",
    "move_to(player, speed = 150, within = 0)",
    "move_to(player, speed = 0.00001)",
    "move_to(spot, avoid = false)",
    "move_to(spot, speed = 400, within = 30)",
    "dash(300, drag = 4, toward = player)",
    "dash(drag = 2, stop = 60)",
    "brake(6)",
    "circle(player, 50)",
    "wait(0.4s)",
    "face(player)",
    "play(swing)",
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
        let own = [(); 2].map(|()| rng.choice(STEPS).unwrap());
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

/// What the game does now and then, between steps and in the middle of one.
macro_rules! meddle {
    ($rng:ident, $seed:expr, $crowd:ident, $bodies:ident, $targets:ident, $agents:ident) => {{
        let index = $rng.usize(..$agents.len());
        let (agent, other) = ($agents[index], PLAYER + $rng.u64(..3));
        let mut place = Target::at(point($rng));
        match $rng.u16(..300) {
            0 => _ = $bodies.get_mut(agent).map(|it| it.push([90.0, 0.0, 0.0])),
            1 => _ = $bodies.get_mut(agent).map(|it| it.touch(PLAYER)),
            2 => {
                _ = $bodies
                    .get_mut(agent)
                    .map(|it| it.set_position(place.position))
            }
            3 => {
                _ = $bodies
                    .get_mut(agent)
                    .map(|it| it.leave_to_host("move_to", $rng.bool()))
            }
            4 => {
                _ = $bodies
                    .get_mut(agent)
                    .map(|it| it.set_group("player", $rng.bool().then_some("nobody")))
            }
            5 | 6 => $bodies
                .noise_among(place.position, 120.0, |it| it != agent)
                .unwrap(),
            7 => _ = $crowd.set_time_scale(agent, $rng.choice([0.0, 1.0, 1.0, 2.0]).unwrap()),
            8 | 9 => _ = $crowd.pause(agent),
            10..18 => _ = $crowd.unpause(agent),
            18 | 19 => {
                _ = $crowd.set(
                    agent,
                    "player",
                    $rng.choice([Value::None, Value::Entity(other)]).unwrap(),
                )
            }
            20..24 => _ = $crowd.set(agent, "spot", Value::Point(place.position)),
            24 => _ = $crowd.goto(agent, "s1"),
            25 => _ = $crowd.restart(agent),
            26 => _ = $crowd.despawn(agent),
            27 => _ = $bodies.remove(agent),
            28..31 => {
                $agents[index] = $crowd.spawn().unwrap();
                let entity = $agents[index].to_bits();
                $bodies
                    .insert(&$crowd, $agents[index], body($rng, $seed, entity))
                    .unwrap();
            }
            31 => $targets.remove(other),
            32 => $targets.leave(other, "player"),
            33..38 => {
                place.radius = $rng.choice([0.0, 0.0, 12.0]).unwrap();
                $targets.place(other, place).unwrap();
                $targets.join(other, "player").unwrap();
            }
            38 if $rng.bool() => _ = $crowd.reload(&brain($rng)),
            _ => {}
        }
    }};
}

/// Everything that a host can see, after each step. `$moved` lists each body's agent, pose and motion.
macro_rules! fight {
    ($seed:expr, $bodies:ident = $new:expr, $moved:expr) => {{
        let rng = &mut Rng::with_seed($seed);
        let (mut crowd, mut $bodies, mut targets) = (Crowd::new(&brain(rng)), $new, Targets::new());
        let mut agents = [(); 12].map(|()| crowd.spawn().unwrap());
        for agent in agents {
            $bodies
                .insert(&crowd, agent, body(rng, $seed, agent.to_bits()))
                .unwrap();
        }
        targets.place(PLAYER, Target::at([0.0; 3])).unwrap();
        targets.join(PLAYER, "player").unwrap();
        let (mut saved, mut seen) = (crowd.snapshot(), Vec::new());
        for step in 0..300 {
            if let Some(mut player) = targets.get(PLAYER) {
                player.position[step / 30 % 2] += rng.f32() * 3.0 - 1.0;
                targets.place(PLAYER, player).unwrap();
            }
            meddle!(rng, $seed, crowd, $bodies, targets, agents);
            let (mut seconds, mut alone) = (STEP, None);
            match rng.u8(..200) {
                0..4 => seconds = rng.choice([0.0, 1e-6, 0.1, 2.0]).unwrap(),
                4..7 => {
                    alone = rng
                        .choice(agents)
                        .filter(|&it| crowd.contains(it) && $bodies.get_mut(it).is_some())
                }
                7 => saved = crowd.snapshot(),
                8 => _ = crowd.restore(&saved),
                _ => {}
            }
            match alone {
                Some(agent) => {
                    _ = $bodies
                        .sense_agent(&mut crowd, &mut targets, agent, seconds)
                        .unwrap()
                }
                None => _ = $bodies.sense(&mut crowd, &mut targets, seconds).unwrap(),
            }
            while !$bodies.next_queries(&mut crowd, &mut targets).is_empty() {}
            match alone {
                Some(agent) => crowd.step_agent(agent, seconds).unwrap(),
                None => crowd.step(seconds).unwrap(),
            }
            if alone.is_none() {
                meddle!(rng, $seed, crowd, $bodies, targets, agents);
            }
            $bodies.act(&mut crowd, &mut targets);
            while !$bodies.next_queries(&mut crowd, &mut targets).is_empty() {}
            let moved = $moved(&crowd, alone);
            let log = Vec::from_iter(crowd.log().map(|entry| (entry.agent, entry.what)));
            let bodies = Vec::from_iter($bodies.clone().iter_mut().map(|(_, it)| it.to_bytes()));
            seen.push(format!("{moved:?}"));
            seen.push(format!("{log:?} {:?}", $bodies.notices()));
            seen.push(format!("{:?}", values(&crowd)));
            seen.push(format!("{bodies:?}"));
            crowd.clear_log();
        }
        seen
    }};
}

fn values(crowd: &Crowd) -> Vec<Value> {
    let vars = |agent| (crowd.brain().vars()).map(move |var| crowd.get(agent, var.id()).unwrap());
    crowd.agents().flat_map(vars).collect()
}

#[test]
fn a_swarm_does_what_bodies_do() {
    for seed in 0..24 {
        let long = fight!(
            seed,
            bodies = Bodies::new(),
            |crowd: &Crowd, alone: Option<AgentId>| {
                let moved = bodies.iter_mut().map(|(agent, body)| {
                    let motion = body.motion();
                    if alone.is_none_or(|alone| alone == agent) {
                        let pose = Pose::new(motion.position, motion.velocity, true);
                        body.set_pose(pose).unwrap();
                    }
                    (agent, (body.position(), body.facing()), motion)
                });
                Vec::from_iter(moved.filter(|it| crowd.contains(it.0)))
            }
        );
        let short = fight!(
            seed,
            swarm = [Swarm::new, Swarm::without_paths][seed as usize / 4 % 2](),
            |crowd: &Crowd, _| {
                let mut poses = BTreeMap::new();
                swarm.for_each_pose(|row, at, way| assert_eq!(poses.insert(row, (at, way)), None));
                assert_eq!(poses.len(), swarm.count());
                let moved = crowd.agents().filter_map(|agent| {
                    let pose = swarm.pose(agent)?;
                    assert_eq!(poses[&agent.row()], pose);
                    Some((agent, pose, swarm.motion(agent).unwrap()))
                });
                Vec::from_iter(moved)
            }
        );
        for (line, (short, long)) in short.iter().zip(&long).enumerate() {
            assert_eq!(short, long, "seed {seed}, step {}", line / 4);
        }
    }
    assert!(
        FastPath::Cruise.runs() > 3_000,
        "{}",
        FastPath::Cruise.runs()
    );
}
