use mobmind::{Brain, Severity};

use super::{faults, only_fault};

#[test]
fn a_fault_shows_its_place_its_line_and_a_way_out() {
    let text = "[state.巡逻]\ngo = [{ on = \"看见\", to = \"retreet\" }]\n[state.retreat]";
    let diagnostics = Brain::load("foes/archer.brain.toml", text).unwrap_err();
    let expected = r#"foes/archer.brain.toml:2:26: error: no state is named `retreet`; did you mean `retreat`?
 2 | go = [{ on = "看见", to = "retreet" }]
   |                            ^^^^^^^"#;
    assert_eq!(diagnostics.to_string(), expected);
    assert_eq!(
        diagnostics.iter().next().unwrap().severity(),
        Severity::Error
    );
}

#[test]
fn every_fault_is_reported_in_one_run_and_in_order() {
    let text = r#"[vars]
seen = False
distance = inf
[timers]
cooldown = 2s
[state.a]
entr = "emit(x)"
go = [{ to = "c", when = "distanse < raech and seen", after = "-1s" }]
exit = "start(cooldown)"
exit = "stop(cooldown)"
"#;
    let expected = [
        "2:8 `False` is not a flag; did you mean `false`?",
        "5:12 `2s` is not a number or a flag; text needs quotes, as in \"2s\"",
        "7:1 unknown setting `entr`; did you mean `enter`?",
        "8:15 no state is named `c`",
        "8:27 no variable or param is named `distanse`; did you mean `distance`?",
        "8:38 no variable or param is named `raech`; declare it under `[vars]`",
        "8:64 `-1s` is negative, and a duration never is",
        "10:1 duplicate key: `exit` is already defined above",
    ];
    assert_eq!(faults(Brain::from_toml(text)), expected);
}

#[test]
fn broken_syntax_is_reported_once_a_line() {
    let text = "[state.a]\ngo = [{ to = “b” }]\nenter = \"emit(a)\n[state.b\nexit ＝ []\n";
    let expected = [
        "2:14 unexpected curly quote `“` (U+201C); did you mean `\"`?",
        "3:9 this string has no closing quote",
        "4:9 unclosed table; expected `]`",
        "5:6 unexpected full-width character `＝` (U+FF1D); did you mean `=`?",
    ];
    assert_eq!(faults(Brain::from_toml(text)), expected);
}

#[test]
fn a_fault_in_a_long_string_is_on_its_own_line() {
    let text = "[state.a]\ngo = [{ to = 'a', when = '''\ntrue and\n  oops''' }]";
    assert!(faults(Brain::from_toml(text))[0].starts_with("4:3 "));
}

#[test]
fn text_from_the_file_cannot_steer_a_terminal_or_flood_it() {
    let text = format!(
        "[state.a]\ngo = [{}{{ to = \"\\u001b[2J\u{202e}{}\" }}]",
        "{ to = 'a' }, ".repeat(1000),
        "x".repeat(100_000)
    );
    let shown = Brain::load("a\u{1b}.toml", text).unwrap_err().to_string();
    assert!(!shown.contains(['\u{1b}', '\u{202e}']), "{shown:?}");
    assert!(
        shown.len() < 1200 && shown.contains(":2:14015: "),
        "{shown}"
    );
}

#[track_caller]
fn assert_messages(before: &str, after: &str, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let message = only_fault(Brain::from_toml(&format!("{before}{text}{after}")));
        assert!(message.starts_with(expected), "{text}\ngave: {message}");
    }
}

#[test]
fn faults_of_the_file() {
    assert_messages(
        "",
        "",
        &[
            ("", "this brain has no states"),
            ("[state]", "this brain has no states"),
            (
                "[states.a]",
                "unknown section `states`; did you mean `state`?",
            ),
        ],
    );
    assert_messages(
        "",
        "\n[state.a]",
        &[
            ("vars = 1", "`vars` takes a table, not a number"),
            ("[vars]\ntime = 0", "`time` is a reserved word"),
            ("[vars]\nevent = 0", "`event` is a reserved word"),
            ("[vars]\n1e3 = 0", "`1e3` reads as a number"),
            (
                "[vars]\nhit-points = 0",
                "`hit-points` cannot name a variable: it holds `-`",
            ),
            (
                "[vars]\nx = '3'",
                "`x` takes a number, `true` or `false`, not text in quotes",
            ),
            ("[vars]\nx = 1e39", "`1e39` is too large"),
            (
                "[vars]\nx = .5",
                "TOML does not write numbers as `.5`; did you mean `0.5`?",
            ),
            (
                "[params]\nx = 1\n[vars]\nx = 1",
                "`x` is both a param and a variable",
            ),
            (
                "replicate = 'hp'\n[vars]\nhq = 1",
                "no variable is named `hp`; did you mean `hq`?",
            ),
            ("[events]\nhit = 1", "`hit` takes a table of fields"),
            (
                "[state.'a b']",
                "`a b` cannot name a state: it holds a space",
            ),
            ("[state.'']", "the name of a state cannot be empty"),
        ],
    );
}

#[test]
fn faults_of_durations() {
    assert_messages(
        "[params]\nflag = true\nminus = -1\n[vars]\nv = 1\n[timers]\nt = ",
        "\n[state.a]",
        &[
            ("-1", "`-1` is negative"),
            ("inf", "`inf` is too long"),
            ("nan", "`NaN` is not a number"),
            ("'1e30s'", "`1e30s` is too long"),
            ("'2 min'", "`2 min` is not a duration"),
            ("'0,4s'", "`0,4s` is not a duration"),
            ("'0．4s'", "unexpected full-width character `．`"),
            ("''", "`` is not a duration"),
            ("true", "`t` takes a duration"),
            ("'3s to 1s'", "`3s to 1s` runs backwards"),
            ("'flag'", "`flag` is a flag"),
            (
                "'minus'",
                "`minus` is used as a duration, but -1 is negative",
            ),
            (
                "'1s to mnus'",
                "no param is named `mnus`; did you mean `minus`?",
            ),
        ],
    );
}

#[test]
fn faults_of_settings() {
    assert_messages(
        "[state.a]\n",
        "\n[state.b]",
        &[
            (
                "go = { to = 'b' }",
                "`go` takes a list of tables, and this reads as a child state; add the brackets: `go = [{ ... }]`",
            ),
            (
                "data = { speed = 1 }",
                "`data` takes a list of tables, and this reads as a child state",
            ),
            ("go = 'b'", "`go` takes a list of tables, as in"),
            (
                "after = 1",
                "unknown setting `after`; it belongs to a transition",
            ),
            (
                "replicate = 'x'",
                "unknown setting `replicate`; it belongs at the top",
            ),
            ("parallel = 'true'", "`parallel` takes `true` or `false`"),
            ("initial = 'b'", "`a` has no child named `b`"),
            (
                "parallel = true\ninitial = 'x'\nx = {}",
                "a parallel state enters all its children",
            ),
            ("final = true\nx = {}", "a final state cannot have children"),
            (
                "final = true\ngo = [{ to = 'b' }]",
                "a final state does nothing more, so it takes no `go`",
            ),
            (
                "parallel = true\nx = { final = true }",
                "a region cannot be final",
            ),
            (
                "every = [{ period = 0, do = [] }]",
                "a period cannot be zero",
            ),
            (
                "every = [{ period = '1e-12s', do = [] }]",
                "a period cannot be zero",
            ),
            (
                "every = [{ do = [] }]",
                "an entry of `every` needs `period`",
            ),
            (
                "every = [{ perod = 1, do = [] }]",
                "unknown key `perod`; did you mean `period`?",
            ),
            (
                "at = [{ time = 0, do = [] }]",
                "`at` needs a time above zero; for actions on entry, use `enter`",
            ),
            ("params = [{ x = 1 }]", "`params` on a state overrides"),
            ("data = [{ x = 1 }, { x = 2 }]", "duplicate key"),
            ("was = 'x y'", "`x y` cannot name a state"),
        ],
    );
}

#[test]
fn faults_of_transitions() {
    let events = "[events]\nhit = { damage = 0 }\nheal = { damage = false }\n";
    assert_messages(
        &format!("{events}[state.p.x]\n[state.q.x]\n[state.a]\ngo = [{{ "),
        " }]",
        &[
            (
                "too = 'a'",
                "unknown transition key `too`; did you mean `to`?",
            ),
            ("after = 1", "a `go` without `to` needs `on` or `when`"),
            ("to = 'x'", "`x` is ambiguous: it could be `p.x`, `q.x`"),
            (
                "to = '.x'",
                "no state has the full path `x`; did you mean `.p.x`?",
            ),
            ("to = 'p.y'", "no state is named `p.y`; did you mean `p.x`?"),
            ("to = 'a', on = []", "`on` needs at least one event"),
            (
                "to = 'a', on = 'e', instant = true",
                "`instant` cannot be combined with `on`",
            ),
            (
                "to = 'a', on = 'e', when = 'true', held = 1",
                "`held` cannot be combined with `on`",
            ),
            ("to = 'a', held = 1", "`held` needs a `when`"),
            ("to = 'a', when = '1'", "`when` needs a flag"),
            (
                "to = 'a', done = true",
                "`done` waits for this state to finish, but it has no child with `final = true`",
            ),
            (
                "to = 'p', resume = 'depe'",
                "`resume` takes \"shallow\" or \"deep\", not \"depe\"; did you mean `deep`?",
            ),
            ("on = 'e', suspend = true", "`suspend` needs a target"),
            ("return = true", "there is nothing to return to"),
            ("pick = []", "`pick` needs at least one target"),
            ("best = [{ to = 'a' }]", "an entry of `best` needs `score`"),
            (
                "to = 'a', pick = [{ to = 'a' }]",
                "`pick` cannot be combined with `to`",
            ),
            (
                "on = 'hit', when = 'event.damge > 0'",
                "the event `hit` has no field `damge`; did you mean `damage`?",
            ),
            (
                "on = ['hit', 'e'], when = 'event.damage > 0'",
                "the event `e` has no field `damage`",
            ),
            (
                "on = ['hit', 'heal'], when = 'event.damage > 0'",
                "`damage` is a number in some of these events",
            ),
            (
                "on = 'e', do = 'raise(hit, true)'",
                "the field `damage` needs a number",
            ),
            (
                "on = 'e', do = 'raise(hit, 1, 2)'",
                "too many values: the payload of `hit` is only (damage)",
            ),
        ],
    );
    assert_messages(
        "[state]\nparallel = true\n[state.legs.run]\n[state.arms.rest]\n",
        "",
        &[
            ("any = [{ on = 'e' }]", "an entry of `any` needs a target"),
            (
                "go = [{ to = 'run' }]",
                "a `go` cannot cross from the region `arms` into its sibling `legs`",
            ),
            ("go = [{ to = 'legs' }]", "a `go` cannot cross"),
            ("go = [{ pick = [{ to = 'run' }] }]", "a `go` cannot cross"),
        ],
    );
}
