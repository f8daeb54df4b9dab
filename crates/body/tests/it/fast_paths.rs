//! Seeded random fights go exactly the same with each short cut off.

use fastrand::Rng;
use mobmind::Value;
use mobmind_body::{Answer, FastPath, Space};

use crate::host::{PLAYER, RADIUS, STEP, World, at};

const STEPS: [&str; 14] = [
    "move_to(player)",
    "move_to(player, speed = 150, within = 0)",
    "move_to(spot, avoid = false)",
    "move_to(spot, facing = player)",
    "move_to(other, within = 30)",
    "dash(300, drag = 4, toward = player)",
    "dash(drag = 2, stop = 60)",
    "brake(6)",
    "circle(player, 50)",
    "wait(0.1s)",
    "face(player)",
    "play('swing')",
    "play('run')",
    "spot = player.position",
];

const CONDITIONS: [&str; 6] = [
    "player.distance < 60",
    "player.distance > 200",
    "player == none",
    "player.angle > 90",
    "other.distance < 40 or player.dx < -50",
    "player.visible and body.speed > 100",
];

fn brain(rng: &mut Rng) -> String {
    let mut text = String::from(
        "senses.player = { group = 'player', range = 250, lose = 300, memory = '0.2s' }
        vars.spot = { type = 'point' }\n",
    );
    // Without the other variable, readings are written for all bodies together.
    let is_simple = rng.bool();
    let (steps, conditions) = match is_simple {
        true => (
            STEPS.iter().filter(|it| !it.contains("other")).collect(),
            &CONDITIONS[..3],
        ),
        false => (Vec::from_iter(&STEPS), &CONDITIONS[..]),
    };
    if !is_simple {
        text += "vars.other = { type = 'entity' }\nstate.s0.enter = 'other = player'\n";
    }
    for state in 0..3 {
        let (own, next) = (
            [(); 3].map(|()| rng.choice(&steps).unwrap()),
            (state + 1) % 3,
        );
        let when = rng.choice(conditions).unwrap();
        text += &format!(
            "state.s{state}.steps = {own:?}
            state.s{state}.go = [
                {{ to = 's{next}', after = '0.3s', when = '{when}' }},
                {{ to = 's{next}', after = '1s' }},
            ]\n"
        )
        .replace("\\'", "'");
    }
    text
}

/// Everything that a host can see, after each step.
fn fight(seed: u64) -> Vec<String> {
    let rng = &mut Rng::with_seed(seed);
    let spaces = [
        Space::TopDown,
        Space::SideOnYUp,
        Space::Walking3d,
        Space::Flying3d,
    ];
    let mut world = World::new(rng.choice(spaces).unwrap(), &brain(rng));
    let agents = [world.me, world.spawn(at(100.0, 0.0))];
    world.wall(at(-1e4, -50.0), at(1e4, -RADIUS));
    world.wall(at(150.0, -RADIUS), at(160.0, 30.0));
    world.level.paths = rng
        .choice([Answer::Unknown, Answer::Unknown, Answer::Yes])
        .unwrap();
    let (mut player, mut seen) = (at(60.0, 0.0), Vec::new());
    for _ in 0..150 {
        player.x += rng.f32() * 4.0 - 1.0;
        world.put(PLAYER, player);
        let agent = rng.choice(agents).unwrap();
        let body = world.bodies.get_mut(agent).unwrap();
        match rng.u8(..120) {
            0 => body.push([200.0, 50.0, 0.0]).unwrap(),
            1 => body.touch(PLAYER),
            2 => body.hear([0.0; 3]).unwrap(),
            3 => body.leave_to_host("move_to", rng.bool()),
            4 => body.set_group("player", rng.bool().then_some("nobody")),
            5 => world
                .crowd
                .set_time_scale(agent, rng.u8(..3).into())
                .unwrap(),
            6 => world.crowd.pause(agent).unwrap(),
            13..20 => world.crowd.unpause(agent).unwrap(),
            7 => world.crowd.set(agent, "player", Value::None).unwrap(),
            8 => world.targets.remove(PLAYER),
            9 => world.put(PLAYER + 1, at(20.0, 0.0)),
            10 | 11 => world.targets.remove(PLAYER + 1),
            12 => player.x = rng.f32() * 800.0 - 400.0,
            _ => {}
        }
        world.step(*rng.choice(&[STEP, STEP, STEP, STEP, 0.1, 0.0]).unwrap());
        for (agent, body) in world.bodies.iter() {
            let vars = world.crowd.brain().vars();
            let values = Vec::from_iter(vars.map(|var| world.crowd.get(agent, var.id())));
            seen.push(format!(
                "{values:?} {:?} {:?}",
                body.motion(),
                body.to_bytes()
            ));
        }
    }
    seen.push(format!("{:?} {:?}", world.log, world.troubles));
    seen
}

#[test]
fn a_short_cut_changes_nothing() {
    for seed in 0..60 {
        let short = fight(seed);
        for path in [FastPath::Glance, FastPath::Course] {
            let runs = path.runs();
            let long = path.without(|| fight(seed));
            assert_eq!(path.runs(), runs);
            for (step, (short, long)) in short.iter().zip(&long).enumerate() {
                assert_eq!(short, long, "seed {seed}, line {step}, without {path:?}");
            }
        }
    }
    assert!(FastPath::Glance.runs() > 5_000 && FastPath::Course.runs() > 5_000);
}
