//! The `MobOverlay` node.

mod room;
mod shapes;
mod stage;
mod text;

use godot::classes::node::InternalMode;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{CanvasItem, ClassDb};
use godot::prelude::*;

use self::stage::{Place, Pose, Stage};
use crate::mind::{Mind, MobMind};
use crate::report;

const FONT_SIZE: i64 = 12;
const OUTLINE_SIZE: i64 = 4;
const CENTRED: i64 = 1;
const IN_FRONT: i64 = 4096;
const PIN: f32 = 3.0;
const PATH: Color = Color::from_rgba(0.45, 1.0, 0.55, 0.9);
const RANGES: [Color; 3] = [
    Color::from_rgba(1.0, 0.85, 0.3, 0.8),
    Color::from_rgba(1.0, 0.4, 0.35, 0.8),
    Color::from_rgba(0.4, 0.75, 1.0, 0.8),
];

/// Shows an enemy's state above it in the running game, and can draw its ranges, cones and path.
///
/// Add it beside a `MobMind`, or under it. The text stands on this node's `position`, relative to
/// the nearest 2D or 3D ancestor, and never turns, flips or scales with the enemy. Texts that would
/// overlap are stacked, each with a line down to its enemy.
#[derive(GodotClass)]
#[class(init, base = Node2D)]
pub struct MobOverlay {
    /// The mind to show. If empty, the parent or the first sibling that is one.
    #[export(node_path = ("MobMind"))]
    mind_path: NodePath,
    /// Lists full paths, suspended states, variables and running timers, in place of one short line.
    #[export]
    show_vars: bool,
    /// Draws what is left of the path of the enemy's `NavigationAgent2D` or `NavigationAgent3D`.
    #[export]
    show_path: bool,
    /// Draws the range and the cone of each of the brain's senses.
    #[export]
    show_senses: bool,
    /// Circles and cones to draw. Each is `RADIUS` or `RADIUS, DEGREES`, where a figure is a number
    /// or the name of a param or a variable: `reach`, or `sight, 140`.
    #[export]
    ranges: PackedStringArray,
    /// The node that cones turn with, if not the enemy or the facing of its body.
    /// A 2D node faces along its X axis, unless it
    /// has `flip_h` set, and a 3D node along its -Z.
    #[export(node_path = ("Node2D", "Node3D"))]
    facing_path: NodePath,
    /// Over a 3D enemy, how far above its origin the text stands.
    #[export]
    #[init(val = 2.0)]
    height_3d: f32,
    label: Option<Gd<CanvasItem>>,
    /// What it draws: the ends of segments on the canvas, in each colour.
    lines: Vec<(PackedVector2Array, Color)>,
    faulty_ranges: Vec<GString>,
    base: Base<Node2D>,
}

#[godot_api]
impl MobOverlay {
    /// The text that it shows.
    #[func]
    fn get_text(&self) -> GString {
        let text = self.mind().and_then(|mind| {
            mind.peek(|agent| match self.show_vars {
                true => text::lines(&mind, agent),
                false => text::line(agent),
            })
        });
        GString::from(&text.unwrap_or_default())
    }

    /// For tests: the segments of each line that it draws.
    #[func]
    fn _get_lines(&self) -> Array<PackedVector2Array> {
        self.lines.iter().map(|line| line.0.clone()).collect()
    }
}

#[godot_api]
impl INode2D for MobOverlay {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY if self.label.is_none() => self.add_label(),
            CanvasItemNotification::INTERNAL_PROCESS if self.base().is_visible_in_tree() => {
                self.refresh()
            }
            CanvasItemNotification::DRAW => self.draw_lines(),
            _ => {}
        }
    }
}

impl MobOverlay {
    fn mind(&self) -> Option<std::rc::Rc<Mind>> {
        let node: Gd<MobMind> = if self.mind_path.is_empty() {
            let parent = self.base().get_parent()?;
            let siblings = parent.get_children();
            let mut near = [parent].into_iter().chain(siblings.iter_shared());
            near.find_map(|node| node.try_cast().ok())?
        } else {
            self.base().try_get_node_as(&self.mind_path)?
        };
        Mind::of(&node).ok()
    }

    fn add_label(&mut self) {
        let mut label: Gd<CanvasItem> = ClassDb::singleton().instantiate("Label").to();
        for (property, value) in [
            ("horizontal_alignment", CENTRED),
            ("z_index", IN_FRONT),
            ("theme_override_font_sizes/font_size", FONT_SIZE),
            ("theme_override_constants/outline_size", OUTLINE_SIZE),
            ("theme_override_constants/line_spacing", -2),
        ] {
            label.set(property, &value.to_variant());
        }
        let outline = Color::BLACK.to_variant();
        label.set("theme_override_colors/font_outline_color", &outline);
        label.set_as_top_level(true);
        self.base_mut()
            .add_child_ex(&label)
            .internal(InternalMode::BACK)
            .done();
        self.base_mut().set_process_internal(true);
        self.label = Some(label);
    }

    fn refresh(&mut self) {
        let had_lines = !std::mem::take(&mut self.lines).is_empty();
        let mut ancestors = std::iter::successors(self.base().get_parent(), |it| it.get_parent());
        let foot = match ancestors.find_map(|node| Some((Pose::of(&node)?, node))) {
            Some((pose, body)) => Stage::of(&body, &self.base()).and_then(|stage| {
                self.trace_shapes(&stage, &body, &pose);
                let is_flat = matches!(stage, Stage::Flat);
                stage
                    .project(pose.origin + Vector3::UP * if is_flat { 0.0 } else { self.height_3d })
            }),
            None => Some(Vector2::ZERO),
        };
        self.place_text(foot.map(|foot| foot + self.base().get_position()));
        if had_lines || !self.lines.is_empty() {
            self.base_mut().queue_redraw();
        }
    }

    /// Without a foot, as behind a camera, there is no text.
    fn place_text(&mut self, foot: Option<Vector2>) {
        let (Some(mut label), Some(viewport)) = (self.label.clone(), self.base().get_viewport())
        else {
            return;
        };
        label.set_visible(foot.is_some());
        let Some(foot) = foot else { return };
        label.set("text", &self.get_text().to_variant());
        label.call("reset_size", &[]);
        let size: Vector2 = label.get("size").try_to().unwrap_or_default();
        let wanted = Rect2::new((foot - Vector2::new(size.x / 2.0, size.y)).round(), size);
        let seen =
            self.base().get_canvas_transform().affine_inverse() * viewport.get_visible_rect();
        let (place, rank) = match seen.intersects(wanted) {
            true => room::take(viewport.get_viewport_rid(), wanted),
            false => (wanted, 0),
        };
        label.set("position", &place.position.to_variant());
        if place == wanted {
            return label.set_self_modulate(Color::WHITE);
        }
        // A text that was moved has a line down to its enemy, and a colour to tell which is whose.
        let colour = Color::from_hsv((rank as f64 * 0.382).fract(), 0.5, 1.0);
        label.set_self_modulate(colour);
        let top = Vector2::new(foot.x, place.end().y);
        let [left, right] = [-PIN, PIN].map(|aside| foot + Vector2::new(aside, -2.0 * PIN));
        let ends = [foot, top, foot, left, foot, right];
        self.lines.push((ends.into(), colour));
    }

    fn trace_shapes(&mut self, stage: &Stage, body: &Gd<Node>, pose: &Pose) {
        let mut lines: Vec<(Vec<Place>, Color)> = Vec::new();
        let own = self.mind().and_then(|mind| mind.body_lines());
        if self.show_path {
            let own = own.as_ref().map(|it| [&[pose.origin], &it.1[..]].concat());
            lines.push((own.unwrap_or_else(|| shapes::path(body, pose)), PATH));
        }
        let faced = own.map(|(ahead, _)| Pose {
            origin: pose.origin,
            ahead,
            aside: match stage {
                Stage::Flat => Vector3::new(ahead.y, -ahead.x, 0.0),
                Stage::Solid { .. } => ahead.cross(Vector3::UP),
            },
        });
        let pose = faced.as_ref().unwrap_or(pose);
        if let Some(mind) = self.mind().filter(|_| self.show_senses) {
            let cones = mind.peek(|agent| shapes::senses(pose, agent));
            lines.extend(cones.into_iter().flatten().zip(RANGES.into_iter().cycle()));
        }
        if let Some(mind) = (!self.ranges.is_empty()).then(|| self.mind()).flatten() {
            let facing = self.base().get_node_or_null(&self.facing_path);
            let turned = facing.as_ref().and_then(Pose::of).map(|turned| Pose {
                origin: pose.origin,
                ..turned
            });
            let pose = turned.as_ref().unwrap_or(pose);
            for (text, colour) in self.ranges.as_slice().iter().zip(RANGES.iter().cycle()) {
                match mind.peek(|agent| shapes::measure(&text.to_string(), agent)) {
                    Some(Ok((radius, degrees))) => {
                        lines.push((shapes::range(pose, radius, degrees), *colour));
                    }
                    Some(Err(fault)) if !self.faulty_ranges.contains(text) => {
                        self.faulty_ranges.push(text.clone());
                        let place = self.base().get_path().to_string();
                        report::error(&place, format!("ranges: {fault}"));
                    }
                    _ => {}
                }
            }
        }
        let drawn = lines
            .iter()
            .map(|(it, colour)| (stage.segments(it), *colour));
        self.lines.extend(drawn.filter(|it| !it.0.is_empty()));
    }

    fn draw_lines(&mut self) {
        let (lines, mut base) = (self.lines.clone(), self.base_mut());
        let to_canvas = base.get_global_transform();
        // An enemy that is scaled to nothing, as it spawns or dies, has no inverse.
        if !lines.is_empty() && to_canvas.determinant() != 0.0 {
            base.draw_set_transform_matrix(to_canvas.affine_inverse());
            for (ends, colour) in &lines {
                base.draw_multiline(ends, *colour);
            }
        }
    }
}
