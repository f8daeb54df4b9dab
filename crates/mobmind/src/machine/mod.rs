//! One agent with the game's own code in its states.

mod builder;
mod control;
mod dispatch;
mod keys;
mod link;
mod save;
mod scratch;
mod single;
mod table;
mod tasks;

use std::any::Any;
use std::fmt;
use std::sync::Arc;

pub use builder::MachineBuilder;
pub use control::Control;
pub use keys::StateKey;
pub use table::State;
pub use tasks::TaskStatus;

use crate::agent::{Agent, Slots};
use crate::brain::{Brain, Key};
use crate::error::Error;
use crate::fast_paths::FastPath;
use crate::ids::{EventId, ParamId, VarId};
use crate::rules::Outlook;
use crate::value::Value;
use scratch::Scratch;
use single::SingleAgent;
use table::{Object, Table};

/// One agent whose states run the game's code, over a context `C` that each call is lent.
///
/// `S` is what the game knows states by: names, or an enum (see [`StateKey`]). A machine starts by
/// itself on first use. Clones share their closures, so many machines of a kind stay small.
///
/// ```
/// use mobmind::Machine;
///
/// struct Bat { light: f32, flaps: u32 }
///
/// let mut mind = Machine::<Bat>::builder()
///     .on_update("hang", |bat, mind| if bat.light < 0.2 { mind.switch_to("fly") })
///     .on_update("fly", |bat, _| bat.flaps += 1)
///     .build()?;
///
/// let mut bat = Bat { light: 0.1, flaps: 0 };
/// mind.step(&mut bat, 1.0 / 60.0)?;
/// assert_eq!(mind.state(), Some("fly"));
/// # Ok::<(), mobmind::Error>(())
/// ```
pub struct Machine<C, S = &'static str> {
    single: SingleAgent,
    table: Arc<Table<C, S>>,
    objects: Box<[Box<dyn Object<C, S>>]>,
}

impl<C: 'static, S: StateKey> Machine<C, S> {
    /// The brain that it runs: the one it was given, or one made of the states that were named.
    pub fn brain(&self) -> &Brain {
        &self.single.board.brain
    }

    /// Its states, times, timers and variables. No state is active before it starts.
    #[inline]
    pub fn agent(&self) -> Agent<'_> {
        self.single.agent()
    }

    /// The innermost active state that was named in the builder.
    pub fn state(&self) -> Option<S> {
        self.table.keys.key(self.brain(), self.agent().leaf())
    }

    /// Stores a variable. Nothing is evaluated.
    #[inline(always)]
    pub fn set(&mut self, var: impl Key<VarId>, value: impl Into<Value>) -> Result<(), Error> {
        self.single
            .board
            .set(0, var.find(self.brain())?, value.into())
    }

    /// Overrides a param for this machine.
    pub fn set_param(
        &mut self,
        param: impl Key<ParamId>,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        let param = param.find(self.brain())?;
        self.single.prepare_param(param);
        self.single.board.set_param(param, value.into())
    }

    /// Like [`set_param`](Self::set_param), but the value is the agent's own, and so goes with it into
    /// a crowd.
    pub fn tune(&mut self, param: impl Key<ParamId>, value: impl Into<Value>) -> Result<(), Error> {
        self.tune_to(param, Some(value.into()))
    }

    /// Takes back what [`tune`](Self::tune) set.
    pub fn untune(&mut self, param: impl Key<ParamId>) -> Result<(), Error> {
        self.tune_to(param, None)
    }

    fn tune_to(&mut self, param: impl Key<ParamId>, value: Option<Value>) -> Result<(), Error> {
        let param = param.find(self.brain())?;
        self.single.prepare_param(param);
        self.single.board.tune(0, param, value)
    }

    /// Makes its clock run at this rate, from 0 to 1,000. Its hooks get the scaled length of a step.
    pub fn set_time_scale(&mut self, scale: f32) -> Result<(), Error> {
        self.single.forget_step();
        self.single.board.set_time_scale(0, scale)
    }

    /// Starts afresh, as [`Crowd::restart`](crate::Crowd::restart) does, and calls the hooks.
    pub fn restart(&mut self, context: &mut C) -> Result<(), Error> {
        match self.single.unstarted {
            Some(_) => self.start(context),
            None => self.ask(context, |mind| mind.restart()),
        }
    }

    /// Exits all states, with their actions and hooks. What those hooks ask for is dropped.
    pub fn retire(mut self, context: &mut C) -> Result<(), Error> {
        let mut scratch = Scratch::borrow();
        if self.single.unstarted.is_none() {
            let outcome = self.single.call(&mut scratch.work, |run| run.exit_all());
            scratch.note(outcome);
        }
        // A replica never decides.
        self.single.unstarted = Some(0);
        self.follow();
        self.drain(context, scratch).give_back()
    }

    /// Starts its chance afresh from a seed. Clones begin with the same seed, so give each its own.
    pub fn reseed(&mut self, seed: u64) {
        match &mut self.single.unstarted {
            Some(unstarted) => *unstarted = seed,
            // Seeding logs nothing and cannot fail.
            None => drop(
                self.single
                    .call(&mut Default::default(), |run| run.seed(seed)),
            ),
        }
    }

    /// Enters the initial states, unless it has started already.
    pub fn start(&mut self, context: &mut C) -> Result<(), Error> {
        self.ask(context, |_| {})
    }

    /// Advances by `seconds`: the brain's transitions and their hooks, then the updates, then `tick`.
    ///
    /// # Errors
    /// [`Error::BadStep`] changes nothing. Otherwise the step has run to its end, and the error is
    /// the first mistake that a hook made, or the first chain that was cut off.
    #[inline]
    pub fn step(&mut self, context: &mut C, seconds: impl Into<f64>) -> Result<(), Error> {
        let seconds = seconds.into();
        let (length, own_seconds) = self.single.step_length(seconds)?;
        if let Some(state) = self.inert_state().filter(|_| FastPath::NothingDue.is_on()) {
            FastPath::NothingDue.count(1);
            self.single.now += length;
            return self.update_alone(context, state, own_seconds);
        }
        let ahead = Agent {
            now: self.single.now + length,
            ..self.agent()
        };
        let outlook = match self.table.has_only_updates() && FastPath::NothingDue.is_on() {
            true => ahead.outlook(length),
            false => Outlook::Busy,
        };
        match outlook {
            Outlook::Quiet => FastPath::NothingDue.count(1),
            // An authority must tell its replicas, and those decide nothing.
            Outlook::Restart(deadline, ticks)
                if self.single.link.is_none()
                    && !ahead.is_finished()
                    && FastPath::OnlyTimer.is_on() =>
            {
                FastPath::OnlyTimer.count(1);
                self.single.record.set_ticks(deadline, ahead.now + ticks);
            }
            _ => return self.step_in_full(context, (seconds, own_seconds), length),
        }
        self.single.now += length;
        self.update(context, (seconds, own_seconds))
    }

    /// Moves to a state. Nothing happens if it is active.
    pub fn switch_to(&mut self, context: &mut C, state: S) -> Result<(), Error> {
        self.ask(context, |mind| mind.switch_to(state))
    }

    /// Like [`switch_to`](Self::switch_to), handing `data` to the enter hooks.
    pub fn switch_with(&mut self, context: &mut C, state: S, data: impl Any) -> Result<(), Error> {
        self.ask(context, |mind| mind.switch_with(state, data))
    }

    /// Moves to a state, leaving it first if it is active.
    pub fn reenter(&mut self, context: &mut C, state: S) -> Result<(), Error> {
        self.ask(context, |mind| mind.reenter(state))
    }

    /// Sends an event. One that nothing takes is dropped.
    pub fn send(&mut self, context: &mut C, event: impl Key<EventId>) -> Result<(), Error> {
        self.send_with(context, event, &[])
    }

    /// Sends an event with values for its payload's first fields.
    pub fn send_with(
        &mut self,
        context: &mut C,
        event: impl Key<EventId>,
        args: &[Value],
    ) -> Result<(), Error> {
        self.ask(context, |mind| mind.send_with(event, args))
    }

    /// The host's calls go the same way as its hooks' requests.
    fn ask(&mut self, context: &mut C, ask: impl FnOnce(&mut Control<'_, S>)) -> Result<(), Error> {
        let mut scratch = Some(self.start_once(context, Scratch::borrow()));
        ask(&mut Control::new(
            &mut self.single,
            &self.table.keys,
            &mut scratch,
        ));
        scratch.map_or(Ok(()), |scratch| self.drain(context, scratch).give_back())
    }
}

impl<C: 'static, S: 'static> Clone for Machine<C, S> {
    fn clone(&self) -> Self {
        let objects = self
            .objects
            .iter()
            .map(|object| object.duplicate())
            .collect();
        Self {
            single: self.single.clone(),
            table: self.table.clone(),
            objects,
        }
    }
}

impl<C, S> fmt::Debug for Machine<C, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Machine")
            .field(&self.single.agent())
            .finish()
    }
}
