//! The demos' scripts, bundled with the packages that `docs/book/demo/package-lock.json` pins.

use std::path::Path;

use anyhow::Result;

use super::site::Site;
use super::tools::npm;
use crate::{process, scratch, sources};

/// Where the site has what all demos share.
pub const PLACE: &str = "demo";

pub fn build(site: &Site) -> Result<()> {
    let design = site.design().join("demo");
    // Each set of packages is installed once, and outside the checkout.
    let pins = files::read_text(&design.join("package-lock.json"))?;
    let shelf = scratch::folder(&format!("book/scripts/{}", scratch::key(pins)))?;
    let licences = shelf.join("licences.txt");
    if !licences.exists() {
        run(&design, &shelf, "ci --ignore-scripts --no-audit --no-fund --loglevel=error")?;
        sources::write_file(&licences, licences_in(&shelf.join("node_modules"))?)?;
    }
    // Node finds the packages from any folder below theirs. This one is new, so nothing old lingers.
    let folder = tempfile::tempdir_in(&shelf)?;
    run(&design, folder.path(), "run --silent bundle")?;
    site.copy(&licences, &format!("{PLACE}/licences.txt"))?;
    site.copy_folder(&folder.path().join("bundled"), PLACE)
}

/// Runs npm in a copy of `design`.
fn run(design: &Path, folder: &Path, line: &str) -> Result<()> {
    for file in sources::files_under(design)? {
        let name = sources::relative_name(&file, design);
        sources::write_file(&folder.join(name), files::read(&file, files::TEXT_LIMIT)?)?;
    }
    process::require(npm().current_dir(folder).args(line.split(' ')))
}

fn licences_in(packages: &Path) -> Result<String> {
    let found = sources::files_under(packages)?;
    let licences = found.iter().filter(|file| file.ends_with("LICENSE")).map(|file| {
        Ok(format!("{}\n\n{}\n\n", sources::relative_name(file, packages), files::read_text(file)?))
    });
    licences.collect()
}
