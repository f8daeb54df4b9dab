//! `[senses]`, and the events that a body sends.

use mobmind::{Brain, Crowd, Value};

use super::trace;

const GUARD: &str = "
params = { reach = 500, keen = true, recall = 3 }
senses.player = { group = 'heroes', range = 'reach', cone = 140, sight = 'keen', memory = 'recall', every = '100ms' }
[state.watch]
go = [{ to = 'fight', when = 'player.visible' }]
[state.fight]
go = [{ to = 'watch', when = 'player == none' }]";

#[test]
fn a_sense_is_an_entity_variable() {
    assert_eq!(
        trace(
            GUARD,
            "set player 7; set player.visible true; step 1; set player none; step 1"
        ),
        "0 enter watch; 1 exit watch; 1 enter fight; 2 exit fight; 2 enter watch"
    );
    assert_eq!(Brain::from_toml(GUARD).unwrap().design_warnings().len(), 0);
}

#[test]
fn figures_follow_params_and_tuning() {
    let brain = Brain::from_toml(GUARD).unwrap();
    let sense = brain.senses().next().unwrap();
    assert_eq!((sense.name(), sense.group().as_str()), ("player", "heroes"));
    assert_eq!(sense.var(), brain.var_id("player").unwrap());
    let own = sense.figures(|_| None);
    assert_eq!(
        (own.range, own.lose, own.cone, own.memory, own.every),
        (500.0, 500.0, 140.0, 3.0, 0.1)
    );
    assert!(own.sight && !own.touch);

    let mut crowd = Crowd::new(&brain);
    let elite = crowd.spawn().unwrap();
    crowd.tune(elite, "reach", 900.0).unwrap();
    crowd.set_param("keen", false).unwrap();
    let tuned = sense.figures(|param| crowd.agent(elite).unwrap().param(param).ok());
    assert_eq!(
        (tuned.range, tuned.lose, tuned.sight),
        (900.0, 900.0, false)
    );
    assert_eq!(sense.figures(|_| Some(Value::Number(f32::NAN))).range, 0.0);
}

#[test]
fn the_builder_writes_a_file_with_the_same_sense() {
    let built = Brain::builder("guard")
        .param("reach", 500.0)
        .sense("foe", "heroes", |sense| {
            sense
                .range("reach")
                .lose(600)
                .cone(90)
                .touch(true)
                .sight(true)
                .memory("2s")
                .every(0.25)
        })
        .state("watch", |s| s)
        .build()
        .unwrap();
    for brain in [&built, &Brain::from_sources(built.sources()).unwrap()] {
        let own = brain.senses().next().unwrap().figures(|_| None);
        assert_eq!(
            (own.range, own.lose, own.cone, own.memory, own.every),
            (500.0, 600.0, 90.0, 2.0, 0.25)
        );
        assert!(own.touch && own.sight);
    }
}

#[test]
fn files_share_a_sense_by_name_and_a_variant_replaces_it() {
    let senses = |main| {
        let brain =
            Brain::from_sources([("main.brain.toml", main), ("guard.brain.toml", GUARD)]).unwrap();
        Vec::from_iter(
            brain
                .senses()
                .map(|sense| (sense.group().as_str(), sense.figures(|_| None).range)),
        )
    };
    assert_eq!(
        senses("[state.a]\ninclude = 'guard.brain.toml'\nparams = [{ reach = 9 }]"),
        [("heroes", 9.0)]
    );
    assert_eq!(
        senses(
            "senses.player = { group = 'cats', range = 5 }\n[state.a]\ninclude = 'guard.brain.toml'"
        ),
        [("cats", 5.0)]
    );
    assert_eq!(
        senses("extends = 'guard.brain.toml'\nsenses.player = { group = 'cats', range = 5 }"),
        [("cats", 5.0)]
    );
}

#[test]
fn a_bodys_events_have_fields_only_in_a_brain_with_a_body() {
    let hears = "vars = { spot = { type = 'point' }, foe = { type = 'entity' } }
        [state.a]
        go = [{ on = 'noise', do = 'spot = event.at' }, { on = 'touch', do = 'foe = event.other' }]";
    let loads = |text: String| Brain::from_toml(&text).is_ok();
    assert!(!loads(hears.into()));
    assert!(loads(format!("senses.x = {{ group = 'x' }}\n{hears}")));
    assert!(loads(format!(
        "{hears}\n[state.b]\nsteps = [{{ run = ['walk()'] }}]"
    )));
    assert!(!loads(format!(
        "tasks.walk = {{}}\n{hears}\n[state.b]\nsteps = 'walk()'"
    )));
    assert!(loads("events.noise = { loud = 0 }\n[state.a]\nsteps = 'walk()'\ngo = [{ on = 'noise', when = 'event.loud > 1' }]".into()));
}

#[test]
fn faults_of_senses_name_the_cure() {
    for (sense, words) in [
        ("x = 'player'", "as in `{ group = \"player\" }`"),
        ("x = {}", "as in `group = \"x\"`"),
        ("x = { group = '' }", "cannot be empty"),
        ("x = { group = 'g', rang = 1 }", "did you mean `range`?"),
        ("x = { group = 'g', range = -1 }", "from 0 up, not -1"),
        ("x = { group = 'g', range = nan }", "`range` takes"),
        ("x = { group = 'g', range = '5' }", "not text in quotes"),
        (
            "x = { group = 'g', range = 'reech' }",
            "did you mean `reach`?",
        ),
        (
            "x = { group = 'g', range = 9, lose = 5 }",
            "less than the `range` of 9",
        ),
        ("x = { group = 'g', cone = 400 }", "from 0 to 360"),
        (
            "x = { group = 'g', sight = 'reach' }",
            "takes a flag, but `reach` is a number",
        ),
        (
            "x = { group = 'g', memory = '1s to 2s' }",
            "fixed duration or a param",
        ),
        ("reach = { group = 'g' }", "already a variable or a param"),
    ] {
        let faults = Brain::from_toml(&format!("params.reach = 1\nsenses.{sense}\n[state.a]"))
            .unwrap_err()
            .to_string();
        assert!(faults.contains(words), "{sense}: {faults}");
    }
}
