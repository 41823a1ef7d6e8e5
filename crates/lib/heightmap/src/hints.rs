//! What is said about a heightmap outside its own bytes.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::survey::{MASKED, Survey};
use crate::unit::Unit;

/// The user's word on a heightmap, and the texts that mapping programs save beside one.
#[derive(Default)]
pub struct Hints {
    /// The unit of the heights, whatever the files say.
    pub unit: Option<Unit>,
    /// A `.tfw` or `.pgw`: the size and the place of the cells.
    pub world_file: Option<String>,
    /// A `.prj`: the coordinate system.
    pub projection: Option<String>,
    /// An `.aux.xml`: either of those, the heights' unit, or the value for no data.
    pub auxiliary: Option<String>,
}

impl Hints {
    /// Looks beside `file`, and has `read` read what is there.
    pub fn beside(file: &Path, read: impl Fn(&Path) -> Result<String>) -> Result<Self> {
        let own = file.extension().unwrap_or_default().to_string_lossy();
        let first_of = |extensions: &[&str]| {
            let spellings = extensions.iter().flat_map(|it| [it.to_string(), it.to_uppercase()]);
            let mut paths = spellings.map(|extension| file.with_extension(extension));
            paths.find(|path| path.is_file()).map(|path| read(&path)).transpose()
        };
        let mask = file.with_added_extension("msk");
        ensure!(!mask.is_file(), "cannot read {}: {MASKED}", file.display());
        let short = if own.eq_ignore_ascii_case("png") { "pgw" } else { "tfw" };
        Ok(Self {
            unit: None,
            world_file: first_of(&[short, &format!("{own}w"), "wld"])?,
            projection: first_of(&["prj"])?,
            auxiliary: first_of(&[&format!("{own}.aux.xml")])?,
        })
    }

    /// As in GDAL, an `.aux.xml` overrules the file, and the others only fill its gaps.
    pub(crate) fn complete(&self, survey: &mut Survey) -> Result<()> {
        if let Some(xml) = &self.auxiliary {
            survey.read_metadata(xml).context("in the .aux.xml beside it")?;
        }
        if let (None, Some(text)) = (survey.grid, &self.world_file) {
            survey.read_world_file(text).context("in the world file beside it")?;
        }
        if let (Some(_), None, Some(text)) = (survey.grid, survey.system, &self.projection) {
            survey.read_system(text).context("in the .prj beside it")?;
        }
        Ok(())
    }
}
