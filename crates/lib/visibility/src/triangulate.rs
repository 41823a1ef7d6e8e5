//! A constrained Delaunay triangulation of a plan, by `spade`.

use std::cmp::Reverse;

use floorplan::{Plan, Point};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::curve::z_order;

type Delaunay = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// A triangle with its corners in anticlockwise order. Its edge `i` lies opposite its corner `i`.
pub struct Face {
    /// Where its centre is on the Z-order curve.
    pub place: u64,
    /// Indices into the list of corners.
    pub corners: [u32; 3],
    /// `3 * t + i` for an edge that is also edge `i` of triangle `t`. Where the room ends, `t` is
    /// this triangle.
    pub twins: [u32; 3],
    pub is_wall: [bool; 3],
}

/// The corners, and the triangles in order of place.
pub fn triangulate(plan: &Plan) -> (Vec<Point>, Vec<Face>) {
    let delaunay = delaunay(plan);
    let point = |Point2 { x, y }| Point::new(x, y);
    let room = plan.room();

    // Until the triangles are in order, `twins` holds spade's numbers for their own edges.
    let mut triangles: Vec<_> = delaunay
        .inner_faces()
        .map(|face| {
            let edges = face.adjacent_edges();
            Face {
                place: z_order(&room, point(face.center())),
                corners: edges.map(|edge| edge.prev().from().index() as u32),
                twins: edges.map(|edge| edge.index() as u32),
                is_wall: edges.map(|edge| edge.is_constraint_edge()),
            }
        })
        .collect();
    triangles.sort_unstable_by_key(|triangle| triangle.place);

    let mut ours = vec![u32::MAX; delaunay.num_directed_edges()];
    for (edge, number) in triangles.iter().flat_map(|triangle| triangle.twins).zip(0..) {
        ours[edge as usize] = number;
    }
    let mut twins = ours.clone();
    for edge in delaunay.directed_edges().filter(|edge| ours[edge.rev().index()] != u32::MAX) {
        twins[edge.index()] = ours[edge.rev().index()];
    }
    for triangle in &mut triangles {
        triangle.twins = triangle.twins.map(|edge| twins[edge as usize]);
    }
    (delaunay.vertices().map(|vertex| point(vertex.position())).collect(), triangles)
}

/// Adds the corners and then the walls, in rounds: each a random sample eight times the size of
/// the last. Chance keeps the work near n log n even when thousands of corners lie in a row, which
/// spade's bulk loader takes quadratic time over. Within a round, neighbours come together.
///
/// No wall may go in before the last corner: among walls, spade's search for a point's triangle can
/// go round in a circle.
fn delaunay(plan: &Plan) -> Delaunay {
    let (room, corners) = (plan.room(), plan.corners());
    let mut random = fastrand::Rng::with_seed(0);
    let mut turn = |point| (Reverse(random.u64(..).leading_zeros() / 3), z_order(&room, point));

    let count = corners.len();
    let mut delaunay = Delaunay::with_capacity(count, 3 * count, 2 * count);
    let mut insert = |Point { x, y }| {
        delaunay.insert(Point2::new(x, y)).expect("a room keeps its coordinates in range")
    };
    // With the room's corners in first, every other point lands in a triangle.
    let mut handles = vec![room.sides().map(|side| insert(side[0]))[0]; count];
    let mut order = Vec::from_iter(0..count);
    order.sort_by_cached_key(|&index| turn(corners[index]));
    for index in order {
        handles[index] = insert(corners[index]);
    }

    let mut links = plan.links().to_vec();
    links.sort_by_cached_key(|link| turn(corners[link[0]]));
    for [from, to] in links {
        delaunay.add_constraint(handles[from], handles[to]);
    }
    delaunay
}
