//! What the Inspector says of a body.

use godot::prelude::*;

/// How a node shows the way that its body faces.
#[derive(GodotConvert, Var, Export, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[godot(via = i64)]
pub enum FacingMode {
    #[default]
    Auto,
    Flip,
    Turn,
    None,
}

/// Paths are from the mind. A figure of 0 is picked to suit the body.
#[derive(Clone)]
pub struct Options {
    pub enabled: bool,
    pub side_on: bool,
    pub flying: bool,
    pub radius: f32,
    pub speed: f32,
    pub turn_rate: f32,
    pub gravity_scale: f32,
    pub facing_node: NodePath,
    pub facing_mode: FacingMode,
    pub art_is_reversed: bool,
    pub waypoints: NodePath,
    pub ray_mask: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            enabled: true,
            side_on: false,
            flying: false,
            radius: 0.0,
            speed: 0.0,
            turn_rate: 720.0,
            gravity_scale: 1.0,
            facing_node: NodePath::default(),
            facing_mode: FacingMode::Auto,
            art_is_reversed: false,
            waypoints: NodePath::default(),
            ray_mask: 0,
        }
    }
}
