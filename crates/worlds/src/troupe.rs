//! One crowd, wired by name to the world that it plays in.

use mobmind::{
    AgentId, Brain, Crowd, Error, EventId, Migration, SpawnOptions, Squads, Value, Var, VarType,
    What,
};

use crate::limbs::{Limbs, Terrain};
use crate::vocabulary::{Cue, Roles, Vocabulary};

/// Something in a crowd's log that a world may act on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Act {
    Enter(Roles),
    /// Its roles may have changed in some other way.
    Change,
    /// With its first argument, if that is a finite number.
    Cue(Cue, Option<f32>),
}

/// Names that the brain lacks are skipped, so that any brain runs in any world.
#[derive(Clone)]
pub(crate) struct Troupe {
    pub crowd: Crowd,
    pub fault: Option<Error>,
    /// Only if its brain has a sense or a standard task.
    pub limbs: Option<Limbs>,
    squads: Squads,
    vocabulary: &'static Vocabulary,
    wiring: Wiring,
    /// By row: the index of the agent's body in its world.
    bodies: Vec<usize>,
    /// How much of the log has been acted on.
    entries_read: usize,
    /// What a reload left for the next reading.
    carried_over: Vec<(usize, Act)>,
}

impl Troupe {
    pub fn new(brain: &Brain, vocabulary: &'static Vocabulary, seed: u64) -> Self {
        let mut crowd = Crowd::new(brain);
        crowd.set_seed(seed);
        Self {
            crowd,
            fault: None,
            limbs: None,
            squads: Squads::new(),
            vocabulary,
            wiring: Wiring::new(brain, vocabulary),
            bodies: Vec::new(),
            entries_read: 0,
            carried_over: Vec::new(),
        }
    }

    pub fn reload(&mut self, brain: &Brain) -> Migration {
        // The old log is read while its states still have their old roles.
        let mut acts = Vec::new();
        self.read_log(&mut acts);
        self.clear_log();
        // A state that an agent stays in may have gained or lost a tag.
        let bodies = self.crowd.agents().filter_map(|agent| self.body_of(agent));
        acts.extend(bodies.map(|body| (body, Act::Change)));
        self.carried_over = acts;
        self.wiring = Wiring::new(brain, self.vocabulary);
        self.fault = None;
        self.limbs.take_if(|_| !brain.uses_body());
        let migration = self.crowd.reload(brain);
        let agents: Vec<_> = self.crowd.agents().collect();
        for agent in agents {
            if self
                .crowd
                .agent(agent)
                .is_ok_and(|view| view.squad().is_none())
            {
                self.join(agent, "");
            }
        }
        migration
    }

    /// Puts an agent in a squad, if its brain has a use for one. All begin in the squad `""`.
    pub fn join(&mut self, agent: AgentId, squad: &str) {
        if self.crowd.brain().uses_squad() {
            let result = self.crowd.set_squad(agent, Some(squad));
            self.note(result);
        }
    }

    /// `None` only if the crowd is full.
    pub fn spawn(&mut self, body: usize) -> Option<AgentId> {
        let readings = self.limbs.as_ref().map_or(&[][..], Limbs::first_readings);
        let spawned = if self.crowd.brain().uses_squad() {
            let set = |options: SpawnOptions, &(var, value)| options.set(var, value);
            self.crowd
                .spawn_as(&readings.iter().fold(SpawnOptions::new().squad(""), set))
        } else {
            self.crowd.spawn_with(None, readings)
        };
        let agent = match spawned {
            Ok(agent) => agent,
            Err(fault @ (Error::CutOff { agent, .. } | Error::TooManySends { agent, .. })) => {
                self.fault = Some(fault);
                agent
            }
            Err(_) => return None,
        };
        self.place(agent, body);
        if let Some(limbs) = &mut self.limbs {
            limbs.deliver(&self.crowd, agent);
        }
        Some(agent)
    }

    pub fn despawn(&mut self, agent: AgentId) {
        let result = self.crowd.despawn(agent);
        self.note(result);
    }

    /// Records where an agent's body now is.
    pub fn place(&mut self, agent: AgentId, body: usize) {
        if self.bodies.len() <= agent.row() {
            self.bodies.resize(agent.row() + 1, usize::MAX);
        }
        self.bodies[agent.row()] = body;
    }

    pub fn body_of(&self, agent: AgentId) -> Option<usize> {
        let body = self.bodies.get(agent.row()).copied();
        body.filter(|&body| body != usize::MAX && self.crowd.contains(agent))
    }

    pub fn write_numbers(&mut self, name: &str, values: impl IntoIterator<Item = (AgentId, f32)>) {
        self.write(find(&self.wiring.numbers, name), values);
    }

    pub fn write_flags(&mut self, name: &str, values: impl IntoIterator<Item = (AgentId, bool)>) {
        self.write(find(&self.wiring.flags, name), values);
    }

    /// The payload is dropped if the brain's event does not take it.
    pub fn send(&mut self, agent: AgentId, name: &str, payload: &[Value]) {
        let Some(event) = find(&self.wiring.events, name) else {
            return;
        };
        let result = match self.crowd.send_with(agent, event, payload) {
            Err(Error::TooManyValues { .. } | Error::WrongType { .. }) => {
                self.crowd.send(agent, event)
            }
            result => result,
        };
        self.note(result);
    }

    pub fn step(&mut self, terrain: &impl Terrain) {
        let result = match &mut self.limbs {
            Some(limbs) => limbs.step(&mut self.crowd, terrain),
            None => self.crowd.step(crate::STEP),
        };
        self.note(result);
        if self.crowd.brain().uses_squad() {
            let result = self.squads.update(crate::STEP, &mut [&mut self.crowd]);
            self.note(result);
        }
    }

    /// What an agent's body does, if the brain moves by standard tasks and not by its states' names.
    pub fn motion(&self, agent: AgentId) -> Option<mobmind_body::Motion> {
        self.limbs
            .as_ref()
            .filter(|_| self.wiring.has_standard_tasks)?
            .motion(agent)
    }

    pub fn knows(&self, cue: Cue) -> bool {
        self.wiring.cues.contains(&Some(cue))
    }

    /// The roles of all the agent's active states.
    pub fn roles(&self, agent: AgentId) -> Roles {
        let Ok(view) = self.crowd.agent(agent) else {
            return Roles::default();
        };
        view.active_states().fold(Roles::default(), |roles, state| {
            roles.union(self.wiring.roles[state.index()])
        })
    }

    /// Appends what was logged since the last call, each with the index of its body.
    pub fn read_log(&mut self, acts: &mut Vec<(usize, Act)>) {
        acts.append(&mut self.carried_over);
        let roles = |index: usize| self.wiring.roles.get(index).copied().unwrap_or_default();
        let mut read = self.entries_read;
        for entry in self.crowd.log().skip(read) {
            read += 1;
            let act = match entry.what {
                What::Enter(state) => Act::Enter(roles(state.index())),
                What::Exit(_) | What::Suspend(_) => Act::Change,
                What::Cue(cue) => {
                    let number = entry.args.first().and_then(|value| value.as_number());
                    match Cue::named(self.crowd.brain().cue_name(cue)) {
                        Some(cue) => Act::Cue(cue, number.filter(|number| number.is_finite())),
                        None => continue,
                    }
                }
                _ => continue,
            };
            acts.extend(self.body_of(entry.agent).map(|body| (body, act)));
        }
        self.entries_read = read;
    }

    pub fn clear_log(&mut self) {
        self.crowd.clear_log();
        self.entries_read = 0;
    }

    fn write<T: VarType>(
        &mut self,
        var: Option<Var<T>>,
        values: impl IntoIterator<Item = (AgentId, T)>,
    ) {
        if let Some(column) = var.and_then(|var| self.crowd.column_mut(var).ok()) {
            for (agent, value) in values {
                column[agent.row()] = value;
            }
        }
    }

    fn note(&mut self, result: Result<(), Error>) {
        if let Err(fault) = result {
            self.fault = Some(fault);
        }
    }
}

/// A vocabulary, looked up in one brain.
#[derive(Clone)]
struct Wiring {
    /// By state index.
    roles: Vec<Roles>,
    has_standard_tasks: bool,
    cues: Vec<Option<Cue>>,
    numbers: Vec<(&'static str, Var<f32>)>,
    flags: Vec<(&'static str, Var<bool>)>,
    events: Vec<(&'static str, EventId)>,
}

impl Wiring {
    fn new(brain: &Brain, vocabulary: &Vocabulary) -> Self {
        let mut roles = vec![Roles::default(); brain.states().len() + 1];
        for state in brain.states() {
            roles[state.id().index()] = Roles::of(state);
        }
        Self {
            roles,
            has_standard_tasks: brain.tasks().any(|task| task.is_standard()),
            cues: brain.cues().map(|cue| Cue::named(cue.name())).collect(),
            numbers: look_up(vocabulary.numbers, |name| brain.var(name)),
            flags: look_up(vocabulary.flags, |name| brain.var(name)),
            events: look_up(vocabulary.events, |name| brain.event(name)),
        }
    }
}

fn look_up<T>(
    names: &[&'static str],
    handle: impl Fn(&str) -> Result<T, Error>,
) -> Vec<(&'static str, T)> {
    names
        .iter()
        .filter_map(|&name| Some((name, handle(name).ok()?)))
        .collect()
}

fn find<T: Copy>(handles: &[(&str, T)], name: &str) -> Option<T> {
    handles
        .iter()
        .find(|(known, _)| *known == name)
        .map(|&(_, handle)| handle)
}
