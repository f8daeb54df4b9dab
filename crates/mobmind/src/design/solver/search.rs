//! Narrows what each node can be, and guesses where that is not enough.

use super::{Budget, Node, NodeId, Problem, Range, Verdict, order};

/// Narrowing can creep on one float at a time, so it stops after this many passes.
const PASSES: usize = 6;

/// How often a number's range is split after its plainest value has failed.
const SPLITS: usize = 4;

impl Problem {
    /// Whether all that is required can hold at once.
    pub fn solve(&self, budget: &mut Budget) -> Verdict {
        let mut ranges = vec![Range::NUMBERS.with_nan(true); self.nodes.len()];
        for &id in &self.required {
            ranges[id] = Range::TRUE;
        }
        self.search(ranges, SPLITS, budget)
    }

    fn search(&self, mut ranges: Vec<Range>, splits: usize, budget: &mut Budget) -> Verdict {
        if !budget.spend(ranges.len()) {
            return Verdict::Unknown;
        }
        if !self.narrow(&mut ranges, budget) || order::is_circular(self, &ranges, budget) {
            return Verdict::Impossible;
        }
        let Some((id, guesses)) = self.next_guess(&ranges) else {
            return self.evaluate(&ranges);
        };

        let mut verdict = Verdict::Impossible;
        for guess in guesses.into_iter().filter(|guess| !guess.is_empty()) {
            let Some(splits) = splits.checked_sub(usize::from(guess.low < guess.high)) else {
                return Verdict::Unknown;
            };
            let mut ranges = ranges.clone();
            ranges[id] = guess;
            match self.search(ranges, splits, budget) {
                Verdict::Impossible => {}
                Verdict::Unknown => verdict = Verdict::Unknown,
                possible => return possible,
            }
        }
        verdict
    }

    /// An open node, and parts that together make up its range.
    fn next_guess(&self, ranges: &[Range]) -> Option<(NodeId, [Range; 3])> {
        // An `and` that must fail leaves a choice of which side does.
        let choice = self
            .nodes
            .iter()
            .zip(ranges)
            .find_map(|(node, range)| match *node {
                Node::And(left, right) if *range == Range::FALSE => {
                    (ranges[left] == Range::FLAG && ranges[right] == Range::FLAG).then_some(left)
                }
                Node::If(flag, ..) if ranges[flag] == Range::FLAG => Some(flag),
                _ => None,
            });
        if let Some(id) = choice {
            return Some((id, [Range::FALSE, Range::TRUE, Range::EMPTY]));
        }
        let is_open = |id: NodeId| ranges[id].low < ranges[id].high;
        let unknown = self.unknowns.iter().find(|unknown| is_open(unknown.node))?;
        let range = ranges[unknown.node];
        let value = range.plainest(unknown.preferred);
        let guesses = if self.is_flag(unknown.node) {
            [Range::only(value), Range::only(1.0 - value), Range::EMPTY]
        } else {
            [Range::only(value), range.above(value), range.below(value)]
        };
        Some((unknown.node, guesses))
    }

    /// Passes knowledge up from operands and down from results. False if a node has no value left.
    fn narrow(&self, ranges: &mut [Range], budget: &mut Budget) -> bool {
        for _ in 0..PASSES {
            let mut work = ranges.len();
            for id in 0..ranges.len() {
                let outcome = self.outcome(id, |operand| ranges[operand]);
                ranges[id] = self.snapped(id, ranges[id].intersection(outcome));
                if ranges[id].is_empty() {
                    return false;
                }
            }
            let mut changed = false;
            for id in (0..ranges.len()).rev() {
                for operand in self.nodes[id].operands() {
                    let range = self.trim_operand(id, operand, ranges, &mut work);
                    let range = self.snapped(operand, range);
                    if range.is_empty() {
                        return false;
                    }
                    changed |= range != ranges[operand];
                    ranges[operand] = range;
                }
            }
            if !budget.spend(work) || !changed {
                break;
            }
        }
        true
    }

    fn snapped(&self, id: NodeId, range: Range) -> Range {
        if self.is_whole(id) {
            range.whole()
        } else {
            range
        }
    }

    /// The values of `operand` with which the node `id` can come out as it must.
    fn trim_operand(
        &self,
        id: NodeId,
        operand: NodeId,
        ranges: &[Range],
        work: &mut usize,
    ) -> Range {
        let range = ranges[operand];
        let is_settled = range.low == range.high && !range.nan;
        if is_settled || (self.is_flag(id) && ranges[id] == Range::FLAG) {
            return range;
        }
        let mut is_possible = |part: Range| {
            *work += 1;
            let outcome = self.outcome(id, |other| {
                if other == operand {
                    part
                } else {
                    ranges[other]
                }
            });
            !outcome.intersection(ranges[id]).is_empty()
        };
        if !self.is_flag(operand) {
            // A comparison cuts one side where the other ends.
            let other = self.nodes[id].operands().find(|&other| other != operand);
            return range.trimmed(other.map_or(range, |other| ranges[other]), is_possible);
        }
        let (can_fail, can_hold) = (is_possible(Range::FALSE), is_possible(Range::TRUE));
        Range::between(f32::from(!can_fail), f32::from(can_hold))
    }

    fn outcome(&self, id: NodeId, of: impl Fn(NodeId) -> Range) -> Range {
        match self.nodes[id] {
            Node::Constant(bits) => Range::only(f32::from_bits(bits)),
            Node::Unknown(index) => self.unknowns[index].range,
            Node::Not(flag) => of(flag).not(),
            Node::And(left, right) => of(left).and(of(right)),
            Node::Negate(number) => of(number).negated(),
            Node::Abs(number) => of(number).abs(),
            Node::Floor(number) => of(number).rounded(f32::floor),
            Node::Round(number) => of(number).rounded(f32::round),
            Node::If(flag, yes, no) => of(flag).choose(of(yes), of(no)),
            Node::Compare(comparison, left, right) => of(left).compare(comparison, of(right)),
            Node::Arithmetic(operator, left, right) => of(left).apply(operator, of(right)),
        }
    }

    /// Tries the one value that each unknown has left.
    fn evaluate(&self, ranges: &[Range]) -> Verdict {
        let mut values: Vec<f32> = Vec::with_capacity(ranges.len());
        for (node, range) in self.nodes.iter().zip(ranges) {
            values.push(match *node {
                Node::Constant(bits) => f32::from_bits(bits),
                // Adding zero turns -0 into 0.
                Node::Unknown(_) => range.low + 0.0,
                Node::Not(flag) => 1.0 - values[flag],
                Node::And(left, right) => values[left] * values[right],
                Node::Negate(number) => -values[number],
                Node::Abs(number) => values[number].abs(),
                Node::Floor(number) => values[number].floor(),
                Node::Round(number) => values[number].round(),
                Node::If(flag, yes, no) => values[if values[flag] != 0.0 { yes } else { no }],
                Node::Compare(how, left, right) => {
                    f32::from(how.holds(values[left], values[right]))
                }
                Node::Arithmetic(how, left, right) => how.apply(values[left], values[right]),
            });
        }
        // A failure proves nothing: ranges cannot tell 0 from -0, and a division can.
        if self.required.iter().all(|&id| values[id] != 0.0) {
            Verdict::Possible(values)
        } else {
            Verdict::Unknown
        }
    }
}
