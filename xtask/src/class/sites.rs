//! What course sites put in the names of the files that they export, and expect of those that go back.

use std::sync::LazyLock;

use regex_lite::Regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Site {
    Canvas,
    Moodle,
    Brightspace,
    Blackboard,
}

/// What the name of a file or folder says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub site: Option<Site>,
    pub student: String,
    pub id: String,
    /// As `2027-01-31 23:59`, where the site tells.
    pub time: String,
    /// Rises with each file that is uploaded, where the site tells that instead.
    pub serial: u64,
    pub late: bool,
    /// The name that the student gave it; empty for a folder of the site's.
    pub file: String,
    /// The site returns a file whose name begins with this to the student.
    pub address: String,
}

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

static PATTERNS: LazyLock<[(Site, Regex); 4]> = LazyLock::new(|| {
    [
        // Ada Byron_3051_assignsubmission_file/, or the same and _my-planar.zip
        (Site::Moodle, r"^(?<address>(?<student>[^_]*)_(?<id>\d+)_assignsubmission_)[a-z]+_?(?<file>.*)$"),
        // Lab 1_abyron_attempt_2027-01-31-23-59-00_my-planar.zip, and a receipt that ends in .txt
        (Site::Blackboard, r"^(?<student>.*_(?<id>[^_]+))_attempt_(?<time>\d{4}(?:-\d\d){5})_?(?<file>.*)$"),
        // 3051-778 - Ada Byron - Jan 31, 2027 1159 PM/, or the same and ` - my-planar.zip`
        (Site::Brightspace, r"^(?<address>(?<id>\d+)-\d+ - (?<student>.+?) - (?<time>.*?\d{4}.*?))(?: - (?<file>.*))?$"),
        // byronada_LATE_3051_90412_my-planar.zip, or byronada_3051_text.html
        (Site::Canvas, r"^(?<address>(?:(?<student>.*?)_)??(?<late>LATE_)?(?<id>anon_[[:alnum:]]{5}|\d+)_(?<serial>\d+_)?)(?<file>.+)$"),
    ]
    .map(|(site, pattern)| (site, Regex::new(pattern).expect("a valid pattern")))
});

impl Label {
    /// None, if no site gave this name.
    pub fn of(name: &str) -> Option<Self> {
        let (site, found) =
            PATTERNS.iter().find_map(|(site, it)| Some((*site, it.captures(name)?)))?;
        let part = |name| found.name(name).map_or("", |it| it.as_str()).to_owned();
        let mut label = Self {
            site: Some(site),
            student: part("student"),
            id: part("id"),
            time: part("time"),
            serial: part("serial").trim_end_matches('_').parse().unwrap_or(0),
            late: !part("late").is_empty(),
            file: part("file"),
            address: part("address"),
        };
        match site {
            Site::Moodle => label.address += "file_",
            Site::Blackboard => {
                let time = &label.time;
                label.time = format!("{} {}", &time[..10], time[11..].replace('-', ":"));
            }
            Site::Brightspace => {
                label.address += " - ";
                label.time = brightspace_time(&label.time).unwrap_or(label.time);
            }
            Site::Canvas if label.serial == 0 => {
                return ["text.html", "link.html"].contains(&&*label.file).then_some(label);
            }
            Site::Canvas => {}
        }
        Some(label)
    }

    /// Whether its time is in a form that sorts, or it has none.
    pub fn can_be_ordered(&self) -> bool {
        self.time.is_empty() || self.time.as_bytes().get(4) == Some(&b'-')
    }
}

/// The day and the month come in either order, and the hour with or without AM and PM.
fn brightspace_time(text: &str) -> Option<String> {
    let pattern =
        r"^(?:(\d+) )?([a-z]{3})[a-z.]*(?: (\d+))?,? (\d{4}) (\d\d?)[_:]?(\d\d)\W*([ap])?";
    let text = text.to_lowercase();
    let found = Regex::new(pattern).ok()?.captures(&text)?;
    let month = MONTHS.iter().position(|it| **it == found[2])? + 1;
    let (day, hour) = (found.get(1).or(found.get(3))?.as_str(), found[5].parse::<u32>().ok()?);
    let hour =
        found.get(7).map_or(hour, |half| hour % 12 + if half.as_str() == "p" { 12 } else { 0 });
    Some(format!("{}-{month:02}-{day:0>2} {hour:02}:{}", &found[4], &found[6]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sites_names_are_read() {
        for (name, expected) in [
            ("chenchao_LATE_1003_50013_my-planar-1.zip", "chenchao|1003||true|my-planar-1.zip"),
            ("de_la_cruzana_7_9_lab_2_1_b.zip", "de_la_cruzana|7||false|lab_2_1_b.zip"),
            ("byronada_3051_text.html", "byronada|3051||false|text.html"),
            ("LATE_anon_x4Gq1_88_a.zip", "|anon_x4Gq1||true|a.zip"),
            ("Zoë Ø_12_assignsubmission_onlinetext_", "Zoë Ø|12||false|"),
            ("Ada B_13_assignsubmission_file_a_1_2_b.zip", "Ada B|13||false|a_1_2_b.zip"),
            (
                "3-77 - Ada B - Feb 4, 2027 1205 AM - a - b.zip",
                "Ada B|3|2027-02-04 00:05|false|a - b.zip",
            ),
            ("3-77 - Ada B - Dec 14, 2026 941 PM", "Ada B|3|2026-12-14 21:41|false|"),
            ("3-77 - Ada B - 14 September, 2026 2141", "Ada B|3|2026-09-14 21:41|false|"),
            (
                "Lab 1_ab1_attempt_2027-01-31-23-59-07_a.7z",
                "Lab 1_ab1|ab1|2027-01-31 23:59:07|false|a.7z",
            ),
        ] {
            let Label { student, id, time, late, file, .. } = Label::of(name).unwrap();
            assert_eq!(format!("{student}|{id}|{time}|{late}|{file}"), expected);
        }
        for plain in ["Ada Byron.zip", "ada_2027_final.zip", "12345.zip"] {
            assert_eq!(Label::of(plain), None);
        }
    }
}
