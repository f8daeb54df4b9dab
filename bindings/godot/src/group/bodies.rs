//! The bodies of a group's minds, before and after its step.

use std::rc::{Rc, Weak};

use mobmind::AgentId;
use mobmind_body::{Animation, Notice, Query};

use super::Group;
use crate::body::{self, scene};
use crate::mind::Mind;
use crate::report::{self, Outcome};

/// What bodies have done that scripts are yet to hear of.
#[derive(Default)]
pub struct News {
    animations: Vec<(Weak<Mind>, Option<Animation>, f32)>,
    notices: Vec<Notice>,
}

impl Group {
    pub fn has_bodies(&self) -> bool {
        self.uses_body.get() && !self.is_following()
    }

    fn each_due(&self, only: Option<AgentId>, mut action: impl FnMut(&Rc<Mind>)) {
        match only {
            Some(agent) => self.member(agent).iter().for_each(action),
            None => self.for_each_member(|mind| {
                if mind.is_in_shared_step() {
                    action(mind);
                }
            }),
        }
    }

    fn answer(&self, query: &mut Query) {
        if let Some(mind) = query.agent().and_then(|agent| self.member(agent)) {
            mind.answer_query(query);
        }
    }

    /// Gives the agents their targets, readings and events. Returns whether they must then [`act`](Self::act).
    pub fn sense(&self, only: Option<AgentId>, seconds: f64) -> bool {
        if !self.has_bodies() {
            return false;
        }
        self.each_due(only, |mind| mind.read_pose(self));
        // The shared step's sweep has not seen what this one was given since.
        if let Some(mind) = only.and_then(|agent| self.member(agent)) {
            mind.held_entities().into_iter().for_each(scene::follow);
        }
        scene::refresh();
        let Some(mut crowd) = self.deciding() else {
            return false;
        };
        // A step of a bad length is the crowd's to report.
        let sensed = body::settle(
            &mut self.bodies.borrow_mut(),
            &mut crowd,
            |bodies, crowd, targets| {
                Ok(match only {
                    Some(agent) => bodies.sense_agent(crowd, targets, agent, seconds)?,
                    None => bodies.sense(crowd, targets, seconds)?,
                })
            },
            |query| self.answer(query),
        );
        sensed.is_ok()
    }

    /// Runs the standard tasks and moves the nodes. No script runs until [`Self::announce`].
    pub fn act(&self, only: Option<AgentId>, seconds: f64) {
        let acted: Option<Outcome> = self.deciding().map(|mut crowd| {
            body::settle(
                &mut self.bodies.borrow_mut(),
                &mut crowd,
                |bodies, crowd, targets| Ok(bodies.act(crowd, targets)),
                |query| self.answer(query),
            )
        });
        let Some(acted) = acted else { return };
        report::or_blank(acted, || "MobMind".into());
        let mut news = self.news.borrow_mut();
        news.notices.extend(self.bodies.borrow().notices());
        self.each_due(only, |mind| {
            if let Some(animation) = mind.apply_motion(self, seconds as f32) {
                news.animations
                    .push((Rc::downgrade(mind), animation, seconds as f32));
            }
        });
    }

    /// After the step's hooks, so that the animation of a state gives way to that of a `play`.
    pub fn announce(&self) {
        let News {
            animations,
            notices,
        } = self.news.take();
        for (mind, animation, seconds) in animations {
            if let Some(mind) = mind.upgrade().filter(|mind| mind.sits_in(self)) {
                mind.show(animation, seconds);
            }
        }
        for notice in notices {
            if let Some(mind) = self.member(notice.agent) {
                self.as_hook(notice.agent, || mind.tell_of(self, notice));
            }
        }
    }
}
