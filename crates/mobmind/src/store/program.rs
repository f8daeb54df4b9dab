//! A brain's polled transitions, arranged to be tried on many agents at once.

// A new variant must not pass as one that is known to be safe.
#![deny(clippy::wildcard_enum_match_arm)]

use std::ops::Range;

use super::filter::Filter;
use super::fixed::{FixedAlarm, fixed_alarms};
use super::index::Column;
use super::plan::Plan;
use super::planner::Planner;
use super::route::Routes;
use crate::brain::{Brain, Offset, TimedSlots, Wait, any_option};
use crate::chart::expr::{Expr, Formula};
use crate::chart::{Destination, Length, StateIndex, StepKind, Transition};
use crate::fast_paths::FastPath;
use crate::log::{Code, Codebook, Packed};

pub(crate) struct Program {
    /// How many columns an index has.
    pub columns: usize,
    /// The agents that a step concerns: neither paused nor finished.
    pub awake: Column,
    /// The agents that ask for a token, or have one. Only in a brain with tokens.
    pub claiming: Option<Column>,
    /// The deadline of each timer that a polled condition asks about, and who has it running.
    pub timers: Vec<(Offset, Column)>,
    /// For each state, what happens to its agents with time.
    alarms: Vec<Vec<Alarm>>,
    pub(super) fixed_alarms: Vec<Option<Vec<FixedAlarm>>>,
    /// For each state, the columns that only agents in it can be in.
    columns_by_state: Vec<Vec<Column>>,
    /// In the order of their columns.
    pub guards: Vec<Guard>,
    /// For each column, and then for the end, where its guards begin.
    first_guards: Vec<usize>,
    /// A bit for each column that has a guard.
    pub guarded: Vec<u64>,
    /// The lanes of the states that have alarms.
    pub alarm_lanes: Vec<usize>,
    /// For each param, the states whose alarms or steps wait for that long.
    pub waiting_for: Vec<Vec<StateIndex>>,
    pub routes: Routes,
    /// The brain's codes, and one more for each plan and for `spawn`.
    pub codebook: Codebook,
    /// The codes that entering the default states logs, and the one code for them all.
    spawn: Option<(Vec<Code>, Code)>,
}

/// A column that changes only at a deadline, or when the rules run.
pub(crate) enum Alarm {
    /// The agents whose `after` is over, for a transition that waits for nothing else.
    After { wait: Wait, open: Column },
    /// The agents whose `after` and `held` are over, and that `done` holds for. `holding` has
    /// those for which a held condition was true on the last step.
    Gate {
        transition: usize,
        open: Column,
        holding: Option<Column>,
    },
    /// The agents for which an `at` or `every` entry is due in the step under way.
    Timed { slots: TimedSlots, due: Column },
    /// The agents that wait in this `until`.
    Until { step: usize, waiting: Column },
}

/// Finds the agents that have something to do because of one transition or timed entry.
pub(crate) struct Guard {
    /// The agents to try: those in the owning state or, if it has an alarm, those past that.
    pub among: Column,
    pub filter: Option<Filter>,
    /// Keeps those for which its `pick` or `best` has an option. The others still count as having
    /// passed when it comes to the order of the log.
    pub options: Option<Filter>,
    pub purpose: Purpose,
    pub shortcut: Shortcut,
}

/// What becomes of an agent that passes this guard and no other.
pub(crate) enum Shortcut {
    /// The rules run its whole step.
    None,
    /// The rules take this transition if it is enabled, without looking for others.
    Only(usize),
    Plan(Box<Plan>),
    /// The change in its held condition is noted.
    Watch,
}

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// A transition may be enabled for those that pass, unless they are in this state already.
    Enable {
        transition: usize,
        unless: Option<Column>,
    },
    /// A held condition has changed for those whose result differs from the column `holding`.
    /// `alarm` is a position among its owner's.
    Watch {
        transition: usize,
        holding: Column,
        alarm: usize,
    },
    /// One of a state's timed entries is due.
    Timed(StateIndex, usize),
    /// The condition of an `until` has come true.
    Until,
}

impl Program {
    pub fn new(brain: &Brain) -> Self {
        let states = brain.chart().states.len();
        let mut program = Self {
            columns: states + 1,
            awake: states,
            claiming: None,
            timers: Vec::new(),
            alarms: (0..states).map(|_| Vec::new()).collect(),
            fixed_alarms: Vec::new(),
            columns_by_state: (0..states).map(|state| vec![state]).collect(),
            guards: Vec::new(),
            first_guards: Vec::new(),
            guarded: Vec::new(),
            alarm_lanes: Vec::new(),
            waiting_for: states_by_duration(brain),
            routes: Routes::default(),
            codebook: brain.codebook().clone(),
            spawn: None,
        };
        let mut timer_columns = vec![None; brain.chart().timers.len()];
        for (index, state) in brain.chart().states.iter().enumerate() {
            for transition in state.any.clone().chain(state.go.clone()) {
                if brain.chart().transitions[transition].on.is_empty() {
                    program.add_transition(brain, transition, &mut timer_columns);
                }
            }
            for (position, &slots) in brain.layout().states[index].timed.iter().enumerate() {
                let due = program.add_column();
                program.alarms[index].push(Alarm::Timed { slots, due });
                program.add_guard(due, None, Purpose::Timed(index as StateIndex, position));
            }
        }
        for (index, step) in brain.chart().steps.iter().enumerate() {
            if let StepKind::Until(condition) = &step.kind {
                let waiting = program.add_state_column(step.owner);
                program.alarms[usize::from(step.owner)].push(Alarm::Until {
                    step: index,
                    waiting,
                });
                let filter = program.filter(brain, &condition.root, step.owner, &mut timer_columns);
                program.add_guard(waiting, Some(filter), Purpose::Until);
            }
        }
        program.claiming = (!brain.chart().tokens.is_empty()).then(|| program.add_column());
        program.make_lookups(brain);
        if FastPath::FixedAlarms.is_on() {
            program.fixed_alarms = fixed_alarms(brain, &program);
        }
        let mut planner = Planner::new(brain, timer_columns);
        for guard in 0..program.guards.len() {
            let purpose = program.guards[guard].purpose;
            let plan = FastPath::Plan
                .is_on()
                .then(|| planner.plan(purpose, &mut program));
            program.guards[guard].shortcut = match (plan.flatten(), purpose) {
                (Some(plan), _) => Shortcut::Plan(Box::new(plan)),
                // An interrupt can be held off by an earlier one, whose guard passed nobody.
                (None, Purpose::Enable { transition, .. })
                    if !brain.chart().transitions[transition].interrupt
                        && FastPath::OnlyTransition.is_on() =>
                {
                    Shortcut::Only(transition)
                }
                (None, Purpose::Watch { .. }) if FastPath::Watch.is_on() => Shortcut::Watch,
                _ => Shortcut::None,
            };
        }
        if FastPath::Route.is_on() {
            program.routes = planner.routes(&mut program);
        }
        if FastPath::FoldedSpawn.is_on() {
            program.spawn = planner.spawn_run(&mut program.codebook);
        }
        program
    }

    fn make_lookups(&mut self, brain: &Brain) {
        self.guards.sort_by_key(|guard| guard.among);
        let first_guard = |column| self.guards.partition_point(|guard| guard.among < column);
        self.first_guards = (0..=self.columns).map(first_guard).collect();
        self.guarded = vec![0; self.columns.div_ceil(64)];
        for guard in &self.guards {
            self.guarded[guard.among / 64] |= 1 << (guard.among % 64);
        }
        let states = brain.layout().states.iter().zip(&self.alarms).skip(1);
        let alarmed = states.filter(|(_, alarms)| !alarms.is_empty());
        self.alarm_lanes = alarmed.map(|(slots, _)| slots.lanes.start).collect();
        self.alarm_lanes.sort_unstable();
        self.alarm_lanes.dedup();
    }

    fn add_column(&mut self) -> Column {
        self.columns += 1;
        self.columns - 1
    }

    fn add_state_column(&mut self, state: StateIndex) -> Column {
        let column = self.add_column();
        self.columns_by_state[usize::from(state)].push(column);
        column
    }

    fn add_guard(&mut self, among: Column, filter: Option<Filter>, purpose: Purpose) -> &mut Guard {
        self.guards.push_mut(Guard {
            among,
            filter,
            options: None,
            purpose,
            shortcut: Shortcut::None,
        })
    }

    fn filter(
        &mut self,
        brain: &Brain,
        condition: &Expr,
        owner: StateIndex,
        timer_columns: &mut [Option<Column>],
    ) -> Filter {
        let mut timer_column = |timer: usize| {
            *timer_columns[timer].get_or_insert_with(|| {
                let column = self.add_column();
                self.timers
                    .push((brain.layout().timers[timer].deadline, column));
                column
            })
        };
        match FastPath::Filter.is_on() {
            true => Filter::new(condition, owner, brain, &mut timer_column),
            false => Filter::single(condition, owner),
        }
    }

    fn add_transition(
        &mut self,
        brain: &Brain,
        index: usize,
        timer_columns: &mut [Option<Column>],
    ) {
        let (chart, layout) = (brain.chart(), brain.layout());
        let transition = &chart.transitions[index];
        // Every field is named, so that a new way of enabling a transition gets its guard.
        let &Transition {
            owner,
            ref when,
            ref held,
            done,
            ref destination,
            // Read below, through the layout and `yields_to_active`.
            after: _,
            failed: _,
            interrupt: _,
            reenter: _,
            // A guard may pass too many, since the rules have the last word, and plans refuse these.
            force: _,
            suspend: _,
            instant: _,
            chance: _,
            max_run: _,
            // These enable no polled transition.
            on: _,
            on_text: _,
            span: _,
            actions: _,
        } = transition;
        let mut filter = |program: &mut Self, when: &Formula| {
            program.filter(brain, &when.root, owner, timer_columns)
        };
        let mut among = Column::from(owner);
        let holding = held.is_some().then(|| self.add_state_column(owner));
        if let Some(holding) = holding {
            let filter = when.as_ref().map(|when| filter(self, when));
            let alarm = self.alarms[usize::from(owner)].len();
            self.add_guard(
                among,
                filter,
                Purpose::Watch {
                    transition: index,
                    holding,
                    alarm,
                },
            );
        }
        if holding.is_some() || done {
            among = self.add_state_column(owner);
            self.alarms[usize::from(owner)].push(Alarm::Gate {
                transition: index,
                open: among,
                holding,
            });
        } else if let Some(wait) = layout.transitions[index].after {
            among = self.add_state_column(owner);
            self.alarms[usize::from(owner)].push(Alarm::After { wait, open: among });
        }
        let unless = match destination {
            Destination::To(_) => (transition
                .targets()
                .map(|target| chart.target_state(target)))
            .find(|&target| transition.yields_to_active(chart, target)),
            Destination::Stay
            | Destination::Pick(_)
            | Destination::Best(_)
            | Destination::Return { .. } => None,
        };
        // A fixed target is always entered, so the condition of its gate must hold too.
        let gate = transition
            .targets()
            .next()
            .filter(|_| matches!(destination, Destination::To(_)));
        let gate =
            gate.and_then(|target| chart.state(chart.target_state(target)).gate.when.as_ref());
        let filter = when
            .iter()
            .chain(gate)
            .map(|when| filter(self, when))
            .reduce(|one, other| Filter::all(vec![one, other]));
        let options = any_option(transition)
            .filter(|_| FastPath::Options.is_on())
            .map(|condition| self.filter(brain, &condition, owner, timer_columns));
        let purpose = Purpose::Enable {
            transition: index,
            unless: unless.map(Column::from),
        };
        self.add_guard(among, filter, purpose).options = options.filter(Filter::is_quick);
    }

    /// The positions of the guards that try the agents of a column.
    #[inline]
    pub fn guards_among(&self, column: Column) -> Range<usize> {
        self.first_guards[column]..self.first_guards[column + 1]
    }

    #[inline]
    pub fn alarms(&self, state: StateIndex) -> &[Alarm] {
        &self.alarms[usize::from(state)]
    }

    /// The columns that only agents in this state can be in.
    #[inline]
    pub fn columns_of(&self, state: StateIndex) -> &[Column] {
        &self.columns_by_state[usize::from(state)]
    }

    /// Folds the usual start of a spawn, at `first`, into one packed entry, since a big crowd's log is
    /// at its longest when they all spawn.
    pub fn fold_spawn(&self, packed: &mut Vec<Packed>, first: usize) {
        let Some((codes, folded)) = &self.spawn else {
            return;
        };
        let logged = packed[first..]
            .iter()
            .map(|entry| entry.code())
            .take(codes.len());
        if logged.eq(codes.iter().copied()) {
            packed[first] = Packed::new(packed[first].agent(), *folded);
            packed.drain(first + 1..first + codes.len());
            FastPath::FoldedSpawn.count(1);
        }
    }
}

fn states_by_duration(brain: &Brain) -> Vec<Vec<StateIndex>> {
    let (chart, layout) = (brain.chart(), brain.layout());
    let timed = (0..=StateIndex::MAX)
        .zip(&layout.states)
        .flat_map(|(state, slots)| slots.timed.iter().map(move |timed| (state, timed.wait)));
    let delays =
        chart
            .transitions
            .iter()
            .zip(&layout.transitions)
            .flat_map(|(transition, slots)| {
                let waits = slots.after.into_iter().chain(slots.held.map(|held| held.0));
                waits.map(|wait| (transition.owner, wait))
            });
    let steps = chart.steps.iter().zip(&layout.steps);
    let steps = steps.filter_map(|(step, slots)| Some((step.owner, slots.wait?)));
    let mut by_param = vec![Vec::new(); chart.params.len()];
    for (state, wait) in timed.chain(delays).chain(steps) {
        for end in [wait.shortest, wait.longest] {
            if let Length::Param(param) = end
                && by_param[param].last() != Some(&state)
            {
                by_param[param].push(state);
            }
        }
    }
    by_param
}
