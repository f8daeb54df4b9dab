//! The whole loop: all that a game pays for its enemies' minds in a frame.
//!
//! Timed on both sides are taking the inputs from the game's own structs, sending events, the step,
//! counting entries and cues, and moving every enemy that is in one state.
//! The floor is the first and the last of these alone: what mobmind would cost if its step were free.

use mobmind::{AgentId, Brain, Crowd, EventId, Machine, StateId, Value, Var, What};
use mobmind_bench::{Contender, STEP};

use crate::chart::Chart;
use crate::game::{Enemy, Pack};
use crate::race::Race;
use crate::twins::{
    Boss, Charger, Duelist, ElderGolem, Golem, Guard, Inputs, Kiter, Tally, Twin, damage,
};

/// Small crowds are timed together, as a game has many kinds of enemy.
const LEAST_AGENTS: usize = 1_000;

/// How the agents are held.
#[derive(Clone, Copy)]
pub enum Holding {
    CrowdsOf(usize),
    Machines,
}

pub fn run(holding: Holding, label: &str, chart: &mut Chart) {
    println!("\nThe whole loop: {label}");
    let speeds = [
        race::<Charger>(holding),
        race::<Golem>(holding),
        race::<ElderGolem>(holding),
        race::<Guard>(holding),
        race::<Kiter>(holding),
        race::<Duelist>(holding),
        race::<Boss>(holding),
    ];
    let mean = |speeds: [f64; 7]| speeds.iter().product::<f64>().powf(1.0 / 7.0);
    let (ours, floor) = (mean(speeds.map(|own| own.0)), mean(speeds.map(|own| own.1)));
    println!("  geometric mean: {ours:.3} times the hand-written speed; the floor, {floor:.3}");
    chart.add(&format!("Whole loop: {label}"), ours, 1.0);
}

/// Our speed and the floor's, over the hand-written one.
fn race<T: Twin>(holding: Holding) -> (f64, f64) {
    let size = match holding {
        Holding::CrowdsOf(size) => size,
        Holding::Machines => LEAST_AGENTS,
    };
    let (brain, agents) = (T::brain(), size.max(LEAST_AGENTS));
    let packs = || {
        Vec::from_iter(
            (0..agents)
                .step_by(size)
                .map(|first| Pack::new(first, size)),
        )
    };
    let race = Race::untitled(agents).with("hand-written", || ByHand::<T>::new(packs()));
    let crowds = || InCrowds::<T>::new(&brain, packs());
    let machines = || InMachines::<T>::new(&brain, Pack::new(0, size));
    let race = match holding {
        Holding::CrowdsOf(_) => race
            .with("crowds", crowds)
            .with("floor", || Floor(crowds())),
        Holding::Machines => race
            .with("machines", machines)
            .with("floor", || Floor(machines())),
    };
    let (times, _) = race.times();
    let (name, speed) = (T::NAME, times[0] / times[1]);
    println!(
        "  {name:<12} hand-written {:>5.2} ns, floor {:>5.2} ns, mobmind {:>6.2} ns: {speed:.3} times its speed",
        times[0], times[2], times[1]
    );
    (speed, times[0] / times[2])
}

/// A contender whose frame can be run in parts.
trait Frame: Contender {
    /// Hands over the inputs. Then, as asked, it runs the minds and moves the enemies.
    fn frame<const THINKS: bool, const MOVES: bool>(&mut self);
}

/// Its minds run before the clock starts, so it moves the same enemies as the others do.
struct Floor<F>(F);

impl<F: Frame> Contender for Floor<F> {
    fn prepare(&mut self, step: u32) {
        self.0.prepare(step);
        self.0.frame::<true, false>();
    }

    fn step(&mut self) {
        self.0.frame::<false, true>();
    }

    fn counts(&self) -> Vec<u64> {
        self.0.counts()
    }
}

/// The counts that all contenders must agree on.
fn counts<'a, T: Twin>(tally: &Tally, packs: impl Iterator<Item = &'a Pack>) -> Vec<u64> {
    let moves = packs.map(Pack::checksum).sum();
    [&tally.0[..T::COUNTED.len()], &[moves]].concat()
}

struct ByHand<T> {
    packs: Vec<(Pack, Vec<T>)>,
    tally: Tally,
}

impl<T: Twin> ByHand<T> {
    fn new(packs: Vec<Pack>) -> Self {
        let mut tally = Tally::default();
        let packs = packs.into_iter().map(|pack| {
            let seeds = (pack.first as u64..).take(pack.enemies.len());
            (pack, seeds.map(|seed| T::spawn(seed, &mut tally)).collect())
        });
        Self {
            packs: packs.collect(),
            tally,
        }
    }
}

impl<T: Twin> Contender for ByHand<T> {
    fn prepare(&mut self, step: u32) {
        self.packs.iter_mut().for_each(|own| own.0.prepare(step));
    }

    fn step(&mut self) {
        for (pack, minds) in &mut self.packs {
            if T::BLOW.is_some() {
                for &row in &pack.struck {
                    minds[row].take_blow(damage(row), &mut self.tally);
                }
            }
            if T::FIGHTING.is_some() {
                pack.parted.iter().for_each(|&row| minds[row].end_fight());
            }
            for (enemy, mind) in pack.enemies.iter_mut().zip(minds) {
                mind.step(enemy, &mut self.tally);
                if mind.is_moving() {
                    enemy.advance();
                }
            }
        }
    }

    fn counts(&self) -> Vec<u64> {
        counts::<T>(&self.tally, self.packs.iter().map(|own| &own.0))
    }
}

/// A brain's names, looked up once.
struct Handles<T> {
    numbers: Vec<Var<f32>>,
    flags: Vec<Var<bool>>,
    blow: Option<EventId>,
    fighting: Option<Var<bool>>,
    moving: StateId,
    twin: std::marker::PhantomData<T>,
}

impl<T: Twin> Handles<T> {
    fn new(brain: &Brain) -> Self {
        let number = |name: &&str| brain.var(name).expect("it has the input");
        let flag = |name: &&str| brain.var(name).expect("it has the input");
        Self {
            numbers: T::NUMBERS.iter().map(number).collect(),
            flags: T::FLAGS.iter().map(flag).collect(),
            blow: T::BLOW.map(|blow| brain.event(blow.0).expect("it takes the event")),
            fighting: T::FIGHTING.as_ref().map(flag),
            moving: brain.state(T::MOVING).expect("it has the state"),
            twin: std::marker::PhantomData,
        }
    }

    /// Sends the event of a blow, with its payload, for each enemy that was struck.
    fn for_each_blow(&self, pack: &Pack, mut send: impl FnMut(usize, EventId, &[Value])) {
        if let Some((event, (_, has_damage))) = self.blow.zip(T::BLOW) {
            for &row in &pack.struck {
                send(row, event, &[damage(row).into()][..has_damage.into()]);
            }
        }
    }
}

struct InCrowds<T> {
    packs: Vec<(Pack, Crowd, Vec<AgentId>)>,
    handles: Handles<T>,
    /// By the brain's own indices.
    entries: Tally,
    cues: Tally,
}

impl<T: Twin> InCrowds<T> {
    fn new(brain: &Brain, packs: Vec<Pack>) -> Self {
        let packs = packs.into_iter().map(|pack| {
            let mut crowd = Crowd::new(brain);
            let seeds = (pack.first as u64..).take(pack.enemies.len());
            let ids = seeds.map(|seed| crowd.spawn_seeded(seed).expect("it has room"));
            let ids = ids.collect();
            (pack, crowd, ids)
        });
        let mut crowds = Self {
            packs: packs.collect(),
            handles: Handles::new(brain),
            entries: Tally::default(),
            cues: Tally::default(),
        };
        for (_, crowd, _) in &mut crowds.packs {
            read_log(crowd, &mut crowds.entries, &mut crowds.cues);
        }
        crowds
    }
}

#[inline]
fn read_log(crowd: &mut Crowd, entries: &mut Tally, cues: &mut Tally) {
    crowd.log().for_each(|entry| match entry.what {
        What::Enter(state) => entries.0[state.index()] += 1,
        What::Cue(cue) => cues.0[cue.index()] += 1,
        _ => {}
    });
    crowd.clear_log();
}

struct Columns<'a, T>(&'a mut Crowd, &'a Handles<T>, &'a [Enemy]);

impl<T> Inputs for Columns<'_, T> {
    #[inline]
    fn number(&mut self, position: usize, read: impl Fn(&Enemy) -> f32) {
        let column = self
            .0
            .column_mut(self.1.numbers[position])
            .expect("it is this brain's");
        column
            .iter_mut()
            .zip(self.2)
            .for_each(|(input, enemy)| *input = read(enemy));
    }

    #[inline]
    fn flag(&mut self, position: usize, read: impl Fn(&Enemy) -> bool) {
        let column = self
            .0
            .column_mut(self.1.flags[position])
            .expect("it is this brain's");
        column
            .iter_mut()
            .zip(self.2)
            .for_each(|(input, enemy)| *input = read(enemy));
    }
}

impl<T: Twin> Frame for InCrowds<T> {
    fn frame<const THINKS: bool, const MOVES: bool>(&mut self) {
        let handles = &self.handles;
        for (pack, crowd, ids) in &mut self.packs {
            T::hand_over(&mut Columns(crowd, handles, &pack.enemies));
            if THINKS {
                handles.for_each_blow(pack, |row, event, args| {
                    crowd.send_with(ids[row], event, args).expect("it is alive");
                });
                if let Some(fighting) = handles.fighting {
                    for &row in &pack.parted {
                        crowd.set(ids[row], fighting, false).expect("it is alive");
                    }
                }
                crowd.step(STEP).expect("it has no endless chain");
                read_log(crowd, &mut self.entries, &mut self.cues);
            }
            if MOVES {
                let (moving, enemies) = (crowd.agents_in(handles.moving), &mut pack.enemies[..]);
                moving
                    .expect("it is this brain's")
                    .for_each(|agent| enemies[agent.row()].advance());
            }
        }
    }
}

impl<T: Twin> Contender for InCrowds<T> {
    fn prepare(&mut self, step: u32) {
        self.packs.iter_mut().for_each(|own| own.0.prepare(step));
    }

    fn step(&mut self) {
        self.frame::<true, true>();
    }

    fn counts(&self) -> Vec<u64> {
        let (brain, mut tally) = (self.packs[0].1.brain(), Tally::default());
        for (count, name) in tally.0.iter_mut().zip(T::COUNTED) {
            *count = match brain.cue(name) {
                Ok(cue) => self.cues.0[cue.index()],
                Err(_) => self.entries.0[brain.state(name).expect("it has the state").index()],
            };
        }
        counts::<T>(&tally, self.packs.iter().map(|own| &own.0))
    }
}

type Mind = Machine<Tally, StateId>;

struct InMachines<T> {
    pack: Pack,
    minds: Vec<Mind>,
    handles: Handles<T>,
    tally: Tally,
}

impl<T: Twin> InMachines<T> {
    fn new(brain: &Brain, pack: Pack) -> Self {
        let mut builder = Mind::with_brain(brain);
        for (position, name) in T::COUNTED.iter().enumerate() {
            builder = match brain.state(name) {
                Ok(state) => builder.on_enter(state, move |tally, _| tally.0[position] += 1),
                Err(_) => builder.on_cue(name, move |tally, _| tally.0[position] += 1),
            };
        }
        let (prototype, mut tally) = (builder.build().expect("it has them"), Tally::default());
        let minds = (0..pack.enemies.len() as u64).map(|seed| {
            let mut mind = prototype.clone();
            mind.reseed(seed);
            mind.start(&mut tally).expect("it settles");
            mind
        });
        Self {
            minds: minds.collect(),
            handles: Handles::new(brain),
            pack,
            tally,
        }
    }
}

struct Variables<'a, T>(&'a mut Mind, &'a Handles<T>, &'a Enemy);

impl<T> Inputs for Variables<'_, T> {
    #[inline]
    fn number(&mut self, position: usize, read: impl Fn(&Enemy) -> f32) {
        self.0
            .set(self.1.numbers[position], read(self.2))
            .expect("it is this brain's");
    }

    #[inline]
    fn flag(&mut self, position: usize, read: impl Fn(&Enemy) -> bool) {
        self.0
            .set(self.1.flags[position], read(self.2))
            .expect("it is this brain's");
    }
}

impl<T: Twin> Frame for InMachines<T> {
    fn frame<const THINKS: bool, const MOVES: bool>(&mut self) {
        let Self {
            pack,
            minds,
            handles,
            tally,
        } = self;
        if THINKS {
            handles.for_each_blow(pack, |row, event, args| {
                minds[row]
                    .send_with(tally, event, args)
                    .expect("it settles");
            });
            if let Some(fighting) = handles.fighting {
                for &row in &pack.parted {
                    minds[row].set(fighting, false).expect("it is this brain's");
                }
            }
        }
        for (enemy, mind) in pack.enemies.iter_mut().zip(minds) {
            T::hand_over(&mut Variables(mind, handles, enemy));
            if THINKS {
                mind.step(tally, STEP).expect("it settles");
            }
            if MOVES && mind.agent().is_in(handles.moving) {
                enemy.advance();
            }
        }
    }
}

impl<T: Twin> Contender for InMachines<T> {
    fn prepare(&mut self, step: u32) {
        self.pack.prepare(step);
    }

    fn step(&mut self) {
        self.frame::<true, true>();
    }

    fn counts(&self) -> Vec<u64> {
        counts::<T>(&self.tally, [&self.pack].into_iter())
    }
}

#[cfg(test)]
mod tests {
    use mobmind_bench::measure;

    use super::*;

    fn compare<T: Twin>() {
        let (brain, pack) = (T::brain(), || Pack::new(0, 40));
        let counts = |contender: &mut dyn Contender| measure(contender, 40, &mut || ()).counts;
        let by_hand = counts(&mut ByHand::<T>::new(vec![pack()]));
        assert!(
            by_hand.iter().all(|&count| count > 0),
            "{}: {by_hand:?}",
            T::NAME
        );
        assert_eq!(
            counts(&mut InCrowds::<T>::new(&brain, vec![pack()])),
            by_hand,
            "{}",
            T::NAME
        );
        assert_eq!(
            counts(&mut InMachines::<T>::new(&brain, pack())),
            by_hand,
            "{}",
            T::NAME
        );
    }

    #[test]
    fn each_twin_does_all_that_its_brain_does_as_often() {
        compare::<Charger>();
        compare::<Golem>();
        compare::<ElderGolem>();
        compare::<Guard>();
        compare::<Kiter>();
        compare::<Duelist>();
        compare::<Boss>();
    }
}
