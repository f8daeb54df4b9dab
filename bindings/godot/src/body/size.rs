//! How large a node is, by its first collision shape.

use godot::prelude::*;

use super::spatial::{Spatial, lift};
use super::{descendants, is_any};
use crate::convert::to_points;

#[derive(Clone, Copy)]
pub struct Size {
    pub radius: f32,
    /// How far the shape reaches below the node's position, and how far its middle is above it.
    pub feet: f32,
    pub middle: f32,
}

impl Size {
    /// For a node without a shape: a sprite about its position, or a model that stands on it.
    pub fn usual(is_2d: bool) -> Self {
        let (radius, feet, middle) = if is_2d {
            (16.0, 16.0, 0.0)
        } else {
            (0.5, 0.0, 0.5)
        };
        Self {
            radius,
            feet,
            middle,
        }
    }

    pub fn of(body: &Spatial) -> Option<Self> {
        let classes = ["CollisionShape2D", "CollisionPolygon2D", "CollisionShape3D"];
        let (shape, corners) = descendants(&body.node())
            .into_iter()
            .filter(|node| is_any(node, &classes) && !node.get("disabled").booleanize())
            .find_map(|node| Some((Spatial::of(node.clone())?, corners(&node)?)))?;
        let (transform, origin) = (shape.transform(), body.position());
        let corners = corners.iter().map(|&it| transform * it - origin);
        let first = corners.clone().next()?;
        let (low, high) = corners.clone().fold((first, first), |(low, high), corner| {
            (low.coord_min(corner), high.coord_max(corner))
        });
        let (half, centre) = ((high - low) / 2.0, (high + low) / 2.0);
        // Measured across the shape's own axes, so that a body that starts turned is no wider.
        let across = |axis: Vector3| {
            let axis = axis.normalized_or_zero();
            let along = corners.clone().map(|corner| (corner - centre).dot(axis));
            along.fold(0.0, f32::max)
        };
        let basis = body.transform().basis;
        let (radius, up) = match body.is_2d() {
            true => (across(basis.col_a()), -1.0),
            false => (across(basis.col_a()).max(across(basis.col_c())), 1.0),
        };
        let middle = centre.y * up;
        (radius > 1e-4 && radius.is_finite()).then(|| Self {
            radius,
            feet: (half.y - middle).max(0.0),
            middle: middle.max(0.0),
        })
    }
}

/// Points that span a shape, in its node's own space.
fn corners(node: &Gd<Node>) -> Option<Vec<Vector3>> {
    if let Some(polygon) = to_points(&node.get("polygon")) {
        return Some(polygon);
    }
    let mut shape: Gd<Object> = node.get("shape").try_to().ok()?;
    let figure = |name: &str| shape.get(name).try_to::<f32>().ok();
    let bounds = if let Some(points) = to_points(&shape.get("points")) {
        return Some(points);
    } else if let Ok(size) = shape.get("size").try_to::<Vector3>() {
        Aabb::new(-size / 2.0, size)
    } else if node.is_class("Node3D") {
        let width = 2.0 * figure("radius")?;
        let size = Vector3::new(width, figure("height").unwrap_or(width), width);
        Aabb::new(-size / 2.0, size)
    } else {
        let rect: Rect2 = shape.call("get_rect", &[]).try_to().ok()?;
        Aabb::new(lift(rect.position), lift(rect.size))
    };
    let corner = |bits: u8| {
        let [x, y, z] = [1, 2, 4].map(|bit| f32::from(bits & bit != 0));
        bounds.position + bounds.size * Vector3::new(x, y, z)
    };
    Some((0..8).map(corner).collect())
}
