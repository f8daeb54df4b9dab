//! Which agents a scenario has, and their brains.

use super::FIRST_AGENT;
use crate::brain::Brain;

/// The most agents at once. A trace is sorted by agent, which takes a pass over the log for each.
pub(super) const MAX_AGENTS: usize = 1_000;

pub(super) struct Cast {
    /// Each with the file that `spawn` named, which is empty for the scenario's own.
    pub brains: Vec<(String, Brain)>,
    /// Each with the position of its brain.
    pub agents: Vec<(String, usize)>,
    /// The agent that lines go to, which may be gone, and its brain.
    pub selected: (String, usize),
}

impl Cast {
    pub fn new(brain: &Brain) -> Self {
        let first = (FIRST_AGENT.to_owned(), 0);
        Self {
            brains: vec![(String::new(), brain.clone())],
            agents: vec![first.clone()],
            selected: first,
        }
    }

    pub fn brain(&self) -> &Brain {
        &self.brains[self.selected.1].1
    }

    pub fn find(&self, name: &str) -> Option<&(String, usize)> {
        self.agents.iter().find(|agent| agent.0 == name)
    }

    pub fn remove_selected(&mut self) {
        self.agents.retain(|agent| agent.0 != self.selected.0);
    }

    /// What ends a line about the selected agent.
    pub fn suffix(&self) -> String {
        match self.selected.0.as_str() {
            FIRST_AGENT => String::new(),
            other => format!(" @{other}"),
        }
    }

    /// Each agent's name and file, unless there is just the first agent with the first brain.
    pub fn roles(&self) -> Option<Vec<(&str, &str)>> {
        let roles: Vec<_> = self
            .agents
            .iter()
            .map(|(name, brain)| (&**name, &*self.brains[*brain].0))
            .collect();
        (roles != [(FIRST_AGENT, "")] || self.brains.len() > 1).then_some(roles)
    }
}
