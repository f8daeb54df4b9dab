//! Answers "why not?" by asking the rules themselves, which changes nothing.

mod clause;
mod report;

pub use report::{Explanation, Obstacle, WhyNot};

use crate::agent::Agent;
use crate::brain::{Key, TransitionInfo};
use crate::chart::{Chart, Destination, ROOT, StateIndex, Target, Transition};
use crate::error::Error;
use crate::ids::{EventId, StateId};
use crate::rules::{self, Choice, Event, Move, Run, Scope, Trigger, Workspace};
use crate::time::seconds;
use crate::value::Value;

impl Agent<'_> {
    /// Says of each transition that could lead to a state what stops it right now.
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
            return Ok(WhyNot::new(
                format!("`{name}` is active already"),
                Vec::new(),
            ));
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
        let candidates: Vec<Explanation> = candidates
            .map(|index| self.explain(index, Aim::State(state)))
            .collect();

        let summary = if candidates.iter().any(Explanation::is_ready) {
            format!("nothing stops `{name}`: as things stand, the next step enters it")
        } else if candidates.is_empty() {
            format!("no transition leads to `{name}`")
        } else {
            format!("nothing leads to `{name}` right now")
        };
        Ok(WhyNot::new(summary, candidates))
    }

    /// Says of each transition on an event what would stop it, if the event were sent now with
    /// this payload. An event that the brain never mentions is an error.
    pub fn why_not_event(&self, event: impl Key<EventId>, args: &[Value]) -> Result<WhyNot, Error> {
        let chart = self.chart();
        let event = Event::checked(chart, event.find(self.brain())?, args)?;
        let name = &chart.events[event.index].name;
        let candidates = (0..chart.transitions.len())
            .filter(|&index| Trigger::Event(&event).sees(&chart.transitions[index]));
        let candidates: Vec<Explanation> = candidates
            .map(|index| self.explain(index, Aim::Event(&event)))
            .collect();

        let summary = if candidates.iter().any(Explanation::is_ready) {
            format!("the event `{name}` would be taken")
        } else if candidates.is_empty() {
            format!("no transition is on the event `{name}`")
        } else {
            format!("nothing would take the event `{name}` right now")
        };
        Ok(WhyNot::new(summary, candidates))
    }

    fn explain(&self, index: usize, aim: Aim<'_>) -> Explanation {
        Explanation::new(
            self.brain().transition_id(index),
            self.route_of(index),
            self.obstacles(index, aim),
        )
    }

    fn obstacles(&self, index: usize, aim: Aim<'_>) -> Vec<Obstacle> {
        let chart = self.chart();
        let transition = &chart.transitions[index];
        if self.is_finished() {
            return vec![Obstacle::Finished];
        }
        if !self.is_active(transition.owner) {
            return vec![Obstacle::Inactive {
                owner: self.path_of(transition.owner),
            }];
        }

        let mut obstacles = Vec::new();
        let event = match aim {
            Aim::Event(event) => Some(*event),
            Aim::State(_) => transition
                .on
                .first()
                .and_then(|&event| Event::checked(chart, event, &[]).ok()),
        };
        match (aim, event) {
            (Aim::State(_), Some(_)) => obstacles.push(Obstacle::Event {
                events: transition.on_text.clone(),
            }),
            (Aim::State(_), None) if self.paused => obstacles.push(Obstacle::Paused),
            _ => {}
        }

        let scope = Scope {
            time: self.ticks_in(transition.owner),
            event: event.as_ref(),
        };
        match self.consider(index, event.as_ref()) {
            Ok(own) => obstacles.extend(self.contest(&own, index, event.as_ref(), aim)),
            Err(first) => {
                // The rules stop at the first obstacle, but a designer wants to hear of them all.
                let later = self
                    .route(index, scope)
                    .err()
                    .filter(|&later| later != first);
                obstacles.extend(self.in_words(first, index));
                if let Some(when) = &transition.when {
                    obstacles.extend(self.failing_clauses(
                        when,
                        scope,
                        matches!(aim, Aim::Event(_)),
                    ));
                }
                obstacles.extend(later.and_then(|later| self.in_words(later, index)));
            }
        }
        obstacles
    }

    /// Nothing for a false condition, which has an obstacle for each failing clause instead.
    fn in_words(&self, obstacle: rules::Obstacle, index: usize) -> Option<Obstacle> {
        Some(match obstacle {
            rules::Obstacle::Condition => return None,
            rules::Obstacle::Waiting(ticks) => Obstacle::Waiting {
                seconds: seconds(ticks),
            },
            rules::Obstacle::NotFinished => Obstacle::NotDone {
                owner: self.path_of(self.chart().transitions[index].owner),
            },
            rules::Obstacle::NotHeld => {
                let (wait, _) = self.layout().transitions[index].held?;
                let left = (self.held_ends(index)? - self.now).min(self.length(wait));
                Obstacle::NotHeld {
                    seconds: seconds(left),
                }
            }
            rules::Obstacle::NoCandidate => Obstacle::NoWeight,
            rules::Obstacle::AlreadyThere(state) => Obstacle::AlreadyActive {
                state: self.path_of(state),
            },
            rules::Obstacle::Locked(state) => Obstacle::Locked {
                state: self.path_of(state),
                seconds: seconds(self.lock_left(state)),
            },
            rules::Obstacle::Suspended(state) => Obstacle::Suspended {
                state: self.path_of(state),
            },
        })
    }

    /// What keeps an enabled transition from its aim, if anything does.
    fn contest(
        &self,
        own: &Move,
        index: usize,
        event: Option<&Event>,
        aim: Aim<'_>,
    ) -> Option<Obstacle> {
        let trigger = event.map_or(Trigger::Poll, Trigger::Event);
        let mut choice = Choice::default();
        self.choose(trigger, &mut choice);
        if !choice
            .kept
            .iter()
            .any(|kept| kept.transition == Some(index))
        {
            return self.winner(own, index, trigger, &choice.kept);
        }
        let Aim::State(state) = aim else { return None };

        // Where chance, scores or memory decide, only taking it on a copy shows where it leads.
        let (mut record, mut work) = (self.record.to_vec(), Workspace::default());
        let mut run = Run::new(self.board, &mut record, self.id, self.now, &mut work);
        run.take(&choice.kept, event);
        let after = run.agent();
        (!after.is_active(state)).then(|| {
            let arrival = after
                .leaves()
                .find(|&leaf| !self.is_active(leaf))
                .or(after.leaves().next());
            Obstacle::Elsewhere {
                state: self.path_of(arrival.unwrap_or(state)),
            }
        })
    }

    /// The transition to blame when an enabled one is not among those `kept`.
    fn winner(
        &self,
        own: &Move,
        index: usize,
        trigger: Trigger<'_>,
        kept: &[Move],
    ) -> Option<Obstacle> {
        let chart = self.chart();
        let owner = chart.state(own.owner);
        let is_interrupt = chart.transitions[index].interrupt;
        let beaten_by = |winner: usize| Obstacle::Beaten {
            by: self.brain().transition_id(winner),
            description: self.describe(winner),
        };

        let list_start = if is_interrupt {
            owner.any.start
        } else {
            owner.go.start
        };
        for earlier in
            (list_start..index).filter(|&earlier| trigger.sees(&chart.transitions[earlier]))
        {
            match self.consider(earlier, trigger.event()) {
                Ok(_) if kept.iter().any(|kept| kept.transition == Some(earlier)) => {
                    return Some(beaten_by(earlier));
                }
                Ok(_) => break,
                Err(rules::Obstacle::AlreadyThere(_)) if is_interrupt => {
                    let (by, description) =
                        (self.brain().transition_id(earlier), self.describe(earlier));
                    return Some(Obstacle::HeldOff { by, description });
                }
                Err(_) => {}
            }
        }
        let conflicting = kept.iter().find(|kept| self.preempts(kept, own));
        let nearer = kept
            .iter()
            .find(|kept| chart.contains(own.owner, kept.owner));
        conflicting
            .or(nearer)
            .or(kept.first())?
            .transition
            .map(beaten_by)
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

/// What was asked about.
#[derive(Clone, Copy)]
enum Aim<'a> {
    State(StateIndex),
    Event(&'a Event),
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
