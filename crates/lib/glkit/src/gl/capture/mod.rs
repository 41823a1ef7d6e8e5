//! Records a frame's clears and draws, for a verdict or for the inspector. Looking changes no picture.

mod geometry;
mod replay;
mod sampling;
mod settings;
mod targets;
mod thumbnail;
mod tools;
mod unreadable;

use std::rc::Rc;

use probe::capture::{Area, Buffers, Call, Clear, Draw, Setting, Shader, Target, Uniform, Work};
use probe::{Capture, StandIn};

use super::glsl::{ASKS_COUNT, Glsl};
use super::ledger::Line;
use super::watched::DrawCall;
use super::{Gl, State, active, checks};
use crate::Size;
use geometry::Geometry;
use replay::Replay;
use targets::Targets;
pub use tools::Tools;

/// Calls past this many are made, and not recorded.
const MOST_CALLS: usize = 20_000;

/// How much a capture is to hold, beyond each call's inputs.
#[derive(Clone, Default, PartialEq)]
pub struct Wanted {
    /// The pixel whose history is kept.
    pub focus: Option<[u32; 2]>,
    pub detail: Detail,
    pub stand_ins: Vec<StandIn>,
}

/// The calls whose every fragment and texture is looked at.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Detail {
    #[default]
    None,
    /// Each, for a judge.
    All,
    /// One, for someone to look at. Its target's buffers are kept too.
    One(usize),
}

pub struct Recorder {
    wanted: Wanted,
    tools: Rc<Tools>,
    targets: Targets,
    recording: Recording,
}

#[derive(Default)]
pub struct Recording {
    pub capture: Capture,
    /// As the call of [`Detail::One`] leaves them; or the screen's at the end, if there is no call.
    pub buffers: Option<(Size, Buffers)>,
}

impl Gl {
    /// The screen must be bound, and have one sample a pixel.
    pub(crate) fn begin_capture(&self, wanted: Wanted, follows_a_frame: bool) {
        let tools = self.0.tools.get_or_init(|| self.aside(|| Tools::new(self.raw())).map(Rc::new));
        let inherited = follows_a_frame.then(|| settings::describe(&State::of(self)));
        let capture = Capture { complete: true, inherited, ..Capture::default() };
        self.0.recorder.replace(tools.clone().ok().map(|tools| Recorder {
            wanted,
            tools,
            targets: Targets::new(self),
            recording: Recording { capture, buffers: None },
        }));
    }

    pub(crate) fn end_capture(&self) -> Option<Recording> {
        let Recorder { mut targets, mut recording, wanted, tools } = self.0.recorder.take()?;
        if recording.capture.calls.is_empty() && matches!(wanted.detail, Detail::One(_)) {
            let screen = targets.draw_into(self.0.screen.get());
            recording.buffers = targets.whole_buffers(&tools, screen);
        }
        recording.capture.left = settings::describe(&State::of(self));
        recording.capture.textures = std::mem::take(&mut targets.textures);
        Some(recording)
    }

    pub(super) fn is_capturing(&self) -> bool {
        // It is borrowed while it records a call.
        self.0.recorder.try_borrow().map_or(true, |recorder| recorder.is_some())
    }

    /// Records a clear that has just been made.
    #[track_caller]
    pub(super) fn capture_clear(&self, mask: u32) {
        if self.is_thorough()
            && let Err(fault) = checks::check_framebuffer(self)
        {
            self.take_own_error();
            return self.report_last(fault);
        }
        let Some(recorder) = &mut *self.0.recorder.borrow_mut() else { return };
        let state = State::of(self);
        let target = recorder.targets.draw_into(state.draw_framebuffer);
        let clear = Clear {
            within: target.size.and_then(|size| tools::scissor_box(&state, size)),
            colour: (mask & glow::COLOR_BUFFER_BIT != 0).then_some(state.clear_colour),
            depth: (mask & glow::DEPTH_BUFFER_BIT != 0).then_some(state.clear_depth),
            stencil: (mask & glow::STENCIL_BUFFER_BIT != 0).then_some(state.clear_stencil),
        };
        recorder.add(Line::here(), target, &state, Work::Clear(clear));
    }

    /// Makes a draw, and records it.
    #[track_caller]
    pub(super) fn capture_draw(&self, call: DrawCall) {
        let Some(recorder) = &mut *self.0.recorder.borrow_mut() else { return };
        let line = Line::here();
        let issue = || {
            call.issue(self.raw());
            self.0.caller.set(Some(line));
            self.collect_errors();
        };
        let has_room = recorder.recording.capture.calls.len() < MOST_CALLS;
        if !has_room || !call.is_valid() || recorder.draw(self, line, call, &issue).is_none() {
            recorder.recording.capture.complete = false;
            issue();
        }
    }
}

impl Recorder {
    /// Calls `issue` on the way, unless the draw is one that cannot be recorded.
    fn draw(&mut self, gl: &Gl, line: Line, call: DrawCall, issue: &dyn Fn()) -> Option<()> {
        let state = State::of(gl);
        let program = state.program?;
        let (tells, [vertex_shader, fragment_shader]) = match gl.ledger().programs.get(&program) {
            Some(it) => (
                it.tells_positions == Some(true),
                [true, false].map(|kind| it.shader(kind).cloned()),
            ),
            None => (false, [None, None]),
        };
        let geometry = Geometry::of(gl.raw(), &self.tools, call, program, tells);
        state.restore(gl);
        let geometry = geometry?;

        let thumbnail_side = match self.wanted.detail {
            Detail::All => 32,
            _ if self.is_chosen() => 256,
            _ => 0,
        };
        let (uniforms, samplers) = active::uniforms(gl.raw(), program);
        let samplers =
            samplers.into_iter().map(|it| self.targets.sample(&self.tools, it, thumbnail_side));
        let samplers = samplers.collect();

        let target = self.targets.draw_into(state.draw_framebuffer);
        let surface = self.targets.surface(target);
        let bounds = target.size.and_then(|size| geometry.bounds(state.viewport, size));
        // We cannot foresee the tests of a shader that chooses its own depth.
        let shader = fragment_shader.as_deref().filter(|shader| !shader.writes_depth);
        let replay = shader.zip(surface.scratch.as_ref()).map(|(shader, scratch)| Replay {
            gl,
            tools: &self.tools,
            state: &state,
            call,
            geometry: &geometry,
            shader,
            scratch,
            is_screen: target.is_screen(),
            has_colour: surface.has_colour(),
        });
        let forecast =
            |area: Option<Area>, is_focus| Some(replay.as_ref()?.forecast(area?, is_focus));
        let everywhere = forecast(bounds.filter(|_| thumbnail_side > 0), false);
        let focus = self.focus().zip(bounds).map(|(focus, bounds)| focus.within(bounds));
        let at_focus = forecast(focus.filter(|area| !area.is_empty()), true);

        let number = self.recording.capture.calls.len() + 1;
        let stand_in = self.wanted.stand_ins.iter().find(|it| it.call == number);
        let own = stand_in.and_then(|it| uniforms.iter().find(|own| own.name == it.name));
        own.zip(stand_in).inspect(|(own, it)| own.set(gl.raw(), program, &it.values));
        issue();
        own.inspect(|own| own.set(gl.raw(), program, &own.values));

        let fragments = everywhere.zip(replay.as_ref()).map(|(it, replay)| replay.fragments(it));
        let at_focus = at_focus.zip(replay.as_ref()).and_then(|(it, replay)| replay.fragment(it));
        let uniform = |active::Uniform { name, rows, values, .. }| {
            let ledger = gl.ledger();
            let set_at = ledger.programs.get(&program).and_then(|it| it.uniforms.get(&name)?.1);
            Uniform { set_at: set_at.map(|line| line.to_string()), name, values, rows }
        };
        let draw = Draw {
            vertices: geometry.into_vertices(gl.0.has_filled_a_buffer.get()),
            vertex_shader: describe(vertex_shader, "the vertex shader"),
            fragment_shader: describe(fragment_shader, "the fragment shader"),
            uniforms: uniforms
                .into_iter()
                .filter(|it| it.name != ASKS_COUNT)
                .map(uniform)
                .collect(),
            samplers,
            fragments,
            at_focus,
        };
        self.add(line, target, &state, Work::Draw(Box::new(draw)));
        Some(())
    }

    fn add(&mut self, line: Line, target: Target, state: &State, work: Work) {
        if self.is_chosen() {
            self.recording.buffers = self.targets.whole_buffers(&self.tools, target);
        }
        let misses_focus = matches!(&work, Work::Draw(draw) if draw.at_focus.is_none());
        let focus = self.focus().filter(|_| !misses_focus);
        let leaves = focus.and_then(|focus| self.targets.buffers(&self.tools, target, focus));
        let (line, mut settings) = (line.to_string(), settings::describe(state));
        let part = self.targets.surface(target).part();
        settings.changed.extend(part.map(|it| (Setting::Attachment, format!("{it} is attached"))));
        self.recording.capture.calls.push(Call { line, target, settings, work, leaves });
    }

    /// Whether the call in hand is that of [`Detail::One`].
    fn is_chosen(&self) -> bool {
        matches!(self.wanted.detail, Detail::One(call) if call == self.recording.capture.calls.len())
    }

    fn focus(&self) -> Option<Area> {
        self.wanted.focus.map(|[left, top]| Area { left, top, width: 1, height: 1 })
    }
}

fn describe(glsl: Option<Rc<Glsl>>, unseen: &str) -> Shader {
    match glsl {
        None => Shader { name: unseen.into(), ..Shader::default() },
        Some(glsl) => Shader {
            name: glsl.name.clone(),
            digest: Some(glsl.digest),
            declares: (glsl.uniforms.iter().cloned())
                .chain(glsl.reads_facing.then(|| Shader::FACING.into()))
                .collect(),
            shows: glsl.shows(),
        },
    }
}

/// A channel as an 8-bit buffer stores it.
fn level(channel: f32) -> u8 {
    (channel * 255.0 + 0.5) as u8
}
