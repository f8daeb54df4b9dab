//! Running contenders against each other.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use mobmind_bench::{Contender, STEPS};

pub const RUNS: usize = 5;

/// How long some work took on this thread. Reading the thread's clock is a system call, so the time
/// that has passed is the better measure, unless the thread was interrupted.
pub fn time(work: impl FnOnce()) -> Duration {
    let on_thread = ThreadTime::now();
    passing(work).min(on_thread.elapsed())
}

fn passing(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

pub struct Race<'a> {
    agents: usize,
    has_threads: bool,
    entrants: Vec<Entrant<'a>>,
}

struct Entrant<'a> {
    name: String,
    make: Box<dyn Fn() -> Box<dyn Contender> + 'a>,
}

impl<'a> Race<'a> {
    pub fn new(title: &str, agents: usize) -> Self {
        println!("\n{title}, {agents} agents");
        Self::untitled(agents)
    }

    pub fn untitled(agents: usize) -> Self {
        Self {
            agents,
            has_threads: false,
            entrants: Vec::new(),
        }
    }

    /// Counts the time that passes, since one thread's clock leaves out the others' work.
    pub fn with_threads(mut self) -> Self {
        self.has_threads = true;
        self
    }

    pub fn with<C: Contender + 'static>(mut self, name: &str, make: impl Fn() -> C + 'a) -> Self {
        let make = Box::new(move || Box::new(make()) as Box<dyn Contender>);
        self.entrants.push(Entrant {
            name: name.to_owned(),
            make,
        });
        self
    }

    /// Each one's time for a step of one agent, and the counts. They take turns, so that noise falls
    /// on all alike, and each step counts with its best time, since every run does the same work.
    ///
    /// # Panics
    /// If two that keep counts disagree.
    pub fn times(&self) -> (Vec<f64>, Vec<u64>) {
        let mut agreed = None;
        let mut bests = vec![[Duration::MAX; STEPS as usize]; self.entrants.len()];
        for _ in 0..RUNS {
            for (Entrant { name, make }, bests) in self.entrants.iter().zip(&mut bests) {
                let mut contender = make();
                for (step, best) in (0..).zip(bests) {
                    contender.prepare(step);
                    *best = (*best).min(match self.has_threads {
                        true => passing(|| contender.step()),
                        false => time(|| contender.step()),
                    });
                }
                let counts = contender.counts();
                if !counts.is_empty() {
                    assert_eq!(&counts, agreed.get_or_insert(counts.clone()), "{name}");
                }
            }
        }
        let agent_steps = self.agents as f64 * f64::from(STEPS);
        let totals = bests.iter().map(|bests| bests.iter().sum::<Duration>());
        let times = totals.map(|total| total.as_secs_f64() * 1e9 / agent_steps);
        (times.collect(), agreed.unwrap_or_default())
    }

    /// Prints and returns the [times](Self::times).
    pub fn run(self) -> Vec<f64> {
        let (times, counts) = self.times();
        for (Entrant { name, .. }, time) in self.entrants.iter().zip(&times) {
            println!(
                "  {name:<28}{time:>9.4} ns {:>8.2} times the first's speed",
                times[0] / time
            );
        }
        println!("  all agree on the counts: {counts:?}");
        times
    }
}
