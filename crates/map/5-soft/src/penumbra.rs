use crate::shadow_map::{FAR, FOV, NEAR};

/// A penumbra's radius in the map, for each unit of depth between blocker and receiver.
///
/// The radius grows with the difference of their inverse distances. So does depth, as perspective
/// stores it, and so one factor serves for the whole map.
pub fn spread(light_radius: f32) -> f32 {
    let width_at_distance_one = 2.0 * (FOV / 2.0).to_radians().tan();
    light_radius / width_at_distance_one * (1.0 / NEAR - 1.0 / FAR)
}
