//! Compiling and running other people's code, in bubblewrap.
//!
//! Inside there is the system's `/usr`, the toolchain, the libraries to link and one student's
//! files, all read-only, and a small `/tmp`. There is no network, and no folder of ours to write
//! to: results come back through a pipe, so no link or pile of files can be left for us.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use files::MEGABYTE;
use probe::Probe;
use tempfile::TempDir;

use crate::asking::{self, Run};
use crate::compiler::{self, Compiler};
use crate::process::{self, Ending};
use crate::sources::{self, Sources};

const MEMORY: u64 = 2048 * MEGABYTE;
/// Address space includes what is mapped and never touched, such as the libraries.
const ADDRESS_SPACE: u64 = 3 * MEMORY;
const DISK: u64 = 256 * MEGABYTE;
const MOST_ANSWERS: u64 = 64 * MEGABYTE;
const MOST_THREADS: u32 = 256;

const SYSTEM: [&str; 8] = [
    "/usr",
    "/bin",
    "/lib",
    "/lib64",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/glvnd",
    "/etc/drirc",
];

pub struct Sandbox {
    /// Folders to keep from view even if they lie within the system's.
    secrets: Vec<PathBuf>,
}

impl Sandbox {
    /// Fails, with the cause, on a machine where code cannot be confined.
    pub fn new(secrets: &[&Path]) -> Result<Self> {
        let home = std::env::home_dir();
        let secrets =
            secrets.iter().copied().chain(home.as_deref()).filter_map(|it| it.canonicalize().ok());
        let exposed = |folder: &PathBuf| SYSTEM.iter().any(|system| folder.starts_with(system));
        let sandbox = Self { secrets: secrets.filter(exposed).collect() };
        match process::run(&mut sandbox.command(&[], "true"), asking::PATIENCE, 0)? {
            Ending::Exited { status, .. } if status.success() => Ok(sandbox),
            Ending::Exited { complaints, .. } => bail!(complaints),
            Ending::OutOfTime => bail!("bubblewrap does not answer"),
        }
    }

    /// A shell script in the sandbox, with each outside path of `views` shown at the inside one.
    fn command(&self, views: &[(&Path, &Path)], script: &str) -> Command {
        let mut bwrap = Command::new("bwrap");
        bwrap.args(["--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"]);
        bwrap.args(["--die-with-parent", "--new-session", "--clearenv"]);
        bwrap.args(SYSTEM.iter().flat_map(|path| ["--ro-bind-try", path, path]));
        bwrap.args([
            "--proc",
            "/proc",
            "--dev",
            "/dev",
            "--size",
            &DISK.to_string(),
            "--tmpfs",
            "/tmp",
        ]);
        for secret in &self.secrets {
            bwrap.args(["--size", "4096", "--tmpfs"]).arg(secret);
        }
        for (outside, inside) in views {
            bwrap.arg("--ro-bind").arg(outside).arg(inside);
        }
        bwrap.args(["--remount-ro", "/dev", "--remount-ro", "/"]);
        let environment = [
            ("PATH", "/usr/bin:/bin"),
            ("MESA_SHADER_CACHE_DISABLE", "true"),
            // A machine with many cores would spend the limits on threads.
            ("LP_NUM_THREADS", "2"),
            ("RAYON_NUM_THREADS", "2"),
            ("MALLOC_ARENA_MAX", "2"),
        ];
        bwrap.args(environment.iter().flat_map(|(name, value)| ["--setenv", name, value]));
        bwrap.args([
            "prlimit",
            "--core=0",
            &format!("--data={MEMORY}"),
            &format!("--as={ADDRESS_SPACE}"),
        ]);
        bwrap.args([&format!("--nproc={MOST_THREADS}"), "sh", "-c", script, "sh"]);
        bwrap
    }

    /// As [`Compiler::compile`].
    pub fn compile(
        &self,
        compiler: &Compiler,
        sources: &Sources,
        folder: &Path,
    ) -> Result<Result<PathBuf, String>> {
        let (work, libraries) = (folder.join("work"), folder.join("libraries"));
        sources.write(&work)?;
        // Cargo keeps the solutions' programs beside the libraries, so only these are shown there.
        sources::create_folder(&libraries)?;
        for library in &compiler.libraries {
            std::fs::hard_link(
                library,
                libraries.join(library.file_name().context("a nameless library")?),
            )?;
        }
        // The sources keep their own path, as any other might be where the toolchain or the course is.
        let views = [
            (&*work, &*work),
            (&libraries, compiler.library_folder()?),
            (&compiler.sysroot, &compiler.sysroot),
        ];
        let script = r#"cd "$1" && shift && CARGO_MANIFEST_DIR=$PWD "$@" >&2 && cat /tmp/program"#;
        let mut rustc = self.command(&views, script);
        rustc.arg(&work).args(compiler.arguments(Path::new("/tmp/program"))?);
        Ok(match compiler::outcome(process::run(&mut rustc, compiler::PATIENCE, DISK)?) {
            Ok(bytes) => Ok(write_program(&folder.join("program"), &bytes)?),
            Err(errors) => Err(errors),
        })
    }

    /// As [`asking::ask`].
    pub fn ask(&self, program: &Path, probes: &[Probe]) -> Result<Run> {
        let folder = TempDir::new()?;
        let (given, answers) = (folder.path().join("given"), folder.path().join("answers"));
        let mut inside = probes.to_vec();
        for (index, file) in
            inside.iter_mut().flat_map(|probe| probe.files.values_mut()).enumerate()
        {
            let name = Path::new(&index.to_string())
                .join(file.file_name().context("a probe's file has no name")?);
            sources::write_file(&given.join(&name), files::read(file, MOST_ANSWERS)?)?;
            *file = name;
        }
        sources::create_folder(&given)?;
        asking::write_probes(&given.join("probes.toml"), &inside)?;

        let script = "/program --probes /given/probes.toml --out /tmp/out >/dev/null && mkdir -p /tmp/out && tar -c -C /tmp/out .";
        let mut command = self
            .command(&[(program, Path::new("/program")), (&given, Path::new("/given"))], script);
        let ending = process::run(&mut command, asking::PATIENCE, MOST_ANSWERS)?;
        sources::create_folder(&answers)?;
        Ok(asking::finished(ending, asking::PATIENCE).and_then(|archive| {
            // An archive that is cut short or forged leaves answers missing, and that is the verdict.
            unpack(&archive, &answers, probes.len()).ok();
            asking::read_answers(&answers, probes)
        }))
    }
}

fn write_program(path: &Path, bytes: &[u8]) -> Result<PathBuf> {
    files::write(path, bytes)?;
    #[cfg(unix)]
    std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(path.into())
}

/// Takes plain files only, by their bare names, and no more of them than the probes can have made.
fn unpack(archive: &[u8], folder: &Path, probes: usize) -> Result<()> {
    for entry in tar::Archive::new(archive).entries()?.take(4 * probes + 1) {
        let mut entry = entry?;
        if let (true, Some(name)) =
            (entry.header().entry_type().is_file(), entry.path()?.file_name())
        {
            let (path, mut bytes) = (folder.join(name), Vec::new());
            entry.read_to_end(&mut bytes)?;
            std::fs::write(path, bytes)?;
        }
    }
    Ok(())
}
