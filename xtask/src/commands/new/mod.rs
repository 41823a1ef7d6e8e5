mod inherit;

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;

use crate::course::{Course, Step, Worksheet};
use crate::student::Workbench;
use crate::{cargo, sources};

/// Folders of `crates` that are no worksheet, and the prefix of students' packages.
const RESERVED: [&str; 3] = ["lib", "mine", "my"];

/// A handout ships a student's manifest without its `main.rs`.
const NAMED_MAIN: &str = "# Named, so that the workspace loads even while this file is missing.\n\
    path = \"src/main.rs\"\n\
    test = false";

#[derive(clap::Args)]
pub struct Arguments {
    /// WORKSHEET-NUMBER-NAME, such as planar-6-mirror. Any steps from that number on move up by one,
    /// and number 0 begins a worksheet
    step: String,
    /// A shader or module that this step changes, such as quad.frag, and so needs its own copy of
    #[arg(long, value_name = "FILE")]
    change: Vec<String>,
}

/// Files to write, by their paths from the course's folder.
type Files = Vec<(String, String)>;

pub fn run(course: &Course, Arguments { step: name, change }: Arguments) -> Result<()> {
    let form =
        Regex::new("^([a-z][a-z0-9]{0,19})-(0|[1-9][0-9]?)-([a-z][a-z0-9]*(?:-[a-z0-9]+)*)$")?;
    let invalid = || {
        format!(
            "`{name}` is not a step's name: write WORKSHEET-NUMBER-NAME in lower case, such as planar-6-mirror"
        )
    };
    let (_, [worksheet, number, own_name]) =
        form.captures(&name).filter(|_| name.len() <= 60).with_context(invalid)?.extract();
    let folder = format!("crates/{worksheet}/{number}-{own_name}");
    let step = Step {
        name: name.clone(),
        worksheet: worksheet.into(),
        number: number.parse()?,
        folder: course.root.join(&folder),
        is_withheld: false,
    };

    let files = match course.worksheet(worksheet) {
        Ok(existing) => next_step(course, existing, &step, &folder, &change)?,
        Err(error) if step.number > 0 => {
            bail!("{error}\nA new worksheet begins with step 0, as in {worksheet}-0-scene.")
        }
        Err(_) if !change.is_empty() => bail!("step 0 has no step before it to --change"),
        Err(_) => first_step(course, &step, &folder)?,
    };
    if let Some((taken, _)) = files.iter().find(|(path, _)| course.root.join(path).exists()) {
        bail!("{taken} exists already");
    }
    let next = course.siblings(&step).find(|it| it.number == step.number);
    if let Some(next) = next {
        let mut replaced = next.spec()?.replaces;
        course.renumber(course.worksheet(worksheet)?, step.number, 1)?;
        // Until its solution does the new step's work, a pass there must not earn the new step.
        replaced.push(name.clone());
        let course = Course::at(&course.root)?;
        let next = course.step(&format!("{worksheet}-{}", step.number + 1))?;
        next.set_replaces(replaced)?;
        println!(
            "Once you have carried this step's change into {next} and the rest, take it out of `replaces` there."
        );
    }
    for (path, text) in &files {
        sources::write_file(&course.root.join(path), text)?;
        println!("Wrote {path}");
    }
    // The lock file lists every package, and the tests hold every step to its frames.
    cargo::update_lock(course, &course.root)?;
    super::bless::run(
        &Course::at(&course.root)?,
        super::bless::Arguments { step: Some(name.clone()), ..Default::default() },
    )?;
    println!(
        "\nTo run it: cargo run -p {name}\nOnce it is written, and step.toml is filled in: cargo xtask bless {name}"
    );
    Ok(())
}

/// A copy of the step before, with a lesson to fill in.
fn next_step(
    course: &Course,
    worksheet: &Worksheet,
    step: &Step,
    folder: &str,
    change: &[String],
) -> Result<Files> {
    if let Some(taken) = worksheet.steps.iter().find(|other| other.words() == step.words()) {
        bail!("the name `{}` is taken, by {taken}", step.words());
    }
    let last = worksheet.steps.last().context("that worksheet has no step 0")?;
    ensure!(step.number <= last.number + 1, "the step after {last} is number {}", last.number + 1);
    let before =
        course.before(step).with_context(|| format!("step 0 of {} is taken", worksheet.name))?;
    ensure!(course.handout.is_none(), "this is a handout; add steps in the course itself");

    let manifest =
        files::read_text(&before.folder.join("Cargo.toml"))?.replace(&before.name, &step.name);
    let manifest = Regex::new("(?m)^description = .*")?
        .replace(&manifest, "description = \"What this step adds\"")
        .into_owned();
    Ok([
        vec![(format!("{folder}/Cargo.toml"), manifest)],
        inherit::code(course, before, step, folder, change)?,
        lesson(step, folder),
    ]
    .concat())
}

/// A worksheet that already runs: its scene, its step 0, and the student's crate.
fn first_step(course: &Course, step: &Step, folder: &str) -> Result<Files> {
    let name = &step.worksheet;
    ensure!(!RESERVED.contains(&name.as_str()), "`{name}` cannot be a worksheet's name");
    let order = course.worksheets.iter().map(|worksheet| worksheet.order + 1).max().unwrap_or(1);
    let shaders = folder.replace("crates/", "shaders/");
    let manifest = |package: &str, description: &str, scene: &str| {
        include_str!("template/step.Cargo.toml")
            .replace("{package}", package)
            .replace("{description}", description)
            .replace("{scene}", scene)
    };
    let own_work = format!("Your own work on the {name} worksheet");
    let files = [
        (
            format!("crates/{name}/worksheet.toml"),
            include_str!("template/worksheet.toml").replace("{order}", &order.to_string()),
        ),
        (
            format!("crates/{name}/scene/Cargo.toml"),
            include_str!("template/scene.Cargo.toml").into(),
        ),
        (format!("crates/{name}/scene/src/lib.rs"), include_str!("template/scene.rs").into()),
        (format!("{folder}/Cargo.toml"), manifest(&step.name, "The starting code", "../scene")),
        (
            format!("{folder}/src/main.rs"),
            include_str!("template/main.rs").replace("{shaders}", &folder["crates/".len()..]),
        ),
        (format!("{shaders}/scene.vert"), include_str!("template/scene.vert").into()),
        (format!("{shaders}/scene.frag"), include_str!("template/scene.frag").into()),
        (
            format!("crates/mine/{name}/Cargo.toml"),
            manifest(&format!("my-{name}"), &own_work, "../../{worksheet}/scene")
                .replace("test = false", NAMED_MAIN),
        ),
        (format!("crates/mine/{name}/src/main.rs"), Workbench::new(course, name).placeholder()),
    ];
    let files = files.into_iter().map(|(path, text)| (path, text.replace("{worksheet}", name)));
    Ok(files.chain(lesson(step, folder)).collect())
}

/// The files that an instructor fills in.
fn lesson(step: &Step, folder: &str) -> Files {
    let mut files = vec![
        ("README.md", include_str!("template/README.md")),
        ("step.toml", include_str!("template/step.toml")),
    ];
    files.extend(
        (step.number > 0).then_some(("mistakes.toml", include_str!("template/mistakes.toml"))),
    );
    files
        .into_iter()
        .map(|(name, text)| (format!("{folder}/{name}"), text.replace("{step}", &step.name)))
        .collect()
}
