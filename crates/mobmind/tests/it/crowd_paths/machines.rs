//! A machine's short cuts, which it takes only when its hooks belong to states.

use mobmind::{Brain, Control, FastPath, Machine, StateId};

use super::{reading, with_tasks};
use crate::random::{self, Dice, bits, cases};

pub const PATHS: [FastPath; 3] = [
    FastPath::NothingDue,
    FastPath::OnlyTimer,
    FastPath::DirectHooks,
];

struct Game {
    dice: Dice,
    trace: Vec<String>,
}

/// Now and then an update asks for something, which a short cut must still carry out.
fn update(state: StateId, game: &mut Game, mind: &mut Control<'_, StateId>) {
    let (brain, dice) = (mind.agent().brain().clone(), &mut game.dice);
    game.trace.push(format!(
        "update {} {} {}",
        brain.path(state),
        mind.delta(),
        mind.time()
    ));
    match dice.below(24) {
        0 => mind.switch_to(dice.state(&brain)),
        1 => mind.reenter(state),
        2 | 3 => {
            let (event, args) = dice.event(&brain);
            mind.send_with(event, &args);
        }
        4..12 => {
            let (var, value) = dice.input_for(&brain);
            mind.set(&var, value);
        }
        _ => {}
    }
}

/// Every state has an update, or only some do.
fn machine(brain: &Brain, seed: u64) -> Machine<Game, StateId> {
    let mut builder = Machine::<Game, StateId>::with_brain(brain);
    for state in brain.states() {
        let (id, enter, exit) = (
            state.id(),
            format!("enter {}", state.path()),
            format!("exit {}", state.path()),
        );
        builder = builder
            .on_enter(id, move |game, mind| {
                game.trace.push(enter.clone());
                // In a brain that loops, each request would lead to many more.
                if game.trace.len() < 300 && game.dice.one_in(16) {
                    update(id, game, mind);
                }
            })
            .on_exit(id, move |game, _| game.trace.push(exit.clone()));
        if (seed + id.index() as u64).is_multiple_of(1 + seed % 3) {
            builder = builder.on_update(id, move |game, mind| update(id, game, mind));
        }
    }
    for name in brain.cues().map(|cue| cue.name().to_owned()) {
        builder = builder.on_cue(&name.clone(), move |game, mind| {
            game.trace.push(format!("{name} {:?}", bits(mind.args())))
        });
    }
    with_tasks(builder, brain).build().unwrap()
}

fn play(seed: u64, mut machine: Machine<Game, StateId>) -> Vec<String> {
    let mut game = Game {
        dice: Dice(seed),
        trace: Vec::new(),
    };
    for _ in 0..40 {
        let (var, value) = game.dice.input_for(machine.brain());
        machine.set(&var, value).unwrap();
        let seconds = game.dice.step();
        let outcome = machine.step(&mut game, seconds);
        game.trace
            .push(format!("{outcome:?} {:?}", reading(machine.agent())));
        if outcome.is_err() {
            break;
        }
    }
    game.trace.push(machine.checksum().to_string());
    game.trace
}

#[test]
fn a_machine_calls_the_same_hooks_with_each_short_cut_on_and_off() {
    let brains = cases(60).map(|seed| (seed, random::brain(seed)));
    let brains = brains.chain(cases(40).map(|seed| (seed, random::reflexes(seed))));
    #[cfg(feature = "scxml")]
    let brains = brains.chain(cases(20).map(|seed| (seed, random::chart(seed))));
    let machines: Vec<_> = brains
        .map(|(seed, brain)| (seed, machine(&brain, seed)))
        .collect();

    let play_all = |off: &[FastPath]| {
        let before = PATHS.map(FastPath::runs);
        let plays = machines
            .iter()
            .map(|(seed, machine)| play(*seed, machine.clone()));
        let traces: Vec<_> = FastPath::without(off, || plays.collect());
        for (path, before) in PATHS.into_iter().zip(before) {
            let runs = path.runs() - before;
            let is_spared = path == FastPath::OnlyTimer && off.contains(&FastPath::NothingDue);
            let is_right = if off.contains(&path) || is_spared {
                runs == 0
            } else {
                runs > 50
            };
            assert!(is_right, "with {off:?} off, {path:?} ran {runs} times");
        }
        traces
    };
    let expected = play_all(&PATHS);
    for off in [&[], &PATHS[..1], &PATHS[1..2], &PATHS[2..]] {
        for (((seed, _), trace), expected) in machines.iter().zip(play_all(off)).zip(&expected) {
            assert_eq!(&trace, expected, "seed {seed}, with {off:?} off");
        }
    }
}
