//! What the controls under the picture are to show.

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::params::is_logarithmic;
use crate::session::Session;
use crate::{Control, Key, Param};

#[derive(Serialize)]
pub struct Panel {
    rows: Vec<Row>,
    paused: bool,
    has_camera: bool,
    /// Whether another frame is to come.
    is_busy: bool,
    notes: Vec<String>,
    buttons: Vec<(String, Key)>,
}

#[derive(Serialize)]
struct Row {
    name: &'static str,
    help: &'static str,
    /// As `--set` takes it.
    value: String,
    input: Input,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Input {
    Slider { least: f32, most: f32, is_logarithmic: bool, is_whole: bool, is_optional: bool },
    Switch,
    Choice { names: Vec<String> },
}

impl Panel {
    /// The last row is the time.
    pub fn of(session: &mut Session) -> Self {
        let mut rows = Vec::new();
        session.adjust(|params| {
            rows.extend(params.into_iter().filter_map(Row::of));
            false
        });
        let (mut time, span) = (session.player.time, session.scrubber());
        let control = Control::Number(&mut time, span);
        rows.extend(Row::of(Param { name: "time", help: "In seconds", control }));

        let notes = session.shown.iter().chain(&session.replies.notes).cloned();
        Self {
            rows,
            paused: session.paused,
            has_camera: session.player.lesson.camera().is_some(),
            is_busy: session.wants_frame(),
            notes: notes.chain([session.timing()]).collect(),
            buttons: session.replies.buttons.clone(),
        }
    }
}

impl Row {
    /// A page has no files to choose from, so a file gets none.
    fn of(Param { name, help, control }: Param) -> Option<Self> {
        let slider = |range: RangeInclusive<f32>, is_whole, is_optional| Input::Slider {
            least: *range.start(),
            most: *range.end(),
            is_logarithmic: is_logarithmic(&range),
            is_whole,
            is_optional,
        };
        let value = control.value()?;
        let input = match control {
            Control::Number(_, range) => slider(range, false, false),
            Control::OptionalNumber(_, range) => slider(range, false, true),
            Control::Count(_, it) => slider(*it.start() as f32..=*it.end() as f32, true, false),
            Control::Switch(_) => Input::Switch,
            Control::Choice { names, .. } => Input::Choice { names },
            Control::File(_) => return None,
        };
        Some(Self { name, help, value, input })
    }
}
