//! What happens each frame, for all minds at once. It lives on the main thread.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

use godot::classes::Engine;
use godot::init::{is_editor_hint, is_main_thread};
use godot::prelude::*;

use crate::body::scene;
use crate::brain::MobBrain;
use crate::group::Group;
use crate::mind::{self, Mind};
use crate::report::Outcome;
use crate::{debug, names, squad};

const POLL_INTERVAL: Duration = Duration::from_millis(150);

/// What minds must have in common to share a crowd.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Kinship {
    Resource(InstanceId),
    Script { paths: Vec<String>, initial: String },
}

#[derive(Default)]
struct Runtime {
    /// In the order of their making, which is the order of stepping.
    groups: Vec<Weak<Group>>,
    shared: HashMap<Kinship, Weak<Group>>,
    /// A recording goes on between waves of enemies.
    recording: Vec<Rc<Group>>,
    waiting_to_start: Vec<Weak<Mind>>,
    watched: Vec<InstanceId>,
    last_poll: Option<Instant>,
    is_connected: bool,
    is_step_due: bool,
}

thread_local! {
    static RUNTIME: RefCell<Runtime> = RefCell::default();
}

pub fn shut_down() {
    let runtime = RUNTIME.take();
    runtime
        .recording
        .iter()
        .for_each(|group| group.stop_recording());
    drop(runtime);
    mind::shut_down();
    scene::shut_down();
    names::forget();
}

pub fn add_group(group: &Rc<Group>) {
    RUNTIME.with_borrow_mut(|runtime| runtime.groups.push(Rc::downgrade(group)));
    connect();
}

pub fn shared_group(
    kinship: Kinship,
    make: impl FnOnce() -> Outcome<Rc<Group>>,
) -> Outcome<Rc<Group>> {
    if let Some(group) = RUNTIME.with_borrow(|runtime| runtime.shared.get(&kinship)?.upgrade()) {
        return Ok(group);
    }
    let group = make()?;
    RUNTIME.with_borrow_mut(|runtime| {
        runtime.shared.retain(|_, group| group.strong_count() > 0);
        runtime.shared.insert(kinship, Rc::downgrade(&group));
    });
    Ok(group)
}

pub fn keep_while_recording(group: &Rc<Group>) {
    RUNTIME.with_borrow_mut(|runtime| runtime.recording.push(group.clone()));
}

/// Starts a mind once the `_ready` calls under way have had their chance to set it up.
pub fn start_soon(mind: &Rc<Mind>) {
    connect();
    let is_first = RUNTIME.with_borrow_mut(|runtime| {
        runtime.waiting_to_start.push(Rc::downgrade(mind));
        runtime.waiting_to_start.len() == 1
    });
    if is_first {
        callable(start_waiting).call_deferred(&[]);
    }
}

/// Steps the crowds in this physics frame, after every `_physics_process` has written its inputs.
pub fn step_soon() {
    if !RUNTIME.with_borrow_mut(|runtime| std::mem::replace(&mut runtime.is_step_due, true)) {
        callable(step).call_deferred(&[]);
    }
}

/// Looks out for edits to a brain's files for as long as the resource lives.
pub fn watch(brain: &Gd<MobBrain>) {
    if is_main_thread() {
        connect();
        RUNTIME.with_borrow_mut(|runtime| {
            if !runtime.watched.contains(&brain.instance_id()) {
                runtime.watched.push(brain.instance_id());
            }
        });
    }
}

/// Hands reloaded brains and changed params to the minds that use them.
pub fn refresh_groups() {
    groups().iter().for_each(|group| group.refresh());
}

fn tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

fn callable(action: fn()) -> Callable {
    Callable::from_fn("mobmind", move |_| action())
}

pub fn connect() {
    if RUNTIME.with_borrow(|runtime| runtime.is_connected) || is_editor_hint() {
        return;
    }
    if let Some(mut tree) = tree() {
        tree.connect("physics_frame", &callable(begin_physics_frame));
        tree.connect("process_frame", &callable(begin_frame));
        RUNTIME.with_borrow_mut(|runtime| runtime.is_connected = true);
        if let Some(root) = tree.get_root() {
            debug::greet(&mut root.upcast());
        }
    }
}

pub fn groups() -> Vec<Rc<Group>> {
    RUNTIME.with_borrow_mut(|runtime| {
        runtime.groups.retain(|group| group.strong_count() > 0);
        runtime.groups.iter().filter_map(Weak::upgrade).collect()
    })
}

fn start_waiting() {
    let waiting = RUNTIME.with_borrow_mut(|runtime| std::mem::take(&mut runtime.waiting_to_start));
    scene::batch(|| {
        for mind in waiting.iter().filter_map(Weak::upgrade) {
            mind.start_by_itself();
        }
    });
}

/// The length of this physics frame for the debugger, whose history a paused game must not use up.
fn debugged_seconds() -> Option<f64> {
    let tree = debug::is_attached().then(tree)??;
    let seconds = tree.get_root()?.get_physics_process_delta_time();
    (seconds > 0.0 && !tree.is_paused()).then_some(seconds)
}

fn begin_physics_frame() {
    if let Some(seconds) = debugged_seconds() {
        debug::begin_physics_frame(seconds);
    }
    start_waiting();
    step_soon();
}

fn step() {
    RUNTIME.with_borrow_mut(|runtime| runtime.is_step_due = false);
    start_waiting();
    if let Some(root) = tree().and_then(|tree| tree.get_root()) {
        let seconds = root.get_physics_process_delta_time();
        scene::batch(|| groups().iter().for_each(|group| group.step(seconds)));
        squad::update(if tree().is_some_and(|it| !it.is_paused()) {
            seconds
        } else {
            0.0
        });
    }
    if debugged_seconds().is_some() {
        debug::end_physics_frame(&groups());
    }
    mind::exchange();
}

fn begin_frame() {
    start_waiting();
    mind::exchange();
    poll_if_due();
}

/// Looks for edits and writes recordings, a few times a second.
pub fn poll_if_due() {
    let is_poll_due = RUNTIME.with_borrow_mut(|runtime| {
        let is_due = runtime
            .last_poll
            .is_none_or(|last| last.elapsed() >= POLL_INTERVAL);
        if is_due {
            runtime.last_poll = Some(Instant::now());
        }
        is_due
    });
    if is_poll_due {
        poll();
    }
}

fn poll() {
    let watched = RUNTIME.with_borrow_mut(|runtime| {
        runtime.recording.retain(|group| group.write_recording());
        runtime.watched.retain(|id| id.lookup_validity());
        runtime.watched.clone()
    });
    let brains = watched
        .into_iter()
        .filter_map(|id| Gd::try_from_instance_id(id).ok());
    brains.for_each(MobBrain::poll);
    refresh_groups();
}
