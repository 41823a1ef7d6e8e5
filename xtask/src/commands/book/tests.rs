//! The pages that a small course makes. None of this needs mdBook.

use anyhow::Result;
use tempfile::TempDir;

use super::site::Site;
use super::{contents, download, live_steps};
use crate::course::Course;
use crate::sources;

const SPEC: &str =
    "judge = { by = \"frames\" }\npicture = {}\nhints = [\"A nudge.\"]\n[[probe]]\nname = \"a\"";
/// What a handout has in place of a solution.
const STAND_IN: &str = "fn main() { stands_in() }";
const LESSON: &str =
    "# One\n\n![A](picture.png)\n\n[code](src/main.rs)\n\n## Task\n\nDo it.\n\n## Try next\n";

/// A course of two steps, with its site in `site`.
fn built(readme: &str, solution: &str) -> Result<(TempDir, Course)> {
    let root = tempfile::tempdir()?;
    for (name, text) in [
        ("docs/book/front.md", "# Front\n\n<!-- gallery -->"),
        ("docs/book/search.js", ""),
        ("docs/formats/steps.md", "# Step files"),
        ("docs/getting-started.md", "# Start"),
        ("docs/techniques.md", "# Closing"),
        ("crates/w/worksheet.toml", "order = 1\ntitle = \"<b>W</b>\"\nsummary = \"Two steps.\""),
        ("crates/w/0-a/README.md", "# Zero"),
        ("crates/w/0-a/src/main.rs", "fn begin() {}\n"),
        ("crates/w/0-a/step.toml", SPEC),
        ("crates/w/0-a/picture.png", ""),
        ("crates/w/1-b/README.md", readme),
        ("crates/w/1-b/src/main.rs", solution),
        ("crates/w/1-b/step.toml", SPEC),
        ("crates/w/1-b/picture.png", ""),
    ] {
        sources::write_file(&root.path().join(name), text)?;
    }
    if solution == STAND_IN {
        let record = "withheld = ['crates/w/1-b']\nfiles = { 'crates/w/1-b/src/main.rs' = 0 }";
        files::write(&root.path().join("handout.toml"), record)?;
    }
    let course = Course::at(root.path())?;
    let site = Site::begin(&course, root.path().join("site"))?;
    contents::write(&site, &course.steps().filter(|it| it.is_released()).collect::<Vec<_>>())?;
    Ok((root, course))
}

/// The page of the second step, and every file of the site but the search's, run together.
fn pages(readme: &str, solution: &str) -> Result<(String, String)> {
    let (root, _) = built(readme, solution)?;
    let site = root.path().join("site");
    let all = sources::files_under(&site)?.into_iter().filter(|it| !it.ends_with("search.js"));
    let all = all.map(std::fs::read_to_string);
    let page = std::fs::read_to_string(site.join("src/w/1-b/index.md"))?;
    Ok((page, all.collect::<Result<_, _>>()?))
}

#[test]
fn a_page_has_its_demo_listing_hints_and_diff_in_order() {
    for readme in [LESSON.to_owned(), format!("\u{feff}{}", LESSON.replace('\n', "\r\n"))] {
        let (page, site) = pages(&readme, "fn answer<T>() {}\n").unwrap();
        let parts =
            ["id=\"demo\"", "answer&lt;T&gt;", "Do it.", "A nudge.", "\"removed\"", "Try next"];
        let places =
            parts.map(|part| page.find(part).unwrap_or_else(|| panic!("{part} in {page}")));
        assert!(places.is_sorted(), "{page}");
        assert!(site.contains("&lt;b&gt;W") && !site.contains("<b>W"));
    }
}

#[test]
fn a_step_that_is_named_twice_gets_one_demo() {
    let (_root, course) = built(LESSON, "").unwrap();
    let live = |names: &[&str]| {
        let names = Vec::from_iter(names.iter().map(|name| name.to_string()));
        Vec::from_iter(live_steps(&course, Some(&names)).unwrap().iter().map(|it| &*it.name))
    };
    assert_eq!(live(&["w-1-b", "w", "w-1"]), ["w-0-a", "w-1-b"]);
    assert_eq!(live(&["w-1", "w-1-b"]), ["w-1-b"]);
    assert!(live(&[]).is_empty());
}

#[test]
fn a_withheld_step_keeps_its_lesson_and_hints_and_no_more() {
    let readme = format!("{LESSON}\nSee [the shader](gone.frag) and [the code](src/main.rs).");
    let (page, site) = pages(&readme, STAND_IN).unwrap();
    for kept in ["picture.png", "A nudge.", "See the shader and the code."] {
        assert!(page.contains(kept), "{kept} in {page}");
    }
    assert!(!page.contains("id=\"demo\"") && !page.contains("Solution"), "{page}");
    assert!(!site.contains("fn main"));
}

#[test]
fn a_handout_offers_itself_and_nothing_that_was_put_beside_it() {
    let (root, course) = built(LESSON, STAND_IN).unwrap();
    let site = Site::begin(&course, root.path().join("site")).unwrap();
    download::write(&site).unwrap();
    let file = std::fs::File::open(site.folder.join("src").join(download::PLACE)).unwrap();
    let mut zip = zip::ZipArchive::new(file).unwrap();
    assert_eq!(zip.len(), 2);
    assert!(zip.by_name("shadowlab/handout.toml").is_ok());
    let main = zip.by_name("shadowlab/crates/w/1-b/src/main.rs").unwrap();
    assert_eq!(std::io::read_to_string(main).unwrap(), STAND_IN);
}

#[test]
fn the_closing_page_stands_between_the_worksheets_and_the_manual() {
    let (root, _) = built(LESSON, "").unwrap();
    let summary = std::fs::read_to_string(root.path().join("site/src/SUMMARY.md")).unwrap();
    let parts = ["[1. One]", "\n- [Closing]", "# Manual", "- [Start]", "  - [Step files]"];
    assert!(parts.map(|part| summary.find(part).unwrap()).is_sorted(), "{summary}");
}

#[test]
fn search_has_the_prose_and_no_hint_or_listing() {
    let (root, _) = built(LESSON, "fn answer() {}").unwrap();
    let index = std::fs::read_to_string(root.path().join("site/src/search.js")).unwrap();
    assert!(index.contains("Do it.") && index.contains("w/1-b/index.html#try-next"), "{index}");
    for hidden in ["nudge", "answer", "Hint", "<b>W</b> »"] {
        assert!(!index.contains(hidden), "{hidden} in {index}");
    }
}

#[test]
fn a_formula_is_cut_only_outside_its_brackets() {
    for (tex, pieces) in [
        (r"a = b + c \qquad d", 4),
        (r"\frac{a + b}{(c - d)} \left| e + f \right| [g = h]", 1),
        (r"\begin{pmatrix} a + b & c \quad d \end{pmatrix}", 1),
    ] {
        let (page, _) = pages(&format!("$${tex}$$"), "").unwrap();
        assert_eq!(page.matches("<math").count(), pieces, "{page}");
    }
}

#[test]
fn prices_and_code_are_not_taken_for_mathematics() {
    let text = "It is $5, or \\$ 6, in `C:\\users`.\n\n```sh\n$ echo $$\n```\n\n    $ ls\n";
    assert!(pages(text, "").unwrap().0.starts_with(text));
}

#[test]
fn links_follow_their_files_and_only_mathematics_is_typeset() {
    let text = "# One\n\n[a](../0-a/README.md#zero), [b](../../../docs/formats/steps.md), \
                [c](src/main.rs), $a_1 * b$ and `$HOME/$x$`.";
    let (page, _) = pages(text, "").unwrap();
    for part in [
        "[a](<../../w/0-a/index.md#zero>)",
        "[b](<../../formats/steps.md>)",
        "[c](<../../w/1-b/src/main.rs.txt>)",
        "<msub>",
        "`$HOME/$x$`",
    ] {
        assert!(page.contains(part), "{part} in {page}");
    }
}

#[test]
fn spaces_and_large_brackets_are_well_formed() {
    let (page, _) = pages(r"$\big(a,\ b\big)$", "").unwrap();
    assert!(page.contains("\" minsize=") && page.contains(">&nbsp;<"), "{page}");
}

#[test]
fn a_slip_is_refused_with_its_page_and_cause() {
    for (text, cause) in [
        ("[a](nowhere.md)", "nowhere.md"),
        ("![a](../../../..)", "no file of the course"),
        (r"$\frak{1}{2}$", "cannot typeset"),
        ("$$\na\n  + b\n$$", "raw TeX"),
        ("$$\na\n\nb\n$$", "raw TeX"),
        ("a $ b $ c", "raw TeX"),
        ("| a |\n| - |\n| $|b|$ |", "raw TeX"),
        (r"\(a\)", "raw TeX"),
        (r"a \cdot b", "raw TeX"),
        ("    $$a$$", "raw TeX"),
        ("<div>$a$</div>", "raw TeX"),
        ("```math\n\\frac12\n```", "raw TeX"),
    ] {
        let error = format!("{:#}", pages(text, "").unwrap_err());
        assert!(error.contains("1-b") && error.contains(cause), "{error}");
    }
}

#[test]
fn mangled_markdown_never_panics() {
    let mut random = fastrand::Rng::with_seed(8);
    let pieces = [
        "[",
        "![",
        "]",
        "](src/main.rs)",
        "](picture.png)",
        "$",
        "$$",
        "é",
        "*",
        "`",
        "\n\n",
        "> ",
        "\\",
    ];
    for _ in 0..60 {
        let text: String = (0..30).map(|_| pieces[random.usize(..pieces.len())]).collect();
        match pages(&text, "") {
            Ok((page, _)) => assert!(page.contains("A nudge."), "{text}"),
            Err(error) => assert!(error.to_string().contains("1-b"), "{error:#}"),
        }
    }
}
