//! Parses an action. Its expressions are checked here; what it acts on is left to the caller.

use super::characters::unexpected;
use super::expression::{Parser, TypedFormula};
use super::{Context, Written};

const VERBS: [&str; 4] = ["emit", "raise", "start", "stop"];

pub(crate) enum Statement<'a> {
    Assign(Written<'a>, TypedFormula),
    Start(Written<'a>),
    Stop(Written<'a>),
    Emit(Written<'a>, Vec<TypedFormula>),
    Raise(Written<'a>, Vec<TypedFormula>),
}

pub(crate) fn statement<'a>(
    source: Written<'a>,
    context: &mut dyn Context,
) -> Option<Statement<'a>> {
    let mut parser = Parser::new(source, context);
    let first = parser.name("an action, such as `emit(cue)` or `variable = 1`")?;
    let statement = if parser.scanner.eat("(") {
        call(&mut parser, first)?
    } else {
        assignment(&mut parser, first)?
    };
    if parser.scanner.rest().starts_with([';', ',']) {
        let message = "a string holds one action; list several as [\"first\", \"second\"]";
        return parser
            .context
            .report()
            .fail(parser.scanner.peek(1).span, message);
    }
    parser.finish()?;
    Some(statement)
}

fn call<'a>(parser: &mut Parser<'a, '_>, verb: Written<'a>) -> Option<Statement<'a>> {
    let statement = match verb.text {
        "start" => Statement::Start(parser.name("a timer's name")?),
        "stop" => Statement::Stop(parser.name("a timer's name")?),
        "emit" => Statement::Emit(parser.name("a cue's name")?, arguments(parser)?),
        "raise" => Statement::Raise(parser.name("an event's name")?, arguments(parser)?),
        _ => {
            let report = parser.context.report();
            let mut hint = report.suggestion(verb.text, VERBS);
            if hint.is_empty() {
                hint = format!("; to tell the game, write `emit({verb})`");
            }
            return report.fail(verb.span, format!("no action is named `{verb}`{hint}"));
        }
    };
    parser.require(")")?;
    Some(statement)
}

fn arguments(parser: &mut Parser<'_, '_>) -> Option<Vec<TypedFormula>> {
    let mut arguments = Vec::new();
    while parser.scanner.eat(",") {
        arguments.push(parser.formula()?);
    }
    Some(arguments)
}

fn assignment<'a>(parser: &mut Parser<'a, '_>, variable: Written<'a>) -> Option<Statement<'a>> {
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
        [sign @ (b'+' | b'-' | b'*' | b'/'), b'=' | b'+' | b'-', ..] => {
            let (written, sign) = (&rest[..2], char::from(*sign));
            (
                2,
                format!("there is no `{written}`; write `{variable} = {variable} {sign} ...`"),
            )
        }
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
