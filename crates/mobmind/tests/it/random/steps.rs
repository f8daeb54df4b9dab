//! The parts of a random brain that use steps, tasks, gates, choosers and squads.

use super::native::Maker;

pub const DECLARATIONS: &str = "[tasks]\nswing = { power = 1 }\naim = { result = 0 }\n\
    [tokens]\nmelee = { count = 2, rest = '0.1s' }\n[shared]\nalarm = 0\n";

impl Maker {
    /// Whether to use one of these here.
    pub(super) fn stepped(&mut self, odds: usize) -> bool {
        self.has_steps && self.dice.one_in(odds)
    }

    pub(super) fn step_list(&mut self, depth: usize) -> String {
        let steps = Vec::from_iter((0..1 + self.dice.below(3)).map(|_| self.step(depth)));
        format!("[{}]", steps.join(", "))
    }

    fn step(&mut self, depth: usize) -> String {
        let mut keys = match self.dice.below(if depth == 0 { 6 } else { 10 }) {
            0 => return format!("{:?}", self.action()),
            1..6 => return self.waiting_step(),
            6 => format!("run = [{}, {}]", self.waiting_step(), self.step(depth - 1)),
            7 => format!(
                "repeat = {}, steps = {}",
                self.dice.pick(&["2", "'min(a, 3)'"]),
                self.step_list(depth - 1)
            ),
            8 => format!("steps = {}", self.step_list(depth - 1)),
            _ => format!("run = {}", self.waiting_step()),
        };
        if self.dice.one_in(2) {
            keys += &format!(
                ", {} = {:?}",
                self.dice.pick(&["limit", "for"]),
                self.duration()
            );
        }
        match self.dice.below(6) {
            0 => keys += ", optional = true",
            1 => keys += &format!(", when = {:?}", self.condition(0)),
            _ => {}
        }
        format!("{{ {keys} }}")
    }

    fn waiting_step(&mut self) -> String {
        let step = match self.dice.below(9) {
            0..3 => format!("wait({})", self.duration()),
            3 => format!("until({})", self.condition(1)),
            4 => format!("require({})", self.condition(0)),
            5 => "b = aim()".to_owned(),
            6 if self.is_typed => "face(foe)".to_owned(),
            _ => format!("swing({})", self.number(0)),
        };
        format!("{step:?}")
    }

    /// A gate; and for a child of a chooser of this kind, what that reads.
    pub(super) fn gate(&mut self, chooser: Option<&str>) -> Vec<String> {
        let mut lines = Vec::new();
        if self.stepped(if chooser.is_some() { 2 } else { 5 }) {
            lines.push(match self.dice.below(7) {
                0..3 => format!("when = {:?}", self.condition(1).replace("time", "a")),
                3..6 => format!("cooldown = {:?}", self.duration()),
                _ => "once = true".to_owned(),
            });
        }
        lines.extend(
            self.stepped(if chooser.is_some() { 3 } else { 12 })
                .then(|| "claim = 'melee'".to_owned()),
        );
        lines.extend((chooser.is_some() && self.dice.one_in(5)).then(|| "chance = 0.6".to_owned()));
        match chooser {
            Some("random") if self.dice.one_in(2) => {
                lines.push(format!("weight = {:?}", self.number(0)))
            }
            Some("best") => lines.push(format!("score = {:?}", self.number(0))),
            _ => {}
        }
        lines
    }
}
