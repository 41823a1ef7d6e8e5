//! The sun, as the grid sees it.

/// Where the sun stands, in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// Clockwise from north: 90 is east. Any number of turns is allowed.
    pub azimuth: f32,
    /// Above the horizon. At 0 or less all is dark, and at 90 or more all is lit.
    pub altitude: f32,
}

/// The distance from a cell to its neighbours, in the unit of the heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    /// To the next cell of the row.
    pub east: f32,
    /// To the next row.
    pub south: f32,
}

impl Cell {
    /// A cell with equal sides.
    pub fn square(side: f32) -> Self {
        Self { east: side, south: side }
    }
}

/// Only a sun between the horizon and the zenith leaves anything to compute.
#[derive(Clone, Copy, Debug)]
pub enum Sky {
    Night,
    Day(Bearing),
    Overhead,
}

/// One step of the light, which crosses exactly one row or one column.
#[derive(Clone, Copy, Debug)]
pub struct Bearing {
    /// Columns crossed, from 0 to 1. Either this or `rows` is 1.
    pub columns: f64,
    /// Rows crossed, from 0 to 1.
    pub rows: f64,
    /// How far the light falls.
    pub fall: f64,
    pub from_east: bool,
    pub from_south: bool,
}

impl Bearing {
    pub fn new(sun: Sun, cell: Cell) -> Self {
        let (east, north) = f64::from(sun.azimuth).rem_euclid(360.0).to_radians().sin_cos();
        let (columns, rows) = (east / f64::from(cell.east), -north / f64::from(cell.south));
        let distance = 1.0 / columns.abs().max(rows.abs());

        // The cosine of 90° comes out as 6e-17. Rounding makes a sun that is due east exactly so,
        // and every multiple of the step exact too.
        let grain = f64::from(1 << 24);
        let snap = |cells: f64| (cells * distance * grain).round() / grain;
        let (columns, rows) = (snap(columns), snap(rows));
        Self {
            columns: columns.abs(),
            rows: rows.abs(),
            fall: distance * f64::from(sun.altitude).to_radians().tan(),
            from_east: columns > 0.0,
            from_south: rows > 0.0,
        }
    }
}
