//! Parses an expression and checks its types in one pass.
//!
//! A wrong name or type is reported and the pass goes on; only broken syntax ends it.

use crate::value::{Domain, Value};
use std::collections::HashSet;

use super::scanner::Scanner;
use super::{Context, Type, Written};
use crate::chart::Dialect;
use crate::chart::expr::{Comparison, Expr, Formula, Operator, Term};

/// Parsing, evaluating and dropping an expression all recurse this deep.
const MAX_DEPTH: usize = 200;

/// Parses all of `source`, which must give a `wanted`. `role` is what messages call it.
pub(crate) fn formula(
    source: Written<'_>,
    wanted: Type,
    role: &str,
    context: &mut dyn Context,
) -> Option<Formula> {
    untyped_formula(source, context)?.expect(wanted, role, context)
}

/// Parses all of `source`, whatever its type.
pub(crate) fn untyped_formula(
    source: Written<'_>,
    context: &mut dyn Context,
) -> Option<TypedFormula> {
    let mut parser = Parser::new(source, context);
    let formula = parser.formula()?;
    parser.finish()?;
    Some(formula)
}

pub(crate) struct TypedFormula {
    pub formula: Formula,
    /// Unknown after a fault.
    pub gives: Option<Type>,
}

impl TypedFormula {
    pub fn expect(
        mut self,
        wanted: Type,
        role: &str,
        context: &mut dyn Context,
    ) -> Option<Formula> {
        let Formula { text, span, root } = &mut self.formula;
        let gives = reread(root, text, self.gives?, wanted, context);
        if gives.fits(wanted) {
            return Some(self.formula);
        }
        context
            .report()
            .fail(*span, mismatch(role, wanted, text, gives))
    }

    /// Like [`expect`](Self::expect), for a value that is stored in `domain`.
    pub fn expect_in(
        self,
        domain: &Domain,
        role: &str,
        context: &mut dyn Context,
    ) -> Option<Formula> {
        let formula = self.expect(domain.kind.into(), role, context)?;
        let mut possible = context.choices(&formula.root).into_iter();
        match possible.find(|name| !domain.choices.contains(name)) {
            Some(stranger) => context.report().fail(
                formula.span,
                format!("{role} holds {domain}, so it cannot be `{stranger}`"),
            ),
            None => Some(formula),
        }
    }
}

/// A choice may share its name with a variable, or with `none`. What is wanted tells them apart.
fn reread(expr: &mut Expr, text: &str, gives: Type, wanted: Type, context: &dyn Context) -> Type {
    let value = match (gives, wanted) {
        (Type::Choice, _) if wanted.is_place() && matches!(expr.term, Term::Constant(_)) => {
            (text == "none").then_some(Value::None)
        }
        (_, Type::Choice) if gives != Type::Choice => context.choice(text).map(Value::Choice),
        _ => None,
    };
    value.map_or(gives, |value| {
        expr.term = Term::Constant(value);
        Type::of(value)
    })
}

fn mismatch(role: &str, wanted: Type, text: &str, gives: Type) -> String {
    format!(
        "{role} needs {wanted}, but `{text}` is {gives}{}",
        gives.cure(wanted, text)
    )
}

impl Expr {
    /// Whether this number is true to JavaScript: neither zero nor NaN.
    pub(crate) fn truthy(self) -> Self {
        let range = self.range.clone();
        let part = |term| Self {
            term,
            range: range.clone(),
        };
        let (size, zero) = (
            part(Term::Abs(Box::new(self))),
            part(Term::Constant(0.into())),
        );
        part(Term::Compare(
            Comparison::Greater,
            Box::new(size),
            Box::new(zero),
        ))
    }
}

pub(super) struct Part {
    pub expr: Expr,
    /// Unknown after a fault, so that one fault is not reported again by each operator above it.
    pub gives: Option<Type>,
    pub depth: usize,
}

/// The type that both sides of `==`, or both results of `if`, must have.
pub(super) fn common_type(left: &Part, right: &Part) -> Type {
    match (left.gives, right.gives) {
        (Some(Type::None), Some(other)) if other.is_place() => other,
        (left, right) => left.or(right).unwrap_or(Type::Number),
    }
}

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Whole,
    Or,
    And,
    Not,
    /// JavaScript's `==` and `!=`, which are looser than its `<`.
    Equality,
    Comparison,
    Sum,
    Product,
    Sign,
}

#[derive(Clone, Copy)]
pub(super) enum Binary {
    Or,
    And,
    Compare(Comparison),
    Arithmetic(Operator),
}

/// Longer signs come before those that they start with.
const SIGNS: [(&str, Binary, Level); 13] = [
    ("||", Binary::Or, Level::Or),
    ("&&", Binary::And, Level::And),
    ("==", Binary::Compare(Comparison::Equal), Level::Comparison),
    (
        "!=",
        Binary::Compare(Comparison::NotEqual),
        Level::Comparison,
    ),
    (
        "<=",
        Binary::Compare(Comparison::LessOrEqual),
        Level::Comparison,
    ),
    (
        ">=",
        Binary::Compare(Comparison::GreaterOrEqual),
        Level::Comparison,
    ),
    ("<", Binary::Compare(Comparison::Less), Level::Comparison),
    (">", Binary::Compare(Comparison::Greater), Level::Comparison),
    ("+", Binary::Arithmetic(Operator::Add), Level::Sum),
    ("-", Binary::Arithmetic(Operator::Subtract), Level::Sum),
    ("*", Binary::Arithmetic(Operator::Multiply), Level::Product),
    ("/", Binary::Arithmetic(Operator::Divide), Level::Product),
    ("%", Binary::Arithmetic(Operator::Remainder), Level::Product),
];

pub(super) struct Parser<'a, 'c> {
    pub scanner: Scanner<'a>,
    pub context: &'c mut dyn Context,
    pub javascript: bool,
    /// Whether text in quotes may stand here.
    pub takes_text: bool,
    /// How many `random`s there have been, where they are allowed.
    pub randoms: Option<u32>,
    /// Where the formula under way starts; the ranges of its parts count from here.
    origin: usize,
    nesting: usize,
}

impl<'a, 'c> Parser<'a, 'c> {
    pub fn new(source: Written<'a>, context: &'c mut dyn Context) -> Self {
        Self {
            scanner: Scanner::new(source),
            javascript: context.dialect() == Dialect::Scxml,
            takes_text: context.dialect() == Dialect::Scxml,
            randoms: None,
            context,
            origin: 0,
            nesting: 0,
        }
    }

    pub fn formula(&mut self) -> Option<TypedFormula> {
        self.formula_from(self.scanner.at, |parser| parser.tighter_than(Level::Whole))
    }

    /// A formula that begins at `origin`, and ends with what `parse` takes.
    pub fn formula_from(
        &mut self,
        origin: usize,
        parse: impl FnOnce(&mut Self) -> Option<Part>,
    ) -> Option<TypedFormula> {
        self.origin = origin;
        let Part { expr, gives, .. } = parse(self)?;
        let Written { text, span } = self.scanner.source.part(self.origin..self.scanner.end);
        let formula = Formula {
            text: text.into(),
            span,
            root: expr,
        };
        Some(TypedFormula { formula, gives })
    }

    pub fn finish(&mut self) -> Option<()> {
        if self.scanner.rest().is_empty() {
            Some(())
        } else {
            self.expected("an operator or the end")
        }
    }

    pub fn require(&mut self, sign: &str) -> Option<()> {
        if self.scanner.eat(sign) {
            Some(())
        } else {
            self.expected(&format!("`{sign}`"))
        }
    }

    /// An expression whose operators all bind more tightly than `level`.
    pub fn tighter_than(&mut self, level: Level) -> Option<Part> {
        if self.nesting > MAX_DEPTH {
            return self.too_deep();
        }
        self.nesting += 1;
        let start = self.scanner.at;
        let mut left = self.prefixed(level)?;
        let mut compared = false;
        while let Some((length, operator, tightness)) =
            self.binary().filter(|found| found.2 > level)
        {
            let sign = self.scanner.take(length);
            if tightness == Level::Comparison && std::mem::replace(&mut compared, true) {
                let message = "comparisons do not chain; write `a < b and b < c`";
                return self.context.report().fail(sign.span, message);
            }
            let right = self.tighter_than(tightness)?;
            left = self.combine(operator, sign, start, left, right)?;
        }
        self.nesting -= 1;
        Some(left)
    }

    fn binary(&self) -> Option<(usize, Binary, Level)> {
        let rest = self.scanner.rest();
        match self.scanner.word() {
            "or" if !self.javascript => return Some((2, Binary::Or, Level::Or)),
            "and" if !self.javascript => return Some((3, Binary::And, Level::And)),
            _ => {}
        }
        let &(sign, operator, level) = SIGNS.iter().find(|(sign, ..)| rest.starts_with(sign))?;
        let strict = rest.starts_with("===") || rest.starts_with("!==");
        match sign {
            "==" | "!=" if self.javascript => {
                Some((2 + usize::from(strict), operator, Level::Equality))
            }
            // JavaScript gives `%` another sign.
            "%" if self.javascript => None,
            _ if strict || rest.starts_with("<>") => None,
            _ => Some((sign.len(), operator, level)),
        }
    }

    fn prefixed(&mut self, level: Level) -> Option<Part> {
        let start = self.scanner.at;
        let rest = self.scanner.rest();
        let (length, tightness, wanted) =
            if self.javascript && (rest.starts_with("--") || rest.starts_with("++")) {
                return self.expected("a value");
            } else if rest.starts_with('-') {
                (1, Level::Sign, Type::Number)
            } else if rest.starts_with('!') {
                (1, Level::Sign, Type::Flag)
            } else if self.scanner.word() == "not" && !self.javascript && level <= Level::Not {
                (3, Level::Not, Type::Flag)
            } else {
                return self.term();
            };
        let sign = self.scanner.take(length);
        let operand = self.tighter_than(tightness)?;
        let wrap = if wanted == Type::Flag {
            Term::Not
        } else {
            Term::Negate
        };
        self.wrap(wrap, wanted, sign, start, operand)
    }

    /// Applies an operator that takes one `wanted` and gives another.
    pub fn wrap(
        &mut self,
        wrap: fn(Box<Expr>) -> Term,
        wanted: Type,
        sign: Written<'_>,
        start: usize,
        operand: Part,
    ) -> Option<Part> {
        let operand = self.coerce(operand, wanted);
        let sound = self.check(&operand, wanted, sign);
        self.part(
            wrap(Box::new(operand.expr)),
            sound.then_some(wanted),
            start,
            operand.depth + 1,
        )
    }

    pub fn combine(
        &mut self,
        operator: Binary,
        sign: Written<'_>,
        start: usize,
        left: Part,
        right: Part,
    ) -> Option<Part> {
        let (left, right) = match operator {
            Binary::Or | Binary::And => (
                self.coerce(left, Type::Flag),
                self.coerce(right, Type::Flag),
            ),
            Binary::Compare(Comparison::Equal | Comparison::NotEqual) => {
                self.reconcile(left, right)
            }
            _ => (left, right),
        };
        let (takes, gives) = match operator {
            Binary::Or | Binary::And => (Type::Flag, Type::Flag),
            Binary::Compare(Comparison::Equal | Comparison::NotEqual) => {
                (common_type(&left, &right), Type::Flag)
            }
            Binary::Compare(_) => (Type::Number, Type::Flag),
            Binary::Arithmetic(_) => (Type::Number, Type::Number),
        };
        let sound = self.check(&left, takes, sign) & self.check(&right, takes, sign);
        if sound && takes == Type::Choice {
            self.check_overlap(&left, &right);
        }
        let depth = left.depth.max(right.depth) + 1;
        let (left, right) = (Box::new(left.expr), Box::new(right.expr));
        let term = match operator {
            Binary::Or => Term::Or(left, right),
            Binary::And => Term::And(left, right),
            Binary::Compare(Comparison::Equal) if !takes.is_scalar() => Term::Same(left, right),
            Binary::Compare(Comparison::NotEqual) if !takes.is_scalar() => Term::Not(Box::new(
                self.part(Term::Same(left, right), None, start, depth)?.expr,
            )),
            Binary::Compare(comparison) => Term::Compare(comparison, left, right),
            Binary::Arithmetic(operator) => Term::Arithmetic(operator, left, right),
        };
        self.part(term, sound.then_some(gives), start, depth)
    }

    /// Reads a bare name on either side as the other side's type suggests.
    pub fn reconcile(&self, mut left: Part, mut right: Part) -> (Part, Part) {
        let is_constant = matches!(left.expr.term, Term::Constant(_));
        let sides = if is_constant {
            [true, false]
        } else {
            [false, true]
        };
        for is_left in sides {
            let (part, other) = if is_left {
                (&mut left, &right)
            } else {
                (&mut right, &left)
            };
            if let Some((gives, wanted)) = part.gives.zip(other.gives) {
                let text = self.written(&part.expr).text;
                part.gives = Some(reread(&mut part.expr, text, gives, wanted, self.context));
            }
        }
        (left, right)
    }

    fn check_overlap(&mut self, left: &Part, right: &Part) {
        let [lefts, rights] = [left, right].map(|side| self.context.choices(&side.expr));
        let rights: HashSet<_> = rights.into_iter().collect();
        if !lefts.is_empty()
            && !rights.is_empty()
            && !lefts.iter().any(|name| rights.contains(name))
        {
            let [left, right] = [left, right].map(|side| self.written(&side.expr));
            let message = format!("`{left}` can never be `{right}`: they have no choice in common");
            self.context.report().error(right.span, message);
        }
    }

    fn written(&self, expr: &Expr) -> Written<'a> {
        let bytes = self.origin + expr.range.start as usize..self.origin + expr.range.end as usize;
        self.scanner.source.part(bytes)
    }

    /// JavaScript takes a number where a flag is wanted.
    fn coerce(&self, part: Part, wanted: Type) -> Part {
        if !self.javascript || (part.gives, wanted) != (Some(Type::Number), Type::Flag) {
            return part;
        }
        Part {
            expr: part.expr.truthy(),
            gives: Some(Type::Flag),
            depth: part.depth + 2,
        }
    }

    pub fn check(&mut self, operand: &Part, wanted: Type, sign: Written<'_>) -> bool {
        if let Some(gives) = operand.gives.filter(|gives| !gives.fits(wanted)) {
            let written = self.written(&operand.expr);
            let message = mismatch(&format!("`{sign}`"), wanted, written.text, gives);
            self.context.report().error(written.span, message);
        }
        operand.gives.is_some_and(|gives| gives.fits(wanted))
    }

    /// A part that was written from `start` to the end of the last token.
    pub fn part(
        &mut self,
        term: Term,
        gives: Option<Type>,
        start: usize,
        depth: usize,
    ) -> Option<Part> {
        if depth > MAX_DEPTH {
            return self.too_deep();
        }
        let range = (start - self.origin) as u32..(self.scanner.end - self.origin) as u32;
        Some(Part {
            expr: Expr { term, range },
            gives,
            depth,
        })
    }

    fn too_deep<T>(&mut self) -> Option<T> {
        let message = format!(
            "this expression is nested too deeply: the limit is {MAX_DEPTH} levels of operators and parentheses"
        );
        self.context
            .report()
            .fail(self.scanner.peek(0).span, message)
    }
}
