//! Rays through pixels, and tiles that keep neighbouring rays together.

use std::array;
use std::borrow::Cow;

use nalgebra_glm::{Vec2, Vec3, vec2};

const SIDE: usize = Tile::SIDE as usize;

/// A tile's pixels in Z order, which makes each run of sixteen a 4×4 square.
static Z_ORDER: [[u8; 2]; SIDE * SIDE] = {
    const fn even_bits(n: usize) -> u8 {
        (n & 1 | n >> 1 & 2 | n >> 2 & 4 | n >> 3 & 8) as u8
    }
    let (mut order, mut n) = ([[0; 2]; SIDE * SIDE], 0);
    while n < order.len() {
        order[n] = [even_bits(n), even_bits(n >> 1)];
        n += 1;
    }
    order
};

/// A pinhole camera in front of a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    /// From the eye to the middle of the picture, and one pixel's step across and down it.
    forward: Vec3,
    right: Vec3,
    down: Vec3,
    middle: Vec2,
}

impl Camera {
    /// `fov` is the vertical field of view in degrees, and `size` is in pixels. +y is up; a camera
    /// that looks straight up or down has +x to its right.
    pub fn new(eye: Vec3, target: Vec3, fov: f32, size: [u32; 2]) -> Self {
        let forward = (target - eye).normalize();
        let right = forward.cross(&Vec3::y()).try_normalize(1e-12).unwrap_or(Vec3::x());
        let middle = vec2(size[0] as f32, size[1] as f32) / 2.0;
        let pixel = (fov.to_radians() / 2.0).tan() / middle.y;
        Self { eye, forward, right: right * pixel, down: forward.cross(&right) * pixel, middle }
    }

    /// The direction through a point of the picture, given in pixels from the top left corner.
    /// Its length is not 1.
    #[inline]
    pub fn direction(&self, x: f32, y: f32) -> Vec3 {
        self.across(x) + self.down(y)
    }

    /// The directions through [`Tile::pixels`]. `within` is (0.5, 0.5) for each pixel's centre.
    pub fn directions(&self, tile: Tile, within: Vec2) -> Vec<Vec3> {
        let [left, top] = tile.corner;
        let across: [_; SIDE] =
            array::from_fn(|x| self.across((left + x as u32) as f32 + within.x));
        let down: [_; SIDE] = array::from_fn(|y| self.down((top + y as u32) as f32 + within.y));
        let direction = |&[x, y]: &[u8; 2]| across[x as usize % SIDE] + down[y as usize % SIDE];
        tile.offsets().iter().map(direction).collect()
    }

    #[inline]
    fn across(&self, x: f32) -> Vec3 {
        self.forward + self.right * (x - self.middle.x)
    }

    #[inline]
    fn down(&self, y: f32) -> Vec3 {
        self.down * (y - self.middle.y)
    }
}

/// A square of pixels whose rays are best traced together. The picture's edges may cut it short.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    corner: [u32; 2],
    picture: [u32; 2],
}

impl Tile {
    pub const SIDE: u32 = 16;

    /// The tiles that cover a picture. They run down narrow strips, so that the triangles that one
    /// tile shares with the next are still in the processor's cache.
    pub fn cover(picture: [u32; 2]) -> Vec<Self> {
        const STRIP: u32 = 4 * Tile::SIDE;
        let starts = |from, to| (from..to).step_by(SIDE);
        let strip = |left: u32| {
            let xs = starts(left, picture[0].min(left + STRIP));
            starts(0, picture[1])
                .flat_map(move |y| xs.clone().map(move |x| Self { corner: [x, y], picture }))
        };
        (0..picture[0]).step_by(STRIP as usize).flat_map(strip).collect()
    }

    /// Its top left pixel.
    pub fn corner(self) -> [u32; 2] {
        self.corner
    }

    /// Its pixels, in an order that keeps neighbours together.
    #[inline]
    pub fn pixels(self) -> impl Iterator<Item = [u32; 2]> {
        let ([left, top], offsets) = (self.corner, self.offsets());
        (0..offsets.len()).map(move |n| [left + offsets[n][0] as u32, top + offsets[n][1] as u32])
    }

    /// The same, counted from its corner.
    #[inline]
    fn offsets(self) -> Cow<'static, [[u8; 2]]> {
        let [width, height] = [0, 1].map(|axis| self.picture[axis] - self.corner[axis]);
        if width.min(height) >= Self::SIDE {
            return Cow::Borrowed(&Z_ORDER);
        }
        let is_inside = |&[x, y]: &[u8; 2]| u32::from(x) < width && u32::from(y) < height;
        Z_ORDER.into_iter().filter(is_inside).collect()
    }
}
