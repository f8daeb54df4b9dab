//! Starting, stepping and leaving.

use std::rc::Rc;
use std::sync::atomic::Ordering;

use godot::init::{is_editor_hint, is_main_thread};
use godot::prelude::*;
use mobmind::{AgentId, Replica, Snapshot};
use mobmind_body::Body;

use super::net::{self, Pace};
use super::{Mind, Seat};
use crate::brain::{Edition, Subscription};
use crate::group::{Agents, Group};
use crate::query;
use crate::report::Outcome;
use crate::runtime::{self, Kinship};

pub const WRONG_THREAD: &str = "a MobMind runs on the main thread; use call_deferred()";

impl Mind {
    /// Starts it if need be. There is no seat if one of the first hooks freed it, nor for a bound
    /// getter that asks while it is being read for the start.
    pub fn start(self: &Rc<Self>) -> Outcome<Option<Seat>> {
        if self.is_starting.get() || self.is_retired.get() {
            return Ok(self.seat().filter(|_| !self.is_retired.get()));
        }
        if self.seat.borrow().is_none() && self.is_alive() {
            self.take_seat(None)?;
        } else if self.must_change_seat.get() {
            self.change_seat()?;
        }
        Ok(self.seat().filter(|_| !self.is_retired.get()))
    }

    pub fn start_by_itself(self: &Rc<Self>) {
        if self.node().is_some_and(|node| node.is_inside_tree()) {
            self.answer(self.start());
            self.take_saved_pose();
            self.catch_up_on_tasks();
        }
    }

    pub(super) fn start_soon(self: &Rc<Self>) {
        if !is_editor_hint()
            && is_main_thread()
            && self.node().is_some_and(|node| node.is_inside_tree())
        {
            runtime::start_soon(self);
        }
    }

    pub(super) fn refuse_while_starting(&self) -> Outcome {
        match self.is_starting.get() {
            true => Err("a bound getter cannot change the mind that reads it to start".into()),
            false => Ok(()),
        }
    }

    /// Whether another peer decides for it.
    pub(super) fn follows(&self) -> bool {
        self.is_replicated() && net::is_follower(self)
    }

    /// Joins a crowd, afresh or as a saved agent.
    pub(super) fn take_seat(self: &Rc<Self>, saved: Option<(&Snapshot, Option<Body>)>) -> Outcome {
        if !is_main_thread() {
            return Err(WRONG_THREAD.into());
        }
        self.refuse_while_starting()?;
        self.is_starting.set(true);
        self.must_change_seat.set(false);
        let seat = self.spawn(saved.as_ref().map(|saved| saved.0));
        self.is_starting.set(false);
        let Some(Seat { group, agent }) = seat? else {
            return Ok(());
        };
        self.leave();
        self.is_retired.set(false);
        self.sit(&group, agent);
        self.attach();
        if let Some((_, body)) = saved {
            self.resume_from_save(body);
        }
        net::review(self);
        group.deliver(Some(agent));
        self.write_bindings();
        Ok(())
    }

    fn spawn(self: &Rc<Self>, saved: Option<&Snapshot>) -> Outcome<Option<Seat>> {
        let group = self.find_group()?;
        let brain = group.crowd().brain().clone();
        self.bind_variables(&group);
        let mut before_birth = None;
        let agent = if let Some(saved) = saved {
            group
                .deciding()
                .ok_or("only the authority restores")?
                .spawn_saved(saved)?
                .0
        } else if group.is_replicated && net::is_follower(self) {
            group
                .agents
                .replace(Agents::Following(Replica::new(&brain)));
            self.refit_soon();
            AgentId::from_bits(0)
        } else {
            let (params, own) = (self.starting_params(&brain), self.starting_values(&brain));
            let newborn = self.look_round(&group, &params);
            let readings = newborn.iter().flat_map(|it| it.readings.iter().copied());
            let options = self.spawn_options(readings.chain(own).collect(), params);
            let Some(mut crowd) = group.deciding().filter(|_| !self.is_freed.get()) else {
                return Ok(None);
            };
            before_birth = group.is_replicated.then(|| crowd.full_sync());
            let agent = query::spawned(crowd.spawn_as(&options), || self.place())?;
            drop(crowd);
            self.give_birth(&group, agent, newborn);
            agent
        };
        self.link.borrow_mut().begin(before_birth);
        Ok(Some(Seat { group, agent }))
    }

    fn find_group(&self) -> Outcome<Rc<Group>> {
        let setup = self.setup.borrow();
        let kinship = match &setup.brain {
            Some(brain) => Kinship::Resource(brain.instance_id()),
            None => Kinship::Script {
                paths: self.scripted_paths(),
                initial: setup.initial_state.clone(),
            },
        };
        let make = || {
            let (subscription, edition) = match &setup.brain {
                Some(brain) => {
                    Subscription::new(brain).map(|(news, edition)| (Some(news), edition))?
                }
                None => (None, Edition::plain(self.scripted_brain()?)),
            };
            Ok(Group::new(edition, subscription, setup.replicated))
        };
        if setup.replicated {
            make()
        } else {
            runtime::shared_group(kinship, make)
        }
    }

    pub fn sit(self: &Rc<Self>, group: &Rc<Group>, agent: AgentId) {
        self.seat.replace(Some(Seat {
            group: group.clone(),
            agent,
        }));
        self.has_started.store(true, Ordering::Relaxed);
        group.admit(agent, self);
        self.update_clock();
    }

    /// Leaves its crowd, with no exits.
    pub fn leave(&self) {
        self.abandon_tasks();
        if let Some(seat) = self.seat.take() {
            seat.group.dismiss(seat.agent, self);
        }
    }

    /// Moves to the crowd that a changed setup calls for, keeping its states and times.
    pub(super) fn change_seat(self: &Rc<Self>) -> Outcome {
        let Some(seat) = self.seat().filter(|_| !self.is_retired.get()) else {
            self.start_soon();
            return Ok(());
        };
        let saved = self.snapshot(&seat, |_| {}).ok();
        self.take_seat(saved.as_ref().map(|saved| (saved, self.copy_of_body())))
    }

    pub(super) fn pace(&self) -> Pace {
        let setup = self.setup.borrow();
        match (setup.paused, setup.by_hand) {
            (false, true) => Pace::ByHand,
            _ if self.is_running.get() => Pace::Automatic,
            _ => Pace::Stopped,
        }
    }

    /// Pauses the agent in its crowd unless the shared step is to move it.
    pub(super) fn update_clock(&self) {
        let setup = self.setup.borrow();
        let is_running = !setup.by_hand
            && !setup.paused
            && self.has_joined_clock.get()
            && self.node().is_some_and(|node| node.can_process());
        self.is_running.set(is_running);
        let is_replicated = self.seat().is_some_and(|seat| seat.group.is_replicated);
        self.pause_agent(!is_replicated && (!is_running || self.takes_turns.get()));
    }

    pub(super) fn pause_agent(&self, is_paused: bool) {
        if let Some(Seat { group, agent }) = &*self.seat.borrow()
            && let Some(mut crowd) = group.deciding()
            && crowd
                .agent(*agent)
                .is_ok_and(|it| it.is_paused() != is_paused)
        {
            let _ = match is_paused {
                true => crowd.pause(*agent),
                false => crowd.unpause(*agent),
            };
        }
    }

    /// Whether no step, shared or by hand, is going to move it.
    pub fn is_stopped(&self) -> bool {
        let setup = self.setup.borrow();
        let can_process = |node: Gd<Node>| node.is_inside_tree() && node.can_process();
        setup.paused || !(setup.by_hand || self.node().is_some_and(can_process))
    }

    pub fn takes_turns(&self) -> bool {
        self.takes_turns.get()
    }

    pub fn step_by_itself(self: &Rc<Self>, seconds: f64) {
        if self.is_running.get() {
            self.answer(self.step(seconds));
        }
    }

    pub(super) fn step(self: &Rc<Self>, seconds: f64) -> Outcome {
        crate::squad::before_step(&self.round, seconds);
        self.catch_up_on_tasks();
        let Some(Seat { group, agent }) = self.prepare()? else {
            return self.refuse_while_starting();
        };
        if self.setup.borrow().paused || !self.is_agent(agent) {
            return Ok(());
        }
        let is_following = group.is_following();
        let outcome = match self.link.borrow().authority_pace {
            Pace::Stopped if is_following => Ok(()),
            // Each of those steps arrives as a message, so there is no need to run ahead.
            Pace::ByHand if is_following && seconds.is_finite() && seconds >= 0.0 => {
                group.hooks.borrow_mut().after_agent_step(agent, seconds);
                Ok(())
            }
            _ => group.step_agent(agent, seconds),
        };
        self.write_bindings();
        group.deliver(Some(agent));
        group.announce();
        outcome
    }

    /// Starts it, finds out whether this peer decides, and reads the bound properties.
    pub(super) fn prepare(self: &Rc<Self>) -> Outcome<Option<Seat>> {
        self.start()?;
        net::review(self);
        self.forget_freed_entities();
        self.read_bindings();
        Ok(self.seat().filter(|_| !self.is_retired.get()))
    }
}
