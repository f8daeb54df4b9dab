//! Between Godot's Variants and the library's values.

use godot::global::type_string;
use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use mobmind::{Agent, Brain, Datum, ParamId, Value, ValueInfo, ValueType};

use crate::entity;
use crate::report::Outcome;
use crate::spelling::is_alike;

/// An argument of any type that may be left out, and is then null.
#[derive(Clone, Debug, Default)]
pub struct Optional(pub Variant);

impl GodotConvert for Optional {
    type Via = Variant;

    fn godot_shape() -> GodotShape {
        Variant::godot_shape()
    }
}

impl ToGodot for Optional {
    type Pass = ByValue;

    fn to_godot(&self) -> Variant {
        self.0.clone()
    }
}

impl FromGodot for Optional {
    fn try_from_godot(variant: Variant) -> Result<Self, ConvertError> {
        Ok(Self(variant))
    }
}

#[allow(unsafe_code)]
// SAFETY: the trait guards default arguments, which all calls share. This type's is always null.
unsafe impl GodotImmutable for Optional {
    fn into_runtime_immutable(self) -> Self {
        Self::default()
    }
}

pub fn type_name(variant: &Variant) -> GString {
    type_string(variant.get_type().ord.into())
}

pub fn to_text(variant: &Variant) -> Option<String> {
    let is_text = matches!(
        variant.get_type(),
        VariantType::STRING | VariantType::STRING_NAME | VariantType::NODE_PATH
    );
    is_text.then(|| variant.to_string())
}

/// The value, if its type alone says that it fits. Each input of each enemy comes this way.
#[inline]
pub fn to_plain_value(kind: ValueType, variant: &Variant) -> Option<Value> {
    match (kind, variant.get_type()) {
        (ValueType::Number, VariantType::FLOAT) => Some(Value::Number(variant.to::<f64>() as f32)),
        (ValueType::Number, VariantType::INT) => Some(Value::Number(variant.to::<i64>() as f32)),
        (ValueType::Flag, VariantType::BOOL) => Some(Value::Flag(variant.to())),
        _ => None,
    }
}

/// What a variable, a param or a field would hold. An error names it.
pub fn to_value_for<Id: Copy>(info: ValueInfo<'_, Id>, variant: &Variant) -> Outcome<Value> {
    use VariantType as Type;
    let kind = info.value_type();
    if let Some(value) = to_plain_value(kind, variant) {
        return Ok(value);
    }
    let value = match (kind, variant.get_type()) {
        (ValueType::Int, Type::INT) => Some(Value::Int(variant.to())),
        (ValueType::Int, Type::FLOAT) => Some(match variant.to::<f64>() {
            // Rounding to 32 bits first could carry it over a whole number, or into the range.
            number if number.is_finite() => Value::Int(number as i64),
            number => Value::Number(number as f32),
        }),
        (ValueType::Choice, Type::INT | Type::STRING | Type::STRING_NAME) => {
            Some(to_choice(info, variant)?)
        }
        (ValueType::Entity | ValueType::Point, Type::NIL) => Some(Value::None),
        (ValueType::Entity, Type::OBJECT) => Some(to_entity(variant)),
        (ValueType::Point, _) => to_point(variant).map(|it| Value::Point(it.to_array())),
        _ => None,
    };
    let wrong = || {
        let wanted = match kind {
            ValueType::Flag => "a bool",
            ValueType::Choice => "a name or an enum's value",
            ValueType::Entity => "a node or null",
            ValueType::Point => "a Vector2, a Vector3 or null",
            _ => "a number",
        };
        format!(
            "`{}` needs {wanted}, but got {}",
            info.name(),
            type_name(variant)
        )
    };
    Ok(info.accept(value.ok_or_else(wrong)?)?)
}

/// For a variable that no brain has declared yet.
pub fn to_untyped_value(name: &str, variant: &Variant) -> Outcome<Value> {
    Ok(match variant.get_type() {
        VariantType::FLOAT => Value::Number(variant.to::<f64>() as f32),
        VariantType::INT => Value::Int(variant.to()),
        VariantType::BOOL => Value::Flag(variant.to()),
        VariantType::STRING | VariantType::STRING_NAME => Value::choice(&variant.to_string()),
        VariantType::NIL | VariantType::OBJECT => to_entity(variant),
        _ => {
            let wrong = || format!("`{name}` cannot hold {}", type_name(variant));
            Value::Point(to_point(variant).ok_or_else(wrong)?.to_array())
        }
    })
}

fn to_entity(variant: &Variant) -> Value {
    let object = variant.try_to::<Gd<Object>>();
    object.map_or(Value::None, |it| Value::Entity(entity::id_of(&it)))
}

pub fn to_point(variant: &Variant) -> Option<Vector3> {
    let lift = |flat: Vector2| Vector3::new(flat.x, flat.y, 0.0);
    match variant.get_type() {
        VariantType::VECTOR2 => Some(lift(variant.to())),
        VariantType::VECTOR2I => Some(lift(variant.to::<Vector2i>().to_vector2())),
        VariantType::VECTOR3 => Some(variant.to()),
        VariantType::VECTOR3I => Some(variant.to::<Vector3i>().to_vector3()),
        _ => None,
    }
}

/// By the type, since godot-rust turns any Variant into any packed array.
pub fn to_points(variant: &Variant) -> Option<Vec<Vector3>> {
    let lift = |flat: &Vector2| Vector3::new(flat.x, flat.y, 0.0);
    match variant.get_type() {
        VariantType::PACKED_VECTOR2_ARRAY => Some(
            variant
                .to::<PackedVector2Array>()
                .as_slice()
                .iter()
                .map(lift)
                .collect(),
        ),
        VariantType::PACKED_VECTOR3_ARRAY => Some(variant.to::<PackedVector3Array>().to_vec()),
        _ => None,
    }
}

/// By its name, as the brain or an enum spells it, or by its place.
fn to_choice<Id: Copy>(info: ValueInfo<'_, Id>, variant: &Variant) -> Outcome<Value> {
    let choices = || info.choices().iter();
    let found = match to_text(variant) {
        Some(name) => choices()
            .find(|it| it.as_str() == name)
            .or_else(|| choices().find(|it| is_alike(it.as_str(), &name))),
        None => variant
            .try_to::<u32>()
            .ok()
            .and_then(|at| choices().nth(at as usize)),
    };
    let unknown = || {
        format!(
            "`{}` is one of {:?}, not `{variant}`",
            info.name(),
            info.choices()
        )
    };
    Ok(Value::Choice(*found.ok_or_else(unknown)?))
}

/// A choice as a value of an enum that lists the same names in the same order.
pub fn place_of_choice<Id: Copy>(info: ValueInfo<'_, Id>, value: Value) -> Outcome<i64> {
    let place = info
        .choices()
        .iter()
        .position(|&it| Value::Choice(it) == value);
    Ok(place.ok_or_else(|| format!("`{}` is not a `one_of`", info.name()))? as i64)
}

/// The same for an agent's variable or param.
pub fn choice_index(agent: Agent<'_>, name: &str) -> Outcome<i64> {
    match agent.brain().param_info(name) {
        Ok(info) => place_of_choice(info, agent.param(name)?),
        Err(_) => place_of_choice(agent.brain().var_info(name)?, agent.get(name)?),
    }
}

/// A param of `brain`, and a value for it.
pub fn to_param(brain: &Brain, name: &str, variant: &Variant) -> Outcome<(ParamId, Value)> {
    let info = brain.param_info(name)?;
    Ok((info.id(), to_value_for(info, variant)?))
}

/// A freed entity is null, and a point a Vector3.
pub fn from_value(value: Value) -> Variant {
    match value {
        Value::Number(number) => number.to_variant(),
        Value::Flag(flag) => flag.to_variant(),
        Value::Int(int) => int.to_variant(),
        Value::Choice(text) | Value::Text(text) => text.as_str().to_variant(),
        Value::Entity(id) => entity::object(id).to_variant(),
        Value::Point(point) => Vector3::from_array(point).to_variant(),
        _ => Variant::nil(),
    }
}

pub fn from_value_in(value: Value, is_2d: bool) -> Variant {
    match value {
        Value::Point([x, y, _]) if is_2d => Vector2::new(x, y).to_variant(),
        _ => from_value(value),
    }
}

/// The indices by which a chart knows the steps that an agent waits in.
pub fn from_current_steps(agent: Agent<'_>) -> PackedInt32Array {
    agent
        .current_steps()
        .map(|step| step.index() as i32)
        .collect()
}

pub fn from_datum(datum: &Datum) -> Variant {
    match datum {
        Datum::Number(number) => number.to_variant(),
        Datum::Flag(flag) => flag.to_variant(),
        other => other.to_string().to_variant(),
    }
}

pub fn from_texts<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> PackedStringArray {
    texts
        .into_iter()
        .map(|text| GString::from(text.as_ref()))
        .collect()
}

/// A seed below zero asks for one from Godot's dice, so that `seed()` makes a game repeat.
pub fn to_seed(seed: i64) -> u64 {
    u64::try_from(seed).unwrap_or_else(|_| godot::global::randi() as u64)
}

/// An event's payload from nothing, one value, an Array in order, or a Dictionary by field.
pub fn to_payload(brain: &Brain, event: &str, args: &Variant) -> Outcome<Vec<Value>> {
    if args.is_nil() {
        return Ok(Vec::new());
    }
    let info = brain.events().nth(brain.event(event)?.index());
    let fields: Vec<_> = info.ok_or("no such event")?.field_infos().collect();
    let items: Vec<_> = match args.get_type() {
        VariantType::DICTIONARY => return by_field(event, &fields, &args.try_to()?),
        VariantType::ARRAY => args.try_to::<AnyArray>()?.iter_shared().collect(),
        _ => vec![args.clone()],
    };
    // The library says what is wrong with more values than there are fields.
    let convert = |(at, item)| {
        fields
            .get(at)
            .map_or(Ok(Value::None), |&it| to_value_for(it, item))
    };
    items.iter().enumerate().map(convert).collect()
}

fn by_field(
    event: &str,
    fields: &[ValueInfo<'_, usize>],
    given: &AnyDictionary,
) -> Outcome<Vec<Value>> {
    let mut values: Vec<_> = fields.iter().map(|field| field.start()).collect();
    for (key, value) in given.iter_shared() {
        let key = key.to_string();
        let Some(&field) = fields.iter().find(|field| field.name() == key) else {
            let names: Vec<_> = fields.iter().map(|field| field.name()).collect();
            return Err(format!("`{event}` has no field `{key}`; it has {names:?}").into());
        };
        values[field.id()] = to_value_for(field, &value)?;
    }
    Ok(values)
}
