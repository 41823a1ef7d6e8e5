//! Answers the checker's probes.

use anyhow::{Result, anyhow};
use image::RgbaImage;
use nalgebra_glm::Vec2;
use probe::{Answer, Capture, Probe, Report};

use crate::camera::Orbit;
use crate::gl::{Detail, Screen, Wanted};
use crate::lesson::{Instance, Step};
use crate::player::Player;
use crate::{Event, Gl, Source, params};

/// Loading is the slow part, so probes that would load alike share one lesson.
pub struct Prober {
    gl: Gl,
    step: Step,
    last: Option<(Probe, Player, Vec<String>)>,
}

impl Prober {
    pub fn new(gl: &Gl, step: Step) -> Self {
        Self { gl: gl.clone(), step, last: None }
    }

    pub fn answer(&mut self, probe: &Probe) -> Result<Answer> {
        let (mut player, refused) = self.lead_up_to(probe)?;
        (player.wants_export, player.focus) = (true, probe.focus);
        let detail = if probe.capture { Detail::All } else { Detail::None };
        let wanted = Wanted { focus: None, detail, stand_ins: probe.stand_ins.clone() };
        player.wanted = (wanted != Wanted::default()).then_some(wanted);
        let replies = player.still(probe.frames_before);
        player.wanted = None;

        let frame = player.screen.read();
        let report = Report {
            problems: self.gl.problems(),
            doubts: self.gl.doubts(),
            refused: refused.clone(),
        };
        let recording = replies.recording.filter(|_| probe.capture);
        let capture = recording.map(|it| with_repeat(it.capture, &mut player, &frame));
        self.last = Some((probe.clone(), player, refused));
        Ok(Answer { frame, export: replies.export, report, capture })
    }

    /// The lesson as it is once it has had a probe's input, and why it refused any.
    pub fn lead_up_to(&mut self, probe: &Probe) -> Result<(Player, Vec<String>)> {
        let screen = Screen::new(&self.gl, probe.size, false)?;
        self.gl.set_plain(probe.plain);
        let last = self.last.take().filter(|(last, ..)| last.shares_lesson_with(probe));
        let (mut player, mut refused) = match last {
            Some((_, player, refused)) => (Player { screen, ..player }, refused),
            None => self.load(probe, screen)?,
        };

        (player.time, player.hurried) = (probe.time, probe.hurried);
        player.orbit = Orbit { swing: probe.orbit[0], rise: probe.orbit[1], zoom: 0.0 };
        for &click in &probe.clicks {
            player.pointer = Some(click.into());
            player.input(Event::Click);
        }
        player.pointer = probe.pointer.map(Vec2::from);
        for &key in &probe.keys {
            player.input(Event::Key(key));
        }
        if !probe.moved.is_empty() {
            player.draw();
            refused.extend(set_all(&mut *player.lesson, probe.moves()));
        }
        Ok((player, refused))
    }

    /// A parameter that the lesson lacks is reported, and the probe is drawn all the same: an
    /// unfinished exercise should hear about its picture.
    fn load(&self, probe: &Probe, screen: Screen) -> Result<(Player, Vec<String>)> {
        let mut lesson = (self.step.instance)();
        let mut refused = set_all(&mut *lesson, probe.settings());
        for (name, path) in &probe.files {
            let chosen = params::set_file(lesson.params(), name, Source::file(path));
            refused.extend(chosen.err().map(|error| format!("{error:#}")));
        }
        let mut player = Player::new(&self.gl, lesson, screen);
        // A lesson that compiles its own shaders has only the driver's log to tell of a failure.
        player.load().map_err(|error| match self.gl.problems().first() {
            Some(problem) => {
                let error = format!("{error:#}");
                anyhow!("{problem}\n\nThen `new` gave up: {}", error.lines().next().unwrap_or(""))
            }
            None => error,
        })?;
        Ok((player, refused))
    }
}

/// A first frame that comes out otherwise when it is drawn again has left something behind.
fn with_repeat(capture: Capture, player: &mut Player, frame: &RgbaImage) -> Capture {
    if capture.inherited.is_some() || capture.draws().next().is_none() {
        return capture;
    }
    player.draw();
    let differs = player.screen.read() != *frame;
    let repeat = differs.then(|| player.record(Wanted::default(), Player::draw)).flatten();
    Capture { repeat: repeat.map(|it| Box::new(it.capture)), ..capture }
}

/// Sets each parameter that can be set, and says why the others cannot.
fn set_all<'a>(
    lesson: &mut dyn Instance,
    settings: impl Iterator<Item = (&'a str, String)>,
) -> Vec<String> {
    let errors =
        settings.filter_map(|(name, value)| params::set(lesson.params(), name, &value).err());
    errors.map(|error| format!("{error:#}")).collect()
}
