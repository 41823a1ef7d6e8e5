//! The room filled with triangles, laid out for walking through.

use floorplan::{Plan, Point, Room, Wall};
use spade::handles::DirectedEdgeHandle;
use spade::{CdtEdge, ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::locate::z_order;

/// What a line of sight meets at a triangle's edge: a wall, or a door into the next triangle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Edge(u32);

impl Edge {
    const WALL: u32 = 1 << 31;

    pub fn is_wall(self) -> bool {
        self.0 & Self::WALL != 0
    }

    /// The index into [`Mesh::walls`] or [`Mesh::doors`].
    pub fn index(self) -> usize {
        (self.0 & !Self::WALL) as usize
    }
}

/// A triangle as it looks from one of its edges: all that a query needs, in one place.
#[derive(Clone, Copy, Debug)]
pub struct Door {
    /// The corner straight ahead.
    pub apex: Point,
    /// The edge to the right of the apex.
    pub right: Edge,
    /// The edge to the left of it.
    pub left: Edge,
}

/// A constrained Delaunay triangulation. Triangle `t` has its corners in anticlockwise order, and
/// its edge `i` lies opposite its corner `i`.
#[derive(Clone, Debug)]
pub struct Mesh {
    pub room: Room,
    /// `doors[3 * t + i]` leads into triangle `t` through its edge `i`.
    pub doors: Vec<Door>,
    pub walls: Vec<Wall>,
    /// The triangle beyond each edge, wall or not. Where the room ends, the triangle itself.
    pub neighbours: Vec<[u32; 3]>,
    /// Each triangle's place on a curve that fills the room. Triangles are sorted by it, which
    /// finds a starting point for a search and keeps neighbours together in memory.
    pub places: Vec<u64>,
}

type Side<'a> = DirectedEdgeHandle<'a, Point2<f64>, (), CdtEdge<()>, ()>;

impl Mesh {
    pub fn new(plan: &Plan) -> Self {
        let room = plan.room();
        let corners = plan.corners().iter().map(|corner| Point2::new(corner.x, corner.y)).collect();
        let triangulation: ConstrainedDelaunayTriangulation<Point2<f64>> =
            ConstrainedDelaunayTriangulation::bulk_load_cdt(corners, plan.links().to_vec())
                .expect("a room keeps its coordinates in range");
        let point = |Point2 { x, y }| Point::new(x, y);

        let faces = triangulation.inner_faces();
        let mut order: Vec<_> =
            faces.map(|face| (z_order(&room, point(face.center())), face.fix())).collect();
        order.sort_unstable_by_key(|&(place, _)| place);
        let triangles = || order.iter().map(|&(_, face)| triangulation.face(face).adjacent_edges());

        let mut door_behind = vec![None; triangulation.num_directed_edges()];
        for (side, door) in triangles().flatten().zip(0u32..) {
            door_behind[side.rev().index()] = Some(door);
        }

        let mut doors = Vec::with_capacity(3 * order.len());
        let mut walls = Vec::with_capacity(2 * plan.links().len());
        let mut neighbours = Vec::with_capacity(order.len());
        for (sides, triangle) in triangles().zip(0..) {
            let edges = sides.map(|side: Side| match door_behind[side.index()] {
                Some(door) if !side.is_constraint_edge() => Edge(door),
                _ => {
                    walls.push(side.positions().map(point));
                    Edge(Edge::WALL | (walls.len() - 1) as u32)
                }
            });
            doors.extend((0..3).map(|i| Door {
                apex: point(sides[(i + 2) % 3].from().position()),
                right: edges[(i + 1) % 3],
                left: edges[(i + 2) % 3],
            }));
            let beyond = |side: Side| door_behind[side.index()].map_or(triangle, |door| door / 3);
            neighbours.push(sides.map(beyond));
        }
        let places = order.iter().map(|&(place, _)| place).collect();
        Self { room, doors, walls, neighbours, places }
    }

    /// The ends of a triangle's edge `i`, right then left as seen from inside.
    pub fn ends(&self, triangle: usize, i: usize) -> [Point; 2] {
        [1, 2].map(|turn| self.doors[3 * triangle + (i + turn) % 3].apex)
    }

    /// Starts fetching what lies beyond an edge. In a large scene, a query mostly waits for memory.
    #[inline(always)]
    pub fn prefetch(&self, edge: Edge) {
        let wall = self.walls.as_ptr().wrapping_add(edge.index()).cast::<i8>();
        let door = self.doors.as_ptr().wrapping_add(edge.index()).cast::<i8>();
        let _address = std::hint::select_unpredictable(edge.is_wall(), wall, door);
        // SAFETY: a prefetch is only a hint, whatever the address, and every x86-64 has SSE.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(_address);
            _mm_prefetch::<_MM_HINT_T0>(_address.wrapping_add(size_of::<Door>() - 1));
        }
    }

    /// What lies at a triangle's edge `i`.
    pub fn edge(&self, triangle: usize, i: usize) -> Edge {
        self.doors[3 * triangle + (i + 2) % 3].right
    }
}
