//! Reading properties through the engine's own interface.
#![allow(unsafe_code)]

use std::sync::OnceLock;

use godot::prelude::*;
use godot::sys;

/// Stands for the signature of `Object.get` in Godot's extension interface.
const HASH_OF_GET: i64 = 2_760_726_917;

/// `Object::get`, without the two locks that it takes to see whether the object lives. With a
/// binding for each input of each enemy, they are a good part of a frame.
///
/// # Safety
///
/// `object` must not have been freed.
pub unsafe fn get(object: &Gd<Node>, name: &StringName) -> Variant {
    static METHOD: OnceLock<usize> = OnceLock::new();
    let method = *METHOD.get_or_init(|| {
        let (class, method) = (StringName::from("Object"), StringName::from("get"));
        // SAFETY: both names outlive the call.
        unsafe {
            sys::interface_fn!(classdb_get_method_bind)(
                class.string_sys(),
                method.string_sys(),
                HASH_OF_GET,
            )
        }
        .expose_provenance()
    });
    let mut value = Variant::nil();
    // SAFETY: the method takes a StringName and assigns a Variant, and the object is alive.
    unsafe {
        sys::interface_fn!(object_method_bind_ptrcall)(
            std::ptr::with_exposed_provenance(method),
            object.obj_sys(),
            [name.string_sys().cast()].as_ptr(),
            value.var_sys_mut().cast(),
        );
    }
    value
}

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
