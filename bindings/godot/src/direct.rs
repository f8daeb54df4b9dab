//! The engine's methods that run for each enemy in each frame, called through its own interface.
//! godot-rust takes two locks before each call, which would be a good part of the frame.
#![allow(unsafe_code)]

use std::sync::OnceLock;

use godot::prelude::*;
use godot::sys;

struct Method {
    class: &'static str,
    name: &'static str,
    /// Stands for its signature in Godot's extension interface.
    hash: i64,
    address: OnceLock<usize>,
}

impl Method {
    const fn new(class: &'static str, name: &'static str, hash: i64) -> Self {
        let address = OnceLock::new();
        Self {
            class,
            name,
            hash,
            address,
        }
    }

    /// # Safety
    ///
    /// `object` must be alive and of the method's class. The method must take one `Argument` or
    /// none, and return an `Output` or nothing.
    unsafe fn call<Argument, Output: Default>(
        &self,
        object: sys::GDExtensionObjectPtr,
        argument: &Argument,
    ) -> Output {
        let address = *self.address.get_or_init(|| {
            let (class, name) = (StringName::from(self.class), StringName::from(self.name));
            // SAFETY: both names outlive the call.
            unsafe {
                sys::interface_fn!(classdb_get_method_bind)(
                    class.string_sys(),
                    name.string_sys(),
                    self.hash,
                )
            }
            .expose_provenance()
        });
        let mut output = Output::default();
        // SAFETY: the caller's promise. Godot's value types are laid out as the engine has them.
        unsafe {
            sys::interface_fn!(object_method_bind_ptrcall)(
                std::ptr::with_exposed_provenance(address),
                object,
                [std::ptr::from_ref(argument).cast()].as_ptr(),
                (&raw mut output).cast(),
            );
        }
        output
    }
}

/// `Object::get`.
///
/// # Safety
///
/// `object` must not have been freed.
pub unsafe fn get(object: &Gd<Node>, name: &StringName) -> Variant {
    static GET: Method = Method::new("Object", "get", 2_760_726_917);
    // SAFETY: it takes a StringName and returns a Variant, and the object is alive.
    unsafe { GET.call(object.obj_sys(), name) }
}

/// A node's global position. One that has been freed is at the origin, and stays there.
pub trait Placed {
    type Vector;

    fn place(&self) -> Self::Vector;
    fn put(&mut self, position: Self::Vector);
}

macro_rules! placed {
    ($class:ident, $vector:ident, $get:literal, $set:literal) => {
        impl Placed for Gd<$class> {
            type Vector = $vector;

            fn place(&self) -> $vector {
                static GET: Method = Method::new(stringify!($class), "get_global_position", $get);
                match self.is_instance_valid() {
                    // SAFETY: the node is alive, and the method returns this vector.
                    true => unsafe { GET.call(self.obj_sys(), &()) },
                    false => $vector::ZERO,
                }
            }

            fn put(&mut self, position: $vector) {
                static SET: Method = Method::new(stringify!($class), "set_global_position", $set);
                if self.is_instance_valid() {
                    // SAFETY: the node is alive, and the method takes this vector.
                    unsafe { SET.call(self.obj_sys(), &position) }
                }
            }
        }
    };
}

placed!(Node2D, Vector2, 3_341_600_327, 743_155_724);
placed!(Node3D, Vector3, 3_360_562_783, 3_460_891_852);
