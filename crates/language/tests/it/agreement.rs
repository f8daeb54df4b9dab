//! The schema and the table of built-in words agree with the library. What the service offers at
//! a place is compared with what the library lists when it finds an unknown word there.

use std::collections::BTreeSet;

use mobmind::Brain;
use mobmind_language::Kind;

use crate::project::Project;

/// In the schema ahead of the library.
const COMING: &str = "tasks senses tokens shared steps loop when cooldown once claim choose weight score chance max_run failed stall";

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
    let (mut ours, Some(theirs)) = (offered(text, kinds), listed(text, unknown)) else {
        return;
    };
    ours.retain(|word| theirs.contains(word) || !COMING.split(' ').any(|coming| coming == word));
    assert_eq!(ours, theirs, "{text}");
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
