//! Variants that add to their base, and includes that rename variables.

use super::{run, trace_of};

const BASE: (&str, &str) = (
    "base",
    r#"
    params.wait = 1
    params.side = { one_of = ["left", "right"] }
    vars = { hp = 5 }
    [state.idle]
    enter = "emit(yawn)"
    go = [{ to = "fight", after = "wait" }]
    [state.fight]
    "#,
);

#[test]
fn a_variant_replaces_settings_and_adds_states_after_their_siblings() {
    let elite = r#"
        extends = "base"
        params = { wait = 0.5, side = "right" }
        vars = { hp = 9, rage = 0 }
        [state.rage]
        [state.fight]
        go = [{ to = "rage", when = "hp == 9 and side == right" }]
    "#;
    let quiet = "extends = 'elite'\nparams.wait = { value = 0.25, max = 2 }\nstate.idle.enter = []";
    let files = [
        ("last", "extends = 'quiet'"),
        ("quiet", quiet),
        ("elite", elite),
        BASE,
    ];
    assert_eq!(
        trace_of(&files, "step 20").join("; "),
        "0 enter idle; 15 exit idle; 15 enter fight; 16 exit fight; 16 enter rage"
    );
}

#[test]
fn a_variant_cannot_invent_a_param() {
    for value in ["2", "{ value = 2 }"] {
        let fault = run(
            &[
                ("v", &format!("extends = 'base'\nparams.wiat = {value}")),
                BASE,
            ],
            "",
        )
        .unwrap_err();
        assert!(
            fault.contains("no param named `wiat`; did you mean `wait`?"),
            "{fault}"
        );
    }
}

#[test]
fn an_included_file_can_work_on_another_variable() {
    let chase = "vars.target = { type = 'entity' }\n[state.far]\ngo = [{ to = 'near', when = 'target.distance < 5' }]\n[state.near]";
    let wolf = r#"
        vars = { prey = { type = "entity" }, rival = { type = "entity" } }
        state.parallel = true
        state.hunt = { include = "chase", vars = [{ target = "prey" }] }
        state.feud = { include = "chase", vars = [{ target = "rival" }] }
    "#;
    let trace = trace_of(
        &[("wolf", wolf), ("chase", chase)],
        "set rival.distance 1; step; show",
    );
    assert_eq!(trace.last().unwrap(), "1 active hunt.far feud.near");
}
