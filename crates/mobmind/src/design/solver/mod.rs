//! Decides whether conditions can hold together, in the engine's own 32-bit arithmetic.
//!
//! Both answers can be trusted: an example has been evaluated, and "impossible" has been proved.
//! Whatever takes more work than it is given stays unknown.

mod order;
mod range;
mod search;

use rustc_hash::FxHashMap;

pub(super) use range::Range;

use crate::chart::expr::{Comparison, Operator};

/// A position in [`Problem::nodes`]. Operands come before the nodes that use them.
pub(super) type NodeId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// The bits of a float.
    Constant(u32),
    /// A position in [`Problem::unknowns`].
    Unknown(usize),
    Not(NodeId),
    And(NodeId, NodeId),
    Negate(NodeId),
    Abs(NodeId),
    Floor(NodeId),
    Round(NodeId),
    /// A flag, then the value if it is true and the value if not.
    If(NodeId, NodeId, NodeId),
    Compare(Comparison, NodeId, NodeId),
    Arithmetic(Operator, NodeId, NodeId),
}

struct Unknown {
    node: NodeId,
    range: Range,
    preferred: f32,
    is_whole: bool,
}

/// Formulas in which equal parts are one node, so that what is learnt of one holds for all.
#[derive(Default)]
pub(super) struct Problem {
    nodes: Vec<Node>,
    ids: FxHashMap<Node, NodeId>,
    unknowns: Vec<Unknown>,
    required: Vec<NodeId>,
}

pub(super) enum Verdict {
    /// With a value for each node.
    Possible(Vec<f32>),
    Impossible,
    Unknown,
}

/// Work that may still be done, in about the time that it takes to evaluate one node.
pub(super) struct Budget(pub usize);

impl Budget {
    /// Whether there was that much left.
    pub fn spend(&mut self, work: usize) -> bool {
        self.0 = self.0.saturating_sub(work);
        self.0 > 0
    }

    /// One of so many equal shares, so that a hard part of a brain cannot starve the rest.
    pub fn share(among: usize) -> Self {
        Self((4_000_000 / among.max(1)).clamp(3_000, 200_000))
    }
}

/// The work that one check may do on a whole brain. Each part gets its [`Budget::share`] while the
/// fund lasts, and adds a little to it, so the parts of a huge brain that are easy still get theirs.
pub(super) struct Fund {
    left: usize,
    share: usize,
}

impl Fund {
    const START: usize = 30_000_000;
    const INCOME: usize = 150;

    pub fn new(parts: usize) -> Self {
        Self {
            left: Self::START,
            share: Budget::share(parts).0,
        }
    }

    /// Does the work of one part, unless the fund is too low.
    pub fn pay<T>(&mut self, work: impl FnOnce(&mut Budget) -> Option<T>) -> Option<T> {
        self.left += Self::INCOME;
        if self.left < self.share {
            return None;
        }
        let mut budget = Budget(self.share);
        let result = work(&mut budget);
        self.left -= self.share - budget.0;
        result
    }
}

impl Problem {
    pub fn add(&mut self, node: Node) -> NodeId {
        *self.ids.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    pub fn constant(&mut self, number: f32) -> NodeId {
        self.add(Node::Constant(number.to_bits()))
    }

    pub fn truth(&mut self, flag: bool) -> NodeId {
        self.constant(f32::from(flag))
    }

    /// A new unknown, which examples give the value `preferred` where they can.
    pub fn unknown(&mut self, range: Range, preferred: f32) -> NodeId {
        let node = self.add(Node::Unknown(self.unknowns.len()));
        self.unknowns.push(Unknown {
            node,
            range,
            preferred,
            is_whole: false,
        });
        node
    }

    /// Likewise, for one that is always a whole number.
    pub fn whole_unknown(&mut self, range: Range, preferred: f32) -> NodeId {
        let node = self.unknown(range, preferred);
        let last = self.unknowns.len() - 1;
        self.unknowns[last].is_whole = true;
        node
    }

    pub fn choose(&mut self, flag: NodeId, yes: NodeId, no: NodeId) -> NodeId {
        self.add(Node::If(flag, yes, no))
    }

    pub fn not(&mut self, flag: NodeId) -> NodeId {
        match self.nodes[flag] {
            Node::Not(inner) => inner,
            _ => self.add(Node::Not(flag)),
        }
    }

    pub fn and(&mut self, left: NodeId, right: NodeId) -> NodeId {
        self.add(Node::And(left.min(right), left.max(right)))
    }

    pub fn or(&mut self, left: NodeId, right: NodeId) -> NodeId {
        let (left, right) = (self.not(left), self.not(right));
        let neither = self.and(left, right);
        self.not(neither)
    }

    pub fn compare(&mut self, comparison: Comparison, left: NodeId, right: NodeId) -> NodeId {
        match comparison {
            Comparison::Less | Comparison::LessOrEqual => {
                self.add(Node::Compare(comparison, left, right))
            }
            Comparison::Greater | Comparison::GreaterOrEqual => {
                self.compare(comparison.mirrored(), right, left)
            }
            Comparison::NotEqual => {
                let equal = self.compare(Comparison::Equal, left, right);
                self.not(equal)
            }
            // Unknowns are never NaN here, but `x == x` is how one asks whether it is.
            Comparison::Equal if left == right && self.is_unknown(left) => {
                self.unknown(Range::FLAG, 1.0)
            }
            Comparison::Equal => {
                self.add(Node::Compare(comparison, left.min(right), left.max(right)))
            }
        }
    }

    pub fn arithmetic(&mut self, operator: Operator, left: NodeId, right: NodeId) -> NodeId {
        let swap = matches!(operator, Operator::Add | Operator::Multiply) && left > right;
        let (left, right) = if swap { (right, left) } else { (left, right) };
        self.add(Node::Arithmetic(operator, left, right))
    }

    pub fn require(&mut self, flag: NodeId) {
        self.required.push(flag);
    }

    pub fn forbid(&mut self, flag: NodeId) {
        let opposite = self.not(flag);
        self.require(opposite);
    }

    fn is_unknown(&self, id: NodeId) -> bool {
        matches!(self.nodes[id], Node::Unknown(_)) && !self.is_flag(id)
    }

    fn is_whole(&self, id: NodeId) -> bool {
        match self.nodes[id] {
            Node::Floor(_) | Node::Round(_) => true,
            Node::Unknown(index) => self.unknowns[index].is_whole,
            _ => false,
        }
    }

    fn is_flag(&self, id: NodeId) -> bool {
        match self.nodes[id] {
            Node::Not(_) | Node::And(..) | Node::Compare(..) => true,
            Node::Unknown(index) => self.unknowns[index].range == Range::FLAG,
            _ => false,
        }
    }
}

impl Node {
    fn operands(self) -> impl Iterator<Item = NodeId> {
        let all = match self {
            Self::Constant(_) | Self::Unknown(_) => [None; 3],
            Self::Not(only)
            | Self::Negate(only)
            | Self::Abs(only)
            | Self::Floor(only)
            | Self::Round(only) => [Some(only), None, None],
            Self::And(left, right)
            | Self::Compare(_, left, right)
            | Self::Arithmetic(_, left, right) => [Some(left), Some(right), None],
            Self::If(flag, yes, no) => [flag, yes, no].map(Some),
        };
        all.into_iter().flatten()
    }
}
