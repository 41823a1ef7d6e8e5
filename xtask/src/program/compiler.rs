//! From a snapshot of sources to a program, by one call to `rustc`. That runs no build script,
//! takes no lock, and can link nothing that the step does not.

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Result, anyhow};
use files::MEGABYTE;
use judge::Verdict;
use regex_lite::{Captures, Regex};

use super::desk::{Desk, Job};
use super::libraries::Libraries;
use super::{Program, Sandbox};
use crate::course::{self, Course, Step};
use crate::process::Ending;
use crate::scratch;
use crate::sources::{self, Sources};

/// A step compiles in under a second.
const PATIENCE: Duration = Duration::from_secs(120);
/// How much is kept of programs that were compiled before, for each set of libraries.
const MOST_KEPT: u64 = 100 * MEGABYTE;

/// The root manifest's `dev` profile, so that work behaves here as it does under `cargo run`.
pub const PROFILE: [&str; 4] =
    ["--edition=2024", "-Copt-level=2", "-Cdebug-assertions=true", "-Coverflow-checks=true"];

#[derive(Clone)]
pub struct Compiler {
    pub(super) worksheet: String,
    pub(super) libraries: Arc<Libraries>,
    pub(super) sandbox: Option<Sandbox>,
    is_static: bool,
}

/// A program, or the verdict that there is none.
pub type Compiled = Result<Program, Verdict>;

impl Compiler {
    pub fn for_step(course: &Course, step: &Step) -> Result<Self> {
        Ok(Self::new(step, Libraries::of(course, step)?))
    }

    fn new(step: &Step, libraries: Arc<Libraries>) -> Self {
        Self { worksheet: step.worksheet.clone(), libraries, sandbox: None, is_static: false }
    }

    /// Does `work` with the step's compiler. Cargo takes a while to say that the libraries are as
    /// they were, so the work begins at once, and is done again if they are not.
    pub fn promptly<T>(
        course: &Course,
        step: &Step,
        work: impl Fn(&Self) -> Result<T>,
    ) -> Result<T> {
        std::thread::scope(|scope| {
            let guess = Libraries::remembered(step).map(|it| Self::new(step, it.into()));
            let truth = scope.spawn(|| Self::for_step(course, step));
            let early = guess.and_then(|guess| Ok((guess.key(), work(&guess)?)));
            let truth = truth.join().expect("no panic while libraries are built")?;
            match early {
                Ok((key, done)) if key == truth.key() => Ok(done),
                _ => work(&truth),
            }
        })
    }

    /// The same compiler. It and its programs run in the sandbox, if there is one.
    pub fn within(self, sandbox: Option<&Sandbox>) -> Self {
        Self { sandbox: sandbox.cloned(), ..self }
    }

    /// The same compiler, linking as it must on Windows and macOS.
    pub fn statically(self) -> Self {
        Self { is_static: true, ..self }
    }

    /// Compilers with the same key make the same program of the same sources.
    pub fn key(&self) -> String {
        scratch::key((self.libraries.folder(), self.arguments(), self.sandbox.is_some()))
    }

    pub fn compile(&self, sources: &Sources) -> Result<Compiled> {
        let desk = Desk::new()?;
        let kept = self.libraries.folder().join("programs");
        let kept = kept.join(scratch::key((self.key(), sources)));
        let notes = kept.with_extension("txt");
        // Other people's programs are not left lying about, and some work only on their own desk.
        let is_portable = self.sandbox.is_none() && !sources.finds_own_files();

        let earlier = || scratch::link(&kept, &desk.program()).and(files::read_text(&notes));
        let said = match is_portable.then(earlier) {
            Some(Ok(said)) => said,
            _ => match self.call_rustc(&desk, sources, is_portable)? {
                Err(verdict) => return Ok(Err(verdict)),
                Ok(said) => {
                    // If it cannot be kept, it is compiled again, and no more is lost.
                    is_portable.then(|| keep(&desk.program(), &kept, &notes, &said).ok());
                    said
                }
            },
        };
        Ok(Ok(Program::new(self.clone(), desk, sources.clone(), warnings(&said))))
    }

    /// As [`Self::compile`], for sources that are an edit of `earlier`'s.
    pub fn recompile(&self, earlier: &Program, sources: &Sources) -> Result<Compiled> {
        if self.key() != earlier.compiler.key() || !earlier.serves(sources) {
            return self.compile(sources);
        }
        let desk = Desk::new()?;
        scratch::link(&earlier.path, &desk.program())?;
        Ok(Ok(Program::new(self.clone(), desk, sources.clone(), earlier.warnings.clone())))
    }

    /// A step's own program, which has no excuse.
    pub fn solution(&self, course: &Course, step: &Step) -> Result<Program> {
        self.compile(&Sources::of_step(course, step)?)?.map_err(|why| anyhow!("{step}: {why}"))
    }

    fn arguments(&self) -> Vec<OsString> {
        let own = [
            "src/main.rs".into(),
            format!("--crate-name={}", self.crate_name()),
            // Errors and panics name the student's files, and not our copies of them.
            format!("--remap-path-prefix=src={}/src", self.shown_folder()),
            // A later Rust has more lints, and none of them may cost a mark.
            "--cap-lints=warn".into(),
            "--color=always".into(),
        ];
        let options = own.into_iter().chain(PROFILE.map(String::from)).map(OsString::from);
        options.chain(self.libraries.arguments(self.is_static)).collect()
    }

    fn crate_name(&self) -> String {
        format!("my_{}", self.worksheet.replace('-', "_"))
    }

    fn shown_folder(&self) -> String {
        format!("crates/mine/{}", self.worksheet)
    }

    /// Leaves the program on its `own` desk, and returns what the compiler said.
    fn call_rustc(
        &self,
        own: &Desk,
        sources: &Sources,
        is_portable: bool,
    ) -> Result<Result<String, Verdict>> {
        // In a folder that it has seen before, rustc compiles only what has changed since.
        let standing =
            is_portable.then(|| scratch::take_turn(&self.libraries.folder().join("desks")));
        let standing = standing.and_then(Result::ok).map(Desk::Standing);
        let desk = standing.as_ref().unwrap_or(own);
        desk.lay(sources)?;
        let program =
            desk.out().join(self.crate_name()).with_extension(std::env::consts::EXE_EXTENSION);
        let mut line = vec![self.libraries.rustc().into()];
        line.extend(self.arguments());
        line.extend(["--emit=link,dep-info".into(), "--out-dir".into(), desk.out().into()]);
        line.extend(match desk.memory() {
            Some(folder) => {
                ["-C".into(), OsString::from_iter(["incremental=".into(), folder.into_os_string()])]
            }
            None => ["-C", "codegen-units=1"].map(OsString::from),
        });
        let machine = std::env::vars_os().collect();
        let job = Job { line, machine, reads: Vec::new(), most_results: 2, patience: PATIENCE };
        let outcome = desk.run(self, job)?;

        let said = outcome.printed.replace(&*desk.work().to_string_lossy(), &self.shown_folder());
        match outcome.ending {
            Ending::Exited(status) if status.success() => {}
            Ending::Exited(_) => return Ok(Err(Verdict::DoesNotCompile(self.explain(&said)))),
            other => {
                let why = super::limit_passed(other, PATIENCE);
                return Ok(Err(Verdict::OverLimit(format!("its compiler {why}"))));
            }
        }
        let inputs = files::read_text(&program.with_extension("d"))?;
        if let Some(why) = self.input_from_outside(desk, &inputs) {
            return Ok(Err(Verdict::DoesNotCompile(why)));
        }
        scratch::link(&program, &own.program())?;
        Ok(Ok(said))
    }

    /// The compiler's errors, with the reason for those that `cargo run` may not have had.
    fn explain(&self, errors: &str) -> String {
        let lines = errors.lines().filter(|line| !line.contains("`cargo add "));
        let mut text = lines.collect::<Vec<_>>().join("\n");
        if names_a_library(errors) {
            let names: Vec<_> = self.libraries.names().map(|name| format!("`{name}`")).collect();
            text += &format!(
                "\n\nWhatever Cargo.toml lists, this exercise is judged with no libraries but `std`, {}.",
                names.join(", ")
            );
        }
        if errors.contains("couldn't read") {
            text += &format!("\n\n{ONLY_SOURCES}");
        }
        if console::colors_enabled() { text } else { console::strip_ansi_codes(&text).into() }
    }

    /// A file or a variable that went into the program, and that the grader will not have. `inputs`
    /// is the compiler's list of them, in the form of a makefile.
    fn input_from_outside(&self, desk: &Desk, inputs: &str) -> Option<String> {
        let (work, stated) = (desk.work().canonicalize().ok()?, desk.variables(&self.worksheet));
        inputs.lines().find_map(|line| match line.strip_prefix("# env-dep:") {
            Some(variable) => {
                let name = variable.split('=').next()?;
                stated.iter().all(|(ours, _)| *ours != name).then(|| {
                    format!("It is built with the variable {name}, which the grader does not set.")
                })
            }
            None => {
                let file = line.strip_suffix(':')?.replace("\\ ", " ");
                (!desk.work().join(&file).canonicalize().ok()?.starts_with(&work))
                    .then(|| format!("It is built from {file}. {ONLY_SOURCES}"))
            }
        })
    }
}

const ONLY_SOURCES: &str =
    "Only what is in your crate's src/ and shaders/ is judged and handed in.";

/// Whether what the compiler cannot find is a package that Cargo knows, and not a mistyped module.
fn names_a_library(errors: &str) -> bool {
    let unknown = Regex::new(r"(?:unlinked crate|can't find crate for|no external crate) `(\w+)`");
    let lock = course::root().and_then(|root| files::read_text(&root.join("Cargo.lock")));
    let lock = lock.unwrap_or_default().replace('-', "_");
    let is_locked = |found: Captures| lock.contains(&format!("name = \"{}\"", &found[1]));
    unknown.expect("a valid pattern").captures_iter(errors).any(is_locked)
}

/// One line for each warning.
fn warnings(said: &str) -> Vec<String> {
    static WARNING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^warning: (.*)\n *--> (.*)").expect("a valid pattern"));
    let said = console::strip_ansi_codes(said);
    WARNING.captures_iter(&said).map(|found| format!("{}: {}", &found[2], &found[1])).collect()
}

fn keep(program: &Path, kept: &Path, notes: &Path, said: &str) -> Result<()> {
    let folder = kept.with_file_name("");
    let sizes = folder.read_dir().into_iter().flatten().flatten().flat_map(|it| it.metadata());
    if sizes.map(|about| about.len()).sum::<u64>() > MOST_KEPT {
        files::remove(&folder)?;
    }
    sources::create_folder(&folder)?;
    scratch::link(program, kept)?;
    // The notes come last, and so say that the program is whole.
    files::write(notes, said)
}
