//! The nodes that bodies can sense and go to: members of sensed groups, and those that brains hold.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::builtin::math::ApproxEq;
use godot::prelude::*;
use mobmind::Symbol;
use mobmind_body::{Target, Targets};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Size, Spatial};
use crate::convert::to_point;
use crate::{entity, names, report};

/// Solid bodies stop just short of overlapping, and are then touching.
const SKIN: f32 = 1.05;

/// After so many refreshes, a group that has never had a member is most likely misspelt.
const PATIENCE: u32 = 300;

#[derive(Default)]
struct Scene {
    targets: Targets,
    known: FxHashMap<u64, Known>,
    groups: FxHashMap<Symbol, Sensed>,
    /// The facings of nodes that have bodies themselves.
    bodies: FxHashMap<u64, Weak<Appearance>>,
}

/// What others see of a body.
#[derive(Default)]
pub struct Appearance {
    pub facing: Cell<Vector3>,
    pub radius: Cell<f32>,
}

struct Known {
    node: Spatial,
    size: Option<Size>,
    has_facing: bool,
    has_turned: bool,
    position: Vector3,
    heading: Vector3,
    is_reported: bool,
}

struct Sensed {
    key: StringName,
    members: FxHashSet<u64>,
    /// Held by each rig and crowd that senses it.
    users: Rc<()>,
    /// None once it has had a member, or been warned of.
    empty_for: Option<u32>,
}

thread_local! {
    static SCENE: RefCell<Scene> = RefCell::default();
    /// Within a batch of steps or starts: whether the scene has been read for it.
    static BATCH: Cell<Option<bool>> = const { Cell::new(None) };
}

pub fn shut_down() {
    drop(SCENE.take());
}

pub fn with_targets<T>(action: impl FnOnce(&mut Targets) -> T) -> T {
    SCENE.with_borrow_mut(|scene| action(&mut scene.targets))
}

/// The scene is read once at most, however many minds step or start in this.
pub fn batch(action: impl FnOnce()) {
    let outer = BATCH.replace(Some(false));
    action();
    BATCH.set(outer);
}

pub fn show_body(entity: u64, appearance: &Rc<Appearance>) {
    SCENE.with_borrow_mut(|scene| {
        if scene.bodies.len().is_power_of_two() {
            scene.bodies.retain(|_, it| it.strong_count() > 0);
        }
        scene.bodies.insert(entity, Rc::downgrade(appearance));
    });
}

/// Follows a group for as long as the result is kept.
pub fn follow_group(group: Symbol) -> Rc<()> {
    SCENE.with_borrow_mut(|scene| {
        let sensed = scene.groups.entry(group).or_insert_with(|| {
            BATCH.set(BATCH.get().map(|_| false));
            Sensed {
                key: group.as_str().into(),
                members: FxHashSet::default(),
                users: Rc::default(),
                empty_for: Some(0),
            }
        });
        sensed.users.clone()
    })
}

/// Follows a node for as long as it is in the tree.
pub fn follow(entity: u64) {
    SCENE.with_borrow_mut(|scene| {
        if !scene.known.contains_key(&entity)
            && let Some(node) = entity::object(entity).and_then(|it| it.try_cast().ok())
        {
            scene.meet(entity, node);
        }
    });
}

pub fn knows(entity: u64) -> bool {
    SCENE.with_borrow(|scene| scene.known.contains_key(&entity))
}

pub fn refresh() {
    if BATCH.get() != Some(true) {
        BATCH.set(BATCH.get().map(|_| true));
        SCENE.with_borrow_mut(Scene::refresh);
    }
}

impl Scene {
    fn meet(&mut self, entity: u64, node: Gd<Node>) {
        if let Some(node) = Spatial::of(node).filter(Spatial::is_present) {
            let mut known = Known {
                size: Size::of(&node),
                has_facing: to_point(&node.node().get("facing")).is_some(),
                has_turned: false,
                position: node.position(),
                heading: Vector3::ZERO,
                is_reported: false,
                node,
            };
            known.place(entity, &mut self.targets, &self.bodies);
            self.known.insert(entity, known);
        }
    }

    fn refresh(&mut self) {
        let Self {
            targets,
            known,
            bodies,
            ..
        } = self;
        known.retain(|&entity, known| {
            let is_present = known.node.is_present();
            match is_present {
                true => known.place(entity, targets, bodies),
                false => {
                    targets.remove(entity);
                    entity::note_change();
                }
            }
            is_present
        });
        let Some(tree) = entity::root().map(|root| root.get_tree()) else {
            return;
        };
        let mut groups = std::mem::take(&mut self.groups);
        groups.retain(|name, sensed| {
            let is_used = Rc::strong_count(&sensed.users) > 1;
            let nodes = if is_used {
                tree.get_nodes_in_group(&sensed.key)
            } else {
                Array::new()
            };
            self.enrol(name.as_str(), sensed, &nodes);
            is_used
        });
        self.groups = groups;
    }

    fn enrol(&mut self, name: &str, sensed: &mut Sensed, nodes: &Array<Gd<Node>>) {
        sensed
            .members
            .retain(|&entity| self.targets.get(entity).is_some());
        let mut count = 0;
        for node in nodes.iter_shared() {
            let entity = node.instance_id().to_i64() as u64;
            if !self.known.contains_key(&entity) {
                self.meet(entity, node);
            }
            if sensed.members.contains(&entity) || self.targets.join(entity, name).is_ok() {
                sensed.members.insert(entity);
                count += 1;
            }
        }
        if sensed.members.len() > count {
            let now: FxHashSet<_> = nodes.iter_shared().map(|it| entity::id_of(&it)).collect();
            let left = sensed.members.extract_if(|entity| !now.contains(entity));
            left.for_each(|entity| self.targets.leave(entity, name));
        }
        sensed.empty_for = sensed.empty_for.filter(|_| count == 0).map(|it| it + 1);
        if sensed.empty_for.take_if(|it| *it > PATIENCE).is_some() {
            report::warning(
                "MobMind",
                format!(
                    "a brain senses the group `{name}`, but no 2D or 3D node is in it; add one in the Groups dock"
                ),
            );
        }
    }
}

impl Known {
    fn place(
        &mut self,
        entity: u64,
        targets: &mut Targets,
        bodies: &FxHashMap<u64, Weak<Appearance>>,
    ) {
        let (transform, body) = (
            self.node.transform(),
            bodies.get(&entity).and_then(Weak::upgrade),
        );
        let mut target = Target::at(transform.origin.to_array());
        target.facing = body
            .as_ref()
            .map_or_else(|| self.facing(transform), |it| it.facing.get())
            .to_array();
        let radius = body
            .map(|it| it.radius.get())
            .or(self.size.map(|it| it.radius));
        target.radius = radius.unwrap_or(0.0) * SKIN;
        target.height = self.size.unwrap_or(Size::usual(self.node.is_2d())).middle;
        if let Err(fault) = targets.place(entity, target) {
            targets.remove(entity);
            if !std::mem::replace(&mut self.is_reported, true) {
                let place = self.node.node().get_path().to_string();
                report::warning(&place, format!("enemies cannot sense it: {fault}"));
            }
        }
    }

    /// Its script's `facing`; or its rotation, if it is a node that turns; or the way that it last moved.
    fn facing(&mut self, transform: Transform3D) -> Vector3 {
        let forward = self.node.forward(transform.basis).normalized_or_zero();
        self.has_turned |= !forward.approx_eq(&self.node.forward(Basis::IDENTITY));
        let moved = transform.origin - std::mem::replace(&mut self.position, transform.origin);
        self.heading = moved.try_normalized().unwrap_or(self.heading);
        let own = self
            .has_facing
            .then(|| to_point(&self.node.node().get(&names::get(|it| &it.facing))));
        let facing = own.flatten().unwrap_or(if self.has_turned {
            forward
        } else {
            self.heading
        });
        if facing.is_finite() {
            facing
        } else {
            Vector3::ZERO
        }
    }
}
