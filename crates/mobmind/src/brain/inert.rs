//! Finding the states in which a step has nothing to do, so that a machine can skip the rules.
//!
//! Every field is named here, so a new one does not compile until it is placed. Answering "no" is
//! always right. A field bound to `_` is one that gives a step no work.

use crate::chart::{Chart, ROOT, State, StateIndex, Transition};

/// The top-level leaves during which a step changes nothing.
pub(super) fn inert_states(chart: &Chart) -> impl Iterator<Item = StateIndex> {
    let Chart {
        sends,
        buffers,
        tags: _,
        senses: _,
        has_random_actions: _,
        has_tells: _,
        // Reached only through states.
        steps: _,
        tasks: _,
        tokens,
        name: _,
        dialect: _,
        sources: _,
        // Judged below.
        states: _,
        transitions: _,
        // A timer is a deadline, which passes without any work.
        timers: _,
        vars: _,
        params: _,
        events: _,
        cues: _,
        histories: _,
        event_vars: _,
    } = chart;
    let root = chart.state(ROOT);
    let may_rest =
        sends.is_empty() && buffers.is_empty() && tokens.is_empty() && is_idle(chart, root);
    root.children.iter().copied().filter(move |&index| {
        let state = chart.state(index);
        may_rest && state.children.is_empty() && is_idle(chart, state)
    })
}

fn is_idle(chart: &Chart, state: &State) -> bool {
    let State {
        steps,
        chooser,
        parallel,
        timed,
        any,
        go,
        // The rules do not read these.
        name: _,
        path: _,
        former_paths: _,
        span: _,
        tags: _,
        data: _,
        host_entered: _,
        allow: _,
        // These matter only as it is entered or exited.
        parent: _,
        end: _,
        children: _,
        is_final: _,
        initial: _,
        initial_actions: _,
        enter: _,
        exit: _,
        lock: _,
        is_locked: _,
        gate: _,
        weight: _,
        chance: _,
        track_exit: _,
        done_event: _,
    } = state;
    let mut owned = any.clone().chain(go.clone());
    steps.is_none()
        && chooser.is_none()
        && !parallel
        && timed.is_empty()
        && owned.all(|index| awaits_event(&chart.transitions[index]))
}

fn awaits_event(transition: &Transition) -> bool {
    let Transition {
        on,
        held,
        done,
        instant,
        owner: _,
        span: _,
        on_text: _,
        // These matter only once the event has come.
        interrupt: _,
        destination: _,
        when: _,
        after: _,
        failed: _,
        chance: _,
        max_run: _,
        actions: _,
        reenter: _,
        force: _,
        suspend: _,
    } = transition;
    !on.is_empty() && held.is_none() && !done && !instant
}
