//! A node that has a place, in 2D or 3D. In 2D, `z` is 0.

use godot::prelude::*;

use crate::convert::{to_point, type_name};
use crate::direct::Placed;
use crate::report::Outcome;

#[derive(Clone)]
pub enum Spatial {
    Flat(Gd<Node2D>),
    Solid(Gd<Node3D>),
}

pub fn lift(point: Vector2) -> Vector3 {
    Vector3::new(point.x, point.y, 0.0)
}

pub fn flatten(point: Vector3) -> Vector2 {
    Vector2::new(point.x, point.y)
}

pub fn to_variant(point: Vector3, is_2d: bool) -> Variant {
    match is_2d {
        true => flatten(point).to_variant(),
        false => point.to_variant(),
    }
}

pub fn to_place(variant: &Variant) -> Outcome<[f32; 3]> {
    let wrong = || {
        format!(
            "expected a Vector2 or a Vector3, but got {}",
            type_name(variant)
        )
    };
    Ok(to_point(variant).ok_or_else(wrong)?.to_array())
}

impl Spatial {
    pub fn of(node: Gd<Node>) -> Option<Self> {
        match node.try_cast() {
            Ok(flat) => Some(Self::Flat(flat)),
            Err(node) => node.try_cast().ok().map(Self::Solid),
        }
    }

    pub fn node(&self) -> Gd<Node> {
        match self {
            Self::Flat(node) => node.clone().upcast(),
            Self::Solid(node) => node.clone().upcast(),
        }
    }

    pub fn is_2d(&self) -> bool {
        matches!(self, Self::Flat(_))
    }

    /// `2D` or `3D`, as the names of Godot's classes end.
    pub fn suffix(&self) -> &'static str {
        if self.is_2d() { "2D" } else { "3D" }
    }

    pub fn is_a(&self, class: &str) -> bool {
        self.node().is_class(&format!("{class}{}", self.suffix()))
    }

    /// Nothing else may be asked of one that has been freed, or has left the tree.
    pub fn is_present(&self) -> bool {
        match self {
            Self::Flat(node) => node.is_instance_valid() && node.is_inside_tree(),
            Self::Solid(node) => node.is_instance_valid() && node.is_inside_tree(),
        }
    }

    pub fn position(&self) -> Vector3 {
        match self {
            Self::Flat(node) => lift(node.place()),
            Self::Solid(node) => node.place(),
        }
    }

    pub fn set_position(&mut self, position: Vector3) {
        match self {
            Self::Flat(node) => node.put(flatten(position)),
            Self::Solid(node) => node.put(position),
        }
    }

    pub fn transform(&self) -> Transform3D {
        match self {
            Self::Flat(node) => {
                let Transform2D { a, b, origin } = node.get_global_transform();
                Transform3D::from_cols(lift(a), lift(b), Vector3::BACK, lift(origin))
            }
            Self::Solid(node) => node.get_global_transform(),
        }
    }

    /// The way that Godot takes for forward: X in 2D, and -Z in 3D.
    pub fn forward(&self, basis: Basis) -> Vector3 {
        match self {
            Self::Flat(_) => basis.col_a(),
            Self::Solid(_) => -basis.col_c(),
        }
    }

    /// The points of a path, or the places of a node's children.
    pub fn waypoints(&self) -> Vec<[f32; 3]> {
        let node = self.node();
        let Ok(mut curve) = node.get("curve").try_to::<Gd<Object>>() else {
            let children = node.get_children();
            let markers = children.iter_shared().filter_map(Self::of);
            return markers.map(|it| it.position().to_array()).collect();
        };
        let count: i32 = curve.get("point_count").try_to().unwrap_or(0);
        let mut points: Vec<_> = (0..count)
            .filter_map(|index| to_point(&curve.call("get_point_position", vslice![index])))
            .map(|point| (self.transform() * point).to_array())
            .collect();
        // A closed path repeats its first point, where a patrol would then pause twice.
        if points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        points
    }
}
