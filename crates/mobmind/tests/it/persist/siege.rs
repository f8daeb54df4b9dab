//! A host that does a bit of everything to a crowd of a random brain.

use std::fmt::Debug;

use mobmind::{Agent, AgentId, Crowd, Error, SpawnOptions, Squads, Ticket, Value, What};

use crate::random::{Dice, bits};

pub type Log = Vec<(AgentId, What, Vec<u32>)>;

/// An entry's ticket and arguments.
pub fn payload(ticket: Option<Ticket>, args: &[Value]) -> Vec<u32> {
    ticket
        .map(Ticket::to_bits)
        .into_iter()
        .chain(bits(args))
        .collect()
}

pub fn log_of(crowd: &Crowd) -> Log {
    let entries = crowd.log();
    entries
        .map(|entry| (entry.agent, entry.what, payload(entry.ticket, entry.args)))
        .collect()
}

/// Plays one turn, which depends only on the seed and the crowd. Says whether no chain was cut off.
pub fn turn(crowd: &mut Crowd, seed: u64) -> bool {
    let dice = &mut Dice(seed);
    let brain = &crowd.brain().clone();
    let mut is_calm = crowd.len() >= 6 || spawn(crowd, dice).is_ok();
    for id in Vec::from_iter(crowd.agents()) {
        let outcome = match dice.below(70) {
            0..7 => {
                let (event, args) = dice.event(brain);
                crowd.send_with(id, event, &args)
            }
            7 => crowd.goto(id, dice.state(brain)),
            8 => crowd.reenter(id, dice.state(brain)),
            9 => crowd.pause(id),
            10..13 => crowd.unpause(id),
            13 => crowd.step_agent(id, 0.07),
            14 => crowd.despawn(id),
            15 => crowd.retire(id),
            16 => {
                let (param, value) = dice.param(brain);
                crowd.set_param(param, value)
            }
            17..45 => {
                let (var, value) = dice.input_for(brain);
                crowd.set(id, &var, value)
            }
            49..64 => answer(crowd, id, dice),
            45..49 => customise(crowd, id, dice),
            _ => Ok(()),
        };
        is_calm &= outcome.is_ok();
    }
    crowd.step(dice.step()).is_ok() & exchange(crowd).is_ok() && is_calm
}

/// New squads each time, so that all that shapes the future is in the crowd.
pub fn exchange(crowd: &mut Crowd) -> Result<(), Error> {
    match crowd.brain().uses_squad() {
        true => Squads::new().update(0.05, &mut [crowd]),
        false => Ok(()),
    }
}

/// Answers one of an agent's tasks, if it has any.
pub fn answer(crowd: &mut Crowd, agent: AgentId, dice: &mut Dice) -> Result<(), Error> {
    let Some(task) = crowd.agent(agent)?.tasks().nth(dice.below(3) / 2) else {
        return Ok(());
    };
    match dice.below(4) {
        0 => crowd.fail(agent, task.ticket()),
        1 | 2 if crowd.brain().task_name(task.task()) == "aim" => {
            crowd.finish_with(agent, task.ticket(), 4)
        }
        _ => crowd.finish(agent, task.ticket()),
    }
}

pub fn spawn(crowd: &mut Crowd, dice: &mut Dice) -> Result<AgentId, Error> {
    if !dice.one_in(6) {
        return crowd.spawn();
    }
    let brain = crowd.brain();
    let ((var, value), (param, tuning)) = (dice.input_for(brain), dice.param(brain));
    let options = SpawnOptions::new()
        .set(brain.var_id(&var)?, value)
        .tune(brain.param(param)?, tuning);
    crowd.spawn_as(&options.time_scale(dice.time_scale()))
}

/// Tunes, slows or restarts an agent, or renames entities.
pub fn customise(crowd: &mut Crowd, agent: AgentId, dice: &mut Dice) -> Result<(), Error> {
    let (param, value) = dice.param(crowd.brain());
    match dice.below(if crowd.brain().uses_squad() { 16 } else { 8 }) {
        8.. => crowd.set_squad(
            agent,
            dice.pick(&[None, Some("red"), Some("red"), Some("blue")]),
        ),
        0..3 => crowd.tune(agent, param, value),
        3 => crowd.untune(agent, param),
        4 | 5 => crowd.set_time_scale(agent, dice.time_scale()),
        6 => crowd.restart(agent),
        _ => {
            crowd.map_entities(|id| id.checked_add(7));
            Ok(())
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Vars {
    All,
    Replicated,
}

/// All that the read API says about a crowd, with these of its variables.
pub fn reading(crowd: &Crowd, vars: Vars) -> impl PartialEq + Debug + use<> {
    let brain = crowd.brain();
    let agents = crowd.agents().map(|id| crowd.agent(id).unwrap());
    let agents = agents.map(|agent| (agent.id(), agent.is_paused(), agent_reading(agent, vars)));
    let members = brain
        .states()
        .map(|state| Vec::from_iter(crowd.agents_in(state.id()).unwrap()));
    let params = brain.params().map(|param| crowd.param(param.id()).unwrap());
    let size = (crowd.time(), crowd.len(), crowd.rows());
    (
        size,
        Vec::from_iter(params),
        Vec::from_iter(members),
        Vec::from_iter(agents),
    )
}

pub fn agent_reading(agent: Agent<'_>, vars: Vars) -> impl PartialEq + Debug + use<> {
    let brain = agent.brain();
    let states = brain.states().map(|state| state.id());
    let times = states.map(|state| {
        (
            agent.time_in(state),
            agent.delay(state),
            agent.time_since(state),
        )
    });
    let vars = brain
        .vars()
        .filter(|var| vars == Vars::All || var.is_replicated());
    let params = brain.params().map(|param| agent.param(param.id()).unwrap());
    let values = vars.map(|var| agent.get(var.id()).unwrap()).chain(params);
    let tasks = agent
        .tasks()
        .map(|task| (task.task(), task.ticket(), task.age(), bits(task.args())));
    let timers = brain.timers().map(|timer| agent.timer(timer.id()));
    (
        agent.time_scale(),
        Vec::from_iter(times),
        bits(&Vec::from_iter(values)),
        Vec::from_iter(timers),
        Vec::from_iter(tasks),
        Vec::from_iter(agent.current_steps()),
        Vec::from_iter(agent.suspended_states()),
    )
}
