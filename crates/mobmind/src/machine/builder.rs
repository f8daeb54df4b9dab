//! Putting a machine together.

use std::sync::Arc;

use super::keys::{StateKey, find, name_of};
use super::single::SingleAgent;
use super::table::{Closure, Keys, Moment, Object, State, StateHooks, Table};
use super::tasks::{Poll, TaskHooks, TaskStatus};
use super::{Control, Machine};
use crate::brain::Brain;
use crate::error::Error;
use crate::hooks::HookKind;

/// Builds a [`Machine`]. Without a brain, naming a state creates it, and the first is the initial
/// one; a dotted name nests. With a brain, names attach hooks to its states.
#[must_use]
pub struct MachineBuilder<C, S = &'static str> {
    brain: Option<Brain>,
    named: Vec<S>,
    initial: Option<S>,
    cues: Vec<(String, Closure<C, S>)>,
    objects: Vec<Box<dyn Object<C, S>>>,
    polls: Vec<(String, Poll<C, S>)>,
    cancels: Vec<(String, Closure<C, S>)>,
    table: Table<C, S>,
}

impl<C: 'static, S: StateKey> Machine<C, S> {
    /// Starts a machine whose states, and all its changes, come from the game's code.
    pub fn builder() -> MachineBuilder<C, S> {
        MachineBuilder {
            brain: None,
            named: Vec::new(),
            initial: None,
            cues: Vec::new(),
            objects: Vec::new(),
            polls: Vec::new(),
            cancels: Vec::new(),
            table: Table {
                keys: Keys {
                    named: Vec::new(),
                    by_index: Vec::new(),
                },
                states: Vec::new(),
                cues: Vec::new(),
                tasks: TaskHooks::default(),
                next_state: None,
                on_transition: None,
                tick: None,
                on_any: None,
                has_updates: false,
                inert: None,
            },
        }
    }

    /// Starts a machine that runs a brain, with the game's code attached to its states.
    pub fn with_brain(brain: &Brain) -> MachineBuilder<C, S> {
        MachineBuilder {
            brain: Some(brain.clone()),
            ..Self::builder()
        }
    }
}

impl<C: 'static, S: StateKey> MachineBuilder<C, S> {
    fn hooks_of(&mut self, state: S) -> &mut StateHooks<C, S> {
        let position = self
            .named
            .iter()
            .position(|&named| named == state)
            .unwrap_or_else(|| {
                self.named.push(state);
                self.table.states.push(StateHooks {
                    closures: Default::default(),
                    object: None,
                });
                self.named.len() - 1
            });
        &mut self.table.states[position]
    }

    fn attach(mut self, state: S, moment: Moment, hook: Closure<C, S>) -> Self {
        self.hooks_of(state).closures[moment as usize].push(hook);
        self
    }

    /// Names states, whether or not they get hooks.
    pub fn states(mut self, states: impl IntoIterator<Item = S>) -> Self {
        for state in states {
            self.hooks_of(state);
        }
        self
    }

    /// Starts in this state rather than the first. A brain has its own initial states, so there
    /// [`build`](Self::build) refuses any other.
    pub fn initial(mut self, state: S) -> Self {
        self.initial = Some(state);
        self
    }

    /// Calls `hook` when the state is entered.
    pub fn on_enter(
        self,
        state: S,
        hook: impl Fn(&mut C, &mut Control<'_, S>) + Send + Sync + 'static,
    ) -> Self {
        self.attach(state, Moment::Enter, Box::new(hook))
    }

    /// Calls `hook` on each step while the state is active, after the brain's transitions.
    pub fn on_update(
        self,
        state: S,
        hook: impl Fn(&mut C, &mut Control<'_, S>) + Send + Sync + 'static,
    ) -> Self {
        self.attach(state, Moment::Update, Box::new(hook))
    }

    /// Calls `hook` when the state is left.
    pub fn on_exit(
        self,
        state: S,
        hook: impl Fn(&mut C, &mut Control<'_, S>) + Send + Sync + 'static,
    ) -> Self {
        self.attach(state, Moment::Exit, Box::new(hook))
    }

    /// Gives a state an object with enter, update and exit methods, which run before its closures.
    /// Each clone of the machine has its own clone of the object.
    pub fn object(mut self, state: S, object: impl State<C, S> + Clone) -> Self {
        self.hooks_of(state).object = Some(self.objects.len());
        self.objects.push(Box::new(object));
        self
    }

    /// Calls `hook` when the brain emits this cue.
    pub fn on_cue(
        mut self,
        cue: &str,
        hook: impl Fn(&mut C, &mut Control<'_, S>) + Send + Sync + 'static,
    ) -> Self {
        self.cues.push((cue.to_owned(), Box::new(hook)));
        self
    }

    /// Implements a task. `poll` is called when it starts, and then at the end of each step until it
    /// succeeds or fails. A task without a closure fails, and is reported the first time.
    pub fn on_task(
        mut self,
        task: &str,
        poll: impl Fn(&mut C, &mut Control<'_, S>) -> TaskStatus + Send + Sync + 'static,
    ) -> Self {
        self.polls.push((task.to_owned(), Box::new(poll)));
        self
    }

    /// Calls `hook` when a task is cancelled.
    pub fn on_cancel(
        mut self,
        task: &str,
        hook: impl Fn(&mut C, &mut Control<'_, S>) + Send + Sync + 'static,
    ) -> Self {
        self.cancels.push((task.to_owned(), Box::new(hook)));
        self
    }

    /// On each step, before any update, asks which state to be in, given the current one.
    /// Returning the current one does nothing.
    pub fn next_state(
        mut self,
        hook: impl Fn(&mut C, S, &mut Control<'_, S>) -> S + Send + Sync + 'static,
    ) -> Self {
        self.table.next_state = Some(Box::new(hook));
        self
    }

    /// Calls `hook` with the last and the current state, between the exit and the entry. The start
    /// has no last state. A state of the brain that was never named here counts as its nearest
    /// ancestor that was.
    pub fn on_transition(
        mut self,
        hook: impl Fn(&mut C, Option<S>, S, &mut Control<'_, S>) + Send + Sync + 'static,
    ) -> Self {
        self.table.on_transition = Some(Box::new(hook));
        self
    }

    /// Calls `hook` with the current state, last of all in each step.
    pub fn tick(
        mut self,
        hook: impl Fn(&mut C, S, &mut Control<'_, S>) + Send + Sync + 'static,
    ) -> Self {
        self.table.tick = Some(Box::new(hook));
        self
    }

    /// Calls `hook` before every other, for all that happens, suspending and returning included.
    pub fn on_any(
        mut self,
        hook: impl Fn(&mut C, &HookKind, &mut Control<'_, S>) + Send + Sync + 'static,
    ) -> Self {
        self.table.on_any = Some(Box::new(hook));
        self
    }

    /// Makes the machine, which has not started yet. Clone it for more of its kind.
    ///
    /// # Errors
    /// [`Error::BadMachine`] if it has no states or a name that no state can have, and
    /// [`Error::UnknownName`] for a name that its brain lacks.
    pub fn build(self) -> Result<Machine<C, S>, Error> {
        let Self {
            brain,
            mut named,
            initial,
            cues,
            objects,
            polls,
            cancels,
            mut table,
        } = self;
        if let Some(initial) = initial.filter(|initial| !named.contains(initial)) {
            named.push(initial);
            table.states.push(StateHooks {
                closures: Default::default(),
                object: None,
            });
        }
        let brain = brain.map_or_else(|| brain_of(&named, initial), Ok)?;
        if let Some(initial) = initial {
            check_initial(&brain, initial)?;
        }
        table.has_updates = table.states.iter().any(StateHooks::has_update);
        let states = (0..).take(brain.chart().states.len());
        table.keys.by_index = states.map(|state| (brain.state_id(state), None)).collect();
        for (position, key) in named.into_iter().enumerate() {
            let state = find(&brain, key)?;
            if table.keys.by_index[state.index()]
                .1
                .replace(position)
                .is_some()
            {
                let path = brain.path(state);
                return Err(Error::BadMachine(format!(
                    "the state `{path}` is named in two ways"
                )));
            }
            table.keys.named.push((key, state));
        }
        table.find_inert(&brain);
        for (cue, hook) in cues {
            table.cues.push((brain.cue(&cue)?, hook));
        }
        for (task, poll) in polls {
            table.tasks.polls.push((brain.task(&task)?, poll));
        }
        for (task, hook) in cancels {
            table.tasks.cancels.push((brain.task(&task)?, hook));
        }
        Ok(Machine {
            single: SingleAgent::new(&brain),
            table: Arc::new(table),
            objects: objects.into(),
        })
    }
}

fn brain_of<S: StateKey>(named: &[S], initial: Option<S>) -> Result<Brain, Error> {
    if named.is_empty() {
        return Err(Error::BadMachine(
            "a machine needs at least one state".to_owned(),
        ));
    }
    // The first state to be named is the initial one, at every level.
    let names = initial
        .into_iter()
        .chain(named.iter().copied())
        .map(name_of);
    let builder = names.fold(Brain::builder("machine"), |brain, name| {
        brain.state(&name, |s| s)
    });
    builder
        .build()
        .map_err(|faults| Error::BadMachine(faults.to_string()))
}

fn check_initial(brain: &Brain, initial: impl StateKey) -> Result<(), Error> {
    let initial = brain.state_info(find(brain, initial)?)?;
    let mut state = initial;
    while let Some(parent) = state.parent() {
        if parent
            .initial()
            .is_some_and(|default| default.id() != state.id())
        {
            let (path, name) = (initial.path(), brain.name());
            return Err(Error::BadMachine(format!(
                "the brain `{name}` does not start in `{path}`"
            )));
        }
        state = parent;
    }
    Ok(())
}
