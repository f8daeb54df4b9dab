//! What an entry of the log most likely means for an agent's record.
//!
//! This only saves bytes: wherever it is wrong, the authority sends the truth. But both sides must
//! predict the same, so it is part of the format.

use crate::agent::{Progress, Slots};
use crate::brain::Brain;
use crate::chart::{Action, Effect, Length, ROOT, StateIndex};
use crate::log::What;
use crate::time::{NEVER, Ticks};

pub(crate) fn predict(brain: &Brain, what: What, record: &mut [u8], now: Ticks) {
    let (chart, layout) = (brain.chart(), brain.layout());
    let actions: &[Action] = match what {
        What::Spawn | What::Restart => {
            record.make_blank(layout);
            if let Some(entered) = layout.state(ROOT).entered {
                record.set_ticks(entered, now);
            }
            &chart.state(ROOT).enter
        }
        What::Enter(state) | What::Return(state) => {
            let state = state.index() as StateIndex;
            let slots = layout.state(state);
            record.fill_lane(0, slots.lanes.start, state, now);
            // What an earlier stay drew is known to the authority's mirror alone.
            record[slots.draws.clone()].fill(0);
            if let Some(progress) = slots.progress {
                record[progress] = Progress::Waiting as u8;
            }
            for slot in slots.captures.iter().filter_map(|wait| wait.captured) {
                record.set_ticks(slot, 0);
            }
            &chart.state(state).enter
        }
        What::Exit(state) | What::Suspend(state) => {
            let state = state.index() as StateIndex;
            let slots = layout.state(state);
            if record.lane(0, slots.lanes.start) == Some(state) {
                record.clear_lane(0, slots.lanes.start);
            }
            if let Some(left) = slots.left {
                record.set_ticks(left, now);
            }
            &chart.state(state).exit
        }
        What::Transition(transition) => &chart.transitions[transition.index()].actions,
        What::Despawn
        | What::Goto
        | What::CatchUp
        | What::TaskStart(_)
        | What::TaskCancel(_)
        | What::Cue(_) => &[],
    };
    for action in actions {
        match action.effect {
            Effect::Start(timer)
                if let Length::Fixed(length) = layout.timers[timer].wait.shortest
                    && layout.timers[timer].total.is_none() =>
            {
                record.set_ticks(layout.timers[timer].deadline, now + length);
            }
            Effect::Stop(timer) => record.set_ticks(layout.timers[timer].deadline, NEVER),
            _ => {}
        }
    }
}
