//! The walk of docs/instructors.md, from a new step to a graded class, with a student's term in
//! the middle of it. It runs on copies, outside the checkout and in a path with spaces and accents.

mod sites;
mod terminal;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use xtask::course::Worksheet;
use xtask::testing::{course, refuses, succeeds, write_edited};

use crate::{shell, xtask};

/// A copy of the course, or a handout.
pub struct Copy {
    root: PathBuf,
    target: PathBuf,
}

impl Copy {
    fn cargo(&self, line: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(line.split(' '))
            .current_dir(&self.root)
            .env("CARGO_TARGET_DIR", &self.target)
            .env("NO_COLOR", "1");
        cargo
    }

    #[track_caller]
    fn says(&self, line: &str, words: &str) {
        let said = succeeds(&mut self.cargo(line));
        assert!(said.contains(words), "`cargo {line}` did not say `{words}`:\n{said}");
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.root.join(file)).unwrap()
    }

    fn edit(&self, file: &str, find: &str, replace: &str) {
        assert!(self.read(file).contains(find), "{file} has no `{find}`");
        fs::write(self.root.join(file), self.read(file).replacen(find, replace, 1)).unwrap();
    }

    fn own_crate(&self) -> PathBuf {
        self.root.join("crates/mine/planar")
    }
}

#[test]
#[ignore = "needs git, tmux, Xvfb and bubblewrap"]
fn from_a_new_step_to_a_graded_class() {
    let (checkout, folder) = (course().root, TempDir::with_prefix("cours d'été ").unwrap());
    let copy = |name| Copy { root: folder.path().join(name), target: folder.path().join("built") };
    let (instructor, student) = (copy("instructor"), copy("student"));
    shell(
        r#"mkdir "$2"; cd "$1"; git ls-files -zco --exclude-standard | tar -cH posix --null -T - | tar -xC "$2""#,
        &[&checkout, &instructor.root],
    );
    // Whoever runs this may have begun a worksheet, and the copy must not have.
    shell(
        r#"find "$1/crates/mine" -mindepth 2 -maxdepth 2 ! -name Cargo.toml -exec rm -r {} +"#,
        &[&instructor.root],
    );
    // What is built already saves minutes. A handout's own packages are built afresh.
    let built = Path::new(env!("CARGO_BIN_EXE_xtask")).parent().unwrap();
    shell(
        r#"mkdir -p "$2/debug/deps"; cd "$1"; cp ../CACHEDIR.TAG "$2"; cp -a .fingerprint build "$2/debug"; cp -a deps/*.* "$2/debug/deps""#,
        &[built, &instructor.target],
    );

    write_a_step(&instructor, &student);
    let hand_out =
        |through: &[&str]| succeeds(xtask(&["handout"]).arg(&student.root).args(through));
    hand_out(&[]);
    gives_no_answer_away(&student);
    begin(&student);
    every_worksheet_starts(&student);
    terminal::watch(&student);

    later_handout_is_unpacked_over(&student);

    student.edit("assets/ground.svg", "<svg", "<svg id=\"mine\"");
    let work = student.read("crates/mine/planar/src/main.rs");
    hand_out(&["--through", "planar-2-light"]);
    assert_eq!(student.read("crates/mine/planar/src/main.rs"), work);
    assert!(student.read("assets/ground.svg").contains("mine"));
    student.says("xtask diff planar-2-light", "+fn shadow_matrix");
    refuses(
        &mut student.cargo("xtask start planar-4-blend --fresh"),
        &["not released", "planar-2-light"],
    );

    a_step_is_inserted_in_mid_term(&instructor, &student);
    student.edit("crates/mine/planar/src/main.rs", "fn main", "a late slip fn main");
    student.says("xtask submit planar", "Score: 3 of 7");
    let work = fs::read(student.root.join("my-planar.zip")).unwrap();
    sites::canvas(&instructor, &work);
    sites::moodle(&instructor, &work);
    sites::gradescope(&instructor, &student);

    instructor.says("xtask remove planar-3-mirror", "planar-4-depth is now planar-3-depth");
    instructor.says("xtask remove fog", "removed/fog");
    let same =
        r#"for it in crates/planar shaders docs Cargo.lock; do diff -r "$1/$it" "$2/$it"; done"#;
    shell(same, &[&checkout, &instructor.root]);
}

fn write_a_step(instructor: &Copy, student: &Copy) {
    for (name, why) in [
        ("planar-6-depth", "taken"),
        ("planar-9-far", "number 6"),
        ("Planar_6", "not a step's name"),
        ("lib-0-a", "cannot be"),
        ("fog-1-a", "step 0"),
    ] {
        refuses(&mut instructor.cargo(&format!("xtask new {name}")), &[why]);
    }
    instructor.says("xtask new fog-0-scene", "crates/mine/fog/Cargo.toml");
    instructor.says("run -q -p fog-0-scene -- --bench 1", "frame_ms");

    instructor.says("xtask new planar-3-mirror", "crates/planar/3-mirror/step.toml");
    instructor.edit(
        "crates/planar/3-mirror/src/main.rs",
        "(2.0 * time.sin()",
        "(-2.0 * time.sin()",
    );
    instructor.edit("crates/planar/3-mirror/step.toml", "by = \"none\"", "by = \"frames\"");
    instructor.edit("crates/planar/3-mirror/step.toml", "format = 1", "format = 1\npoints = 2");
    let mistake = "[[mistake]]\nname = 'far'\nmessage = 'Too far round.'\nedits = [{ find = '(-2.0 *', replace = '(-4.0 *' }]";
    instructor.edit("crates/planar/3-mirror/mistakes.toml", "format = 1", mistake);
    refuses(
        &mut instructor.cargo("xtask handout ../student --only planar"),
        &["bless planar-3-mirror"],
    );
    bless(instructor);
    instructor.says("xtask list", "planar-3-mirror");
    instructor.says("xtask diff planar-3-mirror --image diff.png", "+    vec3(-2.0");

    instructor.says("xtask start planar-3-mirror", "now holds planar-2-light");
    instructor.edit("crates/mine/planar/src/main.rs", "(2.0 * time.sin()", "(-4.0 * time.sin()");
    refuses(&mut instructor.cargo("xtask check"), &["Too far round."]);
    let work = instructor.read("crates/mine/planar/src/main.rs");
    refuses(&mut instructor.cargo("xtask start planar"), &["already holds your work", "--fresh"]);
    instructor.says("xtask start planar --fresh", "crates/mine/planar/backups/1");
    assert_eq!(instructor.read("crates/mine/planar/backups/1/src/main.rs"), work);

    // A handout takes neither the instructor's own attempt nor a folder that is in use.
    refuses(&mut instructor.cargo("xtask handout .."), &["neither empty nor a handout"]);
    let strays = ["3-mirror/src/main.rs.bak", "3-mirror/answer.rs", "0-ground/src/later.rs"];
    let strays = strays.map(|name| format!("crates/planar/{name}"));
    for stray in strays.iter().map(String::as_str).chain(["docs/notes.md"]) {
        fs::write(
            instructor.root.join(stray),
            instructor.read("crates/planar/3-mirror/src/main.rs"),
        )
        .unwrap();
    }
    refuses(
        &mut instructor.cargo("xtask handout ../student --only planar"),
        &["docs/notes.md holds"],
    );
    fs::remove_file(instructor.root.join("docs/notes.md")).unwrap();
    instructor.says("xtask handout ../student --only planar", "Solutions in it: none");
    assert_eq!(student.own_crate().read_dir().unwrap().count(), 1);
    assert!(!student.root.join("crates/map").exists());
    for stray in &strays {
        assert!(!student.root.join(stray).exists(), "{stray}");
        fs::remove_file(instructor.root.join(stray)).unwrap();
    }
    follow_the_readme(student);
    // The term begins afresh in the same folder, so that nothing is built twice.
    shell(r#"cd "$1"; rm -r src shaders progress.toml"#, &[&student.own_crate()]);
}

fn bless(instructor: &Copy) {
    let (manifest, mistakes) =
        ("crates/planar/3-mirror/Cargo.toml", "crates/planar/3-mirror/mistakes.toml");
    let (sound, lock) = (instructor.read(mistakes), instructor.read("Cargo.lock"));
    let faulty = ["a", "b"].map(|it| {
        format!("[[alternative]]\nname = '{it}'\nedits = [{{ find = 'no {it}!', replace = '' }}]\n")
    });
    fs::write(instructor.root.join(mistakes), faulty.concat()).unwrap();
    refuses(&mut instructor.cargo("xtask bless planar-3-mirror"), &["no a!", "no b!"]);
    fs::write(instructor.root.join(mistakes), sound).unwrap();
    instructor.edit(manifest, "[dependencies]", "[dependencies]\nfiles.workspace = true");
    refuses(
        &mut instructor.cargo("xtask bless planar-3-mirror"),
        &["student's crate", "lacks files"],
    );
    instructor.edit(manifest, "\nfiles.workspace = true", "");
    fs::write(instructor.root.join("Cargo.lock"), lock).unwrap();

    // A fork and its upstream have each changed the picture.
    let merge = r#"cd "$1"; git init -q; git config user.name a; git config user.email a@example.org
        it=crates/planar/3-mirror/picture.png
        keep() { cp "crates/planar/$1/picture.png" $it; git add $it; git commit -qm "$1"; }
        keep 0-ground; git checkout -qb theirs; keep 1-texture; git checkout -q -; keep 2-light
        ! git merge -q theirs"#;
    shell(merge, &[&instructor.root]);
    instructor.says("xtask bless --conflicts", "Settled 1 conflicts");
    shell(r#"cd "$1"; git commit -qm merged; touch ../mark"#, &[&instructor.root]);
    instructor.says("xtask bless planar-3-mirror", "1 wrong and named");
    shell(r#"cd "$1"; [ -z "$(find crates/planar -type f -newer ../mark)" ]"#, &[&instructor.root]);
}

fn follow_the_readme(handout: &Copy) {
    let readme = handout.read("README.md");
    let commands = Vec::from_iter(readme.lines().filter_map(|line| line.strip_prefix("cargo ")));
    let [doctor, run, start, list] = commands[..] else { panic!("{commands:?}") };
    handout.says(doctor, "All is ready");
    handout.says(&format!("{run} -- --bench 1"), "frame_ms");
    handout.says(start, "ready for planar-1-texture");
    handout.says(list, "you are here");

    // Of its `cargo test`, only xtask's tests could miss a solution.
    handout.says("test -q -p xtask --lib -- --skip process::", "test result: ok");
}

fn a_step_is_inserted_in_mid_term(instructor: &Copy, student: &Copy) {
    for Worksheet { name, .. } in course().worksheets.iter().filter(|it| it.name != "planar") {
        fs::remove_dir_all(student.root.join("crates/mine").join(name).join("src")).unwrap();
    }
    // The first release's record said nothing of what it withheld.
    let mut record: toml::Table = student.read("handout.toml").parse().unwrap();
    record.remove("withheld").unwrap();
    fs::write(student.root.join("handout.toml"), record.to_string()).unwrap();
    instructor.says("xtask handout ../student --only planar", "handout of planar in");
    let list = succeeds(&mut student.cargo("xtask list"));
    for (step, state) in [
        ("planar-4-depth", "passed"),
        ("planar-5-blend", "skipped"),
        ("planar-6-stencil", "you are here"),
    ] {
        assert!(list.lines().any(|line| line.contains(step) && line.contains(state)), "{list}");
    }
}

fn gives_no_answer_away(student: &Copy) {
    let course = course();
    for step in course.steps().filter(|step| step.number > 0) {
        let folder = step.folder.strip_prefix(&course.root).unwrap().to_str().unwrap();
        assert!(student.read(&format!("{folder}/src/main.rs")).lines().count() < 8, "{step}");
        assert_eq!(student.root.join(folder).join("src").read_dir().unwrap().count(), 1, "{step}");
        assert!(!student.read(&format!("{folder}/mistakes.toml")).contains("replace ="), "{step}");
        assert!(!student.root.join(folder.replace("crates", "shaders")).exists(), "{step}");
    }
    for gone in [
        ".git",
        "bench",
        "xtask/tests",
        "crates/planar/tests",
        "crates/lib/visibility/tests",
        "crates/basics/standalone/src/play.rs",
        "crates/basics/standalone/shaders",
    ] {
        assert!(!student.root.join(gone).exists(), "{gone}");
    }
}

fn begin(student: &Copy) {
    student.says("run -q -p planar-3-depth", "not released");
    refuses(&mut student.cargo("xtask diff planar-3-depth"), &["not released", "planar-0-ground"]);
    refuses(&mut student.cargo("xtask check"), &["cargo xtask start planar"]);
    student.says("xtask start planar", "ready for planar-1-texture");
    student.says("run -q -p my-planar -- --bench 1", "frame_ms");
    student.says("xtask hint", "Hint 1 of");
    student.says("xtask hint", "Hint 2 of");
    refuses(&mut student.cargo("xtask check"), &["planar-1-texture: It is wrong", "my-planar.png"]);
    write_edited("planar-1-texture", &[], &student.own_crate());
    student.says("xtask check", "Next is planar-2-light");
}

/// As from a zip file, whose files are older than the student's last build.
fn later_handout_is_unpacked_over(student: &Copy) {
    student.says("run -q -p planar-1-texture", "not released");
    let later = student.root.with_file_name("later");
    succeeds(xtask(&["handout", "--through", "planar-1"]).arg(&later));
    shell(
        r#"find "$1" -exec touch -t 200101010000 {} +; cp -a "$1/." "$2""#,
        &[&later, &student.root],
    );
    student.says("run -q -p planar-1-texture -- --bench 1", "frame_ms");
}

/// The starting code needs nothing that the handout has left behind.
fn every_worksheet_starts(student: &Copy) {
    for Worksheet { name, .. } in course().worksheets.iter().filter(|it| it.name != "planar") {
        student.says(&format!("xtask start {name}"), "ready for");
        refuses(&mut student.cargo("xtask check"), &["It is wrong in"]);
    }
}
