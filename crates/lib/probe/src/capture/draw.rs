use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Fragment, Fragments, Numbers, Vertices};
use crate::Size;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    pub vertices: Vertices,
    pub vertex_shader: Shader,
    pub fragment_shader: Shader,
    /// Those that the compiler kept, apart from samplers.
    pub uniforms: Vec<Uniform>,
    pub samplers: Vec<Sampler>,
    pub fragments: Option<Fragments>,
    /// Its fragment at the pixel in focus, if it has one.
    pub at_focus: Option<Fragment>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shader {
    /// The file, or else words such as "the vertex shader".
    pub name: String,
    /// The same for two shaders that differ only in comments and layout; none, if it was not seen.
    pub digest: Option<u32>,
    /// The uniforms that it declares, whether or not it uses them; and [`Self::FACING`], if it
    /// reads that.
    pub declares: Vec<String>,
    /// Whether it calls `show`.
    pub shows: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Uniform {
    pub name: String,
    /// A matrix comes column by column, and an array element by element.
    pub values: Vec<f32>,
    /// How many rows a matrix has; 1 for anything else.
    pub rows: usize,
    /// The line that last set it.
    pub set_at: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sampler {
    pub name: String,
    pub unit: u32,
    /// Which of the capture's textures is on that unit.
    pub texture: Option<usize>,
    /// Each parameter by its GL name, as (`TEXTURE_WRAP_S`, `REPEAT`).
    pub parameters: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Texture {
    pub size: Option<Size>,
    /// The target as which this frame has drawn into it.
    pub drawn_as: Option<usize>,
    pub is_depth: bool,
    /// Texels picked evenly, with the row at v = 1 first. Layers and faces lie side by side.
    pub thumbnail: Vec<[u8; 4]>,
    pub thumbnail_width: usize,
}

impl Shader {
    pub const FACING: &str = "gl_FrontFacing";
}

impl Sampler {
    /// The texture's internal format stands among the parameters by this name.
    pub const FORMAT: &str = "TEXTURE_INTERNAL_FORMAT";

    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.parameters.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }
}

impl Uniform {
    /// The matrices of an array, each by a name of its own; or else only itself.
    pub fn elements(&self) -> Vec<Self> {
        let each = self.rows * self.rows;
        if self.rows == 1 || self.values.len() <= each {
            return vec![self.clone()];
        }
        let element = |(index, values): (usize, &[f32])| Self {
            name: format!("{}[{index}]", self.name),
            values: values.into(),
            ..self.clone()
        };
        self.values.chunks(each).enumerate().map(element).collect()
    }
}

impl Draw {
    /// Whether all that one part says of another's length is so. A capture can come from anyone.
    pub(super) fn is_sound(&self, textures: usize) -> bool {
        self.vertices.is_sound()
            && self.fragments.as_ref().is_none_or(Fragments::is_sound)
            && self.uniforms.iter().all(|it| it.rows > 0)
            && self.samplers.iter().all(|it| it.texture.is_none_or(|index| index < textures))
    }
}

/// The value: a matrix as mathematics writes it, with a line for each row.
impl fmt::Display for Uniform {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.rows == 1 {
            return Numbers(&self.values).fmt(f);
        }
        if let elements @ [_, _, ..] = &self.elements()[..] {
            let matrices: Vec<_> = elements.iter().map(Self::to_string).collect();
            return f.write_str(&matrices.join("\n\n"));
        }
        let largest = self.values.iter().fold(0.0_f32, |most, it| most.max(it.abs()));
        // What rounding has left of a zero is not worth reading.
        let tidy = |it: &f32| if it.abs() < 1e-6 * largest { 0.0 } else { *it };
        for row in 0..self.rows {
            f.write_str(if row > 0 { "\n" } else { "" })?;
            for value in self.values.iter().skip(row).step_by(self.rows).map(tidy) {
                write!(f, "{:>10}", Numbers(&[value]).to_string())?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Texture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = if self.is_depth { "depth texture" } else { "texture" };
        match self.size {
            Some(size) => write!(f, "a {size} {kind}"),
            None => write!(f, "a {kind}"),
        }
    }
}
