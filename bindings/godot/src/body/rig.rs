//! The nodes that make up one enemy's body.

use std::rc::Rc;

use godot::prelude::*;
use mobmind::{Brain, Symbol};
use mobmind_body::{Answer, Body, BodyError, Motion, Query, Question, Settings, Space};

use super::facing::Facing;
use super::legs::Legs;
use super::navigation::Navigation;
use super::scene::{self, Appearance};
use super::{Animator, Options, Rays, Size, Spatial, singleton};
use crate::entity;
use crate::report::Outcome;

// What each frame needs comes first, to share cache lines.
#[repr(C)]
pub struct Rig {
    /// No task of the brain's turns it, so it faces as the game turns its node.
    follows_facing: bool,
    feels: bool,
    is_replaced: bool,
    /// The last step left the nodes just as the body takes them to be.
    has_followed: bool,
    /// Its waypoints are not under the enemy, and so stay where they are.
    pub has_fixed_route: bool,
    ray_mask: u32,
    appearance: Rc<Appearance>,
    navigation: Option<Box<Navigation>>,
    legs: Legs,
    facing: Facing,
    pub animator: Option<Animator>,
    pub enemy: Spatial,
    pub settings: Settings,
    pub waypoints: Vec<[f32; 3]>,
    up: Vector3,
    nodes_facing: Option<Vector3>,
    /// Made at the first ray.
    rays: Option<Rays>,
    groups: Vec<Rc<()>>,
}

impl Rig {
    /// It changes nothing in the scene, so the editor can ask what it finds.
    pub fn new(mind: &Gd<Node>, options: &Options, brain: &Brain) -> Outcome<Self> {
        let enemy = mind.get_parent().and_then(Spatial::of);
        let enemy = enemy.ok_or("its brain senses or moves, so its parent must be a Node2D or a Node3D, such as a CharacterBody2D")?;
        let chosen = |property: &str, path: &NodePath| -> Outcome<Option<Spatial>> {
            let found = (!path.is_empty()).then(|| {
                let node = mind.get_node_or_null(path).and_then(Spatial::of);
                node.ok_or_else(|| format!("{property}: there is no 2D or 3D node at `{path}`"))
            });
            Ok(found.transpose()?)
        };
        let route = chosen("body_waypoints", &options.waypoints)?.or_else(|| {
            let children = enemy.node().get_children();
            let mut children = children.iter_shared().filter_map(Spatial::of);
            children.find(|it| it.is_a("Path") || it.node().get_name() == "Waypoints")
        });
        let (settings, up) = settings(&enemy, options);
        let turns = brain
            .tasks()
            .any(|task| task.is_standard() && task.name() != "play");
        let own_mask = enemy
            .node()
            .get("collision_mask")
            .try_to()
            .unwrap_or(u32::MAX);
        Ok(Self {
            has_fixed_route: route
                .as_ref()
                .is_some_and(|it| !enemy.node().is_ancestor_of(&it.node())),
            waypoints: route.map(|it| it.waypoints()).unwrap_or_default(),
            animator: None,
            legs: Legs::new(enemy.clone(), up),
            facing: Facing::new(
                &enemy,
                chosen("body_facing_node", &options.facing_node)?,
                options,
            ),
            follows_facing: !turns,
            nodes_facing: None,
            feels: brain.events().any(|event| event.name() == "touch")
                || brain.senses().any(|sense| sense.figures(|_| None).touch),
            is_replaced: false,
            has_followed: false,
            ray_mask: if options.ray_mask == 0 {
                own_mask
            } else {
                options.ray_mask
            },
            rays: None,
            navigation: None,
            appearance: Rc::default(),
            groups: Vec::new(),
            enemy,
            settings,
            up,
        })
    }

    /// Readies the nodes to be driven.
    pub fn put_on(&mut self, groups: impl Iterator<Item = Symbol>) {
        self.legs.prepare();
        self.nodes_facing = self.facing.read();
        self.navigation = Navigation::of(&self.enemy).map(Box::new);
        self.groups = groups.map(scene::follow_group).collect();
        self.appearance.radius.set(self.settings.radius);
        scene::show_body(entity::id_of(&self.enemy.node()), &self.appearance);
    }

    pub fn new_body(&self) -> Result<Body, BodyError> {
        let (id, position) = (entity::id_of(&self.enemy.node()), self.enemy.position());
        let mut body = Body::new(id, self.settings, position.to_array())?;
        body.set_waypoints(&self.waypoints)?;
        self.facing
            .read()
            .map_or(Ok(()), |way| body.set_facing(way.to_array()))?;
        self.appearance
            .facing
            .set(Vector3::from_array(body.facing()));
        Ok(body)
    }

    /// Puts the nodes where a saved body was.
    pub fn take_pose(&mut self, body: &Body) {
        self.has_followed = false;
        self.legs.jump_to(Vector3::from_array(body.position()));
        self.face(Vector3::from_array(body.facing()));
    }

    /// Brings a copy of its body up to date, for a save.
    pub fn tell_pose(&mut self, body: &mut Body) {
        if self.enemy.is_present() {
            // A pose that it refuses is reported by the next step.
            _ = self.legs.tell_pose(self.enemy.position(), body);
        }
    }

    /// Waypoints under the enemy turn with it. This turns them back to where its `first` basis had them.
    pub fn unturn_route(&mut self, first: Basis) {
        let Transform3D { basis, origin } = self.enemy.transform();
        if !self.has_fixed_route && basis != first && basis.determinant().is_normal() {
            for point in &mut self.waypoints {
                let local = basis.inverse() * (Vector3::from_array(*point) - origin);
                *point = (origin + first * local).to_array();
            }
        }
    }

    pub fn face(&mut self, way: Vector3) {
        self.appearance.facing.set(way);
        self.facing.show(way, self.animator.is_some());
    }

    /// Before a step: whether its body knows its pose already, so that there is nothing to read.
    #[inline]
    pub fn is_as_led(&mut self) -> bool {
        std::mem::take(&mut self.has_followed) && self.legs.has_stayed()
    }

    pub fn read(&mut self, body: &mut Body) -> Result<(), BodyError> {
        let moved = self.legs.read(body)?;
        if self.feels || self.legs.is_held_up() {
            self.legs.feel(body);
        }
        let way = match self.follows_facing {
            true => {
                let now = self.facing.read();
                now.filter(|_| std::mem::replace(&mut self.nodes_facing, now) != now)
            }
            false => self.is_replaced.then_some(moved),
        };
        way.map_or(Ok(()), |way| body.set_facing(way.to_array()))
    }

    pub fn answer(&mut self, query: &mut Query) {
        match query.question {
            Question::Animation(name) => {
                let animator = self
                    .animator
                    .as_ref()
                    .filter(|it| it.node.is_instance_valid());
                let clip = animator.and_then(|it| Some((it, it.find(&[name.as_str()])?)));
                query.answer = Answer::from(clip.is_some());
                query.seconds = clip.and_then(|(it, clip)| it.length(&clip)).unwrap_or(0.0);
            }
            Question::Path(_) | Question::Reach if self.navigation.is_some() => {
                let (settings, up) = (self.settings, self.up);
                self.navigation
                    .iter_mut()
                    .for_each(|it| it.answer(query, &settings, up));
            }
            Question::Path(_) => {}
            Question::Reach => {
                // Without a map, it can reach what no wall hides.
                let mut ray = *query;
                let lift = self.up * self.settings.eyes;
                ray.question = Question::Sight(None);
                ray.from = (Vector3::from_array(query.from) + lift).to_array();
                ray.to = (Vector3::from_array(query.to) + lift).to_array();
                query.answer = self
                    .rays()
                    .map_or(Answer::Unknown, |rays| rays.is_free_of_walls(&ray));
            }
            _ => self.rays().into_iter().for_each(|rays| rays.answer(query)),
        }
    }

    fn rays(&mut self) -> Option<&mut Rays> {
        if self.rays.is_none() && self.enemy.is_present() {
            self.rays = Rays::new(
                &self.enemy,
                Some(&self.enemy.node()),
                self.ray_mask,
                self.up,
            );
        }
        self.rays.as_mut()
    }

    /// After a step. No script runs.
    pub fn apply(&mut self, motion: &Motion, seconds: f32) {
        self.is_replaced = motion.is_replaced;
        let mut velocity = Vector3::from_array(motion.velocity);
        if let Some(navigation) = &mut self.navigation {
            let rise = self.up * velocity.dot(self.up);
            velocity = navigation.steer(velocity - rise, motion.avoids) + rise;
            if !motion.avoids {
                navigation.path.clear();
            }
        }
        match motion.is_replaced || self.legs.is_games() {
            true => self.legs.rest(seconds),
            false => self.legs.walk(velocity, seconds),
        }
        self.has_followed =
            !self.follows_facing && !motion.is_replaced && self.legs.has_followed(motion);
        match self.follows_facing {
            true => self
                .appearance
                .facing
                .set(Vector3::from_array(motion.facing)),
            false => self.face(Vector3::from_array(motion.facing)),
        }
    }

    pub fn falls(&self) -> bool {
        self.up != Vector3::ZERO && self.settings.gravity > 0.0
    }

    pub fn path(&self) -> &[Vector3] {
        self.navigation.as_ref().map_or(&[], |it| &it.path)
    }
}

fn settings(enemy: &Spatial, options: &Options) -> (Settings, Vector3) {
    let (space, up) = match (enemy.is_2d(), options.side_on, options.flying) {
        (true, true, false) => (Space::SideOnYDown, Vector3::DOWN),
        (true, ..) => (Space::TopDown, Vector3::ZERO),
        (false, _, true) => (Space::Flying3d, Vector3::ZERO),
        (false, true, false) => (Space::SideOnYUp, Vector3::UP),
        (false, false, false) => (Space::Walking3d, Vector3::UP),
    };
    let size = Size::of(enemy).unwrap_or(Size::usual(enemy.is_2d()));
    let or = |own: f32, other: f32| if own == 0.0 { other } else { own };
    let mut settings = Settings::new(space, or(options.radius, size.radius));
    (settings.feet, settings.eyes) = (size.feet, size.middle);
    settings.speed = or(options.speed, settings.speed);
    settings.turn_rate = or(options.turn_rate, f32::INFINITY);
    // Only a character can land.
    let gravity = singleton("ProjectSettings")
        .filter(|_| enemy.is_a("CharacterBody"))
        .and_then(|mut it| {
            let name = format!("physics/{}/default_gravity", enemy.suffix().to_lowercase());
            it.call("get_setting", vslice![name]).try_to::<f32>().ok()
        });
    settings.gravity = gravity.unwrap_or(0.0) * options.gravity_scale;
    (settings, up)
}
