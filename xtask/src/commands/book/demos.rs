//! Steps compiled to WebAssembly, each beside its page, and one judge for them all.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use rayon::prelude::*;
use serde_json::json;

use super::scripts;
use super::site::Site;
use super::tools::TARGET;
use crate::course::Step;
use crate::{cargo, process, scratch};

const PROFILE: &str = "web";
const JUDGE: &str = "webjudge";

pub fn build(site: &Site, steps: &[&Step]) -> Result<()> {
    if steps.is_empty() {
        return Ok(());
    }
    scripts::build(site)?;
    // Each package, with its module's name and place.
    let demos = steps.iter().map(|step| (&*step.name, "demo", site.place(&step.folder)));
    let modules = Vec::from_iter(demos.chain([(JUDGE, "judge", scripts::PLACE.into())]));

    let mut cargo = cargo::cross_command(site.course);
    cargo.args(["build", "--profile", PROFILE, "--target", TARGET]);
    // A library's panic names its file, and the site is not to tell where the builder lives.
    cargo.args(std::env::home_dir().map(|home| {
        let flag = json!([format!("--remap-path-prefix={}=~", home.display())]);
        format!("--config=target.{TARGET}.rustflags={flag}")
    }));
    process::require(cargo.args(modules.iter().map(|(it, ..)| format!("--package={it}"))))?;

    let built = scratch::folder("cross")?.join(TARGET).join(PROFILE);
    let shelf = scratch::folder("book/bound")?;
    modules.par_iter().try_for_each(|(package, name, place)| {
        let bound = shelf.join(package);
        bind(&built.join(format!("{package}.wasm")), &bound, name)?;
        site.copy_folder(&bound, place)
    })
}

/// Writes the JavaScript that joins a module to the browser, unless that is done already.
fn bind(module: &Path, out: &Path, name: &str) -> Result<()> {
    let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    if modified(&out.join(format!("{name}_bg.wasm"))) > modified(module) {
        return Ok(());
    }
    // The folder appears only once it is whole, or an interrupted build would pass for done.
    let draft = scratch::temporary()?;
    let mut bindgen = Command::new("wasm-bindgen");
    bindgen.args(["--target=web", "--no-typescript", "--remove-name-section", "--out-name", name]);
    process::require(bindgen.arg("--out-dir").arg(draft.path()).arg(module))?;
    files::remove(out)?;
    files::rename(draft.path(), out)
}
