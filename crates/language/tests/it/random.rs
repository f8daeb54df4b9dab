//! Properties over the shipped brains and brains in other styles of TOML.

use std::collections::BTreeMap;

use fastrand::Rng;
use mobmind::Brain;
use mobmind_language::{Analysis, Part, Position, Trigger};

use crate::project::{Project, position};

const STYLES: &str = r#"state.a.tags = ["x"] # dotted
state.a.x = { go = [{ to = "y", on = "e" }], deep = {} }
state.a.y.go = [ { to = "b.y", on = "e" }
  # the comma, late
  , { to = "x", on = "f" }, { to = "c", on = "g" } ]

[[state.b.y.go]]
on = "e"
[[state.b.y.go.pick]]
to = "a"
[[state.b.y.go.pick]]
to = "c"

  [state.c]
  initial = 'y'
  any = [{ to = """a.x""", on = "h" }]
  [state.c.x]
  [ state . "c" . 'y' ]
[[state.b.z.go]]
to = "deep"
on = "f"
[state.b]
initial = "z""#;

fn cases(usual: usize) -> usize {
    std::env::var("MOBMIND_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

fn projects() -> Vec<Project> {
    let mut projects = Project::shipped();
    projects.extend([STYLES; 4].map(Project::new));
    projects
}

/// Each state, with the targets of each of its transitions.
type Shape = BTreeMap<String, Vec<Vec<String>>>;

fn shape(brain: &Brain, moved: impl Fn(&str) -> String) -> Shape {
    let states = brain.states().chain([brain.root()]);
    states
        .map(|state| {
            let targets = state.transitions().map(|transition| {
                transition
                    .targets()
                    .map(|target| moved(target.path()))
                    .collect()
            });
            (moved(state.path()), targets.collect())
        })
        .collect()
}

fn join(parent: &str, name: &str) -> String {
    format!("{parent}.{name}").trim_start_matches('.').into()
}

fn inside(outer: &str, path: &str) -> bool {
    format!("{path}.").starts_with(&format!("{outer}."))
}

/// The library's view of the edited text is compared with what the edit should have done.
#[test]
fn edits_change_what_they_say_and_nothing_else() {
    let mut done = [0; 6];
    for (seed, mut project) in (0..).zip(projects().into_iter().cycle().take(cases(60))) {
        let mut rng = Rng::with_seed(seed);
        for _ in 0..12 {
            let analysis = project.analysis();
            let brain = analysis.brain().unwrap();
            let [one, other] = [(); 2].map(|()| rng.choice(brain.states()).unwrap());
            let (path, name) = (one.path(), if rng.bool() { other.name() } else { "fresh" });
            let parent = if rng.u8(..4) == 0 { "" } else { other.path() };
            let mut expected = shape(brain, str::to_owned);
            let moved = |new: String| {
                shape(brain, |old| {
                    if inside(path, old) {
                        new.clone() + &old[path.len()..]
                    } else {
                        old.into()
                    }
                })
            };
            let kind = rng.usize(..done.len());
            let edits = match kind {
                0 => {
                    expected.insert(join(parent, name), Vec::new());
                    analysis.add_state(parent, name)
                }
                1 => {
                    expected = moved(join(one.parent().unwrap().path(), name));
                    analysis.rename_state(path, name)
                }
                2 => {
                    expected = moved(join(parent, one.name()));
                    analysis.move_state(path, parent)
                }
                3 => {
                    expected.retain(|state, _| !inside(path, state));
                    for transitions in expected.values_mut() {
                        transitions.retain_mut(|targets| {
                            targets
                                .extract_if(.., |target| inside(path, target))
                                .count()
                                == 0
                                || !targets.is_empty()
                        });
                    }
                    analysis.delete_state(path)
                }
                4 => {
                    expected
                        .get_mut(path)
                        .unwrap()
                        .push(vec![other.path().into()]);
                    analysis.add_transition(path, other.path())
                }
                _ => {
                    let transitions = expected.get_mut(path).unwrap();
                    let index = rng.usize(..transitions.len().max(1));
                    if index < transitions.len() {
                        transitions.remove(index);
                    }
                    analysis.delete_transition(path, index)
                }
            };
            let context = format!(
                "seed {seed}, edit {kind} of {path}, {parent}, {}, {name} in\n{}",
                other.path(),
                project.text()
            );
            let edits = match edits {
                Ok(edits) => edits,
                Err(refusal) => {
                    let is_our_fault = [
                        "expected",
                        "duplicate",
                        "no state is named",
                        "ambiguous",
                        "syntax",
                        "has no child",
                    ]
                    .iter()
                    .any(|words| refusal.to_string().contains(words));
                    assert!(!is_our_fault, "{refusal}\n{context}");
                    continue;
                }
            };
            let after = project.after(&edits);
            let mut found = shape(after.analysis().brain().expect(&context), str::to_owned);
            // A return's fallback follows the initial state, and an included root's `go` comes last.
            for state in brain
                .transitions()
                .filter(|transition| transition.is_return())
                .map(|transition| transition.owner().name())
            {
                for shape in [&mut found, &mut expected] {
                    shape
                        .iter_mut()
                        .filter(|(path, _)| path.ends_with(state) || path.ends_with(name))
                        .for_each(|(_, transitions)| transitions.clear());
                }
            }
            if kind == 4 {
                [&mut found, &mut expected]
                    .into_iter()
                    .for_each(|shape| shape.get_mut(path).unwrap().sort());
            }
            assert_eq!(found, expected, "{context}\nwhich became\n{}", after.text());
            if matches!(kind, 0 | 1 | 2 | 4) {
                assert_eq!(
                    after.text().matches('#').count(),
                    project.text().matches('#').count(),
                    "{context}"
                );
            }
            done[kind] += 1;
            project = after;
        }
    }
    assert!(done.iter().all(|&count| count >= 20), "{done:?}");
}

#[test]
fn renaming_any_name_and_back_restores_the_text() {
    let mut renamed = 0;
    for project in Project::shipped() {
        let analysis = project.analysis();
        let names = analysis.tokens().into_iter().filter_map(|token| {
            analysis
                .definition(token.start())
                .filter(|found| found.start() == token.start())
        });
        // A task's `result` is a word of the language.
        for name in names.filter(|name| project.covered(name) != "result") {
            let after = project.edit(|it| it.rename(name.start(), "quux"));
            assert!(after.analysis().brain().is_some() && after.text().contains("quux"));
            let new = after
                .analysis()
                .references(position(after.text(), after.text().find("quux").unwrap()));
            assert_eq!(
                after
                    .edit(|it| it.rename(new[0].start(), &project.covered(&name)))
                    .files,
                project.files
            );
            renamed += 1;
        }
    }
    assert!(renamed > 100);
}

fn ask_everything(analysis: &Analysis, at: Position) {
    let tokens = analysis.tokens();
    for pair in tokens.windows(2) {
        let end = Position {
            column: pair[0].start().column + pair[0].length(),
            ..pair[0].start()
        };
        assert!(end <= pair[1].start(), "{pair:?}");
    }
    assert!(
        analysis
            .completions(at)
            .iter()
            .all(|found| found.start() <= at)
    );
    assert!(analysis.brain().is_some() || !analysis.problems().is_empty());
    _ = (
        analysis.hover(at),
        analysis.definition(at),
        analysis.references(at),
        analysis.outline(),
        analysis.rename(at, "x"),
    );
    if let Some(Part::State(path) | Part::Transition(path, _)) = analysis.part_at(at) {
        _ = (
            analysis.add_state(&path, "x"),
            analysis.delete_state(&path),
            analysis.move_state(&path, ""),
        );
        _ = (
            analysis.add_transition(&path, &path),
            analysis.set_trigger(&path, 0, Trigger::When, "x"),
            analysis.delete_transition(&path, 0),
        );
    }
}

#[test]
fn every_question_has_an_answer_in_a_mangled_file() {
    let scraps = [
        "\"", "'", "\"\"\"", "[", "]", "[[", "{", "}", ".", ",", "=", "#", "\n", "\r", "\\", "(",
        ")", " ", "\u{a0}", "巡", "🐺", "\u{feff}", "\0", "\"\".", "1",
    ];
    for (seed, mut project) in (0..).zip(projects().into_iter().cycle().take(cases(400))) {
        let mut rng = Rng::with_seed(seed);
        let text = &mut project.files[0].1;
        let mut at = 0;
        for _ in 0..rng.usize(1..4) {
            at = text.floor_char_boundary(rng.usize(..=text.len()));
            let end = text.floor_char_boundary(at + [0, 1, 10, 10_000][rng.usize(..4)]);
            text.replace_range(
                at..end,
                if rng.bool() {
                    rng.choice(scraps).unwrap()
                } else {
                    ""
                },
            );
        }
        let cursor = position(text, at);
        ask_everything(&project.analysis(), cursor);
    }
}

#[test]
fn input_past_the_limits_is_an_ordinary_error() {
    for text in [
        format!("a = {}", "[".repeat(100_000)),
        format!("a = {}", "{ a = ".repeat(100_000)),
        format!("[state{}]", ".a".repeat(100_000)),
        format!("[state.a]\nenter = \"x = {}\"", "min(".repeat(100_000)),
        format!(
            "extends = \"a\"\n[params]\n\"{}\" = 1",
            "a.".repeat(100_000)
        ),
        format!(
            "[state.{}]\n{}",
            "k".repeat(500_000),
            (0..200)
                .map(|child| format!("s{child} = {{}}\n"))
                .collect::<String>()
        ),
        "#".repeat(Brain::MAX_FILE_BYTES + 1),
        "[state.a]\ninclude = \"main.brain.toml\"\n[state.b]\ninclude = \"./main.brain.toml\""
            .into(),
        "extends = \"main.brain.toml\"".into(),
    ] {
        let analysis = Project::new(&text).analysis();
        assert!(analysis.brain().is_none());
        ask_everything(
            &analysis,
            Position {
                line: 1,
                column: 20,
            },
        );
        ask_everything(
            &analysis,
            Position {
                line: usize::MAX,
                column: usize::MAX,
            },
        );
    }
}
