//! The parts of a random brain that use ints, choices, entities, points and texts.

use super::native::Maker;

impl Maker {
    /// Whether to use one of these here.
    pub(super) fn typed(&mut self, odds: usize) -> bool {
        self.is_typed && self.dice.one_in(odds)
    }

    /// Lines for `[params]`, `[vars]`, `[events]` and `[cues]`. The choices differ from brain to brain.
    pub(super) fn typed_declarations(&mut self) -> [String; 4] {
        if !self.is_typed {
            return Default::default();
        }
        let weapon = self.dice.pick(&["'sword', 'bow'", "'bow', 'axe', 'sword'"]);
        let weapon = format!("{{ one_of = [{weapon}] }}");
        let (entity, point) = ("{ type = 'entity' }", "{ type = 'point' }");
        let (int, text) = ("{ type = 'int', value = 3 }", "{ type = 'text' }");
        let buffered = self
            .dice
            .pick(&["", "ping = '0.3s'", "spot = 'pace'\nhit = '0.12s'"]);
        [
            format!("stance = {weapon}\n"),
            format!(
                "n = {int}\nw = {weapon}\nfoe = {entity}\nally = {entity}\np = {point}\ndaze = 0.15\n"
            ),
            format!(
                "spot = {{ who = {entity}, at = {point}, with = {weapon} }}\nping = {{}}\n[buffers]\n{buffered}\n"
            ),
            format!(
                "report = {{ who = {entity}, at = {point}, with = {weapon}, count = {int}, line = {text} }}\n"
            ),
        ]
    }

    pub(super) fn typed_number(&mut self) -> String {
        let (x, y) = (self.number(0), self.number(0));
        match self.dice.below(8) {
            0 => format!("({x} % {y})"),
            1 => format!("{}({x} / 2)", self.dice.pick(&["floor", "round"])),
            2 => format!("clamp({x}, 2, {y})"),
            3 => format!("if({}, {x}, {y})", self.condition(0)),
            _ => self
                .dice
                .pick(&["n", "n", "foe.distance", "p.dx"])
                .to_owned(),
        }
    }

    pub(super) fn typed_condition(&mut self) -> &'static str {
        self.dice.pick(&[
            "w == bow",
            "w != stance",
            "stance == sword",
            "foe == none",
            "foe != ally",
            "p != none",
            "p == foe.position",
            "foe.visible",
            "has_tag(busy)",
            "if(f, w, stance) == bow",
        ])
    }

    pub(super) fn typed_action(&mut self) -> String {
        let number = self.number(1);
        match self.dice.below(8) {
            0 => format!(
                "{} {} {number}",
                self.dice.pick(&["n", "b"]),
                self.dice.pick(&["=", "+=", "*=", "/="])
            ),
            1 => format!("{} = random(0, {number})", self.dice.pick(&["a", "n"])),
            2 => format!("daze = clamp({number} / 20, -1, 0.4)"),
            3 => format!("emit(report, foe, p, w, {number}, 'a/b.ogg')"),
            _ => self
                .dice
                .pick(&[
                    "w = bow",
                    "w = stance",
                    "foe = none",
                    "foe = ally",
                    "ally = foe",
                    "p = foe.position",
                    "raise(spot, ally, p, sword)",
                    "emit(report, line = hello, count = random(1, 9))",
                ])
                .to_owned(),
        }
    }

    pub(super) fn typed_trigger(&mut self) -> &'static str {
        self.dice.pick(&[
            "on = 'ping', chance = 0.5",
            "on = 'hit', chance = 'event.damage / 9'",
            "on = 'spot', when = 'event.who != foe'",
            "on = 'spot', when = 'event.with == w or event.at == p'",
        ])
    }
}
