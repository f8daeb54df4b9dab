use crate::navigation::MELEE;
use crate::project::Project;

const HEAD: &str = r#"[params]
reach = 60
[vars]
hp = 10
foe = { type = "entity" }
[timers]
rest = "1s"
[events]
hit = { damage = 0, critical = false }
burn = { damage = 0 }
[cues]
growl = {}
[tasks]
shoot = { count = 1, spread = 0, result = 0 }
[tokens]
melee = { count = 1 }
[state.idle]
tags = "calm"
[state.fight.idle]
[state.fight.part]
include = "melee"
[state.fight.chase]
"#;

fn project(typed: &str) -> Project {
    Project::new(&format!("{HEAD}{typed}\n[state.dead]\n")).with("melee", MELEE)
}

fn labels(typed: &str) -> Vec<String> {
    let project = project(typed);
    project
        .analysis()
        .completions(project.cursor)
        .iter()
        .map(|found| found.label().into())
        .collect()
}

/// The cursor's line after accepting `label`.
fn accepted(project: &Project, label: &str) -> String {
    let offered = project.analysis().completions(project.cursor);
    let found = offered
        .iter()
        .find(|found| found.label() == label)
        .unwrap_or_else(|| panic!("{label} in {offered:?}"));
    let line: Vec<char> = project
        .text()
        .split('\n')
        .nth(project.cursor.line)
        .unwrap()
        .chars()
        .collect();
    let mut text: Vec<char> = found.text().chars().collect();
    text.insert(found.caret(), '|');
    [
        &line[..found.start().column],
        &text,
        &line[project.cursor.column..],
    ]
    .concat()
    .into_iter()
    .collect()
}

#[test]
fn each_place_offers_exactly_what_fits() {
    for (typed, expected) in [
        (
            "go = [{ to = \"|\" }]",
            "idle part fight close swing .idle dead chase",
        ),
        (
            "go = [{ to = \"fight.|",
            "fight.idle fight.part fight.chase",
        ),
        ("go = [{ when = \"in(part.|)\" }]", "part.close part.swing"),
        ("go = [{ when = \"hp < 1 and running(|", "rest"),
        ("go = [{ when = \"has_tag(|", "calm"),
        ("go = [{ when = \"hp < 1 |\" }]", "and or"),
        (
            "go = [{ on = \"hit\", when = \"event.|\" }]",
            "damage critical",
        ),
        (
            "go = [{ when = \"event.|\", on = [\"hit\", \"burn\"] }]",
            "damage",
        ),
        (
            "go = [{ when = \"foe.|\" }]",
            "distance angle visible dx dy dz position",
        ),
        ("go = [{ when = \"hp.|\" }]", ""),
        ("go = [{ resume = \"|\" }]", "shallow deep"),
        ("go = [{ force = | }]", "true false"),
        ("go = [{ after = \"|\" }]", "reach hp foe distance"),
        ("go = [{ after = \"1|\" }]", ""),
        ("every = [{ period = \"1s\", | }]", "do stagger"),
        ("enter = \"emit(gr|)\"", "growl slash"),
        ("enter = \"raise(hit, c| = true)\"", "damage critical"),
        (
            "steps = \"pick_point(foe, side = |)\"",
            "any front behind flank",
        ),
        (
            "steps = [{ run = [{ optional = true, steps = \"stop(|)\" }] }]",
            "rest",
        ),
        ("claim = \"|\"", "melee"),
        ("steps = [\"play(|)\"]", "animation speed blend wait"),
        ("[state.fight]\ninitial = \"|\"", "idle part chase"),
        ("[state.fight.|", "idle part chase"),
        ("[state.fight.part]\nparams = [{ | }]", "reach"),
        ("# a comm|", ""),
        ("was = \"|\"", ""),
    ] {
        assert_eq!(labels(typed).join(" "), expected, "{typed}");
    }
}

#[test]
fn each_place_offers_its_own_kinds_of_word() {
    for (typed, wanted, unwanted) in [
        ("|", "go enter steps", "to timers"),
        ("go = []\ne|", "enter", "go"),
        ("go = [{ to = \"idle\", |", "when on", "to enter"),
        (
            "go = [\n  { to = \"idle\" },\n  { w| },\n]",
            "when to",
            "enter",
        ),
        ("go = [{ on = \"|\" }]", "hit burn", "growl hp"),
        (
            "go = [{ when = \"|\" }]",
            "hp distance reach running not time",
            "emit rest and event",
        ),
        (
            "enter = [\"|\"]",
            "emit start hp",
            "reach running wait shoot",
        ),
        ("enter = \"hp = min(1, |\"", "hp reach abs", "emit shoot"),
        ("steps = [\"|\"]", "wait shoot move_to emit hp", "reach abs"),
        ("steps = [{ run = \"hp = |\" }]", "shoot reach", "wait"),
        ("steps = [\"shoot(1, |)\"]", "count spread hp", "result"),
        ("steps = [\"move_to(foe, speed = |)\"]", "reach", "within"),
        (
            "steps = [{ repeat = 2, steps = [{ | }] }]",
            "run limit",
            "go",
        ),
        ("[|]", "vars state", "extends go"),
    ] {
        let offered = labels(typed);
        for word in wanted.split(' ') {
            assert_eq!(
                offered.iter().filter(|label| *label == word).count(),
                1,
                "{typed}: {word} in {offered:?}"
            );
        }
        for word in unwanted.split(' ') {
            assert!(!offered.contains(&word.into()), "{typed}: {word}");
        }
    }
}

#[test]
fn accepting_writes_what_must_follow() {
    for (typed, label, expected) in [
        ("g|", "go", "go = [{ | }]"),
        ("g| = []", "go", "go| = []"),
        ("fin|", "final", "final = true|"),
        ("en|", "enter", "enter = \"|\""),
        ("st|", "steps", "steps = [\"|\"]"),
        ("go = [{ wh| }]", "when", "go = [{ when = \"|\" }]"),
        ("go = [{ to = de| }]", "dead", "go = [{ to = \"dead|\" }]"),
        (
            "go = [{ when = \"1 < 2 or run|\" }]",
            "running",
            "go = [{ when = \"1 < 2 or running(|)\" }]",
        ),
        (
            "steps = \"shoot(sp|)\"",
            "spread",
            "steps = \"shoot(spread = |)\"",
        ),
        (
            "[state.巡逻]\ngo = [{ on = \"🐺\", to = \"巡|\" }]",
            "巡逻",
            "go = [{ on = \"🐺\", to = \"巡逻|\" }]",
        ),
    ] {
        assert_eq!(accepted(&project(typed), label), expected);
    }
    assert_eq!(accepted(&Project::new("va|"), "vars"), "[vars]|");
}

#[test]
fn the_word_being_typed_is_not_offered_as_a_name() {
    assert!(!labels("go = [{ on = \"hi|\" }]").contains(&"hi".into()));
    assert_eq!(labels("[state.fight.ch|]"), ["idle", "part", "chase"]);
}
