//! The entities that bodies can sense and go to.

use mobmind::Symbol;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Vec3;
use crate::error::{BodyError, amount, vector};
use crate::nearest::{self, Member};
use crate::ring::Rings;

/// Where an entity is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// Its position.
    pub position: [f32; 3],
    /// The way that it faces, for `pick_point`. With zero, its front is toward whoever asks.
    pub facing: [f32; 3],
    /// With more than zero, a body that senses its group touches it when their radii overlap.
    pub radius: f32,
    /// How far above its position rays are aimed.
    pub height: f32,
}

impl Target {
    /// One without a facing or a size.
    pub fn at(position: [f32; 3]) -> Self {
        Self {
            position,
            facing: [0.0; 3],
            radius: 0.0,
            height: 0.0,
        }
    }
}

/// All entities that a brain may sense or be handed, by the host's ids, and their groups. One
/// serves all the crowds of a world. It needs no saving: the host fills it from its own state.
#[derive(Clone, Debug, Default)]
pub struct Targets {
    entities: FxHashMap<u64, Target>,
    groups: FxHashMap<Symbol, Group>,
    is_stale: bool,
    pub(crate) rings: Rings,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    pub entities: FxHashSet<u64>,
    pub tree: Vec<Member>,
    pub largest_radius: f32,
}

impl Targets {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an entity, or moves it.
    pub fn place(&mut self, entity: u64, target: Target) -> Result<(), BodyError> {
        vector(target.position, "position")?;
        vector(target.facing, "facing")?;
        amount(target.radius, "radius")?;
        amount(target.height, "height")?;
        self.is_stale |= self.entities.insert(entity, target) != Some(target);
        Ok(())
    }

    /// Where an entity was last placed.
    #[inline]
    pub fn get(&self, entity: u64) -> Option<Target> {
        self.entities.get(&entity).copied()
    }

    /// Says that an entity is gone. It becomes `none` in the variables that hold it.
    pub fn remove(&mut self, entity: u64) {
        self.is_stale |= self.entities.remove(&entity).is_some();
        self.groups
            .values_mut()
            .for_each(|group| _ = group.entities.remove(&entity));
        self.rings.unseat(entity);
    }

    /// Makes a placed entity a member of a group.
    pub fn join(&mut self, entity: u64, group: &str) -> Result<(), BodyError> {
        self.get(entity).ok_or(BodyError::NoTarget(entity))?;
        self.is_stale |= self
            .groups
            .entry(Symbol::new(group))
            .or_default()
            .entities
            .insert(entity);
        Ok(())
    }

    /// Takes an entity out of a group. Senses that look for the group no longer perceive it.
    pub fn leave(&mut self, entity: u64, group: &str) {
        if let Some(group) = self.groups.get_mut(&Symbol::new(group)) {
            self.is_stale |= group.entities.remove(&entity);
        }
    }

    pub(crate) fn position(&self, entity: u64) -> Option<Vec3> {
        self.entities
            .get(&entity)
            .map(|target| target.position.into())
    }

    pub(crate) fn group(&self, group: Symbol) -> Option<&Group> {
        self.groups.get(&group)
    }

    pub(crate) fn refresh(&mut self) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        for group in self.groups.values_mut() {
            group.tree.clear();
            group.largest_radius = 0.0;
            for &entity in &group.entities {
                let target = &self.entities[&entity];
                group.tree.push(Member {
                    entity,
                    position: target.position.into(),
                    axis: 0,
                });
                group.largest_radius = group.largest_radius.max(target.radius);
            }
            nearest::build(&mut group.tree);
        }
    }
}
