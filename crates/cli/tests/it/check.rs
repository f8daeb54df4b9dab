use serde_json::{Value, json};

use crate::sandbox::{Sandbox, project_file};

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("good.brain.toml", "[state.a]")
        .write("odd.brain.toml", "[state.a]\n[state.lost]")
        .write(
            "bad.brain.toml",
            "[state.idle]\ngo = [{ to = 'idel' }]\nentr = 'emit(x)'",
        );
    sandbox
}

#[test]
fn a_sound_brain_passes_in_silence() {
    let run = sandbox().run(&["check", "good.brain.toml", "--deny-warnings"]);
    assert_eq!(
        (run.status, run.stdout.as_str(), run.stderr.as_str()),
        (0, "", "")
    );
}

#[test]
fn warnings_fail_only_when_denied() {
    let sandbox = sandbox();
    let run = sandbox.run(&["check", "odd.brain.toml"]);
    assert_eq!((run.status, run.stdout.as_str()), (0, ""));
    assert!(
        run.stderr
            .starts_with("odd.brain.toml:2:8: warning[unreachable]: "),
        "{}",
        run.stderr
    );
    assert_eq!(
        sandbox
            .run(&["check", "--deny-warnings", "odd.brain.toml"])
            .status,
        1
    );
}

#[test]
fn every_fault_of_every_file_is_reported_in_one_run() {
    let run = sandbox().run(&["check", "missing.toml", "bad.brain.toml", "odd.brain.toml"]);
    assert_eq!(run.status, 1);
    for part in [
        "error: missing.toml: ",
        "bad.brain.toml:2:15: ",
        "bad.brain.toml:3:1: ",
        "odd.brain.toml:2:8: ",
    ] {
        assert!(run.stderr.contains(part), "{part} in {}", run.stderr);
    }
    assert!(run.stderr.ends_with("3 errors and 1 warning in 3 brains\n"));
}

#[test]
fn json_is_one_object_with_every_diagnostic() {
    let run = sandbox().run(&[
        "check",
        "--json",
        "odd.brain.toml",
        "bad.brain.toml",
        "missing.toml",
    ]);
    assert_eq!((run.status, run.stderr.as_str()), (1, ""));
    let mut report: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(
        (&report["errors"], &report["warnings"]),
        (&json!(3), &json!(1))
    );
    assert_eq!(report["diagnostics"].as_array().unwrap().len(), 4);
    assert!(
        report["diagnostics"][0]["message"]
            .take()
            .as_str()
            .unwrap()
            .starts_with("nothing reaches `lost`")
    );
    assert_eq!(
        report["diagnostics"][0],
        json!({ "file": "odd.brain.toml", "line": 2, "column": 8, "severity": "warning", "code": "unreachable", "message": null })
    );
}

#[test]
fn includes_are_found_beside_the_brain_and_faults_point_into_them() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "foes/orc.brain.toml",
        "[state.arm]\ninclude = 'parts/arm.toml'",
    );
    sandbox.write(
        "foes/parts/arm.toml",
        "[state.a]\ngo = [{ to = 'nowhere' }]",
    );
    let run = sandbox.run(&["check", "foes/orc.brain.toml"]);
    assert!(
        run.stderr.starts_with("foes/parts/arm.toml:2:15: error"),
        "{}",
        run.stderr
    );
}

#[test]
fn res_includes_start_at_the_godot_project() {
    let sandbox = Sandbox::new();
    let orc = "game/foes/orc.brain.toml";
    sandbox.write(orc, "[state.arm]\ninclude = 'res://parts/arm.toml'");
    sandbox.write("game/parts/arm.toml", "[state.a]\ninclude = '../fist.toml'");
    sandbox.write("game/fist.toml", "[state.b]\ngo = [{ to = 'nowhere' }]");
    let outside = sandbox.run(&["check", orc]).stderr;
    assert!(outside.contains("needs a `project.godot`"), "{outside}");

    sandbox.write("game/project.godot", "");
    let inside = sandbox.run(&["check", orc]).stderr;
    assert!(
        inside.starts_with("res://fist.toml:2:15: error"),
        "{inside}"
    );
}

#[test]
fn colour_can_be_forced_and_no_color_wins() {
    let sandbox = sandbox();
    let has_colour = |vars: &[&str]| {
        let mut command = sandbox.command(&["check", "bad.brain.toml"]);
        command
            .env_remove("NO_COLOR")
            .envs(vars.iter().map(|var| (var, "1")));
        command.output().unwrap().stderr.contains(&0x1b)
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn the_shipped_brains_and_the_starter_pass_checks_and_tests() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "wolf"]);
    for folder in [project_file("brains").as_str(), "."] {
        let run = sandbox.run(&["check", "--deny-warnings", folder]);
        assert_eq!((run.status, run.stderr.as_str()), (0, ""));
        let run = sandbox.run(&["test", folder]);
        assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    }
}
