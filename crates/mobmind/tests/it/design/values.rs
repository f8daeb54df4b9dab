//! The checks on ints, choices, entities, chance and the rest of the typed values.

use super::{NONE, codes, messages};

const VARS: &str = "[vars]
    n = 0
    ammo = { type = 'int', value = 6 }
    weapon = { one_of = ['sword', 'pistol', 'bow'] }
    spare = { one_of = ['bow', 'sling'] }
    foe = { type = 'entity' }
    friend = { type = 'entity' }
    spot = { type = 'point' }
    [state]
    allow = ['unused']\n";

fn ring(there: &str, back: &str) -> String {
    format!(
        "{VARS}[state.a]\ntags = 'calm'\ngo = [{{ to = 'b', {there} }}]\n[state.b]\ngo = [{{ to = 'a', {back} }}]"
    )
}

fn when(condition: &str) -> String {
    ring(&format!("when = '{condition}'"), "after = 1")
}

#[test]
fn conditions_that_can_never_hold() {
    for condition in [
        "ammo > 1 and ammo < 2",
        "ammo == 0.5",
        "weapon == sword and weapon == pistol",
        "weapon != pistol and weapon != sword and weapon != bow",
        "weapon == spare and weapon != bow",
        "foe == none and friend != none and foe == friend",
        "spot == none and spot != none",
        "n % 3 < 0",
        "floor(n) > n",
        "round(n) == 0.5",
        "clamp(n, 0, 5) > 5",
        "if(foe == none, 1, 2) == 3",
        "not has_tag(calm)",
    ] {
        assert_eq!(
            codes(&when(condition)),
            ["never-true", "unreachable"],
            "{condition}"
        );
    }
    assert_eq!(
        messages("never-true", &ring("on = 'e', chance = 0", "after = 1")),
        ["the transition from `a` to `b` is never taken: its `chance` is zero"]
    );
}

#[test]
fn conditions_that_can_hold() {
    for condition in [
        "n > 1 and n < 2",
        "ammo > 1 and ammo < 3",
        "ammo / 2 == 0.5",
        "weapon != pistol and weapon != sword",
        "weapon == spare",
        "foe != none and friend != none and foe != friend",
        "foe == none and foe.visible",
        "foe.position != spot",
        "n % 3 == 2 and n < 0",
        "n % -3 < 0",
        "round(n) > n",
        "if(n > 0, weapon, spare) == sling",
        "has_tag(calm)",
    ] {
        assert_eq!(codes(&when(condition)), NONE, "{condition}");
    }
}

#[test]
fn examples_are_written_as_a_scenario_would_set_them() {
    let text = ring(
        "when = 'weapon != sword and foe != none and foe.distance < 9'",
        "when = 'weapon != pistol and ammo > 6.5'",
    );
    assert_eq!(
        messages("flicker", &text),
        [
            "`a` and `b` flicker: they hand over to each other on every step, for example with weapon = bow, foe = 1, foe.distance = 0, ammo = 7"
        ]
    );
}

#[test]
fn no_flicker_needs_readings_of_nobody_or_a_variables_starting_value() {
    for (there, back) in [
        ("when = 'foe.visible'", "when = 'foe == none'"),
        ("when = 'foe == none'", "when = 'foe.distance < 90'"),
        ("after = 'n'", "after = 'n'"),
    ] {
        assert_eq!(codes(&ring(there, back)), NONE, "{there}");
    }
}

#[test]
fn a_rival_that_depends_on_chance_or_on_an_option_does_not_always_win() {
    let text = |first: &str| {
        format!(
            "{VARS}[state.a]\ngo = [{{ on = 'e', {first} }}, {{ on = 'e', to = 'c' }}]\n[state.b]\n[state.c]"
        )
    };
    assert_eq!(codes(&text("to = 'b', chance = 0.9")), NONE);
    assert_eq!(codes(&text("pick = [{ to = 'b', when = 'n > 0' }]")), NONE);
    assert_eq!(
        codes(&text("to = 'b', chance = 1")),
        ["shadowed", "unreachable"]
    );
}

#[test]
fn an_option_that_is_never_open() {
    let text = format!(
        "{VARS}[state.a]
        go = [{{ when = 'ammo > 0', pick = [{{ to = 'b' }}, {{ to = 'c', when = 'ammo == 0' }}] }}]
        [state.b]\n[state.c]"
    );
    assert_eq!(
        messages("never-true", &text),
        ["`ammo == 0` can never hold here, so `c` is never chosen"]
    );
}

#[test]
fn a_lock_for_good_holds_off_rivals_and_revivals() {
    let text = "[state]
        any = [{ to = 'dead', on = 'killed' }, { to = 'dazed', on = 'hit' }]
        [state.swing]
        lock = true
        go = [{ to = 'dazed', on = 'hit' }]
        [state.dazed]
        [state.dead]
        lock = true";
    assert_eq!(codes(text), NONE);
}

#[test]
fn every_way_of_using_a_value_counts() {
    let text = "params = { odds = 0.5, grace = 0.3, reach = 9 }
        vars = { foe = { type = 'entity' }, windup = 1 }
        buffers = { attack = 'grace' }
        [state.a]
        lock = '0.2s'
        go = [{ on = 'attack', chance = 'odds', pick = [{ to = 'b', when = 'foe.distance < reach' }] }]
        [state.b]
        go = [{ to = 'a', after = 'windup' }]";
    assert_eq!(codes(text), NONE);
}

#[test]
fn a_fraction_that_an_int_loses() {
    let text = |action: &str| format!("{VARS}[state.a]\nenter = '{action}'");
    assert_eq!(
        messages("rounded-away", &text("ammo += 0.5")),
        ["`ammo += 0.5` loses its fraction each time: `ammo` is an int"]
    );
    for action in ["ammo += 1", "ammo *= 0.5", "n += 0.5"] {
        assert_eq!(codes(&text(action)), NONE, "{action}");
    }
}
