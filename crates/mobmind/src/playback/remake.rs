//! Making a recorded call again.

use crate::crowd::Crowd;
use crate::error::{Error, NameKind};
use crate::ids::{EventId, ParamId, VarId};
use crate::recording::Call;

pub(super) fn remake(call: Call, crowd: &mut Crowd) -> Result<(), Error> {
    let id = |crowd: &Crowd, row| crowd.store.view(row).id;
    let name = |crowd: &Crowd, kind, index| crowd.brain().names().handle(kind, index);
    let state = |crowd: &Crowd, index| crowd.brain().state_id(index as _);
    let vars = |crowd: &Crowd, values: Vec<_>| -> Vec<_> {
        let find = |(var, value)| (VarId(name(crowd, NameKind::Variable, var)), value);
        values.into_iter().map(find).collect()
    };
    match call {
        Call::Step(length) => crowd.step_ticks(length),
        Call::Spawn(seed, values) => crowd.spawn_with(seed, &vars(crowd, values)).map(drop),
        Call::Despawn(row) => crowd.despawn(id(crowd, row)),
        Call::Send(row, None, _) => crowd.store.call(row, |run| run.send(None)),
        Call::Send(row, Some(event), args) => {
            let event = EventId(name(crowd, NameKind::Event, event));
            crowd.send_with(id(crowd, row), event, &args)
        }
        Call::Goto(row, to) => crowd.goto(id(crowd, row), state(crowd, to)),
        Call::Reenter(row, to) => crowd.reenter(id(crowd, row), state(crowd, to)),
        Call::Reseed(row, seed) => crowd.reseed(id(crowd, row), seed),
        Call::Pause(row) => crowd.pause(id(crowd, row)),
        Call::Unpause(row) => crowd.unpause(id(crowd, row)),
        Call::StepAgent(row, length) => crowd.store.step_row(row, length),
        Call::SetParam(param, value) => {
            crowd.set_param(ParamId(name(crowd, NameKind::Param, param)), value)
        }
        Call::SetSeed(seed) => {
            crowd.set_seed(seed);
            Ok(())
        }
        Call::Restore(saved) => crowd.restore(&saved).map(drop),
        Call::SpawnSaved(saved) => crowd.spawn_saved(&saved).map(drop),
        Call::RestoreAgent(row, saved) => crowd.restore_agent(id(crowd, row), &saved).map(drop),
        Call::SpawnAs(newcomer) => crowd.spawn_newcomer(&newcomer).map(drop),
        Call::Restart(row, values) => crowd.restart_with(id(crowd, row), &vars(crowd, values)),
        Call::Retire(row) => crowd.retire(id(crowd, row)),
        Call::Tune(row, param, value) => crowd.tune_row(row, param, value),
        Call::TimeScale(row, scale) => crowd.set_time_scale(id(crowd, row), scale),
        Call::MapEntities(changes) => {
            crowd.replace_entities(&changes);
            Ok(())
        }
        Call::Answer(row, ticket, answer) => crowd.answer(row, ticket, answer),
        Call::SetSquad(row, squad) => crowd.store.set_squad(row, squad),
        Call::Claim(row, token, claim) => crowd.set_claim(row, token, claim),
        Call::Forfeit(row, token) => crowd.forfeit(row, token),
        Call::TakeMail(with_events) => {
            crowd.take_mail(with_events, drop);
            Ok(())
        }
        Call::Reload(brain) => {
            crowd.reload(&brain);
            Ok(())
        }
    }
}
