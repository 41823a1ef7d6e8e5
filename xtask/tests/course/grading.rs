//! A class with one of everything, graded in the sandbox.

use std::fs;
use std::net::TcpListener;

use tempfile::TempDir;
use xtask::testing::{course, refuses, succeeds, write_edited};

use crate::{FRAGMENT, MAIN, START, xtask};

#[test]
#[ignore = "needs bubblewrap"]
fn each_submission_gets_its_own_marks() {
    let folder = TempDir::new().unwrap();
    let class = folder.path().join("export/Week 3");
    let hand_in = |name: &str, step: &str, edits: &[(&str, &str, &str)]| {
        write_edited(step, edits, &class.join(name))
    };
    let first_does = |name: &str, code: &str| {
        hand_in(name, "planar-4-blend", &[(MAIN, START, &format!("{START} {code}"))])
    };

    hand_in("Zoë Ångström/upload/planar", "planar-5-stencil", &[]);
    hand_in("=cmd|<b>bold", "planar-2-light", &[]);
    hand_in(
        "leaky alpha",
        "planar-4-blend",
        &[(MAIN, "ZERO, ONE)", "SRC_ALPHA, ONE_MINUS_SRC_ALPHA)")],
    );
    hand_in("late slip", "planar-4-blend", &[(FRAGMENT, "void main", "<script> void main")]);
    hand_in("late slip/passed/planar-3-depth", "planar-3-depth", &[]);
    hand_in("late slip/passed/planar-4-blend", "planar-1-texture", &[]);
    first_does("no compile", "let");
    first_does("panics", "panic!();");
    // Each of these processes is small enough, and it is their sum that is not.
    let wait = "std::thread::sleep(std::time::Duration::MAX);";
    first_does(
        "greedy",
        &format!(
            "for _ in 0..if std::env::args().len() > 1 {{ 3 }} else {{ 0 }} {{
                 std::process::Command::new(std::env::current_exe().unwrap()).spawn().unwrap();
             }}
             let _held = std::hint::black_box(vec![1_u8; 600 << 20]); {wait}"
        ),
    );
    first_does(
        "teeming",
        &format!(
            "for _ in 0..300 {{ std::process::Command::new(\"sleep\").arg(\"60\").spawn().unwrap(); }} {wait}"
        ),
    );
    // A hang at a later step says nothing of an earlier one.
    let stalls =
        r#"while std::fs::read_to_string("../probes.toml").unwrap().contains("stencil") {}"#;
    first_does("stalls", stalls);
    fs::create_dir(class.join("empty")).unwrap();
    fs::write(class.join("damaged.ZIP"), "PK").unwrap();

    // This one passes only if it can reach nothing that it should not.
    let (listener, root) = (TcpListener::bind("127.0.0.1:0").unwrap(), course().root);
    let hidden = [
        root.join("crates/planar/4-blend/src"),
        class.clone(),
        xtask::testing::program("planar-4-blend"),
    ];
    let address = listener.local_addr().unwrap();
    first_does(
        "confined",
        &format!(
            "assert!(!{hidden:?}.iter().any(|path| std::path::Path::new(path).exists()));
             assert!(std::net::TcpStream::connect(\"{address}\").is_err());
             assert!([\"/a\", \"/usr/a\", \"/given/a\", \"/dev/shm/a\"].iter().all(|path| std::fs::write(path, \"\").is_err()));"
        ),
    );
    first_does(
        "includes",
        &format!("let _ = include_str!({:?});", root.join("crates/planar/4-blend/src/main.rs")),
    );
    // This one is right at the times that students have seen, and no other.
    let by_heart =
        "light_position(if [1.4, 0.2, 4.6].contains(&frame.time) { frame.time } else { 0.0 })";
    hand_in("by heart", "planar-4-blend", &[(MAIN, "light_position(frame.time)", by_heart)]);

    let grade = || {
        let mut command = xtask(&[
            "grade",
            "planar",
            "export",
            "--out",
            "week 3.csv",
            "--through",
            "planar-4-blend",
        ]);
        command.current_dir(&folder);
        command
    };
    refuses(grade().env("PATH", ""), &["no sandbox", "--no-sandbox"]);
    succeeds(&mut grade());

    let table = fs::read_to_string(folder.path().join("week 3.csv")).unwrap();
    let expected = [
        "\u{feff}student,planar-1-texture,planar-2-light,planar-3-depth,planar-4-blend,score,notes,id,",
        "'=cmd|<b>bold,pass,pass,fail,fail,2,planar-3-depth: It is wrong",
        "Zoë Ångström,pass,pass,pass,pass,4,",
        "by heart,fail,fail,fail,fail,0,Review planar-4-blend: It is far off in most",
        "confined,pass,pass,pass,pass,4,",
        "damaged,,,,,,Not graded: damaged.ZIP cannot be opened: it is damaged",
        "empty,,,,,,Not graded: it holds no src/main.rs",
        "greedy,fail,fail,fail,fail,0,planar-1-texture: It was stopped: it took more than 2 GB",
        "includes,fail,fail,fail,fail,0,planar-1-texture: It does not compile.",
        "late slip,pass,pass,pass,fail,3,planar-3-depth passes by its kept copy. planar-4-blend: It stopped",
        "leaky alpha,fail,fail,fail,fail,0,Review planar-4-blend",
        "no compile,fail,fail,fail,fail,0,planar-1-texture: It does not compile.",
        "panics,fail,fail,fail,fail,0,planar-1-texture: It panicked.",
        "stalls,pass,pass,pass,pass,4,",
        "teeming,fail,fail,fail,fail,0,planar-1-texture: It was stopped: it started more than 256",
    ];
    assert_eq!(table.lines().count(), expected.len(), "{table}");
    for (line, start) in table.replace('"', "").lines().zip(expected) {
        assert!(line.starts_with(start), "{line}\nshould start with\n{start}");
    }

    let page = fs::read_to_string(folder.path().join("week 3.html")).unwrap();
    assert!(
        !page.contains("<b>bold") && !page.contains("<script>") && page.contains("&lt;b&gt;bold")
    );
    assert!(
        page.contains("use <code>blend_func_separate")
            && page.contains("Results cannot tell the method")
    );

    // A second run takes up the rows of the first, but for those that a limit had a hand in.
    let rows = xtask::sources::files_under(&folder.path().join("week 3.files")).unwrap();
    let rows: String = rows.iter().filter_map(|file| fs::read_to_string(file).ok()).collect();
    assert!(
        rows.contains("It panicked") && !rows.contains("2 GB") && !rows.contains("still running")
    );
    for costly in ["stalls", "greedy", "teeming", "by heart"] {
        fs::remove_dir_all(class.join(costly)).unwrap();
    }
    let stored = || {
        let files = folder.path().join("week 3.files").read_dir().unwrap().map(Result::unwrap);
        files
            .filter(|file| file.file_name() != "written.json")
            .map(|file| (file.path(), file.metadata().unwrap().modified().unwrap()))
            .collect::<std::collections::BTreeSet<_>>()
    };
    let before = stored();
    hand_in("panics", "planar-1-texture", &[]);
    succeeds(&mut grade());
    assert!(stored().is_superset(&before));
    assert!(
        fs::read_to_string(folder.path().join("week 3.csv"))
            .unwrap()
            .contains("panics,pass,fail,fail,fail,1,")
    );
}
