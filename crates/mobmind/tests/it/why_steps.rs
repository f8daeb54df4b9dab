//! "Why not" for gates, choosers, steps and tokens.

use crate::probe::{brain, scenario};

/// All that the last line prints.
#[track_caller]
fn answer(text: &str, lines: &str) -> String {
    let trace = scenario(lines).trace(&brain(text)).unwrap();
    let answer = trace.rsplit_once(" why ").unwrap().1;
    answer
        .lines()
        .map(str::trim)
        .collect::<Vec<_>>()
        .join(" | ")
}

const WOLF: &str = "vars = { distance = 500 }
    tasks = { approach = {} }
    [state]
    go = [{ to = 'sleep', on = 'night' }]
    [state.fight]
    choose = 'first'
    [state.fight.taunt]
    once = true
    steps = 'wait(0.5s)'
    [state.fight.bite]
    when = 'distance < 100'
    cooldown = '1s'
    steps = [{ run = 'approach()', limit = '2s' }, 'until(distance < 5)']
    [state.fight.prowl]
    steps = 'wait(0.5s)'
    [state.sleep]
    go = [{ to = 'bite', on = 'poke' }, { to = 'taunt', after = 1 }]";

#[test]
fn a_chooser_says_why_it_passes_a_child_over() {
    let to_prowl = "set distance 9; step 31; fail approach; step 7";
    for (lines, expected) in [
        ("why taunt", "fight chooses fight.taunt: nothing stops it"),
        (
            "why prowl",
            "fight chooses fight.prowl: `fight.taunt` is picked instead",
        ),
        (
            "why bite",
            "fight chooses fight.bite: `fight.bite` needs distance < 100: 500 < 100",
        ),
        (
            "step 7; why prowl",
            "fight chooses fight.prowl: `fight.taunt` has to end first; `wait(0.5s)` has 0.4s left",
        ),
        (
            "step 60; why taunt",
            "fight chooses fight.taunt: `fight.taunt` is entered only once, and has been",
        ),
        (
            &format!("{to_prowl}; why bite"),
            "fight chooses fight.bite: `fight.bite` cools down for 0.9s more; `fight.bite` has failed in this round; \
             `fight.prowl` has to end first; `wait(0.5s)` has 0.4s left",
        ),
        (
            "send night; why prowl",
            "fight chooses fight.prowl: `fight` is not active",
        ),
    ] {
        let answer = answer(WOLF, lines);
        assert_eq!(answer.split(" | ").nth(1), Some(expected), "{lines}");
    }
}

#[test]
fn scores_weights_chance_and_runs_are_given() {
    let text = |order: &str, a: &str, b: &str| {
        format!(
            "[state]\nchoose = {order}\n[state.a]\n{a}\nsteps = 'wait(0s)'\n[state.b]\n{b}\nsteps = 'wait(0s)'"
        )
    };
    for (text, lines, expected) in [
        (
            text("'best'", "score = 2", "score = 5"),
            "why a",
            "`b` is picked, with a score of 5 to 2",
        ),
        (
            text("'random'", "weight = '1 - 1'", ""),
            "why a",
            "the weight or score of `a`, 1 - 1, is 0",
        ),
        (
            text("'first'", "chance = 0.001", ""),
            "why a",
            "its chance of 0.001 fails this time",
        ),
    ] {
        let answer = answer(&text, lines);
        assert_eq!(
            answer,
            format!("nothing leads to `a` right now | (root) chooses a: {expected}")
        );
    }
    let text = "[state.c]\nchoose = 'random'\nmax_run = 1\na = { steps = 'wait(1s)' }\nb = { weight = 0.001 }";
    assert!(
        answer(text, "step; reenter c; why a").ends_with("`c.a` has had its max_run of 1 in a row")
    );
}

#[test]
fn a_transition_tells_of_every_part_of_a_shut_gate() {
    assert_eq!(
        answer(WOLF, "goto bite; send night; step 6; why send poke"),
        "nothing would take the event `poke` right now | sleep -> fight.bite: \
         `fight.bite` cools down for 0.9s more; `fight.bite` needs distance < 100: 500 < 100"
    );
    assert!(answer(WOLF, "step; send night; why taunt").ends_with(
        "sleep -> fight.taunt: 1s still to wait; `fight.taunt` is entered only once, and has been"
    ));
}

#[test]
fn an_active_state_tells_what_its_steps_wait_for() {
    assert_eq!(
        answer(WOLF, "goto bite; step 30; why fight"),
        "`fight` is active already | fight.bite: `approach()` has waited 0.5s for the game's answer; `limit 2s` has 1.5s left"
    );
    assert_eq!(
        answer(WOLF, "goto bite; finish approach; why bite"),
        "`fight.bite` is active already | fight.bite: `until(distance < 5)` waits for distance < 5: 500 < 5"
    );
    let text = "tasks = { hide = {} }\n[state.a]\nsteps = 'hide()'\ngo = [{ to = 'b', failed = true }]\n[state.b]";
    assert_eq!(
        answer(text, "why b"),
        "nothing leads to `b` right now | a -> b: it waits for `a` to fail; `hide()` has just started"
    );
    assert_eq!(
        answer(text, "finish hide; why a"),
        "`a` is active already, and has succeeded"
    );
}

#[test]
fn the_holders_of_a_token_are_named() {
    let text = "vars = { near = true }\ntokens = { melee = { count = 1 } }
        [state.wait]\ngo = [{ to = 'strike', when = 'near' }]\n[state.strike]\nclaim = 'melee'";
    assert_eq!(
        answer(text, "why strike"),
        "nothing leads to `strike` right now | wait -> strike: the squad has yet to answer about the `melee` token"
    );
    assert_eq!(
        answer(text, "step 3; spawn bob; step 3; as bob; why strike").replace(" @bob", ""),
        "nothing leads to `strike` right now | wait -> strike: no `melee` token is free (held by me)"
    );
}
