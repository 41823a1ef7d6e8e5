//! A test terrain of any size, about as steep as a real range at 30 m a cell.

use std::f32::consts::TAU;
use std::fs::File;
use std::path::Path;

use anyhow::Result;
use tiff::encoder::{TiffEncoder, colortype::Gray32Float};
use tiff::tags::Tag;

/// Saves one as a GeoTIFF.
pub fn write(side: usize, path: &Path) -> Result<()> {
    let mut tiff = TiffEncoder::new(File::create(path)?)?;
    let mut image = tiff.new_image::<Gray32Float>(side as u32, side as u32)?;
    image.encoder().write_tag(Tag::ModelPixelScaleTag, &[30.0, 30.0, 0.0][..])?;
    Ok(image.write_data(&heights(side))?)
}

/// Sums waves from 8 to 500 cells long, each as steep as the others.
fn heights(side: usize) -> Vec<f32> {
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
    heights
}
