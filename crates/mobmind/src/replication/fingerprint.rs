//! Telling whether two peers have the same brain.
//!
//! Every field and variant of a chart is named here, so a new one does not compile until it is
//! either hashed or listed as one that does not count.

#![deny(clippy::wildcard_enum_match_arm)]

use std::ops::Range;

use crate::chart::expr::{Comparison, Expr, Formula, Operator, Term};
use crate::chart::{
    Action, Buffer, Candidate, Chart, Chooser, DelayedSend, Destination, Dialect, Duration, Effect,
    Figure, Gate, History, Length, Order, Schedule, SendArg, Sense, Signal, State, Step, StepKind,
    StepList, Tag, Target, Timed, Timer, Token, Transition, Variable,
};
use crate::value::{Datum, Domain, Symbol, Value, ValueType};
use crate::wire::{Put, hash};

/// A hash of what a brain does. Its file's name, comments, layout and spelling do not count.
pub(crate) fn fingerprint(chart: &Chart) -> [u8; 4] {
    let mut out = Vec::new();
    chart.put(&mut out);
    // Apart from the rest, so that a brain without senses has the hash that the samples hold.
    chart.senses.iter().for_each(|sense| sense.put(&mut out));
    (hash(&out) as u32).to_le_bytes()
}

trait Part {
    fn put(&self, out: &mut Vec<u8>);
}

/// The fields that count, and then those that do not.
macro_rules! structs {
    ($($name:ident { $($field:ident)* ; $($ignored:ident)* })*) => {$(
        impl Part for $name {
            fn put(&self, out: &mut Vec<u8>) {
                let Self { $($field,)* $($ignored: _,)* } = self;
                $($field.put(out);)*
            }
        }
    )*};
}

structs! {
    Chart {
        dialect states transitions vars params timers events cues histories sends buffers tags
        steps tasks tokens;
        name sources has_random_actions has_tells event_vars senses
    }
    State {
        path parent parallel is_final initial initial_actions enter exit timed any go lock is_locked
        track_exit done_event tags data steps gate chooser weight chance;
        name former_paths span end children host_entered allow
    }
    Transition {
        owner interrupt destination on when after held chance max_run done actions instant reenter
        force suspend failed;
        span on_text
    }
    Candidate { target weight when; }
    History { parent deep default default_actions; }
    DelayedSend { event delay id args; }
    SendArg { value; queue }
    Timed { duration schedule actions; span }
    Duration { shortest longest; text }
    Action { effect; text span is_random }
    Variable { name domain start replicated is_shared; span min max assigned is_reading readings }
    Domain { kind choices; }
    Timer { name duration; span }
    Signal { name fields result is_standard; span }
    StepList { root looping; }
    Step { owner end kind; text span }
    Gate { when cooldown once claim; }
    Chooser { order max_run; }
    Sense { var group range lose cone touch sight memory every; }
    Token { name count rest; }
    Buffer { event duration; }
    Tag { name; states }
    Formula { root; text span }
    Expr { term; range }
}

/// Each variant is hashed by its name, with its fields.
macro_rules! enums {
    ($($name:ident { $($variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?),* $(,)? })*) => {$(
        impl Part for $name {
            fn put(&self, out: &mut Vec<u8>) {
                match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        out.put_text(stringify!($variant));
                        $($($item.put(out);)*)?
                        $($($field.put(out);)*)?
                    }
                )*}
            }
        }
    )*};
}

enums! {
    Dialect { Native, Scxml }
    Schedule { Once, Every, Staggered }
    Figure { Fixed(a), Param(a) }
    Length { Fixed(a), Param(a), Var(a) }
    Datum { Number(a), Flag(a), Text(a) }
    Target { State(a), Resume { state, deep }, History(a) }
    Destination { Stay, To(a), Pick(a), Best(a), Return { keeper, otherwise } }
    Effect {
        Assign { var, value }, Start(a), Stop(a), Emit { cue, args }, Raise { event, args },
        Tell { event, args }, Share { var, operator, value }, Send(a), Cancel(a), If(a),
    }
    StepKind {
        Action(a), Wait(a), Until(a), Require(a), Task { task, args, result, is_random }, Sequence,
        Together, Repeat(a), Limit { duration, succeeds }, Optional, When(a),
    }
    Order { First, Random, Best, Each }
    Term {
        Constant(a), Var(a), Param(a), Field(a), Time, Running(a), Remaining(a), In(a), Since(a),
        HasTag(a), Not(a), Negate(a), Abs(a), Floor(a), Round(a), And(a, b), Or(a, b),
        Compare(a, b, c), Arithmetic(a, b, c), Same(a, b), If(a), Random(a, b, c),
    }
    Comparison { Less, LessOrEqual, Greater, GreaterOrEqual, Equal, NotEqual }
    Operator { Add, Subtract, Multiply, Divide, Remainder, Min, Max }
}

macro_rules! leaves {
    ($($name:ty: |$own:ident, $out:ident| $put:expr;)*) => {$(
        impl Part for $name {
            fn put(&self, $out: &mut Vec<u8>) {
                let $own = self;
                $put;
            }
        }
    )*};
}

leaves! {
    bool: |flag, out| out.put_flag(*flag);
    u16: |index, out| out.put_index(*index);
    u32: |count, out| out.put_integer((*count).into());
    usize: |index, out| out.put_index(*index);
    i64: |ticks, out| out.put_ticks(*ticks);
    f32: |number, out| out.put_number(*number);
    String: |text, out| out.put_text(text);
    Symbol: |symbol, out| out.put_text(symbol.as_str());
    Value: |value, out| out.put_typed_value(*value);
    ValueType: |kind, out| out.put_text(kind.name());
    Range<usize>: |range, out| (range.start, range.end).put(out);
}

impl<T: Part> Part for [T] {
    fn put(&self, out: &mut Vec<u8>) {
        out.put_index(self.len());
        self.iter().for_each(|item| item.put(out));
    }
}

impl<T: Part> Part for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.as_slice().put(out);
    }
}

impl<T: Part> Part for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.as_slice().put(out);
    }
}

impl<A: Part, B: Part> Part for (A, B) {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
        self.1.put(out);
    }
}
