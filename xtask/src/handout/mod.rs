//! The students' copy of the course. A file is in it only if we know what it is for.

mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use probe::Answer;
use rayon::prelude::*;
use regex_lite::Regex;

use crate::course::{Course, Judge, Step, Worksheet};
use crate::examiner::Examiner;
use crate::mistakes::Mistakes;
use crate::program::Compiler;
use crate::sources::{self, Sources};
use crate::student::Workbench;
use crate::{VERSION, cargo, scratch};

/// What every handout has. Anything that is not named here, or by a worksheet, stays behind.
pub const COMMON: [&str; 14] = [
    ".cargo/config.toml",
    ".gitattributes",
    ".gitignore",
    "CHANGELOG.md",
    "Cargo.lock",
    "Cargo.toml",
    "LICENSE-APACHE",
    "LICENSE-FONTS",
    "LICENSE-MIT",
    "assets",
    "crates/lib",
    "docs",
    "rustfmt.toml",
    "xtask",
];
/// Tests work the answers out a second time, and would give them away.
const LEFT_OUT: [&str; 3] = ["tests", "benches", "target"];
/// The kinds of file that the course is made of, besides Rust.
const KINDS: &str =
    "css frag gif glsl hbs jpeg jpg js lua md mtl obj ply png prj svg tfw tif tiff toml vert";

pub struct Handout<'a> {
    course: &'a Course,
    files: BTreeMap<String, Vec<u8>>,
    /// The folders of the crates whose sources are left out.
    withheld: BTreeSet<String>,
    /// Files that lay among those that were wanted, and that nothing accounts for.
    pub strays: Vec<String>,
}

impl<'a> Handout<'a> {
    pub fn gather(
        course: &'a Course,
        worksheets: &[&Worksheet],
        is_released: impl Fn(&Step) -> bool,
    ) -> Result<Self> {
        let handout = Self::gather_unproved(course, worksheets, is_released)?;
        refuse_stale_frames(course, worksheets).map(|()| handout)
    }

    /// Compiles nothing, and so does not prove that the solutions pass.
    pub fn gather_unproved(
        course: &'a Course,
        worksheets: &[&Worksheet],
        is_released: impl Fn(&Step) -> bool,
    ) -> Result<Self> {
        let mut handout =
            Self { course, files: BTreeMap::new(), withheld: BTreeSet::new(), strays: Vec::new() };
        COMMON.iter().try_for_each(|name| handout.add_known(&course.root.join(name)))?;
        for library in std::fs::read_dir(course.root.join("crates/lib")).into_iter().flatten() {
            handout.add_shaders(&library?.path())?;
        }
        // An earlier handout may have left other worksheets in the student's folder.
        for worksheet in &course.worksheets {
            let steps = worksheet.steps.iter().filter(|step| !is_released(step));
            let last = worksheet.standalone.iter().filter(|_| steps.clone().next().is_some());
            let folders = Vec::from_iter(
                steps.clone().map(|it| &it.folder).chain(last).map(|it| handout.name(it)),
            );
            handout.withheld.extend(folders);
            if worksheets.iter().any(|it| it.name == worksheet.name) {
                handout.add_worksheet(worksheet)?;
            } else if let Some(manifest) = handout.files.get_mut("Cargo.toml") {
                *manifest =
                    cargo::without_profiles(&files::text::decode(manifest), &worksheet.name).into();
            }
        }
        handout.files.insert("README.md".into(), readme(worksheets, &is_released)?.into());
        handout.refuse_copied_solutions()?;
        handout.stamp()?;
        Ok(handout)
    }

    fn name(&self, path: &Path) -> String {
        sources::relative_name(path, &self.course.root)
    }

    fn add(&mut self, file: &Path) -> Result<()> {
        if file.exists() {
            self.files.insert(self.name(file), files::read(file, files::IMAGE_LIMIT)?);
        }
        Ok(())
    }

    /// Adds a file, or what is in a folder and is of a kind that we know or is named by its code.
    fn add_known(&mut self, path: &Path) -> Result<()> {
        if !path.is_dir() {
            return self.add(path);
        }
        let found = files_in(path)?;
        let is_rust = |file: &&PathBuf| files::named(file, "rs").is_ok();
        let code = found
            .iter()
            .filter(is_rust)
            .map(|file| files::read_text(file))
            .collect::<Result<String>>()?;
        for file in &found {
            let (name, within) =
                (file.file_name().unwrap_or_default().to_string_lossy(), self.name(file));
            let is_known = match name.rsplit_once('.').unwrap_or_default() {
                ("main" | "lib" | "mod" | "build", "rs") => true,
                ("package" | "package-lock", "json") => true,
                (module, "rs") => {
                    code.contains(&format!("mod {module};"))
                        || within.contains("/examples/")
                        || within.contains("/given/")
                }
                (_, kind) => KINDS.split(' ').any(|it| it.eq_ignore_ascii_case(kind)),
            };
            if is_known || code.contains(&format!("{name}\")")) {
                self.add(file)?;
            } else {
                self.strays.push(within);
            }
        }
        Ok(())
    }

    fn add_worksheet(&mut self, worksheet: &Worksheet) -> Result<()> {
        let folder = self.course.root.join("crates").join(&worksheet.name);
        self.add(&folder.join("worksheet.toml"))?;
        self.add_known(&folder.join("scene"))?;
        self.add_shaders(&folder.join("scene"))?;
        // The student's crate has its manifest and no placeholder, so that a handout can be
        // unpacked over their work.
        self.add(&Workbench::new(self.course, &worksheet.name).folder.join("Cargo.toml"))?;
        worksheet.steps.iter().try_for_each(|step| self.add_step(step))?;
        if let Some(folder) = &worksheet.standalone {
            self.add_crate(folder, "This is released with the worksheet's last solution.")?;
            // It also holds the shapes that the steps draw.
            ["assets", "src/scene"]
                .iter()
                .try_for_each(|part| self.add_known(&folder.join(part)))?;
        }
        self.add_what_is_named(&folder)
    }

    fn add_step(&mut self, step: &Step) -> Result<()> {
        self.course.require_released(step)?;
        let (spec, mistakes, frames) = (step.spec()?, Mistakes::of(step)?, step.frames());
        let mut wanted = vec![
            step.spec_file(),
            step.folder.join("picture.png"),
            Mistakes::file(step),
            Examiner::signatures_file(step),
        ];
        wanted.extend(mistakes.wrong.iter().map(|mistake| mistake.symptom_file(step)));
        for name in spec.probes.iter().map(|probe| &probe.name) {
            wanted.extend([Answer::frame_path(&frames, name), Answer::capture_path(&frames, name)]);
            wanted.extend(probe::Export::load(&frames, name)?.map(|it| it.path(&frames, name)));
        }
        wanted.iter().try_for_each(|file| self.add(file))?;
        self.add_known(&step.folder.join("given"))?;

        if self.withheld.contains(&self.name(&step.folder)) {
            let messages = toml::to_string(&mistakes.without_edits())?;
            self.files.insert(self.name(&Mistakes::file(step)), messages.into());
        }
        let advice = match spec.judge {
            Judge::None => {
                format!("{step} is not released yet, as it holds the exercises' answers.")
            }
            _ => format!(
                "The solution of {step} is not released yet. To write it yourself: cargo xtask start {}",
                step.worksheet
            ),
        };
        self.add_crate(&step.folder, &advice)
    }

    /// If it is withheld, its sources give way to a program that prints `advice`.
    fn add_crate(&mut self, folder: &Path, advice: &str) -> Result<()> {
        ["Cargo.toml", "README.md"].iter().try_for_each(|name| self.add(&folder.join(name)))?;
        if self.withheld.contains(&self.name(folder)) {
            let main = format!("fn main() {{\n    println!(\"{advice}\");\n}}\n");
            self.files.insert(self.name(&folder.join("src/main.rs")), main.into());
            return Ok(());
        }
        sources::FOLDERS.iter().try_for_each(|part| self.add_known(&folder.join(part)))?;
        self.add_shaders(folder)
    }

    /// Those that a crate points at. The modules that it points at come with earlier steps, which
    /// are released too.
    fn add_shaders(&mut self, folder: &Path) -> Result<()> {
        let (origins, shared) =
            (sources::origins(self.course, folder)?, self.course.root.join("shaders"));
        origins.values().filter(|it| it.starts_with(&shared)).try_for_each(|it| self.add(it))
    }

    /// Adds the pictures and scenes that a worksheet's lessons and probes name, and those that they
    /// name in turn.
    fn add_what_is_named(&mut self, folder: &Path) -> Result<()> {
        let (start, mut left) = (self.name(folder) + "/", files_in(folder)?);
        left.retain(|file| {
            let name = self.name(file);
            let is_code = name.split('/').nth(3).is_some_and(|it| sources::FOLDERS.contains(&it));
            !is_code && !self.files.contains_key(&name) && !self.strays.contains(&name)
        });
        loop {
            let texts = self.files.iter().filter(|(name, _)| name.starts_with(&start));
            let text: String = texts.filter_map(|(_, bytes)| str::from_utf8(bytes).ok()).collect();
            let is_named = |file: &mut PathBuf| {
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                let is_quoted =
                    ["\"", "'", ")"].iter().any(|end| text.contains(&format!("{name}{end}")));
                is_quoted && name.contains('.') && sources::folder_for(&name).is_none()
            };
            let named: Vec<_> = left.extract_if(.., is_named).collect();
            if named.is_empty() {
                let strays: Vec<_> = left.iter().map(|file| self.name(file)).collect();
                self.strays.extend(strays);
                return Ok(());
            }
            named.iter().try_for_each(|file| self.add(file))?;
        }
    }

    /// A note or a spare copy may be of a kind that we know, and hold an answer all the same.
    fn refuse_copied_solutions(&self) -> Result<()> {
        let texts =
            self.files.iter().filter_map(|(name, bytes)| Some((name, str::from_utf8(bytes).ok()?)));
        let texts: Vec<_> = texts.map(|(name, text)| (name, text.replace("\r\n", "\n"))).collect();
        for step in self.course.steps().filter(|it| self.withheld.contains(&self.name(&it.folder)))
        {
            let mut forms = vec![Sources::of_step(self.course, step)?.text("src/main.rs")];
            for origin in sources::origins(self.course, &step.folder)?.values() {
                if self.name(origin).contains(&format!("/{}/", step.own_name()))
                    && !origin.to_string_lossy().contains("..")
                {
                    forms.push(sources::read_text(origin)?);
                }
            }
            // Two people can write the same short shader.
            for form in forms.iter().map(|it| it.trim()).filter(|it| it.len() > 400) {
                let copy = texts.iter().find(|(_, text)| text.contains(form));
                ensure!(
                    copy.is_none(),
                    "{} holds a file of {step}'s solution; move it out of the course",
                    copy.map_or("", |it| it.0)
                );
            }
        }
        Ok(())
    }

    /// Cargo goes by the times of files, and an unpacked file may be older than the last build. So
    /// each package gets a digest of its contents in its version, and is a new one when they change.
    fn stamp(&mut self) -> Result<()> {
        let version = Regex::new(r"(?m)^version\b.*")?;
        let within = |start: &str| {
            let shaders = start.replace("crates/lib/", "shaders/");
            let is_input =
                |name: &str| [start, &shaders, "assets/"].iter().any(|it| name.starts_with(it));
            scratch::key(Vec::from_iter(self.files.iter().filter(|(name, _)| is_input(name))))
        };
        let everything = within("");
        let mut stamped = Vec::new();
        for (name, bytes) in &self.files {
            let Some(folder) = name.strip_suffix("/Cargo.toml") else { continue };
            let digest = match folder {
                _ if folder.starts_with("crates/mine/") => continue,
                // These take minutes to build, and point at no file of another package's.
                _ if folder == "xtask" || folder.starts_with("crates/lib/") => within(folder),
                _ => everything.clone(),
            };
            let line = format!("version = \"{}+{digest}\"", VERSION.join("."));
            let manifest = version.replace(&files::text::decode(bytes), line).into_owned();
            stamped.push((name.clone(), manifest.into()));
        }
        self.files.extend(stamped);
        Ok(())
    }
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_wanted = |file: &PathBuf| {
        let within = sources::relative_name(file, folder);
        !sources::is_litter(&within) && !within.split('/').any(|part| LEFT_OUT.contains(&part))
    };
    Ok(sources::files_under(folder)?.into_iter().filter(is_wanted).collect())
}

fn readme(worksheets: &[&Worksheet], is_released: impl Fn(&Step) -> bool) -> Result<String> {
    let row = |Worksheet { name, summary, steps, .. }: &&Worksheet| {
        let released = match steps.iter().rfind(|step| step.number > 0 && is_released(step)) {
            Some(step) => format!("Up to `{step}`"),
            None => "Not yet".into(),
        };
        Some(format!(
            "| [{name}](crates/{name}/{}/README.md) | {summary} | {released} |",
            steps.first()?.own_name()
        ))
    };
    let first = worksheets
        .iter()
        .find_map(|it| it.steps.first())
        .context("there is no step to hand out")?;
    Ok(include_str!("README.md")
        .replace("{first step}", &first.name)
        .replace("{worksheet}", &first.worksheet)
        .replace("{worksheets}", &Vec::from_iter(worksheets.iter().filter_map(row)).join("\n")))
}

/// Against frames that its own solution fails, every right answer would fail too.
fn refuse_stale_frames(course: &Course, worksheets: &[&Worksheet]) -> Result<()> {
    let is_fresh = |step: &Step| {
        let (examiner, compiler) = (Examiner::of(step)?, Compiler::for_step(course, step)?);
        let key = scratch::key((compiler.key(), Sources::of_step(course, step)?, examiner.key()?));
        let proof = scratch::folder("fresh")?.join(key);
        if !proof.exists()
            && examiner.verdict(compiler.solution(course, step)?.ask(&examiner.probes)?).is_pass()
        {
            files::write(&proof, "")?;
        }
        anyhow::Ok(proof.exists())
    };
    let exercises =
        worksheets.iter().map(|it| it.exercises()).collect::<Result<Vec<_>>>()?.concat();
    let fresh = exercises.par_iter().map(|step| is_fresh(step)).collect::<Result<Vec<_>>>()?;
    let stale = exercises.iter().zip(fresh).filter(|(_, is_fresh)| !is_fresh);
    let remedies: String = stale.map(|(step, _)| format!("\n  cargo xtask bless {step}")).collect();
    ensure!(
        remedies.is_empty(),
        "some solutions no longer match their reference frames. If the change is meant:{remedies}"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_brings_the_shaders_that_it_builds_in_and_none_that_it_only_mentions() {
        let small = crate::testing::SmallCourse::new();
        let write = |name, text| sources::write_file(&small.course.root.join(name), text).unwrap();
        let code = "/// As `shader!(\"fog/1-thin\", \"a.frag\")`.\nshader!(\"mist\", \"b.frag\");";
        write("crates/lib/mist/src/lib.rs", code);
        write("shaders/mist/b.frag", "");
        let rain = [&small.course.worksheets[1]];
        let handout = Handout::gather_unproved(&small.course, &rain, |it| it.number == 0).unwrap();
        let shaders = handout.files.keys().filter(|name| name.starts_with("shaders/"));
        assert_eq!(Vec::from_iter(shaders), ["shaders/mist/b.frag"]);
    }
}
