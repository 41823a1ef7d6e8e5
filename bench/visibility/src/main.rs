//! Times `visibility`, alone and within `sight-6-exact`, beside CGAL for walls at rest, and beside
//! `geo-visibility` for walls that move.
//!
//! Each argument is a number of walls or an SVG file, to use in place of the usual scenes.

mod cgal;
mod scenes;

use std::fs;
use std::time::Duration;

use anyhow::{Result, ensure};
use geo::Area;
use geo_visibility::Visibility;
use harness::{Step, median, print_table, quickest, ratio};
use visibility::{Plan, Point, Scene, Wall};

use cgal::Cgal;
use scenes::Input;

const RUNS: usize = 5;
const FRAMES: u32 = 201;
/// The peers need minutes and gigabytes for more walls than this.
const MOST_FOR_PEERS: usize = 200_000;

fn main() -> Result<()> {
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    if names.is_empty() {
        names = ["100", "1000", "10000", "100000"].map(String::from).to_vec();
    }
    let (cgal, step) = (Cgal::find()?, Step::build("sight-6-exact")?);
    let (mut resting, mut moving) = (Vec::new(), Vec::new());
    for name in names {
        let input = match name.parse() {
            Ok(count) => Input::scattered(count)?,
            Err(_) => Input::from_svg(name.as_ref())?,
        };
        let plan = Plan::new(input.room, &input.walls)?;
        let scene = Scene::from_plan(&plan);
        resting.push(at_rest(&input, &plan, &scene, &step, cgal.as_ref())?);
        moving.push(in_motion(&input, &plan, &scene)?);
    }
    print_table(
        "Walls at rest, on one thread",
        &[
            "Scene",
            "Corners seen",
            "Set-up",
            "In the step",
            "With tiny frames",
            "Alone",
            "CGAL's set-up",
            "Its query",
            "The step's lead",
            "Alone",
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

fn at_rest(
    input: &Input,
    plan: &Plan,
    scene: &Scene,
    step: &Step,
    cgal: Option<&Cgal>,
) -> Result<Vec<String>> {
    let Input { name, room, walls, viewers } = input;
    let set_up = quickest(1, || Scene::new(*room, walls));
    let query = each(viewers, |viewer| scene.visible_from(viewer));
    let (in_step, undisturbed) = (in_step(input, step, 512.0)?, in_step(input, step, 32.0)?);
    let regions: Vec<_> = viewers.iter().map(|&viewer| scene.visible_from(viewer)).collect();
    let corners = regions.iter().map(|region| region.corners.len()).sum::<usize>() / regions.len();

    let mut peer = ["-"; 4].map(String::from);
    if let Some(cgal) = cgal.filter(|_| walls.len() <= MOST_FOR_PEERS) {
        let theirs = cgal.run(plan, viewers, RUNS)?;
        ensure!(theirs.areas.len() == regions.len(), "CGAL left out some viewers");
        for (ours, &area) in regions.iter().zip(&theirs.areas) {
            ensure!(agree(ours.area(), area), "{name}: CGAL finds {area} from {:?}", ours.viewer);
        }
        let lead = |ours| ratio(theirs.query, ours);
        peer = [show(theirs.set_up), show(theirs.query), lead(in_step), lead(query)];
    }
    let ours = [
        name.clone(),
        corners.to_string(),
        show(set_up),
        show(in_step),
        show(undisturbed),
        show(query),
    ];
    Ok(ours.into_iter().chain(peer).collect())
}

/// The median query, as the pointer jumps about a picture that the room fills. Drawing a large
/// one in software empties the processor's caches.
fn in_step(input: &Input, step: &Step, longer_side: f64) -> Result<Duration> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("room.svg");
    fs::write(&file, input.svg())?;
    let room = input.room.size();
    let Point { x, y } = room * (longer_side / room.x.max(room.y));
    let options =
        [format!("--scene={}", file.display()), format!("--size={}x{}", x.ceil(), y.ceil())];
    Ok(step.times(&options, FRAMES)?.shadows)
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

/// The median of each viewer's quickest query. The viewers take turns, as in `cgal.cpp`: asking the
/// same thing twice running would flatter whoever gains most from the processor's caches.
fn each<T>(viewers: &[Point], query: impl Fn(Point) -> T) -> Duration {
    let mut best = vec![Duration::MAX; viewers.len()];
    for _ in 0..RUNS {
        for (best, &viewer) in best.iter_mut().zip(viewers) {
            *best = quickest(1, || query(viewer)).min(*best);
        }
    }
    median(best)
}

fn agree(ours: f64, theirs: f64) -> bool {
    (ours - theirs).abs() <= 1e-6 * theirs
}

fn show(time: Duration) -> String {
    format!("{time:.1?}")
}
