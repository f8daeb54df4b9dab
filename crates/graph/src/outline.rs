//! What a picture shows, before anything has a place. Every format is drawn from this.

use mobmind::{StateId, TransitionId};

use crate::layout::MarkKind;
use crate::steps::StepLine;
use crate::text::{printable, wrap};

/// A position in [`Outline::nodes`].
pub(crate) type NodeIndex = usize;

#[derive(Debug, Default)]
pub(crate) struct Outline {
    pub name: String,
    /// A parent comes before what it holds.
    pub nodes: Vec<Node>,
    /// The nodes that the root holds.
    pub top: Vec<NodeIndex>,
    pub links: Vec<Link>,
}

#[derive(Debug)]
pub(crate) struct Node {
    pub shape: Shape,
    pub parent: Option<NodeIndex>,
    pub children: Vec<NodeIndex>,
    pub depth: usize,
    pub name: String,
    pub notes: Vec<String>,
    pub steps: Vec<StepLine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    State {
        id: StateId,
        is_region: bool,
        is_final: bool,
    },
    Mark(MarkKind),
}

#[derive(Debug)]
pub(crate) struct Link {
    pub from: NodeIndex,
    pub to: NodeIndex,
    /// None for the arrow to an initial state.
    pub transition: Option<TransitionId>,
    pub is_interrupt: bool,
    /// Phrases, each of which starts a line.
    pub label: Vec<String>,
}

impl Node {
    /// Its name, if it has one, and its notes and steps.
    pub fn lines(&self) -> Vec<String> {
        let name = (!self.name.is_empty()).then(|| printable(&self.name));
        let steps = self
            .steps
            .iter()
            .map(|line| format!("{} {}", line.number(), line.text()));
        let phrases: Vec<String> = self.notes.iter().cloned().chain(steps).collect();
        name.into_iter().chain(wrap(&phrases)).collect()
    }
}

impl Outline {
    pub fn add(
        &mut self,
        parent: Option<NodeIndex>,
        shape: Shape,
        name: &str,
        notes: Vec<String>,
    ) -> NodeIndex {
        let index = self.nodes.len();
        match parent {
            Some(parent) => self.nodes[parent].children.push(index),
            None => self.top.push(index),
        }
        self.nodes.push(Node {
            shape,
            parent,
            children: Vec::new(),
            depth: parent.map_or(0, |parent| self.nodes[parent].depth + 1),
            name: name.to_owned(),
            notes,
            steps: Vec::new(),
        });
        index
    }

    /// The node itself, its parent, and so on to the top.
    pub fn lineage(&self, node: NodeIndex) -> impl Iterator<Item = NodeIndex> + '_ {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// Whether `inner` is a proper descendant of `outer`.
    pub fn holds(&self, outer: NodeIndex, inner: NodeIndex) -> bool {
        self.lineage(inner).skip(1).any(|node| node == outer)
    }
}
