//! Entities are objects, known by their instance ids.
//!
//! Those ids mean nothing to another process, so saves and messages come with each node's path.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use godot::classes::{Engine, Os, Time};
use godot::prelude::*;
use mobmind::{AgentId, Brain, Crowd, Squads, Value, ValueType, VarId};
use mobmind_body::Body;

/// No instance id is as low as this, so the ids below it stand for nodes that a restore awaits.
pub const AWAITED_BELOW: u64 = 1 << 24;

/// A node that a save names, and that may be added to the tree after the mind was restored.
struct Awaited {
    origin: InstanceId,
    path: String,
}

static CHANGES: AtomicU64 = AtomicU64::new(0);

thread_local! {
    /// The last id that was given out, and those still in use.
    static AWAITED: RefCell<(u64, BTreeMap<u64, Awaited>)> = RefCell::default();
}

/// What can hold entities.
pub trait Holder {
    fn map_entities(&mut self, map: impl FnMut(u64) -> Option<u64>);
}

impl Holder for Crowd {
    fn map_entities(&mut self, map: impl FnMut(u64) -> Option<u64>) {
        Crowd::map_entities(self, map);
    }
}

impl Holder for Body {
    fn map_entities(&mut self, map: impl FnMut(u64) -> Option<u64>) {
        Body::map_entities(self, map);
    }
}

impl Holder for Squads {
    fn map_entities(&mut self, map: impl FnMut(u64) -> Option<u64>) {
        Squads::map_entities(self, map);
    }
}

/// The variables that hold entities. None if agents of this brain can hold none anywhere.
pub fn vars_of(brain: &Brain) -> Option<Vec<VarId>> {
    let is_entity = |kind| matches!(kind, ValueType::Entity | ValueType::Place);
    let vars = brain.vars().filter(|var| is_entity(var.value_type()));
    let vars: Vec<_> = vars.map(|var| var.id()).collect();
    let of_events = brain.events().flat_map(|event| event.field_infos());
    let mut fields = of_events.chain(brain.tasks().flat_map(|task| task.field_infos()));
    let has_any = !vars.is_empty()
        || brain.params().any(|param| is_entity(param.value_type()))
        || fields.any(|field| is_entity(field.value_type()));
    has_any.then_some(vars)
}

/// For an object that a brain may come to hold.
pub fn id_of<T: GodotClass>(object: &Gd<T>) -> u64 {
    note_change();
    object.instance_id().to_i64() as u64
}

/// Some brain may now hold an entity that its [`Sweeper`] has not seen.
pub fn note_change() {
    CHANGES.fetch_add(1, Ordering::Relaxed);
}

/// Sweeps a crowd only when that may find something, since it takes longer than most steps.
#[derive(Default)]
pub struct Sweeper {
    held: Vec<u64>,
    /// `CHANGES` at the last sweep.
    changes: Option<u64>,
}

impl Sweeper {
    /// The entities that the crowd holds, apart from those that its senses have found.
    pub fn held(&self) -> &[u64] {
        &self.held
    }

    pub fn sweep(&mut self, crowd: &mut Crowd) {
        let is_alive = |&id: &u64| id >= AWAITED_BELOW && object(id).is_some();
        let is_current = self.changes == Some(CHANGES.load(Ordering::Relaxed));
        // A squad hands over what other crowds hold.
        if !is_current || crate::squad::are_in_use() || !self.held.iter().all(is_alive) {
            self.changes = Some(CHANGES.load(Ordering::Relaxed));
            self.held = sweep(crowd);
        }
    }
}

/// None once it has been freed.
pub fn object(id: u64) -> Option<Gd<Object>> {
    if id >= AWAITED_BELOW {
        return Gd::try_from_instance_id(InstanceId::try_from_i64(id as i64)?).ok();
    }
    let (origin, path) = awaited(id)?;
    Some(find(&origin, &path)?.upcast())
}

/// What a debugger calls it.
pub fn title(object: Option<Gd<Object>>) -> String {
    match object.map(Gd::try_cast::<Node>) {
        Some(Ok(node)) => node.get_name().to_string(),
        Some(Err(other)) => other.get_class().to_string(),
        None => "(gone)".into(),
    }
}

fn awaited(id: u64) -> Option<(Gd<Node>, String)> {
    AWAITED.with_borrow(|(_, all)| {
        let Awaited { origin, path } = all.get(&id)?;
        Some((Gd::try_from_instance_id(*origin).ok()?, path.clone()))
    })
}

fn await_node(origin: &Gd<Node>, path: String) -> u64 {
    AWAITED.with_borrow_mut(|(last, all)| {
        *last = (*last + 1) % AWAITED_BELOW;
        let origin = origin.instance_id();
        all.insert(*last, Awaited { origin, path });
        *last
    })
}

/// Before a crowd's step: freed objects become `none`, and so do nodes that were awaited in vain.
/// Returns those that it still holds.
pub fn sweep(crowd: &mut impl Holder) -> Vec<u64> {
    let mut held = Vec::new();
    crowd.map_entities(|id| {
        let found = object(id);
        if id < AWAITED_BELOW {
            if found.is_none() && awaited(id).is_some_and(|(origin, _)| !origin.is_inside_tree()) {
                held.push(id);
                return Some(id);
            }
            AWAITED.with_borrow_mut(|(_, all)| all.remove(&id));
        }
        let id = found?.instance_id().to_i64() as u64;
        held.push(id);
        Some(id)
    });
    held
}

/// The same for one agent's variables, before a call. What is awaited may still come.
pub fn sweep_agent(crowd: &mut Crowd, agent: AgentId, vars: &[VarId]) {
    for &var in vars {
        let Ok(Value::Entity(id)) = crowd.get(agent, var) else {
            continue;
        };
        match (object(id), id < AWAITED_BELOW) {
            (None, false) => _ = crowd.set(agent, var, Value::None),
            (Some(found), true) => {
                crowd.map_entities(|other| Some(if other == id { id_of(&found) } else { other }));
                AWAITED.with_borrow_mut(|(_, all)| all.remove(&id));
            }
            _ => {}
        }
    }
}

pub fn root() -> Option<Gd<Node>> {
    let tree = Engine::singleton().get_main_loop()?;
    Some(tree.try_cast::<SceneTree>().ok()?.get_root()?.upcast())
}

pub fn find(origin: &Gd<Node>, path: &str) -> Option<Gd<Node>> {
    match path.starts_with('/') {
        true => root()?.get_node_or_null(path),
        false => origin.get_node_or_null(path),
    }
}

/// From `origin` if there is a way, so that it holds wherever their level is put; or else absolute.
pub fn path(origin: &Gd<Node>, object: Gd<Object>) -> Option<String> {
    let top =
        |node: &Gd<Node>| std::iter::successors(Some(node.clone()), |it| it.get_parent()).last();
    let node: Gd<Node> = object.try_cast().ok()?;
    if top(origin) == top(&node) {
        return Some(origin.get_path_to(&node).to_string());
    }
    node.is_inside_tree().then(|| node.get_path().to_string())
}

/// Tells this process from others, even from one with the same process id.
fn process() -> &'static str {
    static PROCESS: OnceLock<String> = OnceLock::new();
    PROCESS.get_or_init(|| {
        let time = Time::singleton().get_unix_time_from_system();
        format!("{} {time}", Os::singleton().get_process_id())
    })
}

/// What goes with a save of this crowd. It is empty if the crowd holds no entities.
pub fn describe(crowd: &mut impl Holder, origin: &Gd<Node>) -> VarDictionary {
    let mut entities = VarDictionary::new();
    crowd.map_entities(|id| {
        describe_one(id, origin, &mut entities);
        Some(id)
    });
    entities
}

pub fn describe_one(id: u64, origin: &Gd<Node>, entities: &mut VarDictionary) {
    let found = object(id).and_then(|object| path(origin, object));
    let path = found.or_else(|| Some(awaited(id)?.1)).unwrap_or_default();
    entities.set(id as i64, path);
    entities.set("process", process());
}

/// Gives a restored crowd this process's ids: those of the nodes at the saved paths, or else of the
/// very objects if they still live. With `may_wait`, a node may yet appear before the next step.
pub fn adopt(crowd: &mut impl Holder, saved: &VarDictionary, origin: &Gd<Node>, may_wait: bool) {
    AWAITED.with_borrow_mut(|(_, all)| all.retain(|_, it| it.origin.lookup_validity()));
    note_change();
    let is_same_process = saved.get_or_nil("process").to_string() == process();
    crowd.map_entities(|id| {
        let path: String = saved.get(id as i64)?.try_to().ok()?;
        let same = || (is_same_process && id >= AWAITED_BELOW).then(|| object(id))?;
        match find(origin, &path).map(Gd::upcast).or_else(same) {
            Some(found) => Some(id_of(&found)),
            None => (may_wait && !path.is_empty()).then(|| await_node(origin, path)),
        }
    });
}
