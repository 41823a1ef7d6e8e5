//! The kinds of value in a scene file. Each checks itself as it is read, so that an error can
//! point at its line.

use glkit::glm::DVec3;
use glkit::prelude::*;
use serde::Deserialize;

/// Declares a number that must pass a test.
macro_rules! number {
    ($name:ident, $range:expr, $wanted:literal) => {
        #[derive(Clone, Copy, Deserialize)]
        #[serde(try_from = "f64")]
        pub struct $name(pub f64);

        impl TryFrom<f64> for $name {
            type Error = String;

            fn try_from(value: f64) -> Result<Self, String> {
                let valid = $range.contains(&value).then_some(Self(value));
                valid.ok_or_else(|| format!("{value:?} is not {}", $wanted))
            }
        }
    };
}

/// [`meshes::MAX_COORDINATE`], before an `f32` has rounded it down.
const LARGEST: f64 = 1e15;

number!(Coordinate, -LARGEST..=LARGEST, "a finite number within ±1e15");
number!(Length, LARGEST.recip()..=LARGEST, "a length, from 1e-15 to 1e15");
number!(Amount, 0.0..=LARGEST, "a finite number of 0 or more");
number!(Share, 0.0..=1.0, "a share, from 0 to 1");
number!(Angle, 0.001..=179.0, "a field of view, from 0.001 to 179 degrees");
number!(Exponent, 1.0..=10_000.0, "an exponent, from 1 to 10000");

/// Three numbers. A Rust array would let a fourth pass unnoticed.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<T>", bound = "T: Deserialize<'de>")]
pub struct Three<T>(pub [T; 3]);

impl<T> TryFrom<Vec<T>> for Three<T> {
    type Error = String;

    fn try_from(numbers: Vec<T>) -> Result<Self, String> {
        let count = numbers.len();
        numbers.try_into().map(Self).map_err(|_| format!("three numbers are needed, not {count}"))
    }
}

pub type Point = Three<Coordinate>;
pub type Rgb = Three<Share>;

impl Point {
    pub const ZERO: Self = Self([Coordinate(0.0); 3]);

    pub fn vector(self) -> DVec3 {
        self.0.map(|part| part.0).into()
    }
}

impl Rgb {
    pub const fn grey(level: f64) -> Self {
        Self([Share(level); 3])
    }

    pub fn colour(self) -> Vec3 {
        self.0.map(|part| part.0 as f32).into()
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "a scale is a finite number, or three of them")]
pub enum Scale {
    Even(Coordinate),
    PerAxis(Point),
}

impl Scale {
    pub fn vector(self) -> DVec3 {
        match self {
            Self::Even(factor) => DVec3::repeat(factor.0),
            Self::PerAxis(factors) => factors.vector(),
        }
    }
}
