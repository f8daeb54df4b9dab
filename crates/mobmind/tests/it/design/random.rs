//! Seeded random brains, written one transition to a line so that a warning's line identifies it.

use fastrand::Rng;
use mobmind::{AgentId, Crowd};

pub const VARS: &str = "vars = { x = 0, y = 0, f = false, g = false }\n";

const NUMBERS: [f32; 12] = [
    f32::NEG_INFINITY,
    -3.0,
    -0.0,
    0.0,
    0.5,
    1.0,
    2.0,
    2.5,
    3.0,
    4.0,
    1e30,
    f32::INFINITY,
];

pub struct RandomBrain(pub Rng);

impl RandomBrain {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.0.usize(..items.len())].clone()
    }

    fn number(&mut self, depth: u32) -> String {
        match self.0.u32(..if depth == 0 { 3 } else { 8 }) {
            0 => self
                .one_of(&["0", "1", "2", "3", "0.5", "-3", "inf"])
                .to_owned(),
            1 | 2 => self.one_of(&["x", "y"]).to_owned(),
            3 => format!(
                "{}({})",
                self.one_of(&["abs", "-", "floor", "round"]),
                self.number(depth - 1)
            ),
            7 => format!(
                "if({}, {}, {})",
                self.condition(0, 0),
                self.number(depth - 1),
                self.number(depth - 1)
            ),
            4 => format!(
                "{}({}, {})",
                self.one_of(&["min", "max"]),
                self.number(depth - 1),
                self.number(depth - 1)
            ),
            _ => format!(
                "({} {} {})",
                self.number(depth - 1),
                self.one_of(&["+", "-", "*", "/", "%"]),
                self.number(depth - 1)
            ),
        }
    }

    pub fn condition(&mut self, depth: u32, arithmetic: u32) -> String {
        match self.0.u32(..if depth == 0 { 3 } else { 8 }) {
            0 => self.one_of(&["f", "g"]).to_owned(),
            1 | 2 => {
                let sign = self.one_of(&["<", "<=", ">", ">=", "==", "!="]);
                format!(
                    "{} {sign} {}",
                    self.number(arithmetic),
                    self.number(arithmetic)
                )
            }
            3 => format!("not ({})", self.condition(depth - 1, arithmetic)),
            _ => {
                let word = self.one_of(&["and", "and", "or"]);
                format!(
                    "({} {word} {})",
                    self.condition(depth - 1, arithmetic),
                    self.condition(depth - 1, arithmetic)
                )
            }
        }
    }

    /// Gives every variable a new value, and now and then answers a task.
    pub fn stir(&mut self, crowd: &mut Crowd, agent: AgentId) {
        for var in ["x", "y"] {
            crowd.set(agent, var, self.one_of(&NUMBERS)).unwrap();
        }
        for var in ["f", "g"] {
            crowd.set(agent, var, self.0.bool()).unwrap();
        }
        let task = crowd.agent(agent).unwrap().tasks().next();
        // The answer may set off a chain that is cut off.
        let _cut_off = match (task, self.0.u8(..4)) {
            (Some(task), 0) => crowd.finish(agent, task.ticket()),
            (Some(task), 1) => crowd.fail(agent, task.ticket()),
            _ => Ok(()),
        };
    }

    /// Nested and parallel states with locks, and transitions of many kinds but instant ones.
    /// `has_steps` adds steps, gates and choosers, with transitions on `done` and `failed`.
    pub fn tangled(&mut self, has_steps: bool) -> String {
        let mut paths = vec![String::new()];
        let mut parallel = Vec::new();
        for index in 0..self.0.usize(3..9) {
            let parent = self.one_of(&paths);
            paths.push(format!("{parent}.s{index}"));
        }
        parallel.extend(
            paths
                .iter()
                .filter(|_| self.0.u8(..4) == 0)
                .map(|path| format!("{path}.")),
        );

        let mut text = VARS.to_owned();
        let mut choosers = Vec::new();
        for owner in &paths {
            text += &format!(
                "[state{owner}]\nparallel = {}\n",
                parallel.contains(&format!("{owner}."))
            );
            if !owner.is_empty() && self.0.u8(..8) == 0 {
                text += "lock = '0.05s'\n";
            }
            let mut can_end = false;
            if has_steps {
                let inside = format!("{owner}.");
                let is_leaf = !paths.iter().any(|path| path.starts_with(&inside));
                if !owner.is_empty() {
                    let parent = owner.rsplit_once('.').unwrap().0;
                    let order = choosers
                        .iter()
                        .find(|it: &&(&str, &str)| it.0 == parent)
                        .map(|it| it.1);
                    text += &self.gate(order);
                }
                if is_leaf && !parallel.contains(&inside) && self.0.u8(..4) > 0 {
                    let steps = [self.step(), self.step()];
                    can_end = self.0.u8(..6) > 0;
                    text += &format!("steps = [{}]\nloop = {}\n", steps.join(", "), !can_end);
                } else if !is_leaf && !parallel.contains(&inside) && self.0.u8(..3) > 0 {
                    let order = self.one_of(&["first", "first", "each", "random", "best"]);
                    choosers.push((owner, order));
                    text += &format!("choose = '{order}'\n");
                    can_end = true;
                }
            }
            for (list, most) in [("any", 2), ("go", 3)] {
                text += &format!("{list} = [\n");
                for _ in 0..self
                    .0
                    .usize(..=most)
                    .saturating_sub(usize::from(list == "any"))
                {
                    let target = self.one_of(&paths[1..]);
                    let region = |path: &str, parent: &str| {
                        Some(path.strip_prefix(parent)?.split('.').next()?.to_owned())
                    };
                    let crosses = |parent: &String| {
                        region(owner, parent)
                            .zip(region(&target, parent))
                            .is_some_and(|(a, b)| a != b)
                    };
                    if list == "any" || !parallel.iter().any(crosses) {
                        text += &match can_end && self.0.u8(..3) == 0 {
                            true => format!(
                                "{{ to = '{target}', {} = true }},\n",
                                self.one_of(&["done", "failed"])
                            ),
                            false => self.transition(&target, list == "go", &paths[1..]),
                        };
                    }
                }
                text += "]\n";
            }
        }
        text
    }

    /// With what a child needs under a chooser of this order.
    fn gate(&mut self, order: Option<&str>) -> String {
        let mut text = match self.0.u8(..8) {
            0 | 1 => format!("when = '{}'\n", self.condition(1, 0)),
            2 => "cooldown = '0.05s'\n".to_owned(),
            3 => "once = true\n".to_owned(),
            4 if order.is_some() => "chance = 0.5\n".to_owned(),
            _ => String::new(),
        };
        match order {
            Some("best") => text += &format!("score = '{}'\n", self.number(0)),
            Some("random") => text += &format!("weight = '{}'\n", self.number(0)),
            _ => {}
        }
        text
    }

    fn step(&mut self) -> String {
        let step = match self.0.u8(..6) {
            0 => "'turn()'".to_owned(),
            1 => format!("'until({})'", self.condition(0, 0)),
            2 => format!("'require({})'", self.condition(0, 0)),
            3 => "'emit(beep)'".to_owned(),
            _ => "'wait(0.03s)'".to_owned(),
        };
        match self.one_of(&["", "", "", "limit = 0.02", "for = 0.02", "optional = true"]) {
            "" => step,
            key => format!("{{ run = {step}, {key} }}"),
        }
    }

    fn transition(&mut self, target: &str, may_stay: bool, paths: &[String]) -> String {
        let mut when = self.condition(1, 0);
        if self.0.u8(..6) == 0 {
            when = format!(
                "{when} and {} in({})",
                self.one_of(&["", "not"]),
                self.one_of(paths)
            );
        }
        let trigger = self.one_of(&["", "", "", ", on = 'e'", ", on = 'e'", ", after = '0.05s'"]);
        if may_stay && self.0.u8(..8) == 0 {
            return format!("{{ when = '{when}'{trigger} }},\n");
        }
        let manner = self.one_of(&[
            "",
            "",
            "",
            "",
            ", reenter = true",
            ", force = true",
            ", resume = 'shallow'",
            ", resume = 'deep'",
        ]);
        format!("{{ to = '{target}', when = '{when}'{trigger}{manner} }},\n")
    }
}
