//! The sweep against geometry worked out on paper, and against the march.

use fastrand::Rng;
use sunsweep::{Cell, Error, LIT, MAX_SIDE, March, SHADOW, Sun, Terrain};

const AWKWARD_AZIMUTHS: [f32; 9] = [0.0, 45.0, 90.0, 179.9, 180.0, 270.0, 359.9, 360.0, -90.0];

struct Map {
    heights: Vec<f32>,
    width: usize,
    cell: Cell,
}

impl Map {
    fn new(width: usize, height: usize, mut ground: impl FnMut(f32, f32) -> f32) -> Self {
        let heights = (0..width * height).map(|i| ground((i % width) as f32, (i / width) as f32));
        Self { heights: heights.collect(), width, cell: Cell::square(1.0) }
    }

    /// Hills made of waves from 6 to 100 cells long.
    fn hills(width: usize, height: usize, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let wave = |_| (16f32.powf(-random.f32()), 6.3 * random.f32(), 6.3 * random.f32());
        let waves: Vec<_> = (0..16).map(wave).collect();
        Self::new(width, height, |x, y| {
            let wave = |&(rate, turn, phase): &(f32, f32, f32)| {
                0.25 / rate * (rate * (x * turn.cos() + y * turn.sin()) + phase).sin()
            };
            waves.iter().map(wave).sum()
        })
    }

    fn terrain(&self) -> Terrain<'_> {
        Terrain::new(&self.heights, self.width, self.cell).unwrap()
    }

    fn sweep(&self, azimuth: f32, altitude: f32) -> Vec<bool> {
        let mut mask = vec![1; self.heights.len()];
        self.terrain().sweep(Sun { azimuth, altitude }, &mut mask).unwrap();
        assert!(mask.iter().all(|cell| [LIT, SHADOW].contains(cell)), "a cell was left out");
        mask.iter().map(|&cell| cell == LIT).collect()
    }

    fn march(&self, azimuth: f32, altitude: f32) -> Vec<bool> {
        let march = March::new(self.terrain(), Sun { azimuth, altitude }).unwrap();
        (0..self.heights.len()).map(|i| march.is_lit(i % self.width, i / self.width)).collect()
    }

    fn both(&self, azimuth: f32, altitude: f32) -> [Vec<bool>; 2] {
        [self.sweep(azimuth, altitude), self.march(azimuth, altitude)]
    }
}

fn differing(a: &[bool], b: &[bool]) -> f32 {
    a.iter().zip(b).filter(|(a, b)| a != b).count() as f32 / a.len() as f32
}

#[test]
fn a_wall_10_high_shades_9_cells_and_not_the_11th() {
    // Each sun, with the distance of a cell behind a wall that faces it.
    type Behind = fn(f32, f32) -> f32;
    let suns: [(f32, Behind); 4] = [
        (90.0, |x, _| 20.0 - x),
        (270.0, |x, _| x - 20.0),
        (0.0, |_, y| y - 20.0),
        (180.0, |_, y| 20.0 - y),
    ];
    for (azimuth, behind) in suns {
        let wall = Map::new(41, 37, |x, y| if behind(x, y) == 0.0 { 10.0 } else { 0.0 });
        for mask in wall.both(azimuth, 45.0) {
            for (lit, behind) in mask.into_iter().zip(Map::new(41, 37, behind).heights) {
                let shaded = (1.0..=9.0).contains(&behind);
                assert!(behind == 10.0 || lit != shaded, "{behind} behind, at {azimuth}°");
            }
        }
    }
}

#[test]
fn a_cone_casts_its_exact_shadow_in_every_direction() {
    let (radius, peak, altitude) = (25.0, 30.0, 20f32);
    let length = peak / altitude.to_radians().tan();
    for cell in [Cell::square(1.0), Cell { east: 0.7, south: 1.3 }] {
        let place = |x: f32, y: f32| ((x - 130.0) * cell.east, (90.0 - y) * cell.south);
        let cone = Map::new(261, 181, |x, y| {
            let (east, north) = place(x, y);
            (peak * (1.0 - east.hypot(north) / radius)).max(0.0)
        });
        let cone = Map { cell, ..cone };
        for azimuth in (0..360).step_by(23).map(|degrees| degrees as f32) {
            let (sin, cos) = azimuth.to_radians().sin_cos();
            for mask in cone.both(azimuth, altitude) {
                let mut shaded = 0;
                for (i, lit) in mask.into_iter().enumerate() {
                    // On the ground, the shadow lies between the two tangents from its tip.
                    let (east, north) = place((i % 261) as f32, (i / 261) as f32);
                    let (behind, aside) = (-east * sin - north * cos, east * cos - north * sin);
                    let half_angle = (radius / length).asin();
                    let inside =
                        (length - behind) * half_angle.sin() - aside.abs() * half_angle.cos();
                    let expected = inside > 0.0 && behind > radius * radius / length;
                    if east.hypot(north) > radius + 2.0 && inside.abs() > 1.0 {
                        assert_eq!(!lit, expected, "({east}, {north}) at {azimuth}°");
                        shaded += usize::from(expected);
                    }
                }
                assert!(shaded > 500);
            }
        }
    }
}

#[test]
fn the_sweep_is_within_2_percent_of_the_march() {
    let hills = Map::hills(150, 131, 1);
    let azimuths = (0..360).step_by(13).map(|degrees| degrees as f32).chain(AWKWARD_AZIMUTHS);
    for azimuth in azimuths {
        for altitude in [8.0, 20.0] {
            let [sweep, march] = hills.both(azimuth, altitude);
            assert!(differing(&march, &vec![true; march.len()]) > 0.1, "too little shadow");
            let error = differing(&sweep, &march);
            assert!(error < 0.02, "{error} at {azimuth}°, {altitude}°");
        }
    }
}

#[test]
fn neighbouring_azimuths_give_neighbouring_masks() {
    let hills = Map::hills(90, 70, 2);
    for tenths in (0..3600).step_by(150).flat_map(|round| round - 5..round + 5) {
        let last = hills.sweep((tenths - 1) as f32 / 10.0, 12.0);
        let mask = hills.sweep(tenths as f32 / 10.0, 12.0);
        assert!(differing(&mask, &last) < 0.01, "a jump at {tenths} tenths of a degree");
    }
    assert_eq!(hills.sweep(0.0, 12.0), hills.sweep(360.0, 12.0));
    assert_eq!(hills.sweep(270.0, 12.0), hills.sweep(-90.0, 12.0));
}

#[test]
fn along_the_grid_every_size_matches_the_march_exactly() {
    let mut random = Rng::with_seed(3);
    let sides = [1, 2, 3, 15, 16, 17, 31, 32, 33, 70];
    for (width, height) in sides.into_iter().flat_map(|width| sides.map(|height| (width, height))) {
        let rough = Map::new(width, height, |_, _| 30.0 * random.f32().powi(20));
        for azimuth in [0.0, 90.0, 180.0, 270.0] {
            let [sweep, march] = rough.both(azimuth, 25.0);
            assert_eq!(sweep, march, "{width} × {height} at {azimuth}°");
        }
        for azimuth in AWKWARD_AZIMUTHS {
            rough.sweep(azimuth, 25.0);
        }
    }
}

#[test]
fn swapping_rows_and_columns_swaps_the_mask() {
    // The two kinds of ray share no code, so each checks the other.
    let (width, height) = (97, 64);
    let hills = Map::hills(width, height, 4);
    let swapped = Map::new(height, width, |x, y| hills.heights[x as usize * width + y as usize]);
    for azimuth in (0..360).map(|degrees| degrees as f32) {
        let (mask, other) = (hills.sweep(azimuth, 6.0), swapped.sweep(270.0 - azimuth, 6.0));
        let inner = (1..height - 1).flat_map(|y| (1..width - 1).map(move |x| (x, y)));
        let wrong = inner.filter(|(x, y)| mask[y * width + x] != other[x * height + y]).count();
        // They differ only in which ray first comes in round the corner.
        assert!(wrong <= width * height / 500, "{wrong} cells at {azimuth}°");
    }
}

#[test]
fn the_longest_map_is_as_exact_at_its_far_end() {
    let post = |at: f32| if at == 65_000.0 { 3010.2 } else { 3000.0 };
    let row = Map::new(MAX_SIDE, 1, |x, _| post(x)).sweep(270.0, 45.0);
    let column = Map::new(1, MAX_SIDE, |_, y| post(y)).sweep(0.0, 45.0);
    for mask in [row, column] {
        assert!((0..MAX_SIDE).filter(|&i| !mask[i]).eq(65_001..=65_010));
    }
}

#[test]
fn noon_is_all_lit_and_night_all_dark() {
    let hills = Map::hills(20, 20, 5);
    for (altitude, lit) in [(90.0, true), (89.999, true), (0.0, false), (-5.0, false)] {
        assert!(hills.both(30.0, altitude).concat().iter().all(|&cell| cell == lit));
    }
}

#[test]
fn a_high_plain_does_not_shade_itself() {
    let plain = Map::new(50, 50, |_, _| 4321.7);
    assert!((0..360).all(|azimuth| !plain.sweep(azimuth as f32, 0.001).contains(&false)));
}

#[test]
fn cells_with_no_data_cast_no_shadow() {
    let mut random = Rng::with_seed(6);
    let holes = Map::new(40, 40, |_, _| if random.u8(..5) == 0 { f32::NAN } else { -50.0 });
    for azimuth in (0..360).step_by(15) {
        assert!(!holes.both(azimuth as f32, 5.0).concat().contains(&false));
    }
}

#[test]
fn shadows_pass_over_and_beside_cells_with_no_data() {
    let line = [0.0, 0.0, 0.0, f32::NAN, 3.5];
    let lit = [true, false, false, true, true];
    let between_voids =
        |along: f32, across| if across == 1.0 { line[along as usize] } else { f32::NAN };
    for mask in Map::new(5, 3, between_voids).both(90.0, 45.0) {
        assert_eq!(mask[5..10], lit);
    }
    for mask in Map::new(3, 5, |x, y| between_voids(y, x)).both(180.0, 45.0) {
        assert!(mask.into_iter().skip(1).step_by(3).eq(lit));
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let cell = Cell::square(1.0);
    let refusal = |heights: &[f32], width, cell| Terrain::new(heights, width, cell).unwrap_err();
    assert_eq!(refusal(&[], 1, cell), Error::Shape { cells: 0, width: 1 });
    assert_eq!(refusal(&[0.0; 5], 2, cell), Error::Shape { cells: 5, width: 2 });
    assert_eq!(refusal(&[0.0; 5], 0, cell), Error::Shape { cells: 5, width: 0 });
    assert!(matches!(refusal(&vec![0.0; MAX_SIDE + 1], 1, cell), Error::TooLarge { .. }));
    for side in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(matches!(refusal(&[0.0], 1, Cell::square(side)), Error::Cell(_)));
    }

    let terrain = Terrain::new(&[0.0; 4], 2, cell).unwrap();
    let sweep = |azimuth, altitude, mask: &mut [u8]| terrain.sweep(Sun { azimuth, altitude }, mask);
    assert_eq!(sweep(0.0, 9.0, &mut [0; 3]), Err(Error::Mask { mask: 3, cells: 4 }));
    assert!(matches!(sweep(f32::INFINITY, 9.0, &mut [0; 4]), Err(Error::Sun(_))));
    assert!(matches!(sweep(0.0, f32::NAN, &mut [0; 4]), Err(Error::Sun(_))));
}
