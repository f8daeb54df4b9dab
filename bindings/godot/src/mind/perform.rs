//! Turning a due hook into calls of scripts, signals and animations.

use godot::prelude::*;
use mobmind::{HookKind, Request, StateId};

use super::hook::Hook;
use super::scripts::StateHooks;
use super::{Mind, MobMind, net};
use crate::group::Group;
use crate::names::{self, Names};
use crate::{debug, report};

impl Mind {
    pub fn perform(self: &std::rc::Rc<Self>, group: &Group, kind: HookKind) {
        self.write_bindings();
        if debug::is_attached() && self.sits_in(group) {
            debug::note_hook(self, &kind);
        }
        if let HookKind::Cue(_, args) | HookKind::TaskStart(.., args) = &kind
            && group.is_replicated
            && !group.is_following()
        {
            net::mention(self, args.iter().copied());
        }
        match kind {
            HookKind::TaskStart(task, ticket, args) => {
                self.start_task(group, (task, ticket), &args)
            }
            HookKind::TaskCancel(_, ticket) => self.cancel_task(group, ticket),
            HookKind::Exit(state) => {
                self.call_hooks(state, |hooks| &hooks.exit, Vec::new);
                self.emit(group, |names| &names.state_exited, &[group.path(state)]);
            }
            HookKind::Suspend(state) => {
                self.call_hooks(state, |hooks| &hooks.suspend, Vec::new);
                self.emit(group, |names| &names.state_suspended, &[group.path(state)]);
            }
            HookKind::Changed { last, current, .. } => self.announce_change(group, last, current),
            HookKind::Enter {
                state,
                token,
                catching_up,
                ..
            } => {
                self.is_catching_up.set(catching_up);
                let mut data = group.data(token);
                if group.is_replicated {
                    data = self.link.borrow_mut().share_data(group, state, data);
                }
                self.animate(state);
                let or_empty = || {
                    vec![if data.is_nil() {
                        VarDictionary::new().to_variant()
                    } else {
                        data.clone()
                    }]
                };
                self.call_hooks(state, |hooks| &hooks.enter, or_empty);
                self.emit(group, |names| &names.state_entered, &[group.path(state)]);
                self.is_catching_up.set(false);
            }
            HookKind::Return(state) => {
                self.animate(state);
                self.call_hooks(state, |hooks| &hooks.resume, Vec::new);
                self.emit(group, |names| &names.state_returned, &[group.path(state)]);
            }
            HookKind::Cue(cue, args) => {
                let name = group.crowd().brain().cue_name(cue).to_variant();
                let args: VarArray = args.iter().map(|&arg| self.to_variant(arg)).collect();
                self.call_cue_method(group, &name, &args);
                self.emit(group, |names| &names.cue, &[name, args.to_variant()]);
            }
            HookKind::Update(state, _) if state.index() == 0 => self.ask_next_state(group),
            HookKind::Update(state, seconds) => {
                self.call_hooks(state, |hooks| &hooks.update, || vec![seconds.to_variant()]);
            }
            HookKind::Tick(seconds) => {
                let attached = self.attached.borrow().clone();
                if let (Some(tick), Some(current)) =
                    (&attached.enumeration.tick, self.current_enum())
                {
                    self.answer(tick.call(&[current.to_variant(), seconds.to_variant()]));
                }
            }
            HookKind::Failed(error) => report::error(&self.place(), error),
            _ => {}
        }
    }

    /// Those whose `_on_` methods hear of cues. The scene's root may be a level, or a rider's mount.
    pub(super) fn cue_owners(&self) -> impl Iterator<Item = Gd<Node>> {
        self.node().into_iter().chain(self.parent())
    }

    /// Not for every brain: scripts from before there were bodies use such names for their own ends.
    fn call_cue_method(&self, group: &Group, cue: &Variant, args: &VarArray) {
        if !group.crowd().brain().uses_body() {
            return;
        }
        let name = format!("_on_{cue}");
        if let Some(hook) = self
            .cue_owners()
            .find_map(|node| Hook::method(&node, &name))
        {
            self.answer(hook.call(&args.iter_shared().collect::<Vec<_>>()));
        }
    }

    fn call_hooks(
        &self,
        state: StateId,
        pick: fn(&StateHooks) -> &Option<Hook>,
        arguments: impl Fn() -> Vec<Variant>,
    ) {
        let attached = self.attached.borrow().clone();
        for call in attached
            .hooks
            .get(&state)
            .into_iter()
            .flatten()
            .flat_map(|hooks| pick(hooks))
        {
            if self.seat.borrow().is_some() {
                self.answer(call.call(&arguments()));
            }
        }
    }

    pub(super) fn emit(
        &self,
        group: &Group,
        signal: fn(&Names) -> &StringName,
        arguments: &[Variant],
    ) {
        let Some(mut node) = self.node().filter(|_| self.sits_in(group)) else {
            return;
        };
        self.emitting.update(|count| count + 1);
        node.emit_signal(&names::get(signal), arguments);
        self.emitting.update(|count| count - 1);
        if self.is_doomed.get() && self.emitting.get() == 0 {
            node.free();
        }
    }

    fn announce_change(&self, group: &Group, last: Option<StateId>, current: StateId) {
        let attached = self.attached.borrow().clone();
        if let Some(transition) = &attached.enumeration.transition {
            let value = |state| attached.enum_value(group.crowd().brain(), state);
            if let Some(to) = value(current) {
                let from = last.and_then(value).unwrap_or(MobMind::KEEP_STATE);
                self.answer(transition.call(&[from.to_variant(), to.to_variant()]));
            }
        }
        if let Some(last) = last {
            self.emit(
                group,
                |names| &names.state_changed,
                &[group.path(last), group.path(current)],
            );
        }
    }

    pub(super) fn current_enum(&self) -> Option<i64> {
        self.peek(|agent| {
            self.attached
                .borrow()
                .enum_value(agent.brain(), agent.leaf())
        })?
    }

    fn ask_next_state(&self, group: &Group) {
        let attached = self.attached.borrow().clone();
        let is_deciding = !group.is_following();
        let (Some(next_state), Some(current), true) = (
            &attached.enumeration.next_state,
            self.current_enum(),
            is_deciding,
        ) else {
            return;
        };
        let next = self.answer(next_state.call(&[current.to_variant()]));
        let stays = next.is_nil()
            || next
                .try_to()
                .is_ok_and(|next| [current, MobMind::KEEP_STATE].contains(&next));
        if let Some(seat) = self.seat().filter(|_| !stays) {
            match self.state(seat.group.crowd().brain(), &next) {
                Ok(state) => seat
                    .group
                    .request(seat.agent, Request::Goto(state), Variant::nil()),
                Err(fault) => report::error(&self.place(), format!("the next state: {fault}")),
            }
        }
    }
}
