//! Calling a script's function.

use godot::classes::ClassDb;
use godot::prelude::*;
use godot::sys;

use crate::convert::type_name;
use crate::names;
use crate::report::Outcome;

/// A script's function, which is given as many of a hook's arguments as it takes.
#[derive(Clone)]
pub struct Hook {
    callable: Callable,
    arguments: usize,
}

impl Hook {
    /// None for null or an empty Callable.
    pub fn new(variant: &Variant) -> Outcome<Option<Self>> {
        if variant.is_nil() {
            return Ok(None);
        }
        let wrong = |_| format!("a hook is a Callable, but got {}", type_name(variant));
        let callable: Callable = variant.try_to().map_err(wrong)?;
        if !callable.is_null() && !callable.is_valid() {
            return Err(format!("the hook {callable} cannot be called").into());
        }
        Ok(callable.is_valid().then(|| Self {
            arguments: wanted_arguments(&callable),
            callable,
        }))
    }

    pub fn taking_all(callable: Callable) -> Self {
        let arguments = usize::MAX;
        Self {
            callable,
            arguments,
        }
    }

    /// The method of this name, as GDScript or as C# spells it.
    pub fn method(node: &Gd<Node>, name: &str) -> Option<Self> {
        let spellings = [name.into(), GString::from(name).to_pascal_case()];
        let mut names = spellings.iter().map(StringName::from);
        let callable = node.callable(&names.find(|name| node.has_method(name))?);
        Some(Self {
            arguments: callable.get_argument_count(),
            callable,
        })
    }

    /// Does nothing, and gives null, if its object has been freed.
    pub fn call(&self, arguments: &[Variant]) -> Outcome<Variant> {
        if !self.callable.is_valid() {
            return Ok(Variant::nil());
        }
        let arguments = &arguments[..self.arguments.min(arguments.len())];
        let call = names::get(|names| &names.call);
        try_call(&self.callable.to_variant(), &call, arguments).ok_or_else(|| {
            let types: Vec<_> = arguments
                .iter()
                .map(|it| type_name(it).to_string())
                .collect();
            let (name, types) = (&self.callable, types.join(", "));
            format!("the hook {name} cannot be called with the arguments ({types}); check the number and types of its parameters").into()
        })
    }
}

/// None if the arguments do not fit, which `Callable::callv` passes over in silence and
/// `Variant::call` answers with a panic.
#[allow(unsafe_code)]
pub fn try_call(target: &Variant, method: &StringName, arguments: &[Variant]) -> Option<Variant> {
    let mut target = target.clone();
    let pointers: Vec<_> = arguments.iter().map(Variant::var_sys).collect();
    let mut error = sys::default_call_error();
    // SAFETY: each pointer is to a value that outlives the call, the count is that of `pointers`,
    // and `variant_call` initializes its result even when it fails.
    let result = unsafe {
        Variant::new_with_var_uninit(|result| {
            sys::interface_fn!(variant_call)(
                target.var_sys_mut(),
                method.string_sys(),
                pointers.as_ptr(),
                pointers.len() as i64,
                result,
                &raw mut error,
            );
        })
    };
    (error.error == sys::GDEXTENSION_CALL_OK).then_some(result)
}

/// `sprite.play` and `mind.switch_to.bind("idle")` have optional arguments that are not for us.
fn wanted_arguments(callable: &Callable) -> usize {
    // The count is negative for a bound method that takes any number.
    let count = usize::try_from(callable.get_argument_count() as i64).unwrap_or(0);
    let (Some(object), Some(method), 1..) = (callable.object(), callable.method_name(), count)
    else {
        return count;
    };
    let class = StringName::from(&object.get_class());
    if callable.get_bound_arguments_count() == 0
        && !ClassDb::singleton().class_has_method(&class, &method)
    {
        return count;
    }
    let methods = object.get_method_list();
    let info = methods
        .iter_shared()
        .find(|info| info.get_or_nil("name").to_string() == method.to_string());
    let defaults = info.and_then(|info| info.get_or_nil("default_args").try_to::<AnyArray>().ok());
    count.saturating_sub(defaults.map_or(0, |defaults| defaults.len()))
}
