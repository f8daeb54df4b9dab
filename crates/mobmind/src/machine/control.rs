//! What a hook can see and ask for.

use std::any::Any;

use super::keys::StateKey;
use super::scratch::Scratch;
use super::single::SingleAgent;
use super::table::Keys;
use crate::agent::{Agent, RunningTask};
use crate::brain::Key;
use crate::error::Error;
use crate::hooks::{Payload, Request};
use crate::ids::{EventId, StateId, VarId};
use crate::rules::Event;
use crate::time::seconds;
use crate::value::Value;

/// In place of a token, which a replica's entries never have.
pub(super) const CATCHING_UP: u64 = u64::MAX;

/// The machine, as its hooks see it.
///
/// Changes are made after the hooks under way, in the order that they were asked for. A mistake,
/// such as an unknown name, is returned by the machine's call that ran the hook.
pub struct Control<'a, S = &'static str> {
    pub(super) single: &'a mut SingleAgent,
    pub(super) keys: &'a Keys<S>,
    /// Borrowed on first need, since most hooks ask for nothing.
    pub(super) scratch: &'a mut Option<Box<Scratch>>,
    /// The state that the hook belongs to.
    pub(super) state: Option<StateId>,
    pub(super) delta: f32,
    pub(super) token: u64,
    pub(super) args: &'a [Value],
    pub(super) task: Option<&'a RunningTask>,
}

impl<'a, S: StateKey> Control<'a, S> {
    #[inline]
    pub(super) fn new(
        single: &'a mut SingleAgent,
        keys: &'a Keys<S>,
        scratch: &'a mut Option<Box<Scratch>>,
    ) -> Self {
        Self {
            single,
            keys,
            scratch,
            state: None,
            delta: 0.0,
            token: 0,
            args: &[],
            task: None,
        }
    }

    /// The agent's states, timers and variables.
    #[inline]
    pub fn agent(&self) -> Agent<'_> {
        self.single.agent()
    }

    /// The length of the step in seconds, in an update, a task, `next_state` or `tick`; otherwise 0.
    #[inline]
    pub fn delta(&self) -> f32 {
        self.delta
    }

    /// The seconds in the hook's state, which is 0 once it has been left. For a hook of the whole
    /// machine, the seconds in the current state.
    #[inline(always)]
    pub fn time(&self) -> f32 {
        let agent = self.agent();
        let state = self.state.unwrap_or_else(|| agent.leaf());
        agent
            .active_index(state)
            .map_or(0.0, |state| seconds(agent.ticks_in(state)) as f32)
    }

    /// In an enter hook, what [`switch_with`](Self::switch_with) handed over, if it is a `T`.
    pub fn data<T: Any>(&self) -> Option<&T> {
        let position = usize::try_from(self.token.checked_sub(1)?).ok()?;
        self.scratch.as_ref()?.data.get(position)?.downcast_ref()
    }

    /// In a replica's enter hook, whether the state was entered earlier, as for a late joiner.
    pub fn is_catching_up(&self) -> bool {
        self.token == CATCHING_UP
    }

    /// In a cue's hook, its payload; in a task's closure, its arguments.
    pub fn args(&self) -> &[Value] {
        self.args
    }

    /// Stores a variable at once.
    #[inline]
    pub fn set(&mut self, var: impl Key<VarId>, value: impl Into<Value>) {
        let board = &mut self.single.board;
        if let Err(error) = var
            .find(&board.brain)
            .and_then(|var| board.set(0, var, value.into()))
        {
            self.scratch().note(Err(error));
        }
    }

    /// Asks to move to a state. Nothing happens if it is active by then.
    pub fn switch_to(&mut self, state: S) {
        self.ask_move(state, Request::Goto, 0);
    }

    /// Like [`switch_to`](Self::switch_to), handing `data` to the enter hooks.
    pub fn switch_with(&mut self, state: S, data: impl Any) {
        let handed = &mut self.scratch().data;
        handed.push(Box::new(data));
        let token = handed.len() as u64;
        self.ask_move(state, Request::Goto, token);
    }

    /// Asks to move to a state, leaving it first if it is active.
    pub fn reenter(&mut self, state: S) {
        self.ask_move(state, Request::Reenter, 0);
    }

    /// Asks to start afresh, as [`Crowd::restart`](crate::Crowd::restart) does.
    pub fn restart(&mut self) {
        self.ask(Ok(Request::Restart), 0);
    }

    /// Asks to send an event.
    pub fn send(&mut self, event: impl Key<EventId>) {
        self.send_with(event, &[]);
    }

    /// Asks to send an event with a payload.
    pub fn send_with(&mut self, event: impl Key<EventId>, args: &[Value]) {
        let brain = &self.single.board.brain;
        let request = Event::from_host(brain, event, args).and_then(|known| match known {
            Some(_) => Ok(Request::Send(
                brain.event(event)?,
                Payload::new(args).unwrap_or(Payload::EMPTY),
            )),
            None => Ok(Request::Settle),
        });
        self.ask(request, 0);
    }

    fn ask_move(&mut self, state: S, request: fn(StateId) -> Request, token: u64) {
        self.ask(
            self.keys
                .state(&self.single.board.brain, state)
                .map(request),
            token,
        );
    }

    fn ask(&mut self, request: Result<Request, Error>, token: u64) {
        let scratch = self.scratch();
        let outcome = request.map(|request| scratch.queue.request(SingleAgent::ID, request, token));
        scratch.note(outcome);
    }

    pub(super) fn scratch(&mut self) -> &mut Scratch {
        self.scratch.get_or_insert_with(Scratch::borrow)
    }
}
