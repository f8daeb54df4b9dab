//! Bevy's types as a brain's values.

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3};
use mobmind::Value;

/// A type that a variable, a param or a field can hold.
///
/// An [`Entity`] is an entity, a `Vec2` or a `Vec3` is a point, and an `Option` of one may be
/// `none`. [`choices!`](crate::choices) makes an enum a choice.
pub trait BrainValue: Sized {
    /// As a value.
    fn to_value(self) -> Value;

    /// The reverse, unless the value is of another type.
    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! brain_values {
    ($($type:ty: $to:expr, $from:expr;)*) => {$(
        impl BrainValue for $type {
            fn to_value(self) -> Value {
                ($to)(self)
            }

            fn from_value(value: Value) -> Option<Self> {
                ($from)(value)
            }
        }
    )*};
}

brain_values! {
    Value: std::convert::identity, Some;
    f32: Value::Number, Value::as_number;
    bool: Value::Flag, Value::as_flag;
    u8: from_int, to_int;
    u16: from_int, to_int;
    u32: from_int, to_int;
    i32: from_int, to_int;
    i64: from_int, to_int;
    &'static str: Value::text, Value::as_str;
    Entity: |entity: Entity| Value::Entity(entity.to_bits()),
        |value: Value| Entity::try_from_bits(value.as_entity()?);
    Vec3: |point: Vec3| Value::Point(point.into()), |value: Value| value.as_point().map(Vec3::from);
    Vec2: |point: Vec2| point.extend(0.0).to_value(),
        |value| Vec3::from_value(value).map(Vec3::truncate);
}

fn from_int(int: impl Into<i64>) -> Value {
    Value::Int(int.into())
}

fn to_int<T: TryFrom<i64>>(value: Value) -> Option<T> {
    match value {
        Value::Int(int) => int.try_into().ok(),
        _ => None,
    }
}

impl<T: BrainValue> BrainValue for Option<T> {
    fn to_value(self) -> Value {
        self.map_or(Value::None, T::to_value)
    }

    fn from_value(value: Value) -> Option<Self> {
        match value {
            Value::None => Some(None),
            _ => T::from_value(value).map(Some),
        }
    }
}

/// Makes an enum stand for a `one_of`, by implementing [`BrainValue`] for it.
///
/// ```
/// enum Weapon { Sword, LongBow }
///
/// bevy_mobmind::choices!(Weapon { Sword = "sword", LongBow = "long_bow" });
/// ```
#[macro_export]
macro_rules! choices {
    ($type:ty { $($variant:ident = $name:literal),+ $(,)? }) => {
        impl $crate::BrainValue for $type {
            fn to_value(self) -> $crate::mobmind::Value {
                $crate::mobmind::Value::choice(match self {
                    $(Self::$variant => $name,)+
                })
            }

            fn from_value(value: $crate::mobmind::Value) -> ::core::option::Option<Self> {
                match value.as_str()? {
                    $($name => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }
    };
}

/// The value with its entity, if it has one, replaced by what `map` gives.
pub(crate) fn map_entity(value: Value, map: impl FnOnce(Entity) -> Option<Entity>) -> Value {
    match value {
        Value::Entity(_) => Entity::from_value(value).and_then(map).to_value(),
        _ => value,
    }
}
