//! Numbers and vectors of four bodies at once. Each lane is rounded as one body's would be.

use std::ops::{Add, Div, Mul, Sub};

use glam::{BVec4A, Vec4};

use crate::Vec3;
use crate::settings::Space;

pub(super) const LANES: usize = 4;

pub(super) type Numbers = Vec4;
pub(super) type Mask = BVec4A;

/// All that is kept of some kind for four bodies.
pub(super) trait Block: Copy {
    /// Visits each of its numbers, with the same of another block.
    fn zip(&mut self, other: &Self, visit: &impl Fn(&mut Numbers, &Numbers));

    #[inline]
    fn copy_lane(&mut self, to: usize, other: &Self, from: usize) {
        self.zip(other, &|own, other| own[to % LANES] = other[from % LANES]);
    }
}

impl Block for Numbers {
    #[inline(always)]
    fn zip(&mut self, other: &Self, visit: &impl Fn(&mut Numbers, &Numbers)) {
        visit(self, other);
    }
}

/// Declares a struct whose fields are all blocks.
macro_rules! block {
    ($(#[$doc:meta])* struct $name:ident { $($(#[$note:meta])* $seen:vis $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        pub(super) struct $name { $($(#[$note])* $seen $field: $type,)* }

        impl Block for $name {
            #[inline(always)]
            fn zip(&mut self, other: &Self, visit: &impl Fn(&mut Numbers, &Numbers)) {
                $(self.$field.zip(&other.$field, visit);)*
            }
        }
    };
}
pub(super) use block;

block! {
    struct Vectors {
        x: Numbers,
        y: Numbers,
        z: Numbers,
    }
}

impl Vectors {
    #[inline(always)]
    pub fn splat(vector: Vec3) -> Self {
        let [x, y, z] = vector.to_array().map(Numbers::splat);
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Vec3 {
        Vec3::from_array(self.array(lane))
    }

    #[inline(always)]
    pub fn array(&self, lane: usize) -> [f32; 3] {
        [self.x[lane], self.y[lane], self.z[lane]]
    }

    #[inline(always)]
    fn with(self, other: Self, join: impl Fn(Numbers, Numbers) -> Numbers) -> Self {
        Self {
            x: join(self.x, other.x),
            y: join(self.y, other.y),
            z: join(self.z, other.z),
        }
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(Numbers) -> Numbers) -> Self {
        self.with(self, |own, _| change(own))
    }

    #[inline(always)]
    pub fn select(mask: Mask, yes: Self, no: Self) -> Self {
        yes.with(no, |yes, no| Numbers::select(mask, yes, no))
    }

    #[inline(always)]
    pub fn length_squared(self) -> Numbers {
        self.x * self.x + self.y * self.y + self.z * self.z
    }

    #[inline(always)]
    pub fn length(self) -> Numbers {
        roots(self.length_squared())
    }

    #[inline(always)]
    pub fn largest_part(self) -> Numbers {
        self.x.abs().max(self.y.abs()).max(self.z.abs())
    }
}

impl Add for Vectors {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.with(other, Numbers::add)
    }
}

impl Sub for Vectors {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.with(other, Numbers::sub)
    }
}

impl Mul<Numbers> for Vectors {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Numbers) -> Self {
        self.map(|part| part * factor)
    }
}

impl Div<Numbers> for Vectors {
    type Output = Self;

    #[inline(always)]
    fn div(self, divisor: Numbers) -> Self {
        self.map(|part| part / divisor)
    }
}

/// Whether bodies steer along `y` and `z`. All do along `x`.
#[derive(Clone, Copy)]
pub(super) struct Axes(Mask, Mask);

impl Axes {
    pub fn of(space: Space) -> Self {
        let [_, y, z] = space.level(Vec3::ONE).to_array();
        Self(Mask::splat(y != 0.0), Mask::splat(z != 0.0))
    }

    #[inline(always)]
    pub fn level(self, vectors: Vectors) -> Vectors {
        Vectors {
            y: Numbers::select(self.0, vectors.y, Numbers::ZERO),
            z: Numbers::select(self.1, vectors.z, Numbers::ZERO),
            ..vectors
        }
    }
}

/// One instruction, where glam's own makes four calls to `libm`.
#[inline(always)]
pub(super) fn roots(squares: Numbers) -> Numbers {
    squares.to_array().map(f32::sqrt).into()
}

/// The first lane that is not in `sound`, of a block that holds so many bodies or more.
#[inline(always)]
pub(super) fn first_stray(sound: Mask, bodies: usize) -> Option<usize> {
    match sound.all() {
        true => None,
        false => Some(sound.bitmask().trailing_ones() as usize).filter(|&lane| lane < bodies),
    }
}
