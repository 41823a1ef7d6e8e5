//! The room filled with triangles, laid out for walking through.

use floorplan::{Plan, Point, Room, Wall};
use prefetch_index::prefetch_index;

use crate::curve::Places;
use crate::triangulate::{Face, triangulate};

/// What a line of sight meets as it leaves a triangle. That is a wall, named as a side of the same
/// triangle, or else a way on, named as a side of the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Edge(u32);

impl Edge {
    fn new(triangle: u32, side: u32, is_wall: bool) -> Self {
        Self(triangle << 3 | u32::from(is_wall) << 2 | side)
    }

    pub fn is_wall(self) -> bool {
        self.0 & 4 != 0
    }

    pub fn triangle(self) -> usize {
        (self.0 >> 3) as usize
    }

    pub fn side(self) -> usize {
        (self.0 & 3) as usize
    }
}

/// All that a query needs of a triangle, in one line of the processor's cache.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Triangle {
    /// In anticlockwise order. Side `i` lies opposite corner `i`.
    corners: [Point; 3],
    /// Sides 1, 2, 0 and 1 again, so that the two ways out from side `i` are at `i` and `i + 1`.
    exits: [Edge; 4],
}

/// A triangle as it looks on entering through one side.
pub struct Ahead {
    /// The corner straight ahead.
    pub apex: Point,
    /// The way out to the right of the apex.
    pub right: Edge,
    /// The way out to the left of it.
    pub left: Edge,
}

impl Triangle {
    #[inline(always)]
    pub fn ahead(&self, side: usize) -> Ahead {
        Ahead { apex: self.corners[side], right: self.exits[side], left: self.exits[side + 1] }
    }

    /// The ends of a side, right then left as seen from inside.
    #[inline(always)]
    pub fn ends(&self, side: usize) -> Wall {
        [self.corners[[1, 2, 0][side]], self.corners[[2, 0, 1][side]]]
    }

    /// What lies at a side.
    pub fn edge(&self, side: usize) -> Edge {
        self.exits[(side + 2) % 3]
    }
}

/// A triangulation in which every wall is an edge.
#[derive(Clone, Debug)]
pub struct Mesh {
    pub room: Room,
    pub triangles: Vec<Triangle>,
    /// The triangle beyond each side, wall or not. Where the room ends, the triangle itself.
    pub neighbours: Vec<[u32; 3]>,
    /// Each triangle's place on a curve that fills the room. Triangles are sorted by it, which
    /// finds a starting point for a search and keeps neighbours together in memory.
    pub places: Places,
}

impl Mesh {
    pub fn new(plan: &Plan) -> Self {
        let (corners, faces) = triangulate(plan);
        let pack = |(face, index): (&Face, u32)| {
            let exit = |side: usize| match face.is_wall[side] {
                true => Edge::new(index, side as u32, true),
                false => Edge::new(face.twins[side] / 3, face.twins[side] % 3, false),
            };
            Triangle {
                corners: face.corners.map(|corner| corners[corner as usize]),
                exits: [exit(1), exit(2), exit(0), exit(1)],
            }
        };
        Self {
            room: plan.room(),
            triangles: faces.iter().zip(0..).map(pack).collect(),
            neighbours: faces.iter().map(|face| face.twins.map(|twin| twin / 3)).collect(),
            places: Places::new(faces.iter().map(|face| face.place).collect()),
        }
    }

    /// Starts fetching what lies beyond an edge. In a large scene, a query mostly waits for memory.
    /// The triangles on either side in memory are near in the room too, and often wanted next.
    #[inline(always)]
    pub fn prefetch(&self, edge: Edge) {
        for offset in [0, -1, 1, -2, 2] {
            prefetch_index(&self.triangles, edge.triangle().wrapping_add_signed(offset));
        }
    }
}
