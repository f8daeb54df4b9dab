//! The three kinds of node that play animations by name.

use godot::prelude::*;

use super::{descendants, is_any};
use crate::spelling::is_alike;

const SPRITES: [&str; 2] = ["AnimatedSprite2D", "AnimatedSprite3D"];

#[derive(Clone)]
pub struct Animator {
    pub node: Gd<Node>,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// Its animations are the states of its root state machine.
    Tree,
    Player,
    Sprite,
}

fn texts(list: &Variant) -> Vec<String> {
    let list: PackedStringArray = list.try_to().unwrap_or_default();
    list.as_slice().iter().map(ToString::to_string).collect()
}

fn object(variant: Variant) -> Option<Gd<Object>> {
    variant.try_to().ok()
}

impl Animator {
    pub fn of(node: Gd<Node>) -> Option<Self> {
        let kinds = [
            (Kind::Tree, node.is_class("AnimationTree")),
            (Kind::Player, node.is_class("AnimationPlayer")),
            (Kind::Sprite, is_any(&node, &SPRITES)),
        ];
        let (kind, _) = kinds.into_iter().find(|kind| kind.1)?;
        Some(Self { node, kind })
    }

    /// A tree comes before the player that it drives, and a player before a sprite.
    pub fn under(enemy: &Gd<Node>) -> Option<Self> {
        let all = descendants(enemy).into_iter().chain([enemy.clone()]);
        let is_off = |it: &Self| it.kind == Kind::Tree && !it.node.get("active").booleanize();
        all.filter_map(Self::of)
            .filter(|it| !is_off(it))
            .min_by_key(|it| it.kind)
    }

    fn machine(&self) -> Option<Gd<Object>> {
        object(self.node.get("tree_root")).filter(|it| it.is_class("AnimationNodeStateMachine"))
    }

    pub fn clips(&self) -> Vec<String> {
        let mut clips = match self.kind {
            Kind::Player => texts(&self.node.clone().call("get_animation_list", &[])),
            Kind::Sprite => object(self.node.get("sprite_frames")).map_or(Vec::new(), |mut it| {
                texts(&it.call("get_animation_names", &[]))
            }),
            Kind::Tree => {
                let properties = self
                    .machine()
                    .map(|it| it.get_property_list())
                    .unwrap_or_default();
                let names = properties
                    .iter_shared()
                    .map(|it| it.get_or_nil("name").to_string());
                let state = |name: String| {
                    Some(
                        name.strip_prefix("states/")?
                            .strip_suffix("/node")?
                            .to_owned(),
                    )
                };
                names
                    .filter_map(state)
                    .filter(|name| name != "Start" && name != "End")
                    .collect()
            }
        };
        // Godot keeps the rest pose under that name.
        clips.retain(|clip| clip != "RESET");
        clips
    }

    /// The first of these names that it has: as written, or else in any case and from any library.
    pub fn find(&self, names: &[&str]) -> Option<String> {
        let clips = self.clips();
        let exact = |name: &&str| clips.iter().find(|clip| clip == name);
        let alike = |name: &&str| {
            let is_it = |clip: &&String| {
                is_alike(clip, name) || clip.rsplit('/').next().is_some_and(|it| is_alike(it, name))
            };
            clips.iter().find(is_it)
        };
        let found = names
            .iter()
            .find_map(exact)
            .or_else(|| names.iter().find_map(alike));
        found.cloned()
    }

    /// The node's `speed_scale`, by which all that it plays is faster.
    fn rate(&self) -> f32 {
        let scale = self.node.get("speed_scale").try_to().ok();
        scale.filter(|&scale: &f32| scale > 0.0).unwrap_or(1.0)
    }

    /// The seconds that it takes on this node. None if it loops.
    pub fn length(&self, clip: &str) -> Option<f32> {
        Some(self.own_length(clip)? / self.rate())
    }

    fn own_length(&self, clip: &str) -> Option<f32> {
        let mut name = clip.to_variant();
        if self.kind == Kind::Sprite {
            let loops = object(self.node.get("sprite_frames"))?.call("get_animation_loop", &[name]);
            return (!loops.booleanize()).then(|| self.frames(clip).iter().sum());
        }
        if self.kind == Kind::Tree {
            name = object(self.machine()?.call("get_node", &[name]))?.get("animation");
        }
        let mut node = self.node.clone();
        let has = name.booleanize()
            && node
                .call("has_animation", std::slice::from_ref(&name))
                .booleanize();
        let animation = object(has.then(|| node.call("get_animation", &[name]))?)?;
        let length = animation.get("length").try_to().ok();
        length.filter(|_| !animation.get("loop_mode").booleanize())
    }

    /// The seconds of each frame of a sprite's animation.
    fn frames(&self, clip: &str) -> Vec<f32> {
        let Some(mut frames) = object(self.node.get("sprite_frames")) else {
            return Vec::new();
        };
        let rate: f32 = frames
            .call("get_animation_speed", vslice![clip])
            .try_to()
            .unwrap_or(0.0);
        let count: i32 = frames
            .call("get_frame_count", vslice![clip])
            .try_to()
            .unwrap_or(0);
        let duration = |index: i32| {
            frames
                .call("get_frame_duration", vslice![clip, index])
                .try_to()
                .unwrap_or(1.0f32)
        };
        (0..count)
            .filter(|_| rate > 0.0)
            .map(duration)
            .map(|it| it / rate)
            .collect()
    }

    fn playback(&self) -> Option<Gd<Object>> {
        object(self.node.get("parameters/playback"))
    }

    pub fn current(&self) -> String {
        match self.kind {
            Kind::Tree => self
                .playback()
                .map(|mut it| it.call("get_current_node", &[]))
                .unwrap_or_default(),
            Kind::Player => self.node.get("assigned_animation"),
            Kind::Sprite => self.node.get("animation"),
        }
        .to_string()
    }

    /// One that is already playing goes on, at this speed. Scripts may run, and free the node.
    pub fn play(&mut self, clip: &str, speed: f32, blend: f32) {
        let blend = if blend > 0.0 { blend } else { -1.0 };
        match self.kind {
            Kind::Player => _ = self.node.call("play", vslice![clip, blend, speed]),
            Kind::Sprite => _ = self.node.call("play", vslice![clip, speed]),
            Kind::Tree => {
                _ = self
                    .playback()
                    .map(|mut it| it.call("travel", vslice![clip, false]))
            }
        }
    }

    /// Goes to a time in what it has just been told to play. A tree can only go to the start.
    pub fn seek(&mut self, clip: &str, seconds: f32) {
        if !self.node.is_instance_valid() {
            return;
        }
        let seconds = seconds * self.rate();
        match self.kind {
            Kind::Player => _ = self.node.call("seek", vslice![seconds]),
            Kind::Tree if seconds == 0.0 && self.current() == clip => {
                self.playback()
                    .map(|mut it| it.call("start", vslice![clip]));
            }
            Kind::Tree => {}
            Kind::Sprite => {
                let frames = self.frames(clip);
                let whole: f32 = frames.iter().sum();
                let loops = self.length(clip).is_none() && whole > 0.0;
                let mut left = if loops { seconds % whole } else { seconds };
                for (index, length) in frames.iter().enumerate() {
                    if left < *length || index + 1 == frames.len() {
                        let progress = (left / length).clamp(0.0, 1.0);
                        self.node
                            .call("set_frame_and_progress", vslice![index as i64, progress]);
                        break;
                    }
                    left -= length;
                }
            }
        }
    }

    /// Goes back to the start, so that a swing that was cut short cannot land.
    pub fn stop(&mut self) {
        if self.kind != Kind::Tree {
            self.node.call("stop", &[]);
        }
    }
}
