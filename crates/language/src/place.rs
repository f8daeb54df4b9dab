//! Places in a text: bytes inside the service, lines and characters outside it.

use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};

/// A place between two characters. A byte-order mark is not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// Counted from 0.
    pub line: usize,
    /// Counted in characters (code points) from 0.
    pub column: usize,
}

/// A stretch of a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    pub(crate) file: String,
    pub(crate) start: Position,
    pub(crate) end: Position,
}

impl Location {
    /// The file's name, as it was given or asked for.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Before its first character.
    pub fn start(&self) -> Position {
        self.start
    }

    /// After its last character.
    pub fn end(&self) -> Position {
        self.end
    }
}

/// A range of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.start..self.end]
    }

    /// A cursor at either end counts.
    pub fn touches(self, offset: usize) -> bool {
        (self.start..=self.end).contains(&offset)
    }

    pub fn holds(self, inner: Self) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }

    /// The parts between dots.
    pub fn segments(self, text: &str) -> Vec<Self> {
        let mut start = self.start;
        let segment = |name: &str| {
            let span = Self::new(start, start + name.len());
            start = span.end + 1;
            span
        };
        self.of(text).split('.').map(segment).collect()
    }
}

#[derive(Debug)]
pub(crate) struct Lines(LineIndex);

impl Lines {
    pub fn new(text: &str) -> Self {
        Self(LineIndex::new(text))
    }

    pub fn position(&self, offset: usize) -> Position {
        let bytes = self.0.line_col(TextSize::new(offset as u32));
        let wide = self.0.to_wide(WideEncoding::Utf32, bytes);
        Position {
            line: bytes.line as usize,
            column: wide.map_or(bytes.col, |wide| wide.col) as usize,
        }
    }

    /// A position past the end of its line or of the text means that end.
    pub fn offset(&self, text: &str, position: Position) -> usize {
        let line = u32::try_from(position.line).unwrap_or(u32::MAX);
        let Some(range) = self.0.line(line) else {
            return text.len();
        };
        let length = text[range].trim_end_matches(['\n', '\r']).len();
        let col = position.column.min(length) as u32;
        let bytes = self
            .0
            .to_utf8(WideEncoding::Utf32, WideLineCol { line, col });
        usize::from(range.start()) + bytes.map_or(length, |bytes| length.min(bytes.col as usize))
    }
}

/// The start of the line that holds `offset`.
pub(crate) fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |at| at + 1)
}

/// The end of the line that holds `offset`, before its line break.
pub(crate) fn line_end(text: &str, offset: usize) -> usize {
    text[offset..]
        .find('\n')
        .map_or(text.len(), |at| offset + at)
}
