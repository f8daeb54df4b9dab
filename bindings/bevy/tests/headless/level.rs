//! A game at 100 steps a second, with boxes in place of a physics crate.

use std::sync::{Mutex, Once};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_mobmind::*;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use glam::Vec3;

use crate::game::Game;

pub const STEP: f32 = 0.01;

/// A box that stops rays, by half its size. One that is in no group stops bodies too.
#[derive(Component)]
pub struct Solid(pub Vec3);

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, within: f32) {
    assert!(
        (actual - expected).abs() <= within,
        "{actual} is not {expected}"
    );
}

/// How far along a line it meets a box, from 0 to 1.
fn entry(from: Vec3, to: Vec3, centre: Vec3, half: Vec3) -> Option<f32> {
    let [low, high] = [centre - half, centre + half].map(|side| (side - from) / (to - from));
    let first = low.min(high).max_element().max(0.0);
    (first < low.max(high).min_element().min(1.0)).then_some(first)
}

fn cast_rays(mut queries: ResMut<BodyQueries>, solids: Query<(Entity, &Transform, &Solid)>) {
    for ray in queries.iter_mut().filter(|query| query.is_ray()) {
        let hits = solids.iter().filter_map(|(entity, place, solid)| {
            Some((
                entity,
                entry(ray.from(), ray.to(), place.translation, solid.0)?,
            ))
        });
        let first = hits.min_by(|one, other| one.1.total_cmp(&other.1));
        ray.hit(first.map(|it| it.0));
    }
}

type Walls<'w, 's> =
    Query<'w, 's, (&'static Transform, &'static Solid), (Without<Controller>, Without<Groups>)>;

/// Every controller is 20 wide and high.
fn slide(
    mut movers: Query<(&mut Transform, &Motion, &mut Controller)>,
    walls: Walls,
    time: Res<Time>,
) {
    for (mut place, motion, mut controller) in &mut movers {
        for axis in [Vec3::X, Vec3::Z, Vec3::Y] {
            let (from, way) = (
                place.translation,
                motion.velocity * axis * time.delta_secs(),
            );
            let hits = walls.iter().filter_map(|(wall, solid)| {
                entry(from, from + way, wall.translation, solid.0 + 10.0)
            });
            let share = hits.min_by(f32::total_cmp);
            place.translation +=
                way * share.map_or(1.0, |share| (share - 1e-3 / way.length()).max(0.0));
            controller.on_floor = share.is_some() && way.y < 0.0;
        }
    }
}

static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        WARNINGS.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

/// Of all tests, since they share the logger.
pub fn warnings_with(word: &str) -> Vec<String> {
    let all = WARNINGS.lock().unwrap();
    all.iter().filter(|it| it.contains(word)).cloned().collect()
}

impl Game {
    pub fn without_physics() -> Self {
        static LOGGER: Once = Once::new();
        LOGGER.call_once(|| log::set_logger(&Logger).unwrap());
        log::set_max_level(log::LevelFilter::Warn);
        let mut game = Self::new();
        game.app.insert_resource(Time::<Fixed>::from_hz(100.0));
        game
    }

    pub fn level() -> Self {
        let mut game = Self::without_physics();
        game.app
            .add_systems(AnswerQueries, cast_rays)
            .add_systems(FixedUpdate, slide.after(MobmindSystems::Step));
        game
    }

    pub fn add(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn enemy(&mut self, brain: &str, parts: impl Bundle) -> Entity {
        let mind = Mind::new(self.brain(brain));
        self.add((mind, parts))
    }

    pub fn player(&mut self, x: f32, y: f32) -> Entity {
        self.add((Groups::new(["player"]), Solid(Vec3::splat(10.0)), at(x, y)))
    }

    pub fn wall(&mut self, centre: Transform, half_width: f32, half_height: f32) -> Entity {
        self.add((centre, Solid(Vec3::new(half_width, half_height, 1000.0))))
    }

    pub fn put(&mut self, entity: Entity, parts: impl Bundle) {
        self.app.world_mut().entity_mut(entity).insert(parts);
    }

    pub fn transform(&self, entity: Entity) -> Transform {
        *self.app.world().get(entity).unwrap()
    }

    pub fn position(&self, entity: Entity) -> Vec3 {
        self.transform(entity).translation
    }

    pub fn motion(&self, entity: Entity) -> Motion {
        *self.app.world().get(entity).unwrap()
    }

    /// Takes a step, and gives the velocity at which the entity's `Transform` moved in it.
    pub fn velocity(&mut self, entity: Entity) -> Vec3 {
        let before = self.position(entity);
        self.step(1);
        (self.position(entity) - before) / STEP
    }

    /// Steps until the entity enters a state, and gives the seconds that that took.
    #[track_caller]
    pub fn until(&mut self, entity: Entity, state: &str) -> f32 {
        let line = (entity, format!("enter {state}"));
        let steps = (1..2000).find(|_| self.step_all(1).contains(&line));
        steps.expect("it should get there") as f32 * STEP
    }
}
