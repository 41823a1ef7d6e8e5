//! A student's copy of the course. It shares the checkout's build, and so costs nothing to make.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use xtask::testing::{course, solution, succeeds, write_edited};

use crate::{shell, xtask};

pub struct Student {
    pub root: TempDir,
    worksheet: &'static str,
}

impl Student {
    pub fn of(worksheet: &'static str) -> Self {
        // The libraries are built in the checkout, so that none of them holds the copy's path.
        let course = course();
        solution(&course.worksheet(worksheet).unwrap().steps[0].name);
        let root = TempDir::with_prefix("l'élève ").unwrap();
        shell(
            r#"cd "$1"; cp -a Cargo.toml Cargo.lock .cargo assets shaders crates xtask "$2"
               find "$2/crates/mine" -mindepth 2 -maxdepth 2 ! -name Cargo.toml -exec rm -r {} +"#,
            &[&course.root, root.path()],
        );
        Self { root, worksheet }
    }

    /// `program`, in this copy.
    pub fn here(&self, mut program: Command) -> Command {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
        program.current_dir(&self.root).env("CARGO_TARGET_DIR", target);
        program.env("CARGO_MANIFEST_DIR", self.root.path());
        program
    }

    pub fn xtask(&self, line: &str) -> Command {
        self.here(xtask(&Vec::from_iter(line.split(' '))))
    }

    #[track_caller]
    pub fn says(&self, line: &str, words: &[&str]) {
        let said = succeeds(&mut self.xtask(line));
        assert!(words.iter().all(|it| said.contains(it)), "`{line}` must say {words:?}:\n{said}");
    }

    /// A path in their crate.
    pub fn own(&self, name: &str) -> PathBuf {
        self.root.path().join("crates/mine").join(self.worksheet).join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.own(name)).unwrap()
    }

    pub fn writes(&self, step: &str, edits: &[(&str, &str, &str)]) {
        write_edited(step, edits, &self.own(""));
    }

    /// Their row of the grader's table, from the marks on. `submit` must have printed that score.
    #[track_caller]
    pub fn graded(&self, options: &str) -> String {
        let worksheet = self.worksheet;
        fs::create_dir_all(self.root.path().join("class")).unwrap();
        let said = succeeds(&mut self.xtask(&format!("submit {worksheet} --out class/ada.zip")));
        succeeds(&mut self.xtask(format!("grade {worksheet} class --out a.csv {options}").trim()));
        let table = fs::read_to_string(self.root.path().join("a.csv")).unwrap();
        let row = table.lines().nth(1).unwrap().trim_start_matches("ada,");
        let score = row.split(',').find(|cell| cell.parse::<u32>().is_ok()).unwrap();
        assert!(said.contains(&format!("Score: {score} of")), "{said}\n{row}");
        row.into()
    }
}
