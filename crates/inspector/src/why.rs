//! "Why not?" for the state or the event that was clicked.

use egui::{Button, RichText, Ui};
use mobmind::{Agent, AgentId, Crowd, EventId, Obstacle, StateId, WhyNot};

use crate::chooser::{members, next_after};
use crate::facts::{describe_transition, section};
use crate::palette::Palette;

/// Those that come last belong to inactive states.
const MOST_CANDIDATES: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    State(StateId),
    Event(EventId),
}

/// Returns another agent, if the user asks to see one.
pub fn show(
    ui: &mut Ui,
    crowd: &Crowd,
    agent: &Agent<'_>,
    question: &mut Option<Question>,
) -> Option<AgentId> {
    let mut chosen = None;
    section(ui, "Why not?", true, |ui| {
        let answer = match *question {
            Some(Question::State(state)) => agent.why_not(state).ok(),
            Some(Question::Event(event)) => agent.why_not_event(event, &[]).ok(),
            None => None,
        };
        let holders = |token: &str| {
            let holders = agent
                .squad()
                .into_iter()
                .flat_map(|squad| crowd.holders(squad, token));
            holders.map(|holder| format!("agent {holder}")).collect()
        };
        let answer = answer.map(|answer| answer.with_holders(holders));
        match &answer {
            Some(answer) => explain(ui, agent, answer),
            None => _ = ui.weak("Click a state in the chart."),
        }
        if let (Some(Question::State(state)), Some(_)) = (*question, answer) {
            let others = members(crowd, state).filter(|&other| other != agent.id());
            ui.horizontal(|ui| {
                let count = others.clone().count();
                ui.weak(format!("Other agents in it: {count}"));
                if ui.add_enabled(count > 0, Button::new("Show one")).clicked() {
                    chosen = next_after(Some(agent.id()), others);
                }
            });
        }
        if crowd.brain().events().len() > 0 {
            ui.horizontal_wrapped(|ui| {
                ui.weak("What if it were sent");
                for event in crowd.brain().events() {
                    ui.selectable_value(question, Some(Question::Event(event.id())), event.name());
                }
            });
        }
    });
    chosen
}

fn explain(ui: &mut Ui, agent: &Agent<'_>, answer: &WhyNot) {
    ui.strong(answer.summary());
    for remark in answer.remarks().iter().take(MOST_CANDIDATES) {
        list(ui, remark.subject(), remark.obstacles());
    }
    for candidate in answer.candidates().iter().take(MOST_CANDIDATES) {
        let subject = describe_transition(agent.brain(), candidate.transition());
        list(ui, &subject, candidate.obstacles());
    }
    if let more @ 1.. = answer.candidates().len().saturating_sub(MOST_CANDIDATES) {
        ui.weak(format!("and {more} more"));
    }
}

fn list(ui: &mut Ui, subject: &str, obstacles: &[Obstacle]) {
    ui.label(subject);
    ui.indent(subject, |ui| {
        for obstacle in obstacles {
            let color = ui.visuals().error_fg_color;
            ui.label(RichText::new(obstacle.to_string()).color(color));
        }
        if obstacles.is_empty() {
            ui.colored_label(Palette::of(ui).active, "nothing stops it");
        }
    });
}
