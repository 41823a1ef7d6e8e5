//! What becomes of a draw's fragments. It is drawn again and again beside the real thing, against
//! the same depth and stencil buffers, with nothing written to those and one more test each time.

use glow::*;
use probe::capture::{Area, Fate, Fragment, Fragments};

use super::geometry::Geometry;
use super::tools::{Scratch, Tools, UNTOUCHED, read, scissor_box};
use crate::Gl;
use crate::gl::glsl::{ASKS_COUNT, Glsl};
use crate::gl::state::State;
use crate::gl::watched::DrawCall;

/// Each test, with the fate of a fragment that gets that far and no further.
const TESTS: [(u32, Fate); 3] = [
    (CULL_FACE, Fate::Culled),
    (STENCIL_TEST, Fate::FailedStencil),
    (DEPTH_TEST, Fate::FailedDepth),
];

/// A draw that is about to be made. Each method leaves the state as the lesson has it.
pub struct Replay<'a> {
    pub gl: &'a Gl,
    pub tools: &'a Tools,
    pub state: &'a State,
    pub call: DrawCall,
    pub geometry: &'a Geometry,
    pub shader: &'a Glsl,
    pub scratch: &'a Scratch,
    pub is_screen: bool,
    pub has_colour: bool,
}

/// What is known of an area before the draw is made.
pub struct Forecast {
    area: Area,
    /// Whether it is the pixel in focus, of which all is wanted to the last digit.
    is_focus: bool,
    fates: Vec<Fate>,
    first_depth: f32,
    under: Vec<[u8; 4]>,
    shaded: Option<Shaded>,
}

struct Shaded {
    colours: Vec<[f32; 4]>,
    /// How many numbers `show` was given at the first pixel.
    shown: usize,
}

impl Replay<'_> {
    pub fn forecast(&self, area: Area, is_focus: bool) -> Forecast {
        let (fates, first_depth) = self.fates(area);
        let under = if self.is_screen && self.mixes() { self.screen(area) } else { Vec::new() };
        let mut forecast = Forecast { area, is_focus, fates, first_depth, under, shaded: None };
        if !self.writes_depth() {
            self.shade(&mut forecast);
        }
        forecast
    }

    /// To be called once the draw has been made.
    pub fn fragments(&self, forecast: Forecast) -> Fragments {
        let Forecast { area, fates, under, shaded, .. } = self.complete(forecast);
        let written = |index: &usize| fates[*index] == Fate::Written;
        let lattice = area.lattice().pixels().map(|(x, y)| (x * Area::STRIDE, y * Area::STRIDE));
        let kept: Vec<_> = lattice.map(|pixel| area.index(pixel).filter(written)).collect();
        let pick = |colour: &dyn Fn(usize) -> [u8; 4]| -> Vec<_> {
            kept.iter().map(|index| index.map_or([0; 4], colour)).collect()
        };

        let results = self.is_screen.then(|| self.screen(area));
        let colours = match (&shaded, &results) {
            (Some(shaded), _) => pick(&|index| shaded.colours[index].map(super::level)),
            (None, Some(results)) => pick(&|index| results[index]),
            (None, None) => Vec::new(),
        };
        let mixing = results.filter(|_| !under.is_empty()).map(|results| {
            let pairs = pick(&|index| under[index]).into_iter().zip(pick(&|index| results[index]));
            pairs.map(<[_; 2]>::from).collect()
        });
        Fragments { area, colours, mixing: mixing.unwrap_or_default(), fates }
    }

    /// The same, for the pixel in focus.
    pub fn fragment(&self, forecast: Forecast) -> Option<Fragment> {
        let Forecast { fates, first_depth, shaded, .. } = self.complete(forecast);
        let fate = *fates.first().filter(|&&fate| fate != Fate::Uncovered)?;
        let shaded = shaded.filter(|_| fate == Fate::Written);
        let colour = shaded.as_ref().map(|shaded| shaded.colours[0]);
        let shown = shaded.map(|shaded| shaded.colours[0][..shaded.shown].to_vec());
        Some(Fragment { fate, depth: first_depth, colour, shown: shown.unwrap_or_default() })
    }

    fn complete(&self, mut forecast: Forecast) -> Forecast {
        if self.writes_depth() {
            self.shade(&mut forecast);
        }
        if let Some(Shaded { colours, .. }) =
            forecast.shaded.as_ref().filter(|_| self.shader.discards)
        {
            for (fate, colour) in forecast.fates.iter_mut().zip(colours) {
                if *fate == Fate::Written && colour[0] == UNTOUCHED {
                    *fate = Fate::Discarded;
                }
            }
        }
        forecast
    }

    /// Each pixel's fate, but for `discard`, and the depth of the first one's fragment.
    fn fates(&self, area: Area) -> (Vec<Fate>, f32) {
        let gl = self.gl.raw();
        let tests: Vec<_> = TESTS.into_iter().filter(|(test, _)| self.state.is_on(*test)).collect();
        let marks = self.scratch.painted(gl, area, || unsafe {
            let positions = self.geometry.bind_positions(gl, self.tools);
            tests.iter().for_each(|&(test, _)| gl.disable(test));
            for passed in 0..=tests.len() {
                self.tools.mark.bind(gl, passed as f32);
                positions.issue(gl);
                tests.get(passed).inspect(|&&(test, _)| gl.enable(test));
            }
        });
        self.state.restore(self.gl);

        let fate = |mark: &[f32; 4]| match mark[0] {
            UNTOUCHED => Fate::Uncovered,
            passed => tests.get(passed as usize).map_or(Fate::Written, |&(_, fate)| fate),
        };
        let mut fates: Vec<_> = marks.iter().map(fate).collect();
        if let Some(inside) = scissor_box(self.state, self.scratch.size) {
            for (pixel, fate) in area.pixels().zip(&mut fates) {
                if inside.index(pixel).is_none() {
                    *fate = Fate::Scissored.min(*fate);
                }
            }
        }
        (fates, marks.first().map_or(0.0, |mark| mark[1]))
    }

    /// Runs the lesson's own shaders, unless the screen will show what they gave. A software
    /// renderer has to compile them anew for this.
    fn shade(&self, forecast: &mut Forecast) {
        let is_plain = self.is_screen && !self.mixes() && !self.shader.discards;
        if !self.has_colour
            || (is_plain && !forecast.is_focus)
            || !forecast.fates.contains(&Fate::Written)
        {
            return;
        }
        let gl = self.gl.raw();
        let shaded = || {
            self.scratch.painted(gl, forecast.area, || unsafe {
                // Of several fragments, the one that counts is the one whose depth has stayed.
                if self.writes_depth() {
                    gl.depth_func(EQUAL);
                    gl.disable(STENCIL_TEST);
                }
                self.call.issue(gl);
            })
        };
        let program = self.state.program.filter(|_| self.shader.shows() && forecast.is_focus);
        let asks =
            program.and_then(|program| unsafe { gl.get_uniform_location(program, ASKS_COUNT) });
        let shown = asks.map_or(0, |asks| unsafe {
            gl.uniform_1_i32(Some(&asks), 1);
            let count = shaded()[0][0];
            gl.uniform_1_i32(Some(&asks), 0);
            (count as usize).min(4)
        });
        forecast.shaded = Some(Shaded { colours: shaded(), shown });
        self.state.restore(self.gl);
    }

    fn screen(&self, area: Area) -> Vec<[u8; 4]> {
        let gl = self.gl.raw();
        unsafe { gl.bind_framebuffer(READ_FRAMEBUFFER, self.state.draw_framebuffer) };
        let pixels = read(gl, area, self.scratch.size, RGBA, UNSIGNED_BYTE);
        self.state.restore(self.gl);
        pixels
    }

    /// Whether a pixel ends up as anything but its fragment's colour.
    fn mixes(&self) -> bool {
        self.state.is_on(BLEND) || self.state.colour_mask != [true; 4]
    }

    fn writes_depth(&self) -> bool {
        self.state.is_on(DEPTH_TEST) && self.state.depth_mask
    }
}
