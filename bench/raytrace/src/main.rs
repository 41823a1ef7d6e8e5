//! Primary and shadow rays on one thread, alone and within `trace-2-lights`, beside each of Embree's
//! modes: `cargo xtask bench raytrace [-- MESH...]`.
//!
//! All get the same rays in the same order, and must count the same hits and blocked rays.

mod embree;
mod scene;

use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use harness::{Step, Times, median, output, print_table, processor_time, ratio, report_missing};
use meshes::Mesh;
use nalgebra_glm::Vec3;
use raytrace::{Shape, World};

use crate::embree::{Embree, Quality, WIDTHS};
use crate::scene::{EYE, LIGHTS, SIDE, TileRays};

const ROUNDS: usize = 3;
const FRAMES: u32 = 12;

fn main() -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let (embree, step) = (Embree::find(), Step::build("trace-2-lights")?);
    if embree.is_none() {
        report_missing("Embree 4", "conda install -c conda-forge embree (or set EMBREE_DIR)");
    }
    let files: Vec<String> = env::args().skip(1).collect();
    if files.is_empty() {
        for (segments, sides) in [(100, 10), (1000, 50), (2900, 150)] {
            compare("A knot", meshes::knot(segments, sides), &step, embree.as_ref())?;
        }
    }
    for file in files {
        let bytes = fs::read(&file).with_context(|| format!("cannot read {file}"))?;
        compare(&file, meshes::load(&bytes).context(file.clone())?, &step, embree.as_ref())?;
    }
    Ok(())
}

/// One tracer, as two functions that count the hits and the blocked rays of one tile.
struct Tracer<'a> {
    name: String,
    build: Duration,
    hits: Count<'a>,
    blocked: Count<'a>,
    /// Its time in each round, for the primary rays and for the shadow rays.
    times: [Vec<Duration>; 2],
}

/// Takes the directions or the starts of a tile's rays, and the eye or the light that they share.
type Count<'a> = Box<dyn Fn(&[Vec3], Vec3) -> usize + 'a>;

impl Tracer<'_> {
    /// Traces the picture once, and counts the hits and each light's blocked rays.
    fn round(&mut self, tiles: &[TileRays]) -> Vec<usize> {
        let (mut times, mut hits, mut blocked) = ([Duration::ZERO; 2], 0, [0; LIGHTS.len()]);
        // A step has just made the rays that it traces, so a copy brings these into the cache too.
        for batch in tiles.chunks(16).map(<[_]>::to_vec) {
            let (primary, ()) = processor_time(|| {
                batch.iter().for_each(|tile| hits += (self.hits)(&tile.directions, EYE));
            });
            let (shadow, ()) = processor_time(|| {
                for tile in &batch {
                    for (count, light) in blocked.iter_mut().zip(LIGHTS) {
                        *count += (self.blocked)(&tile.starts, light);
                    }
                }
            });
            times = [times[0] + primary, times[1] + shadow];
        }
        self.times.iter_mut().zip(times).for_each(|(all, time)| all.push(time));
        [hits].into_iter().chain(blocked).collect()
    }

    fn medians(&self) -> [Duration; 2] {
        self.times.clone().map(median)
    }
}

fn compare(name: &str, mesh: Mesh, step: &Step, embree: Option<&Embree>) -> Result<()> {
    let title = format!("{name}: {} triangles", mesh.triangles.len());
    let mesh = scene::on_a_floor(mesh);
    let (build, world) = processor_time(|| World::new(vec![Shape::Mesh(mesh.clone())]));
    let builds = embree.into_iter().flat_map(|embree| {
        [Quality::Medium, Quality::High].map(|it| (it, processor_time(|| embree.scene(&mesh, it))))
    });
    let builds: Vec<_> = builds.collect();
    let mut tracers = vec![Tracer {
        name: "raytrace".into(),
        build,
        hits: Box::new(|rays, eye| {
            world.first_hits_by_sixteen(eye, rays).iter().map(|hits| hits.met().len()).sum()
        }),
        blocked: Box::new(|rays, light| {
            world.blocked(rays, light).iter().filter(|it| **it).count()
        }),
        times: Default::default(),
    }];
    for (quality, (build, scene)) in &builds {
        tracers.extend(WIDTHS.map(|width| Tracer {
            name: format!("Embree, {quality:?} quality, {width} at a time"),
            build: *build,
            hits: Box::new(move |directions, eye| scene.hits(width, eye, directions)),
            blocked: Box::new(move |points, light| scene.blocked(width, points, light)),
            times: Default::default(),
        }));
    }

    let (tiles, folder) = (scene::rays(&world), tempfile::tempdir()?);
    let file = scene::write(&mesh, folder.path())?;
    let options = [format!("--scene={}", file.display()), format!("--size={SIDE}x{SIDE}")];
    let step_counts = counts_of(step, &options, folder.path())?;
    let mut in_step = Vec::new();
    for _ in 0..ROUNDS {
        in_step.push(step.processor_times(&options, FRAMES)?);
        let ours = tracers[0].round(&tiles);
        ensure_agree("the step", &step_counts, &ours)?;
        for tracer in &mut tracers[1..] {
            let counts = tracer.round(&tiles);
            ensure_agree(&tracer.name, &counts, &ours)?;
        }
    }
    in_step.sort_by_key(|times| times.shadows);
    let rays = [SIDE.pow(2) as usize, step_counts[0] * LIGHTS.len()];
    report(&title, &tracers, rays, in_step[ROUNDS / 2]);
    Ok(())
}

/// The hits and the first light's blocked rays, from the mask that a step exports.
fn counts_of(step: &Step, options: &[String], folder: &Path) -> Result<[usize; 2]> {
    let file = folder.join("mask.png");
    output(step.command(options).arg("--export").arg(&file))?;
    let mask = image::open(file)?.into_luma8();
    let count = |level| mask.iter().filter(|&&it| it == level).count();
    Ok([count(255) + count(0), count(0)])
}

/// A ray within rounding of an outline may go either way, so one in 100,000 may differ.
fn ensure_agree(name: &str, theirs: &[usize], ours: &[usize]) -> Result<()> {
    let allowed = SIDE.pow(2) as usize / 100_000;
    let agree = theirs.iter().zip(ours).all(|(theirs, ours)| theirs.abs_diff(*ours) <= allowed);
    ensure!(agree, "raytrace counted {ours:?}, but {name} counted {theirs:?}");
    Ok(())
}

/// `rays` says how many are primary, and how many are shadow rays.
fn report(title: &str, tracers: &[Tracer], rays: [usize; 2], Times { frame, shadows }: Times) {
    let row = |tracer: &Tracer| {
        let times = tracer.medians();
        let rate = |kind: usize| rays[kind] as f64 / times[kind].as_secs_f64() / 1e6;
        vec![
            tracer.name.clone(),
            tracer.build.as_millis().to_string(),
            format!("{:.1}", rate(0)),
            format!("{:.1}", rate(1)),
            (times[0] + times[1]).as_millis().to_string(),
        ]
    };
    let header = ["", "Build, ms", "Primary, M/s", "Shadow, M/s", "All rays, ms"];
    print_table(title, &header, tracers.iter().map(row));

    let excess = ratio(frame, shadows);
    println!(
        "In the step the rays take {shadows:.0?}, and the frame {frame:.0?}: {excess} as long."
    );
    let best = |kind: usize| tracers[1..].iter().map(|tracer| tracer.medians()[kind]).min();
    if let (Some(primary), Some(shadow)) = (best(0), best(1)) {
        let (theirs, alone) = (primary + shadow, tracers[0].medians().iter().sum());
        let [step, alone] = [shadows, alone].map(|ours| ratio(theirs, ours));
        println!("Embree's best mode for each kind of ray takes {theirs:.0?}.");
        println!("Our lead is {step} in the step, and {alone} alone.");
    }
    println!();
}
