//! Help for the word under the pointer.

use crate::analysis::Analysis;
use crate::kind::Kind;
use crate::marks::Role;
use crate::model::Symbol;
use crate::place::{Location, Position, Span, line_end};
use crate::words::{self, Class};

/// The most characters of a declaration that a title shows.
const MAX_TITLE: usize = 120;

/// Help for one word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    location: Location,
    title: String,
    help: String,
}

impl Hover {
    /// The word.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// One line of plain text, such as `param reach = 150`.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Plain text with `code` between backticks. Of a declared name, its author's comment.
    pub fn help(&self) -> &str {
        &self.help
    }
}

impl Analysis {
    /// Help for the setting, name or built-in word at `position`.
    pub fn hover(&self, position: Position) -> Option<Hover> {
        let file = self.file();
        let offset = file.offset(position);
        let mark = &file.marks.all[file.marks.at(offset)?];
        let hover = |span, title, help: &str| {
            Some(Hover {
                location: file.location(span),
                title,
                help: help.into(),
            })
        };
        if let Some(mention) = self.mention_at(offset) {
            let symbol = &self.model().symbols[mention.symbol];
            let title = format!("{} {}", symbol.kind.name(), self.summary(symbol));
            let built_in = self
                .word_of(mark)
                .filter(|_| symbol.kind == Kind::Event && symbol.declaration.is_none());
            return hover(
                mention.span,
                title,
                built_in.map_or(&self.comment(symbol), |word| word.help),
            );
        }
        let written = mark.span.of(&file.text);
        let word = match &mark.role {
            Role::Key(table) => {
                return hover(mark.span, written.into(), table.property(written)?.help());
            }
            Role::ArgumentName(task) => words::find(&[Class::Task], task.name.of(&file.text))?,
            _ => self.word_of(mark)?,
        };
        hover(mark.span, word.title(), word.help)
    }

    /// A symbol's declaration on one line, or its name.
    pub(crate) fn summary(&self, symbol: &Symbol) -> String {
        let statement = symbol
            .declaration
            .as_ref()
            .and_then(|declaration| declaration.statement);
        let (Some(statement), Some((file, _))) = (statement, symbol.home) else {
            return symbol.name.clone();
        };
        let file = &self.files.all[file];
        let written = file.tree.statements[statement].span.of(&file.text);
        let words: Vec<_> = written.split_whitespace().take(MAX_TITLE).collect();
        words.join(" ").chars().take(MAX_TITLE).collect()
    }

    /// The comments above a symbol's declaration and on its line.
    pub(crate) fn comment(&self, symbol: &Symbol) -> String {
        let is_declared = symbol.kind == Kind::State || symbol.declaration.is_some();
        let Some((file, span)) = symbol.home.filter(|_| is_declared) else {
            return String::new();
        };
        let file = &self.files.all[file];
        let lines = Span::new(
            file.comments_above(span.start),
            line_end(&file.text, span.end),
        );
        let comments = std::iter::successors(file.tree.comment_in(lines), |last| {
            file.tree.comment_in(Span::new(last.end, lines.end))
        });
        let texts: Vec<_> = comments
            .map(|span| span.of(&file.text).trim_start_matches('#').trim())
            .collect();
        texts.join(" ")
    }
}
