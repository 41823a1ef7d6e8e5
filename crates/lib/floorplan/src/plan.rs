//! The tidied walls.

use crate::pixel::{Block, Segment};
use crate::{Error, Point, Room, Wall, snap};

/// The walls of a room, its own sides among them, which meet only at their ends.
#[derive(Clone, Debug)]
pub struct Plan {
    room: Room,
    corners: Vec<Point>,
    links: Vec<[usize; 2]>,
}

impl Plan {
    /// Trims the walls to the room and splits them wherever they cross or touch. Repeated walls
    /// are kept once, and walls of no length not at all.
    pub fn new(room: Room, walls: &[Wall]) -> Result<Self, Error> {
        snap::within_limit(walls.len())?;
        let mut segments = Vec::with_capacity(walls.len() + 4);
        for &wall in walls.iter().chain(&room.sides()) {
            if let Some([from, to]) = room.clip(wall)? {
                segments.extend(Segment::between(room.pixel(from), room.pixel(to)));
            }
        }
        let whole = Block { min: room.pixel(room.min()), max: room.pixel(room.max()) };
        let pieces = snap::split(segments, whole)?;

        // Sorting brings together the ends that share a corner.
        let ends = pieces.iter().flat_map(|piece| [piece.from, piece.to]);
        let mut ends: Vec<_> = ends.zip(0..).collect();
        ends.sort_unstable_by_key(|&(pixel, _)| pixel);
        let mut corners = Vec::new();
        let mut links = vec![[0; 2]; pieces.len()];
        for shared in ends.chunk_by(|a, b| a.0 == b.0) {
            for &(_, end) in shared {
                links[end / 2][end % 2] = corners.len();
            }
            corners.push(room.point(shared[0].0));
        }
        Ok(Self { room, corners, links })
    }

    /// The room.
    pub fn room(&self) -> Room {
        self.room
    }

    /// Every point at which a wall ends, once.
    pub fn corners(&self) -> &[Point] {
        &self.corners
    }

    /// Each wall, as two indices into [`corners`](Self::corners).
    pub fn links(&self) -> &[[usize; 2]] {
        &self.links
    }

    /// Each wall, as its two ends.
    pub fn walls(&self) -> impl ExactSizeIterator<Item = Wall> {
        self.links.iter().map(|link| link.map(|corner| self.corners[corner]))
    }
}
