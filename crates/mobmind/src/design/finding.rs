//! What a check reports, and whether the file has silenced it.

use super::outline::Outline;
use crate::chart::{Chart, Destination, ROOT, Span, StateIndex};

pub(super) const UNREACHABLE: &str = "unreachable";
pub(super) const NEVER_TRUE: &str = "never-true";
pub(super) const SHADOWED: &str = "shadowed";
pub(super) const FLICKER: &str = "flicker";
pub(super) const INSTANT_LOOP: &str = "instant-loop";
pub(super) const STOLEN_EVENT: &str = "stolen-event";
pub(super) const REVIVAL: &str = "revival";
pub(super) const HIDDEN_NAME: &str = "hidden-name";
pub(super) const SHORT_REPEAT: &str = "short-repeat";
pub(super) const UNUSED: &str = "unused";
pub(super) const APPLIED_TWICE: &str = "applied-twice";
pub(super) const DROPPED_EXIT: &str = "dropped-exit";
pub(super) const SETTING_AS_STATE: &str = "setting-as-state";
pub(super) const UNMATCHED_CANCEL: &str = "unmatched-cancel";
pub(super) const ROUNDED_AWAY: &str = "rounded-away";
pub(super) const STALL: &str = "stall";
pub(super) const MISSING_ARGUMENT: &str = "missing-argument";

/// The codes that `allow` takes.
pub(super) const CODES: [&str; 17] = [
    UNREACHABLE,
    NEVER_TRUE,
    SHADOWED,
    FLICKER,
    INSTANT_LOOP,
    STOLEN_EVENT,
    REVIVAL,
    HIDDEN_NAME,
    SHORT_REPEAT,
    UNUSED,
    APPLIED_TWICE,
    DROPPED_EXIT,
    SETTING_AS_STATE,
    UNMATCHED_CANCEL,
    ROUNDED_AWAY,
    STALL,
    MISSING_ARGUMENT,
];

/// The most states that one message lists.
const MAX_LISTED: usize = 6;

pub(super) struct Finding {
    pub code: &'static str,
    pub span: Span,
    /// An `allow` on or above any of these silences it.
    pub states: Vec<StateIndex>,
    pub message: String,
    pub help: String,
}

impl Finding {
    pub fn is_allowed(&self, chart: &Chart) -> bool {
        let above = self.states.iter().flat_map(|&state| chart.lineage(state));
        above
            .flat_map(|state| &chart.state(state).allow)
            .any(|(code, _)| code == self.code)
    }
}

/// Words for messages.
impl Outline<'_> {
    pub fn name(&self, state: StateIndex) -> String {
        match state {
            ROOT => "the root".to_owned(),
            _ => format!("`{}`", self.chart.state(state).path),
        }
    }

    /// Such as "`a`, `b` and `c`".
    pub fn names(&self, states: &[StateIndex], conjunction: &str) -> String {
        let mut names: Vec<String> = states
            .iter()
            .take(MAX_LISTED)
            .map(|&state| self.name(state))
            .collect();
        if states.len() > MAX_LISTED {
            names.push(format!("{} more", states.len() - MAX_LISTED));
        }
        let last = names.pop().unwrap_or_default();
        if names.is_empty() {
            last
        } else {
            format!("{} {conjunction} {last}", names.join(", "))
        }
    }

    /// Such as "the transition from `chase` to `windup`".
    pub fn describe(&self, index: usize) -> String {
        let transition = &self.chart.transitions[index];
        let owner = self.name(transition.owner);
        let kind = if transition.interrupt {
            "interrupt"
        } else {
            "transition"
        };
        match transition.destination {
            Destination::Stay => format!("the action of {owner}"),
            Destination::Return { .. } => format!("the return from {owner}"),
            _ => {
                let targets: Vec<StateIndex> = self.targets(transition).collect();
                let targets = self.names(&targets, "or");
                match transition.owner {
                    ROOT => format!("the {kind} to {targets}"),
                    _ => format!("the {kind} from {owner} to {targets}"),
                }
            }
        }
    }
}
