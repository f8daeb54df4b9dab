//! The game's squads, which span all minds and crowds. They live on the main thread.

mod api;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use godot::init::is_main_thread;
use godot::prelude::*;
use mobmind::{Brain, Crowd, Squads};

use crate::crowd::MobCrowd;
use crate::report;
use crate::{entity, runtime};

#[derive(Default)]
struct State {
    squads: Squads,
    /// By squad and token. These are the game's settings, and outlast the squads.
    counts: BTreeMap<(String, String), u32>,
    crowds: Vec<InstanceId>,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
    /// How many crowds have a brain that uses squads. While there is none, nobody joins one.
    static USERS: Cell<usize> = const { Cell::new(0) };
    static HAVE_ALL_JOINED: Cell<bool> = const { Cell::new(false) };
    /// Counts updates.
    static ROUND: Cell<u64> = const { Cell::new(1) };
}

/// Held by a crowd whose brain uses squads. With the last, as at the end of a level, they are forgotten.
pub struct Use(());

impl Use {
    pub fn of(brain: &Brain) -> Option<Self> {
        (brain.uses_squad() && is_main_thread()).then(|| {
            USERS.set(USERS.get() + 1);
            Self(())
        })
    }
}

impl Drop for Use {
    fn drop(&mut self) {
        if is_main_thread() && USERS.replace(USERS.get() - 1) == 1 {
            HAVE_ALL_JOINED.set(false);
            _ = STATE.try_with(|state| state.borrow_mut().begin(Squads::new()));
        }
    }
}

impl State {
    fn begin(&mut self, squads: Squads) {
        self.squads = squads;
        for ((squad, token), &count) in &self.counts {
            self.squads.set_token_count(squad, token, Some(count));
        }
    }
}

pub fn are_in_use() -> bool {
    USERS.get() > 0
}

pub fn with<T>(action: impl FnOnce(&mut Squads) -> T) -> T {
    STATE.with_borrow_mut(|state| action(&mut state.squads))
}

/// Has a `MobCrowd` take part in updates for as long as it lives.
pub fn enlist(crowd: InstanceId) {
    if !is_main_thread() {
        return;
    }
    runtime::connect();
    STATE.with_borrow_mut(|state| {
        if !state.crowds.contains(&crowd) {
            state.crowds.push(crowd);
        }
    });
}

/// Lets squads keep up with a member that is stepped more often than the physics frames that update
/// them. `round` is that member's own note of when it was last stepped.
pub fn before_step(round: &Cell<u64>, seconds: f64) {
    if are_in_use() {
        if round.get() == ROUND.get() && seconds.is_finite() && seconds >= 0.0 {
            update(seconds);
        }
        round.set(ROUND.get());
    }
}

fn enlisted() -> Vec<Gd<MobCrowd>> {
    STATE.with_borrow_mut(|state| {
        state.crowds.retain(|id| id.lookup_validity());
        let ids = state.crowds.iter();
        ids.flat_map(|&id| Gd::try_from_instance_id(id)).collect()
    })
}

/// Hands out shared values, told events and tokens, and calls the hooks that this leads to.
pub fn update(seconds: f64) {
    if !are_in_use() {
        return;
    }
    ROUND.set(ROUND.get() + 1);
    let (groups, mut hordes) = (runtime::groups(), enlisted());
    if !HAVE_ALL_JOINED.replace(true) {
        for group in &groups {
            group.for_each_member(|mind| mind.join_squad());
        }
    }
    let with_tokens = || {
        groups
            .iter()
            .filter(|it| it.crowd().brain().tokens().next().is_some())
    };
    for group in with_tokens() {
        group.for_each_member(|mind| {
            mind.review_squad();
            // A paused agent's grants lapse, but one that is stepped by hand only seems paused.
            mind.show_true_pause();
        });
    }
    let outcome = {
        let mut of_minds: Vec<_> = groups.iter().filter_map(|it| it.deciding()).collect();
        let mut hordes: Vec<_> = hordes.iter_mut().map(Gd::bind_mut).collect();
        let of_hordes = hordes.iter_mut().filter_map(|it| it.crowd_mut());
        let mut crowds: Vec<&mut Crowd> = of_minds
            .iter_mut()
            .map(|it| &mut **it)
            .chain(of_hordes)
            .collect();
        with(|squads| {
            entity::sweep(squads);
            squads.update(seconds, &mut crowds)
        })
    };
    with_tokens().for_each(|group| group.for_each_member(|mind| mind.hide_true_pause()));
    report::or_blank(outcome.map_err(Into::into), || "MobSquads".into());
    groups.iter().for_each(|group| group.deliver(None));
}
