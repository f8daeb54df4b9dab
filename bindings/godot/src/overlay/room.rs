//! Keeping the texts of enemies that stand close together apart.

use std::cell::RefCell;

use godot::classes::Engine;
use godot::prelude::*;

/// In a thicker crowd than this nothing can be read anyway, and the search would take long.
const MOST_TEXTS: usize = 100;
const MOST_MOVES: usize = 12;

thread_local! {
    /// A frame, and where the texts of each viewport stand in it.
    static TAKEN: RefCell<(u64, Vec<(Rid, Rect2)>)> = RefCell::default();
}

/// Takes the first free place at or above `wanted`, and says how many were taken before it.
pub fn take(viewport: Rid, mut wanted: Rect2) -> (Rect2, usize) {
    TAKEN.with_borrow_mut(|(frame, taken)| {
        let now = Engine::singleton().get_process_frames();
        if std::mem::replace(frame, now) != now {
            taken.clear();
        }
        let rank = taken.len();
        if rank < MOST_TEXTS {
            for _ in 0..MOST_MOVES {
                let is_in_the_way = |it: &&(Rid, Rect2)| {
                    it.0 == viewport && it.1.intersects_exclude_borders(wanted)
                };
                let Some((_, other)) = taken.iter().find(is_in_the_way) else {
                    break;
                };
                wanted.position.y = other.position.y - wanted.size.y;
            }
            taken.push((viewport, wanted));
        }
        (wanted, rank)
    })
}
