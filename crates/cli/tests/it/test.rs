use crate::sandbox::Sandbox;

const WOLF: &str = "[state.wait]
go = [{ to = 'leap', after = '0.5s' }, { to = 'flee', on = 'scare' }]
[state.leap]
[state.flee]
";

#[test]
fn it_lists_what_no_scenario_covers_and_coverage_adds_up() {
    let sandbox = Sandbox::new();
    sandbox
        .write("wolf.brain.toml", WOLF)
        .write("wolf.scenario", "step 30\nexpect leap");
    let run = sandbox.run(&["test"]);
    let expected = "wolf.brain.toml
  ok     wolf.scenario
  covered 2 of 3 states and 1 of 2 transitions
    never entered: flee
    never taken: wait -> flee (on scare)

1 passed, 0 failed
";
    assert_eq!(
        (run.status, run.stdout.as_str(), run.stderr.as_str()),
        (0, expected, "")
    );
    let run = sandbox
        .write("wolf.flees.scenario", "send scare")
        .run(&["test"]);
    assert!(
        run.stdout
            .contains("covered 3 of 3 states and 2 of 2 transitions\n\n2 passed")
    );
}

#[test]
fn a_failure_exits_with_1_and_the_other_scenarios_still_run() {
    let sandbox = Sandbox::new();
    sandbox
        .write("wolf.brain.toml", WOLF)
        .write("wolf-1.scenario", "expect leap")
        .write("wolf-2.scenario", "expect wait");
    sandbox.write("broken.brain.toml", "[state");
    let run = sandbox.run(&["test"]);
    assert_eq!(run.status, 1);
    assert!(
        run.stderr
            .contains("wolf-1.scenario:1:1: error: expected `leap`")
    );
    assert!(
        run.stdout.ends_with("1 passed, 2 failed\n"),
        "{}",
        run.stdout
    );
    assert_eq!(sandbox.run(&["test", "wolf-2.scenario"]).status, 0);
    assert!(
        sandbox
            .run(&["test", "./wolf.brain.toml", "wolf-2.scenario"])
            .stdout
            .ends_with("1 passed, 1 failed\n")
    );
}

#[test]
fn a_trace_file_is_compared() {
    let sandbox = Sandbox::new();
    sandbox
        .write("wolf.brain.toml", WOLF)
        .write("wolf.scenario", "step 40");
    for (trace, complaint) in [
        (
            "\u{feff}0 enter wait\r\n\r\n30  exit wait \r\n30 enter leap",
            "",
        ),
        (
            "0 enter wait\n29 exit wait\n",
            "error: wolf.trace:2: expected `29 exit wait`, but the trace has `30 exit wait`\n",
        ),
        (
            "0 enter wait\n",
            "error: wolf.trace:2: expected nothing more, but the trace goes on with `30 exit wait`\n",
        ),
        (
            "0 enter wait\n30 exit wait\n30 enter leap\n31 emit x",
            "error: wolf.trace:4: expected `31 emit x`, but the trace has ended\n",
        ),
    ] {
        let run = sandbox.write("wolf.trace", trace).run(&["test"]);
        assert_eq!(
            (run.status, run.stderr.as_str()),
            (i32::from(!complaint.is_empty()), complaint)
        );
    }
}

#[test]
fn a_scenario_belongs_to_the_brain_with_the_longest_matching_name() {
    let sandbox = Sandbox::new();
    sandbox
        .write("foes/wolf.brain.toml", WOLF)
        .write("foes/wolf_naps.scenario", "expect wait");
    sandbox
        .write("foes/wolf_king.brain.toml", "[state.rule]")
        .write("foes/wolf_king.scenario", "expect rule");
    sandbox
        .write("alone/bat.brain.toml", "[state.hang]")
        .write("alone/dusk.scenario", "expect hang");
    sandbox
        .write("target/old.brain.toml", "[")
        .write(".hidden/old.brain.toml", "[");
    assert!(
        sandbox
            .run(&["test"])
            .stdout
            .ends_with("3 passed, 0 failed\n")
    );

    let run = sandbox
        .write("foes/wolfhound.scenario", "")
        .run(&["test", "foes"]);
    assert_eq!(run.status, 1);
    assert!(
        run.stderr
            .contains("wolfhound.scenario: no brain beside it")
    );
}

#[test]
fn nothing_to_test_is_never_a_silent_pass() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&["test"]).status, 1);
    assert_eq!(sandbox.run(&["test", "missing"]).status, 1);
    assert!(
        sandbox
            .write("wolf.brain.toml", WOLF)
            .run(&["test"])
            .stderr
            .starts_with("warning: no scenario was run")
    );
}

#[test]
fn it_covers_steps_and_fails_on_an_answer_that_nothing_awaits() {
    let sandbox = Sandbox::new();
    let brain = "tasks.dig = {}\n[state.work]\nsteps = ['emit(grunt)', { run = 'dig()', limit = 1 }, 'emit(cheer)']";
    sandbox
        .write("mole.brain.toml", brain)
        .write("mole.scenario", "fail dig");
    let covered = "covered 1 of 1 state, 0 of 0 transitions and 2 of 3 steps\n    never run: work: emit(cheer)\n";
    assert!(sandbox.run(&["test"]).stdout.contains(covered));

    sandbox.write("mole.scenario", "step 61\nfinish dig");
    for (command, status) in [
        (&["test"][..], 1),
        (&["trace", "mole.brain.toml", "mole.scenario"], 0),
    ] {
        let run = sandbox.run(command);
        assert!(
            run.status == status && run.stderr.contains("no `dig` is running at step 61"),
            "{}",
            run.stderr
        );
    }
}
