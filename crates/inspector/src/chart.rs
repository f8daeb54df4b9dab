//! A brain's picture, with an agent's states lit.

use std::cell::OnceCell;

use egui::accesskit::Role;
use egui::emath::TSTransform;
use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rangef, Rect, Sense, Shape, Stroke, StrokeKind, Ui,
    Vec2, WidgetInfo,
};
use mobmind::{Agent, Brain, StateId, TransitionId};
use mobmind_graph::{Arrow, Layout, Mark, MarkKind, StateBox, TextStyle};

use crate::facts::describe_transition;
use crate::palette::Palette;
use crate::timeline::zoom_gesture;

const ZOOMS: Rangef = Rangef {
    min: 0.02,
    max: 3.0,
};
const LARGEST_FIT: f32 = 1.4;
/// Below this, labels are too small to read, and the chart goes without them unless asked.
const LABELS_ZOOM: f32 = 0.85;
const SMALLEST_FONT: f32 = 4.0;

/// What to pick out in a chart.
pub struct Lights<'a> {
    pub agent: Option<Agent<'a>>,
    pub transitions: &'a [TransitionId],
    pub asked: Option<StateId>,
}

pub struct Chart {
    brain: Brain,
    full: Layout,
    brief: OnceCell<Layout>,
    /// None until the user chooses.
    wants_details: Option<bool>,
    /// From the layout to the chart's area. None while it fits itself to the area.
    view: Option<TSTransform>,
}

impl Chart {
    pub fn new(brain: &Brain) -> Self {
        Self {
            brain: brain.clone(),
            full: Layout::new(brain),
            brief: OnceCell::new(),
            wants_details: None,
            view: None,
        }
    }

    pub fn is_of(&self, brain: &Brain) -> bool {
        self.brain.is_same(brain)
    }

    /// Fills `ui`, and returns the state that was clicked.
    pub fn show(&mut self, ui: &mut Ui, lights: &Lights<'_>) -> Option<StateId> {
        let fits = fit(&self.full, ui.available_size()).scaling >= LABELS_ZOOM;
        let mut has_details = self.wants_details.unwrap_or(fits);
        ui.horizontal(|ui| {
            if ui
                .checkbox(&mut has_details, "Conditions and actions")
                .changed()
            {
                (self.wants_details, self.view) = (Some(has_details), None);
            }
            if ui
                .add_enabled(self.view.is_some(), egui::Button::new("Fit"))
                .clicked()
            {
                self.view = None;
            }
            ui.add(
                egui::Label::new(egui::RichText::new("Drag to move, scroll to zoom").weak())
                    .truncate(),
            );
        });
        let layout = match has_details {
            true => &self.full,
            false => self.brief.get_or_init(|| Layout::brief(&self.brain)),
        };
        let (area, response) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::ZERO), Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Group, true, "Chart"));
        let pointer = ui
            .ctx()
            .pointer_hover_pos()
            .filter(|_| ui.rect_contains_pointer(area));
        let mut view = self.view.unwrap_or_else(|| fit(layout, area.size()));
        let zoom = pointer.map_or(1.0, |_| zoom_gesture(ui, true));
        if zoom != 1.0 || response.dragged() {
            let factor = ZOOMS.clamp(view.scaling * zoom) / view.scaling;
            let pivot = pointer.unwrap_or(area.center()) - area.min;
            let shift = pivot * (1.0 - factor) + response.drag_delta();
            view = TSTransform::new(shift, factor) * view;
            self.view = Some(view);
        }
        let canvas = Canvas {
            painter: ui.painter_at(area),
            to_screen: TSTransform::from_translation(area.min.to_vec2()) * view,
            palette: Palette::of(ui),
        };
        let pointed = pointer.and_then(|pointer| canvas.transition_at(layout, pointer));
        canvas.paint(layout, lights, pointed);
        if let Some(transition) = pointed {
            let words = describe_transition(&self.brain, transition);
            egui::Tooltip::for_widget(&response)
                .at_pointer()
                .show(|ui| ui.label(words));
        }
        self.sense_states(ui, layout, &canvas, lights)
    }

    /// Children come after their parents, and so lie on top of them.
    fn sense_states(
        &self,
        ui: &Ui,
        layout: &Layout,
        canvas: &Canvas,
        lights: &Lights<'_>,
    ) -> Option<StateId> {
        let mut clicked = None;
        for shape in layout.boxes() {
            let (state, rect) = (shape.state(), canvas.rect(shape.rect()));
            let rect = rect.intersect(canvas.painter.clip_rect());
            if !rect.is_positive() {
                continue;
            }
            let response = ui.interact(rect, ui.scope_id().with(state), Sense::CLICK);
            let is_active = lights.agent.is_some_and(|agent| agent.is_in(state));
            response.widget_info(|| {
                let name = format!("State {}", self.brain.path(state));
                WidgetInfo::selected(Role::Button, true, is_active, name)
            });
            if response
                .on_hover_cursor(egui::CursorIcon::PointingHand)
                .clicked()
            {
                clicked = Some(state);
            }
        }
        clicked
    }
}

fn fit(layout: &Layout, room: Vec2) -> TSTransform {
    let size = Vec2::from(layout.size()).max(Vec2::splat(1.0));
    let zoom = (room / size).min_elem().clamp(ZOOMS.min, LARGEST_FIT);
    TSTransform::new((room - size * zoom) / 2.0, zoom)
}

struct Canvas {
    painter: Painter,
    to_screen: TSTransform,
    palette: Palette,
}

impl Canvas {
    fn point(&self, point: mobmind_graph::Point) -> Pos2 {
        self.to_screen * Pos2::from(point)
    }

    fn rect(&self, rect: mobmind_graph::Rect) -> Rect {
        Rect::from_min_max(self.point(rect.min), self.point(rect.max))
    }

    fn transition_at(&self, layout: &Layout, pointer: Pos2) -> Option<TransitionId> {
        let is_near = |ends: &[mobmind_graph::Point]| {
            let (from, to) = (self.point(ends[0]), self.point(ends[1]));
            let share = (pointer - from).dot(to - from) / (to - from).length_sq().max(1.0);
            from.lerp(to, share.clamp(0.0, 1.0)).distance(pointer) < 4.0
        };
        let mut arrows = layout.arrows().iter();
        arrows
            .find(|arrow| arrow.points().windows(2).any(is_near))?
            .transition()
    }

    fn paint(&self, layout: &Layout, lights: &Lights<'_>, pointed: Option<TransitionId>) {
        let palette = self.palette;
        self.painter
            .rect_filled(self.painter.clip_rect(), 4, palette.page);
        let suspended: Vec<_> = lights
            .agent
            .iter()
            .flat_map(Agent::suspended_states)
            .collect();
        for shape in layout.boxes() {
            let is_active = lights.agent.is_some_and(|agent| agent.is_in(shape.state()));
            let light = match (is_active, suspended.contains(&shape.state())) {
                (true, _) => Some((palette.active, 1.0)),
                (_, true) => Some((palette.lit, 0.45)),
                _ => None,
            };
            self.paint_box(shape, light, lights.asked == Some(shape.state()));
        }
        let is_lit = |arrow: &&Arrow| {
            let was_taken = arrow
                .transition()
                .is_some_and(|id| lights.transitions.contains(&id));
            was_taken && !is_branch_not_taken(layout, arrow, lights)
        };
        for arrow in layout.arrows().iter().filter(|arrow| !is_lit(arrow)) {
            let is_pointed = pointed.is_some() && arrow.transition() == pointed;
            let color = if is_pointed {
                palette.strong
            } else {
                palette.line
            };
            self.paint_arrow(arrow, Stroke::new(1.2, color));
        }
        for arrow in layout.arrows().iter().filter(is_lit) {
            self.paint_arrow(arrow, Stroke::new(2.6, palette.lit));
        }
        layout.marks().iter().for_each(|mark| self.paint_mark(mark));
        let current: Vec<_> = lights.agent.iter().flat_map(Agent::current_steps).collect();
        for text in layout.texts() {
            self.paint_text(
                text,
                text.step().is_some_and(|step| current.contains(&step)),
            );
        }
    }

    /// `light` is a colour and its strength.
    fn paint_box(&self, shape: &StateBox, light: Option<(Color32, f32)>, is_asked: bool) {
        let (palette, rect) = (self.palette, self.rect(shape.rect()));
        let (color, strength) = light.unwrap_or((palette.line, 0.6));
        let fill = palette.tint(color, strength * if shape.is_leaf() { 0.42 } else { 0.07 });
        let border = Stroke::new(if light.is_some() { 1.8 } else { 1.0 }, color);
        let radius = 7.0 * self.to_screen.scaling;
        self.painter.rect_filled(rect, radius, fill);
        if shape.is_region() {
            // Dashes that are out of sight would cost as much as any.
            let seen = rect.intersect(self.painter.clip_rect().expand(4.0));
            let corners = [
                seen.min,
                seen.right_top(),
                seen.max,
                seen.left_bottom(),
                seen.min,
            ];
            if seen.is_positive() {
                self.painter
                    .extend(Shape::dashed_line(&corners, border, 6.0, 4.0));
            }
        } else {
            self.painter
                .rect_stroke(rect, radius, border, StrokeKind::Middle);
        }
        if shape.is_final() {
            let inner = rect.shrink(3.0 * self.to_screen.scaling);
            self.painter
                .rect_stroke(inner, radius / 2.0, border, StrokeKind::Middle);
        }
        if is_asked {
            let ring = Stroke::new(2.0, palette.strong);
            self.painter
                .rect_stroke(rect.expand(2.0), radius + 2.0, ring, StrokeKind::Outside);
        }
    }

    fn paint_arrow(&self, arrow: &Arrow, stroke: Stroke) {
        let mut points: Vec<Pos2> = arrow.points().iter().map(|&at| self.point(at)).collect();
        let [.., before, end] = &mut points[..] else {
            return;
        };
        let length = 6.0 * self.to_screen.scaling + 2.0 * stroke.width;
        let (tip, back) = (*end, (*before - *end).normalized() * length);
        *end += back * 0.5;
        let wing = back.rot90() * 0.45;
        let head = vec![tip, tip + back + wing, tip + back - wing];
        self.painter.line(points, stroke);
        self.painter
            .add(Shape::convex_polygon(head, stroke.color, Stroke::NONE));
        if let Some(label) = arrow.label() {
            let border = Stroke::new(1.0, self.palette.tint(stroke.color, 0.6));
            (self.painter).rect(
                self.rect(label),
                3,
                self.palette.page,
                border,
                StrokeKind::Middle,
            );
        }
    }

    fn paint_mark(&self, mark: &Mark) {
        let (palette, rect) = (self.palette, self.rect(mark.rect()));
        let border = Stroke::new(1.0, palette.line);
        let (radius, fill) = match mark.kind() {
            MarkKind::Choice => {
                let corners = [
                    rect.center_top(),
                    rect.right_center(),
                    rect.center_bottom(),
                    rect.left_center(),
                ];
                self.painter
                    .add(Shape::convex_polygon(corners.into(), palette.page, border));
                return;
            }
            MarkKind::Initial => (rect.height() / 2.0, palette.line),
            MarkKind::Any => (rect.height() / 2.0, palette.page),
            _ => (0.0, palette.page),
        };
        self.painter
            .rect(rect, radius, fill, border, StrokeKind::Middle);
    }

    fn paint_text(&self, text: &mobmind_graph::Text, is_current: bool) {
        // Each size takes its own glyphs, so zooming passes through few.
        let size = (text.size() * self.to_screen.scaling * 2.0).floor() / 2.0;
        let at = self.point(text.at());
        let end = at + Vec2::X * text.width() * self.to_screen.scaling;
        let is_in_sight =
            (self.painter.clip_rect()).intersects(Rect::from_min_max(at, end).expand(size));
        if size >= SMALLEST_FONT && is_in_sight {
            if is_current {
                let line = Rect::from_min_max(at, end).expand2(Vec2::new(0.3, 0.64) * size);
                self.painter.rect_filled(line, 2, self.palette.active);
            }
            let color = match text.style() {
                _ if is_current => self.palette.page,
                TextStyle::Name => self.palette.strong,
                _ => self.palette.text,
            };
            let font = FontId::monospace(size);
            self.painter
                .text(at, Align2::LEFT_CENTER, text.content(), font, color);
        }
    }
}

/// Whether this is one of a choice's arrows, and leads to a state that is not active.
fn is_branch_not_taken(layout: &Layout, arrow: &Arrow, lights: &Lights<'_>) -> bool {
    let mut arrows = layout.arrows().iter();
    let is_inactive = |state| lights.agent.is_none_or(|agent| !agent.is_in(state));
    arrow.target().is_some_and(is_inactive)
        && arrows.any(|other| other.transition() == arrow.transition() && other.target().is_none())
}
