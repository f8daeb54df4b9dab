//! The game's side of the debugger tab.
//!
//! The editor asks and the game answers, so only what is looked at is sent, and never faster than it
//! is shown. Without an editor, nothing here runs.

mod breakpoints;
mod history;
mod journal;
mod roster;
mod view;
mod watch;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;
use mobmind::{HookKind, Request};

pub use self::history::History;
pub use self::journal::Journal;
use self::journal::Note;
use crate::convert::Optional;
use crate::group::Group;
use crate::mind::{Mind, MobMind};
use crate::report::{self, Outcome};

const PREFIX: &str = "mobmind";

thread_local! {
    /// Whether an editor has answered.
    static IS_ATTACHED: Cell<bool> = const { Cell::new(false) };
    /// The physics frames that have run unpaused, and their seconds.
    static CLOCK: Cell<(u64, f64)> = const { Cell::new((0, 0.0)) };
    /// Kept after its node is freed, for its last notes.
 static WATCHED: RefCell<Option<(i64, Rc<Mind>)>> = const { RefCell::new(None) };
}

pub fn is_attached() -> bool {
    IS_ATTACHED.get()
}

fn now() -> f64 {
    CLOCK.get().1
}

/// The lean build of `godot` reaches `EngineDebugger` only by name.
fn debugger(method: &str, arguments: &[Variant]) -> Variant {
    let singleton = Engine::singleton().get_singleton("EngineDebugger");
    singleton.map_or_else(Variant::nil, |mut it| it.call(method, arguments))
}

fn tell(message: &str, data: &VarArray) {
    let message = format!("{PREFIX}:{message}");
    debugger("send_message", &[message.to_variant(), data.to_variant()]);
}

/// Tells the editor that started this game, if one did, that it has minds.
pub fn greet(root: &mut Gd<Node>) {
    if !debugger("is_active", &[]).booleanize() {
        return;
    }
    let capture = Callable::from_fn(PREFIX, |arguments| {
        report::or_blank(receive(arguments), || "mobmind's debugger".into());
        true
    });
    debugger("register_message_capture", vslice![PREFIX, capture]);
    // Any later, Godot would refuse, and free the Callable after this library is gone.
    let leave = Callable::from_fn(PREFIX, |_| {
        IS_ATTACHED.set(false);
        WATCHED.take();
        debugger("unregister_message_capture", vslice![PREFIX]);
    });
    root.connect("tree_exited", &leave);
    tell("hello", &VarArray::new());
}

pub fn begin_physics_frame(seconds: f64) {
    CLOCK.set((CLOCK.get().0 + 1, now() + seconds));
}

pub fn end_physics_frame(groups: &[Rc<Group>]) {
    history::sample(groups, CLOCK.get().0, now());
}

/// Notes the transitions that a crowd has logged, which its hooks will not tell of.
pub fn note_log(group: &Group) {
    for entry in group.crowd().log() {
        if let mobmind::What::Transition(transition) = entry.what
            && let Some(mind) = group.member(entry.agent)
        {
            journal::add(&mind, Note::Taken(transition));
        }
    }
}

pub fn note_request(mind: &Mind, request: Request) {
    let answered = |verb, ticket| {
        let task = mind.peek(|agent| agent.tasks().find(|it| it.ticket() == ticket))??;
        Some(Note::Answered(verb, task.task()))
    };
    let note = match request {
        Request::Finish(ticket, _) => answered("finish", ticket),
        Request::Fail(ticket) => answered("fail", ticket),
        _ => None,
    };
    journal::add(mind, note.unwrap_or(Note::Asked(request)));
    // The hook queue serves a request and clears its log in one go, so ask what it is going to do.
    if let Request::Send(event, payload) = request
        && WATCHED.with_borrow(|it| it.as_ref().is_some_and(|it| std::ptr::eq(&*it.1, mind)))
        && let Some(Ok(answer)) = mind.peek(|agent| agent.why_not_event(event, &payload))
    {
        let candidates = answer.candidates().iter();
        for taken in candidates.filter(|it| it.obstacles().is_empty()) {
            journal::add(mind, Note::Taken(taken.transition()));
        }
    }
}

/// Notes a hook that is about to be called, and stops there if that is a breakpoint.
pub fn note_hook(mind: &Mind, hook: &HookKind) {
    if !matches!(hook, HookKind::Update(..) | HookKind::Tick(_)) {
        journal::add(mind, Note::Hook(hook.clone()));
    }
    if let HookKind::Enter { state, .. } | HookKind::Return(state) = *hook {
        breakpoints::stop_if_set(mind, state);
    }
}

fn node(id: i64) -> Option<Gd<MobMind>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(id)?).ok()
}

fn receive(arguments: &[&Variant]) -> Outcome {
    let [message, data] = arguments else {
        return Err("a message has a name and data".into());
    };
    let data: VarArray = data.try_to()?;
    let part = |index| data.get(index).unwrap_or_default();
    IS_ATTACHED.set(true);
    match message.to_string().as_str() {
        "breakpoints" => breakpoints::set(&data)?,
        "list" => tell(
            "minds",
            &roster::list(&part(0).to_string(), &part(1).to_string()),
        ),
        "watch" => {
            let id = part(0).try_to()?;
            let kept = WATCHED.take().filter(|it| it.0 == id).map(|it| it.1);
            let mind = kept.or_else(|| Mind::of(&node(id)?).ok());
            WATCHED.set(mind.clone().map(|mind| (id, mind)));
            let news = mind.map(|mind| watch::news(&mind, &part(1).try_to().unwrap_or_default()));
            tell("news", &varray![&news.unwrap_or_default()]);
        }
        order => {
            if let Some(node) = node(part(0).try_to()?) {
                obey(order, node, &part(1).to_string(), part(2))?;
            }
        }
    }
    Ok(())
}

fn obey(order: &str, mut node: Gd<MobMind>, name: &str, value: Variant) -> Outcome {
    match order {
        "set" => node.set(name, &value),
        "send" => MobMind::send(node, name.into(), Optional(value)),
        "switch" => MobMind::switch_to(node, format!(".{name}").to_variant(), Optional(value)),
        _ => return Err(format!("the editor's `{order}` is unknown; update the addon").into()),
    }
    Ok(())
}
