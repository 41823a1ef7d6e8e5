//! Sixteen of a thing at a time, and masks with a bit for each.

/// How many rays, boxes or triangles are handled together.
pub const LANES: usize = 16;

/// One number for each of them.
pub type Row = [f32; LANES];

/// The positions of the bits that are set, lowest first.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize % LANES);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// A mask with the lowest `count` bits set.
#[inline(always)]
pub fn first(count: usize) -> u64 {
    (1 << count) - 1
}
