//! The bodies of one crowd, and the order of a step.

use mobmind::{AgentId, Brain, Crowd, ParamId, Value, VarId};

use crate::Vec3;
use crate::body::Body;
use crate::drive::Drive;
use crate::error::{BodyError, Notice, amount, vector};
use crate::fast_paths::FastPath;
use crate::glance::Lone;
use crate::query::{Query, Question};
use crate::senses::Mind;
use crate::targets::Targets;
use crate::wiring::Wiring;

pub(crate) type Row = Option<(AgentId, Body)>;

/// The bodies of one crowd's agents.
///
/// A step is [`sense`](Self::sense), the crowd's own step, and [`act`](Self::act). Each of the two
/// returns a batch of queries: answer them, and take the [`next_queries`](Self::next_queries),
/// until a batch is empty.
#[derive(Clone, Debug, Default)]
pub struct Bodies {
    /// By the agent's row.
    pub(crate) rows: Vec<Row>,
    wiring: Option<Wiring>,
    left_to_host: Vec<String>,
    /// The host has said that it has no paths.
    pub(crate) is_pathless: bool,
    is_acting: bool,
    /// The row of the one agent that this step is for, if it is not for all.
    pub(crate) alone: Option<usize>,
    /// The rows that this half of the step is for.
    pub(crate) due: Vec<usize>,
    queries: Vec<Query>,
    /// The batch before, while the next is being made.
    answered: Vec<Query>,
    notices: Vec<Notice>,
    /// Those of a body that has no agent yet.
    first_queries: Vec<Query>,
    /// The entities of removed bodies, which may still have seats on a ring.
    departed: Vec<u64>,
    /// Those whose readings are yet to be written together, each with its distance.
    glanced: Vec<(AgentId, f32)>,
    /// The entity that bodies have glanced at.
    lone: Option<u64>,
    /// Those that the short cut of this half of the step has left to the long way.
    left: Vec<AgentId>,
}

impl Bodies {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives an agent a body, in place of any that it has: a new one after a spawn or a restart, or
    /// a saved one after a restore. A new one takes its chance from the agent's seed.
    pub fn insert(
        &mut self,
        crowd: &Crowd,
        agent: AgentId,
        mut body: Body,
    ) -> Result<(), BodyError> {
        let view = crowd.agent(agent).map_err(|_| BodyError::NoAgent(agent))?;
        if body.memory.dice.is_none() {
            body.memory.dice = Some(view.chance_seed());
            // Multiples of the golden ratio are evenly spread, however many there are.
            body.memory.stagger = (agent.row() as f64 * 0.618_033_988_75).fract() as f32;
        }
        body.fit(self.wire(crowd.brain()));
        if self.rows.len() <= agent.row() {
            self.rows.resize_with(agent.row() + 1, || None);
            self.glanced.clear();
            self.glanced.reserve(self.rows.len());
            self.left.clear();
            self.left.reserve(self.rows.len());
            self.due.reserve(self.rows.len() - self.due.len());
        }
        let old = self.rows[agent.row()].replace((agent, body));
        self.departed.extend(old.map(|(_, old)| old.entity()));
        Ok(())
    }

    /// Takes an agent's body away. That of a despawned agent goes by itself, in the next step.
    pub fn remove(&mut self, agent: AgentId) -> Option<Body> {
        let (_, body) = self
            .rows
            .get_mut(agent.row())?
            .take_if(|(own, _)| *own == agent)?;
        self.departed.push(body.entity());
        Some(body)
    }

    /// An agent's body.
    pub fn get(&self, agent: AgentId) -> Option<&Body> {
        let (own, body) = self.rows.get(agent.row())?.as_ref()?;
        (*own == agent).then_some(body)
    }

    /// An agent's body, to tell it something.
    pub fn get_mut(&mut self, agent: AgentId) -> Option<&mut Body> {
        body_of(&mut self.rows, agent)
    }

    /// All bodies, in the order of their agents' rows.
    pub fn iter(&self) -> impl Iterator<Item = (AgentId, &Body)> {
        self.rows
            .iter()
            .flatten()
            .map(|(agent, body)| (*agent, body))
    }

    /// All bodies, to tell them something.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (AgentId, &mut Body)> {
        self.rows
            .iter_mut()
            .flatten()
            .map(|(agent, body)| (*agent, body))
    }

    /// Leaves a standard task to the game, which then answers it like one that the brain declares.
    pub fn leave_to_host(&mut self, task: &str) {
        self.left_to_host.push(task.into());
        self.wiring = None;
    }

    /// Lets every body within a distance of a point [`hear`](Body::hear) a noise there.
    pub fn noise(&mut self, at: [f32; 3], within: f32) -> Result<(), BodyError> {
        self.noise_among(at, within, |_| true)
    }

    /// The same for only those agents that listen.
    pub fn noise_among(
        &mut self,
        at: [f32; 3],
        within: f32,
        listens: impl Fn(AgentId) -> bool,
    ) -> Result<(), BodyError> {
        let is_near = earshot(at, within)?;
        self.iter_mut()
            .filter(|(agent, body)| is_near(body.memory.position) && listens(*agent))
            .try_for_each(|(_, body)| body.hear(at))
    }

    /// Begins a step of this length. Once its queries are answered, the agents have their targets,
    /// readings and events.
    pub fn sense(
        &mut self,
        crowd: &mut Crowd,
        targets: &mut Targets,
        seconds: impl Into<f64>,
    ) -> Result<&mut [Query], BodyError> {
        let seconds = step_length(seconds)?;
        Ok(self.sense_among(crowd, targets, seconds, None, 0..self.rows.len()))
    }

    /// The same for one agent, paused or not, that is stepped by [`Crowd::step_agent`]. The
    /// [`act`](Self::act) that follows is for it alone.
    pub fn sense_agent(
        &mut self,
        crowd: &mut Crowd,
        targets: &mut Targets,
        agent: AgentId,
        seconds: impl Into<f64>,
    ) -> Result<&mut [Query], BodyError> {
        self.get(agent).ok_or(BodyError::NoAgent(agent))?;
        let seconds = step_length(seconds)?;
        Ok(self.sense_among(crowd, targets, seconds, Some(agent.row()), None))
    }

    /// For one row `alone`, or else these.
    pub(crate) fn sense_among(
        &mut self,
        crowd: &mut Crowd,
        targets: &mut Targets,
        seconds: f32,
        alone: Option<usize>,
        rows: impl IntoIterator<Item = usize>,
    ) -> &mut [Query] {
        self.alone = alone;
        self.list_due(rows);
        self.wire(crowd.brain());
        self.is_acting = false;
        self.queries.clear();
        self.notices.clear();
        targets.refresh();
        self.departed
            .drain(..)
            .for_each(|entity| targets.rings.unseat(entity));
        let wiring = self.wiring.as_ref().expect("it has just been wired");
        let lone = Lone::find(wiring, targets);
        self.lone = lone.map(|lone| lone.entity);
        self.glanced.clear();
        self.left.clear();
        let held = lone.map_or(&[][..], |lone| crowd.held(lone.var));
        for &row in &self.due {
            let row = &mut self.rows[row];
            let Some((agent, body)) = row else { continue };
            let Some((is_paused, scale)) = crowd.pace(*agent) else {
                targets.rings.unseat(body.entity());
                *row = None;
                continue;
            };
            let is_paused = is_paused && alone.is_none();
            body.begin_step(seconds, is_paused, scale, &mut targets.rings);
            if is_paused {
                continue;
            }
            if let Some(lone) = &lone
                && FastPath::Glance.run(
                    #[inline(always)]
                    || body.glance(wiring, lone, &held[agent.row()]),
                )
                && wiring.reads_little
            {
                self.glanced.push((*agent, lone.distance(body)));
            } else {
                self.left.push(*agent);
            }
        }
        if let Some(lone) = lone {
            lone.store_readings(wiring, crowd, &self.glanced);
        }
        let mut must_go_on = wiring.noise.is_some();
        for &agent in &self.left {
            let Some((body, view)) = body_of(&mut self.rows, agent).zip(crowd.agent(agent).ok())
            else {
                continue;
            };
            if body.frame.has_looked {
                body.follow_others(wiring, view, targets);
                body.store_readings(wiring, crowd, agent);
            } else {
                must_go_on = true;
                body.look_round(wiring, view, targets, &mut self.queries);
            }
        }
        if must_go_on && self.queries.is_empty() {
            self.go_on(crowd, targets);
        }
        &mut self.queries
    }

    fn list_due(&mut self, rows: impl IntoIterator<Item = usize>) {
        self.due.clear();
        match self.alone {
            Some(row) => self.due.push(row),
            None => self.due.extend(rows),
        }
    }

    /// Runs the standard tasks, after the crowd's step. Once its queries are answered, each body
    /// has its [`motion`](Body::motion). Where crowds share targets, let all sense before any acts.
    pub fn act(&mut self, crowd: &mut Crowd, targets: &mut Targets) -> &mut [Query] {
        self.act_among(crowd, targets, 0..self.rows.len())
    }

    pub(crate) fn act_among(
        &mut self,
        crowd: &mut Crowd,
        targets: &mut Targets,
        rows: impl IntoIterator<Item = usize>,
    ) -> &mut [Query] {
        self.list_due(rows);
        self.wire(crowd.brain());
        self.is_acting = true;
        self.queries.clear();
        targets.refresh();
        targets.rings.refresh();
        let lone = self
            .lone
            .and_then(|entity| Some((entity, targets.get(entity)?)));
        self.left.clear();
        for &row in &self.due {
            let Some((agent, body)) = &mut self.rows[row] else {
                continue;
            };
            let stamp = crowd.task_stamp(*agent);
            if !FastPath::Course.run(
                #[inline(always)]
                || body.keep_course(stamp, lone.as_ref(), targets),
            ) {
                self.left.push(*agent);
            }
        }
        let mut drive = Drive {
            wiring: self.wiring.as_ref().expect("it has just been wired"),
            crowd,
            targets,
            queries: &mut self.queries,
            notices: &mut self.notices,
        };
        for &agent in &self.left {
            if let Some(body) = body_of(&mut self.rows, agent) {
                drive.begin(agent, body);
            }
        }
        &mut self.queries
    }

    /// Takes the answers to the last batch, and gives the next. In the end that is empty.
    pub fn next_queries(&mut self, crowd: &mut Crowd, targets: &mut Targets) -> &mut [Query] {
        if !self.queries.is_empty() {
            self.wire(crowd.brain());
            targets.refresh();
            self.go_on(crowd, targets);
        }
        &mut self.queries
    }

    /// The batch that was last given, for a host that cannot hold on to it while it answers.
    pub fn queries(&mut self) -> &mut [Query] {
        &mut self.queries
    }

    /// The same for the batch of a [`first_look`](Self::first_look).
    pub fn first_queries(&mut self) -> &mut [Query] {
        &mut self.first_queries
    }

    /// What bodies could not do in the last step, in order.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// Lets a body look round before its agent is spawned or restarted, so that the first actions
    /// have readings. Answer the queries, then call [`first_readings`](Self::first_readings).
    /// `tuning` is what the agent will be tuned with.
    pub fn first_look(
        &mut self,
        crowd: &Crowd,
        targets: &mut Targets,
        body: &mut Body,
        tuning: &[(ParamId, Value)],
    ) -> &mut [Query] {
        let mut queries = std::mem::take(&mut self.first_queries);
        queries.clear();
        targets.refresh();
        let wiring = self.wire(crowd.brain());
        body.fit(wiring);
        body.look(
            wiring,
            Mind::Unborn(crowd.brain(), &params(crowd, tuning)),
            targets,
            None,
            &mut queries,
        );
        self.first_queries = queries;
        &mut self.first_queries
    }

    /// The variables to spawn or restart with, after [`first_look`](Self::first_look).
    pub fn first_readings(
        &mut self,
        crowd: &Crowd,
        targets: &Targets,
        body: &mut Body,
        tuning: &[(ParamId, Value)],
    ) -> Vec<(VarId, Value)> {
        self.first_queries
            .drain(..)
            .for_each(|query| body.take_ray(&query, targets));
        let (wiring, mut values) = (self.wire(crowd.brain()), Vec::new());
        body.perceive(
            wiring,
            Mind::Unborn(crowd.brain(), &params(crowd, tuning)),
            targets,
            0.0,
        );
        body.write_readings(wiring, |var, value| values.push((var, value)));
        values
    }

    pub(crate) fn is_wired_for(&self, brain: &Brain) -> bool {
        (self.wiring.as_ref()).is_some_and(|wiring| wiring.brain.is_same(brain))
    }

    pub(crate) fn wired(&mut self, brain: &Brain) -> (&Wiring, &mut [Row]) {
        self.wire(brain);
        let wiring = self.wiring.as_ref().expect("it has just been wired");
        (wiring, &mut self.rows)
    }

    /// Follows the crowd to another version of its brain.
    fn wire(&mut self, brain: &Brain) -> &Wiring {
        self.wiring.take_if(|wiring| !wiring.brain.is_same(brain));
        self.wiring.get_or_insert_with(|| {
            let wiring = Wiring::new(brain, &self.left_to_host, self.is_pathless);
            self.rows
                .iter_mut()
                .flatten()
                .for_each(|(_, body)| body.fit(&wiring));
            wiring
        })
    }

    fn go_on(&mut self, crowd: &mut Crowd, targets: &Targets) {
        let Self {
            rows,
            wiring,
            queries,
            answered,
            notices,
            ..
        } = self;
        let wiring = wiring.as_ref().expect("it has just been wired");
        // Copied and not swapped, so that each keeps the room that it has found it needs.
        answered.clear();
        answered.append(queries);
        let mut drive = Drive {
            wiring,
            crowd,
            targets,
            queries,
            notices,
        };
        for own in answered.chunk_by(|one, other| one.agent == other.agent) {
            let Some((agent, body)) = own[0]
                .agent
                .and_then(|agent| Some((agent, body_of(rows, agent)?)))
            else {
                continue;
            };
            for query in own {
                match query.question {
                    Question::Sight(_) | Question::Wall | Question::Floor => {
                        body.take_ray(query, targets)
                    }
                    Question::Path(_) => body.take_path(query),
                    Question::Reach => body.take_point(query),
                    Question::Animation(_) => body.take_clip(query),
                }
            }
            if self.is_acting {
                drive.review(agent, body);
                drive.run(agent, body);
            }
        }
        if !self.is_acting {
            for &row in &self.due {
                let Some((agent, body)) =
                    rows[row].as_mut().filter(|(_, body)| !body.frame.is_paused)
                else {
                    continue;
                };
                if !body.frame.has_looked {
                    drive.finish_look(*agent, body, body.frame.seconds);
                }
                body.send_events(wiring, drive.crowd, *agent, drive.notices);
            }
        }
    }
}

pub(crate) fn step_length(seconds: impl Into<f64>) -> Result<f32, BodyError> {
    amount(seconds.into() as f32, "step")
}

/// Whether a noise carries to a position.
pub(crate) fn earshot(at: [f32; 3], within: f32) -> Result<impl Fn(Vec3) -> bool, BodyError> {
    let point = vector(at, "position")?;
    let within = amount(within.clamp(f32::MIN, crate::LIMIT), "distance")?;
    Ok(move |position: Vec3| position.distance(point) <= within)
}

fn body_of(rows: &mut [Row], agent: AgentId) -> Option<&mut Body> {
    let (own, body) = rows.get_mut(agent.row())?.as_mut()?;
    (*own == agent).then_some(body)
}

fn params<'a>(
    crowd: &'a Crowd,
    tuning: &'a [(ParamId, Value)],
) -> impl Fn(ParamId) -> Option<Value> + 'a {
    |param| {
        let tuned = tuning.iter().rev().find(|(own, _)| *own == param);
        tuned
            .map(|(_, value)| *value)
            .or_else(|| crowd.param(param).ok())
    }
}
