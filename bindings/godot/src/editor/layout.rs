//! A brain's chart as Godot's values, which `addon/editor/chart` draws.

use godot::prelude::*;
use mobmind::Brain;
use mobmind_graph::{Arrow, Layout, Mark, MarkKind, Point, Rect, StateBox, Text, TextStyle};

pub fn of(brain: &Brain, brief: bool) -> VarDictionary {
    let layout = match brief {
        true => Layout::brief(brain),
        false => Layout::new(brain),
    };
    vdict! {
        "size" => point(layout.size()),
        "boxes" => &list(layout.boxes(), |state| state_box(brain, state)),
        "arrows" => &list(layout.arrows(), |it| arrow(brain, it)),
        "marks" => &list(layout.marks(), mark),
        "texts" => &list(layout.texts(), text),
    }
}

fn list<T>(items: &[T], convert: impl Fn(&T) -> VarDictionary) -> Array<VarDictionary> {
    items.iter().map(convert).collect()
}

fn point([x, y]: Point) -> Vector2 {
    Vector2::new(x, y)
}

fn rect(rect: Rect) -> Rect2 {
    Rect2::from_position_end(point(rect.min), point(rect.max))
}

fn state_box(brain: &Brain, state: &StateBox) -> VarDictionary {
    vdict! {
        "path" => brain.path(state.state()),
        "rect" => rect(state.rect()),
        "depth" => state.depth() as i64,
        "leaf" => state.is_leaf(),
        "region" => state.is_region(),
        "final" => state.is_final(),
    }
}

/// An initial arrow has the transition -1; one that ends at a choice has no target.
fn arrow(brain: &Brain, arrow: &Arrow) -> VarDictionary {
    let transition = arrow.transition();
    let points: PackedVector2Array = arrow.points().iter().copied().map(point).collect();
    vdict! {
        "transition" => transition.map_or(-1, |id| id.index() as i64),
        "target" => arrow.target().map_or("", |state| brain.path(state)),
        "interrupt" => arrow.is_interrupt(),
        "points" => &points,
        "label" => arrow.label().map(rect).unwrap_or_default(),
    }
}

fn mark(mark: &Mark) -> VarDictionary {
    let kind = match mark.kind() {
        MarkKind::Initial => "initial",
        MarkKind::Any => "any",
        MarkKind::Choice => "choice",
        _ => "note",
    };
    vdict! { "kind" => kind, "rect" => rect(mark.rect()) }
}

fn text(text: &Text) -> VarDictionary {
    let style = match text.style() {
        TextStyle::Name => "name",
        TextStyle::Label => "label",
        _ => "note",
    };
    vdict! {
        "text" => text.content(),
        "at" => point(text.at()),
        "size" => text.size(),
        "width" => text.width(),
        "style" => style,
        "step" => text.step().map_or(-1, |step| step.index() as i32),
    }
}
