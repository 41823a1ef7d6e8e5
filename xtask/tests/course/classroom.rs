//! The walk of docs/instructors.md, from a new step to a graded class, with a student's term in
//! the middle of it. It runs on copies, outside the checkout and in a path with spaces and accents.

use std::fs;
use std::io::Write;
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

    write_a_step(&instructor, &student);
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

    a_step_is_inserted_in_mid_term(&instructor, &student);
    student.edit("crates/mine/planar/src/main.rs", "fn main", "a late slip fn main");
    student.says("xtask submit planar", "Score: 3 of 7");
    let work = fs::read(student.root.join("my-planar.zip")).unwrap();
    canvas(&instructor, &work);
    moodle(&instructor, &work);
    gradescope(&instructor, &student);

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

fn write_zip(path: &Path, files: &[(&str, &[u8])]) {
    let mut zip = zip::ZipWriter::new(fs::File::create(path).unwrap());
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}

fn canvas(instructor: &Copy, work: &[u8]) {
    let export = [
        ("ósérenée_11_70_my-planar.zip", &b"PK"[..]),
        ("ósérenée_LATE_11_90_my-planar-1.zip", work),
        ("bo_12_80_lab.rar", b"Rar!"),
    ];
    write_zip(&instructor.root.join("export.zip"), &export);
    let roster = "Student,ID,Section,Quiz (1),Planar (2)\r\n    Points Possible,,,5.00,14.00\r\n\
                  \"Ó Sé, Renée\",11,A,04.50,?1\r\nBo,12,A,,?2\r\nCy,13,A,,\r\n";
    let filled =
        |first, second| format!("\u{feff}{}", roster.replace("?1", first).replace("?2", second));
    fs::write(instructor.root.join("roster.csv"), filled("", "")).unwrap();
    let grade = "xtask grade planar export.zip --out grades.csv --roster roster.csv";
    instructor.says(grade, "Handed in nothing: Cy");
    assert_eq!(instructor.read("grades.upload.csv"), filled("6", ""));

    instructor.edit(
        "grades.csv",
        "Renée\",pass,pass,fail,pass,fail,fail,3,",
        "Renée\",pass,pass,1.5,pass,fail,fail,3,",
    );
    instructor.edit("grades.csv", ",11,late,,,", ",11,late,,Nearly <there>,");
    instructor.edit("grades.csv", "Bo,,,,,,,,", "Bo,,,,,,,3,");
    fs::write(instructor.root.join("roster.csv"), filled("6", "")).unwrap();
    instructor.says(grade, "Graded 1 of 2");
    assert_eq!(instructor.read("grades.upload.csv"), filled("9", "6"));
    let page = instructor.read("grades.feedback/ósérenée_LATE_11_90_feedback.html");
    assert!(
        ["<b>4.5</b>", "Nearly &lt;there&gt;", "data:image/png"].iter().all(|it| page.contains(it))
    );
    assert!(
        !page.contains("our solution") && instructor.read("grades.html").contains("our solution")
    );
}

fn moodle(instructor: &Copy, work: &[u8]) {
    let [file, text] = ["file/my-planar.zip", "onlinetext/onlinetext.html"]
        .map(|it| format!("Renée Ó Sé_5_assignsubmission_{it}"));
    write_zip(&instructor.root.join("export.zip"), &[(&file, work), (&text, b"Here it is.")]);
    let roster = "Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments\r\n\
                  Participant 5,Renée Ó Sé,Submitted for grading - 2 hours late,?,30.00,\r\n";
    fs::write(instructor.root.join("roster.csv"), roster.replace('?', "")).unwrap();
    instructor.says(
        "xtask grade planar export.zip --out m.csv --roster roster.csv --from planar-4",
        "Graded 1 of 1",
    );
    assert!(
        instructor.read("m.csv").contains("Renée Ó Sé,pass,fail,fail,1,")
            && instructor.read("m.csv").contains(",5,late,")
    );
    assert!(instructor.read("m.upload.csv").ends_with(&roster.replace('?', "10")));
    instructor.read("m.feedback/Renée Ó Sé_5_assignsubmission_file_feedback.html");
}

/// Its script runs as Gradescope would run it, on the course that is built already.
fn gradescope(instructor: &Copy, student: &Copy) {
    instructor.says("xtask autograder planar --from planar-4 --out autograder.zip", "out of 3");
    let top = instructor.root.with_file_name("autograder");
    for (zip, folder) in [
        (instructor.root.join("autograder.zip"), "source"),
        (student.root.join("my-planar.zip"), "submission"),
    ] {
        zip::ZipArchive::new(fs::File::open(zip).unwrap())
            .unwrap()
            .extract(top.join(folder))
            .unwrap();
    }
    let script = r#"cd "$1"; mkdir results; bash -n source/setup.sh
        cmp source/course/crates/planar/4-depth/src/main.rs "$2/crates/planar/4-depth/src/main.rs"
        mkdir home; ln -s "$2" home/course; ln -s "${RUSTUP_HOME:-$HOME/.rustup}" home/rustup
        SHADOWLAB_HOME=$PWD/home CARGO_TARGET_DIR=$3 source/run_autograder"#;
    shell(script, &[&top, &instructor.root, &instructor.target]);
    let results: serde_json::Value = files::read_json(&top.join("results/results.json")).unwrap();
    assert!(results["score"] == 1.0 && results["tests"][0]["score"] == 1.0, "{results}");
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
