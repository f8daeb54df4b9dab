//! An agent's states, timers and latest transitions, in words.

use egui::{CollapsingHeader, Label, ProgressBar, RichText, Sense, Ui};
use mobmind::{Agent, Brain, Countdown, Crowd, Remark, StateId, TransitionId, What, WhyNot};
use mobmind_graph::step_lines;

use crate::history::{Cause, Moment};
use crate::palette::Palette;

const RECENT_TRANSITIONS: usize = 6;
const MOST_CUES: usize = 8;
const MOST_STEPS: usize = 12;

pub fn section(ui: &mut Ui, title: &str, is_open: bool, contents: impl FnOnce(&mut Ui)) {
    let header = CollapsingHeader::new(RichText::new(title).strong());
    header.default_open(is_open).show_unindented(ui, contents);
}

pub fn states(ui: &mut Ui, crowd: &Crowd, agent: &Agent<'_>) {
    let (brain, palette) = (agent.brain(), Palette::of(ui));
    for leaf in agent.active_leaves() {
        let seconds = agent.time_in(leaf).unwrap_or(0.0);
        let line = format!("{} for {seconds:.2} s", brain.path(leaf));
        ui.colored_label(palette.active, line);
        if let Some(delay) = agent.delay(leaf) {
            countdown(ui, "delay", delay);
        }
        steps(ui, agent, leaf);
    }
    for state in agent.suspended_states() {
        ui.colored_label(palette.lit, format!("{} is suspended", brain.path(state)));
    }
    if agent.is_paused() {
        ui.colored_label(palette.lit, "The game has paused this agent.");
    }
    if let Some(squad) = agent.squad() {
        let tokens: Vec<&str> = agent.tokens().collect();
        let held = if tokens.is_empty() {
            "no token".into()
        } else {
            tokens.join(", ")
        };
        ui.add(Label::new(format!("Squad {squad}: it holds {held}")).truncate());
    }
    let entries = crowd.log().filter(|entry| entry.agent == agent.id());
    let cues = entries.filter_map(|entry| match entry.what {
        What::Cue(cue) => {
            let args: String = entry.args.iter().map(|arg| format!(" {arg}")).collect();
            Some(format!("{}{args}", brain.cue_name(cue)))
        }
        _ => None,
    });
    let cues: Vec<String> = cues.take(MOST_CUES).collect();
    let cues = if cues.is_empty() {
        "none".into()
    } else {
        cues.join(", ")
    };
    // Always one line, or all below it would jump whenever a cue goes by.
    ui.add(Label::new(RichText::new(format!("Cues in this step: {cues}")).weak()).truncate());
}

/// A leaf's steps with the current ones lit, and what those are waiting for.
fn steps(ui: &mut Ui, agent: &Agent<'_>, leaf: StateId) {
    let Ok(state) = agent.brain().state_info(leaf) else {
        return;
    };
    let current: Vec<_> = agent.current_steps().collect();
    let lines = step_lines(state);
    let first_lit = lines.iter().position(|line| current.contains(&line.step()));
    let skipped = first_lit
        .unwrap_or(0)
        .saturating_sub(MOST_STEPS / 2)
        .min(lines.len().saturating_sub(MOST_STEPS));
    for line in lines.iter().skip(skipped).take(MOST_STEPS) {
        let text = RichText::new(format!("{} {}", line.number(), line.text())).monospace();
        let palette = Palette::of(ui);
        let text = match current.contains(&line.step()) {
            true => text.color(palette.page).background_color(palette.active),
            false => text,
        };
        ui.add(Label::new(text).truncate());
    }
    let answer = agent.why_not(leaf);
    let remarks = answer.iter().flat_map(WhyNot::remarks);
    for wait in remarks.flat_map(Remark::obstacles) {
        ui.weak(wait.to_string());
    }
    match agent.has_succeeded(leaf) {
        Some(true) => _ = ui.weak("It has succeeded."),
        Some(false) => _ = ui.weak("It has failed."),
        None => {}
    }
}

pub fn timers(ui: &mut Ui, agent: &Agent<'_>) {
    let brain = agent.brain();
    if brain.timers().len() > 0 {
        section(ui, "Timers", true, |ui| {
            for timer in brain.timers() {
                match agent.timer(timer.id()) {
                    Some(running) => countdown(ui, timer.name(), running),
                    None => bar(ui, 0.0, format!("{}: not running", timer.name())),
                }
            }
        });
    }
}

fn countdown(ui: &mut Ui, name: &str, countdown: Countdown) {
    let (left, total) = (countdown.remaining(), countdown.total());
    let share = if total > 0.0 { left / total } else { 0.0 };
    bar(
        ui,
        share as f32,
        format!("{name}: {left:.2} of {total:.2} s left"),
    );
}

fn bar(ui: &mut Ui, share: f32, text: String) {
    let bar =
        ProgressBar::new(share).text(RichText::new(text).color(ui.visuals().strong_text_color()));
    ui.add(bar.corner_radius(0).desired_height(16.0));
}

/// Lists the latest first, and returns the step of one that was clicked.
pub fn transitions(ui: &mut Ui, brain: &Brain, past: &[Moment]) -> Option<u64> {
    let mut clicked = None;
    section(ui, "Latest transitions", true, |ui| {
        let caused = past
            .iter()
            .rev()
            .filter_map(|moment| Some((moment.step, moment.cause?)));
        let mut latest = None;
        for (step, cause) in caused.take(RECENT_TRANSITIONS) {
            let words = match cause {
                Cause::Transition(transition) => describe_transition(brain, transition),
                Cause::Goto => "moved by the game".to_owned(),
                Cause::Pick(state) => format!("picked {}", brain.path(state)),
            };
            let mut line = RichText::new(format!("{step}: {words}"));
            if *latest.get_or_insert(step) == step {
                line = line.color(Palette::of(ui).lit);
            }
            if ui
                .add(Label::new(line).selectable(false).sense(Sense::CLICK))
                .clicked()
            {
                clicked = Some(step);
            }
        }
        if latest.is_none() {
            ui.weak("None so far.");
        }
    });
    clicked
}

pub fn describe_transition(brain: &Brain, transition: TransitionId) -> String {
    let Ok(info) = brain.transition_info(transition) else {
        return "a transition of another version of the brain".to_owned();
    };
    let from = match info.owner().name() {
        "" => "any".to_owned(),
        owner if info.is_interrupt() => format!("any in {owner}"),
        owner => owner.to_owned(),
    };
    let targets: Vec<&str> = info.targets().map(|target| target.name()).collect();
    let to = match targets[..] {
        _ if info.is_return() => "(return)".to_owned(),
        [] => "(stay)".to_owned(),
        _ => targets.join(" | "),
    };
    match info.label().as_str() {
        "" => format!("{from} -> {to}"),
        label => format!("{from} -> {to} ({label})"),
    }
}
