//! The standard tasks, which need no declaration.

use crate::chart::{Signal, Span, Variable};
use crate::value::{Domain, Symbol, Value, ValueType};

#[derive(Clone, Copy)]
enum Field {
    Number(f32),
    Flag(bool),
    Place,
    Text,
    Side,
}

struct Standard {
    name: &'static str,
    fields: &'static [(&'static str, Field)],
    /// It moves the body, and takes `speed` and `facing` after its own fields.
    moves: bool,
    gives_point: bool,
}

const fn task(name: &'static str, fields: &'static [(&'static str, Field)]) -> Standard {
    Standard {
        name,
        fields,
        moves: false,
        gives_point: false,
    }
}

const fn motion(name: &'static str, fields: &'static [(&'static str, Field)]) -> Standard {
    Standard {
        moves: true,
        ..task(name, fields)
    }
}

const fn query(name: &'static str, fields: &'static [(&'static str, Field)]) -> Standard {
    Standard {
        gives_point: true,
        ..task(name, fields)
    }
}

/// A length or a speed that the body picks, since only it knows the world's units. It is not zero,
/// which a speed that is worked out may well come to.
const AUTO: Field = Field::Number(-1.0);
const PLACE: (&str, Field) = ("place", Field::Place);

const TASKS: [Standard; 14] = [
    motion(
        "move_to",
        &[PLACE, ("within", AUTO), ("avoid", Field::Flag(true))],
    ),
    motion("move_away", &[PLACE, ("distance", AUTO)]),
    motion("circle", &[PLACE, ("radius", AUTO)]),
    motion("patrol", &[("pause", Field::Number(0.0))]),
    motion("wander", &[("radius", AUTO), ("pause", Field::Number(0.0))]),
    motion("walk", &[]),
    motion(
        "dash",
        &[
            ("speed", AUTO),
            ("drag", Field::Number(0.0)),
            ("toward", Field::Place),
            ("stop", AUTO),
        ],
    ),
    motion("brake", &[("drag", Field::Number(8.0)), ("stop", AUTO)]),
    motion("jump", &[("height", AUTO), ("toward", Field::Place)]),
    task("turn", &[]),
    task("face", &[PLACE]),
    task(
        "play",
        &[
            ("animation", Field::Text),
            ("speed", Field::Number(1.0)),
            ("blend", Field::Number(0.0)),
            ("wait", Field::Flag(true)),
        ],
    ),
    query("next_waypoint", &[]),
    query(
        "pick_point",
        &[PLACE, ("side", Field::Side), ("near", AUTO), ("far", AUTO)],
    ),
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    TASKS.iter().map(|task| task.name)
}

pub(super) fn is_move(name: &str) -> bool {
    TASKS.iter().any(|task| task.moves && task.name == name)
}

pub(super) fn declaration(name: &str, span: Span) -> Option<Signal> {
    let task = TASKS.iter().find(|task| task.name == name)?;
    let is_new =
        |extra: &&(&str, Field)| task.moves && task.fields.iter().all(|own| own.0 != extra.0);
    let extras = [("speed", AUTO), ("facing", Field::Place)];
    let field = |&(name, field): &(&str, Field)| match field {
        Field::Number(number) => Variable::new(name, span, Value::Number(number)),
        Field::Flag(flag) => Variable::new(name, span, Value::Flag(flag)),
        Field::Place => Variable::of(name, span, ValueType::Place.into()),
        Field::Text => Variable::of(name, span, ValueType::Text.into()),
        Field::Side => {
            let choices = ["any", "front", "behind", "flank"].map(Symbol::new).into();
            Variable::of(
                name,
                span,
                Domain {
                    kind: ValueType::Choice,
                    choices,
                },
            )
        }
    };
    Some(Signal {
        fields: task
            .fields
            .iter()
            .chain(extras.iter().filter(is_new))
            .map(field)
            .collect(),
        result: task
            .gives_point
            .then(|| Variable::of("result", span, ValueType::Point.into())),
        is_standard: true,
        ..Signal::new(name, span)
    })
}
