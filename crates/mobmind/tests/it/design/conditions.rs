use super::{NONE, codes, messages};
use crate::probe::brain;

/// `a` has these transitions; `p` runs beside a region with `up` and `down`.
fn with_go(transitions: &str) -> String {
    format!(
        "params = {{ low = 2, high = 5 }}
        vars = {{ hp = 10, x = 0, y = 0, sees = false, hears = false }}
        timers = {{ used = 1, idle = 1 }}
        events = {{ hit = {{ amount = 0, fire = false }} }}
        [state]
        parallel = true
        enter = 'start(used)'
        [state.p.a]
        go = [{transitions}]
        [state.p.b]
        [state.p.c]
        [state.p.d]
        [state.q.up]
        [state.q.down]"
    )
}

fn never(when: &str) -> Vec<String> {
    messages(
        "never-true",
        &with_go(&format!("{{ to = 'b', on = 'hit', when = '{when}' }}")),
    )
}

#[test]
fn impossible_conditions_are_found_by_reasoning() {
    for when in [
        "hp < 2 and hp > 5",
        "5 < hp && !(hp >= 2)",
        "hp < 2 and hp >= 2",
        "hp == 1 and hp == 2",
        "hp >= 1 and hp <= 1 and hp != 1",
        "hp > 16777216 and hp < 16777218",
        "hp > inf",
        "not (hp < 5 or hp >= 5)",
        "sees and not sees",
        "(sees or hears) and not sees and not hears",
        "sees == hears and sees and not hears",
        "(hp < 1 or hp > 9) and hp > 3 and hp < 4",
        "abs(x) < 0",
        "x * x < 0",
        "abs(x - 10) < 1 and x > 20",
        "hp * 2 > 10 and hp + 1 < 5",
        "-hp > 0 and hp / 4 > 1",
        "min(x, 3) > 4",
        "max(x, y) < x",
        "x + y < 1 and y + x > 2",
        "x + y > 10 and x < 2 and y < 3",
        "x < y and y < hp and hp <= x",
        "x <= y and y <= x and x != y",
        "hp < low and hp > low",
        "hp < low and hp > low + 10",
        "x < x",
        "x - y > 3 and x < y",
        "x - y < 0 and x >= y",
        "x - y > 0 and y - hp > 0 and x < hp",
        "time < 0",
        "running(idle)",
        "remaining(idle) > 0",
        "remaining(used) > 1 and not running(used)",
        "in(b)",
        "not in(p)",
        "in(up) and in(down)",
        "event.amount > 5 and event.amount < 5",
        "event.fire and not event.fire",
        "false",
    ] {
        let found = never(when);
        assert!(
            found.len() == 1 && found[0].contains("is never taken"),
            "{when}: {found:?}"
        );
    }
}

#[test]
fn whatever_some_values_make_true_is_left_alone() {
    for when in [
        "hp > 2 and hp < 3",
        "hp >= 2 and hp <= 2",
        "hp > 16777216 and hp < 16777220",
        "hp < 2 or hp > 5",
        "hp < low and hp > high",
        "low > high",
        "hp >= inf",
        "hp + 1 == hp",
        "x != x",
        "x - x != 0",
        "not (x / y < 1) and not (x / y >= 1)",
        "1 / x < 0 and x == 0",
        "x * y > 6 and x + y < 0",
        "running(used)",
        "in(down) and in(a)",
        "since(b) > 5",
    ] {
        assert_eq!(never(when), NONE, "{when}");
    }
}

#[test]
fn the_message_quotes_the_part_to_blame() {
    let taken = "so the transition from `p.a` to `p.b` is never taken";
    assert_eq!(
        never("hp < 2 and hp > 5"),
        [format!("`hp < 2 and hp > 5` can never hold, {taken}")]
    );
    assert_eq!(
        never("sees and running(idle)"),
        [format!(
            "`running(idle)` can never hold, {taken}: nothing starts `idle`"
        )]
    );
    assert_eq!(
        never("sees or hp < 2 and hp > 5"),
        [
            "`hp < 2 and hp > 5` can never hold, so it adds nothing to the transition from `p.a` to `p.b`"
        ]
    );
    assert_eq!(
        never("not running(idle)"),
        [
            "`running(idle)` can never hold in the transition from `p.a` to `p.b`: nothing starts `idle`"
        ]
    );
}

#[test]
fn a_delay_and_a_condition_can_exclude_each_other() {
    assert_eq!(
        messages(
            "never-true",
            &with_go("{ to = 'b', after = '2s', when = 'time < 1' }")
        )
        .len(),
        1
    );
    assert_eq!(
        messages(
            "never-true",
            &with_go("{ to = 'b', after = '1s', when = 'time <= 1' }")
        ),
        NONE
    );
}

fn shadowed(first: &str, second: &str) -> Vec<String> {
    messages(
        "shadowed",
        &with_go(&format!(
            "{{ to = 'b', {first} }}, {{ to = 'c', {second} }}"
        )),
    )
}

#[test]
fn a_wider_transition_above_a_narrower_one_always_beats_it() {
    assert_eq!(
        shadowed("when = 'hp < 5'", "when = 'hp < 2'"),
        [
            "the transition from `p.a` to `p.c` when `hp < 2` is never taken: \
          the transition from `p.a` to `p.b` when `hp < 5` always wins, for example with hp = 0"
        ]
    );
    for (first, second) in [
        ("after = 0", "when = 'sees'"),
        ("when = 'sees or hears'", "when = 'hears and hp > 1'"),
        ("when = 'hp < low'", "when = 'hp < low - 1'"),
        ("when = 'x / y < 0.5'", "when = 'x / y < 0.25'"),
        ("after = '1s'", "after = '2s'"),
        ("after = '1s'", "when = 'time > 3'"),
        ("after = 'low'", "after = 'low', when = 'sees'"),
        ("on = ['hit', 'boo']", "on = 'hit', when = 'event.fire'"),
        ("when = 'sees', instant = true", "when = 'sees'"),
        ("when = 'sees'", "when = 'sees', held = '1s'"),
    ] {
        assert_eq!(shadowed(first, second).len(), 1, "{first} above {second}");
    }
}

#[test]
fn a_transition_that_can_win_is_left_alone() {
    for (first, second) in [
        ("when = 'hp < 2'", "when = 'hp < 5'"),
        ("when = 'hp < 5'", "when = 'hp <= 5'"),
        ("when = 'hp < high'", "when = 'hp < low'"),
        ("after = '8s'", "after = '0.2s'"),
        ("on = 'hit'", "when = 'sees'"),
        ("after = 0", "on = 'hit'"),
        ("on = 'hit'", "on = ['hit', 'boo']"),
        ("when = 'sees'", "when = 'sees', instant = true"),
        ("when = 'sees', held = '1s'", "when = 'sees'"),
    ] {
        assert_eq!(shadowed(first, second), NONE, "{first} above {second}");
    }
}

#[test]
fn several_earlier_ones_can_beat_it_between_them() {
    let text = with_go(
        "{ to = 'b', when = 'hp < 5' }, { to = 'c', when = 'hp > 3' }, { to = 'd', when = 'sees' }",
    );
    assert!(messages("shadowed", &text)[0].contains("either the transition from `p.a` to `p.b`"));
}

#[test]
fn a_parents_go_is_beaten_only_if_every_child_comes_first() {
    let text = |second: &str| {
        format!(
            "vars = {{ hp = 9 }}
            [state.fight]\ngo = [{{ to = 'flee', when = 'hp < 2' }}]
            [state.fight.swing]\ngo = [{{ to = 'block', when = 'hp < 5' }}]
            [state.fight.block]\ngo = [{{ to = 'swing', {second} }}]\n[state.flee]"
        )
    };
    assert_eq!(
        messages("shadowed", &text("when = 'hp < 3'")),
        [
            "the transition from `fight` to `flee` when `hp < 2` is never taken: \
          a transition of one of its children always wins"
        ]
    );
    for second in ["when = 'hp < 1'", "after = '1s'", "on = 'hit'"] {
        assert_eq!(messages("shadowed", &text(second)), NONE, "{second}");
    }
}

#[test]
fn an_outer_interrupt_beats_a_go_unless_an_earlier_entry_can_hold_it_off() {
    let text = |earlier: &str| {
        format!(
            "vars = {{ hp = 9, calm = false }}
            [state]\nany = [{earlier} {{ to = 'flee', when = 'hp < 5' }}]
            [state.fight]\ngo = [{{ to = 'rage', when = 'hp < 2' }}]\n[state.flee]\n[state.rage]"
        )
    };
    assert_eq!(messages("shadowed", &text("")).len(), 1);
    assert_eq!(
        messages("shadowed", &text("{ to = 'fight', when = 'calm' },")),
        NONE
    );
}

#[test]
fn a_rival_that_rests_or_waits_for_a_lock_does_not_always_win() {
    let resting =
        "[state.p]\ngo = [{ to = 'a' }, { to = 'out', after = 1 }]\n[state.p.a]\n[state.out]";
    assert_eq!(messages("shadowed", resting), NONE);
    let locked = |force: bool| {
        format!(
            "[state.a]\nlock = 1\ngo = [{{ to = 'b', on = 'e' }}, {{ to = 'c', on = 'e', force = {force} }}]\n[state.b]\n[state.c]"
        )
    };
    assert_eq!(codes(&locked(true)), NONE);
    assert_eq!(
        codes(&locked(false)),
        ["dropped-exit", "shadowed", "unreachable"]
    );
}

#[test]
fn a_question_too_hard_for_the_budget_earns_no_warning_and_no_hang() {
    // Nine pigeons in eight holes: impossible, and exponential to prove.
    let name = |pigeon: usize, hole: usize| format!("p{pigeon}h{hole}");
    let mut clauses = Vec::new();
    let mut vars = String::new();
    for pigeon in 0..9 {
        clauses.push(
            (0..8)
                .map(|hole| name(pigeon, hole))
                .collect::<Vec<_>>()
                .join(" or "),
        );
        for hole in 0..8 {
            vars += &format!("{} = false\n", name(pigeon, hole));
            let others: Vec<_> = (0..pigeon)
                .map(|other| name(other, hole))
                .chain(["false".into()])
                .collect();
            clauses.push(format!(
                "not ({} and ({}))",
                name(pigeon, hole),
                others.join(" or ")
            ));
        }
    }
    let groups: Vec<_> = clauses
        .chunks(9)
        .map(|group| format!("(({}))", group.join(") and (")))
        .collect();
    let text = format!(
        "[vars]\n{vars}[state.a]\ngo = [{{ to = 'b', when = '{}' }}]\n[state.b]",
        groups.join(" and ")
    );
    assert_eq!(brain(&text).design_warnings().to_string(), "");
}

#[test]
fn a_difference_of_zero_leaves_room_for_equal_numbers() {
    assert_eq!(never("x - y >= 0 and x <= y"), NONE);
}

#[test]
fn a_shadowed_transition_is_named_by_its_event_and_its_delay() {
    for (first, second, words) in [
        ("after = '1s'", "after = '2s'", "after `2s`"),
        ("on = 'hit'", "on = 'hit'", "on `hit`"),
    ] {
        let text = with_go(&format!(
            "{{ to = 'b', {first} }}, {{ to = 'c', {second} }}"
        ));
        let message = &messages("shadowed", &text)[0];
        assert!(
            message.contains(&format!("to `p.c` {words} is never taken")),
            "{message}"
        );
    }
}
