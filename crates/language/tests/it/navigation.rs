use mobmind::Severity;
use mobmind_language::{Kind, OutlineItem, Part, Position};

use crate::project::{Project, WHOLE};

pub const MELEE: &str = r#"[params]
reach = 60 # how far the blade goes
[vars]
distance = inf
[state.close]
go = [{ to = "swing", when = "distance < reach" }]
[state.swing]
enter = "emit(slash)"
"#;

pub const ORC: &str = r#"[params]
reach = 300
[state.idle]
go = [{ to = "fight.swing", when = "distance < reach" }]
[state.fight]
include = "parts/melee.brain.toml"
params = [{ reach = 90 }]
"#;

fn orc(cursor: &str) -> Project {
    assert!(ORC.contains(&cursor.replace('|', "")));
    Project::new(&ORC.replacen(&cursor.replace('|', ""), cursor, 1))
        .with("parts/melee.brain.toml", MELEE)
}

fn definition(project: &Project) -> Option<String> {
    project
        .analysis()
        .definition(project.cursor)
        .map(|found| project.show(&found))
}

fn references(project: &Project) -> Vec<String> {
    project
        .analysis()
        .references(project.cursor)
        .iter()
        .map(|found| project.show(found))
        .collect()
}

fn problems(project: &Project) -> Vec<String> {
    let problems = project.analysis().problems();
    problems
        .iter()
        .map(|found| format!("{}: {}", project.show(found.location()), found.message()))
        .collect()
}

#[test]
fn definitions_lead_through_includes() {
    for (cursor, expected) in [
        ("fi|ght.swing", "main:5 fight"),
        ("fight.swing|", "parts/melee:7 swing"),
        ("|distance", "parts/melee:4 distance"),
        ("< re|ach", "main:2 reach"),
        ("re|ach = 90", "parts/melee:2 reach"),
        ("parts/me|lee", "parts/melee:1 "),
    ] {
        assert_eq!(definition(&orc(cursor)).unwrap(), expected);
    }
    assert_eq!(definition(&orc("wh|en")), None);
}

#[test]
fn params_are_private_to_a_file_and_variables_are_shared() {
    assert_eq!(
        references(&orc("re|ach = 300")),
        ["main:2 reach", "main:4 reach"]
    );
    assert_eq!(
        references(&orc("re|ach = 90")),
        ["main:7 reach", "parts/melee:2 reach", "parts/melee:6 reach"]
    );
    assert_eq!(
        references(&orc("dist|ance")),
        [
            "main:4 distance",
            "parts/melee:4 distance",
            "parts/melee:6 distance"
        ]
    );
}

#[test]
fn references_reach_the_files_that_use_this_one_and_no_others() {
    let project = Project::new(&MELEE.replacen("reach", "re|ach", 1))
        .with("orc.brain.toml", &ORC.replace("parts/melee", "main"))
        .with(
            "chief.brain.toml",
            "extends = \"orc.brain.toml\"\n[params]\nreach = 1\nfight.reach = 2\n",
        )
        .with(
            "imp.brain.toml",
            "extends = \"orc.brain.toml\"\n[params]\n\"fight.reach\" = 2\n",
        )
        .with("stranger.brain.toml", MELEE);
    assert_eq!(
        references(&project),
        [
            "main:2 reach",
            "main:6 reach",
            "orc:7 reach",
            "chief:4 reach",
            "imp:3 reach"
        ]
    );
}

#[test]
fn a_bare_word_that_is_text_is_no_mention() {
    let project = Project::new(
        "[vars]\nsw|ing = 1\n[tasks]\nsay = { line = { type = \"text\" }, loud = 0 }\n[state.a]\n\
         steps = [\n\"play(swing, speed = swing)\",\n\"say(swing)\",\n\"say(loud = swing, line = swing)\",\n\"say('swing', swing)\"]",
    );
    let lines: Vec<_> = project
        .analysis()
        .references(project.cursor)
        .iter()
        .map(|found| (found.start().line + 1, found.start().column))
        .collect();
    assert_eq!(lines, [(2, 0), (7, 21), (9, 12), (10, 14)]);
}

#[test]
fn a_unit_is_no_mention() {
    let project = Project::new("[params]\n|s = 1\n[state.a]\nlock = \"1 s to s\"");
    let found = project.analysis().references(project.cursor);
    assert_eq!(
        found
            .iter()
            .map(|found| found.start().column)
            .collect::<Vec<_>>(),
        [0, 15]
    );
}

#[test]
fn the_rest_of_a_half_typed_file_keeps_its_meaning() {
    for broken in [
        "go = [{ to = \"",
        "go = [{ to = \"b\", when = \"hp <",
        "go = [",
        "go = [{",
        "ent",
        "[state.",
        "[",
        "go = [{ to = }]",
        "= }",
    ] {
        let text = format!("[state.a]\n{broken}\nexit = \"h|p = 1\"\n[state.b]\n[vars]\nhp = 1\n");
        let project = Project::new(
            &text
                .replace("[state.\n", "[state.c\n")
                .replace("\n[\n", "\n[\n[state.c]\n")
                .replace("[{\n", "[{\n[state.c]\n"),
        );
        assert!(
            definition(&project).is_some_and(|found| found.ends_with(" hp")),
            "{broken}"
        );
        assert!(
            project
                .analysis()
                .locate(&Part::State("b".into()))
                .is_some(),
            "{broken}"
        );
    }
}

#[test]
fn hover_shows_declarations_with_their_comments_and_help_for_built_in_words() {
    let hover = |project: Project| {
        let hover = project.analysis().hover(project.cursor).unwrap();
        format!(
            "{} / {} / {}",
            project.covered(hover.location()),
            hover.title(),
            hover.help()
        )
    };
    assert_eq!(
        hover(orc("re|ach = 90")),
        "reach / param reach = 60 / how far the blade goes"
    );
    assert_eq!(hover(orc("fight.sw|ing")), "swing / state fight.swing / ");
    assert_eq!(
        hover(Project::new("[state.a]\nfi|nal = true")),
        "final / final / Entering this state finishes its parent."
    );
    assert_eq!(
        hover(Project::new("[state.a]\ngo = [{ when = \"i|n(a)\" }]")),
        "in / in(state) / Whether the state is active."
    );
    assert_eq!(
        hover(Project::new("[state.a]\n\n# Runs\n# away.\n[state.|b]")),
        "b / state b / Runs away."
    );
}

#[test]
fn problems_cover_what_is_wrong() {
    let typo =
        Project::new("[state.\"巡逻\"]\ngo = [{ on = \"🐺\" }, { to = \"巡逻逻\", on = \"e\" }]");
    let covered: Vec<_> = typo
        .analysis()
        .problems()
        .iter()
        .map(|found| typo.covered(found.location()))
        .collect();
    assert_eq!(covered, ["🐺", "巡逻逻"]);

    let warned = Project::new("[state.a]\n[state.b]").analysis().problems();
    assert_eq!(
        (warned.len(), warned[0].severity(), warned[0].code()),
        (1, Severity::Warning, Some("unreachable"))
    );
}

#[test]
fn an_error_in_an_included_file_also_shows_at_the_include() {
    let project = Project::new(ORC).with(
        "parts/melee.brain.toml",
        &MELEE.replace("to = \"swing", "to = \"swong"),
    );
    assert_eq!(
        problems(&project),
        [
            "main:6 parts/melee.brain.toml: parts/melee.brain.toml:6: no state is named `swong`; did you mean `swing`?",
            "parts/melee:6 swong: no state is named `swong`; did you mean `swing`?"
        ]
    );
}

#[test]
fn each_word_has_its_colour() {
    let project = Project::new(
        "[timers] # 注\nrest = \"1s to 2s\"\n[state.a]\ngo = [{ to = \"a\", when = \"not running(rest) or oops\", force = true }]",
    );
    let lines: Vec<Vec<char>> = project
        .text()
        .lines()
        .map(|line| line.chars().collect())
        .collect();
    let tokens = project.analysis().tokens();
    let shown: Vec<_> = tokens
        .iter()
        .map(|token| {
            let text: String = lines[token.start().line][token.start().column..][..token.length()]
                .iter()
                .collect();
            if token.kind() == Kind::Text {
                text
            } else {
                format!("<{} {text}>", token.kind().name())
            }
        })
        .collect();
    assert_eq!(
        shown.concat(),
        "<section timers><comment # 注><timer rest>\"<number 1s> <keyword to> <number 2s>\"<section state><state a><setting go>\
         <setting to>\"<state a>\"<setting when>\"<keyword not> <function running>(<timer rest>) <keyword or> oops\"<setting force><keyword true>"
    );
}

#[test]
fn only_what_is_text_is_left_without_a_meaning() {
    let analysis = Project::new(WHOLE).analysis();
    assert!(analysis.brain().is_some());
    let lines: Vec<_> = WHOLE.lines().collect();
    let texts = analysis
        .tokens()
        .into_iter()
        .filter(|token| token.kind() == Kind::Text);
    let texts =
        texts.map(|token| &lines[token.start().line][token.start().column..][..token.length()]);
    let words: Vec<_> = texts
        .flat_map(|text| text.split(|c: char| !c.is_alphanumeric()))
        .filter(|word| !word.is_empty())
        .collect();
    assert_eq!(words, ["player", "idle", "lunge", "oi", "ogg"]);
}

#[test]
fn the_outline_nests_states_and_lists_declarations() {
    fn show(items: &[OutlineItem]) -> String {
        let one = |item: &OutlineItem| {
            format!(
                "{} {} {}-{}({})",
                item.kind().name(),
                item.name(),
                item.extent().start().line,
                item.extent().end().line,
                show(item.children())
            )
        };
        items.iter().map(one).collect()
    }
    let project =
        Project::new("[vars]\nhp = 1\n[state.a.x]\n[state.a]\ny = {}\n[state.b]\nfinal = true");
    assert_eq!(
        show(&project.analysis().outline()),
        "section vars 0-1(variable hp 1-1())state a 2-4(state x 2-2()state y 4-4())state b 5-6()"
    );
}

#[test]
fn every_state_and_transition_is_found_in_the_text_and_back() {
    for project in Project::shipped() {
        let analysis = project.analysis();
        let brain = analysis.brain().unwrap();
        let states = brain
            .states()
            .map(|state| (Part::State(state.path().into()), state.name()));
        for (part, opening) in states.chain(
            brain
                .transitions()
                .map(|transition| (Part::from(transition), "{")),
        ) {
            let place = analysis.locate(&part).unwrap();
            assert!(project.covered(&place).starts_with(opening), "{part:?}");
            if place.file() == project.files[0].0 {
                assert_eq!(analysis.part_at(place.start()), Some(part));
            }
        }
    }
}

#[test]
fn declarations_belong_to_no_state() {
    assert_eq!(
        Project::new(ORC)
            .analysis()
            .part_at(Position { line: 1, column: 0 }),
        None
    );
}

#[test]
fn an_including_states_transitions_come_before_those_of_the_included_root() {
    let project = Project::new("[state.a]\ninclude = \"part\"\ngo = [{ to = \"b\", on = \"own\" }]\n[state.b]")
        .with("part", "[state]\ngo = [{ to = \"x\", on = \"inner\" }]\nany = [{ to = \"x\", on = \"first\" }]\n[state.x]");
    let analysis = project.analysis();
    let transitions: Vec<_> = analysis.brain().unwrap().transitions().collect();
    assert_eq!(transitions.len(), 3);
    for transition in transitions {
        let written = project.covered(&analysis.locate(&transition.into()).unwrap());
        assert!(
            written.contains(&transition.label()["on ".len()..]),
            "{written}"
        );
    }
}
