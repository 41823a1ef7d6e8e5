//! What a GeoTIFF says about the size of its cells and the unit of its heights.

use anyhow::{Context, Result, bail, ensure};
use tiff::tags::Tag;

use crate::geotiff::Tiff;

// Keys and values of the GeoTIFF standard.
const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const ANGULAR_UNIT: u16 = 2054;
const DEGREE: u16 = 9102;
const PROJECTION: u16 = 3072;
const WEB_MERCATOR: u16 = 3857;
const LINEAR_UNIT: u16 = 3076;
const VERTICAL_UNIT: u16 = 4099;

const GDAL_METADATA: u16 = 42112;

// The WGS 84 ellipsoid.
const EQUATOR_RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_38;

pub struct Scale {
    /// Metres to the next column and row, if the file says.
    pub cell: Option<[f32; 2]>,
    /// Metres to one unit of height.
    pub height: f32,
    /// Whether the rows run from south to north.
    pub south_first: bool,
}

impl Scale {
    pub fn read(tiff: &mut Tiff, rows: usize) -> Result<Self> {
        let keys: Vec<u16> =
            tiff.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default();
        // After a header, each key is four numbers: its name, where its value is, a count, a value.
        let key = |name| keys.as_chunks().0.iter().skip(1).find(|&&[key, _, _, _]| key == name);
        let key = |name| key(name).map(|key| key[3]);

        let linear = key(LINEAR_UNIT).map_or(Ok(1.0), metres)?;
        let vertical = key(VERTICAL_UNIT).map_or(Ok(linear), metres)?;
        let height = (vertical * sample_scale(tiff)?) as f32;
        let Some(Grid { east, south, top }) = Grid::read(tiff)? else {
            return Ok(Self { cell: None, height, south_first: false });
        };
        let middle = top.map(|top| top - south * rows as f64 / 2.0);

        // A file with no keys does not name its unit, but no survey has cells of a few millimetres.
        let in_degrees = key(MODEL_TYPE).map_or(east < 0.01, |model| model == GEOGRAPHIC);
        let [east_unit, south_unit] = if in_degrees {
            let unit = key(ANGULAR_UNIT).unwrap_or(DEGREE);
            ensure!(unit == DEGREE, "the cells are angles in unit {unit}, and not in degrees");
            let latitude = middle.filter(|latitude| latitude.abs() < 90.0);
            metres_a_degree(latitude.context("the cells are in degrees, but at no valid latitude")?)
        } else if key(PROJECTION) == Some(WEB_MERCATOR) {
            // Its metres are true only on the equator.
            [1.0 / (middle.unwrap_or(0.0) / EQUATOR_RADIUS).cosh(); 2]
        } else {
            [linear; 2]
        };
        let cell = [east * east_unit, south.abs() * south_unit].map(|side| side as f32);
        Ok(Self { cell: Some(cell), height, south_first: south < 0.0 })
    }
}

/// Where the cells lie, in the file's own unit.
struct Grid {
    east: f64,
    south: f64,
    /// How far north the first row is.
    top: Option<f64>,
}

impl Grid {
    fn read(tiff: &mut Tiff) -> Result<Option<Self>> {
        let mut numbers = |tag| tiff.find_tag(tag)?.map_or(Ok(vec![]), |all| all.into_f64_vec());
        if let [east, south, ..] = numbers(Tag::ModelPixelScaleTag)?[..] {
            let top = match numbers(Tag::ModelTiepointTag)?[..] {
                [_, row, _, _, north, ..] => Some(north + row * south),
                _ => None,
            };
            return Ok(Some(Self { east, south, top }));
        }
        let [east, turn, _, _, shear, north, _, top, ..] =
            numbers(Tag::ModelTransformationTag)?[..]
        else {
            return Ok(None);
        };
        ensure!(
            turn == 0.0 && shear == 0.0,
            "the map is rotated; `gdalwarp` puts north at the top"
        );
        Ok(Some(Self { east, south: -north, top: Some(top) }))
    }
}

fn metres(unit: u16) -> Result<f64> {
    Ok(match unit {
        9001 => 1.0,
        9002 => 0.3048,
        9003 => 1200.0 / 3937.0,
        _ => bail!("lengths are in unit {unit}, which is neither metres nor feet"),
    })
}

/// The length of a degree eastwards and southwards.
fn metres_a_degree(latitude: f64) -> [f64; 2] {
    let (sin, cos) = latitude.to_radians().sin_cos();
    let squash = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
    let radius = EQUATOR_RADIUS / squash.sqrt();
    [radius * cos, radius * (1.0 - ECCENTRICITY_SQUARED) / squash].map(f64::to_radians)
}

/// GDAL's factor for heights that are stored as whole numbers of, say, decimetres.
fn sample_scale(tiff: &mut Tiff) -> Result<f64> {
    let Some(metadata) = tiff.find_tag(Tag::Unknown(GDAL_METADATA))? else { return Ok(1.0) };
    let metadata = metadata.into_string()?;
    let Some((_, rest)) = metadata.split_once(r#"role="scale">"#) else { return Ok(1.0) };
    let scale = rest.split('<').next().and_then(|text| text.trim().parse::<f64>().ok());
    scale.filter(|scale| scale.abs() < 1e6).context("the scale of the heights is not a number")
}
