//! The node that shows which way a body faces.

use godot::prelude::*;

use super::spatial::{Spatial, flatten};
use super::{FacingMode, Options, descendants, is_any};
use crate::names;

/// A picture is not flipped for less of a sideways part, so that it does not flicker on the way up.
const LEAST_SIDEWAYS: f32 = 0.1;

pub struct Facing {
    node: Spatial,
    way: Way,
    /// -1 for art that is drawn facing the other way.
    art: f32,
    shown: Option<Vector3>,
}

#[derive(PartialEq)]
enum Way {
    FlipProperty,
    FlipScale,
    Turn,
    None,
}

impl Facing {
    /// Without a chosen node, it is the first sprite in 2D, and the enemy itself in 3D.
    pub fn new(body: &Spatial, chosen: Option<Spatial>, options: &Options) -> Self {
        let flips = match options.facing_mode {
            FacingMode::Auto => body.is_2d(),
            mode => mode == FacingMode::Flip,
        };
        let sprite = || {
            let classes = ["Sprite2D", "AnimatedSprite2D", "SpriteBase3D"];
            let mut all = descendants(&body.node()).into_iter().chain([body.node()]);
            Spatial::of(all.find(|node| flips && is_any(node, &classes))?)
        };
        let node = chosen.or_else(sprite);
        let way = match &node {
            _ if options.facing_mode == FacingMode::None => Way::None,
            _ if !flips => Way::Turn,
            Some(node) if !node.node().get("flip_h").is_nil() => Way::FlipProperty,
            Some(_) => Way::FlipScale,
            // A physics body cannot be mirrored.
            None => Way::None,
        };
        Self {
            node: node.unwrap_or_else(|| body.clone()),
            way,
            art: if options.art_is_reversed { -1.0 } else { 1.0 },
            shown: None,
        }
    }

    pub fn read(&self) -> Option<Vector3> {
        let basis = self
            .node
            .is_present()
            .then(|| self.node.transform().basis)?;
        let is_flipped = || {
            self.node
                .node()
                .get(&names::get(|it| &it.flip_h))
                .booleanize()
        };
        let way = match self.way {
            Way::FlipProperty if is_flipped() => -basis.col_a(),
            Way::FlipProperty | Way::FlipScale => basis.col_a(),
            Way::Turn | Way::None => self.node.forward(basis),
        };
        Some(way * self.art)
    }

    /// An animation may have changed the node since, if it `insists`.
    pub fn show(&mut self, facing: Vector3, insists: bool) {
        let way = facing * self.art;
        let way = match self.way {
            Way::None => return,
            Way::Turn => way,
            _ if way.x.abs() >= LEAST_SIDEWAYS => Vector3::RIGHT * way.x.signum(),
            _ => return,
        };
        if self.shown.replace(way) == Some(way) && !insists || !self.node.is_present() {
            return;
        }
        match (&self.way, &mut self.node) {
            (Way::FlipProperty, node) => {
                let is_flipped = node.transform().basis.col_a().x * way.x < 0.0;
                node.node()
                    .set(&names::get(|it| &it.flip_h), &is_flipped.to_variant());
            }
            (Way::FlipScale, Spatial::Flat(node)) => {
                let scale = node.get_scale();
                node.set_scale(Vector2::new(scale.x.abs() * way.x, scale.y));
            }
            (Way::FlipScale, Spatial::Solid(node)) => {
                let scale = node.get_scale();
                node.set_scale(Vector3::new(scale.x.abs() * way.x, scale.y, scale.z));
            }
            (_, Spatial::Flat(node)) => node.set_global_rotation(flatten(way).angle()),
            (_, Spatial::Solid(node)) => {
                let ahead = -node.get_global_basis().col_c();
                let yaw = |way: Vector3| f32::atan2(-way.x, -way.z);
                if way.x != 0.0 || way.z != 0.0 {
                    // About its parent's vertical, which leaves the node's scale and tilt alone.
                    let rotation = node.get_rotation();
                    let turned = godot::global::wrapf(
                        f64::from(rotation.y + yaw(way) - yaw(ahead)),
                        -std::f64::consts::PI,
                        std::f64::consts::PI,
                    );
                    node.set_rotation(Vector3::new(rotation.x, turned as f32, rotation.z));
                }
            }
        }
    }
}
