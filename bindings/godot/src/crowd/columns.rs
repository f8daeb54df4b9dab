//! Whole columns, between packed arrays and a crowd.

use godot::global::type_convert;
use godot::prelude::*;
use mobmind::{Agent, Crowd, ValueType};

use crate::convert::{from_value_in, to_value_for, type_name};
use crate::report::Outcome;

pub fn set(crowd: &mut Crowd, name: &str, values: &Variant) -> Outcome {
    let kind = crowd.brain().var_info(name)?.value_type();
    if values.get_type() == VariantType::ARRAY
        || !matches!(kind, ValueType::Number | ValueType::Flag)
    {
        return set_each(crowd, name, values);
    }
    match values.get_type() {
        VariantType::PACKED_FLOAT32_ARRAY => fill(
            crowd,
            name,
            values.to::<PackedFloat32Array>().as_slice(),
            |x| x,
        ),
        VariantType::PACKED_FLOAT64_ARRAY => fill(
            crowd,
            name,
            values.to::<PackedFloat64Array>().as_slice(),
            |x| x as f32,
        ),
        VariantType::PACKED_INT32_ARRAY => fill(
            crowd,
            name,
            values.to::<PackedInt32Array>().as_slice(),
            |x| x as f32,
        ),
        VariantType::PACKED_INT64_ARRAY => fill(
            crowd,
            name,
            values.to::<PackedInt64Array>().as_slice(),
            |x| x as f32,
        ),
        VariantType::PACKED_BYTE_ARRAY => fill(
            crowd,
            name,
            values.to::<PackedByteArray>().as_slice(),
            |x| x != 0,
        ),
        _ => Err(no_column(values)),
    }
}

fn no_column(values: &Variant) -> Box<dyn std::error::Error> {
    let found = type_name(values);
    format!("a column is an Array or a packed array of its variable's type, but got {found}").into()
}

fn check_length(name: &str, rows: usize, given: usize) -> Outcome {
    match rows == given {
        true => Ok(()),
        false => Err(
            format!("the crowd has {rows} rows, but the column for `{name}` has {given}").into(),
        ),
    }
}

fn set_each(crowd: &mut Crowd, name: &str, values: &Variant) -> Outcome {
    // Godot lists the types of arrays last.
    if values.get_type().ord < VariantType::ARRAY.ord {
        return Err(no_column(values));
    }
    let items: AnyArray = type_convert(values, VariantType::ARRAY.ord.into()).try_to()?;
    check_length(name, crowd.rows(), items.len())?;
    let info = crowd.brain().var_info(name)?;
    let rows = items.iter_shared().enumerate();
    let living = rows.filter_map(|(row, item)| Some((crowd.agent_at(row)?, item)));
    let checked = living.map(|(agent, item)| Ok((agent, to_value_for(info, &item)?)));
    let (var, checked): (_, Outcome<Vec<_>>) = (info.id(), checked.collect());
    for (agent, value) in checked? {
        crowd.set(agent, var, value)?;
    }
    Ok(())
}

fn fill<S: Copy, T: mobmind::VarType>(
    crowd: &mut Crowd,
    name: &str,
    values: &[S],
    convert: impl Fn(S) -> T,
) -> Outcome {
    let column = crowd.column_mut(crowd.brain().var::<T>(name)?)?;
    check_length(name, column.len(), values.len())?;
    column
        .iter_mut()
        .zip(values)
        .for_each(|(slot, &value)| *slot = convert(value));
    Ok(())
}

pub fn get(crowd: &Crowd, name: &str, is_2d: bool) -> Outcome<Variant> {
    let info = crowd.brain().var_info(name)?;
    let values = || {
        per_row(crowd, info.start(), |it| {
            it.get(info.id()).unwrap_or(info.start())
        })
        .into_iter()
    };
    match info.value_type() {
        ValueType::Number | ValueType::Flag => {}
        ValueType::Int => {
            let ints = values().map(|it| it.as_number().unwrap_or(0.0) as i32);
            return Ok(ints.collect::<PackedInt32Array>().to_variant());
        }
        _ => {
            return Ok(values()
                .map(|it| from_value_in(it, is_2d))
                .collect::<VarArray>()
                .to_variant());
        }
    }
    if let Ok(flag) = crowd.brain().var::<bool>(name) {
        let bytes: Vec<u8> = crowd
            .column(flag)?
            .iter()
            .map(|&flag| flag.into())
            .collect();
        return Ok(PackedByteArray::from(bytes).to_variant());
    }
    Ok(PackedFloat32Array::from(crowd.column(crowd.brain().var::<f32>(name)?)?).to_variant())
}

/// Something about each row's agent, or `vacant` for a row without one.
pub fn per_row<T: Copy>(crowd: &Crowd, vacant: T, read: impl Fn(Agent<'_>) -> T) -> Vec<T> {
    let agent = |row| crowd.agent(crowd.agent_at(row)?).ok();
    (0..crowd.rows())
        .map(|row| agent(row).map_or(vacant, &read))
        .collect()
}
