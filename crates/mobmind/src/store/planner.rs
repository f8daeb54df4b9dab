//! Making plans: the rules do the work once, for a blank agent, and what they did is noted.

// A new variant must not pass as one that is known to be safe.
#![deny(clippy::wildcard_enum_match_arm)]

use super::filter::{Reads, reads};
use super::index::Column;
use super::plan::{AgentWork, Alarms, Plan};
use super::plannable;
use super::program::{Alarm, Program, Purpose};
use super::route::{Route, Routes};
use crate::agent::{Blackboard, Slots};
use crate::brain::{Brain, TimerSlots};
use crate::chart::expr::Formula;
use crate::chart::{Action, Destination, Effect, Length, ROOT, StateIndex, Target};
use crate::ids::AgentId;
use crate::log::{Code, Codebook, Item, What};
use crate::rules::{Move, Run, Scope, Workspace};

/// Bounds on a plan and on the work of making one, so that huge brains load in linear time.
const MAX_ITEMS: usize = 64;
const MAX_RECORD: usize = 4096;
/// The most entries, actions and alarms that are gone through for all of a brain's plans.
const MAX_WORK: usize = 4_000_000;
/// The most routes that are tried for one transition, whose list is searched, and for a brain.
const MAX_ROUTES: usize = 64;
const MAX_ALL_ROUTES: usize = 2048;

pub(super) struct Planner<'a> {
    brain: &'a Brain,
    board: Blackboard,
    work: Workspace,
    /// For each timer, the column that says who has it running, if there is one.
    timer_columns: Vec<Option<Column>>,
    /// For each state: can an instant transition outside it be tried while it is active?
    instants_around: Vec<bool>,
    /// For each state: does it or a descendant own an instant transition?
    instants_within: Vec<bool>,
    /// For each state: does it own one itself?
    owns_instant: Vec<bool>,
    work_done: usize,
}

const TRIAL: AgentId = AgentId::new(0, 1);

impl<'a> Planner<'a> {
    pub fn new(brain: &'a Brain, timer_columns: Vec<Option<Column>>) -> Self {
        let states = &brain.chart().states;
        let owns_instant: Vec<bool> = (0..states.len())
            .map(|state| owns_instant(brain, state as StateIndex))
            .collect();
        let mut instants_within = owns_instant.clone();
        for (index, state) in states.iter().enumerate().rev() {
            instants_within[usize::from(state.parent)] |= instants_within[index];
        }
        let mut instants_around = vec![false; states.len()];
        for (index, state) in states.iter().enumerate() {
            let own = instants_around[index] || owns_instant[index];
            let within = |child: &&StateIndex| instants_within[usize::from(**child)];
            let busy_regions = state.children.iter().filter(within).count();
            for child in &state.children {
                let beside = state.parallel && busy_regions > usize::from(within(&child));
                instants_around[usize::from(*child)] = own || beside;
            }
        }
        let (board, work) = (Blackboard::new(brain, 1), Workspace::default());
        Self {
            brain,
            board,
            work,
            timer_columns,
            instants_around,
            instants_within,
            owns_instant,
            work_done: 0,
        }
    }

    /// The codes of a spawn before it settles, and a new code for them all.
    pub fn spawn_run(&mut self, codebook: &mut Codebook) -> Option<(Vec<Code>, Code)> {
        let mut record = self.brain.layout().blank.clone();
        self.work = Workspace::default();
        Run::new(&self.board, &mut record, TRIAL, 0, &mut self.work).enter_defaults(0);
        let codes = self
            .work
            .log
            .packed
            .iter()
            .map(|record| record.code())
            .collect();
        Some((codes, codebook.add(&self.logged()?)?))
    }

    fn logged(&self) -> Option<Vec<Item>> {
        let records = &self.work.log.packed;
        let items = records
            .iter()
            .flat_map(|record| self.brain.codebook().items(record.code()));
        (records.len() <= MAX_ITEMS).then(|| items.copied().collect())
    }

    fn can_plan(&self) -> bool {
        self.work_done <= MAX_WORK
            && self.brain.layout().blank.len() <= MAX_RECORD
            && plannable::brain(self.brain.chart())
    }

    pub fn plan(&mut self, purpose: Purpose, program: &mut Program) -> Option<Plan> {
        if !self.can_plan() {
            return None;
        }
        self.work = Workspace::default();
        let (chart, mut plan) = (self.brain.chart(), Plan::default());
        let items = match purpose {
            Purpose::Enable {
                transition: index, ..
            } => {
                let transition = &chart.transitions[index];
                plannable::transition(chart, transition)
                    .plan
                    .then_some(())?;
                let taken = self.rehearse(index, transition.owner, None);
                self.note_move(taken?, false, program, &mut plan)?
            }
            Purpose::Timed(state, position) => self.note_timed(state, position, &mut plan)?,
            Purpose::Watch { .. } | Purpose::Until => return None,
        };
        complete(plan, &items, program)
    }

    pub fn routes(&mut self, program: &mut Program) -> Routes {
        if !(self.can_plan() && plannable::has_plain_calls(self.brain)) {
            return Routes::default();
        }
        let (chart, mut tried) = (self.brain.chart(), 0);
        let routes = chart
            .transitions
            .iter()
            .enumerate()
            .map(|(index, transition)| {
                let (owner, targets) = (transition.owner, transition.targets().count());
                let below = owner..chart.state(owner).end;
                let count = (below.len() * targets).max(1);
                if !plannable::transition(chart, transition).routes
                    || count > MAX_ROUTES.min(MAX_ALL_ROUTES - tried)
                {
                    return Vec::new();
                }
                tried += count;
                let leaves = below.filter(|&state| chart.state(state).children.is_empty());
                let ways = leaves
                    .flat_map(|leaf| transition.targets().map(move |target| (leaf, Some(target))));
                let ways = ways.chain((targets == 0).then_some((owner, None)));
                ways.filter_map(|(leaf, target)| self.route(index, leaf, target, program))
                    .collect()
            });
        Routes(routes.collect())
    }

    fn route(
        &mut self,
        index: usize,
        leaf: StateIndex,
        target: Option<Target>,
        program: &mut Program,
    ) -> Option<Route> {
        (self.work_done <= MAX_WORK).then_some(())?;
        self.work = Workspace::default();
        let (taken, mut plan) = (self.rehearse(index, leaf, target)?, Plan::default());
        let items = self.note_move(taken, true, program, &mut plan)?;
        Some(Route {
            goal: taken.goal,
            leaves: taken.leaves,
            leaf: taken.leaves.map_or(ROOT, |_| leaf),
            plan: complete(plan, &items, program)?,
        })
    }

    fn note_timed(
        &mut self,
        state: StateIndex,
        position: usize,
        plan: &mut Plan,
    ) -> Option<Vec<Item>> {
        let timed = &self.brain.chart().state(state).timed[position];
        let actions = plannable::timed(timed).then_some(&timed.actions)?;
        plan.runs = Some((state, self.brain.layout().state(state).timed[position]));
        let only_emits = actions
            .iter()
            .all(|action| matches!(action.effect, Effect::Emit { .. }));
        let state = usize::from(state);
        if !only_emits && (self.instants_around[state] || self.instants_within[state]) {
            return None;
        }
        actions
            .iter()
            .try_for_each(|action| self.note_action(action, plan))?;
        let mut record = self.brain.layout().blank.clone();
        Run::new(&self.board, &mut record, TRIAL, 0, &mut self.work).run(actions, Scope::default());
        self.logged()
    }

    /// `is_chosen`: the rules will have found the move enabled, so no lock holds it off.
    fn note_move(
        &mut self,
        taken: Move,
        is_chosen: bool,
        program: &Program,
        plan: &mut Plan,
    ) -> Option<Vec<Item>> {
        let chart = self.brain.chart();
        let transition = &chart.transitions[taken.transition?];
        self.work_done += self.weigh_rehearsal(program);
        let items = self.logged()?;
        for item in &items {
            let actions = match item.what {
                What::Exit(state) => {
                    let state = state.index() as StateIndex;
                    self.note_exit(state, is_chosen, program, plan)?;
                    &chart.state(state).exit
                }
                What::Enter(state) => {
                    let state = state.index() as StateIndex;
                    self.note_entry(state, program, plan)?;
                    &chart.state(state).enter
                }
                What::Transition(_) => {
                    plan.agent_work
                        .extend(transition.rolls().then_some(AgentWork::Roll));
                    &transition.actions
                }
                What::Cue(_) => continue,
                What::Suspend(_)
                | What::Return(_)
                | What::Spawn
                | What::Despawn
                | What::Goto
                | What::CatchUp
                | What::Restart
                | What::TaskStart(_)
                | What::TaskCancel(_) => {
                    return None;
                }
            };
            actions
                .iter()
                .try_for_each(|action| self.note_action(action, plan))?;
        }
        Some(items)
    }

    /// A state's actions and alarms are gone through again for each transition that leads to it.
    fn weigh_rehearsal(&self, program: &Program) -> usize {
        let chart = self.brain.chart();
        let entries = self.work.log.entries(self.brain.codebook());
        let weights = entries.map(|entry| {
            let (What::Enter(state) | What::Exit(state)) = entry.what else {
                return 1;
            };
            let index = state.index() as StateIndex;
            let state = chart.state(index);
            1 + state.enter.len() + state.exit.len() + program.alarms(index).len()
        });
        weights.sum()
    }

    /// Has the rules take a transition, for an agent that is in one state and those around it. Without
    /// a target, they find it themselves.
    fn rehearse(&mut self, index: usize, from: StateIndex, target: Option<Target>) -> Option<Move> {
        let (chart, layout) = (self.brain.chart(), self.brain.layout());
        let transition = &chart.transitions[index];
        let owner = transition.owner;
        let stays = matches!(transition.destination, Destination::Stay);
        if stays && self.instants_within[usize::from(owner)] {
            return None;
        }
        let mut record = layout.blank.clone();
        for state in chart.lineage(from).filter(|&state| state != ROOT) {
            record.fill_lane(0, layout.state(state).lanes.start, state, 0);
        }
        let mut run = Run::new(&self.board, &mut record, TRIAL, 0, &mut self.work);
        let taken = match target {
            Some(target) => run.agent().move_towards(index, target),
            None => run.agent().route(index, Scope::default()).ok()?,
        };
        // Otherwise the settle that follows might have something to do, or it leaves another region.
        if self.instants_around[usize::from(taken.leaves.unwrap_or(owner))]
            || taken.leaves.is_some_and(|top| !chart.contains(top, from))
        {
            return None;
        }
        run.take(&[taken], None);
        Some(taken)
    }

    fn note_exit(
        &self,
        state: StateIndex,
        is_chosen: bool,
        program: &Program,
        plan: &mut Plan,
    ) -> Option<()> {
        let slots = self.brain.layout().state(state);
        let passage = plannable::state(self.brain.chart().state(state), slots);
        let is_plain = passage.exit && (is_chosen || !passage.has_lock);
        plan.columns.extend(
            program
                .columns_of(state)
                .iter()
                .map(|&column| (column, false)),
        );
        plan.lanes.push((slots.lanes.start, ROOT));
        is_plain.then_some(())
    }

    fn note_entry(&self, state: StateIndex, program: &Program, plan: &mut Plan) -> Option<()> {
        let (entered, layout) = (self.brain.chart().state(state), self.brain.layout());
        let slots = layout.state(state);
        let is_plain =
            plannable::state(entered, slots).entry && !self.owns_instant[usize::from(state)];
        plan.columns.push((state.into(), true));
        plan.lanes.retain(|&(lane, _)| lane != slots.lanes.start);
        plan.lanes.push((slots.lanes.start, state));
        plan.agent_work
            .extend(slots.draws.clone().step_by(4).map(AgentWork::Draw));
        plan.needs_refresh |= !slots.draws.is_empty();
        plan.restarts.extend(&slots.timed);
        for alarm in program.alarms(state) {
            match alarm {
                Alarm::After { wait, .. } => plan.alarms.add(wait.shortest),
                Alarm::Timed { slots, .. } => plan.alarms.add(slots.wait.shortest),
                // Its count starts again, so it needs no waking before its condition changes.
                &Alarm::Gate { transition, .. } if slots.answered.is_none() => {
                    let (_, since) = layout.transitions[transition].held?;
                    plan.moments.push((since, None));
                }
                Alarm::Gate { .. } | Alarm::Until { .. } => return None,
            }
        }
        is_plain.then_some(())
    }

    fn note_action(&self, action: &Action, plan: &mut Plan) -> Option<()> {
        let layout = self.brain.layout();
        // A plan changes the record in an order of its own, so its formulas must not look at it.
        let ignores_record = |formula: &Formula| reads(&formula.root, layout) < Reads::Record;
        let Action {
            effect,
            // `reads` counts it as reading the record.
            is_random: _,
            text: _,
            span: _,
        } = action;
        match effect {
            Effect::Emit { cue: _, args } if args.is_empty() => return Some(()),
            Effect::Emit { cue: _, args } if args.iter().all(ignores_record) => {}
            Effect::Assign { var: _, value } if ignores_record(value) => {}
            &Effect::Start(timer) | &Effect::Stop(timer) => {
                let TimerSlots {
                    wait,
                    deadline,
                    total,
                } = layout.timers[timer];
                if let (None, Length::Fixed(length)) = (total, wait.shortest) {
                    let starts = matches!(effect, Effect::Start(_));
                    let length = starts.then_some(length);
                    plan.moments.push((deadline, length));
                    if let Some(column) = self.timer_columns[timer] {
                        plan.columns
                            .push((column, length.is_some_and(|length| length > 0)));
                        if let Some(length) = length {
                            plan.alarms.add(Length::Fixed(length));
                        }
                    }
                    return Some(());
                }
                plan.needs_refresh = true;
            }
            Effect::Emit { .. }
            | Effect::Assign { .. }
            | Effect::Raise { .. }
            | Effect::Tell { .. }
            | Effect::Share { .. }
            | Effect::Send(_)
            | Effect::Cancel(_)
            | Effect::If(_) => return None,
        }
        plan.agent_work.push(AgentWork::Act(effect.clone()));
        Some(())
    }
}

/// Gives a plan the code for what it logs.
fn complete(mut plan: Plan, items: &[Item], program: &mut Program) -> Option<Plan> {
    if plan.needs_refresh {
        plan.alarms = Alarms::default();
    }
    if !items.is_empty() {
        plan.code = Some(program.codebook.add(items)?);
    }
    Some(plan)
}

/// A bare `done` transition does not count: no plan enters a final state, so none can enable it.
fn owns_instant(brain: &Brain, state: StateIndex) -> bool {
    let chart = brain.chart();
    let owned = chart
        .state(state)
        .any
        .clone()
        .chain(chart.state(state).go.clone());
    owned
        .map(|index| &chart.transitions[index])
        .any(|transition| {
            let is_fixed = matches!(
                transition.destination,
                Destination::Stay | Destination::To(_)
            );
            let is_bare = is_fixed
                && !brain.layout().has_gates
                && transition.when.is_none()
                && transition
                    .targets()
                    .all(|to| !transition.yields_to_active(chart, chart.target_state(to)));
            transition.instant && !(transition.done && is_bare)
        })
}
