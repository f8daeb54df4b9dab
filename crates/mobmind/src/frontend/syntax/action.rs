//! Parses an action. Its expressions are checked here; what it acts on is left to the caller.

use super::characters::unexpected;
use super::expression::{Binary, Level, Parser, TypedFormula};
use super::{Context, Reference, Type, Written};
use crate::chart::Variable;
use crate::chart::expr::{Operator, Term};
use crate::value::{Value, ValueType};

pub(crate) const VERBS: [&str; 5] = ["emit", "raise", "tell", "start", "stop"];

pub(crate) enum Statement<'a> {
    /// In `x += y`, the formula is `x + y`.
    Assign(Written<'a>, TypedFormula),
    Start(Written<'a>),
    Stop(Written<'a>),
    Signal(Verb, Written<'a>, Vec<Argument<'a>>),
}

/// What is done with a payload.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verb {
    Emit,
    Raise,
    Tell,
}

pub(crate) struct Argument<'a> {
    /// The field, unless it is given by position.
    pub name: Option<Written<'a>>,
    pub value: TypedFormula,
}

/// Where an action stands.
pub(crate) trait ActionContext: Context {
    /// The fields that arguments go to. A bare word is text or a name, as its field's type says.
    fn fields(&mut self, verb: Verb, name: &str) -> Vec<Variable>;
}

/// The action, and whether it has a `random`.
pub(crate) fn statement<'a>(
    source: Written<'a>,
    context: &mut impl ActionContext,
) -> Option<(Statement<'a>, bool)> {
    let fields = head(source).map_or_else(Vec::new, |(verb, name)| context.fields(verb, name));
    let mut parser = Parser::new(source, context);
    parser.randoms = Some(0);
    let start = parser.scanner.at;
    let first = parser.name("an action, such as `emit(cue)` or `variable = 1`")?;
    let statement = if parser.scanner.eat("(") {
        call(&mut parser, first, &fields)?
    } else {
        let variable = parser.with_reading(first);
        assignment(&mut parser, variable, start)?
    };
    parser.finish_action()?;
    Some((statement, parser.randoms != Some(0)))
}

/// The verb and the name that an action with a payload begins with.
fn head(source: Written<'_>) -> Option<(Verb, &str)> {
    let mut scanner = super::scanner::Scanner::new(source);
    let verb = Verb::named(scanner.take(scanner.word().len()).text)?;
    scanner.eat("(").then(|| (verb, scanner.word()))
}

impl Verb {
    fn named(word: &str) -> Option<Self> {
        match word {
            "emit" => Some(Self::Emit),
            "raise" => Some(Self::Raise),
            "tell" => Some(Self::Tell),
            _ => None,
        }
    }
}

fn call<'a>(
    parser: &mut Parser<'a, '_>,
    word: Written<'a>,
    fields: &[Variable],
) -> Option<Statement<'a>> {
    let statement = match (word.text, Verb::named(word.text)) {
        ("start", _) => Statement::Start(parser.name("a timer's name")?),
        ("stop", _) => Statement::Stop(parser.name("a timer's name")?),
        (_, Some(verb)) => {
            let name = parser.name(if verb == Verb::Emit {
                "a cue's name"
            } else {
                "an event's name"
            })?;
            let arguments = match parser.scanner.eat(",") {
                true => parser.arguments(fields)?,
                false => Vec::new(),
            };
            Statement::Signal(verb, name, arguments)
        }
        _ => {
            let report = parser.context.report();
            let mut hint = report.suggestion(word.text, VERBS);
            if hint.is_empty() {
                hint = format!("; to tell the game, write `emit({word})`");
            }
            return report.fail(word.span, format!("no action is named `{word}`{hint}"));
        }
    };
    parser.require(")")?;
    Some(statement)
}

impl<'a> Parser<'a, '_> {
    pub(super) fn finish_action(&mut self) -> Option<()> {
        if self.scanner.rest().starts_with([';', ',']) && self.number_habit().is_none() {
            let message = "a string holds one action; list several as [\"first\", \"second\"]";
            return self
                .context
                .report()
                .fail(self.scanner.peek(1).span, message);
        }
        self.finish()
    }

    /// One or more, with commas between.
    pub(super) fn arguments(&mut self, fields: &[Variable]) -> Option<Vec<Argument<'a>>> {
        let mut arguments = Vec::new();
        loop {
            let name = self.scanner.assigned_name();
            let field = match name {
                Some(name) => fields.iter().find(|field| field.name == name.text),
                None => fields.get(arguments.len()),
            };
            self.takes_text = field.is_some_and(|field| field.kind() == ValueType::Text);
            arguments.push(Argument {
                name,
                value: self.argument()?,
            });
            if !self.scanner.eat(",") {
                return Some(arguments);
            }
        }
    }

    fn argument(&mut self) -> Option<TypedFormula> {
        let (start, word) = (self.scanner.at, self.scanner.word());
        let is_bare = !word.is_empty()
            && self.scanner.rest()[word.len()..]
                .trim_start()
                .starts_with([',', ')']);
        if !(self.takes_text && is_bare) {
            return self.formula();
        }
        self.formula_from(start, |parser| {
            parser.scanner.take(word.len());
            parser.leaf(Some((Term::Constant(Value::text(word)), Type::Text)), start)
        })
    }
}

fn assignment<'a>(
    parser: &mut Parser<'a, '_>,
    variable: Written<'a>,
    start: usize,
) -> Option<Statement<'a>> {
    let rest = parser.scanner.rest();
    let (length, message) = match rest.as_bytes() {
        [b'=', b'=', ..] => (
            2,
            "`==` compares, and an action assigns; did you mean `=`?".into(),
        ),
        [b'=', ..] => {
            parser.scanner.take(1);
            return Some(Statement::Assign(variable, parser.formula()?));
        }
        [b'+', b'=', ..] => return update(parser, variable, Operator::Add, start),
        [b'-', b'=', ..] => return update(parser, variable, Operator::Subtract, start),
        [b'*', b'=', ..] => return update(parser, variable, Operator::Multiply, start),
        [b'/', b'=', ..] => return update(parser, variable, Operator::Divide, start),
        [b'%', b'=', ..] => return update(parser, variable, Operator::Remainder, start),
        [b'+', b'+', ..] | [b'-', b'-', ..] => (
            2,
            format!(
                "there is no `{}`; write `{variable} {}= 1`",
                &rest[..2],
                &rest[..1]
            ),
        ),
        _ => match rest
            .chars()
            .next()
            .filter(|c| !c.is_ascii() && !c.is_alphanumeric())
        {
            Some(stray) => (stray.len_utf8(), unexpected(stray)),
            None => {
                let whole = parser.scanner.source.trim();
                let message = format!(
                    "`{whole}` is not an action; write `variable = value`, `emit(cue)`, `raise(event)`, `start(timer)` or `stop(timer)`"
                );
                return parser.context.report().fail(whole.span, message);
            }
        },
    };
    parser
        .context
        .report()
        .fail(parser.scanner.peek(length).span, message)
}

fn update<'a>(
    parser: &mut Parser<'a, '_>,
    variable: Written<'a>,
    operator: Operator,
    start: usize,
) -> Option<Statement<'a>> {
    let value = parser.formula_from(start, |parser| {
        let found = parser.context.look_up(Reference::Value, variable)?;
        let left = parser.leaf(Some(found), start)?;
        let sign = parser.scanner.take(2);
        let right = parser.tighter_than(Level::Whole)?;
        parser.combine(Binary::Arithmetic(operator), sign, start, left, right)
    })?;
    Some(Statement::Assign(variable, value))
}
