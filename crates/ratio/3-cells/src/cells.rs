//! Shadows on any surface, by cutting it into cells that are each all lit or all dark.

use glkit::prelude::*;
use scene::{Grid, Triangle};

use crate::shadow;

/// A cell lies on a caster of its own, and rounding can put it a hair behind that. So a caster
/// counts only if the cell is at least this far behind it.
const BIAS: f32 = 0.001;

/// Cuts every triangle into four, through the middles of its sides, `times` times over.
pub fn cut(triangles: &[Triangle], times: u32) -> Vec<Triangle> {
    let quarters = |[a, b, c]: Triangle| {
        let (ab, bc, ca) = ((a + b) / 2.0, (b + c) / 2.0, (c + a) / 2.0);
        [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
    };
    (0..times).fold(triangles.to_vec(), |cells, _| cells.into_iter().flat_map(quarters).collect())
}

/// For each cell, whether the light reaches its centre. The cells must be below the light.
pub fn lit(light: Vec3, cells: &[Triangle], casters: &[Triangle]) -> Vec<bool> {
    let centres: Vec<_> = cells.iter().map(|[a, b, c]| (a + b + c) / 3.0).collect();
    // Points on one ray have one proportion, and so one shadow. A caster is on a cell's ray, then,
    // if its shadow covers the spot where the cell's own shadow falls.
    let spots: Vec<_> = centres.iter().map(|&centre| shadow::of_point(light, centre)).collect();
    let grid = Grid::new(&spots);

    let mut lit = vec![true; cells.len()];
    for &caster in casters {
        // It comes before the cells that are behind its plane, as the light sees it.
        let normal = normal_towards(light, caster);
        let hides = |point: Vec3| normal.dot(&(point - caster[0])) < -BIAS;
        for shadow in shadow::of_triangle(light, caster) {
            for cell in grid.near(shadow) {
                // `&` asks both sides. That is quicker than `&&`, where a processor must guess.
                if lit[cell] & hides(centres[cell]) {
                    lit[cell] = !covers(shadow, spots[cell]);
                }
            }
        }
    }
    lit
}

/// Whether a triangle on the ground covers a spot: walk round it, and the spot stays on one hand.
fn covers([a, b, c]: Triangle, spot: Vec3) -> bool {
    let turn = |from: Vec3, to: Vec3| {
        (from.x - spot.x) * (to.z - spot.z) - (from.z - spot.z) * (to.x - spot.x)
    };
    let (ab, bc, ca) = (turn(a, b), turn(b, c), turn(c, a));
    let all_left = (ab >= 0.0) & (bc >= 0.0) & (ca >= 0.0);
    let all_right = (ab <= 0.0) & (bc <= 0.0) & (ca <= 0.0);
    all_left | all_right
}

/// The arrow of length 1 that stands square on a triangle, on the light's side.
fn normal_towards(light: Vec3, [a, b, c]: Triangle) -> Vec3 {
    let normal = (b - a).cross(&(c - a)).normalize();
    if normal.dot(&(light - a)) > 0.0 { normal } else { -normal }
}
