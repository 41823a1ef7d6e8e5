//! What does this ray hit first, and is this light blocked? For spheres and triangles, with no GL.
//!
//! ```
//! use nalgebra_glm::vec3;
//! use raytrace::{Shape, World};
//!
//! let world = World::new(vec![Shape::Sphere { center: vec3(0.0, 0.0, 0.0), radius: 1.0 }]);
//! let hit = world.first_hit(vec3(0.0, 0.0, 5.0), vec3(0.0, 0.0, -1.0)).unwrap();
//! assert_eq!(hit.distance, 4.0);
//!
//! let start = hit.point + hit.normal * hit.error;
//! assert!(!world.is_blocked(start, vec3(0.0, 9.0, 9.0)));
//! assert!(world.is_blocked(start, vec3(0.0, 9.0, -9.0)));
//! ```
//!
//! # Why it is fast
//!
//! Every ray of a picture starts at the eye or ends at a light. Seen from that one point, a ray is
//! a dot, and a box or a triangle covers a small rectangle: its *footprint*. So
//! [`World::first_hits`] and [`World::blocked`] take a whole [`Tile`] of rays down the tree at
//! once. Sixteen footprints are worked out together, once for 256 rays, and from there on, finding
//! which rays might meet what takes only comparisons.
//!
//! | Module | Job |
//! | --- | --- |
//! | `world` | The queries |
//! | `camera` | Rays through pixels, and tiles that keep neighbours together |
//! | `tree`, `split` | Boxes within boxes, sixteen to a node |
//! | `view` | Footprints, as seen from the eye or the light |
//! | `trace`, `bundle`, `block`, `descent` | Rays on their way down the tree |
//! | `triangles`, `spheres` | The exact tests |
//! | `hit`, `smooth` | The point and its normals |

mod block;
mod bundle;
mod camera;
mod descent;
mod hit;
mod lanes;
mod smooth;
mod spheres;
mod split;
mod trace;
mod tree;
mod triangles;
mod view;
mod world;

pub use camera::{Camera, Tile};
pub use hit::{Hit, Hits};
pub use world::{Shape, World};
