//! What can be typed at the cursor. A made-up word is typed there, the file is read again, and
//! the role of that word says what is wanted.

use crate::analysis::Analysis;
use crate::file::File;
use crate::kind::Kind;
use crate::marks::{Mark, Role, role_of};
use crate::model::{Space, Symbol};
use crate::paths::{Viewpoint, split, within};
use crate::phrase::{Receiver, Slot};
use crate::place::{Position, Span};
use crate::schema::Shape;
use crate::tree::{Form, Node, Table};
use crate::words::{self, Class};

const MADE_UP: &str = "qq";

/// Something that can be typed at the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    label: String,
    kind: Kind,
    detail: String,
    help: String,
    start: Position,
    text: String,
    caret: usize,
}

impl Completion {
    /// The word to list, and to match against what was typed.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// What it is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its declaration, signature or full path. May be empty.
    pub fn detail(&self) -> &str {
        &self.detail
    }

    /// As [`Hover::help`](crate::Hover::help). May be empty.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// The start of what was typed so far. From here to the cursor is replaced.
    pub fn start(&self) -> Position {
        self.start
    }

    /// What to put in, such as `when = ""`.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// How many characters into the text the cursor then belongs.
    pub fn caret(&self) -> usize {
        self.caret
    }
}

impl Analysis {
    /// All that fits at `position`, the most likely first. The editor filters it by what was typed.
    pub fn completions(&self, position: Position) -> Vec<Completion> {
        let (file, offset) = (self.file(), self.file().offset(position));
        let text = [&file.text[..offset], MADE_UP, &file.text[offset..]].concat();
        let typed = File::new(&file.name, text.as_bytes());
        let Some(mark) = typed.marks.at(offset).map(|mark| &typed.marks.all[mark]) else {
            return Vec::new();
        };
        let start = typed.lines.position(mark.span.start);
        let mut list = List {
            analysis: self,
            typed: &typed,
            mark,
            offset,
            start,
            quotes: "",
            found: Vec::new(),
        };
        list.fill(&mark.role);
        list.found
    }
}

struct List<'a> {
    analysis: &'a Analysis,
    /// The file with the made-up word, and the mark of that.
    typed: &'a File,
    mark: &'a Mark,
    offset: usize,
    start: Position,
    /// To put around each name, if the cursor is not yet in a string.
    quotes: &'static str,
    found: Vec<Completion>,
}

impl List<'_> {
    /// The cursor goes between `before` and `after`, which follow the label.
    fn add(
        &mut self,
        label: &str,
        kind: Kind,
        [before, after]: [&str; 2],
        detail: String,
        help: &str,
    ) {
        let quotes = self.quotes;
        let head = [quotes, label, before].concat();
        self.found.push(Completion {
            label: label.into(),
            kind,
            detail,
            help: help.into(),
            start: self.start,
            caret: head.chars().count(),
            text: [&head, after, quotes].concat(),
        });
    }

    fn is_before(&self, sign: char) -> bool {
        self.typed.text[self.mark.span.end..]
            .trim_start_matches([' ', '\t'])
            .starts_with(sign)
    }

    fn owner(&self, local: usize) -> usize {
        self.analysis
            .model()
            .paths
            .find(&self.typed.marks.states[local].path)
            .unwrap_or(0)
    }

    fn fill(&mut self, role: &Role) {
        let (model, text) = (self.analysis.model(), &self.typed.text);
        match role {
            Role::Key(table) => self.keys(*table),
            Role::Atom(shape) => self.unquoted(*shape),
            Role::Text(shape) => self.choices(*shape),
            Role::StateKey { .. } => {
                self.children(self.owner(self.typed.marks.states[self.mark.owner].parent))
            }
            Role::Child => self.children(self.owner(self.mark.owner)),
            Role::Name(Kind::State) => self.states(),
            Role::Name(kind) => self.names(&[*kind]),
            Role::Declaration(declaration) if declaration.kind.is_implicit() => {
                self.names(&[declaration.kind])
            }
            Role::Value => self.names(&[Kind::Param, Kind::Choice]),
            Role::Included(kind, path) => {
                let state = model.paths.below(self.owner(self.mark.owner), path);
                let inner = state
                    .and_then(|state| model.states[state].inner)
                    .map(Space::Scope);
                let is_shared =
                    |symbol: &Symbol| *kind == Kind::Variable && symbol.space == Space::Brain;
                self.symbols(|symbol| {
                    symbol.kind == *kind && (Some(symbol.space) == inner || is_shared(symbol))
                });
            }
            Role::Operand(slot, argument) => {
                if let (Slot::Argument, Some(argument)) = (slot, argument) {
                    self.fields(
                        argument.receiver.kind,
                        argument.receiver.name.of(text),
                        " = ",
                    );
                }
                if argument.is_some_and(|argument| model.takes_side(text, argument)) {
                    self.words(&[Class::Side]);
                } else if !argument.is_some_and(|argument| model.takes_text(text, argument)) {
                    self.slot(*slot);
                }
            }
            Role::Callee(slot) => self.slot(*slot),
            Role::ArgumentName(Receiver { kind, name }) => self.fields(*kind, name.of(text), ""),
            Role::Member(head) if head.of(text) == "event" => self.event_fields(),
            Role::Member(head) => self.words(self.analysis.members_of(head.of(text))),
            Role::Declaration(_) | Role::Plain(_) => {}
        }
    }

    fn keys(&mut self, shape: Shape) {
        let Some((table, statement)) = table_with_key(&self.typed.tree.top, self.mark.span) else {
            return;
        };
        let in_header = self.typed.tree.statements[statement].form == Form::Section;
        let kind = if shape.is_top() {
            Kind::Section
        } else {
            Kind::Setting
        };
        for (key, value) in shape.properties() {
            let is_section = shape.is_top() && value.takes("object");
            let fits = if in_header {
                is_section || !shape.is_top()
            } else {
                table.get(key).is_none()
            };
            let is_bare = in_header || self.is_before('=');
            if fits && (is_bare || !is_section) {
                self.add(
                    key,
                    kind,
                    if is_bare { ["", ""] } else { opening(value) },
                    String::new(),
                    value.help(),
                );
            } else if fits {
                self.add(key, kind, ["]", ""], String::new(), value.help());
                if let Some(added) = self.found.last_mut() {
                    added.text.insert(0, '[');
                    added.caret += 1;
                }
            }
        }
    }

    fn unquoted(&mut self, shape: Shape) {
        if self.typed.text[self.mark.span.start..]
            .starts_with(|c: char| c.is_ascii_digit() || c == '-')
        {
            return;
        }
        for flag in ["true", "false"]
            .into_iter()
            .filter(|_| shape.takes("boolean"))
        {
            self.add(flag, Kind::Keyword, ["", ""], String::new(), "");
        }
        self.quotes = "\"";
        self.choices(shape);
        if let Some(content) = shape.content() {
            self.fill(&role_of(content));
        }
    }

    fn choices(&mut self, shape: Shape) {
        for choice in shape.choices() {
            self.add(choice, Kind::Choice, ["", ""], String::new(), "");
        }
    }

    fn state(&mut self, name: &str, state: usize) {
        let symbol = &self.analysis.model().symbols[state];
        self.add(
            name,
            Kind::State,
            ["", ""],
            symbol.name.clone(),
            &self.analysis.comment(symbol),
        );
    }

    /// Whether the only mention of a symbol is the word that is being typed.
    fn is_being_typed(&self, symbol: &Symbol) -> bool {
        let model = self.analysis.model();
        let here = symbol
            .home
            .filter(|(file, span)| *file == 0 && span.touches(self.offset));
        let own = here.and_then(|(_, span)| model.mentions_in(0, span).first());
        own.is_some_and(|own| {
            model
                .mentions
                .iter()
                .filter(|other| other.symbol == own.symbol)
                .count()
                == 1
        })
    }

    fn children(&mut self, parent: usize) {
        let model = self.analysis.model();
        for (state, path) in model.paths.all().iter().enumerate().skip(1) {
            let (above, name) = split(path);
            if above == model.paths.of(parent) && !self.is_being_typed(&model.symbols[state]) {
                self.state(name, state);
            }
        }
    }

    /// Each state by its shortest name, the owner's children and siblings first. After a dot, by
    /// the ending of its path that goes on from there.
    fn states(&mut self) {
        let paths = &self.analysis.model().paths;
        let from = Viewpoint {
            root: 0,
            owner: self.owner(self.mark.owner),
        };
        let typed = &self.typed.text[self.mark.span.start..self.offset];
        let head = &typed[..typed.rfind('.').map_or(0, |dot| dot + 1)];
        let mut states: Vec<_> = (1..paths.all().len()).collect();
        let family = split(paths.of(from.owner)).0;
        states.sort_by_key(|&state| {
            let path = paths.of(state);
            (
                state == from.owner,
                split(path).0 != family,
                within(family, path).is_none(),
            )
        });
        for state in states {
            let name = match head {
                "" => paths.name(from, state, 1),
                _ => Some([head, split(paths.of(state)).1].concat())
                    .filter(|name| paths.resolve(from, name) == Some(state)),
            };
            if let Some(name) = name {
                self.state(&name, state);
            }
        }
    }

    fn symbols(&mut self, wanted: impl Fn(&Symbol) -> bool) {
        let analysis = self.analysis;
        for symbol in analysis
            .model()
            .symbols
            .iter()
            .filter(|symbol| wanted(symbol))
        {
            if !self.is_being_typed(symbol) {
                let ends = self.call(symbol.kind == Kind::Task, !symbol.fields.is_empty());
                self.add(
                    &symbol.name,
                    symbol.kind,
                    ends,
                    analysis.summary(symbol),
                    &analysis.comment(symbol),
                );
            }
        }
    }

    fn names(&mut self, kinds: &[Kind]) {
        for &kind in kinds {
            self.symbols(|symbol| {
                symbol.kind == kind && matches!(symbol.space, Space::Brain | Space::Scope(0))
            });
            match kind {
                Kind::Event => self.words(&[Class::Event]),
                Kind::Task => self.words(&[Class::Task]),
                _ => {}
            }
        }
    }

    /// What follows a name, around the cursor.
    fn call(&self, is_called: bool, takes_values: bool) -> [&'static str; 2] {
        match (is_called && !self.is_before('('), takes_values) {
            (true, true) => ["(", ")"],
            (true, false) => ["()", ""],
            (false, _) => ["", ""],
        }
    }

    /// Built-in words, except those whose names the file has taken.
    fn words(&mut self, classes: &[Class]) {
        for word in classes.iter().flat_map(|&class| words::all(class)) {
            let rivals: &[Kind] = match word.class {
                Class::Keyword => &[Kind::Param, Kind::Variable, Kind::Choice],
                Class::Task | Class::Step => &[Kind::Task],
                Class::Event => &[Kind::Event],
                _ => &[],
            };
            let model = self.analysis.model();
            let rival = model.look_up(rivals, 0, word.name());
            let lacks_event = word.name() == "event" && self.mark.trigger.is_none();
            if rival.is_none_or(|rival| self.is_being_typed(&model.symbols[rival])) && !lacks_event
            {
                let is_called = matches!(word.kind(), Kind::Function | Kind::Task);
                let ends = self.call(is_called, word.parameters().next().is_some());
                self.add(word.name(), word.kind(), ends, word.title(), word.help);
            }
        }
    }

    fn slot(&mut self, slot: Slot) {
        match slot {
            Slot::Operator => self.words(&[Class::Operator]),
            Slot::Duration => self.names(&[Kind::Param, Kind::Variable]),
            Slot::Action | Slot::Step => {
                if slot == Slot::Step {
                    self.words(&[Class::Step]);
                    self.names(&[Kind::Task]);
                }
                self.words(&[Class::Action]);
                self.names(&[Kind::Variable]);
            }
            Slot::Result | Slot::Argument | Slot::Term => {
                if slot == Slot::Result {
                    self.names(&[Kind::Task]);
                }
                self.names(&[Kind::Variable, Kind::Param, Kind::Choice]);
                self.words(&[Class::Function, Class::Keyword]);
            }
        }
    }

    /// The declared fields of a task or an event, or else the built-in ones.
    fn fields(&mut self, kind: Kind, name: &str, ending: &str) {
        let analysis = self.analysis;
        let symbols = &analysis.model().symbols;
        let receiver = analysis
            .model()
            .find(kind, Space::Brain, name)
            .map(|symbol| &symbols[symbol]);
        if let Some(receiver) = receiver.filter(|receiver| receiver.declaration.is_some()) {
            let fields = receiver.fields.iter().map(|&field| &symbols[field]);
            for field in fields.filter(|field| kind != Kind::Task || field.name != "result") {
                self.add(
                    &field.name,
                    Kind::Field,
                    [ending, ""],
                    analysis.summary(field),
                    "",
                );
            }
        } else if let Some(word) =
            words::find(&[Class::Task, Class::Event], name).filter(|word| word.kind() == kind)
        {
            for (field, _) in word.parameters() {
                self.add(field, Kind::Field, [ending, ""], word.title(), word.help);
            }
        }
    }

    /// The fields that all the transition's events have.
    fn event_fields(&mut self) {
        let events = self
            .mark
            .trigger
            .map_or(&[][..], |trigger| &self.typed.marks.triggers[trigger]);
        let mut shared: Option<Vec<Completion>> = None;
        for event in events {
            self.fields(Kind::Event, event, "");
            let own = std::mem::take(&mut self.found);
            shared
                .get_or_insert_with(|| own.clone())
                .retain(|field| own.iter().any(|other| other.label == field.label));
        }
        self.found = shared.unwrap_or_default();
    }
}

/// What follows a new key, before and after the cursor.
fn opening(value: Shape) -> [&'static str; 2] {
    match value.item() {
        Some(item) if item.is("step") => [" = [\"", "\"]"],
        _ if value.takes("number") && !value.is("duration") || value.takes("integer") => {
            [" = ", ""]
        }
        _ if value.takes("boolean") && (value.content().is_none() || value.is("value_name")) => {
            [" = true", ""]
        }
        Some(item) if item.is("choice_name") => [" = [\"", "\"]"],
        _ if value.takes("string") => [" = \"", "\""],
        _ => [" = [{ ", " }]"],
    }
}

/// The table that has a key at `span`, and the statement of that key.
fn table_with_key(table: &Table, span: Span) -> Option<(&Table, usize)> {
    table.entries.iter().find_map(|entry| {
        let own = entry.mentions.iter().find(|mention| mention.span == span);
        let mut inner = entry.node.items().iter().filter_map(Node::table);
        own.map(|own| (table, own.statement))
            .or_else(|| inner.find_map(|inner| table_with_key(inner, span)))
    })
}
