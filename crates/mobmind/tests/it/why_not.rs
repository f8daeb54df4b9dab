use mobmind::{AgentId, Crowd, Obstacle, StateId, What, WhyNot};

use crate::design::random::RandomBrain;
use crate::probe::{brain, scenario};
use crate::random::{self, Dice};

/// The lines that `why` prints for the candidates, when it ends the scenario.
#[track_caller]
fn reasons(text: &str, lines: &str) -> Vec<String> {
    let trace = scenario(lines).trace(&brain(text)).unwrap();
    trace
        .lines()
        .filter_map(|line| line.strip_prefix("  "))
        .map(str::to_owned)
        .collect()
}

const CHARGER: &str = include_str!("../../../../brains/charger.brain.toml");

#[test]
fn the_scenario_line_prints_a_summary_and_the_failing_clause_with_its_values() {
    let trace = scenario("goto chase; set distance 213; step; why windup; why chase; why spawn")
        .trace(&brain(CHARGER));
    let expected = "1 why nothing leads to `windup` right now
  chase -> windup: distance < reach: 213 < 150
1 why `chase` is active already
1 why no transition leads to `spawn`
";
    assert!(trace.as_ref().unwrap().ends_with(expected), "{trace:?}");
}

#[test]
fn every_failing_alternative_is_listed_and_no_clause_that_holds() {
    assert_eq!(
        reasons(CHARGER, "goto dash; step 31; set distance 100; why windup"),
        [
            "chase -> windup: not running(cooldown): cooldown has 1.5s left; distance < point_blank: 100 < 16"
        ]
    );
}

#[test]
fn time_to_wait_and_inactive_owners() {
    assert_eq!(
        reasons(CHARGER, "step 6; why chase"),
        [
            "spawn -> chase: 0.3s still to wait",
            "dash -> chase: `dash` is not active"
        ]
    );
}

#[test]
fn clauses_of_every_shape_show_their_values() {
    for (when, expected) in [
        ("sees", "sees: sees is false"),
        ("!calm", "!calm: calm is true"),
        ("sees == calm", "sees == calm: false == true"),
        ("abs(x - 5) * 2 <= time", "abs(x - 5) * 2 <= time: 4 <= 0"),
        ("not (x > 1 or sees)", "not (x > 1 or sees): 3 > 1 is true"),
        (
            "in(b) or running(t)",
            "in(b): b is not active; running(t): t is not running",
        ),
    ] {
        let text = format!(
            "vars = {{ x = 3, sees = false, calm = true }}\ntimers = {{ t = 1 }}
            [state.a]\ngo = [{{ to = 'b', when = '{when}' }}]\n[state.b]"
        );
        assert_eq!(reasons(&text, "why b"), [format!("a -> b: {expected}")]);
    }
}

const KNIGHT: &str = "vars = { hp = 9, stunned = false, near = false }
    events = { hit = { amount = 0 } }
    [state]
    any = [
        { to = 'dead', when = 'hp <= 0', force = true },
        { to = 'dazed', when = 'stunned' },
        { to = 'flee', when = 'hp < 3' },
    ]
    [state.fight]
    go = [{ to = 'rest', when = 'near' }, { to = 'flinch', on = 'hit', when = 'event.amount > 5' }]
    [state.fight.circle]
    go = [{ to = 'swing', when = 'near' }, { to = 'dodge', when = 'near' }]
    [state.fight.swing]
    go = [{ to = 'circle', when = 'not near', held = '1s' }]
    [state.fight.dodge]
    lock = '0.5s'
    go = [{ to = 'rest', after = '2s', when = 'hp > 10' }]
    [state.rest]
    go = [{ best = [{ to = 'fight', score = 'hp - 5' }, { to = 'flinch', score = 'hp - 8' }] }]
    [state.flinch]
    [state.dazed]
    [state.flee]
    [state.dead]
    final = true";

#[test]
fn each_kind_of_obstacle_is_put_in_words() {
    for (lines, expected) in [
        (
            "set near true; why swing",
            "fight.circle -> fight.swing: nothing stops it",
        ),
        (
            "set near true; why dodge",
            "fight.circle -> fight.dodge: fight.circle -> fight.swing (when near) wins",
        ),
        (
            "set near true; why rest",
            "fight -> rest: fight.circle -> fight.swing (when near) wins",
        ),
        (
            "set near true; set hp 1; why swing",
            "fight.circle -> fight.swing: any -> flee (when hp < 3) wins",
        ),
        (
            "set near true; pause; why swing",
            "fight.circle -> fight.swing: the agent is paused",
        ),
        (
            "set stunned true; step; set hp 1; why flee",
            "any -> flee: any -> dazed (when stunned) comes first and holds its place",
        ),
        (
            "goto dodge; step 6; set hp 1; why flee",
            "any -> flee: `fight.dodge` is locked for 0.4s more",
        ),
        (
            "goto swing; step 15; why circle",
            "fight.swing -> fight.circle: its condition must hold for 0.75s more",
        ),
        (
            "goto dodge; step 30; why rest",
            "fight.dodge -> rest: 1.5s still to wait; hp > 10: 9 > 10",
        ),
        (
            "goto rest; why flinch",
            "rest -> fight | flinch: this time it leads to `fight.circle`",
        ),
        (
            "goto rest; why circle",
            "rest -> fight | flinch: nothing stops it",
        ),
        (
            "goto rest; set hp 4; why fight",
            "rest -> fight | flinch: no target has a weight or score above zero",
        ),
        (
            "goto dead; why flee",
            "any -> flee: the agent is in a final state, and ignores everything",
        ),
        (
            "why flinch",
            "fight -> flinch: it waits for the event `hit`; event.amount > 5: that depends on the payload",
        ),
        ("why send hit 2", "fight -> flinch: event.amount > 5: 2 > 5"),
        ("why send hit 6", "fight -> flinch: nothing stops it"),
        (
            "goto rest; why hit",
            "fight -> flinch: `fight` is not active",
        ),
    ] {
        let reasons = reasons(KNIGHT, lines);
        assert!(
            reasons.iter().any(|reason| reason == expected),
            "{lines}: {reasons:#?}"
        );
    }
}

#[test]
fn a_return_is_a_way_to_a_suspended_state() {
    let text = "[state]\nany = [{ to = 'dazed', on = 'stun', suspend = true }]
        [state.idle]\n[state.search]\n[state.dazed]\ngo = [{ return = true, after = '1s' }]";
    assert_eq!(
        reasons(text, "goto search; send stun; why search"),
        ["dazed -> (return): 1s still to wait"]
    );
}

#[test]
fn the_answer_is_data_too_and_a_typo_is_an_error() {
    let mut crowd = Crowd::new(&brain(CHARGER));
    let id = crowd.spawn().unwrap();
    let agent = crowd.agent(id).unwrap();
    let answer = agent.why_not("chase").unwrap();
    assert!(matches!(
        answer.candidates()[0].obstacles(),
        [Obstacle::Waiting { seconds: 0.4, .. }]
    ));
    assert_eq!(
        agent.why_not("chace").unwrap_err().to_string(),
        "there is no state named `chace`; did you mean `chase`?"
    );
    assert!(agent.why_not_event("boo", &[]).is_err());
}

#[track_caller]
fn answer(text: &str, lines: &str) -> String {
    let trace = scenario(lines).trace(&brain(text)).unwrap();
    trace.split_once(" why ").unwrap().1.to_owned()
}

#[test]
fn a_waiting_instant_transition_comes_before_the_event() {
    let text = "vars = { hp = 5 }
        [state.alive]
        go = [{ to = 'dead', when = 'hp <= 0', instant = true }, { to = 'hurt', on = 'hit' }]
        [state.hurt]
        [state.dead]
        go = [{ to = 'alive', on = 'heal', do = 'hp = 5' }]";
    assert_eq!(
        answer(text, "set hp 0; why send hit"),
        "nothing would take the event `hit` right now
  alive -> hurt: alive -> dead (when hp <= 0, instant) wins\n"
    );
    assert_eq!(
        answer(text, "set hp 0; why send heal"),
        "the event `heal` would be taken\n  dead -> alive: nothing stops it\n"
    );
}

#[test]
fn what_falls_due_in_the_next_step_counts() {
    let text = "vars = { y = 0 }
        [state.a]
        go = [{ to = 'c', after = '1s' }, { to = 'b', when = 'y > 0' }]
        [state.b]
        [state.c]
        go = [{ to = 'd', when = 'y > 1', instant = true }]
        [state.d]";
    assert_eq!(
        answer(text, "step 59; set y 1; why b"),
        "nothing leads to `b` right now\n  a -> b: a -> c (after 1s) wins\n"
    );
    assert_eq!(
        answer(text, "step 59; set y 2; why c"),
        "nothing stops `c`: as things stand, the next step enters it, and leaves it again at once
  a -> c: nothing stops it\n"
    );
    assert_eq!(
        reasons(text, "step 59; set y 2; why d"),
        ["c -> d: nothing stops it"]
    );
    let expiring = "[state.a]\ngo = [{ to = 'b', when = 'time < 0.01' }]\n[state.b]";
    assert_eq!(
        reasons(expiring, "why b"),
        ["a -> b: time < 0.01: 0.016666668 < 0.01"]
    );
}

#[test]
fn a_hold_of_no_time_is_no_obstacle() {
    let text = "vars = { seen = true, hurt = false }
        [state.a]
        go = [{ to = 'c', when = 'hurt' }, { to = 'b', when = 'seen', held = '0s' }]
        [state.b]
        [state.c]";
    assert_eq!(reasons(text, "why b"), ["a -> b: nothing stops it"]);
    assert_eq!(
        reasons(text, "set hurt true; why b"),
        ["a -> b: a -> c (when hurt) wins"]
    );
}

const DUELIST: &str = "[vars]
    weapon = { one_of = ['sword', 'pistol'] }
    foe = { type = 'entity' }
    rage = 1
    [events]
    attack = { power = 0 }
    [buffers]
    attack = '0.3s'
    [state]
    any = [{ to = 'flee', when = 'rage < 0' }]
    [state.idle]
    tags = 'calm'
    go = [
        { to = 'aim', when = 'weapon == pistol and foe != none and foe.distance < 9 and not has_tag(calm)' },
        { to = 'dodge', on = 'shot', chance = 0.001 },
        { on = 'go', max_run = 1, pick = [{ to = 'cut' }, { to = 'kick', weight = 0.001 }, { to = 'aim', when = 'rage > 5' }, { to = 'dodge', weight = 'rage - 1' }] },
    ]
    [state.cut]
    lock = true
    go = [{ to = 'kick', on = 'attack', after = '1s', when = 'event.power > 3' }]
    [state.kick]
    [state.aim]
    [state.dodge]
    [state.flee]";

#[test]
fn typed_values_chance_options_buffers_and_locks_are_put_in_words() {
    let pick = "idle -> cut | kick | aim | dodge: it waits for the event `go`";
    for (lines, expected) in [
        (
            "why aim",
            "idle -> aim: weapon == pistol: sword == pistol; foe != none: none != none; foe.distance < 9: inf < 9, and foe is none; not has_tag(calm): idle has the tag calm",
        ),
        (
            "why send shot",
            "idle -> dodge: its chance of 0.001 fails this time",
        ),
        (
            "why aim",
            &format!("{pick}; rage > 5: 1 > 5; this time it leads to `cut`"),
        ),
        (
            "why dodge",
            &format!(
                "{pick}; the weight or score of `dodge`, rage - 1, is 0; this time it leads to `cut`"
            ),
        ),
        (
            "send go; goto idle; why cut",
            &format!(
                "{pick}; `cut` has had its max_run of 1 in a row; this time it leads to `kick`"
            ),
        ),
        (
            "goto cut; set rage -1; why flee",
            "any -> flee: `cut` is locked until it leaves by itself",
        ),
        (
            "goto cut; send attack 2; step 6; why kick",
            "cut -> kick: the event `attack` has come, and is kept for 0.2s more; 0.9s still to wait; event.power > 3: 2 > 3",
        ),
        (
            "goto cut; step 50; send attack 5; step 9; why kick",
            "cut -> kick: nothing stops it",
        ),
    ] {
        let reasons = reasons(DUELIST, lines);
        assert!(
            reasons.iter().any(|reason| reason == expected),
            "{lines}: {reasons:#?}"
        );
    }
    let answer = answer(DUELIST, "why send attack");
    assert!(answer.starts_with(
        "nothing would take the event `attack` right now, so it would be kept for 0.3s"
    ));
}

/// Holds every answer about an agent against the call that it speaks of, and makes that call.
/// Says how many candidates were ready.
fn check_against_the_next_call(
    crowd: &mut Crowd,
    id: AgentId,
    event: Option<&str>,
    seconds: f64,
) -> usize {
    let brain = crowd.brain().clone();
    let agent = crowd.agent(id).unwrap();
    let answers: Vec<(Option<StateId>, WhyNot)> = match event {
        Some(event) => Vec::from_iter(agent.why_not_event(event, &[]).map(|it| (None, it))),
        None => (brain.states().map(|state| state.id()))
            .filter(|&state| !agent.is_in(state))
            .map(|state| (Some(state), agent.why_not(state).unwrap()))
            .collect(),
    };
    crowd.clear_log();
    // A chain that is cut off is foretold like any other.
    let _cut_off = match event {
        Some(event) => crowd.send(id, event),
        None => crowd.step(seconds),
    };
    let log: Vec<What> = crowd.log().map(|entry| entry.what).collect();
    let is_taken = |transition| log.contains(&What::Transition(transition));

    let mut ready = 0;
    for (state, answer) in answers {
        let context = || format!("{answer}\n{log:?}\n{}", brain.sources().next().unwrap().1);
        for candidate in answer.candidates() {
            let would_be_taken = match candidate.obstacles() {
                [
                    Obstacle::Event { .. } | Obstacle::Buffered { .. } | Obstacle::Paused,
                    ..,
                ] => false,
                all => matches!(all, [] | [.., Obstacle::Elsewhere { .. }]),
            };
            let taken = is_taken(candidate.transition());
            assert_eq!(would_be_taken, taken, "{}", context());
            match candidate.obstacles() {
                [Obstacle::Beaten { by, .. }] => assert!(is_taken(*by), "{}", context()),
                [Obstacle::Dropped] => panic!("no reason is given: {}", context()),
                _ => {}
            }
        }
        let is_ready = answer
            .candidates()
            .iter()
            .any(|it| it.obstacles().is_empty());
        let happens = state.map_or(is_ready, |state| {
            log.contains(&What::Enter(state)) || log.contains(&What::Return(state))
        });
        let is_promised = ["nothing stops", "the event"].map(|it| answer.summary().starts_with(it));
        assert_eq!(is_promised.contains(&true), happens, "{}", context());
        if let Some(own) = answer.remarks().last().filter(|it| {
            state.is_some_and(|state| it.subject().ends_with(&format!(" {}", brain.path(state))))
        }) {
            assert_eq!(own.obstacles().is_empty(), happens, "{}", context());
            assert!(
                !own.obstacles().contains(&Obstacle::Dropped),
                "{}",
                context()
            );
        }
        assert!(happens || !is_ready, "{}", context());
        ready += usize::from(is_ready);
    }
    ready
}

#[test]
fn on_tangled_brains_the_answers_agree_with_the_next_call() {
    let mut ready = 0;
    for seed in random::cases(300) {
        let mut random = RandomBrain::new(seed);
        let mut crowd = Crowd::new(&brain(&random.tangled(seed % 2 == 1)));
        let Ok(id) = crowd.spawn() else { continue };
        for turn in 0..12 {
            random.stir(&mut crowd, id);
            ready += check_against_the_next_call(
                &mut crowd,
                id,
                (turn % 2 == 1).then_some("e"),
                1.0 / 60.0,
            );
        }
    }
    assert!(ready > 500, "{ready}");
}

#[test]
fn on_brains_with_every_feature_the_answers_agree_with_the_next_call() {
    let mut ready = 0;
    for seed in random::cases(120) {
        let (mut dice, mut crowd) = (Dice(seed), Crowd::new(&random::brain(seed)));
        let Ok(id) = crowd.spawn() else { continue };
        let seconds = dice.pick(&[0.05, 0.013, 0.2]);
        let _cut_off = crowd.step(seconds);
        for _ in 0..30 {
            let (var, value) = dice.input();
            crowd.set(id, var, value).unwrap();
            match dice.below(16) {
                0 => crowd.pause(id).unwrap(),
                1..8 => crowd.unpause(id).unwrap(),
                8 => crowd
                    .set_time_scale(id, dice.pick(&[0.0, 0.5, 1.0, 3.0]))
                    .unwrap(),
                _ => {}
            }
            let event = dice.one_in(4).then(|| dice.pick(&random::EVENTS));
            ready += check_against_the_next_call(&mut crowd, id, event, seconds);
        }
    }
    assert!(ready > 500, "{ready}");
}
