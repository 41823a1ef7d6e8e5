//! The walk over the map that both kinds of sweep share, sixteen cells at a time.
//!
//! It starts in the corner nearest the sun, and mirrors the map as it reads and writes. So to the
//! code that carries the rays, the light always travels towards higher columns and higher rows.
//!
//! Horizons are *tilted*: a height has the light's fall since the edge of the map added to it. A
//! sunbeam is then level, and a horizon is simply the greatest height yet.
//!
//! Everything here is inlined, so that it is compiled afresh for each instruction set.

use fearless_simd::{f32x16, i8x16, mask32x16, prelude::*};
use prefetch_index::prefetch_index;

use crate::bearing::Bearing;
use crate::terrain::Terrain;

/// The cells in a block.
pub const LANES: usize = 16;

/// The horizon of a ray that has passed nothing. It is finite, so that zero times it is zero.
pub const OPEN: f32 = f32::MIN / 4.0;

/// Sixteen heights from one row, and how the ground rises from them to their neighbours.
#[derive(Clone, Copy)]
pub struct Block<S: Simd> {
    pub here: f32x16<S>,
    pub to_last_column: f32x16<S>,
    pub to_last_row: f32x16<S>,
    pub to_next_row: f32x16<S>,
}

/// A way to carry rays over the map.
pub trait Rays<S: Simd> {
    fn new(simd: S, terrain: &Terrain, bearing: Bearing) -> Self;
    fn start_row(&mut self, row: usize) -> impl Row<S>;
}

/// The rays over one row.
pub trait Row<S: Simd> {
    /// Takes the rays over the row's next block, and says which of its cells are below the horizon.
    fn shade(&mut self, index: usize, block: Block<S>) -> mask32x16<S>;
}

/// The blocks in a row. There is always a last, partial one, which reaches beyond the map.
pub fn blocks(width: usize) -> usize {
    width / LANES + 1
}

#[inline(always)]
pub fn lerp<S: Simd>(from: f32x16<S>, to: f32x16<S>, share: f32x16<S>) -> f32x16<S> {
    (to - from).mul_add(share, from)
}

/// The ground `share` of the way up a rise. Towards a cell with no data, it falls away.
#[inline(always)]
pub fn part_way<S: Simd>(from: f32x16<S>, rise: f32x16<S>, share: f32x16<S>) -> f32x16<S> {
    rise.max_precise(OPEN).mul_add(share, from)
}

#[inline(always)]
pub fn walk<S: Simd, R: Rays<S>>(simd: S, terrain: &Terrain, bearing: Bearing, mask: &mut [u8]) {
    let rays = R::new(simd, terrain, bearing);
    match bearing.from_east {
        true => walk_rows::<S, true>(simd, terrain, bearing, rays, mask),
        false => walk_rows::<S, false>(simd, terrain, bearing, rays, mask),
    }
}

#[inline(always)]
fn walk_rows<S: Simd, const MIRROR: bool>(
    simd: S,
    terrain: &Terrain,
    bearing: Bearing,
    mut rays: impl Rays<S>,
    mask: &mut [u8],
) {
    let Terrain { width, height, .. } = *terrain;
    let on_map = |row: usize| {
        let row = row.saturating_sub(1).min(height - 1);
        if bearing.from_south { height - 1 - row } else { row }
    };
    // Where a row's whole blocks start, where its other cells do, and their lanes in the last block.
    let (whole, rest) = (width / LANES, width % LANES);
    let (blocks_at, rest_at, rest_lane) =
        if MIRROR { (rest, 0, LANES - rest) } else { (0, width - rest, 0) };
    let blocks_of = |row| &terrain.row(on_map(row))[blocks_at..].as_chunks().0[..whole];
    let rest_of = |row| {
        let row = terrain.row(on_map(row));
        let mut block = [row[if MIRROR { 0 } else { width - 1 }]; LANES];
        block[rest_lane..][..rest].copy_from_slice(&row[rest_at..][..rest]);
        block
    };

    // Row 0 is a copy of the map's first, just outside it, for the rays that pass on that side.
    let mut rests = [rest_of(0); 3];
    for row in 0..=height {
        rests = [rests[1], rests[2], rest_of(row + 1)];
        let (last, here, next) =
            (blocks_of(row.saturating_sub(1)), blocks_of(row), blocks_of(row + 1));
        let upcoming = blocks_of(row + 3);
        let first = terrain.row(on_map(row))[if MIRROR { width - 1 } else { 0 }];
        let mut shader = Shader::new(simd, bearing, first, rays.start_row(row));

        let ahead = (on_map(row + 2) as isize - on_map(row) as isize) * width as isize;
        let mask = &mut mask[on_map(row) * width..][..width];
        let mask_blocks = &mut mask[blocks_at..].as_chunks_mut().0[..whole];
        for index in 0..whole {
            // What a later row will need arrives while this one is computed.
            prefetch_index(upcoming, index);
            prefetch_index(mask_blocks.as_flattened(), (index * LANES).wrapping_add_signed(ahead));
            let at = if MIRROR { whole - 1 - index } else { index };
            mask_blocks[at] = shader.shade::<MIRROR>(index, [&last[at], &here[at], &next[at]]);
        }
        let last_block = shader.shade::<MIRROR>(whole, rests.each_ref());
        mask[rest_at..][..rest].copy_from_slice(&last_block[rest_lane..][..rest]);
    }
}

/// Turns one row's heights into its mask.
struct Shader<S: Simd, R> {
    rays: R,
    columns: f32x16<S>,
    rows: f32x16<S>,
    fall: f32x16<S>,
    previous: f32x16<S>,
}

impl<S: Simd, R: Row<S>> Shader<S, R> {
    #[inline(always)]
    fn new(simd: S, bearing: Bearing, first_height: f32, rays: R) -> Self {
        Self {
            rays,
            columns: f32x16::splat(simd, bearing.columns as f32),
            rows: f32x16::splat(simd, bearing.rows as f32),
            fall: f32x16::splat(simd, bearing.fall as f32),
            previous: f32x16::splat(simd, first_height),
        }
    }

    #[inline(always)]
    fn shade<const MIRROR: bool>(
        &mut self,
        index: usize,
        [last, here, next]: [&[f32; LANES]; 3],
    ) -> [u8; LANES] {
        let simd = self.fall.simd;
        let here = load::<S, MIRROR>(simd, here);
        let block = Block {
            here,
            to_last_column: self.previous.slide::<{ LANES - 1 }>(here) - here,
            to_last_row: load::<S, MIRROR>(simd, last) - here,
            to_next_row: load::<S, MIRROR>(simd, next) - here,
        };
        self.previous = here;

        // Ground that climbs towards the sun faster than the light does hides the cell at once.
        let slope = block.to_last_row.mul_add(self.rows, block.to_last_column * self.columns);
        let shadow = slope.simd_gt(self.fall) | self.rays.shade(index, block);

        // A true lane has every bit set, which is `LIT`.
        let lit: i8x16<S> = simd.cast_mask32x16_to_mask8x16(!shadow).to_vector();
        *if MIRROR { lit.reverse() } else { lit }.to_bytes()
    }
}

#[inline(always)]
fn load<S: Simd, const MIRROR: bool>(simd: S, cells: &[f32; LANES]) -> f32x16<S> {
    let block = f32x16::load_array_ref(simd, cells);
    if MIRROR { block.reverse() } else { block }
}
