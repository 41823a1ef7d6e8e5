//! Steps compiled to WebAssembly, each beside its page.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use rayon::prelude::*;

use super::site::Site;
use super::tools::TARGET;
use crate::course::Step;
use crate::{cargo, process, scratch};

const PROFILE: &str = "web";

pub fn build(site: &Site, steps: &[&Step]) -> Result<()> {
    if steps.is_empty() {
        return Ok(());
    }
    let mut cargo = cargo::cross_command(site.course);
    cargo.args(["build", "--profile", PROFILE, "--target", TARGET]);
    process::require(cargo.args(steps.iter().map(|step| format!("--package={step}"))))?;

    let built = scratch::folder("cross")?.join(TARGET).join(PROFILE);
    steps.par_iter().try_for_each(|step| {
        let bound = built.join("bound").join(&step.name);
        bind(&built.join(format!("{step}.wasm")), &bound)?;
        site.copy_folder(&bound, &site.place(&step.folder))
    })
}

/// Writes the JavaScript that joins a module to the browser, unless that is done already.
fn bind(module: &Path, out: &Path) -> Result<()> {
    let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    if modified(&out.join("demo_bg.wasm")) > modified(module) {
        return Ok(());
    }
    let mut bindgen = Command::new("wasm-bindgen");
    bindgen.args(["--target=web", "--out-name=demo", "--no-typescript", "--remove-name-section"]);
    process::require(bindgen.arg("--out-dir").arg(out).arg(module))
}
