//! The steps' own sums, and their frames, against rays followed in double precision.

#[path = "../../../3-cells/src/cells.rs"]
mod cells;
#[path = "../../../2-mesh/src/shadow.rs"]
mod shadow;
#[path = "../../../1-point/src/shadow.rs"]
mod side_view;

mod division_by_w;
mod frames;
mod rays;
mod sums;
