//! The `MobTask` class.

use godot::prelude::*;
use mobmind::{TaskId, Ticket};

use crate::convert::Optional;
use crate::mind::Mind;
use crate::report::{self, Outcome};

/// One run of a task that a brain's steps have started.
///
/// A task is a method of the enemy with the task's name. It gets the task's arguments in order, and
/// this object if its last parameter is a `MobTask`, or is named `task`. Returning `false` fails the task; otherwise it
/// succeeds when the method returns, which may be after any number of `await`s.
///
/// ```gdscript
/// func shoot(target: Node2D, count: int, task: MobTask) -> bool:
///     for shot: int in count:
///         if task.is_cancelled or not is_instance_valid(target):
///             return false
///         fire_at(target)
///         await get_tree().create_timer(0.2).timeout
///     return true
/// ```
///
/// A method may also return a Signal to wait for, or this object, to `finish` or `fail` it later.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct MobTask {
    /// The task's name in the brain.
    #[var(no_set)]
    name: GString,
    /// Its arguments, in the order of its fields.
    #[var(no_set)]
    args: VarArray,
    /// The seconds for which it had run when it was handed over: above 0 after a restore or a late join.
    #[var(no_set)]
    age: f64,
    /// Whether the brain no longer wants it. Look at this after each `await`.
    #[var(no_set)]
    is_cancelled: bool,
    pub id: TaskId,
    pub ticket: Ticket,
    /// None once it has been answered or cancelled.
    mind: Option<InstanceId>,
    base: Base<RefCounted>,
}

#[godot_api]
impl MobTask {
    /// The brain no longer wants it: its state was left or suspended, its time is up, or its mind
    /// was restored or freed.
    #[signal]
    fn cancelled();

    /// Says that it has succeeded, with a `result` if it declares one. A late answer does nothing.
    #[func(gd_self)]
    fn finish(this: Gd<Self>, #[opt(default = Optional::default())] result: Optional) {
        Self::answer(&this, |mind| mind.finish_task(&this, &result.0));
    }

    /// Says that it has failed. A late answer does nothing.
    #[func(gd_self)]
    fn fail(this: Gd<Self>) {
        Self::answer(&this, |mind| mind.fail_task(&this));
    }
}

impl MobTask {
    pub fn new(
        mind: InstanceId,
        (id, ticket): (TaskId, Ticket),
        name: &str,
        args: VarArray,
        age: f64,
    ) -> Gd<Self> {
        Gd::from_init_fn(|base| Self {
            name: name.into(),
            args,
            age,
            is_cancelled: false,
            id,
            ticket,
            mind: Some(mind),
            base,
        })
    }

    pub fn name(&self) -> String {
        self.name.to_string()
    }

    pub fn args(&self) -> Vec<Variant> {
        self.args.iter_shared().collect()
    }

    /// From now on, answers do nothing.
    pub fn close(&mut self, is_cancelled: bool) {
        (self.mind, self.is_cancelled) = (None, is_cancelled);
    }

    pub fn answer(this: &Gd<Self>, answer: impl FnOnce(&std::rc::Rc<Mind>) -> Outcome) {
        let node = this
            .bind()
            .mind
            .and_then(|id| Gd::try_from_instance_id(id).ok());
        if let Some(node) = node {
            let answered = Mind::of(&node).map(|mind| mind.answer(answer(&mind)));
            report::or_blank(answered, || "MobTask".into());
        }
    }
}
