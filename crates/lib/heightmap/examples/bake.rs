//! Runs a terrain script and saves its heights as a GeoTIFF, for a build that has no Lua:
//!
//! `cargo run -p heightmap --example bake -- assets/heightmap.lua assets/heightmap.tif`

use std::{env, fs};

use anyhow::{Context, Result, bail};
use heightmap::script;
use tiff::encoder::{TiffEncoder, colortype::Gray32Float};
use tiff::tags::Tag;

fn main() -> Result<()> {
    let [_, from, to] = &env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: bake SCRIPT.lua HEIGHTS.tif");
    };
    let source = fs::read_to_string(from).context(from.clone())?;
    let map = script::run(&source, script::TIME_LIMIT).context(from.clone())?;

    let mut tiff = TiffEncoder::new(fs::File::create(to).context(to.clone())?)?;
    let mut image = tiff.new_image::<Gray32Float>(map.columns as u32, map.rows as u32)?;
    let [east, south] = map.cell.map(f64::from);
    image.encoder().write_tag(Tag::ModelPixelScaleTag, &[east, south, 0.0][..])?;
    Ok(image.write_data(&map.heights)?)
}
