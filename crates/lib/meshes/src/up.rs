//! Which way is up in a mesh's file.

use std::str::FromStr;

use nalgebra_glm::{self as glm, Mat3, Vec3};

use crate::Mesh;

/// One of the six directions along an axis: `y`, `z`, `-z` and so on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Up(Vec3);

impl Default for Up {
    fn default() -> Self {
        Self(Vec3::y())
    }
}

impl FromStr for Up {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
        let name = text.strip_prefix(['+', '-']).unwrap_or(text);
        let axis = ["x", "y", "z"].iter().position(|axis| axis.eq_ignore_ascii_case(name));
        axis.map(|axis| Self(Vec3::ith(axis, sign))).ok_or("it must be one of x, y, z, -x, -y, -z")
    }
}

impl Mesh {
    /// Turned until `up` points along +y.
    pub fn upright(self, Up(up): Up) -> Self {
        if up == Vec3::y() {
            return self;
        }
        let right = if up.x == 0.0 { Vec3::x() } else { up.cross(&Vec3::z()) };
        let turn = Mat3::from_columns(&[right, up, right.cross(&up)]).transpose();
        self.transformed(&glm::mat3_to_mat4(&turn))
    }
}
