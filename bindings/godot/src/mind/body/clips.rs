//! Showing what `play` has started.

use mobmind::{Symbol, TaskId, Ticket, Value};
use mobmind_body::Animation;

use crate::group::Group;
use crate::mind::Mind;

pub struct Clip {
    name: String,
    speed: f32,
    /// The seconds that are left of one that does not loop.
    left: Option<f32>,
    /// On a follower, the task that it belongs to.
    ticket: Option<Ticket>,
}

impl Mind {
    pub(in crate::mind) fn forget_clip(&self) {
        self.body.is_playing.set(false);
        self.body.clip.take();
    }

    pub fn show(&self, animation: Option<Animation>, seconds: f32) {
        let Some(Animation {
            name,
            starts,
            position,
            speed,
            blend,
            ..
        }) = animation
        else {
            return self.end_clip();
        };
        if starts {
            self.start_clip(name, (position, speed, blend), None);
        }
        let changed = self.body.clip.borrow_mut().as_mut().and_then(|clip| {
            clip.left = clip.left.map(|left| left - speed * seconds);
            (std::mem::replace(&mut clip.speed, speed) != speed).then(|| clip.name.clone())
        });
        if let Some((name, mut animator)) = changed.and_then(|name| Some((name, self.animator()?)))
            && animator.current() == name
        {
            animator.play(&name, speed, 0.0);
        }
    }

    fn start_clip(
        &self,
        name: Symbol,
        (position, speed, blend): (f32, f32, f32),
        ticket: Option<Ticket>,
    ) {
        let Some(mut animator) = self.animator() else {
            return;
        };
        let Some(name) = animator.find(&[name.as_str()]) else {
            return;
        };
        let left = animator.length(&name).map(|length| length - position);
        let is_current = animator.current() == name;
        self.body.is_playing.set(true);
        self.body.clip.replace(Some(Clip {
            name: name.clone(),
            speed,
            left,
            ticket,
        }));
        animator.play(&name, speed, blend);
        // A loop that is asked for again goes on without a hitch.
        if position > 0.0 || is_current && left.is_some() {
            animator.seek(&name, position);
        }
    }

    /// The state's own animation comes back, if it has one.
    fn end_clip(&self) {
        self.body.is_playing.set(false);
        let (Some(clip), Some(mut animator)) = (self.body.clip.take(), self.animator()) else {
            return;
        };
        if animator.current() != clip.name {
            return;
        }
        if clip.left.is_some_and(|left| left > 0.01) {
            animator.stop();
        }
        if let Some(leaf) = self.peek(|agent| agent.leaf()) {
            self.animate_unless(leaf, &clip.name);
        }
    }

    /// A follower has no body to run the task, and sees only its start and its end.
    pub(in crate::mind) fn follow_play(
        &self,
        group: &Group,
        (task, ticket): (TaskId, Ticket),
        args: &[Value],
    ) {
        let brain = group.crowd().brain().clone();
        let Some(info) = brain.task_info(task).ok().filter(|it| it.name() == "play") else {
            return;
        };
        let arg = |name| {
            args.get(info.fields().position(|field| field.0 == name)?)
                .copied()
        };
        let number = |name| arg(name)?.as_number().filter(|&it| it >= 0.0);
        let is_known = self
            .body
            .clip
            .borrow()
            .as_ref()
            .is_some_and(|it| it.ticket == Some(ticket));
        if let (Some(Value::Text(name)), false) = (arg("animation"), is_known) {
            let age =
                self.peek(|agent| Some(agent.tasks().find(|it| it.ticket() == ticket)?.age()));
            let (speed, blend) = (
                number("speed").unwrap_or(1.0),
                number("blend").unwrap_or(0.0),
            );
            let position = age.flatten().unwrap_or(0.0) as f32 * speed;
            self.start_clip(
                name,
                (position, speed * self.time_scale() as f32, blend),
                Some(ticket),
            );
            if arg("wait") == Some(Value::Flag(false)) {
                self.body
                    .clip
                    .borrow_mut()
                    .iter_mut()
                    .for_each(|clip| clip.left = None);
            }
        }
    }

    /// On a follower: ends a clip that was waited for, once its task is over.
    pub(in crate::mind) fn review_play(&self, cancelled: Option<Ticket>) {
        let waited = self
            .body
            .clip
            .borrow()
            .as_ref()
            .and_then(|it| it.left.and(it.ticket));
        let Some(ticket) = waited else { return };
        if cancelled == Some(ticket) {
            self.end_clip();
        } else if cancelled.is_none()
            && self.peek(|agent| agent.tasks().all(|it| it.ticket() != ticket)) != Some(false)
        {
            self.body
                .clip
                .borrow_mut()
                .iter_mut()
                .for_each(|clip| clip.left = None);
            self.end_clip();
        }
    }
}
