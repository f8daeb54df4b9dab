//! Steps.

use super::{refused, run, trace, trace_of};

fn brain(steps: &str) -> String {
    format!(
        r#"
        vars = {{ n = 0, ready = false }}
        tasks = {{ a = {{}}, b = {{ n = 0 }}, count = {{ result = {{ type = "int", value = 7 }} }} }}
        [state]
        any = [{{ to = "stun", on = "stun", suspend = true }}]
        [state.s]
        steps = {steps}
        go = [{{ failed = true, do = "emit(failed)" }}, {{ done = true, do = "emit(done)" }}]
        [state.stun]
        go = [{{ return = true, on = "wake" }}]
        "#
    )
}

#[track_caller]
fn play(steps: &str, scenario: &str) -> String {
    trace(&brain(steps), scenario).replacen("0 enter s; ", "", 1)
}

#[test]
fn steps_run_in_order_until_one_has_to_wait() {
    let steps = r#"["n = 0.25", "wait(0)", "emit(x)", "wait(n)", "until(ready)", "n = count()", "b(n + 1)"]"#;
    let scenario = "step 20; set ready true; step 5; finish count; finish b";
    assert_eq!(
        play(steps, scenario),
        "0 emit x; 21 start count; 25 start b 8; 25 emit done"
    );
    assert_eq!(
        play(steps, "set ready true; step 20; finish count 2.9"),
        "0 emit x; 15 start count; 20 start b 3"
    );
}

#[test]
fn a_failure_ends_the_state_unless_it_is_optional() {
    assert_eq!(
        play(r#"["require(ready)", "emit(x)"]"#, "step 9"),
        "0 emit failed"
    );
    assert_eq!(
        play(r#"["a()", "emit(x)"]"#, "fail a; finish a"),
        "0 start a; 0 emit failed"
    );
    let optional =
        r#"[{ run = "a()", optional = true }, { run = "b()", when = "ready" }, "emit(x)"]"#;
    assert_eq!(play(optional, "fail a"), "0 start a; 0 emit x; 0 emit done");
}

#[test]
fn a_limit_fails_and_a_for_succeeds() {
    assert_eq!(
        play(r#"[{ run = "a()", limit = 0.5 }]"#, "step 40"),
        "0 start a; 30 cancel a; 30 emit failed"
    );
    assert_eq!(
        play(r#"[{ run = "a()", for = 0.5 }]"#, "step 40"),
        "0 start a; 30 cancel a; 30 emit done"
    );
    assert_eq!(
        play(r#"[{ run = "wait(0.5s)", limit = 0.5 }]"#, "step 40"),
        "30 emit done"
    );
    assert_eq!(
        play(r#"[{ run = "a()", limit = 0 }]"#, ""),
        "0 start a; 0 cancel a; 0 emit failed"
    );
}

#[test]
fn steps_that_run_together_end_when_all_succeed_or_one_fails() {
    let steps = r#"[{ run = ["a()", { steps = ["wait(0.1s)", "b(1)"] }, "emit(x)"] }]"#;
    assert_eq!(
        play(steps, "finish a; step 9; finish b"),
        "0 start a; 0 emit x; 6 start b 1; 9 emit done"
    );
    assert_eq!(
        play(steps, "step 9; fail b"),
        "0 start a; 0 emit x; 6 start b 1; 9 cancel a; 9 emit failed"
    );
    assert_eq!(
        play(r#"[{ run = ["a()", "require(ready)", "b()"] }]"#, ""),
        "0 start a; 0 cancel a; 0 emit failed"
    );
}

#[test]
fn a_repeat_counts_its_rounds_at_the_start() {
    let steps = r#"["n = 2", { repeat = "n", steps = ["n += 1", "b(n)", "wait(0.1s)"] }, { repeat = -1, run = "a()" }]"#;
    assert_eq!(
        play(steps, "finish b; step 7; finish b; step 9"),
        "0 start b 3; 6 start b 4; 13 emit done"
    );
}

#[test]
fn rounds_that_take_no_time_are_cut_off_after_a_thousand() {
    assert_eq!(
        play(r#"[{ repeat = 1000, run = "n += 1" }]"#, "expect n == 1000"),
        "0 emit done"
    );
    let endless = r#"[{ repeat = inf, run = { repeat = inf, run = "n += 1", optional = true } }]"#;
    refused(&brain(endless), "", "cut off after 1,000 rounds, in `s`");
}

#[test]
fn a_loop_begins_at_most_once_in_a_step() {
    let looping = |steps| format!("tasks.a = {{}}\n[state.s]\nloop = true\nsteps = {steps}");
    assert_eq!(
        trace(&looping("['emit(x)']"), "step 2"),
        "0 enter s; 0 emit x; 1 emit x; 2 emit x"
    );
    assert_eq!(
        trace(&looping("['wait(0.1s)', 'emit(x)']"), "step 13"),
        "0 enter s; 6 emit x; 12 emit x"
    );
    assert_eq!(
        trace(&looping("['a()']"), "step 3; fail a; finish a; step 2"),
        "0 enter s; 0 start a; 3 start a; 4 start a"
    );
}

#[test]
fn suspending_cancels_tasks_and_stops_the_clock_of_limits() {
    assert_eq!(
        play(
            r#"[{ run = "b(n)", limit = "0.5s" }]"#,
            "step 10; send stun; finish b; set n 4; step 50; send wake; step 30"
        ),
        "0 start b 0; 10 cancel b; 10 suspend s; 10 enter stun; 60 exit stun; 60 return s; 60 start b 4; 80 cancel b; 80 emit failed"
    );
}

#[test]
fn a_reload_keeps_the_place_if_its_step_is_still_there() {
    let reloaded = |old: &str, new: &str, scenario| {
        let files = [("old", &*brain(old)), ("new", &*brain(new))];
        trace_of(&files, scenario)[1..].join("; ")
    };
    let old = r#"["wait(0.1s)", "a()", "wait(0.1s)", "emit(x)"]"#;
    let longer = r#"["wait(0.1s)", "emit(y)", "wait(0.1s)", { run = "a()", limit = 9 }, "wait(0.1s)", "emit(x)", "emit(z)"]"#;
    assert_eq!(
        reloaded(old, longer, "step 9; reload new; finish a; step 9"),
        "6 start a; 15 emit x; 15 emit z; 15 emit done"
    );
    assert_eq!(
        reloaded(old, longer, "step 9; finish a; step 2; reload new; step 9"),
        "6 start a; 15 emit x; 15 emit z; 15 emit done"
    );
    assert_eq!(
        reloaded(old, r#"["emit(y)", "b()"]"#, "step 9; reload new"),
        "6 start a; 9 cancel a; 9 emit y; 9 start b 0"
    );
}

#[test]
fn standard_tasks_need_no_declaration_and_a_declared_name_wins() {
    let grunt = "vars.foe = { type = 'entity' }\nvars.swing = 1\n[state.s]\nsteps = ['play(swing)', 'move_to(foe, speed = 160, within = 60)']";
    assert_eq!(
        trace(grunt, "set foe 7; finish play"),
        "0 enter s; 0 start play swing 1 0 true; 0 start move_to 7 60 true 160 none"
    );
    let own = "tasks = { wait = { n = 0 }, play = {} }\n[state.s]\nsteps = [{ run = ['wait(2)', 'play()'] }]";
    assert_eq!(trace(own, ""), "0 enter s; 0 start wait 2; 0 start play");
}

#[test]
fn faults_of_steps_name_the_cure() {
    for (steps, words) in [
        ("['cuont()']", "did you mean `count`?"),
        ("['a']", "with parentheses: `a()`"),
        ("['a(1)']", "takes no arguments"),
        ("['b(m = 1)']", "has no field `m`"),
        ("['b(1, n = 1)']", "given twice"),
        ("['n = a()']", "gives no result"),
        (
            "['ready = count()']",
            "`ready` holds a flag, but `count` gives a whole number",
        ),
        ("['wait(1s']", "expected `)`"),
        ("['until(n)']", "needs a flag"),
        ("[{ limit = 1 }]", "needs `run` or `steps`"),
        ("[['a()', 'b()']]", "write `{ run = [...] }`"),
        ("[{ run = ['walk()', 'dash(1)'] }]", "both move the body"),
        ("['a()']\nloop = true", "with `loop = true` it never"),
    ] {
        refused(&brain(steps), "", words);
    }
    refused(
        "[state.s]\nsteps = 'emit(x)'\n[state.s.t]",
        "",
        "only a state without children",
    );
    assert!(
        run(&[("b", &brain("['a()']"))], "finish a 3")
            .unwrap_err()
            .contains("gives no result")
    );
}
