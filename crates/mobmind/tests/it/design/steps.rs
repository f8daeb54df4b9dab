//! The checks on steps, gates, choosers and squads.

use super::{NONE, codes, messages};

const HEAD: &str = "vars = { x = 0 }\ntasks = { swing = {} }\n[state]\nallow = ['unused']\n";

fn chooser(order: &str, rest: &str) -> String {
    format!("{HEAD}[state.fight]\nchoose = '{order}'\n{rest}")
}

#[test]
fn a_child_that_can_neither_end_nor_leave() {
    let text = |own: &str, idle: &str| {
        chooser(
            "first",
            &format!(
                "{own}\n[state.fight.hit]\nwhen = 'x > 0'\nsteps = 'swing()'\n[state.fight.idle]\n{idle}"
            ),
        )
    };
    assert_eq!(
        messages("stall", &text("", "")),
        ["`fight.idle` can neither end nor be left, so `fight` never picks again"]
    );
    for (own, idle) in [
        ("", "steps = 'wait(1s)'\nloop = true"),
        ("", "steps = ['wait(1s)', 'patrol()']"),
        (
            "any = [{ to = 'dead', on = 'killed' }]",
            "[state.dead]\nfinal = true",
        ),
        ("go = [{ to = 'rest', done = true }]", "[state.rest]"),
        ("go = [{ to = 'hit' }]", "lock = true"),
    ] {
        assert_eq!(codes(&text(own, idle)), ["stall"], "{own} {idle}");
    }
    for (own, idle) in [
        ("", "steps = 'wait(1s)'"),
        ("", "steps = [{ run = 'patrol()', for = '2s' }]"),
        ("", "steps = 'wait(1s)'\nlock = true"),
        ("", "go = [{ to = 'hit' }]"),
        ("go = [{ to = 'hit' }]", "steps = 'patrol()'"),
        (
            "",
            "[state.fight.idle.look]\ngo = [{ to = 'over', after = 1 }]\n[state.fight.idle.over]\nfinal = true",
        ),
    ] {
        assert_eq!(codes(&text(own, idle)), NONE, "{own} {idle}");
    }
}

#[test]
fn a_lasting_lock_with_no_way_out() {
    let text = |any: &str, own: &str| {
        format!(
            "{HEAD}any = [{any}]\n[state.idle]\ngo = [{{ to = 'swing', on = 'go' }}]\n[state.swing]\nlock = true\nsteps = 'swing()'\n{own}"
        )
    };
    assert_eq!(
        messages("stall", &text("{ to = 'idle', on = 'calm' }", "")),
        ["`swing` has `lock = true`, and no way out"]
    );
    assert_eq!(
        codes(&text("{ to = 'idle', on = 'calm', force = true }", "")),
        NONE
    );
    assert_eq!(
        codes(&text("", "go = [{ to = 'idle', done = true }]")),
        NONE
    );
}

#[test]
fn a_failed_that_is_never_taken() {
    let text = |steps: &str, go: &str| {
        format!(
            "{HEAD}[state.a]\nsteps = {steps}\ngo = [{go}]\n[state.b]\n[state.c]\nhost_entered = true"
        )
    };
    let (done, failed) = ("{ to = 'b', done = true }", "{ to = 'c', failed = true }");
    assert_eq!(
        messages("shadowed", &text("'swing()'", &format!("{done}, {failed}"))),
        [
            "the transition from `a` to `c` on `failed` is never taken: the transition from `a` to `b` on `done` always wins"
        ]
    );
    let narrow = "{ to = 'b', done = true, when = 'x > 0' }";
    for go in [format!("{failed}, {done}"), format!("{narrow}, {failed}")] {
        assert_eq!(codes(&text("'swing()'", &go)), NONE, "{go}");
    }
    assert_eq!(
        messages(
            "never-true",
            &text(
                "[{ run = 'swing()', optional = true }]",
                &format!("{failed}, {done}")
            )
        ),
        ["the transition from `a` to `c` is never taken: no step of `a` can fail"]
    );
}

#[test]
fn a_child_behind_one_that_always_takes_the_turn() {
    let text = |order: &str, first: &str| {
        chooser(
            order,
            &format!("[state.fight.rest]\n{first}\n[state.fight.hit]\nsteps = 'swing()'"),
        )
    };
    assert_eq!(
        messages("unreachable", &text("first", "steps = 'wait(1s)'")),
        [
            "nothing reaches `fight.hit`: `fight.rest` comes before it, is always open and never fails"
        ]
    );
    for (order, first) in [
        ("first", "steps = 'swing()'"),
        ("first", "steps = 'wait(1s)'\ncooldown = 3"),
        ("first", "steps = 'wait(1s)'\nchance = 0.5"),
        ("each", "steps = 'wait(1s)'"),
        ("random", "steps = 'wait(1s)'"),
    ] {
        assert_eq!(codes(&text(order, first)), NONE, "{order} {first}");
    }
}

#[test]
fn gates_count_in_what_is_enabled() {
    let text = |gate: &str, go: &str| {
        format!("{HEAD}[state.a]\ngo = [{go}]\n[state.b]\n{gate}\n[state.c]")
    };
    let both = "{ to = 'b' }, { to = 'c' }";
    for gate in ["when = 'x > 0'", "cooldown = 1", "once = true"] {
        assert_eq!(codes(&text(gate, both)), NONE, "{gate}");
    }
    assert_eq!(
        messages(
            "never-true",
            &text(
                "when = 'x > 0'",
                "{ to = 'b', when = 'x < 0' }, { to = 'c' }"
            )
        ),
        [
            "the transition from `a` to `b` is never taken: the gate of `b`, `x > 0`, is shut whenever all else holds"
        ]
    );
    let ring = |gate: &str| {
        text(
            &format!("{gate}\ngo = [{{ to = 'a', when = 'x < 9' }}]"),
            "{ to = 'b' }, { to = 'c', on = 'e' }",
        )
    };
    assert_eq!(codes(&ring("when = 'x > 5'")), ["flicker"]);
    assert_eq!(codes(&ring("when = 'x > 9'")), NONE);
    assert_eq!(codes(&ring("cooldown = 1")), NONE);
}

#[test]
fn gates_and_steps_whose_conditions_can_never_hold() {
    let text = chooser(
        "first",
        "[state.fight.a]\nwhen = 'x > 2 and x < 1'\nsteps = 'swing()'
        [state.fight.b]\nsteps = ['require(x < 0 and x > 0)', { run = 'until(false)', limit = 1 }]",
    );
    assert_eq!(
        messages("never-true", &text),
        [
            "`x > 2 and x < 1` can never hold, so the gate of `fight.a` never opens",
            "`x < 0 and x > 0` can never hold in the steps of `fight.b`"
        ]
    );
}

#[test]
fn a_chooser_without_a_child_takes_its_own_transitions_and_moves_on_from_a_child_that_ends() {
    let text = chooser(
        "each",
        "go = [{ to = 'away', when = 'x > 0' }]
        any = [{ to = 'away', on = 'noise' }]
        [state.fight.end]\nlock = 1\nsteps = 'swing()'
        go = [{ to = 'away', on = 'hit' }]
        [state.away]",
    );
    assert_eq!(codes(&text), NONE);
}

#[test]
fn steps_that_take_no_time_can_loop() {
    let text = format!(
        "{HEAD}[state.a]\ngo = [{{ to = 'b', on = 'e' }}]\n[state.b]\nsteps = 'emit(tick)'\ngo = [{{ to = 'b', done = true }}]"
    );
    assert_eq!(codes(&text), ["instant-loop"]);
}

#[test]
fn steps_gates_and_squads_use_what_they_name() {
    let text = "params = { a = 1, b = 1, c = 1, d = 1, e = 1, f = 1, g = 1, h = 1, i = 1, j = 1 }
        vars = { spot = { type = 'point' } }
        shared = { alarm = 0 }
        timers = { t = 1 }
        events = { alert = { level = 0 } }
        tasks = { find = { range = 0, result = { type = 'point' } }, spare = {} }
        tokens = { melee = { count = 1 } }
        [state]
        choose = 'random'
        [state.hunt]
        when = 'a > 0 and not running(t)'
        cooldown = 'b'
        weight = 'c'
        chance = 'd'
        claim = 'melee'
        steps = ['start(t)', 'wait(e)', { repeat = 'f', limit = 'g', run = 'spot = find(h)' }, 'alarm += i', 'tell(alert, j)']";
    assert_eq!(
        messages("unused", text),
        ["nothing starts the task `spare`"]
    );
    assert_eq!(codes(text), ["unused"]);
}

#[test]
fn a_standard_task_needs_its_place_or_its_animation() {
    let warnings = |tasks: &str, step: &str| {
        let text = format!(
            "tasks = {{ {tasks} }}\nsenses.foe.group = 'player'\nstate.s.steps = [{step:?}]"
        );
        messages("missing-argument", &text)
    };
    assert_eq!(
        warnings("", "move_to(speed = 90)"),
        ["this `move_to` has no place, so it always fails"]
    );
    assert_eq!(
        warnings("", "face(none)"),
        ["this `face` has no place, so it always fails"]
    );
    assert_eq!(
        warnings("", "play()"),
        ["this `play` has no animation, so it shows nothing"]
    );
    for step in [
        "move_to(foe)",
        "circle(place = foe)",
        "play('run')",
        "dash()",
        "walk()",
    ] {
        assert_eq!(warnings("", step), NONE, "{step}");
    }
    assert_eq!(
        warnings("face = { place = { type = 'point' } }", "face()"),
        NONE
    );
}
