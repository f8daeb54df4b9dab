//! The skirmisher, whose tasks a stub host ends after a fixed number of steps: as a brain, by hand,
//! and as a behaviour tree.

use bonsai_bt::{
    Action, ActionArgs, BT, Behavior, Event, RUNNING, Select, Sequence, Status, UpdateArgs,
    WaitForever, While,
};
use mobmind::{AgentId, Brain, Crowd, Ticket, Var, What};
use mobmind_bench::charger::write_distances;
use mobmind_bench::{Contender, STEP};

use crate::chart::Chart;
use crate::race::Race;

const AGENTS: usize = 10_000;

const BRAIN: &str = r#"
[vars]
distance = inf

[tasks]
face = {}
swing = {}
get_behind = {}
back_away = {}

[state]
choose = "first"

[state.dazed]
once = true
steps = ["wait(0.5s)"]

[state.attack]
when = "distance < 100"
cooldown = "2s"
steps = ["face()", "wait(0.25s)", "swing()"]

[state.retreat]
when = "distance < 150"
steps = [{ run = "back_away()", for = "0.75s" }]

[state.flank]
steps = ["get_behind()"]
"#;

/// How many steps the host takes over each task, in the order of their declaration. It never
/// finishes backing away.
const TASK_STEPS: [u32; 3] = [8, 32, 64];
const COOLDOWN: u32 = 128;

/// What a skirmisher spends time on.
#[derive(Clone, Copy, PartialEq)]
enum Doing {
    Dazed,
    Face,
    WindUp,
    Swing,
    Retreat,
    Flank,
}

impl Doing {
    /// In steps. A chooser picks on the step after its child's last task is answered.
    fn length(self) -> u32 {
        match self {
            Self::Dazed => 32,
            Self::Face => TASK_STEPS[0],
            Self::WindUp => 16,
            Self::Swing => TASK_STEPS[1] + 1,
            Self::Retreat => 48,
            Self::Flank => TASK_STEPS[2] + 1,
        }
    }

    /// Counts the state that begins with it.
    fn count(self, entries: &mut [u64; 4]) {
        match self {
            Self::Dazed => entries[0] += 1,
            Self::Face => entries[1] += 1,
            Self::Retreat => entries[2] += 1,
            Self::Flank => entries[3] += 1,
            Self::WindUp | Self::Swing => {}
        }
    }
}

pub fn run(chart: &mut Chart) {
    let brain = Brain::from_toml(BRAIN).expect("it is valid");
    let times = Race::new("Skirmisher", AGENTS)
        .with("hand-written", ByHand::new)
        .with("bonsai-bt", WithBonsai::new)
        .with("mobmind", || InCrowd::new(&brain))
        .run();
    println!(
        "  mobmind: {:.2} times bonsai-bt's speed",
        times[1] / times[2]
    );
    chart.add("The step: 10,000 skirmishers", times[0], times[2]);
}

struct InCrowd {
    crowd: Crowd,
    distance: Var<f32>,
    step: u32,
    /// The tasks that end, for each of the coming steps.
    due: Vec<Vec<(AgentId, Ticket)>>,
    entries: [u64; 5],
}

impl InCrowd {
    const HORIZON: u32 = 128;

    fn new(brain: &Brain) -> Self {
        let mut crowd = Crowd::new(brain);
        (0..AGENTS).for_each(|_| _ = crowd.spawn().expect("the crowd has room"));
        let distance = brain.var("distance").expect("it has one");
        Self {
            crowd,
            distance,
            step: 0,
            due: vec![Vec::new(); Self::HORIZON as usize],
            entries: [0; 5],
        }
    }
}

impl Contender for InCrowd {
    fn prepare(&mut self, step: u32) {
        self.step = step;
        write_distances(
            self.crowd
                .column_mut(self.distance)
                .expect("it is this brain's"),
            step,
        );
    }

    fn step(&mut self) {
        self.crowd.step(STEP).expect("it has no endless chain");
        for (agent, ticket) in self.due[(self.step % Self::HORIZON) as usize].drain(..) {
            self.crowd.finish(agent, ticket).expect("it is alive");
        }
        self.crowd
            .log()
            .for_each(|entry| match (entry.what, entry.ticket) {
                (What::Enter(state), _) => self.entries[state.index()] += 1,
                (What::TaskStart(task), Some(ticket))
                    if let Some(steps) = TASK_STEPS.get(task.index()) =>
                {
                    self.due[((self.step + steps) % Self::HORIZON) as usize]
                        .push((entry.agent, ticket));
                }
                _ => {}
            });
        self.crowd.clear_log();
    }

    fn counts(&self) -> Vec<u64> {
        self.entries[1..].to_vec()
    }
}

#[derive(Clone, Copy)]
struct Skirmisher {
    doing: Option<Doing>,
    until: u32,
    ready_at: u32,
}

impl Skirmisher {
    const NEW: Self = Self {
        doing: None,
        until: 0,
        ready_at: 0,
    };
}

struct ByHand {
    skirmishers: Vec<Skirmisher>,
    distances: Vec<f32>,
    step: u32,
    entries: [u64; 4],
}

impl ByHand {
    fn new() -> Self {
        Self {
            skirmishers: vec![Skirmisher::NEW; AGENTS],
            distances: vec![0.0; AGENTS],
            step: 0,
            entries: [0; 4],
        }
    }
}

impl Contender for ByHand {
    fn prepare(&mut self, step: u32) {
        self.step = step;
        write_distances(&mut self.distances, step);
    }

    fn step(&mut self) {
        for (own, &distance) in self.skirmishers.iter_mut().zip(&self.distances) {
            if self.step < own.until {
                continue;
            }
            if own.doing == Some(Doing::Swing) {
                own.ready_at = self.step + COOLDOWN;
            }
            let next = match own.doing {
                None => Doing::Dazed,
                Some(Doing::Face) => Doing::WindUp,
                Some(Doing::WindUp) => Doing::Swing,
                _ if distance < 100.0 && self.step >= own.ready_at => Doing::Face,
                _ if distance < 150.0 => Doing::Retreat,
                _ => Doing::Flank,
            };
            (own.doing, own.until) = (Some(next), self.step + next.length());
            next.count(&mut self.entries);
        }
    }

    fn counts(&self) -> Vec<u64> {
        self.entries.to_vec()
    }
}

#[derive(Clone, Copy)]
enum Leaf {
    IsNew,
    CanAttack,
    IsNear,
    Do(Doing),
}

struct WithBonsai {
    trees: Vec<BT<Leaf, Skirmisher>>,
    distances: Vec<f32>,
    step: u32,
    entries: [u64; 4],
}

impl WithBonsai {
    fn new() -> Self {
        let branch = |condition, doings: &[Doing]| -> Behavior<Leaf> {
            let leaves = [condition]
                .into_iter()
                .chain(doings.iter().copied().map(Leaf::Do));
            Sequence(leaves.map(Action).collect())
        };
        let choice = Select(vec![
            branch(Leaf::IsNew, &[Doing::Dazed]),
            branch(Leaf::CanAttack, &[Doing::Face, Doing::WindUp, Doing::Swing]),
            branch(Leaf::IsNear, &[Doing::Retreat]),
            Action(Leaf::Do(Doing::Flank)),
        ]);
        let tree = BT::new(While(Box::new(WaitForever), vec![choice]), Skirmisher::NEW);
        Self {
            trees: vec![tree; AGENTS],
            distances: vec![0.0; AGENTS],
            step: 0,
            entries: [0; 4],
        }
    }
}

impl Contender for WithBonsai {
    fn prepare(&mut self, step: u32) {
        self.step = step;
        write_distances(&mut self.distances, step);
    }

    fn step(&mut self) {
        let (event, step, entries) = (
            Event::from(UpdateArgs { dt: STEP }),
            self.step,
            &mut self.entries,
        );
        for (tree, &distance) in self.trees.iter_mut().zip(&self.distances) {
            tree.tick(
                &event,
                &mut |args: ActionArgs<'_, Event, Leaf>, own: &mut Skirmisher| {
                    let holds = match *args.action {
                        Leaf::IsNew => own.until == 0,
                        Leaf::CanAttack => distance < 100.0 && step >= own.ready_at,
                        Leaf::IsNear => distance < 150.0,
                        Leaf::Do(doing) if own.doing.is_none() => {
                            (own.doing, own.until) = (Some(doing), step + doing.length());
                            doing.count(entries);
                            return RUNNING;
                        }
                        Leaf::Do(_) if step < own.until => return RUNNING,
                        Leaf::Do(doing) => {
                            own.doing = None;
                            if doing == Doing::Swing {
                                own.ready_at = step + COOLDOWN;
                            }
                            true
                        }
                    };
                    (
                        if holds {
                            Status::Success
                        } else {
                            Status::Failure
                        },
                        args.dt,
                    )
                },
            );
        }
    }

    fn counts(&self) -> Vec<u64> {
        self.entries.to_vec()
    }
}
