//! Answers "why not?" by running the next call on a copy of the agent, so the answer agrees with it.

mod clause;
mod forecast;
mod gates;
mod inquiry;
mod obstacle;
mod options;
mod report;
mod steps;

pub use obstacle::Obstacle;
pub use report::{Explanation, Remark, WhyNot};

use forecast::Forecast;
use inquiry::Inquiry;
use obstacle::Seconds;

use crate::agent::Agent;
use crate::brain::{Key, TransitionInfo};
use crate::chart::{Chart, Destination, ROOT, StateIndex, Target, Transition};
use crate::error::Error;
use crate::ids::{EventId, StateId};
use crate::rules::{Event, Trigger};
use crate::time::seconds;
use crate::value::Value;

impl Agent<'_> {
    /// Says of each transition that could lead to a state what keeps the next step from
    /// taking it. That step is expected to be as long as the last one, or 1/60 s before the first.
    /// Its [`remarks`](WhyNot::remarks) tell the same of choosers, and what an active state's steps wait for.
    ///
    /// ```
    /// # use mobmind::{Brain, Crowd};
    /// let brain = Brain::from_toml(r#"
    ///     params = { reach = 150 }
    ///     vars = { distance = 213 }
    ///     [state.chase]
    ///     go = [{ to = "bite", when = "distance < reach" }]
    ///     [state.bite]
    /// "#)?;
    /// let mut wolves = Crowd::new(&brain);
    /// let wolf = wolves.spawn()?;
    /// let answer = wolves.agent(wolf)?.why_not("bite")?;
    /// assert_eq!(answer.candidates()[0].to_string(), "chase -> bite: distance < reach: 213 < 150");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn why_not(&self, state: impl Key<StateId>) -> Result<WhyNot, Error> {
        let (chart, state) = (self.chart(), self.brain().state_index(state)?);
        let name = &chart.state(state).path;
        if self.is_active(state) {
            let ending = match self
                .outcome(state)
                .filter(|_| chart.state(state).can_fail())
            {
                Some(true) => ", and has succeeded",
                Some(false) => ", and has failed",
                None => "",
            };
            let summary = format!("`{name}` is active already{ending}");
            return Ok(WhyNot::new(summary, self.progress_in(state), Vec::new()));
        }
        let keepers: Vec<StateIndex> = self
            .suspended()
            .filter(|kept| kept.0 == state)
            .map(|kept| kept.1)
            .collect();
        let leads_there = |transition: &Transition| match transition.destination {
            Destination::Return { keeper, .. } if keepers.contains(&keeper) => true,
            _ => transition
                .targets()
                .any(|target| may_enter(chart, transition, target, state)),
        };
        let candidates =
            (0..chart.transitions.len()).filter(|&index| leads_there(&chart.transitions[index]));
        let step = Forecast::of_step(self, self.board.scaled(self.id.row(), self.board.last_step));
        let mut inquiry = Inquiry::new(*self, Some(state), &step);
        let candidates: Vec<Explanation> = candidates.map(|index| inquiry.explain(index)).collect();

        let remarks = self.choices_of(state, &step);

        let summary = if !self.paused && step.enters(state) {
            let end = step.end(self);
            let sequel = match end.is_active(state) {
                true => "",
                false => ", and leaves it again at once",
            };
            format!("nothing stops `{name}`: as things stand, the next step enters it{sequel}")
        } else if candidates.is_empty() && remarks.is_empty() {
            format!("no transition leads to `{name}`")
        } else {
            format!("nothing leads to `{name}` right now")
        };
        Ok(WhyNot::new(summary, remarks, candidates))
    }

    /// Says of each transition on an event what would stop it, if the event were sent now with
    /// this payload. An event that the brain never mentions is an error.
    pub fn why_not_event(&self, event: impl Key<EventId>, args: &[Value]) -> Result<WhyNot, Error> {
        let chart = self.chart();
        let event = Event::checked(chart, event.find(self.brain())?, args)?;
        let name = &chart.events[event.index].name;
        let candidates = (0..chart.transitions.len())
            .filter(|&index| Trigger::Event(event).sees(&chart.transitions[index]));
        let sending = Forecast::of_event(self, event);
        let mut inquiry = Inquiry::new(*self, None, &sending);
        let candidates: Vec<Explanation> = candidates.map(|index| inquiry.explain(index)).collect();

        let summary = if candidates.iter().any(Explanation::is_ready) {
            format!("the event `{name}` would be taken")
        } else if candidates.is_empty() {
            format!("no transition is on the event `{name}`")
        } else {
            let kept = sending
                .end(self)
                .buffered(event.index)
                .map_or_else(String::new, |(left, _)| {
                    format!(", so it would be kept for {}", Seconds(seconds(left)))
                });
            format!("nothing would take the event `{name}` right now{kept}")
        };
        Ok(WhyNot::new(summary, Vec::new(), candidates))
    }

    fn path_of(&self, state: StateIndex) -> String {
        self.chart().state(state).path.clone()
    }

    fn info(&self, index: usize) -> Option<TransitionInfo<'_>> {
        self.brain()
            .transition_info(self.brain().transition_id(index))
            .ok()
    }

    fn route_of(&self, index: usize) -> String {
        self.info(index)
            .map_or_else(String::new, |info| info.to_string())
    }

    fn describe(&self, index: usize) -> String {
        self.info(index)
            .map_or_else(String::new, |info| format!("{info} ({})", info.label()))
    }
}

/// Whether a move to `target` can enter `state`: on its way, by default, or from memory.
fn may_enter(chart: &Chart, transition: &Transition, target: Target, state: StateIndex) -> bool {
    let named = chart.target_state(target);
    if chart.contains(state, transition.owner) {
        return false;
    }
    if !matches!(target, Target::State(_)) && chart.contains(named, state) {
        return true;
    }
    let mut off_the_way = chart
        .lineage(state)
        .take_while(|&step| !chart.contains(step, named));
    off_the_way.all(|step| {
        let parent = chart.state(step).parent;
        if chart.is_inside(named, parent) {
            // The other regions are entered only along with their parallel state.
            let is_entered = transition.interrupt || !chart.is_inside(transition.owner, parent);
            return chart.state(parent).parallel && parent != ROOT && is_entered;
        }
        let is_default = |outer: StateIndex| {
            chart
                .state(outer)
                .initial
                .iter()
                .any(|&initial| match initial {
                    Target::State(initial) => chart.contains(step, initial),
                    _ => true,
                })
        };
        chart.state(parent).parallel
            || chart
                .lineage(parent)
                .take_while(|&outer| chart.contains(named, outer) || outer == parent)
                .any(is_default)
    })
}
