//! From a file's bytes to a map.

use anyhow::{Result, bail};

use crate::hints::Hints;
use crate::map::Heightmap;
use crate::survey::Samples;
use crate::{geotiff, grey_png};

impl Heightmap {
    /// Reads a PNG or a TIFF, whichever the bytes are.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        Self::decode_with(bytes, &Hints::default())
    }

    /// The same, for a file of which more is known.
    pub fn decode_with(bytes: &[u8], hints: &Hints) -> Result<Self> {
        let Samples { values, columns, mut survey } = match bytes {
            [] => bail!("the file is empty"),
            [0x89, b'P', b'N', b'G', ..] => grey_png::decode(bytes)?,
            [b'I', b'I', ..] | [b'M', b'M', ..] => geotiff::decode(bytes)?,
            _ => bail!(
                "a heightmap must be a PNG or a GeoTIFF, and this is neither; \
                 `gdal_translate IN OUT.tif` converts most others"
            ),
        };
        hints.complete(&mut survey)?;
        survey.measure(values, columns, hints.unit)
    }
}
