//! Declares a squad's tokens, and checks that every claim can wait for one.

use super::Checker;
use crate::chart::{
    Destination, Length, MAX_NAMES, ROOT, Span, StateIndex, Target, Token, Transition,
};
use crate::frontend::definition::{Entry, Kind};
use crate::value::{Symbol, Value};

impl Checker<'_> {
    /// Files share their tokens by name. The first to declare one gives its figures.
    pub(super) fn read_tokens(&mut self) {
        for (scope, entry) in std::mem::take(&mut self.token_entries) {
            let index = self.chart.tokens.len();
            if !self.tokens.contains_key(&entry.key)
                && self.has_room(index, MAX_NAMES, "tokens", entry.key_span)
            {
                self.report.is_name(entry.name(), "a token");
                let mut token = Token {
                    name: Symbol::new(&entry.key),
                    count: 1,
                    rest: 0,
                };
                self.read_token(scope, entry, &mut token);
                self.chart.tokens.push(token);
                self.tokens.insert(entry.key.clone(), index);
            }
        }
    }

    fn read_token(&mut self, scope: usize, entry: &Entry, token: &mut Token) -> Option<()> {
        let wanted = "a table, as in `{ count = 2 }`";
        let table = entry
            .node
            .as_table()
            .or_else(|| self.report.misshapen(&entry.key, &entry.node, wanted))?;
        self.report
            .only_keys(table, &["count", "rest"], "token key");
        match table.get("count") {
            // The host may raise it later.
            Some(count) if matches!(count.node.kind, Kind::Value(Value::Number(0.0))) => {
                token.count = 0
            }
            Some(count) => token.count = self.report.count(count)?,
            None => {}
        }
        let entry = table.get("rest")?;
        let rest = self.duration(scope, entry)?;
        match (rest.shortest, rest.longest) {
            (Length::Fixed(ticks), None) => token.rest = ticks,
            _ => self.report.error(
                entry.node.span,
                "`rest` is the same for a whole squad, so it must be a fixed duration",
            ),
        }
        Some(())
    }

    pub(super) fn token_named(&mut self, entry: &Entry) -> Option<usize> {
        let name = self.report.text(entry, "a token's name")?;
        self.tokens.get(name.text).copied().or_else(|| {
            let mut hint = self
                .report
                .suggestion(name.text, self.tokens.keys().map(String::as_str));
            if hint.is_empty() {
                hint = format!("; declare it under `[tokens]`, as in `{name} = {{ count = 2 }}`");
            }
            self.report
                .fail(name.span, format!("no token is named `{name}`{hint}"))
        })
    }

    /// A squad answers between steps, so a claim cannot be entered in a way that does not wait.
    pub(super) fn check_claims(&mut self) {
        let chart = &self.chart;
        let claims: Vec<StateIndex> = (1..chart.state(ROOT).end)
            .filter(|&state| chart.state(state).gate.claim.is_some())
            .collect();
        if claims.is_empty() {
            return;
        }
        let mut faults: Vec<(Span, StateIndex, &str)> = Vec::new();
        for &claim in &claims {
            let parent = chart.state(chart.state(claim).parent);
            if parent.parallel || parent.initial.contains(&Target::State(claim)) {
                faults.push((chart.state(claim).span, claim, "it is entered by default; put another child first, or make its parent a chooser"));
            }
        }
        let mut is_buffered = vec![false; chart.events.len()];
        chart
            .buffers
            .iter()
            .for_each(|buffer| is_buffered[buffer.event] = true);
        for transition in &chart.transitions {
            let found = transition
                .targets()
                .find_map(|target| self.unwaited_claim(transition, target, &claims, &is_buffered));
            faults.extend(found.map(|(claim, cause)| (transition.span, claim, cause)));
        }
        for (span, claim, cause) in faults {
            let message = format!(
                "`{}` must be able to wait for its token, but {cause}",
                self.chart.state(claim).path
            );
            self.report.error(span, message);
        }
    }

    fn unwaited_claim(
        &self,
        transition: &Transition,
        target: Target,
        claims: &[StateIndex],
        is_buffered: &[bool],
    ) -> Option<(StateIndex, &'static str)> {
        let chart = &self.chart;
        if let Target::Resume { state, deep } = target {
            let inside = claims[claims.partition_point(|&claim| claim <= state)..].iter();
            let mut inside = inside.take_while(|&&claim| chart.contains(state, claim));
            if let Some(&claim) = inside.find(|&&claim| deep || chart.state(claim).parent == state)
            {
                return Some((claim, "`resume` would enter it at once"));
            }
        }
        let cause = match transition.destination {
            Destination::Return { .. } => "a `return` ignores gates",
            _ if transition.on.iter().any(|&event| !is_buffered[event]) => {
                "this event would be dropped meanwhile; list the event under `[buffers]`"
            }
            _ => return None,
        };
        // A token that the owner holds is handed on.
        let is_held = |token| {
            chart
                .lineage(transition.owner)
                .any(|state| chart.state(state).gate.claim == Some(token))
        };
        let mut entered = chart.lineage(chart.target_state(target));
        entered
            .find(|&state| {
                chart
                    .state(state)
                    .gate
                    .claim
                    .is_some_and(|token| !is_held(token))
            })
            .map(|claim| (claim, cause))
    }
}
