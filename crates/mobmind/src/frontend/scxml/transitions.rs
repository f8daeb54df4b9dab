//! Reads `<transition>` and the lists of ids that it leads to.

use super::Reader;
use super::payloads::Site;
use super::xml::Element;
use crate::chart::{Action, Destination, MAX_TRANSITIONS, ROOT, StateIndex, Target, Transition};
use crate::frontend::syntax::Written;

impl Reader {
    /// `None` when there are too many to go on.
    pub(super) fn read_transition(
        &mut self,
        owner: StateIndex,
        element: Element<'_>,
    ) -> Option<()> {
        let span = element.span();
        if self.chart.transitions.len() == MAX_TRANSITIONS {
            return self.report.fail(
                span,
                format!("too many transitions: the limit is {MAX_TRANSITIONS}"),
            );
        }
        let [event, condition, target] = ["event", "cond", "target"].map(|name| element.get(name));
        element.only_attributes(&["event", "cond", "target", "type"], &mut self.report);
        let internal =
            element.choice("type", &["external", "internal"], &mut self.report) == Some("internal");
        let descriptors = event
            .into_iter()
            .flat_map(Written::words)
            .filter_map(|word| self.descriptor(word))
            .collect();
        self.descriptors.push(descriptors);
        self.site = event.map_or(Site::Inside(owner), |_| {
            Site::Handler(self.chart.transitions.len())
        });
        let transition = Transition {
            owner,
            span,
            destination: target.map_or(Destination::Stay, |ids| Destination::To(self.targets(ids))),
            on_text: event.map(|event| event.text.into()).unwrap_or_default(),
            when: condition.and_then(|condition| self.condition(condition)),
            actions: self.actions(element),
            instant: event.is_none(),
            reenter: target.is_some() && !internal,
            ..Transition::default()
        };
        self.chart.transitions.push(transition);
        Some(())
    }

    /// The one transition inside `<initial>` or `<history>`, if there is one.
    pub(super) fn default_transition(
        &mut self,
        parent: StateIndex,
        holder: Element<'_>,
    ) -> Option<(Vec<Target>, Vec<Action>)> {
        let children = holder.children(&["transition"], &mut self.report);
        if let Some(extra) = children.get(1) {
            self.report.error(
                extra.span(),
                format!("`<{}>` takes only one `<transition>`", holder.name()),
            );
        }
        let element = *children.first()?;
        element.only_attributes(&["target", "type"], &mut self.report);
        self.site = Site::Entry(parent);
        let actions = self.actions(element);
        let ids = element.require("target", &mut self.report)?;
        Some((self.targets_inside(parent, ids), actions))
    }

    pub(super) fn targets_inside(&mut self, parent: StateIndex, ids: Written<'_>) -> Vec<Target> {
        for id in ids.words() {
            let is_inside = match self.ids.get(id.text) {
                Some(&Target::State(state)) => self.chart.is_inside(state, parent),
                Some(&history) => self
                    .chart
                    .contains(parent, self.chart.target_state(history)),
                None => continue,
            };
            if !is_inside {
                self.report.error(
                    id.span,
                    format!(
                        "`{id}` is not inside `{}`, so it cannot be entered by default there",
                        self.chart.state(parent).path
                    ),
                );
            }
        }
        self.targets(ids)
    }

    /// States that can all be active together, in document order.
    fn targets(&mut self, ids: Written<'_>) -> Vec<Target> {
        let mut found: Vec<_> = ids
            .words()
            .filter_map(|id| Some((self.target(id)?, id)))
            .collect();
        let chart = &self.chart;
        found.sort_by_key(|&(target, _)| chart.target_state(target));
        found.dedup_by_key(|(target, _)| *target);
        // In document order, neighbours that part at a parallel state prove that all pairs do.
        for &[(earlier, first), (later, second)] in found.array_windows() {
            let [earlier, later] = [earlier, later].map(|target| chart.target_state(target));
            let common = chart
                .lineage(earlier)
                .find(|&state| chart.contains(state, later))
                .unwrap_or(ROOT);
            if common == earlier || !chart.state(common).parallel {
                let message = format!(
                    "`{first}` and `{second}` cannot both be targets: they are not in different regions of a `<parallel>`"
                );
                self.report.error(second.span, message);
            }
        }
        found.into_iter().map(|(target, _)| target).collect()
    }

    pub(super) fn target(&mut self, id: Written<'_>) -> Option<Target> {
        self.ids.get(id.text).copied().or_else(|| {
            let hint = self
                .report
                .suggestion(id.text, self.ids.keys().map(String::as_str));
            self.report
                .fail(id.span, format!("no state has the id `{id}`{hint}"))
        })
    }
}
