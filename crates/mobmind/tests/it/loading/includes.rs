use mobmind::{Brain, Diagnostics};

use super::{load, only_fault, outline};
use crate::vocabulary::subject::Subject;

const PART: (&str, &str) = (
    "part.toml",
    "[params]\nwait = 1\n[vars]\nhp = 5\n[timers]\nrest = 'wait'\n[state.a]\n",
);

fn places(result: Result<Brain, Diagnostics>) -> Vec<String> {
    result
        .unwrap_err()
        .to_string()
        .lines()
        .filter(|line| !line.starts_with(' '))
        .map(String::from)
        .collect()
}

#[test]
fn params_and_timers_are_private_and_variables_are_shared() {
    let main = "[params]\nslow = 3\n[vars]\nhp = 9\n[state.x]\ninclude = 'part.toml'\nparams = [{ wait = 2 }]\n[state.y]\ninclude = 'part.toml'\nparams = [{ wait = 'slow' }]";
    let brain = load(&[("main.toml", main), PART]).unwrap();
    assert_eq!(
        outline(&brain)[..5],
        [
            "var hp 9 false",
            "param slow 3",
            "param x.wait 2",
            "timer x.rest wait",
            "timer y.rest wait"
        ]
    );
    assert_eq!(brain.sources().len(), 2);
}

#[test]
fn the_included_roots_settings_join_the_states_own() {
    let part = "[state]\nenter = 'emit(inner)'\nexit = 'emit(inner)'\ninitial = 'b'\ngo = [{ to = 'a', on = ['e', 'f'] }]\n[state.a]\n[state.b]";
    let main = "[state.x]\ninclude = 'p'\nenter = 'emit(outer)'\nexit = 'emit(outer)'\ngo = [{ to = 'y', on = 'e' }]\n[state.y]";
    let mut subject = Subject::of(&load(&[("main", main), ("p", part)]).unwrap());
    assert_eq!(
        subject.trace(),
        ["0 enter x", "0 emit outer", "0 emit inner", "0 enter x.b"]
    );
    assert_eq!(subject.send("f").trace(), ["0 exit x.b", "0 enter x.a"]);
    assert_eq!(
        subject.send("e").trace(),
        [
            "0 exit x.a",
            "0 exit x",
            "0 emit inner",
            "0 emit outer",
            "0 enter y"
        ]
    );
}

#[test]
fn an_included_file_cannot_see_out_and_its_faults_are_its_own() {
    let main = "[vars]\nsecret = true\n[state.x]\ninclude = 'parts/p.toml'\n[state.y]\ninclude = 'parts/p.toml'";
    let part = "[state.a]\ngo = [{ to = 'y', when = 'secret' }]";
    let expected = [
        "foes/parts/p.toml:2:15: error: no state is named `y`",
        "foes/parts/p.toml:2:27: error: no variable or param is named `secret`; declare it under `[vars]`",
    ];
    assert_eq!(
        places(load(&[
            ("foes/main.toml", main),
            ("foes/parts/p.toml", part)
        ])),
        expected
    );
}

#[test]
fn the_host_is_asked_for_names_relative_to_the_including_file() {
    for (main, include, expected) in [
        (
            "res://foes/orc.toml",
            "../parts/./melee.toml",
            "res://parts/melee.toml",
        ),
        ("res://orc.toml", "melee.toml", "res://melee.toml"),
        ("foes/orc.toml", "res://melee.toml", "res://melee.toml"),
        ("./orc.toml", "../melee.toml", "../melee.toml"),
        (
            "/foes/orc.toml",
            r"parts\melee.toml",
            "/foes/parts/melee.toml",
        ),
        (r"C:\foes\orc.toml", "melee.toml", "C:/foes/melee.toml"),
    ] {
        let mut asked = Vec::new();
        let text = format!("[state.x]\ninclude = '{include}'\n[state.y]\ninclude = '{include}'");
        let read = |name: &str| {
            asked.push(name.to_string());
            Ok("[state.a]".into())
        };
        Brain::load_with(main, text, read).unwrap();
        assert_eq!(asked, [expected]);
    }
}

#[test]
fn a_cycle_is_named_where_it_closes() {
    let files = [("a", "[state.x]\ninclude = 'b'"), ("b", "extends = './a'")];
    assert_eq!(
        places(load(&files)),
        ["b:1:12: error: these files form a cycle: a -> b -> a"]
    );
    assert_eq!(
        only_fault(load(&[("a", "extends = 'a'")])),
        "these files form a cycle: a -> a"
    );
}

#[test]
fn a_missing_file_is_one_fault() {
    let main =
        "[state.x]\ninclude = 'gone'\ngo = [{ to = 'x.inside', done = true, when = 'its_flag' }]";
    assert_eq!(
        places(load(&[("main", main)])),
        ["main:2:12: error: cannot read `gone`: entity not found"]
    );
}

#[test]
fn variants_stack_and_reach_into_includes() {
    let files = [
        ("elder.brain.toml", "extends = 'elite'\n[params]\nspeed = 3"),
        ("elite", "extends = 'base'\n[params]\nspeed = 2\nx.wait = 7"),
        (
            "base",
            "[params]\nspeed = 1\n[state.x]\ninclude = 'part.toml'\nparams = [{ wait = 4 }]",
        ),
        PART,
    ];
    let elder = load(&files).unwrap();
    assert_eq!(elder.name(), "elder");
    assert_eq!(outline(&elder)[1..3], ["param speed 3", "param x.wait 7"]);
}

#[test]
fn faults_of_reuse() {
    for (main, expected) in [
        (
            "extends = 'part.toml'\n[params]\nwiat = 1",
            "main:3:1: error: that file has no param named `wiat`; did you mean `wait`?",
        ),
        (
            "extends = 'part.toml'\n[params]\nwait = true",
            "main:3:8: error: the param `wait` is a number, so it cannot be set to a flag",
        ),
        (
            "extends = 'part.toml'\n[params]\nwait = -1",
            "main:3:1: error: `wait` is used as a duration, but -1 is negative",
        ),
        (
            "extends = 'part.toml'\n[stat.b]",
            "main:2:2: error: unknown section `stat`",
        ),
        (
            "[state]\ninclude = 'part.toml'",
            "main:2:1: error: the root cannot include a file",
        ),
        (
            "[state.x]\ninclude = 'part.toml'\n[state.x.b]",
            "main:3:10: error: a state that includes a file gets its children from there",
        ),
        (
            "[state.x]\ninclude = 'part.toml'\nparams = [{ wait = 'slow' }]",
            "main:3:21: error: no param is named `slow`",
        ),
        (
            "[vars]\nhp = true\n[state.x]\ninclude = 'part.toml'",
            "part.toml:4:1: error: `hp` is a number here but a flag in main",
        ),
        (
            "[params]\nhp = 1\n[state.x]\ninclude = 'part.toml'",
            "part.toml:4:1: error: `hp` is a variable here but a param in main",
        ),
    ] {
        let found = places(load(&[("main", main), PART]));
        assert!(
            matches!(&found[..], [only] if only.starts_with(expected)),
            "{main}\ngave: {found:?}"
        );
    }
}
