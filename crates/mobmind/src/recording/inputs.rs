//! What the host wrote to variables, found by comparing a board with a copy of it.
//!
//! An input is a run of one column: the variable, the first row, a count, and the values.

use std::ops::Range;

use super::call::INPUT;
use crate::agent::Blackboard;
use crate::brain::VarSlot;
use crate::store::Store;
use crate::value::{Bits, Value};
use crate::wire::{Decoded, Put, Reader, require};

/// Writes where `board` differs from `known` in these rows.
pub(crate) fn write(known: &Blackboard, board: &Blackboard, rows: Range<usize>, out: &mut Vec<u8>) {
    for (var, slot) in board.brain.layout().vars.iter().enumerate() {
        let boards = [known, board];
        match *slot {
            VarSlot::Number(column) => {
                let columns = boards.map(|board| &board.column(column)[rows.clone()]);
                write_column(var, rows.start, columns, f32::to_bits, Value::Number, out);
            }
            VarSlot::Flag(column) => {
                let columns = boards.map(|board| &board.column::<bool>(column)[rows.clone()]);
                write_column(var, rows.start, columns, u32::from, Value::Flag, out);
            }
            VarSlot::Int(column) => {
                let columns = boards.map(|board| &board.column(column)[rows.clone()]);
                write_column(
                    var,
                    rows.start,
                    columns,
                    f32::to_bits,
                    |int| Value::Int(int as i64),
                    out,
                );
            }
            VarSlot::Value(column) => {
                let columns = boards.map(|board| &board.value_column(column)[rows.clone()]);
                write_column(var, rows.start, columns, Bits::from, |value| value, out);
            }
        }
    }
}

fn write_column<T: Copy, B: PartialEq>(
    var: usize,
    first_row: usize,
    [old, new]: [&[T]; 2],
    bits: impl Fn(T) -> B,
    as_value: impl Fn(T) -> Value,
    out: &mut Vec<u8>,
) {
    // Repeating a few bytes of unchanged values is shorter than starting another run.
    let longest_gap = 4 / size_of::<T>();
    let mut changed = (0..new.len())
        .filter(|&row| bits(old[row]) != bits(new[row]))
        .peekable();
    while let Some(start) = changed.next() {
        let mut end = start + 1;
        while let Some(row) = changed.next_if(|&row| row <= end + longest_gap) {
            end = row + 1;
        }
        out.put_integer(INPUT);
        out.put_index(var);
        out.put_index(first_row + start);
        out.put_index(end - start);
        for &value in &new[start..end] {
            out.put_value(as_value(value));
        }
    }
}

/// Reads one input, after its tag, into a crowd.
pub(crate) fn play(reader: &mut Reader<'_>, store: &mut Store) -> Decoded<()> {
    let slots = &store.brain().layout().vars;
    let var = reader.index(slots.len())?;
    let slot = slots[var];
    let (start, count) = (reader.index(store.rows)?, reader.count()?);
    require(count <= store.rows - start, "an input passes the last row")?;
    match slot {
        VarSlot::Number(column) => {
            let (numbers, _) = reader.bytes(count.saturating_mul(4))?.as_chunks();
            let column = &mut store.board.column_mut(column)[start..];
            for (number, &bytes) in column.iter_mut().zip(numbers) {
                *number = f32::from_le_bytes(bytes);
            }
        }
        VarSlot::Flag(column) => {
            let column = &mut store.board.column_mut(column)[start..];
            for (flag, &byte) in column.iter_mut().zip(reader.bytes(count)?) {
                *flag = byte != 0;
            }
        }
        VarSlot::Int(_) | VarSlot::Value(_) => {
            for row in start..start + count {
                let value = reader.value_in(&store.brain().chart().vars[var].domain)?;
                store.board.store(row, var, value);
            }
        }
    }
    Ok(())
}
