//! The same calls on machines, and on crowds with each fast path on and off.

use std::collections::BTreeMap;

use mobmind::{AgentId, Brain, Crowd, Error, FastPath, StateId, VectorLevel};

use super::machines::PATHS as MACHINE_PATHS;
use super::{Alone, poll_tasks, reading, take_traces, unmarked};
use crate::random::{self, Dice, cases};

/// A crowd with some fast paths off, and how often each path has run in it.
struct Variant {
    off: Vec<FastPath>,
    crowd: Crowd,
    runs: [usize; FastPath::ALL.len()],
}

/// These leave even the order between agents as it is.
const ORDERLY: [FastPath; 5] = [
    FastPath::Route,
    FastPath::Options,
    FastPath::Watch,
    FastPath::FixedAlarms,
    FastPath::Retiming,
];

fn crowd_paths() -> Vec<FastPath> {
    FastPath::ALL
        .into_iter()
        .filter(|path| !MACHINE_PATHS.contains(path))
        .collect()
}

/// With all off, with none, and with each alone.
fn variants(brain: &Brain) -> Vec<Variant> {
    let each = crowd_paths().into_iter().map(|path| vec![path]);
    let variant = |off: Vec<FastPath>| Variant {
        crowd: FastPath::without(&off, || Crowd::new(brain)),
        runs: [0; FastPath::ALL.len()],
        off,
    };
    [crowd_paths(), Vec::new()]
        .into_iter()
        .chain(each)
        .map(variant)
        .collect()
}

/// Makes a call on every crowd, and gives the outcome that they agree on.
fn call_all<T: PartialEq + std::fmt::Debug>(
    variants: &mut [Variant],
    call: impl Fn(&mut Crowd) -> T,
) -> T {
    let outcomes = variants.iter_mut().map(|variant| {
        let before = FastPath::ALL.map(FastPath::runs);
        let outcome = FastPath::without(&variant.off, || call(&mut variant.crowd));
        for path in FastPath::ALL {
            variant.runs[path as usize] += path.runs() - before[path as usize];
        }
        outcome
    });
    let agreed = outcomes.reduce(|first, other| {
        assert_eq!(first, other);
        first
    });
    agreed.unwrap()
}

struct Trial {
    dice: Dice,
    brain: Brain,
    variants: Vec<Variant>,
    prototype: Alone,
    alone: BTreeMap<AgentId, Alone>,
    /// Those that were despawned since the last comparison.
    gone: BTreeMap<AgentId, Alone>,
    /// A crowd in which nobody is tuned or slowed has paths of its own.
    tunes: bool,
    cut_offs: usize,
    entries: usize,
}

impl Trial {
    fn spawn(&mut self) {
        let (seed, mut alone) = (self.dice.next(), self.prototype.clone());
        let spawned = call_all(&mut self.variants, |crowd| crowd.spawn_seeded(seed));
        let id = match (spawned, alone.start(seed)) {
            (Ok(id), Ok(())) => id,
            (Err(Error::CutOff { agent, .. } | Error::TooManySends { agent, .. }), Err(_)) => {
                self.cut_offs += 1;
                agent
            }
            outcomes => panic!("{outcomes:?}"),
        };
        self.alone.insert(id, alone);
    }

    /// One of the host's calls, made on both sides.
    fn meddle(&mut self, id: AgentId) {
        let (dice, crowds) = (&mut self.dice, &mut self.variants);
        let Alone {
            machine,
            trace,
            paused,
        } = self.alone.get_mut(&id).unwrap();
        let outcomes = match dice.below(60) {
            0..5 => {
                let (event, args) = dice.event(&self.brain);
                (
                    call_all(crowds, |crowd| crowd.send_with(id, event, &args)),
                    machine.send_with(trace, event, &args),
                )
            }
            5 => {
                let state = dice.state(&self.brain);
                (
                    call_all(crowds, |crowd| crowd.goto(id, state)),
                    machine.switch_to(trace, state),
                )
            }
            6 => {
                let state = dice.state(&self.brain);
                (
                    call_all(crowds, |crowd| crowd.reenter(id, state)),
                    machine.reenter(trace, state),
                )
            }
            7 => {
                *paused = !*paused;
                let call = if *paused {
                    Crowd::pause
                } else {
                    Crowd::unpause
                };
                (call_all(crowds, |crowd| call(crowd, id)), Ok(()))
            }
            8 => {
                let is_calm = call_all(crowds, |crowd| {
                    crowd.step_agent(id, 0.07).is_ok() & poll_tasks(crowd, id)
                });
                assert_eq!(is_calm, machine.step(trace, 0.07).is_ok());
                self.cut_offs += usize::from(!is_calm);
                return;
            }
            9..35 => {
                let (var, value) = dice.input_for(&self.brain);
                (
                    call_all(crowds, |crowd| crowd.set(id, &var, value)),
                    machine.set(&var, value),
                )
            }
            35 if dice.one_in(2) => (
                call_all(crowds, |crowd| crowd.restart(id)),
                machine.restart(trace),
            ),
            36 if self.tunes => {
                let scale = dice.time_scale();
                (
                    call_all(crowds, |crowd| crowd.set_time_scale(id, scale)),
                    machine.set_time_scale(scale),
                )
            }
            37 | 38 if self.tunes && self.brain.params().len() > 0 => match dice.param(&self.brain)
            {
                (param, _) if dice.one_in(4) => (
                    call_all(crowds, |crowd| crowd.untune(id, param)),
                    machine.untune(param),
                ),
                (param, value) => (
                    call_all(crowds, |crowd| crowd.tune(id, param, value)),
                    machine.tune(param, value),
                ),
            },
            _ => return,
        };
        assert_eq!(outcomes.0.is_ok(), outcomes.1.is_ok(), "{outcomes:?}");
        self.cut_offs += usize::from(outcomes.0.is_err());
    }

    fn set_param(&mut self) {
        let (param, value) = self.dice.param(&self.brain);
        call_all(&mut self.variants, |crowd| crowd.set_param(param, value)).unwrap();
        for alone in self.alone.values_mut().chain([&mut self.prototype]) {
            alone.machine.set_param(param, value).unwrap();
        }
    }

    fn step(&mut self) {
        let ids: Vec<AgentId> = self.alone.keys().copied().collect();
        ids.iter().for_each(|&id| self.meddle(id));
        if self.dice.one_in(4) {
            let id = self.dice.pick(&ids);
            let mut alone = self.alone.remove(&id).unwrap();
            if self.dice.one_in(2) {
                call_all(&mut self.variants, |crowd| crowd.despawn(id)).unwrap();
            } else {
                let outcome = call_all(&mut self.variants, |crowd| crowd.retire(id));
                assert_eq!(
                    outcome.is_ok(),
                    alone.machine.clone().retire(&mut alone.trace).is_ok()
                );
            }
            self.gone.insert(id, alone);
            self.spawn();
        }
        if self.brain.params().next().is_some() && self.dice.one_in(10) {
            self.set_param();
        }
        let seconds = self.dice.step();
        let running = self.alone.values_mut().filter(|alone| !alone.paused);
        let failures = running
            .filter_map(|alone| alone.machine.step(&mut alone.trace, seconds).err())
            .count();
        // Which agent the error names depends on the order of the passes.
        let is_ok = call_all(&mut self.variants, |crowd| {
            let is_calm = crowd.step(seconds).is_ok();
            let running = self.alone.iter().filter(|(_, alone)| !alone.paused);
            running.fold(is_calm, |is_calm, (&id, _)| is_calm & poll_tasks(crowd, id))
        });
        assert_eq!(is_ok, failures == 0);
        self.cut_offs += failures;
    }

    /// The crowd with all off is compared with the machines, and the others with it, marks included.
    fn difference(&mut self) -> Option<String> {
        let order =
            |variant: &Variant| Vec::from_iter(variant.crowd.log().map(|entry| entry.agent));
        let keeps_order = |variant: &&Variant| variant.off.iter().all(|off| ORDERLY.contains(off));
        let mut orderly = self.variants.iter().filter(keeps_order);
        let usual = order(orderly.next().unwrap());
        if let Some(odd) = orderly.find(|variant| order(variant) != usual) {
            return Some(format!(
                "with {:?} off, agents come in another order",
                odd.off
            ));
        }
        let (plain, others) = self.variants.split_first_mut().unwrap();
        let mut traces = take_traces(&mut plain.crowd);
        for Variant { off, crowd, .. } in others {
            let own = take_traces(crowd);
            if own != traces {
                return Some(format!(
                    "with {off:?} off: {own:?}\nwith all off: {traces:?}"
                ));
            }
        }
        for (id, alone) in self.alone.iter_mut().chain(&mut self.gone) {
            let together = unmarked(&traces.remove(id).unwrap_or_default());
            let apart = std::mem::take(&mut alone.trace);
            if together != apart {
                return Some(format!("{id} in a crowd: {together:?}\nalone: {apart:?}"));
            }
            self.entries += apart.len();
        }
        self.gone.clear();
        (!traces.is_empty()).then(|| format!("entries for no agent: {traces:?}"))
    }

    /// What a fast path writes wrongly may not show in the log until much later.
    fn hidden_difference(&self, variant: &Variant) -> Option<String> {
        let Variant { off, crowd, .. } = variant;
        for (&id, alone) in &self.alone {
            let (together, apart) = (
                reading(crowd.agent(id).unwrap()),
                reading(alone.machine.agent()),
            );
            if together != apart {
                return Some(format!(
                    "{id} with {off:?} off: {together:?}\nalone: {apart:?}"
                ));
            }
        }
        let misses = |state: StateId| {
            let members = self
                .alone
                .iter()
                .filter(|(_, alone)| alone.machine.agent().is_in(state));
            let mut listed: Vec<AgentId> = crowd.agents_in(state).unwrap().collect();
            listed.sort();
            !members.map(|(&id, _)| id).eq(listed)
        };
        let missed = self.brain.states().find(|state| misses(state.id()));
        missed.map(|state| format!("with {off:?} off, the agents in {}", state.path()))
    }

    fn play(seed: u64, brain: Brain) -> Self {
        let mut trial = Self {
            dice: Dice(!seed),
            variants: variants(&brain),
            prototype: Alone::new(&brain),
            alone: BTreeMap::new(),
            gone: BTreeMap::new(),
            tunes: !seed.is_multiple_of(3),
            cut_offs: 0,
            entries: 0,
            brain,
        };
        let levels: Vec<VectorLevel> = VectorLevel::available().collect();
        let level = levels[seed as usize % levels.len()];
        assert!(call_all(&mut trial.variants, |crowd| crowd.set_vector_level(level)));
        if seed.is_multiple_of(5) {
            // After a thousand hours, wake times are rounded to a quarter of a second.
            call_all(&mut trial.variants, |crowd| crowd.step(3.6e6)).unwrap();
        }
        let agents = if seed % 16 == 7 { 70 } else { 6 };
        // Chains that are cut off are slow, and one shows all that many would.
        while trial.alone.len() < agents && trial.cut_offs == 0 {
            trial.spawn();
        }
        for step in 0..40 {
            let turn = step % trial.variants.len();
            let difference = trial
                .difference()
                .or_else(|| trial.hidden_difference(&trial.variants[turn]));
            if let Some(difference) = difference {
                let text = trial.brain.sources().next().unwrap().1;
                panic!("seed {seed}, step {step}: {difference}\n{text}");
            }
            if trial.cut_offs > 0 {
                break;
            }
            trial.step();
        }
        call_all(&mut trial.variants, |crowd| crowd.checksum());
        trial
    }
}

/// Plays the cases, and checks that each of these paths ran when it was on, and none when off.
fn compare(count: u64, brain: fn(u64) -> Brain, expected: &[FastPath]) {
    let mut entries = 0;
    let mut totals: Vec<(Vec<FastPath>, [usize; FastPath::ALL.len()])> = Vec::new();
    for seed in cases(count) {
        let trial = Trial::play(seed, brain(seed));
        entries += trial.entries;
        totals.resize_with(trial.variants.len(), Default::default);
        for (variant, (off, runs)) in trial.variants.into_iter().zip(&mut totals) {
            *off = variant.off;
            runs.iter_mut()
                .zip(variant.runs)
                .for_each(|(all, more)| *all += more);
        }
    }
    assert!(entries > 5000, "the brains hardly moved: {entries}");
    for (off, runs) in totals {
        for path in crowd_paths() {
            let runs = runs[path as usize];
            let lacks_filters = path == FastPath::Options && off.contains(&FastPath::Filter);
            let is_right = if off.contains(&path) || lacks_filters {
                runs == 0
            } else {
                runs > 100 || !expected.contains(&path)
            };
            assert!(is_right, "with {off:?} off, {path:?} ran {runs} times");
        }
    }
}

#[test]
fn each_agent_has_the_trace_that_it_would_have_alone_with_each_fast_path_on_and_off() {
    // Few random chains loop. `loops` has those.
    let mut expected = crowd_paths();
    expected.retain(|&path| !matches!(path, FastPath::RepeatedRounds | FastPath::Options));
    compare(100, random::brain, &expected);
}

#[test]
fn so_has_each_agent_whose_choices_may_have_no_option() {
    compare(30, random::reflexes, &[FastPath::Options, FastPath::Route]);
}

#[test]
#[cfg(feature = "scxml")]
fn so_has_each_agent_of_an_scxml_chart() {
    // A transition without an event is instant in SCXML, and those get no plan.
    compare(
        30,
        random::chart,
        &[
            FastPath::Filter,
            FastPath::OnlyTransition,
            FastPath::FoldedSpawn,
        ],
    );
}
