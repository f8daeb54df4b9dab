//! The built-in words inside a brain's strings. A test checks this table against the library.

use crate::kind::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// Stands between two terms.
    Operator,
    /// A word that starts a term.
    Keyword,
    Function,
    Action,
    Step,
    /// A task that needs no declaration.
    Task,
    /// What a standard task takes as its `side`.
    Side,
    /// An event that bodies send, with its fields.
    Event,
    /// Follows the name of an entity or a point.
    Reading,
    /// Follows `body`.
    BodyReading,
}

/// In a signature, a parameter named after a [`Kind`] or `duration` takes one, and a task's
/// parameter in single quotes takes text.
#[derive(Debug)]
pub(crate) struct Word {
    pub class: Class,
    pub signature: &'static str,
    pub help: &'static str,
}

const fn word(class: Class, signature: &'static str, help: &'static str) -> Word {
    Word {
        class,
        signature,
        help,
    }
}

use Class::*;

#[rustfmt::skip]
const WORDS: &[Word] = &[
    word(Operator, "and", "True if both sides are."),
    word(Operator, "or", "True if either side is."),
    word(Keyword, "not", "True if what follows is false."),
    word(Keyword, "true", "The flag that is on."),
    word(Keyword, "false", "The flag that is off."),
    word(Keyword, "inf", "Infinity: more than any number."),
    word(Keyword, "none", "No entity, or no point."),
    word(Keyword, "time", "Seconds in the owning state."),
    word(Keyword, "event", "The event at hand, whose fields follow a dot: `event.damage`."),
    word(Keyword, "body", "The agent's own body, whose readings follow a dot: `body.speed`."),

    word(Function, "running(timer)", "True until the timer's full length has passed."),
    word(Function, "remaining(timer)", "Seconds left; 0 when the timer is not running."),
    word(Function, "in(state)", "Whether the state is active."),
    word(Function, "since(state)", "Seconds since the state was last left; `inf` if it never was."),
    word(Function, "has_tag(tag)", "Whether an active state has the tag."),
    word(Function, "abs(x)", "`x` without its sign."),
    word(Function, "min(x, y)", "The smaller of the two."),
    word(Function, "max(x, y)", "The greater of the two."),
    word(Function, "floor(x)", "`x` rounded down."),
    word(Function, "round(x)", "`x` rounded to the nearest whole number, and halves away from zero."),
    word(Function, "clamp(x, low, high)", "`x`, kept between `low` and `high`."),
    word(Function, "if(flag, x, y)", "`x` if the flag is true, and otherwise `y`."),
    word(Function, "random(low, high)", "A random number. Only in actions and in arguments of tasks."),

    word(Action, "emit(cue, ...)", "Tells the host, with values for the cue's fields."),
    word(Action, "raise(event, ...)", "Tells this agent when it next settles, with values for the event's fields."),
    word(Action, "tell(event, ...)", "Tells the other members of the squad, before their next step."),
    word(Action, "start(timer)", "Starts the timer, or restarts it if it is running."),
    word(Action, "stop(timer)", "Stops the timer."),

    word(Step, "wait(duration)", "Ends when that long has passed."),
    word(Step, "until(condition)", "Ends when the condition is true."),
    word(Step, "require(condition)", "Fails at once if the condition is false."),

    word(Task, "move_to(place, within, avoid, speed, facing)", "Goes to an entity or a point. Fails with no place or no path, or when stuck."),
    word(Task, "move_away(place, distance, speed, facing)", "Backs off until it is that far from the place."),
    word(Task, "circle(place, radius, speed, facing)", "Goes round the place, and never ends."),
    word(Task, "patrol(pause, speed, facing)", "Goes round the body's waypoints, and never ends."),
    word(Task, "wander(radius, pause, speed, facing)", "Goes to random places near its spawn, and never ends."),
    word(Task, "next_waypoint()", "Gives the body's next waypoint, as in `spot = next_waypoint()`."),
    word(Task, "walk(speed, facing)", "Goes the way that it faces. Fails at a wall or a ledge."),
    word(Task, "turn()", "Turns round at once."),
    word(Task, "face(place)", "Turns until it faces the place."),
    word(Task, "dash(speed, drag, toward, stop, facing)", "Lunges, and ends below the speed `stop`."),
    word(Task, "brake(drag, stop, speed, facing)", "Slows down, and ends below the speed `stop`."),
    word(Task, "jump(height, toward, speed, facing)", "Ends on landing. Fails if it is not on the floor."),
    word(Task, "pick_point(place, side, near, far)", "Gives a reachable point on a side of the place: `any`, `front`, `behind` or `flank`."),
    word(Task, "play('animation', speed, blend, wait)", "Plays an animation to its end. Ends at once if it loops, or with `wait = false`."),

    word(Side, "any", "Any side of the place."),
    word(Side, "front", "The side that the place faces."),
    word(Side, "behind", "The side that the place faces away from."),
    word(Side, "flank", "To the left or the right of the place."),

    word(Event, "noise(at)", "The body heard something."),
    word(Event, "touch(other)", "Something began to touch the body."),
    word(Event, "animation_done()", "The body's animation ended."),

    word(Reading, "distance", "How far away it is; `inf` if unknown."),
    word(Reading, "angle", "Degrees off the facing, from 0 to 180; `inf` if unknown."),
    word(Reading, "visible", "Whether it can be seen."),
    word(Reading, "dx", "Its offset along x."),
    word(Reading, "dy", "Its offset along y."),
    word(Reading, "dz", "Its offset along z."),
    word(Reading, "position", "Its point; `none` if unknown."),

    word(BodyReading, "position", "Where the body is."),
    word(BodyReading, "speed", "How fast the body moves."),
    word(BodyReading, "on_floor", "Whether the body stands on a floor."),
    word(BodyReading, "wall_ahead", "Whether a wall is just ahead."),
    word(BodyReading, "floor_ahead", "Whether there is floor just ahead."),
];

pub(crate) fn all(class: Class) -> impl Iterator<Item = &'static Word> {
    WORDS.iter().filter(move |word| word.class == class)
}

pub(crate) fn find(classes: &[Class], name: &str) -> Option<&'static Word> {
    WORDS
        .iter()
        .find(|word| classes.contains(&word.class) && word.name() == name)
}

impl Word {
    pub fn name(&self) -> &'static str {
        self.signature
            .split_once('(')
            .map_or(self.signature, |parts| parts.0)
    }

    pub fn kind(&self) -> Kind {
        match self.class {
            Operator | Keyword => Kind::Keyword,
            Function | Action | Step => Kind::Function,
            Task => Kind::Task,
            Side => Kind::Choice,
            Event => Kind::Event,
            Reading | BodyReading => Kind::Field,
        }
    }

    /// Each parameter's name, and whether it takes text.
    pub fn parameters(&self) -> impl Iterator<Item = (&'static str, bool)> {
        let listed = self.signature[self.name().len()..].trim_matches(['(', ')']);
        listed
            .split_terminator(", ")
            .map(|name| (name.trim_matches('\''), name.starts_with('\'')))
    }

    /// The signature as people read it.
    pub fn title(&self) -> String {
        self.signature.replace('\'', "")
    }
}

/// Letters and digits of any script, the marks that some scripts join to them, and `_`.
pub(crate) fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || unicode_ident::is_xid_continue(c)
}
