//! The crowd behind all `MobMind` nodes that share a brain, and the delivery of its hooks.
//!
//! Scripts can call back in, or free any node, from any hook. So no cell is ever borrowed while a
//! script runs.

mod bodies;
mod names;

use std::cell::{Cell, Ref, RefCell, RefMut};

use std::rc::{Rc, Weak};

use godot::prelude::*;
use mobmind::{AgentId, Crowd, Error, Hook, HookKind, HookQueue, Replica, Request, VarId};

use mobmind_body::Swarm;

use crate::body::scene;
use crate::brain::{Edition, Subscription};
use crate::mind::{Methods, Mind};
use crate::recording::Tape;
use crate::report::{self, Outcome};
use crate::slips::Slips;
use crate::{debug, entity, runtime, squad};

/// How often hooks may step or restart their own mind before the outermost call returns.
const MOST_NESTED_CALLS: usize = 1000;

#[allow(clippy::large_enum_variant, reason = "there is one for a whole crowd")]
pub enum Agents {
    Deciding(Crowd),
    Following(Replica),
}

pub struct Group {
    /// Such a group has one mind, since each node has its own authority and its own followers.
    pub is_replicated: bool,
    pub agents: RefCell<Agents>,
    pub hooks: RefCell<HookQueue>,
    pub tape: RefCell<Tape>,
    /// Whether any of its minds has ever had a binding.
    pub has_bindings: Cell<bool>,
    /// None if its agents can hold no entities.
    pub entity_vars: RefCell<Option<Vec<VarId>>>,
    pub bodies: RefCell<Swarm>,
    uses_body: Cell<bool>,
    sweeper: RefCell<entity::Sweeper>,
    news: RefCell<bodies::News>,
    pub slips: Slips,
    pub methods: Methods,
    pub history: RefCell<debug::History>,
    subscription: RefCell<Option<Subscription>>,
    /// By row.
    members: RefCell<Vec<Weak<Mind>>>,
    squad_use: RefCell<Option<squad::Use>>,
    names: RefCell<names::Names>,
    delivery: RefCell<Delivery>,
}

/// What lasts until the outermost call has delivered its last hook.
#[derive(Default)]
struct Delivery {
    /// The agents whose hooks are running, the innermost last.
    busy: Vec<AgentId>,
    /// The data of each `switch_to`. A token is an index plus one.
    data: Vec<Variant>,
    /// The minds that were asked for something, which may change a variable and log nothing.
    asked: Vec<AgentId>,
    nested_calls: usize,
    /// A reload that a hook caused. The hooks still due speak of the old brain, so it waits.
    reload: Option<Edition>,
}

impl Group {
    pub fn new(
        edition: Edition,
        subscription: Option<Subscription>,
        is_replicated: bool,
    ) -> Rc<Self> {
        let group = Rc::new(Self {
            is_replicated,
            agents: RefCell::new(Agents::Deciding(edition.crowd())),
            hooks: RefCell::default(),
            tape: RefCell::default(),
            subscription: RefCell::new(subscription),
            members: RefCell::default(),
            has_bindings: Cell::default(),
            history: RefCell::default(),
            entity_vars: RefCell::default(),
            methods: Methods::default(),
            slips: Slips::default(),
            bodies: RefCell::default(),
            uses_body: Cell::default(),
            sweeper: RefCell::default(),
            news: RefCell::default(),
            squad_use: RefCell::default(),
            names: RefCell::default(),
            delivery: RefCell::default(),
        });
        group.learn_names();
        runtime::add_group(&group);
        group
    }

    pub fn crowd(&self) -> Ref<'_, Crowd> {
        Ref::map(self.agents.borrow(), |agents| match agents {
            Agents::Deciding(crowd) => crowd,
            Agents::Following(replica) => &**replica,
        })
    }

    /// The crowd, unless another peer decides for it.
    pub fn deciding(&self) -> Option<RefMut<'_, Crowd>> {
        let crowd = RefMut::filter_map(self.agents.borrow_mut(), |agents| match agents {
            Agents::Deciding(crowd) => Some(crowd),
            Agents::Following(_) => None,
        });
        crowd.ok()
    }

    pub fn is_following(&self) -> bool {
        matches!(*self.agents.borrow(), Agents::Following(_))
    }

    pub fn admit(&self, agent: AgentId, mind: &Rc<Mind>) {
        let mut members = self.members.borrow_mut();
        if members.len() <= agent.row() {
            members.resize(agent.row() + 1, Weak::new());
        }
        members[agent.row()] = Rc::downgrade(mind);
    }

    pub fn dismiss(&self, agent: AgentId, mind: &Mind) {
        // A retired mind's row may have gone to another.
        if let Some(member) = self.members.borrow_mut().get_mut(agent.row())
            && std::ptr::eq(member.as_ptr(), mind)
        {
            *member = Weak::new();
        }
        if let Some(mut crowd) = self.deciding() {
            let _ = crowd.despawn(agent);
        }
    }

    fn member_at(&self, row: usize) -> Option<Rc<Mind>> {
        self.members.borrow().get(row)?.upgrade()
    }

    pub fn member(&self, agent: AgentId) -> Option<Rc<Mind>> {
        self.member_at(agent.row())
            .filter(|mind| mind.is_agent(agent))
    }

    pub fn for_each_member(&self, mut action: impl FnMut(&Rc<Mind>)) {
        for row in 0.. {
            let Some(member) = self.members.borrow().get(row).map(Weak::upgrade) else {
                return;
            };
            member.iter().for_each(&mut action);
        }
    }

    /// The shared step of a physics frame.
    pub fn step(&self, seconds: f64) {
        let holds_entities = self.entity_vars.borrow().is_some();
        if let Some(mut crowd) = self.deciding().filter(|_| holds_entities) {
            let mut sweeper = self.sweeper.borrow_mut();
            sweeper.sweep(&mut crowd);
            drop(crowd);
            if self.uses_body.get() {
                sweeper.held().iter().copied().for_each(scene::follow);
            }
        }
        if self.is_replicated {
            return self.for_each_member(|mind| mind.step_by_itself(seconds));
        }
        let mut turns = Vec::new();
        if self.has_bindings.get() {
            self.for_each_member(|mind| {
                mind.read_bindings_for_shared_step();
                turns.extend(mind.takes_turns().then(|| mind.clone()));
            });
        }
        let has_sensed = self.sense(None, seconds);
        let outcome = self.deciding().map(|mut crowd| crowd.step(seconds));
        match outcome {
            Some(Err(error @ Error::BadStep(_))) => return self.complain(&error),
            Some(Err(error)) => self.complain(&error),
            _ => {}
        }
        self.hooks.borrow_mut().after_step(seconds);
        // Before the hooks, since one of them may step a mind by itself, and begin another step of the bodies.
        if has_sensed {
            self.act(None, seconds);
        }
        self.deliver(None);
        self.announce();
        for mind in turns.iter().filter(|mind| mind.sits_in(self)) {
            mind.step_by_itself(seconds);
        }
    }

    /// Cuts off hooks that go on calling a method of their own mind that acts at once.
    pub fn count_nested_call(&self, agent: AgentId, method: &str) -> Outcome {
        let mut delivery = self.delivery.borrow_mut();
        delivery.nested_calls += usize::from(delivery.busy.contains(&agent));
        if delivery.nested_calls > MOST_NESTED_CALLS {
            return Err(
                format!("hooks that call {method}() on their own mind were cut off").into(),
            );
        }
        Ok(())
    }

    /// A step of one agent, on its own clock. Its hooks are left for [`Self::deliver`].
    pub fn step_agent(&self, agent: AgentId, seconds: f64) -> Outcome {
        self.count_nested_call(agent, "step")?;
        let has_sensed = self.sense(Some(agent), seconds);
        let outcome = match &mut *self.agents.borrow_mut() {
            Agents::Deciding(crowd) if self.is_replicated => crowd.step(seconds),
            Agents::Deciding(crowd) => crowd.step_agent(agent, seconds),
            Agents::Following(replica) => replica.step(seconds),
        };
        if !matches!(outcome, Err(Error::BadStep(_))) {
            self.hooks.borrow_mut().after_agent_step(agent, seconds);
        }
        if has_sensed {
            self.act(Some(agent), seconds);
        }
        Ok(outcome?)
    }

    pub fn request(&self, agent: AgentId, request: Request, data: Variant) {
        let mut delivery = self.delivery.borrow_mut();
        delivery.asked.push(agent);
        delivery.data.push(data);
        self.hooks
            .borrow_mut()
            .request(agent, request, delivery.data.len() as u64);
    }

    pub fn data(&self, token: u64) -> Variant {
        let delivery = self.delivery.borrow();
        let data = delivery.data.get((token as usize).wrapping_sub(1));
        data.cloned().unwrap_or_default()
    }

    /// Calls the hooks that are due. From inside a hook, it calls only those of `caller`, and none
    /// if that is an agent whose own hook is running: the loop further out will come to them.
    pub fn deliver(&self, caller: Option<AgentId>) {
        let only = match (&self.delivery.borrow().busy[..], caller) {
            ([], _) => None,
            (busy, Some(agent)) if !busy.contains(&agent) => Some(agent),
            _ => return,
        };
        while let Some(hook) = self.next_hook(only) {
            if let Some(mind) = self.member(hook.agent) {
                self.as_busy(hook.agent, || {
                    mind.perform(self, hook.kind);
                    // What it asked for is still to be done, and on the properties as they are now.
                    if mind.takes_turns() && self.delivery.borrow().asked.contains(&hook.agent) {
                        mind.read_bindings();
                    }
                });
            }
        }
        if let Some(agent) = only {
            return self
                .member(agent)
                .iter()
                .for_each(|mind| mind.write_bindings());
        }
        let finished = self.delivery.take();
        for mind in finished
            .asked
            .iter()
            .filter_map(|&agent| self.member(agent))
        {
            mind.write_bindings();
        }
        if let Some(edition) = finished.reload {
            self.take_up(edition);
        }
    }

    /// Whether one of this agent's hooks is running.
    pub fn is_busy(&self, agent: AgentId) -> bool {
        self.delivery.borrow().busy.contains(&agent)
    }

    /// Runs scripts as a hook would: what they ask of this agent is done afterwards.
    pub fn as_hook(&self, agent: AgentId, action: impl FnOnce()) {
        self.as_busy(agent, action);
        self.deliver(Some(agent));
    }

    fn as_busy(&self, agent: AgentId, action: impl FnOnce()) {
        self.delivery.borrow_mut().busy.push(agent);
        action();
        self.delivery.borrow_mut().busy.pop();
    }

    fn next_hook(&self, only: Option<AgentId>) -> Option<Hook> {
        if debug::is_attached() {
            debug::note_log(self);
        }
        let mut hooks = self.hooks.borrow_mut();
        match (&mut *self.agents.borrow_mut(), only) {
            (Agents::Deciding(crowd), None) => hooks.next(crowd),
            (Agents::Deciding(crowd), Some(agent)) => hooks.next_for(crowd, agent),
            (Agents::Following(replica), None) => hooks.next(replica),
            (Agents::Following(replica), Some(agent)) => hooks.next_for(replica, agent),
        }
    }

    fn complain(&self, error: &Error) {
        let culprit = match *error {
            Error::CutOff { agent, .. } | Error::TooManySends { agent, .. } => self.member(agent),
            _ => None,
        };
        match culprit {
            Some(mind) => mind.perform(self, HookKind::Failed(error.clone())),
            None => report::error(self.crowd().brain().name(), error),
        }
    }

    /// Takes up a reloaded brain or a changed param.
    pub fn refresh(&self) {
        let news = self
            .subscription
            .borrow_mut()
            .as_mut()
            .and_then(Subscription::news);
        if let Some(edition) = news {
            self.take_up(edition);
        }
    }

    fn take_up(&self, edition: Edition) {
        // A param may be an entity.
        entity::note_change();
        let is_reload = !edition.brain.is_same(self.crowd().brain());
        if is_reload && !self.delivery.borrow().busy.is_empty() {
            self.delivery.borrow_mut().reload = Some(edition);
            return;
        }
        match &mut *self.agents.borrow_mut() {
            Agents::Deciding(crowd) => edition.apply(crowd),
            Agents::Following(replica) if is_reload => drop(replica.reload(&edition.brain)),
            Agents::Following(_) => {}
        }
        if is_reload {
            self.learn_names();
            self.slips.forget();
            self.methods.forget();
            self.history.take();
            self.for_each_member(|mind| {
                mind.attach();
                mind.bind_variables(self);
                mind.refit_soon();
            });
            self.deliver(None);
            self.for_each_member(Mind::review_tasks);
        }
    }

    /// Turns a crowd into a replica, or the reverse.
    pub fn change_sides(&self) {
        let stand_in = Crowd::new(self.crowd().brain());
        let agents = match self.agents.replace(Agents::Deciding(stand_in)) {
            Agents::Deciding(crowd) => Agents::Following(crowd.into()),
            Agents::Following(replica) => Agents::Deciding(replica.into_crowd()),
        };
        self.agents.replace(agents);
        self.bodies.take();
        self.sweeper.take();
        self.for_each_member(|mind| mind.refit_soon());
    }

    /// Returns whether the recording goes on.
    pub fn write_recording(&self) -> bool {
        self.deciding()
            .is_some_and(|mut crowd| self.tape.borrow_mut().write(&mut crowd))
    }

    pub fn stop_recording(&self) {
        if let Some(mut crowd) = self.deciding() {
            self.tape.borrow_mut().stop(&mut crowd);
        }
    }
}
