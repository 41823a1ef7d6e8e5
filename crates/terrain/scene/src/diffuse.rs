//! The light that the ground would get if nothing cast a shadow.

use rayon::prelude::*;

use crate::{Ground, Sun};

/// A small map is not worth waking a second thread for.
const ROWS_A_TASK: usize = 256;

impl Ground {
    /// Fills a light map with Lambert's law: the cosine between the ground's normal and the sun.
    pub fn diffuse(&self, sun: &Sun, light: &mut [f32]) {
        let [sun_east, sun_up, sun_south] = sun.direction().into();
        let [per_column, per_row] = self.cell.map(|side| 0.5 / side);
        let lambert = move |west: f32, east: f32, north: f32, south: f32| {
            let level_if_unknown = |slope: f32| if slope.is_nan() { 0.0 } else { slope };
            // The normal is (x, 1, z), scaled to a length of one.
            let x = level_if_unknown((west - east) * per_column);
            let z = level_if_unknown((north - south) * per_row);
            ((x * sun_east + sun_up + z * sun_south) / (x * x + 1.0 + z * z).sqrt()).max(0.0)
        };

        let last = self.columns - 1;
        let row = |row: usize| &self.heights[row.min(self.rows - 1) * self.columns..][..=last];
        let rows = light.par_chunks_mut(self.columns).with_min_len(ROWS_A_TASK);
        rows.enumerate().for_each(|(y, light)| {
            let (north, here, south) = (row(y.saturating_sub(1)), row(y), row(y + 1));
            let inner = here.windows(3).zip(&north[1..]).zip(&south[1..]);
            for (light, ((here, &north), &south)) in light[1..].iter_mut().zip(inner) {
                *light = lambert(here[0], here[2], north, south);
            }
            for x in [0, last] {
                light[x] =
                    lambert(here[x.saturating_sub(1)], here[last.min(x + 1)], north[x], south[x]);
            }
        });
    }
}
