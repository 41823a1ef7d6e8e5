use std::fmt;

use serde::{Deserialize, Serialize};

use super::counted;

/// What a draw is made of. Strips and fans are taken apart, so each list has a primitive's corners
/// one after another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vertices {
    /// As `TRIANGLE_FAN`.
    pub mode: String,
    /// How many corners a primitive has: 1, 2 or 3.
    pub corners: usize,
    /// How many primitives are drawn. Of a large mesh, the lists hold only [`Self::sample`].
    pub primitives: usize,
    /// Whether the frame fills a buffer before this draw, as it does with what it has computed.
    pub computed: bool,
    /// The number of each corner's vertex.
    pub indices: Vec<u32>,
    /// `gl_Position`; empty if the program was linked unseen.
    pub clip: Vec<[f32; 4]>,
    /// In the order of their locations.
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attribute {
    pub name: String,
    pub location: u32,
    /// How many of the four numbers the shader reads.
    pub width: usize,
    pub values: Vec<[f32; 4]>,
}

impl Vertices {
    /// The most primitives in a sample.
    pub const SAMPLE: usize = 128;

    /// The primitives that stand for a mesh of `primitives`.
    pub fn sample(primitives: usize) -> impl Iterator<Item = usize> + Clone {
        (0..primitives).step_by(primitives.div_ceil(Self::SAMPLE).max(1))
    }

    /// How many primitives the lists hold.
    pub fn held(&self) -> usize {
        self.indices.len() / self.corners
    }

    pub fn is_whole(&self) -> bool {
        self.held() == self.primitives
    }

    /// A copy that holds only the sample.
    pub fn sampled(&self) -> Self {
        fn pick<T: Copy>(list: &[T], of: &Vertices) -> Vec<T> {
            let corners = |it: usize| list.get(it * of.corners..(it + 1) * of.corners);
            Vertices::sample(of.primitives).filter_map(corners).flatten().copied().collect()
        }
        if !self.is_whole() {
            return self.clone();
        }
        let attribute = |it: &Attribute| Attribute { values: pick(&it.values, self), ..it.clone() };
        Self {
            mode: self.mode.clone(),
            indices: pick(&self.indices, self),
            clip: pick(&self.clip, self),
            attributes: self.attributes.iter().map(attribute).collect(),
            ..*self
        }
    }

    /// "point", "line" or "triangle".
    pub fn noun(&self) -> &'static str {
        ["point", "line", "triangle"][self.corners - 1]
    }

    /// Why none of it can be seen, if clipping is why.
    pub fn out_of_view(&self) -> Option<&'static str> {
        let all = |test: &dyn Fn([f32; 4]) -> bool| self.clip.iter().all(|&it| test(it));
        let beyond = |axis: usize, way: f32| all(&|it| way * it[axis] > it[3]);
        let first = *self.clip.first()?;
        let causes = [
            (all(&|it| !it.iter().all(|number| number.is_finite())), "is not a finite number"),
            (all(&|it| it[3] < 0.0), "has w < 0, and so lies behind the eye"),
            (all(&|it| it[3] == 0.0), "has w = 0"),
            (self.corners > 1 && all(&|it| it == first), "lands on one point"),
            (beyond(2, -1.0), "lies in front of the near plane"),
            (beyond(2, 1.0), "lies beyond the far plane"),
            (beyond(0, -1.0), "lies left of the view"),
            (beyond(0, 1.0), "lies right of the view"),
            (beyond(1, -1.0), "lies below the view"),
            (beyond(1, 1.0), "lies above the view"),
        ];
        causes.into_iter().find_map(|(holds, cause)| holds.then_some(cause))
    }

    pub(super) fn is_sound(&self) -> bool {
        let length = self.indices.len();
        (1..=3).contains(&self.corners)
            && length.is_multiple_of(self.corners)
            && (self.is_whole() || self.held() == Self::sample(self.primitives).count())
            && [0, length].contains(&self.clip.len())
            && self.attributes.iter().all(|it| it.values.len() == length && it.width <= 4)
    }
}

/// As `4 triangles`.
impl fmt::Display for Vertices {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        counted(self.primitives, self.noun()).fmt(f)
    }
}
