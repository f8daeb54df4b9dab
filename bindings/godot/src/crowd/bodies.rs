//! Whole enemies in a `MobCrowd`.

use godot::prelude::*;
use mobmind_body::{Body, Settings, Space, Swarm};

use super::flock::{Flock, Surroundings};
use super::{MobCrowd, id, spawn};
use crate::body::{self, Rays, Size, Spatial};
use crate::names;
use crate::report::Outcome;

const NO_BODY: &str = "this agent has no body; add it with spawn_at()";

#[godot_api(secondary)]
impl MobCrowd {
    /// Adds an agent with a body at a global position, and returns its id. `step` then senses and
    /// moves for it. A Vector2 makes the crowd top-down 2D; with a Vector3, it walks at that height.
    #[func]
    fn spawn_at(&mut self, position: Variant, #[opt(default = -1)] random_seed: i64) -> i64 {
        let is_2d = matches!(
            position.get_type(),
            VariantType::VECTOR2 | VariantType::VECTOR2I
        );
        let or = |own: f32, other: f32| if own == 0.0 { other } else { own };
        let space = if is_2d {
            Space::TopDown
        } else {
            Space::Walking3d
        };
        let size = Size::usual(is_2d);
        let mut settings = Settings::new(space, or(self.body_radius, size.radius));
        (settings.feet, settings.eyes, settings.gravity) = (size.feet, size.middle, 0.0);
        settings.speed = or(self.body_speed, settings.speed);
        let mut around = self.surroundings();
        let agent = self.with(|horde| {
            let (at, crowd) = (body::to_place(&position)?, &mut horde.crowd);
            let flock = match &mut horde.flock {
                Some(flock) => flock,
                vacant => vacant.insert(Flock::new(crowd.brain())?),
            };
            let (body, options) = flock.newborn(crowd, settings, at, &mut around)?;
            let agent = spawn(crowd, options, random_seed)?;
            flock.bodies.borrow_mut().insert(crowd, id(agent), body)?;
            Ok(agent)
        });
        if agent != 0 {
            self.is_2d = is_2d;
        }
        agent
    }

    /// The global position of an agent's body.
    #[func]
    fn get_position(&mut self, agent: i64) -> Variant {
        let is_2d = self.is_2d;
        self.with_swarm(agent, |bodies| {
            let (position, _) = bodies.pose(id(agent)).ok_or(NO_BODY)?;
            Ok(body::to_variant(Vector3::from_array(position), is_2d))
        })
    }

    /// Puts an agent's body somewhere else.
    #[func]
    fn set_position(&mut self, agent: i64, position: Variant) {
        self.with_body(agent, |body| {
            Ok(body.set_position(body::to_place(&position)?)?)
        });
    }

    /// Each row's position, as a PackedVector2Array or a PackedVector3Array. Zero for a row without a body.
    #[func]
    fn get_position_column(&mut self) -> Variant {
        let mut places = vec![Vector3::ZERO; self.rows()];
        self.read_swarm(|swarm| {
            swarm.for_each_pose(|row, at, _| places[row] = Vector3::from_array(at))
        });
        let places = places.into_iter();
        match self.is_2d {
            true => places
                .map(|it| Vector2::new(it.x, it.y))
                .collect::<PackedVector2Array>()
                .to_variant(),
            false => places.collect::<PackedVector3Array>().to_variant(),
        }
    }

    /// Knocks an agent's body back, as `MobMind.push` does.
    #[func]
    fn push(&mut self, agent: i64, velocity: Variant) {
        self.with_body(agent, |body| Ok(body.push(body::to_place(&velocity)?)?));
    }

    /// Gives an agent's body a ring of global positions, for `patrol` and `next_waypoint`.
    #[func]
    fn set_waypoints(&mut self, agent: i64, waypoints: AnyArray) {
        self.with_body(agent, |body| {
            let points: Outcome<Vec<_>> = waypoints
                .iter_shared()
                .map(|it| body::to_place(&it))
                .collect();
            Ok(body.set_waypoints(&points?)?)
        });
    }

    /// Has its bodies cast real rays on these layers, in the world of a 2D or 3D node, for `sight`,
    /// `walk` and the like. With `null`, the world is empty again.
    #[func]
    fn cast_rays_in(&mut self, world: Option<Gd<Node>>, #[opt(default = 1)] mask: u32) {
        (self.ray_world, self.ray_mask) = (world.map(|it| it.instance_id()), mask);
    }

    /// Gives a MultiMesh an instance for each row, at the body's position and turned to its facing.
    /// Those of rows without a body have no size. Colors and custom data stay as they are.
    #[func]
    fn fill_multimesh(&mut self, multimesh: Option<Gd<Resource>>) {
        let mesh = self.with(|_| {
            let mesh = multimesh.filter(|it| it.is_class("MultiMesh"));
            Ok(Some(mesh.ok_or("fill_multimesh() takes a MultiMesh")?))
        });
        if let Some(mut mesh) = mesh {
            self.fill(&mut mesh);
        }
    }
}

impl MobCrowd {
    pub(super) fn surroundings(&self) -> Surroundings {
        let world = self
            .ray_world
            .and_then(|id| Gd::try_from_instance_id(id).ok());
        let world = world.and_then(Spatial::of).filter(Spatial::is_present);
        let up = if self.is_2d {
            Vector3::ZERO
        } else {
            Vector3::UP
        };
        Surroundings {
            rays: world.and_then(|world| Rays::new(&world, None, self.ray_mask, up)),
            animations: self.animation_lengths.clone(),
        }
    }

    fn with_swarm<T: Default>(
        &mut self,
        agent: i64,
        action: impl FnOnce(&mut Swarm) -> Outcome<T>,
    ) -> T {
        self.with(|horde| {
            horde.crowd.agent(id(agent))?;
            action(&mut horde.flock.as_ref().ok_or(NO_BODY)?.bodies.borrow_mut())
        })
    }

    fn with_body(&mut self, agent: i64, action: impl FnOnce(&mut Body) -> Outcome) {
        self.with_swarm(agent, |bodies| {
            action(bodies.get_mut(id(agent)).ok_or(NO_BODY)?)
        });
    }

    fn fill(&mut self, mesh: &mut Gd<Resource>) {
        let has = |name| usize::from(mesh.get(&names::get(name)).booleanize());
        let own = if has(|it| &it.transform_format) == 0 {
            8
        } else {
            12
        };
        let (rows, stride) = (
            self.rows(),
            own + 4 * (has(|it| &it.use_colors) + has(|it| &it.use_custom_data)),
        );
        let (count, name) = (
            names::get(|it| &it.instance_count),
            names::get(|it| &it.buffer),
        );
        if mesh.get(&count).try_to::<i64>().ok() != Some(rows as i64) {
            mesh.set(&count, &(rows as i64).to_variant());
        }
        let mut buffer = match stride > own {
            true => mesh.get(&name).try_to().unwrap_or_default(),
            false => std::mem::take(&mut self.transforms),
        };
        buffer.resize(rows * stride);
        let cells = buffer.as_mut_slice();
        if self.read_swarm(Swarm::count) != Some(rows) {
            (cells.chunks_exact_mut(stride)).for_each(|cells| cells[..own].fill(0.0));
        }
        self.read_swarm(|swarm| match own {
            8 => write_transforms(swarm, cells, stride, |[x, y, _], [cos, sin, _]| {
                [cos, 0.0 - sin, 0.0, x, sin, cos, 0.0, y]
            }),
            _ => write_transforms(swarm, cells, stride, |[x, y, z], way| {
                let [sin, _, cos] = way.map(|part| 0.0 - part);
                [cos, 0.0, sin, x, 0.0, 1.0, 0.0, y, 0.0 - sin, 0.0, cos, z]
            }),
        });
        if rows > 0 {
            mesh.set(&name, &buffer.to_variant());
        }
        if stride == own {
            self.transforms = buffer;
        }
    }

    fn read_swarm<T>(&self, read: impl FnOnce(&Swarm) -> T) -> Option<T> {
        Some(read(&self.horde.as_ref()?.flock.as_ref()?.bodies.borrow()))
    }
}

/// `transform` is given each body's position and facing.
#[inline(never)]
fn write_transforms<const N: usize>(
    swarm: &Swarm,
    cells: &mut [f32],
    stride: usize,
    transform: impl Fn([f32; 3], [f32; 3]) -> [f32; N],
) {
    swarm.for_each_pose(move |row, position, facing| {
        if let Some(cells) = cells
            .get_mut(row * stride..)
            .and_then(<[f32]>::first_chunk_mut)
        {
            *cells = transform(position, facing);
        }
    });
}
