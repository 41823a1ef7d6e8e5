//! Proves of a built site that no link is broken, that it fetches nothing from another host, and
//! that it works from any sub-path.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use regex_lite::Regex;

use super::site::tidy;
use crate::sources;

pub fn check(site: &Path) -> Result<()> {
    let site = tidy(site);
    let mut pages = BTreeMap::new();
    for file in sources::files_under(&site)? {
        if file.extension().is_some_and(|extension| extension == "html") {
            pages.insert(file.clone(), files::read_text(&file)?);
        }
    }
    let link = Regex::new(r#"<(\w+)\s[^>]*?\b(?:href|src)="([^"]*)""#)?;
    let mut faults = Vec::new();
    for (page, html) in &pages {
        for found in link.captures_iter(html) {
            if let Some(fault) = fault(&site, &pages, page, &found[1], &found[2]) {
                faults.push(format!(
                    "{}: {} {fault}",
                    sources::relative_name(page, &site),
                    &found[2]
                ));
            }
        }
    }
    ensure!(faults.is_empty(), "the book has broken links\n  {}", faults.join("\n  "));
    Ok(())
}

fn fault(
    site: &Path,
    pages: &BTreeMap<PathBuf, String>,
    page: &Path,
    tag: &str,
    url: &str,
) -> Option<&'static str> {
    if url.contains(':') || url.starts_with("//") {
        return (tag != "a").then_some("is fetched from another host");
    }
    let (path, fragment) = url.split_once('#').unwrap_or((url, ""));
    let file = match path {
        "" => page.to_owned(),
        _ => tidy(&page.with_file_name(path.replace("%20", " "))),
    };
    if !file.starts_with(site) {
        return Some("is outside the site");
    }
    if !file.exists() {
        return Some("is not there");
    }
    let lacks_heading = |html: &String| !html.contains(&format!("id=\"{fragment}\""));
    (!fragment.is_empty() && pages.get(&file).is_some_and(lacks_heading))
        .then_some("names no heading of that page")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_broken_link_is_found() {
        let verdict = |html: &str| {
            let site = tempfile::tempdir().unwrap();
            sources::write_file(&site.path().join("a/index.html"), html).unwrap();
            sources::write_file(&site.path().join("b.html"), r#"<h2 id="task">"#).unwrap();
            check(site.path()).map_err(|error| error.to_string())
        };
        assert_eq!(verdict(r#"<a href="../b.html#task"><a href="https://example.org">"#), Ok(()));
        for (html, words) in [
            (r#"<a class="x" href="b.html">"#, "is not there"),
            (r#"<a href="../b.html#tusk">"#, "no heading"),
            (r#"<a href="/b.html">"#, "outside the site"),
            (r#"<img src="https://example.org/a.png">"#, "another host"),
        ] {
            assert!(verdict(html).unwrap_err().contains(words), "{html}");
        }
    }
}
