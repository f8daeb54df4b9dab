//! Every fast path gives each agent the trace that the rules would. The reference is a machine that
//! takes no short cut: it has no index and no plans, and runs the rules on every step.

mod crowds;
mod loops;
mod machines;
mod wide;

use std::collections::BTreeMap;
use std::fmt::Debug;

use mobmind::{
    Agent, AgentId, Brain, Crowd, Error, HookKind, Machine, MachineBuilder, RunningTask, StateId,
    TaskStatus, What,
};

use crate::persist::siege::{Vars, agent_reading, payload};
use crate::random::bits;

type Trace = Vec<(What, Vec<u32>)>;

/// The reference for one agent.
#[derive(Clone)]
struct Alone {
    machine: Machine<Trace, StateId>,
    trace: Trace,
    paused: bool,
}

impl Alone {
    fn new(brain: &Brain) -> Self {
        let record = |trace: &mut Trace, hook: &HookKind| match *hook {
            HookKind::Enter { state, .. } => trace.push((What::Enter(state), Vec::new())),
            HookKind::Exit(state) => trace.push((What::Exit(state), Vec::new())),
            HookKind::Suspend(state) => trace.push((What::Suspend(state), Vec::new())),
            HookKind::Return(state) => trace.push((What::Return(state), Vec::new())),
            HookKind::Cue(cue, args) => trace.push((What::Cue(cue), bits(&args))),
            HookKind::TaskStart(task, ticket, args) => {
                trace.push((What::TaskStart(task), payload(Some(ticket), &args)))
            }
            HookKind::TaskCancel(task, ticket) => {
                trace.push((What::TaskCancel(task), payload(Some(ticket), &[])))
            }
            _ => {}
        };
        let builder = Machine::with_brain(brain).on_any(move |trace, hook, _| record(trace, hook));
        Self {
            machine: with_tasks(builder, brain).build().unwrap(),
            trace: Vec::new(),
            paused: false,
        }
    }

    fn start(&mut self, seed: u64) -> Result<(), Error> {
        self.machine.reseed(seed);
        self.machine.start(&mut self.trace)
    }
}

/// How a task stands. None ends before some time has passed.
fn status(task: &RunningTask) -> TaskStatus {
    let number = task.ticket().to_bits();
    match number % 4 {
        _ if task.age() <= f64::from(number % 5) * 0.06 => TaskStatus::Running,
        0 => TaskStatus::Failed,
        _ => TaskStatus::Succeeded,
    }
}

fn with_tasks<C: 'static>(
    builder: MachineBuilder<C, StateId>,
    brain: &Brain,
) -> MachineBuilder<C, StateId> {
    brain.tasks().fold(builder, |builder, task| {
        builder.on_task(task.name(), |_, mind| status(mind.task().unwrap()))
    })
}

/// Answers an agent's tasks after a step, as a machine would. Says whether no chain was cut off.
fn poll_tasks(crowd: &mut Crowd, agent: AgentId) -> bool {
    let mut is_calm = true;
    loop {
        let ended = crowd
            .agent(agent)
            .unwrap()
            .tasks()
            .filter(|task| status(task) != TaskStatus::Running);
        let outcome = match ended.min_by_key(RunningTask::ticket) {
            None => return is_calm,
            Some(task) if status(&task) == TaskStatus::Failed => crowd.fail(agent, task.ticket()),
            Some(task) => crowd.finish(agent, task.ticket()),
        };
        is_calm &= outcome.is_ok();
    }
}

/// All that the log holds, by agent.
fn take_traces(crowd: &mut Crowd) -> BTreeMap<AgentId, Trace> {
    let mut traces: BTreeMap<AgentId, Trace> = BTreeMap::new();
    for entry in crowd.log() {
        traces
            .entry(entry.agent)
            .or_default()
            .push((entry.what, payload(entry.ticket, entry.args)));
    }
    crowd.clear_log();
    traces
}

/// Without the marks, which a machine's hooks are not told of.
fn unmarked(trace: &Trace) -> Trace {
    let is_mark = |what| {
        matches!(
            what,
            What::Spawn | What::Despawn | What::Restart | What::Transition(_) | What::Goto
        )
    };
    trace
        .iter()
        .filter(|entry| !is_mark(entry.0))
        .cloned()
        .collect()
}

/// All that the read API says about an agent, but for pausing, which a machine lacks.
fn reading(agent: Agent<'_>) -> impl PartialEq + Debug + use<> {
    agent_reading(agent, Vars::All)
}
