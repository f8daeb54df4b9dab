//! Walks a file's tree beside the schema, and marks what each key and word stands for.

use crate::kind::Kind;
use crate::paths::join;
use crate::phrase::{self, Argument, Receiver, Slot};
use crate::place::Span;
use crate::schema::{Content, Shape};
use crate::tree::{Entry, Node, Table, Value};
use crate::words::is_name_char;

/// The library's limit for the full paths of all states. Past it, nothing more is marked, since
/// long keys with many children would cost the square of the file's size.
pub(crate) const MAX_PATH_BYTES: usize = 32 << 20;

/// Each `event.field` is looked up in only this many of its transition's events.
const MAX_TRIGGER_EVENTS: usize = 100;

#[derive(Clone, Debug)]
pub(crate) enum Role {
    /// A key of a table of that shape.
    Key(Shape),
    /// A number, a flag or a word without quotes, where that shape is wanted.
    Atom(Shape),
    /// A string that holds no names.
    Text(Shape),
    /// The name of the mark's owner, in a header or as a key.
    StateKey {
        is_main: bool,
    },
    Declaration(Declaration),
    /// A use of a name. A state's may be a path.
    Name(Kind),
    /// A child of the owner.
    Child,
    /// A param or a choice, standing alone.
    Value,
    /// A param or a variable of an included file, or a state on the way to it. The path leads
    /// from the owner to the state that holds it.
    Included(Kind, String),
    /// A name in a phrase that is not called.
    Operand(Slot, Option<Argument>),
    /// A name before `(`.
    Callee(Slot),
    /// What follows the dot after that name.
    Member(Span),
    ArgumentName(Receiver),
    /// Needs only a colour.
    Plain(Kind),
}

#[derive(Clone, Debug)]
pub(crate) struct Declaration {
    pub kind: Kind,
    /// Of a field, what it belongs to.
    pub receiver: Option<Receiver>,
    /// The statement that declares it.
    pub statement: Option<usize>,
    pub is_text: bool,
    /// Whether it is an entity or a point.
    pub has_readings: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub span: Span,
    pub role: Role,
    /// The state that it is written in, among the file's.
    pub owner: usize,
    /// The events of the transition that it is in, as an index into [`Marks::triggers`].
    pub trigger: Option<usize>,
}

/// A state as one file has it. The first is the root.
#[derive(Debug, Default)]
pub(crate) struct LocalState {
    pub path: String,
    pub parent: usize,
    pub include: Option<Link>,
}

/// The mention of another file.
#[derive(Debug)]
pub(crate) struct Link {
    pub span: Span,
    pub name: String,
}

#[derive(Debug, Default)]
pub(crate) struct Marks {
    /// In the order of the text.
    pub all: Vec<Mark>,
    pub states: Vec<LocalState>,
    pub extends: Option<Link>,
    pub triggers: Vec<Vec<String>>,
    /// Every string, with its quotes, in order.
    pub strings: Vec<Span>,
}

impl Marks {
    pub fn new(text: &str, top: &Table) -> Self {
        let marks = Self {
            states: vec![LocalState::default()],
            extends: link(top, "extends"),
            ..Self::default()
        };
        let mut walker = Walker {
            text,
            marks,
            owner: 0,
            trigger: None,
            path_bytes: 0,
        };
        walker.table(top, Shape::top(), None);
        walker.marks.all.sort_by_key(|mark| mark.span);
        walker.marks.strings.sort();
        walker.marks
    }

    /// The index of the mark that a cursor at `offset` is in or just after.
    pub fn at(&self, offset: usize) -> Option<usize> {
        let last = self
            .all
            .partition_point(|mark| mark.span.start <= offset)
            .checked_sub(1)?;
        self.all[last].span.touches(offset).then_some(last)
    }

    pub fn links(&self) -> impl Iterator<Item = &Link> {
        let includes = self
            .states
            .iter()
            .filter_map(|state| state.include.as_ref());
        self.extends.iter().chain(includes)
    }
}

fn link(table: &Table, key: &str) -> Option<Link> {
    match &table.get(key)?.node.value {
        Value::Text(span, name) => Some(Link {
            span: *span,
            name: name.clone(),
        }),
        _ => None,
    }
}

struct Walker<'a> {
    text: &'a str,
    marks: Marks,
    owner: usize,
    trigger: Option<usize>,
    path_bytes: usize,
}

impl Walker<'_> {
    fn join(&mut self, parent: &str, name: &str) -> Option<String> {
        self.path_bytes = self.path_bytes.saturating_add(parent.len() + name.len());
        (self.path_bytes <= MAX_PATH_BYTES).then(|| join(parent, name))
    }

    fn mark(&mut self, span: Span, role: Role) {
        let Self { owner, trigger, .. } = *self;
        self.marks.all.push(Mark {
            span,
            role,
            owner,
            trigger,
        });
    }

    fn mark_key(&mut self, entry: &Entry, role: &Role) {
        for mention in &entry.mentions {
            self.mark(mention.span, role.clone());
        }
    }

    fn node(&mut self, node: &Node, shape: Shape, receiver: Option<Receiver>) {
        match &node.value {
            Value::Missing => {}
            Value::Atom => self.mark(node.span, Role::Atom(shape)),
            Value::Text(inner, _) => {
                self.marks.strings.push(node.span);
                self.string(*inner, shape);
            }
            Value::List(items) => {
                let shape = shape.item().unwrap_or(Shape::UNKNOWN);
                items.iter().for_each(|item| self.node(item, shape, None));
            }
            Value::Table(table) => self.table(table, shape, receiver),
        }
    }

    fn table(&mut self, table: &Table, shape: Shape, receiver: Option<Receiver>) {
        let outer_trigger = self.trigger;
        if let Some(on) = table.get("on").filter(|_| shape.is("transition")) {
            let events = on
                .node
                .items()
                .iter()
                .filter_map(Node::text)
                .take(MAX_TRIGGER_EVENTS);
            self.trigger = Some(self.marks.triggers.len());
            self.marks
                .triggers
                .push(events.map(|name| name.trim().into()).collect());
        }
        let (is_state, keys) = (shape.is("state"), shape.keys());
        for entry in &table.entries {
            match (entry.node.table(), keys.and_then(Shape::content)) {
                (Some(child), _) if is_state => self.state(entry, child, shape.other()),
                (_, Some(Content::Name(Kind::Param))) if self.marks.extends.is_some() => {
                    self.included(entry, Kind::Param, "", shape.other());
                }
                (_, Some(Content::Included(kind))) => self.included(entry, kind, "", shape.other()),
                (_, Some(Content::Name(kind))) => self.declaration(entry, kind, shape, receiver),
                _ => {
                    self.mark_key(entry, &Role::Key(shape));
                    // Beside a `type`, a `value` in quotes is no choice's name.
                    let is_plain = entry.key == "value"
                        && table.get("type").is_some()
                        && entry.node.text().is_some();
                    let value = shape.property(&entry.key).filter(|_| !is_plain);
                    self.node(&entry.node, value.unwrap_or(Shape::UNKNOWN), None);
                }
            }
        }
        self.trigger = outer_trigger;
    }

    fn state(&mut self, entry: &Entry, table: &Table, shape: Shape) {
        let above = std::mem::take(&mut self.marks.states[self.owner].path);
        let path = self.join(&above, &entry.key);
        self.marks.states[self.owner].path = above;
        let Some(path) = path else { return };
        let parent = std::mem::replace(&mut self.owner, self.marks.states.len());
        let include = link(table, "include");
        self.marks.states.push(LocalState {
            path,
            parent,
            include,
        });
        let main = entry.main().span;
        for mention in &entry.mentions {
            self.mark(
                mention.span,
                Role::StateKey {
                    is_main: mention.span == main,
                },
            );
        }
        self.table(table, shape, None);
        self.owner = parent;
    }

    fn declaration(&mut self, entry: &Entry, kind: Kind, outer: Shape, receiver: Option<Receiver>) {
        let (shape, main) = (outer.other(), entry.main());
        let stated = entry
            .node
            .table()
            .and_then(|table| table.get("type")?.node.text());
        // A key of `[buffers]` only mentions its event.
        let role = if kind == Kind::Event && !shape.is("payload") {
            Role::Name(kind)
        } else {
            Role::Declaration(Declaration {
                kind,
                receiver,
                statement: Some(main.statement),
                is_text: stated == Some("text"),
                has_readings: kind == Kind::Variable
                    && (shape.is("sense") || matches!(stated, Some("entity" | "point"))),
            })
        };
        self.mark_key(entry, &role);
        self.node(
            &entry.node,
            shape,
            Some(Receiver {
                kind,
                name: main.span,
            }),
        );
    }

    /// A key such as `reach`, `"combat.reach"`, or the `combat` of `combat.reach`.
    fn included(&mut self, entry: &Entry, kind: Kind, above: &str, shape: Shape) {
        let is_declaration = |table: &Table| {
            table
                .entries
                .iter()
                .all(|inner| shape.property(&inner.key).is_some())
        };
        let inner = entry.node.table().filter(|table| !is_declaration(table));
        for mention in &entry.mentions {
            let Some(mut path) = self.join(above, "") else {
                return;
            };
            for segment in mention.span.segments(self.text) {
                let is_last = segment.end == mention.span.end && inner.is_none();
                self.mark(
                    segment,
                    Role::Included(if is_last { kind } else { Kind::State }, path.clone()),
                );
                let Some(longer) = self.join(&path, segment.of(self.text)) else {
                    return;
                };
                path = longer;
            }
        }
        match inner {
            Some(inner) => {
                let path = join(above, &entry.key);
                inner
                    .entries
                    .iter()
                    .for_each(|entry| self.included(entry, kind, &path, shape));
            }
            None => self.node(&entry.node, shape, None),
        }
    }

    fn string(&mut self, inner: Span, shape: Shape) {
        let role = match shape.content() {
            Some(Content::Phrase(phrase)) => {
                for (span, role) in phrase::scan(self.text, inner, phrase) {
                    self.mark(span, role);
                }
                return;
            }
            Some(Content::Name(Kind::File)) => return self.mark(inner, Role::Name(Kind::File)),
            Some(Content::Name(Kind::Choice)) => Role::Declaration(Declaration {
                kind: Kind::Choice,
                receiver: None,
                statement: None,
                is_text: false,
                has_readings: false,
            }),
            Some(content) => role_of(content),
            None => return self.mark(inner, Role::Text(shape)),
        };
        // Only the first word: after a quote that was just opened, the rest of the line follows.
        let written = inner.of(self.text).trim_start();
        let length = written
            .find(|c| !is_name_char(c) && c != '.')
            .unwrap_or(written.len());
        let start = inner.end - written.len();
        let span = Span::new(start, start + length);
        match (&role, written[..length].find('.')) {
            (Role::Name(Kind::Variable), Some(dot)) => {
                let head = Span::new(start, start + dot);
                self.mark(head, role);
                self.mark(Span::new(head.end + 1, span.end), Role::Member(head));
            }
            _ if length > 0 => self.mark(span, role),
            _ => {}
        }
    }
}

/// The role of the first word of a string.
pub(crate) fn role_of(content: Content) -> Role {
    match content {
        Content::Phrase(phrase) => Role::Operand(phrase::first_slot(phrase), None),
        Content::Name(kind) | Content::Included(kind) => Role::Name(kind),
        Content::Child => Role::Child,
        Content::Value => Role::Value,
        Content::Chosen => Role::Name(Kind::Choice),
    }
}
