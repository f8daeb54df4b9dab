//! Gates and choosers.

use super::{lines_with, refused, trace};

/// The entries, without the chooser's name.
#[track_caller]
fn entries(brain: &str, scenario: &str) -> String {
    lines_with("enter", brain, scenario)
        .replace("enter ", "")
        .replace("c.", "")
}

#[test]
fn a_shut_gate_disables_transitions_and_options_but_not_defaults_or_goto() {
    let brain = r#"
        vars = { open = false }
        [state]
        any = [{ to = "b.inner", on = "b" }, { to = "a", on = "a" }, { on = "p", best = [{ to = "once", score = 2 }, { to = "a", score = 1 }], reenter = true }]
        [state.a]
        cooldown = "0.5s"
        [state.b]
        when = "open"
        [state.b.inner]
        [state.once]
        once = true
    "#;
    assert_eq!(
        entries(
            brain,
            "send b; set open true; step; send b; step 29; send a; step; send a"
        ),
        "0 a; 1 b; 1 b.inner; 31 a"
    );
    assert_eq!(
        entries(
            brain,
            "send p; send p; step 30; send p; send p; goto once; goto b"
        ),
        "0 a; 0 once; 30 a; 30 a; 30 once; 30 b; 30 b.inner"
    );
}

const TREE: &str = r#"
    vars = { scared = false, second = true }
    tasks = { work = {} }
    [state.c]
    choose = "ORDER"
    go = [{ to = "flee" }, { failed = true, do = "emit(failed)" }, { done = true, do = "emit(done)" }]
    [state.c.flee]
    when = "scared"
    steps = ["work()"]
    [state.c.one]
    steps = ["work()"]
    [state.c.two]
    when = "second"
    steps = ["work()"]
"#;

#[test]
fn first_moves_on_after_a_failure_and_each_after_a_success() {
    let [first, each] = ["first", "each"].map(|order| TREE.replace("ORDER", order));
    assert_eq!(
        entries(&first, "show; step; fail work; step; finish work; step"),
        "0 c; 1 one; 2 two; 3 one"
    );
    assert_eq!(
        lines_with(
            "emit",
            &first,
            "step; finish work; step; fail work; step; fail work; step"
        ),
        "2 emit done; 4 emit failed"
    );
    assert_eq!(
        entries(&each, "step; finish work; step; finish work; step"),
        "0 c; 1 one; 2 two; 3 one"
    );
    assert_eq!(
        lines_with(
            "emit",
            &each,
            "step; fail work; step; set second false; finish work; step 2"
        ),
        "2 emit failed; 3 emit done"
    );
}

#[test]
fn a_transition_lets_a_child_take_over_unless_it_has_failed_in_this_round() {
    let scenario = "step; set scared true; step; fail work; step 5; finish work; step";
    assert_eq!(
        entries(&TREE.replace("ORDER", "first"), scenario),
        "0 c; 1 one; 2 flee; 3 one; 8 flee"
    );
}

#[test]
fn nested_choosers_pick_in_one_step_and_the_root_can_be_one() {
    let brain = r#"
        [state]
        choose = "each"
        [state.outer]
        choose = "best"
        [state.outer.low]
        score = 1
        steps = ["wait(0.1s)"]
        [state.outer.high]
        score = 2
        steps = ["require(false)"]
        [state.rest]
        [state.rest.end]
        final = true
    "#;
    assert_eq!(
        trace(brain, "step 9"),
        "1 enter outer; 1 enter outer.high; 2 exit outer.high; 2 enter outer.low; 8 exit outer.low; 8 exit outer; \
         8 enter rest; 8 enter rest.end; 9 exit rest.end; 9 exit rest; 9 enter outer; 9 enter outer.high"
    );
}

#[test]
fn a_random_chooser_goes_by_weight_chance_and_max_run() {
    let brain = |extra| {
        let child = |name, setting| format!("[state.c.{name}]\n{setting}\nsteps = 'wait(0)'\n");
        format!("[state.c]\nchoose = 'random'\n{extra}\n")
            + &child("x", "weight = 3")
            + &child("y", "")
            + &child("z", "chance = 0")
    };
    let free = entries(&brain(""), "step 200");
    assert!(
        (130..170).contains(&free.matches('x').count()) && !free.contains('z'),
        "{free}"
    );
    let letters: String = entries(&brain("max_run = 2"), "step 200")
        .matches(['x', 'y'])
        .collect();
    assert!(
        letters.len() == 200
            && letters.contains("xx")
            && !letters.contains("xxx")
            && !letters.contains("yyy")
    );
}

#[test]
fn a_lasting_lock_gives_way_to_its_chooser_and_a_timed_one_runs_out_first() {
    let brain = |lock| {
        format!(
            "[state.c]\nchoose = 'each'\ngo = [{{ to = 'b', on = 'hit' }}]\n[state.c.a]\nlock = {lock}\nsteps = 'wait(0.1s)'\n[state.c.b]"
        )
    };
    assert_eq!(
        entries(&brain("true"), "step 3; send hit; step 20"),
        "0 c; 1 a; 7 b"
    );
    assert_eq!(
        entries(&brain("0.25"), "step 3; send hit; step 20"),
        "0 c; 1 a; 16 b"
    );
}

#[test]
fn a_chooser_without_a_child_is_a_leaf() {
    let brain = "[state.c]\nchoose = 'first'\ngo = [{ to = 'a', on = 'go' }]\n[state.c.never]\nwhen = false\n[state.c.a]\nonce = true";
    assert_eq!(
        trace(brain, "show; send go; show"),
        "0 enter c; 0 active c; 0 enter c.a; 0 active c.a"
    );
}

#[test]
fn faults_of_choosers_name_the_cure() {
    for (chooser, child, words) in [
        ("choose = 'frist'", "", "did you mean `first`?"),
        ("choose = 'first'\ninitial = 'a'", "", "takes no `initial`"),
        (
            "choose = 'first'\nmax_run = 1",
            "",
            "needs `choose = \"random\"`",
        ),
        (
            "choose = 'first'",
            "weight = 2",
            "has no `choose = \"random\"`",
        ),
        ("choose = 'best'", "", "needs a `score`"),
        ("", "choose = 'first'", "but it has none"),
        ("", "when = 'time > 1'", "has not been entered yet"),
        (
            "",
            "go = [{ to = 'a', failed = true }]",
            "it has no `steps`, `choose` or `claim`",
        ),
    ] {
        refused(
            &format!("[state.c]\n{chooser}\n[state.c.a]\n{child}"),
            "",
            words,
        );
    }
}
