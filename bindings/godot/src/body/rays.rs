//! Sight, walls and floors, by the physics server's rays.

use godot::classes::ClassDb;
use godot::prelude::*;
use mobmind_body::{Answer, Query, Question};

use super::spatial::{Spatial, to_variant};
use super::{MOVABLE, descendants, is_any};
use crate::convert::to_point;
use crate::{entity, names};

/// The cosine of 45 degrees and a little. What is less steep is a slope to walk up.
const FLOOR_NORMAL: f32 = 0.7;

/// How many bodies a ray goes through in search of a wall.
const MOST_PASSED: usize = 8;

pub struct Rays {
    world: Variant,
    ray: Gd<Object>,
    is_2d: bool,
    up: Vector3,
}

impl Rays {
    /// They pass through `own` and all that is under it.
    pub fn new(world: &Spatial, own: Option<&Gd<Node>>, mask: u32, up: Vector3) -> Option<Self> {
        let suffix = world.suffix();
        let class = format!("PhysicsRayQueryParameters{suffix}");
        let mut ray: Gd<Object> = ClassDb::singleton().instantiate(&class).try_to().ok()?;
        let parts = own
            .into_iter()
            .flat_map(|own| descendants(own).into_iter().chain([own.clone()]));
        let solid = parts.filter(|node| node.is_class(&format!("CollisionObject{suffix}")));
        let exclude: Array<Rid> = solid
            .map(|mut it| it.call("get_rid", &[]).to::<Rid>())
            .collect();
        ray.set("exclude", &exclude.to_variant());
        ray.set("collision_mask", &mask.to_variant());
        let getter = format!("get_world_{}", suffix.to_lowercase());
        Some(Self {
            world: world.node().call(&getter, &[]),
            ray,
            is_2d: world.is_2d(),
            up,
        })
    }

    pub fn answer(&mut self, query: &mut Query) {
        let Some(hit) = self.cast(query) else { return };
        let part = |name| hit.get_or_nil(&names::get(name));
        query.answer = Answer::from(match query.question {
            Question::Sight(target) => {
                hit.is_empty() || target.is_some_and(|id| is_part_of(&part(|it| &it.collider), id))
            }
            Question::Wall => {
                to_point(&part(|it| &it.normal)).is_some_and(|it| it.dot(self.up) < FLOOR_NORMAL)
            }
            _ => !hit.is_empty(),
        });
    }

    /// Other bodies may move out of the way, so the ray goes on past them.
    pub fn is_free_of_walls(&mut self, query: &Query) -> Answer {
        let own = self.ray.get("exclude");
        let mut passed: Array<Rid> = own
            .try_to::<Array<Rid>>()
            .unwrap_or_default()
            .duplicate_shallow();
        let mut answer = Answer::No;
        for _ in 0..MOST_PASSED {
            let hit = self.cast(query).unwrap_or_default();
            let collider = hit.get_or_nil("collider").try_to::<Gd<Node>>();
            if hit.is_empty() || !collider.is_ok_and(|it| is_any(&it, &MOVABLE)) {
                answer = hit.is_empty().into();
                break;
            }
            passed.push(hit.get_or_nil("rid").try_to().unwrap_or(Rid::Invalid));
            self.ray.set("exclude", &passed.to_variant());
        }
        self.ray.set("exclude", &own);
        answer
    }

    fn cast(&mut self, query: &Query) -> Option<VarDictionary> {
        if query.from == query.to {
            return Some(VarDictionary::new());
        }
        let world: Gd<Object> = self.world.try_to().ok()?;
        let mut space: Gd<Object> = world
            .get(&names::get(|it| &it.direct_space_state))
            .try_to()
            .ok()?;
        let end = |end| to_variant(Vector3::from_array(end), self.is_2d);
        self.ray.set(&names::get(|it| &it.from), &end(query.from));
        self.ray.set(&names::get(|it| &it.to), &end(query.to));
        // At a wall or a slope, the probe for a floor begins inside it.
        let is_floor = query.question == Question::Floor;
        self.ray.set(
            &names::get(|it| &it.hit_from_inside),
            &is_floor.to_variant(),
        );
        let hit = space.call(
            &names::get(|it| &it.intersect_ray),
            &[self.ray.to_variant()],
        );
        hit.try_to().ok()
    }
}

/// A target may be a plain node with a body under it, or a marker under a body.
fn is_part_of(collider: &Variant, target: u64) -> bool {
    let target = entity::object(target).and_then(|it| it.try_cast::<Node>().ok());
    let (Ok(collider), Some(target)) = (collider.try_to::<Gd<Node>>(), target) else {
        return false;
    };
    let is_its_body =
        || target.get_parent().as_ref() == Some(&collider) && !collider.is_class("TileMapLayer");
    collider == target || target.is_ancestor_of(&collider) || is_its_body()
}
