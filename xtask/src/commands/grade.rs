use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::course::Course;
use crate::grading::{self, Ambiguous, Evidence, Exam, Row, Submission, Work};
use crate::program::Sandbox;
use crate::scratch;
use crate::sources;

/// The most of one source file that the report shows.
const MOST_SHOWN: usize = 50_000;

#[derive(clap::Args)]
pub struct Arguments {
    worksheet: String,
    /// A folder with one zip file or folder for each student
    #[arg(value_name = "DIR")]
    submissions: PathBuf,
    /// The table. The report is written beside it, as FILE.html
    #[arg(long, value_name = "FILE.csv", value_parser = |text: &str| files::named(text, "csv"))]
    out: PathBuf,
    /// The last step that was set [default: the worksheet's last]
    #[arg(long, value_name = "STEP")]
    through: Option<String>,
    /// Run the students' code with all of your own rights
    #[arg(long)]
    no_sandbox: bool,
}

struct Grader<'a> {
    worksheet: &'a str,
    exams: Vec<Exam<'a>>,
    /// Holds the pictures, and each finished row, so that an interrupted run can resume.
    store: PathBuf,
    /// Changes whenever a stored row might no longer be right.
    edition: String,
}

pub fn run(course: &Course, arguments: Arguments) -> Result<()> {
    let worksheet = course.worksheet(&arguments.worksheet)?;
    let last = arguments.through.as_deref().map(|name| course.step(name)).transpose()?;
    ensure!(
        last.is_none_or(|last| last.worksheet == worksheet.name),
        "--through must name a step of {}",
        worksheet.name
    );
    let set = worksheet
        .exercises()?
        .into_iter()
        .filter(|step| last.is_none_or(|last| step.number <= last.number));
    let columns = set.map(|step| Ok((step, step.spec()?.review))).collect::<Result<Vec<_>>>()?;
    ensure!(!columns.is_empty(), "there is no exercise to grade");

    let store = arguments.out.with_extension("files");
    let submissions = find_submissions(&arguments.submissions, &worksheet.name, &store)?;
    let sandbox = (!arguments.no_sandbox)
        .then(|| Sandbox::new(&[&course.root, &arguments.submissions]))
        .transpose();
    let sandbox = sandbox.map_err(|cause| {
        anyhow!(
            "submissions are other people's code, and there is no sandbox to run them in: {cause:#}\n\
             On Linux, install bubblewrap 0.8 or later (sudo apt install bubblewrap). Elsewhere, grade \
             in a virtual machine that holds nothing of value, and pass --no-sandbox."
        )
    })?;
    let grader = Grader::new(course, &worksheet.name, sandbox, store)?;

    let style = ProgressStyle::with_template("Grading {bar:32} {pos} of {len}, {eta} left")?;
    let bar = ProgressBar::new(submissions.len() as u64).with_style(style);
    bar.tick();
    let rows =
        submissions.par_iter().with_max_len(1).map(|it| grader.row(it).inspect(|_| bar.inc(1)));
    let rows = rows.collect::<Result<Vec<_>>>()?;
    bar.finish_and_clear();

    let page = arguments.out.with_extension("html");
    grading::write_csv(&arguments.out, &columns, &rows)?;
    grading::write_html(&page, &grader.store, &worksheet.name, &columns, &rows)?;
    for (student, why) in
        rows.iter().filter_map(|row| Some((&row.student, row.marks.as_ref().err()?)))
    {
        println!("Not graded: {}: {}", student.escape_debug(), why.escape_debug());
    }
    println!(
        "Graded {} submissions: {} and {}",
        rows.len(),
        arguments.out.display(),
        page.display()
    );
    Ok(())
}

fn find_submissions(folder: &Path, worksheet: &str, store: &Path) -> Result<Vec<Submission>> {
    let (mut submissions, others) = Submission::all_in(folder)?;
    submissions.retain(|it| it.path.canonicalize().ok() != store.canonicalize().ok());
    // Some sites put the whole class inside one more folder.
    if let [only] = submissions.as_slice()
        && only.path.is_dir()
        && Work::read(&only.path, worksheet).is_err_and(|error| error.is::<Ambiguous>())
    {
        return find_submissions(&only.path, worksheet, store);
    }
    for other in others {
        println!("Passed over, as neither a folder nor a zip file: {}", other.escape_debug());
    }
    ensure!(!submissions.is_empty(), "{} holds no folder and no zip file", folder.display());
    Ok(submissions)
}

/// A digest of all that a mark depends on, but for the work itself: this program, the libraries,
/// every file of the steps, and what their solutions draw on this machine.
fn edition(exams: &[Exam]) -> Result<String> {
    let mut parts = vec![scratch::key(std::fs::read(std::env::current_exe()?)?)];
    for Exam { step, examiner, compiler, unseen, .. } in exams {
        parts.push(compiler.key());
        let given = examiner.probes.iter().flat_map(|probe| probe.files.values().cloned());
        for file in sources::files_under(&step.folder)?.into_iter().chain(given) {
            parts.push(scratch::key((files::read(&file, files::IMAGE_LIMIT)?, file)));
        }
        let drawn = unseen.iter().flat_map(|unseen| &unseen.expected);
        parts.extend(drawn.map(|answer| scratch::key(answer.frame.as_raw())));
    }
    Ok(scratch::key(parts))
}

impl<'a> Grader<'a> {
    fn new(
        course: &'a Course,
        worksheet: &'a str,
        sandbox: Option<Sandbox>,
        store: PathBuf,
    ) -> Result<Self> {
        let exams = Exam::all(course, course.worksheet(worksheet)?)?.into_par_iter();
        let exams = exams.map(|exam| exam.for_a_class(course, sandbox.as_ref()));
        let exams = exams.collect::<Result<Vec<_>>>()?;
        let edition = edition(&exams)?;
        sources::create_folder(&store)?;
        Ok(Self { worksheet, exams, store, edition })
    }

    /// A student's results, from an earlier run if their work has not changed since.
    fn row(&self, Submission { student, path }: &Submission) -> Result<Row> {
        let ungraded = |why: anyhow::Error| Row {
            student: student.clone(),
            marks: Err(format!("{why:#}")),
            pictures: BTreeMap::new(),
            sources: BTreeMap::new(),
        };
        let work = match Work::read(path, self.worksheet) {
            Ok(work) => work,
            Err(why) => return Ok(ungraded(why)),
        };
        let key = scratch::key((&self.edition, student, &work));
        let stored = self.store.join(&key).with_extension("json");
        if let Ok(row) = files::read_json(&stored) {
            return Ok(row);
        }

        // A file's name can be one that no folder takes. That is this student's trouble alone.
        let marks = match grading::mark(&work, &self.exams) {
            Ok(marks) => marks,
            Err(why) => return Ok(ungraded(why)),
        };
        let mut pictures = BTreeMap::new();
        let mut best = &work.last;
        for (Exam { step, .. }, mark) in self.exams.iter().zip(&marks) {
            if let Some(picture) = &mark.picture {
                let name = format!("{key}-{step}.png");
                files::write_png(&self.store.join(&name), picture)?;
                pictures.insert(step.name.clone(), name);
            }
            if mark.evidence == Evidence::KeptCopy {
                best = &work.kept[&step.name];
            }
        }
        let sources = best
            .0
            .keys()
            .map(|name| (name.clone(), best.text(name).chars().take(MOST_SHOWN).collect()));
        let is_settled = marks.iter().all(|mark| !mark.unsettled);
        let row = Row {
            student: student.clone(),
            marks: Ok(marks),
            pictures,
            sources: sources.collect(),
        };
        if is_settled {
            files::write(&stored, serde_json::to_vec(&row)?)?;
        }
        Ok(row)
    }
}
