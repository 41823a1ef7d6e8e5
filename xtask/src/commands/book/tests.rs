//! The pages that a small course makes. None of this needs mdBook.

use anyhow::Result;

use super::contents;
use super::site::Site;
use crate::course::Course;
use crate::sources;

const SPEC: &str =
    "judge = { by = \"frames\" }\npicture = {}\nhints = [\"A nudge.\"]\n[[probe]]\nname = \"a\"";
/// What a handout has in place of a solution.
const STAND_IN: &str = "fn main() { stands_in() }";
const LESSON: &str =
    "# One\n\n![A](picture.png)\n\n[code](src/main.rs)\n\n## Task\n\nDo it.\n\n## Try next\n";

/// The page of the second of two steps, and every file of the site run together.
fn pages(readme: &str, solution: &str) -> Result<(String, String)> {
    let root = tempfile::tempdir()?;
    for (name, text) in [
        ("docs/book/front.md", "# Front\n\n<!-- gallery -->"),
        ("docs/formats/steps.md", "# Step files"),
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
        files::write(&root.path().join("handout.toml"), "withheld = ['crates/w/1-b']\n[files]")?;
    }
    let course = Course::at(root.path())?;
    let site = Site::begin(&course, root.path().join("site"))?;
    contents::write(&site, &course.steps().filter(|it| it.is_released()).collect::<Vec<_>>())?;
    let all = sources::files_under(&site.folder)?.into_iter().map(std::fs::read_to_string);
    let page = std::fs::read_to_string(site.folder.join("src/w/1-b/index.md"))?;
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
