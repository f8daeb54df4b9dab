//! From an enemy's place in a 2D or 3D world to the canvas.

use godot::classes::CanvasItem;
use godot::prelude::*;

/// A point of either world. In 2D, `z` is 0.
pub type Place = Vector3;

pub enum Stage {
    Flat,
    Solid {
        camera: Gd<Node>,
        to_canvas: Transform2D,
    },
}

/// Where an enemy stands, and the two unit vectors of its floor.
pub struct Pose {
    pub origin: Place,
    pub ahead: Vector3,
    pub aside: Vector3,
}

pub fn lift(point: Vector2) -> Place {
    Vector3::new(point.x, point.y, 0.0)
}

impl Pose {
    /// A 2D node faces along its X axis, and a 3D node along its -Z.
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        if let Ok(body) = node.clone().try_cast::<Node3D>() {
            let transform = body.get_global_transform();
            let back = transform.basis.col_c();
            let ahead = Vector3::new(-back.x, 0.0, -back.z).normalized_or_zero();
            return Some(Self {
                origin: transform.origin,
                ahead,
                aside: ahead.cross(Vector3::UP),
            });
        }
        let item = node.clone().try_cast::<CanvasItem>().ok()?;
        let transform = item.get_global_transform();
        let is_flipped = item.get("flip_h").booleanize();
        let ahead = transform.a.normalized_or_zero() * if is_flipped { -1.0 } else { 1.0 };
        Some(Self {
            origin: lift(transform.origin),
            ahead: lift(ahead),
            aside: lift(ahead.orthogonal()),
        })
    }
}

impl Stage {
    /// None for a 3D enemy without a camera.
    pub fn of(body: &Gd<Node>, overlay: &Gd<Node2D>) -> Option<Self> {
        if !body.is_class("Node3D") {
            return Some(Self::Flat);
        }
        let camera = body.get_viewport()?.call("get_camera_3d", &[]);
        Some(Self::Solid {
            camera: camera.try_to().ok()?,
            to_canvas: overlay.get_canvas_transform().affine_inverse(),
        })
    }

    /// None behind the camera.
    pub fn project(&self, place: Place) -> Option<Vector2> {
        let Self::Solid { camera, to_canvas } = self else {
            return Some(Vector2::new(place.x, place.y));
        };
        let (mut camera, place) = (camera.clone(), [place.to_variant()]);
        if camera.call("is_position_behind", &place).booleanize() {
            return None;
        }
        let on_screen: Vector2 = camera.call("unproject_position", &place).try_to().ok()?;
        Some(*to_canvas * on_screen)
    }

    /// The two ends of each piece of a line, as far as it can be seen.
    pub fn segments(&self, line: &[Place]) -> PackedVector2Array {
        let points: Vec<_> = line.iter().map(|&place| self.project(place)).collect();
        let pieces = points.windows(2).filter_map(|it| Some([it[0]?, it[1]?]));
        pieces.flatten().collect()
    }
}
