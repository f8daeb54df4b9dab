//! The manual and the schema agree with the loader.

use std::collections::HashMap;
use std::path::Path;

use mobmind::Brain;

use super::only_fault;

fn page(name: &str) -> String {
    std::fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../../docs")
            .join(name),
    )
    .unwrap()
}

fn blocks<'a>(page: &'a str, language: &'a str) -> Vec<&'a str> {
    page.split("```")
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

#[test]
fn every_brain_in_the_reference_and_the_recipes_loads() {
    let pages = [
        "brains.md",
        "steps.md",
        "squads.md",
        "bodies.md",
        "behaviour-trees.md",
        "recipes.md",
    ]
    .map(page)
    .concat();
    let brains = blocks(&pages, "toml");
    let named: HashMap<_, _> = brains
        .iter()
        .filter_map(|text| Some((text.lines().next()?.strip_prefix("# ")?, text)))
        .collect();
    assert!(brains.len() > 11);
    for text in &brains {
        Brain::load_with("recipe.brain.toml", text, |name| {
            Ok(named[name].as_bytes().into())
        })
        .unwrap();
    }
}

#[cfg(feature = "scxml")]
#[test]
fn the_chart_in_the_manual_runs() {
    let brain = Brain::load("guard.scxml", blocks(&page("scxml.md"), "xml")[0]).unwrap();
    let mut guard = crate::vocabulary::subject::Subject::of(&brain);
    assert_eq!(guard.send("noise").step(19).leaves(), ["alert"]);
    assert_eq!(guard.step(1).leaves(), ["calm"]);
    assert_eq!(guard.send("hit").send("hit").send("hit").leaves(), ["dead"]);
}

#[test]
fn the_reference_has_every_key_that_the_loader_knows() {
    let reference = ["brains.md", "steps.md", "squads.md", "bodies.md"]
        .map(page)
        .concat();
    for text in [
        "qqqq = 1\n[state.a]",
        "vars.x = { qqqq = 1 }\n[state.a]",
        "[state.a]\nqqqq = 1",
        "[state.a]\nsteps = [{ qqqq = 1 }]",
        "senses.s = { qqqq = 1 }\n[state.a]",
        "tokens.t = { qqqq = 1 }\n[state.a]",
        "[state.a]\ngo = [{ qqqq = 1 }]",
        "[state.a]\nevery = [{ qqqq = 1 }]",
        "[state.a]\nat = [{ qqqq = 1 }]",
        "[state.a]\ngo = [{ pick = [{ qqqq = 1 }] }]",
        "[state.a]\ngo = [{ best = [{ qqqq = 1 }] }]",
    ] {
        let message = only_fault(Brain::from_toml(text));
        for key in message
            .split_once("the known ones are ")
            .unwrap()
            .1
            .split(", ")
        {
            let forms = [format!("{key} = "), format!("`{key}`"), format!("[{key}]")];
            assert!(forms.iter().any(|form| reference.contains(form)), "{key}");
        }
    }
}
