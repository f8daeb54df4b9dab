//! What a game puts on its enemies and their targets.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_transform::components::Transform;
use glam::Vec3;
use mobmind_body::{Animation, Settings, Space};

use crate::Crowds;

/// Senses and moves for the entity's [`Mind`](crate::Mind), on its `Transform`.
///
/// Inserting another changes the figures, and keeps what the body remembers.
#[derive(Component, Clone, Debug)]
#[component(immutable, on_remove = lose_body)]
#[require(Transform, Motion)]
pub struct Body {
    pub(super) settings: Settings,
    pub(super) waypoints: Vec<[f32; 3]>,
    pub(super) senses: Vec<(String, String)>,
    pub(super) animations: Vec<(String, f32)>,
    pub(super) facing: Facing,
    pub(super) is_reversed: bool,
}

/// How a [`Body`] shows the way that it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Facing {
    /// By the sign of its scale along `x`. That is the default in 2D.
    Flip,
    /// By its rotation. That is the default in 3D.
    Turn,
    /// Only in its [`Motion`].
    None,
}

impl Body {
    fn new(space: Space, radius: f32, facing: Facing) -> Self {
        Self {
            settings: Settings::new(space, radius),
            waypoints: Vec::new(),
            senses: Vec::new(),
            animations: Vec::new(),
            facing,
            is_reversed: false,
        }
    }

    /// In 2D, along `x` and `y`.
    pub fn top_down(radius: f32) -> Self {
        Self::new(Space::TopDown, radius, Facing::Flip)
    }

    /// In 2D, along `x`. With a [`Controller`] it falls.
    pub fn side_on(radius: f32) -> Self {
        Self::new(Space::SideOnYUp, radius, Facing::Flip)
    }

    /// In 3D, along `x` and `z`. With a [`Controller`] it falls.
    pub fn walking(radius: f32) -> Self {
        Self::new(Space::Walking3d, radius, Facing::Turn)
    }

    /// In 3D, along all three.
    pub fn flying(radius: f32) -> Self {
        Self::new(Space::Flying3d, radius, Facing::Turn)
    }

    /// The speed of a move that gives none.
    #[must_use]
    pub fn speed(self, speed: f32) -> Self {
        self.figures(|figures| figures.speed = speed)
    }

    /// Changes any of its figures, such as `gravity`, `turn_rate`, `feet` and `eyes`.
    #[must_use]
    pub fn figures(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        self
    }

    /// A ring of places in the world, for `patrol` and `next_waypoint`.
    #[must_use]
    pub fn waypoints(mut self, waypoints: impl IntoIterator<Item = Vec3>) -> Self {
        self.waypoints = waypoints.into_iter().map(|it| self.own(it)).collect();
        self
    }

    /// Makes one of its senses look for another group than the brain's.
    #[must_use]
    pub fn sense(mut self, sense: &str, group: &str) -> Self {
        self.senses.push((sense.into(), group.into()));
        self
    }

    /// Says that it has an animation of this length, or with 0, one that loops.
    #[must_use]
    pub fn animation(mut self, name: &str, seconds: f32) -> Self {
        self.animations.push((name.into(), seconds));
        self
    }

    /// How it shows the way that it faces.
    #[must_use]
    pub fn facing(mut self, facing: Facing) -> Self {
        self.facing = facing;
        self
    }

    /// For art that faces `-x` in 2D, or `+z` in 3D, as glTF models do.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.is_reversed = true;
        self
    }

    pub(super) fn is_2d(&self) -> bool {
        !matches!(self.settings.space, Space::Walking3d | Space::Flying3d)
    }

    /// In 2D, `z` only orders the drawing.
    pub(super) fn own(&self, vector: Vec3) -> [f32; 3] {
        vector
            .with_z(if self.is_2d() { 0.0 } else { vector.z })
            .into()
    }

    /// Only a controller can stop a fall.
    pub(super) fn settings(&self, controller: Option<&Controller>) -> Settings {
        let mut settings = self.settings;
        if controller.is_none() {
            settings.gravity = 0.0;
        }
        settings
    }
}

fn lose_body(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(mut motion) = world.get_mut::<Motion>(entity) {
        *motion = Motion::default();
    }
    if let Some(mut crowds) = world.get_resource_mut::<Crowds>() {
        crowds.drop_body(entity);
        // Nothing runs its standard tasks now, so they must fail.
        crowds.unsure.push(entity);
    }
}

/// What a [`Body`] does in this step, in the world's directions. The plugin writes it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// For the whole step. Gravity, pushes and the agent's time scale are in it.
    pub velocity: Vec3,
    /// The way that it faces. Zero until its first step.
    pub facing: Vec3,
    /// Whether the game may bend the velocity to avoid other bodies.
    pub avoids: bool,
    /// The move that is running is one that the game has taken over with `add_task`.
    pub is_replaced: bool,
    /// What the last `play` started, until it ends or is cancelled.
    pub animation: Option<Animation>,
}

/// Says that the game moves this [`Body`] by its [`Motion`], as with a physics crate's character
/// controller. The plugin then only turns it, and reads its speed from where it has got to.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Controller {
    /// Whether it stands on a floor. It starts as true; write it after each move.
    pub on_floor: bool,
}

impl Default for Controller {
    fn default() -> Self {
        Self { on_floor: true }
    }
}

/// Lets the senses that look for these groups perceive the entity. Insert another to change them.
#[derive(Component, Clone, Debug, Default)]
#[component(immutable, on_discard = leave_groups)]
#[require(Transform)]
pub struct Groups {
    pub(super) names: Vec<String>,
    pub(super) radius: Option<f32>,
    pub(super) height: f32,
}

impl Groups {
    /// A member of these groups.
    pub fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            names: names.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }

    /// Bodies touch it when their radii overlap. Left alone, that of its own [`Body`], or none.
    #[must_use]
    pub fn radius(mut self, radius: f32) -> Self {
        self.radius = Some(radius);
        self
    }

    /// How far above its position rays are aimed.
    #[must_use]
    pub fn height(mut self, height: f32) -> Self {
        self.height = height;
        self
    }
}

fn leave_groups(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let names = world.get::<Groups>(entity).map(|it| it.names.clone());
    if let Some(mut crowds) = world.get_resource_mut::<Crowds>() {
        for name in names.unwrap_or_default() {
            crowds.scene.targets.leave(entity.to_bits(), &name);
        }
    }
}
