//! Copying components into variables.

use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use mobmind::{Value, VarType};

use crate::values::map_entity;
use crate::{BrainValue, Crowds, Member};

/// A system that writes one variable from one component.
pub(crate) fn feed<C: Component, T: VarType + 'static>(
    name: String,
    read: impl Fn(&C) -> T + Send + Sync + 'static,
) -> impl FnMut(ResMut<Crowds>, Query<(&Member, &C)>) {
    let mut warned = false;
    move |mut crowds, sources| {
        let mut refusal = None;
        let mut columns: Vec<Option<&mut [T]>> = Vec::with_capacity(crowds.troops.len());
        for troop in &mut crowds.troops {
            columns.push(troop.as_mut().and_then(|troop| {
                let crowd = troop.authority().ok()?;
                let var = crowd.brain().var::<T>(&name);
                let column = var.and_then(|var| crowd.column_mut(var));
                column.map_err(|error| refusal = Some(error)).ok()
            }));
        }

        // One component may feed only some brains, so only an input that reaches none is odd.
        if columns.iter().all(Option::is_none) {
            if let Some(error) = refusal.filter(|_| !warned && !sources.is_empty()) {
                log::warn!("the input `{name}` reaches no brain: {error}");
                warned = true;
            }
            return;
        }
        sources.iter().for_each(|(member, source)| {
            if let Some(Some(column)) = columns.get_mut(member.troop)
                && let Some(cell) = column.get_mut(member.agent.row())
            {
                *cell = read(source);
            }
        });
    }
}

/// Like [`feed`], for a type that has no column to lend, or for a reading: that stays unknown while its
/// variable is none, as after a despawn that the component does not show yet.
pub(crate) fn feed_each<C: Component, T: BrainValue>(
    name: String,
    read: impl Fn(&C) -> T + Send + Sync + 'static,
) -> impl FnMut(ResMut<Crowds>, Query<(&Member, &C)>, &Entities) {
    let mut warned = false;
    move |crowds, sources, entities| {
        let crowds = crowds.into_inner();
        let mut refusal = None;
        let mut targets = Vec::with_capacity(crowds.troops.len());
        for troop in &mut crowds.troops {
            targets.push(troop.as_mut().and_then(|troop| {
                let crowd = troop.authority().ok()?;
                let var = crowd.brain().var_id(&name);
                let var = var.map_err(|error| refusal = Some(error)).ok()?;
                let owner = name
                    .rsplit_once('.')
                    .and_then(|(owner, _)| crowd.brain().var_id(owner).ok());
                Some((var, owner, crowd))
            }));
        }
        if sources.is_empty() || targets.iter().any(Option::is_some) {
            refusal = None;
        }
        for (member, source) in &sources {
            if let Some(Some((var, owner, crowd))) = targets.get_mut(member.troop)
                && crowd.contains(member.agent)
                && owner.is_none_or(|owner| crowd.get(member.agent, owner) != Ok(Value::None))
            {
                let living = |entity| entities.contains(entity).then_some(entity);
                let value = crowds
                    .given
                    .note(map_entity(read(source).to_value(), living));
                refusal = crowd.set(member.agent, *var, value).err().or(refusal);
            }
        }
        if let Some(error) = refusal.filter(|_| !warned) {
            log::warn!("the input `{name}` is refused: {error}");
            warned = true;
        }
    }
}
