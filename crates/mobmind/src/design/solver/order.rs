//! Finds contradictions that no range shows, such as `distance < reach and distance > reach + 10`.

use super::{Budget, Node, NodeId, Problem, Range};
use crate::chart::expr::{Comparison, Operator};

/// Whether what is known puts a number below itself, or makes two equal that must differ.
pub(super) fn is_circular(problem: &Problem, ranges: &[Range], budget: &mut Budget) -> bool {
    let mut order = Order::default();
    for (id, &node) in problem.nodes.iter().enumerate() {
        // NaN has no place in the order.
        if !ranges[id].nan && !node.operands().any(|operand| ranges[operand].nan) {
            order.learn(id, node, ranges);
        }
    }
    order.at_most.sort_unstable();
    let mut at_most = |from, to| order.leads(from, to, ranges.len(), budget);
    order.below.iter().any(|&(less, more)| at_most(more, less))
        || order
            .unequal
            .iter()
            .any(|&(a, b)| at_most(a, b) && at_most(b, a))
}

#[derive(Default)]
struct Order {
    at_most: Vec<(NodeId, NodeId)>,
    below: Vec<(NodeId, NodeId)>,
    unequal: Vec<(NodeId, NodeId)>,
}

impl Order {
    fn learn(&mut self, id: NodeId, node: Node, ranges: &[Range]) {
        match node {
            Node::Compare(comparison, left, right)
                if ranges[id] != Range::FLAG
                // Against a known number, the ranges say it all.
                && node
                    .operands()
                    .all(|side| ranges[side].low < ranges[side].high) =>
            {
                self.learn_comparison(comparison, ranges[id] == Range::TRUE, left, right);
            }
            Node::Abs(number) => self.at_most.push((number, id)),
            Node::Floor(number) => self.at_most.push((id, number)),
            Node::Arithmetic(operator, left, right) => {
                self.learn_effect(id, operator, left, ranges[left], ranges[right]);
                if !matches!(operator, Operator::Subtract | Operator::Divide) {
                    self.learn_effect(id, operator, right, ranges[right], ranges[left]);
                }
                if operator == Operator::Subtract {
                    self.learn_difference(ranges[id], left, right);
                }
            }
            _ => {}
        }
    }

    fn learn_comparison(
        &mut self,
        comparison: Comparison,
        holds: bool,
        left: NodeId,
        right: NodeId,
    ) {
        let pair = if holds { (left, right) } else { (right, left) };
        match (comparison, holds) {
            (Comparison::Equal, true) => self.at_most.extend([pair, (right, left)]),
            (Comparison::Equal, false) => self.unequal.push(pair),
            (Comparison::Less, true) | (Comparison::LessOrEqual, false) => {
                self.below.push(pair);
                self.at_most.push(pair);
            }
            _ => self.at_most.push(pair),
        }
    }

    /// Rounding never changes the sign of a difference, nor makes it zero.
    fn learn_difference(&mut self, difference: Range, left: NodeId, right: NodeId) {
        for (least, pair) in [
            (difference.low, (right, left)),
            (-difference.high, (left, right)),
        ] {
            self.at_most.extend((least >= 0.0).then_some(pair));
            self.below.extend((least > 0.0).then_some(pair));
        }
    }

    /// Notes which way an operation moves `operand`, whose range is `own`.
    fn learn_effect(
        &mut self,
        result: NodeId,
        operator: Operator,
        operand: NodeId,
        own: Range,
        by: Range,
    ) {
        let (grows, shrinks) = (by.low >= 1.0, by.low > 0.0 && by.high <= 1.0);
        let (raises, lowers) = match operator {
            Operator::Add => (by.low >= 0.0, by.high <= 0.0),
            Operator::Subtract => (by.high <= 0.0, by.low >= 0.0),
            Operator::Multiply if own.low >= 0.0 => (grows, shrinks),
            Operator::Divide if own.low >= 0.0 => (shrinks, grows),
            Operator::Multiply | Operator::Divide | Operator::Remainder => (false, false),
            Operator::Min => (false, true),
            Operator::Max => (true, false),
        };
        self.at_most.extend(raises.then_some((operand, result)));
        self.at_most.extend(lowers.then_some((result, operand)));
    }

    fn leads(&self, from: NodeId, to: NodeId, nodes: usize, budget: &mut Budget) -> bool {
        if !budget.spend(1 + nodes / 64) {
            return false;
        }
        let mut seen = vec![false; nodes];
        let mut waiting = vec![from];
        while let Some(id) = waiting.pop() {
            if id == to {
                return true;
            }
            if !std::mem::replace(&mut seen[id], true) && budget.spend(1) {
                let first = self.at_most.partition_point(|pair| pair.0 < id);
                let onward = self.at_most[first..].iter().take_while(|pair| pair.0 == id);
                waiting.extend(onward.map(|pair| pair.1));
            }
        }
        false
    }
}
