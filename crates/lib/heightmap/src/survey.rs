//! What is known of a grid of samples, and how that makes them a map in metres.

use anyhow::{Context, Result, ensure};

use crate::map::Heightmap;
use crate::system::{Projection, System};
use crate::unit::Unit;

/// Why a file with a mask, within it or beside it, is refused.
pub const MASKED: &str = "a mask says which cells have no data; convert it with \
                          `gdalwarp -ot Float32 -dstnodata -9999 IN OUT.tif`";

/// What elevation models write for "no data", often without saying so.
const USUAL_MARKS: [f32; 10] = [
    -999.0,
    -9999.0,
    -32767.0,
    -32768.0,
    -99_999.0,
    -999_999.0,
    9999.0,
    32767.0,
    i32::MIN as f32,
    i32::MAX as f32,
];
/// The same where samples have no sign. In a mere picture, these are white.
const UNSIGNED_MARKS: [f32; 2] = [u16::MAX as f32, u32::MAX as f32];
/// An ocean trench really is 9999 m deep somewhere. A mark lies this far from all other samples.
const MARK_GAP: f32 = 500.0;

/// A file's numbers as they are stored, and what it says about them.
pub struct Samples {
    pub values: Vec<f32>,
    pub columns: usize,
    pub survey: Survey,
}

/// Each part is `None` until the file, or one beside it, gives it.
#[derive(Default)]
pub struct Survey {
    pub grid: Option<Grid>,
    pub system: Option<System>,
    /// The heights' unit, as the coordinate system has it.
    pub vertical_unit: Option<Unit>,
    /// The name that the band gives that unit, which counts for more.
    pub band_unit: Option<String>,
    /// For heights that are stored as whole numbers of, say, tenths of the unit.
    pub scale: Option<f64>,
    pub no_data: Option<f32>,
    /// Whether the samples may be negative.
    pub signed: bool,
    /// Whether they measure downwards.
    pub depths: bool,
}

/// Where the cells lie, in the coordinate system's own unit.
#[derive(Clone, Copy)]
pub struct Grid {
    pub east: f64,
    pub south: f64,
    /// How far north the first row is.
    pub top: Option<f64>,
}

impl Grid {
    /// From the steps in (east, north) to the next column and to the next row.
    pub fn new([east, shear]: [f64; 2], [turn, north]: [f64; 2], top: f64) -> Result<Self> {
        ensure!(
            turn.abs().max(shear.abs()) <= east.abs() * 1e-6,
            "the map is rotated; `gdalwarp -dstalpha IN OUT.tif` puts north at the top"
        );
        Ok(Self { east, south: -north, top: Some(top) })
    }
}

impl Survey {
    /// Takes the coordinate system from well-known text.
    pub fn read_system(&mut self, text: &str) -> Result<()> {
        let (system, vertical_unit) = System::from_text(text)?;
        (self.system, self.vertical_unit) = (Some(system), vertical_unit.or(self.vertical_unit));
        Ok(())
    }

    /// Takes the band's properties from GDAL's XML, as it is in a TIFF's tag or in an `.aux.xml`.
    pub fn read_metadata(&mut self, xml: &str) -> Result<()> {
        let document = roxmltree::Document::parse(xml.trim()).context("the metadata is damaged")?;
        for node in document.descendants() {
            let mut bands = node.ancestors().filter_map(|it| it.attribute("band"));
            if bands.any(|it| it != "1") || node.attribute("sample").is_some_and(|it| it != "0") {
                continue;
            }
            let name = ["role", "name", "key"].iter().find_map(|&it| node.attribute(it));
            let name = name.unwrap_or(node.tag_name().name()).to_lowercase();
            let text = node.text().unwrap_or_default().trim();
            match name.as_str() {
                _ if text.is_empty() => {}
                "unittype" => self.band_unit = Some(text.into()),
                "units" if text.parse::<Unit>().is_ok() => {
                    self.band_unit.get_or_insert(text.into());
                }
                // Under any other heading, a scale is a printed map's.
                "scale" if node.has_attribute("role") || node.has_tag_name("Scale") => {
                    let scale = text.parse().ok().filter(|scale: &f64| scale.abs() < 1e6);
                    self.scale = Some(scale.context("the scale of the heights is not a number")?);
                }
                "nodatavalue" if node.has_tag_name("NoDataValue") => self.read_no_data(text)?,
                "srs" if node.has_tag_name("SRS") => self.read_system(text)?,
                "geotransform" if node.has_tag_name("GeoTransform") => {
                    let [_, east, turn, top, shear, north] = six_numbers(text.split(','))?;
                    self.grid = Some(Grid::new([east, shear], [turn, north], top)?);
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn read_no_data(&mut self, text: &str) -> Result<()> {
        // Windows used to print NaN and infinity as `1.#QNAN` and `-1.#INF`.
        if !text.contains('#') && !text.trim().is_empty() {
            let value = text.trim().replace(',', ".").parse::<f64>();
            self.no_data =
                Some(value.with_context(|| format!("the no-data value is {text:?}"))? as f32);
        }
        Ok(())
    }

    pub fn read_world_file(&mut self, text: &str) -> Result<()> {
        // ArcGIS writes a decimal comma where the country does.
        let [east, shear, turn, north, _, first_row] =
            six_numbers(text.replace(',', ".").split_whitespace())?;
        self.grid = Some(Grid::new([east, shear], [turn, north], first_row - north / 2.0)?);
        Ok(())
    }

    /// `unit` overrules the file's own.
    pub fn measure(
        self,
        mut samples: Vec<f32>,
        columns: usize,
        unit: Option<Unit>,
    ) -> Result<Heightmap> {
        let unit = unit.map_or_else(|| self.unit(), Ok)?;
        let upwards = if self.depths { -1.0 } else { 1.0 };
        let metres = (unit.0 * self.scale.unwrap_or(1.0) * upwards) as f32;
        self.remove_marks(&mut samples);
        samples.iter_mut().for_each(|sample| *sample *= metres);

        let cell = self.grid.map(|grid| self.cell(grid, samples.len() / columns)).transpose()?;
        if self.grid.is_some_and(|grid| grid.south < 0.0) {
            samples.reverse();
            samples.chunks_mut(columns).for_each(<[f32]>::reverse);
        }
        Ok(Heightmap { unit, ..Heightmap::new(samples, columns, cell)? })
    }

    fn unit(&self) -> Result<Unit> {
        match &self.band_unit {
            Some(name) => name.parse().context("give the heights' unit, as in `--set unit=m`"),
            None => Ok(self.vertical_unit.or(self.system.map(|it| it.unit)).unwrap_or(Unit::METRE)),
        }
    }

    fn cell(&self, Grid { east, south, top }: Grid, rows: usize) -> Result<[f32; 2]> {
        // A file may name no system, but no survey has cells of a few millimetres.
        let unnamed = if east < 0.01 { Projection::Degrees } else { Projection::Local };
        let middle = top.map(|top| top - south * rows as f64 / 2.0);
        let [across, down] = self.system.unwrap_or(System::new(unnamed)).metres_at(middle)?;
        Ok([east * across, south.abs() * down].map(|side| side as f32))
    }

    /// Puts NaN in place of whatever stands for "no data".
    fn remove_marks(&self, samples: &mut [f32]) {
        let marks: &[f32] = match self.grid {
            _ if self.signed => &USUAL_MARKS,
            Some(_) => &UNSIGNED_MARKS,
            None => &[],
        };
        let (mut low, mut high) = (f32::MAX, f32::MIN);
        for sample in &mut *samples {
            if sample.abs() >= 1e30 || Some(*sample) == self.no_data {
                *sample = f32::NAN;
            } else if !(low..=high).contains(sample) && !marks.contains(sample) {
                (low, high) = (low.min(*sample), high.max(*sample));
            }
        }
        for sample in samples {
            if *sample < low - MARK_GAP || *sample > high + MARK_GAP {
                *sample = f32::NAN;
            }
        }
    }
}

fn six_numbers<'a>(words: impl Iterator<Item = &'a str>) -> Result<[f64; 6]> {
    let numbers: Option<Vec<f64>> = words.take(6).map(|word| word.trim().parse().ok()).collect();
    numbers.and_then(|all| all.try_into().ok()).context("the grid's place must be six numbers")
}
