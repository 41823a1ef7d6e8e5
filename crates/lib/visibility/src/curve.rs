//! The Z-order curve, which fills the room. What is close together on it is close in the room.

use floorplan::{Point, Room};

/// A point's place on the curve: the bits of its x and y, taken in turn.
pub fn z_order(room: &Room, point: Point) -> u64 {
    let spread = |coordinate: f64| {
        let mut bits = u64::from(coordinate as u32);
        for shift in [16, 8, 4, 2, 1] {
            bits = (bits | bits << shift) & (u64::MAX / ((1 << shift) + 1));
        }
        bits
    };
    let scaled = (point - room.min()) * (f64::from(u32::MAX) / room.size().x.max(room.size().y));
    spread(scaled.x) | spread(scaled.y) << 1
}

/// A list of places in order, with a table of where each equal stretch of the curve begins in it.
/// After a frame has been drawn, every step of a search waits for memory, and the table spares most.
#[derive(Clone, Debug)]
pub struct Places {
    places: Vec<u64>,
    starts: Vec<u32>,
    /// A place, shifted down by this, is the number of its stretch.
    shift: u32,
}

impl Places {
    pub fn new(places: Vec<u64>) -> Self {
        let bits = (places.len() / 2).max(2).ilog2();
        let (shift, mut starts) = (u64::BITS - bits, vec![0; (1 << bits) + 1]);
        places.iter().for_each(|place| starts[(place >> shift) as usize + 1] += 1);
        (1..starts.len()).for_each(|stretch| starts[stretch] += starts[stretch - 1]);
        Self { places, starts, shift }
    }

    /// The index of a place that is near to this one.
    pub fn near(&self, place: u64) -> usize {
        let stretch = (place >> self.shift) as usize;
        let [start, end] = [stretch, stretch + 1].map(|it| self.starts[it] as usize);
        let within = match &self.places[start..end] {
            few if few.len() <= 8 => few.len() / 2,
            crowd => crowd.partition_point(|&other| other < place),
        };
        (start + within).min(self.places.len() - 1)
    }
}
