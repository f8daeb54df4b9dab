//! Tells a designer where a brain and a world do not meet.

use mobmind::{Brain, SignalInfo, StateInfo, TaskId, ValueInfo, VarId};

use crate::vocabulary::{Cue, Role, Roles, Vocabulary};

/// A list of names is cut short after this many.
const MOST_NAMES: usize = 12;

/// `shipped` is the brain that `yours` replaces: what that uses and `yours` lacks is worth a word.
pub(crate) fn compare(yours: &Brain, shipped: &Brain, vocabulary: &Vocabulary) -> Vec<String> {
    let world = vocabulary.world;
    let variables = [vocabulary.numbers, vocabulary.flags].concat();
    let states: Vec<&str> = vocabulary
        .activities
        .iter()
        .map(|role| role.name())
        .collect();
    let cues: Vec<&str> = vocabulary.cues.iter().map(|cue| cue.name()).collect();
    let mut notes = Vec::new();

    let mut note_extra = |verb: &str, noun: &str, extra: Vec<&str>, usual: &[&str]| {
        if !extra.is_empty() {
            let (extra, usual) = (named(noun, &extra), list(usual));
            notes.push(format!("the {world} does not {verb} {extra}, only {usual}"));
        }
    };
    // A body writes senses and readings, and a brain that has one keeps its own places and counts.
    let has_body = yours.uses_body();
    let is_input = |var: &ValueInfo<'_, VarId>| {
        !has_body
            || !(var.is_reading()
                || var.is_assigned()
                || yours.senses().any(|sense| sense.var() == var.id()))
    };
    let inputs = yours
        .vars()
        .filter(is_input)
        .map(|var| var.name())
        .collect();
    note_extra("write", "variable", without(inputs, &variables), &variables);
    let groups = yours.senses().map(|sense| sense.group().as_str()).collect();
    note_extra(
        "have",
        "group",
        without(groups, &[vocabulary.group]),
        &[vocabulary.group],
    );
    let unheeded = yours
        .states()
        .filter(|&state| state.is_leaf() && !is_heeded(state, vocabulary) && !has_body);
    note_extra(
        "act on",
        "state",
        unheeded.map(StateInfo::path).collect(),
        &states,
    );
    note_extra("act on", "cue", without(cues_of(yours), &cues), &cues);
    let is_bodys = |name: &&str| has_body && ["touch", "animation_done"].contains(name);
    let events = yours
        .events()
        .map(|event| event.name())
        .filter(|name| !is_bodys(name))
        .collect();
    note_extra(
        "send",
        "event",
        without(events, vocabulary.events),
        vocabulary.events,
    );

    for variable in yours
        .vars()
        .filter(|variable| variables.contains(&variable.name()))
    {
        let (name, is_flag) = (variable.name(), variable.start().as_flag().is_some());
        if is_flag != vocabulary.flags.contains(&name) {
            let (has, needs) = if is_flag {
                ("flag", "number")
            } else {
                ("number", "flag")
            };
            notes.push(format!(
                "the {world} cannot write `{name}`: it is a {has}, and must be a {needs}"
            ));
        }
    }

    let is_futile = |task: &SignalInfo<'_, TaskId>| {
        !task.is_standard() || vocabulary.futile_tasks.contains(&task.name())
    };
    let futile: Vec<&str> = yours
        .tasks()
        .filter(is_futile)
        .map(|task| task.name())
        .collect();
    if !futile.is_empty() {
        notes.push(format!("the {world} cannot do {}", named("task", &futile)));
    }
    if has_body {
        return notes;
    }

    let roles = |brain: &Brain| -> Vec<&'static str> {
        let all = brain
            .states()
            .map(Roles::of)
            .fold(Roles::default(), Roles::union);
        let present = vocabulary.activities.iter().filter(|&&role| all.has(role));
        present.copied().map(Role::name).collect()
    };
    let missing_cues = without(cues_of(shipped), &cues_of(yours));
    let follows_player = missing_cues.contains(&Cue::AcquireTarget.name());
    let missing = [
        (
            "variable",
            without(variables_of(shipped), &variables_of(yours)),
        ),
        ("state", without(roles(shipped), &roles(yours))),
        ("cue", missing_cues),
    ];
    for (noun, names) in missing.iter().filter(|(_, names)| !names.is_empty()) {
        let (names, usual) = (named(noun, names), shipped.name());
        notes.push(format!(
            "this brain lacks {names}, which the {world}'s {usual} has"
        ));
    }
    if follows_player {
        notes.push("without `acquire_target`, the target is always the nearest player".to_owned());
    }
    notes
}

/// Whether the world has something to do in this state or one around it.
fn is_heeded(state: StateInfo<'_>, vocabulary: &Vocabulary) -> bool {
    std::iter::successors(Some(state), |state| state.parent())
        .any(|state| Roles::of(state).first_of(vocabulary.activities).is_some())
}

fn variables_of(brain: &Brain) -> Vec<&str> {
    brain.vars().map(|variable| variable.name()).collect()
}

fn cues_of(brain: &Brain) -> Vec<&str> {
    brain.cues().map(|cue| cue.name()).collect()
}

fn without<'a>(mut names: Vec<&'a str>, others: &[&str]) -> Vec<&'a str> {
    names.retain(|name| !others.contains(name));
    names
}

fn named(noun: &str, names: &[&str]) -> String {
    let plural = if names.len() == 1 { "" } else { "s" };
    format!("the {noun}{plural} {}", list(names))
}

fn list(names: &[&str]) -> String {
    let mut words: Vec<String> = names
        .iter()
        .take(MOST_NAMES)
        .map(|name| format!("`{name}`"))
        .collect();
    if names.len() > MOST_NAMES {
        words.push(format!("{} more", names.len() - MOST_NAMES));
    }
    match words.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => words.concat(),
    }
}
