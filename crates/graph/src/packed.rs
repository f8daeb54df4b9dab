//! The layout for large brains, in linear time: nested boxes in rows, each listing its transitions.

use crate::layout::{INSET, Layout, MARGIN, MarkKind, Point, Rect, boxed};
use crate::outline::{Node, NodeIndex, Outline, Shape};
use crate::text::Block;

const GAP: f32 = 10.0;
/// The width over the height that a set of rows aims for.
const ROWS_SHAPE: f32 = 1.5;

pub(crate) fn arrange(outline: &Outline) -> Layout {
    let texts = texts(outline);
    let count = outline.nodes.len();
    let mut sizes = vec![[0.0; 2]; count];
    let mut corners = vec![[0.0; 2]; count];
    for (index, node) in outline.nodes.iter().enumerate().rev() {
        let Some(text) = &texts[index] else { continue };
        sizes[index] = boxed(text);
        if !node.children.is_empty() {
            let [width, header] = sizes[index];
            let end = fill_rows(&node.children, &sizes, [INSET[0], header], &mut corners);
            sizes[index] = [width.max(end[0] + INSET[0]), end[1] + INSET[0]];
        }
    }

    let mut layout = Layout::default();
    layout.size =
        fill_rows(&outline.top, &sizes, [MARGIN; 2], &mut corners).map(|end| end + MARGIN);
    for (index, (node, text)) in outline.nodes.iter().zip(texts).enumerate() {
        let Some(text) = text else { continue };
        if let Some(parent) = node.parent {
            corners[index] = [0, 1].map(|axis| corners[parent][axis] + corners[index][axis]);
        }
        layout.add(node, Rect::new(corners[index], sizes[index]), text);
    }
    layout
}

/// What each node says, its links included. Nothing for one that is left out.
fn texts(outline: &Outline) -> Vec<Option<Block>> {
    let nodes = &outline.nodes;
    let mut notes: Vec<Vec<String>> = vec![Vec::new(); nodes.len()];
    let mut is_initial = vec![false; nodes.len()];
    // A choice is not drawn: its links are listed by the node that leads to it.
    let mut listed_by: Vec<NodeIndex> = (0..nodes.len()).collect();
    for link in &outline.links {
        let label = link.label.join(" ");
        if link.transition.is_none() {
            is_initial[link.to] = true;
        } else if nodes[link.to].shape == Shape::Mark(MarkKind::Choice) {
            listed_by[link.to] = link.from;
            notes[link.from].push(format!("{label}:"));
        } else {
            notes[listed_by[link.from]].push(format!("→ {} {label}", nodes[link.to].name));
        }
    }
    let text = |(index, node): (usize, &Node)| match node.shape {
        Shape::Mark(MarkKind::Initial | MarkKind::Choice) => None,
        _ => Some(Block::state(node, is_initial[index], &notes[index])),
    };
    nodes.iter().enumerate().map(text).collect()
}

/// Sets the corners of `members` in rows from `start`, and returns where the rows end.
fn fill_rows(members: &[NodeIndex], sizes: &[Point], start: Point, corners: &mut [Point]) -> Point {
    let shown = || members.iter().filter(|&&member| sizes[member][0] > 0.0);
    let area: f32 = shown()
        .map(|&member| (sizes[member][0] + GAP) * (sizes[member][1] + GAP))
        .sum();
    let right = start[0] + (area * ROWS_SHAPE).sqrt();
    let (mut at, mut end) = (start, start);
    for &member in shown() {
        let [width, height] = sizes[member];
        if at[0] > start[0] && at[0] + width > right {
            at = [start[0], end[1] + GAP];
        }
        corners[member] = at;
        end = [end[0].max(at[0] + width), end[1].max(at[1] + height)];
        at[0] += width + GAP;
    }
    end
}
