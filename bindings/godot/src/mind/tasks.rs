//! Running a brain's tasks as methods of the enemy.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use mobmind::{Request, TaskId, Ticket, Value, ValueType};

use super::Mind;
use super::hook::Hook;
use crate::body::scene;
use crate::convert::to_value_for;
use crate::group::Group;
use crate::report::{self, Outcome};
use crate::task::MobTask;

#[derive(Default)]
pub struct Tasks {
    /// Those that scripts have been told of, and have not answered.
    running: RefCell<Vec<Gd<MobTask>>>,
    /// Cancelled, and yet to be told so, even if the mind is freed.
    abandoned: Rc<RefCell<Vec<Gd<MobTask>>>>,
    /// The agent may be running others, as after a restore.
    is_stale: Cell<bool>,
}

impl Mind {
    pub(super) fn running_tasks(self: &Rc<Self>) -> Array<Gd<MobTask>> {
        self.catch_up_on_tasks();
        let mut tasks: Array<_> = self.tasks.running.borrow().iter().cloned().collect();
        // The body's own have no objects until somebody asks.
        let all = self.peek(|agent| agent.tasks().collect::<Vec<_>>());
        if let Some(seat) = self.seat() {
            for task in all
                .iter()
                .flatten()
                .filter(|it| self.body_runs(&seat.group, it.task()))
            {
                tasks.extend(self.new_task(&seat.group, (task.task(), task.ticket()), task.args()));
            }
        }
        tasks
    }

    fn new_task(
        &self,
        group: &Group,
        run: (TaskId, Ticket),
        args: &[Value],
    ) -> Option<Gd<MobTask>> {
        let args = args.iter().map(|&arg| self.to_variant(arg)).collect();
        let living = self.peek(|agent| agent.tasks().find(|it| it.ticket() == run.1));
        let age = living.flatten().map_or(0.0, |it| it.age());
        let name = group.crowd().brain().task_name(run.0).to_owned();
        Some(MobTask::new(
            self.node()?.instance_id(),
            run,
            &name,
            args,
            age,
        ))
    }

    /// Whether a script does this task.
    pub(super) fn has_own_task(&self, group: &Group, name: &str) -> bool {
        self.setup.borrow().tasks.iter().any(|it| it.0 == name)
            || self
                .owners()
                .iter()
                .any(|node| group.methods.find(node, name).is_some())
    }

    fn take_task(&self, ticket: Ticket) -> Option<Gd<MobTask>> {
        let mut running = self.tasks.running.borrow_mut();
        let at = running.iter().position(|it| it.bind().ticket == ticket)?;
        Some(running.remove(at))
    }

    pub(super) fn start_task(
        self: &Rc<Self>,
        group: &Group,
        run: (TaskId, Ticket),
        args: &[Value],
    ) {
        tell_abandoned(&self.tasks.abandoned);
        if self.body_runs(group, run.0) {
            if group.is_following() {
                return self.follow_play(group, run, args);
            }
            return args
                .iter()
                .filter_map(|arg| arg.as_entity())
                .for_each(scene::follow);
        }
        let is_known = self
            .tasks
            .running
            .borrow()
            .iter()
            .any(|it| it.bind().ticket == run.1);
        let Some(task) = (!is_known)
            .then(|| self.new_task(group, run, args))
            .flatten()
        else {
            return;
        };
        let name = task.bind().name();
        self.tasks.running.borrow_mut().push(task.clone());
        self.emit(group, |names| &names.task_started, &[task.to_variant()]);
        if group.is_following() || !self.tasks.running.borrow().contains(&task) {
            return;
        }
        match self.call_task(group, &name, &task) {
            Ok(returned) => take_returned(&task, &returned),
            Err(fault) => {
                if group.slips.is_new(&format!("task {name}")) {
                    report::error(&self.place(), fault);
                }
                MobTask::answer(&task, |mind| mind.fail_task(&task));
            }
        }
    }

    fn call_task(&self, group: &Group, name: &str, task: &Gd<MobTask>) -> Outcome<Variant> {
        let given = self
            .setup
            .borrow()
            .tasks
            .iter()
            .find(|it| it.0 == name)
            .cloned();
        if let Some((_, hook)) = given {
            return hook.call(&[task.to_variant()]);
        }
        let found = self
            .owners()
            .into_iter()
            .find_map(|node| Some((group.methods.find(&node, name)?, node)));
        let (method, node) = found.ok_or_else(|| no_method(name))?;
        let mut args = task.bind().args();
        args.truncate(method.parameters);
        args.extend(method.takes_task.then(|| task.to_variant()));
        Hook::taking_all(node.callable(&method.name)).call(&args)
    }

    pub(super) fn add_task(&self, name: String, hook: Option<Hook>) -> Outcome {
        if let Some(brain) = self.files_brain() {
            brain.task(&name)?;
        }
        let tasks = &mut self.setup.borrow_mut().tasks;
        tasks.retain(|(other, _)| *other != name);
        tasks.extend(hook.map(|hook| (name, hook)));
        self.refit_soon();
        Ok(())
    }

    pub(super) fn cancel_task(&self, group: &Group, ticket: Ticket) {
        self.review_play(Some(ticket));
        if let Some(mut task) = self.take_task(ticket) {
            task.bind_mut().close(true);
            task.emit_signal("cancelled", &[]);
            self.emit(group, |names| &names.task_cancelled, &[task.to_variant()]);
        }
    }

    /// For when no script may run just now. They are told before the frame is over, and before any
    /// other task of this mind starts.
    pub(super) fn abandon_tasks(&self) {
        let running = self.tasks.running.take();
        if running.is_empty() {
            return;
        }
        for mut task in running {
            task.bind_mut().close(true);
            self.tasks.abandoned.borrow_mut().push(task);
        }
        let abandoned = self.tasks.abandoned.clone();
        Callable::from_fn("mobmind", move |_| tell_abandoned(&abandoned)).call_deferred(&[]);
    }

    /// After a jump that was not logged. The methods wait until the game has restored the rest.
    pub(super) fn hand_tasks_back_soon(self: &Rc<Self>) {
        if self.peek(|agent| agent.tasks().next().is_some()) == Some(true) {
            self.tasks.is_stale.set(true);
            self.start_soon();
        }
    }

    pub(super) fn catch_up_on_tasks(self: &Rc<Self>) {
        if self.tasks.is_stale.take() {
            self.review_tasks();
        }
    }

    /// Cancels what the agent is not running, and starts what scripts have not been told of.
    pub fn review_tasks(self: &Rc<Self>) {
        let Some(seat) = self.seat() else { return };
        self.review_play(None);
        let tasks = || {
            self.peek(|agent| agent.tasks().collect::<Vec<_>>())
                .unwrap_or_default()
        };
        let (wanted, told) = (tasks(), self.tasks.running.borrow().clone());
        if wanted.is_empty() && told.is_empty() {
            return;
        }
        seat.group.as_hook(seat.agent, || {
            for mut task in told {
                let ticket = task.bind().ticket;
                match wanted.iter().find(|it| it.ticket() == ticket) {
                    // A reload gives each task a new handle.
                    Some(same) => task.bind_mut().id = same.task(),
                    // A follower is told of cancellations, so this one has been answered.
                    None if seat.group.is_following() => self.end_task(ticket),
                    None => self.cancel_task(&seat.group, ticket),
                }
            }
            for task in wanted.iter().filter(|_| self.sits_in(&seat.group)) {
                self.start_task(&seat.group, (task.task(), task.ticket()), task.args());
            }
        });
    }

    fn end_task(&self, ticket: Ticket) {
        if let Some(mut task) = self.take_task(ticket) {
            task.bind_mut().close(false);
        }
    }

    pub fn fail_task(self: &Rc<Self>, task: &Gd<MobTask>) -> Outcome {
        let ticket = task.bind().ticket;
        self.answer_task(task, Request::Fail(ticket))
    }

    /// A result of the wrong type is an error, and fails the task, which would else wait for ever.
    pub fn finish_task(self: &Rc<Self>, task: &Gd<MobTask>, result: &Variant) -> Outcome {
        let (id, ticket) = (task.bind().id, task.bind().ticket);
        let value = self.peek(|agent| match agent.brain().task_info(id)?.result() {
            Some(info) if !result.is_nil() => to_value_for(info, result).map(Some),
            _ => Ok(None),
        });
        match value.unwrap_or(Ok(None)) {
            Ok(value) => self.answer_task(task, Request::Finish(ticket, value)),
            Err(fault) => {
                self.fail_task(task)?;
                Err(format!("the task `{}`: {fault}", task.bind().name()).into())
            }
        }
    }

    fn answer_task(self: &Rc<Self>, task: &Gd<MobTask>, answer: Request) -> Outcome {
        if self.follows() {
            return Ok(());
        }
        let ticket = task.bind().ticket;
        self.end_task(ticket);
        self.ask(Variant::nil(), |_| Ok(answer))
    }

    /// `false` fails a task, unless that is its result; and so does null in place of a result.
    fn answer_with_returned(self: &Rc<Self>, task: &Gd<MobTask>, returned: &Variant) -> Outcome {
        let id = task.bind().id;
        let result = self.peek(|it| Some(it.brain().task_info(id).ok()?.result()?.value_type()));
        let has_failed = match (result.flatten(), returned.get_type()) {
            (Some(_), VariantType::NIL) => true,
            (Some(ValueType::Flag), _) => false,
            (_, found) => found == VariantType::BOOL && !returned.booleanize(),
        };
        match has_failed {
            true => self.fail_task(task),
            false => self.finish_task(task, returned),
        }
    }
}

fn tell_abandoned(abandoned: &RefCell<Vec<Gd<MobTask>>>) {
    for mut task in abandoned.take() {
        task.emit_signal("cancelled", &[]);
    }
}

pub fn no_method(task: &str) -> String {
    format!(
        "nothing implements the task `{task}`, so it fails; give the enemy's script a method of that name"
    )
}

/// Answers a task with what its method has returned, now or once that has been waited for.
fn take_returned(task: &Gd<MobTask>, returned: &Variant) {
    let object = returned.try_to::<Gd<Object>>().ok();
    if object
        .as_ref()
        .is_some_and(|it| it.instance_id() == task.instance_id())
    {
        return;
    }
    let coroutine = object.filter(|it| it.is_class("GDScriptFunctionState"));
    let awaited = match &coroutine {
        Some(state) => Some(Signal::from_object_signal(state, "completed")),
        None => returned.try_to::<Signal>().ok(),
    };
    let Some(signal) = awaited else {
        return MobTask::answer(task, |mind| mind.answer_with_returned(task, returned));
    };
    let (id, is_coroutine) = (task.instance_id(), coroutine.is_some());
    let go_on = Callable::from_linked_fn("mobmind", task, move |arguments| {
        let Ok(task) = Gd::<MobTask>::try_from_instance_id(id) else {
            return;
        };
        let first = arguments.first().map(|&it| it.clone()).unwrap_or_default();
        match is_coroutine {
            true => take_returned(&task, &first),
            false => MobTask::answer(&task, |mind| mind.finish_task(&task, &first)),
        }
    });
    signal.connect_flags(&go_on, ConnectFlags::ONE_SHOT);
}
