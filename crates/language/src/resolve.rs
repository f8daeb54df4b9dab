//! Finds the symbol that each marked name stands for.

use crate::file::{File, Files};
use crate::kind::Kind;
use crate::marks::{Declaration, Mark, Role};
use crate::model::{Mention, Model, Space, Symbol, Target};
use crate::paths::{Viewpoint, join, split};
use crate::phrase::{Argument, Receiver};
use crate::place::Span;
use crate::words::{self, Class};

/// More than the library allows in a payload.
const MAX_FIELDS: usize = 32;

/// A mark in one inclusion of its file.
#[derive(Clone, Copy)]
struct Site<'a> {
    scope: usize,
    file: usize,
    source: &'a File,
    mark: &'a Mark,
    owner: usize,
}

impl Model {
    pub fn resolve(&mut self, files: &Files) {
        let mut sites = Vec::new();
        for (scope, inclusion) in self.scopes.iter().enumerate() {
            for &(file, ref states) in &inclusion.files {
                let source = &files.all[file];
                let site = |mark| Site {
                    scope,
                    file,
                    source,
                    mark,
                    owner: states[mark.owner],
                };
                sites.extend(source.marks.all.iter().map(site));
            }
        }
        for &site in &sites {
            self.declare(site);
        }
        for &site in &sites {
            self.refer(site);
        }
        self.mentions.sort_unstable();
        self.mentions.dedup();
    }

    pub fn find(&self, kind: Kind, space: Space, name: &str) -> Option<usize> {
        self.names.get(&(kind, space, name.into())).copied()
    }

    /// Where a name of that kind lives, as seen from `scope`.
    fn space(&self, kind: Kind, scope: usize, name: &str) -> Space {
        match kind {
            Kind::Param | Kind::Timer => Space::Scope(scope),
            // One that an including state has tied to another is that inclusion's own.
            Kind::Variable => {
                let mut spaces = self.outwards(Some(scope)).map(Space::Scope);
                spaces
                    .find(|&space| self.find(kind, space, name).is_some())
                    .unwrap_or(Space::Brain)
            }
            _ => Space::Brain,
        }
    }

    /// The first of `kinds` that has that name in `scope`.
    pub fn look_up(&self, kinds: &[Kind], scope: usize, name: &str) -> Option<usize> {
        kinds
            .iter()
            .find_map(|&kind| self.find(kind, self.space(kind, scope, name), name))
    }

    fn symbol(&mut self, kind: Kind, space: Space, name: &str) -> usize {
        self.find(kind, space, name).unwrap_or_else(|| {
            let symbol = self.symbols.len();
            self.names.insert((kind, space, name.into()), symbol);
            self.symbols.push(Symbol {
                kind,
                name: name.into(),
                space,
                home: None,
                declaration: None,
                fields: Vec::new(),
            });
            if let Space::Fields(receiver) = space {
                self.symbols[receiver].fields.push(symbol);
            }
            symbol
        })
    }

    fn mention(&mut self, file: usize, span: Span, symbol: usize) {
        self.symbols[symbol].home.get_or_insert((file, span));
        self.mentions.push(Mention { file, span, symbol });
    }

    fn declare(&mut self, site: Site<'_>) -> Option<()> {
        let Site {
            scope,
            file,
            source,
            mark,
            owner,
        } = site;
        let name = mark.span.of(&source.text);
        match &mark.role {
            Role::StateKey { is_main: true } => self.mention(file, mark.span, owner),
            Role::Included(Kind::Variable, _) => {
                self.symbol(
                    Kind::Variable,
                    Space::Scope(self.states[owner].inner?),
                    name,
                );
            }
            Role::Declaration(declaration @ Declaration { kind, receiver, .. }) => {
                let space = match receiver.filter(|_| *kind == Kind::Field) {
                    Some(receiver) => Space::Fields(self.receiver(&source.text, receiver)?),
                    None => self.space(*kind, scope, name),
                };
                let symbol = self.symbol(*kind, space, name);
                self.symbols[symbol]
                    .declaration
                    .get_or_insert_with(|| declaration.clone());
                self.mention(file, mark.span, symbol);
            }
            _ => {}
        }
        Some(())
    }

    pub fn receiver(&self, text: &str, receiver: Receiver) -> Option<usize> {
        self.find(receiver.kind, Space::Brain, receiver.name.of(text))
    }

    /// Whether the field takes text, which a bare word then is.
    pub fn takes_text(&self, text: &str, argument: Argument) -> bool {
        self.field(text, argument).is_some_and(|field| field.1)
    }

    /// Whether it is the `side` of a standard task.
    pub fn takes_side(&self, text: &str, argument: Argument) -> bool {
        let is_standard = self.receiver(text, argument.receiver).is_none();
        is_standard
            && self
                .field(text, argument)
                .is_some_and(|field| field.0 == "side")
    }

    /// The name of the field that an argument is for, and whether it takes text.
    fn field(&self, text: &str, argument: Argument) -> Option<(&str, bool)> {
        let fields: Vec<(&str, bool)> = match self.receiver(text, argument.receiver) {
            Some(receiver) => {
                let fields = self.symbols[receiver]
                    .fields
                    .iter()
                    .take(MAX_FIELDS)
                    .map(|&field| &self.symbols[field]);
                let given = fields
                    .filter(|field| argument.receiver.kind != Kind::Task || field.name != "result");
                given
                    .map(|field| {
                        (
                            &*field.name,
                            field.declaration.as_ref().is_some_and(|it| it.is_text),
                        )
                    })
                    .collect()
            }
            None => {
                let word = words::find(&[Class::Task], argument.receiver.name.of(text));
                word.into_iter().flat_map(words::Word::parameters).collect()
            }
        };
        let field = match argument.name {
            Some(name) => fields.iter().find(|field| field.0 == name.of(text)),
            None => fields.get(argument.index),
        };
        field.copied()
    }

    fn refer(&mut self, site: Site<'_>) -> Option<()> {
        let Site {
            scope,
            file,
            source,
            mark,
            owner,
        } = site;
        let text = &source.text;
        let name = mark.span.of(text);
        let symbol = match &mark.role {
            Role::StateKey { .. } => owner,
            Role::Name(Kind::State) => return self.target(site),
            Role::Name(kind) if kind.is_implicit() => self.symbol(*kind, Space::Brain, name),
            Role::Name(kind) => self.look_up(&[*kind], scope, name)?,
            Role::Child => self.paths.below(owner, name)?,
            Role::Value => self.look_up(&[Kind::Param, Kind::Choice], scope, name)?,
            Role::Included(Kind::State, path) => self.paths.below(owner, &join(path, name))?,
            Role::Included(kind, path) => {
                let inner = self.states[self.paths.below(owner, path)?].inner?;
                self.find(*kind, Space::Scope(inner), name)?
            }
            Role::Operand(_, Some(argument)) if self.takes_text(text, *argument) => return None,
            Role::Operand(..) => {
                self.look_up(&[Kind::Param, Kind::Variable, Kind::Choice], scope, name)?
            }
            Role::Callee(slot) if slot.takes_task() => self.find(Kind::Task, Space::Brain, name)?,
            Role::ArgumentName(receiver) => self.find(
                Kind::Field,
                Space::Fields(self.receiver(text, *receiver)?),
                name,
            )?,
            Role::Member(head) if head.of(text) == "event" => {
                for event in &source.marks.triggers[mark.trigger?] {
                    let event = self.find(Kind::Event, Space::Brain, event);
                    if let Some(field) =
                        event.and_then(|event| self.find(Kind::Field, Space::Fields(event), name))
                    {
                        self.mention(file, mark.span, field);
                    }
                }
                return None;
            }
            _ => return None,
        };
        self.mention(file, mark.span, symbol);
        Some(())
    }

    /// Each part of a path mentions the state that it names.
    fn target(&mut self, site: Site<'_>) -> Option<()> {
        let Site {
            file,
            source,
            owner,
            ..
        } = site;
        let span = site.mark.span;
        let from = Viewpoint {
            root: self.scopes[site.scope].root,
            owner,
        };
        let mut state = self.paths.resolve(from, span.of(&source.text))?;
        self.targets.push(Target {
            file,
            span,
            from,
            state,
        });
        for segment in span
            .segments(&source.text)
            .into_iter()
            .rev()
            .filter(|part| part.start < part.end)
        {
            self.mention(file, segment, state);
            state = self.paths.find(split(self.paths.of(state)).0)?;
        }
        Some(())
    }
}
