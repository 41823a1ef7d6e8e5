//! The unit that a file's heights are in.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail};

/// A length, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit(pub f64);

impl Unit {
    pub const METRE: Self = Self(1.0);
    pub const FOOT: Self = Self(0.3048);
    pub const SURVEY_FOOT: Self = Self(1200.0 / 3937.0);

    /// The unit that has this number in the EPSG's register.
    pub(crate) fn from_code(code: u16) -> Result<Self> {
        Ok(match code {
            9001 => Self::METRE,
            9002 => Self::FOOT,
            9003 => Self::SURVEY_FOOT,
            1025 => Self(0.001),
            1033 => Self(0.01),
            9036 => Self(1000.0),
            _ => bail!("lengths are in the EPSG's unit {code}, which is neither metres nor feet"),
        })
    }
}

/// A number of metres, or a name as files spell it: `ft`, `Foot_US`, `meters above sea level`.
impl FromStr for Unit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.to_lowercase().replace("meter", "metre");
        let words: Vec<_> = name.split(|letter: char| !letter.is_alphanumeric()).collect();
        let is_survey = words.iter().any(|word| matches!(*word, "us" | "survey"));
        let named = words.iter().find_map(|word| match word.trim_end_matches('s') {
            "m" | "metre" | "masl" => Some(Self::METRE),
            "dm" | "decimetre" => Some(Self(0.1)),
            "cm" | "centimetre" => Some(Self(0.01)),
            "mm" | "millimetre" => Some(Self(0.001)),
            "km" | "kilometre" => Some(Self(1000.0)),
            "ft" | "foot" | "feet" if !is_survey => Some(Self::FOOT),
            "ft" | "foot" | "feet" | "ftu" => Some(Self::SURVEY_FOOT),
            _ => None,
        });
        // "0.1 m" is not a metre.
        let named = named.filter(|_| !text.contains(|letter: char| letter.is_ascii_digit()));
        let number = text.trim().parse().ok().filter(|metres| (1e-6..=1e6).contains(metres));
        named.or(number.map(Self)).with_context(|| {
            format!("the unit {text:?} is not m, cm, mm, km, ft, us-ft or a number of metres")
        })
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is = |other: Self| (self.0 / other.0 - 1.0).abs() < 1e-7;
        match self {
            _ if is(Self::METRE) => write!(f, "metres"),
            _ if is(Self::FOOT) => write!(f, "feet"),
            _ if is(Self::SURVEY_FOOT) => write!(f, "US survey feet"),
            Self(metres) => write!(f, "units of {metres} m"),
        }
    }
}
