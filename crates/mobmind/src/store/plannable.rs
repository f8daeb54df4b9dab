//! Which settings a plan can restate.
//!
//! Every field is named here, so a new one does not compile until it is placed. Refusing it is
//! always right: the rules then do the work. A field bound to `_` is one that a plan cannot get wrong.

// A new variant must not pass as one that is known to be safe.
#![deny(clippy::wildcard_enum_match_arm)]

use crate::brain::{Brain, StateSlots};
use crate::chart::{
    Chart, Destination, Dialect, Schedule, State, StepKind, Target, Timed, Transition,
};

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

/// Whether an event, or a step with nothing due, comes to one choice and taking what was chosen.
pub(super) fn has_plain_calls(brain: &Brain) -> bool {
    let (chart, layout) = (brain.chart(), brain.layout());
    chart.dialect == Dialect::Native
        && chart.tokens.is_empty()
        && !(layout.has_instants || layout.has_duties)
}

/// Which plans a transition can have.
pub(super) struct Fit {
    /// One for all agents, since it exits and enters the same states for each.
    pub plan: bool,
    /// One for each leaf and target, to follow once the rules have chosen it.
    pub routes: bool,
}

pub(super) fn transition(chart: &Chart, transition: &Transition) -> Fit {
    let Transition {
        owner,
        destination,
        interrupt,
        instant,
        suspend,
        span: _,
        on_text: _,
        // Its guard has tried these, or the rules have.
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
        chance: _,
        // Only a route exits a state that has a lock.
        force: _,
        max_run,
    } = transition;
    let is_same_for_all = match destination {
        Destination::Stay => true,
        Destination::To(targets) => {
            targets.len() == 1 && is_fixed(targets[0]) && chart.state(*owner).children.is_empty()
        }
        Destination::Pick(_) | Destination::Best(_) | Destination::Return { .. } => false,
    };
    let is_plain = !(*instant || *suspend) && max_run.is_none();
    Fit {
        plan: is_plain && is_same_for_all && !interrupt,
        routes: is_plain
            && transition.targets().all(is_fixed)
            && !matches!(destination, Destination::Return { .. }),
    }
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
    /// Only the rules can tell whether it may be exited yet.
    pub has_lock: bool,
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
        // It never holds off a leaf's own transition, and the rules have chosen any other.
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
        held: _,
        // These restate the settings above.
        any_triggers: _,
        go_triggers: _,
        lock: _,
        left: _,
        progress: _,
        round: _,
        marks: _,
        streak: _,
        cooldown: _,
        used: _,
        // This comes with `done`, and no plan enters a state that has that.
        answered: _,
    } = slots;
    let is_plain = steps.is_none() && gate.is_empty() && chooser.is_none() && mark.is_none();
    Passage {
        entry: is_plain
            && !is_final
            && initial.iter().copied().all(is_fixed)
            && initial_actions.is_empty()
            && captures.is_empty(),
        exit: is_plain && !parallel && !track_exit && memory.or(*stack_slot).is_none(),
        has_lock: lock.is_some(),
    }
}
