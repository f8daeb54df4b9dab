//! A machine's hooks, shared by all its clones.

use super::control::Control;
use super::keys::{StateKey, find};
use super::tasks::TaskHooks;
use crate::brain::{Brain, QUIET};
use crate::error::Error;
use crate::hooks::HookKind;
use crate::ids::{CueId, StateId};

pub(super) type Closure<C, S> = Box<dyn Fn(&mut C, &mut Control<'_, S>) + Send + Sync>;
pub(super) type WithState<C, S, R> = Box<dyn Fn(&mut C, S, &mut Control<'_, S>) -> R + Send + Sync>;
pub(super) type OnTransition<C, S> =
    Box<dyn Fn(&mut C, Option<S>, S, &mut Control<'_, S>) + Send + Sync>;
pub(super) type OnAny<C, S> = Box<dyn Fn(&mut C, &HookKind, &mut Control<'_, S>) + Send + Sync>;

/// A state, and its position in [`Keys::named`].
pub(super) type Named = (StateId, usize);

/// A state as an object with data of its own. Any method may be left out.
///
/// `C` is the machine's context, and `S` is what it knows states by.
#[allow(unused_variables)]
pub trait State<C, S = &'static str>: Send + Sync + 'static {
    /// Called when the state is entered.
    fn enter(&mut self, context: &mut C, mind: &mut Control<'_, S>) {}

    /// Called on each step while the state is active.
    fn update(&mut self, context: &mut C, mind: &mut Control<'_, S>) {}

    /// Called when the state is left.
    fn exit(&mut self, context: &mut C, mind: &mut Control<'_, S>) {}
}

pub(super) trait Object<C, S>: State<C, S> {
    fn duplicate(&self) -> Box<dyn Object<C, S>>;
}

impl<C, S, T: State<C, S> + Clone> Object<C, S> for T {
    fn duplicate(&self) -> Box<dyn Object<C, S>> {
        Box::new(self.clone())
    }
}

#[derive(Clone, Copy)]
pub(super) enum Moment {
    Enter,
    Update,
    Exit,
}

pub(super) struct StateHooks<C, S> {
    /// By [`Moment`].
    pub closures: [Vec<Closure<C, S>>; 3],
    /// A position among the machine's own objects.
    pub object: Option<usize>,
}

impl<C, S> StateHooks<C, S> {
    #[inline]
    pub fn has_update(&self) -> bool {
        self.object.is_some() || !self.closures[Moment::Update as usize].is_empty()
    }
}

/// The states that the game has named, and their handles.
pub(super) struct Keys<S> {
    pub named: Vec<(S, StateId)>,
    /// For each state of the brain that the machine was built with, its handle and its position
    /// in `named`.
    pub by_index: Vec<(StateId, Option<usize>)>,
}

impl<S: StateKey> Keys<S> {
    pub fn state(&self, brain: &Brain, key: S) -> Result<StateId, Error> {
        let named = self.named.iter().find(|named| named.0 == key);
        named.map_or_else(|| find(brain, key), |named| Ok(named.1))
    }

    /// After a reload the index may be stale, but the handle still stands for the name.
    #[inline]
    pub fn position(&self, state: StateId) -> Option<usize> {
        match self.by_index.get(state.index()) {
            Some(&(known, position)) if known == state => position,
            _ => self.named.iter().position(|named| named.1 == state),
        }
    }

    /// The key of a state, or else of its nearest ancestor that has one.
    pub fn key(&self, brain: &Brain, state: StateId) -> Option<S> {
        let ancestors = brain
            .state_index(state)
            .into_iter()
            .flat_map(|index| brain.chart().lineage(index));
        let mut candidates =
            std::iter::once(state).chain(ancestors.map(|index| brain.state_id(index)));
        candidates
            .find_map(|state| self.position(state))
            .map(|position| self.named[position].0)
    }
}

pub(super) struct Table<C, S> {
    pub keys: Keys<S>,
    /// In the order of `keys.named`.
    pub states: Vec<StateHooks<C, S>>,
    pub cues: Vec<(CueId, Closure<C, S>)>,
    pub tasks: TaskHooks<C, S>,
    pub next_state: Option<WithState<C, S, S>>,
    pub on_transition: Option<OnTransition<C, S>>,
    pub tick: Option<WithState<C, S, ()>>,
    pub on_any: Option<OnAny<C, S>>,
    /// Whether any state has an update hook.
    pub has_updates: bool,
    /// The brain that it was built with, and by state, those whose whole step is their own update.
    pub inert: Option<(Brain, Vec<Option<Named>>)>,
}

impl<C, S> Table<C, S> {
    /// Whether a step calls no hook but the updates of states.
    #[inline]
    pub fn has_only_updates(&self) -> bool {
        self.next_state.is_none() && self.tick.is_none() && self.on_any.is_none()
    }

    /// Notes the states that a machine of closures spends its time in, once the keys are known.
    pub fn find_inert(&mut self, brain: &Brain) {
        if self.has_only_updates() && brain.layout().lanes == 1 {
            let states = self.keys.by_index.iter().zip(&brain.checks().starts);
            let inert = states.map(|(&(state, position), &start)| {
                Some((state, position.filter(|_| start == QUIET)?))
            });
            self.inert = Some((brain.clone(), inert.collect()));
        }
    }
}
