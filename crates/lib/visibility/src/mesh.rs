//! The room filled with triangles, laid out for walking through.

use floorplan::{Plan, Point, Room, Wall};

use crate::triangulate::triangulate;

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

impl Mesh {
    pub fn new(plan: &Plan) -> Self {
        let (corners, triangles) = triangulate(plan);
        let mut doors = Vec::with_capacity(3 * triangles.len());
        let mut walls = Vec::with_capacity(2 * plan.links().len());
        for triangle in &triangles {
            let corner = |i: usize| corners[triangle.corners[i % 3] as usize];
            let edges = [0, 1, 2].map(|i| {
                if !triangle.is_wall[i] {
                    return Edge(triangle.twins[i]);
                }
                walls.push([corner(i + 1), corner(i + 2)]);
                Edge(Edge::WALL | (walls.len() - 1) as u32)
            });
            let edge = |i: usize| edges[i % 3];
            doors.extend((0..3).map(|i| Door {
                apex: corner(i),
                right: edge(i + 1),
                left: edge(i + 2),
            }));
        }
        Self {
            room: plan.room(),
            doors,
            walls,
            neighbours: triangles.iter().map(|it| it.twins.map(|twin| twin / 3)).collect(),
            places: triangles.iter().map(|it| it.place).collect(),
        }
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
