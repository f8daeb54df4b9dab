//! A k-d tree that is the order of a slice, so that building it again allocates nothing.

use crate::Vec3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub entity: u64,
    pub position: Vec3,
    /// Along which axis it parts those before it from those after it.
    pub axis: usize,
}

/// A squared distance, and an entity to break ties, so that the tree's shape never shows.
pub(crate) type Rank = (f32, u64);

/// Before all members.
pub(crate) const FIRST: Rank = (-1.0, 0);

/// So few are looked through one by one.
const LEAF: usize = 8;

pub(crate) fn build(members: &mut [Member]) {
    if members.len() <= LEAF {
        return;
    }
    let (low, high) = members
        .iter()
        .fold((Vec3::MAX, Vec3::MIN), |(low, high), member| {
            (low.min(member.position), high.max(member.position))
        });
    let axis = (high - low).max_position();
    let (before, middle, after) = members
        .select_nth_unstable_by(members.len() / 2, |one, other| {
            one.position[axis].total_cmp(&other.position[axis])
        });
    middle.axis = axis;
    build(before);
    build(after);
}

/// The first member that `accepts` takes, of those whose rank lies between the two.
pub(crate) fn nearest(
    members: &[Member],
    from: Vec3,
    after: Rank,
    before: Rank,
    accepts: impl Fn(&Member) -> bool,
) -> Option<(Rank, Vec3)> {
    let mut search = Search {
        from,
        after,
        best: before,
        found: None,
        accepts,
    };
    search.descend(members);
    search.found.map(|position| (search.best, position))
}

struct Search<F> {
    from: Vec3,
    after: Rank,
    best: Rank,
    found: Option<Vec3>,
    accepts: F,
}

impl<F: Fn(&Member) -> bool> Search<F> {
    fn descend(&mut self, members: &[Member]) {
        if members.len() <= LEAF {
            return members.iter().for_each(|member| self.consider(member));
        }
        let (before, rest) = members.split_at(members.len() / 2);
        let (middle, after) = (&rest[0], &rest[1..]);
        let gap = self.from[middle.axis] - middle.position[middle.axis];
        let (near, far) = if gap < 0.0 {
            (before, after)
        } else {
            (after, before)
        };
        self.descend(near);
        self.consider(middle);
        if gap * gap <= self.best.0 {
            self.descend(far);
        }
    }

    fn consider(&mut self, member: &Member) {
        #[cfg(test)]
        tests::COMPARED.set(tests::COMPARED.get() + 1);
        let rank = (self.from.distance_squared(member.position), member.entity);
        if rank < self.best && rank > self.after && (self.accepts)(member) {
            (self.best, self.found) = (rank, Some(member.position));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    thread_local!(pub static COMPARED: Cell<usize> = const { Cell::new(0) });

    #[test]
    fn it_agrees_with_comparing_all_pairs_and_compares_few() {
        let mut dice = fastrand::Rng::with_seed(1);
        // Whole coordinates make ties.
        let mut point = || Vec3::new(dice.u8(..100).into(), 0.0, dice.u8(..100).into());
        let mut members = Vec::from_iter((0..1000).map(|entity| Member {
            entity,
            position: point(),
            axis: 0,
        }));
        build(&mut members);
        for _ in 0..200 {
            let from = point();
            let mut ranks = Vec::from_iter(
                members
                    .iter()
                    .map(|it| (from.distance_squared(it.position), it.entity)),
            );
            ranks.sort_by(|one, other| one.partial_cmp(other).unwrap());
            let mut after = FIRST;
            for expected in &ranks[..3] {
                after = nearest(&members, from, after, (f32::INFINITY, 0), |_| true)
                    .unwrap()
                    .0;
                assert_eq!(after, *expected);
            }
        }
        assert!(
            COMPARED.get() < 600 * 50,
            "{} in 600 searches",
            COMPARED.get()
        );
    }
}
