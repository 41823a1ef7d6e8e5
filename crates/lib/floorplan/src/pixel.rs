//! Exact geometry on the room's grid, in whole numbers.

/// A point of the grid, and the little square of all that rounds to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pixel {
    pub x: i64,
    pub y: i64,
}

/// A rectangle of pixels, `min` and `max` included.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub min: Pixel,
    pub max: Pixel,
}

/// A wall from the centre of one pixel to the centre of a greater one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Segment {
    pub from: Pixel,
    pub to: Pixel,
}

impl Block {
    pub fn of(pixel: Pixel) -> Self {
        Self { min: pixel, max: pixel }
    }

    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    pub fn contains(self, pixel: Pixel) -> bool {
        self.overlaps(Self::of(pixel))
    }

    /// The two ways to cut the block in half, across its longer side first. A side of one pixel
    /// cannot be halved.
    pub fn halves(self) -> impl Iterator<Item = [Self; 2]> {
        let Self { min, max } = self;
        let (x, y) = (min.x + (max.x - min.x) / 2, min.y + (max.y - min.y) / 2);
        let pair = |end, start| [Self { min, max: end }, Self { min: start, max }];
        let by_x = (min.x < max.x).then(|| pair(Pixel { x, ..max }, Pixel { x: x + 1, ..min }));
        let by_y = (min.y < max.y).then(|| pair(Pixel { y, ..max }, Pixel { y: y + 1, ..min }));
        let is_wide = max.x - min.x >= max.y - min.y;
        if is_wide { [by_x, by_y] } else { [by_y, by_x] }.into_iter().flatten()
    }
}

impl Segment {
    /// The segment between two pixels, unless they are the same.
    pub fn between(a: Pixel, b: Pixel) -> Option<Self> {
        (a != b).then(|| Self { from: a.min(b), to: a.max(b) })
    }

    pub fn bounds(self) -> Block {
        let Self { from, to } = self;
        Block {
            min: Pixel { x: from.x, y: from.y.min(to.y) },
            max: Pixel { x: to.x, y: from.y.max(to.y) },
        }
    }

    /// A key that sorts the pixels on this segment from its start to its end.
    pub fn progress(self, pixel: Pixel) -> (i64, i64) {
        (pixel.x, if self.to.y < self.from.y { -pixel.y } else { pixel.y })
    }

    /// Whether any point of the segment rounds to a pixel of the block.
    #[inline]
    pub fn touches(self, block: Block) -> bool {
        block.overlaps(self.bounds()) && (block.contains(self.from) || self.line_touches(block))
    }

    /// The pixel in which two segments cross, if each has its ends on both sides of the other.
    pub fn crossing(self, other: Self) -> Option<Pixel> {
        let straddles = |a: i128, b: i128| a.signum() * b.signum() < 0;
        let (start, end) = (other.side(self.from), other.side(self.to));
        if !(straddles(start, end) && straddles(self.side(other.from), self.side(other.to))) {
            return None;
        }
        // The crossing is `part / whole` of the way along. Halves round up.
        let (part, whole) = (start.abs(), start.abs() + end.abs());
        let share = |length: i128| (2 * length * part + whole).div_euclid(2 * whole) as i64;
        let (dx, dy) = self.along();
        Some(Pixel { x: self.from.x + share(dx), y: self.from.y + share(dy) })
    }

    fn along(self) -> (i128, i128) {
        ((self.to.x - self.from.x).into(), (self.to.y - self.from.y).into())
    }

    /// The pixel's signed distance from the segment's line, times the segment's length.
    fn side(self, pixel: Pixel) -> i128 {
        let (dx, dy) = self.along();
        dx * i128::from(pixel.y - self.from.y) - dy * i128::from(pixel.x - self.from.x)
    }

    fn line_touches(self, Block { min, max }: Block) -> bool {
        // Across the line, and doubled: how far off the block's centre is, and how far it reaches.
        let (dx, dy) = self.along();
        let centre = self.side(min) + self.side(max);
        let reach = dx * i128::from(max.y - min.y + 1) + dy.abs() * i128::from(max.x - min.x + 1);
        // A line may just graze a corner. Halves round up, so that counts as it would if the block
        // were moved by a hair towards lesser x.
        centre.abs() < reach || (centre.abs() == reach && (centre > 0) == (dy < 0))
    }
}
