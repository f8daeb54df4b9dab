//! The types whose variables a crowd lends as slices.

use super::Value;

/// The types of the variables that can be borrowed as columns: `f32` and `bool`.
pub trait VarType: Copy + Into<Value> + sealed::Stored {}

impl VarType for f32 {}

impl VarType for bool {}

mod sealed {
    pub trait Stored: Sized {
        const IS_FLAG: bool;
        fn choose<'a>(numbers: &'a [f32], flags: &'a [bool]) -> &'a [Self];
        fn choose_mut<'a>(numbers: &'a mut [f32], flags: &'a mut [bool]) -> &'a mut [Self];
    }

    impl Stored for f32 {
        const IS_FLAG: bool = false;

        fn choose<'a>(numbers: &'a [f32], _: &'a [bool]) -> &'a [f32] {
            numbers
        }

        fn choose_mut<'a>(numbers: &'a mut [f32], _: &'a mut [bool]) -> &'a mut [f32] {
            numbers
        }
    }

    impl Stored for bool {
        const IS_FLAG: bool = true;

        fn choose<'a>(_: &'a [f32], flags: &'a [bool]) -> &'a [bool] {
            flags
        }

        fn choose_mut<'a>(_: &'a mut [f32], flags: &'a mut [bool]) -> &'a mut [bool] {
            flags
        }
    }
}
