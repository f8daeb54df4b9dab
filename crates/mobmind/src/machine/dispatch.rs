//! Calling a machine's hooks, in the order that the hook queue gives.

use super::control::CATCHING_UP;
use super::scratch::Scratch;
use super::single::{Logged, SingleAgent};
use super::table::{Moment, Named};
use super::{Control, Machine, StateKey};
use crate::agent::Slots;
use crate::error::Error;
use crate::fast_paths::FastPath;
use crate::hooks::HookKind;
use crate::ids::{CueId, StateId, Ticket};
use crate::log::What;
use crate::time::Ticks;
use crate::value::Value;

impl<C: 'static, S: StateKey> Machine<C, S> {
    /// Calls the updates of a step whose other hooks are done, for a machine that has only updates.
    #[inline]
    pub(super) fn update(
        &mut self,
        context: &mut C,
        (seconds, own_seconds): (f64, f64),
    ) -> Result<(), Error> {
        if !self.table.has_updates {
            return Ok(());
        }
        let mut only = None;
        for lane in 0..self.brain().layout().lanes {
            let Some(state) = self.single.record.lane(0, lane) else {
                continue;
            };
            let state = self.brain().state_id(state);
            if let Some(position) = self.table.keys.position(state)
                && self.table.states[position].has_update()
                && only.replace((state, position)).is_some()
            {
                return self.update_several(context, seconds);
            }
        }
        only.map_or(Ok(()), |state| {
            self.update_alone(context, state, own_seconds)
        })
    }

    /// The active state, if a step holds nothing but its update.
    #[inline]
    pub(super) fn inert_state(&self) -> Option<Named> {
        let (brain, inert) = self.table.inert.as_ref()?;
        let state = self
            .single
            .record
            .lane(0, 0)
            .filter(|_| brain.is_same(self.brain()))?;
        inert[usize::from(state)]
    }

    #[inline]
    pub(super) fn update_alone(
        &mut self,
        context: &mut C,
        state: Named,
        seconds: f64,
    ) -> Result<(), Error> {
        let mut scratch = None;
        self.call_named(context, &mut scratch, state, Moment::Update, (seconds, 0));
        scratch.map_or(Ok(()), |scratch| self.drain(context, scratch).give_back())
    }

    /// What one asks for comes before the next one's update, which takes the queue.
    #[inline(never)]
    fn update_several(&mut self, context: &mut C, seconds: f64) -> Result<(), Error> {
        let mut scratch = Scratch::borrow();
        scratch.queue.after_agent_step(SingleAgent::ID, seconds);
        self.drain(context, scratch).give_back()
    }

    #[inline(never)]
    pub(super) fn step_in_full(
        &mut self,
        context: &mut C,
        (seconds, own_seconds): (f64, f64),
        length: Ticks,
    ) -> Result<(), Error> {
        let mut scratch = self.start_once(context, Scratch::borrow());
        let tickets = self.brain().layout().tickets.map(|slot| {
            Ticket(if self.single.is_replica() {
                u32::MAX
            } else {
                self.single.record.word(slot)
            })
        });
        self.single.now += length;
        let outcome = self.single.call(&mut scratch.work, |run| run.step(length));
        scratch.note(outcome);
        if self.table.has_only_updates()
            && tickets.is_none()
            && (self.table.on_transition.is_none() || scratch.work.log.packed.is_empty())
            && FastPath::DirectHooks.is_on()
        {
            FastPath::DirectHooks.count(1);
            let outcome = self.call_logged(context, scratch).give_back();
            return outcome.and(self.update(context, (seconds, own_seconds)));
        }
        scratch.queue.after_agent_step(SingleAgent::ID, seconds);
        let scratch = self.drain(context, scratch);
        match tickets {
            Some(last) => self
                .poll_tasks(context, scratch, last, own_seconds)
                .give_back(),
            None => scratch.give_back(),
        }
    }

    /// Calls the hooks for a log that has no tasks, and serves what they ask for, as the queue would.
    fn call_logged(&mut self, context: &mut C, mut scratch: Box<Scratch>) -> Box<Scratch> {
        let (codebook, packed) = (self.brain().codebook(), &scratch.work.log.packed);
        if packed
            .iter()
            .all(|entry| codebook.is_transition(entry.code()))
        {
            scratch.work.log.clear();
            return scratch;
        }
        let (brain, mut log) = (self.brain().clone(), std::mem::take(&mut scratch.work.log));
        let mut scratch = Some(scratch);
        log.entries(brain.codebook())
            .for_each(|entry| match entry.what {
                What::Enter(state) => {
                    self.call_state(context, &mut scratch, state, Moment::Enter, (0.0, 0))
                }
                What::Exit(state) => {
                    self.call_state(context, &mut scratch, state, Moment::Exit, (0.0, 0))
                }
                What::Cue(cue) => self.call_cue(context, &mut scratch, cue, entry.args),
                _ => {}
            });
        let mut scratch = scratch.unwrap_or_else(Scratch::borrow);
        log.clear();
        scratch.work.log = log;
        self.drain(context, scratch)
    }

    pub(super) fn start_once(
        &mut self,
        context: &mut C,
        mut scratch: Box<Scratch>,
    ) -> Box<Scratch> {
        let Some(seed) = self.single.unstarted.filter(|_| !self.single.is_replica()) else {
            return scratch;
        };
        self.single.unstarted = None;
        let outcome = self.single.call(&mut scratch.work, |run| run.spawn(seed));
        scratch.note(outcome);
        self.drain(context, scratch)
    }

    /// Calls hooks until none is due.
    pub(super) fn drain(&mut self, context: &mut C, scratch: Box<Scratch>) -> Box<Scratch> {
        let mut scratch = Some(scratch);
        while let Some(Scratch { queue, work, .. }) = scratch.as_deref_mut()
            && let Some(hook) = queue.next(&mut Logged(&mut self.single, work))
        {
            self.call(context, &mut scratch, &hook.kind);
        }
        scratch.unwrap_or_else(Scratch::borrow)
    }

    fn call(&mut self, context: &mut C, scratch: &mut Option<Box<Scratch>>, hook: &HookKind) {
        let table = &*self.table;
        let mind = &mut Control::new(&mut self.single, &table.keys, scratch);
        if let HookKind::Update(_, seconds) | HookKind::Tick(seconds) = *hook {
            mind.delta = seconds as f32;
        }
        if let Some(on_any) = &table.on_any {
            on_any(context, hook, mind);
        }
        let key = |mind: &Control<'_, S>, state| table.keys.key(mind.agent().brain(), state);
        match *hook {
            HookKind::Enter {
                state,
                token,
                catching_up,
            } => {
                let token = if catching_up { CATCHING_UP } else { token };
                self.call_state(context, scratch, state, Moment::Enter, (0.0, token))
            }
            HookKind::Exit(state) => {
                self.call_state(context, scratch, state, Moment::Exit, (0.0, 0))
            }
            HookKind::Update(state, seconds) if state.index() != 0 => {
                self.call_state(context, scratch, state, Moment::Update, (seconds, 0));
            }
            // The root's update comes before all others.
            HookKind::Update(..) => {
                if let Some(next_state) = &table.next_state
                    && let Some(current) = key(mind, mind.agent().leaf())
                {
                    let next = next_state(context, current, mind);
                    if next != current {
                        mind.switch_to(next);
                    }
                }
            }
            HookKind::Tick(_) => {
                if let Some(tick) = &table.tick
                    && let Some(current) = key(mind, mind.agent().leaf())
                {
                    tick(context, current, mind);
                }
            }
            HookKind::Changed { last, current } => {
                if let Some(on_transition) = &table.on_transition
                    && let Some(current) = key(mind, current)
                {
                    on_transition(
                        context,
                        last.and_then(|last| key(mind, last)),
                        current,
                        mind,
                    );
                }
            }
            HookKind::Cue(cue, ref args) => self.call_cue(context, scratch, cue, args),
            HookKind::TaskStart(_, ticket, _) => self.poll(context, scratch, ticket, 0.0),
            HookKind::TaskCancel(task, _) => table
                .tasks
                .cancels
                .iter()
                .filter(|own| own.0 == task)
                .for_each(|own| own.1(context, mind)),
            HookKind::Failed(ref error) => mind.scratch().note(Err(error.clone())),
            HookKind::Restart
            | HookKind::Spawn
            | HookKind::Despawn
            | HookKind::Suspend(_)
            | HookKind::Return(_) => {}
        }
    }

    fn call_cue(
        &mut self,
        context: &mut C,
        scratch: &mut Option<Box<Scratch>>,
        cue: CueId,
        args: &[Value],
    ) {
        let mind = &mut Control::new(&mut self.single, &self.table.keys, scratch);
        mind.args = args;
        for (_, hook) in self.table.cues.iter().filter(|own| own.0 == cue) {
            hook(context, mind);
        }
    }

    #[inline]
    fn call_state(
        &mut self,
        context: &mut C,
        scratch: &mut Option<Box<Scratch>>,
        state: StateId,
        moment: Moment,
        given: (f64, u64),
    ) {
        if let Some(position) = self.table.keys.position(state) {
            self.call_named(context, scratch, (state, position), moment, given);
        }
    }

    #[inline(always)]
    fn call_named(
        &mut self,
        context: &mut C,
        scratch: &mut Option<Box<Scratch>>,
        (state, position): Named,
        moment: Moment,
        (seconds, token): (f64, u64),
    ) {
        let table = &*self.table;
        let hooks = &table.states[position];
        let mind = &mut Control::new(&mut self.single, &table.keys, scratch);
        (mind.state, mind.delta, mind.token) = (Some(state), seconds as f32, token);
        if let Some(object) = hooks.object.map(|object| &mut self.objects[object]) {
            match moment {
                Moment::Enter => object.enter(context, mind),
                Moment::Update => object.update(context, mind),
                Moment::Exit => object.exit(context, mind),
            }
        }
        for closure in &hooks.closures[moment as usize] {
            closure(context, mind);
        }
    }
}
