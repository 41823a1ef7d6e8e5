//! A test terrain of any size, about as steep as a real range at 30 m a cell.

use std::f32::consts::TAU;

use heightmap::Heightmap;

/// Sums waves from 8 to 500 cells long, each as steep as the others.
pub fn generate(side: usize) -> Heightmap {
    let mut random = fastrand::Rng::with_seed(7);
    let mut heights = vec![0.0; side * side];
    for _ in 0..40 {
        let rate = TAU / (8.0 * 64f32.powf(random.f32()));
        let ((east, south), phase) = ((TAU * random.f32()).sin_cos(), TAU * random.f32());
        // sin(a + b) = sin a cos b + cos a sin b, which spares a sine for every cell.
        let across: Vec<_> = (0..side).map(|x| (rate * east * x as f32).sin_cos()).collect();
        for (y, row) in heights.chunks_mut(side).enumerate() {
            let (sin, cos) = (rate * south * y as f32 + phase).sin_cos();
            for (height, across) in row.iter_mut().zip(&across) {
                *height += 3.0 / rate * (across.0 * cos + across.1 * sin);
            }
        }
    }
    Heightmap::new(heights, side, Some([30.0; 2])).expect("the waves are finite")
}
