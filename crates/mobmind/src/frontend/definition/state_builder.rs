//! The settings of a state and of a transition, for brains built in code.

use std::fmt::Display;

use super::builder::text;
use super::step_builder::StepBuilder;
use super::{Kind, Table};
use crate::value::{Datum, Value};

const YES: Kind = Kind::Value(Value::Flag(true));

/// The settings of one state. Each method is the setting of the same name in a brain file; those
/// that are lists there add one item with each call.
#[derive(Clone, Debug)]
#[must_use]
pub struct StateBuilder(pub(super) Table);

impl StateBuilder {
    /// The child entered by default, if not the first.
    pub fn initial(self, child: &str) -> Self {
        self.set("initial", text(child))
    }

    /// Makes all children active together.
    pub fn parallel(self) -> Self {
        self.set("parallel", YES)
    }

    /// Makes entering this state finish its parent: the setting `final`.
    pub fn final_state(self) -> Self {
        self.set("final", YES)
    }

    /// Adds an action that runs on entry.
    pub fn enter(self, action: &str) -> Self {
        self.append("enter", text(action))
    }

    /// Adds an action that runs on exit.
    pub fn exit(self, action: &str) -> Self {
        self.append("exit", text(action))
    }

    /// Adds actions that run once, this long after entry.
    pub fn at(
        self,
        time: impl Display,
        actions: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        self.append("at", table([("time", text(time)), ("do", list(actions))]))
    }

    /// Adds actions that repeat while the state is active.
    pub fn every(
        self,
        period: impl Display,
        actions: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        self.append(
            "every",
            table([("period", text(period)), ("do", list(actions))]),
        )
    }

    /// Like [`every`](Self::every), but each agent starts at a random point of the first period.
    pub fn every_staggered(
        self,
        period: impl Display,
        actions: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        let entry = [
            ("period", text(period)),
            ("do", list(actions)),
            ("stagger", YES),
        ];
        self.append("every", table(entry))
    }

    /// Adds a transition from this state.
    pub fn go(self, keys: impl FnOnce(TransitionBuilder) -> TransitionBuilder) -> Self {
        self.append("go", keys(TransitionBuilder(Table::default())).0.into())
    }

    /// Adds an interrupt from anywhere inside this state.
    pub fn any(self, keys: impl FnOnce(TransitionBuilder) -> TransitionBuilder) -> Self {
        self.append("any", keys(TransitionBuilder(Table::default())).0.into())
    }

    /// For this long after entry, only forced transitions may leave the state.
    pub fn lock(self, duration: impl Display) -> Self {
        self.set("lock", text(duration))
    }

    /// While the state is active, only its own transitions and forced ones leave it: `lock = true`.
    pub fn locked(self) -> Self {
        self.set("lock", YES)
    }

    /// Adds a step: an action, a task, or `wait`, `until` or `require`.
    pub fn step(self, step: &str) -> Self {
        self.append("steps", text(step))
    }

    /// Adds a step that is a table.
    pub fn step_with(self, keys: impl FnOnce(StepBuilder) -> StepBuilder) -> Self {
        self.append("steps", StepBuilder::table(keys))
    }

    /// Begins the steps again when they end: the setting `loop`.
    pub fn looping(self) -> Self {
        self.set("loop", YES)
    }

    /// Makes it pick its own children: `"first"`, `"random"`, `"best"` or `"each"`.
    pub fn choose(self, order: &str) -> Self {
        self.set("choose", text(order))
    }

    /// How often in a row a random chooser may pick the same child.
    pub fn max_run(self, times: u32) -> Self {
        self.set("max_run", Kind::Value(Value::Number(times as f32)))
    }

    /// Shuts its gate while this is false.
    pub fn when(self, condition: &str) -> Self {
        self.set("when", text(condition))
    }

    /// Shuts its gate for this long after each exit.
    pub fn cooldown(self, duration: impl Display) -> Self {
        self.set("cooldown", text(duration))
    }

    /// Shuts its gate once it has been entered.
    pub fn once(self) -> Self {
        self.set("once", YES)
    }

    /// Makes it hold one of its squad's tokens.
    pub fn claim(self, token: &str) -> Self {
        self.set("claim", text(token))
    }

    /// Its weight under a random chooser: a number or an expression.
    pub fn weight(self, weight: impl Display) -> Self {
        self.set("weight", text(weight))
    }

    /// Its score under a chooser of the best: a number or an expression.
    pub fn score(self, score: impl Display) -> Self {
        self.set("score", text(score))
    }

    /// How likely it is, from 0 to 1, to be entered when its chooser picks it.
    pub fn chance(self, chance: impl Display) -> Self {
        self.set("chance", text(chance))
    }

    /// Adds a tag that the host can ask for.
    pub fn tag(self, tag: &str) -> Self {
        self.append("tags", text(tag))
    }

    /// Adds a number, a flag or a text that the host can ask for.
    pub fn data(self, key: &str, datum: impl Into<Datum>) -> Self {
        self.append("data", table([(key, datum.into().into())]))
    }

    /// Has agents note when they last left this state.
    pub fn track_exit(self) -> Self {
        self.set("track_exit", YES)
    }

    /// Adds a name or a path that this state had in an earlier version of the brain.
    pub fn was(self, former_name: &str) -> Self {
        self.append("was", text(former_name))
    }

    /// Tells the design checks that the host enters this state.
    pub fn host_entered(self) -> Self {
        self.set("host_entered", YES)
    }

    /// Silences a design warning in and below this state.
    pub fn allow(self, code: &str) -> Self {
        self.append("allow", text(code))
    }

    /// Fills this state from a file, which [`build_with`](crate::BrainBuilder::build_with) supplies.
    pub fn include(self, file_name: &str) -> Self {
        self.set("include", text(file_name))
    }

    /// Overrides a param of the included file, with a value or the name of one of this brain's.
    pub fn param(self, name: &str, value: impl Into<Datum>) -> Self {
        self.append("params", table([(name, value.into().into())]))
    }

    /// Makes a variable of the included file stand for one of this brain's: the setting `vars`.
    pub fn var(self, name: &str, own: &str) -> Self {
        self.append("vars", table([(name, text(own))]))
    }

    fn set(mut self, key: &str, value: Kind) -> Self {
        self.0.set(key, value);
        self
    }

    fn append(mut self, key: &str, item: Kind) -> Self {
        self.0.append(key, item);
        self
    }
}

/// The keys of one transition. Each method is the key of the same name in a brain file; those that
/// are lists there add one item with each call.
#[derive(Clone, Debug)]
#[must_use]
pub struct TransitionBuilder(Table);

impl TransitionBuilder {
    /// The target.
    pub fn to(self, state: &str) -> Self {
        self.set("to", text(state))
    }

    /// Adds a target to choose from at random, with a number or an expression as its weight.
    pub fn pick(self, state: &str, weight: impl Display) -> Self {
        self.append(
            "pick",
            table([("to", text(state)), ("weight", text(weight))]),
        )
    }

    /// Adds a target that is chosen when its score, a number or an expression, is the highest.
    pub fn best(self, state: &str, score: impl Display) -> Self {
        self.append("best", table([("to", text(state)), ("score", text(score))]))
    }

    /// Like [`pick`](Self::pick), for a target that is left out while the condition is false.
    pub fn pick_when(self, state: &str, weight: impl Display, condition: &str) -> Self {
        self.append(
            "pick",
            table([
                ("to", text(state)),
                ("weight", text(weight)),
                ("when", text(condition)),
            ]),
        )
    }

    /// Like [`best`](Self::best), for a target that is left out while the condition is false.
    pub fn best_when(self, state: &str, score: impl Display, condition: &str) -> Self {
        self.append(
            "best",
            table([
                ("to", text(state)),
                ("score", text(score)),
                ("when", text(condition)),
            ]),
        )
    }

    /// How often in a row `pick` may choose the same target.
    pub fn max_run(self, times: u32) -> Self {
        self.set("max_run", Kind::Value(Value::Number(times as f32)))
    }

    /// How likely it is, from 0 to 1, to be enabled when all else holds: a number or an expression.
    pub fn chance(self, chance: impl Display) -> Self {
        self.set("chance", text(chance))
    }

    /// Adds an event that triggers it. Without one, it is polled.
    pub fn on(self, event: &str) -> Self {
        self.append("on", text(event))
    }

    /// Its condition.
    pub fn when(self, condition: &str) -> Self {
        self.set("when", text(condition))
    }

    /// The least time in the owning state.
    pub fn after(self, duration: impl Display) -> Self {
        self.set("after", text(duration))
    }

    /// How long the condition must have held.
    pub fn held(self, duration: impl Display) -> Self {
        self.set("held", text(duration))
    }

    /// Triggers it when the owning state finishes.
    pub fn done(self) -> Self {
        self.set("done", YES)
    }

    /// Triggers it when the owning state fails.
    pub fn failed(self) -> Self {
        self.set("failed", YES)
    }

    /// Adds an action that runs between the exits and the entries: the key `do`.
    pub fn action(self, action: &str) -> Self {
        self.append("do", text(action))
    }

    /// Also tries it whenever the agent settles.
    pub fn instant(self) -> Self {
        self.set("instant", YES)
    }

    /// Exits and enters again what would otherwise stay active.
    pub fn reenter(self) -> Self {
        self.set("reenter", YES)
    }

    /// Enters the child that the target was last left in.
    pub fn resume_shallow(self) -> Self {
        self.set("resume", text("shallow"))
    }

    /// Enters all the descendants that the target was last left in.
    pub fn resume_deep(self) -> Self {
        self.set("resume", text("deep"))
    }

    /// Does not wait for locks.
    pub fn force(self) -> Self {
        self.set("force", YES)
    }

    /// Suspends the states that it leaves, to be returned to.
    pub fn suspend(self) -> Self {
        self.set("suspend", YES)
    }

    /// Returns to the suspended states: the key `return`.
    pub fn go_back(self) -> Self {
        self.set("return", YES)
    }

    fn set(mut self, key: &str, value: Kind) -> Self {
        self.0.set(key, value);
        self
    }

    fn append(mut self, key: &str, item: Kind) -> Self {
        self.0.append(key, item);
        self
    }
}

fn table<'a>(entries: impl IntoIterator<Item = (&'a str, Kind)>) -> Kind {
    let mut table = Table::default();
    for (key, value) in entries {
        table.set(key, value);
    }
    table.into()
}

fn list(items: impl IntoIterator<Item = impl AsRef<str>>) -> Kind {
    Kind::List(
        items
            .into_iter()
            .map(|item| text(item.as_ref()).into())
            .collect(),
    )
}
