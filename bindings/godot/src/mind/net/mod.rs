//! Replicated minds over Godot's multiplayer.
//!
//! Messages are raw packets rather than RPCs, because an RPC to a node that a peer has not made
//! yet, or has just freed, is an error in its log, and both happen in every game.

mod link;
mod packet;
mod session;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use godot::init::is_editor_hint;
use godot::prelude::*;
use mobmind::Value;

pub use self::link::Link;
use self::packet::Message;
pub use self::packet::Pace;
use self::session::Session;
use super::{Mind, Seat};
use crate::group::{Agents, Group};
use crate::{entity, report};

#[derive(Default)]
struct Directory {
    /// By session and path.
    minds: BTreeMap<(InstanceId, String), Weak<Mind>>,
    listening_to: Vec<InstanceId>,
}

thread_local! {
    static DIRECTORY: RefCell<Directory> = RefCell::default();
}

pub fn shut_down() {
    drop(DIRECTORY.take());
}

fn session_of(mind: &Mind) -> Option<(Gd<Node>, Session)> {
    let node = mind.node().filter(|node| node.is_inside_tree())?;
    Some((node.clone(), Session::of(&node)?))
}

/// Lists a mind under its present path, if it is replicated and in the tree.
pub fn register(mind: &Rc<Mind>) {
    unlist(mind);
    if !mind.is_replicated() || is_editor_hint() {
        return;
    }
    let Some((node, mut session)) = session_of(mind) else {
        return;
    };
    if !session.0.is_class("SceneMultiplayer") {
        return report::error(&mind.place(), "`replicated` needs a SceneMultiplayer");
    }
    let (id, path) = (session.0.instance_id(), session.path_of(&node));
    mind.link.borrow_mut().address = Some((id, path.clone()));
    DIRECTORY.with_borrow_mut(|directory| {
        directory.minds.insert((id, path), Rc::downgrade(mind));
        if !directory.listening_to.contains(&id) {
            directory
                .listening_to
                .retain(|other| other.lookup_validity());
            directory.listening_to.push(id);
            let listener =
                Callable::from_fn("mobmind", move |arguments| _ = receive(id, arguments));
            session.0.connect("peer_packet", &listener);
        }
    });
}

/// Sends a mind's last words, ahead of a spawner's word that its node is gone.
pub fn unregister(mind: &Mind) {
    if mind.link.borrow().address.is_some() {
        speak(mind);
        unlist(mind);
        mind.link.borrow_mut().begin(None);
    }
}

fn unlist(mind: &Mind) {
    if let Some(address) = mind.link.borrow_mut().address.take() {
        DIRECTORY.with_borrow_mut(|directory| directory.minds.remove(&address));
    }
}

pub fn is_follower(mind: &Mind) -> bool {
    session_of(mind).is_some_and(|(node, session)| session.is_follower(&node).unwrap_or(true))
}

/// Changes sides if the authority has changed, or this peer has joined or left a game.
pub fn review(mind: &Rc<Mind>) {
    let Some(Seat { group, agent }) = mind.seat().filter(|seat| seat.group.is_replicated) else {
        return;
    };
    let Some((node, session)) = session_of(mind) else {
        return;
    };
    if mind
        .link
        .borrow()
        .address
        .as_ref()
        .is_some_and(|address| address.0 != session.0.instance_id())
    {
        register(mind);
        mind.link.borrow_mut().begin(None);
    }
    let Some(follows) = session.is_follower(&node) else {
        return;
    };
    let role = (node.get_multiplayer_authority(), follows);
    let mut link = mind.link.borrow_mut();
    if link.role.is_some_and(|old| old != role) {
        link.begin(None);
    }
    link.role = Some(role);
    drop(link);
    if follows == group.is_following() {
        return;
    }
    if follows || group.crowd().contains(agent) {
        change_sides(mind, &group);
    } else {
        // It never heard from an authority, so it has nothing to go on from.
        mind.leave();
        mind.answer(mind.start());
    }
}

fn change_sides(mind: &Rc<Mind>, group: &Group) {
    let Some(node) = mind.node() else { return };
    mention_held(mind, group);
    group.change_sides();
    mind.join_squad();
    mind.abandon_tasks();
    mind.hand_tasks_back_soon();
    if let Some(mut crowd) = group.deciding() {
        let paths = std::mem::take(&mut mind.link.borrow_mut().paths);
        crowd.map_entities(|id| Some(entity::id_of(&entity::find(&node, paths.get(&id)?)?)));
    }
}

/// On the authority, has the next message say where these entities are.
pub fn mention(mind: &Mind, values: impl Iterator<Item = Value>) {
    let path = |id| Some((id, entity::path(&mind.node()?, entity::object(id)?)?));
    let paths = values.filter_map(Value::as_entity).filter_map(path);
    mind.link.borrow_mut().paths.extend(paths);
}

/// The same for those that followers can read in variables, params and running tasks.
fn mention_held(mind: &Mind, group: &Group) {
    if group.entity_vars.borrow().is_some() && !group.is_following() {
        mind.peek(|agent| {
            let vars = agent.brain().vars().filter(|var| var.is_replicated());
            let params = agent.brain().params().flat_map(|it| agent.param(it.id()));
            mention(mind, vars.flat_map(|var| agent.get(var.id())).chain(params));
            for task in agent.tasks() {
                mention(mind, task.args().iter().copied());
            }
        });
    }
}

/// Has every replicated mind send what is due.
pub fn exchange() {
    let minds: Vec<_> =
        DIRECTORY.with_borrow(|it| it.minds.values().filter_map(Weak::upgrade).collect());
    for mind in minds {
        review(&mind);
        speak(&mind);
    }
}

fn speak(mind: &Mind) {
    let seat = mind.seat().filter(|seat| seat.group.is_replicated);
    let (Some(seat), Some((node, session))) = (seat, session_of(mind)) else {
        return;
    };
    mention_held(mind, &seat.group);
    let mut link = mind.link.borrow_mut();
    match seat.group.deciding() {
        Some(mut crowd) => {
            link.publish(&session, &mut crowd, mind.pace());
            link.paths.clear();
        }
        None => link.ask(&session, node.get_multiplayer_authority()),
    }
}

fn receive(id: InstanceId, arguments: &[&Variant]) -> Option<()> {
    let [sender, bytes] = arguments else {
        return None;
    };
    let (sender, bytes): (i32, PackedByteArray) = (sender.try_to().ok()?, bytes.try_to().ok()?);
    let (path, message) = packet::decode(bytes.as_slice())?;
    let session = Session(Gd::try_from_instance_id(id).ok()?);
    let Some(mind) = DIRECTORY.with_borrow(|it| it.minds.get(&(id, path.into()))?.upgrade()) else {
        if matches!(message, Message::Update { .. }) {
            session.send(&[sender], path, &Message::Leave);
        }
        return None;
    };
    mind.start().ok()?;
    review(&mind);
    let group = mind.seat()?.group;
    match message {
        Message::Leave => mind.link.borrow_mut().forget(sender),
        Message::Join => {
            // Cues that are still to be sent would be lost behind the full sync.
            speak(&mind);
            mention_held(&mind, &group);
            mind.link
                .borrow_mut()
                .welcome(&session, &mut *group.deciding()?, sender);
        }
        Message::Update { .. } if sender != mind.node()?.get_multiplayer_authority() => {}
        Message::Update {
            pace,
            sync,
            data,
            paths,
        } => {
            let fault = match &mut *group.agents.borrow_mut() {
                Agents::Following(replica) => mind
                    .link
                    .borrow_mut()
                    .follow(replica, pace, sync, data, paths),
                Agents::Deciding(_) => return None,
            };
            if let Some(fault) = fault {
                report::error(&mind.place(), fault);
            }
            // There is none after the authority's has retired, but its exits are due.
            let agent = group.crowd().agents().next();
            agent.inspect(|&agent| mind.sit(&group, agent));
            mind.write_bindings();
            group.deliver(None);
            mind.review_tasks();
        }
    }
    Some(())
}
