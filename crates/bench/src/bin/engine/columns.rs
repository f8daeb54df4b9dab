//! The charger's step as one would write it for speed alone: columns, and no branch.

use mobmind_bench::Contender;
use mobmind_bench::charger::Inputs;

/// The states are numbered in document order, and times are counted in steps.
pub struct InColumns {
    modes: Vec<i32>,
    times: Vec<i32>,
    cooldowns: Vec<i32>,
    inputs: Inputs,
    entries: [u64; 4],
}

impl InColumns {
    pub fn new(agents: usize) -> Self {
        Self {
            modes: vec![0; agents],
            times: vec![0; agents],
            cooldowns: vec![0; agents],
            inputs: Inputs::new(agents),
            entries: [agents as u64, 0, 0, 0],
        }
    }
}

impl Contender for InColumns {
    fn prepare(&mut self, step: u32) {
        self.inputs.prepare(step);
    }

    fn step(&mut self) {
        let mask = |holds: bool| -i32::from(holds);
        let (mut chases, mut windups, mut dashes) = (0, 0, 0);
        let columns = self
            .modes
            .iter_mut()
            .zip(&mut self.times)
            .zip(&mut self.cooldowns);
        let inputs = self.inputs.distances.iter().zip(&self.inputs.speeds);
        for (((mode, time), cooldown), (&distance, &speed)) in columns.zip(inputs) {
            let (age, rest) = (*time + 1, *cooldown - 1);
            let is_ready = mask(rest <= 0) | mask(distance < 16.0);
            let spawned = mask(*mode == 0) & mask(age >= 32);
            let winds_up = mask(*mode == 1) & mask(distance < 150.0) & is_ready;
            let dashes_off = mask(*mode == 2) & mask(age >= 48);
            let is_spent = mask(*mode == 3) & mask(speed < 25.0);
            let goes_on = spawned | winds_up | dashes_off;
            *mode += (goes_on & 1) - (is_spent & 2);
            *time = age & !(goes_on | is_spent);
            *cooldown = rest & !is_spent | 128 & is_spent;
            chases -= spawned | is_spent;
            windups -= winds_up;
            dashes -= dashes_off;
        }
        for (entries, more) in self.entries[1..].iter_mut().zip([chases, windups, dashes]) {
            *entries += more as u64;
        }
    }

    fn counts(&self) -> Vec<u64> {
        self.entries.to_vec()
    }
}
