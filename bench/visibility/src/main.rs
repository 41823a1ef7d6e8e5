//! Times `visibility` beside CGAL, for walls at rest, and `geo-visibility`, for walls that move.
//!
//! Each argument is a number of walls or an SVG file, to use in place of the usual scenes.

mod cgal;
mod scenes;

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, ensure};
use geo::Area;
use geo_visibility::Visibility;
use harness::{print_table, quickest, ratio};
use visibility::{Plan, Point, Scene, Wall};

use cgal::Cgal;
use scenes::Input;

const RUNS: usize = 5;
/// What a software renderer writes for one multisampled frame of 512 × 512 pixels, with its depth.
const FRAME_BYTES: usize = 8 << 20;
/// The peers need minutes and gigabytes for more walls than this.
const MOST_FOR_PEERS: usize = 200_000;

fn main() -> Result<()> {
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    if names.is_empty() {
        names = ["100", "1000", "10000", "100000", "1000000"].map(String::from).to_vec();
    }
    let cgal = Cgal::find()?;
    let (mut resting, mut moving) = (Vec::new(), Vec::new());
    for name in names {
        let input = match name.parse() {
            Ok(count) => Input::scattered(count)?,
            Err(_) => Input::from_svg(name.as_ref())?,
        };
        let plan = Plan::new(input.room, &input.walls)?;
        let scene = Scene::from_plan(&plan);
        resting.push(at_rest(&input, &plan, &scene, cgal.as_ref())?);
        moving.push(in_motion(&input, &plan, &scene)?);
    }
    print_table(
        "Walls at rest, on one thread",
        &[
            "Scene",
            "Corners seen",
            "Set-up",
            "CGAL's",
            "Query",
            "CGAL's",
            "Ratio",
            "Strolling",
            "After a frame",
            "CGAL's",
            "Ratio",
        ],
        resting,
    );
    print_table(
        "Walls that move: set-up and query together",
        &["Scene", "Nine walls move", "All move", "geo-visibility", "Ratio", "It agrees on"],
        moving,
    );
    Ok(())
}

fn at_rest(input: &Input, plan: &Plan, scene: &Scene, cgal: Option<&Cgal>) -> Result<Vec<String>> {
    let Input { name, room, walls, viewers } = input;
    let small = walls.len() <= MOST_FOR_PEERS;
    let set_up = quickest(1, || Scene::new(*room, walls));
    let query = each(viewers, |viewer| scene.visible_from(viewer));
    // A viewer who strolls finds the same triangles still in the processor's cache.
    let stroll: Vec<_> = viewers
        .iter()
        .take(100)
        .flat_map(|&start| (0..20).map(move |step| start + Point::new(0.05, 0.02) * step.into()))
        .collect();
    let strolling = each(&stroll, |viewer| scene.visible_from(viewer));
    let cold = after_a_frame(viewers, |viewer| scene.visible_from(viewer));
    let regions: Vec<_> = viewers.iter().map(|&viewer| scene.visible_from(viewer)).collect();
    let corners = regions.iter().map(|region| region.corners.len()).sum::<usize>() / regions.len();

    let mut peer = ["-"; 5].map(String::from);
    if let Some(cgal) = cgal.filter(|_| small) {
        let theirs = cgal.run(plan, viewers, RUNS, FRAME_BYTES)?;
        ensure!(theirs.areas.len() == regions.len(), "CGAL left out some viewers");
        for (ours, &area) in regions.iter().zip(&theirs.areas) {
            ensure!(agree(ours.area(), area), "{name}: CGAL finds {area} from {:?}", ours.viewer);
        }
        let [warm, their_cold] =
            [theirs.queries, theirs.cold_queries].map(|sum| sum / viewers.len() as u32);
        peer = [
            show(theirs.set_up),
            show(warm),
            ratio(warm, query),
            show(their_cold),
            ratio(their_cold, cold),
        ];
    }
    let [their_set_up, their_query, ratio, their_cold, cold_ratio] = peer;
    let (name, corners) = (name.clone(), corners.to_string());
    Ok(vec![
        name,
        corners,
        show(set_up),
        their_set_up,
        show(query),
        their_query,
        ratio,
        show(strolling),
        show(cold),
        their_cold,
        cold_ratio,
    ])
}

fn in_motion(input: &Input, plan: &Plan, scene: &Scene) -> Result<Vec<String>> {
    let Input { name, room, walls, viewers } = input;
    let few = each(&viewers[..100], |viewer| scene.visible_among(viewer, &triangles(viewer)));

    let viewers = &viewers[..(100_000 / (walls.len() + 1)).clamp(3, 100)];
    let from_nothing = |viewer| Scene::new(*room, &[])?.visible_among(viewer, walls);
    let all = each(viewers, from_nothing);
    let mut areas = Vec::new();
    for &viewer in viewers {
        let area = from_nothing(viewer)?.area();
        ensure!(agree(area, scene.visible_from(viewer).area()), "{name}: moving walls differ");
        areas.push(area);
    }

    let mut peer = ["-"; 3].map(String::from);
    if walls.len() <= MOST_FOR_PEERS {
        let line = |[from, to]: Wall| geo::Line::new((from.x, from.y), (to.x, to.y));
        let lines: Vec<_> = plan.walls().map(line).collect();
        let query = |viewer: Point| geo::Point::new(viewer.x, viewer.y).visibility(&lines[..]);
        let theirs = each(viewers, query);
        // It works with tolerances, so where it differs is counted rather than fatal.
        let right = |&(&viewer, &area): &(_, _)| agree(query(viewer).unsigned_area(), area);
        let agreed = viewers.iter().zip(&areas).filter(right).count();
        peer = [show(theirs), ratio(theirs, all), format!("{agreed} of {}", viewers.len())];
    }
    Ok([name.clone(), show(few), show(all)].into_iter().chain(peer).collect())
}

/// Three triangles near enough to the viewer to be seen.
fn triangles(viewer: Point) -> Vec<Wall> {
    let triangle = |(x, y)| {
        let corner = |dx, dy| viewer + Point::new(x + dx, y + dy);
        let [a, b, c] = [corner(0.0, 1.0), corner(-1.0, -0.5), corner(1.0, -0.7)];
        [[a, b], [b, c], [c, a]]
    };
    [(6.0, 1.0), (-4.0, 5.0), (-3.0, -7.0)].into_iter().flat_map(triangle).collect()
}

/// The mean of each viewer's quickest query. The viewers take turns, as in `cgal.cpp`: asking the
/// same thing twice running would flatter whoever gains most from the processor's caches.
fn each<T>(viewers: &[Point], query: impl Fn(Point) -> T) -> Duration {
    let mut best = vec![Duration::MAX; viewers.len()];
    for _ in 0..RUNS {
        for (best, &viewer) in best.iter_mut().zip(viewers) {
            *best = quickest(1, || query(viewer)).min(*best);
        }
    }
    best.iter().sum::<Duration>() / viewers.len() as u32
}

/// The mean of one query from each viewer, with the caches as a frame would leave them.
fn after_a_frame<T>(viewers: &[Point], query: impl Fn(Point) -> T) -> Duration {
    let mut frame = vec![0_u8; FRAME_BYTES];
    let time = |&viewer: &Point| {
        black_box(&mut frame).iter_mut().step_by(64).for_each(|byte| *byte = byte.wrapping_add(1));
        quickest(1, || query(viewer))
    };
    viewers.iter().map(time).sum::<Duration>() / viewers.len() as u32
}

fn agree(ours: f64, theirs: f64) -> bool {
    (ours - theirs).abs() <= 1e-6 * theirs
}

fn show(time: Duration) -> String {
    format!("{time:.1?}")
}
