//! Times and conditions that change while a state is active.

use super::{lines_with, trace_of};

const TIMED: &str = r#"
    params = { w = 1 }
    [state.a]
    at = [{ time = "w", do = "emit(once)" }]
    every = [{ period = "w", do = "emit(again)" }]
    go = [{ to = "a", on = "anew" }, { to = "b", on = "stun", suspend = true }]
    [state.b]
    go = [{ return = true, on = "wake" }]
"#;

#[test]
fn an_entry_whose_time_is_now_past_runs_at_once_and_counts_from_there() {
    for call in ["param", "tune"] {
        let scenario = format!("step 45; {call} w 0.5; step 70");
        assert_eq!(lines_with("once", TIMED, &scenario), "46 emit once");
        assert_eq!(
            lines_with("again", TIMED, &scenario),
            "46 emit again; 76 emit again; 106 emit again"
        );
    }
}

#[test]
fn a_change_that_is_taken_back_before_a_step_leaves_no_mark() {
    let scenario = "step 70; param w 0.1; param w 1; step 60";
    assert_eq!(
        lines_with("emit", TIMED, scenario),
        "60 emit once; 60 emit again; 120 emit again"
    );
}

#[test]
fn each_entry_into_the_state_runs_its_at_again() {
    let scenario = "step 60; param w 1.5; step 40; send anew; step 100";
    assert_eq!(
        lines_with("once", TIMED, scenario),
        "60 emit once; 190 emit once"
    );
}

#[test]
fn a_suspended_state_remembers_what_has_run() {
    let scenario = "step 70; send stun; param w 1.5; step 20; send wake; step 90";
    assert_eq!(
        lines_with("emit", TIMED, scenario),
        "60 emit once; 60 emit again; 170 emit again"
    );
}

fn after_reload(old: &str, new: &str, steps: [u32; 2]) -> String {
    let [old, new] =
        [old, new].map(|state| format!("vars = {{ x = 1 }}\n[state.a]\n{state}\n[state.b]"));
    let scenario = format!("step {}; reload new; step {}", steps[0], steps[1]);
    trace_of(&[("old", &old), ("new", &new)], &scenario)[1..].join("; ")
}

#[test]
fn a_reload_knows_timed_entries_by_what_they_say() {
    let old = r#"at = [{ time = 0.2, do = "emit(one)" }, { time = 0.9, do = "emit(two)" }]"#;
    let new = r#"at = [{ time = 0.1, do = "emit(new)" }, { time = 0.8, do = "emit(one)" }, { time = 0.3, do = "emit(two)" }]"#;
    assert_eq!(
        after_reload(old, new, [30, 60]),
        "12 emit one; 31 emit new; 31 emit two"
    );
    let every = |period| format!(r#"every = [{{ period = {period}, do = "emit(x)" }}]"#);
    assert_eq!(
        after_reload(&every(1.0), &every(1.05), [61, 70]),
        "60 emit x; 123 emit x"
    );
}

#[test]
fn a_held_count_goes_with_its_condition() {
    let go = |when| format!(r#"go = [{{ to = "b", when = "{when}", held = "1s" }}]"#);
    assert_eq!(
        after_reload(&go("x > 0"), &go("x>0"), [40, 70]),
        "60 exit a; 60 enter b"
    );
    assert_eq!(
        after_reload(&go("x > 0"), &go("x > 0.5"), [40, 70]),
        "100 exit a; 100 enter b"
    );
}
