//! A layout as an SVG document.

use std::fmt::{self, Write};

use mobmind::Brain;

use crate::layout::{Arrow, Layout, Mark, MarkKind, Point, Rect, StateBox};
use crate::text::{Text, TextStyle, printable};

const STYLE: &str = "\
text{font-family:'DejaVu Sans Mono',Menlo,Consolas,'Liberation Mono',monospace;fill:#1d2733}
.name{font-weight:bold}
.note{fill:#4d5b6b}
.page{fill:#fff}
.leaf{fill:#e3efff;stroke:#3567a8;stroke-width:1.5}
.even{fill:#f4f6f9;stroke:#8795a6}
.odd{fill:#fff;stroke:#8795a6}
.region{stroke-dasharray:6 4}
.card{fill:#fffbe6;stroke:#d9c77a}
.any{fill:#fdeae4;stroke:#c2492b}
.choice{fill:#fff;stroke:#44525f;stroke-width:1.5}
.line{fill:none;stroke:#44525f;stroke-width:1.3}
.head{fill:#44525f}
.label{fill:#fff;stroke:#d3d9e0}
.interrupt .line{stroke:#c2492b}
.interrupt .head{fill:#c2492b}
.interrupt .label{stroke:#eec2b6}
";
const CORNER_RADIUS: f32 = 6.0;
const HEAD_LENGTH: f32 = 8.0;

/// Draws a brain as an SVG document, which needs no other file.
pub fn svg(brain: &Brain) -> String {
    let mut out = String::new();
    write_document(&mut out, brain.name(), &Layout::new(brain)).expect("a String takes any text");
    out
}

fn write_document(out: &mut String, name: &str, layout: &Layout) -> fmt::Result {
    let [width, height] = layout.size().map(f32::ceil);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">"#
    )?;
    writeln!(out, "<title>{}</title>", escape(&printable(name)))?;
    writeln!(out, "<style>\n{STYLE}</style>")?;
    write_rect(out, "page", Rect::new([0.0; 2], [width, height]), 0.0)?;
    for state in layout.boxes() {
        write_box(out, state)?;
    }
    for arrow in layout.arrows() {
        write_arrow(out, arrow)?;
    }
    for mark in layout.marks() {
        write_mark(out, mark)?;
    }
    for text in layout.texts() {
        write_text(out, text)?;
    }
    writeln!(out, "</svg>")
}

fn write_box(out: &mut String, state: &StateBox) -> fmt::Result {
    let fill = match (state.is_leaf(), state.depth() % 2) {
        (true, _) => "leaf",
        (false, 0) => "even",
        (false, _) => "odd",
    };
    let border = if state.is_region() { " region" } else { "" };
    let rect = state.rect();
    write_rect(out, &format!("{fill}{border}"), rect, 8.0)?;
    if state.is_final() {
        let inner = Rect {
            min: rect.min.map(|edge| edge + 3.0),
            max: rect.max.map(|edge| edge - 3.0),
        };
        write_rect(out, fill, inner, 5.0)?;
    }
    Ok(())
}

fn write_mark(out: &mut String, mark: &Mark) -> fmt::Result {
    let rect = mark.rect();
    let ([x, y], Rect { min, max }) = (rect.centre(), rect);
    match mark.kind() {
        MarkKind::Initial => write_rect(out, "head", rect, 5.0),
        MarkKind::Any => write_rect(out, "any", rect, 13.0),
        MarkKind::Note => write_rect(out, "card", rect, 0.0),
        MarkKind::Choice => {
            let corners = [[x, min[1]], [max[0], y], [x, max[1]], [min[0], y]];
            write_polygon(out, "choice", &corners)
        }
    }
}

fn write_arrow(out: &mut String, arrow: &Arrow) -> fmt::Result {
    let &[first, .., tip] = arrow.points() else {
        return Ok(());
    };
    let class = if arrow.is_interrupt() {
        "interrupt"
    } else {
        "go"
    };
    writeln!(out, r#"<g class="{class}">"#)?;
    write!(out, r#"<path class="line" d="M{}"#, Pair(first))?;
    for bend in arrow.points().windows(3) {
        let [from, to] = [bend[0], bend[2]].map(|end| {
            towards(
                bend[1],
                end,
                CORNER_RADIUS.min(distance(bend[1], end) / 2.0),
            )
        });
        write!(out, " L{} Q{} {}", Pair(from), Pair(bend[1]), Pair(to))?;
    }
    let before = arrow.points()[arrow.points().len() - 2];
    writeln!(out, r#" L{}"/>"#, Pair(towards(tip, before, 2.0)))?;

    let base = towards(tip, before, HEAD_LENGTH);
    let across = [(base[1] - tip[1]) * 0.45, (tip[0] - base[0]) * 0.45];
    let wing = |side: f32| [0, 1].map(|axis| base[axis] + side * across[axis]);
    write_polygon(out, "head", &[tip, wing(1.0), wing(-1.0)])?;
    if let Some(label) = arrow.label() {
        write_rect(out, "label", label, 3.0)?;
    }
    writeln!(out, "</g>")
}

fn write_text(out: &mut String, text: &Text) -> fmt::Result {
    let class = match text.style() {
        TextStyle::Name => r#" class="name""#,
        TextStyle::Note => r#" class="note""#,
        TextStyle::Label | TextStyle::Step => "",
    };
    let ([x, middle], size) = (text.at(), text.size());
    // Renderers disagree about `dominant-baseline`, so the baseline is placed here.
    let [x, y] = [x, middle + 0.35 * size].map(tenths);
    let content = escape(text.content());
    writeln!(
        out,
        r#"<text{class} x="{x}" y="{y}" font-size="{size}">{content}</text>"#
    )
}

fn write_rect(out: &mut String, class: &str, rect: Rect, radius: f32) -> fmt::Result {
    let ([x, y], [width, height]) = (rect.min.map(tenths), rect.size().map(tenths));
    writeln!(
        out,
        r#"<rect class="{class}" x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"/>"#
    )
}

fn write_polygon(out: &mut String, class: &str, corners: &[Point]) -> fmt::Result {
    let corners: Vec<String> = corners.iter().map(|&at| Pair(at).to_string()).collect();
    writeln!(
        out,
        r#"<polygon class="{class}" points="{}"/>"#,
        corners.join(" ")
    )
}

struct Pair(Point);

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", tenths(self.0[0]), tenths(self.0[1]))
    }
}

fn tenths(value: f32) -> f32 {
    (value * 10.0).round() / 10.0
}

fn distance(one: Point, other: Point) -> f32 {
    let [x, y] = [other[0] - one[0], other[1] - one[1]];
    (x * x + y * y).sqrt()
}

fn towards(from: Point, to: Point, length: f32) -> Point {
    let share = length / distance(from, to).max(f32::EPSILON);
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
