//! Rays through pixels, and tiles that keep neighbouring rays together.

use nalgebra_glm::{Vec2, Vec3, vec2};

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
        self.forward + self.right * (x - self.middle.x) + self.down * (y - self.middle.y)
    }

    /// The directions through [`Tile::pixels`]. `within` is (0.5, 0.5) for each pixel's centre.
    pub fn directions(&self, tile: Tile, within: Vec2) -> Vec<Vec3> {
        let mut directions = Vec::with_capacity((Tile::SIDE * Tile::SIDE) as usize);
        tile.pixels().for_each(|[x, y]| {
            directions.push(self.direction(x as f32 + within.x, y as f32 + within.y));
        });
        directions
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
        let [xs, ys] = picture.map(|length| (0..length).step_by(Self::SIDE as usize));
        let mut tiles: Vec<_> =
            ys.flat_map(|y| xs.clone().map(move |x| Self { corner: [x, y], picture })).collect();
        tiles.sort_by_key(|tile| tile.corner[0] / (4 * Self::SIDE));
        tiles
    }

    /// Its top left pixel.
    pub fn corner(self) -> [u32; 2] {
        self.corner
    }

    /// Its pixels in Z order, which makes each run of sixteen a 4×4 square.
    #[inline]
    pub fn pixels(self) -> impl Iterator<Item = [u32; 2]> {
        let even_bits = |n: u32| n & 1 | n >> 1 & 2 | n >> 2 & 4 | n >> 3 & 8;
        (0..Self::SIDE * Self::SIDE)
            .map(move |n| [self.corner[0] + even_bits(n), self.corner[1] + even_bits(n >> 1)])
            .filter(move |&[x, y]| x < self.picture[0] && y < self.picture[1])
    }
}
