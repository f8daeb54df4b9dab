//! Random SCXML charts, with what only SCXML has: sends, histories, branches and several targets.

use super::{Dice, EVENTS, FLAGS, NUMBERS};

pub fn chart_text(seed: u64) -> String {
    let mut maker = Maker {
        dice: Dice(seed),
        states: Vec::new(),
    };
    maker.add_state(0, 3);
    let states: String = maker
        .children(0)
        .into_iter()
        .map(|state| maker.state(state))
        .collect();
    format!(
        "<scxml>\n<datamodel><data id='a' expr='0'/><data id='b' expr='5'/><data id='c' expr='9'/>\
         <data id='f' expr='false'/><data id='g' expr='true'/></datamodel>\n{states}</scxml>"
    )
}

struct State {
    parent: usize,
    element: &'static str,
    has_history: bool,
}

struct Maker {
    dice: Dice,
    states: Vec<State>,
}

impl Maker {
    fn add_state(&mut self, parent: usize, levels: usize) {
        let index = self.states.len();
        let has_children = index == 0 || levels > 0 && index < 12 && self.dice.one_in(2);
        let may_be_final =
            parent != 0 && index != parent + 1 && self.states[parent].element == "state";
        let element = match has_children {
            true if index != 0 && self.dice.one_in(3) => "parallel",
            false if may_be_final && self.dice.one_in(4) => "final",
            _ => "state",
        };
        let has_history = has_children && index != 0 && self.dice.one_in(2);
        self.states.push(State {
            parent,
            element,
            has_history,
        });
        for _ in 0..if has_children {
            2 + self.dice.below(2)
        } else {
            0
        } {
            self.add_state(index, levels - 1);
        }
    }

    fn children(&self, parent: usize) -> Vec<usize> {
        (1..self.states.len())
            .filter(|&state| self.states[state].parent == parent)
            .collect()
    }

    fn any_state(&mut self) -> usize {
        1 + self.dice.below(self.states.len() - 1)
    }

    /// The state or one inside it.
    fn within(&mut self, state: usize) -> usize {
        let children = self.children(state);
        if children.is_empty() || self.dice.one_in(3) {
            return state;
        }
        let child = self.dice.pick(&children);
        self.within(child)
    }

    fn target(&mut self) -> String {
        let state = self.any_state();
        let children = self.children(state);
        if self.states[state].has_history && self.dice.one_in(2) {
            format!("h{state}")
        } else if self.states[state].element == "parallel" && self.dice.one_in(2) {
            format!(
                "s{} s{}",
                self.within(children[0]),
                self.within(children[1])
            )
        } else {
            format!("s{state}")
        }
    }

    fn condition(&mut self) -> String {
        let (number, flag) = (self.dice.pick(&NUMBERS), self.dice.pick(&FLAGS));
        match self.dice.below(5) {
            0 => format!("{number} &lt; {}", self.dice.below(10)),
            1 => format!("{number} + b &gt; 12 || !{flag}"),
            2 => format!("In(\"s{}\") &amp;&amp; {flag}", self.any_state()),
            _ => format!("{number} == {}", 1 + self.dice.below(4)),
        }
    }

    fn action(&mut self) -> String {
        let (event, id) = (self.dice.pick(&EVENTS), self.dice.pick(&["x", "y"]));
        let number = self.dice.pick(&NUMBERS);
        match self.dice.below(12) {
            0 => format!("<raise event='{event}'/>"),
            1 => format!("<send event='{event}'/>"),
            2..6 => {
                let delay = self.dice.pick(&["50ms", "0.17s", "0.4s"]);
                format!("<send id='{id}' event='{event}' delay='{delay}'/>")
            }
            6 => format!("<cancel sendid='{id}'/>"),
            7 => format!(
                "<if cond='{}'>{}<else/>{}</if>",
                self.condition(),
                self.action(),
                self.action()
            ),
            8 => format!("<assign location='f' expr='{}'/>", self.condition()),
            _ => format!("<assign location='{number}' expr='Math.abs({number} - c)'/>"),
        }
    }

    fn transition(&mut self, owner: usize) -> String {
        // One without an event is taken again at once, unless it undoes its own condition.
        if self.dice.one_in(3) {
            let (number, above) = (self.dice.pick(&NUMBERS), 5 + self.dice.below(4));
            return format!(
                "<transition cond='{number} &gt; {above}' target='{}'>\
                 <assign location='{number}' expr='1'/></transition>\n",
                self.target()
            );
        }
        let done = format!("done.state.s{owner}");
        let mut attributes = format!(
            "event='{}'",
            self.dice.pick(&["ping", "pong", "hit", "ping hit", &done])
        );
        if self.dice.one_in(3) {
            attributes += &format!(" cond='{}'", self.condition());
        }
        if !self.dice.one_in(6) {
            let kind = self.dice.pick(&["external", "internal"]);
            attributes += &format!(" target='{}' type='{kind}'", self.target());
        }
        let action = if self.dice.one_in(3) {
            self.action()
        } else {
            String::new()
        };
        format!("<transition {attributes}>{action}</transition>\n")
    }

    fn state(&mut self, index: usize) -> String {
        let State {
            element,
            has_history,
            ..
        } = self.states[index];
        let children = self.children(index);
        let mut text = format!("<{element} id='s{index}'>\n");
        for block in ["onentry", "onexit"] {
            if self.dice.one_in(3) {
                text += &format!("<{block}>{}</{block}>\n", self.action());
            }
        }
        let default = |maker: &mut Self| {
            let child = maker.dice.pick(&children);
            format!(
                "<transition target='s{}'>{}</transition>",
                maker.within(child),
                maker.action()
            )
        };
        if element == "state" && !children.is_empty() && self.dice.one_in(3) {
            text += &format!("<initial>{}</initial>\n", default(self));
        }
        if has_history {
            let kind = self.dice.pick(&["shallow", "deep"]);
            text += &format!(
                "<history id='h{index}' type='{kind}'>{}</history>\n",
                default(self)
            );
        }
        let fewest = usize::from(children.is_empty());
        for _ in 0..if element == "final" {
            0
        } else {
            fewest + self.dice.below(2)
        } {
            text += &self.transition(index);
        }
        text.extend(children.iter().map(|&child| self.state(child)));
        text + &format!("</{element}>\n")
    }
}
