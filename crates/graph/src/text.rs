//! Measuring and wrapping text. It is monospaced, so its width is known without a font.

use mobmind::StepId;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::layout::Point;
use crate::outline::Node;

/// The advance of the common monospaced fonts, as a share of the size, rounded up.
const COLUMN_WIDTH: f32 = 0.61;
const LINE_HEIGHT: f32 = 1.3;
const LINE_COLUMNS: usize = 30;
/// A little more, so that a short word is not left alone.
const LAST_LINE_COLUMNS: usize = 34;
const NAME_COLUMNS: usize = 48;
const MOST_LINES: usize = 60;

/// One line of text, to be drawn in a monospaced font.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    at: Point,
    content: String,
    style: TextStyle,
    step: Option<StepId>,
}

/// What a [`Text`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextStyle {
    /// A state's name.
    Name,
    /// What a state does, such as its `enter` actions.
    Note,
    /// When a transition is taken, and what it does.
    Label,
    /// One of a state's steps.
    Step,
}

impl Text {
    /// The middle of its left edge.
    pub fn at(&self) -> Point {
        self.at
    }

    /// The text, which has no control characters.
    pub fn content(&self) -> &str {
        &self.content
    }

    /// The font size, in pixels.
    pub fn size(&self) -> f32 {
        self.style.size()
    }

    /// The room kept for it, in pixels. A wide character, as in Chinese, counts twice.
    pub fn width(&self) -> f32 {
        self.style.width(&self.content)
    }

    /// The step that it is a line of.
    pub fn step(&self) -> Option<StepId> {
        self.step
    }

    /// What it says.
    pub fn style(&self) -> TextStyle {
        self.style
    }
}

impl TextStyle {
    fn size(self) -> f32 {
        match self {
            Self::Name => 14.0,
            Self::Note | Self::Label | Self::Step => 11.0,
        }
    }

    fn width(self, line: &str) -> f32 {
        line.width() as f32 * self.size() * COLUMN_WIDTH
    }

    fn height(self) -> f32 {
        (self.size() * LINE_HEIGHT).round()
    }
}

/// Lines of text that have no place yet.
#[derive(Clone, Debug, Default)]
pub(crate) struct Block(Vec<Text>);

impl Block {
    /// Its name, its notes and its steps, and then `links`.
    pub fn state(node: &Node, is_initial: bool, links: &[String]) -> Self {
        let mut block = Self::default();
        if !node.name.is_empty() {
            block.push(shorten(&printable(&node.name)), TextStyle::Name, 0, None);
        }
        let initial = is_initial.then(|| "initial".to_owned());
        let notes: Vec<String> = initial
            .into_iter()
            .chain(node.notes.iter().cloned())
            .collect();
        block.extend(&notes, TextStyle::Note);
        for line in node.steps.iter().take(MOST_LINES) {
            let (number, step) = (line.number(), Some(line.step()));
            let indent = 2 * number.trim_end_matches('.').matches('.').count();
            let mut pieces = wrap(&[line.text().to_owned()]).into_iter();
            let first = format!("{number} {}", pieces.next().unwrap_or_default());
            block.push(first, TextStyle::Step, indent, step);
            for piece in pieces {
                block.push(piece, TextStyle::Step, indent + number.len() + 1, step);
            }
        }
        if node.steps.len() > MOST_LINES {
            block.push("…".to_owned(), TextStyle::Step, 0, None);
        }
        block.extend(links, TextStyle::Note);
        block
    }

    pub fn label(phrases: &[String]) -> Self {
        let mut block = Self::default();
        block.extend(phrases, TextStyle::Label);
        block
    }

    fn extend(&mut self, phrases: &[String], style: TextStyle) {
        wrap(phrases)
            .into_iter()
            .for_each(|line| self.push(line, style, 0, None));
    }

    /// `indent` is in columns.
    fn push(&mut self, content: String, style: TextStyle, indent: usize, step: Option<StepId>) {
        let at = [indent as f32 * style.size() * COLUMN_WIDTH, 0.0];
        self.0.push(Text {
            at,
            content,
            style,
            step,
        });
    }

    pub fn size(&self) -> Point {
        let widths = self.0.iter().map(|text| text.at[0] + text.width());
        [
            widths.fold(0.0, f32::max).ceil(),
            self.0.iter().map(|text| text.style.height()).sum(),
        ]
    }

    /// Appends the lines, with the block's top left corner at `corner`.
    pub fn place(self, corner: Point, texts: &mut Vec<Text>) {
        let [x, mut y] = corner;
        for text in self.0 {
            let at = [x + text.at[0], y + text.style.height() / 2.0];
            y += text.style.height();
            texts.push(Text { at, ..text });
        }
    }
}

/// One line, without what XML forbids or what would steer a terminal or the direction of text.
pub(crate) fn printable(text: &str) -> String {
    let is_steering = |c: char| {
        c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    let words: Vec<&str> = text.split_whitespace().collect();
    words.join(" ").replace(is_steering, "\u{fffd}")
}

/// Breaks each phrase into short lines, between words where it can.
pub(crate) fn wrap(phrases: &[String]) -> Vec<String> {
    let mut lines = Vec::new();
    for phrase in phrases {
        let phrase = printable(phrase);
        let mut rest = phrase.as_str();
        while !rest.is_empty() {
            if lines.len() == MOST_LINES {
                lines.push("…".to_owned());
                return lines;
            }
            let end = line_end(rest);
            lines.push(rest[..end].to_owned());
            rest = rest[end..].trim_start();
        }
    }
    lines
}

fn line_end(text: &str) -> usize {
    if fitting(text, LAST_LINE_COLUMNS) == text.len() {
        return text.len();
    }
    let fits = fitting(text, LINE_COLUMNS);
    let mut depth = 0;
    let mut best = None;
    for (at, character) in text.char_indices().take_while(|&(at, _)| at <= fits) {
        depth += i32::from(character == '(') - i32::from(character == ')');
        if character == ' ' {
            // A line reads best with each action and each clause whole.
            let ends_item = depth <= 0 && text[..at].ends_with([',', ':']);
            let ends_clause = [" and ", " or "]
                .iter()
                .any(|word| text[at..].starts_with(word));
            best = best.max(Some((ends_item || ends_clause, depth <= 0, at)));
        }
    }
    best.map(|(.., at)| at).unwrap_or_else(|| {
        let longest = fitting(text, NAME_COLUMNS);
        text[..longest].find(' ').unwrap_or(longest)
    })
}

fn shorten(name: &str) -> String {
    match fitting(name, NAME_COLUMNS) {
        all if all == name.len() => name.to_owned(),
        end => format!("{}…", &name[..end]),
    }
}

/// How many bytes of `text` fit in so many columns.
fn fitting(text: &str, columns: usize) -> usize {
    let mut used = 0;
    let overflow = text.char_indices().find(|(_, character)| {
        used += character.width().unwrap_or(0);
        used > columns
    });
    overflow.map_or(text.len(), |(at, _)| at)
}
