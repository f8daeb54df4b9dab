//! What a script can ask of a mind.

use std::rc::Rc;

use godot::prelude::*;
use mobmind::{Agent, Brain, Countdown, Request, StateId};

use super::scripts::find_state;
use super::{Mind, Seat};
use crate::convert::{to_seed, to_text, type_name};
use crate::report::Outcome;
use crate::{debug, query, runtime};

impl Mind {
    /// Reads the agent, starting the mind if need be. Without an agent, the answer is blank.
    pub(super) fn read<T: Default>(
        self: &Rc<Self>,
        read: impl FnOnce(Agent<'_>) -> Outcome<T>,
    ) -> Outcome<T> {
        self.start()?;
        self.peek(read).unwrap_or_else(|| Ok(T::default()))
    }

    /// Asks "why not?". Its crowd also pauses a mind that is stepped apart, which is no obstacle.
    pub(super) fn explain(
        self: &Rc<Self>,
        ask: impl FnOnce(Agent<'_>) -> Outcome<GString>,
    ) -> Outcome<GString> {
        self.prepare()?;
        self.pause_agent(self.is_stopped());
        let answer = self.peek(ask).unwrap_or_else(|| Ok(GString::new()));
        self.update_clock();
        answer
    }

    /// A state from its name, a path with dots or slashes, or a value of the mind's enum.
    pub(super) fn state(&self, brain: &Brain, state: &Variant) -> Outcome<StateId> {
        if let Some(name) = to_text(state) {
            let like_a_node = |_| find_state(brain, &name.replace('/', "."));
            return brain.state(&name).or_else(like_a_node);
        }
        if let Ok(value) = state.try_to::<i64>() {
            let state = self.attached.borrow().enum_state(value);
            return state.ok_or_else(|| format!("no state has the enum value {value}").into());
        }
        Err(format!(
            "expected a state's name or enum value, but got {}",
            type_name(state)
        )
        .into())
    }

    pub(super) fn current_state(self: &Rc<Self>) -> Outcome<GString> {
        let Some(Seat { group, agent }) = self.start()?.or_else(|| self.seat()) else {
            return Ok(GString::new());
        };
        let leaf = group.crowd().agent(agent).map(|agent| agent.leaf());
        Ok(leaf.map(|leaf| group.path_text(leaf)).unwrap_or_default())
    }

    pub(super) fn is_in(self: &Rc<Self>, state: &Variant) -> Outcome<bool> {
        let Some(Seat { group, agent }) = self.start()?.or_else(|| self.seat()) else {
            return Ok(false);
        };
        let crowd = group.crowd();
        let Ok(agent) = crowd.agent(agent) else {
            return Ok(false);
        };
        Ok(agent.is_in(group.state(state, || self.state(agent.brain(), state))?))
    }

    pub(super) fn state_or_leaf(&self, agent: Agent<'_>, state: &Variant) -> Outcome<StateId> {
        if state.is_nil() {
            Ok(agent.leaf())
        } else {
            self.state(agent.brain(), state)
        }
    }

    pub(super) fn delay(
        self: &Rc<Self>,
        state: &Variant,
        part: fn(Countdown) -> f64,
    ) -> Outcome<f64> {
        self.read(|agent| {
            Ok(agent
                .delay(self.state_or_leaf(agent, state)?)
                .map_or(0.0, part))
        })
    }

    pub(super) fn timer(
        self: &Rc<Self>,
        timer: &StringName,
        part: fn(Countdown) -> f64,
    ) -> Outcome<f64> {
        self.read(|agent| {
            Ok(agent
                .timer(agent.brain().timer(&timer.to_string())?)
                .map_or(0.0, part))
        })
    }

    pub(super) fn switch(
        self: &Rc<Self>,
        state: &Variant,
        data: Variant,
        how: fn(StateId) -> Request,
    ) -> Outcome {
        let has_tokens = |agent: Agent<'_>| agent.brain().tokens().next().is_some();
        // The hook queue knows no squad, so a move that may need a token is made here if it can be.
        if data.is_nil() && self.start()?.is_some() && self.peek(has_tokens) == Some(true) {
            self.prepare()?;
            let request = self.peek(|agent| self.state(agent.brain(), state).map(how));
            if let Some(Request::Goto(target)) = request.transpose()?
                && self.switch_with_token(target)?
            {
                return Ok(());
            }
        }
        self.ask(data, |brain| Ok(how(self.state(brain, state)?)))
    }

    pub(super) fn send(self: &Rc<Self>, event: &StringName, args: &Variant) -> Outcome {
        self.ask(Variant::nil(), |brain| {
            query::send_request(brain, event, args, || self.place())
        })
    }

    pub(super) fn ask(
        self: &Rc<Self>,
        data: Variant,
        request: impl FnOnce(&Brain) -> Outcome<Request>,
    ) -> Outcome {
        let Some(Seat { group, agent }) = self.prepare()? else {
            return self.refuse_while_starting();
        };
        let request = request(group.crowd().brain())?;
        if !group.is_following() {
            if debug::is_attached() {
                debug::note_request(self, request);
            }
            group.request(agent, request, data);
            group.deliver(Some(agent));
        }
        Ok(())
    }

    pub(super) fn reseed(&self, seed: i64) {
        self.setup.borrow_mut().seed = Some(seed);
        if let Some(Seat { group, agent }) = self.seat()
            && let Some(mut crowd) = group.deciding()
        {
            let _ = crowd.reseed(agent, to_seed(seed));
        }
    }

    pub(super) fn record(self: &Rc<Self>, path: &GString, max_bytes: i64) -> Outcome<bool> {
        let Some(Seat { group, .. }) = self.prepare()? else {
            return Ok(false);
        };
        let mut crowd = group.deciding().ok_or("only the authority records")?;
        group.tape.borrow_mut().start(&mut crowd, path, max_bytes)?;
        runtime::keep_while_recording(&group);
        Ok(true)
    }
}
