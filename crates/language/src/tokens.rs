//! The colours of a file.

use crate::analysis::Analysis;
use crate::kind::Kind;
use crate::marks::{Mark, Role};
use crate::place::{Position, Span};
use crate::words::{self, Class, Word};

/// A piece of one line that has one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    start: Position,
    length: usize,
    kind: Kind,
}

impl Token {
    /// Before its first character.
    pub fn start(&self) -> Position {
        self.start
    }

    /// In characters.
    pub fn length(&self) -> usize {
        self.length
    }

    /// What it is.
    pub fn kind(&self) -> Kind {
        self.kind
    }
}

impl Analysis {
    /// The coloured pieces, in order and without overlap. TOML's punctuation is left out.
    pub fn tokens(&self) -> Vec<Token> {
        let file = self.file();
        let words = file
            .marks
            .all
            .iter()
            .filter_map(|mark| Some((mark.span, self.kind_of(mark)?)));
        let comments = file.tree.comments.iter().map(|&span| (span, Kind::Comment));
        let mut pieces: Vec<_> = words.chain(comments).collect();
        pieces.sort_by_key(|piece| piece.0);
        // What its words leave of each string is text.
        let mut gaps = Vec::new();
        for string in &file.marks.strings {
            let first = pieces.partition_point(|piece| piece.0.start < string.start);
            let mut start = string.start;
            for (span, _) in pieces[first..]
                .iter()
                .take_while(|piece| string.holds(piece.0))
            {
                gaps.push((Span::new(start, span.start), Kind::Text));
                start = span.end;
            }
            gaps.push((Span::new(start, string.end), Kind::Text));
        }
        pieces.extend(gaps);
        pieces.sort_by_key(|piece| piece.0);

        let mut tokens = Vec::new();
        let (mut offset, mut start) = (0, Position::default());
        for (span, kind) in pieces {
            advance(&mut start, &file.text[offset..span.start]);
            for line in span.of(&file.text).split_inclusive('\n') {
                let length = line.trim_end_matches('\n').chars().count();
                tokens.extend((length > 0).then_some(Token {
                    start,
                    length,
                    kind,
                }));
                advance(&mut start, line);
            }
            offset = span.end;
        }
        tokens
    }

    /// None for a name that means nothing, and for plain text.
    fn kind_of(&self, mark: &Mark) -> Option<Kind> {
        if let Some(mention) = self.model().mentions_in(0, mark.span).first() {
            return Some(self.model().symbols[mention.symbol].kind);
        }
        let written = mark.span.of(&self.file().text);
        match &mark.role {
            Role::Key(table) if table.is_top() => Some(Kind::Section),
            Role::Key(table) if table.properties().next().is_some() => Some(Kind::Setting),
            Role::Key(_) | Role::ArgumentName(_) | Role::Member(_) => Some(Kind::Field),
            Role::Atom(_) if matches!(written, "true" | "false") => Some(Kind::Keyword),
            Role::Atom(_) => Some(Kind::Number),
            Role::Text(shape) => shape
                .choices()
                .any(|choice| choice == written)
                .then_some(Kind::Choice),
            Role::Name(Kind::File) => Some(Kind::File),
            Role::Included(kind, _) | Role::Plain(kind) => Some(*kind),
            _ => self.word_of(mark).map(Word::kind),
        }
    }

    /// The built-in word that a mark stands for, unless the file has declared that name.
    pub(crate) fn word_of(&self, mark: &Mark) -> Option<&'static Word> {
        let text = &self.file().text;
        let classes: &[Class] = match mark.role {
            Role::Operand(_, Some(argument)) if self.model().takes_text(text, argument) => &[],
            Role::Operand(_, Some(argument)) if self.model().takes_side(text, argument) => {
                &[Class::Side]
            }
            Role::Operand(..) => &[Class::Operator, Class::Keyword],
            Role::Callee(_) => &[Class::Function, Class::Action, Class::Step, Class::Task],
            Role::Name(Kind::Event) => &[Class::Event],
            Role::Member(head) => self.members_of(head.of(text)),
            _ => &[],
        };
        words::find(classes, mark.span.of(text))
    }

    /// The built-in words that may follow `name` and a dot.
    pub(crate) fn members_of(&self, name: &str) -> &'static [Class] {
        let model = self.model();
        let declared = model.look_up(&[Kind::Param, Kind::Variable], 0, name);
        match declared.and_then(|symbol| model.symbols[symbol].declaration.as_ref()) {
            Some(declaration) if declaration.has_readings => &[Class::Reading],
            None if name == "body" => &[Class::BodyReading],
            _ => &[],
        }
    }
}

fn advance(position: &mut Position, text: &str) {
    for c in text.chars() {
        *position = match c {
            '\n' => Position {
                line: position.line + 1,
                column: 0,
            },
            _ => Position {
                column: position.column + 1,
                ..*position
            },
        };
    }
}
