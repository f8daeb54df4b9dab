//! What stops one transition, given what the next call will do.

use std::collections::HashMap;

use super::forecast::Forecast;
use super::{Explanation, Obstacle};
use crate::agent::{Agent, Slots};
use crate::chart::{Destination, StateIndex};
use crate::rules::{self, Event, Scope, Shut};
use crate::time::{Ticks, seconds};
use crate::value::Value;

/// One question about one agent.
pub(super) struct Inquiry<'a> {
    agent: Agent<'a>,
    /// The state that was asked about; none for an event.
    aim: Option<StateIndex>,
    /// The next step, or the sending of that event.
    call: &'a Forecast<'a>,
    /// For a state: what sending each event would do, with its default payload.
    sendings: HashMap<usize, Forecast<'a>>,
}

impl<'a> Inquiry<'a> {
    pub fn new(agent: Agent<'a>, aim: Option<StateIndex>, call: &'a Forecast<'a>) -> Self {
        Self {
            agent,
            aim,
            call,
            sendings: HashMap::new(),
        }
    }

    pub fn explain(&mut self, index: usize) -> Explanation {
        let agent = self.agent;
        Explanation::new(
            agent.brain().transition_id(index),
            agent.route_of(index),
            self.obstacles(index),
        )
    }

    /// Empty exactly if the call takes the transition, and so enters the state asked about.
    fn obstacles(&mut self, index: usize) -> Vec<Obstacle> {
        let (agent, aim) = (self.agent, self.aim);
        let transition = &agent.chart().transitions[index];
        if agent.is_finished() {
            return vec![Obstacle::Finished];
        }
        let is_passed_by = aim.is_some() && agent.paused;
        if !is_passed_by && let Some(outcome) = agent.where_it_leads(index, aim, self.call) {
            return outcome;
        }
        let choosing = self.call.choosing(&agent);
        if !agent.is_active(transition.owner) && !choosing.is_active(transition.owner) {
            return vec![Obstacle::Inactive {
                owner: agent.path_of(transition.owner),
            }];
        }

        let explain = |call: &Forecast<'_>, has_payload| {
            (agent.where_it_leads(index, aim, call))
                .unwrap_or_else(|| agent.hindrances(index, aim, call, has_payload))
        };
        let Some(&awaited) = transition.on.first().filter(|_| aim.is_some()) else {
            let paused = is_passed_by.then_some(Obstacle::Paused);
            return paused
                .into_iter()
                .chain(explain(self.call, aim.is_none()))
                .collect();
        };
        let kept = (transition.on.iter()).find_map(|&event| Some((event, agent.buffered(event)?)));
        let (first, rest) = match kept {
            Some((index, (left, args))) => {
                let event = agent.chart().events[index].name.clone();
                let offering = Forecast::of_event(&agent, Event { index, args: &args });
                (
                    Obstacle::Buffered {
                        event,
                        seconds: seconds(left),
                    },
                    explain(&offering, true),
                )
            }
            None => {
                let events = transition.on_text.clone();
                let sending = (self.sendings.entry(awaited))
                    .or_insert_with(|| Forecast::of_event(&agent, Event::plain(awaited)));
                (Obstacle::Event { events }, explain(sending, false))
            }
        };
        [first].into_iter().chain(rest).collect()
    }
}

impl Agent<'_> {
    /// If a buffer keeps this event: for how much longer, and its payload.
    pub(super) fn buffered(&self, event: usize) -> Option<(Ticks, Vec<Value>)> {
        let buffer = (*self.layout().buffer_of.get(event)?).filter(|&it| self.is_buffered(it))?;
        let slots = self.layout().buffers[buffer];
        let fields = 0..self.chart().events[event].fields.len();
        let args = fields.map(|field| self.record.value(slots.args, field));
        Some((self.record.ticks(slots.deadline) - self.now, args.collect()))
    }

    /// If the call takes a transition: what still keeps it from the state `aim`.
    fn where_it_leads(
        &self,
        index: usize,
        aim: Option<StateIndex>,
        call: &Forecast<'_>,
    ) -> Option<Vec<Obstacle>> {
        let chart = self.chart();
        let first = call.rounds_taking(index).next()?;
        let arrives = |state| (call.rounds_taking(index)).any(|it| it.entered.contains(&state));
        let Some(aim) = aim.filter(|&aim| !arrives(aim)) else {
            return Some(Vec::new());
        };
        let is_its_own = |&state: &StateIndex| {
            let mut targets = chart.transitions[index].targets();
            targets.any(|target| chart.contains(chart.target_state(target), state))
        };
        let leaves = first.entered.iter().copied();
        let mut leaves = leaves.filter(|&state| chart.state(state).children.is_empty());
        let arrival = (leaves.clone().find(is_its_own)).or_else(|| leaves.next());
        let mut obstacles = call.choosing(self).left_out(index, aim, call.event, true);
        obstacles.push(Obstacle::Elsewhere {
            state: self.path_of(arrival.or(first.entered.last().copied()).unwrap_or(aim)),
        });
        Some(obstacles)
    }

    /// Why the call does not take a transition.
    fn hindrances(
        &self,
        index: usize,
        aim: Option<StateIndex>,
        call: &Forecast<'_>,
        has_payload: bool,
    ) -> Vec<Obstacle> {
        let transition = &self.chart().transitions[index];
        let (event, choosing) = (call.event, call.choosing(self));
        // Before a step, times are told as they stand now, unless only the step itself spoils it.
        let moments = match event {
            None => [self, &choosing],
            Some(_) => [&choosing, self],
        };
        let mut moments = moments.into_iter();
        let mut left = None;
        while let Some(moment) = moments.find(|moment| moment.is_active(transition.owner)) {
            let mut obstacles = moment.own_obstacles(index, event, has_payload);
            if !obstacles.is_empty() {
                let weighs = !obstacles.contains(&Obstacle::NoWeight);
                for more in aim
                    .into_iter()
                    .flat_map(|aim| moment.left_out(index, aim, event, weighs))
                {
                    if !obstacles.contains(&more) {
                        obstacles.push(more);
                    }
                }
                return obstacles;
            }
            let route = moment.route(index, moment.scope_of(index, event));
            left = route.ok().and_then(|made| made.leaves);
            if event.is_some() {
                break;
            }
        }

        if let Some(earlier) = choosing.holding_off(index, call) {
            return vec![Obstacle::HeldOff {
                by: self.brain().transition_id(earlier),
                description: self.describe(earlier),
            }];
        }
        vec![self.beaten(call.winner(self, (transition.owner, transition.interrupt), left))]
    }

    pub(super) fn beaten(&self, winner: Option<usize>) -> Obstacle {
        winner.map_or(Obstacle::Dropped, |winner| Obstacle::Beaten {
            by: self.brain().transition_id(winner),
            description: self.describe(winner),
        })
    }

    pub(super) fn scope_of<'e>(&self, index: usize, event: Option<Event<'e>>) -> Scope<'e> {
        let time = self.ticks_in(self.chart().transitions[index].owner);
        Scope { time, event }
    }

    /// What keeps a transition of an active state from being enabled. The rules stop at the first
    /// obstacle, but a designer wants to hear of them all.
    fn own_obstacles(
        &self,
        index: usize,
        event: Option<Event<'_>>,
        has_payload: bool,
    ) -> Vec<Obstacle> {
        let Err(first) = self.consider(index, event) else {
            return Vec::new();
        };
        let scope = self.scope_of(index, event);
        let transition = &self.chart().transitions[index];
        let mut obstacles = Vec::from_iter(self.in_words(first, index, scope));
        if first == rules::Obstacle::NotFinished {
            obstacles.extend(self.waits_in(transition.owner));
        }
        if let Some(when) = &transition.when {
            obstacles.extend(self.failing_clauses(when, scope, has_payload));
        }
        let later = self.route(index, scope).err();
        let later = later.filter(|&later| later != first);
        obstacles.extend(later.and_then(|later| self.in_words(later, index, scope)));
        if let (
            Destination::To(targets),
            Some(rules::Obstacle::Shut(..) | rules::Obstacle::NoToken(_)),
        ) = (&transition.destination, later.or(Some(first)))
        {
            obstacles.extend(
                targets
                    .iter()
                    .flat_map(|&target| self.shut_gates(transition, target)),
            );
        }
        obstacles
    }

    /// Nothing for a false condition or a shut gate, which has an obstacle for each part instead.
    fn in_words(
        &self,
        obstacle: rules::Obstacle,
        index: usize,
        scope: Scope<'_>,
    ) -> Option<Obstacle> {
        Some(match obstacle {
            rules::Obstacle::Condition => return None,
            rules::Obstacle::Unlucky => Obstacle::Unlucky {
                chance: self.eval(
                    &self.chart().transitions[index].chance.as_ref()?.root,
                    scope,
                ),
            },
            rules::Obstacle::Locked(state) if self.chart().state(state).is_locked => {
                Obstacle::LockedIn {
                    state: self.path_of(state),
                }
            }
            rules::Obstacle::Waiting(ticks) => Obstacle::Waiting {
                seconds: seconds(ticks),
            },
            rules::Obstacle::Shut(state, Shut::FailedThisRound) => Obstacle::Tried {
                state: self.path_of(state),
                has_failed: true,
            },
            rules::Obstacle::NoToken(state)
                if !matches!(
                    self.chart().transitions[index].destination,
                    Destination::To(_)
                ) =>
            {
                self.lack_of(self.chart().state(state).gate.claim?)
            }
            rules::Obstacle::Shut(..) | rules::Obstacle::NoToken(_) => return None,
            rules::Obstacle::NotFinished if self.chart().transitions[index].failed => {
                Obstacle::NotFailed {
                    owner: self.path_of(self.chart().transitions[index].owner),
                }
            }
            rules::Obstacle::NotFinished => Obstacle::NotDone {
                owner: self.path_of(self.chart().transitions[index].owner),
            },
            rules::Obstacle::NotHeld => {
                let (wait, _) = self.layout().transitions[index].held?;
                let left = (self.held_ends(index)? - self.now).min(self.length(wait));
                Obstacle::NotHeld {
                    seconds: seconds(Some(left).filter(|&left| left > 0)?),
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

    /// The earlier entry of an interrupt's `any` that ends the search, with a target that is active.
    fn holding_off(&self, index: usize, call: &Forecast<'_>) -> Option<usize> {
        let chart = self.chart();
        let transition = &chart.transitions[index];
        if !transition.interrupt || !self.is_active(transition.owner) {
            return None;
        }
        let earlier = chart.state(transition.owner).any.start..index;
        for earlier in earlier.filter(|&earlier| call.trigger().sees(&chart.transitions[earlier])) {
            let scope = self.scope_of(earlier, call.event);
            match self.consider(earlier, scope.event) {
                Ok(_) => break,
                Err(rules::Obstacle::AlreadyThere(_)) => return Some(earlier),
                // A step counts towards `held` before it chooses.
                Err(rules::Obstacle::NotHeld)
                    if self.will_have_held(earlier, call)
                        && let Err(rules::Obstacle::AlreadyThere(_)) =
                            self.route(earlier, scope) =>
                {
                    return Some(earlier);
                }
                Err(_) => {}
            }
        }
        None
    }

    fn will_have_held(&self, index: usize, call: &Forecast<'_>) -> bool {
        let held = self.layout().transitions[index].held;
        held.is_some_and(|(wait, _)| self.length(wait) <= call.elapsed)
    }
}
