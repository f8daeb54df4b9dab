//! Paths and avoidance, with the settings of a `NavigationAgent`.
//!
//! The server is asked rather than the node, whose signals would run scripts in mid-step.

use std::cell::Cell;
use std::rc::Rc;

use godot::prelude::*;
use mobmind_body::{Answer, Query, Question, Settings};

use super::singleton;
use super::spatial::{Spatial, to_variant};
use crate::convert::{to_point, to_points};
use crate::names;

pub struct Navigation {
    agent: Gd<Node>,
    rid: Variant,
    server: Gd<Object>,
    is_2d: bool,
    /// What is left of the last path, for the overlay.
    pub path: Vec<Vector3>,
    /// The server answers a velocity a frame later.
    wanted: Vector3,
    safe: Rc<Cell<Option<Vector3>>>,
    listener: Callable,
}

impl Navigation {
    pub fn of(body: &Spatial) -> Option<Self> {
        let class = format!("NavigationAgent{}", body.suffix());
        let mut agent = body
            .node()
            .get_children()
            .iter_shared()
            .find(|it| it.is_class(&class))?;
        let safe = Rc::new(Cell::new(None));
        let listener = Callable::from_fn("mobmind", {
            let safe = safe.clone();
            move |arguments| safe.set(arguments.first().and_then(|it| to_point(it)))
        });
        let server = singleton(&format!("NavigationServer{}", body.suffix()))?;
        agent.connect("velocity_computed", &listener);
        Some(Self {
            rid: agent.call("get_rid", &[]),
            agent,
            server,
            is_2d: body.is_2d(),
            path: Vec::new(),
            wanted: Vector3::ZERO,
            safe,
            listener,
        })
    }

    pub fn answer(&mut self, query: &mut Query, settings: &Settings, up: Vector3) {
        if !self.agent.is_instance_valid() {
            return;
        }
        let (from, to) = (
            Vector3::from_array(query.from),
            Vector3::from_array(query.to),
        );
        let path = self.find(from, to);
        let Some(&end) = path.last() else {
            return query.answer = Answer::Later;
        };
        // A mesh lies a little above the floor, and a node's position anywhere on its body.
        let apart = |one: Vector3, other: Vector3| {
            let height = (one - other).dot(up);
            let is_same_storey = height.abs() <= settings.feet + 3.0 * settings.radius;
            if is_same_storey {
                (one - other - up * height).length()
            } else {
                one.distance_to(other)
            }
        };
        let Question::Path(within) = query.question else {
            query.answer = (apart(end, to) <= settings.radius).into();
            return query.point = end.to_array();
        };
        query.answer = (apart(end, to) <= within).into();
        // On a slope, the nearest point of that mesh is not straight above the body, and may be behind it.
        let shift = apart(path[0], from).min((path[0] - from).dot(up).abs());
        let ahead = path
            .iter()
            .position(|&it| apart(it, from) > settings.radius / 4.0 + shift);
        self.path = path[ahead.unwrap_or(path.len() - 1)..].to_vec();
        let is_last_stretch = self.path.len() == 1 && apart(end, to) <= settings.radius / 100.0;
        if !is_last_stretch {
            query.point = self.path[0].to_array();
        }
    }

    /// Empty until the map has been put together.
    fn find(&mut self, from: Vector3, to: Vector3) -> Vec<Vector3> {
        let map = self.agent.call("get_navigation_map", &[]);
        if !self
            .server
            .call("map_get_iteration_id", std::slice::from_ref(&map))
            .booleanize()
        {
            return Vec::new();
        }
        let [from, to] = [from, to].map(|end| to_variant(end, self.is_2d));
        let layers = self.agent.get("navigation_layers");
        let path = self
            .server
            .call("map_get_path", &[map, from, to, true.to_variant(), layers]);
        to_points(&path).unwrap_or_default()
    }

    /// Tells other agents of this velocity, and if it `avoids`, bends it as the last one was bent.
    pub fn steer(&mut self, wanted: Vector3, avoids: bool) -> Vector3 {
        if !self.agent.is_instance_valid()
            || !self
                .agent
                .get(&names::get(|it| &it.avoidance_enabled))
                .booleanize()
        {
            return wanted;
        }
        let (speed, before) = (wanted.length(), std::mem::replace(&mut self.wanted, wanted));
        let rid = self.rid.clone();
        self.server.call(
            &names::get(|it| &it.agent_set_max_speed),
            &[rid.clone(), speed.to_variant()],
        );
        self.server.call(
            &names::get(|it| &it.agent_set_velocity),
            &[rid, to_variant(wanted, self.is_2d)],
        );
        match self.safe.take().filter(|safe| avoids && safe.is_finite()) {
            Some(safe) => (wanted + safe - before).limit_length(Some(speed)),
            None => wanted,
        }
    }
}

impl Drop for Navigation {
    fn drop(&mut self) {
        if self.agent.is_instance_valid()
            && self.agent.is_connected("velocity_computed", &self.listener)
        {
            self.agent.disconnect("velocity_computed", &self.listener);
        }
    }
}
