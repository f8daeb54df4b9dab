//! Random brain files.

use std::fmt::Write;

use super::{Dice, FLAGS, NUMBERS, steps};

pub fn brain_text(seed: u64, has_reflexes: bool) -> String {
    let mut dice = Dice(seed);
    // Brains of only the basic features are the ones that crowds have most short cuts for.
    let (rich, nested) = (dice.one_in(2), !dice.one_in(4));
    let mut maker = Maker {
        dice,
        rich,
        has_reflexes,
        is_typed: seed % 2 == 1,
        has_steps: seed % 5 >= 3,
        states: Vec::new(),
        keepers: Vec::new(),
    };
    maker.add_state("state".to_owned(), 0, if nested { 3 } else { 1 });
    maker.write()
}

struct State {
    table: String,
    parent: usize,
    end: usize,
    parallel: bool,
    is_final: bool,
    chooser: Option<&'static str>,
    has_steps: bool,
}

pub(super) struct Maker {
    pub dice: Dice,
    rich: bool,
    has_reflexes: bool,
    pub is_typed: bool,
    pub has_steps: bool,
    states: Vec<State>,
    keepers: Vec<usize>,
}

impl Maker {
    fn add_state(&mut self, table: String, parent: usize, levels: usize) {
        let index = self.states.len();
        let has_children = index == 0 || levels > 0 && index < 14 && self.dice.one_in(2);
        let parallel = has_children && levels > 1 && self.dice.one_in(3);
        let may_be_final = self.rich && !has_children && index != parent + 1;
        let is_final = may_be_final
            && !self.states[parent].parallel
            && self.dice.one_in(if parent == 0 { 12 } else { 3 });
        let chooser = (has_children && !parallel && self.stepped(2))
            .then(|| self.dice.pick(&["first", "random", "best", "each"]));
        let has_steps = self.has_steps && !has_children && !is_final && !self.dice.one_in(4);
        self.states.push(State {
            chooser,
            has_steps,
            table: table.clone(),
            parent,
            end: 0,
            parallel,
            is_final,
        });
        for _ in 0..if has_children {
            2 + self.dice.below(2)
        } else {
            0
        } {
            self.add_state(format!("{table}.s{}", self.states.len()), index, levels - 1);
        }
        self.states[index].end = self.states.len();
    }

    fn contains(&self, outer: usize, inner: usize) -> bool {
        (outer..self.states[outer].end).contains(&inner)
    }

    fn can_finish(&self, index: usize) -> bool {
        let mut children =
            (index + 1..self.states[index].end).filter(|&s| self.states[s].parent == index);
        match self.states[index].parallel {
            _ if self.can_fail(index) => true,
            true => children.all(|region| self.can_finish(region)),
            false => index != 0 && children.any(|child| self.states[child].is_final),
        }
    }

    fn can_fail(&self, index: usize) -> bool {
        index != 0 && self.states[index].chooser.is_some()
            || self.states[index].has_steps && !self.loops(index)
    }

    fn loops(&self, index: usize) -> bool {
        self.states[index].has_steps && index.is_multiple_of(5)
    }

    fn any_state(&mut self) -> usize {
        1 + self.dice.below(self.states.len() - 1)
    }

    /// Any state but one in a region beside the owner's; often a sibling.
    fn go_target(&mut self, owner: usize) -> usize {
        loop {
            let target = self.any_state();
            let mut common = owner;
            while !self.contains(common, target) {
                common = self.states[common].parent;
            }
            let crosses = self.states[common].parallel && common != owner && common != target;
            if !crosses
                && (self.states[target].parent == self.states[owner].parent || self.dice.one_in(2))
            {
                return target;
            }
        }
    }

    fn extra(&mut self, odds: usize) -> bool {
        self.rich && self.dice.one_in(odds)
    }

    pub(super) fn duration(&mut self) -> &'static str {
        if self.typed(6) {
            return self.dice.pick(&["daze", "daze", "daze to 0.5s", "7/60s"]);
        }
        match self.extra(3) {
            true => self.dice.pick(&["pace", "0.05s to 0.4s", "0.05s to pace"]),
            false => self.dice.pick(&["0.05s", "0.1s", "0.17s", "0.3s", "1s"]),
        }
    }

    pub(super) fn number(&mut self, depth: usize) -> String {
        if self.typed(7) {
            return self.typed_number();
        }
        match self.dice.below(if depth == 0 { 9 } else { 14 }) {
            0..5 => self.dice.pick(&NUMBERS).to_owned(),
            5..8 => self.dice.below(10).to_string(),
            8 => "limit".to_owned(),
            9 if self.extra(3) => "remaining(t) * 20".to_owned(),
            9 if self.extra(2) => format!("since(s{}) * 20", self.any_state()),
            9 => "time * 20".to_owned(),
            10 => format!(
                "{}({})",
                self.dice.pick(&["abs", "-"]),
                self.number(depth - 1)
            ),
            11 => {
                let function = self.dice.pick(&["min", "max"]);
                format!(
                    "{function}({}, {})",
                    self.number(depth - 1),
                    self.number(depth - 1)
                )
            }
            _ => {
                let operator = self.dice.pick(&["+", "-", "*", "/"]);
                format!(
                    "({} {operator} {})",
                    self.number(depth - 1),
                    self.number(depth - 1)
                )
            }
        }
    }

    pub(super) fn condition(&mut self, depth: usize) -> String {
        if self.typed(5) {
            return self.typed_condition().to_owned();
        }
        match self.dice.below(if depth == 0 { 10 } else { 15 }) {
            0..6 => {
                let comparison = self.dice.pick(&["<", "<=", ">", ">=", "==", "!="]);
                format!("{} {comparison} {}", self.number(depth), self.number(0))
            }
            6 | 7 => self
                .dice
                .pick(&["f", "g", "f", "g", "f == g", "eager"])
                .to_owned(),
            8 => format!("running({})", self.dice.pick(&["t", "u"])),
            9 => format!("in(s{})", self.any_state()),
            10 => format!("not ({})", self.condition(depth - 1)),
            _ => {
                let word = self.dice.pick(&["and", "and", "or"]);
                format!(
                    "({} {word} {})",
                    self.condition(depth - 1),
                    self.condition(depth - 1)
                )
            }
        }
    }

    fn actions(&mut self) -> String {
        let count = 1 + self.dice.below(2);
        let actions: Vec<String> = (0..count).map(|_| self.action()).collect();
        format!("{actions:?}")
    }

    pub(super) fn action(&mut self) -> String {
        if self.stepped(12) {
            return self
                .dice
                .pick(&["alarm += 1", "c = alarm", "tell(pong)"])
                .to_owned();
        }
        if self.typed(3) {
            return self.typed_action();
        }
        match self.dice.below(12) {
            0 | 1 => format!("{} = {}", self.dice.pick(&NUMBERS), self.number(1)),
            2 => format!("{} = {}", self.dice.pick(&FLAGS), self.condition(0)),
            3..6 => format!("start({})", self.dice.pick(&["t", "u"])),
            6 => format!("stop({})", self.dice.pick(&["t", "u"])),
            7 if self.extra(2) => format!("raise(hit, {})", self.number(0)),
            7 => format!("raise({})", self.dice.pick(&["ping", "pong"])),
            8 if self.rich => format!("emit(shout, {}, f)", self.number(1)),
            _ => format!("emit({})", self.dice.pick(&["beep", "boop"])),
        }
    }

    /// Adds the keys that set a transition off.
    fn trigger(&mut self, owner: usize, keys: &mut Vec<String>) {
        let kind = self.dice.below(12);
        match kind {
            _ if self.can_fail(owner) && self.dice.one_in(3) => {
                return keys.push(self.dice.pick(&["done = true", "failed = true"]).to_owned());
            }
            0..3 if self.typed(2) => keys.push(self.typed_trigger().to_owned()),
            0 if self.rich => keys.push(r#"on = "hit", when = "event.damage > a""#.to_owned()),
            0..3 => keys.push(format!("on = {:?}", self.dice.pick(&["ping", "pong"]))),
            3 | 4 if self.can_finish(owner) => keys.push("done = true".to_owned()),
            3..6 => keys.push(format!("after = {:?}", self.duration())),
            _ => keys.push(format!("when = {:?}", self.condition(2))),
        }
        if kind >= 6 {
            if self.dice.one_in(3) {
                keys.push(format!("after = {:?}", self.duration()));
            }
            if self.extra(4) {
                keys.push(format!("held = {:?}", self.duration()));
            } else if self.dice.one_in(14) {
                keys.push("instant = true".to_owned());
            }
        }
    }

    /// A choice that may have no option, or a restart of a timer. Chance alone seldom makes these.
    fn reflex(&mut self, owner: usize) -> String {
        let when = self
            .dice
            .pick(&["f", "a < limit - 1", "3 >= b", "limit + 2 > c and g"]);
        if self.dice.one_in(2) {
            let timer = self.dice.pick(&["t", "u"]);
            return format!("{{ when = '{when}', do = 'start({timer})' }}");
        }
        let (list, key) = self.dice.pick(&[("pick", "weight"), ("best", "score")]);
        let options = [(); 2].map(|()| {
            let (target, rest) = (
                self.go_target(owner),
                self.dice.pick(&["", "", ", when = 'g'"]),
            );
            let weight = self.dice.pick(&["a - limit", "3 - b", "c - 7", "a", "0"]);
            format!("{{ to = 's{target}', {key} = '{weight}'{rest} }}")
        });
        let trigger = match self.dice.one_in(2) {
            true => format!("when = '{when}'"),
            false => format!("after = '{}'", self.duration()),
        };
        format!("{{ {trigger}, {list} = [{}] }}", options.join(", "))
    }

    fn transition(&mut self, owner: usize, interrupt: bool) -> String {
        if self.has_reflexes && !interrupt && self.dice.one_in(2) {
            return self.reflex(owner);
        }
        let mut keys = Vec::new();
        self.trigger(owner, &mut keys);
        let may_stay = !interrupt && (keys[0].starts_with("on") || keys[0].starts_with("when"));
        let stays = may_stay && !keys.contains(&"instant = true".to_owned()) && self.dice.one_in(6);
        let target = if interrupt {
            self.any_state()
        } else {
            self.go_target(owner)
        };
        if !interrupt && self.keepers.contains(&owner) && self.dice.one_in(2) {
            keys.push("return = true".to_owned());
        } else if !stays && self.extra(5) {
            let (list, key) = self.dice.pick(&[("pick", "weight"), ("best", "score")]);
            let (other, weight) = (self.go_target(owner), self.number(0));
            let when = if self.typed(2) {
                format!(", when = {:?}", self.condition(0))
            } else {
                String::new()
            };
            keys.extend((list == "pick" && self.typed(2)).then(|| "max_run = 1".to_owned()));
            keys.push(format!(
                r#"{list} = [{{ to = "s{target}", {key} = "{weight}"{when} }}, {{ to = "s{other}", {key} = 3 }}]"#
            ));
        } else if !stays {
            keys.push(format!(r#"to = "s{target}""#));
            if self.states[target].end > target + 1 && self.dice.one_in(3) {
                keys.push(format!(
                    "resume = {:?}",
                    self.dice.pick(&["shallow", "deep"])
                ));
            }
            keys.extend(self.dice.one_in(6).then(|| "reenter = true".to_owned()));
            keys.extend(self.extra(6).then(|| "force = true".to_owned()));
            keys.extend(
                self.extra(6)
                    .then(|| "suspend = true".to_owned())
                    .filter(|_| interrupt),
            );
        }
        if keys[0].starts_with("on = 'spot'") && self.dice.one_in(2) {
            keys.push("do = ['foe = event.who', 'p = event.at', 'w = event.with']".to_owned());
        } else if stays || self.dice.one_in(4) {
            keys.push(format!("do = {}", self.actions()));
        }
        format!("{{ {} }}", keys.join(", "))
    }

    fn write(&mut self) -> String {
        let (t, u) = (self.duration(), self.duration());
        let [params, vars, events, cues] = self.typed_declarations();
        let replicated = if self.is_typed {
            ", 'n', 'w', 'foe', 'p'"
        } else {
            ""
        };
        let mut text = format!(
            "replicate = ['a', 'f'{replicated}]\n[params]\nlimit = 5\npace = 0.2\neager = true\n{params}\
             [vars]\na = 0\nb = 5\nc = 9\nf = false\ng = true\n{vars}[timers]\nt = {t:?}\nu = {u:?}\n\
             [events]\nhit = {{ damage = 1 }}\n{events}[cues]\nshout = {{ volume = 0, angry = false }}\n{cues}"
        );
        if self.has_steps {
            text += steps::DECLARATIONS;
        }
        for _ in 0..if self.rich { self.dice.below(3) } else { 0 } {
            let keeper = self.any_state();
            self.keepers.push(keeper);
        }
        for index in 0..self.states.len() {
            self.write_state(index, &mut text).unwrap();
        }
        text
    }

    fn write_state(&mut self, index: usize, text: &mut String) -> std::fmt::Result {
        let State {
            ref table,
            parallel,
            is_final,
            end,
            parent,
            chooser,
            has_steps,
        } = self.states[index];
        writeln!(text, "[{table}]")?;
        for setting in &["enter", "exit"][..if index == 0 { 1 } else { 2 }] {
            if self.dice.one_in(3) {
                writeln!(text, "{setting} = {}", self.actions())?;
            }
        }
        if self.is_typed && (index == 2 || index != 0 && self.dice.one_in(5)) {
            writeln!(text, "tags = ['busy']")?;
        }
        if index != 0 {
            for line in self.gate(self.states[parent].chooser) {
                writeln!(text, "{line}")?;
            }
        }
        if let Some(kind) = chooser {
            let most = if kind == "random" && self.dice.one_in(2) {
                "\nmax_run = 1"
            } else {
                ""
            };
            writeln!(text, "choose = {kind:?}{most}")?;
        } else if has_steps {
            writeln!(
                text,
                "loop = {}\nsteps = {}",
                self.loops(index),
                self.step_list(2)
            )?;
        }
        if is_final {
            return writeln!(text, "final = true");
        } else if parallel {
            writeln!(text, "parallel = true")?;
        }
        if self.dice.one_in(5) {
            let stagger = if self.extra(2) {
                ", stagger = true"
            } else {
                ""
            };
            writeln!(
                text,
                "every = [{{ period = {:?}, do = {}{stagger} }}]",
                self.duration(),
                self.actions()
            )?;
        }
        if self.extra(6) {
            writeln!(
                text,
                "at = [{{ time = {:?}, do = {} }}]",
                self.duration(),
                self.actions()
            )?;
        }
        if index != 0 && self.extra(8) {
            writeln!(text, "lock = {:?}", self.duration())?;
        } else if index != 0 && self.typed(14) {
            writeln!(text, "lock = true")?;
        }
        let is_leaf = end == index + 1;
        let mut any = Vec::new();
        for keeper in if index == 0 {
            self.keepers.clone()
        } else {
            Vec::new()
        } {
            let mut keys = vec![format!(r#"to = "s{keeper}", suspend = true"#)];
            self.trigger(0, &mut keys);
            any.push(format!("{{ {} }}", keys.join(", ")));
        }
        let count = if self.dice.one_in(if is_leaf { 12 } else { 3 }) {
            1 + self.dice.below(2)
        } else {
            0
        };
        any.extend((0..count).map(|_| self.transition(index, true)));
        let count = if is_leaf && self.states[parent].chooser.is_none() {
            1 + self.dice.below(3)
        } else {
            self.dice.below(4) / 2
        };
        let go: Vec<String> = (0..count).map(|_| self.transition(index, false)).collect();
        for (setting, list) in [("any", any), ("go", go)] {
            if !list.is_empty() {
                writeln!(text, "{setting} = [\n    {}\n]", list.join(",\n    "))?;
            }
        }
        Ok(())
    }
}
