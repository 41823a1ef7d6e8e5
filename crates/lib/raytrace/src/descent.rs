//! A bundle's way down a tree.

use fearless_simd::{f32x16, mask8x16, mask32x16, prelude::*, u8x16};

use crate::block::{DONE, Leaf};
use crate::bundle::{Bundle, RAYS};
use crate::lanes::{LANES, ones};
use crate::tree::{Node, Tree};
use crate::view::Footprints;

impl<S: Simd, const SHADOW: bool> Bundle<S, SHADOW> {
    #[inline(always)]
    pub fn descend<L: Leaf>(&mut self, tree: &Tree<L>) {
        if let Some(root) = tree.nodes.last() {
            self.visit(tree, root, self.reach.far.simd_gt(DONE).to_bitmask());
        }
    }

    /// Takes `blocks`, a bit for each, through a node. Recursion cannot be inlined, so this names
    /// the instruction set again.
    fn visit<L: Leaf>(&mut self, tree: &Tree<L>, node: &Node, blocks: u64) {
        self.view.simd.vectorize(
            #[inline(always)]
            || self.visit_children(tree, node, blocks),
        );
    }

    #[inline(always)]
    fn visit_children<L: Leaf>(&mut self, tree: &Tree<L>, node: &Node, blocks: u64) {
        let prints = self.view.box_footprints(&node.boxes);

        // A block that straddles an outline has a wide reach, so its rays are asked one by one.
        // Asking about all the children first gives their memory time to arrive.
        let (mut entering, mut children) = ([0; LANES], 0);
        let mut pairs = [0; RAYS];
        for &pair in self.pair_up(blocks, &prints, &mut pairs) {
            let (block, lane) = (usize::from(pair) / LANES, usize::from(pair) % LANES);
            let enters = u64::from(self.blocks[block].reach().overlapping(&prints, lane) != 0);
            entering[lane] |= enters << block;
            children |= enters << lane;
        }
        for lane in ones(children) {
            let child = node.children[lane] as usize;
            match node.leaves >> lane & 1 {
                1 => prefetch(&tree.leaves[child], if SHADOW { L::TESTED } else { size_of::<L>() }),
                _ => prefetch(&tree.nodes[child], size_of::<Node>()),
            }
        }

        while children != 0 {
            let lane = self.most_promising(&prints, children);
            children &= !(1 << lane);
            let entering = entering[lane] & self.reach.far.simd_ge(prints.near[lane]).to_bitmask();
            let child = node.children[lane];
            if entering == 0 {
                continue;
            } else if node.leaves >> lane & 1 == 1 {
                self.test_leaf(&tree.leaves[child as usize], child, entering);
            } else {
                self.visit(tree, &tree.nodes[child as usize], entering);
            }
        }
    }

    /// Lists the blocks and footprints that overlap, each pair as `block × 16 + lane`. One flat list
    /// makes one loop, whose end is mispredicted once and not once for each block.
    #[inline(always)]
    fn pair_up<'a>(&self, blocks: u64, prints: &Footprints, list: &'a mut [u8; RAYS]) -> &'a [u8] {
        let simd = self.view.simd;
        let mut count = 0;
        for block in ones(blocks) {
            let lanes = self.reach.overlapped(simd, block, prints);
            let all = u8x16::from_fn(simd, |lane| lane as u8) + (block * LANES) as u8;
            let chosen = all.compress(mask8x16::from_bitmask(simd, lanes));
            chosen.store_slice(&mut list[count..][..LANES]);
            count += lanes.count_ones() as usize;
        }
        &list[..count]
    }

    /// The one among `lanes` that is nearest to the rays' starts. What it hides is never opened.
    #[inline(always)]
    fn most_promising(&self, prints: &Footprints, lanes: u64) -> usize {
        let simd = self.view.simd;
        let near = f32x16::simd_from(simd, prints.near);
        let mask = mask32x16::from_bitmask(simd, lanes);
        let away = mask.select(if SHADOW { -near } else { near }, self.view.splat(f32::INFINITY));
        (!away.simd_gt(away.reduce_min()).to_bitmask() & lanes).trailing_zeros() as usize % LANES
    }

    #[inline(always)]
    fn test_leaf<L: Leaf>(&mut self, leaf: &L, index: u32, blocks: u64) {
        let simd = self.view.simd;
        let (seen, prints) = leaf.seen_from(&self.view);

        let mut pairs = [0; RAYS];
        let first_id = L::TAG + index * LANES as u32;
        for &pair in self.pair_up(blocks, &prints, &mut pairs) {
            let (block, lane) = (usize::from(pair) / LANES, usize::from(pair) % LANES);
            L::test(&seen, lane, first_id + lane as u32, &mut self.blocks[block]);
        }

        for block in ones(blocks) {
            // A shadow ray's `far` never shrinks, except to `DONE`, and that is quicker to ask.
            let far = self.blocks[block].far;
            let changed = !SHADOW || far.simd_eq(DONE).all_true();
            let far = self.view.splat(if SHADOW { DONE } else { far.reduce_max() });
            let lane = mask32x16::from_bitmask(simd, u64::from(changed) << block);
            self.reach.far = lane.select(far, self.reach.far);
        }
    }
}

/// Asks for the first bytes of a value to be fetched from memory, without waiting for them.
#[inline(always)]
fn prefetch<T>(value: &T, bytes: usize) {
    const CACHE_LINE: usize = 64;
    // SAFETY: an empty slice reads nothing; it only carries the address.
    let start = unsafe { std::slice::from_raw_parts(std::ptr::from_ref(value).cast::<u8>(), 0) };
    for offset in (0..bytes).step_by(CACHE_LINE) {
        prefetch_index::prefetch_index(start, offset);
    }
}
