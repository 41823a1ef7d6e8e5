//! Primary and shadow rays on one thread, beside Embree: `cargo xtask bench raytrace [-- MESH...]`.
//!
//! A mesh stands on a floor under three lights, in a picture of 1024×1024 pixels. Both tracers get
//! the same rays in the same order, and must count the same hits and blocked rays.

mod embree;

use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use harness::{print_table, quickest, ratio, report_missing};
use meshes::{Bounds, Mesh};
use nalgebra_glm::{Vec3, vec2, vec3};
use raytrace::{Camera, Shape, Tile, World};

use crate::embree::{Embree, Mode};

const SIZE: [u32; 2] = [1024, 1024];
const EYE: Vec3 = Vec3::new(0.6, 1.9, 3.0);
const LIGHTS: [Vec3; 3] =
    [Vec3::new(4.0, 6.0, 3.0), Vec3::new(-5.0, 4.0, 2.0), Vec3::new(0.5, 7.0, -3.0)];
const ROUNDS: usize = 5;

fn main() -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let embree = Embree::find();
    if embree.is_none() {
        report_missing("Embree 4", "conda install -c conda-forge embree (or set EMBREE_DIR)");
    }
    let files: Vec<String> = env::args().skip(1).collect();
    if files.is_empty() {
        for (segments, sides) in [(100, 10), (1000, 50), (2900, 150)] {
            compare("A knot", meshes::knot(segments, sides), embree.as_ref())?;
        }
    }
    for file in files {
        let bytes = fs::read(&file).with_context(|| format!("cannot read {file}"))?;
        compare(&file, meshes::load(&bytes).context(file.clone())?, embree.as_ref())?;
    }
    Ok(())
}

/// One tracer, as two functions that count the hits and the blocked rays of one tile.
struct Tracer<'a> {
    name: &'static str,
    build: Duration,
    hits: Count<'a>,
    blocked: Count<'a>,
}

/// Takes the directions or the starts of a tile's rays, and the eye or the light that they share.
type Count<'a> = Box<dyn Fn(&[Vec3], Vec3) -> usize + 'a>;

#[derive(Clone, Copy)]
struct Pass {
    time: Duration,
    count: usize,
}

fn compare(name: &str, mesh: Mesh, embree: Option<&Embree>) -> Result<()> {
    let title = format!("{name}: {} triangles", mesh.triangles.len());
    let mesh = on_a_floor(mesh);
    let build = || World::new(vec![Shape::Mesh(mesh.clone())]);
    let world = build();
    let scene = embree.map(|embree| (embree.scene(&mesh), quickest(2, || embree.scene(&mesh))));
    let mut tracers = vec![Tracer {
        name: "raytrace",
        build: quickest(2, build),
        hits: Box::new(|directions, eye| {
            world.first_hits(eye, directions).iter().flatten().count()
        }),
        blocked: Box::new(|points, light| {
            world.blocked(points, light).iter().filter(|&&b| b).count()
        }),
    }];
    if let Some((scene, build)) = &scene {
        for (name, mode) in
            [("Embree, packets", Mode::Packets), ("Embree, single rays", Mode::Single)]
        {
            tracers.push(Tracer {
                name,
                build: *build,
                hits: Box::new(move |directions, eye| scene.hits(mode, eye, directions)),
                blocked: Box::new(move |points, light| scene.blocked(mode, points, light)),
            });
        }
    }

    let tiles = rays(&world);
    let primary = f64::from(SIZE[0] * SIZE[1]);
    let shadow = (tiles.iter().map(|tile| tile.starts.len()).sum::<usize>() * LIGHTS.len()) as f64;
    let results = race(&tracers, &tiles);
    let total = |passes: &[Pass; 2]| passes[0].time + passes[1].time;
    let rate = |rays: f64, pass: Pass| format!("{:.1}", rays / pass.time.as_secs_f64() / 1e6);
    let rows = tracers.iter().zip(&results).map(|(tracer, passes)| {
        vec![
            tracer.name.into(),
            tracer.build.as_millis().to_string(),
            rate(primary, passes[0]),
            rate(shadow, passes[1]),
            passes[0].count.to_string(),
            passes[1].count.to_string(),
            total(passes).as_millis().to_string(),
            ratio(total(passes), total(&results[0])),
        ]
    });
    let header = [
        "",
        "Build, ms",
        "Primary, M/s",
        "Shadow, M/s",
        "Hits",
        "Blocked",
        "All rays, ms",
        "Our lead",
    ];
    print_table(&title, &header, rows);

    // A ray within rounding of an outline may go either way: allow one in 100,000.
    for (tracer, passes) in tracers.iter().zip(&results) {
        for ((ours, theirs), rays) in results[0].iter().zip(passes).zip([primary, shadow]) {
            let (ours, theirs) = (ours.count, theirs.count);
            let agree = ours.abs_diff(theirs) as f64 <= rays / 1e5;
            ensure!(agree, "raytrace counted {ours}, but {} counted {theirs}", tracer.name);
        }
    }
    Ok(())
}

fn on_a_floor(mesh: Mesh) -> Mesh {
    let mut mesh = mesh.fitted(Bounds { min: vec3(-1.0, 0.0, -1.0), max: vec3(1.0, 2.0, 1.0) });
    let corners = [(-8.0, 8.0), (8.0, 8.0), (8.0, -8.0), (-8.0, -8.0)];
    mesh.append(&meshes::quad(corners.map(|(x, z)| vec3(x, 0.0, z))));
    mesh
}

struct TileRays {
    directions: Vec<Vec3>,
    /// Where the shadow rays start.
    starts: Vec<Vec3>,
}

fn rays(world: &World) -> Vec<TileRays> {
    let camera = Camera::new(EYE, vec3(0.0, 0.85, 0.0), 40.0, SIZE);
    let rays = Tile::cover(SIZE).into_iter().map(|tile| {
        let directions = camera.directions(tile, vec2(0.5, 0.5));
        let hits = world.first_hits(EYE, &directions).into_iter().flatten();
        TileRays {
            starts: hits.map(|hit| hit.point + hit.normal * hit.error).collect(),
            directions,
        }
    });
    rays.collect()
}

/// Each tracer's primary and shadow pass. Each batch of 8 tiles is timed on its own, and its quickest
/// round is kept, so that other programs' turns on the processor drop out. A round is a whole
/// picture, so no batch finds its triangles left in the cache.
fn race(tracers: &[Tracer], tiles: &[TileRays]) -> Vec<[Pass; 2]> {
    let batches = tiles.chunks(8);
    let untimed = vec![Pass { time: Duration::MAX, count: 0 }; batches.len()];
    let mut results = vec![[untimed.clone(), untimed]; tracers.len()];
    for _ in 0..ROUNDS {
        for (tracer, passes) in tracers.iter().zip(&mut results) {
            let primary = |tile: &TileRays| (tracer.hits)(&tile.directions, EYE);
            let shadow = |tile: &TileRays| {
                LIGHTS.map(|light| (tracer.blocked)(&tile.starts, light)).iter().sum()
            };
            for (pass, work) in passes.iter_mut().zip([&primary as &dyn Fn(_) -> usize, &shadow]) {
                for (best, batch) in pass.iter_mut().zip(batches.clone()) {
                    best.time =
                        best.time.min(quickest(1, || best.count = batch.iter().map(work).sum()));
                }
            }
        }
    }
    let whole = |batches: Vec<Pass>| Pass {
        time: batches.iter().map(|batch| batch.time).sum(),
        count: batches.iter().map(|batch| batch.count).sum(),
    };
    results.into_iter().map(|passes| passes.map(whole)).collect()
}
