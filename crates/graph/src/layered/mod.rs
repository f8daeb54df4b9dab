//! The layout with arrows. It flows downwards.
//!
//! The children of each state are a flat drawing, made innermost first. A link that crosses
//! borders is cut into a piece for each drawing, and the pieces are joined at the end.

mod flat;
mod pieces;

use std::collections::HashMap;

use self::flat::{Anchor, Drawing, Flat, Pin};
use self::pieces::{Piece, Stop, cut};
use crate::layout::{Arrow, INSET, Layout, MARGIN, MarkKind, Point, Rect, boxed};
use crate::outline::{Link, Node, NodeIndex, Outline, Shape};
use crate::text::Block;

/// The most nodes and pieces that are drawn with arrows. Routing takes more than linear time,
/// and nobody could follow more lines than this.
const MOST_PARTS: usize = 1000;
const MOST_PIECES_IN_A_LEVEL: usize = 160;
const PADDING: f32 = 14.0;
const LABEL_INSET: Point = [4.0, 2.0];

/// Returns nothing for a brain that is too large.
pub(crate) fn arrange(outline: &Outline) -> Option<Layout> {
    let pieces = cut(outline, MOST_PARTS.checked_sub(outline.nodes.len())?)?;
    let mut nesting = Nesting {
        outline,
        rects: outline
            .nodes
            .iter()
            .map(|node| Rect::new([0.0; 2], room_for(node)))
            .collect(),
        lines: vec![Vec::new(); pieces.len()],
        labels: HashMap::new(),
        gates: HashMap::new(),
        pieces,
    };
    for (index, node) in outline.nodes.iter().enumerate().rev() {
        if !node.children.is_empty() {
            let size = nesting.draw_level(Some(index))?;
            nesting.rects[index] = Rect::new([0.0; 2], size);
        }
    }
    let size = nesting.draw_level(None)?;
    nesting.finish(size)
}

/// Every place in here is measured from the corner of the box around it.
struct Nesting<'a> {
    outline: &'a Outline,
    pieces: Vec<Piece>,
    rects: Vec<Rect>,
    /// For each piece, from its upper stop to its lower.
    lines: Vec<Vec<Point>>,
    /// By link, with the level that holds it.
    labels: HashMap<usize, (Option<NodeIndex>, Rect)>,
    /// How far along its top or bottom each link crosses a node's border.
    gates: HashMap<(usize, NodeIndex), f32>,
}

impl Nesting<'_> {
    /// Places the children of a node or of the root, and returns the size of the box around them.
    fn draw_level(&mut self, level: Option<NodeIndex>) -> Option<Point> {
        let outline = self.outline;
        let members = level.map_or(&outline.top, |parent| &outline.nodes[parent].children);
        let pieces: Vec<usize> = (0..self.pieces.len())
            .filter(|&piece| self.pieces[piece].level == level)
            .collect();

        if pieces.len() > MOST_PIECES_IN_A_LEVEL {
            return None;
        }

        let mut flat = Flat::default();
        let mut boxes = HashMap::new();
        for &member in members {
            boxes.insert(member, flat.add_box(self.rects[member].size(), Pin::Free));
        }
        let (mut labels, mut top_gates) = (HashMap::new(), Vec::new());
        for &piece in &pieces {
            let Piece { link, stops, .. } = self.pieces[piece];
            let ends = stops.map(|stop| match stop {
                Stop::Node(node) => {
                    let gate = self.gates.get(&(link, node));
                    Anchor {
                        to: boxes[&node],
                        from_left: gate.copied(),
                    }
                }
                Stop::Label => {
                    let add = || flat.add_box(label_size(&outline.links[link]), Pin::Free);
                    Anchor::anywhere(*labels.entry(link).or_insert_with(add))
                }
                Stop::Top => {
                    let gate = flat.add_gate(Pin::Top);
                    top_gates.push(gate.to);
                    gate
                }
                Stop::Bottom => flat.add_gate(Pin::Bottom),
            });
            flat.add_line(ends);
        }

        let mut drawing = flat.draw()?;
        let header = level.map(|parent| boxed(&text_of(&outline.nodes[parent])));
        let size = frame(&mut drawing, header, &top_gates);
        for &member in members {
            self.rects[member] = drawing.boxes[boxes[&member]];
        }
        self.labels.extend(
            labels
                .iter()
                .map(|(&link, &label)| (link, (level, drawing.boxes[label]))),
        );
        for (&piece, mut line) in pieces.iter().zip(drawing.lines) {
            let Piece { link, stops, .. } = self.pieces[piece];
            let last = line.len() - 1;
            for (stop, end, border) in [(stops[0], 0, 0.0), (stops[1], last, size[1])] {
                if let (Stop::Top | Stop::Bottom, Some(parent)) = (stop, level) {
                    line[end][1] = border;
                    self.gates.insert((link, parent), line[end][0]);
                }
            }
            self.lines[piece] = line;
        }
        Some(size)
    }

    fn finish(mut self, size: Point) -> Option<Layout> {
        let mut layout = Layout::default();
        layout.size = size;
        for (index, node) in self.outline.nodes.iter().enumerate() {
            self.rects[index] = self.rects[index].moved(self.corner(node.parent));
            layout.add(node, self.rects[index], text_of(node));
        }
        for (index, link) in self.outline.links.iter().enumerate() {
            let label = self
                .labels
                .get(&index)
                .map(|&(level, rect)| rect.moved(self.corner(level)));
            if let Some(label) = label {
                layout.add_centred(Block::label(&link.label), label);
            }
            layout.arrows.push(Arrow {
                transition: link.transition,
                target: match self.outline.nodes[link.to].shape {
                    Shape::State { id, .. } => Some(id),
                    Shape::Mark(_) => None,
                },
                is_interrupt: link.is_interrupt,
                points: self.join(index, label)?,
                label,
            });
        }
        Some(layout)
    }

    fn join(&self, link: usize, label: Option<Rect>) -> Option<Vec<Point>> {
        let mut points: Vec<Point> = Vec::new();
        for (piece, line) in self
            .pieces
            .iter()
            .zip(&self.lines)
            .filter(|(piece, _)| piece.link == link)
        {
            let [left, top] = self.corner(piece.level);
            let mut line: Vec<Point> = line.iter().map(|[x, y]| [left + x, top + y]).collect();
            if piece.is_upward {
                line.reverse();
            }
            if piece.stops[usize::from(piece.is_upward)] == Stop::Label {
                // The label hides any step between where the line enters it and leaves it.
                let middle = label?.centre()[1];
                points.extend([[points.last()?[0], middle], [line[0][0], middle]]);
            }
            straighten(&mut points, line[0][0]);
            points.extend(line);
        }
        let from = self.outline.links[link].from;
        if self.outline.nodes[from].shape == Shape::Mark(MarkKind::Choice) {
            // A diamond touches its box only at the tips.
            points.insert(0, [points[0][0], self.rects[from].centre()[1]]);
        }
        points.dedup();
        (points.len() >= 2).then_some(points)
    }

    fn corner(&self, level: Option<NodeIndex>) -> Point {
        level.map_or([0.0; 2], |parent| self.rects[parent].min)
    }
}

/// Moves a line's last upright stretch to `x`, if only rounding kept it from there.
fn straighten(points: &mut [Point], x: f32) {
    if let Some(&[end, _]) = points.last().filter(|end| (end[0] - x).abs() <= 2.0) {
        let stretch = points.iter_mut().rev().take_while(|point| point[0] == end);
        stretch.for_each(|point| point[0] = x);
    }
}

/// Moves a drawing into a box under a header, or onto the page, and returns that one's size.
fn frame(drawing: &mut Drawing, header: Option<Point>, top_gates: &[usize]) -> Point {
    let [width, height] = drawing.size;
    let Some(header) = header else {
        drawing.shift([MARGIN; 2]);
        return [width + 2.0 * MARGIN, height + 2.0 * MARGIN];
    };
    let centred = ((header[0] - width) / 2.0).round().max(PADDING);
    // Lines from the top border pass to the right of the header's text.
    let clear = top_gates
        .iter()
        .map(|&gate| header[0] - drawing.boxes[gate].min[0]);
    let left = clear.fold(centred, f32::max);
    let top = header[1] + INSET[1] / 2.0;
    drawing.shift([left, top]);
    [
        header[0].max(left + width + PADDING),
        top + height + PADDING,
    ]
}

fn text_of(node: &Node) -> Block {
    match node.shape {
        Shape::Mark(MarkKind::Any) => Block::label(std::slice::from_ref(&node.name)),
        _ => Block::state(node, false, &[]),
    }
}

fn room_for(node: &Node) -> Point {
    match node.shape {
        Shape::Mark(MarkKind::Initial) => [10.0, 10.0],
        Shape::Mark(MarkKind::Choice) => [24.0, 24.0],
        _ => boxed(&text_of(node)),
    }
}

fn label_size(link: &Link) -> Point {
    let text = Block::label(&link.label).size();
    [0, 1].map(|axis| text[axis] + 2.0 * LABEL_INSET[axis])
}
