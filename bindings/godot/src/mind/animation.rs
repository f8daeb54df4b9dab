//! Playing the animation that goes with a state.

use godot::prelude::*;
use mobmind::{Brain, Datum, StateId, StateInfo};

use super::Mind;
use crate::report::{self, Outcome};
use crate::spelling::is_alike;

fn clips(player: &mut Gd<Node>) -> Vec<String> {
    let list = player.call("get_animation_list", &[]);
    let list: PackedStringArray = list.try_to().unwrap_or_default();
    list.as_slice().iter().map(ToString::to_string).collect()
}

fn find_clip(player: &mut Gd<Node>, names: &[&str]) -> Option<String> {
    let mut has = |name: &&&str| {
        let answer = player.call("has_animation", &[name.to_variant()]);
        answer.booleanize()
    };
    if let Some(&name) = names.iter().find(&mut has) {
        return Some(name.into());
    }
    // Godot keeps the rest pose under that name.
    let clips = || clips(&mut player.clone()).into_iter();
    let alike = |name| clips().find(|clip| clip != "RESET" && is_alike(clip, name));
    names.iter().copied().find_map(alike)
}

/// A state need not have an animation, unless its `animation` datum names one.
fn clip_of(player: &mut Gd<Node>, state: StateInfo<'_>) -> Outcome<Option<String>> {
    let Some((_, Datum::Text(name))) = state.data().find(|(key, _)| *key == "animation") else {
        return Ok(find_clip(player, &[state.path(), state.name()]));
    };
    let clip = find_clip(player, &[name]).ok_or_else(|| {
        let (path, clips) = (state.path(), clips(player));
        format!("`{path}` asks for the animation `{name}`, but the player has only {clips:?}")
    })?;
    Ok(Some(clip))
}

impl Mind {
    pub(super) fn animation_player(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.setup.borrow().animation_player?).ok()
    }

    pub(super) fn animation_faults(&self, brain: &Brain) -> Vec<String> {
        let Some(mut player) = self.animation_player() else {
            return Vec::new();
        };
        let clips = brain.states().map(|state| clip_of(&mut player, state));
        clips
            .filter_map(|clip| Some(format!("Animation Player: {}", clip.err()?)))
            .collect()
    }

    /// Plays the animation of an active leaf, or else of its nearest ancestor that has one.
    pub(super) fn animate(&self, leaf: StateId) {
        let (Some(mut player), Some(seat)) = (self.animation_player(), self.seat()) else {
            return;
        };
        let found = self.peek(|agent| {
            let leaf = agent.brain().state_info(leaf).ok();
            let leaf = leaf.filter(|state| state.is_leaf());
            std::iter::successors(leaf, |state| state.parent()).find_map(|state| {
                let clip = clip_of(&mut player, state).unwrap_or_else(|fault| {
                    if seat.group.slips.is_new(&fault.to_string()) {
                        report::error(&self.place(), fault);
                    }
                    None
                });
                Some((clip?, agent.time_in(state.id())?, state.is_leaf()))
            })
        });
        let Some((name, seconds, is_own)) = found.flatten() else {
            return;
        };
        let is_current = player.get("assigned_animation").to_string() == name;
        if is_current && !is_own && seconds > 0.0 {
            return;
        }
        player.call("play", &[name.to_variant()]);
        // A late joiner, a restored save and a return all begin partway through.
        if (is_current || seconds > 0.0) && player.is_instance_valid() {
            player.call("seek", &[seconds.to_variant()]);
        }
    }
}
