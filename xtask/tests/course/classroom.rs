//! The walk of docs/instructors.md, from a new step to a graded class, with a student's term in
//! the middle of it. It runs on copies, outside the checkout and in a path with spaces and accents.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use xtask::course::Worksheet;
use xtask::testing::{course, refuses, succeeds, write_edited};

use crate::desktop::{Desktop, eventually};
use crate::{FRAGMENT, MAIN, shell, xtask};

/// A copy of the course, or a handout.
struct Copy {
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

    write_a_step(&instructor);
    let hand_out =
        |through: &[&str]| succeeds(xtask(&["handout"]).arg(&student.root).args(through));
    hand_out(&[]);
    gives_no_answer_away(&student);
    begin(&student);
    every_worksheet_starts(&student);
    watch(&student);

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

    student.edit("crates/mine/planar/src/main.rs", "fn main", "a late slip fn main");
    student.says("xtask submit planar", "Score: 3 of 5");
    let class = folder.path().join("class");
    fs::create_dir(&class).unwrap();
    fs::rename(student.root.join("my-planar.zip"), class.join("Renée Ó Sé.zip")).unwrap();
    succeeds(xtask(&["grade", "planar", "class", "--out", "grades.csv"]).current_dir(&folder));
    let table = fs::read_to_string(folder.path().join("grades.csv")).unwrap();
    assert!(table.contains("Renée Ó Sé,pass,pass,pass,fail,fail,3,"), "{table}");
}

fn write_a_step(instructor: &Copy) {
    for (name, why) in [
        ("planar-5-again", "taken"),
        ("planar-9-far", "number 6"),
        ("Planar_6", "not a step's name"),
        ("lib-0-a", "cannot be"),
        ("fog-1-a", "step 0"),
    ] {
        refuses(&mut instructor.cargo(&format!("xtask new {name}")), &[why]);
    }
    instructor.says("xtask new fog-0-scene", "crates/mine/fog/Cargo.toml");
    instructor.says("run -q -p fog-0-scene -- --bench 1", "frame_ms");

    instructor.says("xtask new planar-6-mirror", "crates/planar/6-mirror/step.toml");
    instructor.edit(
        "crates/planar/6-mirror/src/main.rs",
        "(2.0 * time.sin()",
        "(-2.0 * time.sin()",
    );
    instructor.edit("crates/planar/6-mirror/step.toml", "by = \"none\"", "by = \"frames\"");
    let mistake = "[[mistake]]\nname = 'far'\nmessage = 'Too far round.'\nedits = [{ find = '(-2.0 *', replace = '(-4.0 *' }]";
    instructor.edit("crates/planar/6-mirror/mistakes.toml", "format = 1", mistake);
    instructor.says("xtask bless planar-6-mirror", "1 wrong and named");
    instructor.says("xtask list", "planar-6-mirror");
    instructor.says("xtask diff planar-6-mirror --image diff.png", "+    vec3(-2.0");

    instructor.says("xtask start planar-6-mirror", "now holds planar-5-stencil");
    instructor.edit("crates/mine/planar/src/main.rs", "(2.0 * time.sin()", "(-4.0 * time.sin()");
    refuses(&mut instructor.cargo("xtask check"), &["Too far round."]);
    let work = instructor.read("crates/mine/planar/src/main.rs");
    refuses(&mut instructor.cargo("xtask start planar"), &["already holds your work", "--fresh"]);
    instructor.says("xtask start planar --fresh", "crates/mine/planar/backups/1");
    assert_eq!(instructor.read("crates/mine/planar/backups/1/src/main.rs"), work);

    // A handout takes neither the instructor's own attempt nor a folder that is in use.
    refuses(&mut instructor.cargo("xtask handout .."), &["neither empty nor a handout"]);
    instructor.says("xtask handout ../other", "Solutions in it: none");
    assert_eq!(instructor.root.join("../other/crates/mine/planar").read_dir().unwrap().count(), 1);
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
    student.says("xtask doctor", "All is ready");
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

/// A terminal, in a tmux server of its own.
struct Terminal(PathBuf);

impl Terminal {
    fn tmux(&self, arguments: &[&str]) -> Command {
        let mut tmux = Command::new("tmux");
        tmux.arg("-u").arg("-S").arg(&self.0).args(arguments);
        tmux
    }

    #[track_caller]
    fn shows(&self, words: &str) {
        eventually(words, || {
            succeeds(&mut self.tmux(&["capture-pane", "-pJ"])).contains(words).then_some(())
        });
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]).output().ok();
    }
}

fn watch(student: &Copy) {
    let desktop = Desktop::start();
    let open = |name: &str, display: &str| {
        let terminal = Terminal(student.target.join(name));
        let mut tmux = terminal.tmux(&[
            "new-session",
            "-d",
            "-x160",
            "-y80",
            env!("CARGO"),
            "xtask",
            "watch",
            "planar",
        ]);
        succeeds(
            tmux.current_dir(&student.root)
                .env("CARGO_TARGET_DIR", &student.target)
                .env("DISPLAY", display),
        );
        terminal
    };
    let terminal = open("first", &desktop.display);
    terminal.shows("the light is at (2 sin t");
    let first_window = desktop.focus("my-planar");
    // Another `watch` comes and goes, and takes nothing of this one's with it.
    let other = open("other", "");
    other.shows("the light is at (2 sin t");
    drop(other);
    succeeds(&mut terminal.tmux(&["send-keys", "h"]));
    terminal.shows("Hint 1 of");

    student.edit("crates/mine/planar/src/main.rs", "self.draw_ground();", "self.draw_ground()");
    terminal.shows("It does not compile.");
    assert_eq!(desktop.windows("my-planar"), [first_window.as_str()]);
    student.says("xtask list", "you are here");
    write_edited("planar-2-light", &[], &student.own_crate());
    terminal.shows("planar-2-light passes");
    eventually("a new window takes over", || {
        matches!(&desktop.windows("my-planar")[..], [only] if *only != first_window).then_some(())
    });

    // Progress outlives a kill, and the window does not.
    drop(terminal);
    eventually("the window closes", || desktop.windows("my-planar").is_empty().then_some(()));
    let terminal = open("second", &desktop.display);
    terminal.shows("▶ 3-depth");
    write_edited(
        "planar-3-depth",
        &[(MAIN, "glow::GREATER)", "glow::LESS)"), (MAIN, "Y - params", "Y + params")],
        &student.own_crate(),
    );
    terminal.shows("The shadow hangs past the ground");
    write_edited(
        "planar-3-depth",
        &[(FRAGMENT, "visibility, 1.0", "visibility, visibility")],
        &student.own_crate(),
    );
    terminal.shows("shaders/quad.frag.");
    succeeds(&mut terminal.tmux(&["send-keys", "h"]));
    terminal.shows("The shadows are holes");
    student.edit(
        "crates/mine/planar/shaders/quad.frag",
        "visibility, visibility",
        "visibility, 1.0",
    );
    terminal.shows("planar-3-depth passes");
    succeeds(&mut terminal.tmux(&["send-keys", "s", "y"]));
    terminal.shows("▶ 5-stencil");
    succeeds(&mut terminal.tmux(&["send-keys", "q"]));
    eventually("q quits", || {
        (!terminal.tmux(&["has-session"]).output().unwrap().status.success()).then_some(())
    });
    student.says("xtask list", "skipped");
}
