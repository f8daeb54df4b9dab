//! Which settings a plan can restate.
//!
//! Every field is named here, so a new one does not compile until it is placed. Refusing it is
//! always right: the rules then do the work. A field bound to `_` is one that a plan cannot get wrong.

// A new variant must not pass as one that is known to be safe.
#![deny(clippy::wildcard_enum_match_arm)]

use crate::brain::StateSlots;
use crate::chart::{Chart, Destination, Schedule, State, StepKind, Target, Timed, Transition};

/// Whether a brain has nothing that concerns all of its transitions.
pub(super) fn brain(chart: &Chart) -> bool {
    let Chart {
        name: _,
        sources: _,
        // The rules rehearse each plan.
        dialect: _,
        // Judged below, one by one.
        states: _,
        transitions: _,
        // Reached only through effects and targets, which are judged one by one too.
        vars: _,
        params: _,
        timers: _,
        events: _,
        cues: _,
        histories: _,
        event_vars: _,
        sends: _,
        tags: _,
        has_random_actions: _,
        has_tells: _,
        tasks: _,
        tokens: _,
        senses: _,
        steps,
        // An agent with a buffered event has its whole step run by the rules, and no plan raises one.
        buffers: _,
    } = chart;
    // What a plan changes could end an `until` later in the same step.
    !steps
        .iter()
        .any(|step| matches!(step.kind, StepKind::Until(_)))
}

/// Whether taking it exits and enters the same states for every agent.
pub(super) fn transition(chart: &Chart, transition: &Transition) -> bool {
    let Transition {
        owner,
        destination,
        interrupt,
        instant,
        suspend,
        span: _,
        on_text: _,
        // Its guard has tried these.
        on: _,
        when: _,
        after: _,
        held: _,
        // Always `instant` too.
        done: _,
        failed: _,
        // The planner notes these.
        actions: _,
        reenter: _,
        // No plan exits a state that has a lock.
        force: _,
        // These come only with `on` or `pick`.
        chance: _,
        max_run: _,
    } = transition;
    let is_fixed = match destination {
        Destination::Stay => true,
        Destination::To(targets) => {
            targets.len() == 1 && is_fixed(targets[0]) && chart.state(*owner).children.is_empty()
        }
        Destination::Pick(_) | Destination::Best(_) | Destination::Return { .. } => false,
    };
    is_fixed && !(*interrupt || *instant || *suspend)
}

fn is_fixed(target: Target) -> bool {
    match target {
        Target::State(_) => true,
        Target::Resume { .. } | Target::History(_) => false,
    }
}

/// Whether running its actions is all that a timed entry does when it is due.
pub(super) fn timed(timed: &Timed) -> bool {
    let Timed {
        schedule,
        span: _,
        // Its alarm has tried this.
        duration: _,
        // The planner notes these.
        actions: _,
    } = timed;
    match schedule {
        Schedule::Once | Schedule::Every | Schedule::Staggered => true,
    }
}

/// Whether a plan can enter a state, and whether one can exit it.
pub(super) struct Passage {
    pub entry: bool,
    pub exit: bool,
}

pub(super) fn state(state: &State, slots: &StateSlots) -> Passage {
    let State {
        parallel,
        is_final,
        initial,
        initial_actions,
        lock,
        track_exit,
        steps,
        gate,
        chooser,
        // These come only under a chooser.
        weight: _,
        chance: _,
        // It never holds off a leaf's own transition, and no plan exits another region.
        is_locked: _,
        // The rules do not read these.
        name: _,
        path: _,
        former_paths: _,
        span: _,
        tags: _,
        data: _,
        host_entered: _,
        allow: _,
        // The rules rehearse each plan.
        parent: _,
        end: _,
        children: _,
        // The planner notes these, or the alarms that they set.
        enter: _,
        exit: _,
        timed: _,
        any: _,
        go: _,
        // Raised only on entering a final state.
        done_event: _,
    } = state;
    let StateSlots {
        memory,
        stack_slot,
        captures,
        mark,
        // The planner notes these.
        lanes: _,
        entered: _,
        draws: _,
        timed: _,
        // These restate the settings above.
        any_triggers: _,
        go_triggers: _,
        is_inert: _,
        lock: _,
        left: _,
        progress: _,
        round: _,
        marks: _,
        streak: _,
        cooldown: _,
        used: _,
        // These come with an `Alarm::Gate`, and no plan enters a state that has one.
        held: _,
        answered: _,
    } = slots;
    let is_plain = steps.is_none() && gate.is_empty() && chooser.is_none() && mark.is_none();
    Passage {
        entry: is_plain
            && !is_final
            && initial.iter().copied().all(is_fixed)
            && initial_actions.is_empty()
            && captures.is_empty(),
        exit: is_plain
            && !parallel
            && !track_exit
            && lock.is_none()
            && memory.or(*stack_slot).is_none(),
    }
}
