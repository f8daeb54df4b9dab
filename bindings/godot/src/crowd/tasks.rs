//! The tasks of a `MobCrowd`'s agents.

use godot::prelude::*;
use mobmind::{Ticket, What};

use super::{MobCrowd, id};
use crate::convert::{Optional, from_value_in, to_value_for};

fn ticket_of(bits: i64) -> Ticket {
    Ticket::from_bits(bits.try_into().unwrap_or(0))
}

#[godot_api(secondary)]
impl MobCrowd {
    /// The rows of the living agents that started a task. `get_tasks` has the tickets and arguments.
    #[func]
    fn rows_started(&mut self, task: StringName) -> PackedInt32Array {
        self.with(
            |it| Ok(it.rows_where(What::TaskStart(it.crowd.brain().task(&task.to_string())?))),
        )
    }

    /// The tasks that an agent waits for. Each has a `name`, a `ticket`, `args` and an `age` in seconds.
    #[func]
    fn get_tasks(&mut self, agent: i64) -> Array<VarDictionary> {
        let is_2d = self.is_2d;
        self.read(agent, |agent| {
            let tasks = agent.tasks().map(|task| {
                let args = task.args().iter().map(|&arg| from_value_in(arg, is_2d));
                vdict! {
                    "name" => agent.brain().task_name(task.task()),
                    "ticket" => task.ticket().to_bits(),
                    "args" => &args.collect::<VarArray>(),
                    "age" => task.age(),
                }
            });
            Ok(tasks.collect())
        })
    }

    /// Says that a task has succeeded, with a `result` if it declares one. A late answer does nothing.
    #[func]
    fn finish(
        &mut self,
        agent: i64,
        ticket: i64,
        #[opt(default = Optional::default())] result: Optional,
    ) {
        self.with_agent(agent, |crowd| {
            let (agent, ticket) = (id(agent), ticket_of(ticket));
            let running = crowd
                .agent(agent)
                .ok()
                .and_then(|it| it.tasks().find(|it| it.ticket() == ticket));
            let Some(running) = running else {
                return Ok(());
            };
            Ok(match crowd.brain().task_info(running.task())?.result() {
                Some(info) if !result.0.is_nil() => {
                    crowd.finish_with(agent, ticket, to_value_for(info, &result.0)?)
                }
                _ => crowd.finish(agent, ticket),
            }?)
        });
    }

    /// Says that a task has failed. A late answer does nothing.
    #[func]
    fn fail(&mut self, agent: i64, ticket: i64) {
        self.with_agent(agent, |crowd| match crowd.contains(id(agent)) {
            true => Ok(crowd.fail(id(agent), ticket_of(ticket))?),
            false => Ok(()),
        });
    }
}
