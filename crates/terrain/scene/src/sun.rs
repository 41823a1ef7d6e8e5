use glkit::prelude::*;

use crate::Ground;

/// The sun, and the way to it over the grid.
#[derive(Clone, Copy, Debug)]
pub struct Sun {
    /// Degrees clockwise from north.
    pub azimuth: f32,
    /// Degrees above the horizon.
    pub altitude: f32,
    /// A step of one cell towards the sun crosses `x` columns and `y` rows, so x² + y² = 1.
    pub x: f32,
    pub y: f32,
    /// How many metres a ray climbs in that step.
    pub rise: f32,
}

impl Sun {
    pub fn new(ground: &Ground, azimuth: f32, altitude: f32) -> Self {
        // `max` turns the NaN from an absurd speed × time into north.
        let azimuth = azimuth.rem_euclid(360.0).max(0.0);
        let altitude = altitude.clamp(-90.0, 90.0);
        // The cosine of 90° comes out as 6e-17, and a sun due east should be exactly so.
        let exact = |part: f64| if part.abs() < 1e-9 { 0.0 } else { part };
        let (east, north) = f64::from(azimuth).to_radians().sin_cos();
        let [to_column, to_row] = ground.cell.map(f64::from);
        let (x, y) = (exact(east) / to_column, -exact(north) / to_row);
        let metres = 1.0 / x.hypot(y);
        let rise = metres * f64::from(altitude).to_radians().tan();
        Self {
            azimuth,
            altitude,
            x: (x * metres) as f32,
            y: (y * metres) as f32,
            rise: rise as f32,
        }
    }

    pub fn is_up(&self) -> bool {
        self.altitude > 0.0
    }

    /// The unit vector towards the sun, in a world where x is east, y up and z south.
    pub fn direction(&self) -> Vec3 {
        let (east, north) = self.azimuth.to_radians().sin_cos();
        let (up, level) = self.altitude.to_radians().sin_cos();
        vec3(level * east, up, -level * north)
    }
}
