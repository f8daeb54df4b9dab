//! The language service's answers in the protocol's types.

use std::collections::HashMap;

use lsp_types as lsp;
use mobmind::Severity;
use mobmind_language::{Completion, EditError, OutlineItem, Position};

use super::kinds::{KINDS, index};
use super::query::Query;

impl Query<'_> {
    /// Those of other files show when they are opened, and errors also at the `include`.
    pub fn diagnostics(&self) -> Vec<lsp::Diagnostic> {
        let problems = self.analysis.problems();
        let own = problems
            .iter()
            .filter(|problem| problem.location().file() == self.name);
        own.map(|problem| lsp::Diagnostic {
            range: self.range(problem.location()),
            severity: Some(match problem.severity() {
                Severity::Error => lsp::DiagnosticSeverity::Error,
                _ => lsp::DiagnosticSeverity::Warning,
            }),
            code: problem.code().map(|code| lsp::Code::String(code.into())),
            source: Some("mobmind".into()),
            message: lsp::Message::String(problem.message().into()),
            ..Default::default()
        })
        .collect()
    }

    pub fn completions(
        &self,
        cursor: lsp::Position,
        takes_snippets: bool,
    ) -> Vec<lsp::CompletionItem> {
        let item = |(rank, found): (usize, &Completion)| {
            let range = lsp::Range {
                start: self.theirs(&self.name, found.start()),
                end: cursor,
            };
            let (before, after): (String, String) = (
                found.text().chars().take(found.caret()).collect(),
                found.text().chars().skip(found.caret()).collect(),
            );
            let is_snippet = takes_snippets && !after.is_empty();
            let escaped = |text: &str| {
                text.replace('\\', "\\\\")
                    .replace('$', "\\$")
                    .replace('}', "\\}")
            };
            let new_text = match is_snippet {
                true => format!("{}$1{}", escaped(&before), escaped(&after)),
                // The cursor would be left after the closing quote or bracket.
                false if !after.is_empty() && after != "\"" => found.label().into(),
                false => found.text().into(),
            };
            let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
            lsp::CompletionItem {
                label: found.label().into(),
                kind: Some(KINDS[index(found.kind())].2),
                detail: given(found.detail()),
                documentation: given(found.help()).map(lsp::Documentation::String),
                sort_text: Some(format!("{rank:06}")),
                filter_text: Some(found.label().into()),
                insert_text_format: is_snippet.then_some(lsp::InsertTextFormat::Snippet),
                text_edit: Some(lsp::CompletionItemTextEdit::TextEdit(lsp::TextEdit {
                    range,
                    new_text,
                })),
                ..Default::default()
            }
        };
        self.analysis
            .completions(self.ours(cursor))
            .iter()
            .enumerate()
            .map(item)
            .collect()
    }

    pub fn hover(&self, cursor: lsp::Position) -> Option<lsp::Hover> {
        let found = self.analysis.hover(self.ours(cursor))?;
        // Not Markdown, since it holds the author's comments.
        let value = format!("{}\n\n{}", found.title(), found.help())
            .trim_end()
            .into();
        Some(lsp::Hover {
            contents: lsp::Contents::MarkupContent(lsp::MarkupContent {
                kind: lsp::MarkupKind::PlainText,
                value,
            }),
            range: Some(self.range(found.location())),
        })
    }

    pub fn definition(&self, cursor: lsp::Position) -> Option<lsp::Location> {
        Some(self.location(&self.analysis.definition(self.ours(cursor))?))
    }

    pub fn references(&self, cursor: lsp::Position, with_declaration: bool) -> Vec<lsp::Location> {
        let left_out = self
            .analysis
            .definition(self.ours(cursor))
            .filter(|_| !with_declaration);
        let all = self.analysis.references(self.ours(cursor));
        all.iter()
            .filter(|&found| Some(found) != left_out.as_ref())
            .map(|found| self.location(found))
            .collect()
    }

    /// The mentions in this file of the name at the cursor.
    pub fn own_references(&self, cursor: lsp::Position) -> impl Iterator<Item = lsp::Range> {
        let all = self.analysis.references(self.ours(cursor));
        all.into_iter()
            .filter(|found| found.file() == self.name)
            .map(|found| self.range(&found))
    }

    pub fn rename(
        &self,
        cursor: lsp::Position,
        name: &str,
    ) -> Result<lsp::WorkspaceEdit, EditError> {
        let mut changes: HashMap<_, Vec<_>> = HashMap::new();
        for edit in self.analysis.rename(self.ours(cursor), name)?.iter().rev() {
            let lsp::Location { uri, range } = self.location(edit.location());
            changes.entry(uri).or_default().push(lsp::TextEdit {
                range,
                new_text: edit.text().into(),
            });
        }
        Ok(lsp::WorkspaceEdit {
            changes: Some(changes),
            ..Default::default()
        })
    }

    #[expect(deprecated, reason = "the field must be given")]
    pub fn symbols(&self, items: &[OutlineItem]) -> Vec<lsp::DocumentSymbol> {
        let symbol = |item: &OutlineItem| lsp::DocumentSymbol {
            name: item.name().into(),
            detail: None,
            kind: KINDS[index(item.kind())].3,
            tags: None,
            deprecated: None,
            range: self.range(item.extent()),
            selection_range: self.range(item.location()),
            children: Some(self.symbols(item.children())),
        };
        items.iter().map(symbol).collect()
    }

    pub fn tokens(&self) -> lsp::SemanticTokens {
        let mut last = lsp::Position::default();
        let data = self.analysis.tokens().into_iter().map(|token| {
            let end = Position {
                column: token.start().column + token.length(),
                ..token.start()
            };
            let (start, end) = (
                self.theirs(&self.name, token.start()),
                self.theirs(&self.name, end),
            );
            let last = std::mem::replace(&mut last, start);
            lsp::SemanticToken {
                delta_line: start.line - last.line,
                delta_start: start.character
                    - if start.line == last.line {
                        last.character
                    } else {
                        0
                    },
                length: end.character - start.character,
                token_type: index(token.kind()) as u32,
                token_modifiers_bitset: 0,
            }
        });
        lsp::SemanticTokens {
            result_id: None,
            data: data.collect(),
        }
    }
}
