//! Typed values, readings, functions, chance, locks and buffers.

use super::{lines_with, refused, trace};

/// What a cue with one field of this type shows for an expression.
fn shown(field: &str, expression: &str) -> String {
    let brain = format!(
        r#"
        cues.out = {{ it = {field} }}
        params.side = {{ one_of = ["left", "right"], value = "right" }}
        vars.weapon = {{ one_of = ["none", "sword"] }}
        vars.foe = {{ type = "entity" }}
        vars.home = {{ type = "point", value = [1, 2.5] }}
        vars.left = 7
        [state.a]
        tags = "calm"
        enter = "emit(out, {expression})"
        [state.b]
        tags = "angry"
        "#
    );
    lines_with("emit", &brain, "")["0 emit out ".len()..].into()
}

#[test]
fn functions_and_operators_give_their_values() {
    for (expression, value) in [
        ("7 % 3", "1"),
        ("-7 % 3", "2"),
        ("7 % -3", "-2"),
        ("-6 % 3", "0"),
        ("1 + 5.5 % 2 * 2", "4"),
        ("floor(-1.5)", "-2"),
        ("round(2.5)", "3"),
        ("round(-2.4)", "-2"),
        ("clamp(9, 1, 5)", "5"),
        ("clamp(-9, 1, 5)", "1"),
        ("if(has_tag(calm), 1, 2)", "1"),
        ("if(has_tag(angry), 1, 2)", "2"),
        ("if(side == left, 0, left)", "7"),
        ("if(weapon == none and foe == none, 1, 0)", "1"),
        ("foe.distance", "inf"),
        ("home.dx + body.speed", "0"),
        ("it = 3", "3"),
    ] {
        assert_eq!(shown("0", expression), value, "{expression}");
    }
}

#[test]
fn each_type_shows_in_a_trace() {
    for (kind, expression, value) in [
        ("int", "-2.9", "-2"),
        ("int", "1e30", "16777216"),
        ("int", "0 / 0", "0"),
        ("point", "home", "1,2.5,0"),
        ("point", "if(true, none, home)", "none"),
        ("place", "foe", "none"),
        ("text", "left", "left"),
        ("text", "if(false, 'a', 'b c/d.ogg')", "b c/d.ogg"),
    ] {
        assert_eq!(
            shown(&format!(r#"{{ type = "{kind}" }}"#), expression),
            value,
            "{expression}"
        );
    }
    assert_eq!(
        shown(r#"{ one_of = ["right", "left", "up"] }"#, "side"),
        "right"
    );
}

const TYPED: &str = r#"
    vars.foe = { type = "entity" }
    vars.ammo = { type = "int", value = 6 }
    vars.weapon = { one_of = ["sword", "pistol"] }
    events.saw = { who = { type = "entity" } }
    [state.a]
    go = [
        { on = "saw", do = "foe = event.who" },
        { on = "shot", do = ["ammo -= 1", "ammo *= 3", "ammo /= 4"] },
        { to = "b", when = "foe.distance < 5" },
    ]
    [state.b]
"#;

#[test]
fn another_entity_makes_the_readings_unknown_and_the_same_one_does_not() {
    let same = "set foe 18446744073709551615; set foe.distance 3; send saw 18446744073709551615; expect foe.distance == 3";
    let by_brain = "send saw 0; expect foe.distance == inf; expect foe == 0";
    let by_host = "set foe.distance 3; set foe none; step; expect a; expect foe == none";
    assert_eq!(
        trace(TYPED, &[same, by_brain, by_host].join(";")),
        "0 enter a"
    );
}

#[test]
fn an_int_is_rounded_each_time_that_it_is_stored() {
    assert_eq!(
        trace(
            TYPED,
            "send shot; expect ammo == 3; set ammo -2.7; expect ammo == -2"
        ),
        "0 enter a"
    );
}

#[test]
fn a_host_cannot_store_what_a_variable_cannot_hold() {
    refused(
        TYPED,
        "set ammo 16777217",
        "`ammo` cannot be `16777217`: it holds a whole number from",
    );
    refused(TYPED, "set ammo true", "`ammo` holds an int");
    refused(
        TYPED,
        "set weapon axe",
        "`weapon` cannot be `axe`: it holds one of `sword`, `pistol`",
    );
    refused(TYPED, "send saw 1.5", "write an entity as a whole number");
    refused(
        TYPED,
        "expect weapon < sword",
        "cannot be compared like this",
    );
    refused(TYPED, "time_scale -1", "a time scale is from 0 to 1,000");
}

#[test]
fn faults_of_type_name_the_cure() {
    let declared = r#"vars = { foe = { type = "entity" }, n = 0, a = { one_of = ["x", "y"] }, b = { one_of = ["y", "z"] } }"#;
    for (setting, words) in [
        (r#"enter = "n = foe + 1""#, "did you mean `foe.distance`?"),
        (r#"go = [{ when = "foe" }]"#, "as in `foe != none`"),
        (
            r#"go = [{ when = "foe.distanse < 1" }]"#,
            "did you mean `distance`?",
        ),
        (
            r#"go = [{ when = "n.distance < 1" }]"#,
            "only an entity or point variable has readings",
        ),
        (
            r#"go = [{ when = "a == z" }]"#,
            "they have no choice in common",
        ),
        (r#"go = [{ when = "a < y" }]"#, "needs a number"),
        (r#"enter = "a = b""#, "so it cannot be `z`"),
        (
            r#"enter = "foe.distance = 1""#,
            "which only the game writes",
        ),
        (
            r#"go = [{ when = "random(0, 1) < 0.5" }]"#,
            "can only stand in an action",
        ),
        (
            r#"go = [{ when = "has_tag(calm)" }]"#,
            "no state has the tag `calm`",
        ),
        (
            r#"go = [{ to = "s", chance = 0.5 }]"#,
            "`chance` needs `on`",
        ),
        (
            r#"go = [{ on = "e", chance = 30 }]"#,
            "for 30%, write `0.3`",
        ),
        (
            r#"go = [{ to = "s", after = "foe" }]"#,
            "cannot be a duration",
        ),
        (
            r#"go = [{ to = "s", after = "1/0s" }]"#,
            "too long for a duration",
        ),
    ] {
        refused(&format!("{declared}\n[state.s]\n{setting}"), "", words);
    }
    for (declaration, words) in [
        (r#"{ type = "entiy" }"#, "did you mean `entity`?"),
        (r#"{ type = "text" }"#, "only a field of a cue or a task"),
        (
            r#"{ one_of = ["a", "b"], value = "c" }"#,
            "holds one of `a`, `b`",
        ),
        (r#"{ one_of = [] }"#, "from 1 to 1000 names"),
        ("{ value = 1, min = 3, max = 2 }", "runs backwards"),
        ("{ min = 3 }", "needs a `value`"),
    ] {
        refused(&format!("vars.x = {declaration}\n[state.s]"), "", words);
    }
}

#[test]
fn a_declared_name_wins_over_a_new_word() {
    let old = "vars = { none = 1, body = 2, floor = 3, wait = 0 }\n[state.steps]\nenter = 'wait = none + body + floor(floor)'";
    assert_eq!(trace(old, "expect wait == 6"), "0 enter steps");
    let both = "vars = { none = 1, body = 2, foe = { type = 'entity' } }\n[state.a]\ngo = [{ when = 'foe == none or body.speed > 0' }]";
    refused(both, "", "own `none` hides the built-in one");
    refused(both, "", "own `body` hides the built-in one");
}

#[test]
fn a_variable_is_read_as_a_duration_once_when_the_wait_begins() {
    let brain = r#"
        vars = { w = 0 }
        timers = { t = "w" }
        [state.a]
        enter = ["w += 0.4", "start(t)"]
        go = [{ to = "b", after = "w" }]
        [state.b]
        go = [{ to = "c", after = "w", when = "not running(t)" }]
        [state.c]
    "#;
    assert_eq!(
        lines_with("enter", brain, "set w -3; step 40"),
        "0 enter a; 24 enter b; 25 enter c"
    );
}

fn count(trace: &str, words: &str) -> usize {
    trace.matches(words).count()
}

#[test]
fn chance_is_rolled_afresh_for_each_event() {
    let brain = "[state.a]\ngo = [{ on = 'hit', chance = 0.25, do = 'emit(dodge)' }, { on = 'hit', do = 'emit(hurt)' }]";
    let trace = trace(brain, &"send hit;".repeat(400));
    assert_eq!(count(&trace, "dodge") + count(&trace, "hurt"), 400);
    assert!((70..130).contains(&count(&trace, "dodge")), "{trace}");
}

#[test]
fn each_random_has_its_own_roll_within_its_range() {
    let brain = "cues.at = { x = { type = 'int' }, y = { type = 'int' } }\n[state.a]\nevery = [{ period = '1/60s', do = 'emit(at, random(0, 2), random(5, 7))' }]";
    let trace = trace(brain, "step 100");
    let counts = ["0 5", "0 6", "1 5", "1 6"].map(|pair| count(&trace, &format!("at {pair}")));
    assert!(
        counts.iter().sum::<usize>() == 100 && counts.iter().all(|&count| count > 10),
        "{counts:?}"
    );
}

#[test]
fn max_run_breaks_a_run_unless_nothing_else_is_open() {
    let brain = r#"
        vars = { angry = true }
        [state]
        any = [{ on = "next", reenter = true, max_run = 2, pick = [{ to = "a", weight = 1000 }, { to = "b", when = "angry" }] }]
        [state.idle]
        [state.a]
        [state.b]
    "#;
    let scenario = format!(
        "{}set angry false;{}",
        "send next;".repeat(6),
        "send next;".repeat(3)
    );
    assert_eq!(
        lines_with("enter", brain, &scenario).replace("0 enter ", ""),
        "idle; a; a; b; a; a; b; a; a; a"
    );
}

#[test]
fn a_lasting_lock_lets_only_its_own_and_forced_transitions_through() {
    let brain = r#"
        [state]
        any = [{ to = "idle", on = "hit" }, { to = "idle", on = "killed", force = true }]
        [state.swing]
        lock = true
        [state.swing.up]
        go = [{ to = "idle", on = "feint" }]
        [state.idle]
    "#;
    for event in ["feint", "killed"] {
        let scenario = format!("step 100; send hit; expect swing; step; send {event}");
        assert_eq!(lines_with("idle", brain, &scenario), "101 enter idle");
    }
}

const BUFFERED: &str = r#"
    buffers = { attack = "0.25s" }
    events.attack = { power = 0 }
    cues.swung = { power = 0 }
    params = { luck = 1 }
    [state.busy]
    go = [{ to = "idle", after = "0.5s" }]
    [state.idle]
    go = [{ on = "attack", chance = "luck", do = "emit(swung, event.power)" }]
"#;

#[test]
fn a_buffer_keeps_the_latest_event_for_just_less_than_its_length() {
    assert_eq!(
        lines_with(
            "emit",
            BUFFERED,
            "step 10; send attack 1; step 6; send attack 2; step 40"
        ),
        "30 emit swung 2"
    );
    assert_eq!(
        lines_with("emit", BUFFERED, "step 15; send attack 1; step 40"),
        ""
    );
}

#[test]
fn a_failed_chance_discards_a_buffered_event() {
    assert_eq!(
        lines_with(
            "emit",
            BUFFERED,
            "param luck 0; step 29; send attack; step; param luck 1; step 9"
        ),
        ""
    );
}
