//! The kinds of value in a scene file. Each checks itself as it is read, so that an error can
//! point at its line.

use glkit::glm::DVec3;
use glkit::prelude::*;
use serde::Deserialize;

use crate::{Material, Motion};

/// Declares a number that must pass a test.
macro_rules! number {
    ($name:ident, $range:expr, $wanted:literal $(, in steps of $step:literal)?) => {
        #[derive(Clone, Copy, Deserialize)]
        #[serde(try_from = "f64")]
        pub struct $name(pub f64);

        impl TryFrom<f64> for $name {
            type Error = String;

            fn try_from(value: f64) -> Result<Self, String> {
                let is_valid = $range.contains(&value) $(&& value % $step == 0.0)?;
                is_valid.then_some(Self(value)).ok_or_else(|| format!("{value:?} is not {}", $wanted))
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
number!(Count, 1.0..=100_000.0, "a whole number, from 1 to 100000", in steps of 1.0);
number!(Sides, 3.0..=1000.0, "a whole number, from 3 to 1000", in steps of 1.0);
number!(Period, 0.01..=LARGEST, "a time of 0.01 seconds or more");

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

    /// Where it is once `origin` has been moved to (0, 0, 0).
    pub fn placed(self, origin: DVec3) -> Vec3 {
        (self.vector() - origin).cast()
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

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MaterialEntry {
    #[serde(alias = "colour")]
    color: Option<Rgb>,
    specular: Option<Share>,
    shininess: Option<Exponent>,
}

impl MaterialEntry {
    pub fn build(&self) -> Material {
        let specular = self.specular.map_or(0.0, |share| share.0 as f32);
        // A matt surface's highlight is multiplied by 0, so it may as well be quick to work out.
        let usual = if specular > 0.0 { 40 } else { 1 };
        let shininess = self.shininess.map_or(usual, |exponent| exponent.0.round() as i32);
        Material { colour: self.color.unwrap_or(Rgb::grey(0.8)).colour(), specular, shininess }
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MotionEntry {
    about: Option<Point>,
    spin: Option<Coordinate>,
    swing: Option<Coordinate>,
    travel: Option<Point>,
    period: Option<Period>,
}

impl MotionEntry {
    pub fn build(&self, origin: DVec3) -> Motion {
        let radians = |angle: Option<Coordinate>| angle.map_or(0.0, |it| it.0.to_radians() as f32);
        let (spin, swing) = (radians(self.spin), radians(self.swing));
        let travel = self.travel.unwrap_or(Point::ZERO).vector().cast();
        if (spin, swing, travel) == (0.0, 0.0, Vec3::zeros()) {
            return Motion::default();
        }
        let about = self.about.unwrap_or(Point::ZERO).placed(origin);
        Motion {
            about,
            spin,
            swing,
            travel,
            rate: self.period.map_or(0.25, |it| 1.0 / it.0 as f32),
        }
    }
}
