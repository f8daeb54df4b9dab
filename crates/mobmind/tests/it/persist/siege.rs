//! A host that does a bit of everything to a crowd of a random brain.

use std::fmt::Debug;

use mobmind::{Agent, AgentId, Crowd, Error, SpawnOptions, What};

use crate::random::{Dice, bits};

pub type Log = Vec<(AgentId, What, Vec<u32>)>;

pub fn log_of(crowd: &Crowd) -> Log {
    let entries = crowd.log();
    entries
        .map(|entry| (entry.agent, entry.what, bits(entry.args)))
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
            45..49 => customise(crowd, id, dice),
            _ => Ok(()),
        };
        is_calm &= outcome.is_ok();
    }
    crowd.step(dice.step()).is_ok() && is_calm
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
    match dice.below(8) {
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
    let timers = brain.timers().map(|timer| agent.timer(timer.id()));
    (
        agent.time_scale(),
        Vec::from_iter(times),
        bits(&Vec::from_iter(values)),
        Vec::from_iter(timers),
        Vec::from_iter(agent.suspended_states()),
    )
}
