//! The methods of `MobMind`.

use std::rc::Rc;

use godot::prelude::*;
use mobmind::{Agent, Countdown, Request};

use super::hook::Hook;
use super::scripts::{Enumeration, StateHooks, enum_members};
use super::{Mind, MobMind};
use crate::convert::{Optional, from_texts};
use crate::query;
use crate::report::{self, Outcome};
use crate::task::MobTask;

pub(super) fn with<T: Default>(
    this: &Gd<MobMind>,
    action: impl FnOnce(&Rc<Mind>) -> Outcome<T>,
) -> T {
    let answer = Mind::of(this).map(|mind| mind.answer(action(&mind)));
    report::or_blank(answer, || "MobMind".into())
}

fn read<T: Default>(this: &Gd<MobMind>, read: impl FnOnce(&Mind, Agent<'_>) -> Outcome<T>) -> T {
    with(this, |mind| mind.read(|agent| read(mind, agent)))
}

#[godot_api(secondary)]
impl MobMind {
    /// Enters the initial states. This happens by itself before the first frame or the first use,
    /// and a second call does nothing.
    #[func(gd_self)]
    fn start(this: Gd<Self>) {
        with(&this, |mind| mind.start().map(drop));
    }

    /// Advances this mind alone by `delta` seconds, then calls its update hooks.
    #[func(gd_self)]
    fn step(this: Gd<Self>, delta: f64) {
        with(&this, |mind| mind.step(delta));
    }

    /// Starts afresh, as for a pool: exits all states, from a final one too, forgets variables and
    /// timers, and enters as at the start, with the Inspector's values and the bound properties. Its
    /// tuning, time scale and blackboard stay.
    #[func(gd_self)]
    fn restart(this: Gd<Self>) {
        with(&this, Mind::restart);
    }

    /// Exits all states, with their actions, hooks and signals. It is then in no state, and ignores
    /// everything until `restart` or `restore`.
    #[func(gd_self)]
    fn retire(this: Gd<Self>) {
        with(&this, Mind::retire);
    }

    /// Overrides a param for this enemy alone, at once. With `null`, the brain's value applies again.
    #[func(gd_self)]
    fn tune(this: Gd<Self>, name: StringName, value: Variant) {
        with(&this, |mind| mind.tune(&name.to_string(), &value));
    }

    /// A param's value for this enemy.
    #[func(gd_self)]
    fn get_param(this: Gd<Self>, name: StringName) -> Variant {
        with(&this, |mind| mind.get_param(&name.to_string()))
    }

    /// A `one_of` variable or param as a value of an enum that lists the same names in order.
    #[func(gd_self)]
    fn get_enum(this: Gd<Self>, name: StringName) -> i64 {
        with(&this, |mind| mind.get_enum(&name)).unwrap_or(-1)
    }

    /// A variable's value: a float, a bool, an int, a choice's name, a node, or a point, which is a
    /// Vector2 under a 2D node and else a Vector3. `none` and a freed node are `null`. Without a brain
    /// file, it is a value of the `blackboard`.
    #[func(gd_self)]
    fn get_var(this: Gd<Self>, name: StringName) -> Variant {
        with(&this, |mind| mind.get_var(&name))
    }

    /// Has a variable follow a property or a method, such as `"health"`, `"velocity:x"`,
    /// `"is_on_floor()"` or `"$WallRay.is_colliding()"`. A flag that follows a node says whether there
    /// is one. It is read before each step, `send` and `switch_to`, and a property is written when
    /// the brain assigns the variable. An empty `property` unbinds it.
    #[func(gd_self)]
    fn bind_var(this: Gd<Self>, name: StringName, property: GString) {
        with(&this, |mind| {
            mind.set_binding(&name.to_string(), &property.to_string())
        });
    }

    /// Sends an event. Its payload is one value, an Array in the order of the event's fields, or a
    /// Dictionary by field.
    #[func(gd_self)]
    pub fn send(
        this: Gd<Self>,
        event: StringName,
        #[opt(default = Optional::default())] args: Optional,
    ) {
        with(&this, |mind| mind.send(&event, &args.0));
    }

    /// Moves to a state, by name or enum value, unless it is active. The enter hooks get `data`,
    /// which is `{}` if left out.
    #[func(gd_self)]
    pub fn switch_to(
        this: Gd<Self>,
        state: Variant,
        #[opt(default = Optional::default())] data: Optional,
    ) {
        with(&this, |mind| mind.switch(&state, data.0, Request::Goto));
    }

    /// Like `switch_to`, but leaves an active state and enters it again.
    #[func(gd_self)]
    fn reenter(
        this: Gd<Self>,
        state: Variant,
        #[opt(default = Optional::default())] data: Optional,
    ) {
        with(&this, |mind| mind.switch(&state, data.0, Request::Reenter));
    }

    /// The current state as a value of the enum given to `use_enum`, or -1.
    #[func(gd_self)]
    fn current_enum(this: Gd<Self>) -> i64 {
        read(&this, |mind, _| Ok(mind.current_enum())).unwrap_or(Self::KEEP_STATE)
    }

    /// The paths of all active states, parents first.
    #[func(gd_self)]
    fn active_states(this: Gd<Self>) -> PackedStringArray {
        read(&this, |_, agent| {
            Ok(from_texts(
                agent.active_states().map(|it| agent.brain().path(it)),
            ))
        })
    }

    /// The paths of the innermost active states: one for each parallel region.
    #[func(gd_self)]
    fn active_leaves(this: Gd<Self>) -> PackedStringArray {
        read(&this, |_, agent| {
            Ok(from_texts(
                agent.active_leaves().map(|it| agent.brain().path(it)),
            ))
        })
    }

    /// The seconds spent in a state, by default the current one. 0 if it is not active.
    #[func(gd_self)]
    fn state_time(this: Gd<Self>, #[opt(default = Optional::default())] state: Optional) -> f64 {
        read(&this, |mind, agent| {
            Ok(agent
                .time_in(mind.state_or_leaf(agent, &state.0)?)
                .unwrap_or(0.0))
        })
    }

    /// The seconds since a state was last left, or `INF`. The brain must use `since(state)`, or
    /// give the state `track_exit = true`.
    #[func(gd_self)]
    fn time_since(this: Gd<Self>, state: Variant) -> f64 {
        read(&this, |mind, agent| {
            Ok(agent.time_since(mind.state(agent.brain(), &state)?))
        })
        .unwrap_or(f64::INFINITY)
    }

    /// The seconds until the next `after` of a state ends, by default the current state's.
    #[func(gd_self)]
    fn delay_remaining(
        this: Gd<Self>,
        #[opt(default = Optional::default())] state: Optional,
    ) -> f64 {
        with(&this, |mind| mind.delay(&state.0, Countdown::remaining))
    }

    /// The whole length of the delay that `delay_remaining` counts down, as drawn if it is random.
    #[func(gd_self)]
    fn delay_total(this: Gd<Self>, #[opt(default = Optional::default())] state: Optional) -> f64 {
        with(&this, |mind| mind.delay(&state.0, Countdown::total))
    }

    /// The seconds left on a timer. 0 if it is not running.
    #[func(gd_self)]
    fn timer_remaining(this: Gd<Self>, timer: StringName) -> f64 {
        with(&this, |mind| mind.timer(&timer, Countdown::remaining))
    }

    /// The whole length of a running timer. 0 if it is not running.
    #[func(gd_self)]
    fn timer_total(this: Gd<Self>, timer: StringName) -> f64 {
        with(&this, |mind| mind.timer(&timer, Countdown::total))
    }

    /// Whether any active state has this tag. A tag that no state has is warned of, once.
    #[func(gd_self)]
    fn has_tag(this: Gd<Self>, tag: StringName) -> bool {
        read(&this, |mind, agent| {
            Ok(mind
                .seat()
                .is_some_and(|seat| seat.group.slips.has_tag(agent, &tag, || mind.place())))
        })
    }

    /// An entry of an active state's `data`, a child's before its parent's; or else `fallback`.
    #[func(gd_self)]
    fn get_data(
        this: Gd<Self>,
        key: StringName,
        #[opt(default = Optional::default())] fallback: Optional,
    ) -> Variant {
        read(&this, |mind, agent| {
            Ok(mind
                .seat()
                .and_then(|seat| seat.group.slips.data(agent, &key, || mind.place())))
        })
        .unwrap_or(fallback.0)
    }

    /// Whether it has reached a top-level final state, after which it ignores everything.
    #[func(gd_self)]
    fn is_finished(this: Gd<Self>) -> bool {
        read(&this, |_, agent| Ok(agent.is_finished()))
    }

    /// False if it is `replicated` and another peer is its authority.
    #[func(gd_self)]
    fn is_deciding(this: Gd<Self>) -> bool {
        with(&this, |mind| {
            Ok(match mind.prepare()? {
                Some(seat) => !seat.group.is_following(),
                None => mind.is_starting.get() && !mind.follows(),
            })
        })
    }

    /// True in the enter hook and `state_entered` of a state that the authority entered before this
    /// peer joined, for which a sound or a flash may be out of place.
    #[func(gd_self)]
    fn is_catching_up(this: Gd<Self>) -> bool {
        with(&this, |mind| Ok(mind.is_catching_up.get()))
    }

    /// Explains what stops each transition to a state right now. It changes nothing.
    #[func(gd_self)]
    fn why_not(this: Gd<Self>, state: Variant) -> GString {
        with(&this, |mind| {
            mind.explain(|agent| query::why_not(agent, mind.state(agent.brain(), &state)?))
        })
    }

    /// Explains what would stop each transition on an event right now. It changes nothing.
    #[func(gd_self)]
    fn why_not_event(
        this: Gd<Self>,
        event: StringName,
        #[opt(default = Optional::default())] args: Optional,
    ) -> GString {
        with(&this, |mind| {
            mind.explain(|agent| query::why_not_event(agent, &event, &args.0))
        })
    }

    /// Its states, times, timers, variables and a copy of the blackboard, fit for `store_var`.
    /// Entities are saved as their paths from this node.
    #[func(gd_self)]
    fn save(this: Gd<Self>) -> VarDictionary {
        with(&this, Mind::save)
    }

    /// Goes on from what `save` returned, with no signals and no hooks. A damaged save changes
    /// nothing and gives `false`.
    #[func(gd_self)]
    fn restore(this: Gd<Self>, saved: AnyDictionary) -> bool {
        with(&this, |mind| mind.restore(&saved))
    }

    /// Records every mind of this one's crowd to a file for `mobmind inspect`, until
    /// `stop_recording`, the end of the game, or `max_bytes` if that is above 0.
    #[func(gd_self)]
    fn start_recording(this: Gd<Self>, path: GString, #[opt(default = 0)] max_bytes: i64) -> bool {
        with(&this, |mind| mind.record(&path, max_bytes))
    }

    /// Finishes the recording of this mind's crowd.
    #[func(gd_self)]
    fn stop_recording(this: Gd<Self>) {
        with(&this, |mind| {
            mind.seat()
                .iter()
                .for_each(|seat| seat.group.stop_recording());
            Ok(())
        });
    }

    /// Adds a state, or attaches hooks to one that exists. Dots in `name` nest states. The hooks are
    /// Callables, and any may be empty or left out: `update(delta)`, `enter(data)` and `leave()`.
    /// A hook need not take its argument.
    #[func(gd_self)]
    fn add_state(
        this: Gd<Self>,
        name: StringName,
        #[opt(default = Optional::default())] update: Optional,
        #[opt(default = Optional::default())] enter: Optional,
        #[opt(default = Optional::default())] leave: Optional,
    ) {
        with(&this, |mind| {
            let hooks = StateHooks {
                update: Hook::new(&update.0)?,
                enter: Hook::new(&enter.0)?,
                exit: Hook::new(&leave.0)?,
                ..StateHooks::default()
            };
            mind.add_state(name.to_string(), hooks)
        });
    }

    /// Has a Callable do a task, in place of the enemy's method. It gets the `MobTask`, and answers
    /// as a method would. An empty Callable removes it.
    #[func(gd_self)]
    fn add_task(this: Gd<Self>, name: StringName, run: Callable) {
        with(&this, |mind| {
            mind.add_task(name.to_string(), Hook::new(&run.to_variant())?)
        });
    }

    /// The tasks that are running, also on a peer that follows.
    #[func(gd_self)]
    fn get_tasks(this: Gd<Self>) -> Array<Gd<MobTask>> {
        with(&this, |mind| mind.start().map(|_| mind.running_tasks()))
    }

    /// Makes a state of each member of an enum. Each step calls `next_state(state)`, which returns
    /// the state to be in; `transition(from, to)` if that is another; and last `tick(state, delta)`.
    /// For a Callable that is left out, the parent's or the owner's method `get_next_state`,
    /// `transition_state` or `tick_physics` is used, if there is one.
    #[func(gd_self)]
    fn use_enum(
        this: Gd<Self>,
        states: AnyDictionary,
        #[opt(default = Optional::default())] next_state: Optional,
        #[opt(default = Optional::default())] transition: Optional,
        #[opt(default = Optional::default())] tick: Optional,
    ) {
        with(&this, |mind| {
            mind.use_enum(Enumeration {
                members: enum_members(&states)?,
                next_state: Hook::new(&next_state.0)?,
                transition: Hook::new(&transition.0)?,
                tick: Hook::new(&tick.0)?,
            })
        });
    }

    /// The configuration warnings that the Scene dock shows, with the brain's design warnings.
    #[func(gd_self)]
    fn get_warnings(this: Gd<Self>) -> PackedStringArray {
        with(&this, |mind| Ok(from_texts(mind.warnings())))
    }
}
