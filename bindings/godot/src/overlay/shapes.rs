//! Ranges, cones and paths, as lines in the world.

use godot::prelude::*;
use mobmind::Agent;

use super::stage::{Place, Pose};
use crate::convert::to_points;
use crate::report::Outcome;

const DEGREES_PER_PIECE: f32 = 7.5;

/// The outline of a cone, or of a circle for 360 degrees. A radius without end has none.
pub fn range(pose: &Pose, radius: f32, degrees: f32) -> Vec<Place> {
    if !(radius.is_finite() && radius > 0.0 && degrees > 0.0) {
        return Vec::new();
    }
    let degrees = degrees.min(360.0);
    let pieces = (degrees / DEGREES_PER_PIECE).ceil();
    let arc = (0..=pieces as u32).map(|piece| {
        let (sine, cosine) = ((piece as f32 / pieces - 0.5) * degrees.to_radians()).sin_cos();
        pose.origin + (pose.ahead * cosine + pose.aside * sine) * radius
    });
    let tip = (degrees < 360.0).then_some(pose.origin);
    tip.into_iter().chain(arc).chain(tip).collect()
}

pub fn senses(pose: &Pose, agent: Agent<'_>) -> Vec<Vec<Place>> {
    let figures = agent
        .brain()
        .senses()
        .map(|it| it.figures(|param| agent.param(param).ok()));
    figures.map(|it| range(pose, it.range, it.cone)).collect()
}

/// Reads `RADIUS` or `RADIUS, DEGREES`.
pub fn measure(text: &str, agent: Agent<'_>) -> Outcome<(f32, f32)> {
    let figure = |word: &str| -> Outcome<f32> {
        let word = word.trim();
        let named = || agent.get(word).or_else(|_| agent.param(word)).ok();
        let number = word.parse().ok().or_else(|| named()?.as_number());
        Ok(number
            .ok_or_else(|| format!("`{word}` is no number, nor a param or variable with one"))?)
    };
    let (radius, degrees) = text.split_once(',').unwrap_or((text, "360"));
    Ok((figure(radius)?, figure(degrees)?))
}

/// What is left of the path of the enemy's navigation agent.
pub fn path(body: &Gd<Node>, pose: &Pose) -> Vec<Place> {
    let is_agent =
        |it: &Gd<Node>| it.is_class("NavigationAgent2D") || it.is_class("NavigationAgent3D");
    let Some(mut agent) = body.get_children().iter_shared().find(is_agent) else {
        return Vec::new();
    };
    let next = agent.call("get_current_navigation_path_index", &[]);
    let points = agent.call("get_current_navigation_path", &[]);
    let places = to_points(&points).unwrap_or_default();
    let left = places
        .into_iter()
        .skip(next.try_to::<u32>().unwrap_or(0) as usize);
    std::iter::once(pose.origin).chain(left).collect()
}
