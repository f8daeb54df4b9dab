//! The `MobSquads` class.

use godot::init::is_main_thread;
use godot::prelude::*;
use mobmind::{Brain, Squads};

use super::{STATE, enlisted, with};
use crate::convert::{from_value_in, to_untyped_value, to_value_for};
use crate::report::{self, Outcome};
use crate::{entity, envelope, runtime};

/// The tokens and shared variables of all squads. Its methods are static.
///
/// A `MobMind` is in the squad that its `squad` names, and those that name none share the squad
/// `""`. Squads forget their variables once no mind or crowd with a brain that uses them is left, as
/// between two levels.
#[derive(GodotClass)]
#[class(no_init, base = Object)]
pub struct MobSquads;

fn answer<T: Default>(action: impl FnOnce() -> Outcome<T>) -> T {
    let outcome = match is_main_thread() {
        true => action(),
        false => Err("squads live on the main thread; use call_deferred()".into()),
    };
    report::or_blank(outcome, || "MobSquads".into())
}

fn brains() -> Vec<Brain> {
    let of_minds = runtime::groups()
        .into_iter()
        .map(|it| it.crowd().brain().clone());
    let of_hordes = enlisted()
        .into_iter()
        .filter_map(|mut it| Some(it.bind_mut().crowd_mut()?.brain().clone()));
    of_minds.chain(of_hordes).collect()
}

#[godot_api]
impl MobSquads {
    /// A shared variable, or `null` if the squad has not had it yet. A point is a Vector3.
    #[func]
    fn get_var(name: String, #[opt(default = "")] squad: GString) -> Variant {
        answer(|| {
            let value = with(|squads| squads.get(&squad.to_string(), &name));
            Ok(value.map(|it| from_value_in(it, false)).unwrap_or_default())
        })
    }

    /// Stores a shared variable, also before the squad has members. They get it after their next step.
    #[func]
    fn set_var(name: String, value: Variant, #[opt(default = "")] squad: GString) {
        answer(|| {
            let brains = brains();
            let mut infos = brains.iter().flat_map(|brain| brain.var_info(&name));
            let value = match infos.find(|info| info.is_shared()) {
                Some(info) => to_value_for(info, &value)?,
                None => to_untyped_value(&name, &value)?,
            };
            with(|squads| squads.set(&squad.to_string(), &name, value));
            Ok(())
        });
    }

    /// Sets how many of a token a squad has, as for difficulty; with -1, as its brains say. Lowering
    /// it takes none from those who hold them. The setting lasts from level to level.
    #[func]
    fn set_token_count(token: String, count: i64, #[opt(default = "")] squad: GString) {
        answer(|| {
            let wrong = |_| format!("`{token}` cannot have the count {count}");
            let count = (count != -1)
                .then(|| u32::try_from(count).map_err(wrong))
                .transpose()?;
            let key = (squad.to_string(), token);
            STATE.with_borrow_mut(|state| {
                state.squads.set_token_count(&key.0, &key.1, count);
                match count {
                    Some(count) => state.counts.insert(key, count),
                    None => state.counts.remove(&key),
                }
            });
            Ok(())
        });
    }

    /// All squads, as bytes to keep with the saves of their members.
    #[func]
    fn save() -> PackedByteArray {
        answer(|| {
            let root = entity::root().ok_or("there is no scene tree")?;
            Ok(with(|it| {
                envelope::seal(&it.to_bytes().into(), &entity::describe(it, &root))
            }))
        })
    }

    /// Goes on from what `save` returned. A damaged save changes nothing and gives `false`.
    #[func]
    fn restore(saved: PackedByteArray) -> bool {
        answer(|| {
            let (bytes, entities) = envelope::open(&saved)?;
            let mut squads = Squads::from_bytes(bytes.as_slice())
                .map_err(|it| format!("cannot restore: {it}"))?;
            let root = entity::root().ok_or("there is no scene tree")?;
            entity::adopt(&mut squads, &entities, &root, true);
            STATE.with_borrow_mut(|state| state.begin(squads));
            Ok(true)
        })
    }
}
