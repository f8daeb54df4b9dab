//! Playing the animation that goes with a state.

use godot::prelude::*;
use mobmind::{Brain, Datum, StateId, StateInfo, Value};

use super::Mind;
use crate::body::Animator;
use crate::report::{self, Outcome};
use crate::spelling::is_alike;

/// The animations that a state's steps `play`, as far as they are written out.
pub(super) fn played_by(state: StateInfo<'_>) -> Vec<&'static str> {
    let (mut steps, mut clips): (Vec<_>, _) = (state.steps().collect(), Vec::new());
    while let Some(step) = steps.pop() {
        steps.extend(step.inner());
        if let Some(Value::Text(clip)) = step.constant("animation") {
            clips.push(clip.as_str());
        }
    }
    clips
}

/// A state need not have an animation, unless its `animation` datum names one.
fn clip_of(player: &Animator, state: StateInfo<'_>) -> Outcome<Option<String>> {
    let Some((_, Datum::Text(name))) = state.data().find(|(key, _)| *key == "animation") else {
        // A state `swing` that walks up and then plays `swing` must not begin with it.
        let is_for_later = played_by(state)
            .iter()
            .any(|clip| is_alike(clip, state.name()));
        return Ok(player
            .find(&[state.path(), state.name()])
            .filter(|_| !is_for_later));
    };
    let clip = player.find(&[name]).ok_or_else(|| {
        let (path, clips) = (state.path(), player.clips());
        format!("`{path}` asks for the animation `{name}`, but the player has only {clips:?}")
    })?;
    Ok(Some(clip))
}

impl Mind {
    pub(super) fn animation_player(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.setup.borrow().animation_player?).ok()
    }

    /// The chosen one, or else the one that its body has found.
    pub(super) fn animator(&self) -> Option<Animator> {
        self.animation_player()
            .and_then(Animator::of)
            .or_else(|| self.bodys_animator())
    }

    pub(super) fn animation_faults(&self, brain: &Brain) -> Vec<String> {
        let Some(player) = self.find_animator(brain) else {
            return Vec::new();
        };
        let clips = brain.states().map(|state| clip_of(&player, state));
        clips
            .filter_map(|clip| Some(format!("Animation Player: {}", clip.err()?)))
            .collect()
    }

    pub(super) fn find_animator(&self, brain: &Brain) -> Option<Animator> {
        let has_body = brain.uses_body() && self.setup.borrow().body.enabled;
        let found = || Animator::under(&self.parent().filter(|_| has_body)?);
        self.animation_player()
            .and_then(Animator::of)
            .or_else(found)
    }

    /// Plays the animation of an active leaf, or else of its nearest ancestor that has one.
    pub(super) fn animate(&self, leaf: StateId) {
        self.animate_unless(leaf, "");
    }

    /// `ended` has just been played, and is not played again.
    pub(super) fn animate_unless(&self, leaf: StateId, ended: &str) {
        let (Some(mut player), Some(seat)) = (self.animator(), self.seat()) else {
            return;
        };
        let found = self.peek(|agent| {
            let leaf = agent.brain().state_info(leaf).ok();
            let leaf = leaf.filter(|state| state.is_leaf());
            std::iter::successors(leaf, |state| state.parent()).find_map(|state| {
                let clip = clip_of(&player, state).unwrap_or_else(|fault| {
                    if seat.group.slips.is_new(&fault.to_string()) {
                        report::error(&self.place(), fault);
                    }
                    None
                });
                Some((clip?, agent.time_in(state.id())?, state.is_leaf()))
            })
        });
        let Some((name, seconds, is_own)) = found.flatten().filter(|found| found.0 != ended) else {
            return;
        };
        let is_current = player.current() == name;
        if is_current && !is_own && seconds > 0.0 {
            return;
        }
        player.play(&name, 1.0, 0.0);
        // A late joiner, a restored save and a return all begin partway through.
        if is_current || seconds > 0.0 {
            player.seek(&name, seconds as f32);
        }
    }
}
