//! What the terminal shows. What matters most comes last, where it cannot scroll away.

use anyhow::Result;
use console::{Term, style};

use crate::course::{Course, Step};
use crate::student::Workbench;
use crate::terminal;

pub struct Screen {
    /// What has just happened, such as a pass.
    pub news: String,
    pub verdict: String,
    pub hints: String,
    /// Whether there is a wrong frame for the inspector to open.
    pub can_inspect: bool,
    pub shows_task: bool,
    pub confirming_skip: bool,
    task: String,
    position: String,
    /// What was drawn last, so that it is not drawn twice.
    drawn: String,
}

impl Screen {
    pub fn new(course: &Course, bench: &Workbench, step: &Step) -> Result<Self> {
        let heading = style(format!("{step}: {}", step.title()?)).bold().underlined();
        let (lesson, code) = (step.readme(), bench.folder.join("src/main.rs"));
        let task = terminal::section(&files::read_text(&lesson)?, "## Task");
        Ok(Self {
            news: String::new(),
            verdict: String::new(),
            hints: String::new(),
            can_inspect: false,
            shows_task: true,
            confirming_skip: false,
            task: format!(
                "{heading}\nThe lesson: {}\nYour code:  {}\n\n{task}",
                course.show(&lesson),
                course.show(&code)
            ),
            position: position(course, bench, step)?,
            drawn: String::new(),
        })
    }

    /// The worksheet's last exercise has passed.
    pub fn finish(&mut self, course: &Course, bench: &Workbench, step: &Step) -> Result<()> {
        let next = course.worksheets.iter().skip_while(|it| it.name != step.worksheet).nth(1);
        let onward = next.map(|next| format!(" For another: cargo xtask start {}", next.name));
        let praise = format!(
            "That was the last exercise of {}. Well done.{}",
            step.worksheet,
            onward.unwrap_or_default()
        );
        self.verdict = format!("{}\n\n{}", self.verdict, style(praise).green().bold());
        self.position = position(course, bench, step)?;
        self.shows_task = false;
        Ok(())
    }

    pub fn busy(&mut self) {
        if !self.verdict.is_empty() {
            self.news.clear();
        }
        self.verdict = "Checking…".into();
        self.draw();
    }

    fn keys(&self) -> String {
        let words = ["hint", "inspect", "task", "window", "skip", "quit"].into_iter();
        let words = words.filter(|&word| word != "inspect" || self.can_inspect);
        words
            .map(|word| format!("{}:{word}", style(&word[..1]).bold()))
            .collect::<Vec<_>>()
            .join("  ")
    }

    pub fn draw(&mut self) {
        let keys = match self.confirming_skip {
            true => "Skip this step, and its mark? Your code goes to a backup, and the solution takes its place. y skips".into(),
            false => self.keys(),
        };
        let news = if self.news.is_empty() {
            String::new()
        } else {
            style(&self.news).green().bold().to_string()
        };
        let task = if self.shows_task { self.task.as_str() } else { "" };
        let parts =
            [task, &news, &self.verdict, &self.hints, &format!("{}\n{keys}", self.position)];
        let text =
            parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n");
        if text != self.drawn {
            let out = Term::stdout();
            if out.is_term() {
                out.clear_screen().ok();
            }
            out.write_line(&terminal::wrapped(&text)).ok();
            self.drawn = text;
        }
    }
}

/// The worksheet's exercises in a row, marked with how far the student has come.
fn position(course: &Course, bench: &Workbench, current: &Step) -> Result<String> {
    let progress = bench.progress()?;
    let marks = course.worksheet(&current.worksheet)?.exercises()?.into_iter().map(|step| {
        let name = step.own_name();
        match (progress.passed.contains(&step.name), step == current) {
            (true, _) => style(format!("✓ {name}")).green(),
            (false, true) => style(format!("▶ {name}")).yellow().bold(),
            (false, false) => style(format!("· {name}")).dim(),
        }
    });
    Ok(marks.map(|mark| mark.to_string()).collect::<Vec<_>>().join("  "))
}
