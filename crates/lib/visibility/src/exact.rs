//! The one predicate that every decision rests on.

use floorplan::Point;

/// Whether `b` points strictly to the left of `a`, with y up. Both are steps on the room's grid.
///
/// That is whether `a.x * b.y > a.y * b.x`. Rounding can make two different products equal, but it
/// never swaps their order. So unless they come out equal, the quick answer is the exact one.
#[inline(always)]
pub fn turns_left(a: Point, b: Point) -> bool {
    let (first, second) = (a.x * b.y, a.y * b.x);
    if first == second { break_tie(a.x, a.y, b.x, b.y) } else { first > second }
}

/// Compares what rounding took from each product, which a fused multiply-add gives exactly.
#[cold]
fn break_tie(ax: f64, ay: f64, bx: f64, by: f64) -> bool {
    let rounded = ax * by;
    ax.mul_add(by, -rounded) > ay.mul_add(bx, -rounded)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_whole_numbers_on_nearly_parallel_steps() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut ties = 0;
        for _ in 0..10_000 {
            let base = random.i64(1 << 39..1 << 41);
            let [ax, ay, bx, by] = [(); 4].map(|()| base + random.i64(-3..=3));
            let (a, b) = (Point::new(ax as f64, ay as f64), Point::new(bx as f64, by as f64));
            let truth = i128::from(ax) * i128::from(by) > i128::from(ay) * i128::from(bx);
            assert_eq!(turns_left(a, b), truth, "{a:?} {b:?}");
            ties += usize::from(truth && a.cross(b) == 0.0);
        }
        assert!(ties > 100, "only {ties} cases needed more than f64");
    }
}
