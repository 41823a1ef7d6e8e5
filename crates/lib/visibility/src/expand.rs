//! Triangular expansion: following cones of sight from triangle to triangle.
//!
//! A cone that enters a triangle meets the corner opposite. If that apex is inside the cone, the
//! cone splits in two there. Otherwise it leaves whole, through the edge on one side.
//!
//! The textbook follows one cone to its end by recursion, and a processor guesses wrong at about
//! every other triangle. Here the cones take turns from a queue, and each step is arithmetic with
//! no branch in it, so that the steps of several cones run at once.

use std::cell::RefCell;
use std::hint::select_unpredictable;

use floorplan::{Point, Wall};

use crate::exact::turns_left;
use crate::locate::Spot;
use crate::mesh::{Edge, Mesh};

/// A wedge of sight. Together the cones fill the whole turn, each linked to the one on its left.
#[derive(Clone, Copy, Default)]
struct Cone {
    /// From the viewer to the corner that bounds the cone on the right.
    right: Point,
    /// The edge that the cone has got to.
    edge: Edge,
    /// The next cone, whose right side is this one's left.
    next: u32,
}

/// The cones of one query. Kept from query to query, to save allocating.
pub struct Cones {
    cones: Vec<Cone>,
    count: usize,
    /// A ring, as long as `cones`, of those that have not met a wall yet.
    queue: Vec<u32>,
}

/// A stretch of wall in view, between two directions from the viewer.
pub struct Glimpse {
    pub wall: Wall,
    pub right: Point,
    pub left: Point,
}

thread_local! {
    static CONES: RefCell<Cones> = RefCell::new(Cones::with_capacity(1024));
}

/// Follows every line of sight from a spot to its wall, and lends the result to `read`.
pub fn expand<T>(mesh: &Mesh, spot: Spot, read: impl FnOnce(&Cones) -> T) -> T {
    CONES.with_borrow_mut(|cones| {
        while !cones.fill(mesh, spot) {
            *cones = Cones::with_capacity(4 * cones.cones.len());
        }
        read(cones)
    })
}

impl Cones {
    /// `capacity` is a power of two, so that masking an index wraps it round the ring.
    fn with_capacity(capacity: usize) -> Self {
        Self { cones: vec![Cone::default(); capacity], count: 0, queue: vec![0; capacity] }
    }

    /// Returns false if there was no space for all the cones.
    #[inline(never)]
    fn fill(&mut self, mesh: &Mesh, Spot { viewer, triangle }: Spot) -> bool {
        // Masking the indices of cones changes none, but it spares their bounds checks.
        let mask = self.cones.len().checked_sub(1).expect("there is space for some cones");
        let (cones, queue) = (&mut self.cones[..=mask], &mut self.queue[..=mask]);
        let (mut head, mut tail, mut count) = (0, 0, 3);

        let start = &mesh.triangles[triangle];
        for (i, cone) in cones[..3].iter_mut().enumerate() {
            let (right, edge) = (start.ends(i)[0] - viewer, start.edge(i));
            *cone = Cone { right, edge, next: (i as u32 + 1) % 3 };
            queue[tail] = i as u32;
            tail += usize::from(!edge.is_wall());
        }

        while head != tail {
            if count >= mask {
                return false;
            }
            let index = queue[head & mask];
            head += 1;
            let Cone { right, edge, next } = cones[index as usize & mask];
            let ahead = mesh.triangles[edge.triangle()].ahead(edge.side());
            mesh.prefetch(ahead.right);
            mesh.prefetch(ahead.left);
            let apex = ahead.apex - viewer;
            let sees_right = turns_left(right, apex);
            let sees_left = turns_left(apex, cones[next as usize & mask].right);
            let splits = sees_right & sees_left;

            let cone = &mut cones[index as usize & mask];
            cone.edge = select_unpredictable(sees_right, ahead.right, ahead.left);
            cone.next = select_unpredictable(splits, count as u32, next);
            queue[tail & mask] = index;
            tail += usize::from(!cone.edge.is_wall());

            // The left half of a split is always written, and only counted if there was one.
            cones[count] = Cone { right: apex, edge: ahead.left, next };
            queue[tail & mask] = count as u32;
            tail += usize::from(splits & !ahead.left.is_wall());
            count += usize::from(splits);
        }
        self.count = count;
        true
    }

    /// What each cone ended on, in anticlockwise order.
    pub fn glimpses(&self, mesh: &Mesh) -> impl ExactSizeIterator<Item = Glimpse> {
        let mut cone = self.cones[0];
        (0..self.count).map(move |_| {
            let Cone { right, edge, next } = cone;
            cone = self.cones[next as usize];
            let wall = mesh.triangles[edge.triangle()].ends(edge.side());
            Glimpse { wall, right, left: cone.right }
        })
    }
}
