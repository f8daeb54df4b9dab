//! The answer to "why not?", as data and as text.

use std::fmt;

use super::Obstacle;
use crate::brain::{StateInfo, TransitionInfo};
use crate::ids::TransitionId;

/// The most holders of a token that are named.
const MAX_HOLDERS: usize = 8;

/// Why an agent does not enter a state, or would not take an event.
///
/// It prints as the summary, then an indented line for each remark and each candidate.
#[derive(Clone, Debug, PartialEq)]
pub struct WhyNot {
    summary: String,
    remarks: Vec<Remark>,
    candidates: Vec<Explanation>,
}

/// What holds up something other than a transition: a chooser's pick, or an active state's steps.
/// It prints as one line.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    subject: String,
    obstacles: Vec<Obstacle>,
}

/// One transition, and all that stops it. It prints as one line.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    transition: TransitionId,
    route: String,
    obstacles: Vec<Obstacle>,
}

impl WhyNot {
    pub(super) fn new(
        summary: String,
        remarks: Vec<Remark>,
        mut candidates: Vec<Explanation>,
    ) -> Self {
        candidates.sort_by_key(|candidate| match candidate.obstacles.first() {
            None => 0,
            Some(Obstacle::Inactive { .. }) => 2,
            Some(_) => 1,
        });
        Self {
            summary,
            remarks,
            candidates,
        }
    }

    /// The answer in one line.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// For an inactive state, the choosers that lead to it; for an active one, its steps.
    pub fn remarks(&self) -> &[Remark] {
        &self.remarks
    }

    /// Says who holds the tokens that the agent lacks, which an agent does not know of itself.
    /// `holders` gives their names for a token, as from [`Crowd::holders`](crate::Crowd::holders).
    #[must_use]
    pub fn with_holders(mut self, mut holders: impl FnMut(&str) -> Vec<String>) -> Self {
        let of_remarks = self.remarks.iter_mut().map(|it| &mut it.obstacles);
        let of_candidates = self.candidates.iter_mut().map(|it| &mut it.obstacles);
        for obstacle in of_remarks.chain(of_candidates).flatten() {
            if let Obstacle::NoToken {
                token,
                holders: names,
                ..
            } = obstacle
            {
                *names = holders(token);
                if names.len() > MAX_HOLDERS {
                    let more = names.drain(MAX_HOLDERS..).count();
                    names.push(format!("{more} more"));
                }
            }
        }
        self
    }

    /// The transitions in question: first any that nothing stops, last those of inactive states.
    pub fn candidates(&self) -> &[Explanation] {
        &self.candidates
    }
}

impl Remark {
    pub(super) fn new(subject: String, obstacles: Vec<Obstacle>) -> Self {
        Self { subject, obstacles }
    }

    /// What it is about: `fight chooses fight.bite`, or the path of the state that has the steps.
    pub fn subject(&self) -> &str {
        &self.subject
    }

    /// What holds it up. Empty if the next step enters the child.
    pub fn obstacles(&self) -> &[Obstacle] {
        &self.obstacles
    }
}

impl Explanation {
    pub(super) fn new(transition: TransitionId, route: String, obstacles: Vec<Obstacle>) -> Self {
        Self {
            transition,
            route,
            obstacles,
        }
    }

    pub(super) fn is_ready(&self) -> bool {
        self.obstacles.is_empty()
    }

    /// The transition.
    pub fn transition(&self) -> TransitionId {
        self.transition
    }

    /// What stops it. Empty if it would be taken.
    pub fn obstacles(&self) -> &[Obstacle] {
        &self.obstacles
    }
}

impl fmt::Display for WhyNot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)?;
        self.remarks
            .iter()
            .try_for_each(|remark| write!(f, "\n  {remark}"))?;
        self.candidates
            .iter()
            .try_for_each(|candidate| write!(f, "\n  {candidate}"))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_line(f, &self.route, &self.obstacles)
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_line(f, &self.subject, &self.obstacles)
    }
}

fn write_line(f: &mut fmt::Formatter<'_>, subject: &str, obstacles: &[Obstacle]) -> fmt::Result {
    let obstacles: Vec<String> = obstacles.iter().map(Obstacle::to_string).collect();
    let reasons = if obstacles.is_empty() {
        "nothing stops it".to_owned()
    } else {
        obstacles.join("; ")
    };
    // A condition may be written over several lines.
    let reasons: Vec<&str> = reasons.split_whitespace().collect();
    write!(f, "{subject}: {}", reasons.join(" "))
}

/// Its route, such as `chase -> windup` or `any in alive -> dead`.
impl fmt::Display for TransitionInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.is_interrupt(), self.owner().path()) {
            (true, "") => f.write_str("any")?,
            (true, owner) => write!(f, "any in {owner}")?,
            (false, "") => f.write_str("(root)")?,
            (false, owner) => f.write_str(owner)?,
        }
        let targets: Vec<&str> = self.targets().map(StateInfo::path).collect();
        match targets[..] {
            _ if self.is_return() => f.write_str(" -> (return)"),
            [] => f.write_str(" -> (stay)"),
            _ => write!(f, " -> {}", targets.join(" | ")),
        }
    }
}
