//! `set_var`, `is_in` and `current_state` of `MobMind`, registered by hand.
//!
//! Games call them for each enemy in each frame, and `#[func]` takes several locks
//! before it reaches a method. That alone would cost more than a state machine in GDScript.
#![allow(unsafe_code)]

use std::cmp::Ordering;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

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
</method>
<method name="is_in"><return type="bool" /><param index="0" name="state" type="Variant" />
<description>Whether a state is active. A parent is while any of its children is.</description>
</method>
<method name="current_state"><return type="String" />
<description>The full path of the innermost active state; with parallel regions, that of the first.</description>
</method>"#,
        ..Default::default()
    })
));

pub fn register() {
    // SAFETY: each pair of functions takes a `MobMind` and these arguments, and returns this type.
    let methods = unsafe {
        [
            ClassMethodInfo::from_signature::<MobMind, (StringName, Variant), ()>(
                "set_var".into(),
                Some(untyped::<SetVar, 2>),
                Some(set_var),
                MethodFlags::NORMAL,
                &["name", "value"],
                Vec::new(),
            ),
            ClassMethodInfo::from_signature::<MobMind, (Variant,), bool>(
                "is_in".into(),
                Some(untyped::<IsIn, 1>),
                Some(is_in),
                MethodFlags::NORMAL,
                &["state"],
                Vec::new(),
            ),
            ClassMethodInfo::from_signature::<MobMind, (), GString>(
                "current_state".into(),
                Some(untyped::<CurrentState, 0>),
                Some(current_state),
                MethodFlags::NORMAL,
                &[],
                Vec::new(),
            ),
        ]
    };
    methods
        .iter()
        .for_each(ClassMethodInfo::register_extension_class_method);
}

/// A method, as a script without types calls it.
trait Untyped<const ARGUMENTS: usize> {
    type Output: ToGodot + Default;

    fn call(mind: &Rc<Mind>, arguments: [&Variant; ARGUMENTS]) -> Outcome<Self::Output>;
}

struct SetVar;
struct IsIn;
struct CurrentState;

impl Untyped<2> for SetVar {
    type Output = ();

    fn call(mind: &Rc<Mind>, [name, value]: [&Variant; 2]) -> Outcome {
        mind.set_var(&to_name(name)?, value)
    }
}

impl Untyped<1> for IsIn {
    type Output = bool;

    fn call(mind: &Rc<Mind>, [state]: [&Variant; 1]) -> Outcome<bool> {
        mind.is_in(state)
    }
}

impl Untyped<0> for CurrentState {
    type Output = GString;

    fn call(mind: &Rc<Mind>, []: [&Variant; 0]) -> Outcome<GString> {
        mind.current_state()
    }
}

unsafe extern "C" fn untyped<Method: Untyped<ARGUMENTS>, const ARGUMENTS: usize>(
    _: *mut std::ffi::c_void,
    instance: sys::GDExtensionClassInstancePtr,
    arguments: *const sys::GDExtensionConstVariantPtr,
    count: sys::GDExtensionInt,
    result: sys::GDExtensionVariantPtr,
    error: *mut sys::GDExtensionCallError,
) {
    // SAFETY: Godot passes a place for the error.
    let error = unsafe { &mut *error };
    error.expected = ARGUMENTS as i32;
    error.error = match count.cmp(&(ARGUMENTS as i64)) {
        Ordering::Equal => sys::GDEXTENSION_CALL_OK,
        Ordering::Less => sys::GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS,
        Ordering::Greater => sys::GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
    };
    if count == ARGUMENTS as i64 {
        // SAFETY: Godot passes the instance, `count` pointers to Variants that outlive the call,
        // and a Variant for the result.
        unsafe {
            let arguments = std::array::from_fn(|at| &*arguments.add(at).read().cast());
            *result.cast() = with_mind(instance, |mind| Method::call(mind, arguments)).to_variant();
        }
    }
}

unsafe extern "C" fn set_var(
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

unsafe extern "C" fn is_in(
    _: *mut std::ffi::c_void,
    instance: sys::GDExtensionClassInstancePtr,
    arguments: *const sys::GDExtensionConstTypePtr,
    result: sys::GDExtensionTypePtr,
) {
    // SAFETY: as for `set_var`, with a byte for the result.
    unsafe {
        let state = &*arguments.read().cast::<Variant>();
        *result.cast() = u8::from(with_mind(instance, |mind| mind.is_in(state)));
    }
}

unsafe extern "C" fn current_state(
    _: *mut std::ffi::c_void,
    instance: sys::GDExtensionClassInstancePtr,
    _: *const sys::GDExtensionConstTypePtr,
    result: sys::GDExtensionTypePtr,
) {
    // SAFETY: Godot passes the instance, and an initialized String for the result.
    unsafe { *result.cast::<GString>() = with_mind(instance, Mind::current_state) }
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
unsafe fn with_mind<T: Default>(
    instance: sys::GDExtensionClassInstancePtr,
    action: impl FnOnce(&Rc<Mind>) -> Outcome<T>,
) -> T {
    // A panic must not unwind into Godot. The panic hook has printed it.
    catch_unwind(AssertUnwindSafe(|| {
        let key = instance.addr() as u64 | ADDRESS_MARK;
        let mind = Mind::cached(key, || {
            // SAFETY: the caller's promise.
            let storage = unsafe { private::as_storage::<MobMind>(instance) };
            storage.get().claim(key)
        });
        let done = mind.map(|mind| mind.answer(action(&mind)));
        report::or_blank(done, || "MobMind".into())
    }))
    .unwrap_or_default()
}
