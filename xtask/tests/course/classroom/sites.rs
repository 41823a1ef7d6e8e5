//! From each course site's export to its gradebook.

use std::fs;
use std::io::Write;
use std::path::Path;

use super::Copy;
use crate::shell;

fn write_zip(path: &Path, files: &[(&str, &[u8])]) {
    let mut zip = zip::ZipWriter::new(fs::File::create(path).unwrap());
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}

pub fn canvas(instructor: &Copy, work: &[u8]) {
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

pub fn moodle(instructor: &Copy, work: &[u8]) {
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
pub fn gradescope(instructor: &Copy, student: &Copy) {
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
