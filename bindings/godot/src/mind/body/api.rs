//! The body's methods on `MobMind`.

use godot::prelude::*;
use mobmind_body::{Body, BodyError};

use crate::body::{self, Options, Rig};
use crate::mind::api::with;
use crate::mind::settings::Section;
use crate::mind::{Mind, MobMind};
use crate::report::{self, Outcome};
use crate::{entity, runtime};

/// It does nothing on a peer that follows.
fn with_body<T: Default>(
    this: &Gd<MobMind>,
    action: impl FnOnce(&mut Rig, &mut Body) -> Outcome<T>,
) -> T {
    with(this, |mind| {
        let Some(seat) = mind.start()?.filter(|seat| !seat.group.is_following()) else {
            return Ok(T::default());
        };
        mind.refit_if_stale(&seat.group);
        let done = mind.with_parts(&seat.group, action);
        done.ok_or("it has no body: that needs a brain with a sense or a standard task, and a 2D or 3D parent in the tree")?
    })
}

fn checked(outcome: Result<(), BodyError>) -> Outcome {
    Ok(outcome?)
}

#[godot_api(secondary)]
impl MobMind {
    /// Knocks the enemy back with a Vector2 or Vector3 velocity, which adds to its moves and dies
    /// away. Setting a CharacterBody's `velocity` does the same.
    #[func(gd_self)]
    fn push(this: Gd<Self>, velocity: Variant) {
        with_body(&this, |_, body| {
            checked(body.push(body::to_place(&velocity)?))
        });
    }

    /// Lets this enemy hear a noise at a global position. Its brain gets the event `noise`.
    #[func(gd_self)]
    fn hear(this: Gd<Self>, at: Variant) {
        with_body(&this, |_, body| checked(body.hear(body::to_place(&at)?)));
    }

    /// Lets every enemy within a distance of a global position hear a noise there, those of crowds too.
    #[func]
    fn make_noise(at: Variant, within: f32) {
        let made = body::to_place(&at).and_then(|at| {
            for group in runtime::groups() {
                // One that waits in a pool would else act on it when it comes back.
                let listens = |agent| group.member(agent).is_some_and(|it| !it.is_stopped());
                group.bodies.borrow_mut().noise_among(at, within, listens)?;
            }
            crate::crowd::make_noise(at, within)
        });
        report::or_blank(made, || "MobMind".into());
    }

    /// Says that a node has begun to touch the enemy. Connect an Area's `body_entered` to this.
    #[func(gd_self)]
    fn touch(this: Gd<Self>, other: Option<Gd<Node>>) {
        with_body(&this, |_, body| {
            let other = other.as_ref().map(entity::id_of);
            other.inspect(|&other| body::scene::follow(other));
            other.inspect(|&other| body.touch(other));
            Ok(())
        });
    }

    /// The way that the enemy faces: a Vector2 or Vector3 of length 1.
    #[func(gd_self)]
    fn get_facing(this: Gd<Self>) -> Variant {
        with_body(&this, |rig, body| {
            Ok(body::to_variant(
                Vector3::from_array(body.facing()),
                rig.enemy.is_2d(),
            ))
        })
    }

    /// Turns the enemy at once, with its senses and its picture.
    #[func(gd_self)]
    fn set_facing(this: Gd<Self>, way: Variant) {
        with_body(&this, |rig, body| {
            body.set_facing(body::to_place(&way)?)?;
            rig.face(Vector3::from_array(body.facing()));
            Ok(())
        });
    }

    /// Has one of the brain's senses look for another group, for this enemy alone. With `""`, it
    /// looks for the brain's again.
    #[func(gd_self)]
    fn set_sense_group(this: Gd<Self>, sense: String, group: String) {
        with(&this, |mind| {
            let brain = mind.files_brain().ok_or("only a brain file has senses")?;
            let senses: Vec<_> = brain.senses().map(|it| it.name()).collect();
            if !senses.contains(&sense.as_str()) {
                return Err(
                    format!("there is no sense `{sense}`; the brain has {senses:?}").into(),
                );
            }
            mind.set_sense_group(&sense, &group);
            Ok(())
        });
    }
}

impl MobMind {
    pub(in crate::mind) fn set_option(&self, change: impl FnOnce(&mut Options)) {
        self.change(|mind| {
            change(&mut mind.setup.borrow_mut().body);
            mind.refit_soon();
        });
    }

    pub(in crate::mind) fn set_figure(
        &self,
        name: &str,
        value: f32,
        pick: fn(&mut Options) -> &mut f32,
    ) {
        match (0.0..=1e6).contains(&value) {
            true => self.set_option(|body| *pick(body) = value),
            false => report::error(
                "MobMind",
                format!("{name} is from 0 to a million, not {value}"),
            ),
        }
    }
}

impl Mind {
    pub(in crate::mind) fn set_sense_group(&self, sense: &str, group: &str) {
        self.set_setting(
            Section::Senses,
            sense,
            (!group.is_empty()).then(|| group.to_variant()),
        );
        self.refit_soon();
    }
}
