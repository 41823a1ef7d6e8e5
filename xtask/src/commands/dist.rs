use std::fs::File;

use anyhow::{Context, Result};
use indicatif::ProgressIterator;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::course::Course;
use crate::{cargo, process};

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
        env!("CARGO_PKG_VERSION"),
        std::env::consts::OS,
        std::env::consts::ARCH
    );
    let folder = cargo::scratch("dist")?;
    let draft = tempfile::Builder::new().make_in(&folder, |draft| File::create_new(draft))?;
    let mut zip = ZipWriter::new(draft);
    for (path, mode) in contents.iter().progress() {
        let file_name = path.file_name().context("a nameless file")?.display();
        zip.start_file(
            format!("{name}/{file_name}"),
            SimpleFileOptions::default().unix_permissions(*mode),
        )?;
        std::io::copy(
            &mut File::open(path).with_context(|| format!("cannot read {}", path.display()))?,
            &mut zip,
        )?;
    }
    let archive = folder.join(format!("{name}.zip"));
    zip.finish()?.persist(&archive)?;
    println!("Wrote {} steps in {}", steps.len(), course.show(&archive));
    Ok(())
}
