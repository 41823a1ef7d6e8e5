//! The inspector, but for its looks: which frame and call it has in hand, and what it shows of them.
//! A window lays that out with egui, and a page with HTML.

pub mod details;
pub mod picture;
pub mod words;

use std::rc::Rc;

use anyhow::{Context, Result};
use probe::Probe;

use crate::gl::{Detail, Recording, Wanted};
use crate::lesson::Step;
use crate::player::Player;
use crate::prober::Prober;

pub struct Inspector {
    /// The call after which the buffers are shown; the last, until another is chosen.
    pub chosen: Option<usize>,
    pub focus: Option<[u32; 2]>,
    /// The checker's frame that is looked at, after those that lead up to it; or else none, for the
    /// player's own.
    probes: Vec<Probe>,
    step: Step,
    /// What was asked for last, and what came of it.
    latest: Option<(Wanted, Rc<Result<Recording>>)>,
}

impl Inspector {
    pub fn new(step: Step, probes: Vec<Probe>, chosen: Option<usize>) -> Self {
        let focus = probes.last().and_then(|probe| probe.focus);
        Self { chosen, focus, probes, step, latest: None }
    }

    /// The frame is not what it was.
    pub fn forget(&mut self) {
        self.latest = None;
    }

    pub fn is_stale(&self) -> bool {
        self.latest.as_ref().is_none_or(|(wanted, _)| *wanted != self.wanted())
    }

    /// Draws the frame again, if something else is wanted of it now.
    pub fn refresh(&mut self, player: &mut Player) {
        if !self.is_stale() {
            return;
        }
        let mut recording = self.record(player);
        let calls = recording.as_ref().map_or(0, |recording| recording.capture.calls.len());
        if self.chosen.is_none_or(|chosen| chosen >= calls) {
            self.chosen = Some(calls.saturating_sub(1));
            recording = self.record(player);
        }
        self.latest = Some((self.wanted(), recording.into()));
    }

    /// The latest recording, and the call whose buffers it has.
    pub fn latest(&self) -> Option<(Rc<Result<Recording>>, usize)> {
        let (Wanted { detail: Detail::One(call), .. }, recording) = self.latest.as_ref()? else {
            return None;
        };
        Some((recording.clone(), *call))
    }

    /// Which frame this is, if it is not the player's own.
    pub fn subject(&self) -> Option<String> {
        self.probes.last().map(|it| format!("This is the checker's frame “{}”: {it}.", it.name))
    }

    fn wanted(&self) -> Wanted {
        let detail = self.chosen.map_or(Detail::None, Detail::One);
        Wanted { focus: self.focus, detail, ..Wanted::default() }
    }

    fn record(&self, player: &mut Player) -> Result<Recording> {
        let Some((last, earlier)) = self.probes.split_last() else {
            return player
                .record(self.wanted(), Player::draw)
                .context("this driver cannot capture");
        };
        player.gl.aside(|| {
            let mut prober = Prober::new(&player.gl, self.step);
            earlier.iter().try_for_each(|probe| prober.answer(probe).map(drop))?;
            let (mut player, _) = prober.lead_up_to(last)?;
            let recording = player.record(self.wanted(), |player| player.still(last.frames_before));
            recording.context("this driver cannot capture")
        })
    }
}
