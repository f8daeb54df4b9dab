//! No command writes over one of its own inputs.

use std::fs::{self, File};

use crate::sandbox::{Run, Sandbox};

const FILES: [(&str, &str); 5] = [
    (
        "wolf.brain.toml",
        "[state.chase]\ninclude = 'parts/bite.brain.toml'\n",
    ),
    ("parts/bite.brain.toml", "[state.bite]\n"),
    (
        "edited.toml",
        "[state.chase]\ninclude = 'parts/howl.brain.toml'\n",
    ),
    ("parts/howl.brain.toml", "[state.bite]\n[state.howl]\n"),
    ("old.txt", "not an input"),
];

fn den() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in FILES {
        sandbox.write(name, text);
    }
    sandbox
}

/// Names that all lead to this file.
fn spellings(sandbox: &Sandbox, name: &str) -> Vec<String> {
    let (path, flat) = (sandbox.path(name), name.replace(['/', '.'], "_"));
    fs::hard_link(&path, sandbox.path(&format!("{flat}.hard"))).unwrap();
    let names = [
        name.to_owned(),
        format!("parts/../{name}"),
        path.display().to_string(),
        format!("{flat}.hard"),
    ];
    #[cfg(unix)]
    let names = {
        std::os::unix::fs::symlink(&path, sandbox.path(&format!("{flat}.soft"))).unwrap();
        [&names[..], &[format!("{flat}.soft")]].concat()
    };
    names.to_vec()
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, run: &Run, status: i32, role: &str) {
    let is_explained = run.stderr.contains(&format!("would overwrite {role}"));
    assert!(run.status == status && is_explained, "{run:?}");
    for (name, text) in FILES {
        assert_eq!(sandbox.read(name), text);
    }
}

#[test]
fn pictures_and_recordings_spare_the_brain_and_its_includes() {
    let sandbox = den();
    for (input, role) in [(FILES[0].0, "its brain"), (FILES[1].0, "an included file")] {
        for output in spellings(&sandbox, input) {
            for command in [
                "sim arena --brain wolf.brain.toml --record",
                "sim arena --brain wolf.brain.toml --record old.txt --svg",
                "graph wolf.brain.toml --format dot -o",
            ] {
                let args: Vec<&str> = command.split(' ').chain([output.as_str()]).collect();
                assert_refused(&sandbox, &sandbox.run(&args), 2, role);
            }
        }
    }
}

#[test]
fn a_timeline_spares_the_recording() {
    let sandbox = den();
    for (recording, picture) in [("old.txt", "./old.txt"), ("new", "./new")] {
        let run = sandbox.run(&["sim", "arena", "--record", recording, "--svg", picture]);
        assert_refused(&sandbox, &run, 2, "its recording");
    }
}

#[test]
fn a_save_spares_all_that_the_scenario_has_read_or_will_load() {
    let sandbox = den();
    sandbox.write("s.scenario", "");
    for (input, role) in [
        (FILES[0].0, "its brain"),
        (FILES[1].0, "an included file"),
        (FILES[2].0, "a brain that it loads"),
        (FILES[3].0, "an included file"),
        ("s.scenario", "its scenario"),
    ] {
        for output in spellings(&sandbox, input) {
            let save = format!("save {output}\n");
            let orders = ["reload edited.toml\n", "spawn cub edited.toml\n"]
                .map(|load| [format!("{save}{load}"), format!("{load}{save}")]);
            for scenario in orders.into_iter().flatten() {
                sandbox.write("s.scenario", &scenario);
                let run = sandbox.run(&["trace", "wolf.brain.toml", "s.scenario"]);
                assert_refused(&sandbox, &run, 1, role);
                assert_eq!(sandbox.read("s.scenario"), scenario);
            }
        }
    }
}

#[test]
fn a_save_spares_a_scenario_that_comes_through_standard_input() {
    let sandbox = den();
    sandbox.write("s.scenario", "save s.scenario");
    let mut command = sandbox.command(&["trace", "wolf.brain.toml", "-"]);
    command.stdin(File::open(sandbox.path("s.scenario")).unwrap());
    assert_refused(&sandbox, &Run::of(command), 1, "its scenario");
    assert_eq!(sandbox.read("s.scenario"), "save s.scenario");
}

#[test]
fn a_save_may_replace_the_one_that_was_restored_or_any_other_file() {
    let sandbox = den();
    for scenario in ["save old.txt", "restore old.txt\nstep\nsave old.txt"] {
        let before = fs::read(sandbox.path("old.txt")).unwrap();
        sandbox.write("s.scenario", scenario);
        let run = sandbox.run(&["trace", "wolf.brain.toml", "s.scenario"]);
        assert_eq!(run.status, 0, "{run:?}");
        assert_ne!(fs::read(sandbox.path("old.txt")).unwrap(), before);
    }
}
