//! Snap rounding: splitting walls where they meet, without making them meet anywhere new.
//!
//! A crossing has to be rounded, which bends both walls a little, and a bent wall may cross a
//! third. Snap rounding settles this in one pass. Call a pixel *hot* if a wall ends in it or two
//! walls cross in it, and lead every wall through the centre of each hot pixel that it touches.
//! The pieces then meet only at their ends, and none has moved by more than half a pixel in x or y.

use crate::pixel::{Block, Pixel, Segment};
use crate::sweep::{Span, Sweep};
use crate::{Error, MAX_WALLS};

/// With no more segments than this in a block, trying every pair beats dividing it again.
const FEW: usize = 32;

/// Where long segments fan out from one place, neither dividing nor sweeping parts them, and every
/// pair has to be tried. This many pairs take a second or two.
const MAX_NEAR_MISSES: u64 = 200_000_000;

/// Cuts segments into distinct pieces that meet only at their ends.
pub fn split(mut segments: Vec<Segment>, room: Block) -> Result<Vec<Segment>, Error> {
    segments.sort_unstable();
    segments.dedup();
    let mut search = Search {
        segments: &segments,
        cuts: Vec::new(),
        hot: Vec::new(),
        allowance: MAX_NEAR_MISSES,
    };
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
    /// The hot pixels of the block in hand, each with how far its sweep has to go to reach it.
    hot: Vec<(f64, Pixel)>,
    /// How many more near misses may be looked into.
    allowance: u64,
}

impl Search<'_> {
    /// Searches a block, given the indices of the segments that touch it.
    fn divide(&mut self, block: Block, inside: &[u32]) -> Result<(), Error> {
        if inside.len() <= FEW {
            return self.cut(block, &Sweep::rightwards(self.segments, inside));
        }
        let mut across = None;
        let pairs = |indices: &[u32]| (indices.len() as u64).pow(2);
        for halves in block.halves() {
            let shares = halves.map(|half| {
                let touches = |&index: &u32| self.segments[index as usize].touches(half);
                let mut share = Vec::with_capacity(inside.len());
                share.extend(inside.iter().copied().filter(touches));
                share
            });
            // Long segments turn up in both halves, and dividing may then only add to the work.
            if 4 * (shares[0].len() + shares[1].len()) > 5 * inside.len() {
                let sweep = across.get_or_insert_with(|| Sweep::across(self.segments, inside));
                if sweep.pairs() <= (FEW * inside.len()) as u64 {
                    return self.cut(block, sweep);
                }
            }
            if pairs(&shares[0]) + pairs(&shares[1]) <= pairs(inside) {
                drop(across);
                return halves
                    .into_iter()
                    .zip(shares)
                    .try_for_each(|(half, share)| self.divide(half, &share));
            }
        }
        let sweep = across.unwrap_or_else(|| Sweep::across(self.segments, inside));
        self.spend(sweep.pairs())?;
        self.cut(block, &sweep)
    }

    /// Finds the hot pixels of a block, and the segments that pass through them.
    fn cut(&mut self, block: Block, sweep: &Sweep) -> Result<(), Error> {
        self.hot.clear();
        for (n, span) in sweep.spans.iter().enumerate() {
            let segment = self.segments[span.index as usize];
            let crossings = (sweep.overlapping(n).iter())
                .map(|other| self.segments[other.index as usize])
                .filter(|other| other.bounds().overlaps(segment.bounds()))
                .filter_map(|other| segment.crossing(other));
            let found = [segment.from, segment.to].into_iter().chain(crossings);
            let found = found.filter(|&pixel| block.contains(pixel));
            self.hot.extend(found.map(|pixel| (sweep.reaches(pixel), pixel)));
            if self.hot.len() > 2 * MAX_WALLS {
                self.tidy_hot_pixels()?;
            }
        }
        self.tidy_hot_pixels()?;

        for &Span { start, end, index } in &sweep.spans {
            let segment = self.segments[index as usize];
            let [first, last] = [start, end].map(|at| self.hot.partition_point(|hot| hot.0 < at));
            self.spend((last - first).saturating_sub(FEW * FEW) as u64)?;
            let passed = (self.hot[first..last].iter().map(|&(_, pixel)| pixel))
                .filter(|&pixel| pixel != segment.from && pixel != segment.to)
                .filter(|&pixel| segment.touches(Block::of(pixel)));
            self.cuts.extend(passed.map(|pixel| (index, pixel)));
            within_limit(self.segments.len() + self.cuts.len())?;
        }
        Ok(())
    }

    fn tidy_hot_pixels(&mut self) -> Result<(), Error> {
        self.hot.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        self.hot.dedup();
        within_limit(self.hot.len())
    }

    fn spend(&mut self, near_misses: u64) -> Result<(), Error> {
        self.allowance = self.allowance.checked_sub(near_misses).ok_or(Error::TooCrowded)?;
        Ok(())
    }
}

pub fn within_limit(walls: usize) -> Result<(), Error> {
    if walls <= MAX_WALLS { Ok(()) } else { Err(Error::TooManyWalls) }
}
