//! The `MobMind` node.
//!
//! Godot aborts if a node is freed while its Rust struct is borrowed, and a hook may free its
//! enemy. So the struct holds only a shared [`Mind`], and methods work on that.

mod animation;
mod api;
mod bindings;
mod body;
mod calls;
mod hook;
pub mod hot_calls;
mod inspector;
mod life;
mod methods;
mod net;
mod node;
mod perform;
mod pooling;
mod saving;
mod scripts;

mod settings;
mod squad;
mod tasks;
mod values;
mod warnings;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::AtomicBool;

use godot::init::is_main_thread;
use godot::prelude::*;
use mobmind::{Agent, AgentId};
use rustc_hash::FxHashMap;

pub use self::methods::Methods;
use self::net::Link;
pub use self::net::exchange;
pub use self::node::MobMind;
use crate::brain::MobBrain;
use crate::debug::Journal;
use crate::group::Group;
use crate::report::{self, Outcome};

// What each frame needs comes first, to share a cache line.
#[repr(C)]
pub struct Mind {
    /// Whether the shared step of each physics frame moves it.
    is_running: Cell<bool>,
    /// Its brain assigns a bound property, which other minds may share. So it reads, steps and writes
    /// alone, after the shared step.
    takes_turns: Cell<bool>,
    is_freed: Cell<bool>,
    /// Freed by a signal's handler, and kept until that signal is over.
    is_doomed: Cell<bool>,
    /// `replicated` has changed since it took its seat.
    must_change_seat: Cell<bool>,
    seat: RefCell<Option<Seat>>,
    bindings: RefCell<Option<Rc<bindings::Bindings>>>,
    body: body::Embodiment,
    /// Valid until `is_freed`.
    node: Gd<Node>,
    is_starting: Cell<bool>,
    /// It has exited its states, and does not start again by itself.
    is_retired: Cell<bool>,
    /// The entry being announced happened before this follower heard of it.
    is_catching_up: Cell<bool>,
    /// The one field that another thread may read once it is set.
    has_started: AtomicBool,
    /// Whether it has had a physics frame since it entered the tree.
    has_joined_clock: Cell<bool>,
    has_left_tree: Cell<bool>,
    /// It is out of its squad until it is back in the tree.
    is_away: Cell<bool>,
    /// How many of its signals are being emitted.
    emitting: Cell<u32>,
    setup: RefCell<Setup>,
    attached: RefCell<Rc<scripts::Attached>>,
    /// The squads' round in which it was last stepped alone.
    round: Cell<u64>,
    tasks: tasks::Tasks,
    link: RefCell<Link>,
    pub journal: RefCell<Journal>,
}

/// A started mind's place in a crowd.
#[derive(Clone)]
pub struct Seat {
    pub group: Rc<Group>,
    /// Stale on a follower that has not yet heard from its authority.
    pub agent: AgentId,
}

/// What the scene and the scripts have asked for.
#[derive(Default)]
struct Setup {
    brain: Option<Gd<MobBrain>>,
    by_hand: bool,
    paused: bool,
    replicated: bool,
    retires_on_exit: bool,
    time_scale: Option<f64>,
    seed: Option<i64>,
    initial_state: String,
    squad: String,
    animation_player: Option<InstanceId>,
    blackboard: VarDictionary,
    settings: settings::Settings,
    binds_by_name: bool,
    body: crate::body::Options,
    states: Vec<(String, Rc<scripts::StateHooks>)>,
    /// From `add_task`.
    tasks: Vec<(String, hook::Hook)>,
    enumeration: Option<Rc<scripts::Enumeration>>,
}

thread_local! {
    /// The main thread's way from a node to its mind, several times as fast as `Gd::bind`.
    static MINDS: RefCell<FxHashMap<u64, Rc<Mind>>> = RefCell::default();
}

/// Lets go of the minds of nodes that were never freed, while Godot is still there.
pub fn shut_down() {
    net::shut_down();
    drop(MINDS.take());
}

impl Mind {
    fn new(node: Gd<Node>) -> Rc<Self> {
        Rc::new(Self {
            seat: RefCell::default(),
            bindings: RefCell::default(),
            is_running: Cell::default(),
            takes_turns: Cell::default(),
            node,
            is_freed: Cell::default(),
            is_retired: Cell::default(),
            is_starting: Cell::default(),
            must_change_seat: Cell::default(),
            is_catching_up: Cell::default(),
            has_started: AtomicBool::default(),
            has_joined_clock: Cell::default(),
            has_left_tree: Cell::default(),
            is_away: Cell::default(),
            emitting: Cell::default(),
            is_doomed: Cell::default(),
            setup: RefCell::default(),
            attached: RefCell::default(),
            journal: RefCell::default(),
            round: Cell::default(),
            tasks: tasks::Tasks::default(),
            body: body::Embodiment::default(),
            link: RefCell::default(),
        })
    }

    pub fn of(node: &Gd<MobMind>) -> Outcome<Rc<Self>> {
        let key = node.instance_id_unchecked().to_i64() as u64;
        Self::cached(key, || node.bind().claim(key))
    }

    fn cached(key: u64, find: impl FnOnce() -> Outcome<Rc<Self>>) -> Outcome<Rc<Self>> {
        if let Some(mind) = MINDS.with_borrow(|minds| minds.get(&key).cloned()) {
            return Ok(mind);
        }
        let mind = find()?;
        if is_main_thread() {
            MINDS.with_borrow_mut(|minds| minds.insert(key, mind.clone()));
        }
        Ok(mind)
    }

    /// The node, unless it has been freed.
    pub fn node(&self) -> Option<Gd<Node>> {
        (!self.is_freed.get()).then(|| self.node.clone())
    }

    /// What messages call it.
    pub fn place(&self) -> String {
        match self.node() {
            Some(node) if is_main_thread() && node.is_inside_tree() => node.get_path().to_string(),
            _ => "MobMind".into(),
        }
    }

    pub fn answer<T: Default>(&self, outcome: Outcome<T>) -> T {
        report::or_blank(outcome, || self.place())
    }

    pub fn blackboard(&self) -> VarDictionary {
        self.setup.borrow().blackboard.clone()
    }

    pub fn is_replicated(&self) -> bool {
        self.setup.borrow().replicated
    }

    pub fn seat(&self) -> Option<Seat> {
        self.seat.borrow().clone()
    }

    pub fn sits_in(&self, group: &Group) -> bool {
        let seat = self.seat.borrow();
        seat.as_ref()
            .is_some_and(|seat| std::ptr::eq(&*seat.group, group))
    }

    pub fn is_agent(&self, agent: AgentId) -> bool {
        self.seat
            .borrow()
            .as_ref()
            .is_some_and(|seat| seat.agent == agent)
    }

    /// Reads the agent. There is none before the start, or a follower's first message.
    pub fn peek<T>(&self, read: impl FnOnce(Agent<'_>) -> T) -> Option<T> {
        let seat = self.seat()?;
        let crowd = seat.group.crowd();
        crowd.agent(seat.agent).ok().map(read)
    }
}
