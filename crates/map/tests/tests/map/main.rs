//! The steps' pictures, held against what `raytrace` finds in the same triangles.

mod compare;
mod shadows;
mod truth;
