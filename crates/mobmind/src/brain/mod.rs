//! A compiled, immutable brain.

mod checks;
mod info;
mod keys;
mod layout;
mod load;
mod names;
mod options;
mod params;
mod sense_info;
mod slots;
mod step_info;
mod step_layout;
mod value_info;

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};

pub(crate) use checks::{Checks, Operand, QUIET, Question};
pub use info::{StateInfo, TimerInfo, TransitionInfo};
pub use keys::Key;
pub(crate) use keys::sealed::Find;
pub(crate) use layout::Layout;
pub(crate) use names::Names;
pub(crate) use options::any_option;
pub(crate) use params::{Param, Params};
pub use sense_info::{SenseFigures, SenseInfo};
pub(crate) use slots::{Offset, StateSlots, TimedSlots, TimerSlots, VarSlot, Wait};
pub use step_info::StepInfo;
pub use value_info::{SignalInfo, ValueInfo};

use crate::chart::{Chart, Signal, StateIndex};
use crate::log::What;
use crate::value::VarType;

use crate::error::{Error, NameKind};

use crate::ids::{CueId, EventId, ParamId, StateId, TimerId, TransitionId, Var, VarId};
use crate::log::Codebook;

/// An enemy's checked definition, shared by all agents that run it. Cloning is cheap.
#[derive(Clone)]
pub struct Brain(Arc<Compiled>);

struct Compiled {
    chart: Chart,
    layout: Layout,
    names: Names,
    params: Arc<Params>,
    codebook: Codebook,
    /// Made when a machine first needs them.
    checks: OnceLock<Checks>,
    /// For a higher layer to keep what it compiles from this brain. It never changes once set.
    cache: AssertUnwindSafe<OnceLock<Arc<dyn Any + Send + Sync>>>,
}

/// A brain whose agents would each take more memory than is allowed.
#[derive(Debug)]
pub(crate) struct TooLarge;

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limit = Layout::MAX_SIZE >> 20;
        write!(
            f,
            "each agent of this brain would need more than {limit} MiB"
        )
    }
}

impl Brain {
    pub(crate) fn from_chart(chart: Chart) -> Result<Self, TooLarge> {
        let layout = Layout::new(&chart)?;
        let names = Names::new(&chart);
        Ok(Self(Arc::new(Compiled {
            params: Arc::new(Params::new(&chart, &layout)),
            codebook: names.codebook(&chart),
            checks: OnceLock::new(),
            cache: AssertUnwindSafe(OnceLock::new()),
            chart,
            layout,
            names,
        })))
    }

    #[inline]
    pub(crate) fn chart(&self) -> &Chart {
        &self.0.chart
    }

    #[inline]
    pub(crate) fn layout(&self) -> &Layout {
        &self.0.layout
    }

    #[inline]
    pub(crate) fn names(&self) -> &Names {
        &self.0.names
    }

    pub(crate) fn default_params(&self) -> &Arc<Params> {
        &self.0.params
    }

    #[inline]
    pub(crate) fn codebook(&self) -> &Codebook {
        &self.0.codebook
    }

    #[inline]
    pub(crate) fn checks(&self) -> &Checks {
        (self.0.checks).get_or_init(|| Checks::new(self.chart(), self.layout()))
    }

    /// What `compile` makes of this brain, made once. There is one slot, so only one `T`.
    pub(crate) fn cached<T: Any + Send + Sync>(&self, compile: impl FnOnce(&Self) -> T) -> Arc<T> {
        let cached = self.0.cache.get_or_init(|| Arc::new(compile(self)));
        Arc::clone(cached)
            .downcast()
            .expect("only the store uses a brain's cache")
    }

    #[inline]
    pub(crate) fn state_id(&self, state: StateIndex) -> StateId {
        StateId(self.names().handle(NameKind::State, state.into()))
    }

    pub(crate) fn transition_id(&self, transition: usize) -> TransitionId {
        TransitionId(self.names().handle(NameKind::Transition, transition))
    }

    #[inline]
    pub(crate) fn state_index(&self, state: impl Key<StateId>) -> Result<StateIndex, Error> {
        state.find(self).map(|index| index as StateIndex)
    }

    /// What messages call this brain: `charger` for `charger.brain.toml`.
    pub fn name(&self) -> &str {
        &self.chart().name
    }

    /// Whether the two are clones of one loaded brain.
    #[inline]
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Looks up a state by its full dotted path, or by an ending of it that is unique.
    pub fn state(&self, state: impl Key<StateId>) -> Result<StateId, Error> {
        Ok(self.state_id(self.state_index(state)?))
    }

    /// Looks up an event that the brain takes or raises.
    pub fn event(&self, event: impl Key<EventId>) -> Result<EventId, Error> {
        Ok(EventId(
            self.names().handle(NameKind::Event, event.find(self)?),
        ))
    }

    /// Looks up a cue.
    pub fn cue(&self, cue: impl Key<CueId>) -> Result<CueId, Error> {
        Ok(CueId(self.names().handle(NameKind::Cue, cue.find(self)?)))
    }

    /// Looks up a timer.
    pub fn timer(&self, timer: impl Key<TimerId>) -> Result<TimerId, Error> {
        Ok(TimerId(
            self.names().handle(NameKind::Timer, timer.find(self)?),
        ))
    }

    /// Looks up a param.
    pub fn param(&self, param: impl Key<ParamId>) -> Result<ParamId, Error> {
        Ok(ParamId(
            self.names().handle(NameKind::Param, param.find(self)?),
        ))
    }

    /// Looks up a variable of any type.
    pub fn var_id(&self, var: impl Key<VarId>) -> Result<VarId, Error> {
        Ok(VarId(
            self.names().handle(NameKind::Variable, var.find(self)?),
        ))
    }

    /// Looks up a variable that must hold `T`, which is `f32` or `bool`.
    pub fn var<T: VarType>(&self, var: impl Key<VarId>) -> Result<Var<T>, Error> {
        let id = self.var_id(var)?;
        self.column_of::<T>(id.index())?;
        Ok(Var(id, PhantomData))
    }

    /// Which of the columns of `T` holds this variable.
    #[inline]
    pub(crate) fn column_of<T: VarType>(&self, var: usize) -> Result<usize, Error> {
        match (self.layout().vars[var], T::IS_FLAG) {
            (VarSlot::Number(column), false) | (VarSlot::Flag(column), true) => Ok(column),
            _ => Err(self.wrong_var_type(var)),
        }
    }

    #[cold]
    fn wrong_var_type(&self, var: usize) -> Error {
        let var = &self.chart().vars[var];
        Error::WrongType {
            name: var.name.clone(),
            expected: var.kind().name(),
        }
    }

    /// A state's full dotted path (in SCXML, its `id`). Empty for the root or a foreign state.
    pub fn path(&self, state: StateId) -> &str {
        self.state_index(state)
            .map_or("", |state| &self.chart().state(state).path)
    }

    /// What declares the arguments of an entry of this brain's log.
    pub(crate) fn payload_of(&self, what: What) -> Option<&Signal> {
        match what {
            What::Cue(cue) => Some(&self.chart().cues[cue.index()]),
            What::TaskStart(task) => Some(&self.chart().tasks[task.index()]),
            _ => None,
        }
    }

    /// A cue's name. Empty for a foreign cue.
    pub fn cue_name(&self, cue: CueId) -> &str {
        self.cue(cue)
            .map_or("", |cue| &self.chart().cues[cue.index()].name)
    }
}

impl fmt::Debug for Brain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Brain")
            .field("name", &self.name())
            .finish_non_exhaustive()
    }
}
