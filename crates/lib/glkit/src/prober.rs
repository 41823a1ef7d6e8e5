//! Answers the checker's probes.

use anyhow::Result;
use nalgebra_glm::Vec2;
use probe::{Answer, Probe, Report};

use crate::camera::Orbit;
use crate::gl::Screen;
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
        let screen = Screen::new(&self.gl, probe.size, false)?;
        self.gl.set_plain(probe.plain);
        let alike = |last: &Probe| {
            (&last.set, &last.files, last.plain) == (&probe.set, &probe.files, probe.plain)
                && last.has_no_input()
        };
        let (mut player, mut refused) = match self.last.take().filter(|(last, ..)| alike(last)) {
            Some((_, player, refused)) => (Player { screen, ..player }, refused),
            None => self.load(probe, screen)?,
        };

        player.time = probe.time;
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
        player.wants_export = true;
        let export = player.still(probe.frames_before).export;
        let frame = player.screen.read();

        self.last = Some((probe.clone(), player, refused.clone()));
        Ok(Answer { frame, export, report: Report { problems: self.gl.fresh_problems(), refused } })
    }

    /// Shows the latest answer in the default framebuffer.
    #[cfg(target_arch = "wasm32")]
    pub fn present(&self) {
        self.last.iter().for_each(|(_, player, _)| player.screen.present());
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
        player.load()?;
        Ok((player, refused))
    }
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
