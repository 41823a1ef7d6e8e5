//! The place to live while doing a worksheet.

mod events;
mod screen;
mod window;

use std::sync::Arc;

use anyhow::Result;
use console::style;

use super::{check, hint, start};
use judge::Verdict;

use crate::course::{Course, Step};
use crate::examiner::Examiner;
use crate::program::{Compiler, Program};
use crate::sources::Sources;
use crate::student::Workbench;
use events::{Event, Events};
use screen::Screen;
pub use window::has_display;
use window::{Inspection, Window};

#[derive(clap::Args)]
pub struct Arguments {
    /// A worksheet or a step [default: the step that you are on]
    step: Option<String>,
}

struct Watch<'a> {
    course: &'a Course,
    bench: Workbench,
    step: &'a Step,
    examiner: Examiner,
    /// The sources as they were last checked.
    checked: Sources,
    /// What they were built into, unless they did not compile.
    program: Option<Arc<Program>>,
    /// The verdict on them, unless they are only the code that the step begins from.
    verdict: Option<Verdict>,
    window: Window,
    screen: Screen,
}

pub fn run(course: &Course, arguments: Arguments) -> Result<()> {
    let (bench, step) = check::choose(course, arguments.step.as_deref())?;
    let examiner = check::examiner(step)?;
    bench.update(|progress| progress.current = Some(step.name.clone()))?;
    let (window, screen) = (Window::new(&bench)?, Screen::new(course, &bench, step)?);
    let events = Events::new(&bench.folder)?;
    let mut watch = Watch {
        course,
        bench,
        step,
        examiner,
        checked: Sources::default(),
        program: None,
        verdict: None,
        window,
        screen,
    };

    let mut event = Event::Saved;
    while event != Event::Quit {
        // Whatever goes wrong, the student's next save may mend it.
        if let Err(error) = watch.answer(event) {
            watch.screen.verdict = format!("{} {error:#}", style("error:").red().bold());
            watch.checked = Sources::default();
        }
        watch.screen.draw();
        event = events.next();
    }
    Ok(())
}

impl<'a> Watch<'a> {
    fn answer(&mut self, event: Event) -> Result<()> {
        let confirming = std::mem::take(&mut self.screen.confirming_skip);
        match event {
            Event::Saved => self.check()?,
            Event::Key('h') => {
                self.screen.hints = hint::next(&self.bench, self.step, self.verdict.as_ref())?
            }
            Event::Key('i') => self.inspect()?,
            Event::Key('t') => self.screen.shows_task ^= true,
            Event::Key('w') => self.show_window()?,
            Event::Key('s') => self.screen.confirming_skip = true,
            Event::Key('y') if confirming => self.skip()?,
            Event::Key(_) | Event::Quit => {}
        }
        Ok(())
    }

    fn check(&mut self) -> Result<()> {
        let sources = self.bench.sources()?;
        if sources == self.checked {
            return Ok(());
        }
        self.screen.hints.clear();
        self.screen.busy();

        self.checked = sources;
        if let Err(verdict) = self.compile()? {
            self.announce(&verdict);
            return Ok(());
        }
        self.judge()?;
        // The verdict is what the student waits for, so the window takes its turn after it.
        self.screen.draw();
        if self.program.as_ref().is_some_and(|it| !self.window.shows(it, self.step)) {
            self.show_window()
        } else {
            Ok(())
        }
    }

    fn compile(&mut self) -> Result<Result<(), Verdict>> {
        let compiler = Compiler::for_step(self.course, self.step)?;
        let compiled = match self.program.take() {
            Some(earlier) => compiler.recompile(&earlier, &self.checked)?,
            None => compiler.compile(&self.checked)?,
        };
        Ok(compiled.map(|program| self.program = Some(program.into())))
    }

    /// Judges the program, and moves on for as long as it passes.
    fn judge(&mut self) -> Result<()> {
        while let Some(program) = self.program.clone() {
            let verdict = self.examiner.examine(&program)?;
            self.announce(&verdict);
            if !verdict.is_pass() {
                break;
            }
            let pass = self.bench.record_pass(self.course, self.step, &program.sources)?;
            let Some(next) = pass.next else {
                return self.screen.finish(self.course, &self.bench, self.step);
            };
            let onward = pass.caveat.unwrap_or("Your code carries on into the next step.".into());
            let news = format!("✓ {} passes. {onward}", self.step);
            self.move_to(next, news)?;
            // The next step may have other libraries.
            self.compile()?.unwrap_or_else(|verdict| self.announce(&verdict));
        }
        Ok(())
    }

    fn announce(&mut self, verdict: &Verdict) {
        let is_untouched = self.bench.is_untouched(self.course, self.step, &self.checked);
        self.verdict = (!is_untouched).then(|| verdict.clone());
        self.screen.can_inspect =
            has_display() && self.verdict.as_ref().and_then(Verdict::worst_fault).is_some();
        self.screen.verdict = match verdict {
            Verdict::Wrong(_) if is_untouched => {
                "Edit your code and save it, and it will be checked.".into()
            }
            _ => {
                let warnings = self.program.as_ref().map(|it| check::warned(&it.warnings));
                warnings.unwrap_or_default()
                    + &check::describe(self.course, &self.bench, self.step, verdict)
            }
        };
    }

    fn move_to(&mut self, step: &'a Step, news: String) -> Result<()> {
        (self.step, self.examiner) = (step, check::examiner(step)?);
        self.screen = Screen::new(self.course, &self.bench, step)?;
        self.screen.news = news;
        Ok(())
    }

    /// The next step builds on this one, so the student is given this one's solution if there is one.
    fn skip(&mut self) -> Result<()> {
        let skipped = self.step;
        let Some(next) = self.course.exercise_after(skipped)? else {
            self.screen.news = "This is the last exercise, so there is none to skip to.".into();
            return Ok(());
        };
        let news = match skipped.is_released() {
            true => start::begin(self.course, &self.bench, next)?,
            false => format!(
                "The solution of {skipped} is not released yet, so your code stays as it is. \
                 To earn its mark later: cargo xtask check {skipped}"
            ),
        };
        self.bench.update(|progress| {
            progress.skipped.insert(skipped.name.clone());
            progress.current = Some(next.name.clone());
        })?;
        self.move_to(next, news)?;
        (self.checked, self.program) = (Sources::default(), None);
        self.check()
    }

    fn show_window(&mut self) -> Result<()> {
        self.program.as_ref().map_or(Ok(()), |program| self.window.show(program, self.step, None))
    }

    /// Opens the inspector on the frame, the call and the pixel that the verdict is about.
    fn inspect(&mut self) -> Result<()> {
        let (Some(program), Some(Verdict::Wrong(findings))) = (&self.program, &self.verdict) else {
            return Ok(());
        };
        let Some((probes, call)) = self.examiner.where_to_look(findings) else { return Ok(()) };
        self.window.show(program, self.step, Some(Inspection { probes, call }))
    }
}
