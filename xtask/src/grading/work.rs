//! Finding a student's crate in whatever they have handed in.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;

use anyhow::{Result, bail};
use regex_lite::Regex;

use super::archive::{self, Contents};
use crate::course::{Course, Worksheet};
use crate::sources::{self, FOLDERS, Room, Sources};
use crate::student::{ARRIVING, BACKUPS, PASSED, PROGRESS, Progress, Workbench};

const MAIN: &str = "src/main.rs";

/// All that is taken from a submission.
#[derive(Default, PartialEq, Hash)]
pub struct Work {
    pub last: Sources,
    /// The copies kept of earlier passes, by the name of their step.
    pub kept: BTreeMap<String, Sources>,
    /// The steps that the student skipped or started past, and has not passed since.
    pub skipped: BTreeSet<String>,
    /// Files that loose sources need and came without. The starting code's stand in for them.
    pub lent: Vec<String>,
}

/// Why there is no work to take from files that could all be read.
#[derive(Debug)]
pub enum NoWork {
    /// There is no crate for this worksheet, but only these.
    Only(Vec<String>),
    /// There are several, and none is plainly the one meant.
    Ambiguous(Vec<String>),
}

impl fmt::Display for NoWork {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Only(names) if names.is_empty() => write!(f, "it holds no {MAIN}"),
            Self::Only(names) => {
                write!(f, "it holds no {MAIN} of this worksheet, but only {}", names.join(", "))
            }
            Self::Ambiguous(names) => write!(
                f,
                "it holds more than one crate ({}); leave only the one to grade",
                names.join(", ")
            ),
        }
    }
}

impl std::error::Error for NoWork {}

impl Work {
    /// A student's own crate, as `check` sees it.
    pub fn of_bench(bench: &Workbench) -> Result<Self> {
        let skipped = bench.progress()?.unearned();
        Ok(Self { last: bench.sources()?, kept: bench.kept()?, skipped, lent: Vec::new() })
    }

    /// Reads a folder or an archive.
    pub fn read(path: &Path, course: &Course, worksheet: &Worksheet) -> Result<Self> {
        let name = path.file_name().filter(|_| !path.is_dir()).unwrap_or_default();
        let mut contents = Contents::default();
        contents.add(&name.to_string_lossy(), path)?;
        Self::find(contents, course, worksheet)
    }

    pub fn find(contents: Contents, course: &Course, worksheet: &Worksheet) -> Result<Self> {
        let Contents { files, mut others, closed, .. } = contents;
        let (about, copy) = (
            Regex::new(r"(?:my-|mine/)([a-z0-9]+)")?,
            Regex::new(&format!(r"/({PASSED}/\w+-\d[^/]*|{BACKUPS}/\d+)/(src/)?main\.rs$"))?,
        );
        // The worksheet that the name of a crate's folder or archive says it is for.
        let subject = |name: &str| {
            let named = about.captures_iter(name).filter_map(|it| course.worksheet(&it[1]).ok());
            named.last().map(|it| &it.name)
        };
        let is_main = |name: &&String| {
            let has_main = || files::text::decode(&files[*name]).contains("fn main");
            root_of(name).is_some() || (name.ends_with(".rs") && has_main())
        };
        let (mains, foreign): (Vec<_>, Vec<_>) = (files.keys().filter(is_main))
            .partition(|name| subject(name).is_none_or(|it| *it == worksheet.name));

        // In a whole checkout, only one of the crates is the student's.
        let rank = |name: &str| {
            let is_copy = copy.is_match(&format!("/{name}"));
            let is_checkouts = name.ends_with(&format!("mine/{}/{MAIN}", worksheet.name));
            (
                is_copy,
                root_of(name).is_none(),
                !is_checkouts,
                subject(name).is_none(),
                archive::nesting(name),
            )
        };
        let best = mains.iter().map(|name| rank(name)).min();
        let mains: Vec<_> =
            mains.into_iter().filter(|name| Some(rank(name)) == best).take(5).cloned().collect();
        let gather = |main: &String| match root_of(main) {
            Some(root) => Self::of_crate(&files, root, worksheet),
            None => Self::of_loose_files(&files, main, course, worksheet),
        };
        let mut works = mains.iter().map(gather).collect::<Result<Vec<_>>>()?;
        works.dedup();
        match works.pop() {
            Some(work) if works.is_empty() => Ok(work),
            Some(_) => Err(NoWork::Ambiguous(mains).into()),
            None if !closed.is_empty() => bail!("{}", closed.join("; ")),
            None => {
                let rest = if foreign.is_empty() { files.keys().collect() } else { foreign };
                others.extend(rest.into_iter().take(3).cloned());
                Err(NoWork::Only(others).into())
            }
        }
    }

    /// Takes the crate's sources, shaders and progress, and no other file.
    fn of_crate(
        files: &BTreeMap<String, Vec<u8>>,
        root: &str,
        worksheet: &Worksheet,
    ) -> Result<Self> {
        let (mut work, mut room) = (Self::default(), Room::default());
        for (name, bytes) in files {
            let Some(name) = name.strip_prefix(root) else { continue };
            let parts: Vec<_> = name.split('/').collect();
            let (sources, parts) = match parts.as_slice() {
                [PASSED, step, rest @ ..] => (work.kept.entry(step.to_string()).or_default(), rest),
                all => (&mut work.last, all),
            };
            if parts.len() > 1 && FOLDERS.contains(&parts[0]) && !parts.contains(&"") {
                room.take(name, bytes)?;
                sources.0.insert(parts.join("/"), bytes.clone());
            }
        }
        for (name, copy) in std::mem::take(&mut work.kept) {
            // The name with the ending sorts later, and so takes the other's place.
            work.kept.insert(worksheet.name_now(name.trim_end_matches(ARRIVING)), copy);
        }
        // A record that cannot be read says no more than one that was left out.
        let text = files.get(&format!("{root}{PROGRESS}")).map(|it| files::text::decode(it));
        let progress = files::text::toml::<Progress>(&text.unwrap_or_default());
        Ok(Self { skipped: progress.unwrap_or_default().renumbered(worksheet).unearned(), ..work })
    }

    /// Makes a crate of a `main` that has no `src` round it, and of the files beside it.
    fn of_loose_files(
        files: &BTreeMap<String, Vec<u8>>,
        main: &str,
        course: &Course,
        worksheet: &Worksheet,
    ) -> Result<Self> {
        let beside = &main[..main.rfind('/').map_or(0, |slash| slash + 1)];
        let (mut work, mut room) = (Self::default(), Room::default());
        for (name, bytes) in files {
            let own = name.strip_prefix(beside).map(|it| it.trim_start_matches("shaders/"));
            let Some(own) = own.filter(|it| !it.contains('/')) else { continue };
            let Some(folder) = sources::folder_for(own) else { continue };
            room.take(own, bytes)?;
            let place = if name == main { MAIN.into() } else { format!("{folder}/{own}") };
            work.last.0.insert(place, bytes.clone());
        }
        work.last.0.insert(MAIN.into(), files[main].clone());

        let code: String = work.last.0.keys().map(|name| work.last.text(name)).collect();
        let needs = Regex::new(r#"shader!\(\s*"([^"]+)"\s*\)|(?m)^(?:pub )?mod (\w+);"#)?;
        let mut start = Sources::of_step(course, &worksheet.steps[0])?;
        for need in needs.captures_iter(&code) {
            let name = need.get(1).map_or_else(
                || format!("src/{}.rs", &need[2]),
                |it| format!("shaders/{}", it.as_str()),
            );
            if !work.last.0.contains_key(&name) {
                let Some(bytes) = start.0.remove(&name) else {
                    bail!("{main} came without {name}, which it needs")
                };
                work.last.0.insert(name.clone(), bytes);
                work.lent.push(name);
            }
        }
        Ok(work)
    }

    /// Writes a zip file that [`Self::read`] reads, with the crate in a folder `name`.
    pub fn write_zip(&self, path: &Path, name: &str) -> Result<()> {
        let kept =
            self.kept.iter().map(|(step, sources)| (format!("{name}/{PASSED}/{step}"), sources));
        let files = kept.chain([(name.to_owned(), &self.last)]).flat_map(|(folder, sources)| {
            sources.0.iter().map(move |(file, bytes)| (format!("{folder}/{file}"), bytes.clone()))
        });
        let progress =
            toml::Table::from_iter([("skipped".into(), toml::Value::try_from(&self.skipped)?)]);
        let progress = (format!("{name}/{PROGRESS}"), progress.to_string().into());
        files::write(path, archive::zip_of(files.chain([progress]))?)
    }
}

/// If this is a crate's `src/main.rs`, the start of its files' names: empty, or ending in `/`.
fn root_of(name: &str) -> Option<&str> {
    name.strip_suffix(MAIN).filter(|root| root.is_empty() || root.ends_with('/'))
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;
    use crate::testing::SmallCourse;

    /// Each file holds its own name.
    fn zip_of(names: &[&str]) -> Vec<u8> {
        archive::zip_of(names.iter().map(|name| (name, name))).unwrap()
    }

    fn open(bytes: Vec<u8>) -> Result<Work> {
        thread_local!(static SMALL: SmallCourse = SmallCourse::new());
        let mut contents = Contents::default();
        contents.open("a.zip", Cursor::new(bytes));
        SMALL.with(|small| Work::find(contents, &small.course, small.course.worksheet("fog")?))
    }

    fn read(names: &[&str]) -> Result<Work> {
        open(zip_of(names))
    }

    fn refusal(work: Result<Work>) -> String {
        work.err().unwrap().to_string()
    }

    #[test]
    fn the_crate_is_found_however_it_was_packed() {
        for (main, others) in [
            ("src/main.rs", &["backups/1/src/main.rs", "passed/fog-1-thin/src/main.rs"][..]),
            ("Zoë Ø/hand in/src/main.rs", &["__MACOSX/Zoë Ø/hand in/src/main.rs"]),
            ("work\\src\\main.rs", &[]),
            ("./src/main.rs", &[]),
            ("backups/lab/src/main.rs", &["backups/lab/backups/2/src/main.rs"]),
            ("my-fog/src/main.rs", &["my-rain/src/main.rs"]),
            (
                "lab/crates/mine/fog/src/main.rs",
                &["lab/crates/mine/rain/src/main.rs", "lab/xtask/src/main.rs"],
            ),
        ] {
            assert_eq!(read(&[&[main], others].concat()).unwrap().last.text(MAIN), main);
        }
    }

    #[test]
    fn archives_are_opened_by_what_they_are_and_within_each_other() {
        let inner = [
            ("report.pdf", vec![]),
            ("my-fog.zip", zip_of(&[MAIN])),
            ("my-rain.zip", zip_of(&["a/src/main.rs"])),
        ];
        assert_eq!(open(archive::zip_of(inner).unwrap()).unwrap().last.text(MAIN), MAIN);

        let mut tar =
            tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
        let mut header = tar::Header::new_gnu();
        header.set_size(3);
        tar.append_data(&mut header, "./lab/src/main.rs", &b"tar"[..]).unwrap();
        assert_eq!(
            open(tar.into_inner().unwrap().finish().unwrap()).unwrap().last.text(MAIN),
            "tar"
        );

        assert!(
            refusal(open(b"Rar!\x1a\x07".into()))
                .contains("a.zip cannot be opened: it is packed with RAR")
        );
        let deep =
            (0..9).fold(zip_of(&[MAIN]), |inner, _| archive::zip_of([("b.zip", inner)]).unwrap());
        assert!(refusal(open(deep)).contains("within 4 other archives"));
    }

    #[test]
    fn loose_files_borrow_only_what_the_starting_code_has() {
        let main = r#"fn main() { shader!("a.vert"); shader!("a.frag"); }"#;
        let work = open(archive::zip_of([("lab.rs", main), ("a.frag", "mine")]).unwrap()).unwrap();
        assert_eq!([work.last.text(MAIN), work.last.text("shaders/a.frag")], [main, "mine"]);
        assert_eq!(work.lent, ["shaders/a.vert"]);
        let alone = archive::zip_of([("main.rs", "mod haze;\nfn main() {}")]).unwrap();
        assert!(refusal(open(alone)).contains("without src/haze.rs"));
    }

    #[test]
    fn only_sources_and_shaders_are_taken() {
        let names = [
            MAIN,
            "shaders/a.frag",
            "Cargo.toml",
            "build.rs",
            "src/../../x",
            "src//etc/x",
            "src/C:/x",
        ];
        let taken: Vec<_> = read(&names).unwrap().last.0.into_keys().collect();
        assert_eq!(taken, ["shaders/a.frag", "src/main.rs"]);
    }

    #[test]
    fn a_kept_copy_counts_if_it_was_still_arriving_or_its_step_had_another_number() {
        let (old, new) = ("passed/fog-1-thin/src/main.rs", "passed/fog-1-thin.new/src/main.rs");
        for names in [&[MAIN, old, new][..], &[MAIN, new], &[MAIN, "passed/fog-7-thin/src/main.rs"]]
        {
            assert_eq!(read(names).unwrap().kept["fog-1-thin"].text(MAIN), names[names.len() - 1]);
        }
    }

    #[test]
    fn no_crate_and_two_crates_are_refused() {
        assert!(refusal(read(&["report.pdf"])).contains("only a.zip/report.pdf"));
        assert!(refusal(read(&["my-rain/src/main.rs"])).contains("only a.zip/my-rain"));
        let deep = format!("src/{}a.rs", "a/".repeat(20_000));
        assert!(refusal(read(&[MAIN, &deep])).contains("255 letters"));
        assert!(refusal(read(&["a/src/main.rs", "b/src/main.rs"])).contains("more than one crate"));
    }

    #[test]
    fn a_damaged_zip_never_gives_a_name_outside_the_crate() {
        let mut random = fastrand::Rng::with_seed(4);
        let whole =
            zip_of(&["a/src/main.rs", "a/shaders/quad.frag", "a/passed/fog-1-thin/src/main.rs"]);
        for _ in 0..500 {
            let mut bytes = whole.clone();
            for _ in 0..3 {
                bytes[random.usize(..whole.len())] = random.choice(*b"./\\\0\xff").unwrap();
            }
            for name in open(bytes).unwrap_or_default().last.0.keys() {
                let plain = Path::new(name)
                    .components()
                    .all(|part| matches!(part, std::path::Component::Normal(_)));
                assert!(plain && FOLDERS.iter().any(|folder| name.starts_with(folder)), "{name}");
            }
        }
    }
}
