//! The standard tasks that an agent is running, kept from step to step while they stay the same.

use mobmind::{Agent, AgentId, Crowd, RunningTask};

use crate::body::Body;
use crate::course::Course;
use crate::tasks::{Args, Kind};
use crate::wiring::Wiring;

#[derive(Clone, Debug, Default)]
pub(crate) struct Agenda {
    /// Of the moves of several regions, only the newest has the body. It comes last, so that it goes
    /// by the facing that the other tasks leave.
    pub tasks: Vec<RunningTask>,
    pub course: Course,
    pub stamp: Option<u64>,
}

impl Body {
    pub(crate) fn update_agenda(&mut self, wiring: &Wiring, crowd: &mut Crowd, agent: AgentId) {
        let stamp = crowd.task_stamp(agent);
        if self.agenda.is_current(stamp) {
            return;
        }
        self.agenda.stamp = stamp;
        match crowd.agent(agent) {
            Ok(agent) => {
                self.read_agenda(wiring, agent);
                self.drop_cancelled(agent);
            }
            Err(_) => self.agenda = Agenda::default(),
        }
    }

    fn read_agenda(&mut self, wiring: &Wiring, agent: Agent<'_>) {
        let (agenda, mut newest_move) = (&mut self.agenda, None::<RunningTask>);
        agenda.tasks.clear();
        for task in agent.tasks() {
            match wiring.args(&task).map(Args::kind) {
                None => {}
                Some(kind) if kind.is_move() => {
                    newest_move = newest_move
                        .filter(|other| other.ticket() > task.ticket())
                        .or(Some(task));
                }
                Some(kind) => {
                    // It goes by its age, which the stamp leaves out.
                    agenda.stamp.take_if(|_| kind == Kind::PickPoint);
                    agenda.push(task);
                }
            }
        }
        newest_move.into_iter().for_each(|task| agenda.push(task));
        self.agenda.course = match &self.agenda.tasks[..] {
            [] => Course::Stand,
            [task] => wiring
                .args(task)
                .filter(|&args| !self.leaves_to_host(args))
                .map_or(Course::Other, Course::of),
            _ => Course::Other,
        };
    }

    #[inline]
    pub(crate) fn leaves_to_host(&self, args: Args<'_>) -> bool {
        args.signature.is_hosts || self.left_to_host & args.kind().bit() != 0
    }

    /// Forgets what belongs to tasks that are no longer running.
    fn drop_cancelled(&mut self, agent: Agent<'_>) {
        let memory = &mut self.memory;
        let is_over = |ticket: u32| agent.tasks().all(|task| task.ticket().to_bits() != ticket);
        // A body may have been given to an agent whose tickets are lower.
        let is_older = |task: mobmind::RunningTask| task.ticket().to_bits() <= memory.last_played;
        if memory.last_played != 0 && !agent.tasks().any(is_older) {
            memory.last_played = 0;
        }
        memory.pick.take_if(|pick| is_over(pick.ticket));
        memory
            .playing
            .take_if(|playing| playing.ticket.is_some_and(is_over));
    }
}

impl Agenda {
    /// `stamp` is its agent's, or `None` if that is gone.
    #[inline(always)]
    pub fn is_current(&self, stamp: Option<u64>) -> bool {
        stamp.is_some() && self.stamp == stamp
    }

    /// Most bodies never have two at once, and a task is large.
    fn push(&mut self, task: RunningTask) {
        self.tasks.reserve_exact(1);
        self.tasks.push(task);
    }
}
