//! A bounding volume hierarchy: boxes within boxes, sixteen to a node, with sixteen primitives to
//! a leaf. Both are stored a row for each coordinate, the way that vector instructions want them.

use meshes::Bounds;
use rayon::prelude::*;

use crate::lanes::{LANES, Row, first};
use crate::split::{Group, Item};

pub struct Tree<L> {
    /// The root comes last.
    pub nodes: Vec<Node>,
    pub leaves: Vec<L>,
}

#[derive(Default)]
#[repr(C, align(64))]
pub struct Node {
    pub boxes: Boxes,
    /// Indices into the nodes or the leaves.
    pub children: [u32; LANES],
    /// A bit for each child that is a leaf.
    pub leaves: u64,
}

/// Up to sixteen boxes.
#[derive(Default)]
#[repr(C)]
pub struct Boxes {
    pub min: [Row; 3],
    pub max: [Row; 3],
    /// A bit for each lane in use.
    pub used: u64,
}

impl Boxes {
    pub fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        let mut rows = Self::default();
        for (lane, bounds) in boxes.enumerate() {
            for axis in 0..3 {
                rows.min[axis][lane] = bounds.min[axis];
                rows.max[axis][lane] = bounds.max[axis];
            }
            rows.used = first(lane + 1);
        }
        rows
    }
}

/// The tree while threads are still growing its branches.
enum Branch<'a> {
    Leaf(&'a [Item]),
    Fork(Fork<'a>),
}

type Fork<'a> = Vec<(Bounds, Branch<'a>)>;

impl<L: Send> Tree<L> {
    pub fn new(mut items: Vec<Item>, leaf: impl Fn(&[Item]) -> L + Send + Sync) -> Self {
        let (mut nodes, mut leaves) = (Vec::new(), Vec::new());
        if !items.is_empty() {
            let groups = Group::new(&mut items).without_giants();
            flatten(groups.into_iter().map(grow).fold(Vec::new(), merge), &mut nodes, &mut leaves);
        }
        Self { nodes, leaves: leaves.into_par_iter().map(leaf).collect() }
    }
}

/// Halves a group again and again, and gathers the pieces into forks on the way back up. That way
/// round, it is the many forks near the leaves that come out full.
fn grow(group: Group<'_>) -> Fork<'_> {
    if group.fits_a_leaf() {
        return vec![(group.bounds, Branch::Leaf(group.items))];
    }
    let [left, right] = group.halve();
    let (left, right) = rayon::join(|| grow(left), || grow(right));
    merge(left, right)
}

fn merge<'a>(mut left: Fork<'a>, mut right: Fork<'a>) -> Fork<'a> {
    if left.len() + right.len() > LANES {
        for fork in [&mut left, &mut right] {
            if fork.len() > LANES / 4 {
                let bounds = fork.iter().fold(Bounds::EMPTY, |all, child| all.union(child.0));
                *fork = vec![(bounds, Branch::Fork(std::mem::take(fork)))];
            }
        }
    }
    left.append(&mut right);
    left
}

fn flatten<'a>(fork: Fork<'a>, nodes: &mut Vec<Node>, leaves: &mut Vec<&'a [Item]>) {
    let mut node = Node { boxes: Boxes::new(fork.iter().map(|child| child.0)), ..Node::default() };
    for (lane, (_, branch)) in fork.into_iter().enumerate() {
        node.children[lane] = match branch {
            Branch::Leaf(items) => {
                node.leaves |= 1 << lane;
                leaves.push(items);
                leaves.len() as u32 - 1
            }
            Branch::Fork(fork) => {
                flatten(fork, nodes, leaves);
                nodes.len() as u32 - 1
            }
        };
    }
    nodes.push(node);
}
