//! Snap rounding: splitting walls where they meet, without making them meet anywhere new.
//!
//! A crossing has to be rounded, which bends both walls a little, and a bent wall may cross a
//! third. Snap rounding settles this in one pass. Call a pixel *hot* if a wall ends in it or two
//! walls cross in it, and lead every wall through the centre of each hot pixel that it touches.
//! The pieces then meet only at their ends, and none has moved by more than half a pixel in x or y.

use crate::pixel::{Block, Pixel, Segment};
use crate::{Error, MAX_CROWD, MAX_WALLS};

/// With no more segments than this in a block, trying every pair beats dividing it again.
const FEW: usize = 32;

/// Cuts segments into distinct pieces that meet only at their ends.
pub fn split(mut segments: Vec<Segment>, room: Block) -> Result<Vec<Segment>, Error> {
    segments.sort_unstable();
    segments.dedup();
    let mut search = Search { segments: &segments, cuts: Vec::new(), hot: Vec::new() };
    search.divide(room, &Vec::from_iter(0..segments.len() as u32))?;

    let mut cuts = search.cuts;
    if cuts.is_empty() {
        return Ok(segments);
    }
    cuts.sort_unstable_by_key(|&(index, pixel)| (index, segments[index as usize].progress(pixel)));
    for cuts in cuts.chunk_by(|a, b| a.0 == b.0) {
        let index = cuts[0].0 as usize;
        let Segment { mut from, to } = segments[index];
        for &(_, cut) in cuts {
            segments.extend(Segment::between(from, cut));
            from = cut;
        }
        segments[index] = Segment::between(from, to).expect("no segment is cut at its end");
    }
    segments.sort_unstable();
    segments.dedup();
    Ok(segments)
}

/// A search of the room, half by half, for the places where segments must be cut.
struct Search<'a> {
    segments: &'a [Segment],
    /// A segment's index, and a hot pixel that it passes through.
    cuts: Vec<(u32, Pixel)>,
    /// The hot pixels of the block in hand.
    hot: Vec<Pixel>,
}

impl Search<'_> {
    /// Searches a block, given the indices of the segments that touch it.
    fn divide(&mut self, block: Block, inside: &[u32]) -> Result<(), Error> {
        let pairs = |indices: &[u32]| (indices.len() as u64).pow(2);
        for halves in block.halves().take_while(|_| inside.len() > FEW) {
            let shares = halves.map(|half| {
                let touches = |&index: &u32| self.segments[index as usize].touches(half);
                let mut share = Vec::with_capacity(inside.len());
                share.extend(inside.iter().copied().filter(touches));
                share
            });
            // Long segments turn up in both halves, and dividing may then only add to the work.
            if pairs(&shares[0]) + pairs(&shares[1]) <= pairs(inside) {
                return halves
                    .into_iter()
                    .zip(shares)
                    .try_for_each(|(half, share)| self.divide(half, &share));
            }
        }
        if inside.len() > MAX_CROWD {
            return Err(Error::TooCrowded);
        }
        self.cut(block, inside)
    }

    /// Finds the hot pixels of a block, and the segments that pass through them.
    fn cut(&mut self, block: Block, inside: &[u32]) -> Result<(), Error> {
        self.hot.clear();
        for (done, &index) in inside.iter().enumerate() {
            let segment = self.segments[index as usize];
            // Segments are sorted by their least x, so the rest start beyond this one's end.
            let crossings = inside[done + 1..]
                .iter()
                .map(|&other| self.segments[other as usize])
                .take_while(|other| other.from.x < segment.to.x)
                .filter(|other| other.bounds().overlaps(segment.bounds()))
                .filter_map(|other| segment.crossing(other));
            let found = [segment.from, segment.to].into_iter().chain(crossings);
            self.hot.extend(found.filter(|&pixel| block.contains(pixel)));
            if self.hot.len() > 2 * MAX_WALLS {
                self.tidy_hot_pixels()?;
            }
        }
        self.tidy_hot_pixels()?;

        for &index in inside {
            let segment = self.segments[index as usize];
            let first = self.hot.partition_point(|pixel| pixel.x < segment.from.x);
            let passed = self.hot[first..]
                .iter()
                .take_while(|pixel| pixel.x <= segment.to.x)
                .filter(|&&pixel| pixel != segment.from && pixel != segment.to)
                .filter(|&&pixel| segment.touches(Block::of(pixel)));
            self.cuts.extend(passed.map(|&pixel| (index, pixel)));
            within_limit(self.segments.len() + self.cuts.len())?;
        }
        Ok(())
    }

    fn tidy_hot_pixels(&mut self) -> Result<(), Error> {
        self.hot.sort_unstable();
        self.hot.dedup();
        within_limit(self.hot.len())
    }
}

pub fn within_limit(walls: usize) -> Result<(), Error> {
    if walls <= MAX_WALLS { Ok(()) } else { Err(Error::TooManyWalls) }
}
