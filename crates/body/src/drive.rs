//! Running one body's tasks and answering them.
//!
//! The tasks are read from the agent, never from the log, so a restore, a reload or a cleared log
//! needs no care.

use mobmind::{AgentId, Crowd, Ticket, Value};

use crate::Vec3;
use crate::body::Body;
use crate::error::{Notice, Trouble};
use crate::motion::Steer;
use crate::query::Query;
use crate::senses::Mind;
use crate::targets::Targets;
use crate::tasks::{Job, Status};
use crate::wiring::Wiring;

/// The most answers and batches of queries for one body in one step. What is left waits for the next.
pub(crate) const BUDGET: u32 = 32;

/// All that the bodies of one crowd act on.
pub(crate) struct Drive<'a> {
    pub wiring: &'a Wiring,
    pub crowd: &'a mut Crowd,
    pub targets: &'a Targets,
    pub queries: &'a mut Vec<Query>,
    pub notices: &'a mut Vec<Notice>,
}

/// What the tasks that go on want of this step.
#[derive(Default)]
struct Wishes {
    steer: Option<Steer>,
    facing: Option<Vec3>,
    is_replaced: bool,
}

impl Drive<'_> {
    /// Writes the readings, once the host has answered the rays of a look.
    pub fn finish_look(&mut self, agent: AgentId, body: &mut Body, seconds: f32) {
        if let Ok(view) = self.crowd.agent(agent) {
            body.perceive(self.wiring, Mind::Living(view), self.targets, seconds);
            body.store_readings(self.wiring, self.crowd, agent);
        }
    }

    pub fn begin(&mut self, agent: AgentId, body: &mut Body) {
        body.frame.budget = BUDGET;
        body.frame.is_unmapped = false;
        (body.frame.turning, body.frame.clip) = (None, None);
        if body.frame.is_paused {
            return body.advance(None, None, false);
        }
        self.review(agent, body);
        if body.end_due_animation()
            && let Some(done) = &self.wiring.animation_done
        {
            done.send(self.crowd, agent, Value::None, self.notices);
            self.review(agent, body);
        }
        self.run(agent, body);
    }

    pub fn review(&mut self, agent: AgentId, body: &mut Body) {
        body.update_agenda(self.wiring, self.crowd, agent);
    }

    /// Goes on until the body has its motion, or has to wait for the host.
    pub fn run(&mut self, agent: AgentId, body: &mut Body) {
        loop {
            if let Some(ticket) = body.frame.turning.take() {
                self.finish_look(agent, body, 0.0);
                self.answer(agent, "turn", Ticket::from_bits(ticket), Ok(None));
                self.review(agent, body);
            }
            let (asked, mut wishes) = (self.queries.len(), Wishes::default());
            let Some((name, ticket, status)) = self.poll(agent, body, &mut wishes) else {
                return body.advance(wishes.steer, wishes.facing, wishes.is_replaced);
            };
            body.frame.budget = body.frame.budget.saturating_sub(1);
            match status {
                Status::Turned => {
                    body.frame.turning = Some(ticket.to_bits());
                    if let Ok(view) = self.crowd.agent(agent) {
                        body.look(
                            self.wiring,
                            Mind::Living(view),
                            self.targets,
                            None,
                            self.queries,
                        );
                    }
                }
                Status::Done(result) => self.answer(agent, name, ticket, Ok(result)),
                Status::Failed(trouble) => self.answer(agent, name, ticket, Err(trouble)),
                _ => {}
            }
            if self.queries.len() > asked {
                return self.queries[asked..]
                    .iter_mut()
                    .for_each(|query| query.agent = Some(agent));
            }
            self.review(agent, body);
        }
    }

    /// Asks the tasks in turn, up to the first that has ended or needs the host.
    #[inline]
    fn poll(
        &mut self,
        agent: AgentId,
        body: &mut Body,
        wishes: &mut Wishes,
    ) -> Option<(&'static str, Ticket, Status)> {
        if body.frame.budget == 0 {
            return None;
        }
        let (tasks, mut ended) = (std::mem::take(&mut body.agenda.tasks), None);
        for task in &tasks {
            let Some(args) = self.wiring.args(task) else {
                continue;
            };
            if body.leaves_to_host(args) {
                wishes.is_replaced |= args.kind().is_move();
                continue;
            }
            let mut job = Job {
                body,
                targets: self.targets,
                queries: self.queries,
                args,
                trouble: None,
            };
            let status = job.status();
            if let Some(trouble) = job.trouble {
                let during = args.kind().name();
                self.notices.push(Notice {
                    agent,
                    during,
                    trouble,
                });
            }
            match status {
                Status::Steering(steer) => wishes.steer = Some(steer),
                Status::Facing(way) => wishes.facing = Some(way),
                Status::Waiting => {}
                status => {
                    ended = Some((args.kind().name(), task.ticket(), status));
                    break;
                }
            }
        }
        body.agenda.tasks = tasks;
        ended
    }

    fn answer(
        &mut self,
        agent: AgentId,
        during: &'static str,
        ticket: Ticket,
        outcome: Result<Option<Vec3>, Trouble>,
    ) {
        let answered = match outcome {
            Ok(None) => self.crowd.finish(agent, ticket),
            Ok(Some(point)) => self
                .crowd
                .finish_with(agent, ticket, Value::Point(point.into())),
            Err(_) => self.crowd.fail(agent, ticket),
        };
        let troubles = outcome
            .err()
            .into_iter()
            .chain(answered.err().map(|_| Trouble::CutOff));
        self.notices.extend(troubles.map(|trouble| Notice {
            agent,
            during,
            trouble,
        }));
    }
}
