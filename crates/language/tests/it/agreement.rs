//! The schema and the table of built-in words agree with the library. What the service offers at
//! a place is compared with what the library lists when it finds an unknown word there.

use std::collections::BTreeSet;

use mobmind::{Brain, ValueType};
use mobmind_language::Kind;

use crate::project::Project;

fn offered(text: &str, kinds: &[Kind]) -> BTreeSet<String> {
    let project = Project::new(text);
    let found = project.analysis().completions(project.cursor);
    found
        .iter()
        .filter(|found| kinds.contains(&found.kind()))
        .map(|found| found.label().into())
        .collect()
}

fn listed(text: &str, unknown: &str) -> Option<BTreeSet<String>> {
    let found = Brain::from_toml(&text.replace('|', unknown))
        .map_or_else(|errors| errors, |brain| brain.design_warnings());
    let message = found
        .iter()
        .map(|found| found.message())
        .find(|message| message.contains("`qqqqqqqq`"))?;
    Some(
        message
            .rsplit_once(" are ")?
            .1
            .split(", and ")
            .next()?
            .split(", ")
            .map(Into::into)
            .collect(),
    )
}

#[track_caller]
fn compare(text: &str, unknown: &str, kinds: &[Kind]) {
    assert_eq!(Some(offered(text, kinds)), listed(text, unknown), "{text}");
}

#[test]
fn the_schema_has_exactly_the_keys_that_the_library_knows() {
    for text in [
        "|",
        "[state.a]\n|",
        "[state.a]\ngo = [{ | }]",
        "[state.a]\nany = [{ | }]",
        "[state.a]\nevery = [{ | }]",
        "[state.a]\nat = [{ | }]",
        "[state.a]\ngo = [{ pick = [{ | }] }]",
        "[state.a]\ngo = [{ best = [{ | }] }]",
        "[vars]\nx = { | }\n[state.a]",
        "[events]\ne = { x = { | } }\n[state.a]",
        "[state.a]\nsteps = [{ | }]",
        "[senses]\nx = { | }\n[state.a]",
        "[tokens]\nx = { | }\n[state.a]",
    ] {
        compare(text, "qqqqqqqq = 1", &[Kind::Section, Kind::Setting]);
    }
}

#[test]
fn the_functions_are_the_librarys() {
    compare(
        "[vars]\nx = 0\n[state.a]\nenter = \"x = |\"",
        "qqqqqqqq(1)",
        &[Kind::Function],
    );
}

#[test]
fn the_codes_of_warnings_are_the_librarys() {
    compare("[state.a]\nallow = \"|\"", "qqqqqqqq", &[Kind::Choice]);
}

#[test]
fn the_types_and_readings_are_the_librarys() {
    compare(
        "[cues]\nc = { x = { type = \"|\" } }\n[state.a]",
        "qqqqqqqq",
        &[Kind::Choice],
    );
    for subject in ["foe", "body"] {
        let text = format!(
            "[vars]\nfoe = {{ type = \"entity\" }}\n[state.a]\ngo = [{{ to = \"a\", when = \"{subject}.|\" }}]"
        );
        compare(&text, "qqqqqqqq", &[Kind::Field]);
    }
}

#[test]
fn the_standard_tasks_and_their_arguments_are_the_librarys() {
    let text = "[state.a]\nsteps = \"|\"";
    compare(text, "qqqqqqqq()", &[Kind::Task]);
    for task in offered(text, &[Kind::Task]) {
        let project = Project::new(&text.replace('|', &format!("{task}(|)")));
        let analysis = project.analysis();
        let found = analysis.completions(project.cursor);
        let ours = found
            .iter()
            .filter(|found| found.kind() == Kind::Field)
            .map(|found| found.label());
        let declared = analysis.brain().unwrap().tasks().next().unwrap();
        let theirs: Vec<_> = declared.field_infos().map(|field| field.name()).collect();
        assert_eq!(ours.collect::<Vec<_>>(), theirs, "{task}");
        // Where the library takes text, a bare word is no variable.
        for field in declared.field_infos() {
            let given = format!(
                "[vars]\nx = 0\n[state.a]\nsteps = \"{task}({} = |x)\"",
                field.name()
            );
            let given = Project::new(&given);
            assert_eq!(
                given.analysis().definition(given.cursor).is_none(),
                field.value_type() == ValueType::Text,
                "{task}"
            );
        }
    }
}

#[test]
fn each_function_action_and_step_loads_as_its_signature_says() {
    let head = "[vars]\nx = 0\n[timers]\ntimer = 1\n[state.state]\ntags = \"tag\"\n";
    fn example(name: &str) -> &str {
        match name {
            "y" | "low" | "high" | "duration" => "x",
            "flag" | "condition" => "true",
            "event" | "cue" => "signal",
            other => other,
        }
    }
    let mut tried = 0;
    for place in ["steps = \"|\"", "enter = \"x = if(| == |, 1, 0)\""] {
        let project = Project::new(&format!("{head}{place}"));
        for found in project
            .analysis()
            .completions(project.cursor)
            .iter()
            .filter(|found| found.kind() == Kind::Function)
        {
            let parameters = found.detail()[found.label().len()..]
                .trim_matches(['(', ')'])
                .split(", ");
            let arguments: Vec<_> = parameters
                .filter(|&name| name != "...")
                .map(|name| example(name).to_owned())
                .collect();
            Brain::from_toml(&format!(
                "{head}{}",
                place.replace('|', &format!("{}({})", found.label(), arguments.join(", ")))
            ))
            .unwrap();
            tried += 1;
        }
    }
    assert!(tried > 20);
}

#[test]
fn the_fields_of_a_bodys_events_are_the_librarys() {
    let text = "[state.a]\nsteps = \"turn()\"\ngo = [{ to = \"a\", on = \"|\" }]";
    let events = offered(text, &[Kind::Event]);
    assert_eq!(events.len(), 3);
    for event in events {
        let brain = Brain::from_toml(&text.replace('|', &event)).unwrap();
        let fields = brain
            .events()
            .next()
            .unwrap()
            .field_infos()
            .map(|field| field.name().to_owned());
        let asking = text.replace('|', &format!("{event}\", when = \"event.|"));
        assert_eq!(offered(&asking, &[Kind::Field]), fields.collect());
    }
}
