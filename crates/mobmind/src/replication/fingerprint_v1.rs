//! The fingerprint in version 1 of the messages, kept so that they can still be read. It leaves
//! out some settings, and must never change.

use crate::chart::{Action, Chart, Duration, Signal, State, Transition};
use crate::value::Datum;
use crate::wire::{Put, hash};

/// A hash of what a brain says. Its file's name, comments, layout and line endings do not count.
pub(crate) fn fingerprint_v1(chart: &Chart) -> [u8; 4] {
    let mut out = Vec::new();
    for state in &chart.states {
        put_state(chart, state, &mut out);
    }
    for transition in &chart.transitions {
        put_transition(chart, transition, &mut out);
    }
    for value in chart.vars.iter().chain(&chart.params) {
        out.put_text(&value.name);
        out.put_typed_value(value.start);
        out.put_flag(value.replicated);
    }
    for timer in &chart.timers {
        out.put_text(&timer.name);
        put_duration(Some(&timer.duration), &mut out);
    }
    for Signal { name, fields, .. } in &chart.cues {
        out.put_text(name);
        for field in fields {
            out.put_text(&field.name);
            out.put_typed_value(field.start);
        }
    }
    (hash(&out) as u32).to_le_bytes()
}

fn put_state(chart: &Chart, state: &State, out: &mut Vec<u8>) {
    out.put_text(&state.path);
    out.put_index(state.parent);
    for flag in [state.parallel, state.is_final, state.track_exit] {
        out.put_flag(flag);
    }
    for &initial in &state.initial {
        out.put_index(chart.target_state(initial));
    }
    put_actions(&state.enter, out);
    put_actions(&state.exit, out);
    put_duration(state.lock.as_ref(), out);
    for timed in &state.timed {
        out.put_index(timed.schedule as usize);
        put_duration(Some(&timed.duration), out);
        put_actions(&timed.actions, out);
    }
    state.tags.iter().for_each(|tag| out.put_text(tag));
    for (key, datum) in &state.data {
        out.put_text(key);
        out.put_flag(matches!(datum, Datum::Text(_)));
        out.put_text(&datum.to_string());
    }
}

fn put_transition(chart: &Chart, transition: &Transition, out: &mut Vec<u8>) {
    out.put_index(transition.owner);
    for target in transition.targets() {
        out.put_index(chart.target_state(target));
    }
    put_words(&transition.on_text, out);
    put_words(transition.when.as_ref().map_or("", |when| &when.text), out);
    put_duration(transition.after.as_ref(), out);
    put_duration(transition.held.as_ref(), out);
    put_actions(&transition.actions, out);
    let Transition {
        interrupt,
        done,
        instant,
        reenter,
        force,
        suspend,
        ..
    } = *transition;
    for flag in [interrupt, done, instant, reenter, force, suspend] {
        out.put_flag(flag);
    }
}

fn put_actions(actions: &[Action], out: &mut Vec<u8>) {
    out.put_index(actions.len());
    for action in actions {
        put_words(&action.text, out);
    }
}

fn put_duration(duration: Option<&Duration>, out: &mut Vec<u8>) {
    put_words(duration.map_or("", |duration| &duration.text), out);
}

fn put_words(text: &str, out: &mut Vec<u8>) {
    out.put_text(&text.split_whitespace().collect::<String>());
}
