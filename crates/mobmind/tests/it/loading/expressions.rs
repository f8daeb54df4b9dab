use mobmind::{Brain, Value};

use super::{faults, only_fault};
use crate::vocabulary::subject::Subject;

fn brain(action: &str) -> String {
    format!(
        "[params]\nten = 10\n[vars]\nn = 0\nf = false\nyes = true\nsince = 2\nstart = 3\n[timers]\nt = 1\n[state.a]\nenter = '''{action}'''"
    )
}

fn result(variable: &str, expression: &str) -> Value {
    Subject::new(&brain(&format!("{variable} = {expression}")))
        .agent()
        .get(variable)
        .unwrap()
}

#[test]
fn numbers_follow_precedence_and_round_at_each_step() {
    for (expression, expected) in [
        ("1 + 2 * 3", 7.0),
        ("(1 + 2) * 3", 9.0),
        ("ten - 3 - 2", 5.0),
        ("ten / 5 / 2", 1.0),
        ("-ten * -2 - -1", 21.0),
        (".5 + 1. + 1e1 + 5E-1", 12.0),
        ("min(ten, 3) + max(-1, abs(-4))", 7.0),
        ("min(0 / 0, 1)", 1.0),
        ("16777216 + 1 + 1", 16_777_216.0),
        ("-inf", f32::NEG_INFINITY),
        ("since + start + remaining(t)", 5.0),
        ("since(a)", f32::INFINITY),
        ("1 +\n 1", 2.0),
    ] {
        assert_eq!(
            result("n", expression),
            Value::Number(expected),
            "{expression}"
        );
    }
}

#[test]
fn flags_follow_precedence() {
    for (expression, expected) in [
        ("true or false and false", true),
        ("(true || false) && false", false),
        ("not 1 > 2", true),
        ("not yes or yes", true),
        ("not not yes", true),
        ("!yes == false", true),
        ("yes and not f and 1<2", true),
        ("(1 < 2) != yes", false),
        ("in(a) and in( .a ) and not running(t)", true),
    ] {
        assert_eq!(
            result("f", expression),
            Value::Flag(expected),
            "{expression}"
        );
    }
}

#[test]
fn a_variable_may_be_named_like_an_action() {
    assert_eq!(result("start", "start + 1"), Value::Number(4.0));
}

#[test]
fn each_slip_has_its_message() {
    for (action, expected) in [
        (
            "f = n = 1",
            "`=` is not an operator here; did you mean `==`?",
        ),
        (
            "f = (n = 1)",
            "`=` is not an operator here; did you mean `==`?",
        ),
        (
            "f = n => 1",
            "`=>` is not an operator here; did you mean `>=`?",
        ),
        (
            "f = n === 1",
            "`===` is not an operator here; did you mean `==`?",
        ),
        (
            "f = yes & yes",
            "`&` is not an operator here; did you mean `&&`?",
        ),
        (
            "f = yes AND yes",
            "expected an operator or the end, found `AND`; did you mean `and`?",
        ),
        (
            "f = 1 < n < 3",
            "comparisons do not chain; write `a < b and b < c`",
        ),
        (
            "f = n < 1 == yes",
            "comparisons do not chain; write `a < b and b < c`",
        ),
        (
            "f = !n < 1",
            "`!` needs a flag, but `n` is a number; compare it, as in `n > 0`",
        ),
        (
            "f = yes == not f",
            "expected a value (put `not ...` in parentheses), found `not`",
        ),
        (
            "f = yes == 1",
            "`==` needs a flag, but `1` is a number; compare it, as in `1 > 0`",
        ),
        ("n = yes", "`n` needs a number, but `yes` is a flag"),
        ("n = 1 + (yes)", "`+` needs a number, but `(yes)` is a flag"),
        ("n = 1e39", "`1e39` is too large for a 32-bit number"),
        (
            "n = tne",
            "no variable or param is named `tne`; did you mean `ten`?",
        ),
        (
            "f = True",
            "no variable or param is named `True`; did you mean `true`?",
        ),
        (
            "n = t",
            "`t` is a timer, not a variable or param; ask `running(t)` or `remaining(t)`",
        ),
        (
            "f = time > 0.5s",
            "`0.5s` has a unit, but expressions count in plain seconds",
        ),
        (
            "f = runing(t)",
            "no function is named `runing`; did you mean `running`?",
        ),
        (
            "f = in('a')",
            "expected a state's name, found a quote; names go without quotes, and only a text field takes text",
        ),
        (
            "f = in(“a”)",
            "unexpected curly quote `“` (U+201C); did you mean `\"`?",
        ),
        (
            "f = n ＜ 1",
            "unexpected full-width character `＜` (U+FF1C); did you mean `<`?",
        ),
        (
            "f = running（t）",
            "unexpected full-width character `（` (U+FF08); did you mean `(`?",
        ),
        (
            "emit（x）",
            "unexpected full-width character `（` (U+FF08); did you mean `(`?",
        ),
        (
            "n = min(1，2)",
            "unexpected full-width character `，` (U+FF0C); did you mean `,`?",
        ),
        (
            "n = １０",
            "unexpected full-width character `１` (U+FF11); did you mean `1`?",
        ),
        ("n = min(1)", "expected `,`, found `)`"),
        ("n = (1", "expected `)`, but the text ends here"),
        ("n =", "expected a value, but the text ends here"),
        (
            "n = event.damage",
            "`event.damage` can only be read in a transition that has `on`",
        ),
        (
            "n == 1",
            "`==` compares, and an action assigns; did you mean `=`?",
        ),
        ("n++", "there is no `++`; write `n += 1`"),
        (
            "ten = 1",
            "`ten` is a param, which is read-only; only variables can be assigned",
        ),
        ("emti(x)", "no action is named `emti`; did you mean `emit`?"),
        (
            "emit(x); emit(y)",
            "a string holds one action; list several as [\"first\", \"second\"]",
        ),
        (
            "emit(x, 1)",
            "`x` has no payload; declare one under `[cues]`, as in `x = { amount = 0 }`",
        ),
    ] {
        assert_eq!(
            only_fault(Brain::from_toml(&brain(action))),
            expected,
            "{action}"
        );
    }
}

#[test]
fn an_unknown_function_hides_no_later_fault() {
    assert_eq!(
        faults(Brain::from_toml(&brain(
            "f = runing(t) and mni(1, (2)) < tne"
        ))),
        [
            "12:16 no function is named `runing`; did you mean `running`?",
            "12:30 no function is named `mni`; did you mean `min`?",
            "12:44 no variable or param is named `tne`; did you mean `ten`?",
        ]
    );
}

#[test]
fn a_path_copied_from_a_header_gets_a_hint() {
    assert_eq!(
        only_fault(Brain::from_toml(&brain("f = in(state.a)"))),
        "no state is named `state.a`; a path leaves out `state.`, as in `a`"
    );
}
