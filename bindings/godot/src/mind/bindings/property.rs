//! Reading properties through the engine's own interface.
#![allow(unsafe_code)]

use godot::prelude::*;
use godot::sys;

/// A property of an object, or a part of a value such as a Vector2. None if there is no such thing,
/// which `Object::get_indexed` does not tell from a value.
pub fn member(whole: &Variant, name: &StringName) -> Option<Variant> {
    let mut exists = 0;
    // SAFETY: each pointer is to a value that outlives the call, and the result is always initialized.
    let value = unsafe {
        Variant::new_with_var_uninit(|value| {
            sys::interface_fn!(variant_get_named)(
                whole.var_sys(),
                name.string_sys(),
                value,
                &raw mut exists,
            );
        })
    };
    (exists != 0).then_some(value)
}
