use std::io::Write;

use anyhow::{Context, Result};
use files::MEGABYTE;
use indicatif::ProgressIterator;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::course::Course;
use crate::{cargo, process, scratch};

/// A step's program is about a hundredth of this.
const MOST_BYTES: u64 = 1024 * MEGABYTE;

/// Builds every released step with full optimisation, and packs them. Each holds its own shaders
/// and assets, and so runs from any folder.
pub fn run(course: &Course) -> Result<()> {
    let steps: Vec<_> = course.steps().filter(|step| step.is_released()).collect();
    let packages = steps.iter().flat_map(|step| ["--package", &step.name]);
    process::require(cargo::command(course).args(["build", "--release"]).args(packages))?;

    let built = cargo::metadata(course)?.target_directory.into_std_path_buf().join("release");
    let programs = steps.iter().map(|step| {
        (built.join(&step.name).with_extension(std::env::consts::EXE_EXTENSION), 0o755)
    });
    let texts = ["README.md", "LICENSE-MIT", "LICENSE-APACHE", "LICENSE-FONTS"]
        .map(|name| (course.root.join(name), 0o644));
    let contents: Vec<_> = programs.chain(texts).collect();

    let name = format!(
        "shadowlab-{}-{}-{}",
        crate::VERSION.join("."),
        std::env::consts::OS,
        std::env::consts::ARCH
    );
    let archive = scratch::folder("dist")?.join(format!("{name}.zip"));
    files::write_with(&archive, |file| {
        let mut zip = ZipWriter::new(file);
        for (path, mode) in contents.iter().progress() {
            let file_name = path.file_name().context("a nameless file")?.display();
            let options = SimpleFileOptions::default().unix_permissions(*mode);
            zip.start_file(format!("{name}/{file_name}"), options)?;
            zip.write_all(&files::read(path, MOST_BYTES)?)?;
        }
        Ok(zip.finish().map(drop)?)
    })?;
    println!("Wrote {} steps in {}", steps.len(), course.show(&archive));
    Ok(())
}
