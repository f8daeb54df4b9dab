//! Finds the words of an expression, an action, a step or a duration, and what each place in it
//! asks for. It checks nothing and takes any text, since that is usually unfinished.

use crate::kind::Kind;
use crate::marks::Role;
use crate::place::Span;
use crate::schema::Phrase;
use crate::words::{self, Class, is_name_char};

/// A task, a cue or an event that is given values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Receiver {
    pub kind: Kind,
    pub name: Span,
}

/// The field that a value is given to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Argument {
    pub receiver: Receiver,
    pub index: usize,
    pub name: Option<Span>,
}

/// What may stand at a place where a name is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    /// The start of an action.
    Action,
    /// The start of a step.
    Step,
    /// After the `=` of a step, where a task may stand.
    Result,
    /// The start of an argument, where its name may stand.
    Argument,
    Term,
    /// After a term.
    Operator,
    Duration,
}

/// An open parenthesis.
#[derive(Default)]
struct Call {
    word: Option<&'static words::Word>,
    receiver: Option<Receiver>,
    index: usize,
    name: Option<Span>,
}

impl Call {
    fn parameter(&self) -> &'static str {
        let found = self.word.and_then(|word| word.parameters().nth(self.index));
        found.map_or("", |(name, _)| name)
    }

    fn argument(&self) -> Option<Argument> {
        let receiver = self.receiver?;
        // In `emit(cue, 1)`, the first is the cue.
        let index = self.index.checked_sub(usize::from(self.word.is_some()))?;
        Some(Argument {
            receiver,
            index,
            name: self.name,
        })
    }
}

struct Scanner<'a> {
    text: &'a str,
    end: usize,
    phrase: Phrase,
    slot: Slot,
    calls: Vec<Call>,
    /// What the next parenthesis opens.
    callee: Call,
    found: Vec<(Span, Role)>,
}

pub(crate) fn first_slot(phrase: Phrase) -> Slot {
    match phrase {
        Phrase::Expression => Slot::Term,
        Phrase::Action => Slot::Action,
        Phrase::Step => Slot::Step,
        Phrase::Duration => Slot::Duration,
    }
}

pub(crate) fn scan(text: &str, span: Span, phrase: Phrase) -> Vec<(Span, Role)> {
    let mut scanner = Scanner {
        text,
        end: span.end,
        phrase,
        slot: first_slot(phrase),
        calls: Vec::new(),
        callee: Call::default(),
        found: Vec::new(),
    };
    let mut at = span.start;
    while at < span.end {
        at += scanner.token(at);
    }
    scanner.found
}

impl Scanner<'_> {
    /// Takes what starts at `at`, and returns its length.
    fn token(&mut self, at: usize) -> usize {
        let rest = &self.text[at..self.end];
        let mut characters = rest.chars();
        let first = characters.next().unwrap_or_default();
        if is_name_char(first) || first == '.' {
            let length = rest
                .find(|c| !is_name_char(c) && c != '.')
                .unwrap_or(rest.len());
            self.path(Span::new(at, at + length));
            return length;
        }
        match first {
            '\\' => return 1 + characters.next().map_or(0, char::len_utf8),
            '\'' => {
                self.slot = Slot::Operator;
                return rest[1..].find('\'').map_or(rest.len(), |length| length + 2);
            }
            '(' => {
                self.calls.push(std::mem::take(&mut self.callee));
                self.slot = Slot::Argument;
            }
            ')' => {
                self.calls.pop();
                self.slot = Slot::Operator;
            }
            ',' => {
                if let Some(call) = self.calls.last_mut() {
                    (call.index, call.name) = (call.index + 1, None);
                }
                self.slot = Slot::Argument;
            }
            '=' if self.phrase == Phrase::Step
                && self.calls.is_empty()
                && self.found.len() == 1 =>
            {
                self.slot = Slot::Result;
            }
            _ if first.is_whitespace() => {}
            _ => self.slot = Slot::Term,
        }
        first.len_utf8()
    }

    /// As the unit of `400 ms` does.
    fn follows_number(&self, span: Span) -> bool {
        self.found.last().is_some_and(|(last, role)| {
            matches!(role, Role::Plain(Kind::Number))
                && self.text[last.end..span.start].trim().is_empty()
        })
    }

    fn path(&mut self, span: Span) {
        let written = span.of(self.text);
        let next = self.text[span.end..self.end].trim_start();
        let mut slot = std::mem::replace(&mut self.slot, Slot::Operator);
        let is_unit = self.follows_number(span) && written != "to";
        let call = self.calls.last_mut();
        let parameter = call.as_deref().map_or("", Call::parameter);
        let argument = call.as_deref().and_then(Call::argument);
        if self.phrase == Phrase::Duration || parameter == "duration" {
            slot = Slot::Duration;
        }
        let named = [Kind::State, Kind::Timer, Kind::Tag, Kind::Cue, Kind::Event];
        let role = if let Some(kind) = named.into_iter().find(|kind| kind.name() == parameter) {
            if let Some(call) = call {
                call.receiver = Some(Receiver { kind, name: span });
            }
            Role::Name(kind)
        } else if is_number(written, slot) || slot == Slot::Duration && is_unit {
            Role::Plain(Kind::Number)
        } else if slot == Slot::Duration && written == "to" {
            Role::Plain(Kind::Keyword)
        } else if words::find(&[Class::Operator], written).is_some() || written == "not" {
            self.slot = Slot::Term;
            Role::Operand(slot, None)
        } else if next.starts_with('(') {
            let word = words::find(&[Class::Function, Class::Action, Class::Step], written);
            let receiver = word.is_none().then_some(Receiver {
                kind: Kind::Task,
                name: span,
            });
            self.callee = Call {
                word,
                receiver,
                ..Call::default()
            };
            Role::Callee(slot)
        } else if let (Some(call), Some(argument), Slot::Argument) = (call, argument, slot)
            && next.starts_with('=')
            && !next.starts_with("==")
        {
            call.name = Some(span);
            Role::ArgumentName(argument.receiver)
        } else if let Some(dot) = written.find('.') {
            let head = Span::new(span.start, span.start + dot);
            self.found.push((head, Role::Operand(slot, None)));
            self.found
                .push((Span::new(head.end + 1, span.end), Role::Member(head)));
            return;
        } else {
            Role::Operand(slot, argument)
        };
        self.found.push((span, role));
    }
}

/// A name may start with digits, as `2nd_wind` does.
fn is_number(written: &str, slot: Slot) -> bool {
    let unit = written.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let starts_as_one = unit.len() < written.len();
    starts_as_one && (slot == Slot::Duration || unit == "e" || written.parse::<f32>().is_ok())
}

impl Slot {
    pub fn takes_task(self) -> bool {
        matches!(self, Self::Step | Self::Result)
    }
}
