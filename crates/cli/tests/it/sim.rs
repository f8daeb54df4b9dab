use serde_json::{Value, json};

use crate::sandbox::{Sandbox, project_file};

const WOLF: &str = r#"
[vars]
hunger = 0

[state."狼".chase]
enter = "emit(howl)"
go = [{ to = "nap", when = "hunger > 1" }]

[state."狼".nap]
"#;

fn report(args: &[&str]) -> Value {
    let run = Sandbox::new().run(&[&["sim", "--json"], args].concat());
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    serde_json::from_str(&run.stdout).unwrap()
}

#[test]
fn bots_play_a_whole_match() {
    let report = report(&["arena"]);
    assert_eq!(
        (&report["outcome"], &report["round"]),
        (&json!("won"), &json!(5))
    );
    assert_eq!(report["entries"]["spawn"], report["killed"]);
    assert_eq!(report["transitions"][2]["count"], report["entries"]["dash"]);
    assert_eq!(report["never_entered"], json!([]));
    assert_eq!(report["others"]["boss"]["entries"]["fight.phase.frenzy"], 1);
    let shares = report["time_share"].as_object().unwrap().values();
    assert!((shares.map(|share| share.as_f64().unwrap()).sum::<f64>() - 1.0).abs() < 1e-9);
}

#[test]
fn the_report_for_people_counts_entries_time_and_transitions() {
    let run = Sandbox::new().run(&["sim", "duel", "--enemies", "1", "--seconds", "3.2"]);
    let expected = "\
duel, seed 1: still playing at 0:03

duelist: 1 spawned, 0 killed
  state   entries    time
  idle          1   93.8%  ███████████████████
  walk          1    6.2%  █
  attack        0    0.0%
  transition            taken
  anywhere -> attack        0  on contact
  idle -> walk              1  after 3s
  walk -> attack            0  when waypoint_distance < 0.1 and engaged
  walk -> idle              0  when waypoint_distance < 0.1
  attack -> idle            0  when not engaged
  never entered: attack
";
    assert_eq!((run.status, run.stdout.as_str()), (0, expected));
}

#[test]
fn the_seed_decides_the_result() {
    for world in ["arena", "cavern", "duel"] {
        let play = |seed| report(&[world, "--seconds", "15", "--seed", seed]);
        assert_eq!(play("7"), play("7"));
        assert_ne!(play("7")["time_share"], play("8")["time_share"]);
    }
}

#[test]
fn enemies_and_players_set_how_many_there_are() {
    for (world, players) in [("arena", 3), ("cavern", 0), ("duel", 0)] {
        let count = players.to_string();
        let report = report(&[
            world,
            "--enemies",
            "40",
            "--players",
            &count,
            "--seconds",
            "0.1",
        ]);
        assert_eq!(
            (&report["spawned"], &report["players"]),
            (&json!(40), &json!(players))
        );
        assert_eq!(
            (&report["outcome"], &report["steps"]),
            (&json!("time_up"), &json!(6))
        );
    }
}

#[test]
fn a_designer_s_brain_runs_with_warnings_and_is_drawn() {
    let sandbox = Sandbox::new();
    sandbox.write("a&b.brain.toml", WOLF);
    let args = "sim arena --brain a&b.brain.toml --enemies 4 --seconds 0.2 --json --svg out.svg";
    let run = sandbox.run(&args.split(' ').collect::<Vec<_>>());
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(
        report["entries"],
        json!({ "狼": 4, "狼.chase": 4, "狼.nap": 0 })
    );
    for name in ["`hunger`", "`狼.nap`", "`howl`"] {
        assert!(run.stderr.contains(name), "{}", run.stderr);
    }
    let picture = sandbox.read("out.svg");
    assert!(picture.contains("<title>a&amp;b in the arena, seed 1</title>"));
    assert_eq!(
        picture.matches("<title>狼.chase, 0.18 s</title>").count(),
        4
    );
}

#[test]
fn a_faulty_brain_or_a_cut_off_chain_exits_1() {
    let sandbox = Sandbox::new();
    sandbox.write("typo.brain.toml", "[state.chase]\ngo = [{ to = 'chaes' }]");
    sandbox.write(
        "spin.brain.toml",
        "[state.chase]\ngo = [{ to = 'chase', instant = true }]",
    );
    for (file, message) in [
        ("typo.brain.toml", "typo.brain.toml:2:"),
        ("spin.brain.toml", "cut off"),
        ("none.brain.toml", "none.brain.toml"),
    ] {
        let run = sandbox.run(&["sim", "arena", "--brain", file]);
        assert!(run.status == 1 && run.stderr.contains(message), "{run:?}");
    }
}

#[test]
fn a_wrong_call_exits_2() {
    for args in [
        "sim",
        "sim forest",
        "sim arena --players 0",
        "sim arena --seconds -1",
        "sim arena --seconds nan",
        "sim arena --enemies 100001",
    ] {
        let run = Sandbox::new().run(&args.split(' ').collect::<Vec<_>>());
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{args}");
    }
}

#[test]
fn the_shipped_scenarios_cover_every_state_and_transition() {
    let run = Sandbox::new().run(&["test", &project_file("brains")]);
    assert!(run.status == 0 && !run.stdout.contains("never"), "{run:?}");
    let untested = run.stdout.matches("nothing is covered").count();
    assert_eq!(run.stdout.matches("covered").count() - untested, 8);
}

/// This also pins one run for every platform.
#[test]
fn the_picture_in_the_docs_is_what_its_command_draws() {
    let read = |name| {
        std::fs::read_to_string(project_file(name))
            .unwrap()
            .replace('\r', "")
    };
    let command = "sim arena --players 1 --enemies 16 --seconds 9 --svg timeline.svg";
    assert!(read("docs/worlds.md").contains(command));
    let sandbox = Sandbox::new();
    sandbox.run(&command.split(' ').collect::<Vec<_>>());
    let is_current = sandbox.read("timeline.svg") == read("docs/img/timeline.svg");
    assert!(is_current, "draw it again with `mobmind {command}`");
}
