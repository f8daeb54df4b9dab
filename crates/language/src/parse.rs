//! Builds a [`Tree`] from the tokens of the library's TOML lexer. It reports nothing: where the
//! syntax is broken it guesses what is being typed, so that the rest of the file keeps its meaning.

use toml_parser::Source;
use toml_parser::lexer::TokenKind::{self, *};

use crate::place::Span;
use crate::tree::{Entry, Form, KeyMention, Node, Statement, Table, Tree, Value};

/// Deeper than any brain that the library accepts.
const MAX_NESTING: usize = 120;

#[derive(Clone, Copy)]
struct Token {
    kind: TokenKind,
    span: Span,
    starts_line: bool,
    raw: toml_parser::lexer::Token,
}

type Key = (String, KeyMention);

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    next: usize,
    tree: Tree,
}

pub(crate) fn parse(text: &str) -> Tree {
    // The library reads these as spaces. Byte for byte, so that spans hold.
    let plain = text
        .replace('\u{a0}', "  ")
        .replace(['\u{3000}', '\u{202f}'], "   ");
    let mut parser = Parser {
        text,
        tokens: Vec::new(),
        next: 0,
        tree: Tree::default(),
    };
    let mut starts_line = true;
    for raw in Source::new(&plain).lex() {
        let span = Span::new(raw.span().start(), raw.span().end());
        match raw.kind() {
            Whitespace | Eof => {}
            Newline => starts_line = true,
            Comment => parser.tree.comments.push(span),
            kind => {
                let starts_line = std::mem::take(&mut starts_line);
                parser.tokens.push(Token {
                    kind,
                    span,
                    starts_line,
                    raw,
                });
            }
        }
    }
    parser.document()
}

fn is_key(kind: TokenKind) -> bool {
    kind == Atom || kind.encoding().is_some()
}

impl Parser<'_> {
    fn peek(&self) -> Option<Token> {
        self.tokens.get(self.next).copied()
    }

    fn peek_in_line(&self) -> Option<Token> {
        self.peek().filter(|token| !token.starts_line)
    }

    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.peek_in_line().is_some_and(|token| token.kind == kind);
        self.next += usize::from(found);
        found
    }

    fn last(&self) -> Token {
        self.tokens[self.next.saturating_sub(1)]
    }

    fn note_broken(&mut self) {
        let end = self.last().span.end;
        self.tree.broken.get_or_insert(end);
    }

    fn skip(&mut self) {
        self.next += 1;
        self.note_broken();
    }

    fn skip_line(&mut self) {
        while self.peek_in_line().is_some() {
            self.skip();
        }
    }

    fn document(mut self) -> Tree {
        let mut top = Table::default();
        self.lines(&mut top, 0);
        while let Some(opening) = self.peek() {
            self.next += 1;
            let is_list = self.eat(LeftSquareBracket);
            let statement = self.statement(Form::Section, opening.span);
            let keys = match self.peek_in_line() {
                Some(_) => self.keys(statement, 0),
                None => Vec::new(),
            };
            if !self.eat(RightSquareBracket) || is_list && !self.eat(RightSquareBracket) {
                self.note_broken();
            }
            let header = Span::new(opening.span.start, self.last().span.end);
            self.skip_line();
            let depth = keys.len();
            match open_section(&mut top, keys, is_list, header) {
                Some(table) => {
                    table.section.get_or_insert(statement);
                    self.lines(table, depth);
                }
                None => {
                    self.note_broken();
                    self.lines(&mut Table::default(), depth);
                }
            }
            self.tree.statements[statement].span.end = self.last().span.end;
        }
        Tree { top, ..self.tree }
    }

    fn statement(&mut self, form: Form, span: Span) -> usize {
        let keys = Vec::new();
        self.tree.statements.push(Statement { form, span, keys });
        self.tree.statements.len() - 1
    }

    /// The pairs up to the next header.
    fn lines(&mut self, table: &mut Table, depth: usize) {
        while let Some(token) = self.peek().filter(|token| token.kind != LeftSquareBracket) {
            if is_key(token.kind) {
                self.pair(table, Form::Line, token.span, depth);
            } else {
                self.skip();
            }
            self.skip_line();
        }
    }

    fn keys(&mut self, statement: usize, depth: usize) -> Vec<Key> {
        let mut keys = Vec::new();
        while let Some(token) = self.peek().filter(|token| is_key(token.kind)) {
            self.next += 1;
            let (span, name) = match token.kind {
                Atom => (token.span, token.span.of(self.text).into()),
                _ => self.string(token),
            };
            self.tree.statements[statement].keys.push(token.span);
            keys.push((name, KeyMention { span, statement }));
            if depth + keys.len() > MAX_NESTING || !self.eat(Dot) {
                return keys;
            }
            if self.peek_in_line().is_none() {
                break;
            }
        }
        self.note_broken();
        keys
    }

    fn pair(&mut self, table: &mut Table, form: Form, first: Span, depth: usize) -> Span {
        let statement = self.statement(form, first);
        let mut keys = self.keys(statement, depth);
        let is_given = self.eat(Equals) && self.peek_in_line().is_some();
        let node = is_given.then(|| self.value(depth + keys.len())).flatten();
        let node = node.unwrap_or_else(|| {
            self.note_broken();
            Node {
                span: Span::at(self.last().span.end),
                value: Value::Missing,
            }
        });
        let span = Span::new(first.start, self.last().span.end);
        self.tree.statements[statement].span = span;
        if let Some((key, mention)) = keys.pop() {
            let mentions = vec![mention];
            keys.into_iter().fold(table, descend).push(Entry {
                key,
                mentions,
                node,
            });
        }
        span
    }

    fn value(&mut self, depth: usize) -> Option<Node> {
        let token = self.peek().filter(|_| depth < MAX_NESTING)?;
        if matches!(
            token.kind,
            Comma | Equals | RightSquareBracket | RightCurlyBracket
        ) {
            return None;
        }
        self.next += 1;
        let value = match token.kind {
            LeftSquareBracket => self.list(depth),
            LeftCurlyBracket => self.inline_table(depth),
            Atom | Dot => {
                while self.peek().is_some_and(|next| {
                    matches!(next.kind, Atom | Dot) && next.span.start == self.last().span.end
                }) {
                    self.next += 1;
                }
                Value::Atom
            }
            _ => {
                let (inner, text) = self.string(token);
                Value::Text(inner, text)
            }
        };
        let span = Span::new(token.span.start, self.last().span.end);
        Some(Node { span, value })
    }

    fn string(&mut self, token: Token) -> (Span, String) {
        let written = token.span.of(self.text);
        let is_long = matches!(token.kind, MlBasicString | MlLiteralString);
        let (quotes, rest) = written.split_at(if is_long { 3 } else { 1 });
        let start = token.span.start + quotes.len();
        let Some(inner) = rest.strip_suffix(quotes) else {
            self.note_broken();
            // What follows the cursor on this line closes the lists around the string.
            let inner = rest.trim_end_matches([' ', ',', ']', '}']);
            return (Span::new(start, start + inner.len()), inner.into());
        };
        let mut decoded = String::new();
        if let Some(raw) = Source::new(self.text).get(token.raw) {
            _ = raw.decode_scalar(&mut decoded, &mut ());
        }
        (Span::new(start, start + inner.len()), decoded)
    }

    fn list(&mut self, depth: usize) -> Value {
        let mut items = Vec::new();
        while let Some(token) = self.peek() {
            match token.kind {
                RightSquareBracket => {
                    self.next += 1;
                    return Value::List(items);
                }
                Comma => self.next += 1,
                RightCurlyBracket => break,
                // A brain has no lists of lists, so this is a header.
                LeftSquareBracket if token.starts_line => break,
                _ if token.starts_line && self.is_at_pair() => break,
                _ => match self.value(depth + 1) {
                    Some(item) => items.push(item),
                    None => self.skip(),
                },
            }
        }
        self.note_broken();
        Value::List(items)
    }

    fn is_at_pair(&self) -> bool {
        let mut line = self.tokens[self.next..].iter().enumerate();
        let other = line.find(|&(at, token)| {
            at > 0 && token.starts_line || !is_key(token.kind) && token.kind != Dot
        });
        other.is_some_and(|(_, token)| token.kind == Equals)
    }

    fn inline_table(&mut self, depth: usize) -> Value {
        let mut table = Table::default();
        let mut pairs = Vec::new();
        let is_closed = loop {
            let Some(token) = self.peek() else {
                break false;
            };
            let goes_on = matches!(self.last().kind, Comma | LeftCurlyBracket);
            match token.kind {
                RightCurlyBracket => break true,
                Comma => self.next += 1,
                RightSquareBracket | LeftSquareBracket | LeftCurlyBracket => break false,
                _ if token.starts_line && !goes_on => break false,
                kind if is_key(kind) => {
                    pairs.push(self.pair(&mut table, Form::Inline, token.span, depth))
                }
                _ => self.skip(),
            }
        };
        if is_closed {
            self.next += 1;
        } else {
            self.note_broken();
        }
        table.inline = Some(pairs);
        Value::Table(Box::new(table))
    }
}

fn new_table(span: Span) -> Node {
    Node {
        span,
        value: Value::Table(Box::default()),
    }
}

/// The node under `key` if that `fits`, or else a new one.
fn slot(
    table: &mut Table,
    (key, mention): Key,
    fits: fn(&Node) -> bool,
    value: fn() -> Value,
) -> &mut Node {
    let known = table.index.get(&key).copied();
    let at = known
        .filter(|&at| fits(&table.entries[at].node))
        .unwrap_or_else(|| {
            let node = Node {
                span: mention.span,
                value: value(),
            };
            table.push(Entry {
                key,
                mentions: Vec::new(),
                node,
            })
        });
    table.entries[at].mentions.push(mention);
    &mut table.entries[at].node
}

/// The table that a key on the way to a longer one stands for: of a `[[list]]`, the last.
fn descend(table: &mut Table, key: Key) -> &mut Table {
    let fits = |node: &Node| {
        let last = node.items().last().and_then(Node::table);
        node.table().is_some() || last.is_some_and(|last| last.section.is_some())
    };
    last_table(slot(table, key, fits, || Value::Table(Box::default())))
}

fn last_table(node: &mut Node) -> &mut Table {
    match &mut node.value {
        Value::Table(table) => table,
        Value::List(items) => last_table(items.last_mut().expect("the list has a table")),
        _ => unreachable!("only tables and lists of them are opened"),
    }
}

fn open_section(
    top: &mut Table,
    mut keys: Vec<Key>,
    is_list: bool,
    header: Span,
) -> Option<&mut Table> {
    let key = keys.pop()?;
    let parent = keys.into_iter().fold(top, descend);
    if !is_list {
        return Some(descend(parent, key));
    }
    let fits = |node: &Node| matches!(node.value, Value::List(_));
    let node = slot(parent, key, fits, || Value::List(Vec::new()));
    if let Value::List(items) = &mut node.value {
        items.push(new_table(header));
    }
    Some(last_table(node))
}
