//! `MobMind.set_var`, registered by hand.
//!
//! Games call it for each input of each enemy in each frame, and `#[func]` takes several locks
//! before it reaches a method. That alone would cost more than a state machine in GDScript.
#![allow(unsafe_code)]

use std::panic::{AssertUnwindSafe, catch_unwind};

use godot::prelude::*;
use godot::private::{self, Storage};
use godot::register::info::MethodFlags;
use godot::register::private::method::ClassMethodInfo;
use godot::sys;

use super::{Mind, MobMind};
use crate::convert::type_name;
use crate::report::{self, Outcome};

/// Keeps addresses apart from the instance ids of nodes, which never have this bit.
const ADDRESS_MARK: u64 = 1 << 63;

sys::shard_add!(private::__GODOT_DOCS_REGISTRY; private::DocsShard::new::<MobMind>(
    private::DocsItem::InherentImpl(private::InherentImplDocs {
        methods_xml: r#"<method name="set_var"><return type="void" />
<param index="0" name="name" type="StringName" /><param index="1" name="value" type="Variant" />
<description>Stores a value in one of the brain's variables: a number, a bool, a choice's name or enum value, a node, a vector, or null for none. Nothing is decided until the next step or event. Without a brain file, it stores any value on the [code]blackboard[/code].</description>
</method>"#,
        ..Default::default()
    })
));

pub fn register() {
    // SAFETY: both functions take a `MobMind` and these two arguments, and return nothing.
    let method = unsafe {
        ClassMethodInfo::from_signature::<MobMind, (StringName, Variant), ()>(
            "set_var".into(),
            Some(call_untyped),
            Some(call_typed),
            MethodFlags::NORMAL,
            &["name", "value"],
            Vec::new(),
        )
    };
    method.register_extension_class_method();
}

unsafe extern "C" fn call_untyped(
    _: *mut std::ffi::c_void,
    instance: sys::GDExtensionClassInstancePtr,
    arguments: *const sys::GDExtensionConstVariantPtr,
    count: sys::GDExtensionInt,
    _: sys::GDExtensionVariantPtr,
    error: *mut sys::GDExtensionCallError,
) {
    // SAFETY: Godot passes a place for the error.
    let error = unsafe { &mut *error };
    error.expected = 2;
    error.error = match count {
        2 => sys::GDEXTENSION_CALL_OK,
        ..2 => sys::GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS,
        _ => sys::GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
    };
    if count == 2 {
        // SAFETY: Godot passes the instance, and `count` pointers to Variants that outlive the call.
        unsafe {
            let [name, value] = *arguments.cast::<[&Variant; 2]>();
            with_mind(instance, |mind| mind.set_var(&to_name(name)?, value));
        }
    }
}

unsafe extern "C" fn call_typed(
    _: *mut std::ffi::c_void,
    instance: sys::GDExtensionClassInstancePtr,
    arguments: *const sys::GDExtensionConstTypePtr,
    _: sys::GDExtensionTypePtr,
) {
    // SAFETY: Godot passes the instance, and pointers to values of the registered types that
    // outlive the call.
    unsafe {
        let name = &*arguments.read().cast::<StringName>();
        let value = &*arguments.add(1).read().cast::<Variant>();
        with_mind(instance, |mind| mind.set_var(name, value));
    }
}

fn to_name(name: &Variant) -> Outcome<StringName> {
    match name.get_type() {
        VariantType::STRING_NAME => Ok(name.to()),
        VariantType::STRING => Ok(StringName::from(&name.to::<GString>())),
        _ => Err(format!("expected a variable's name, but got {}", type_name(name)).into()),
    }
}

/// # Safety
///
/// `instance` must be that of a living `MobMind`.
unsafe fn with_mind(
    instance: sys::GDExtensionClassInstancePtr,
    action: impl FnOnce(&std::rc::Rc<Mind>) -> Outcome,
) {
    // A panic must not unwind into Godot. The panic hook has printed it.
    let _ = catch_unwind(AssertUnwindSafe(|| {
        let key = instance.addr() as u64 | ADDRESS_MARK;
        let mind = Mind::cached(key, || {
            // SAFETY: the caller's promise.
            let storage = unsafe { private::as_storage::<MobMind>(instance) };
            storage.get().claim(key)
        });
        let done = mind.map(|mind| mind.answer(action(&mind)));
        report::or_blank(done, || "MobMind".into());
    }));
}
