//! Times `sunsweep`, alone and within `terrain-6-fast`, beside `insolation` and the memory floor, and
//! holds both masks to the march.
//!
//! With no arguments it makes its own mountains. Given PNG or GeoTIFF files, it uses those.
//! `PYTHON` names the interpreter that has `insolation`.

mod insolation;
mod mountains;

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use fearless_simd::{Level, dispatch};
use harness::{Step, print_table, quickest, ratio};
use heightmap::Heightmap;
use sunsweep::{Cell, March, Sun, Terrain};

/// The march is slow, so errors are counted over this many cells, picked at random.
const SAMPLES: usize = 20_000;
const FRAMES: u32 = 7;

fn main() -> Result<()> {
    let peer = insolation::Peer::find();
    let step = Step::build("terrain-6-fast")?;
    let files: Vec<String> = env::args().skip(1).collect();
    if files.is_empty() {
        let suns = [0.0, 30.0, 90.0, 110.0, 180.0, 225.0, 260.0, 340.0]
            .map(|azimuth| Sun { azimuth, altitude: 15.0 });
        let folder = tempfile::tempdir()?;
        for side in [1024, 4096] {
            let file = folder.path().join("mountains.tif");
            mountains::write(side, &file)?;
            compare(&file, &suns, &step, peer.as_ref())?;
        }
    }
    for file in files {
        let sun = |i: usize| Sun {
            azimuth: 15.0 * i as f32,
            altitude: [8.0, 20.0, 12.0, 20.0, 16.0][i % 5],
        };
        compare(file.as_ref(), &(0..24).map(sun).collect::<Vec<_>>(), &step, peer.as_ref())?;
    }
    Ok(())
}

fn compare(file: &Path, suns: &[Sun], step: &Step, peer: Option<&insolation::Peer>) -> Result<()> {
    let name = file.file_name().unwrap_or_default().display();
    let read = || Heightmap::decode(&fs::read(file)?);
    let map = &read().with_context(|| format!("cannot read {}", file.display()))?;
    let [east, south] = map.cell;
    let terrain = Terrain::new(&map.heights, map.columns, Cell { east, south })?;
    let cells = map.heights.len();
    let runs = (200_000_000 / cells).clamp(3, 200);
    // insolation knows only square cells.
    let peer = peer.filter(|_| east == south);
    let answers = peer.map(|peer| peer.shade(map, suns, (runs / 40).max(2))).transpose()?;

    let mut random = fastrand::Rng::with_seed(1);
    let samples: Vec<usize> = (0..SAMPLES).map(|_| random.usize(..cells)).collect();
    let mut mask = vec![0; cells];
    let (mut rows, mut our_total, mut their_total) = (Vec::new(), 0.0, 0.0);
    for (index, &sun) in suns.iter().enumerate() {
        let march = March::new(terrain, sun)?;
        let lit = |&cell: &usize| march.is_lit(cell % map.columns, cell / map.columns);
        let truth: Vec<bool> = samples.iter().map(lit).collect();
        let percent_wrong = |mask: &[u8]| {
            let wrong =
                samples.iter().zip(&truth).filter(|&(&cell, &lit)| (mask[cell] != 0) != lit);
            100.0 * wrong.count() as f64 / SAMPLES as f64
        };

        let floor = quickest(runs, || floor(&map.heights, black_box(&mut mask)));
        let ours = quickest(runs, || terrain.sweep(sun, black_box(&mut mask)));
        let error = percent_wrong(&mask);
        ensure!(error <= 2.0, "{error}% of {name} differs from the march under {sun:?}");
        our_total += error;
        let options = [
            format!("--heightmap={}", file.display()),
            format!("--set=azimuth={}", sun.azimuth),
            format!("--set=altitude={}", sun.altitude),
            "--set=speed=0".into(),
        ];
        let in_step = step.times(&options, FRAMES)?.shadows;
        let mut row = vec![
            format!("{}°, {}°", sun.azimuth, sun.altitude),
            milliseconds(in_step),
            milliseconds(ours),
            ratio(ours, floor),
            format!("{error:.2}%"),
        ];
        if let Some(answers) = &answers {
            let (time, error) = (answers[index].time, percent_wrong(&answers[index].mask));
            ensure!(error < 15.0, "insolation answers another question: {error}% differs");
            their_total += error;
            row.extend([
                milliseconds(time),
                format!("{error:.2}%"),
                ratio(time, in_step),
                ratio(time, ours),
            ]);
        }
        rows.push(row);
    }

    let header = [
        "Sun",
        "In the step, ms",
        "Alone, ms",
        "Of the floor",
        "Wrong",
        "insolation, ms",
        "Wrong",
        "The step's lead",
        "Alone",
    ];
    let title = format!("{name}, {} × {}", map.columns, map.rows);
    print_table(&title, &header[..rows[0].len()], rows);
    if answers.is_some() {
        let [ours, theirs] = [our_total, their_total].map(|total| total / suns.len() as f64);
        println!("On average {ours:.2}% of cells are wrong, and {theirs:.2}% for insolation.\n");
    }
    Ok(())
}

/// The least that any method must do: read each height, and write a byte.
fn floor(heights: &[f32], mask: &mut [u8]) {
    dispatch!(Level::new(), _ => {
        for (height, cell) in heights.iter().zip(mask) {
            *cell = if *height > 0.0 { 255 } else { 0 };
        }
    });
}

fn milliseconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64() * 1e3)
}
