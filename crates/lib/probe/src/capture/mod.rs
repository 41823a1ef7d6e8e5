//! One frame's GL calls, with what went into each and what came of it.

mod draw;
mod fragments;
mod items;
mod numbers;
mod settings;
mod vertices;

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};

pub use draw::{Draw, Sampler, Shader, Texture, Uniform};
pub use fragments::{Area, Colours, Fate, Fragment, Fragments};
pub use items::{Item, Items};
pub use numbers::{Numbers, counted};
pub use settings::{Setting, Settings};
pub use vertices::{Attribute, Vertices};

use crate::Size;

/// Begins every stored capture. It changes whenever these types could no longer read an old one.
const FORMAT: &[u8] = b"shadowlab capture 1\n";
/// The most that a stored capture may unpack to.
const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Capture {
    pub calls: Vec<Call>,
    /// Whether the calls account for the whole picture. One that is made on a bare `glow::Context`
    /// is not seen, and nor is one past the limit.
    pub complete: bool,
    /// The textures that the draws read, each as it was then.
    pub textures: Vec<Texture>,
    /// How the frame before left the context, if there was one.
    pub inherited: Option<Settings>,
    /// How this one leaves it.
    pub left: Settings,
    /// The same frame once more, if that gives another picture.
    #[serde(skip)]
    pub repeat: Option<Box<Capture>>,
    pub parameters: BTreeMap<String, String>,
    /// What the lesson worked out on the CPU, in the order in which it did.
    pub items: Vec<Items>,
}

/// A clear or a draw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// As `src/main.rs:121`.
    pub line: String,
    pub target: Target,
    pub settings: Settings,
    pub work: Work,
    /// What the buffers hold afterwards, at the pixel in focus.
    pub leaves: Option<Buffers>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Work {
    Clear(Clear),
    Draw(Box<Draw>),
}

/// The value that each buffer is asked to take. A write mask may still keep it from doing so.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clear {
    pub colour: Option<[f32; 4]>,
    pub depth: Option<f32>,
    pub stencil: Option<i32>,
    /// The scissor box, if that is on.
    pub within: Option<Area>,
}

/// Where a call draws.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    /// 0 for the screen, and then the others in the order in which the frame first uses them.
    pub number: usize,
    pub size: Option<Size>,
}

/// A part of a target, row by row from the top. A buffer that it lacks, or that the platform cannot
/// read, is empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Buffers {
    pub colour: Vec<[u8; 4]>,
    pub depth: Vec<f32>,
    pub stencil: Vec<u8>,
}

impl Capture {
    /// Each draw, with the call that it is.
    pub fn draws(&self) -> impl DoubleEndedIterator<Item = (usize, &Call, &Draw)> {
        self.calls.iter().enumerate().filter_map(|(index, call)| Some((index, call, call.draw()?)))
    }

    /// What `bless` keeps of a solution's capture: nothing that an edit to a comment would change.
    pub fn into_reference(mut self) -> Self {
        for call in &mut self.calls {
            call.line.clear();
            if let Work::Draw(draw) = &mut call.work {
                draw.uniforms.iter_mut().for_each(|uniform| uniform.set_at = None);
            }
        }
        self.items.iter_mut().for_each(Items::keep_results);
        Self { repeat: None, inherited: None, ..self }
    }

    /// Packs it with an `effort` of 0 to 9.
    pub fn to_bytes(&self, effort: u8) -> Result<Vec<u8>> {
        let plain = postcard::to_extend(&(self, &self.repeat), Vec::new())?;
        Ok([FORMAT, &miniz_oxide::deflate::compress_to_vec(&plain, effort)].concat())
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let packed = bytes.strip_prefix(FORMAT).context("it is from another release")?;
        let plain = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, MOST_BYTES);
        let (capture, repeat): (Self, Option<Box<Self>>) =
            postcard::from_bytes(&plain.map_err(|error| anyhow!("{error}"))?)?;
        let is_sound = |it: &Self| it.draws().all(|(.., draw)| draw.is_sound(it.textures.len()));
        anyhow::ensure!(
            is_sound(&capture) && repeat.as_deref().is_none_or(is_sound),
            "its parts do not fit together"
        );
        Ok(Self { repeat, ..capture })
    }
}

impl Call {
    pub fn draw(&self) -> Option<&Draw> {
        match &self.work {
            Work::Draw(draw) => Some(draw),
            Work::Clear(_) => None,
        }
    }
}

impl Target {
    pub fn is_screen(self) -> bool {
        self.number == 0
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.is_screen(), self.size) {
            (true, _) => write!(f, "the screen"),
            (false, Some(size)) => write!(f, "a {size} framebuffer"),
            (false, None) => write!(f, "a framebuffer"),
        }
    }
}

/// As `draws 4 triangles`, or `clears colour and depth`.
impl fmt::Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Draw(draw) => write!(f, "draws {}", draw.vertices),
            Self::Clear(Clear { colour, depth, stencil, .. }) => {
                let names =
                    [colour.map(|_| "colour"), depth.map(|_| "depth"), stencil.map(|_| "stencil")];
                match &names.into_iter().flatten().collect::<Vec<_>>()[..] {
                    [] => write!(f, "clears nothing"),
                    [only] => write!(f, "clears {only}"),
                    [rest @ .., last] => write!(f, "clears {} and {last}", rest.join(", ")),
                }
            }
        }
    }
}
