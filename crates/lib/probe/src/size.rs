use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A picture's width and height in pixels, written `640x480`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The width divided by the height.
    pub fn aspect(self) -> f32 {
        self.width as f32 / self.height as f32
    }

    /// How many pixels there are.
    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The width and height as OpenGL takes them.
    pub fn signed(self) -> (i32, i32) {
        (self.width as i32, self.height as i32)
    }
}

impl From<(u32, u32)> for Size {
    fn from((width, height): (u32, u32)) -> Self {
        Self { width, height }
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sides = text.split_once(['x', 'X', '×']);
        match sides.map(|(width, height)| (width.trim().parse(), height.trim().parse())) {
            Some((Ok(0), _) | (_, Ok(0))) => Err("a size must be at least 1x1"),
            Some((Ok(width), Ok(height))) => Ok(Self { width, height }),
            _ => Err("a size is WIDTHxHEIGHT in whole pixels, such as 800x600"),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl TryFrom<String> for Size {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Size> for String {
    fn from(size: Size) -> Self {
        size.to_string()
    }
}
