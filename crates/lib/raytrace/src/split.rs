//! Dividing primitives into groups that few rays will have to enter.

use meshes::Bounds;

use crate::lanes::LANES;

const BINS: usize = 16;
/// A cut through a large group is chosen from about this many of its members.
const SAMPLE: usize = 512;

/// A triangle or a sphere, as the tree sees it.
#[derive(Clone, Copy)]
pub struct Item {
    pub bounds: Bounds,
    pub shape: u32,
    /// Which triangle, if the shape is a mesh.
    pub part: u32,
}

impl Item {
    fn position(&self, axis: usize) -> f32 {
        self.bounds.center()[axis]
    }
}

/// Items that will share a box.
pub struct Group<'a> {
    pub items: &'a mut [Item],
    pub bounds: Bounds,
}

impl<'a> Group<'a> {
    pub fn new(items: &'a mut [Item]) -> Self {
        let bounds = items.iter().fold(Bounds::EMPTY, |all, item| all.union(item.bounds));
        Self { items, bounds }
    }

    pub fn fits_a_leaf(&self) -> bool {
        self.items.len() <= LANES
    }

    /// Divides it in two.
    pub fn halve(self) -> [Self; 2] {
        let count = self.items.len();
        if count > 16 * LANES
            && let Some((axis, cut)) = self.cheapest_cut()
        {
            let below = partition(self.items, |item| item.position(axis) < cut);
            if 0 < below && below < count {
                return self.split_at(below);
            }
        }
        // Near the leaves, filling them matters more than the best cut.
        let (axis, half) = (self.bounds.size().imax(), count.div_ceil(LANES) / 2 * LANES);
        self.items
            .select_nth_unstable_by(half, |a, b| a.position(axis).total_cmp(&b.position(axis)));
        self.split_at(half)
    }

    /// A floor among a mesh's small triangles would swell every box on the way down to it, so
    /// such giants get a group of their own.
    pub fn without_giants(self) -> Vec<Self> {
        let giant = area(self.bounds) / 16.0;
        match partition(self.items, |item| area(item.bounds) > giant) {
            giants if giants == 0 || giants == self.items.len() || self.fits_a_leaf() => vec![self],
            giants => {
                let [giants, rest] = self.split_at(giants);
                let mut groups = rest.without_giants();
                groups.push(giants);
                groups
            }
        }
    }

    fn split_at(self, count: usize) -> [Self; 2] {
        <[_; 2]>::from(self.items.split_at_mut(count)).map(Self::new)
    }

    /// The surface area heuristic: a ray enters a box about as often as its area is large, so a
    /// good cut keeps each side's area times its count low.
    fn cheapest_cut(&self) -> Option<(usize, f32)> {
        type Bin = (Bounds, u32);
        let join = |a: Bin, b: Bin| (a.0.union(b.0), a.1 + b.1);
        let (start, step) = (self.bounds.min, self.bounds.size() / BINS as f32);
        let per_step = step.map(f32::recip);

        let mut bins = [[(Bounds::EMPTY, 0); BINS]; 3];
        for item in self.items.iter().step_by(self.items.len().div_ceil(SAMPLE)) {
            let place = (item.bounds.center() - start).component_mul(&per_step);
            for (bins, &place) in bins.iter_mut().zip(&place) {
                let bin = &mut bins[(place as usize).min(BINS - 1)];
                *bin = join(*bin, (item.bounds, 1));
            }
        }

        let mut best = (f32::INFINITY, None);
        for (axis, bins) in bins.into_iter().enumerate() {
            let (mut below, mut above) = (bins, bins);
            for n in 1..BINS {
                below[n] = join(below[n], below[n - 1]);
                above[BINS - 1 - n] = join(above[BINS - 1 - n], above[BINS - n]);
            }
            for n in 1..BINS {
                let sides = [below[n - 1], above[n]];
                let cost: f32 = sides.iter().map(|side| area(side.0) * side.1 as f32).sum();
                if cost < best.0 && sides.iter().all(|side| side.1 > 0) {
                    best = (cost, Some((axis, start[axis] + step[axis] * n as f32)));
                }
            }
        }
        best.1
    }
}

/// Half the surface area.
fn area(bounds: Bounds) -> f32 {
    let size = bounds.size();
    size.x * size.y + size.y * size.z + size.z * size.x
}

/// Moves the items that are `wanted` to the front, and counts them.
fn partition(items: &mut [Item], wanted: impl Fn(&Item) -> bool) -> usize {
    let mut count = 0;
    for n in 0..items.len() {
        if wanted(&items[n]) {
            items.swap(count, n);
            count += 1;
        }
    }
    count
}
