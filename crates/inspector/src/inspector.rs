//! The panel as a whole.

use egui::{CentralPanel, Panel, ScrollArea, Ui};
use mobmind::{Agent, AgentId, Crowd, TransitionId};

use crate::chart::{Chart, Lights};
use crate::chooser::Chooser;
use crate::clock::{Clock, Command};
use crate::facts;
use crate::history::{Cause, History, Moment};
use crate::timeline::Timeline;
use crate::values::Values;
use crate::why::{self, Question};

/// From this width on, the facts stand beside the chart rather than below it.
const WIDE: f32 = 520.0;
const SMALLEST: f32 = 200.0;

/// A panel that shows one agent of one crowd at a time. It changes the crowd only in
/// [`apply_edits`](Self::apply_edits).
#[derive(Default)]
pub struct Inspector {
    pub(crate) history: History,
    selected: Option<AgentId>,
    question: Option<Question>,
    chooser: Chooser,
    chart: Option<Chart>,
    timeline: Timeline,
    values: Values,
}

impl Inspector {
    /// Reads the crowd's log, for the timeline and the last transition. Call it after each new
    /// step and before the log is cleared, whether or not the panel is open.
    ///
    /// A lower `step` than the last means that the game went on from its past, and all that was
    /// seen from there on is forgotten. So is the oldest half, whenever there is about 64 MiB.
    pub fn observe(&mut self, crowd: &Crowd, step: u64) {
        self.history.observe(crowd, step);
    }

    /// Chooses the agent to show. Until one is chosen, it is the crowd's first.
    pub fn select(&mut self, agent: AgentId) {
        self.selected = Some(agent);
    }

    /// The agent on show. It stays chosen at steps where it does not exist.
    pub fn selected(&self) -> Option<AgentId> {
        self.selected
    }

    /// Lets the user set the agent's variables, tune its params and change its time scale. The
    /// game must then call [`apply_edits`](Self::apply_edits) after [`show`](Self::show).
    pub fn set_editable(&mut self, is_editable: bool) {
        self.values.is_editable = is_editable;
    }

    /// Whether the user has made changes that wait for [`apply_edits`](Self::apply_edits).
    pub fn has_edits(&self) -> bool {
        self.values.has_edits()
    }

    /// Makes the user's changes. The panel tells of any that the crowd refuses.
    pub fn apply_edits(&mut self, crowd: &mut Crowd) {
        self.values.apply(crowd);
    }

    /// Fills `ui`, which must have a bounded size, and returns what the user asks of the host.
    pub fn show(&mut self, ui: &mut Ui, crowd: &Crowd, clock: &Clock) -> Option<Command> {
        self.selected = self.selected.or_else(|| crowd.agents().next());
        if ui.available_size().min_elem() < SMALLEST {
            ui.label("The inspector needs more room.");
            return None;
        }
        Panel::top("chooser").show(ui, |ui| {
            self.selected = self
                .chooser
                .show(ui, crowd, self.selected)
                .or(self.selected);
        });
        let agent = self.selected.and_then(|id| crowd.agent(id).ok());
        let in_time = Panel::bottom("time").show(ui, |ui| self.show_time(ui, crowd, clock));

        let room = ui.available_size();
        let is_wide = room.x >= WIDE;
        let panel = match is_wide {
            true => Panel::right("facts beside")
                .default_size((room.x * 0.34).max(230.0))
                .size_range(180.0..=room.x * 0.7),
            false => Panel::bottom("facts below")
                .default_size(room.y * 0.3)
                .max_size(room.y * 0.8),
        };
        let in_facts = panel.resizable(true).show(ui, |ui| {
            let area = ScrollArea::vertical()
                .auto_shrink(false)
                .min_scrolled_height(0.0);
            area.show(ui, |ui| match agent {
                Some(agent) => self.show_facts(ui, crowd, &agent, clock, !is_wide),
                None => self.show_absence(ui, clock),
            })
        });
        CentralPanel::default_margins().show(ui, |ui| self.show_chart(ui, crowd, agent, clock));
        in_time.inner.or(in_facts.inner.inner)
    }

    fn around(&self, clock: &Clock) -> (&[Moment], &[Moment]) {
        (self.selected).map_or((&[], &[]), |agent| self.history.around(agent, clock.step))
    }

    fn show_time(&mut self, ui: &mut Ui, crowd: &Crowd, clock: &Clock) -> Option<Command> {
        ui.add_space(4.0);
        let pointed =
            (self.selected).and_then(|agent| self.timeline.show(ui, &self.history, agent, clock));
        let (past, future) = self.around(clock);
        let previous = past.iter().rfind(|moment| moment.step < clock.step);
        let changes = [previous, future.first()].map(|moment| Some(moment?.step));
        clock.show(ui, crowd.time(), changes).or(pointed)
    }

    fn show_facts(
        &mut self,
        ui: &mut Ui,
        crowd: &Crowd,
        agent: &Agent<'_>,
        clock: &Clock,
        in_columns: bool,
    ) -> Option<Command> {
        let mut state = |ui: &mut Ui| {
            facts::states(ui, crowd, agent);
            self.values.show_time_scale(ui, agent);
            self.values.show_vars(ui, agent);
            facts::timers(ui, agent);
            self.values.show_params(ui, crowd, agent);
        };
        let mut reasons = |ui: &mut Ui| {
            self.selected = why::show(ui, crowd, agent, &mut self.question).or(self.selected);
            let (past, _) = self.history.around(agent.id(), clock.step);
            facts::transitions(ui, crowd.brain(), past).and_then(|step| clock.seek(step))
        };
        if !in_columns {
            state(ui);
            return reasons(ui);
        }
        ui.columns_const(|[left, right]| {
            left.vertical(state);
            right.vertical(reasons).inner
        })
    }

    fn show_absence(&self, ui: &mut Ui, clock: &Clock) -> Option<Command> {
        let (past, future) = self.around(clock);
        ui.label(match (self.selected, past.last(), future.first()) {
            (None, ..) => "The crowd has no agents at this step.".to_owned(),
            (Some(agent), _, Some(next)) => {
                format!("Agent {agent} is spawned at step {}.", next.step)
            }
            (Some(agent), Some(last), _) if last.states.is_empty() => {
                format!("Agent {agent} was despawned at step {}.", last.step)
            }
            (Some(agent), ..) => format!("Agent {agent} is not in the crowd at this step."),
        });
        None
    }

    fn show_chart(&mut self, ui: &mut Ui, crowd: &Crowd, agent: Option<Agent<'_>>, clock: &Clock) {
        let transitions = last_transitions(self.around(clock).0);
        let lights = Lights {
            agent,
            transitions: &transitions,
            asked: match self.question {
                Some(Question::State(state)) => Some(state),
                _ => None,
            },
        };
        self.chart.take_if(|chart| !chart.is_of(crowd.brain()));
        let chart = self.chart.get_or_insert_with(|| Chart::new(crowd.brain()));
        if let Some(state) = chart.show(ui, &lights) {
            self.question = Some(Question::State(state));
        }
    }
}

/// The transitions of the last step that changed anything.
fn last_transitions(past: &[Moment]) -> Vec<TransitionId> {
    let step = past.last().map(|last| last.step);
    let latest = past
        .iter()
        .rev()
        .take_while(|moment| Some(moment.step) == step);
    let transition = |moment: &Moment| match moment.cause? {
        Cause::Transition(transition) => Some(transition),
        Cause::Goto | Cause::Pick(_) => None,
    };
    latest.filter_map(transition).collect()
}
