//! States that pick their own children.

use super::options::best;
use super::rng::Roll;
use super::squad::Access;
use super::{Move, Run, Scope};
use crate::agent::{Agent, Mark, Progress, Slots};
use crate::chart::{Chooser, Order, ROOT, StateIndex, Target};

impl Agent<'_> {
    /// Whether an active chooser has a child to exit or to pick.
    #[inline]
    pub(super) fn must_choose(&self, state: StateIndex) -> bool {
        self.working_chooser(state).is_some()
            && self
                .active_child(state)
                .is_none_or(|child| self.outcome(child).is_some())
    }

    #[inline]
    fn working_chooser(&self, state: StateIndex) -> Option<Chooser> {
        self.chart()
            .state(state)
            .chooser
            .filter(|_| self.progress(state) != Some(Progress::Forfeited))
    }

    /// Its weight or score under its chooser.
    pub(crate) fn weight(&self, child: StateIndex) -> f32 {
        let weight = self.chart().state(child).weight.as_ref();
        weight.map_or(1.0, |weight| self.eval(&weight.root, Scope::default()))
    }

    /// Whether nothing but its claim could keep a chooser from picking it.
    fn is_candidate(&self, child: StateIndex) -> bool {
        self.mark(child) == Mark::Untried && self.shut(child).is_none() && self.weight(child) > 0.0
    }

    /// The child that a chooser would pick now, among these.
    fn next_child(
        &self,
        state: StateIndex,
        chooser: Chooser,
        among: &[StateIndex],
    ) -> Option<StateIndex> {
        let mut open = among
            .iter()
            .copied()
            .filter(|&child| self.is_candidate(child) && self.access(child) != Access::Refused);
        let weighed = open
            .clone()
            .map(|child| (Target::State(child), self.weight(child)));
        let picked = match chooser.order {
            Order::First | Order::Each => return open.next(),
            Order::Best => best(weighed),
            Order::Random => self.pick(
                weighed,
                chooser.max_run.zip(self.layout().state(state).streak),
                Roll::Child(state),
            ),
        };
        picked.map(|target| self.chart().target_state(target))
    }
}

impl Run<'_> {
    /// Parts 5 and 6 of a step.
    pub(super) fn run_choosers(&mut self) {
        // Children have later lanes than their parent.
        for lane in (0..self.layout.lanes).rev() {
            if let Some(state) = self.record.lane(0, lane) {
                self.exit_ended_child(state);
            }
        }
        self.exit_ended_child(ROOT);
        let mut has_acted = false;
        self.for_each_active(|run, state| has_acted |= run.fill_vacancy(state).is_some());
        if has_acted {
            self.settle();
        }
    }

    #[inline]
    fn exit_ended_child(&mut self, state: StateIndex) -> Option<()> {
        let agent = self.agent();
        let (chooser, child) = (agent.working_chooser(state)?, agent.active_child(state)?);
        let has_succeeded = agent.outcome(child)?;
        // A lasting lock gives way to the chooser now, but a timed one must run out.
        if self
            .record
            .states(0, self.layout.state(child).lanes.clone())
            .any(|inner| agent.lock_left(inner) > 0)
        {
            return None;
        }
        self.remember(&Move::exit(child));
        self.leave(&Move::exit(child));
        self.square_tokens();
        self.set_mark(
            child,
            if has_succeeded {
                Mark::Tried
            } else {
                Mark::Failed
            },
        );
        let is_decided = has_succeeded != (chooser.order == Order::Each);
        if is_decided
            || !self.record[self.layout.state(state).marks.clone()].contains(&(Mark::Untried as u8))
        {
            self.end(state, Progress::ending(has_succeeded));
        }
        self.settle();
        Some(())
    }

    /// None unless it has entered a child or ended.
    #[inline]
    fn fill_vacancy(&mut self, state: StateIndex) -> Option<()> {
        let (agent, own) = (self.agent(), self.chart.state(state));
        let chooser = agent
            .working_chooser(state)
            .filter(|_| agent.active_child(state).is_none())?;
        if agent.outcome(state).is_some() {
            // Under another chooser, it is that one's to exit.
            if state != ROOT && self.chart.state(own.parent).chooser.is_some() {
                return None;
            }
            self.begin_round(state);
        }
        let mut among = &own.children[..];
        while let Some(child) = self.agent().next_child(state, chooser, among) {
            if self.agent().access(child) == Access::Unanswered {
                self.ask_for_children(state, Some(child));
                return None;
            }
            if matches!(chooser.order, Order::First | Order::Each) {
                let passed;
                (passed, among) = among.split_at(among.partition_point(|&other| other < child));
                if chooser.order == Order::Each {
                    passed.iter().for_each(|&other| self.pass_over(other));
                }
            }
            if self.try_luck(child, chooser) {
                self.enter_child(state, child);
                return Some(());
            }
            self.set_mark(child, Mark::Tried);
        }
        self.ask_for_children(state, None);
        self.end(state, Progress::ending(chooser.order == Order::Each));
        Some(())
    }

    fn pass_over(&mut self, child: StateIndex) {
        if self.agent().mark(child) == Mark::Untried {
            self.set_mark(child, Mark::Tried);
        }
    }

    fn try_luck(&mut self, child: StateIndex, chooser: Chooser) -> bool {
        let (agent, chance) = (self.agent(), self.chart.state(child).chance.as_ref());
        let is_lucky = chance.is_none_or(|chance| {
            agent.is_lucky(Roll::Entry, agent.eval(&chance.root, Scope::default()))
        });
        if chance.is_some() || chooser.order == Order::Random {
            self.roll();
        }
        is_lucky
    }

    fn enter_child(&mut self, chooser: StateIndex, child: StateIndex) {
        if let Some(streak) = self.layout.state(chooser).streak {
            self.count_pick(streak, child);
        }
        self.enter_by_default(child);
    }

    /// A chooser that enters nothing goes on asking for the children that were refused.
    fn ask_for_children(&mut self, state: StateIndex, wanted: Option<StateIndex>) {
        for &child in &self.chart.state(state).children {
            if wanted == Some(child)
                || self.agent().access(child) == Access::Refused && self.agent().is_candidate(child)
            {
                self.ask(child);
            }
        }
    }

    fn set_mark(&mut self, child: StateIndex, mark: Mark) {
        if let Some(slot) = self.layout.state(child).mark {
            self.record[slot] = mark as u8;
        }
    }

    fn begin_round(&mut self, state: StateIndex) {
        self.set_progress(state, Progress::Running);
        self.record[self.layout.state(state).marks.clone()].fill(Mark::Untried as u8);
    }

    /// What entering a state means for its gate, for its chooser, and for itself as one.
    pub(super) fn note_entry(&mut self, state: StateIndex) {
        let own = self.chart.state(state);
        self.begin_round(state);
        if let Some(used) = self.layout.state(state).used {
            self.record[used] = 1;
        }
        if let Some(token) = own.gate.claim {
            self.hold(token);
        }
        if self.layout.state(state).mark.is_some() {
            if matches!(
                self.agent().progress(own.parent),
                Some(Progress::Succeeded | Progress::Failed)
            ) {
                self.begin_round(own.parent);
            }
            self.set_mark(state, Mark::Untried);
        }
    }
}
