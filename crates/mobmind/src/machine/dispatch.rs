//! Calling a machine's hooks, in the order that the hook queue gives.

use super::control::CATCHING_UP;
use super::scratch::Scratch;
use super::single::{Logged, SingleAgent};
use super::table::Moment;
use super::{Control, Machine, StateKey};
use crate::agent::Slots;
use crate::error::Error;
use crate::fast_paths::FastPath;
use crate::hooks::HookKind;
use crate::ids::{StateId, Ticket};
use crate::time::Ticks;

impl<C: 'static, S: StateKey> Machine<C, S> {
    /// The active state, if a step holds nothing for the rules to do, and nothing for the queue to
    /// order but that state's update.
    #[inline]
    pub(super) fn only_update(&self) -> Option<StateId> {
        let (is_plain, brain) = (self.table.has_only_updates(), self.brain());
        let state = self.single.record.lane(0, 0)?;
        (is_plain && brain.layout().state(state).is_inert && FastPath::InertState.is_on())
            .then(|| brain.state_id(state))
    }

    #[inline]
    pub(super) fn update_alone(
        &mut self,
        context: &mut C,
        state: StateId,
        seconds: f64,
    ) -> Result<(), Error> {
        let mut scratch = None;
        self.call_state(context, &mut scratch, state, Moment::Update, (seconds, 0));
        scratch.map_or(Ok(()), |scratch| self.drain(context, scratch).give_back())
    }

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
        let is_flat = self.table.has_only_updates()
            && self.brain().layout().lanes == 1
            && !self.brain().layout().has_duties;
        if is_flat && scratch.work.log.packed.is_empty() && FastPath::QuietStep.is_on() {
            FastPath::QuietStep.count(1);
            let state = self.agent().leaf();
            let outcome = scratch.give_back();
            return outcome.and(self.update_alone(context, state, own_seconds));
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
            HookKind::Cue(cue, ref args) => {
                mind.args = args;
                table
                    .cues
                    .iter()
                    .filter(|own| own.0 == cue)
                    .for_each(|own| own.1(context, mind));
            }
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

    #[inline]
    fn call_state(
        &mut self,
        context: &mut C,
        scratch: &mut Option<Box<Scratch>>,
        state: StateId,
        moment: Moment,
        (seconds, token): (f64, u64),
    ) {
        let table = &*self.table;
        let Some(hooks) = table
            .keys
            .position(state)
            .map(|position| &table.states[position])
        else {
            return;
        };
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
