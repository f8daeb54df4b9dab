//! Variables that follow properties and methods, and write back when the brain assigns them.

mod property;
mod source;

use std::cell::Cell;
use std::rc::Rc;

use godot::prelude::*;
use mobmind::{Brain, Value, ValueType, VarId};

use self::source::Namesakes;
pub use self::source::{Source, scripts_of};
use super::settings::Section;
use super::{Mind, Seat};
use crate::convert::{from_value_in, place_of_choice, to_plain_value, to_value_for};
use crate::group::Group;
use crate::report::{self, Outcome};

pub struct Bindings {
    parent: Gd<Node>,
    brain: Brain,
    /// Readings come last, since another target makes them unknown.
    list: Vec<Binding>,
    /// A getter or a setter is running, and may use the mind in turn.
    is_in_script: Cell<bool>,
}

struct Binding {
    var: VarId,
    kind: ValueType,
    source: Source,
    /// What the variable and the property last agreed on.
    agreed: Cell<Value>,
    /// The type that the property last had.
    found: Cell<VariantType>,
    is_broken: Cell<bool>,
    is_assigned: bool,
    is_reading: bool,
    /// As the user wrote it.
    text: String,
}

fn is_same(left: Value, right: Value) -> bool {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => left.to_bits() == right.to_bits(),
        (Value::Point(left), Value::Point(right)) => {
            left.map(f32::to_bits) == right.map(f32::to_bits)
        }
        _ => left == right,
    }
}

impl Binding {
    #[allow(unsafe_code)]
    fn read(&self, bindings: &Rc<Bindings>, mind: &Mind) -> Option<Value> {
        if self.is_broken.get() || !mind.is_bound_by(bindings) {
            return None;
        }
        // SAFETY: a node that is freed frees or unparents its children first, and either ends their
        // bindings.
        let found = unsafe { self.source.get(&bindings.parent) };
        match found.and_then(|variant| self.convert(&variant, &bindings.brain)) {
            Ok(value) => {
                self.agreed.set(value?);
                value.filter(|_| mind.is_bound_by(bindings))
            }
            Err(fault) => {
                self.is_broken.set(true);
                let message = format!("the binding to `{}`: {fault}", self.text);
                report::error(&mind.place(), message);
                None
            }
        }
    }

    /// None if the variable is to stay as it is.
    fn convert(&self, variant: &Variant, brain: &Brain) -> Outcome<Option<Value>> {
        self.found.set(variant.get_type());
        if let Some(value) = to_plain_value(self.kind, variant) {
            return Ok(Some(value));
        }
        let info = brain.var_info(self.var)?;
        Ok(match (self.kind, variant.get_type()) {
            (ValueType::Flag, VariantType::NIL | VariantType::OBJECT) => {
                Some(Value::Flag(variant.booleanize()))
            }
            (ValueType::Entity | ValueType::Point, VariantType::NIL) => Some(Value::None),
            (_, VariantType::NIL) if self.is_reading => Some(info.start()),
            (_, VariantType::NIL) if self.source.is_indirect() => None,
            _ => Some(to_value_for(info, variant)?),
        })
    }

    /// Writes in the type that the property has.
    fn write(&self, bindings: &Bindings, mind: &Mind, value: Value) {
        use VariantType as Type;
        self.agreed.set(value);
        let variant = match (value, self.found.get()) {
            _ if self.is_broken.get() || self.is_reading => return,
            // A flag says whether there is a node, and cannot stand in its place.
            (Value::Flag(_), Type::NIL | Type::OBJECT) => return,
            (Value::None, found) if ![Type::NIL, Type::OBJECT].contains(&found) => return,
            (Value::Number(number), Type::INT) if number.fract() == 0.0 => {
                (number as i64).to_variant()
            }
            (Value::Choice(_), Type::INT) => {
                let info = bindings.brain.var_info(self.var).map_err(Into::into);
                mind.answer(info.and_then(|it| place_of_choice(it, value)))
                    .to_variant()
            }
            (Value::Point(_), Type::VECTOR2 | Type::VECTOR2I) => from_value_in(value, true),
            (Value::Point(_), Type::VECTOR3 | Type::VECTOR3I) => from_value_in(value, false),
            _ => mind.to_variant(value),
        };
        self.source.set(&bindings.parent, &variant);
    }
}

impl Mind {
    pub(super) fn is_alive(&self) -> bool {
        !self.is_freed.get() && !self.is_doomed.get()
    }

    /// False once a getter or a setter has freed the mind or moved it to another parent.
    fn is_bound_by(&self, bindings: &Rc<Bindings>) -> bool {
        let own = self.bindings.borrow();
        self.is_alive() && own.as_ref().is_some_and(|own| Rc::ptr_eq(own, bindings))
    }

    pub(super) fn parent(&self) -> Option<Gd<Node>> {
        self.node()?.get_parent()
    }

    pub(super) fn set_binding(&self, name: &str, property: &str) -> Outcome {
        if let Some(seat) = self.seat() {
            seat.group.crowd().brain().var_id(name)?;
        }
        let property = Some(property.trim()).filter(|text| !text.is_empty());
        self.set_setting(Section::Bind, name, property.map(|text| text.to_variant()));
        self.bind_again();
        Ok(())
    }

    pub(super) fn bind_again(&self) {
        if let Some(seat) = self.seat() {
            self.bind_variables(&seat.group);
        }
    }

    /// The variables that `bind_by_name` binds, and to what.
    pub(super) fn namesakes(&self, brain: &Brain) -> Vec<(String, String)> {
        let setup = self.setup.borrow();
        let Some(parent) = self.parent().filter(|_| setup.binds_by_name) else {
            return Vec::new();
        };
        let namesakes = Namesakes::of(&parent);
        let names = brain.vars().map(|var| var.name());
        names
            .filter(|name| setup.settings.get(Section::Bind, name).is_none())
            .filter_map(|name| Some((name.into(), namesakes.find(&name.replace('.', "_"))?)))
            .collect()
    }

    /// Each bound variable, and what it follows.
    pub(super) fn bound(&self, brain: &Brain) -> Vec<(String, String)> {
        let listed = self.setup.borrow().settings.list(Section::Bind).into_iter();
        let listed = listed.map(|(name, text)| (name, text.to_string()));
        listed.chain(self.namesakes(brain)).collect()
    }

    pub fn bind_variables(&self, group: &Group) {
        let brain = group.crowd().brain().clone();
        let bindings = self.parent().and_then(|parent| {
            let bind = |(name, text): (String, String)| {
                let var = self.answer(brain.var_id(&name).map(Some).map_err(Into::into))?;
                let info = brain.vars().nth(var.index())?;
                let living = self.peek(|agent| agent.get(var).ok()).flatten();
                Some(Binding {
                    var,
                    kind: info.value_type(),
                    is_reading: info.is_reading(),
                    source: Source::parse(&text, &parent),
                    agreed: Cell::new(living.unwrap_or(info.start())),
                    found: Cell::new(VariantType::MAX),
                    is_broken: Cell::default(),
                    is_assigned: info.is_assigned(),
                    text,
                })
            };
            let mut list: Vec<_> = self.bound(&brain).into_iter().filter_map(bind).collect();
            list.sort_by_key(|binding| binding.is_reading);
            (!list.is_empty()).then(|| Bindings {
                parent,
                brain: brain.clone(),
                list,
                is_in_script: Cell::default(),
            })
        });
        if bindings.is_some() {
            group.has_bindings.set(true);
        }
        let mut list = bindings.iter().flat_map(|bindings| &bindings.list);
        self.takes_turns
            .set(list.any(|binding| binding.is_assigned && binding.source.is_writable()));
        self.bindings.replace(bindings.map(Rc::new));
        self.update_clock();
    }

    pub(super) fn follow_parent(&self, has_parent: bool) {
        self.bindings.take();
        if has_parent {
            self.bind_again();
        }
    }

    fn read_where(&self, is_due: impl Fn(&Binding) -> bool, mut found: impl FnMut(VarId, Value)) {
        let Some(bindings) = self.bindings.borrow().clone() else {
            return;
        };
        if !bindings.is_in_script.replace(true) {
            for binding in bindings.list.iter().filter(|binding| is_due(binding)) {
                if let Some(value) = binding.read(&bindings, self) {
                    found(binding.var, value);
                }
            }
            bindings.is_in_script.set(false);
        }
    }

    pub(super) fn bound_values(&self) -> Vec<(VarId, Value)> {
        let mut values = Vec::new();
        self.read_where(|_| true, |var, value| values.push((var, value)));
        values
    }

    /// A finished mind decides nothing more, and its senses may have gone with its body.
    fn needs_inputs(&self) -> bool {
        let has_bindings = self.bindings.borrow().is_some();
        has_bindings && self.peek(|agent| agent.is_finished()) == Some(false)
    }

    pub fn read_bindings(&self) {
        if self.needs_inputs() {
            self.read_bindings_even_if_finished();
        }
    }

    pub(super) fn read_bindings_even_if_finished(&self) {
        if self.seat().is_some_and(|seat| !seat.group.is_following()) {
            self.write_bindings();
            self.store_bound_values();
        }
    }

    pub fn read_bindings_for_shared_step(&self) {
        if self.is_running.get() && !self.takes_turns.get() && self.needs_inputs() {
            self.store_bound_values();
        }
    }

    fn store_bound_values(&self) {
        self.read_where(
            |_| true,
            |var, value| {
                if let Some(seat) = &*self.seat.borrow()
                    && let Some(mut crowd) = seat.group.deciding()
                {
                    let _ = crowd.set(seat.agent, var, value);
                }
            },
        );
    }

    /// Hands the parent what the brain has assigned.
    pub fn write_bindings(&self) {
        self.write_where(|binding, value| !is_same(binding.agreed.get(), value));
    }

    pub(super) fn write_binding(&self, var: VarId) {
        self.write_where(|binding, _| binding.var == var);
    }

    /// After a jump in time. What the brain never assigns belongs to the game, which restores it.
    pub(super) fn restore_bound_properties(&self) {
        self.write_where(|binding, value| {
            if !binding.is_assigned {
                binding.agreed.set(value);
            }
            false
        });
        // A property that already reads as its variable may hold more digits than that.
        self.read_where(|binding| binding.is_assigned, |_, _| {});
        self.write_bindings();
    }

    pub(super) fn write_what_exits_assign(&self) {
        let values = self
            .takes_turns
            .get()
            .then(|| self.peek(|it| it.vars_after_exit()));
        if let Some(values) = values.flatten() {
            self.write_each(|binding| {
                let value = *values.get(binding.var.index())?;
                (!is_same(binding.agreed.get(), value)).then_some(value)
            });
        }
    }

    fn write_where(&self, is_due: impl Fn(&Binding, Value) -> bool) {
        self.write_each(|binding| {
            let seat = self.seat.borrow();
            let Seat { group, agent } = seat.as_ref()?;
            let value = group.crowd().get(*agent, binding.var).ok()?;
            is_due(binding, value).then_some(value)
        });
    }

    fn write_each(&self, due: impl Fn(&Binding) -> Option<Value>) {
        let Some(bindings) = self.bindings.borrow().clone() else {
            return;
        };
        for binding in &bindings.list {
            if let Some(value) = due(binding)
                && self.is_bound_by(&bindings)
                && !bindings.is_in_script.replace(true)
            {
                // Its type decides how it is written, and a follower or a new binding has not read it.
                if binding.found.get() == VariantType::MAX {
                    binding.read(&bindings, self);
                }
                if self.is_bound_by(&bindings) {
                    binding.write(&bindings, self, value);
                }
                bindings.is_in_script.set(false);
            }
        }
    }
}
