//! A variable of every agent, in one call.

use std::ffi::c_char;

use mobmind::{Crowd, VarType};

use crate::crowd::{MobmindCrowd, decide, read};
use crate::pointer::{Buffer, Fields, slice, text};
use crate::status::{MobmindStatus, Outcome};

/// The column, if the caller's `count` values cover it.
fn column<'a, T: VarType>(
    crowd: &'a mut Crowd,
    variable: &str,
    count: usize,
) -> Outcome<&'a mut [T]> {
    let (variable, rows) = (crowd.brain().var::<T>(variable)?, crowd.rows());
    if count < rows {
        return Err(MobmindStatus::ShortBuffer.because(format_args!(
            "the crowd has {rows} rows, and only {count} values were given"
        )));
    }
    Ok(crowd.column_mut(variable)?)
}

/// Writes a number variable of every agent, indexed by `mobmind_agent_row`. Values past the last
/// row, and those for rows without an agent, are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_set_numbers(
    crowd: *mut MobmindCrowd,
    variable: *const c_char,
    values: *const f32,
    count: usize,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        let values = slice(values, count, "values")?;
        let column = column::<f32>(crowd, text(variable, "variable")?, count)?;
        column.copy_from_slice(&values[..column.len()]);
        Ok(())
    })
}

/// Like `mobmind_crowd_set_numbers`, for a flag: any byte but 0 is true.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_set_flags(
    crowd: *mut MobmindCrowd,
    variable: *const c_char,
    values: *const u8,
    count: usize,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        let values = slice(values, count, "values")?;
        let column = column::<bool>(crowd, text(variable, "variable")?, count)?;
        for (flag, &byte) in column.iter_mut().zip(values) {
            *flag = byte != 0;
        }
        Ok(())
    })
}

/// Like `mobmind_crowd_set_numbers`, from one field of an array of `count` structs. `first` is that
/// field in the first struct, and `stride` is a struct's size in bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_gather_numbers(
    crowd: *mut MobmindCrowd,
    variable: *const c_char,
    first: *const f32,
    stride: usize,
    count: usize,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        let fields = Fields::new(first, stride, count)?;
        let column = column::<f32>(crowd, text(variable, "variable")?, count)?;
        fields.gather(column, |number| number);
        Ok(())
    })
}

/// Like `mobmind_crowd_gather_numbers`, for a flag: any byte but 0 is true.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_gather_flags(
    crowd: *mut MobmindCrowd,
    variable: *const c_char,
    first: *const u8,
    stride: usize,
    count: usize,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        let fields = Fields::new(first, stride, count)?;
        let column = column::<bool>(crowd, text(variable, "variable")?, count)?;
        fields.gather(column, |byte| byte != 0);
        Ok(())
    })
}

/// Reads a number variable of every row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_get_numbers(
    crowd: *const MobmindCrowd,
    variable: *const c_char,
    buffer: *mut f32,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    read(crowd, |crowd, _| {
        let variable = crowd.brain().var::<f32>(text(variable, "variable")?)?;
        Buffer::new(buffer, capacity, count)?.copy(crowd.column(variable)?)
    })
}

/// Reads a flag variable of every row, as 0 or 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_get_flags(
    crowd: *const MobmindCrowd,
    variable: *const c_char,
    buffer: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    read(crowd, |crowd, _| {
        let variable = crowd.brain().var::<bool>(text(variable, "variable")?)?;
        let flags = crowd.column(variable)?.iter().map(|&flag| u8::from(flag));
        Buffer::new(buffer, capacity, count)?.fill(flags)
    })
}
