//! Coordinate systems, as far as they decide how many metres of ground a cell covers.

use anyhow::{Context, Result, bail, ensure};

use crate::unit::Unit;

/// The radius of the WGS 84 ellipsoid at the equator, and its shape.
const EARTH_RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_38;

/// What mends any grid that we cannot measure.
pub const REPROJECT: &str = "convert it with `gdalwarp -t_srs EPSG:4326 -dstalpha IN OUT.tif`";

/// Parts of the names of projections for the whole world, which bend or stretch any part of it.
const DISTORTING: [&str; 12] = [
    "aitoff",
    "behrmann",
    "cylindrical_equal_area",
    "eckert",
    "equal_earth",
    "gall",
    "grinten",
    "miller",
    "mollweide",
    "robinson",
    "sinusoidal",
    "winkel",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Projection {
    /// Longitude and latitude.
    Degrees,
    /// Made for one region, where its lengths are true: UTM, or a national grid.
    Local,
    /// Stretches both ways, more and more towards the poles.
    Mercator,
    /// Stretches from west to east only.
    Equirectangular,
}

impl Projection {
    pub fn named(name: &str) -> Result<Self> {
        let starts = |names: &[&str]| names.iter().any(|it| name.starts_with(it));
        Ok(if starts(&["mercator", "popular_visualisation"]) {
            Self::Mercator
        } else if starts(&["equirectangular", "equidistant_cylindrical", "plate_carree"]) {
            Self::Equirectangular
        } else if DISTORTING.iter().any(|it| name.contains(it)) {
            bail!("the projection {name:?} distorts the ground; {REPROJECT}")
        } else {
            Self::Local
        })
    }
}

#[derive(Clone, Copy)]
pub struct System {
    pub projection: Projection,
    /// Of the coordinates, unless they are degrees.
    pub unit: Unit,
    /// The planet's, in metres.
    pub radius: f64,
    /// The equator's coordinate.
    pub false_northing: f64,
    /// How much the equator is shrunk, so that lengths are true at some other latitude.
    pub equator_scale: f64,
}

impl System {
    pub fn new(projection: Projection) -> Self {
        let (unit, radius) = (Unit::METRE, EARTH_RADIUS);
        Self { projection, unit, radius, false_northing: 0.0, equator_scale: 1.0 }
    }

    /// Reads well-known text, in GDAL's dialect or Esri's. It may give the heights' unit too.
    pub fn from_text(text: &str) -> Result<(Self, Option<Unit>)> {
        let text = text.to_lowercase();
        let vertical = text.find("vert_cs[").or(text.find("vertcs["));
        let (level, vertical) = text.split_at(vertical.unwrap_or(text.len()));
        // An entry reads `keyword["name",number…`, and the outermost of a kind comes last.
        let number = |text: &str, start: &str| -> Option<f64> {
            text.rsplit_once(start)?
                .1
                .split_once("\",")?
                .1
                .split([',', ']'])
                .next()?
                .trim()
                .parse()
                .ok()
        };
        let unit = number(level, "unit[").filter(|_| !level.contains("crs["));
        let unit =
            unit.with_context(|| format!("the coordinate system is unknown; {REPROJECT}"))?;
        let projection = match level.split_once("projection[\"") {
            Some((_, rest)) => Projection::named(rest.split('"').next().unwrap_or_default())?,
            None if level.contains("projcs[") || level.contains("local_cs[") => Projection::Local,
            None => Projection::Degrees,
        };
        let in_degrees = projection == Projection::Degrees;
        ensure!(
            !in_degrees || (unit.to_degrees() - 1.0).abs() < 1e-6,
            "the cells are angles, and not in degrees; {REPROJECT}"
        );
        let parallel = number(level, "\"standard_parallel_1").unwrap_or(0.0).to_radians();
        let system = Self {
            projection,
            unit: if in_degrees { Unit::METRE } else { Unit(unit) },
            radius: number(level, "spheroid[").unwrap_or(EARTH_RADIUS),
            false_northing: number(level, "\"false_northing").unwrap_or(0.0),
            equator_scale: number(level, "\"scale_factor").unwrap_or(1.0) * parallel.cos(),
        };
        Ok((system, number(vertical, "unit[").map(Unit)))
    }

    /// The metres of ground in one step of each coordinate, where the second is `north`.
    pub fn metres_at(&self, north: Option<f64>) -> Result<[f64; 2]> {
        let (Unit(unit), scale) = (self.unit, self.equator_scale);
        let radii = north.map_or(0.0, |north| (north - self.false_northing) * unit / self.radius);
        Ok(match self.projection {
            Projection::Local => [unit; 2],
            Projection::Mercator => [unit / (scale * (radii / scale).cosh()); 2],
            Projection::Equirectangular => [unit * radii.cos() / scale, unit],
            Projection::Degrees => {
                let latitude = north.filter(|latitude| latitude.abs() < 90.0);
                let latitude =
                    latitude.context("the cells are in degrees, but at no valid latitude")?;
                let (sin, cos) = latitude.to_radians().sin_cos();
                let squash = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
                let radius = self.radius / squash.sqrt();
                [radius * cos, radius * (1.0 - ECCENTRICITY_SQUARED) / squash].map(f64::to_radians)
            }
        })
    }
}
